"""Whole fights: by tactics, and by lines typed at random."""

import random

import pytest

from tests.hero.fights import BOW, CY, SWORD, duel, setup
from tierce_engine import Command
from tierce_hero import RULESET
from tierce_table.testing import Fight

PLAIN, FEINTING, _ = RULESET.tactics


def played_out(fight):
    for _ in range(30):
        if not fight.scene.clock.over:
            fight.type("go")
    return fight


@pytest.mark.parametrize("tactic", ["plain", "feinting"])
@pytest.mark.parametrize("sample", ["hero-duel", "hero-toll-bridge"])
def test_tactics_play_the_samples_to_the_end(sample, tactic):
    fight = Fight(RULESET.samples()[sample], seed=3).type(f"auto all {tactic}", "start")
    assert played_out(fight).view().over
    assert bool(fight.targets("feint")) == (tactic == "feinting")


@pytest.mark.parametrize("name", RULESET.stock())
def test_every_stock_fighter_closes_and_fights(name):
    fight = setup(hit_locations=True, knockback=True).type(
        "remove bram", f"add Foe stock={name}", "distance ana foe 30"
    )
    assert played_out(fight.type("auto all feinting", "start")).view().over


@pytest.mark.parametrize(("skill", "action"), [(15, "feint"), (8, "attack")])
def test_the_feinting_tactic_feints_only_when_it_pays(skill, action):
    fight = duel(ana={"feint": skill})
    assert FEINTING.act(fight.scene, fight["Ana"]).action == action


def test_a_tactic_does_not_read_the_foes_sheet():
    fights = [duel(bram=bram) for bram in ({}, {"per": 20, "dcv": 15})]
    assert [FEINTING.act(fight.scene, fight["Ana"]).action for fight in fights] == ["feint", "feint"]


def test_a_tactic_recovers_before_it_would_burn_stun():
    fight = duel().type("set ana end=0")
    assert PLAIN.act(fight.scene, fight["Ana"]) == Command("recover", "ana")


_LINES = """attack {t}|attack {t}|attack {t} haymaker|attack {t} grab|attack {t} disarm
attack {t} throw|attack {t} choke
attack {t} times=2 also={u}|attack {t} unarmed move-through|attack {t} shove|attack {t} at=head-shot|attack {t} bow
feint {t}|feint {t}|move|move {t} away|move {t} full|hold|hold {t}|hold last|dodge|block|recover|pass|pass|stand|escape
release|draw|aim {t}|tend {t}|levels ocv=1 dcv=1|speed 2|{t}: attack {u}|{t}: dodge|{t}: block|{t}: feint {u}|{t}: pass
damage {t} 18/5|injure {t} 0/7|set {t} spd={n}|set {t} stun={n}|set {t} stunned=yes|set {t} weapon=none|rest all
hide {t}|reveal all|add Cy stock=duellist|set edition=5|set feint=levels|set feint=contest|undo|start"""
_ANSWERS = ["none", "none", "block", "dodge", "dive", "roll-with-punch", "levels", "per", "12", "1"]


@pytest.mark.parametrize("seed", range(3))
def test_random_and_forced_play_never_breaks_the_ruleset(seed):
    chooser, lines = random.Random(seed), _LINES.replace("\n", "|").split("|")
    able = {"levels": 2, "weapons": [SWORD, BOW], "feint": 12, "resist": "ask"}
    fight = duel(CY | able, ana=able, bram=able, seed=seed, hit_locations=True, knockback=True)
    accepted = 0
    for _ in range(200):
        t, u = chooser.sample(["ana", "bram", "cy"], 2)
        line = chooser.choice(["", "", "", "force "]) + chooser.choice(lines).format(t=t, u=u, n=chooser.randrange(9))
        if fight.question and chooser.random() < 0.7:
            line = chooser.choice(_ANSWERS)
        elif chooser.random() < 0.02:
            line = "remove cy"
        problems = fight.preview(line, "Ana").problem + fight.preview(line).problem
        refusal = fight.table.send(fight.seat(), line).refusal
        assert "ruleset failed" not in problems + refusal, line
        accepted += not refusal
    assert accepted > 50
