"""Defences, wounds, conditions and weapons."""

import pytest

from tests.sagatafl.arena import ap, bout, last, notes, numbers
from tierce_engine import Refusal


def answers(fight):
    return [row.typed for row in fight.question.answers]


def test_a_miss_asks_nothing_and_a_tie_goes_to_the_defender():
    fight = bout().type("attack bram @ f-1")
    assert (fight.question, ap(fight, "Bram")) == (None, 20)
    assert fight.type("attack bram; parry @ 2s 2s").rolls[-1]["kind"] == "defence"


def test_only_defences_that_are_to_hand_and_affordable_are_offered():
    assert answers(bout().type("attack bram @ 1s")) == ["parry", "block", "dodge", "none"]
    assert answers(bout({}, {"shield": False}).type("set bram ap=7", "attack bram @ 1s")) == ["dodge", "none"]
    assert answers(bout({}, {"karate": 3}).type("disarm bram @ 2s 1s", "attack bram @ 1s"))[:3] == [
        "block",
        "dodge",
        "deflect",
    ]
    assert bout().type("set bram ap=5", "attack bram @ 1s 1").question is None


@pytest.mark.parametrize(("bram", "default"), [({}, "block"), ({"skill": 5}, "parry"), ({"dodge": 6}, "dodge")])
def test_the_default_defence_is_the_strongest_and_then_the_cheapest(bram, default):
    assert bout({}, bram).type("attack bram @ 1s").question.default == default


@pytest.mark.parametrize(
    ("bram", "defence", "paid"),
    [
        ({}, "parry", 8),
        ({"weapon": "staff"}, "parry", 6),
        ({}, "block", 6),
        ({}, "dodge", 6),
        ({"brawling": 2}, "deflect", 8),
    ],
)
def test_what_defences_cost(bram, defence, paid):
    assert ap(bout({}, bram).type(f"attack bram; {defence} @ 1s 1s"), "Bram") == 20 - paid


@pytest.mark.parametrize(
    ("bram", "how", "rd"),
    [({}, "", 9), ({"dodge_mw": True}, "", 8), ({}, "kick", 8), ({}, "flank", 10), ({}, "behind", 11)],
)
def test_the_rd_of_a_dodge(bram, how, rd):
    assert bout({}, bram).type(f"attack bram {how}; dodge @ 1s 1s").targets("defence") == [rd]


@pytest.mark.parametrize(("how", "die", "paid"), [("punch", "1d2", 6), ("kick", "1d4", 8), ("bash", "1d4", 12)])
def test_attacks_without_a_weapon(how, die, paid):
    fight = bout({"shield": 3}).type(f"attack bram {how}; none @ 1s")
    assert (fight.rolls[-1]["dice"], ap(fight, "Asa")) == (die, 60 - paid)


@pytest.mark.parametrize(
    ("damage", "wounds", "state"),
    [
        (2, 0, "fighting"),
        (3, 1, "fighting"),
        (5, 1, "fighting"),
        (6, 3, "fighting"),
        (11, 3, "fighting"),
        (12, 6, "out"),
        (17, 6, "out"),
        (18, 6, "dead"),
    ],
)
def test_the_wound_ladder(damage, wounds, state):
    for line in (f"injure bram {damage}", f"damage bram {damage + 4}"):
        status = bout().type(line)["Bram"].status
        assert (status.wounds, status.state) == (wounds, state)


@pytest.mark.parametrize(
    ("blow", "end"),
    [
        ("23 cut", "killed outright"),
        ("24 cut", "beheaded"),
        ("27 cut", "skull"),
        ("30 cut", "in two"),
        ("35 cut", "in two"),
        ("36 cut", "head to foot"),
        ("36", "killed outright"),
    ],
)
def test_spectacular_slayings_need_an_edge(blow, end):
    assert end in last(bout().type(f"injure bram {blow}"))


def test_small_wounds_add_up_to_end_a_fight():
    fight = bout().type("injure bram 6", "injure bram 3", "injure bram 3")
    assert not fight.view().over
    assert fight.type("injure bram 3").view().over


@pytest.mark.parametrize(("wounds", "toughness", "rd"), [(1, 0, 9), (2, 0, 9), (3, 0, 10), (5, 1, 9), (1, 2, 8)])
def test_wounds_less_toughness_raise_every_rd(wounds, toughness, rd):
    fight = bout({}, {"toughness": toughness}, fep=4).type(f"set bram wounds={wounds}", "collect trip-1 bram @ 1s 2s")
    fight.type("wait", "attack asa @ f-1", "wait", "wait")
    assert [fight.targets(kind)[-1] for kind in ("resist", "attack", "initiative")] == [rd] * 3


def test_a_critical_strike_that_armour_stops_adds_nothing():
    assert "0 through vs Hardiness 3: Bram is unharmed" in last(bout().type("critical-strike bram; none @ 1s 4s 4"))


