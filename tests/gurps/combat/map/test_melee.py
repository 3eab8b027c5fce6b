"""Arcs, runarounds, retreats, reach and knockback. Bo stands in the middle, facing north."""

import pytest

from tests.gurps.fights import (
    SHIELDED,
    answers,
    armed,
    at,
    bout,
    defences,
    duel,
    fighter,
    last,
    mapped,
    refused,
    standing,
    where,
)

FRONT, LEFT, RIGHT, BACK = (0, -1), (-1, 1), (1, 0), (0, 1)
STAFF = armed("Quarterstaff", "Staff", 14)
CLUB = armed({"name": "Club", "skill": "Broadsword", "damage": "3d cr"}, "Broadsword", 14)


def against_bo(offset, ana=None, bo=None, *others, facing="s", **options):
    return mapped(standing("Ana", *offset, facing, **ana or {}), standing("Bo", 0, 0, **bo or {}), *others, **options)


def retreats(fight):
    """The hexes that the open question allows."""
    return set(
        refused(fight, "dodge retreat=1a").partition("It can go to ")[2].rstrip(".").replace(" or", ",").split(", ")
    )


@pytest.mark.parametrize(
    ("offset", "arc"),
    [((1, -1), "front"), ((2, -2), "front"), ((2, -1), "front"), ((1, 0), "right"), ((2, 0), "right"), (LEFT, "left")],
)
def test_the_arc_that_a_blow_comes_from(offset, arc):
    expected = {"front": {"dodge": 11, "parry": 12, "block": 12}, "right": {"dodge": 7, "parry": 8}}
    fight = against_bo(offset, STAFF, SHIELDED).type("attack bo @ 10")
    assert defences(fight) == expected.get(arc, {"dodge": 9, "block": 10})


@pytest.mark.parametrize(
    ("trait", "offset"),
    [("", BACK), ("", (1, 1)), ("No Peripheral Vision", RIGHT), ("Restricted Vision (Tunnel Vision)", LEFT)],
)
def test_there_is_no_defence_from_behind(trait, offset):
    fight = against_bo(offset, STAFF, {"traits": [trait] if trait else []}).type("attack bo @ 10 [1]")
    assert "Bo has no defence: struck from behind" in fight.log()


@pytest.mark.parametrize(
    ("trait", "offset", "levels"),
    [
        ("Peripheral Vision", RIGHT, {"dodge": 9, "parry": 10}),
        ("Peripheral Vision", LEFT, {"dodge": 11, "block": 12}),
        ("Peripheral Vision", BACK, {"dodge": 7, "parry": 6}),
        ("360° Vision", BACK, {"dodge": 9, "parry": 8}),
        ("360-Degree Vision", BACK, {"dodge": 9, "parry": 8}),
        ("Double-Jointed", LEFT, {"dodge": 9, "parry": 10, "block": 10}),
        ("Double-Jointed", RIGHT, {"dodge": 7, "parry": 8, "block": 8}),
        ("Tunnel Vision", FRONT, {"dodge": 11, "parry": 12, "block": 12}),
        ("Tunnel Vision", (1, -1), {"dodge": 7, "parry": 8}),
    ],
)
def test_traits_change_the_arcs(trait, offset, levels):
    assert defences(against_bo(offset, bo=SHIELDED | {"traits": [trait]}).type("attack bo @ 10")) == levels


def test_a_two_handed_weapon_parries_on_the_shield_side():
    assert defences(against_bo(LEFT, bo=STAFF).type("attack bo @ 10")) == {"dodge": 6, "parry": 10}


def test_a_typed_facing_overrides_the_map():
    assert defences(against_bo(BACK).type("attack bo facing=front @ 10")) == {"dodge": 8, "parry": 10}
    assert defences(against_bo(FRONT).type("attack bo facing=left @ 10")) == {"dodge": 6}


def test_a_runaround_is_defended_as_from_the_side_gone_round():
    fight = against_bo(FRONT, {"level": 15}, SHIELDED)
    line = f"move-and-attack bo to={at(*BACK)} via={at(*RIGHT)}"
    preview = fight.preview(line)
    assert [row.target for row in preview.rolls] == ["9", "8"]
    assert preview.route.cost == "5 of 5 MP"  # one side brings Bo into the front, and a second faces him squarely
    assert defences(fight.type(f"{line} @ 9")) == {"dodge": 7, "parry": 8}
    assert against_bo(FRONT).preview(f"{line} face=nw").route.cost == "4 of 5 MP"


