"""Who knows of an effect, and of where it came from."""

from collections.abc import Collection

from tierce_engine.data.records import changed
from tierce_engine.model.effects import Effect
from tierce_engine.model.log import EVERYONE, SPECTATORS, Audience, knows
from tierce_engine.model.state import AnyFight
from tierce_engine.secrecy.hiding import has_fog, in_sight


def audience_of_effect(fight: AnyFight, effect: Effect) -> Audience:
    if effect.known_to is not None:
        return effect.known_to
    if not effect.subject:
        return _those_who_see_the_area(fight, effect) if effect.hexes and has_fog(fight) else EVERYONE
    involved = (fight.fighters.get(who) or fight.gone.get(who) for who in (effect.subject, effect.source))
    return tuple(dict.fromkeys(fighter.side for fighter in involved if fighter))


def _those_who_see_the_area(fight: AnyFight, effect: Effect) -> Audience:
    from tierce_engine.secrecy.terrain import sides_that_see  # a fight with no map does not pay for this import

    source = fight.fighters.get(effect.source)
    return sides_that_see(fight, effect.hexes, also=source.side if source else "")


def is_secret_effect(fight: AnyFight, effect: Effect) -> bool:
    """Whether an effect is kept from the very side that it is on."""
    subject = fight.fighters.get(effect.subject)
    return not knows((subject.side,) if subject else (SPECTATORS,), audience_of_effect(fight, effect))


def as_known(fight: AnyFight, sides: Collection[str], effect: Effect) -> Effect | None:
    """An effect as these sides know it. What its source pays to keep it up is for that side alone."""
    subject, source = fight.fighters.get(effect.subject), fight.fighters.get(effect.source)
    if not knows(sides or (SPECTATORS,), audience_of_effect(fight, effect)) or (
        subject and not in_sight(fight, sides, subject)
    ):
        return None
    if not effect.source or (source and source.side in sides):
        return effect
    told = effect.source_known_to is None or knows(sides, effect.source_known_to)
    if told and source and in_sight(fight, sides, source):
        return changed(effect, upkeep=None)
    lasts, tick = effect.lasts, effect.tick
    return changed(
        effect,
        source="",
        upkeep=None,
        needs_source=False,
        lasts=lasts and changed(lasts, who=lasts.who and effect.subject),
        tick=tick and changed(tick, timer=changed(tick.timer, who=tick.timer.who and effect.subject)),
    )
