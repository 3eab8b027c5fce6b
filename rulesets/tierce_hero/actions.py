"""Waiting, defending, and the Zero Phase Actions."""

from collections.abc import Callable, Iterator
from typing import Any

from tierce_engine import (
    Action,
    Choice,
    Order,
    Plan,
    Steps,
    changed,
    choice_field,
    flag_field,
    number_field,
    target_field,
)
from tierce_hero.character.sheet import Levels
from tierce_hero.combat import next_action as openings
from tierce_hero.combat.attack.damage_classes import level_pools
from tierce_hero.combat.combat_values import half
from tierce_hero.combat.defence.question import defences_of, take_up
from tierce_hero.combat.injury.apply import release
from tierce_hero.combat.maneuvers import repertoire, summary_of
from tierce_hero.state import Fighter, Scene
from tierce_hero.turns.phases import act, shake_off, spend, unable, until_next_phase
from tierce_hero.turns.speed_chart import has_phase_at, now

_LENGTHS = ("Zero Phase", "Half Phase", "Full Phase")


def timed(halves: int, why_not: Callable[[Scene, Any], str | None] | None = None, **action: Any) -> Action:
    """An action of a fixed length. Its refusal begins with the lack of time, and its preview has the cost."""
    length = action.pop("length", _LENGTHS[halves])
    rolls = action.pop("plan", lambda scene, order: Plan())

    def refusal(scene: Scene, order: Order) -> str | None:
        return unable(scene, scene[order.actor], halves) or (why_not(scene, order) if why_not else None)

    def plan(scene: Scene, order: Order) -> Plan:
        own: Plan = rolls(scene, order)
        zero = (own.cost or length).startswith("Zero")
        kinds = openings.EVERY_KIND if not zero else () if scene.options.feint_zero_phase else openings.OF_FEINTS
        lost = tuple(f"Loses {modifier}" for modifier in openings.waiting(scene, order.actor, kinds))
        return own._replace(cost=own.cost or length, notes=own.notes + lost)

    return Action(refusal=refusal, plan=plan, cost=lambda scene, fighter: length, **action)


# Waiting


def _pass(scene: Scene, order: Order) -> None:
    fighter = scene[order.actor]
    if fighter.status.stunned and fighter.status.halves == 2 and not scene.out_of_turn:
        shake_off(scene, fighter.id)
        return
    scene.say(f"{fighter} passes.", known_to=(fighter.side,), cover=f"{fighter} waits.")
    openings.lose(scene, fighter.id, f"{fighter} lets it go by", (openings.OPENING,))
    spend(scene, fighter.id)


class HoldOrder(Order):
    after: str = target_field("Come back to it after this fighter's next Phase", required=False)
    last: bool = flag_field("Come back to it just before it would be lost")


def _hold(scene: Scene, order: HoldOrder) -> None:
    fighter = scene[order.actor]
    halves, recall = fighter.status.halves, "last" if order.last or order.after or scene.options.last_call else "never"
    if fighter.status.recall == "now" and has_phase_at(scene, fighter, now(scene) + 1) and not order.after:
        recall = "never"  # that was the last call
    scene.update(fighter, held=halves, halves=0, recall=recall, recall_after=order.after)
    what = f"{'the Phase' if halves == 2 else 'a Half Phase'}{f' for {scene[order.after]}' if order.after else ''}"
    scene.say(f"{fighter} holds {what}.", known_to=(fighter.side,), cover=f"{fighter} waits.")
    scene.end_turn()


def _recover(scene: Scene, order: Order) -> None:
    fighter = act(scene, order.actor, 2, "recovers instead")
    scene.update(fighter, recovering=True)
    scene.say(f"{fighter} takes a Recovery.", known_to=(fighter.side,), cover=f"{fighter} pauses for breath.")
    until_next_phase(scene, fighter.id, half("Recovery"))


# Defending


def with_effect(effect: str) -> Callable[[Scene, Order], Iterator[Choice]]:
    def choices(scene: Scene, order: Order) -> Iterator[Choice]:
        for word, maneuver in repertoire(scene[order.actor].sheet).items():
            if maneuver.effect == effect:
                yield Choice(word, summary_of(maneuver))

    return choices


class DodgeOrder(Order):
    maneuver: str = choice_field("Which Dodge", with_effect("dodge"), positional=True)


class BlockOrder(Order):
    maneuver: str = choice_field("Which Block", with_effect("block"), positional=True)


def _defend(scene: Scene, order: DodgeOrder | BlockOrder) -> Steps[None]:
    fighter = scene[order.actor]
    if fighter.status.lost_at < now(scene):
        act(scene, fighter.id, 2, "defends instead")
    else:  # an Abort has paid for this
        scene.update(fighter, halves=0)
        scene.end_turn()
    maneuver = defences_of(fighter)[order.maneuver]
    cover = f"{fighter} {'dodges' if maneuver.effect == 'dodge' else 'waits'}."
    scene.say(f"{fighter} takes up a {maneuver.name} until the next Phase.", known_to=(fighter.side,), cover=cover)
    yield from take_up(scene, fighter.id, order.maneuver)


