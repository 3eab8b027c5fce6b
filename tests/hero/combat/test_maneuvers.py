"""Maneuvers, levels, damage, defences and injury."""

import pytest

from tests.hero.fights import BOW, CY, MISS, SWORD, answers, dcv_of, duel, last_dice, lost, to_hit, until
from tierce_engine import Refusal
from tierce_hero.rounding import multiply, share

MARTIAL = ["Martial Strike", "Killing Strike", "Nerve Strike", "Offensive Strike", "Counterstrike", "Legsweep"]
TOUGH = {"stun": 200, "con": 99, "body": 99}


def weapon(damage, **more):
    return {"weapons": [{"name": "Thing", "damage": damage, **more}]}


def test_halves_round_in_the_owners_favour_after_cutting_to_one_decimal():
    assert [multiply(value, 0.5) for value in (7, 6, -4, -3)] == [4, 3, -6, -4]
    assert (share(11, 1, 2, up=False), share(8, 4, 7, up=False), share(16, 1, 10, up=False)) == (5, 4, 2)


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


@pytest.mark.parametrize(
    ("ana", "words", "edition", "dice"),
    [
        ({"str": 12}, "unarmed", 6, "2d6 normal"),
        ({"str": 13}, "unarmed", 6, "2½d6 normal"),
        ({"str": 18, **weapon("2d6")}, "", 6, "5½d6 normal"),
        ({"str": 18, **weapon("4d6", str_min=10)}, "", 6, "5d6 normal"),
        ({"str": 4}, "", 6, "½d6 killing"),
        ({"str": 14}, "", 6, "1d6+1 killing"),
        (weapon("1d6-1 killing", str_min=12), "", 6, "1d6-1 killing"),
        (weapon("1d6-1 killing", str_min=10), "", 6, "1d6 killing"),
        ({"str": 30, **weapon("1d6 killing")}, "", 6, "3d6 killing"),
        ({"str": 30, **weapon("1d6 killing")}, "", 5, "2d6 killing"),
        ({"str": 30, **weapon("1d6 killing", ranged=True)}, "", 6, "1d6 killing"),
        ({"str": 25, **weapon("2d6 killing", armour_piercing=True)}, "", 6, "3d6+1 killing"),
        ({}, "martial-strike", 6, "2d6+1 killing"),
        ({}, "martial-strike", 5, "2d6 killing"),
        ({"extra_dc": 1}, "unarmed offensive-strike", 6, "8d6 normal"),
        ({"weapon_elements": "Clubs"}, "martial-strike", 6, "5d6 normal"),
        ({}, "legsweep", 6, "2d6 killing"),
        ({"maneuvers": "Martial Throw"}, "martial-throw velocity=20", 6, "5d6 normal"),
        ({}, "killing-strike", 6, "1½d6 killing"),
        ({}, "killing-strike", 5, "1d6+1 killing"),
        ({}, "nerve-strike", 6, "2d6 nnd"),
        ({}, "club-weapon", 6, "5d6 normal"),
        ({"str": 20}, "unarmed move-by velocity=20", 6, "4d6 normal"),
        ({}, "unarmed move-through", 6, "5d6 normal"),
        ({}, "dc=1", 6, "2d6 killing"),
    ],
)
def test_damage_classes_are_added(ana, words, edition, dice):
    fight = duel(ana={"maneuvers": MARTIAL} | ana, edition=edition).type(f"attack bram {words}; none @ 3")
    assert last_dice(fight) == dice


def test_being_under_the_str_minimum_costs_ocv():
    assert to_hit(duel(ana={"str": 4}), "attack bram") == 10


def test_a_modifier_to_damage_is_used_once_and_rolls_all_leaves_dcv_alone():
    fight = duel(bram=TOUGH).type("mod +4 blessing on=ana rolls=damage until=use", "attack bram; none @ 3")
    assert (last_dice(fight), last_dice(fight.type("pass", "attack bram; none @ 3"))) == ("3d6 killing", "1½d6 killing")
    assert to_hit(duel().type("mod -3 darkness rolls=all"), "attack bram") == 9


