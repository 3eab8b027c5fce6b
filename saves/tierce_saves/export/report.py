"""What an export tells, built up from what its reader may know. The formats see nothing else of the fight."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from typing import Any, NamedTuple

from attrs import frozen

from tierce_engine.api.ruleset import AnyRuleset
from tierce_engine.api.scene import Scene
from tierce_engine.data.records import changed
from tierce_engine.data.text import listing, plain
from tierce_engine.model.log import MENTION, Line
from tierce_engine.model.state import AnyFight, Clock
from tierce_engine.secrecy.viewer import Viewer
from tierce_engine.turns.play import guarded
from tierce_saves.save.journal import Journal
from tierce_saves.save.log import facts_in, paragraphs_in

TALLIES = {
    "attacks": "Attacks",
    "hits": "Hits",
    "damage": "Damage rolled",
    "injury": "Injury taken",
    "feints": "Feints",
    "gained": "Gained by feints",
}
_ROUNDS_IN_AN_ENTRY = 5  # play stops after a round with no choice in it, so no entry spans more


@frozen
class Standing:
    """How a fighter stands. Of another side's, a player gets only the words."""

    wounds: str
    out: bool
    notes: tuple[str, ...]
    health: tuple[int, int] | None = None
    numbers: Mapping[str, int] | None = None


@frozen
class LogParagraph:
    """A paragraph of the log. `side` is that of the fighter whom it is about."""

    when: str
    text: str
    side: str
    secret: bool
    feint: bool


@frozen
class Round:
    """Round 0 is the set-up. `standings` are at the round's end; they and `tallies` are by fighter's id."""

    number: int
    name: str
    log: tuple[LogParagraph, ...]
    rolls: tuple[Mapping[str, Any], ...]
    standings: Mapping[str, Standing]
    tallies: Mapping[str, Counter[str]]


@frozen
class SummaryRow:
    """A fighter's summary, as last seen. `tally` is None for a foe."""

    id: str
    name: str
    side: str
    standing: Standing
    gone: bool
    tally: Mapping[str, int] | None

    @property
    def state(self) -> str:
        standing = self.standing
        health = f"{standing.health[0]}/{standing.health[1]}" if standing.health else ""
        words = dict.fromkeys(filter(None, (health, standing.wounds, *standing.notes, "gone" * self.gone)))
        return ", ".join(words)


@frozen
class Report:
    title: str
    ruleset: str
    game: str
    reader: str  # whose view this is; empty for the game master's
    description: str
    round_name: str
    segmented: bool  # a paragraph's `when` says more than its round does
    over: bool
    rounds: tuple[Round, ...]
    fighters: tuple[SummaryRow, ...]  # side by side

    @property
    def subtitle(self) -> str:
        last = self.rounds[-1]
        progress = f"{'ended' if self.over else 'unfinished'} in {last.name}" if last.number else "not begun"
        return " · ".join(
            (self.game, progress, f"as {self.reader} saw it" if self.reader else "the game master's view")
        )


class _Run(NamedTuple):
    """The lines of one paragraph, which may span several entries, and the sides that the reader was on."""

    round: int
    sides: tuple[str, ...] | None
    lines: list[Line]


class _Reading:
    """One pass through a fight, noting whom the reader saw and when."""

    def __init__(self, journal: Journal, eyes: Collection[str] | None) -> None:
        self.rules, self.eyes = journal.rules, eyes
        self.final = journal.shown(journal.head)
        self.runs: list[_Run] = []
        self.last_seen: dict[str, Viewer] = {}
        self.round_ends = {0: self.viewer(journal.shown(0))}
        self.asked = 0  # the paragraph that led to the open question
        before, waiting = 0, None
        for n in journal.path():
            lines, viewer = journal.entry(n).lines, self.viewer(journal.shown(n))
            now = viewer.fight.clock.round
            self._take(lines, before, now, viewer)
            was, waiting = waiting, journal.state(n).pending
            if waiting and (not was or (was.command, was.question) != (waiting.command, waiting.question)):
                self.asked = max(0, len(self.runs) - 1)
            self.round_ends[before] = viewer
            if now:  # whoever was hidden before the start was never in sight
                self._look(viewer)
            before = now
        self._look(self.viewer(self.final))
        seen = {who: viewer.fight.fighters[who] for who, viewer in self.last_seen.items()}
        everyone = {**self.final.gone, **seen} if eyes is None else seen
        self.cast = changed(self.final, fighters=everyone, gone={})  # names as they were last seen

    def viewer(self, fight: AnyFight) -> Viewer:
        if self.eyes is None:
            return Viewer(fight)
        homes = (fight.fighters, fight.gone, self.final.fighters, self.final.gone)
        return Viewer(fight, tuple(next(home[who].side for home in homes if who in home) for who in self.eyes))

    def _look(self, viewer: Viewer) -> None:
        self.last_seen.update((who, viewer) for who, one in viewer.fight.fighters.items() if viewer.sees(one))

    def _take(self, lines: tuple[Line, ...], before: int, now: int, viewer: Viewer) -> None:
        run = self._carried_on(before, viewer) if lines and not lines[0].when else None
        for line in lines:
            if line.when or run is None:
                self.runs.append(run := _Run(self._round_of(line.when, before, now), viewer.sides, []))
            run.lines.append(line)

    def _carried_on(self, round: int, viewer: Viewer) -> _Run | None:
        """The paragraph that an answer belongs to. A secret step since the question must not split it."""
        if not self.runs:
            return None
        asked, *since = self.runs[self.asked :]
        if any((told := viewer.read(line)) and told.text for run in since for line in run.lines):
            self.runs.append(_Run(round, viewer.sides, [Line(when=asked.lines[0].when)]))
        else:
            self.runs.append(self.runs.pop(self.asked))
        self.asked = len(self.runs) - 1
        return self.runs[-1]

    def _round_of(self, stamp: str, before: int, now: int) -> int:
        """An entry that ends a round holds the start of the next as well, and only the stamps tell them apart."""
        schedule = self.rules.schedule
        for number in range(now, max(before, now - _ROUNDS_IN_AN_ENTRY), -1):
            if any(stamp == schedule.stamp(Clock(round=number, segment=n)) for n in range(schedule.segments + 1)):
                return number
        return before


