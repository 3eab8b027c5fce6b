"""Half Moves and Full Moves, being pushed away, and standing up."""

from tierce_engine import (
    Order,
    Plan,
    Refusal,
    Roll,
    Steps,
    flag_field,
    number_field,
    roll,
    self_target_refusal,
    target_field,
)
from tierce_hero.character.sheet import Sheet
from tierce_hero.combat import next_action
from tierce_hero.combat.attack.haymaker import spoil_haymakers_aimed_at
from tierce_hero.combat.endurance import end_to_move, spend_end
from tierce_hero.combat.grab import free_from_grab, is_held_fast, release_grab
from tierce_hero.combat.reach_and_range import REACH, metres_to_reach
from tierce_hero.combat.rolls import THREE_DICE, skill_levels
from tierce_hero.rounding import divide
from tierce_hero.state import Fighter, Scene
from tierce_hero.turns.phases import (
    FULL_PHASE,
    HALF_PHASE,
    LENGTH_NAMES,
    halves_left,
    phase_refusal,
    spend_on_non_attack,
    timed_action,
)


def half_move(sheet: Sheet) -> int:
    return divide(sheet.running, 2, half_up=True)


def longest_move(scene: Scene, fighter: Fighter) -> int:
    """The metres that a fighter can cover in what is left of the Phase."""
    return fighter.sheet.running if halves_left(scene, fighter) == FULL_PHASE else half_move(fighter.sheet)


def push_away(scene: Scene, by: str, who: str, metres: int) -> None:
    """A fighter is sent away from another. Only a distance that the game master has set is changed."""
    spoil_haymakers_aimed_at(scene, who)
    release_grab(scene, who)
    free_from_grab(scene, scene[who])
    if (distance := scene.distance(by, who)) is not None:
        scene.set_distance(by, who, distance + metres)


class MoveOrder(Order):
    toward: str = target_field("Whom to close on, if a distance is set", required=False)
    away: bool = flag_field("Move away from that fighter")
    full: bool = flag_field("A Full Move, which takes the whole Phase")
    metres: int | None = number_field("How far; all that the move allows by default", None, low=1, high=9999, rare=True)


def _metres_and_halves(scene: Scene, order: MoveOrder) -> tuple[int, int]:
    """How far a move goes, and the Half Phases that it takes."""
    sheet = scene[order.actor].sheet
    half = half_move(sheet)
    metres = order.metres or (sheet.running if order.full else half)
    closing = order.toward and not order.away
    if closing and (to_reach := metres_to_reach(scene, order.actor, order.toward)):
        metres = min(metres, to_reach)
    is_full_move = order.full or metres > half
    return metres, FULL_PHASE if is_full_move else HALF_PHASE


def move_refusal(scene: Scene, order: MoveOrder) -> str | None:
    fighter = scene[order.actor]
    metres, halves = _metres_and_halves(scene, order)
    if is_held_fast(fighter):
        return f"{fighter} is held fast."
    if fighter.status.prone:
        return f"{fighter} is prone. Type stand."
    if metres > fighter.sheet.running:
        return f"{fighter} can run {fighter.sheet.running} m in a Phase."
    return self_target_refusal(fighter, order.toward) or phase_refusal(scene, fighter, halves)


def resolve_move(scene: Scene, order: MoveOrder) -> Steps[None]:
    fighter = scene[order.actor]
    metres, halves = _metres_and_halves(scene, order)
    where = _change_distance(scene, order, metres) if order.toward else ""
    scene.say(f"{fighter} {'runs' if halves == FULL_PHASE else 'moves'}{where}.")
    spend_on_non_attack(scene, fighter.id, halves, "moves instead")
    scene.update(fighter, moved=fighter.status.moved + metres)
    spoil_haymakers_aimed_at(scene, fighter.id)
    yield from spend_end(scene, fighter.id, end_to_move(fighter, metres))


def _change_distance(scene: Scene, order: MoveOrder, metres: int) -> str:
    """Move toward another fighter, or away. Returns the end of the log's sentence."""
    before = scene.distance(order.actor, order.toward)
    if before is None:
        before = REACH
    after = before + metres if order.away else before - metres
    in_reach = after <= REACH
    scene.set_distance(order.actor, order.toward, None if in_reach else after)
    direction = "away from" if order.away else "toward"
    return f" {direction} {scene[order.toward]}, and is {'in reach' if in_reach else f'{after:g} m off'}"


def plan_move(scene: Scene, order: MoveOrder) -> Plan:
    metres, halves = _metres_and_halves(scene, order)
    end = end_to_move(scene[order.actor], metres) if scene.options.endurance else 0
    return Plan(cost=f"{LENGTH_NAMES[halves]}, {metres} m{f', {end} END' if end else ''}")


MOVE = timed_action(
    HALF_PHASE,
    name="move",
    key="m",
    help="A Half Move, or with full a Full Move",
    form=MoveOrder,
    resolve=resolve_move,
    refusal=move_refusal,
    plan=plan_move,
    common=True,
)


class StandOrder(Order):
    breakfall: bool = flag_field("Roll Breakfall to do it as a Zero Phase Action")


def _breakfall_roll(scene: Scene, fighter: Fighter) -> Roll:
    base = fighter.sheet.skill("Breakfall")
    if base is None:
        raise Refusal(f"{fighter} has no Breakfall skill. To add it: set {fighter} skills.Breakfall=12.")
    return scene.check(fighter, "skill", "springs up", THREE_DICE, "Breakfall", base, skill_levels(fighter.sheet, base))


def stand_refusal(scene: Scene, order: StandOrder) -> str | None:
    fighter = scene[order.actor]
    return None if fighter.status.prone else f"{fighter} is not prone."


def resolve_stand(scene: Scene, order: StandOrder) -> Steps[None]:
    fighter = scene.update(order.actor, prone=False)
    takes_no_time = False
    if order.breakfall:
        rolled = yield from roll(_breakfall_roll(scene, fighter))
        scene.say_roll(f"{fighter} tries Breakfall", rolled, "made" if rolled.success else "failed", cover="")
        takes_no_time = rolled.success
    scene.say(f"{fighter} stands up.")
    if takes_no_time:
        next_action.after_zero_phase_action(scene, fighter)
    else:
        spend_on_non_attack(scene, fighter.id, HALF_PHASE, "stands up instead")


def plan_stand(scene: Scene, order: StandOrder) -> Plan:
    if not order.breakfall:
        return Plan()
    return Plan(rolls=(_breakfall_roll(scene, scene[order.actor]),), cost="Zero Phase, if made")


STAND = timed_action(
    HALF_PHASE,
    name="stand",
    help="Get up",
    form=StandOrder,
    resolve=resolve_stand,
    refusal=stand_refusal,
    plan=plan_stand,
    offered=lambda scene, fighter: fighter.status.prone,
)
