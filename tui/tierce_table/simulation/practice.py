"""One practice fight: every fighter on a tactic, and every die the program's."""

import secrets
from collections.abc import Iterable
from typing import NamedTuple

from tierce_engine.api.names import Names
from tierce_engine.api.ruleset import AnyRuleset
from tierce_engine.api.scene import AnyScene, Scene
from tierce_engine.data.errors import Refusal
from tierce_engine.data.records import changed
from tierce_engine.data.text import pick
from tierce_engine.model.state import AnyFight, Command
from tierce_engine.secrecy.viewer import Viewer
from tierce_engine.turns.inputs import Inputs, tactics_command
from tierce_engine.turns.machine import awaits_choice, standing_sides
from tierce_engine.turns.play import Outcome, Play, guarded
from tierce_saves.save.entries import Entry
from tierce_saves.save.journal import Journal, Step

ROUNDS = 100
"""A fight that is undecided after this many rounds is a stalemate."""

_ACTIONS_EACH_ROUND = 200  # for each fighter; only a tactic that never ends its turn gets this far


class Ending(NamedTuple):
    """How one fight came out. `standing` holds the winning side, no side, or in a stalemate several."""

    fight: AnyFight
    standing: list[str]
    rounds: int
    actions: int
    refused: list[str]  # why each order of a tactic's was refused; the fighter passed instead


class Practice(NamedTuple):
    """An encounter that is ready to play itself. Fight number n depends on nothing but this and n."""

    rules: AnyRuleset
    fight: AnyFight
    seed: int
    rounds: int = ROUNDS

    def play(self, number: int, journal: Journal | None = None) -> Ending:
        """Play one fight, and write it in the journal if there is one."""
        scene = Scene(self.rules, self.fight, self._seed(number), quiet=journal is None)
        before = max(self.fight.clock.round - 1, 0)
        actions, most = 0, self.rounds * len(self.fight.fighters) * _ACTIONS_EACH_ROUND
        refused: list[str] = []
        with guarded(self.rules):
            if scene.fight.pending:
                _step(scene, None, journal)
            while not (clock := scene.fight.clock).over and clock.round - before <= self.rounds and actions < most:
                if clock.stage == "setup" or not awaits_choice(scene):
                    _step(scene, Command("start"), journal)
                    continue
                fight, actions = scene.fight, actions + 1
                try:
                    _step(scene, tactics_command(scene, fight.fighters[clock.up]), journal)
                except _Unanswered:
                    raise
                except Refusal as error:
                    refused.append(Viewer(fight).named(str(error)))
                    scene.fight, scene.lines = fight, []
                    _step(scene, Command("pass", clock.up, forced=True), journal)
            rounds = min(scene.clock.round - before, self.rounds)
            return Ending(scene.fight, standing_sides(scene), rounds, actions, refused)

    def journal(self, number: int) -> Journal:
        """One of the fights with its log, to save or replay."""
        opening = changed(self.fight, title=f"{self.fight.title}, practice fight {number}")
        journal = Journal(self.rules, opening, self._seed(number))
        self._replace(fight=opening).play(number, journal)
        return journal

    def _seed(self, number: int) -> str:
        return f"{self.seed}/{number}"


class _Unanswered(Refusal):
    """A question with no default, such as a number that a sheet lacks."""


def _step(scene: AnyScene, command: Command | None, journal: Journal | None) -> None:
    play = Play(scene, Inputs(scene, unattended=True))
    outcome: Outcome = play.command(command) if command else play.resume()
    if outcome.fight.pending and (question := outcome.fight.pending.question):
        prompt = Viewer(scene.fight).named(question.prompt)
        raise _Unanswered(f"No tactic can answer this, so put it on the sheet first: {prompt}")
    if journal:
        entry = Entry(command.action if command else "go", command, None, outcome.used, outcome.lines)
        journal.add([Step("command", entry, outcome.fight)])
        scene.lines = []


def prepare(
    rules: AnyRuleset, fight: AnyFight, seed: int | None = None, tactics: Iterable[str] = (), rounds: int = ROUNDS
) -> Practice:
    """Hand a fight, new or under way, to tactics. Each of `tactics` is `NAME` or `WHO=NAME`, and later ones win."""
    if not rules.tactics:
        raise Refusal(f"{rules.title} has no tactics, so it cannot play a fight by itself.")
    names = {tactic.name: tactic.name for tactic in rules.tactics}
    chosen = {one.id: names.get(one.tactic, rules.tactics[0].name) for one in fight.fighters.values()}
    for text in tactics:
        who, _, name = text.rpartition("=")
        chosen |= dict.fromkeys(Names(fight.fighters.values()).some(who or "all"), pick(name, names, "tactic"))
    fighters = {
        who: changed(one, tactic=chosen[who], dice="program", hidden=False) for who, one in fight.fighters.items()
    }
    fight = changed(fight, fighters=fighters, queued={}, map=fight.map and changed(fight.map, fog=False))
    with guarded(rules):
        if len(standing_sides(Scene(rules, fight))) < 2:
            raise Refusal("A practice fight needs two sides with someone standing. Give the fighters a side.")
    return Practice(rules, fight, secrets.randbelow(10**6) if seed is None else seed, rounds)