def build_report(journal: Journal, eyes: Collection[str] | None = None) -> Report:
    """The fight up to the head, for the game master or for the player of the fighters whose ids are `eyes`."""
    rules = journal.rules
    with guarded(rules):
        reading = _Reading(journal, eyes)
        rounds = tuple(_rounds(reading))
        rows = list(_rows(reading, rounds))
    sides = list(dict.fromkeys(row.side for row in rows))
    names = Viewer(reading.cast)
    return Report(
        title=plain(reading.final.title) or "Untitled fight",
        ruleset=rules.name,
        game=rules.title,
        reader="" if eyes is None else plain(listing([names.name(who) for who in eyes])) or "a spectator",
        description=reading.viewer(reading.final).gm_only(journal.description, ""),
        round_name=rules.schedule.round_name,
        segmented=rules.schedule.segments > 1,
        over=reading.final.clock.over,
        rounds=rounds,
        fighters=tuple(sorted(rows, key=lambda row: sides.index(row.side))),
    )


def _rounds(reading: _Reading) -> Iterator[Round]:
    """Only the rounds in which the reader learnt something, since the clock could give a hidden turn away."""
    logs: defaultdict[int, list[LogParagraph]] = defaultdict(list, {0: []})
    rolls: defaultdict[int, list[dict[str, Any]]] = defaultdict(list)
    tallies: defaultdict[int, defaultdict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    start = reading.round_ends[0]
    at_start = {who for who, one in start.fight.fighters.items() if start.sees(one)}
    for run in reading.runs:
        viewer = Viewer(reading.cast, run.sides)
        lines = [line for whole in run.lines if (line := viewer.read(whole))]
        if run.round == 0 and run.sides is not None:
            lines = [line for line in lines if at_start.issuperset(MENTION.findall(line.text))]
        counted = [line.facts for line in lines if line.facts.get("event") == "tally"]
        for facts in counted:
            tallies[run.round][facts["by"]].update({word: facts[word] for word in TALLIES if word in facts})
        rolls[run.round] += facts_in(viewer, lines, "roll")
        for paragraph in paragraphs_in(viewer, [changed(line, when="") for line in lines]):
            feint = any(facts.get("feints") for facts in counted)
            logs[run.round].append(
                LogParagraph(plain(run.lines[0].when), paragraph.text, _side(viewer, lines), paragraph.secret, feint)
            )
    numbers = sorted(logs.keys() | tallies.keys() | {number for number, made in rolls.items() if made})
    viewer = start
    for number in numbers:
        viewer = reading.viewer(reading.final) if number == numbers[-1] else reading.round_ends.get(number, viewer)
        seen = [who for who, one in viewer.fight.fighters.items() if viewer.sees(one)]
        standings = {who: _standing(reading.rules, viewer, who) for who in seen}
        name = f"{reading.rules.schedule.round_name} {number}" if number else "Set-up"
        yield Round(number, name, tuple(logs[number]), tuple(rolls[number]), standings, dict(tallies[number]))


def _side(viewer: Viewer, lines: list[Line]) -> str:
    first = next(line for line in lines if line.text)
    found = MENTION.match(first.text)
    fighter = viewer.fight.fighters.get(found[1]) if found and found[1] not in first.unseen else None
    return plain(fighter.side) if fighter else ""


def _standing(rules: AnyRuleset, viewer: Viewer, who: str) -> Standing:
    fighter = viewer.fight.fighters[who]
    summary, out = viewer.summary(Scene(rules, viewer.fight, quiet=True), fighter), rules.is_out(fighter)
    if not viewer.knows_all_of(fighter):
        return Standing(summary.wounds, out, summary.visible)
    notes = (*summary.visible, *summary.private, *["hidden"] * fighter.hidden)
    return Standing(summary.wounds, out, notes, (summary.health, summary.full_health), dict(summary.numbers))


def _rows(reading: _Reading, rounds: tuple[Round, ...]) -> Iterator[SummaryRow]:
    for who, viewer in reading.last_seen.items():
        fighter = viewer.fight.fighters[who]
        counts = [one.tallies[who] for one in rounds if who in one.tallies]
        tally = {word: sum(count[word] for count in counts) for word in TALLIES}
        standing, gone = _standing(reading.rules, viewer, who), who not in rounds[-1].standings
        known = viewer.knows_all_of(fighter)
        yield SummaryRow(who, plain(fighter.name), plain(fighter.side), standing, gone, tally if known else None)
