"""What actions and Reactions cost in Action Points (AP), and the text that says so."""

from tierce_engine import Modifier, Option, Value, changed, fold, listing, spend_points
from tierce_sagatafl.character.sheet import Sheet
from tierce_sagatafl.character.weapons import Weapon
from tierce_sagatafl.state import Fighter, Scene

# AP by class, for Speed Factors 0 to 9 (wiki: Action Point table).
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
    category = weapon.category if weapon else "weapon"
    if category in ("weapon", "natural") or action in ("disarm", "feint"):
        return action
    if category == "staff":
        return f"staff-{action}"
    if action == "attack":
        return category
    if category == "bash":
        return "tactical-bash" if action == "tactical-strike" else action
    if action == "charge":
        return "karate-charge" if sheet.unarmed_skill == "Karate" else "brawling-charge"
    return action


def _base_cost(scene: Scene, sheet: Sheet, action: str, weapon: Weapon | None) -> int:
    if action == "step":
        return sheet.step_cost
    row, factors = _row(sheet, action, weapon), sheet.speed_factors
    # The most specific Speed Factor counts: `kick`, then `attack`, then `all`.
    speed = factors.get(row, factors.get(fold(action), factors.get("all", 0))) if factors else 0
    return AP_BY_SPEED[scene.options.class_of[row]][speed]


def cost_of(scene: Scene, fighter: Fighter, action: str, weapon: Weapon | None = None) -> Value:
    """An action's AP, with its reasons. Steps and Reactions lack the `action` tag, which exempts them from Confuse."""
    tags = ("cost",) if action == "step" or action in REACTIONS else ("cost", "action")
    cost = scene.value(fighter, "", _base_cost(scene, fighter.sheet, action, weapon), tags=tags)
    return cost if cost.total >= 1 else changed(cost, modifiers=(*cost.modifiers, _LEAST), total=1)


def ap_for(scene: Scene, fighter: Fighter, action: str, weapon: Weapon | None = None) -> int:
    if not scene.in_force:  # only a stored modifier can change a cost
        return _base_cost(scene, fighter.sheet, action, weapon)
    return cost_of(scene, fighter, action, weapon).total


def lowest_possible_cost(sheet: Sheet) -> int:
    """A quick floor under the cost of any action but a Step."""
    fastest = max(sheet.speed_factors.values(), default=0)
    return min(AP_BY_SPEED["A"][fastest], AP_BY_SPEED["Run"][fastest])


def pay_and_end_turn(scene: Scene, who: str, action: str, weapon: Weapon | None = None, times: int = 1) -> None:
    """House rule: after every action, whoever has most AP left goes next."""
    spend_points(scene, who, ap_for(scene, scene[who], action, weapon) * times)
    scene.end_turn()


def lose_ap(scene: Scene, who: Fighter, ap: int, cause: str) -> None:
    """Take AP that were not spent by choice. What is not there comes off the next Round (wiki: Temp Feint)."""
    owed = ap - scene[who].points.left
    spend_points(scene, who, ap)
    later = f", {owed} of them next Round" if owed > 0 else ""
    scene.say(f"{cause} costs {who} {ap} AP{later}.", known_to=scene.side_of(who))


def _explained(cost: Value, times: int) -> str:
    each = f"{times} at {cost}" if times > 1 else cost.workings if cost.modifiers else ""
    return f"{cost.total * times} AP" + (f" ({each})" if each else "")


def cost_text(scene: Scene, fighter: Fighter, action: str, weapon: Weapon | None = None, times: int = 1) -> str:
    """The cost in a preview: '8 AP of 13'."""
    return f"{_explained(cost_of(scene, fighter, action, weapon), times)} of {fighter.points.left}"


def cost_label(action: str, scene: Scene, fighter: Fighter) -> str:
    """The cost in the list of actions: '8 AP'."""
    return f"{ap_for(scene, fighter, action)} AP"


def cost_refusal(
    scene: Scene, fighter: Fighter, action: str, weapon: Weapon | None = None, times: int = 1
) -> str | None:
    """House rule: nobody takes an action that they cannot pay for in full."""
    if ap_for(scene, fighter, action, weapon) * times <= fighter.points.left:
        return None
    cost = _explained(cost_of(scene, fighter, action, weapon), times)
    return f"That costs {cost}, and {fighter} has {fighter.points.left}."


def affordable(fighter: Fighter, costs: dict[str, int]) -> dict[str, int]:
    return {name: cost for name, cost in costs.items() if cost <= fighter.points.left}


def reaction_prompt(fighter: Fighter, costs: dict[str, int]) -> str:
    """The question that puts a price on each Reaction which a fighter can pay for."""
    prices = [f"{cost} to {name}" for name, cost in affordable(fighter, costs).items()]
    return f"Of {fighter.points.left} AP, spend {listing(prices or ['none'], 'or')}?"


def reaction_option(fighter: Fighter, name: str, cost: int) -> Option:
    """A Reaction as an answer, with its price."""
    left = fighter.points.left
    return Option(name, f"costs {cost} AP", barred=f"it costs {cost} AP, with {left} left" if cost > left else "")
