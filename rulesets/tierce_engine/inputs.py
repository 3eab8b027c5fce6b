"""Where the dice and answers of a command come from: typed now, typed before, a standing order, or the program."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from attrs import frozen

from tierce_engine.dice import Throw, keyed_faces, read_typed
from tierce_engine.errors import Refusal
from tierce_engine.lines import mention
from tierce_engine.records import changed
from tierce_engine.ruleset import Tactic
from tierce_engine.scene import AnyScene
from tierce_engine.state import AnyFighter, Command, Supply
from tierce_engine.steps import DEFENCE, Answer, Ask, Roll, Rolled
from tierce_engine.words import matching

PROGRAM = "roll"
"""Typed in place of a result, it leaves that roll to the program."""


@frozen
class Input:
    """One roll or answer that a command used. The key of a roll names its turn, roller, kind and number."""

    key: str
    kind: str
    text: str
    typed: bool = True


def tactic_of(scene: AnyScene, fighter: AnyFighter) -> Tactic | None:
    return next((tactic for tactic in scene.rules.tactics if tactic.name == fighter.tactic), None)


def tactics_command(scene: AnyScene, fighter: AnyFighter) -> Command:
    """What a fighter's tactic does with its turn, on what that fighter's side knows."""
    tactic = tactic_of(scene, fighter)
    if tactic is None:
        raise Refusal(f"There is no tactic '{fighter.tactic}'.")
    return tactic.act(scene.known_to((fighter.side,)), fighter)


class Inputs:
    """Answers a resolver's requests for as long as it can. None means that a person must be asked."""

    def __init__(
        self,
        scene: AnyScene,
        supplies: Iterable[Supply] = (),
        kept: Mapping[str, str] | None = None,
        again: Iterable[Input] = (),
        *,
        unattended: bool = False,
    ) -> None:
        self.scene = scene
        self.supplies = list(supplies)
        self.kept = kept or {}  # dice typed for commands that were since undone
        self.again = list(again)  # what a command that is being corrected used the first time
        self.unattended = unattended  # there is no game master, so tactics answer her questions too
        self.given: dict[str, str] = {}
        self.used: list[Input] = []
        self.notices: list[str] = []
        self.needs_margin = False
        self._asked: dict[str, int] = {}

    def begin(self, given: Mapping[str, str]) -> None:
        """Start a command or a step, with what it has been given so far."""
        self.given, self._asked = dict(given), {}

    # Dice

    def roll(self, roll: Roll) -> Rolled | None:
        key, roller = self._key(roll), self.scene[roll.by]
        earlier = self.given.get(key)
        text, typed = earlier, True
        throw = self._reread(roll, earlier)
        if throw is None and earlier != PROGRAM:
            if (text := self._typed_die(roll, roller)) is not None:
                throw = None if text == PROGRAM else self._read(roll, text)
                if throw and _lacks_margin(roll, throw):
                    self.needs_margin = True
                    return None
            elif self.again and (first := self._from_first_time(roll.kind, roll=True)):
                text, typed, throw = first.text, first.typed, self._reread(roll, first.text)
            elif throw := self._reread(roll, text := self.kept.get(key)):
                self.notices.append(f"{roller} keeps the {roll.dice.show(throw)} rolled before.")
            if throw is None and text != PROGRAM and _rolls_own(roll, roller):
                return None
        if throw is None:
            faces = keyed_faces(self.scene.seed, key, roll.dice.sides)
            throw, typed = roll.dice.count(faces, roll.number), False
        if not self.scene.quiet:
            self._note(roll, key, throw, text or "", typed)
        rolled = Rolled(roll, throw)
        self.scene.record(rolled, typed)
        return rolled

    def _key(self, roll: Roll) -> str:
        fight = self.scene.fight
        clock, name = fight.clock, f"{roll.by} {roll.kind}"
        number = fight.rolls.get(name, 0) + 1
        self.scene.fight = changed(fight, rolls={**fight.rolls, name: number})
        turn = f"{clock.up}.{clock.taken.get(clock.up, 0)}" if clock.up else clock.stage
        cut_in = "/" + fight.interrupted[-1].up if fight.interrupted else ""
        return f"{fight.salt} {clock.round}.{clock.segment} {turn}{cut_in} {name} {number}"

    def _note(self, roll: Roll, key: str, throw: Throw, text: str, typed: bool) -> None:
        kept = str(list(throw.faces)).replace(" ", "") if throw.faces or not typed else roll.dice.keep(throw, text)
        if key not in self.given:
            self.used.append(Input(key, roll.kind, kept, typed))
        self.given[key] = kept if typed or (text and text != PROGRAM) else PROGRAM

    def _typed_die(self, roll: Roll, roller: AnyFighter) -> str | None:
        for place, supply in enumerate(self.supplies):
            if not supply.dice:
                continue
            if supply.fighters is not None:
                fits = roll.by in supply.fighters and not roll.unseen
            else:
                fits = _rolls_own(roll, roller) or all(one.dice != "real" for one in self.scene.fighters)
            if fits:
                self.supplies[place] = changed(supply, dice=supply.dice[1:])
                return supply.dice[0]
        return None

    @staticmethod
    def _read(roll: Roll, text: str) -> Throw:
        try:
            return read_typed(roll.dice, text, roll.number)
        except Refusal as error:
            raise Refusal(f"{mention(roll.by)}'s {roll.kind} roll cannot be '{text}': {error}.") from None

    def _reread(self, roll: Roll, text: str | None) -> Throw | None:
        """Dice from before, if they still fit the roll."""
        if text is not None and text != PROGRAM:
            with suppress(Refusal):
                throw = read_typed(roll.dice, text, roll.number)
                return None if _lacks_margin(roll, throw) else throw
        return None

    def _from_first_time(self, kind: str, *, roll: bool) -> Input | None:
        for place, first in enumerate(self.again):
            if first.kind == kind and first.key.startswith("?") != roll:
                return self.again.pop(place)
        return None

    # Answers

    def ask(self, ask: Ask) -> Answer | None:
        name = f"{ask.who} {ask.topic}"
        self._asked[name] = self._asked.get(name, 0) + 1
        key = f"? {name} {self._asked[name]}"
        answer = _understood(ask, self.given.get(key)) or self._fresh_answer(ask)
        if answer is not None:
            if key not in self.given and not self.scene.quiet:
                self.used.append(Input(key, ask.topic, str(answer)))
            self.given[key] = str(answer)
        return answer

    def _fresh_answer(self, ask: Ask) -> Answer | None:
        legal = ask.legal
        only = Answer(legal[0].name) if len(legal) == 1 and not legal[0].flags else None
        for place, supply in enumerate(self.supplies):
            if not supply.answers or (supply.fighters is not None and (ask.gm or ask.who not in supply.fighters)):
                continue
            typed, rest = supply.answers[0], changed(supply, answers=supply.answers[1:])
            if _understood(ask, typed) or not (only or ask.gm):
                self.supplies[place] = rest
                return ask.understand(typed)
            if only and matching(typed.split()[0], [option.name for option in ask.options]):
                # The dice that follow were meant for this answer, and would be misread as something else.
                self.supplies[place] = changed(rest, dice=())
                self._dropped((typed,), supply.dice)
        if only:
            return only
        if self.again and (first := self._from_first_time(ask.topic, roll=False)):
            return _understood(ask, first.text)
        return self._automatic(ask)

    def _automatic(self, ask: Ask) -> Answer | None:
        fighter = self.scene[ask.who]
        if fighter.defence and ask.topic == DEFENCE:
            wanted = fighter.defence
            return _understood(ask, wanted) or _understood(ask, wanted.split()[0]) or ask.understand("")
        tactic = tactic_of(self.scene, fighter) if fighter.tactic else None
        if tactic is None or (ask.gm and not (self.unattended or self.scene.quiet)):
            return None
        chosen = tactic.answer(self.scene.known_to((fighter.side,)), ask) if tactic.answer else None
        return _understood(ask, chosen or "")

    # What is left over

    def drop_unasked(self) -> None:
        """An action is done. Answers that it never asked for go, and with them the dice that are still unused."""
        for supply in self.supplies:
            if supply.answers:
                self._dropped(supply.answers, supply.dice)
        self.supplies = [supply for supply in self.supplies if not supply.answers]

    def _dropped(self, answers: tuple[str, ...], dice: tuple[str, ...]) -> None:
        also = f", nor the dice {' '.join(dice)}" if dice else ""
        self.notices.append(f"Not asked for, so not used: {'; '.join(answers)}{also}.")


def _rolls_own(roll: Roll, roller: AnyFighter) -> bool:
    return roller.dice == "real" and not (roll.unseen and roller.player)


def _lacks_margin(roll: Roll, throw: Throw) -> bool:
    return bool(throw.vague) and roll.margin in ("always", "failure" if throw.vague == "fail" else "success")


def _understood(ask: Ask, text: str | None) -> Answer | None:
    if text is not None:
        with suppress(Refusal):
            return ask.understand(text)
    return None
