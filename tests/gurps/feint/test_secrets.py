"""Twin fights that differ only in a secret must look the same to a player."""

import pytest

from tests.gurps.fights import SWORD, answers, armed, bout, duel, fighter, last, penalty
from tierce_gurps import RULESET

TRICKS = ["feint ana", "ruse ana", "feint ana defensive", "ruse ana defensive"]
LOOKS = ["attack bo", "attack bo deceptive=2", "feint bo", "all-out bo double", "evaluate bo", "beat bo"]


def facing_bo(bo=None, ana=None, seed=1):
    return bout(fighter("Bo", **{"level": 16} | (bo or {})), fighter("Ana", **(ana or {})), seed=seed)


def assert_twins(one, other):
    assert one.seen_by("Ana") == other.seen_by("Ana")
    assert one.log("Ana") == other.log("Ana")
    assert [one.preview(line, "Ana") for line in LOOKS] == [other.preview(line, "Ana") for line in LOOKS]


@pytest.mark.parametrize("bo", [{}, armed("Rapier", "Rapier", 16), armed("Maul", "Two-Handed Axe/Mace", 16, st=13)])
@pytest.mark.parametrize("trick", TRICKS)
def test_with_typed_dice_a_trick_looks_like_a_miss_with_that_weapon(trick, bo):
    fooled, missed = facing_bo(bo).type(f"{trick} @ 9 13"), facing_bo(bo).type("attack ana @ 17")
    assert penalty(fooled) == 6
    assert_twins(fooled, missed)


def first_where(story, line, dice):
    """The first seed's fight in which the program's dice tell this story."""
    fights = (facing_bo({"level": 11}, {"level": 10, "dice": dice}, seed).type(line) for seed in range(100))
    return next(filter(story, fights))


def misses(fight):
    return "a miss" in fight.log().partition(".")[0]


@pytest.mark.parametrize("dice", ["program", "real"])
def test_with_program_dice_a_trick_looks_like_a_miss_and_the_victim_is_never_asked_to_roll(dice):
    missed = first_where(misses, "attack ana", dice)
    for trick in TRICKS:
        assert_twins(first_where(penalty, trick, dice), missed)


@pytest.mark.parametrize(("line", "level"), [("feint ana; dx", 10), ("ruse ana; per", 12), ("ruse ana; dx", 14)])
def test_the_game_master_chooses_for_a_player_who_has_resist_set_to_ask(line, level):
    ana = {"resist": "ask", "per": 8}
    fooled = facing_bo(ana=ana).type(f"{line} @ 9 13")
    assert last(fooled, "resist") == level
    assert_twins(fooled, facing_bo(ana=ana).type("attack ana @ 17"))


def test_a_player_never_sees_the_question_of_how_to_resist_a_secret_feint():
    fight = facing_bo(ana={"resist": "ask"}).type("feint ana")
    assert (answers(fight), fight.view("Ana").question, fight.log("Ana")) == (["broadsword", "dx"], None, "")


AXE = armed("Axe", "Axe/Mace", 16, st=12)


@pytest.mark.parametrize("trick", TRICKS)
@pytest.mark.parametrize(
    ("bo", "before"),
    [
        (AXE, ["pass", "pass"]),
        ({}, ["evaluate ana", "pass"]),
        ({}, ["pass", "evaluate bo"]),
        ({}, ["pass", "attack bo; none @ 10 [1]"]),
        ({}, ["pass", "feint bo defensive @ 9 14"]),
        ({}, ["pass", "feint bo @ 9 14"]),
        ({}, ["attack ana; parry @ 10 9", "beat bo defensive @ 9 14"]),
        ({}, ["pass", "wait"]),
    ],
)
def test_a_trick_looks_like_a_miss_whatever_is_in_force(trick, bo, before):
    fooled, missed = facing_bo(bo).type(*before, f"{trick} @ 7 15"), facing_bo(bo).type(*before, "attack ana @ fail")
    assert fooled.scene.modifiers("defensive feint" if "defensive" in trick else "feint", owner="bo")
    assert_twins(fooled, missed)
    assert_twins(fooled.type("pass"), missed.type("pass"))


def test_a_defensive_feint_seems_spent_by_a_feint_but_spoils_the_attack_that_follows():
    fooled, missed = (facing_bo().type("pass", "feint bo defensive @ 9 14") for _ in range(2))
    assert_twins(fooled.type("all-out ana feint @ 9 13 10"), missed.type("all-out ana double @ fail 10"))
    assert last(fooled, "attack") == 16 - 3


