"""Takedown: a Quick Contest to bear a held foe to the ground (B370-371)."""

from tierce_engine import Plan, Roll, Steps
from tierce_gurps.combat.grappling.grapple import HoldOrder
from tierce_gurps.combat.grappling.grips import is_holding, let_go, required_grip
from tierce_gurps.combat.maneuvers.common import begin_maneuver, maneuver_action, new_maneuver_refusal
from tierce_gurps.combat.posture import fall
from tierce_gurps.combat.rolls import SUCCESS, attribute_roll, level_of, quick_contest
from tierce_gurps.state import Fighter, Scene


def _takedown_roll(scene: Scene, fighter: Fighter, title: str) -> Roll:
    """The best of ST, DX and a grappling skill."""
    skill, level = fighter.sheet.derived.grappling
    by_skill = scene.check(fighter, "grapple", title, SUCCESS, skill, level, tags=("DX",))
    return max(attribute_roll(scene, fighter, "st", "grapple", title), by_skill, key=level_of)


def plan(scene: Scene, order: HoldOrder) -> Plan:
    actor, target = scene[order.actor], scene[order.target]
    return Plan(
        rolls=(_takedown_roll(scene, actor, f"tries to take {target} down"), _takedown_roll(scene, target, "resists"))
    )


def refusal(scene: Scene, order: HoldOrder) -> str:
    required_grip(scene, order.actor, order.target)
    target = scene[order.target]
    return f"{target} is already down." if target.status.posture == "lying" else new_maneuver_refusal(scene, order)


def resolve(scene: Scene, order: HoldOrder) -> Steps[None]:
    actor = begin_maneuver(scene, order.actor, "attack")
    won_by = yield from quick_contest(scene, *plan(scene, order).rolls)
    if won_by > 0:
        fall(scene, scene[order.target])
    elif won_by < 0:
        fall(scene, actor)
        let_go(scene, actor, scene[order.target])
    else:
        scene.say("Neither gives way.")


TAKEDOWN = maneuver_action(
    name="takedown",
    help="Bear a held foe to the ground",
    resolve=resolve,
    form=HoldOrder,
    refusal=refusal,
    plan=plan,
    offered=is_holding,
    overt=True,
)
