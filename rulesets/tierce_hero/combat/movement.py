"""Moving, standing up, and the other things that take time without being attacks."""

from fractions import Fraction

from tierce_engine import (
    Choice,
    Modifier,
    Odds,
    Order,
    Plan,
    Refusal,
    Roll,
    Steps,
    changed,
    choice_field,
    flag_field,
    number_field,
    roll,
    target_field,
)
from tierce_hero.actions import has, lacks, timed, with_effect
from tierce_hero.combat import next_action as openings
from tierce_hero.combat.attack.damage_classes import REACH, end_for, end_to_move, gap, martial_dc, out_of_reach
from tierce_hero.combat.attack.resolve import outmuscles, strength_roll
from tierce_hero.combat.injury.apply import release, spend_end
from tierce_hero.combat.maneuvers import repertoire
from tierce_hero.feint.contest import skill_levels
from tierce_hero.rounding import THREE_DICE, share
from tierce_hero.state import Fighter, Scene, is_dead
from tierce_hero.turns.phases import act, moved_away, unable


class MoveOrder(Order):
    toward: str = target_field("Whom to close on, if a distance is set", required=False)
    away: bool = flag_field("Move away from that fighter")
    full: bool = flag_field("A Full Move, which takes the whole Phase")
    metres: int | None = number_field("How far; all that the move allows by default", None, low=1, high=9999, rare=True)


def _stride(scene: Scene, order: MoveOrder) -> tuple[int, int]:
    """The metres of a move, and the Half Phases that it takes."""
    running = scene[order.actor].sheet.running
    half_move = share(running, 1, 2, up=True)
    metres = order.metres or (running if order.full else half_move)
    if order.toward and not order.away and (left := gap(scene, order.actor, order.toward)):
        metres = min(metres, left)
    return metres, 2 if order.full or metres > half_move else 1


def _move_barred(scene: Scene, order: MoveOrder) -> str | None:
    fighter, (metres, halves) = scene[order.actor], _stride(scene, order)
    if fighter.status.grabbed_by or fighter.status.entangled:
        return f"{fighter} is held fast."
    if fighter.status.prone:
        return f"{fighter} is prone. Type stand."
    if metres > fighter.sheet.running:
        return f"{fighter} can run {fighter.sheet.running} m in a Phase."
    if order.toward == fighter.id:
        return f"{fighter} needs someone else to move toward."
    return unable(scene, fighter, halves)


def _move(scene: Scene, order: MoveOrder) -> Steps[None]:
    fighter, (metres, halves) = scene[order.actor], _stride(scene, order)
    where = ""
    if order.toward:
        distance = scene.distance(fighter, order.toward)
        left = (REACH if distance is None else distance) + (metres if order.away else -metres)
        scene.set_distance(fighter, order.toward, left if left > REACH else None)
        where = f" {'away from' if order.away else 'toward'} {scene[order.toward]}"
        where += f", and is {left:g} m off" if left > REACH else ", and is in reach"
    scene.say(f"{fighter} {'runs' if halves == 2 else 'moves'}{where}.")
    act(scene, fighter.id, halves, "moves instead")
    scene.update(fighter, moved=fighter.status.moved + metres)
    moved_away(scene, fighter.id)
    yield from spend_end(scene, fighter.id, end_to_move(fighter, metres))


def _plan_move(scene: Scene, order: MoveOrder) -> Plan:
    metres, halves = _stride(scene, order)
    end = end_to_move(scene[order.actor], metres) * scene.options.endurance
    return Plan(cost=f"{'Full' if halves == 2 else 'Half'} Phase, {metres} m{f', {end} END' if end else ''}")


class StandOrder(Order):
    breakfall: bool = flag_field("Roll Breakfall to do it as a Zero Phase Action")


