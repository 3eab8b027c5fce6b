"""Small rules that every game shares."""

from collections.abc import Callable
from typing import Any

from tierce_engine.api.fields import number_field, target_field
from tierce_engine.api.forms import Action, Order
from tierce_engine.api.scene import AnyScene
from tierce_engine.data.records import changed
from tierce_engine.model.log import mention
from tierce_engine.model.state import Who, id_of
from tierce_engine.model.steps import Ask, Steps, ask


def self_target_refusal(actor: Who, target: Who) -> str:
    """The refusal for a fighter who is his own target, or nothing."""
    return f"{mention(id_of(actor))} needs someone else as a target." if id_of(actor) == id_of(target) else ""


Harm = Callable[[Any, Any, int], Steps[None] | None]


def harm_actions(injure: Harm, damage: Harm | None = None) -> tuple[Action, Action]:
    """The game master's `damage` and `injure`, from functions of the scene, the victim and an amount.

    `damage` is for harm that armour lessens. Left out, it is the same as `injure`.
    """

    class HarmOrder(Order):
        target: str = target_field("Who is hurt")
        amount: int = number_field("How much", positional=True, required=True)

    def action(name: str, help: str, harm: Harm) -> Action:
        def resolve(scene: AnyScene, order: HarmOrder) -> Steps[None] | None:
            return harm(scene, scene[order.target], order.amount)

        return Action(name=name, help=help, form=HarmOrder, resolve=resolve, when="gm")

    return (
        action("damage", "Deal damage, which any armour lessens: damage bo 2d+2", damage or injure),
        action("injure", "Injure, whatever the armour: injure bo 3", injure),
    )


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
