"""The maneuvers that are neither attacks nor feints."""

from typing import Any

from tierce_engine import (
    Choice,
    Modifier,
    Order,
    Plan,
    Roll,
    Steps,
    choice_field,
    flag_field,
    listing,
    number_field,
    plain,
    roll,
    target_field,
    text_field,
)
from tierce_gurps.attack_forms import arm_named, option_field
from tierce_gurps.conditions import aim_bonus, move_of
from tierce_gurps.figures import Arm
from tierce_gurps.hands import is_lame, unusable
from tierce_gurps.rolls import SUCCESS
from tierce_gurps.status import Fighter, Scene, is_down, lying_for_prone
from tierce_gurps.tables import POSTURES
from tierce_gurps.turns import bad_target, committed, hampered, lose_turn, quietly, take


def do_nothing(scene: Scene, order: Order) -> Steps[None]:
    fighter = scene[order.actor]
    status = fighter.status
    if (status.stunned or status.surprised) and status.maneuver == "nothing":  # stunned after the turn began
        yield from lose_turn(scene, fighter)
    elif not status.attacks_left:
        quietly(scene, take(scene, fighter, "nothing"), "passes")
    scene.end_turn()


def rest(scene: Scene, order: Order) -> None:
    quietly(scene, take(scene, order.actor, "rest"), "rests")
    scene.end_turn()


class Evaluate(Order):
    target: str = target_field("Whom to study")


def evaluate_bonus(scene: Scene, order: Evaluate) -> int:
    status = scene[order.actor].status
    return min(3, 1 + status.evaluate * (status.focus == order.target))


def refuse_evaluate(scene: Scene, order: Evaluate) -> str:
    actor, apart = scene[order.actor], scene.distance(order.actor, order.target)
    if apart and apart > move_of(actor) + max(arm.guard.reach[1] for arm in actor.sheet.figures.arms.values()):
        return f"{scene[order.target]} is too far away to evaluate."
    return committed(scene, order) or bad_target(scene, order.actor, order.target)


def evaluate(scene: Scene, order: Evaluate) -> None:
    bonus = evaluate_bonus(scene, order)
    fighter = take(scene, order.actor, "evaluate", focus=order.target, evaluate=bonus, aim=0)
    quietly(scene, fighter, f"evaluates {scene[order.target]}: +{bonus}")


def plan_evaluate(scene: Scene, order: Evaluate) -> Plan:
    return Plan(notes=(f"+{evaluate_bonus(scene, order)} to attack or feint {scene[order.target]} next turn.",))


def missile_weapons(fighter: Fighter) -> list[Arm]:
    arms = fighter.sheet.figures.arms.values()
    return [arm for arm in arms if any(mode.ranged for mode in arm.modes) and not unusable(fighter, arm)]


def _missile_choices(scene: Scene, order: Any) -> list[Choice]:
    return [Choice(arm.name) for arm in missile_weapons(scene[order.actor])]


class Aim(Order):
    target: str = target_field("Whom to aim at")
    weapon: str = choice_field("What with", _missile_choices)
    braced: bool = flag_field("The weapon is braced, for +1")


def refuse_aim(scene: Scene, order: Aim) -> str:
    if not order.weapon:
        return f"{scene[order.actor]} has no ranged weapon ready."
    return hampered(scene, order, "aim") or bad_target(scene, order.actor, order.target)


def aim(scene: Scene, order: Aim) -> None:
    status, weapon = scene[order.actor].status, arm_named(scene[order.actor], order.weapon).name
    turns = min(3, 1 + status.aim * ((status.focus, status.aim_with) == (order.target, weapon)))
    braced = order.braced or (turns > 1 and status.braced)
    fighter = take(scene, order.actor, "aim", focus=order.target, aim=turns, aim_with=weapon, braced=braced, evaluate=0)
    quietly(scene, fighter, f"aims at {scene[order.target]}: +{aim_bonus(fighter)}")


class Defend(Order):
    option: str = option_field(
        "Which kind",
        Choice("dodge", "+2 to Dodge"),
        Choice("parry", "+2 to Parry"),
        Choice("block", "+2 to Block"),
        Choice("double", "If one defence fails, try another"),
    )


def defend(scene: Scene, order: Defend) -> None:
    gain = "two defences against each blow" if order.option == "double" else f"+2 to {order.option}"
    quietly(scene, take(scene, order.actor, "defend", order.option), f"defends all-out: {gain}")


class Wait(Order):
    trigger: str = text_field("What for, and what the response will be")


def wait(scene: Scene, order: Wait) -> None:
    fighter, trigger = take(scene, order.actor, "wait"), plain(order.trigger).rstrip(".")
    quietly(scene, fighter, f"waits{f' ({trigger})' if trigger else ''}; to cut in, begin a line with '{fighter}:'")


class Concentrate(Order):
    watch: str = target_field("Whom to watch for feints, if anyone", required=False)


def watching_roll(scene: Scene, order: Concentrate) -> Roll:
    fighter = scene[order.actor]
    figures = fighter.sheet.figures
    known = [(name, level) for name in ("Tactics", "Body Language") if (level := figures.skill(name)) is not None]
    label, level = max([*known, ("Tactics (default)", fighter.sheet.iq - 6)], key=lambda skill: skill[1])
    return scene.check(fighter, "spot", f"watches {scene[order.watch]}", SUCCESS, label, level, tags=("IQ",))


