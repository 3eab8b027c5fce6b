"""Hiding a fighter: which sides see it, and what the log may say of it."""

from collections.abc import Collection

from tierce_engine.data.records import changed
from tierce_engine.model.log import GM_ONLY, MENTION, SPECTATORS, Line, knows
from tierce_engine.model.state import AnyFight, AnyFighter


def in_sight(fight: AnyFight, sides: Collection[str], fighter: AnyFighter) -> bool:
    """Whether any of these sides knows that a fighter is there. On a map, a member needs a clear line to it."""
    if fighter.side in sides:
        return True
    state = fight.map
    if fighter.hidden or not (state and state.fog) or state.ground.grid.is_open or fighter.id not in state.positions:
        return not fighter.hidden
    seeing = seeing_sides(fight, sides)
    eyes = (one for who, one in state.positions.items() if fight.fighters[who].side in seeing)
    return not seeing or any(state.ground.grid.can_see(eye, state.positions[fighter.id]) for eye in eyes)


def seeing_sides(fight: AnyFight, sides: Collection[str]) -> Collection[str]:
    """Whose eyes are used on a map. A spectator has no side, and borrows the players'."""
    return sides or {one.side for one in fight.fighters.values() if one.player}


def as_each_side_sees(fight: AnyFight, line: Line, overt: bool) -> Line:
    """A line, made fit for sides that cannot see everyone in it."""
    line = _without_hidden_fighters(fight, line, overt)
    if fight.map and fight.map.fog and not fight.map.ground.grid.is_open:
        return _without_those_out_of_sight(fight, line, overt)
    return line


def _without_those_out_of_sight(fight: AnyFight, line: Line, overt: bool) -> Line:
    """Each side may have another view, so those who see less read a cover."""
    cover = _without_those_out_of_sight(fight, line.cover, overt) if line.cover else None
    named = [fight.fighters[who] for who in dict.fromkeys(MENTION.findall(line.text)) if who in fight.fighters]
    everyone = (*dict.fromkeys(one.side for one in fight.fighters.values()), SPECTATORS)
    readers: dict[tuple[str, ...], list[str]] = {}  # by whom they cannot see
    for side in everyone if "*" in line.known_to else line.known_to:
        own = () if side == SPECTATORS else (side,)
        readers.setdefault(tuple(one.id for one in named if not in_sight(fight, own, one)), []).append(side)
    if not any(readers):
        return changed(line, cover=cover)
    for unseen, sides in readers.items():
        if unseen and overt and len(unseen) < len(named):
            cover = Line(line.text, tuple(sides), cover, unseen=unseen)
    return changed(line, known_to=tuple(readers.get((), ())), cover=cover)


def _without_hidden_fighters(fight: AnyFight, line: Line, overt: bool) -> Line:
    """Keep a line about a hidden fighter within that fighter's side.

    An open attack on someone in sight is still told, with 'someone' in place of the name.
    """
    cover = _without_hidden_fighters(fight, line.cover, overt) if line.cover else None
    named = [one for name in MENTION.findall(line.text) if (one := fight.fighters.get(name) or fight.gone.get(name))]
    hidden = [fighter for fighter in named if fighter.hidden]
    if not hidden:
        return line if cover is line.cover else changed(line, cover=cover)
    if overt and len(hidden) < len(named):
        return changed(line, cover=cover, unseen=tuple(fighter.id for fighter in hidden))
    sides = tuple({fighter.side for fighter in hidden})
    return changed(line, cover=cover, known_to=sides if len(sides) == 1 and knows(sides, line.known_to) else GM_ONLY)
