"""OCV that applies to a fighter's very next action only: what comes of a Feint, and the Set maneuver."""

from collections.abc import Collection

from tierce_engine import Modifier
from tierce_hero.options import Options
from tierce_hero.state import Fighter, Scene

# Kinds of modifier.
FEINT = "feint"  # the bonus for a Feint that has worked
SEEN_THROUGH = "seen through"  # the penalty for a failed Feint that the opponent noticed
OPENING = "opening"  # the opponent's bonus after a Feint that failed by 4
SET = "aim"

_OF_FEINTS = (FEINT, SEEN_THROUGH, OPENING)
EVERY_KIND = (*_OF_FEINTS, SET)


def waiting(scene: Scene, who: str, kinds: Collection[str] = EVERY_KIND) -> list[Modifier]:
    return [modifier for modifier in scene.in_force if modifier.on == who and modifier.kind in kinds]


def lose(scene: Scene, who: str, reason: str, kinds: Collection[str] = EVERY_KIND) -> None:
    for modifier in waiting(scene, who, kinds):
        scene.end(modifier, reason)


def lost_by_zero_phase(options: Options) -> tuple[str, ...]:
    """The kinds that a Zero Phase Action loses."""
    return () if options.feint_zero_phase else _OF_FEINTS


def after_zero_phase_action(scene: Scene, fighter: Fighter) -> None:
    if kinds := lost_by_zero_phase(scene.options):
        lose(scene, fighter.id, "a Zero Phase Action came first", kinds)


def after_phase(scene: Scene, fighter: Fighter, *, next_has_begun: bool = False) -> None:
    """A Feint is good in its own Phase and the next, for as long as any of that is Held or a Haymaker is coming."""
    status = fighter.status
    phases_over = fighter.turns - 1 if next_has_begun else fighter.turns
    next_phase_came = phases_over > status.feinted_on
    if next_phase_came and scene.in_force and not (status.held or status.haymaker):
        lose(scene, fighter.id, "the next Phase has gone by", (FEINT, SEEN_THROUGH))
