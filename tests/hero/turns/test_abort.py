"""Aborting."""

from tests.hero.fights import MISS, answers, dcv_of, duel, phases, until, where


def test_enter_never_spends_a_phase():
    fight = duel().type("attack bram")
    assert (answers(fight)[:3], fight.question.default) == (["none", "block", "dodge"], "none")
    assert duel(bram={"defence": "best"}).type("attack bram @ 18").up == "Bram"


def test_an_abort_takes_this_segments_phase_if_it_is_still_to_come():
    assert where(duel().type("attack bram; dodge @ 18")) == (3, "Ana")


def test_nobody_aborts_in_a_segment_in_which_they_have_acted():
    fight = duel().type("attack bram" + MISS, "attack ana @ 18")
    assert (fight.question, where(fight)) == (None, (3, "Ana"))


def test_nobody_aborts_again_before_the_lost_segment_is_over():
    fight = until(duel(ana={"spd": 6}), 6, "Ana").type("attack bram; block @ 18 18")
    assert where(fight) == (8, "Ana")
    assert fight.type("attack bram @ 18").question is None
    assert fight.type("attack bram").question.who == "Bram"


def test_an_abort_ends_the_penalty_of_the_last_maneuver():
    fight = duel().type("pass", "attack ana trip" + MISS)
    assert dcv_of(fight, "Bram") == 3
    assert fight.type("attack bram; dodge @ 18").targets("attack")[-1] == 11 + 6 - 8


def test_aborting_during_an_interruption_uses_the_phase_in_hand():
    fight = until(duel(), 4, "Bram").type("hold", "bram: attack ana; dodge @ 18")
    assert phases(fight, 2) == [(8, "Bram"), (9, "Ana")]
