"""The Ready maneuver: drawing, picking up and reloading; and dropping things."""

from typing import Any

from tierce_engine import (
    Choice,
    Order,
    Refusal,
    changed,
    choice_field,
)
from tierce_gurps.attack_forms import arm_named
from tierce_gurps.figures import Arm
from tierce_gurps.hands import crippled_hands, drop, holds_of, in_hand, shots_left
from tierce_gurps.status import Fighter, Scene
from tierce_gurps.turns import committed, take


def _to_ready(scene: Scene, order: Any) -> list[Choice]:
    """Most pressing first: what is in hand and needs it, what was dropped, then what is carried."""
    fighter, found = scene[order.actor], []
    status = fighter.status
    for arm in fighter.sheet.figures.arms.values():
        if arm.name in status.broken:
            found.append((3, Choice(arm.name, barred="it is broken")))
        elif arm.name in status.unready:
            found.append((0, Choice(arm.name, "Make it ready again")))
        elif arm.name in status.dropped:
            found.append((1, Choice(arm.name, "Pick it up")))
        elif not arm.natural and arm.name not in status.held:
            found.append((2, Choice(arm.name, "Draw it")))
        elif status.fired.get(arm.name):
            found.append((0, Choice(arm.name, "Reload it")))
        elif not arm.natural:
            found.append((3, Choice(arm.name, barred="it is ready")))
    return [choice for _, choice in sorted(found, key=lambda pair: pair[0])]


class Ready(Order):
    weapon: str = choice_field("What to draw, pick up, make ready or reload", _to_ready, positional=True)


def refuse_ready(scene: Scene, order: Ready) -> str:
    fighter = scene[order.actor]
    if not order.weapon:
        return f"{fighter} has nothing to ready."
    arm = arm_named(fighter, order.weapon)
    hands = 2 - len(crippled_hands(fighter)) - sum(grip.hands for _, grip in holds_of(scene, fighter))
    if arm.name not in fighter.status.held and arm.hands > hands:
        return f"{fighter} has too few hands free for the {arm.label}."
    return committed(scene, order)


def ready(scene: Scene, order: Ready) -> None:
    if not order.weapon:
        raise Refusal(f"{scene[order.actor]} has nothing to ready.")
    fighter = take(scene, order.actor, "ready")
    status, arm = fighter.status, arm_named(fighter, order.weapon)
    if arm.name in status.unready:
        scene.update(fighter, unready=tuple(name for name in status.unready if name != arm.name))
        scene.say(f"{fighter} readies the {arm.label}.")
    elif arm.name in status.held or arm.natural:
        _reload(scene, fighter, arm)
    else:
        _take_up(scene, fighter, arm)


def _reload(scene: Scene, fighter: Fighter, arm: Arm) -> None:
    status, side, public = fighter.status, scene.side_of(fighter), f"{fighter} reloads."
    if status.reloading + 1 < arm.reload:
        scene.update(fighter, reloading=status.reloading + 1)
        scene.say(f"{fighter} reloads: turn {status.reloading + 1} of {arm.reload}.", known_to=side, cover=public)
        return
    fired = max(0, status.fired.get(arm.name, 0) - 1) if arm.one_by_one else 0
    fighter = scene.update(
        fighter, reloading=0, fired={k: n for k, n in {**status.fired, arm.name: fired}.items() if n}
    )
    scene.say(
        f"{fighter} reloads the {arm.label}: {shots_left(fighter, arm) or 'all'} in it.", known_to=side, cover=public
    )


def _take_up(scene: Scene, fighter: Fighter, arm: Arm) -> None:
    """Whatever no longer fits in the hands is let fall: a weapon for a weapon, and a shield for a shield."""
    held, spare = in_hand(fighter), 2 - len(crippled_hands(fighter)) - arm.hands
    excess = []
    for other in sorted(held, key=lambda other: (other.blocks != arm.blocks, -held.index(other))):
        if sum(kept.hands for kept in held if kept not in excess) > spare:
            excess.append(other)
    drop(scene, fighter, excess)
    status = scene[fighter].status
    scene.say(f"{fighter} {'picks up' if arm.name in status.dropped else 'draws'} the {arm.label}.")
    # The sheet's order says which of two weapons belongs in the weapon hand.
    now = tuple(name for name in fighter.sheet.figures.arms if name in status.held or name == arm.name)
    dropped, broken = (tuple(name for name in names if name != arm.name) for names in (status.dropped, status.broken))
    fighter = scene.update(fighter, held=now, dropped=dropped, broken=broken, reloading=0)
    scene.put(changed(fighter, last={k: v for k, v in fighter.last.items() if k not in ("weapon", "mode")}))


def _in_hand(scene: Scene, order: Any) -> list[Choice]:
    return [Choice(arm.name) for arm in in_hand(scene[order.actor])]


class Drop(Order):
    weapon: str = choice_field("What to let fall", _in_hand, positional=True, required=True)


def let_fall(scene: Scene, order: Drop) -> None:
    drop(scene, scene[order.actor], [arm_named(scene[order.actor], order.weapon)])
