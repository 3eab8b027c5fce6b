"""What is logged when a waiting command runs again after an edit, and comes out otherwise.

A line that was announced either stands, or is corrected to those who read it. A roll that no longer holds gets a
`withdrawn` fact and a tally its opposite, so that neither is counted twice.
"""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence

from tierce_engine.data.records import changed
from tierce_engine.model.log import EVERYONE, GM_ONLY, Line, checksum, mention
from tierce_engine.model.state import AnyFight, Command, Pending
from tierce_engine.secrecy.viewer import Viewer

_Readings = Mapping[tuple[str, ...] | None, Line | None]
"""What each reader gets, by `Viewer.sides`: the game master, each side, and a spectator."""


def retold(fight: AnyFight, job: Pending, run: Sequence[Line]) -> tuple[list[Line], tuple[Line, ...]]:
    """What to log of a waiting command's new run, and all of that run as each reader then has it."""
    old, viewers = job.announced, _viewers(fight)
    standing = _pairs(job.told, [checksum(line) for line in run], {})
    if not old:  # an older save holds only the checksums
        return [line for place, line in enumerate(run) if place not in standing], tuple(run)
    pairs = standing
    for key in (_subject, _public_text):
        pairs = _pairs([key(line) for line in old], [key(line) for line in run], pairs)

    logged: list[Line | None] = []
    announced, new_result = [], False
    for place, line in enumerate(run):
        was = old[pairs[place]] if place in pairs else None
        if line.facts.get("event") == "roll":
            new_result = was is None or _result(was) != _result(line)
        if was is None:
            logged.append(line)
        elif place in standing:
            line = was
        else:
            then = {viewer.sides: viewer.read(was) for viewer in viewers}
            now = {viewer.sides: _reading(viewer, was, line, new_result) for viewer in viewers}
            differ = {sides: _content(then[sides]) != _content(now[sides]) for sides in now}
            taken_back = {
                sides: _withdrawn(one) if one and differ[sides] and (one.facts or not now[sides]) else None
                for sides, one in then.items()
            }
            put_right = {
                sides: (_corrected(one) if then[sides] else one) if one and differ[sides] else None
                for sides, one in now.items()
            }
            logged += _line_for(taken_back), _line_for(put_right)
            line = _line_for(now) or line
        announced.append(line)

    paired = set(pairs.values())
    gone = [_each_layer(line, _withdrawn) for place, line in enumerate(old) if place not in paired]
    # What no longer holds is said after the corrections that explain it, and before anything new.
    news = {id(line) for place, line in enumerate(run) if place not in pairs}
    kept = [line for line in logged if line]
    at = max((place + 1 for place, line in enumerate(kept) if id(line) not in news), default=0)
    return [*kept[:at], *gone, *kept[at:]], tuple(announced)


def cancellation(fight: AnyFight, command: Command, announced: Sequence[Line]) -> list[Line]:
    """Tell whoever read of a cancelled command. Only its own side is told what it was, for it may be a feint."""
    actor = fight.fighters.get(command.actor) or fight.gone.get(command.actor)
    hidden = actor and (actor.hidden or any(actor.id in one.unseen for line in announced for one in _layers(line)))
    whose = f"{mention(command.actor)}'s action" if actor else "the last step"
    others = Line(f"Correction: {whose} is cancelled.", unseen=(command.actor,) if hidden else ())
    readings: dict[tuple[str, ...] | None, Line | None] = {}
    for viewer in _viewers(fight):
        if viewer.is_gm or (actor and actor.id in fight.fighters and viewer.knows_all_of(actor)):
            readings[viewer.sides] = Line(f"The open {command.action} is cancelled.")
        else:
            has_read = any((one := viewer.read(line)) and one.text for line in announced)
            readings[viewer.sides] = others if has_read else None
    facts = (_each_layer(line, _withdrawn) for line in announced if line.facts)
    return [*filter(None, [_line_for(readings)]), *facts]


# Matching the new run with the old


