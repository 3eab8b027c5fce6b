"""Group orders: one line becomes an ordinary command for each member, to be run on that member's turn."""

from collections.abc import Sequence
from itertools import cycle

from tierce_engine.errors import Refusal
from tierce_engine.forms import Action
from tierce_engine.hand import QUEUE
from tierce_engine.records import to_data
from tierce_engine.scene import AnyScene
from tierce_engine.schedules import Slot
from tierce_engine.state import Command, Queued, Supply
from tierce_table.language import Typed
from tierce_table.orders import FormReader


def members_to_act(scene: AnyScene, group: Sequence[str]) -> list[str]:
    """Those still standing who act together next, in turn order."""
    clock = scene.clock
    now = [Slot(clock.round, clock.segment, clock.up)] if clock.up in scene and not scene.fight.pending else []
    slots = [*now, *scene.rules.schedule.upcoming(scene)]
    slots = [slot for slot in slots if slot.who in group and not scene.rules.is_out(scene[slot.who])]
    standing = [who for who in group if not scene.rules.is_out(scene[who])]
    return list(dict.fromkeys(slot.who for slot in slots if slot[:2] == slots[0][:2])) or standing


def group_command(scene: AnyScene, action: Action, group: Sequence[str], typed: Typed) -> Command:
    """Targets and answers go to the members in order, and repeat if there are fewer. The dice pass down the line."""
    members = members_to_act(scene, group)
    if not members:
        raise Refusal("Nobody in that group is standing.")
    if action.when != "turn":
        raise Refusal(f"{action.name} does not wait for a turn, so give it to one fighter at a time.")
    reader = FormReader(scene, action, members[0], many=True)
    values = reader.read(typed.words[1:])
    if len(reader.targets) > len(members):
        raise Refusal(f"That is {len(reader.targets)} targets, and only {len(members)} of them are yet to act.")
    orders: dict[str, object] = {}
    for who, target, answer in zip(members, cycle(reader.targets or [""]), cycle(typed.answers or [""])):
        command = Command(action.name, who, values | {"target": target} if target else values, typed.forced)
        supply = Supply((answer,) if answer else (), () if orders else typed.dice)
        orders[who] = to_data(Queued(command, supply))
    return Command(QUEUE.name, values={"data": orders})
