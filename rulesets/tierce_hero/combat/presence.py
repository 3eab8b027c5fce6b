"""Presence Attacks: 1d6 for each 5 PRE, against the better of each target's PRE and EGO. They take no time."""

from fractions import Fraction
from typing import NamedTuple

from tierce_engine import (
    MOST_DICE,
    Action,
    Effect,
    Odds,
    Order,
    Plan,
    Refusal,
    Roll,
    Steps,
    added_in,
    changed,
    number_field,
    roll,
    targets_field,
)
from tierce_hero.character.notation import str_damage
from tierce_hero.combat.conditions import lose_cover
from tierce_hero.combat.injury.dice import DamageDice
from tierce_hero.state import Fighter, Scene, is_out
from tierce_hero.turns.speed_chart import win_right_to_act_first

_KIND = "presence"
_MOST_DICE_FOR_ODDS = 40


class Level(NamedTuple):
    margin: int  # over the target's PRE or EGO
    name: str
    condition: str = ""  # it lasts until the end of the target's next Phase


_LEVELS = (
    Level(30, "cowed", "cowed"),
    Level(20, "awed", "awed"),
    Level(10, "very impressed", "hesitant"),
    Level(0, "impressed"),
)


class PresenceOrder(Order):
    who: tuple[str, ...] = targets_field("Whom to impress; every foe in sight by default", required=False)
    dice: int = number_field("Dice to add or take away for the circumstances", low=-99, high=99)


def _targets(scene: Scene, order: PresenceOrder) -> list[Fighter]:
    named = [scene[who] for who in order.who] or scene.foes(order.actor)
    return [one for one in named if one.id != order.actor and not is_out(one)]


def _resistance(target: Fighter) -> int:
    return max(target.sheet.pre, target.sheet.ego)


def presence_roll(scene: Scene, order: PresenceOrder) -> Roll:
    dice = str_damage(scene[order.actor].sheet.pre).plus(order.dice)  # PRE gives dice as STR does
    if not (dice.dice or dice.half):
        raise Refusal("That leaves no dice to roll.")
    only_the_total = changed(dice, dice=min(dice.dice, MOST_DICE - 1), kind="nnd")
    return Roll(order.actor, "presence", "makes a Presence Attack", _PresenceDice(only_the_total))


class _PresenceDice(DamageDice):
    def __str__(self) -> str:
        return self.damage.amount

    @property
    def example(self) -> str:
        return "the total, or [faces]"


def refusal(scene: Scene, order: PresenceOrder) -> str | None:
    attacker = scene[order.actor]
    if is_out(attacker) or attacker.status.stunned:
        return f"{attacker} is {'Stunned' if attacker.status.stunned else 'Knocked Out'}."
    return None if _targets(scene, order) else "There is nobody to impress."


def resolve(scene: Scene, order: PresenceOrder) -> Steps[None]:
    attacker = scene[order.actor]
    rolled = yield from roll(presence_roll(scene, order))
    scene.say_roll(f"{attacker} makes a Presence Attack", rolled, cover=f"{attacker} makes a Presence Attack.")
    for target in _targets(scene, order):
        level = next((one for one in _LEVELS if rolled.total >= _resistance(target) + one.margin), None)
        scene.say(f"{target} is {level.name if level else 'unmoved'}.")
        if level and target.side != attacker.side:
            _impress(scene, attacker, target, level)


def _impress(scene: Scene, attacker: Fighter, target: Fighter, level: Level) -> None:
    win_right_to_act_first(scene, scene[attacker], target)
    if not level.condition:
        return
    lose_cover(scene, target.id)
    lasts = scene.effects.lasting("1", target)
    effect = Effect(label=level.condition, subject=target.id, kind=_KIND, conditions=(level.condition,), lasts=lasts)
    scene.effects.add(effect)
    if level is _LEVELS[0]:
        scene.leave_to_gm(target, f"{target} is cowed, and may surrender, run away or faint.")


def plan(scene: Scene, order: PresenceOrder) -> Plan:
    request, targets = presence_roll(scene, order), _targets(scene, order)
    if not targets or len(request.dice.sides) > _MOST_DICE_FOR_ODDS:
        return Plan((request,), "no time")
    results, needed = list(request.results()), _resistance(targets[0])

    def chance(level: Level) -> Fraction:
        return sum((share for share, rolled in results if rolled.total >= needed + level.margin), Fraction(0))

    odds = (Odds(f"{targets[0]} {level.name}", chance(level)) for level in reversed(_LEVELS))
    return Plan((request,), "no time", odds=tuple(one for one in odds if one.chance))


PRESENCE = Action(
    name=added_in(2, "presence"),
    help="A Presence Attack; it takes no time",
    form=PresenceOrder,
    resolve=resolve,
    refusal=refusal,
    plan=plan,
    cost=lambda scene, fighter: "no time",
    when="any time",
    overt=True,
)
