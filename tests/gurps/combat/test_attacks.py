"""Maneuvers, attack options, weapons in hand and ranged attacks."""

import pytest

from tests.gurps.fights import SWORD, answers, armed, bout, duel, fighter, last, trio
from tierce_engine import Refusal
from tierce_gurps.character.strength import strength_damage
from tierce_gurps.combat.attack.ranged import range_modifier, rapid_fire_bonus

AXE = armed("Axe", "Axe/Mace", 14, st=11)
GUN = armed("Pistol", "Guns", 14)
TWO_BLADES = {"weapons": [SWORD, "Knife"], "ready": ["Sword", "Knife"], "skills": {"Knife": 14}}


def damage_dice(fight):
    return [roll["dice"] for roll in fight.rolls if roll["kind"] == "damage"]


@pytest.mark.parametrize(
    ("line", "levels"),
    [
        ("attack bo", [14]),
        ("attack bo deceptive=2", [10]),
        ("attack bo telegraphic", [18]),
        ("attack bo at=skull", [7]),
        ("attack bo at=arm", [12]),
        ("attack bo rapid", [8, 8]),
        ("attack bo dual", [10, 6]),
        ("attack bo kick", [8]),
        ("all-out bo determined", [18]),
        ("all-out bo determined rapid", [12, 12]),
        ("all-out bo double", [14, 14]),
        ("all-out bo double other=knife", [14, 10]),
        ("all-out bo double rapid", [14, 8, 8]),
        ("move-and-attack bo", [9]),
        ("move-and-attack bo at=leg", [8]),
        ("committed bo determined", [16]),
        ("committed bo determined lunge", [14]),
        ("defensive-attack bo", [14]),
    ],
)
def test_the_level_to_hit(line, levels):
    fight = duel(TWO_BLADES, {"defence": "none", "dr": 50}, critical_tables=False, knockback=False)
    assert fight.type(line).targets("attack") == levels


@pytest.mark.parametrize(
    ("ana", "line", "level"),
    [
        ({"traits": ["Weapon Master (swords)"]}, "attack bo rapid", 11),
        (TWO_BLADES | {"traits": ["Ambidexterity"]}, "attack bo knife", 14),
        (armed("Axe", "Axe/Mace", 14, st=9), "attack bo", 12),
        (armed("Rapier", "Rapier", 14, encumbrance=2), "attack bo", 12),
        ({"encumbrance": 2}, "attack bo", 14),
    ],
)
def test_traits_strength_and_load_change_the_level(ana, line, level):
    assert duel(ana).type(line).targets("attack")[0] == level


@pytest.mark.parametrize(
    ("st", "line", "dice"),
    [
        (10, "attack bo", "1d+1"),
        (10, "attack bo mode=thrust", "1d-1"),
        (10, "all-out bo strong", "1d+3"),
        (18, "all-out bo strong", "3d+4"),
        (10, "committed bo strong", "1d+2"),
        (10, "defensive-attack bo", "1d-1"),
        (18, "defensive-attack bo", "3d-2"),
        (10, "attack bo punch", "1d-3"),
    ],
)
def test_the_damage_dice(st, line, dice):
    assert damage_dice(duel({"st": st}).type(f"{line}; none @ 9")) == [dice]


def test_strength_for_damage_stops_at_three_times_the_weapons_minimum():
    assert damage_dice(duel(armed("Dagger", "Knife", 14, st=25)).type("attack bo; none @ 9")) == ["1d"]


@pytest.mark.parametrize(("skill", "level", "adds"), [("Brawling", 12, -2), ("Boxing", 12, -1), ("Karate", 10, -2)])
def test_unarmed_skills_add_damage(skill, level, adds):
    fight = duel({"weapons": [], "skills": {skill: level}}).type("attack bo; none @ 9")
    assert damage_dice(fight) == [f"1d{adds}"]


