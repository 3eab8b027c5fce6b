"""Worked examples of the rules, with numbers derived by hand."""

import pytest

from tests.gurps.fights import armed, bout, duel, fighter, last, penalty, trio
from tierce_engine import Refusal
from tierce_gurps.combat.movement.allowance import move_of
from tierce_gurps.combat.rolls import SUCCESS, critical_failure, critical_success


@pytest.mark.parametrize(
    ("level", "total", "success", "critical"),
    [
        (15, 5, True, True),
        (14, 5, True, False),
        (16, 6, True, True),
        (15, 17, False, True),
        (16, 17, False, False),
        (20, 18, False, True),
        (5, 15, False, True),
        (-8, 4, True, True),
    ],
)
def test_e1_success_rolls(level, total, success, critical):
    assert SUCCESS.succeeds(total, level) == success
    assert critical_success(total, level) == (success and critical)
    assert critical_failure(total, level) == (critical and not success)


def test_e1_margins_follow_a_forced_result_and_shots_do_not_fumble_by_ten():
    assert [SUCCESS.margin(5, 14), SUCCESS.margin(4, 2), SUCCESS.margin(17, 20)] == [9, 0, -1]
    assert not critical_failure(15, 5, ranged=True)


def test_e2_order_is_by_speed_then_dx():
    fight = bout(fighter("A", speed=6, dx=12), fighter("B", speed=6.25, dx=11), fighter("C", "x", speed=6, dx=13))
    assert [row.name for row in fight.view().fighters] == ["B", "C", "A"]


@pytest.mark.parametrize(
    ("mine", "my_roll", "theirs", "their_roll", "earned"),
    [
        (15, 10, 14, 12, 3),
        (15, 12, 14, 16, 3),
        (15, 12, 14, 11, 0),
        (15, 13, 14, 8, 0),
        (12, 13, 10, 18, 0),
        (15, 15, 14, 16, 0),
        (20, 17, 10, 15, 0),
        (16, 10, 20, 17, 6),
    ],
)
def test_e3_a_feint_is_not_a_true_quick_contest(mine, my_roll, theirs, their_roll, earned):
    fight = duel({"level": mine}, {"level": theirs}).type(f"feint bo @ {my_roll} {their_roll}")
    assert penalty(fight) == earned


def test_e4_a_feint_helps_only_its_maker_and_only_on_the_next_turn():
    fight = trio({"level": 15}).type("feint bo @ 10 12", "attack bo; dodge @ 10 8", "pass")
    fight.type("attack bo; parry retreat @ 11 9 [1]", "pass", "pass", "attack bo; parry @ 11 9")
    assert fight.targets("defence") == [8, 8, 10]
    assert fight["Bo"].status.hp < 10


@pytest.mark.parametrize(("bo", "second"), [({}, 3), (armed("Rapier", "Rapier", 14), 5)])
def test_e5_a_feint_covers_both_blows_of_a_double_attack(bo, second):
    fight = duel({"level": 15}, bo).type("feint bo @ 10 12", "pass", "all-out bo double; parry; parry @ 10 7 10 9")
    assert fight.targets("defence") == [7, second]


def test_e6_all_out_feint_with_a_deceptive_attack():
    fight = duel({"level": 16}, {"level": 13})
    with pytest.raises(Refusal, match="deceptive=3"):
        fight.type("all-out bo feint deceptive=4")
    fight.type("all-out bo feint deceptive=2; parry @ 9 11 12 4 7")
    assert (last(fight, "attack"), last(fight, "defence")) == (12, 2)
    assert (fight.rolls[-1]["by"], fight.rolls[-1]["kind"]) == ("Ana", "critical")
    fight.type("attack ana @ 10 [1]")
    assert len(fight.targets("defence")) == 1
    assert fight["Ana"].status.hp == 7


def rin_and_ugo():
    ugo = fighter("Ugo", **armed("Axe", "Axe/Mace", 13, st=15, dx=11))
    rin = fighter("Rin", **armed("Rapier", "Rapier", 15, st=10, dx=13, dodge=9))
    return bout(ugo, fighter("Ana"), rin)


def test_e7_a_beat_lowers_one_parry_for_everyone():
    fight = rin_and_ugo().type("attack rin; parry @ 10 9", "pass", "pass", "beat rin @ 9 12")
    assert (last(fight, "feint"), last(fight, "resist"), penalty(fight)) == (17, 15, 5)
    fight.type("attack rin; parry @ 10 5", "pass", "attack rin; dodge @ 10 9", "attack rin; parry @ 10 9")
    assert fight.targets("defence") == [10, 5, 9, 10]


def test_e7_a_dodge_opens_no_beat():
    fight = rin_and_ugo().type("attack rin; dodge @ 10 9", "pass", "pass")
    with pytest.raises(Refusal, match="needs an opening"):
        fight.type("beat rin")


def test_e8_a_ruse_is_resisted_by_the_best_of_three():
    ana = {"dx": 12, "iq": 14, "skills": {"Feint (Broadsword)": 16}}
    fight = duel(ana, {"dx": 12, "per": 11, "skills": {"Tactics": 15}}).type("ruse bo @ 11 16")
    assert (last(fight, "feint"), last(fight, "resist"), penalty(fight)) == (18, 15, 7)
    assert "Ruse" not in fight.log("Bo")


