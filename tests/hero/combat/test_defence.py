"""The question put to an attack's target, and each defence."""

import pytest

from tests.hero.fights import BOW, MISS, answers, dcv_of, duel, lost, phases, to_hit, until


def test_an_abort_can_move_levels_and_use_martial_defences():
    bram = {"levels": 2, "maneuvers": ["Martial Dodge", "Martial Block"], "shield": 1}
    assert duel(bram=bram).type("attack bram; martial-dodge levels @ 18").targets("attack") == [11 + 6 - 13]
    assert duel(bram=bram).type("attack bram; martial-block levels @ 3").targets("defence") == [11 + 10 - 6]
    assert duel(bram=bram).type("attack bram; levels @ 18").targets("attack") == [11 + 6 - 8]


def test_a_shot_cannot_be_blocked_but_can_be_dived_from():
    fight = duel(ana={"weapons": [BOW]}).type("attack bram")
    assert answers(fight) == ["none", "dodge", "dive"]
    assert (fight.type("dive @ 11").targets("attack"), fight["Bram"].status.prone) == ([], True)
    assert duel().type("attack bram; dive @ 12 18").targets("attack") == [11 + 8 - 3]


def test_rolling_with_a_punch_halves_a_hit_and_costs_nothing_on_a_miss():
    fight = until(duel(), 3, "Ana").type("attack bram; roll-with-punch @ 9 7 21/7")
    assert (fight.targets("defence"), lost(fight, "Bram"), fight.up) == ([8], (6, 2), "Ana")
    assert duel().type("attack bram; roll-with-punch @ 18").up == "Bram"


@pytest.mark.parametrize(
    "before, ending",
    [
        ((), "Defend, and lose Segment 12?"),
        (("pass", "pass"), "Defend, and lose Segment 4?"),
        (("pass", "hold"), "Defend, and lose the Held Phase?"),
        (("pass", "block"), "Keep Blocking? Another defence loses Segment 4."),
        (("pass", "dodge"), "Keep Dodging? Another defence loses Segment 4."),
    ],
)
def test_the_question_names_what_a_defence_costs(before, ending):
    assert duel().type(*before, "attack bram").question.prompt == f"Ana attacks Bram with Sword. {ending}"


def test_a_blocker_who_is_shot_at_is_not_asked_to_keep_blocking():
    fight = duel(ana={"weapons": [BOW]}).type("pass", "block", "attack bram")
    assert fight.question.prompt == "Ana attacks Bram with Bow. Defend, and lose Segment 4?"
    assert fight.question.default == "none"


def test_answering_dodge_while_dodging_costs_no_second_phase():
    fight = until(duel(), 6, "Ana").type("attack bram; dodge @ 18", "attack bram; dodge @ 18")
    assert fight.targets("attack") == [9, 9]
    assert phases(fight, 2) == [(12, "Ana"), (12, "Bram")]


def test_a_dodger_who_cannot_abort_is_asked_nothing():
    fight = duel().type("dodge", "attack ana @ 18")
    assert (fight.question, fight.targets("attack")) == (None, [7])


def test_a_dodger_can_abort_again_to_a_better_dodge():
    fight = until(duel(bram={"maneuvers": ["Martial Dodge"]}), 6, "Ana")
    fight.type("attack bram; dodge @ 18", "attack bram; martial-dodge @ 18")
    assert (fight.targets("attack"), dcv_of(fight, "Bram")) == ([9, 7], 10)
    assert phases(fight, 2) == [(12, "Ana"), (3, "Ana")]


@pytest.mark.parametrize("stance, answer, needs", [("block", "block @ 5", 10), ("dodge", "none @ 18", 11)])
def test_h15_rolling_a_kept_block_loses_the_opening_and_a_standing_dodge_does_not(stance, answer, needs):
    fight = duel().type("pass", stance, "feint bram @ 17 17", f"attack bram; {answer}")
    assert to_hit(fight, "attack ana") == needs


def test_a_standing_answer_lets_a_haymaker_take_the_dice_of_the_line_that_lands_it():
    fight = duel(bram={"defence": "none"}).type("attack bram maneuver=haymaker", "attack ana" + MISS + " 12 9 1")
    assert [(roll["by"], roll["kind"], roll["total"]) for roll in fight.rolls[1:]] == [
        ("Ana", "attack", 12),
        ("Ana", "damage", 9),
        ("Ana", "multiplier", 1),
    ]


def test_only_an_answer_that_is_rolled_shows_a_number():
    shown = {row.typed: row.roll.target for row in duel().type("attack bram").question.answers}
    assert shown == {"none": "miss", "block": "10", "dodge": "miss", "dive": "11", "roll-with-punch": "8"}


def test_further_blocks_are_free_and_harder_until_one_fails():
    fight = until(duel(ana={"spd": 12}), 4, "Bram").type("block", "attack bram")
    assert fight.question.default == "block"
    fight.type("block @ 3", "attack bram; block @ 18 18", "attack bram")
    assert (fight.targets("defence"), fight.question.default) == ([10, 8], "none")


def test_a_block_for_another_is_at_minus_2_and_comes_before_the_targets_answer():
    fight = duel({"name": "Cy", "side": "watch"}).type("bram: block protect=cy", "attack cy @ 8")
    assert fight.targets("defence") == [11 + 5 - 2 - 6]
    assert not fight.targets("attack")


def test_one_may_abort_to_block_for_a_friend_who_is_being_attacked():
    fight = duel({"name": "Cy", "side": "watch", "player": True}).type("attack cy", "bram: block protect=cy @ 8")
    assert "Bram tries to Block Ana" in fight.log()
    assert not fight.targets("attack")


def test_an_answer_names_a_martial_defence_as_the_command_does():
    martial = {"maneuvers": ["Martial Dodge", "Martial Block"]}
    assert duel(bram=martial).type("attack bram; dodge martial @ 18").targets("attack") == [11 + 6 - 5 - 5]
    assert duel(bram=martial).type("attack bram; block martial @ 3").targets("defence") == [11 + 5 + 2 - 6]
