"""Trying a line out, to see which rolls its dice would fill. The program throws no new die, so none can show."""

from collections import deque
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple, TypeVar

from tierce_engine.api.scene import AnyScene
from tierce_engine.data.errors import Refusal, TierceError
from tierce_engine.data.records import changed
from tierce_engine.model.dice import Throw
from tierce_engine.model.state import Command, TypedAhead
from tierce_engine.model.steps import Answer, Ask, Roll, Rolled
from tierce_engine.turns.inputs import Input, Inputs, plays_itself, tactics_command
from tierce_engine.turns.play import Play, guarded

T = TypeVar("T")

_RUNS = 12
_COMMANDS = 40  # of group orders and tactics, in one run


class Die(str):
    """A die of the line that is being tried. It is told from an equal one by its identity."""


class Use(NamedTuple):
    """The roll that a die came to in one run. It is `certain` if nothing had to be guessed on the way."""

    roll: Roll
    certain: bool
    problem: str = ""  # why the die would not do for it


class Trial(NamedTuple):
    """What to try: a command, or with none the open question or else a group's orders, which the scene holds."""

    scene: AnyScene
    supply: TypedAhead
    command: Command | None = None
    again: Sequence[Input] = ()  # as for `Inputs`
    answers: bool = False  # the line answers the open question
    whole: bool = True  # the scene is the game master's, with no fighter guessed at
    seated: Collection[str] = ()  # as for `Inputs`
    speaks_for: str = ""


class _AllPlaced(TierceError):
    """Ends a run in which every die has come to its roll."""


class DryRun(Inputs):
    """Guesses wherever the program would roll or a person be asked. `path` says which guess to make each time."""

    def __init__(self, trial: Trial, dice: Sequence[Die], path: Sequence[int]) -> None:
        super().__init__(trial.scene.draft(), [trial.supply], again=trial.again)
        self.trial, self.path = trial, path
        self.seated, self.speaks_for = trial.seated, trial.speaks_for
        self.places = {id(die): place for place, die in enumerate(dice)}
        self.uses: dict[int, Use] = {}
        self.choices: list[int] = []  # how many guesses there were to choose from, each time
        self.certain = True

    def play(self) -> None:
        """Play as the table would: the line itself, then group orders and tactics."""
        scene, trial = self.scene, self.trial
        try:
            with guarded(scene.rules):
                play, spare = Play(scene, self), tuple[TypedAhead, ...]()
                if trial.command or trial.answers:
                    outcome = play.command(trial.command) if trial.command else play.resume()
                    scene.fight, spare = outcome.fight, outcome.spare
                for _ in range(_COMMANDS):
                    if trial.again or not plays_itself(scene):
                        # A group's dice may still wait for a later turn.
                        self.certain &= trial.whole and not any(one.supply.dice for one in scene.fight.queued.values())
                        return
                    queued = scene.fight.queued.get(scene.clock.up)
                    self.supplies.all = [queued.supply] if queued else []
                    self.supplies.all += (changed(supply, held=True) for supply in spare)
                    command = queued.command if queued else tactics_command(scene, scene[scene.clock.up])
                    outcome = Play(scene, self).command(command)
                    scene.fight, spare = outcome.fight, outcome.spare
        except TierceError:
            pass  # sending the line reports it
        self.certain = False

    def _guess(self, guesses: Sequence[T]) -> T:
        made = len(self.choices)
        self.choices.append(len(guesses))
        self.certain = False
        return guesses[self.path[made] if made < len(self.path) else 0]

    def roll(self, roll: Roll) -> Rolled:
        rolled = super().roll(roll)
        if rolled is None:
            rolled = Rolled(roll, self._guess(_typical_throws(roll)))
            self.scene.record(rolled, typed=False)
        self.certain &= self.trial.whole  # a player does not know what a roll will lead to
        return rolled

    def _program_throw(self, roll: Roll, key: str) -> Throw:
        if self.trial.answers and self.was_thrown(key):  # it is in the log already
            return super()._program_throw(roll, key)
        return self._guess(_typical_throws(roll))

    def _take_die(self, roll: Roll, place: int, at: int) -> tuple[str, Throw | None] | None:
        die = self.places.get(id(self.supplies.all[place].dice[at]))
        if die is None:
            return super()._take_die(roll, place, at)
        try:
            found = super()._take_die(roll, place, at)
        except Refusal as error:
            self.uses[die] = Use(roll, self.certain, str(error))
            raise
        self.uses[die] = Use(roll, self.certain, "" if found else self.notices[-1].text)
        if len(self.uses) == len(self.places):
            raise _AllPlaced
        return found

    def ask(self, ask: Ask) -> Answer:
        answer = super().ask(ask)
        if answer is None:
            usual = ask.usual or str(ask.numbers[0] if ask.numbers else "")
            answer = ask.understand(self._guess(list(dict.fromkeys([usual, *(one.name for one in ask.legal[-1:])]))))
        self.certain &= self.trial.whole
        return answer


def _typical_throws(roll: Roll) -> list[Throw]:
    """The likeliest success and failure, or with no target the highest and the lowest dice."""
    dice = roll.dice
    if roll.number is None:
        return [dice.count(tuple(dice.sides), None), dice.count((1,) * len(dice.sides), None)]
    likeliest: dict[bool, Throw] = {}
    for throw, _ in sorted(dice.outcomes(roll.number).items(), key=lambda way: way[1]):
        likeliest[dice.succeeds(throw.total, roll.number)] = throw
    return [likeliest[success] for success in (True, False) if success in likeliest]


def dry_runs(trial: Trial, dice: Sequence[Die]) -> Iterator[DryRun]:
    """A few of the ways that the line could go, beginning with those that differ least from the first."""
    paths: deque[tuple[int, ...]] = deque([()])
    for _ in range(_RUNS):
        if not paths:
            return
        run = DryRun(trial, dice, path := paths.popleft())
        run.play()
        yield run
        for made in range(len(path), len(run.choices)):
            paths += ((*path, *[0] * (made - len(path)), other) for other in range(1, run.choices[made]))
