"""On a map: what happens at each hex of a move, and what a preview foresees of it."""

from itertools import pairwise

from tierce_engine import Hex, Steps
from tierce_sagatafl.combat.action_points import pay_for_steps, steps_ap
from tierce_sagatafl.combat.movement.move_costs import RISKS_A_FALL, cross_bad_footing, most_hexes
from tierce_sagatafl.combat.movement.routes import board_of, hexes_counted, hexes_covered, part_within
from tierce_sagatafl.combat.movement.tactical_strike import strikers_on_leaving, survives_strikes
from tierce_sagatafl.combat.position import is_bad_footing
from tierce_sagatafl.state import Fighter, Scene


def path_of(scene: Scene, mover: Fighter, action: str) -> list[Hex]:
    """The hexes that a Move Action covers, from the one where it began. Any after those are Steps."""
    start, *way = board_of(scene).moved(mover).path
    return [start, *part_within(scene, way, most_hexes(scene, action))]


def bad_hexes(scene: Scene, mover: Fighter, action: str) -> list[Hex]:
    """The hexes of a Run or a Charge that have bad footing. House rule: one roll, at the first, is for them all."""
    board = board_of(scene)
    path = path_of(scene, mover, action) if action in RISKS_A_FALL else []
    return [hex for hex in path[1:] if is_bad_footing(board.terrain_at(hex))]


def strikers_on_path(scene: Scene, mover: Fighter, action: str) -> list[Fighter]:
    strides = pairwise(path_of(scene, mover, action))
    return list({foe.id: foe for left, to in strides for foe in strikers_on_leaving(scene, mover, left, to)}.values())


def entered(scene: Scene, mover: Fighter, left: Hex) -> Steps[None]:
    """Pay for a Step. In a Move Action, face each Tactical Strike and then mind the footing."""
    board, action = board_of(scene), mover.status.moving
    here = board.hex_of(mover)
    if action in ("", "step") or hexes_covered(scene, mover) > most_hexes(scene, action):
        _step(scene, mover, left, here)
        return
    if strikers := strikers_on_leaving(scene, mover, left, here):
        # House rule: the blow falls in the hex that is being left, once the mover has turned to go.
        board.place(mover, left)
        if not (yield from survives_strikes(scene, mover, strikers)):
            board.halt()
            return
        board.place(mover, here)
    if bad_hexes(scene, mover, action) == [here] and not (yield from cross_bad_footing(scene, mover)):
        board.halt()


def _step(scene: Scene, mover: Fighter, left: Hex, here: Hex) -> None:
    """A defence during a Move Action may have used up the AP for the Steps that were to follow it."""
    board, steps = board_of(scene), hexes_counted(scene, here)
    if mover.status.moving != "step" and steps_ap(scene, mover, steps) > mover.points.left:
        board.place(mover, left)
        board.halt()
    else:
        pay_for_steps(scene, mover, steps)