@pytest.mark.parametrize(
    ("st", "thrust", "swing"),
    [
        (1, (1, -6), (1, -5)),
        (8, (1, -3), (1, -2)),
        (9, (1, -2), (1, -1)),
        (10, (1, -2), (1, 0)),
        (11, (1, -1), (1, 1)),
        (13, (1, 0), (2, -1)),
        (17, (1, 2), (3, -1)),
        (19, (2, -1), (3, 1)),
        (26, (2, 2), (5, 0)),
        (28, (3, -1), (5, 1)),
        (44, (4, 1), (7, -1)),
        (100, (11, 0), (13, 0)),
        (125, (13, 0), (15, 0)),
    ],
)
def test_the_damage_table(st, thrust, swing):
    assert strength_damage(st) == (thrust, swing)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("attack bo deceptive=3", "most here is deceptive=2"),
        ("attack bo deceptive=1 telegraphic", "both telegraphic and deceptive"),
        ("attack bo at=vitals", "impaling or piercing"),
        ("attack bo rapid at=skull", "below 3"),
        ("move-and-attack bo rapid", "cannot be a Rapid Strike"),
        ("attack bo mighty", "extra_effort=yes"),
        ("attack bo shots=2", "for a ranged attack"),
        ("attack bo charge=4", "on a Wait"),
        ("attack ana", "someone else"),
        ("all-out bo", "determined, double"),
        ("aim bo", "no ranged weapon"),
        ("ready", "it is ready"),
    ],
)
def test_an_illegal_order_says_why_and_changes_nothing(line, reason):
    fight = duel()
    with pytest.raises(Refusal, match=reason):
        fight.type(line)
    assert (fight.up, fight.rolls) == ("Ana", [])


def test_force_overrides_a_refusal():
    assert last(duel().type("force attack bo deceptive=3 @ 12"), "attack") == 8


def test_a_bare_attack_repeats_the_last_weapon_and_a_named_target_starts_from_the_first():
    fight = duel().type("attack bo punch @ 13", "pass", "a @ 13", "pass", "attack bo @ 15")
    assert fight.targets("attack") == [10, 10, 14]


def test_evaluate_serves_only_that_foe_and_only_the_next_turn():
    def after(*lines):
        return bout(fighter("Ana"), fighter("Bo"), fighter("Cy")).type("evaluate bo", "pass", "pass", *lines)

    assert last(after("attack bo @ 16"), "attack") == 15
    assert last(after("attack cy @ 16"), "attack") == 14
    assert last(after("pass", "pass", "pass", "attack bo @ 16"), "attack") == 14
    assert last(after("evaluate cy", "pass", "pass", "attack cy @ 16"), "attack") == 15


def test_an_extra_attack_keeps_the_turn_and_the_maneuver():
    fight = duel({"traits": ["Extra Attack 2"]}).type("all-out bo determined @ 17")
    assert fight.up == "Ana"
    with pytest.raises(Refusal, match="middle of an attack"):
        fight.type("defend dodge")
    fight.type("attack @ 17", "pass")
    assert (fight.targets("attack"), fight.up, fight["Ana"].status.maneuver) == ([18, 18], "Bo", "all-out")


def test_a_second_blow_may_go_to_another_foe():
    fight = bout(fighter("Ana", level=18), fighter("Bo"), fighter("Cy")).type("attack bo rapid second=cy @ 13 10")
    assert fight.question.who == "Cy"


def test_a_miss_by_one_at_the_head_hits_the_torso():
    assert "takes 4 (" in duel().type("attack bo at=face; none @ 10 [2]").log()
    assert duel().type("attack bo at=arm @ 13").up == "Bo"


def test_a_random_location_is_rolled_after_the_defence():
    assert "takes 3 in the hand" in duel().type("attack bo at=random; none @ 10 15 [1]").log()


def test_a_kicks_penalty_is_a_named_modifier():
    fight = duel({"skills": {"Karate": 14}}).type("attack bo kick @ 15 9")
    assert fight.rolls[0]["workings"] == ["Karate 14", "kick -2"]


def test_a_missed_grab_is_no_missed_kick():
    natural = [{"name": name, "damage": "thr cr", "natural": True} for name in ("Kick", "Punch")]
    fight = duel({"weapons": natural}).type("grapple bo @ 12")
    assert [(roll["kind"], roll["target"]) for roll in fight.rolls] == [("attack", 10)]


@pytest.mark.parametrize(("damage", "dice"), [("8d(5) burn", "8d"), ("2d cut", "2d+2"), ("sw burn", "1d+2")])
def test_strong_adds_only_to_damage_that_comes_from_st(damage, dice):
    fight = duel(armed(SWORD | {"damage": damage}, "Broadsword", 14)).type("all-out bo strong; none @ 10")
    assert damage_dice(fight) == [dice]


def test_a_bow_written_with_no_range_still_shoots():
    fight = duel(armed({"name": "Horn bow", "skill": "Bow", "damage": "1d imp"}, "Bow", 14))
    fight.type("distance ana bo 10", "attack bo @ 9")
    assert (last(fight, "attack"), answers(fight)) == (14 - 4, ["dodge", "none"])


