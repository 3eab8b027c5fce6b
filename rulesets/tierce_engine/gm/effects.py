"""The game master's own effects: `effect` and `end`."""

import re
from collections.abc import Iterator
from typing import Any

from tierce_engine.api.fields import (
    Choice,
    Field,
    Typing,
    choice_field,
    flag_field,
    number_field,
    target_field,
    targets_field,
    text_field,
)
from tierce_engine.api.forms import Order, Plan
from tierce_engine.api.map_fields import hexes_field
from tierce_engine.api.scene import AnyScene
from tierce_engine.data.decoding import fold_key
from tierce_engine.data.errors import Refusal
from tierce_engine.data.records import changed
from tierce_engine.data.text import hint, listing, plain, plain_dashes
from tierce_engine.gm.harm import harm_order
from tierce_engine.gm.rolls import named_roll
from tierce_engine.model.effects import Effect, Tick, Upkeep
from tierce_engine.model.log import GM_ONLY, mention
from tierce_engine.model.modifiers import Modifier

_CHANGE = re.compile(r"(?<!\S)(?:([^\W\d][\w.]*?) ?)?([+-]\d{1,4}|[x×*](?:\d{1,3}(?:\.\d{1,3})?|\.\d{1,3}))(?!\S)")


class _WhatField(Field):
    def completions(self, typing: Typing) -> list[str]:
        rules = typing.scene.rules
        return [*(name.replace(" ", "-") for name in rules.known_conditions), *rules.sheet_numbers(), *rules.tags]


def _text(help: str, *, rare: bool = False) -> Any:
    return text_field(help, positional=False, rare=rare)


class _Named(Order):
    who: tuple[str, ...] = targets_field("Whom it is on", required=False)
    what: str = _WhatField(  # type: ignore[assignment]
        "A name, any conditions, and changes such as dr+3 or attack-2",
        blank="",
        default="",
        positional=True,
        required=True,
    )


# `for` cannot be the name of an attribute.
_Timed: Any = type(
    "_Timed", (_Named,), {"for": _text("How long: 5 (turns), 4seg, 3rounds, 1min; left out, until ended")}
)


class EffectOrder(_Timed):  # type: ignore[misc]
    injure: str = _text("Injury on each tick, past armour: 1d")
    damage: str = _text("Damage on each tick, through armour: 1d,burn")
    resist: str = _text("A roll on each tick, which ends it: ht-2")
    heal: str = _text("Healing on each tick", rare=True)
    every: str = _text("How often it ticks; by default, as each of the subject's turns starts", rare=True)
    each: bool = flag_field("A roll to resist spares only that tick", rare=True)
    fade: int = number_field("What its numbers lose on each tick", rare=True)
    source: str = target_field(
        "Whose it is; it ends when that fighter falls", required=False, positional=False, rare=True
    )
    upkeep: int = number_field("What the source pays on each tick", rare=True)
    hurt: bool = flag_field("It ends when the subject is hurt", rare=True)
    area: tuple[str, ...] = hexes_field("Hexes that it fills, in place of a subject", rare=True)
    secret: bool = flag_field("Keep it from the players", rare=True)


def _read(scene: AnyScene, text: str) -> tuple[Effect, list[Modifier]]:
    """The label, conditions, changes and modifiers in text such as 'web blind move-2 attack -4'."""
    rules, text = scene.rules, plain_dashes(plain(text))
    tags = {fold_key(name + plural): name for plural in ("s", "") for name in rules.tags}
    numbers = {fold_key(name): name for name in rules.sheet_numbers()}
    changes: dict[str, int] = {}
    modifiers = []

    def take(found: re.Match[str]) -> str:
        name, amount, key = found[1] or "", found[2], fold_key(found[1] or "")
        add, times = (int(amount), 1.0) if amount[0] in "+-" else (0, float(amount[1:]))
        if rules.difficulty and key == fold_key(rules.difficulty):
            modifiers.append(Modifier("", add, times, to=rules.usual_tags))
            return ""
        is_number = key in numbers and (add or key not in tags)  # a name that is both is a number, unless multiplied
        if not is_number and (key in tags or not name or " " in found[0]):
            if rules.difficulty and tags.get(key) not in rules.not_rolls:
                add = -add  # a bonus helps, so it comes off the difficulty
            modifiers.append(Modifier("", add, times, to=(tags[key],) if key in tags else rules.usual_tags))
            return "" if key in tags else name
        if key not in numbers:
            raise Refusal(
                f"'{name}' is not a number that an effect can change. {hint(name, [*numbers.values(), *rules.tags])}"
            )
        if not add:
            raise Refusal(f"{numbers[key]} can be added to or taken from, but not multiplied.")
        changes[numbers[key]] = changes.get(numbers[key], 0) + add
        return ""

    label = " ".join(_CHANGE.sub(take, text).split())
    words = label.replace(",", " ").split()
    phrases = {
        fold_key(" ".join(words[start:end])) for start in range(len(words)) for end in range(start + 1, start + 4)
    }
    conditions = [name for name in rules.known_conditions if fold_key(name) in phrases]
    conditions = [
        name for name in conditions if not any(name != other and name in other.split() for other in conditions)
    ]
    return Effect(label=label or text, conditions=tuple(conditions), changes=changes), modifiers