def concentrate(scene: Scene, order: Concentrate) -> Steps[None]:
    fighter = take(scene, order.actor, "concentrate", focus=order.watch, evaluate=0, aim=0)
    if not order.watch:
        quietly(scene, fighter, "concentrates")
        return
    rolled = yield from roll(watching_roll(scene, order))
    outcome = "success" if rolled.success else "failure"
    scene.say_roll(f"{fighter} {rolled.roll.title}", rolled, outcome, cover=f"{fighter} holds back.")
    if rolled.success and feints_in_sight(scene, scene.update(fighter, option="watching")):
        scene.remind(f"There is a feint that {fighter} may notice: type spot {fighter}.")


def plan_concentrate(scene: Scene, order: Concentrate) -> Plan:
    return Plan(rolls=(watching_roll(scene, order),)) if order.watch else Plan()


def feints_in_sight(scene: Scene, watcher: Fighter) -> list[Modifier]:
    """The feints by or on whoever is being watched. A victim never sees through the one that fooled it."""
    feints = scene.modifiers("feint") + scene.modifiers("defensive feint")
    return [feint for feint in feints if watcher.status.focus in (feint.on, feint.owner) and feint.on != watcher.id]


class Move(Order):
    toward: str = target_field("Whom to close with, where a distance is set", required=False)
    yards: int | None = number_field("How far; a full move if left out", None, positional=True, high=10_000)
    away: bool = flag_field("Open the distance instead")
    sprint: bool = flag_field("Sprinting allows no retreat", rare=True)


def _most_yards(fighter: Fighter, order: Move) -> int:
    move = move_of(fighter)
    return move + max(1, move // 5) * order.sprint


def refuse_move(scene: Scene, order: Move) -> str:
    fighter = scene[order.actor]
    holders = [scene[grip.by] for grip in fighter.status.grips if grip.by in scene]
    if any(fighter.sheet.st < 2 * holder.sheet.st for holder in holders):
        return f"{fighter} is grappled, and cannot move. Try escape."
    if order.yards is not None and order.yards > _most_yards(fighter, order):
        return f"{fighter} can move {_most_yards(fighter, order)} yards."
    if order.away and not order.toward:
        return "Say from whom: move bo away."
    return committed(scene, order) or bad_target(scene, order.actor, order.toward)


def move(scene: Scene, order: Move) -> None:
    fighter = take(scene, order.actor, "move", "sprint" * order.sprint)
    yards = _most_yards(fighter, order) if order.yards is None else order.yards
    if not order.toward:
        scene.say(f"{fighter} moves.")
        return
    other, apart = scene[order.toward], scene.distance(fighter, order.toward) or 1
    left = apart + yards if order.away else apart - yards
    scene.set_distance(fighter, other, left if left > 1 else None)
    where = f"{left:g} yards" if left > 1 else "within reach"
    scene.say(f"{fighter} moves {'away from' if order.away else 'toward'} {other}: {where}.")


def _postures(scene: Scene, order: Any) -> list[Choice]:
    fighter = scene[order.actor]
    now = fighter.status.posture

    def barred(posture: str) -> str:
        if posture == now:
            return f"already {now}"
        if posture in ("standing", "crouching") and is_lame(fighter):
            return "a leg is crippled"
        return (
            "from lying, first kneel, sit or crawl" if now == "lying" and posture in ("standing", "crouching") else ""
        )

    prone = Choice("prone", "The same as lying", barred("lying"))
    return [*(Choice(posture, barred=barred(posture)) for posture in POSTURES), prone]


class ChangePosture(Order):
    posture: str = choice_field("The new one; as near standing as can be, if left out", _postures, positional=True)
    step: bool = flag_field("Kneel, crouch or rise as the step of another maneuver, and stay up to act")


def refuse_posture(scene: Scene, order: ChangePosture) -> str:
    fighter = scene[order.actor]
    if order.step and not {fighter.status.posture, order.posture} <= {"standing", "crouching", "kneeling"}:
        return "A step goes only between standing, crouching and kneeling."
    return committed(scene, order)


def change_posture(scene: Scene, order: ChangePosture) -> None:
    fighter = scene.update(order.actor, posture=lying_for_prone(order.posture))
    scene.say(f"{fighter} is now {fighter.status.posture}.")
    if not order.step:
        take(scene, fighter, "posture")
        scene.end_turn()


class Spot(Order):
    target: str = target_field("The onlooker who notices")


def refuse_spot(scene: Scene, order: Spot) -> str:
    watcher = scene[order.target]
    if watcher.status.option != "watching" or is_down(watcher):
        return f"{watcher} must first watch someone, with concentrate NAME, and make the roll."
    return ""


def spot(scene: Scene, order: Spot) -> None:
    watcher = scene[order.target]
    seen = [f"{scene[f.owner]} has fooled {scene[f.on]}" for f in feints_in_sight(scene, watcher) if f.owner in scene]
    scene.say(f"{watcher} sees {f'that {listing(seen)}' if seen else 'no trick'}.", known_to=scene.side_of(watcher))
