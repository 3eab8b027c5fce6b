"""The log as one reader may know it: paragraphs for people and events for programs."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from attrs import frozen

from tierce_engine.lines import MENTION, Line
from tierce_engine.records import changed
from tierce_engine.state import AnyFight, AnyFighter
from tierce_engine.words import plain
from tierce_saves.journal import Journal


@frozen
class Paragraph:
    """What one action or one step of the clock came to. Only the game master's have a `number`, for `fix`."""

    when: str
    text: str
    number: int = 0
    secret: bool = False  # no player reads any of it


class Witness(NamedTuple):
    """Someone who follows a fight, knowing what these `sides` know. None is the game master, who knows all."""

    fight: AnyFight
    sides: tuple[str, ...] | None = None

    def sees(self, fighter: AnyFighter) -> bool:
        return not fighter.hidden or self.knows_all_of(fighter)

    def knows_all_of(self, fighter: AnyFighter) -> bool:
        return self.sides is None or fighter.side in self.sides

    def name(self, fighter_id: str, unseen: Iterable[str] | None = None) -> str:
        """A fighter's name, or 'someone' if it is hidden now or, in an old line, was then."""
        fighter = self.fight.fighters.get(fighter_id) or self.fight.gone.get(fighter_id)
        if fighter is None:
            return "someone"
        hidden = fighter.hidden if unseen is None else fighter_id in unseen
        return "someone" if hidden and not self.knows_all_of(fighter) else fighter.name

    def words(self, text: str, unseen: Iterable[str] | None = None) -> str:
        """Text with names in place of mentions."""
        named = plain(MENTION.sub(lambda found: self.name(found[1], unseen), text))
        return "S" + named[1:] if named.startswith("someone") else named

    def read(self, line: Line) -> Line | None:
        return line if self.sides is None else line.read_by(self.sides)

    def paragraphs(self, lines: Iterable[Line], number: int = 0) -> list[Paragraph]:
        """One entry's paragraphs. The first has no `when` if it carries on from the entry before."""
        found: list[Paragraph] = []
        when, gm = "", self.sides is None
        players = {one.side for one in self.fight.fighters.values() if one.player} if gm else ()
        for whole in lines:
            when, line = whole.when or when, self.read(whole)
            if line and line.text:
                text = self.words(line.text, line.unseen)
                secret = gm and whole.read_by(players) is None
                if when or not found:
                    found.append(Paragraph(when, text, number if gm else 0, secret))
                else:
                    found[-1] = _joined(found[-1], Paragraph("", text, 0, secret))
                when = ""
        return found

    def facts(self, lines: Iterable[Line], event: str) -> Iterator[dict[str, Any]]:
        """The 'roll' or 'tally' facts among some lines, with the fighter by name."""
        for whole in lines:
            line = self.read(whole)
            if line and line.facts.get("event") == event:
                facts = {**line.facts, "by": self.name(str(line.facts.get("by")), ())}
                if isinstance(terms := facts.get("workings"), list | tuple):
                    facts["workings"] = [self.words(str(term)) for term in terms]
                yield facts

    def events(self, lines: Iterable[Line]) -> Iterator[dict[str, Any]]:
        """One entry as `--json` gives it: its rolls, then its text."""
        lines = list(lines)
        yield from self.facts(lines, "roll")
        yield from ({"event": "log", "text": paragraph.text} for paragraph in self.paragraphs(lines))

    def log(self, journal: Journal, head: int, most: int | None = None) -> list[Paragraph]:
        """The log up to an entry, or only its last paragraphs, for which no earlier entry is parsed."""
        backwards: list[Paragraph] = []
        step = 0  # the command that the earliest paragraph so far belongs to
        for n in journal.back_from(head):
            if most is not None and len(backwards) >= most and backwards[-1].when:
                break
            found = self.paragraphs(journal.words(n), journal.first_of_step(n))
            if found and self.sides is None and journal.places[n].kind == "command" and not found[0].when:
                stamp = journal.rules.schedule.stamp(journal.state(n).clock)  # an answer, after an edit beneath it
                found[0] = Paragraph(stamp, found[0].text, n, found[0].secret)
            elif not found and backwards and not backwards[-1].when and journal.first_of_step(n) == step:
                # The action began with lines that this witness may not read.
                stamp = next((line.when for line in reversed(journal.words(n)) if line.when), "")
                backwards[-1] = changed(backwards[-1], when=stamp)
            step = journal.first_of_step(n) if found else step
            for paragraph in reversed(found):
                if backwards and not backwards[-1].when:
                    paragraph = _joined(paragraph, backwards.pop())
                backwards.append(paragraph)
        return backwards[:most][::-1]


def _joined(first: Paragraph, second: Paragraph) -> Paragraph:
    return Paragraph(first.when, f"{first.text} {second.text}", first.number, first.secret and second.secret)
