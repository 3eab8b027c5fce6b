"""The start screen: resume or replay a fight, open a sample or a file, or set up a new one."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import ClassVar

from textual.binding import BindingType

from tierce.panes.spans import fit
from tierce.screens.base import bind
from tierce.screens.file_picker import FilePicker
from tierce.screens.page import PageScreen
from tierce_engine.api.plugins import load_all
from tierce_engine.data.errors import TierceError
from tierce_engine.data.text import plain
from tierce_saves import library
from tierce_table.views.messages import Page, PageRow, Section

_SAVES_SHOWN = 4
_TITLE = 30  # columns


class StartScreen(PageScreen):
    """`play` opens a fight by its file, sample or game, and `replay` opens a save."""

    BINDINGS: ClassVar[list[BindingType]] = [bind("escape", "back")]  # not in the footer: there is no screen below

    def __init__(self, notices: Sequence[str], play: Callable[[str], None], replay: Callable[[Path], None]) -> None:
        self.play, self.replay = play, replay
        self.rulesets, problems = load_all()
        self.problems = [*notices, *problems]
        super().__init__(self._menu(), menu=True)

    def _saves(self, verb: str, most: int = 200) -> tuple[PageRow, ...]:
        games = {rules.name: rules.title for rules in self.rulesets}
        try:
            saves = library.saved_fights(most)
        except OSError:
            return ()
        return tuple(
            PageRow(
                fit(save.title, _TITLE),
                _about(save, games.get(save.ruleset, save.ruleset)),
                typed=f"{verb} {save.path}",
            )
            for save in saves
        )

    def _menu(self) -> Page:
        saves = self._saves("play", _SAVES_SHOWN)
        lists = (
            PageRow("All saves…", "Resume any saved fight", typed="saves play"),
            PageRow("Replay…", "Step through a saved fight", typed="saves replay"),
        )
        samples = [
            PageRow(fit(one.title, _TITLE), f"{one.game} · {one.name}", typed=f"play {one.name}")
            for one in library.samples(self.rulesets)
        ]
        new = [
            PageRow(fit(f"New {rules.title} fight", _TITLE), "Set it up on screen", typed=f"play {rules.name}")
            for rules in self.rulesets
        ]
        open_file = PageRow("Open a file…", "An encounter file or a save", typed="open")
        sections = (
            Section("Problems" if self.problems else "", "\n".join(self.problems)),
            Section("Resume", rows=saves + lists if saves else ()),
            Section("Sample fights", rows=tuple(samples)),
            Section("Your own", rows=(open_file, *new, PageRow("Quit", typed="quit"))),
        )
        return Page("Tierce: run a fight", tuple(section for section in sections if section.rows or section.text))

    def on_screen_resume(self) -> None:
        self.show(self._menu())

    def choose(self, typed: str) -> None:
        verb, _, name = typed.partition(" ")
        self.problems = []
        try:
            self._do(verb, name)
        except TierceError as error:
            self.problems = [plain(line) for line in str(error).splitlines()]
            self.show(self._menu())
        self.pane.narrow("")

    def action_choose(self) -> None:
        if self.pane.choices:
            super().action_choose()
        else:  # what was typed matches no row, so it may be a file's name
            self.choose(f"play {self.pane.wanted.strip()}")

    def _do(self, verb: str, name: str) -> None:
        if verb == "quit":
            self.app.exit()
        elif verb == "open":
            picker = FilePicker("Open a fight", (".toml",))
            self.app.push_screen(picker, lambda path: self.choose(f"play {path}") if path else None)
        elif verb == "saves":
            page = Page("Resume" if name == "play" else "Replay", (Section(rows=self._saves(name)),))
            self.app.push_screen(PageScreen(page, menu=True), lambda typed: self.choose(typed or ""))
        elif verb == "play":
            self.play(str(Path(name).expanduser()) if name[:2] == "~/" else name)
        elif verb == "replay":
            self.replay(Path(name))


def _about(save: library.Saved, game: str) -> str:
    return f"{game} · {f'round {save.round}' if save.round else 'set-up'} · {save.date:%Y-%m-%d %H:%M}"
