"""The table owns the state, the dice and the save. Every front end reaches the fight through it."""

from collections.abc import Callable
from pathlib import Path

from tierce_engine.binding import bind, refusal_of
from tierce_engine.editing import nested
from tierce_engine.errors import Refusal, TierceError
from tierce_engine.forms import Action
from tierce_engine.hand import REROLL
from tierce_engine.inputs import Inputs, tactic_of
from tierce_engine.machine import awaits_choice
from tierce_engine.play import Outcome, Play, guarded, shown, timing_refusal
from tierce_engine.records import changed
from tierce_engine.scene import AnyScene, Scene
from tierce_engine.state import Command, Supply
from tierce_engine.steps import Ask, Roll
from tierce_saves.encounter_writing import write_encounter
from tierce_saves.entries import Entry, Kind
from tierce_saves.files import write_new
from tierce_saves.journal import Journal, Step
from tierce_saves.sheets import with_sheet_file
from tierce_table import history
from tierce_table.groups import group_command
from tierce_table.language import Typed, split, tidy
from tierce_table.messages import Reply, View
from tierce_table.naming import Names
from tierce_table.orders import FormReader
from tierce_table.pages import PAGES
from tierce_table.reading import meaning, supply_of
from tierce_table.seats import Seat, known_scene
from tierce_table.views import PARAGRAPHS, build_view

_UNATTENDED_STEPS = 5_000


