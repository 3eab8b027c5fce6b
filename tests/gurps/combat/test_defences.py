"""Dodge, parry and block."""

import pytest

from tests.gurps.fights import SWORD, answers, armed, bout, duel, fighter, last, trio
from tierce_engine import Refusal

SHIELDED = armed(SWORD, "Shield", 14, "Shield")
RAPIER = armed("Rapier", "Rapier", 14)


def offered(fight):
    return {row.typed: int(row.roll.target) for row in fight.question.answers if row.roll}


@pytest.mark.parametrize(
    ("bo", "levels"),
    [
        ({}, {"dodge": 8, "dodge retreat": 11, "parry": 10, "parry retreat": 11}),
        (RAPIER, {"dodge": 8, "dodge retreat": 11, "parry": 10, "parry retreat": 13}),
        (RAPIER | {"encumbrance": 1}, {"dodge": 7, "dodge retreat": 10, "parry": 9, "parry retreat": 12}),
        ({"weapons": []}, {"dodge": 8, "dodge retreat": 11, "parry": 5, "parry retreat": 6}),
        (
            {"weapons": [], "skills": {"Karate": 14}},
            {"dodge": 8, "dodge retreat": 11, "parry": 10, "parry retreat": 13},
        ),
        ({"status": {"posture": "kneeling"}}, {"dodge": 6, "parry": 8}),
        ({"status": {"stunned": True}}, {"dodge": 4, "parry": 6}),
        ({"status": {"shock": 4, "posture": "sitting"}}, {"dodge": 6, "parry": 8}),
        ({"status": {"hp": 3, "fp": 3, "posture": "sitting"}}, {"dodge": 0, "parry": 8}),
        (
            {"traits": ["Combat Reflexes", "Enhanced Parry 2"]},
            {"dodge": 9, "dodge retreat": 12, "parry": 13, "parry retreat": 14},
        ),
        (
            {"weapons": [SWORD | {"parry": "12"}], "traits": ["Combat Reflexes"], "dodge": 7},
            {"dodge": 7, "dodge retreat": 10, "parry": 12, "parry retreat": 13},
        ),
    ],
)
def test_the_defences_on_offer(bo, levels):
    assert offered(duel(bo=bo).type("attack bo @ 10")) == levels


@pytest.mark.parametrize(
    ("ana", "line", "levels"),
    [
        ({}, "attack bo facing=side", {"dodge": 6, "parry": 8}),
        ({}, "attack bo facing=shield-side", {"dodge": 8, "block": 10}),
        ({}, "attack bo deceptive=2", {"dodge": 8, "parry": 10, "block": 10}),
        ({"hidden": True}, "attack bo", {"dodge": 6, "parry": 8, "block": 8}),
        ({}, "attack bo dual", {"dodge": 9, "parry": 11, "block": 11}),
        (armed("Morningstar", "Flail", 14, st=12), "attack bo", {"dodge": 10, "parry": 8, "block": 10}),
        (armed("Bow", "Bow", 14), "attack bo", {"dodge": 10, "block": 12}),
        (armed("Pistol", "Guns", 14), "attack bo", {"dodge": 8}),
    ],
)
def test_what_the_attack_does_to_a_shield_bearer(ana, line, levels):
    found = offered(duel(ana, SHIELDED).type(f"{line} @ 9"))
    assert {answer: level for answer, level in found.items() if "retreat" not in answer} == levels


def test_enter_takes_the_highest_defence_and_a_standing_defence_asks_nobody():
    assert duel().type("attack bo @ 10").question.default == "parry"
    assert duel(bo={"dodge": 11}).type("attack bo @ 10").question.default == "dodge"
    assert last(duel(bo={"defence": "dodge retreat"}).type("attack bo @ 10 9"), "defence") == 11


@pytest.mark.parametrize(
    "lines",
    [
        ["attack bo @ 4 10 [1]"],
        ["attack bo facing=behind @ 10 [1]"],
        ["pass", "all-out ana strong @ 15", "attack bo @ 10 [1]"],
    ],
)
def test_some_blows_allow_no_defence(lines):
    fight = duel().type(*lines)
    assert (fight.targets("defence"), fight["Bo"].status.hp) == ([], 7)


@pytest.mark.parametrize(
    ("bo", "levels"),
    [
        ({}, [10, 6, 2]),
        (RAPIER, [10, 8, 6]),
        ({"traits": ["Trained by a Master"]}, [10, 8, 6]),
        (RAPIER | {"traits": ["Weapon Master"]}, [10, 9, 8]),
    ],
)
def test_repeat_parries_cost_more_until_the_defenders_own_turn(bo, levels):
    fight = bout(fighter("Ugo"), fighter("Bo", **bo), fighter("Ana"), critical_tables=False).type("pass", "pass")
    fight.type("all-out bo double; parry; parry @ 10 5 10 5", "attack bo; parry @ 10 4", "pass")
    assert fight.type("attack bo; parry @ 10 9").targets("defence") == [*levels, 10]


def test_repeat_parries_count_once_for_a_weapon_with_several_modes():
    modes = [{"name": "Spear", "usage": usage, "level": 14, "damage": "thr+2 imp"} for usage in ("one hand", "two")]
    fight = duel(bo={"weapons": modes}).type("all-out bo double; parry; parry @ 10 9 10 5")
    assert fight.targets("defence") == [10, 6]