def test_an_all_out_attack_gets_behind_only_for_a_wild_swing():
    fight = against_bo(FRONT, {"level": 15}).type(f"all-out bo strong to={at(*BACK)} at=arm; none @ 9 10 [1]")
    assert (last(fight, "attack"), fight.rolls[1]["kind"]) == (9, "location")


def test_a_runaround_holds_for_an_extra_attack_but_not_after_the_victims_turn():
    fight = against_bo(RIGHT, {"traits": ["Extra Attack"]}).type(f"attack bo to={at(*BACK)} @ 15", "attack bo @ 10")
    assert defences(fight) == {"dodge": 6, "parry": 8}
    assert fight.type("dodge @ 5", "pass", "attack bo @ 10 [1]").targets("defence") == [6]


@pytest.mark.parametrize(
    ("ana", "offset", "options", "level"),
    [
        (STAFF, (-2, 1), {}, 9),
        (STAFF, (-2, 1), {"wide_melee_arc": True}, 14),
        (STAFF, (-2, 2), {}, 14),
        ({"traits": ["Peripheral Vision"]}, (-1, 0), {}, 14),
        ({"traits": ["Peripheral Vision"]}, (1, -1), {}, 9),
    ],
)
def test_a_blow_outside_the_narrow_front_is_a_wild_swing(ana, offset, options, level):
    assert last(against_bo(offset, ana, **options).type("attack bo face=n @ 16"), "attack") == level


def test_a_retreat_goes_further_from_the_attacker():
    assert retreats(against_bo(FRONT).type("attack bo @ 10")) == {at(*RIGHT), at(*BACK), at(*LEFT)}
    assert retreats(against_bo((1, -2), STAFF).type("attack bo @ 10")) == {at(*BACK), at(*LEFT)}


def test_a_retreat_goes_straight_back_or_to_the_hex_named():
    assert where(against_bo(FRONT).type("attack bo; dodge retreat @ 10 9"), "Bo") == (at(*BACK), "n")
    fight = against_bo(FRONT).type(f"attack bo; dodge retreat={at(*LEFT)} @ 10 9")
    assert (where(fight, "Bo")[0], last(fight, "defence")) == (at(*LEFT), 11)


def test_with_no_hex_there_is_no_retreat():
    fight = against_bo(FRONT, None, None, standing("Cy", *LEFT), terrain={BACK: "#", RIGHT: "x"}).type("attack bo @ 10")
    assert answers(fight) == ["dodge", "parry", "none"]


def test_a_retreat_leaves_the_defender_in_reach_of_the_turns_other_blows():
    fight = against_bo((0, -2), {"traits": ["Extra Attack"]}).type("attack bo; dodge retreat @ 10 9")
    fight.type("attack bo; dodge retreat @ 10 9")
    assert (fight.targets("defence"), where(fight, "Bo")[0]) == ([11, 11], at(*BACK))


def test_under_their_option_a_sideslip_a_slip_and_a_dive_give_less():
    def after(answer):
        fight = against_bo((0, -2), STAFF, retreat_options=True).type(f"attack bo; dodge {answer} @ 10 8")
        return last(fight, "defence"), fight.scene.distance("ana", "bo"), fight["Bo"].status.posture

    assert [after(answer) for answer in ("sideslip", "slip", "dive")] == [
        (10, 2, "standing"),
        (9, 1, "standing"),
        (10, 3, "lying"),
    ]


def test_a_long_spear_steps_back_to_strike_and_takes_a_ready_to_change_reach():
    fight = against_bo(FRONT, armed("Long Spear", "Spear", 14)).type("attack bo @ 15", "pass")
    assert fight.scene.distance("ana", "bo") == 2
    fight.type(f"place ana {at(0, -3)}")
    assert "ready reach=3" in refused(fight, f"attack bo to={at(0, -3)}")
    assert where(fight.type("ready reach=3", "pass", "attack bo @ 15"), "Ana")[0] == at(0, -3)


@pytest.mark.parametrize(("between", "level"), [("Ugo", 14), ("Cy", 10)])
def test_a_long_weapon_strikes_past_an_ally_freely_and_past_a_foe_at_minus_4(between, level):
    assert last(against_bo((0, -2), STAFF, None, standing(between, *FRONT)).type("attack bo @ 15"), "attack") == level


@pytest.mark.parametrize(
    ("sm", "weapon", "reach"), [(1, "punch", 1), (1, "sword", 1), (2, "sword", 2), (5, "sword", 6)]
)
def test_size_lengthens_reach(sm, weapon, reach):
    fight = against_bo((0, -reach - 1), {"sm": sm}).type(f"attack bo {weapon} @ 15")
    assert where(fight, "Ana")[0] == at(0, -reach)


