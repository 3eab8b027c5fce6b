"""The OCV that hangs on a fighter's very next action: a Feint's bonus, its two backfires, and Set."""

from collections.abc import Collection

from tierce_engine import Modifier
from tierce_hero.combat.attack.damage_classes import Blow
from tierce_hero.state import Fighter, Scene

FEINT = "feint"
SEEN_THROUGH = "seen through"
OPENING = "opening"  # what a badly failed Feint gives the opponent
AIM = "aim"

OF_FEINTS = (FEINT, SEEN_THROUGH, OPENING)
EVERY_KIND = (*OF_FEINTS, AIM)


def waiting(scene: Scene, who: str, kinds: Collection[str] = EVERY_KIND) -> list[Modifier]:
    return [modifier for modifier in scene.in_force if modifier.on == who and modifier.kind in kinds]


def lose(scene: Scene, who: str, reason: str, kinds: Collection[str] = EVERY_KIND) -> None:
    for modifier in waiting(scene, who, kinds):
        scene.end(modifier, reason)


def forfeited_by(scene: Scene, blow: Blow) -> list[Modifier]:
    """Those that this attack cannot use, and so loses."""
    return [modifier for modifier in waiting(scene, blow.actor) if not modifier.fits(blow.tags, blow.target)]


def zero_phase(scene: Scene, fighter: Fighter) -> None:
    if not scene.options.feint_zero_phase:
        lose(scene, fighter.id, "a Zero Phase Action came first", OF_FEINTS)


def phase_over(scene: Scene, fighter: Fighter) -> None:
    """A Feint is good in its own Phase and the next, for as long as any of that is held or a Haymaker is coming."""
    status = fighter.status
    if scene.in_force and fighter.turns > status.feinted_on and not (status.held or status.haymaker):
        lose(scene, fighter.id, "the next Phase has gone by", (FEINT, SEEN_THROUGH))
