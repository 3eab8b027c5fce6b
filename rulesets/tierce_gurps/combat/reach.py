"""Whether a melee attack can reach its target, where a distance is set."""

from tierce_gurps.character.weapon_stats import Mode
from tierce_gurps.combat.movement import step_of
from tierce_gurps.state import Fighter, Scene


def reach_refusal(scene: Scene, attacker: Fighter, target: Fighter, mode: Mode, move: int | None = None) -> str:
    """`move` is the yards that the maneuver allows first, if not a step."""
    apart = scene.distance(attacker, target)
    if apart is None:
        return ""
    most = mode.reach[1] + (step_of(attacker) if move is None else move)
    if apart <= most:
        return ""
    return f"{target} is {apart:g} yards away, and {attacker} can reach {most}. Try move or move-and-attack."


def step_into_reach(scene: Scene, attacker: Fighter, target: Fighter, mode: Mode) -> None:
    apart = scene.distance(attacker, target)
    if apart is not None and apart > mode.reach[1]:
        scene.set_distance(attacker, target, mode.reach[1])
