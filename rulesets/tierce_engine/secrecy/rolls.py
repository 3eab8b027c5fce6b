"""Who may know what of a roll, and of the numbers in it."""

from collections.abc import Callable, Collection
from typing import Any

from tierce_engine.data.records import changed
from tierce_engine.model.dice import RollOver
from tierce_engine.model.log import GM_ONLY, Line, knows
from tierce_engine.model.modifiers import Modifier, Value, reckon
from tierce_engine.model.state import AnyFight
from tierce_engine.model.steps import THE_GM, Roll, Rolled


def _secret(number: Modifier | Value, sides: Collection[str]) -> bool:
    return number.known_to is not None and not knows(sides, number.known_to)


def holds_secrets(value: Value) -> bool:
    """Whether any side might reckon this number differently."""
    for modifier in value.modifiers:
        if modifier.known_to is not None or modifier.part:
            return True
    return value.known_to is not None


def value_known(value: Value, sides: Collection[str], multiply: Callable[[int, float], int]) -> Value:
    """One of a side's own numbers, reckoned again from the modifiers that the side knows of."""
    if _secret(value, sides):
        return Value(value.label, 0, (), 0, value.known_to)
    known = []
    for modifier in value.modifiers:
        if _secret(modifier, sides):
            continue
        if modifier.part:
            sign = 1 if modifier.add == modifier.part.total else -1
            modifier = value_known(modifier.part, sides, multiply).as_modifier(sign, known_to=modifier.known_to)
        known.append(modifier)
    return reckon(value.label, value.base, known, multiply)


def bonus_known(roll: Roll, sides: Collection[str], multiply: Callable[[int, float], int]) -> Roll:
    """A roll-over check with its bonus, and so its dice, as a side reckons them."""
    assert roll.bonus and isinstance(roll.dice, RollOver)
    bonus = value_known(roll.bonus, sides, multiply)
    return roll._replace(bonus=bonus, dice=changed(roll.dice, adds=roll.dice.adds - roll.bonus.total + bonus.total))


def stays_secret(value: Value | None, sides: Collection[str]) -> bool:
    """Whether a target holds a number that these sides must not learn even by rolling against it."""
    if value is None:
        return False
    return _secret(value, sides) or any(not m.surfaces and _secret(m, sides) for m in value.every_modifier())


def is_moot(fight: AnyFight, roll: Roll) -> bool:
    """Whether the roller's side can tell that a roll changes nothing. With no player on it, the game master can."""
    if all(sides == 1 for sides in roll.dice.sides):
        return True
    if roll.moot is None:
        return False
    side = fight.fighters[roll.by].side
    if roll.unseen or not any(one.player for one in fight.fighters.values() if one.side == side):
        return roll.moot(lambda who: True)
    return not stays_secret(roll.target, (side,)) and roll.moot(lambda who: fight.fighters[who].side == side)


def told_roll(fight: AnyFight, lead: str, rolled: Rolled, outcome: str, cover: str | None) -> Line:
    """A roll in words: whole for those who may know it, then the dice alone, then only the outcome."""
    roll, ending = rolled.roll, f", {outcome}." if outcome else "."
    if cover is None:
        cover = "" if roll.unseen else f"{lead}: {outcome}." if outcome else f"{lead}."
    public = Line(cover) if cover else None
    side = GM_ONLY if roll.by == THE_GM else (fight.fighters[roll.by].side,)
    if roll.unseen:
        return Line(f"{lead}: {rolled}{ending}", GM_ONLY, public)
    if stays_secret(roll.target, side):
        shown = rolled.over(knows_target=False) if roll.bonus else f"rolled {roll.dice.show(rolled.throw)}"
        dice_only = Line(f"{lead}: {shown}{ending}", side, public)
        return Line(f"{lead}: {rolled}{ending}", GM_ONLY, dice_only)
    return Line(f"{lead}: {rolled}{ending}", side, public)


def roll_line(fight: AnyFight, rolled: Rolled, typed: bool) -> Line:
    """A roll as facts, for programs."""
    roll, throw = rolled.roll, rolled.throw
    facts: dict[str, Any] = {"event": "roll", "by": roll.by, "kind": roll.kind, "dice": str(roll.dice), "typed": typed}
    facts |= {"result": throw.vague} if throw.vague else {"total": throw.total}
    if throw.faces:
        facts["faces"] = list(throw.faces)
    side = GM_ONLY if roll.unseen or roll.by == THE_GM else (fight.fighters[roll.by].side,)
    if roll.target is None:
        return Line(known_to=side, facts=facts)
    facts["success"] = rolled.success
    if roll.bonus:
        facts |= {"bonus": roll.bonus.total, "degree": rolled.degree}
    whole = facts | {"target": roll.target.total, "workings": list(roll.target.terms)}
    if stays_secret(roll.target, side):
        return Line(known_to=GM_ONLY, facts=whole, cover=Line(known_to=side, facts=facts))
    return Line(known_to=side, facts=whole)
