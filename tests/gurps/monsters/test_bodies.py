"""Size, bodies that are not a human's, and flight."""

import pytest

from tests.gurps.fights import at, duel, last, mapped, refused, standing
from tierce_gurps.character.body_parts import totals_in
from tierce_gurps.combat.movement.allowance import air_move_of, move_of
from tierce_gurps.monsters.bodies import BODIES, standard_body

DRAGON = {"body": "winged quadruped", "hp": 24, "ht": 20, "move": 6, "traits": ["Flight (Winged)"]}
TAIL = {"name": "Tail", "level": 12, "damage": "1d cr", "natural": True}


@pytest.mark.parametrize("name", BODIES)
def test_each_standard_table_has_every_total_once(name):
    assert sorted(total for part in standard_body(name) for total in totals_in(part.roll)) == list(range(3, 19))


@pytest.mark.parametrize(("size", "level"), [(2, 16), (-4, 10)])
def test_size_counts_in_melee(size, level):
    assert last(duel(bo={"sm": size}).type("attack bo; none @ 10 2"), "attack") == level


def test_the_worked_example_of_size():
    fight = duel({"level": 12}, DRAGON | {"sm": 2, "level": 12}, relative_size=True)
    assert fight.type("attack bo at=wing @ 14", "attack ana @ 14").targets("attack") == [12, 10]
    assert last(duel(bo={"sm": 7}, relative_size=True).type("attack bo; none @ 10 2"), "attack") == 14 + 4


@pytest.mark.parametrize(
    ("body", "total", "part"), [("winged quadruped", 12, "wing"), ("arachnoid", 17, "leg"), ("vermiform", 8, "neck")]
)
def test_a_random_hit_uses_the_bodys_own_table(body, total, part):
    fight = duel(bo={"body": body, "hp": 99}).type(f"attack bo at=random; none @ 10 {total} 3")
    assert f"in the {part}" in fight.log()


def test_a_part_that_the_body_lacks_is_refused():
    assert "no such part" in refused(duel(bo={"body": "vermiform"}), "attack bo at=arm")
    assert "wing" in refused(duel(), "attack bo at=wing")


def test_a_table_of_ones_own_has_its_own_penalties_and_dr():
    body = [{"name": "eye stalk", "kind": "arm", "roll": "3-9", "penalty": -6, "count": 10}]
    fight = duel(bo={"body": body, "hp": 50, "dr": {"eye stalk": 1, "all": 9}})
    assert last(fight.type("attack bo at=eye-stalk @ 12"), "attack") == 14 - 6
    assert fight.type("damage bo 20 pi at=eye-stalk")["Bo"].status.hp == 50 - (50 // 10 + 1)


def test_a_brain_is_a_skull_with_dr_1():
    assert duel(bo={"body": "arachnoid", "hp": 99}).type("damage bo 3 pi at=brain")["Bo"].status.hp == 99 - 2 * 4


def test_one_leg_of_four_halves_move_and_the_second_fells():
    fight = duel(bo=DRAGON).type("damage bo 20 pi at=foreleg")
    assert (fight["Bo"].status.hp, fight["Bo"].status.posture, move_of(fight["Bo"])) == (24 - 7, "standing", 3)
    assert fight.type("damage bo 20 pi at=hind-leg")["Bo"].status.posture == "lying"


def test_a_spider_walks_on_until_two_legs_are_left():
    fight, moves = duel(bo={"body": "arachnoid", "hp": 80, "ht": 20, "move": 10}), []
    for _ in range(5):
        moves.append(move_of(fight.type("damage bo 11 pi at=leg", "heal bo 11")["Bo"]))
    assert moves == [9, 8, 7, 6, 4]
    assert fight.type("damage bo 11 pi at=leg")["Bo"].status.posture == "lying"


def test_a_tail_that_strikes_is_a_limb_and_is_useless_once_crippled():
    bo = DRAGON | {"weapons": [TAIL, TAIL | {"name": "Bite"}], "traits": ["Flight", "High Pain Threshold"]}
    assert duel(bo=DRAGON).type("damage bo 20 pi at=tail")["Bo"].status.hp == 24 - 9
    fight = duel(bo=bo).type("damage bo 20 pi at=tail @ 10", "pass")
    assert (fight["Bo"].status.hp, air_move_of(fight["Bo"])) == (24 - 13, 6)
    assert "tail is crippled" in refused(fight, "attack ana weapon=tail")
    assert last(fight.type("attack ana weapon=bite @ 14"), "attack") == 12 - 2


def flier(**keys):
    """Her air Move is 11."""
    return mapped(standing("Ana", 0, 7, **DRAGON | keys), standing("Bo", 0, 3, "s"), terrain={(0, 5): "x"})


def altitude(fight):
    return fight.scene.space.map.position(fight["Ana"]).altitude


def test_a_flier_pays_for_height_and_passes_over_foes():
    assert refused(flier(), f"move {at(0, -2)} up=3")
    fight = flier().type(f"move {at(0, -1)} up=3")
    assert (str(fight.scene.space.map.hex_of(fight["Ana"])), altitude(fight)) == (at(0, -1), 3)


def test_a_flier_is_out_of_a_swords_reach():
    assert "too far above" in refused(flier().type(f"move {at(0, 4)} up=4"), "attack ana")


def test_only_a_flier_climbs_and_no_faster_than_air_move():
    assert "cannot fly" in refused(flier(traits=[]), "move up=1")
    assert "11 yards" in refused(flier(), "move up=12")


def test_a_crippled_wing_means_a_fall():
    # Five yards are a velocity of 10, and twice HP 24 makes that 5d.
    fight = flier().type("move up=5", "damage ana 13 pi at=wing @ 10 5")
    assert (altitude(fight), fight["Ana"].status.posture, air_move_of(fight["Ana"])) == (0, "lying", 0)
    assert fight["Ana"].status.hp == 24 - 13 - 5 and "5d" in fight.log()


def test_a_tactic_comes_down_to_fight():
    assert altitude(flier().type("move up=6", "auto ana", "pass")) == 0


def test_with_no_map_a_flier_closes_at_air_move():
    fight = duel(DRAGON).type("distance ana bo 20", "move bo")
    assert fight.scene.distance(fight["Ana"], fight["Bo"]) == 20 - 11


def test_enhanced_move_doubles_a_sprint():
    fight = duel({"move": 6, "traits": ["Enhanced Move 1 (Ground)"]}).type("distance ana bo 20", "move bo sprint")
    assert fight.scene.distance(fight["Ana"], fight["Bo"]) == 20 - 12


def test_the_larger_fighter_grapples_at_the_difference_in_size():
    assert last(duel({"sm": 2, "weapons": []}).type("grapple bo @ 14"), "attack") == 10 + 2
