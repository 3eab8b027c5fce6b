"""Do Nothing (B363-366): passing, and resting at 0 HP or less."""

from tierce_engine import Action, Order, Steps
from tierce_gurps.combat.injury.stun import lose_turn
from tierce_gurps.combat.maneuvers.common import begin_maneuver, new_maneuver_refusal, say_privately
from tierce_gurps.state import Scene


def resolve_pass(scene: Scene, order: Order) -> Steps[None]:
    fighter = scene[order.actor]
    status = fighter.status
    if (status.stunned or status.surprised) and status.maneuver == "nothing":  # stunned after the turn began
        yield from lose_turn(scene, fighter)
    elif not status.attacks_left:
        say_privately(scene, begin_maneuver(scene, fighter, "nothing"), "passes")
    scene.end_turn()


def resolve_rest(scene: Scene, order: Order) -> None:
    say_privately(scene, begin_maneuver(scene, order.actor, "rest"), "rests")
    scene.end_turn()


PASS = Action(
    name="pass", help="Do Nothing, or give up the attacks that are left", resolve=resolve_pass, key="p", common=True
)
REST = Action(
    name="rest",
    help="Do Nothing; at 0 HP or less, make no roll to stay conscious until you next act or defend",
    resolve=resolve_rest,
    refusal=new_maneuver_refusal,
    offered=lambda scene, fighter: fighter.status.hp <= 0,
)
