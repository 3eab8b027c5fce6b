"""Where fighters stand: reach, flanks and distances. No other file reads or sets a distance."""

from math import ceil

from tierce_engine import Modifier, self_target_refusal
from tierce_sagatafl.options import Options
from tierce_sagatafl.state import Fighter, Scene

FLANKED, FROM_BEHIND = "flanked", "from behind"


def hexes_to_reach(scene: Scene, one: str, other: str) -> int:
    """The hexes that one fighter must cover to have the other in reach. House rule: reach is the next hex."""
    distance = scene.distance(one, other)
    return max(0, ceil(distance) - 1) if distance else 0


def target_refusal(scene: Scene, actor: Fighter, target: Fighter, hexes_moved: int = 0) -> str | None:
    """An attack or a Feint needs someone else, still fighting, and in reach once the action has made its own move."""
    if reason := self_target_refusal(actor.id, target.id):
        return reason
    if target.status.state != "fighting":
        return f"{target} is already out of the fight."
    if (short := hexes_to_reach(scene, actor.id, target.id) - hexes_moved) > 0:
        hexes = f"{short} {'hex' if short == 1 else 'hexes'}"
        return f"{target} is out of reach by {hexes}. Close in first: step {target}, or walk {target}."
    return None


def engaged_foes(scene: Scene, fighter: Fighter, *also: str) -> list[Fighter]:
    """The foes in reach. Where no distance is set, only those who last went for this fighter count, and `also`."""
    return [
        foe
        for foe in scene.foes(fighter)
        if not hexes_to_reach(scene, fighter.id, foe.id)
        and (foe.foe == fighter.id or foe.id in also or scene.distance(fighter, foe) is not None)
    ]


def angle_modifier(options: Options, angle: str) -> Modifier:
    """A defence is harder against the flank or the back (wiki: Temp MA Stunts). The figures are house rules."""
    return Modifier(angle, options.flank_rd if angle == FLANKED else options.behind_rd)


def change_distance(scene: Scene, mover: Fighter, other: Fighter, hexes: int) -> int:
    """Move that many hexes away, or toward if it is negative. Returns the new distance."""
    was = hexes_to_reach(scene, mover.id, other.id) + 1
    if (now := max(1, was + hexes)) != was:
        scene.set_distance(mover, other, now)
    return now


def push_back(scene: Scene, pusher: str, target: str) -> None:
    """Put the target one hex further from whoever moves it."""
    was = max(1, scene.distance(pusher, target) or 1)
    scene.set_distance(pusher, target, was + 1)
