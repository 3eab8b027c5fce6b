"""The game master's `roll`, `heal`, `damage` and `injure`."""

import pytest

from tests.hero.fights import CY, duel, lost, until
from tierce_engine import Refusal


@pytest.mark.parametrize(
    ("typed", "number"),
    [("ego-2", 9), ("will-2", 9), ("dex", 13), ("str+1", 13), ("per", 11), ("feint", 14), ("stealth", 8)],
)
def test_a_named_roll_has_its_number(typed, number):
    assert duel(ana={"skill_levels": 1}).type(f"roll ana {typed} @ 10").targets("check") == [number]


def test_an_unknown_skill_is_refused():
    with pytest.raises(Refusal, match="No roll is called 'lockpicking'"):
        duel().type("roll ana lockpicking")


def test_a_group_rolls_each_against_its_own_number():
    assert duel(CY).type("roll watch per @ 10 10").targets("check") == [12, 11]


def test_a_contest_goes_to_the_better_margin_but_an_18_always_fails():
    assert "Ana beats Bram by 2" in duel().type("roll ana dex vs bram dex @ 10 11").log()
    assert "Bram beats Ana" in duel(ana={"dex": 60}).type("roll ana dex vs bram dex @ 18 12").log()


@pytest.mark.parametrize(
    ("amount", "left"), [("8", (4, 3)), ("8/2", (4, 1)), ("2 body", (12, 1)), ("99/99", (0, 0)), ("full", (0, 0))]
)
def test_healing_is_stun_then_body_and_stops_at_full(amount, left):
    assert lost(duel().type("injure bram 12/3", f"heal bram {amount}"), "Bram") == left


def test_healing_wakes_the_knocked_out_with_end_equal_to_stun_and_tells_foes_no_number():
    fight = duel(CY).type("injure bram 32", "heal bram 9")
    assert (fight["Bram"].status.stun, fight["Bram"].status.end) == (7, 7)
    assert "Bram comes round" in fight.log("Ana")
    assert "9 STUN" not in fight.log("Ana")


def test_the_dead_are_not_healed():
    assert lost(duel(CY).type("injure bram 24 body", "heal bram full"), "Bram") == (24, 24)


def test_several_victims_share_one_roll_and_each_has_its_own_defence():
    fight = duel(CY | {"stun": 40}).type("damage bram cy 6d6 @ 20/6")
    assert (lost(fight, "Bram"), lost(fight, "Cy")) == ((12, 0), (18, 4))
    assert len(fight.rolls) == 1


@pytest.mark.parametrize(
    ("typed", "taken"), [("2d6 @ [6,3]", (9, 3)), ("2d6 stun @ [6,3]", (9, 0)), ("1d body @ 4", (4, 4))]
)
def test_injure_rolls_once_for_all(typed, taken):
    fight = duel(CY | {"stun": 40}).type(f"injure bram cy {typed}")
    assert lost(fight, "Bram") == lost(fight, "Cy") == taken


def test_poison_ticks_in_each_phase_until_con_resists_it():
    fight = duel(bram={"dice": "real", "rec": 0}).type(
        "effect bram poison injure=1d,stun resist=con for=5", "pass @ 13 4"
    )
    assert (fight.targets("check"), lost(fight, "Bram")) == ([12], (4, 0))
    until(fight, 3, "Ana").type("pass @ 12")
    assert not fight.scene.has_effects


def test_poison_for_five_phases_ticks_five_times():
    fight = duel(bram={"rec": 0}).type("effect bram poison injure=2 for=5", *["pass"] * 20)
    assert lost(fight, "Bram") == (10, 0)