def test_levels_go_to_ocv_dcv_and_damage_and_stay_until_moved():
    fight = duel(ana={"levels": 5}, bram=TOUGH).type("levels ocv=2 dcv=1 dc=1", "attack bram; none @ 9")
    assert (fight.targets("attack"), dcv_of(fight, "Ana"), last_dice(fight)) == ([14], 7, "2d6 killing")
    assert to_hit(fight.type("pass"), "attack bram") == 14


@pytest.mark.parametrize(
    ("levels", "lines", "reason"),
    [
        ([], ["levels ocv=1"], "no Combat Skill Levels"),
        (3, ["levels ocv=2 dc=1"], "too few"),
        ([{"count": 2, "only": "ocv"}], ["levels dcv=1"], "2 only for OCV"),
        (3, ["levels ocv=1", "levels dcv=1"], "already assigned"),
    ],
)
def test_levels_that_cannot_be_assigned_are_refused(levels, lines, reason):
    with pytest.raises(Refusal, match=reason):
        duel(ana={"levels": levels}).type(*lines)


@pytest.mark.parametrize(("name", "needs"), [("sword", 15), ("unarmed", 13), ("bow", 12)])
def test_levels_count_only_with_what_they_were_bought_for(name, needs):
    fight = duel(ana={"levels": "2 with blades, 1 hth", "weapons": [SWORD, BOW]}).type("levels ocv=3")
    assert to_hit(fight, f"attack bram {name}") == needs


def test_an_abort_can_move_levels_and_use_martial_defences():
    bram = {"levels": 2, "maneuvers": ["Martial Dodge", "Martial Block"], "shield": 1}
    assert duel(bram=bram).type("attack bram; martial-dodge levels @ 18").targets("attack") == [11 + 6 - 13]
    assert duel(bram=bram).type("attack bram; martial-block levels @ 3").targets("defence") == [11 + 10 - 6]
    assert duel(bram=bram).type("attack bram; levels @ 18").targets("attack") == [11 + 6 - 8]


def test_a_counterstrike_must_follow_a_block():
    fight = duel(ana={"maneuvers": MARTIAL})
    with pytest.raises(Refusal, match="must follow a Block"):
        fight.type("attack bram counterstrike")
    assert to_hit(fight.type("block", "attack ana; block @ 3"), "attack bram counterstrike") == 14


def test_a_shot_cannot_be_blocked_but_can_be_dived_from():
    fight = duel(ana={"weapons": [BOW]}).type("attack bram")
    assert answers(fight) == ["none", "dodge", "dive"]
    assert (fight.type("dive @ 11").targets("attack"), fight["Bram"].status.prone) == ([], True)
    assert duel().type("attack bram; dive @ 12 18").targets("attack") == [11 + 8 - 3]


def test_rolling_with_a_punch_halves_a_hit_and_costs_nothing_on_a_miss():
    fight = until(duel(), 3, "Ana").type("attack bram; roll-with-punch @ 9 7 21/7")
    assert (fight.targets("defence"), lost(fight, "Bram"), fight.up) == ([8], (6, 2), "Ana")
    assert duel().type("attack bram; roll-with-punch @ 18").up == "Bram"


@pytest.mark.parametrize(("metres", "penalty"), [(8, 0), (9, 2), (16, 2), (33, 6), (256, 10), (257, 12)])
def test_range_costs_two_for_each_doubling(metres, penalty):
    assert to_hit(duel(ana={"weapons": [BOW]}).type(f"distance ana bram {metres}"), "attack bram") == 12 - penalty


def test_set_adds_one_and_brace_only_cancels_range():
    fight = duel(ana={"weapons": [BOW]}).type("aim bram", "pass")
    assert (to_hit(fight, "attack bram brace"), dcv_of(fight, "Ana")) == (13, 3)
    assert to_hit(duel(ana={"weapons": [BOW]}).type("distance ana bram 30"), "attack bram brace") == 10


def test_a_half_move_closes_a_distance():
    fight = duel().type("distance ana bram 8")
    with pytest.raises(Refusal, match="out of reach"):
        fight.type("attack bram")
    assert to_hit(fight.type("move bram"), "attack bram") == 12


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


