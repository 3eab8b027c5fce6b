"""Twin fights that differ only in what Bram's side knows look the same from Ana's seat."""

import pytest

from tests.hero.fights import CY, MISS, duel, until

FEINTER = {"feint": 13}


def twins(one, other, bram=FEINTER, other_bram=FEINTER):
    fights = (until(duel(bram=sheet), 4, "Bram").type(*lines) for sheet, lines in ((bram, one), (other_bram, other)))
    return [fight.seen_by("Ana") for fight in fights]


@pytest.mark.parametrize("dice", ["8 18", "14 18"], ids=["won", "failed unnoticed"])
@pytest.mark.parametrize("then", ["attack ana" + MISS, "attack ana; block @ 18 18", "pass"])
def test_a_feint_that_is_not_noticed_leaves_no_trace(dice, then):
    feinted, plain = twins([f"feint ana @ {dice}", then], [then])
    assert feinted == plain


def test_a_feint_that_ends_the_phase_looks_like_waiting():
    feinted, plain = twins(["move", "feint ana @ 8 18"], ["move", "pass"])
    assert feinted == plain


def test_the_open_defence_question_gives_nothing_away():
    feinted, plain = twins(["feint ana @ 8 18", "attack ana"], ["attack ana"])
    assert feinted == plain


def test_holding_looks_like_passing_and_a_foes_numbers_never_show():
    held, passed = twins(["hold", "attack bram"], ["pass", "attack bram"], other_bram={"dcv": 9, "ocv": 9, "pd": 9})
    assert held == passed


@pytest.mark.parametrize(
    ("dice", "told"), [("8 3", "Ana is not fooled by Bram's Feint"), ("14 3", "sees through"), ("17 18", "overreaches")]
)
def test_a_feint_that_goes_wrong_is_seen(dice, told):
    assert told in until(duel(bram=FEINTER), 4, "Bram").type(f"feint ana @ {dice}").log("Ana")


@pytest.mark.parametrize("line", ["attack bram", "feint bram"])
def test_a_players_odds_do_not_depend_on_the_foe(line):
    one, other = (duel(bram=bram).preview(line, "Ana") for bram in ({}, {"dcv": 9, "per": 16, "feint": 17}))
    assert one == other
    assert one.odds


def test_a_player_with_real_dice_is_not_asked_to_resist():
    fight = until(duel(ana={"dice": "real"}, bram=FEINTER), 4, "Bram").type("feint ana")
    assert (fight.question, len(fight.targets("resist"))) == (None, 1)


def test_a_hidden_foes_phase_does_not_show():
    fight = duel(CY | {"hidden": True, "dex": 16}).type("pass")
    assert (fight.up, fight.view("Ana").up) == ("Cy", "Bram")
    assert "Cy" not in repr(fight.type("recover").seen_by("Ana"))


def test_a_summary_counts_the_damage_rolled_and_so_hides_the_defences():
    fight = duel().type("attack bram; none @ 9 21/7")
    journal = fight.table.journal
    facts = [line.facts for line in journal.entry(journal.head).lines if line.facts.get("event") == "tally"]
    assert [fact["damage"] for fact in facts if "damage" in fact] == [21]