@pytest.mark.parametrize("blow", ["thrust", "at=arm", "kick"])
def test_a_feint_can_pass_for_any_blow(blow):
    bo = {"dx": 14, "skills": {"Karate": 18}}
    miss = "fail 9" if blow == "kick" else "fail"  # he stays up
    assert_twins(facing_bo(bo).type(f"feint ana {blow} @ 9 13"), facing_bo(bo).type(f"attack ana {blow} @ {miss}"))
    fooled = facing_bo(bo).type(f"all-out ana feint {blow} @ 9 13 10")
    missed = facing_bo(bo).type(f"all-out ana double {blow} @ {miss} 10")
    assert_twins(fooled, missed)


def test_a_tactic_feints_with_the_blow_that_it_attacks_with():
    point = armed(SWORD | {"damage": ["sw-2 cut", "thr+4 imp"]}, "Broadsword", 10, skills={"Feint": 14}, iq=20)
    fight = facing_bo(point)
    feinting = next(tactic for tactic in RULESET.tactics if tactic.name == "feinting")
    command = feinting.act(fight.scene, fight["Bo"])
    assert (command.action, command.values["mode"]) == ("ruse", "thrust")


@pytest.mark.parametrize("trick", ["feint ana", "ruse ana"])
def test_the_penalty_shows_only_once_the_defence_is_chosen(trick):
    fooled, missed = facing_bo().type(f"{trick} @ 9 13"), facing_bo().type("attack ana @ 17")
    for fight in (fooled, missed):
        fight.type("evaluate bo", "attack ana @ 10")
    assert fooled.view("Ana").question.answers
    assert_twins(fooled, missed)
    assert f"{trick.split()[0]} -5" not in fooled.log("Ana").lower()
    assert f"{trick.split()[0]} -6" in fooled.type("parry @ 9 [1]").log("Ana").lower()


def test_an_unused_feint_lapses_without_a_sign():
    fooled, missed = facing_bo().type("feint ana @ 9 13"), facing_bo().type("attack ana @ 17")
    assert_twins(fooled.type("pass", "pass"), missed.type("pass", "pass"))


def test_a_defensive_feint_neither_refuses_nor_shows_until_the_attack_is_rolled():
    fooled = facing_bo().type("feint ana defensive @ 9 13").type("attack bo deceptive=2", by="Ana")
    assert last(fooled, "attack") == 4
    assert "defensive feint -6" in fooled.log("Ana")


@pytest.mark.parametrize("option", ["feint", "ruse"])
def test_an_all_out_feint_looks_like_two_blows_of_which_the_first_missed(option):
    fooled, missed = facing_bo().type(f"all-out ana {option} @ 9 13 10"), facing_bo().type("all-out ana double @ 17 10")
    assert fooled.view("Ana").question.answers
    assert_twins(fooled, missed)


def test_an_all_out_feint_with_program_dice_looks_the_same():
    fooled = first_where(lambda fight: penalty(fight) and fight.question, "all-out ana feint", "real")
    missed = first_where(lambda fight: ", a miss" in fight.log() and fight.question, "all-out ana double", "real")
    assert_twins(fooled, missed)


@pytest.mark.parametrize("line", ["evaluate ana", "defend dodge", "wait", "concentrate", "concentrate ana"])
def test_quiet_maneuvers_cannot_be_told_apart(line):
    assert_twins(facing_bo().type(line), facing_bo().type("pass"))


def test_a_foes_numbers_do_not_reach_a_players_odds():
    strong = {"level": 20, "st": 18, "dr": 6, "traits": ["Combat Reflexes"], "styles": ["Savate"]}
    assert_twins(facing_bo(strong).type("all-out ana strong @ 17"), facing_bo().type("attack ana @ 17"))


def test_a_players_feint_is_kept_from_the_foes_side():
    fooled, missed = duel().type("feint bo @ 9 13"), duel().type("attack bo @ 15")
    assert fooled.seen_by("Bo") == missed.seen_by("Bo")


def test_the_line_to_read_aloud_does_not_name_a_hidden_feinter():
    fight = duel(bo={"hidden": True}).type("pass", "force feint ana @ 5 16")
    assert 'Read aloud: "Someone swings at Ana: a miss."' in fight.log()
    assert "Someone swings at Ana: a miss." in fight.log("Ana")
