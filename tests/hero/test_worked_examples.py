"""Eighteen fights in miniature, each worked out by hand from the rules."""

import pytest

from tests.hero.fights import BOW, CY, MISS, dcv_of, duel, last_dice, lost, phases, to_hit, until, where
from tierce_engine import Refusal
from tierce_hero.combat.endurance import end_for

MARTIAL = {"maneuvers": ["Martial Strike"]}


def test_01_order_follows_the_chart_dex_and_lightning_reflexes():
    fight = duel(CY | {"lightning_reflexes": 8})
    twelve = [(12, "Cy"), (12, "Ana"), (12, "Bram")]
    assert phases(fight, 12) == [
        *twelve,
        (3, "Ana"),
        (4, "Bram"),
        (6, "Cy"),
        (6, "Ana"),
        (8, "Bram"),
        (9, "Ana"),
        *twelve,
    ]
    assert fight.log().count("Post-Segment 12 Recovery") == 2


def test_02_an_abort_costs_the_next_phase_and_lasts_to_the_one_after():
    fight = until(duel(), 6, "Ana").type("attack bram; dodge @ 10")
    assert (fight.rolls[-1]["target"], fight.rolls[-1]["success"]) == (9, False)
    assert where(fight) == (9, "Ana")
    assert fight.type("attack bram").question.who == "Bram"  # he may Abort again
    fight.type("none @ 18")
    assert (where(fight), dcv_of(fight, "Bram")) == ((12, "Ana"), 8)
    assert dcv_of(fight.type("pass"), "Bram") == 5


def test_03_a_held_block_wins_the_right_to_act_first():
    fight = until(duel(), 8, "Bram").type("hold", "attack bram; block @ 9")
    assert fight.targets("defence") == [10]
    assert phases(fight, 2) == [(12, "Bram"), (12, "Ana")]


def test_03_an_aborted_block_does_not_when_the_next_phases_differ():
    fight = until(duel(), 9, "Ana").type("attack bram; block @ 9")
    assert phases(fight, 3) == [(12, "Ana"), (3, "Ana"), (4, "Bram")]


@pytest.mark.parametrize(("edition", "segments"), [(6, [10, 12]), (5, [12])])
def test_04_a_change_of_speed_in_mid_turn(edition, segments):
    fight = until(duel(edition=edition), 6, "Ana").type("set ana spd=6", "pass")
    played = phases(fight, len(segments) + 2)
    assert [segment for segment, name in played if name == "Ana"] == segments


def test_05_a_won_feint_helps_the_attack_and_hinders_a_block():
    fight = duel().type("feint bram @ 10 10", "attack bram; none @ 13 [1,1] [1]")
    assert (fight.targets("feint"), fight.targets("resist"), fight.targets("attack")) == ([13], [9], [13])
    assert "a hit" in fight.log()
    assert duel().type("feint bram @ 10 10", "attack bram; block @ 9").targets("defence") == [9]


def test_06_equal_margins_go_to_the_resister():
    fight = duel().type("feint bram @ 10 9", "attack bram; none @ 13")
    assert (fight.rolls[-1]["target"], fight.rolls[-1]["success"]) == (12, False)


@pytest.mark.parametrize(
    ("options", "dice", "resists", "bonus"),
    [
        ({}, "6 8", [5], 1),
        ({"feint_critical": True}, "6 8", [5], 2),
        ({"feint_scaled": True}, "6 8", [5], 4),
        ({"feint": "complementary"}, "6", [], 4),
        ({}, "6 3", [5], 0),
        ({"feint_critical": True, "feint_scaled": True}, "6 3", [5], 0),
    ],
)
def test_07_a_big_margin(options, dice, resists, bonus):
    fight = duel(**options).type(f"feint bram @ {dice}")
    assert (fight.targets("resist"), to_hit(fight, "attack bram")) == (resists, 12 + bonus)


def test_08_a_feint_that_is_seen_through():
    fight = duel().type("feint bram @ 15 10")
    assert (fight.targets("resist"), to_hit(fight, "attack bram"), to_hit(fight, "attack ana")) == ([10], 10, 10)