def test_e9_a_defensive_feint_spoils_one_attack_on_its_maker():
    def after(*lines):
        return trio({"level": 16}, bo={"level": 12}).type("feint bo defensive @ 10 10", "pass", *lines)

    assert last(after("attack ana @ 9"), "attack") == 8
    assert last(after("attack ugo @ 13"), "attack") == 12
    assert last(after("pass", "attack bo; parry @ 10 9"), "defence") == 9


@pytest.mark.parametrize(
    ("roll", "familiar", "net"), [(10, "Savate, Bartitsu", 1), (12, "Savate, Bartitsu", 0), (10, "Savate", 2)]
)
def test_e10_evaluate_and_style_familiarity_offset_a_feint(roll, familiar, net):
    fight = duel({"styles": ["Savate", "Bartitsu"]}, {"traits": [f"Style Familiarity ({familiar})"]})
    fight.type("pass", "evaluate ana", "pass", "evaluate ana", f"feint bo @ {roll} 15")
    assert penalty(fight) == net


def test_e11_evaluate_stops_at_three():
    fight = duel({"level": 11}).type(*["evaluate bo", "pass"] * 4, "feint bo")
    assert last(fight, "feint") == 14


def test_e11_a_telegraphic_attack_loses_the_feint_and_the_easy_critical():
    fight = duel({"level": 11}).type("feint bo @ 8 15", "pass", "attack bo telegraphic; parry @ 5 12")
    assert (last(fight, "attack"), last(fight, "defence")) == (15, 12)


def test_e12_a_major_wound_stuns_and_disarms():
    fight = trio({"st": 13}, bo={"hp": 12, "ht": 11, "dr": 2}).type("attack bo; none @ 10 [5,4] 13")
    status = fight["Bo"].status
    assert (status.hp, status.shock, status.stunned, status.posture, status.held) == (2, 4, True, "lying", ())
    fight.type("attack bo; dodge @ 10 4 7 10")  # a critical dodge, Ugo's fumble, then Bo's recovery
    assert (last(fight, "defence"), last(fight, "recovery"), fight.up) == (-3, 11, "Ana")
    assert fight.type("pass", "pass").up == "Bo"


def test_e13_a_crippling_wound_is_capped():
    fight = duel({"weapons": [{"name": "Pike", "level": 14, "damage": "1d+2 imp"}]})
    fight.type("attack bo at=arm; none @ 10 [6] 10")
    status = fight["Bo"].status
    assert (status.hp, status.crippled, status.held, last(fight, "knockdown")) == (4, ("arm",), (), 10)
    assert "crippled" in fight.log()
    assert "destroyed" in duel().type("damage bo 12 imp at=arm @ 10").log()


def test_e14_a_skull_hit_through_a_helmet():
    fight = duel(bo={"dr": {"skull": 3}}).type("damage bo 7 pi at=skull divisor=2 @ 9 8")
    assert (fight["Bo"].status.hp, fight["Bo"].status.state) == (-10, "unconscious")
    assert (last(fight, "death"), last(fight, "knockdown")) == (10, 0)


def test_e15_each_threshold_has_its_death_check():
    def hurt(dice):
        return duel(bo={"ht": 12}).type("set bo hp=2", f"injure bo 23 @ {dice}")

    assert hurt("11 13")["Bo"].status.state == "dying"
    assert hurt("11 15")["Bo"].status.state == "dead"
    survivor = hurt("11 12 9").type("pass @ 10")
    assert (survivor["Bo"].status.hp, survivor.up, last(survivor, "consciousness")) == (-21, "Bo", 10)


def test_e16_an_aimed_burst():
    fight = duel(armed("Pistol", "Guns (Pistol)", 14), {"dodge": 9, "hp": 20})
    fight.type("distance ana bo 12", "aim bo", "pass", "aim bo", "pass", "attack bo shots=3; dodge @ 7 8 [3,4]")
    assert (last(fight, "attack"), last(fight, "defence"), fight["Bo"].status.hp) == (12, 9, 11)
    assert fight["Ana"].status.fired == {"Pistol": 3}


@pytest.mark.parametrize(
    ("attacker", "answer", "level"),
    [
        ({}, "dodge", 10),
        ({}, "dodge retreat", 13),
        (armed("Pistol", "Guns", 14), "dodge", 8),
        ({}, "parry", 13),
        ({}, "parry retreat", 14),
        ({}, "block", 13),
    ],
)
def test_e17_defences_stack(attacker, answer, level):
    bo = armed("Broadsword", "Shield", 14, "Shield", st=12, load=56.6, speed=5.5, traits=["Combat Reflexes"])
    fight = duel(attacker, bo).type(f"attack bo; {answer} @ 10 8")
    assert (last(fight, "defence"), move_of(fight["Bo"])) == (level, 4)


def test_e18_small_cases():
    assert duel(bo={"dr": 2}).type("damage bo 3 pi-")["Bo"].status.hp == 9
    bruised = duel(bo={"dr": "20*"}).type("damage bo 17 cr @ 9")
    assert (bruised["Bo"].status.hp, last(bruised, "balance")) == (7, 10 - 1)
    assert "knocked back 2 yards" in bruised.log()
    assert duel(bo={"hp": 30}).type("injure bo 8")["Bo"].status.shock == 2
    assert duel().type("injure bo 5").targets("knockdown") == []
