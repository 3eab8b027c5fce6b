"""The question about what is left to the game master. It never stands in the way of her next command."""

from tierce_engine.api.forms import Action
from tierce_engine.api.scene import AnyScene
from tierce_engine.data.errors import Refusal
from tierce_engine.model.steps import Ask, Roll
from tierce_engine.turns.machine import RULING
from tierce_table.language.meaning import meaning
from tierce_table.language.syntax import split
from tierce_table.seats import GM

CLOSED = "What was left to you is closed with no effect."
_LEAVE_IT_OPEN = ("roll", "note", "announce")


def is_ruling(request: Roll | Ask | None) -> bool:
    return isinstance(request, Ask) and request.topic == RULING


def goes_past_ruling(scene: AnyScene, line: str, request: Roll | Ask | None) -> bool:
    """Whether a line is meant for what comes after the question: the next turn, or the next question."""
    if not (isinstance(request, Ask) and is_ruling(request)):
        return False
    try:
        typed = split(line, [fighter.name for fighter in scene.fighters])
    except Refusal:
        return False
    first = typed.words[0].text if typed.words else ""
    is_answer = first.lower() in ("", "default", *(option.name for option in request.options))
    if is_answer and not typed.actor and (first or not typed.dice):
        return False
    try:
        meant = meaning(scene, GM, typed, None)
    except Refusal:
        return True
    is_bare_roll = first.lower() == "roll" and not typed.words[1:]
    return is_bare_roll or bool(meant.action and (meant.action.when != "gm" or meant.action.name == "start"))


def settles_ruling(scene: AnyScene, action: Action) -> bool:
    """One command of hers is the ruling, unless she has asked for more."""
    ruling = scene.fight.ruling
    return action.when == "gm" and action.name not in _LEAVE_IT_OPEN and bool(ruling and not ruling.held)
