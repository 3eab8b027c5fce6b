"""Afflictions and side effects, and the rolls that resist them (B35, B109, B428)."""

import re

from tierce_engine import Effect, Modifier, Roll, Rolled, Steps, Tick, Timer, changed, roll
from tierce_gurps.combat.moments import remind_gm
from tierce_gurps.combat.rolls import SUCCESS
from tierce_gurps.combat.special.fright import fright_check
from tierce_gurps.state import Fighter, Scene, is_down, is_unshakeable

_MINUTE = 60


def _split(text: str) -> tuple[str, int]:
    """'HT-4' as its attribute and its modifier."""
    found = re.fullmatch(r"([A-Za-z]+)([+-]\d+)?", text)
    return (found[1], int(found[2] or 0)) if found else ("HT", 0)


def resistance_roll(scene: Scene, victim: Fighter, resist: str, label: str, *own: Modifier) -> Roll:
    attribute, modifier = _split(resist)
    base = victim.sheet.derived.scores[attribute.lower()]
    level = scene.value(victim, attribute, base, Modifier(label, modifier), *own, tags=(attribute,))
    return Roll(victim.id, "resist", f"resists the {label}", SUCCESS, level, margin="failure")


def roll_to_resist(scene: Scene, check: Roll) -> Steps[Rolled]:
    remind_gm(scene, scene[check.by], "resist")
    rolled = yield from roll(check)
    scene.say_roll(f"{scene[check.by]} {check.title}", rolled, "success" if rolled.success else "failure")
    return rolled


def resist_affliction(
    scene: Scene, source: str, victim: Fighter, affliction: str, resist: str, label: str, *own: Modifier
) -> Steps[None]:
    """`own` are modifiers to this roll that do not apply to recovery, such as DR."""
    if is_down(victim := scene[victim]):
        return
    if affliction == "fright":
        yield from fright_check(scene, victim, Modifier(label, _split(resist)[1]))
        return
    rolled = yield from roll_to_resist(scene, resistance_roll(scene, victim, resist, label, *own))
    if not rolled.success:
        yield from afflict(scene, source, victim, affliction, resist, -rolled.margin)


def afflict(scene: Scene, source: str, victim: Fighter, affliction: str, resist: str, margin: int) -> Steps[None]:
    """Stun lasts until the same roll succeeds, and anything else for a minute for each point of the margin."""
    for name in affliction.split(", "):
        if is_down(scene[victim]):
            return
        if name == "fright":
            yield from fright_check(scene, victim)
            continue
        if name == "stunned" and is_unshakeable(scene[victim]):
            scene.say(f"{victim} cannot be stunned.", known_to=scene.side_of(victim), cover="")
            continue
        effect = Effect(label=name, subject=victim.id, source=source, kind="affliction", known_to=scene.side_of(victim))
        if name == "stunned":
            scene.say(f"{victim} is stunned.")
            tick = Tick(timer=Timer("turn_end", 1, victim.id, 1), resist=resist or "HT")
            _replace_like(scene, changed(effect, conditions=(name,), tick=tick))
        else:
            _add_for_minutes(scene, effect, max(1, margin))


def _add_for_minutes(scene: Scene, effect: Effect, minutes: int) -> None:
    name, victim = effect.label, scene[effect.subject]
    condition = scene.rules.known_conditions.get(name)
    if condition:
        effect = changed(effect, conditions=(name,))
    else:
        attribute, amount = _split(name)
        effect = changed(effect, changes={attribute.lower(): amount})
    text = f"{victim} is afflicted: {name}"
    cover = f"{text}." if condition and condition.visible else ""
    scene.say(f"{text}, for {minutes} min.", known_to=scene.side_of(victim), cover=cover)
    _replace_like(scene, changed(effect, lasts=Timer("round", minutes * _MINUTE)))


def _replace_like(scene: Scene, effect: Effect) -> None:
    """Like afflictions do not add up. The one that lasts longer counts."""
    like = [one for one in scene.effects.find("affliction", subject=effect.subject) if one.label == effect.label]
    if not like:
        scene.effects.add(effect)
    elif effect.lasts and like[0].lasts and effect.lasts.left > like[0].lasts.left:
        scene.effects.update(like[0], lasts=effect.lasts)
