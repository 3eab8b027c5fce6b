"""Tactics play whole fights by legal commands."""

from fractions import Fraction

import pytest

from tests.sagatafl.fights import ASA, bout, encounter
from tierce_engine import Command, Scene, changed
from tierce_engine.turns.play import Play
from tierce_sagatafl import RULESET
from tierce_table.testing import Fight

TACTICS = {tactic.name: tactic for tactic in RULESET.tactics}
QUICK = {"speed": {"feint": 2}}


def choice(fight, tactic="feinting", name="Asa"):
    command = TACTICS[tactic].act(fight.scene, fight[name])
    return " ".join([command.action, *(str(value) for value in command.values.values() if value is not True)])


def played_out(fight, tactic, seed):
    fighters = {one.id: changed(one, tactic=tactic) for one in fight.scene.fighters}
    scene = Scene(RULESET, changed(fight.scene.fight, fighters=fighters), str(seed), quiet=True)
    play, actions = Play(scene), set()
    while not scene.clock.over and scene.clock.round < 200:
        command = TACTICS[tactic].act(scene, scene[scene.clock.up]) if scene.clock.up else Command("start")
        assert play.command(command).request is None
        actions.add(command.action)
    assert scene.clock.over
    return actions


@pytest.mark.parametrize("sample", ["sagatafl-duel", "sagatafl-troll"])
def test_the_samples_play_to_the_end(sample):
    fight = Fight(RULESET.samples()[sample])
    assert "feint" not in set().union(*(played_out(fight, "plain", seed) for seed in range(5)))
    assert {"feint", "collect", "attack"} <= set().union(*(played_out(fight, "feinting", seed) for seed in range(5)))


@pytest.mark.parametrize("tactic", TACTICS)
def test_the_stock_fighters_close_in_and_fight_it_out(tactic):
    stock = [{"name": name, "stock": name, "side": "ab"[n % 2]} for n, name in enumerate(RULESET.stock())]
    fight = encounter(*stock).type("distance a b 12")
    assert {"run", "attack"} <= set().union(*(played_out(fight, tactic, seed) for seed in range(3)))


def test_simulated_feints_agree_with_the_odds():
    fight, earned = bout({"feint": 2}).scene.fight, 0
    for seed in range(1000):
        scene = Scene(RULESET, fight, str(seed), quiet=True)
        Play(scene).command(Command("feint", "asa", {"target": "bram"}))
        earned += bool(scene["asa"].status.fep.get("bram"))
    assert earned / 1000 == pytest.approx(1 - Fraction(7, 12) ** 2, abs=0.05)


def test_feinting_saves_for_a_blind_and_then_attacks():
    fight = bout(QUICK)
    assert (choice(fight, "plain"), choice(fight)) == ("attack bram", "feint bram")
    assert choice(fight.type("set asa fep=5")) == "collect blind-1 bram"
    assert choice(fight.type("collect blind-1 bram @ 1s")) == "attack bram"


def test_feinting_does_not_pay_for_a_middling_feinter_without_a_team():
    middling = {"feint": 4, "team": "crows"}
    assert choice(bout(middling)) == "attack bram"
    assert choice(bout(middling, {}, ASA | middling | {"name": "Dagny"})) == "feint bram"


def test_a_tactic_pays_no_heed_to_a_foes_secrets():
    secretive = bout(QUICK, {"hardiness": 9, "armour": 9, "feint": 9}).type("set bram fep=11 ap=0")
    assert choice(secretive) == choice(bout(QUICK))


@pytest.mark.parametrize("tactic", TACTICS)
def test_a_confused_fighter_keeps_to_steps_and_reactions(tactic):
    fight = bout(fep=3).type("collect confuse-1 bram @ 1s", f"auto bram {tactic}")
    assert choice(fight, tactic, "Bram") == "wait"
    assert fight.type("attack bram @ 1s 1s").rolls[-1]["kind"] == "defence"
    assert choice(fight.type("distance asa bram 5"), tactic, "Bram") == "step asa"


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ("set asa prone=yes", "stand"),
        ("set asa held=", "draw"),
        ("distance asa bram 2", "step bram"),
        ("distance asa bram 4", "charge bram"),
        ("distance asa bram 9", "run bram"),
        ("set asa ap=9", "wait"),
        ("set asa ap=11", "attack bram"),
        ("set asa ap=13", "critical-strike bram"),
        ("set asa ap=16", "attack bram"),
        ("hide bram", "wait"),
    ],
)
def test_a_tactic_puts_first_things_first(change, expected):
    assert choice(bout().type(change), "plain") == expected


@pytest.mark.parametrize(("skill", "points", "defends"), [(1, 12, False), (1, 20, True), (4, 12, True)])
def test_a_feeble_defence_is_not_worth_the_rounds_attack(skill, points, defends):
    fight = bout({}, {"skills": {"Broadsword": skill}}).type(f"set bram ap={points}", "auto bram", "attack bram @ 1s")
    assert bool(fight.targets("defence")) == defends