def test_a_shield_guards_its_arm():
    assert last(duel(bo=armed(SWORD, "Shield", 12, "Shield")).type("attack bo at=off-arm @ 15"), "attack") == 10


def test_a_missed_kick_may_end_in_a_fall():
    assert duel().type("attack bo kick @ 12 11")["Ana"].status.posture == "lying"


def test_a_wait_cuts_in_and_its_shock_tells_on_the_open_attack():
    fight = duel(bo={"dice": "real"}).type("wait until he charges", "attack ana")
    fight.type("set ana dice=real", "ana: attack bo; none @ 10 [1]")
    assert (fight.question.who, fight.question.roll.target) == ("Bo", "11")
    with pytest.raises(Refusal, match="not Ana's turn"):
        fight.type("ana: attack bo")
    assert fight.type("15").up == "Ana"


def test_a_fighter_stunned_by_a_wait_loses_the_open_attack():
    fight = duel({"dice": "real"}, {"dice": "real"}).type("wait", "attack ana", "ana: attack bo; none @ 10 [3] 12")
    assert [roll["by"] for roll in fight.rolls if roll["kind"] == "attack"] == ["Ana"]
    assert fight.up == "Ana"


def test_a_wait_lapses_and_allows_no_all_out_attack_after_a_defence():
    fight = trio().type("wait", "pass", "attack ana; dodge @ 10 8")
    assert "Wait has come to nothing" in fight.log()
    fight = bout(fighter("Ana"), fighter("Bo"), fighter("Cy")).type("wait", "attack ana; dodge @ 10 8")
    with pytest.raises(Refusal):
        fight.type("ana: all-out cy determined")


def test_a_stop_thrust_adds_a_point_for_every_two_yards():
    assert damage_dice(duel().type("wait", "ana: attack bo thrust charge=5; none @ 10")) == ["1d+1"]


def test_a_heavy_weapon_needs_a_ready_between_blows():
    fight = duel(armed("Maul", "Two-Handed Axe/Mace", 14, st=13)).type("attack bo @ 15", "pass")
    with pytest.raises(Refusal, match="not ready"):
        fight.type("attack bo")
    assert fight.type("ready", "pass", "attack bo @ 15").targets("attack") == [14, 14]
    assert duel(armed("Maul", "Two-Handed Axe/Mace", 14, st=20)).type("attack bo @ 15")["Ana"].status.unready == ()


def test_an_unbalanced_weapon_cannot_both_attack_and_parry():
    assert "parry" not in answers(duel(AXE).type("attack bo @ 15", "attack ana @ 10"))
    assert "parry" in answers(duel(AXE).type("defensive-attack bo @ 15", "attack ana @ 10"))
    assert "parry" in answers(duel(AXE).type("feint bo", "attack ana @ 10"))
    with pytest.raises(Refusal, match="unbalanced"):
        duel(AXE).type("pass", "attack ana; parry @ 10 9", "attack bo")


def test_a_weapon_must_be_drawn_and_displaces_what_no_longer_fits():
    fight = duel({"st": 12, "weapons": [SWORD, "Shield", "Greatsword"], "skills": {"Two-Handed Sword": 13}})
    with pytest.raises(Refusal, match="not in hand"):
        fight.type("attack bo greatsword")
    fight.type("ready greatsword", "pass", "attack bo @ 15")
    assert (fight["Ana"].status.held, set(fight["Ana"].status.dropped)) == (("Greatsword",), {"Sword", "Shield"})
    assert last(fight, "attack") == 13


def test_dropping_a_weapon_takes_no_time_and_picking_it_up_takes_a_ready():
    fight = duel().type("drop sword")
    assert (fight.up, "disarmed" in fight.view("Bo").fighters[0].notes) == ("Ana", True)
    assert fight.type("ready")["Ana"].status.held == ("Sword",)


def test_standing_up_from_lying_takes_two_changes_and_the_last_may_be_a_step():
    fight = duel().type("set ana posture=prone")
    with pytest.raises(Refusal, match="first kneel"):
        fight.type("posture standing")
    fight.type("stand", "pass", "stand step")
    assert (fight.up, fight["Ana"].status.posture) == ("Ana", "standing")


def test_a_set_distance_limits_melee_until_it_is_closed():
    fight = duel().type("distance ana bo 9")
    with pytest.raises(Refusal, match="9 yards away"):
        fight.type("attack bo")
    fight.type("move bo", "move-and-attack ana @ 12")
    assert fight.scene.distance("ana", "bo") == 1