def _breakfall(scene: Scene, fighter: Fighter) -> Roll:
    base = fighter.sheet.skill("Breakfall")
    if base is None:
        raise Refusal(f"{fighter} has no Breakfall skill. To add it: set {fighter} skills.Breakfall=12.")
    return scene.check(fighter, "skill", "springs up", THREE_DICE, "Breakfall", base, skill_levels(fighter.sheet, base))


def _stand(scene: Scene, order: StandOrder) -> Steps[None]:
    fighter = scene.update(order.actor, prone=False)
    if order.breakfall:
        rolled = yield from roll(_breakfall(scene, fighter))
        scene.say_roll(f"{fighter} tries Breakfall", rolled, "made" if rolled.success else "failed", cover="")
    scene.say(f"{fighter} stands up.")
    if order.breakfall and rolled.success:
        openings.zero_phase(scene, fighter)
    else:
        act(scene, fighter.id, 1, "stands up instead")


def _plan_stand(scene: Scene, order: StandOrder) -> Plan:
    return Plan((_breakfall(scene, scene[order.actor]),), "Zero Phase, if made") if order.breakfall else Plan()


def _weapons(scene: Scene, order: Order) -> list[Choice]:
    """A dropped one comes first."""
    fighter = scene[order.actor]
    names = sorted((weapon.name for weapon in fighter.sheet.weapons), key=lambda n: n not in fighter.status.dropped)
    return [Choice(name) for name in names]


class DrawOrder(Order):
    weapon: str = choice_field("Which weapon", _weapons, positional=True)


def _draw(scene: Scene, order: DrawOrder) -> None:
    fighter = scene[order.actor]
    if not order.weapon:
        raise Refusal(f"{fighter} has no weapon.")
    scene.put(changed(fighter, last={**fighter.last, "weapon": order.weapon}))
    scene.update(fighter, dropped=tuple(name for name in fighter.status.dropped if name != order.weapon))
    scene.say(f"{fighter} takes up {order.weapon}.")
    act(scene, fighter.id, 1, "takes up a weapon instead")


class AimOrder(Order):
    target: str = target_field("Whom to aim at")


def _aim(scene: Scene, order: AimOrder) -> None:
    fighter, target = act(scene, order.actor, 2, "aims instead"), scene[order.target]
    bonus = Modifier("Set", 1, on=fighter.id, to=("attack",), needs=("ranged",), against=target.id)
    scene.add(changed(bonus, kind=openings.AIM, lasts="next action only"))
    scene.say(f"{fighter} Sets on {target}: +1 OCV.", known_to=(fighter.side,), cover=f"{fighter} waits.")


def _shoots(scene: Scene, fighter: Fighter) -> bool:
    return any(weapon.ranged for weapon in fighter.sheet.weapons)


def _aim_barred(scene: Scene, order: AimOrder) -> str | None:
    return None if _shoots(scene, scene[order.actor]) else f"{scene[order.actor]} has no ranged attack."


class EscapeOrder(Order):
    maneuver: str = choice_field("With which maneuver", with_effect("escape"), positional=True)


def _struggle(scene: Scene, order: EscapeOrder) -> tuple[str, int, str, int]:
    """The two sides of the contest, each with the STR that it adds."""
    fighter = scene[order.actor]
    if fighter.status.grabbed_by not in scene:
        raise Refusal(f"{fighter} is not Grabbed.")
    holder, maneuver = scene[fighter.status.grabbed_by], repertoire(fighter.sheet)[order.maneuver]
    return fighter.id, 5 * martial_dc(fighter, maneuver), holder.id, holder.status.grip


def _escape(scene: Scene, order: EscapeOrder) -> Steps[None]:
    who, bonus, holder, grip = _struggle(scene, order)
    fighter = act(scene, who, 2, "struggles instead")
    scene.say(f"{fighter} struggles against {scene[holder]}.")
    if not (yield from spend_end(scene, who, end_for(fighter.sheet.str, scene.options.str_per_end))):
        return
    if (yield from outmuscles(scene, who, bonus, holder, grip)):
        scene.update(who, grabbed_by="")
        if scene[holder].status.grabbing == who:
            release(scene, holder)
    else:
        scene.say(f"{scene[holder]} holds on.")


