"""When a tactic Aborts. It goes by its own numbers alone, and never twice running."""

from tierce_engine import DEFENCE, Ask
from tierce_hero.combat.defence.block_and_dodge import blocks_and_dodges
from tierce_hero.combat.defence.dive_for_cover import DIVE
from tierce_hero.state import Scene


def choose_defence(scene: Scene, question: Ask) -> str | None:
    """At a third of full STUN or less: the best Dodge, a Block if OCV is better than that, or a dive from an area."""
    fighter = scene[question.who]
    status, figures = fighter.status, fighter.sheet.figures[scene.options.edition]
    has_acted_since_aborting = status.acted_at > status.lost_at or not status.lost_at
    if question.topic != DEFENCE or status.defending != "no" or not has_acted_since_aborting:
        return None
    if 3 * status.stun > figures.stun:
        return None
    legal = {option.name for option in question.legal}
    worth = {
        key: figures.dcv + one.dcv if one.effect == "dodge" else figures.ocv + one.ocv
        for key, one in blocks_and_dodges(fighter).items()
        if key in legal
    }
    return max(worth, key=worth.__getitem__) if worth else DIVE if DIVE in legal else None