def test_a_trip_fells_and_standing_takes_half_a_phase_or_a_breakfall():
    def tripped():
        return duel(bram={"skills": "Breakfall 12-"}).type("attack bram trip; none @ 9")

    assert dcv_of(tripped(), "Bram") == 3
    assert [tripped().type(line)["Bram"].status.halves for line in ("stand", "stand breakfall @ 12")] == [1, 2]


def test_the_fifth_edition_has_no_trip():
    with pytest.raises(Refusal, match="5th edition"):
        duel(edition=5).type("attack bram trip")


@pytest.mark.parametrize(("maneuver", "dice", "taken"), [("move-by", "12/3", 4), ("move-through", "21/5", 10)])
def test_a_moving_attacker_takes_part_of_the_damage(maneuver, dice, taken):
    fight = duel(ana={"pd": 0, "rpd": 0, "str": 20}).type(f"attack bram unarmed {maneuver}; none @ 3 {dice}")
    assert lost(fight, "Ana")[0] == taken


@pytest.mark.parametrize(
    ("bram", "options", "words", "taken"),
    [
        ({}, {}, "19/9", (11, 1)),
        ({}, {}, "19/9 energy", (17, 7)),
        ({}, {}, "21/7 killing", (13, 4)),
        ({}, {}, "7 killing @ 2", (6, 4)),
        ({}, {}, "2d6 @ [6,6]", (4, 0)),
        ({}, {}, "9 nnd", (9, 0)),
        ({}, {}, "21/7 killing piercing", (17, 5)),
        ({"hardened": True}, {}, "21/7 killing piercing", (13, 4)),
        ({"rpd": 0}, {}, "21/7 killing", (16, 7)),
        ({"rpd": 0}, {"edition": 5}, "21/7 killing", (21, 7)),
        ({"physical_reduction": 50}, {}, "21/7 killing", (6, 2)),
        ({"physical_reduction": 50, "resistant_reduction": False}, {}, "21/7 killing", (13, 4)),
        ({"armour": {"head": 3, "9-13": 1}}, {}, "7 killing at=head", (24, 2)),
        ({"armour": {"head": 3, "9-13": 1}}, {}, "21/7 killing", (12, 3)),
        ({"status": {"surprised": "unaware"}}, {}, "10/3", (12, 0)),
        ({"takes_no_stun": True}, {}, "21/7 killing", (0, 4)),
    ],
)
def test_damage_goes_through_defences(bram, options, words, taken):
    assert lost(duel(bram=bram, **options).type(f"damage bram {words}"), "Bram") == taken


@pytest.mark.parametrize(("words", "taken"), [("4", (4, 0)), ("4 body", (4, 4)), ("0/3", (0, 3))])
def test_injure_goes_past_them(words, taken):
    assert lost(duel().type(f"injure bram {words}"), "Bram") == taken


def test_an_nnd_does_nothing_to_the_immune():
    fight = duel(ana={"maneuvers": MARTIAL}, bram={"immune": "nerve strike"})
    assert lost(fight.type("attack bram nerve; none @ 3 12"), "Bram") == (0, 0)


@pytest.mark.parametrize(
    ("words", "dice"), [("unarmed", "19/6"), ("unarmed", "18/3"), ("", "19/6"), ("", "10"), ("", "7 4")]
)
def test_impossible_damage_is_refused(words, dice):
    with pytest.raises(Refusal, match="cannot be"):
        duel().type(f"attack bram {words}; none @ 9 {dice}")


def test_normal_stun_typed_alone_asks_for_the_body():
    fight = duel(bram={"pd": 0, "rpd": 0}).type("attack bram unarmed; none @ 9 12")
    assert fight.question.default == "3"
    assert lost(fight.type("4"), "Bram") == (12, 4)


def test_aiming_needs_hit_locations_and_is_easier_against_the_stunned():
    with pytest.raises(Refusal, match="Hit Locations are off"):
        duel().type("attack bram at=head")
    assert to_hit(duel(hit_locations=True), "attack bram at=head") == 4
    assert to_hit(duel(hit_locations=True).type("set bram stunned=yes"), "attack bram at=stomach") == 11 + 3 - 3
    assert "the feet" in duel(hit_locations=True).type("attack bram at=low-shot; none @ 9 2 19").log()


