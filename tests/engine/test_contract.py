"""Every ruleset keeps the contract, and the checks catch a ruleset that does not."""

import pytest
from tierce_brawl import Blow, Brawl, Sheet, attack

import tierce_engine as t
from tierce_engine.api.plugins import load_ruleset
from tierce_table import contract


@pytest.mark.parametrize("check", contract.CHECKS, ids=lambda check: check.__name__)
@pytest.mark.parametrize("game", ["gurps", "hero", "sagatafl", "brawl", "brawl-ap"])
def test_contract(game, check):
    check(load_ruleset(game))


class Boastful(Brawl):
    def summary(self, scene, fighter):
        return super().summary(scene, fighter)._replace(visible=(f"skill {fighter.sheet.skill}",))


class Transparent(Brawl):
    def outward(self, fighter, options):
        return Sheet(skill=fighter.sheet.skill), super().outward(fighter, options)[1]


class Brittle(Brawl):
    def removed(self, scene, fighter):
        raise KeyError(fighter.id)


class Unsaveable(Brawl):
    def turn_end(self, scene, fighter):
        scene.update(fighter, grit=fighter.status.grit + 0.5)


class Clashing(Brawl):
    actions = (*Brawl.actions, t.Action(name="undo", help="A blow", form=Blow, resolve=attack))


class Idle(Brawl):
    tactics = (t.Tactic("idle", "Passes", lambda scene, fighter: t.Command("pass", fighter.id)),)


@pytest.mark.parametrize(
    ("rules", "fault"),
    [
        (Boastful, "sheet.skill shows in the view"),
        (Transparent, "sheet.skill shows in the preview"),
        (Brittle, "KeyError"),
        (Unsaveable, "whole number"),
        (Clashing, "two meanings"),
        (Idle, "stalemate"),
    ],
)
def test_a_fault_is_caught(rules, fault):
    with pytest.raises(AssertionError, match=fault):
        for check in contract.CHECKS:
            check(rules())
