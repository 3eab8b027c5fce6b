"""Twin fights that differ only in a secret must look the same to a player."""

import pytest

from tests.gurps.bouts import armed, bout, duel, fighter, last, penalty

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


def test_a_victim_who_chooses_how_to_resist_is_not_asked_about_a_secret_feint():
    fooled = facing_bo(ana={"resist": "ask"}).type("feint ana @ 9 13")
    assert_twins(fooled, facing_bo(ana={"resist": "ask"}).type("attack ana @ 17"))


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