# Zero Phase Actions


class LevelsOrder(Order):
    ocv: int = number_field("Levels on OCV", high=999)
    dcv: int = number_field("Levels on DCV", high=999)
    dc: int = number_field("Damage Classes, at two levels each", high=499)


def _levels_short(fighter: Fighter, order: LevelsOrder) -> int:
    pools = level_pools(fighter)
    free = max(0, order.ocv - pools["ocv"]) + max(0, order.dcv - pools["dcv"]) + 2 * order.dc
    return max(0, free - pools["any"])


def _levels_barred(scene: Scene, order: LevelsOrder) -> str | None:
    fighter = scene[order.actor]
    pools = level_pools(fighter)
    if not any(pools.values()):
        return f"{fighter} has no Combat Skill Levels. To add some: set {fighter} levels=3."
    if fighter.status.assigned:
        return f"{fighter} has already assigned levels in this Phase."
    if _levels_short(fighter, order):
        limited = "".join(f", {pools[only]} only for {only.upper()}" for only in ("ocv", "dcv") if pools[only])
        return f"{fighter} has too few levels for that: {sum(pools.values())}{limited}. A DC takes two."
    return None


def _levels(scene: Scene, order: LevelsOrder) -> None:
    fighter = scene[order.actor]
    if short := _levels_short(fighter, order):  # forced, so the sheet must have been wrong
        more = Levels(count=min(99, short))
        scene.put(changed(fighter, sheet=changed(fighter.sheet, levels=(*fighter.sheet.levels, more))))
        scene.say(f"Levels added to {fighter}'s sheet: {more.count}.", known_to=(fighter.side,))
    assigned = {"ocv_levels": order.ocv, "dcv_levels": order.dcv, "dc_levels": order.dc}
    fighter = scene.update(order.actor, assigned=True, dazed=False, **assigned)
    told = ", ".join(f"{what} {n:+}" for what, n in (("OCV", order.ocv), ("DCV", order.dcv), ("DC", order.dc)) if n)
    scene.say(f"{fighter}'s levels: {told or 'none assigned'}.", known_to=(fighter.side,))
    openings.zero_phase(scene, fighter)


class SpeedOrder(Order):
    spd: int = number_field("The SPD to act at", low=1, high=12, positional=True, required=True)


def _too_fast(scene: Scene, order: SpeedOrder) -> str | None:
    fighter = scene[order.actor]
    full = fighter.sheet.figures[scene.options.edition].spd
    return (
        f"{fighter} has only SPD {full}. For an Aid or the like: set {fighter} spd={order.spd}."
        if order.spd > full
        else None
    )


def _speed(scene: Scene, order: SpeedOrder) -> None:
    fighter = scene.update(order.actor, next_spd=order.spd)
    scene.say(f"{fighter} will act at SPD {order.spd} from the next Turn.", known_to=(fighter.side,))
    openings.zero_phase(scene, fighter)


def _release(scene: Scene, order: Order) -> None:
    release(scene, order.actor)
    openings.zero_phase(scene, scene[order.actor])


def lacks(state: str, told: str) -> Callable[[Scene, Order], str | None]:
    return lambda scene, order: None if getattr(scene[order.actor].status, state) else f"{scene[order.actor]} {told}."


def has(state: str) -> Callable[[Scene, Fighter], bool]:
    return lambda scene, fighter: bool(getattr(fighter.status, state))


PLAIN_ACTIONS = (
    Action(name="hold", key="h", help="Keep the Phase, or what is left of it, to act later", form=HoldOrder,
           resolve=_hold, refusal=lambda scene, order: unable(scene, scene[order.actor], 0), common=True),
    timed(1, name="dodge", key="d", help="+3 DCV until the next Phase; out of turn, an Abort", form=DodgeOrder,
          resolve=_defend, length="ends the Phase", common=True),
    timed(1, name="block", key="b", help="Be ready to Block until the next Phase; out of turn, an Abort",
          form=BlockOrder, resolve=_defend, length="ends the Phase", common=True),
    timed(2, name="recover", key="r", help="Regain REC in STUN and END, at half DCV", resolve=_recover, common=True),
    Action(name="pass", key="p", help="Give up what is left of the Phase", resolve=_pass, common=True),
    timed(0, _levels_barred, name="levels", key="l", help="Assign Combat Skill Levels: levels ocv=2 dcv=1",
          form=LevelsOrder, resolve=_levels, offered=lambda scene, fighter: bool(fighter.sheet.levels)),
    timed(0, lacks("grabbing", "holds nobody"), name="release", help="Let go of a Grab", resolve=_release,
          offered=has("grabbing")),
    timed(0, _too_fast, name="speed", help="Choose a SPD for the Turns to come", form=SpeedOrder, resolve=_speed),
)  # fmt: skip
