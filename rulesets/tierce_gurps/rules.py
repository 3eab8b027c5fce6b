"""The ruleset object, which ties the other modules to the engine."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import Any

from tierce_engine import (
    Action,
    Advice,
    Fault,
    Imported,
    Modifier,
    Nothing,
    PhaseSchedule,
    Ruleset,
    Steps,
    Summary,
    changed,
)
from tierce_gurps import display, refereeing, shorthand, turns
from tierce_gurps.actions import ACTIONS, ON_A_WAIT
from tierce_gurps.conditions import conditions
from tierce_gurps.sheet import Sheet
from tierce_gurps.status import Fighter, Options, Scene, Status, is_down, is_stunned
from tierce_gurps.tactics import TACTICS

HELP = """\
Each turn is one maneuver. Roll 3d at or under the number shown. A hit can be dodged, parried or blocked, and \
adding retreat helps against one attacker a turn: attack bo deceptive=1; parry retreat.

A feint takes your turn. Whatever you win the contest by comes off that foe's defence against you on your next turn. \
To the foe's side a good feint looks like a miss. A ruse is a feint by IQ. A beat is a feint by ST, in the open: it \
needs a parry, a block or a grapple between the two just before, and lowers that one defence against everyone. Add \
defensive to any of them to spoil the foe's next attack on you instead.

After wait, cut in on anyone's turn with NAME: attack bo. With Extra Attack you stay up until the attacks are used or \
you pass. A stunned fighter's turn plays itself. Someone who is knocked down needs posture twice and ready once."""

_TAGS = {
    "attack": "Rolls to hit",
    "feint": "Rolls to feint, Beat or Ruse",
    "resist": "Rolls to resist those",
    "defence": "Dodge, Parry and Block",
    "dodge": "Dodge",
    "parry": "Parry",
    "block": "Block",
    "melee": "Melee attacks and feints",
    "ranged": "Ranged attacks",
    "damage": "Damage done",
    "ST": "ST rolls and Beats",
    "DX": "DX rolls, attacks and feints",
    "IQ": "IQ rolls and Ruses",
    "HT": "HT rolls",
    "Will": "Will rolls",
}
_LONG_FIGHT = 10  # seconds


def _rank(scene: Scene, fighter: Fighter) -> tuple[float, ...]:
    return -fighter.sheet.figures.speed, -fighter.sheet.dx, scene.lot(fighter)


class Gurps(Ruleset[Sheet, Status, Options, Nothing]):
    contract = 1
    name = "gurps"
    title = "GURPS"
    sheet_type, status_type, options_type, memory_type = Sheet, Status, Options, Nothing
    schedule = PhaseSchedule(rank=_rank)
    actions = ACTIONS
    tags = MappingProxyType(_TAGS)
    usual_tags = ("attack", "feint")
    not_rolls = ("damage",)
    visible_keys = ("db", "sm")
    distance_unit = "yd"
    help = HELP
    tactics = TACTICS
    samples_in = "tierce_gurps"
    sheet_suffixes = (".gcs",)

    def fresh_status(self, sheet: Sheet, options: Options) -> Status:
        return Status(hp=sheet.figures.hp, fp=sheet.figures.fp, held=sheet.figures.at_first())

    def is_out(self, fighter: Fighter) -> bool:
        return is_down(fighter)

    def summary(self, scene: Scene, fighter: Fighter) -> Summary:
        return display.summary(scene, fighter)

    def outward(self, fighter: Fighter, options: Options) -> tuple[Sheet, Status]:
        return display.outward(fighter)

    def conditions(self, fighter: Fighter, options: Options) -> Iterable[Modifier]:
        return conditions(fighter)

    def describe(self, scene: Scene, fighter: Fighter) -> Iterable[tuple[str, str]]:
        return display.describe(scene, fighter)

    def carry_over(self, scene: Scene, fighter: Fighter) -> tuple[Sheet, Status] | None:
        """Wounds, broken weapons and the fatigue of a long fight go along. The mortally wounded do not get up."""
        sheet, status, figures = fighter.sheet, fighter.status, fighter.sheet.figures
        if status.state == "dead":
            return None
        cost = 1 + figures.encumbrance if figures.fp and scene.clock.round > _LONG_FIGHT else 0
        return sheet, changed(
            self.fresh_status(sheet, scene.options),
            hp=status.hp,
            fp=max(-figures.fp, status.fp - cost),
            state="dying" if status.state == "dying" else "fighting",
            crippled=tuple(part for part in status.crippled if part not in status.numb),
            broken=status.broken,
            held=tuple(name for name in figures.at_first() if name not in status.broken),
        )

    def expand(self, keys: dict[str, Any]) -> dict[str, Any]:
        return shorthand.expand(keys)

    def faults(self, sheet: Sheet) -> Iterable[Fault]:
        return shorthand.faults(sheet)

    def stock(self) -> Mapping[str, Mapping[str, Any]]:
        from tierce_gurps.stock import STOCK

        return STOCK

    def import_sheet(self, data: bytes, name: str) -> Imported | None:
        from tierce_gurps.importers import import_sheet

        return import_sheet(data, name)

    def import_text(self, text: str) -> Imported | None:
        from tierce_gurps.importers import import_text

        return import_text(text)

    def advise(self, scene: Scene, fighter: Fighter, target: Fighter) -> Advice | None:
        from tierce_gurps.advice import advise

        return advise(scene, fighter, target)

    def turn_start(self, scene: Scene, fighter: Fighter) -> Steps[None] | None:
        return turns.start_turn(scene, fighter)

    def turn_end(self, scene: Scene, fighter: Fighter) -> None:
        turns.finish_turn(scene, fighter)

    def may_interrupt(self, scene: Scene, fighter: Fighter, action: Action) -> bool:
        status = fighter.status
        if status.maneuver != "wait" or action.name not in ON_A_WAIT or (action.name == "all-out" and status.defended):
            return False
        # A delayed contest and its attack are one action.
        for command in scene.open_actions:
            if scene.options.delayed_feints and str(command.values.get("option", "")).startswith(("f", "r")):
                return False  # All-Out Attack with a feint or a Ruse
            for owner in scene.fighters:
                if any(command.actor == (f.target if f.defensive else owner.id) for f in owner.status.declared):
                    return False
        return True

    def interrupt_start(self, scene: Scene, fighter: Fighter, action: Action) -> None:
        scene.say(f"{fighter} cuts in.")

    def interrupt_end(self, scene: Scene, fighter: Fighter) -> None:
        scene.update(fighter, attacks_left=0)

    def turn_resumed(self, scene: Scene, fighter: Fighter) -> None:
        if is_stunned(fighter):
            scene.end_turn()

    def edited(self, scene: Scene, before: Fighter) -> None:
        refereeing.edited(scene, before)

    def removed(self, scene: Scene, fighter: Fighter) -> None:
        refereeing.removed(scene, fighter)
