"""Small rules that every game shares."""

from collections.abc import Callable
from typing import Any

from tierce_engine.api.scene import AnyScene
from tierce_engine.data.records import changed
from tierce_engine.model.log import mention
from tierce_engine.model.state import Who, id_of
from tierce_engine.model.steps import Ask, Steps, ask


def self_target_refusal(actor: Who, target: Who) -> str:
    """The refusal for a fighter who is his own target, or nothing."""
    return f"{mention(id_of(actor))} needs someone else as a target." if id_of(actor) == id_of(target) else ""


def ask_skill(
    scene: AnyScene,
    who: Who,
    what: str,
    with_level: Callable[[Any, int], Any],
    *,
    usual: int,
    levels: range,
    note: str = "",
    whole_group: bool = False,
) -> Steps[int]:
    """Ask the game master for a level that a sheet lacks, such as `what="Axe skill"`, and keep it on the sheet.

    `with_level` takes the sheet and her answer, and gives the new sheet. With `whole_group`, the members of the
    fighter's group who have the same sheet get it too.
    """
    fighter = scene[who]
    prompt = f"What is {fighter}'s {what}? {note}".strip()
    answer = yield from ask(Ask(fighter.id, "skill", prompt, default=str(usual), numbers=levels, gm=True))
    sheet = with_level(fighter.sheet, answer.number)
    for other in list(scene.fighters):
        is_copy = whole_group and other.group and other.group == fighter.group and other.sheet == fighter.sheet
        if other.id == fighter.id or is_copy:
            scene.put(changed(other, sheet=sheet))
    return answer.number
