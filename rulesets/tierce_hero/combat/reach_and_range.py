"""What the distance between two fighters means: reach for hand-to-hand, and the Range Modifier."""

from tierce_engine import Modifier
from tierce_hero.character.sheet import Weapon
from tierce_hero.state import Fighter, Scene

REACH = 2  # metres
_FREE_RANGE = 8  # metres


def metres_to_reach(scene: Scene, one: str, other: str) -> int:
    """How far one fighter must move to have the other in reach. With no distance set, they are in reach."""
    distance = scene.distance(one, other)
    return 0 if distance is None else max(0, round(distance) - REACH)


def reach_refusal(scene: Scene, actor: Fighter, target: Fighter, run: int = 0) -> str | None:
    """`run` is how far the action itself carries the fighter."""
    if metres_to_reach(scene, actor.id, target.id) <= run:
        return None
    return f"{target} is {scene.distance(actor, target):g} m away, out of reach. Move closer first."


def range_penalty(metres: float) -> int:
    """The OCV lost: 2 for each doubling of the free range."""
    penalty, limit = 0, _FREE_RANGE
    while metres > limit:
        penalty, limit = penalty + 2, limit * 2
    return penalty


def range_modifiers(metres: float, weapon: Weapon | None, *, brace: bool) -> list[Modifier]:
    """The Range Modifier, and the two things that can offset it but never turn it into a bonus."""
    penalty = range_penalty(metres)
    if not penalty:
        return []
    by_weapon = min(penalty, weapon.range_mod if weapon else 0)
    by_bracing = min(penalty - by_weapon, 2 if brace else 0)
    return [Modifier("range", -penalty), Modifier("range mod", by_weapon), Modifier("Brace", by_bracing)]
