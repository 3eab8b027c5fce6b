"""Fighters and tactics open doors, in each game, and only those who see a door read of it."""

import pytest
import tomli_w

from tierce_engine import Refusal
from tierce_table.testing import Fight

GAMES = ("gurps", "hero", "sagatafl")
WHOLE = {"terrain": ".....\n.....\n.....\n##+##\n.....\n.....\n....."}
BETWEEN = {"terrain": ".....\n.....\n.....\n##.##\n.....\n.....\n.....", "doors": ["4c nw", "4c n", "4c ne"]}
each_game = pytest.mark.parametrize("game", GAMES)
each_door = pytest.mark.parametrize("layout", [WHOLE, BETWEEN], ids=["whole", "between"])


def rooms(game, layout=WHOLE, ana="3c s", bo="7a n", **bos):
    """Ana is up, north of a closed door at 4c. Bo is south of it."""
    fighters = [{"name": "Ana", "player": True}, {"name": "Bo", **bos}]
    encounter = {"ruleset": game, "map": layout | {"place": {"Ana": ana, "Bo": bo}}, "fighter": fighters}
    return anas_turn(Fight(tomli_w.dumps(encounter)).type("start"))


def anas_turn(fight):
    while fight.up != "Ana":
        fight.type("pass")
    return fight


def has_line(fight):
    return fight.scene.space.map.has_line("ana", "bo")


@each_game
@each_door
def test_a_fighter_opens_the_door_beside_her_and_closes_it_again(game, layout):
    fight = rooms(game, layout, bo="6c n")
    assert (has_line(fight), has_line(fight.type("open", by="Ana"))) == (False, True)
    assert not has_line(anas_turn(fight.type("pass")).type("close 4c"))
    assert "Ana opens the door at 4c." in fight.log("Ana")


@each_game
def test_a_door_out_of_reach_is_refused(game):
    with pytest.raises(Refusal, match="Ana is beside no closed door at 1a"):
        rooms(game).type("open 1a")


@each_game
def test_with_no_map_there_is_no_door_to_open(game):
    fight = Fight(tomli_w.dumps({"ruleset": game, "fighter": [{"name": "Ana", "player": True}, {"name": "Bo"}]}))
    assert "open" not in [row.name for row in fight.type("start").view().actions]
    with pytest.raises(Refusal, match="only on a map"):
        fight.type("force open")


@pytest.mark.parametrize("game", ["gurps", "sagatafl"])
def test_a_fighter_steps_to_the_door(game):
    assert "Ana steps to 3c" in rooms(game, ana="2c s").type("open").log()


def test_in_hero_a_door_takes_half_the_phase():
    fight = rooms("hero").type("open")
    assert (fight.up, fight.type("close").up) == ("Ana", "Bo")


def test_a_hidden_foe_in_the_doorway_is_found_by_closing_it():
    fight = rooms("gurps", hidden=True).type("door 4c", "place bo 4c", "close")
    assert (fight.view("Ana").map.rows[3], "Ana runs into Bo" in fight.log("Ana")) == ("##/##", True)


def test_a_side_reads_of_a_door_only_if_it_sees_it_and_of_the_hand_only_if_it_sees_that():
    unseen = rooms("gurps", {"terrain": WHOLE["terrain"][:-11] + "#####\n....."}).type("open")
    assert "door" not in unseen.log("Bo")
    hidden = rooms("gurps", bo="6c n").type("hide ana", "open")
    assert ("The door at 4c opens." in hidden.log("Bo"), "Ana opens" in hidden.log("Bo")) == (True, False)


@each_game
@each_door
def test_tactics_open_the_door_between_them_and_fight(game, layout):
    fight = rooms(game, layout, ana="1a s").type("auto all", "go")
    assert ("opens the door" in fight.log(), bool(fight.targets("attack"))) == (True, True)
