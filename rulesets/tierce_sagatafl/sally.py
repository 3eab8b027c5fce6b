"""What one fighter tries against another, and its rolls. Plans, advice and resolvers all take them from here."""

from typing import NamedTuple

from tierce_engine import Modifier, Roll
from tierce_sagatafl.costs import STRIKES
from tierce_sagatafl.defence import in_hand
from tierce_sagatafl.effects import Effect
from tierce_sagatafl.options import Scene
from tierce_sagatafl.rolls import pool_roll, weapon_skill
from tierce_sagatafl.weapons import PUNCH, Weapon

TITLES = {strike: strike.replace("-", " ").title() for strike in (*STRIKES, "tactical-strike", "disarm")}


class Sally(NamedTuple):
    """An attack, a Strike, a Disarm or a Feint, and the effect that it Collects."""

    actor: str
    target: str
    action: str
    weapon: Weapon = PUNCH
    effect: Effect | None = None
    edge: bool = False
    angle: str = ""  # "flanked" or "from behind"
    direction: str = "aside"
    wound: bool = False


def _set_up(sally: Sally) -> tuple[Modifier, ...]:
    return (Modifier(sally.effect.title, sally.effect.rd),) if sally.effect and sally.effect.rd else ()


def first_roll(scene: Scene, sally: Sally) -> Roll:
    actor, target = scene[sally.actor], scene[sally.target]
    if sally.action == "feint":
        kind, title, skill, level = "feint", f"feints at {target}", "Feint", actor.sheet.skill("Feint")
    elif sally.action == "disarm":
        kind, title, skill, level = "attack", f"tries to disarm {target}", "Disarm", actor.sheet.skill("Disarm")
    else:
        kind, title, (skill, level) = "attack", f"attacks {target}", weapon_skill(actor, sally.weapon)
    made = pool_roll(scene, actor, kind, title, skill, level, *_set_up(sally), edge=sally.edge, against=sally.target)
    return made._replace(margin="never") if kind == "feint" and sally.effect else made


def second_roll(scene: Scene, sally: Sally) -> Roll | None:
    """A Strike's own roll, which is made only on a hit."""
    if sally.action not in STRIKES:
        return None
    actor, strike = scene[sally.actor], TITLES[sally.action]
    trait, level = (
        ("Strength", actor.sheet.strength) if strike == "Power Strike" else (strike, actor.sheet.skill(strike))
    )
    title = f"rolls {trait}"
    return pool_roll(scene, actor, "strike", title, trait, level, *_set_up(sally), safe=True, against=sally.target)


def grip_roll(scene: Scene, sally: Sally) -> Roll | None:
    """The free roll to keep hold of a weapon."""
    target = scene[sally.target]
    weapon = in_hand(target)
    if weapon is None:
        return None
    return pool_roll(scene, target, "resist", "holds on", *weapon_skill(target, weapon), safe=True, against=sally.actor)


def resisting_roll(scene: Scene, sally: Sally) -> Roll | None:
    """The Balance Save against a Trip, or the roll to notice the hazard in a Shift."""
    effect, target = sally.effect, scene[sally.target]
    if effect is None or effect.result not in ("trip", "shift"):
        return None
    sheet, penalty = target.sheet, Modifier(effect.title, effect.penalty)
    if effect.result == "trip":
        title, trait, level = "rolls Balance", "Balance", sheet.balance
    else:
        senses = ((sheet.casual_perception, "Casual Perception"), (sheet.casual_intelligence, "Casual Intelligence"))
        title, (level, trait) = "minds the hazard", max(senses)
    made = pool_roll(scene, target, "resist", title, trait, level, penalty, safe=True, against=sally.actor)
    return made._replace(margin="never") if effect.result == "shift" else made
