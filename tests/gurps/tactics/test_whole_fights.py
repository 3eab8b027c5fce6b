"""Samples, tactics, group orders, and a game master who types anything."""

import random

import pytest

from tests.gurps.fights import SWORD, armed, bout, duel, fighter, last
from tierce_engine import Refusal
from tierce_gurps import RULESET
from tierce_table.testing import Fight


def played_out(fight):
    for _ in range(100):
        if fight.view().over:
            return fight
        fight.type("done" if fight.question else "go")  # a botched spell may be left to the game master
    raise AssertionError("The fight does not end")


@pytest.mark.parametrize("tactic", ["plain", "feinting"])
@pytest.mark.parametrize("sample", RULESET.samples())
def test_tactics_play_each_sample_to_the_end(sample, tactic):
    fight = played_out(Fight(RULESET.samples()[sample], seed=5).type(f"auto all {tactic}", "start"))
    assert len({one.side for one in fight.scene.fighters if not RULESET.is_out(one)}) == 1
    assert bool(fight.targets("feint")) == (tactic == "feinting")
    assert not [notice for notice in fight.notices if "whole round" not in notice]


def test_the_stock_fighters_fight_it_out_from_a_distance():
    fight = Fight('ruleset = "gurps"', seed=2)
    for number, name in enumerate(RULESET.stock()):
        fight.type(f"add {name} side={'red' if number % 2 else 'blue'} male=yes")
    played_out(fight.type("distance red blue 20", "auto all feinting", "start"))
    assert not [notice for notice in fight.notices if "whole round" not in notice]


def first_order(ana, bo=None, tactic="feinting"):
    fight = duel(ana, bo)
    play = next(one for one in RULESET.tactics if one.name == tactic)
    return play.act(fight.scene, fight["Ana"])


def test_the_feinting_tactic_feints_only_when_it_pays_and_in_its_best_way():
    shielded = armed(SWORD, "Shield", 12, "Shield")
    assert first_order({"level": 11}).action == "attack"
    assert first_order({"skills": {"Feint": 18}}, shielded).action == "feint"
    assert first_order({"iq": 15}, shielded).action == "ruse"
    assert first_order({"iq": 15}, shielded, "plain").action == "attack"


def test_a_tactic_does_not_know_the_foes_skill():
    assert first_order({"level": 18}, {"level": 8}) == first_order({"level": 18}, {"level": 25})


def test_a_group_order_stops_for_each_players_defence_and_skips_the_fallen():
    fight = bout(fighter("Bandit", count=3, mook=True), fighter("Ana"), fighter("Ugo"))
    fight.type("injure bandit2 1", "bandit: attack ana ugo @ 10")
    assert fight.question.who == "Ana"
    assert fight.type("parry @ 9 10").question.who == "Ugo"
    assert (last(fight.type("dodge @ 8"), "defence"), fight.up) == (8, "Ana")


def test_a_feint_on_someone_who_is_removed_ends_and_a_beat_outlives_its_maker_for_a_while():
    fight = bout(fighter("Ana"), fighter("Ugo"), fighter("Bo"), fighter("Cy"))
    fight.type("attack bo; parry @ 10 9", "feint cy @ 9 15", "remove cy", "pass", "beat bo @ 11 15", "remove ana")
    fight.type("attack bo; parry @ 10 7", "pass", "attack bo; parry @ 10 9")
    assert fight.targets("defence") == [10, 7, 10]


LINES = """
attack {} | attack {} at=random | attack {} at=skull | attack {} rapid second={} | attack {} dual | attack {} kick |
attack {} thrown | attack {} shots=2 | attack {} rapid feint | attack {} beat | attack {} at=groin mighty |
all-out {} double | all-out {} feint | all-out {} beat | move-and-attack {} | committed {} strong |
defensive-attack {} | feint {} | ruse {} defensive | beat {} | beat {} dodge | evaluate {} | aim {} | defend double |
wait | ready | stand | posture lying | move {} | move {} away | concentrate {} | spot {} | rest | pass | grapple {} |
grapple {} at=arm | takedown {} | pin {} | escape {} | release {} | drop sword | damage {} 9 cut at=arm |
injure {} 7 fat | set {} hp=12 | set {} weapon=halberd | set {} weapons= | set {} stunned=yes | set {} state=fighting |
set {} held= | set {} st=0 | set delayed_feints=yes extra_effort=yes | distance {} {} 4 | hide {} | reveal {} | undo
"""


@pytest.mark.parametrize("seed", range(2))
def test_no_order_forced_or_not_breaks_the_ruleset(seed):
    chance, lines = random.Random(seed), [line.strip() for line in LINES.split("|")]
    fight = bout(fighter("Ana", traits=["Extra Attack"]), fighter("Bo", resist="ask"), seed=seed)
    for name in chance.sample(sorted(RULESET.stock()), 4):
        fight.type(f"add {name} side={chance.choice(['party', 'foes'])}")
    done = 0
    for step in range(150):
        ids = [one.id for one in fight.scene.fighters]
        line = chance.choice(lines).format(chance.choice(ids), chance.choice(ids))
        line = chance.choice(["", "", "force ", f"force {chance.choice(ids)}: "]) + line
        if fight.question and chance.random() < 0.8:
            line = chance.choice([row.typed for row in fight.question.answers] or ["12"])
        elif step % 100 == 99:
            line = f"remove {chance.choice(ids)}"
        assert "ruleset failed" not in fight.preview(line, chance.choice(["", fight[ids[0]].name])).problem, line
        try:
            fight.type(line)
            done += 1
        except Refusal as error:
            assert "ruleset failed" not in str(error), line
    assert done > 30