class Table:
    def __init__(self, journal: Journal) -> None:
        self.journal, self.rules = journal, journal.rules
        self.listeners: list[Callable[[int], None]] = []  # each is told the number of every new entry
        self._scene: tuple[int, AnyScene] | None = None
        self._request: tuple[int, Roll | Ask | None] | None = None
        self._notices: list[str] = []
        self._spare_dice: tuple[str, ...] = ()

    # What there is to see

    @property
    def scene(self) -> AnyScene:
        """The fight as the game master sees it now. For reading only."""
        head = self.journal.head
        if self._scene is None or self._scene[0] != head:
            self._scene = head, Scene(self.rules, shown(self.rules, self.journal.fight), self.journal.seed, quiet=True)
        return self._scene[1]

    def request_for(self, seat: Seat) -> Roll | Ask | None:
        """The open question, if this seat may answer it."""
        pending, head = self.journal.fight.pending, self.journal.head
        if not (pending and pending.question and seat.runs(pending.question.who)):
            return None
        if pending.question.gm and not seat.is_gm:
            return None
        if self._request is None or self._request[0] != head:
            try:
                self._request = head, self._play(()).resume().request
            except TierceError:
                self._request = head, None  # the rules have changed since it was saved; undo still works
        return self._request[1]

    def view(self, seat: Seat, paragraphs: int = PARAGRAPHS) -> View:
        journal = self.journal
        view = build_view(journal, journal.head, seat, self.request_for(seat), paragraphs)
        witness = seat.witness(self.scene.fight)
        # A secret step must not clear the notice, or its going would give the step away.
        for place in reversed(journal.places[-20:]):
            if told := witness.paragraphs(journal.entry(place.n).lines):
                return changed(view, notice=told[0].text) if place.kind in ("undo", "redo") else view
        return view

    # Commands

    def send(self, seat: Seat, line: str) -> Reply:
        """Carry out one line for a seat."""
        self._notices, self._spare_dice = [], ()
        try:
            with guarded(self.rules):
                reply = self._obey(seat, split(line), tidy(line))
        except TierceError as error:
            reply = Reply(refusal=str(error))
        if self._spare_dice:
            self._notices.append(f"No roll was left for the dice {' '.join(self._spare_dice)}.")
        witness = seat.witness(self.scene.fight)
        refusal = "\n".join(map(witness.words, reply.refusal.splitlines()))
        return changed(reply, refusal=refusal, notices=() if refusal else tuple(map(witness.words, self._notices)))

    def _obey(self, seat: Seat, typed: Typed, line: str) -> Reply:
        request = self.request_for(seat)
        if typed == Typed() and (request is None or line):  # a blank line or a comment
            return Reply()
        known = known_scene(self.scene, seat)
        meant = meaning(known, seat, typed, request)
        if meant.word:
            return self._word(meant.word, seat, known, typed, line)
        if meant.action is None:
            self._answer(supply_of(seat, typed, request), line)
        elif meant.group:
            self.run(group_command(known, meant.action, meant.actors, typed), Supply(), line)
        else:
            actor = meant.actors[0] if meant.actors else ""
            if not actor and (reason := timing_refusal(self.scene, meant.action, actor)):
                raise Refusal(reason)
            values = FormReader(known, meant.action, actor).read(typed.words[1:])
            command = self._with_files(seat, Command(meant.action.name, actor, values, typed.forced))
            if seat.is_gm:
                self.run(command, supply_of(seat, typed), line)
            else:
                self._run_for_player(known, meant.action, command, supply_of(seat, typed), line)
        self._play_on(seat)
        return Reply()

    def _run_for_player(self, known: AnyScene, action: Action, command: Command, supply: Supply, line: str) -> None:
        """Refuse on what the player knows. Any other reason would be a secret, so it is not given."""
        if reason := timing_refusal(known, action, command.actor):
            raise Refusal(reason)
        bound = bind(known, action, command)
        if reason := bound.missing or refusal_of(known, action, bound):
            raise Refusal(reason)
        true = Scene(self.rules, self.journal.fight, self.journal.seed, quiet=True)
        if timing_refusal(true, action, command.actor):
            raise Refusal("The table is waiting for an answer or for the GM.")
        try:
            bound = bind(self.scene, action, command)
            reason = bound.missing or refusal_of(self.scene, action, bound)
        except Refusal as error:
            reason = str(error)
        if reason:
            raise Refusal("That cannot be done now. Ask the GM.")
        self.run(command, supply, line)

    def _with_files(self, seat: Seat, command: Command) -> Command:
        """Read a character file now, so that the save holds the character and not a path."""
        keys, name = dict(command.values.get("keys", {})), command.values.get("name", "")
        if command.action == "add" and name.lower().endswith((".txt", *self.rules.sheet_suffixes)):
            keys["sheet"], name = name, ""
        if command.action not in ("add", "resheet") or "sheet" not in keys:
            return command
        imported, notes = with_sheet_file(self.rules, nested(keys), Path() if seat.uses_files else None)
        self._notices += notes
        values = {**command.values, "keys": {word: value for word, value in imported.items() if word != "name"}}
        return changed(
            command, values=values | {"name": name or imported.get("name")} if command.action == "add" else values
        )

    def _play(self, supplies: tuple[Supply, ...]) -> Play:
        scene = Scene(self.rules, self.journal.fight, self.journal.seed)
        return Play(scene, Inputs(scene, supplies, history.kept_dice(self.journal)))

    def run(self, command: Command, supply: Supply, typed: str) -> None:
        """Carry out a command with the game master's authority, and save it."""
        self._commit("command", Entry(typed, command), self._play((supply,)).command(command))

    def _answer(self, supply: Supply, typed: str) -> None:
        journal = self.journal
        waiting = journal.fight.pending.command if journal.fight.pending else None
        # After an edit or an interruption, the answer is a step of its own for undo.
        began = journal.entry(journal.first_of_step(journal.head)).command
        kind: Kind = "answer" if waiting is None or began in (None, waiting) else "command"
        self._commit(kind, Entry(typed), self._play((supply,)).resume())

    def _commit(self, kind: Kind, entry: Entry, outcome: Outcome) -> None:
        entry = changed(entry, inputs=outcome.used, lines=outcome.lines)
        added = self.journal.add([Step(kind, entry, outcome.fight)])
        self._request = self.journal.head, outcome.request
        self._notices += outcome.notices
        self._spare_dice = outcome.spare_dice
        self._tell(added)

    def _tell(self, added: list[int]) -> None:
        for n in added:
            for listener in list(self.listeners):
                listener(n)

    def _play_on(self, seat: Seat) -> None:
        """Run group orders and tactics, each as its own entry, until a person must choose."""
        told, last_round = len(self._notices), self.journal.fight.clock.round + 1
        try:
            for _ in range(_UNATTENDED_STEPS):
                scene = self.scene
                if self.journal.fight.pending or scene.clock.over or scene.clock.up not in scene:
                    break
                if scene.clock.round > last_round and scene[scene.clock.up].tactic:
                    self._notices.append("A whole round has played itself. Type go for another.")
                    break
                if not awaits_choice(scene) or not self._play_unattended(scene):
                    break
        except TierceError as error:
            self._notices.append(f"{self.scene[self.scene.clock.up]}'s order did not run: {error}")
        if not seat.is_gm:
            del self._notices[told:]

    def _play_unattended(self, scene: AnyScene) -> bool:
        fighter = scene[scene.clock.up]
        if queued := scene.fight.queued.get(fighter.id):
            supply = changed(queued.supply, dice=queued.supply.dice or self._spare_dice)
            self.run(queued.command, supply, queued.command.action)
            return True
        if tactic := tactic_of(scene, fighter):
            with guarded(self.rules):
                command = tactic.act(scene.known_to((fighter.side,)), fighter)
            self.run(command, Supply(dice=self._spare_dice), command.action)
        return tactic is not None

    # The table's own words

    def _word(self, word: str, seat: Seat, known: AnyScene, typed: Typed, line: str) -> Reply:
        journal, rest = self.journal, typed.words[1:]
        if word in PAGES:
            return Reply(page=PAGES[word](known, seat, typed))
        if word in ("undo", "redo", "back"):
            times = rest[0].text if rest else "1"
            if rest[1:] or not (times.isdecimal() and 0 < len(times) < 5 and int(times)):
                raise Refusal(f"{word} takes nothing after it, or a number of steps.")
            for done in range(int(times)):
                if done and not (journal.redoable if word == "redo" else journal.head):
                    break
                self._tell(
                    [history.redo(journal) if word == "redo" else history.undo(journal, whole_command=word == "undo")]
                )
        elif word == "fix":
            added, self._notices = history.fix(journal, rest, line)
            self._tell(added)
        elif word == "reroll":
            self.run(Command(REROLL.name, values={"data": {"salt": len(journal.places)}}), Supply(), line)
        elif word == "go":
            before = journal.head
            self._play_on(seat)
            if journal.head == before and not self._notices:
                raise Refusal("No order or tactic is waiting to run.")
        elif word == "save":
            self._save_encounter(seat, [word.text for word in rest])
        return Reply(quit=word == "quit")

    def _save_encounter(self, seat: Seat, words: list[str]) -> None:
        if not words:
            where = f"is saved in {self.journal.file.path}" if self.journal.file else "is not being saved"
            self._notices.append(f"Every step {where}. To write an encounter file: save FILE.")
            return
        if not seat.uses_files:
            raise Refusal("This seat cannot write files.")
        only = Names(self.scene.fighters).some(",".join(words[1:])) if words[1:] else ()
        path = Path(words[0] if Path(words[0]).suffix else f"{words[0]}.toml").expanduser()
        write_new(path, write_encounter(self.rules, self.scene.fight, only).encode())
        self._notices.append(f"Wrote {path}.")