def _pairs(old: Sequence[Hashable], new: Sequence[Hashable], so_far: Mapping[int, int]) -> dict[int, int]:
    """Pair up, in order, the lines that are still free and have the same key. Gives the old place for each new one."""
    pairs, taken = dict(so_far), set(so_far.values())
    free: defaultdict[Hashable, deque[int]] = defaultdict(deque)
    for place, key in enumerate(old):
        if key is not None and place not in taken:
            free[key].append(place)
    for place, key in enumerate(new):
        if place not in pairs and free[key]:
            pairs[place] = free[key].popleft()
    return pairs


def _subject(line: Line) -> Hashable:
    """What a line is about: whose roll it is, or its words as far as the first colon or number."""
    if line.facts:
        return (line.facts.get("by"), line.facts.get("kind")) if line.facts.get("event") == "roll" else None
    found = re.match(r"(?:⟦[^⟧]*⟧|[^:(\d])*", line.text)
    return found and found[0]


def _public_text(line: Line) -> str | None:
    return [*_layers(line)][-1].text or None


def _result(line: Line) -> object:
    return [line.facts.get(key) for key in ("total", "result", "success")]


def _content(line: Line | None) -> object:
    return line and (line.text, line.facts)


def _layers(line: Line | None) -> Iterator[Line]:
    while line:
        yield line
        line = line.cover


# What each reader is told


def _viewers(fight: AnyFight) -> list[Viewer]:
    sides = dict.fromkeys(one.side for one in (*fight.fighters.values(), *fight.gone.values()))
    return [Viewer(fight), *(Viewer(fight, (side,)) for side in sides), Viewer(fight, ())]


def _reading(viewer: Viewer, old: Line, new: Line, new_result: bool) -> Line | None:
    """What a reader should now have of a changed line. `new_result` says that the latest roll has another result."""
    was, now = viewer.read(old), viewer.read(new)
    if was and not now and _content(was) in map(_content, _layers(new)):
        return was  # somebody in it has hidden since
    if now and not was and _content(now) in map(_content, _layers(old)):
        return None  # somebody in it was hidden at the time
    if not (now and _shows_secret(viewer, was, now)):
        return now
    if not new_result:
        return was
    if now.facts:
        return Line(facts={key: value for key, value in now.facts.items() if key not in ("target", "workings")})
    return viewer.read(now.cover) if now.cover else None


def _shows_secret(viewer: Viewer, was: Line | None, now: Line) -> bool:
    """Whether a correction would be the first that a reader hears of a secret modifier."""

    def names(line: Line | None, label: str) -> bool:
        words = " ".join((line.text, *line.facts.get("workings", ()))) if line else ""
        return bool(re.search(rf"(?<!\w){re.escape(label)}(?!\w)", words))

    secrets = (one.label for one in viewer.fight.modifiers.values() if not viewer.sees(one))
    return any(names(now, label) and not names(was, label) for label in secrets)


def _corrected(line: Line) -> Line:
    return changed(line, text=f"Correction: {line.text}") if line.text else line


def _withdrawn(line: Line) -> Line:
    if line.text:
        return changed(line, text=f'Correction: "{line.text.removesuffix(".")}" no longer holds.')
    if line.facts.get("event") == "tally":
        return changed(line, facts={key: -n if isinstance(n, int) else n for key, n in line.facts.items()})
    return changed(line, facts={**line.facts, "event": "withdrawn"}) if line.facts else line


def _each_layer(line: Line, change: Callable[[Line], Line]) -> Line:
    return changed(change(line), cover=line.cover and _each_layer(line.cover, change))


def _line_for(readings: _Readings) -> Line | None:
    """One line with its covers, of which each reader gets what `readings` says."""

    def bare(line: Line | None) -> Line | None:
        return line and Line(line.text, EVERYONE, None, line.facts, unseen=line.unseen)

    whole = public = bare(readings[()])
    for sides, reading in readings.items():
        if sides and (own := bare(reading)) != public:
            whole = changed(own or Line(), known_to=sides, cover=whole)
    gm = bare(readings[None])
    return whole if gm == bare(whole) else changed(gm or Line(), known_to=GM_ONLY, cover=whole)
