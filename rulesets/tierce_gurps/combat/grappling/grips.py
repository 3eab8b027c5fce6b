"""Who has hold of whom (B370-371)."""

from tierce_engine import Refusal
from tierce_gurps.state import Fighter, Grip, Scene


def holds_of(scene: Scene, holder: Fighter) -> list[tuple[Fighter, Grip]]:
    """Everyone whom this fighter has hold of."""
    return [(other, grip) for other in scene.fighters for grip in other.status.grips if grip.by == holder.id]


def is_holding(scene: Scene, fighter: Fighter) -> bool:
    return bool(holds_of(scene, fighter))


def grip_on(victim: Fighter, holder: Fighter) -> Grip | None:
    return next((grip for grip in victim.status.grips if grip.by == holder.id), None)


def required_grip(scene: Scene, holder: str, victim: str) -> Grip:
    grip = grip_on(scene[victim], scene[holder])
    if grip is None:
        raise Refusal(f"{scene[holder]} has no hold on {scene[victim]}.")
    return grip


def torso_held(fighter: Fighter) -> bool:
    return any(grip.part == "torso" for grip in fighter.status.grips)


def in_close_combat(one: Fighter, other: Fighter) -> bool:
    if not (one.status.grips or other.status.grips):
        return False
    return any(grip and not grip.weapon for grip in (grip_on(one, other), grip_on(other, one)))


def is_pinned(fighter: Fighter) -> bool:
    return bool(fighter.status.grips) and any(grip.pinned for grip in fighter.status.grips)


def replace_grip(scene: Scene, victim: str, grip: Grip) -> None:
    scene.update(victim, grips=tuple(grip if other.by == grip.by else other for other in scene[victim].status.grips))


def let_go(scene: Scene, holder: Fighter, victim: Fighter | None = None) -> None:
    for held, _ in holds_of(scene, holder):
        if victim is None or held.id == victim.id:
            scene.update(held, grips=tuple(grip for grip in held.status.grips if grip.by != holder.id))
            scene.say(f"{held} is out of {holder}'s grip.")
