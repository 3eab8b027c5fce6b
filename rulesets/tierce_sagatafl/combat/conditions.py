"""What wounds, being Prone, surprise and the conditions of effects do to a fighter. The figures are house rules."""

from collections.abc import Iterator

from tierce_engine import DEFENCE, Modifier
from tierce_sagatafl.options import Options
from tierce_sagatafl.state import Fighter, Scene

FIGHTING_ROLLS = ("attack", DEFENCE, "feint")
BLIND, CONFUSED, STUNNED = "blind", "confused", "stunned"
CONFUSE_I = 2  # what it multiplies AP costs by (wiki: Temp Feint)


def wound_penalty(fighter: Fighter, options: Options) -> int:
    """+1 RD for each step of wound points reached, less Toughness."""
    steps_reached = sum(fighter.status.wounds >= step for step in options.wound_steps)
    return max(0, steps_reached - fighter.sheet.toughness)


def blindness(label: str, options: Options) -> Modifier:
    """Whether it is Collected or comes from an effect, it counts once."""
    return Modifier(label, options.blind_rd, to=FIGHTING_ROLLS, kind="blind", stacks=False, house_rule=True)


def confusion(label: str, times: float) -> Modifier:
    """Steps and Reactions are exempt (wiki: Temp Feint). Of several, the largest counts."""
    return Modifier(label, times=times, to=("cost",), needs=("action",), kind="confuse", stacks=False)


def conditions(fighter: Fighter, options: Options) -> Iterator[Modifier]:
    status = fighter.status
    if status.wounds and (penalty := wound_penalty(fighter, options)):
        yield Modifier("wounds", penalty, on=fighter.id, to=("rolls",), house_rule=True)
    if status.prone:
        yield Modifier(
            "Prone", options.prone_rd, on=fighter.id, to=FIGHTING_ROLLS, lasts="until standing", house_rule=True
        )
    if status.surprised:
        yield Modifier("surprised", options.surprised_rd, on=fighter.id, to=("initiative",), house_rule=True)
    if BLIND in fighter.conditions:
        yield blindness("Blind", options)
    if CONFUSED in fighter.conditions:
        yield confusion("Confused", CONFUSE_I)


def prone_refusal(fighter: Fighter) -> str | None:
    return f"{fighter} is Prone, and must stand first." if fighter.status.prone else None


def is_blind(scene: Scene, fighter: Fighter) -> bool:
    return BLIND in fighter.conditions or bool(scene.modifiers("blind", on=fighter))


def is_confused(scene: Scene, fighter: Fighter) -> bool:
    return CONFUSED in fighter.conditions or bool(scene.modifiers("confuse", on=fighter))