def test_extra_effort_costs_fatigue():
    fight = duel({"level": 16}, {"dr": 9}, extra_effort=True)
    fight.type("attack bo rapid flurry=1 mighty; dodge feverish; none @ 12 10 10")
    assert (fight.targets("attack"), fight.targets("defence"), damage_dice(fight)) == ([13, 10], [10], ["1d+3"])
    assert (fight["Ana"].status.fp, fight["Bo"].status.fp) == (7, 9)


@pytest.mark.parametrize(
    ("yards", "modifier"), [(1, 0), (2, 0), (3, -1), (4, -2), (12, -5), (20, -6), (21, -7), (100, -10), (7000, -21)]
)
def test_the_range_table(yards, modifier):
    assert range_modifier(yards) == modifier


def test_the_rapid_fire_table():
    shots = [4, 5, 8, 9, 13, 17, 24, 25, 49, 50, 99, 100, 200]
    assert list(map(rapid_fire_bonus, shots)) == [0, 1, 1, 2, 3, 4, 4, 5, 5, 6, 6, 7, 8]


def test_a_second_aim_starts_afresh_with_accuracy():
    fight = duel(GUN).type(*["aim bo", "pass"] * 4, "attack bo @ 17", "pass", "aim bo braced", "pass")
    assert fight.type("attack bo @ 17", "pass", "attack bo @ 15").targets("attack") == [18, 17, 14]


@pytest.mark.parametrize(
    ("line", "level"),
    [("attack ana; dodge @ 10 8", 14), ("attack ana; none @ 10 [1] 11", 11), ("attack ana; none @ 10 [1] 9", 13)],
)
def test_defending_loses_the_aim_and_injury_may(line, level):
    assert last(duel(GUN).type("aim bo", line, "attack bo @ 16"), "attack") == level


@pytest.mark.parametrize(
    ("bo", "line", "level"),
    [
        ({"sm": 2}, "attack bo range=10", 12),
        ({"status": {"posture": "kneeling"}}, "attack bo", 12),
        ({}, "all-out bo determined", 15),
        ({}, "move-and-attack bo", 12),
        ({}, "attack bo range=0", 12),
    ],
)
def test_the_level_to_shoot(bo, line, level):
    assert last(duel(GUN, bo).type(line), "attack") == level


def test_a_shotgun_counts_its_pellets():
    fight = duel(armed("Shotgun", "Guns", 12), {"dr": 9}).type("attack bo shots=2; none @ 12")
    assert (last(fight, "attack"), len(damage_dice(fight))) == (16, 5)


def test_damage_is_halved_from_half_damage_range_and_nothing_flies_past_maximum():
    fight = duel(armed("Pistol", "Guns", 25), {"hp": 20}).type("attack bo range=150; none @ 10 [4,3]")
    assert fight["Bo"].status.hp == 16
    with pytest.raises(Refusal, match="past the pistol's range"):
        duel(armed("Pistol", "Guns", 30)).type("attack bo range=2000")


def test_a_bow_is_reloaded_between_shots_and_a_revolver_round_by_round():
    fight = duel(armed("Bow", "Bow", 14)).type("attack bo @ 15", "pass", "ready", "pass")
    with pytest.raises(Refusal, match="empty"):
        fight.type("attack bo")
    assert len(fight.type("ready", "pass", "attack bo @ 15").targets("attack")) == 2
    revolver = duel(armed("Revolver", "Guns", 14)).type("attack bo shots=3 @ 15", *["pass", "ready"] * 3)
    assert revolver["Ana"].status.fired == {"Revolver": 2}


def test_a_thrown_weapon_leaves_the_hand():
    fight = duel(armed("Spear", "Thrown Weapon (Spear)", 13)).type("attack bo thrown; parry @ 10 9")
    assert (last(fight, "attack"), last(fight, "defence"), fight["Ana"].status.held) == (13, 9, ())


def test_damage_that_is_only_words_is_left_to_the_game_master():
    fight = duel({"weapons": [{"name": "Net", "level": 12, "damage": "special: entangles"}]})
    assert "yours to apply: entangles" in fight.type("attack bo; none @ 10").question.prompt


def test_the_game_masters_modifiers_reach_the_right_rolls():
    fight = duel().type("mod -3 darkness", "mod x2 rage on=ana rolls=damage", "feint bo @ 15 9", "pass")
    fight.type("attack bo; parry @ 9 12 [1] 9")
    assert [last(fight, kind) for kind in ("feint", "resist", "attack", "defence")] == [11, 14, 11, 10]
    assert fight["Bo"].status.hp == 4
