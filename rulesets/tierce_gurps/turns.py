"""The start and end of a turn, and what every maneuver has in common."""

from collections.abc import Callable
from typing import Any, TypeVar

from tierce_engine import Modifier, Order, Steps, roll
from tierce_gurps.conditions import step_of
from tierce_gurps.figures import Mode
from tierce_gurps.hands import is_pinned
from tierce_gurps.injury import go_down, stay_conscious
from tierce_gurps.rolls import score_roll
from tierce_gurps.status import Fighter, Maneuver, Scene, is_down, is_stunned

OrderT = TypeVar("OrderT", bound=Order)


def refresh(scene: Scene, fighter: Fighter) -> Fighter:
    """A new turn gives back the defences, and ends the last maneuver."""
    status, arms = fighter.status, fighter.sheet.figures.arms
    return scene.update(
        fighter,
        maneuver="nothing",
        option="",
        attacks_left=0,
        split=False,
        attacked_with=(),
        recoiling=tuple(name for name in dict.fromkeys(status.parries) if name in arms and arms[name].parry.unbalanced),
        parries=(),
        blocked=False,
        defended=False,
        tumbled=False,
        retreated="",
        recovering=False,
        untested=False,
        openings=tuple(opening for opening in status.openings if opening.turn >= fighter.turns),
    )


def start_turn(scene: Scene, fighter: Fighter) -> Steps[None]:
    if is_down(fighter):
        return
    last, side = fighter.status, scene.side_of(fighter)
    fighter = refresh(scene, fighter)
    if last.maneuver == "wait":
        scene.say(f"{fighter}'s Wait has come to nothing.", known_to=side)
    if last.numb and (well := [part for part, ends in last.numb.items() if ends <= scene.clock.round]):
        numb = {part: ends for part, ends in last.numb.items() if part not in well}
        fighter = scene.update(fighter, numb=numb, crippled=tuple(part for part in last.crippled if part not in well))
        scene.say(f"{fighter} can use the {' and '.join(well)} again.")
    idle = last.stunned or last.surprised or last.dazed
    if last.hp <= 0:
        if idle or (last.maneuver == "rest" and not last.defended):
            fighter = scene.update(fighter, untested=True)
        elif not (yield from stay_conscious(scene, fighter)):
            return
    if idle:
        yield from lose_turn(scene, fighter)
        scene.end_turn()


def lose_turn(scene: Scene, fighter: Fighter) -> Steps[None]:
    """The turn of a stunned or dazed fighter."""
    status = fighter.status
    if status.dazed:
        scene.update(fighter, dazed=False)
    if not (status.stunned or status.surprised):
        scene.say(f"{fighter} is dazed, and does nothing.")
        return
    reflexes = Modifier("combat reflexes", 6 * fighter.sheet.figures.reflexes * (not status.stunned))
    check = score_roll(scene, fighter, "ht" if status.stunned else "iq", "recovery", "rolls against stun", reflexes)
    rolled = yield from roll(check)
    scene.say_roll(
        f"{fighter} is stunned",
        rolled,
        "and recovers" if rolled.success else "and stays so",
        cover=f"{fighter} is stunned{', and recovers' * rolled.success}.",
    )
    if rolled.success:
        scene.update(fighter, stunned=False, surprised=status.surprised and status.stunned, recovering=True)


def finish_turn(scene: Scene, fighter: Fighter) -> None:
    status = fighter.status
    if status.shock and status.shock_turn <= fighter.turns:
        scene.update(fighter, shock=0)
        scene.say(
            f"Shock -{status.shock} on {fighter} ends: {fighter}'s turn is over.", known_to=scene.side_of(fighter)
        )
    if status.attacks_left:
        scene.update(fighter, attacks_left=0)
    if status.evaluate and status.maneuver != "evaluate":
        scene.update(fighter, evaluate=0)
    if status.aim and status.maneuver != "aim":
        scene.update(fighter, aim=0, aim_with="", braced=False)
    if status.declared:
        scene.update(fighter, declared=tuple(feint for feint in status.declared if feint.turn > fighter.turns))
        for feint in status.declared:
            if feint.turn <= fighter.turns:
                scene.say(f"{fighter}'s declared {feint.kind} lapses.")


def exertion(resolve: Callable[[Scene, OrderT], Steps[None] | None]) -> Callable[[Any, Any], Steps[None]]:
    """A resolver that first makes the rolls that a spent or badly hurt fighter needs in order to act at all."""

    def attempt(scene: Scene, order: OrderT) -> Steps[None]:
        fighter = scene[order.actor]
        if fighter.status.untested and not (yield from stay_conscious(scene, fighter)):
            scene.end_turn()
            return
        if fighter.status.fp <= 0 < fighter.sheet.figures.fp and not fighter.status.attacks_left:
            rolled = yield from roll(score_roll(scene, fighter, "will", "will", "rolls to keep going"))
            scene.say_roll(f"{fighter} is exhausted", rolled, "but goes on" if rolled.success else "too far", cover="")
            if not rolled.success:
                go_down(scene, fighter, "out", "collapses")
                scene.end_turn()
                return
        yield from resolve(scene, order) or ()
        if not scene[fighter].status.attacks_left:
            scene.end_turn()

    return attempt


def take(scene: Scene, who: Fighter | str, maneuver: Maneuver, option: str = "", **status: Any) -> Fighter:
    """Make a maneuver this turn's."""
    return scene.update(who, maneuver=maneuver, option=option, **status)


def quietly(scene: Scene, fighter: Fighter, text: str) -> None:
    """Log a maneuver that foes cannot tell from any other quiet one."""
    scene.say(f"{fighter} {text}.", known_to=scene.side_of(fighter), cover=f"{fighter} holds back.")


def incapable(fighter: Fighter) -> str:
    """Why a fighter can do next to nothing. One can be stunned in mid-turn, by a Wait or by the game master."""
    if is_stunned(fighter):
        return f"{fighter} is stunned, and can only pass."
    return f"{fighter} is pinned, and can only try to escape." if is_pinned(fighter) else ""


def committed(scene: Scene, order: Order) -> str:
    """Why the fighter cannot begin a new maneuver."""
    fighter = scene[order.actor]
    if fighter.status.attacks_left:
        return f"{fighter} is in the middle of an attack. Attack again, or pass."
    return incapable(fighter)


def hampered(scene: Scene, order: Order, verb: str) -> str:
    """As `committed`, for a maneuver that a grappled fighter cannot take."""
    fighter = scene[order.actor]
    return committed(scene, order) or (f"{fighter} is grappled, and cannot {verb}." if fighter.status.grips else "")


def bad_target(scene: Scene, actor: str, target: str) -> str:
    return f"{scene[actor]} needs someone else as a target." if actor == target else ""


def out_of_reach(scene: Scene, actor: Fighter, target: Fighter, mode: Mode, move: int | None = None) -> str:
    apart = scene.distance(actor, target)
    if apart is None or apart <= (most := mode.reach[1] + (step_of(actor) if move is None else move)):
        return ""
    return f"{target} is {apart:g} yards away, and {actor} can reach {most}. Try move or move-and-attack."


def close_in(scene: Scene, actor: Fighter, target: Fighter, mode: Mode) -> None:
    apart = scene.distance(actor, target)
    if apart is not None and apart > mode.reach[1]:
        scene.set_distance(actor, target, mode.reach[1])
