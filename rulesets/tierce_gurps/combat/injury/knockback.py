"""Knockback: being pushed away by a hit, and the roll to stay up (B378-380)."""

from tierce_engine import Modifier, Roll, Steps
from tierce_gurps.combat.injury.damage import Hit, Wound
from tierce_gurps.combat.posture import keep_footing
from tierce_gurps.combat.rolls import SUCCESS, without
from tierce_gurps.state import Fighter, Scene, is_down


def knockback_yards(st: int, hit: Hit, wound: Wound) -> int:
    """A yard for each full ST-2 of basic damage, from a crushing hit or a cut that fails to penetrate."""
    pushes = hit.type == "cr" or (hit.type == "cut" and not wound.penetrated)
    return hit.basic // max(1, st - 2) if pushes and not hit.direct else 0


def balance_roll(scene: Scene, victim: Fighter, yards: int) -> Roll:
    """The best of DX, Acrobatics and Judo, at -1 for each yard after the first. Shock does not count."""
    label, level = victim.sheet.derived.best("Acrobatics", "Judo")
    value = scene.value(victim, label, level, Modifier("knockback", -(yards - 1)), tags=("DX",))
    return Roll(victim.id, "balance", "rolls to stay up", SUCCESS, without(scene, victim.id, value, "shock"))


def knock_back(scene: Scene, victim: Fighter, yards: int, attacker: str) -> Steps[None]:
    check = balance_roll(scene, victim, yards)
    upright = not is_down(victim) and victim.status.posture != "lying"
    text = f"{victim} is knocked back {yards} {'yard' if yards == 1 else 'yards'}"
    if not scene.options.knockback:
        scene.remind(f"Yours to apply: {text}{f', and stays up on {check.target}' if upright else ''}.")
        return
    scene.say(f"{text}.")
    _push_away(scene, victim, yards, attacker)
    if upright:
        yield from keep_footing(scene, check)


def _push_away(scene: Scene, victim: Fighter, yards: int, attacker: str) -> None:
    if attacker and attacker != victim.id and (apart := scene.distance(victim, attacker)) is not None:
        scene.set_distance(victim, attacker, apart + yards)
