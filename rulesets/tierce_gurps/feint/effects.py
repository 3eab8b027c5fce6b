"""The penalty that a feint, Beat or Ruse leaves in force, and what ends it early (B365, MA100-101)."""

from functools import partial

from tierce_engine import EVERYONE, FIRST_USE, Modifier
from tierce_gurps.feint.contest import FEINT_NAMES, Contest
from tierce_gurps.state import Fighter, Scene


def impose_penalty(scene: Scene, contest: Contest, won_by: int) -> int:
    """Put the result in force, and return the penalty that is left after Evaluate and Style Familiarity."""
    actor, target, name = contest.actor, contest.target, FEINT_NAMES[contest.kind]
    penalty = max(0, won_by - contest.offset)
    if not penalty:
        return 0
    known_to = EVERYONE if contest.kind == "beat" else scene.side_of(actor)
    modifier = partial(Modifier, add=-penalty, on=target, owner=actor, known_to=known_to)
    if contest.kind == "beat" and not contest.defensive:
        # A Beat lowers one defence against everyone, and of two Beats only the larger counts.
        tags, until = contest.beaten_tags, scene.end_of_next_turn(actor)
        scene.add(modifier(name, kind="beat", to=tags[:1], needs=tags[1:], until=until, stacks=False))
        return penalty
    kind = "defensive feint" if contest.defensive else "feint"
    for older in scene.modifiers(kind, on=target, owner=actor):
        scene.end(older, "a new one takes its place")
    until = scene.end_of_this_turn() if contest.at_once else scene.end_of_next_turn(actor)
    if contest.defensive:
        # A defensive feint lowers the target's next attack on the feinter.
        scene.add(modifier(f"defensive {name}", kind=kind, to=("attack",), against=actor, until=(FIRST_USE, *until)))
    else:
        # A feint or Ruse lowers every defence, but only against the feinter.
        scene.add(modifier(name, kind=kind, to=("defence",), against=actor, until=until))
    return penalty


def lose_track_of_feinted_foes(scene: Scene, feinter: Fighter) -> None:
    """A feint outlasts the foe's running or turning, but not the feinter's losing sight of him on a map."""
    board = scene.space.map
    for feint in scene.modifiers("feint", owner=feinter):
        if board and feint.on in scene and not board.has_line(feinter, feint.on):
            scene.end(feint, f"{feinter} has lost track of the foe")


def lose_feints(scene: Scene, who: Fighter, reason: str) -> None:
    """A feint is no use to someone who cannot attack. A Beat and a defensive feint stand."""
    for feint in scene.modifiers("feint", owner=who):
        scene.end(feint, reason)
    if declared := scene[who].status.declared:
        scene.update(who, declared=tuple(feint for feint in declared if feint.defensive))
