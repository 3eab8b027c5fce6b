"""On a map: the hexes into which a Shift can put its target, and what becomes of it there."""

from typing import NamedTuple

from tierce_engine import DIRECTIONS, Ask, Hex, Option, Refusal, Steps, added_in, ask, changed, fold
from tierce_sagatafl.combat.movement.routes import board_of
from tierce_sagatafl.state import Fighter, Scene

# Sides clockwise from straight away from the feinter.
_TURNS = {"back": 0, "back-right": 1, "right": 2, "left": -2, "back-left": -1}
_SAFE_DROP = 1  # the most that can be stepped down


class ShiftHex(NamedTuple):
    """One place to Shift a target to, as the feinter's side knows it."""

    direction: int
    hex: Hex
    barred: str = ""
    hazard: str = ""
    falls: bool = False


def shift_hex(scene: Scene, collector: str, target: Fighter, direction: int) -> ShiftHex:
    """House rules: no Shift into a wall or a standing fighter. A pit, a drop and the `hazards` option are hazards."""
    board, draft = board_of(scene), scene.draft()
    hex, known = board.hex_of(target).step(direction), (scene[collector], target, *board.known_to(collector))
    draft.fight = changed(draft.fight, fighters={one.id: one for one in known})
    pushed = board_of(draft).push(target, direction, 1)
    if pushed.fighter:
        return ShiftHex(direction, hex, barred=f"{pushed.fighter} is in the way")
    if not pushed.hexes:
        what = pushed.obstacle.name if pushed.obstacle else "map's edge"
        return ShiftHex(direction, hex, barred=f"the way is blocked ({what})")
    entered = [board.terrain_at(one) for one in board_of(draft).hexes_of(target) if one not in board.hexes_of(target)]
    if pit := next((terrain for terrain in entered if terrain.footing == "none"), None):
        return ShiftHex(direction, hex, hazard=pit.name, falls=True)
    start, end = board.terrain_at(target), board.terrain_at(hex)
    if start.height - end.height > _SAFE_DROP and "stairs" not in (start.footing, end.footing):
        return ShiftHex(direction, hex, hazard="drop", falls=True)
    hazards = set(map(fold, scene.options.hazards))
    return ShiftHex(direction, hex, hazard=next((one.name for one in entered if fold(one.name) in hazards), ""))


def declared_hex(scene: Scene, collector: str, target: Fighter, direction: str, into: str) -> ShiftHex | None:
    """The hex that an order names, outright or by its direction from the feinter. `aside` leaves the choice open."""
    board = board_of(scene)
    if into:
        here, there = board.hex_of(target), board.hex_of(into)
        if here.distance(there) != 1:
            raise Refusal(f"A Shift is one hex, and {there} is not next to {target} in {here}.")
        return shift_hex(scene, collector, target, here.direction_to(there))
    if direction not in _TURNS:
        return None
    return shift_hex(scene, collector, target, (board.away_from(target, collector) + _TURNS[direction]) % 6)


def shift_hexes(scene: Scene, collector: str, target: Fighter, direction: str, into: str) -> list[ShiftHex]:
    """The declared hex, or else all six."""
    declared = declared_hex(scene, collector, target, direction, into)
    return [declared] if declared else [shift_hex(scene, collector, target, one) for one in range(6)]


def hex_refusal(target: Fighter, hexes: list[ShiftHex]) -> str | None:
    if not all(one.barred for one in hexes):
        return None
    if hexes[1:]:
        return f"There is no free hex to Shift {target} into."
    return f"{target} cannot be Shifted {DIRECTIONS[hexes[0].direction]}: {hexes[0].barred}."


def choose_hex(collector: str, target: Fighter, hexes: list[ShiftHex]) -> Steps[ShiftHex]:
    """The feinter picks, and is offered a hazard first."""
    if reason := hex_refusal(target, hexes):
        raise Refusal(reason)
    by_name: dict[str, ShiftHex] = {DIRECTIONS[one.direction]: one for one in hexes}
    options = tuple(
        Option(added_in(2, name), f"{one.hex}, {one.hazard}" if one.hazard else str(one.hex), barred=one.barred)
        for name, one in by_name.items()
    )
    hazards = {name: one.hazard for name, one in by_name.items() if one.hazard}
    listed = ", ".join(f"{name} ({hazard})" for name, hazard in hazards.items())
    prompt = f"Which way is {target} Shifted?" + (f" Hazards: {listed}." if hazards else "")
    answer = yield from ask(Ask(collector, "shift", prompt, options, default=next(iter(hazards), "")))
    return by_name[answer.name]


def move_into(scene: Scene, target: Fighter, place: ShiftHex) -> None:
    """House rules: the target keeps its facing, and a fall leaves it Prone. Someone unseen in the hex stops it."""
    pushed = board_of(scene).push(target, place.direction, 1)
    if pushed.fighter:
        other = scene.put(changed(scene[pushed.fighter], hidden=False))
        text = f"{target} is Shifted against {other}, and stays put."
        scene.say(text, cover=f"{target} is Shifted against someone, and stays put.")
        return
    scene.say(f"{target} is Shifted to {place.hex}{f' ({place.hazard})' if place.hazard else ''}.")
    if place.falls:
        scene.update(target, prone=True)
        scene.say(f"{target} falls Prone.")
    if place.hazard:
        scene.leave_to_gm(target, f"Any harm to {target} from the {place.hazard} is yours to judge: injure {target} N.")
