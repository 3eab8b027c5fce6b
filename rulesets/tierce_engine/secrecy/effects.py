"""Who knows of an effect, and of where it came from."""

from collections.abc import Callable, Collection

from tierce_engine.data.records import changed
from tierce_engine.model.effects import Effect
from tierce_engine.model.log import EVERYONE, GM_ONLY, SPECTATORS, Audience, Line, knows
from tierce_engine.model.state import AnyFight
from tierce_engine.secrecy.hiding import as_each_side_sees, has_fog, in_sight, readers_of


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


def hexes_known(fight: AnyFight, sides: Collection[str], effect: Effect) -> tuple[str, ...]:
    """The part of an area that these sides see. The side that made it knows it all."""
    from tierce_engine.secrecy.terrain import in_view

    source = fight.fighters.get(effect.source)
    if not has_fog(fight) or (source and source.side in sides):
        return effect.hexes
    return in_view(fight, sides, effect.hexes)


def told_area(fight: AnyFight, effect: Effect, told: Callable[[Effect], str]) -> Line:
    """A sentence about an area, in which each side reads only the hexes that it knows."""
    audience, line = audience_of_effect(fight, effect), None
    for side in readers_of(fight):
        if knows((side,), audience):
            part = changed(effect, hexes=hexes_known(fight, () if side == SPECTATORS else (side,), effect))
            line = Line(told(part), (side,), line)
    return as_each_side_sees(fight, Line(told(effect), GM_ONLY, line), overt=False)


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
    effect = changed(effect, hexes=hexes_known(fight, sides, effect)) if effect.hexes else effect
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