def test_the_second_weapon_has_its_own_first_parry_and_can_be_named():
    bo = {"weapons": [SWORD, "Shortsword"], "ready": ["Sword", "Shortsword"], "skills": {"Shortsword": 14}}
    assert duel(bo=bo).type("all-out bo double; parry; parry @ 10 9 10 8").targets("defence") == [10, 8]
    assert duel(bo=bo).type("attack bo; parry shortsword @ 10 8").targets("defence") == [8]


def test_there_is_one_block_a_turn():
    fight = duel(bo=SHIELDED).type("all-out bo double; block @ 10 9 10")
    with pytest.raises(Refusal, match="one block a turn"):
        fight.type("block")


def test_a_retreat_holds_against_that_attacker_and_no_other():
    fight = trio().type("all-out bo double; dodge retreat; dodge @ 10 9 10 9", "attack bo @ 10")
    assert fight.targets("defence") == [11, 11]
    assert offered(fight) == {"dodge": 8, "parry": 10}


def test_increased_defence_is_for_the_chosen_defence_only():
    found = offered(duel(bo=SHIELDED).type("pass", "defend parry", "attack bo @ 10"))
    assert (found["dodge"], found["parry"], found["block"]) == (10, 14, 12)


def test_a_double_defence_allows_a_second_of_another_kind():
    fight = duel().type("pass", "defend double", "attack bo; parry @ 10 12")
    assert answers(fight) == ["dodge", "dodge retreat", "none"]
    assert fight.type("dodge @ 8")["Bo"].status.hp == 10


@pytest.mark.parametrize(
    ("line", "levels"),
    [
        ("move-and-attack ana @ 12", {"dodge": 10, "block": 12}),
        ("committed ana strong @ 15", {"dodge": 8, "block": 10}),
        ("committed ana strong kick @ 12 9", {"parry": 10, "block": 10}),
    ],
)
def test_the_last_maneuver_limits_defence(line, levels):
    assert offered(duel(bo=SHIELDED).type("pass", line, "attack bo @ 10")) == levels


def test_a_defensive_attack_helps_the_parry():
    assert offered(duel().type("pass", "defensive-attack ana @ 15", "attack bo @ 10"))["parry"] == 11


def test_crawling_is_minus_four_to_attack_and_minus_three_to_defend_and_nothing_else():
    fight = duel(bo={"status": {"posture": "crawling"}}).type("attack bo; parry @ 10 7", "attack ana @ 12")
    fight.type("feint bo", "injure bo 6 @ 9")
    assert [last(fight, kind) for kind in ("defence", "attack", "resist", "knockdown")] == [7, 10, 14, 10]
    assert last(duel(armed("Pistol", "Guns", 14, status={"posture": "crawling"})).type("attack bo"), "attack") == 14


@pytest.mark.parametrize(("roll", "level"), [(12, 10), (13, 6)])
def test_an_acrobatic_dodge_helps_or_hinders(roll, level):
    fight = duel(bo={"skills": {"Acrobatics": 12}}).type(f"attack bo; dodge acrobatic @ 10 {roll} 6")
    assert last(fight, "defence") == level


def test_dodge_and_drop_ends_on_the_ground():
    fight = duel(armed("Pistol", "Guns", 14)).type("attack bo; dodge drop @ 10 9")
    assert (last(fight, "defence"), fight["Bo"].status.posture) == (11, "lying")


def test_evaluate_offsets_a_deceptive_attack_only_as_an_option():
    lines = ("pass", "evaluate ana", "attack bo deceptive=2; parry @ 9 8")
    assert last(duel().type(*lines), "defence") == 8
    assert last(duel(evaluate_deceptive=True).type(*lines), "defence") == 9


def test_a_weapon_that_parries_a_punch_may_cut_the_arm():
    fight = duel({"weapons": [], "skills": {"Karate": 12}}).type("attack bo; parry @ 10 9 10 [1]")
    assert (last(fight, "counter"), fight["Ana"].status.hp) == (10, 7)


def test_a_failed_barehanded_parry_may_cost_the_arm():
    fight = duel(bo={"weapons": []}).type("attack bo; parry @ 10 9 [1]")
    assert (fight.question, fight["Bo"].status.hp, "undo and add limb" in fight.log()) == (None, 7, True)
    assert "takes 3 in the arm" in fight.type("undo", "attack bo limb; parry").log()


@pytest.mark.parametrize(("die", "broken"), [(3, ("Rapier",)), (4, ())])
def test_a_light_weapon_may_break_under_a_heavy_one(die, broken):
    fight = duel(armed("Maul", "Two-Handed Axe/Mace", 14, st=13), RAPIER).type(f"attack bo; parry @ 10 9 {die}")
    assert (fight["Bo"].status.broken, fight["Bo"].status.hp) == (broken, 10)


def test_a_fencing_weapon_cannot_parry_a_flail():
    assert "parry" not in answers(duel(armed("Morningstar", "Flail", 14, st=12), RAPIER).type("attack bo @ 10"))


def test_critical_failures_of_each_defence():
    def fumbled(answer, dice=""):
        return duel(bo=SHIELDED).type(f"attack bo; {answer} @ 10 18 {dice} [1]")["Bo"].status

    assert fumbled("dodge").posture == "lying"
    assert fumbled("block").unready == ("Shield",)
    assert fumbled("parry", "10").dropped == ("Sword",)


def test_a_parry_whose_skill_is_not_yet_known_shows_no_number():
    fight = duel(bo={"weapons": ["Spear"]}).type("attack bo @ 10")
    rolls = {row.typed: row.roll for row in fight.question.answers}
    assert (rolls["dodge"].target, rolls["parry"]) == ("8", None)
    assert fight.type("parry", "12").targets("defence") == [9]
