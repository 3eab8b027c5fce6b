"""Sagatafl as the engine sees it."""

from collections.abc import Iterable, Mapping
from typing import Any

from tierce_engine import (
    Action,
    Advice,
    Fault,
    Modifier,
    Nothing,
    PointSchedule,
    Ruleset,
    Summary,
    changed,
    pick,
    set_points,
)
from tierce_sagatafl import panes, rolls, shorthand, tallies, wounds
from tierce_sagatafl.actions import ACTIONS, affords_something
from tierce_sagatafl.effects import PUBLISHED
from tierce_sagatafl.options import Fighter, Options, Scene
from tierce_sagatafl.sheet import Sheet, Status
from tierce_sagatafl.tactics import TACTICS

_PRICES = ", ".join(f"{name} {effect.fep}" for name, effect in PUBLISHED.items())

HELP = f"""\
Each Round everyone rolls Reflexes for Action Points (AP), and whoever has most acts. A defence is paid from the same \
AP, so wait to keep some back. The Round ends when all are waiting.

A roll is one d12 for each point of a skill. Every die at or above the Roll Difficulty (RD) is a Success, so a penalty \
is a plus: mod +2 darkness. Type real dice as 3s, f-1, f-4 or [12,8,3].

A Feint earns Feint Points (FEP) on one foe: 1 for 1S, 2 for 4S, 3 for 10S. Allies with the same team share them. Type \
collect to see what they buy now, and how far off the rest is, or advise for the odds. The published prices: \
{_PRICES}.

Sagatafl is unfinished, and its Feint rules are a draft. Published: the dice pool, Initiative, the AP table, \
fatigue for Moves, the Feint effects with their prices and durations, and death at 6 × Hardiness. House rules: \
damage, armour and wounds; what the Strikes and Disarm do; Fumble grades and their cost; Save grades; the \
penalties for Prone, Blind, surprise and flanking; distances and Tactical Strikes; that a Feint is unopposed, that \
Collecting by Feint needs 1S, and that FEP never expire. Their numbers and the table of effects are options, which \
an encounter file can change."""


class Sagatafl(Ruleset[Sheet, Status, Options, Nothing]):
    contract, name, title = 1, "sagatafl", "Sagatafl"
    sheet_type, status_type, options_type, memory_type = Sheet, Status, Options, Nothing
    schedule = PointSchedule(
        rank=lambda scene, fighter: (-fighter.sheet.reflexes,),
        grant=rolls.initiative,
        bank=lambda fighter: fighter.sheet.bank,
    )
    actions = ACTIONS
    tactics = TACTICS
    samples_in = "tierce_sagatafl"
    distance_unit = "hexes"
    help = HELP
    usual_tags = rolls.FIGHTING_ROLLS
    not_rolls = ("cost",)

    def __init__(self) -> None:
        self.tags = {
            "attack": "The RD of attacks and Disarms; plus is harder",
            "defence": "The RD of every defence",
            "parry": "The RD of Parries",
            "block": "The RD of Blocks",
            "dodge": "The RD of Dodges",
            "feint": "The RD of Feints",
            "strike": "The RD of a Strike's second roll",
            "resist": "The RD to withstand a Trip, a Shift or a Disarm",
            "balance": "The RD to cross bad footing",
            "initiative": "The RD of Initiative",
            "cost": "AP costs",
        }

    def fresh_status(self, sheet: Sheet, options: Options) -> Status:
        return Status(cfp=sheet.cfp, held=sheet.weapons[0].name if sheet.weapons else "", surprised=sheet.surprised)

    def is_out(self, fighter: Fighter) -> bool:
        return fighter.status.state != "fighting"

    def summary(self, scene: Scene, fighter: Fighter) -> Summary:
        return panes.summary(scene, fighter)

    def outward(self, fighter: Fighter, options: Options) -> tuple[Sheet, Status]:
        return panes.outward(fighter, options)

    def conditions(self, fighter: Fighter, options: Options) -> Iterable[Modifier]:
        return rolls.conditions(fighter, options)

    def describe(self, scene: Scene, fighter: Fighter) -> Iterable[tuple[str, str]]:
        return panes.describe(scene, fighter)

    def carry_over(self, scene: Scene, fighter: Fighter) -> tuple[Sheet, Status] | None:
        if fighter.status.state == "dead":
            return None
        sheet, status = changed(fighter.sheet, surprised=False), fighter.status
        return sheet, changed(self.fresh_status(sheet, scene.options), wounds=status.wounds, state=status.state)

    def expand(self, keys: dict[str, Any]) -> dict[str, Any]:
        return shorthand.expand(keys)

    def faults(self, sheet: Sheet) -> Iterable[Fault]:
        return shorthand.faults(sheet)

    def stock(self) -> Mapping[str, Mapping[str, Any]]:
        from tierce_sagatafl.stock import STOCK

        return STOCK

    def advise(self, scene: Scene, fighter: Fighter, target: Fighter) -> Advice:
        from tierce_sagatafl.advice import advise

        return advise(scene, fighter, target)

    def round_start(self, scene: Scene) -> None:
        if scene.clock.round == 1:  # an encounter file may give any status
            for fighter in list(scene.fighters):
                self.edited(scene, scene[fighter])
        scene.say("Initiative.")

    def turn_start(self, scene: Scene, fighter: Fighter) -> None:
        if fighter.status.waits_out or not affords_something(scene, fighter):
            self.schedule.skip(scene)

    def turn_resumed(self, scene: Scene, fighter: Fighter) -> None:
        scene.end_turn()  # AP have been spent, so somebody else may have most now

    def may_interrupt(self, scene: Scene, fighter: Fighter, action: Action) -> bool:
        """One who is waiting may think again, between actions, while it has as many AP as whoever is up."""
        up = scene.clock.up
        if scene.open_actions or scene.clock.stage != "acting" or up not in scene:
            return False
        return (fighter.points.waiting or fighter.status.waits_out) and fighter.points.left >= scene[up].points.left

    def interrupt_start(self, scene: Scene, fighter: Fighter, action: Action) -> None:
        set_points(scene, scene.update(fighter, waits_out=False), waiting=False)

    def edited(self, scene: Scene, before: Fighter) -> None:
        fighter = scene[before]
        arms, held = fighter.sheet.arms, fighter.status.held
        if held and held not in arms:
            typed = held != before.status.held or fighter.sheet is before.sheet
            scene.update(fighter, held=pick(held, arms, "weapon").name if typed else next(iter(arms)))
        tallies.name_targets(scene, scene[fighter])
        wounds.reconcile(scene, before)

    def removed(self, scene: Scene, fighter: Fighter) -> None:
        tallies.bequeath(scene, fighter)
        tallies.forget(scene, fighter)