def test_any_hex_of_a_big_figure_can_be_attacked():
    fight = against_bo((0, 3), bo={"hexes": 3}, facing="n").type("attack bo @ 10 [1]")
    assert (where(fight, "Ana")[0], fight.targets("defence")) == (at(0, 3), [])


def test_bad_footing_is_minus_2_to_attack_and_minus_1_to_defend():
    fight = against_bo(FRONT, terrain={FRONT: "~", (0, 0): "~"}).type("attack bo @ 10")
    assert (last(fight, "attack"), defences(fight)) == (12, {"dodge": 7, "parry": 9})


@pytest.mark.parametrize(
    ("ana", "terrain", "dodge"), [({}, {(0, 0): "1"}, 9), ({}, {FRONT: "2"}, 5), (STAFF, {(0, 0): "1"}, 8)]
)
def test_the_higher_fighter_defends_better(ana, terrain, dodge):
    assert defences(against_bo(FRONT, ana, terrain=terrain).type("attack bo @ 10"))["dodge"] == dodge


def test_there_is_no_melee_across_more_than_six_feet():
    assert "too far above" in refused(against_bo(FRONT, terrain={(0, 0): "3"}), "attack bo")


def test_a_blow_into_close_combat_is_at_minus_2_and_may_hit_the_other():
    fight = against_bo(FRONT, None, None, standing("Ugo", 3, 0)).type(f"place ugo {at(0, 0)} n")
    fight.type("attack bo; none @ 13 9 [1]")
    assert (fight.targets("attack"), fight.targets("stray"), fight["Ugo"].status.hp) == ([12], [9], 7)


def knocked(*others, **options):
    """17 crushing on ST 10, from the north-west."""
    return against_bo((-1, 0), CLUB, {"dr": 20}, *others, **options)


def test_knockback_goes_straight_away_and_keeps_the_facing():
    fight = knocked().type("attack bo; none @ 10 17 9")
    assert (where(fight, "Bo"), fight.targets("balance")) == ((at(2, 0), "n"), [9])


@pytest.mark.parametrize("collisions", [True, False])
def test_knockback_into_a_wall_is_a_collision(collisions):
    fight = knocked(terrain={(2, 0): "#"}, collisions=collisions).type("attack bo; none @ 10 17 9")
    assert (where(fight, "Bo")[0], " on 1d-2" in fight.log()) == (at(1, 0), collisions)


def test_knockback_into_a_figure_hurts_it_too():
    fight = knocked(standing("Cy", 1, 0)).type("attack bo; none @ 10 17 9 [6] [6]")
    assert (where(fight, "Bo")[0], fight["Cy"].status.hp) == (at(0, 0), 7)


def test_knockback_puts_a_foe_out_of_reach_of_the_second_blow():
    assert knocked().type("all-out bo double; none @ 10 17 9").targets("attack") == [14]


def test_with_no_map_knockback_opens_a_distance():
    fight = duel(CLUB, {"dr": 20}).type("attack bo; none @ 10 17 9")
    assert "3 yards away" in refused(fight, "attack ana")


def test_with_no_map_a_retreat_lengthens_only_a_distance_that_is_set():
    line = "attack bo; dodge retreat @ 10 9"
    assert duel().type(line).scene.distance("ana", "bo") is None
    assert duel().type("distance ana bo 2", line).scene.distance("ana", "bo") == 2


@pytest.mark.parametrize("line", ["move to=bo", "move-and-attack bo @ 15"])
def test_with_no_map_one_who_closes_takes_on_the_foes_distances(line):
    fight = bout(*map(fighter, ("Ana", "Ugo", "Bo", "Cy"))).type("distance party foes 5", line)
    assert (fight.scene.distance("ana", "cy"), fight.scene.distance("ana", "ugo")) == (None, 5)


def test_with_no_map_an_attack_or_a_grapple_names_its_side():
    assert defences(duel(bo=SHIELDED).type("attack bo facing=left @ 9")) == {"dodge": 9, "block": 10}
    assert defences(duel({"weapons": []}, SHIELDED).type("grapple bo facing=right @ 9")) == {"dodge": 7, "parry": 8}


def test_left_and_right_take_no_prefix_from_a_location_or_a_weapon():
    assert last(duel().type("attack bo le @ 16"), "attack") == 12
    assert "shoots at" in duel(armed("Rifle", "Guns", 14)).type("attack bo ri @ 16").log()