@pytest.mark.parametrize(("first", "needs"), [((), 11), (("move",), 10)])
def test_09_a_third_try_that_fails_badly(first, needs):
    fight = duel().type("feint bram @ 13 3", "feint bram @ 11 3", "pass", "feint bram @ 13 12")
    assert (fight.targets("feint")[-1], fight.targets("resist")[-1]) == (9, 10)
    assert to_hit(fight, "attack bram") == 12
    assert to_hit(fight.type(*first), "attack ana") == needs


def test_10_a_feint_carries_into_the_next_phase_unless_she_aborts():
    def feinted():
        return until(duel(), 3, "Ana").type("move", "feint bram @ 10 10")

    assert to_hit(feinted().type("pass"), "attack bram") == 13
    assert to_hit(until(feinted().type("attack ana; dodge @ 18"), 9, "Ana"), "attack bram") == 12


def test_11_normal_damage():
    fight = until(duel(bram=MARTIAL), 4, "Bram").type("attack ana martial-strike; none @ 9 [6,5,3,2,1,4]")
    assert "19/6 on 5½d6 normal" in fight.log()
    assert (lost(fight, "Ana"), fight["Ana"].status.stunned) == ((11, 0), False)


@pytest.mark.parametrize(("edition", "stun", "stunned"), [(6, 13, False), (5, 20, True)])
def test_12_killing_damage(edition, stun, stunned):
    fight = duel(edition=edition).type("attack bram; none @ 9 [5,3] [5]")
    assert last_dice(fight) == "1½d6 killing"
    assert (fight.log().count(f"Bram takes {stun} STUN, 4 BODY"), "Bram is Stunned" in fight.log()) == (1, stunned)


def test_13_hit_locations():
    fight = until(duel(bram=MARTIAL, hit_locations=True), 4, "Bram")
    assert lost(fight.type("attack ana martial-strike; none @ 9 19/6 7"), "Ana") == (5, 0)
    assert lost(fight.type("attack bram; none @ 9 [5,3] 13"), "Bram") == (20, 8)
    assert "Bram is Stunned" in fight.log()


def test_14_stun_is_never_less_than_body():
    fight = duel(bram={"pd": 9, "rpd": 1}).type("attack bram; none @ 9 6 1")
    assert lost(fight, "Bram") == (5, 5)


def test_15_halvings_count_once_and_range_costs_ocv():
    fight = duel(bram={"ocv": 7, "weapons": [BOW]})
    fight.type("dodge", "set ana prone=yes stunned=yes", "distance ana bram 20")
    assert (dcv_of(fight, "Ana"), to_hit(fight, "attack ana")) == (5, 9)


def test_16_knocked_out_and_coming_round():
    fight = until(duel(CY | {"spd": 1}), 6, "Ana").type("injure bram 43")
    assert until(fight, 12, "Ana")["Bram"].status.stun == -13
    assert until(fight, 3, "Ana")["Bram"].status.stun == -6
    status = until(fight, 6, "Ana")["Bram"].status
    assert (status.stun, status.end, status.prone) == (1, 1, True)
    assert phases(fight, 3)[-1] == (8, "Bram")


def test_17_knockback():
    fight = duel(ana={"str": 60, "weapons": []}, bram={"stun": 99}, knockback=True)
    fight.type("attack bram; none @ 9 42/12 7 7/2")
    assert "knocked back 10 m" in fight.log()
    assert (last_dice(fight, "knockback"), last_dice(fight, "landing")) == ("2d6", "2d6 normal")
    assert fight["Bram"].status.prone
    fight = duel(knockback=True).type("attack bram; none @ 9 7 1 7")
    assert (last_dice(fight, "knockback"), fight["Bram"].status.prone, lost(fight, "Bram")) == ("3d6", True, (4, 4))


def test_18_end_that_is_lacking_is_paid_in_stun():
    assert (end_for(15), end_for(46)) == (1, 5)
    fight = duel(ana={"weapons": [{"name": "Blast", "damage": "9d6", "ranged": True, "end": 5}]})
    fight.type("set ana end=1", "attack bram; none @ [3,4] 18")
    assert (fight["Ana"].status.end, lost(fight, "Ana")) == (0, (7, 0))


def test_nothing_follows_an_attack_in_the_same_phase():
    with pytest.raises(Refusal, match="not Ana's turn"):
        duel().type("attack bram" + MISS, "ana: move")