def _effects(scene: AnyScene, order: EffectOrder) -> Iterator[tuple[Effect, list[Modifier]]]:
    if not (order.who or order.area):
        raise Refusal("Say whom it is on: effect bo poison injure=1d for=5. For everyone's rolls, use mod.")
    if order.upkeep and not order.source:
        raise Refusal("Say who pays the upkeep: source=NAME.")
    blank, modifiers = _read(scene, order.what)
    if order.area and (modifiers or blank.changes or blank.conditions or order.resist or order.who):
        raise Refusal("An area can do damage, injure or heal. Put anything else on the fighters in it.")
    for who in order.who or ("",):
        _check(scene, order, who or next(iter(scene.fight.fighters), ""))
        time, timer = getattr(order, "for"), scene.effects.every(order.every or "1", who)
        tick = Tick(
            timer=timer, resist=order.resist, resist_each=order.each, damage=order.damage, injure=order.injure,
            heal=order.heal, fade=order.fade,
        )  # fmt: skip
        effect = changed(
            blank,
            subject=who,
            source=order.source,
            lasts=scene.effects.lasting(time, who) if time else None,
            tick=tick if tick != Tick(timer=timer) else None,
            upkeep=Upkeep(scene.effects.every(order.every or "1", order.source), order.upkeep)
            if order.upkeep
            else None,
            needs_source=bool(order.source),
            ends_when_hurt=order.hurt,
            hexes=order.area,
            known_to=GM_ONLY if order.secret else None,
        )
        yield effect, modifiers


def _check(scene: AnyScene, order: EffectOrder, who: str) -> None:
    """Refuse now what would fail only at the first tick."""
    for name in ("damage", "injure"):
        if text := getattr(order, name):
            action, harm = harm_order(scene, name, [who], text)
            next(iter(action.resolve(scene.draft(), harm) or ()), None)
    if order.heal:
        from tierce_engine.gm.healing import heal_fighters

        draft = scene.draft()
        next(heal_fighters(draft, [who], re.sub(r"^\d*d[\d+-]*", "1", order.heal)), None)
    if order.resist and named_roll(scene, who, order.resist).target is None:
        raise Refusal("resist= takes a skill or an attribute, as in resist=ht-2.")


def _told(scene: AnyScene, effect: Effect, modifiers: list[Modifier]) -> str:
    from tierce_engine.effects.describing import how_it_ends, what_it_does

    where = f"on {mention(effect.subject)}" if effect.subject else f"in {listing(effect.hexes, most=4)}"
    details = "; ".join(filter(None, (what_it_does(scene, effect, modifiers), how_it_ends(scene, effect))))
    return f"{effect.label[:1].upper()}{effect.label[1:]} {where}{f': {details}' if details else ''}."


def resolve_effect(scene: AnyScene, order: EffectOrder) -> None:
    for effect, modifiers in list(_effects(scene, order)):
        scene.effects.say(effect, _told(scene, effect, modifiers))
        scene.effects.add(effect, *modifiers)
        if order.secret and (effect.changes or effect.conditions):
            scene.remind(f"{mention(effect.subject)}'s side will see what has changed, but not why or for how long.")


def plan_effect(scene: AnyScene, order: EffectOrder) -> Plan:
    effect, modifiers = next(_effects(scene, order))
    does_nothing = not (modifiers or effect.changes or effect.conditions or effect.tick)
    notes = (_told(scene, effect, modifiers), *["It changes no number; it is only kept track of."] * does_nothing)
    return Plan(notes=notes, area=order.area)


def _labels(scene: AnyScene, order: Order) -> list[Choice]:
    if not scene.fight.effects:
        raise Refusal("No effect is in force. unmod ends a modifier.")
    return [Choice(label) for label in dict.fromkeys(one.label for one in scene.fight.effects.values())]


class EndOrder(Order):
    label: str = choice_field("Which effect", _labels, positional=True, required=True)
    on: tuple[str, ...] = targets_field("Only on these fighters", required=False)


def resolve_end(scene: AnyScene, order: EndOrder) -> None:
    found = [
        one for one in scene.effects.find() if one.label == order.label and one.subject in (order.on or [one.subject])
    ]
    if not found:
        raise Refusal(f"{order.label} is not on {listing([mention(who) for who in order.on], 'or')}.")
    for effect in found:
        scene.effects.end(effect, "the game master ended it")