def test_a_critical_hit_does_the_most_damage():
    assert lost(duel(critical_hits=True).type("attack bram; none @ 6 1"), "Bram") == (6, 6)


def test_knockdown_only_fells_and_resistance_keeps_him_up():
    fight = duel(knockdown=True).type("attack bram; none @ 9 9 1 3")
    assert (fight["Bram"].status.prone, "knocked back" in fight.log()) == (True, False)
    fight = duel(bram={"knockback_resistance": 12}, knockback=True).type("attack bram; none @ 9 9 1 3")
    assert not fight["Bram"].status.prone


def test_the_unconscious_have_no_dcv_and_take_double_stun():
    fight = duel(CY).type("injure bram 30", "attack bram unarmed @ 17 10/3")
    assert (fight.targets("attack"), fight["Bram"].status.stun) == ([17], -12)


def test_there_is_no_phase_recovery_in_the_segment_of_falling():
    fight = duel(CY, bram={"rec": 1}).type("injure bram 35")
    assert (until(fight, 3, "Ana")["Bram"].status.stun, until(fight, 6, "Ana")["Bram"].status.stun) == (-4, -3)


@pytest.mark.parametrize(("stun", "after"), [(-21, [-21] * 5 + [-14]), (-31, [-31] * 6)])
def test_the_deeply_unconscious_recover_once_a_minute_or_not_at_all(stun, after):
    fight = duel(CY | {"spd": 0}, ana={"spd": 1}).type("undo", "set ana spd=2", "start", f"set bram stun={stun}")
    assert [until(fight.type("pass"), 12, "Ana")["Bram"].status.stun for _ in after] == after


def test_the_dying_act_bleed_each_turn_and_die_at_minus_their_body():
    fight = duel(CY).type("injure bram 0/22", "pass")
    assert fight.up == "Bram"
    assert until(fight, 3, "Ana")["Bram"].status.body == -11
    assert "Bram is dead" in until(fight.type("pass"), 3, "Ana").log()


def test_paramedics_stops_the_bleeding():
    fight = duel(ana={"skills": {"Paramedics": 12}}).type("injure bram 0/17", "tend bram @ 10", "pass")
    assert (fight.targets("skill"), fight["Bram"].status.body) == ([10], -5)


def test_a_mook_drops_at_the_first_injury_and_stays_down():
    fight = until(duel(CY, bram={"mook": True}).type("injure bram 1"), 9, "Ana")
    assert fight["Bram"].status.stun == 0
    assert fight.type("rest bram")["Bram"].status.stun == 30


@pytest.mark.parametrize(
    ("options", "lines", "end"),
    [
        ({}, ["attack bram" + MISS], 1),
        ({"str_per_end": 5}, ["attack bram" + MISS], 3),
        ({"str_per_end": 5}, ["attack bram times=2" + MISS], 3),
        ({}, ["move", "move"], 1),
        ({}, ["dodge"], 1),
        ({}, ["dodge martial"], 0),
        ({"endurance": False}, ["dodge"], 0),
    ],
)
def test_end_is_spent(options, lines, end):
    assert duel(ana={"maneuvers": "Martial Dodge"}, **options).type(*lines)["Ana"].status.end == 30 - end


def test_forced_levels_count_and_stay_on_the_sheet():
    fight = duel(ana={"levels": 1}).type("force levels ocv=2 dcv=1")
    assert (to_hit(fight, "attack bram"), dcv_of(fight, "Ana")) == (14, 7)
    assert sum(levels.count for levels in fight["Ana"].sheet.levels) == 3


@pytest.mark.parametrize("line", ["attack bram; none @ 8 21/7 13", "damage bram 21/7 killing at=vitals"])
def test_a_location_replaces_the_multiplier_in_typed_killing_totals(line):
    fight = duel(bram=TOUGH, hit_locations=True).type(line)
    assert lost(fight, "Bram") == (7 * 4 - 8, (7 - 3) * 2)


def test_the_preview_names_each_modifier_to_damage():
    fight = duel().type("mod +2 rage on=ana rolls=damage")
    assert "Damage 2d6+1 killing (Sword 1d6+1, STR +1 DC, rage +2 DC)" in fight.preview("attack bram").notes