def test_a_strike_needs_its_own_skill():
    with pytest.raises(Refusal, match="lacks the Power Strike skill"):
        bout({"power_strike": 0}).type("power-strike bram")


def test_a_mook_drops_at_a_wound_but_not_at_a_scratch():
    fight = bout({}, {"mook": True})
    assert [fight.type(f"injure bram {n}")["Bram"].status.state for n in (2, 3)] == ["fighting", "out"]


def test_setting_wounds_fells_and_revives():
    fight = bout().type("set bram wounds=6")
    assert fight.view().over
    assert not fight.type("set bram wounds=2").view().over
    assert numbers(fight.type("injure bram 20", "set bram state=fighting"), "Bram")["wounds"] == 5
    assert fight.type("set out_at=5")["Bram"].status.state == "out"


def test_prone_hampers_fighting_and_stops_moving_until_one_stands():
    fight = bout().type("set asa prone=yes", "feint bram @ 1s")
    with pytest.raises(Refusal, match="Prone"):
        fight.type("step")
    fight.type("stand", "feint bram @ 1s")
    assert (fight.targets("feint"), ap(fight, "Asa")) == ([10, 8], 60 - 3 * 8)


def test_a_dropped_weapon_must_be_picked_up():
    fight = bout().type("disarm bram @ 2s 1s", "wait round", "set bram ap=40")
    with pytest.raises(Refusal, match="Broadsword is not in hand"):
        fight.type("attack asa")
    fight.type("attack asa punch @ f-1", "draw", "attack @ f-1")
    assert (fight.rolls[-1]["dice"], ap(fight, "Bram"), notes(fight, "Bram")) == ("4d12", 40 - 6 - 6 - 10, ())


def test_a_second_weapon_must_be_drawn():
    fight = bout({"weapons": ["Rapier", {"name": "Dagger", "skill": 2}]})
    with pytest.raises(Refusal, match="not in hand"):
        fight.type("attack bram dagger")
    fight.type("draw dagger", "attack bram; none @ 1s")
    assert [roll["dice"] for roll in fight.rolls[2:]] == ["2d12", "1d4"]


def test_teeth_cannot_be_dropped_and_do_not_parry():
    fight = bout({}, {"weapons": [{"name": "Bite", "skill": 4}], "shield": False})
    with pytest.raises(Refusal, match="holds no weapon"):
        fight.type("disarm bram")
    assert answers(fight.type("attack bram @ 1s")) == ["dodge", "none"]


def test_a_missing_weapon_skill_is_asked_for_once():
    fight = bout({"weapons": ["Spear"]}).type("attack bram")
    assert fight.question.prompt == "What is Asa's Spear skill?"
    fight.type("5 @ f-1", "attack bram @ f-1")
    assert [roll["dice"] for roll in fight.rolls[2:]] == ["5d12", "5d12"]


def test_survivors_carry_their_wounds_and_nothing_else():
    fight = bout(fep=3).type("injure asa 3", "set asa prone=yes cfp=2", "injure bram 18")
    rules, scene = fight.scene.rules, fight.scene
    _, status = rules.carry_over(scene, fight["Asa"])
    assert (status.wounds, status.prone, status.cfp, status.fep) == (1, False, 12, {})
    assert rules.carry_over(scene, fight["Bram"]) is None


def test_the_log_gives_each_pools_size():
    fight = bout().type("power-strike bram edge; block @ 3s 1s 1s 9")
    assert all(part in last(fight) for part in ("3S on 7d12 vs 8", "blocks: 1S on 4d12", "Strength: 1S on 4d12"))
    assert "Asa: 3S on 5d12 vs 8" in fight.log()
    assert "1S on 5d12 vs 12" in last(fight.type("mod +6 gloom", "feint bram @ 1s"))


def test_a_defence_question_prices_each_answer():
    question = bout({}, {"speed": {"dodge": 2}}).type("attack bram @ 2s").question
    assert question.prompt.endswith("Of 20 AP, spend 8 to parry, 6 to block or 4 to dodge?")
    assert [row.help for row in question.answers] == ["costs 8 AP", "costs 6 AP", "costs 4 AP", "keeps the AP"]
    poorer = bout().type("set bram ap=7", "attack bram @ 2s").question
    assert poorer.prompt.endswith("Of 7 AP, spend 6 to block or 6 to dodge?")


def test_a_deflect_without_the_skill_is_refused_with_the_reason():
    with pytest.raises(Refusal, match="No deflect: no unarmed skill"):
        bout().type("attack bram @ 2s", "deflect")


def test_recorded_damage_is_worked_out_like_a_rolled_blow():
    told = "Less AV 4. 6 through vs Hardiness 3: Bram takes a Major Wound."
    assert last(bout().type("damage bram 10")) == f"Damage: 10. {told}"
    assert last(bout().type("attack bram; none @ 2s 10")).endswith(told)
