"""Standard, optional and martial maneuvers."""

import pytest

from tests.hero.fights import BOW, CY, MARTIAL, dcv_of, duel, last_dice, lost, to_hit, until
from tierce_engine import Refusal

ARCHER = {"weapons": [BOW]}


@pytest.mark.parametrize(
    ("words", "ocv", "dcv"),
    [
        ("disarm", 4, 6),
        ("grab", 5, 4),
        ("grab-by", 3, 2),
        ("move-by", 4, 4),
        ("move-through velocity=20", 4, 3),
        ("shove", 5, 5),
        ("trip", 5, 4),
        ("choke", 4, 4),
        ("pulled-punch", 5, 6),
        ("times=3", 2, 3),
        ("offensive-strike", 4, 7),
        ("legsweep", 8, 5),
    ],
)
def test_a_maneuver_changes_ocv_now_and_dcv_until_the_next_phase(words, ocv, dcv):
    fight = duel(ana={"maneuvers": MARTIAL})
    assert (to_hit(fight, f"attack bram {words}"), dcv_of(fight, "Ana")) == (11 + ocv - 5, dcv)
    assert (len(fight.targets("attack")), dcv_of(fight.type("pass"), "Ana")) == (1, 6)


def test_a_counterstrike_must_follow_a_block():
    fight = duel(ana={"maneuvers": MARTIAL})
    with pytest.raises(Refusal, match="must follow a Block"):
        fight.type("attack bram counterstrike")
    assert to_hit(fight.type("block", "attack ana; block @ 3"), "attack bram counterstrike") == 14


def test_a_grab_hampers_both_until_the_victim_wins_on_body():
    fight = duel(CY).type("attack bram grab; none @ 9")
    assert (dcv_of(fight, "Ana"), dcv_of(fight, "Bram")) == (2, 3)
    assert to_hit(fight, "attack ana") == 11 + 2 - 2
    assert to_hit(fight.type("pass"), "attack cy") == 11 + 3 - 3
    assert fight.type("escape @ 12/3 10/3")["Bram"].status.grabbed_by == "ana"
    assert lost(fight.type("attack bram squeeze @ 12/3"), "Bram") == (4, 0)
    assert until(fight, 8, "Bram").type("escape @ 14/4 10/3")["Ana"].status.grabbing == ""


def test_a_disarm_needs_more_body_than_the_holder_and_draw_undoes_it():
    assert duel().type("pass", "attack ana disarm @ 3 12/3 10/3")["Ana"].status.dropped == ()
    fight = duel().type("pass", "attack ana disarm @ 3 14/4 10/3")
    with pytest.raises(Refusal, match="dropped"):
        fight.type("attack bram sword")
    assert last_dice(fight.type("draw", "attack bram; none @ 9")) == "1½d6 killing"


def test_the_fifth_edition_has_no_trip():
    with pytest.raises(Refusal, match="5th edition"):
        duel(edition=5).type("attack bram trip")


@pytest.mark.parametrize(("maneuver", "dice", "taken"), [("move-by", "12/3", 4), ("move-through", "21/5", 10)])
def test_a_moving_attacker_takes_part_of_the_damage(maneuver, dice, taken):
    fight = duel(ana={"pd": 0, "rpd": 0, "str": 20}).type(f"attack bram unarmed {maneuver}; none @ 3 {dice}")
    assert lost(fight, "Ana")[0] == taken


def test_a_snap_shot_takes_the_whole_phase_at_minus_one():
    assert to_hit(duel(ana=ARCHER), "attack bram maneuver=snap-shot") == 11
    with pytest.raises(Refusal, match="Full Phase"):
        duel(ana=ARCHER).type("move", "attack bram maneuver=snap-shot")


def test_a_strafe_costs_a_sixth_of_the_velocity_and_keeps_the_range():
    fight = duel(ana=ARCHER).type("distance ana bram 16")
    assert to_hit(fight, "attack bram maneuver=strafe") == 11 + (6 - 12 // 6 - 2) - 5
    assert (dcv_of(fight, "Ana"), fight.scene.distance(fight["Ana"], fight["Bram"])) == (4, 16)


def test_blazing_away_hits_only_on_a_three_and_goes_on_after_a_miss():
    fight = duel(ana=ARCHER).type("move", "attack bram maneuver=blazing-away times=2; none; none @ 4 3 6 1")
    assert (fight.targets("attack"), lost(fight, "Bram"), dcv_of(fight, "Ana")) == ([3, 3], (3, 3), 6)


@pytest.mark.parametrize(
    "changes, maneuver, reason",
    [({}, "snap-shot", "ranged weapon"), ({"ana": ARCHER, "edition": 5}, "strafe", "5th edition")],
)
def test_shooting_maneuvers_can_be_barred(changes, maneuver, reason):
    with pytest.raises(Refusal, match=reason):
        duel(**changes).type(f"attack bram maneuver={maneuver}")


@pytest.mark.parametrize("more, targets", [("", [10, 10]), ("times=3", [8, 8])])
def test_a_multiple_attack_by_name_is_two_blows_unless_told(more, targets):
    fight = duel().type(f"attack bram maneuver=multiple-attack {more}; none; none @ 5 2 1 18")
    assert (fight.targets("attack"), dcv_of(fight, "Ana")) == (targets, 3)
