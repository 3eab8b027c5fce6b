"""What wounds, being Prone and surprise add to an RD. All three figures are house rules."""

from collections.abc import Iterator

from tierce_engine import DEFENCE, Modifier
from tierce_sagatafl.options import Options
from tierce_sagatafl.state import Fighter, Scene

FIGHTING_ROLLS = ("attack", DEFENCE, "feint")


def wound_penalty(fighter: Fighter, options: Options) -> int:
    """+1 RD for each step of wound points reached, less Toughness."""
    steps_reached = sum(fighter.status.wounds >= step for step in options.wound_steps)
    return max(0, steps_reached - fighter.sheet.toughness)


def conditions(fighter: Fighter, options: Options) -> Iterator[Modifier]:
    status = fighter.status
    if status.wounds and (penalty := wound_penalty(fighter, options)):
        yield Modifier("wounds", penalty, on=fighter.id, to=("rolls",))
    if status.prone:
        yield Modifier("Prone", options.prone_rd, on=fighter.id, to=FIGHTING_ROLLS, lasts="until standing")
    if status.surprised:
        yield Modifier("surprised", options.surprised_rd, on=fighter.id, to=("initiative",))


def prone_refusal(fighter: Fighter) -> str | None:
    return f"{fighter} is Prone, and must stand first." if fighter.status.prone else None


def is_blind(scene: Scene, fighter: Fighter) -> bool:
    return bool(scene.modifiers("blind", on=fighter))


def is_confused(scene: Scene, fighter: Fighter) -> bool:
    return bool(scene.modifiers("confuse", on=fighter))