def _plan_escape(scene: Scene, order: EscapeOrder) -> Plan:
    who, bonus, holder, grip = _struggle(scene, order)
    rolls = strength_roll(scene, who, bonus), strength_roll(scene, holder, grip)
    if max(len(one.dice.sides) for one in rolls) > 20:
        return Plan(rolls)  # the odds would hold up typing
    mine, theirs = (_body_odds(one) for one in rolls)
    wins = sum((p * q for own, p in mine.items() for other, q in theirs.items() if own > other), Fraction(0))
    return Plan(rolls, odds=(Odds("Breaks free", wins),))


def _body_odds(request: Roll) -> dict[int, Fraction]:
    odds: dict[int, Fraction] = {}
    for chance, rolled in request.results():
        body = rolled.throw.second or 0
        odds[body] = odds.get(body, 0) + chance
    return odds


def _dying(scene: Scene, order: Order) -> list[str]:
    return [one.id for one in scene.fighters if one.status.body <= 0 and not (one.status.stable or is_dead(one))]


class TendOrder(Order):
    patient: str = target_field("Who is dying", _dying)


def _paramedics(scene: Scene, order: TendOrder) -> Roll:
    fighter, patient = scene[order.actor], scene[order.patient]
    wounds = Modifier("wounds", -(max(0, -patient.status.body) // 2), known_to=(patient.side,), surfaces=False)
    base = fighter.sheet.skill("Paramedics") or fighter.sheet.skill("Paramedic") or 8
    return scene.check(fighter, "skill", f"tends {patient}", THREE_DICE, "Paramedics", base, wounds)


def _tend_barred(scene: Scene, order: TendOrder) -> str | None:
    patient = scene[order.patient]
    if patient.id not in _dying(scene, order):
        return f"{patient} is not bleeding to death."
    return out_of_reach(scene, scene[order.actor], patient)


def _tend(scene: Scene, order: TendOrder) -> Steps[None]:
    fighter = act(scene, order.actor, 2, "tends a wound instead")
    rolled = yield from roll(_paramedics(scene, order))
    outcome = "the bleeding stops" if rolled.success else "in vain"
    scene.say_roll(f"{fighter} tends {scene[order.patient]}", rolled, outcome)
    if rolled.success:
        scene.update(order.patient, stable=True)


MOVE = timed(1, _move_barred, name="move", key="m", help="A Half Move, or with full a Full Move", form=MoveOrder,
             resolve=_move, plan=_plan_move, common=True)  # fmt: skip

FOOTWORK = (
    timed(1, lacks("prone", "is not prone"), name="stand", help="Get up", form=StandOrder, resolve=_stand,
          plan=_plan_stand, offered=has("prone")),
    timed(1, name="draw", help="Draw a weapon, or pick up one that was dropped", form=DrawOrder, resolve=_draw,
          offered=lambda scene, fighter: bool(fighter.status.dropped or fighter.sheet.weapons[1:])),
    timed(1, lacks("grabbed_by", "is not Grabbed"), name="escape", help="Break out of a Grab, STR against STR",
          form=EscapeOrder, resolve=_escape, plan=_plan_escape, offered=has("grabbed_by"), length="ends the Phase"),
    timed(2, _aim_barred, name="aim", help="The Set maneuver: +1 OCV on the next shot", form=AimOrder, resolve=_aim,
          offered=_shoots),
    timed(2, _tend_barred, name="tend", aliases=("paramedics",), help="Roll Paramedics to stop someone dying",
          form=TendOrder, resolve=_tend, plan=lambda scene, order: Plan((_paramedics(scene, order),)),
          offered=lambda scene, fighter: bool(_dying(scene, Order()))),
)  # fmt: skip
