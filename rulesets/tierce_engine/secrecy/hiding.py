"""Hiding a fighter: which sides see it, and what the log may say of it."""

from collections.abc import Collection

from tierce_engine.data.records import changed
from tierce_engine.model.log import GM_ONLY, MENTION, Line, knows
from tierce_engine.model.state import AnyFight, AnyFighter


def in_sight(fight: AnyFight, sides: Collection[str], fighter: AnyFighter) -> bool:
    """Whether any of these sides knows that a fighter is there."""
    return not fighter.hidden or fighter.side in sides


def without_hidden_fighters(fight: AnyFight, line: Line, overt: bool) -> Line:
    """Keep a line about a hidden fighter within that fighter's side.

    An open attack on someone in sight is still told, with 'someone' in place of the name.
    """
    cover = without_hidden_fighters(fight, line.cover, overt) if line.cover else None
    named = [one for name in MENTION.findall(line.text) if (one := fight.fighters.get(name) or fight.gone.get(name))]
    hidden = [fighter for fighter in named if fighter.hidden]
    if not hidden:
        return line if cover is line.cover else changed(line, cover=cover)
    if overt and len(hidden) < len(named):
        return changed(line, cover=cover, unseen=tuple(fighter.id for fighter in hidden))
    sides = tuple({fighter.side for fighter in hidden})
    return changed(line, cover=cover, known_to=sides if len(sides) == 1 and knows(sides, line.known_to) else GM_ONLY)
