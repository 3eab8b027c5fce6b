"""A sample fight under test, which can say how it got where it is."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from tierce_engine.api.ruleset import AnyRuleset
from tierce_engine.api.scene import AnyScene
from tierce_engine.data.errors import TierceError
from tierce_engine.data.text import fold, quoted
from tierce_engine.model.state import AnyFight, AnyFighter
from tierce_engine.model.steps import Roll
from tierce_saves.encounter.reading import read_encounter
from tierce_saves.save.journal import Journal
from tierce_table.seats import GM, Seat
from tierce_table.table import Table
from tierce_table.views.messages import Reply

_PATIENCE = 300  # turns


def name_of(fighter: AnyFighter) -> str:
    """A fighter's name as it is typed."""
    return quoted(fold(fighter.name))


def expect_none(faults: Iterable[str]) -> None:
    if found := list(faults):
        raise AssertionError("\n".join(found))


def samples_of(rules: AnyRuleset) -> dict[str, AnyFight]:
    if not rules.samples():
        raise AssertionError(f"{rules.name} has no sample fight to check it with.")
    return {name: read_encounter(text, name, rules=rules).fight for name, text in rules.samples().items()}


class Trial:
    def __init__(self, rules: AnyRuleset, name: str, fight: AnyFight, seed: int = 1) -> None:
        self.rules, self.name, self.seed = rules, name, seed
        self.journal = Journal(rules, fight, str(seed))
        self.table = Table(self.journal)
        self.script: list[str] = []

    @property
    def scene(self) -> AnyScene:
        return self.table.scene

    @property
    def history(self) -> str:
        return "\n".join((f"after `tierce run {self.name} --seed {self.seed}` with:", *self.script))

    def expect(self, holds: object, fault: str) -> None:
        if not holds:
            raise AssertionError(f"{fault}\nThat was {self.history}")

    @contextmanager
    def watched(self, doing: str) -> Iterator[None]:
        """Report any error along with the script."""
        try:
            yield
        except TierceError as error:
            self.expect(False, f"{doing}: {error}")

    def send(self, line: str, seat: Seat = GM) -> Reply:
        reply = self.table.send(seat, line)
        if not reply.refusal:
            self.script.append(line or "default")
        return reply

    def type(self, *lines: str) -> None:
        """Send lines that must work, and settle every question that they raise."""
        for line in lines:
            refusal = self.send(line).refusal
            self.expect(not refusal, f"`{line}` was refused: {refusal}")
            if request := self.table.request_for(GM):
                numbers = None if isinstance(request, Roll) or request.usual else request.numbers
                self.type("roll" if isinstance(request, Roll) else str(numbers[len(numbers) // 2]) if numbers else "")

    def pass_until(self, done: Callable[[], object], what: str) -> None:
        for _ in range(_PATIENCE):
            if done():
                return
            self.type("pass" if self.scene.clock.up else "start")
        self.expect(False, f"{_PATIENCE} turns were passed in waiting until {what}.")

    def pass_to(self, fighter: AnyFighter) -> None:
        self.pass_until(lambda: self.scene.clock.up == fighter.id, f"{fighter.name} is up")


def first_trial(rules: AnyRuleset) -> tuple[Trial, AnyFighter, AnyFighter]:
    """The smallest sample with everyone in sight and in hand, and two of its fighters who are foes."""
    name, fight = min(samples_of(rules).items(), key=lambda sample: len(sample[1].fighters))
    trial = Trial(rules, name, fight)
    trial.type("set all hidden=no tactic= dice=program")
    one = next((one for one in trial.scene.fighters if one.player), next(iter(trial.scene.fighters)))
    foes = trial.scene.foes(one) or trial.scene.foes(one, round_corners=True)  # in the set-up, walls hide everyone
    trial.expect(foes, "A sample needs two sides.")
    return trial, one, foes[0]
