"""What actions cost in Action Points."""

from tierce_engine import Modifier, Option, Value, changed, fold, listing
from tierce_sagatafl.options import Fighter, Scene
from tierce_sagatafl.sheet import Sheet
from tierce_sagatafl.weapons import Weapon

AP_BY_SPEED = {
    "A": (6, 5, 4, 3, 3, 2, 2, 1, 1, 1),
    "B": (8, 7, 6, 5, 4, 4, 3, 2, 2, 1),
    "C": (10, 9, 8, 7, 6, 5, 4, 3, 3, 2),
    "D": (12, 11, 10, 9, 8, 6, 5, 4, 4, 3),
    "E": (14, 13, 12, 11, 9, 8, 7, 5, 5, 4),
    "Walk": (4, 4, 4, 3, 3, 3, 3, 3, 3, 2),
    "Run": (4, 3, 3, 2, 2, 2, 2, 2, 2, 1),
}
STRIKES = ("power-strike", "critical-strike", "precise-strike")
REACTIONS = ("parry", "block", "dodge", "deflect", "tactical-strike")
SPEED_KEYS = (
    *("attack", "feint", *REACTIONS, *STRIKES, "disarm", "charge", "walk", "run", "stand", "draw"),
    *("punch", "kick", "bash", "all"),
)
NO_REACTION = Option("none", "keeps the AP")
_LEAST = Modifier("least cost", fixed=1)  # with a free action, a Round could go on for ever


def _row(sheet: Sheet, action: str, weapon: Weapon | None) -> str:
    """The entry in the table of classes for an action with this weapon."""
    sort = weapon.sort if weapon else "weapon"
    if sort in ("weapon", "natural") or action in ("disarm", "feint"):
        return action
    if sort == "staff":
        return f"staff-{action}"
    if action == "attack":
        return sort
    if sort == "bash":
        return "tactical-bash" if action == "tactical-strike" else action
    if action == "charge":
        return "karate-charge" if sheet.unarmed_skill == "Karate" else "brawling-charge"
    return action


def _listed_cost(scene: Scene, sheet: Sheet, action: str, weapon: Weapon | None) -> int:
    if action == "step":
        return sheet.step_cost
    row, speeds = _row(sheet, action, weapon), sheet.speeds
    speed = speeds.get(row, speeds.get(fold(action), speeds.get("all", 0))) if speeds else 0
    return AP_BY_SPEED[scene.options.class_of[row]][speed]


def cost_of(scene: Scene, fighter: Fighter, action: str, weapon: Weapon | None = None) -> Value:
    """An action's AP, with its reasons. Steps and Reactions lack the `action` tag, so Confuse passes them by."""
    tags = ("cost",) if action == "step" or action in REACTIONS else ("cost", "action")
    cost = scene.value(fighter, "", _listed_cost(scene, fighter.sheet, action, weapon), tags=tags)
    return cost if cost.total >= 1 else changed(cost, modifiers=(*cost.modifiers, _LEAST), total=1)


def ap_for(scene: Scene, fighter: Fighter, action: str, weapon: Weapon | None = None) -> int:
    if not scene.in_force:  # no condition touches a cost
        return _listed_cost(scene, fighter.sheet, action, weapon)
    return cost_of(scene, fighter, action, weapon).total


def cheapest_conceivable(sheet: Sheet) -> int:
    """A quick floor under the cost of any action but a Step."""
    fastest = max(sheet.speeds.values(), default=0)
    return min(AP_BY_SPEED["A"][fastest], AP_BY_SPEED["Run"][fastest])


def _explained(cost: Value, times: int) -> str:
    each = f"{times} at {cost}" if times > 1 else cost.workings if cost.modifiers else ""
    return f"{cost.total * times} AP" + (f" ({each})" if each else "")


def price_tag(scene: Scene, fighter: Fighter, action: str, weapon: Weapon | None = None, times: int = 1) -> str:
    return f"{_explained(cost_of(scene, fighter, action, weapon), times)} of {fighter.points.left}"


def unaffordable(
    scene: Scene, fighter: Fighter, action: str, weapon: Weapon | None = None, times: int = 1
) -> str | None:
    if ap_for(scene, fighter, action, weapon) * times <= fighter.points.left:
        return None
    cost = _explained(cost_of(scene, fighter, action, weapon), times)
    return f"That costs {cost}, and {fighter} has {fighter.points.left}."


def affordable(fighter: Fighter, costs: dict[str, int]) -> dict[str, int]:
    return {name: cost for name, cost in costs.items() if cost <= fighter.points.left}


def offer(fighter: Fighter, costs: dict[str, int]) -> str:
    """The question that puts a price on each Reaction which a fighter can pay for."""
    prices = [f"{cost} to {name}" for name, cost in affordable(fighter, costs).items()]
    return f"Of {fighter.points.left} AP, spend {listing(prices or ['none'], 'or')}?"


def reaction(fighter: Fighter, name: str, cost: int) -> Option:
    """A Reaction as an answer, with its price."""
    left = fighter.points.left
    return Option(name, f"costs {cost} AP", barred=f"it costs {cost} AP, with {left} left" if cost > left else "")
