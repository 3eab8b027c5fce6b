"""Change Posture (B363-366, B551)."""

from typing import Any

from tierce_engine import Action, Choice, Order, choice_field, flag_field
from tierce_gurps.combat.held_weapons import has_crippled_leg
from tierce_gurps.combat.maneuvers.common import begin_maneuver, has_maneuver_left, new_maneuver_refusal
from tierce_gurps.combat.posture import POSTURES
from tierce_gurps.state import Scene, lying_for_prone


def _postures(scene: Scene, order: Any) -> list[Choice]:
    fighter = scene[order.actor]
    now = fighter.status.posture

    def barred(posture: str) -> str:
        if posture == now:
            return f"already {now}"
        if posture in ("standing", "crouching") and has_crippled_leg(fighter):
            return "a leg is crippled"
        return (
            "from lying, first kneel, sit or crawl" if now == "lying" and posture in ("standing", "crouching") else ""
        )

    prone = Choice("prone", "The same as lying", barred("lying"))
    return [*(Choice(posture, barred=barred(posture)) for posture in POSTURES), prone]


class ChangePostureOrder(Order):
    posture: str = choice_field("The new one; as near standing as can be, if left out", _postures, positional=True)
    step: bool = flag_field("Kneel, crouch or rise as the step of another maneuver, and stay up to act")


def refusal(scene: Scene, order: ChangePostureOrder) -> str:
    fighter = scene[order.actor]
    if order.step and not {fighter.status.posture, order.posture} <= {"standing", "crouching", "kneeling"}:
        return "A step goes only between standing, crouching and kneeling."
    return new_maneuver_refusal(scene, order)


def resolve(scene: Scene, order: ChangePostureOrder) -> None:
    fighter = scene.update(order.actor, posture=lying_for_prone(order.posture))
    scene.say(f"{fighter} is now {fighter.status.posture}.")
    if not order.step:
        begin_maneuver(scene, fighter, "posture")
        scene.end_turn()


CHANGE_POSTURE = Action(
    name="posture",
    help="Stand, kneel or lie down",
    resolve=resolve,
    form=ChangePostureOrder,
    refusal=refusal,
    offered=has_maneuver_left,
    aliases=("stand", "change-posture"),
)
