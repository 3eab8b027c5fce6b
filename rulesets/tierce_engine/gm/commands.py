"""The game master's hand: the words that every ruleset has."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any

from tierce_engine.api.fields import (
    Choice,
    choice_field,
    number_field,
    pairs_field,
    target_field,
    targets_field,
    text_field,
)
from tierce_engine.api.forms import Action, Order
from tierce_engine.api.ruleset import AnyRuleset
from tierce_engine.api.scene import AnyScene
from tierce_engine.data.decoding import fold_key, from_data, spellings
from tierce_engine.data.errors import Refusal
from tierce_engine.data.records import changed, to_data
from tierce_engine.data.text import fold, listing, plain
from tierce_engine.gm.editing import edited_fighter, edited_options, nested, with_sheet
from tierce_engine.gm.modifiers import MOD, UNMOD, release_modifiers
from tierce_engine.gm.roster import Role, enrolled, read_fighters, read_sheet
from tierce_engine.model.log import GM_ONLY
from tierce_engine.model.state import AnyFighter, Queued
from tierce_engine.model.steps import Steps


def _start(scene: AnyScene, order: Order) -> None:
    clock = scene.clock
    if not scene.fighters:
        raise Refusal("There is nobody to fight. Add someone first: add Ana player=yes.")
    if clock.stage == "setup":
        scene.set_clock(stage="round_start")
    elif clock.over:
        scene.set_clock(over=False)
    elif clock.stage != "round_start":
        raise Refusal("The fight has already begun.")


def _pass(scene: AnyScene, order: Order) -> None:
    scene.say(f"{scene[order.actor]} passes.")
    scene.rules.schedule.skip(scene)


class AddOrder(Order):
    name: str = text_field("A name, or a stock fighter's", required=True)
    keys: Mapping[str, Any] = pairs_field("Any key of an encounter file: count=3 side=foes")


def _name_and_keys(order: AddOrder) -> tuple[str, dict[str, Any]]:
    """Takes a count and bare switches out of the name: `8 Bandit`, `Bandit x8 hidden`."""
    words, keys = order.name.split(), nested(order.keys)
    given = {spellings(Role).get(fold_key(word), fold_key(word)) for word in keys}
    while words[1:]:
        last = words[-1]
        # A Lute Player is no player, but someone meant to be hidden must never be announced.
        if (last in ("player", "mook") or last.lower() == "hidden") and last.lower() not in given:
            keys[words.pop().lower()] = True
        elif "count" not in given and re.fullmatch(r"[x×]\d+", last):
            keys["count"] = words.pop()[1:]
        elif "count" not in given and re.fullmatch(r"\d+[x×]?", words[0]):
            keys["count"] = words.pop(0).rstrip("x×")
        else:
            break
        given.update(keys)
    return " ".join(words), keys


def _add(scene: AnyScene, order: AddOrder) -> Steps[None]:
    name, keys = _name_and_keys(order)
    given = {fold_key(word) for word in keys}
    kin = [one for one in (*scene.fighters, *scene.fight.gone.values()) if fold(one.group) == fold(name)]
    name = name.title() if name.islower() else name
    if kin:  # reinforcements: the next numbers of the group, with its side, and its sheet unless one is named
        model = kin[-1]
        name, like = model.group, {"count": 1, "side": model.side, "mook": model.mook, "defence": model.defence}
        keys = {word: value for word, value in like.items() if word not in given} | keys
    elif "stock" not in given and any(fold(stock) == fold(name) for stock in scene.rules.stock()):
        keys["stock"] = name
    base = to_data(kin[-1].sheet) if kin and "stock" not in given else {}
    newcomers = read_fighters(scene.rules, scene.fight, {"name": name} | keys, base)
    scene.fight = enrolled(scene.fight, newcomers)
    scene.say(f"{_names(newcomers)} {'join' if newcomers[1:] else 'joins'} the fight.")
    if "stock" not in given and (kin or "stock" in keys):
        stock = f"the stock {name.lower()}'s; stock=none starts blank"
        scene.remind(f"The sheet is like {kin[-1]}'s." if kin else f"The sheet is like {stock}.")
    if scene.clock.stage not in ("setup", "round_start"):
        for fighter in newcomers:
            yield from scene.rules.schedule.admit(scene, fighter) or ()


class FightersOrder(Order):
    who: tuple[str, ...] = targets_field("Fighters, a group or a side")


def _names(fighters: list[AnyFighter]) -> str:
    """A list of fighters, with a run of numbered copies cut short: 'Ana and Bandit 1 to Bandit 5'."""
    runs: list[list[AnyFighter]] = []
    for fighter in fighters:
        if runs and _follows(runs[-1][-1], fighter):
            runs[-1].append(fighter)
        else:
            runs.append([fighter])
    return listing([name for run in runs for name in ([_span(run[0], run[-1])] if run[3:] else map(str, run))])


def _span(first: AnyFighter, last: AnyFighter) -> str:
    """Plain names still read as a run after one is changed, but only a mention keeps a hidden fighter secret."""
    return f"{first} to {last}" if first.hidden else f"{first.name} to {last.name}"


def _follows(one: AnyFighter, other: AnyFighter) -> bool:
    stem, _, number = one.name.rpartition(" ")
    return number.isdecimal() and other.name == f"{stem} {int(number) + 1}" and one.hidden == other.hidden


def _remove(scene: AnyScene, order: FightersOrder) -> Steps[None]:
    leaving = set(order.who)
    for who in order.who:
        scene.say(f"{scene[who]} leaves the fight.")
        yield from scene.rules.removed(scene, scene[who]) or ()
    release_modifiers(scene, leaving)
    fight = scene.fight
    scene.fight = changed(
        fight,
        fighters={who: fighter for who, fighter in fight.fighters.items() if who not in leaving},
        gone={**fight.gone, **{who: fight.fighters[who] for who in order.who}},
        distances={pair: far for pair, far in fight.distances.items() if leaving.isdisjoint(pair.split())},
    )


def _hide(scene: AnyScene, order: FightersOrder) -> None:
    fighters = [scene.put(changed(scene[who], hidden=True)) for who in order.who]
    scene.say(f"Hidden: {_names(fighters)}.")


def _reveal(scene: AnyScene, order: FightersOrder) -> None:
    fighters = [scene.put(changed(scene[who], hidden=False)) for who in order.who]
    scene.say(f"{_names(fighters)} {'come' if fighters[1:] else 'comes'} into sight.")


class SetOrder(Order):
    who: tuple[str, ...] = targets_field("Fighters, a group or a side; nobody for an option", required=False)
    keys: Mapping[str, Any] = pairs_field("hp=5, hp-=2, skills.Feint=14, dice=real")


def _set(scene: AnyScene, order: SetOrder) -> Steps[None]:
    if not order.keys:
        raise Refusal("set needs a value: set bo hp=5, or for an option set name=value.")
    said = plain(" ".join(f"{word}={value}" for word, value in order.keys.items()))
    before = [scene[who] for who in order.who] or list(scene.fighters)
    if order.who:
        for fighter in before:
            scene.put(edited_fighter(scene, fighter, order.keys))
        sides = scene.side_of(*before)
        scene.say(f"Set for {_names(before)}: {said}.", known_to=sides if len(sides) == 1 else GM_ONLY)
    else:
        options = {word: value for word, value in order.keys.items() if fold_key(word) != "title"}
        theirs = (Role, scene.rules.status_type, scene.rules.sheet_type)
        for word in options:
            name = fold_key(word.partition(".")[0].rstrip("+-"))
            if name not in spellings(scene.rules.options_type) and any(name in spellings(kind) for kind in theirs):
                raise Refusal(f"Say whose {word} it is: set NAME {word}={options[word]}, or set all.")
        title = next((from_data(str, order.keys[word]) for word in order.keys if word not in options), None)
        scene.fight = changed(scene.fight, options=edited_options(scene, options), title=title or scene.fight.title)
        scene.remind(f"Set: {said}.")
    for fighter in before:
        yield from scene.rules.edited(scene, fighter) or ()


class ResheetOrder(Order):
    who: tuple[str, ...] = targets_field("Who gets the new sheet")
    keys: Mapping[str, Any] = pairs_field("sheet=FILE or stock=NAME, and any keys to lay over it")


def _resheet(scene: AnyScene, order: ResheetOrder) -> Steps[None]:
    if not order.keys:
        raise Refusal("resheet needs a sheet: resheet ana sheet=ana.gcs, or resheet b1 stock=NAME.")
    sheet = read_sheet(scene.rules, nested(order.keys))
    for before in [scene[who] for who in order.who]:
        scene.put(with_sheet(scene, before, sheet))
        scene.say(f"{before} has a new sheet.", known_to=scene.side_of(before))
        yield from scene.rules.edited(scene, before) or ()


class DistanceOrder(Order):
    one: tuple[str, ...] = targets_field("A fighter, a group or a side")
    other: tuple[str, ...] = targets_field("Another fighter, group or side")
    distance: int | None = number_field("How far apart; leave it out for within reach", None, positional=True)


def _distance(scene: AnyScene, order: DistanceOrder) -> None:
    scene.set_distances(((one, other) for one in order.one for other in order.other if one != other), order.distance)
    apart = "within reach" if order.distance is None else f"{order.distance} {scene.rules.distance_unit}".strip()
    first, second = ([scene[who] for who in group] for group in (order.one, order.other))
    scene.say(f"From {_names(first)} to {_names(second)}: {apart}.")


class ReorderOrder(Order):
    who: tuple[str, ...] = targets_field("Who moves in the turn order")
    place: str = choice_field("Where to", ("before", "after", "first", "last"), positional=True, required=True)
    other: str = target_field("Before or after whom", required=False)


def _reorder(scene: AnyScene, order: ReorderOrder) -> None:
    ids = [fighter.id for fighter in scene.rules.schedule.order(scene)]
    moved, rest = [one for one in ids if one in order.who], [one for one in ids if one not in order.who]
    if order.place in ("first", "last"):
        at, where = 0 if order.place == "first" else len(rest), order.place
    elif order.other in rest:
        at, where = rest.index(order.other) + (order.place == "after"), f"{order.place} {scene[order.other]}"
    else:
        raise Refusal(f"Name someone else to go {order.place}: order bo {order.place} ana.")
    scene.fight = changed(scene.fight, order=(*rest[:at], *moved, *rest[at:]))
    scene.say(f"{_names([scene[who] for who in moved])} now {'go' if moved[1:] else 'goes'} {where}.")


class NoteOrder(Order):
    text: str = text_field("What to write in the log", required=True)


def _note(scene: AnyScene, order: NoteOrder) -> None:
    scene.remind(f"Note: {plain(order.text)}")


def _announce(scene: AnyScene, order: NoteOrder) -> None:
    scene.say(plain(order.text))


def _tactics(scene: AnyScene, order: Order) -> list[Choice]:
    return [*(Choice(tactic.name, tactic.help) for tactic in scene.rules.tactics), Choice("off", "Take them back")]


class AutoOrder(Order):
    who: tuple[str, ...] = targets_field("Fighters, a group or a side")
    tactic: str = choice_field("How they fight", _tactics, positional=True)


def _auto(scene: AnyScene, order: AutoOrder) -> None:
    tactic = "" if order.tactic == "off" else order.tactic
    fighters = [scene.put(changed(scene[who], tactic=tactic)) for who in order.who]
    scene.remind(f"{_names(fighters)}: {f'played by the {tactic} tactic' if tactic else 'yours again'}.")


class CancelOrder(Order):
    who: tuple[str, ...] = targets_field("Whose; everyone's if left out", required=False)


def _cancel(scene: AnyScene, order: CancelOrder) -> None:
    dropped = [who for who in scene.fight.queued if who in order.who or not order.who]
    if not dropped:
        raise Refusal("There is no such order waiting. To take back an open action, type undo.")
    scene.fight = changed(scene.fight, queued={k: v for k, v in scene.fight.queued.items() if k not in dropped})
    scene.remind(f"Orders cancelled for {_names([scene[who] for who in dropped])}.")


class DataOrder(Order):
    data: Mapping[str, Any] = pairs_field("Filled in by the table")


def _queue(scene: AnyScene, order: DataOrder) -> None:
    orders = {who: from_data(Queued, queued, trusted=True) for who, queued in order.data.items()}
    scene.fight = changed(scene.fight, queued={**scene.fight.queued, **orders})
    action = next(iter(orders.values())).command.action
    scene.remind(f"Orders for {_names([scene[who] for who in orders])}: {action}.")


def _reroll(scene: AnyScene, order: DataOrder) -> None:
    scene.fight = changed(scene.fight, salt=order.data["salt"])
    scene.remind("New dice from here on.")


def _word(name: str, help: str, resolve: Any, form: type[Order] = Order, **more: Any) -> Action:
    return Action(name=name, help=help, resolve=resolve, form=form, when="gm", **more)


PASS = Action(name="pass", help="Do nothing this turn", resolve=_pass, key="p", common=True)

GM_ACTIONS = (
    _word("start", "Begin the fight, or play on after it is over", _start),
    _word("add", "Bring in fighters: add Bandit count=3 st=11", _add, AddOrder),
    _word("remove", "Take fighters out of the fight", _remove, FightersOrder),
    _word("hide", "Hide fighters from the other sides", _hide, FightersOrder),
    _word("reveal", "Bring hidden fighters into sight", _reveal, FightersOrder),
    _word("set", "Change any value of a fighter, or an option", _set, SetOrder),
    _word("resheet", "Give a fighter a new sheet, keeping label and wounds", _resheet, ResheetOrder),
    _word("distance", "Set how far apart fighters are", _distance, DistanceOrder),
    _word("order", "Move fighters in the turn order", _reorder, ReorderOrder, aliases=("reorder",)),
    MOD,
    UNMOD,
    _word("note", "Write in the log, for your eyes only", _note, NoteOrder),
    _word("announce", "Write in the log, for everyone", _announce, NoteOrder),
    _word("auto", "Hand fighters to a tactic, or take them back", _auto, AutoOrder, aliases=("tactic",)),
    _word("cancel", "Drop group orders that are still waiting", _cancel, CancelOrder),
)

# The table issues these itself. A space in the name keeps them from being typed.
QUEUE = _word("group order", "", _queue, DataOrder)
REROLL = _word("new dice", "", _reroll, DataOrder)


@cache
def actions_of(rules: AnyRuleset) -> Mapping[str, Action]:
    """The ruleset's actions, then those of the engine's that it has not replaced."""
    actions = {action.name: action for action in rules.actions}
    return actions | {
        action.name: action for action in (PASS, *GM_ACTIONS, QUEUE, REROLL) if action.name not in actions
    }
