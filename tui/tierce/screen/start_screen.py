"""The start screen: resume or replay a fight, open a sample or a file, or set up a new one."""

from pathlib import Path

from tierce_engine.errors import TierceError
from tierce_engine.plugins import load_all
from tierce_engine.words import plain
from tierce_saves.saves import read_save
from tierce_table.messages import Page, Row, Section

from tierce.screen.app import TierceApp
from tierce.screen.file_picker import FilePicker
from tierce.screen.opening import fight_screen
from tierce.screen.page_screen import PageScreen
from tierce.screen.spans import fit
from tierce_saves import library

_SAVES_SHOWN = 4
_TITLE = 30  # columns


class StartScreen(PageScreen):
    def __init__(self, tierce: TierceApp) -> None:
        self.tierce = tierce
        self.rulesets, problems = load_all()
        self.troubles = [*tierce.take_notices(), *problems]
        super().__init__(self._menu(), menu=True)
        self.leaving = "quit"

    def _saves(self, verb: str, most: int = 200) -> tuple[Row, ...]:
        games = {rules.name: rules.title for rules in self.rulesets}
        try:
            saves = library.saved_fights(most)
        except OSError:
            return ()
        return tuple(
            Row(
                fit(save.title, _TITLE),
                _about(save, games.get(save.ruleset, save.ruleset)),
                typed=f"{verb} {save.path}",
            )
            for save in saves
        )

    def _menu(self) -> Page:
        saves = self._saves("play", _SAVES_SHOWN)
        lists = (
            Row("All saves…", "Resume any saved fight", typed="saves play"),
            Row("Replay…", "Step through a saved fight", typed="saves replay"),
        )
        samples = [
            Row(fit(one.title, _TITLE), f"{one.game} · {one.name}", typed=f"play {one.name}")
            for one in library.samples(self.rulesets)
        ]
        new = [
            Row(fit(f"New {rules.title} fight", _TITLE), "Set it up on screen", typed=f"play {rules.name}")
            for rules in self.rulesets
        ]
        other = (Row("Open a file…", "An encounter file or a save", typed="open"), Row("Quit", typed="quit"))
        sections = (
            Section("Problems" if self.troubles else "", "\n".join(self.troubles)),
            Section("Resume", rows=saves + lists if saves else ()),
            Section("Sample fights", rows=tuple(samples)),
            Section("Your own", rows=(*new, *other)),
        )
        return Page("Tierce: run a fight", tuple(section for section in sections if section.rows or section.text))

    def on_screen_resume(self) -> None:
        self.show(self._menu())

    def chose(self, typed: str) -> None:
        verb, _, name = typed.partition(" ")
        self.troubles = []
        try:
            self._do(verb, name)
        except TierceError as error:
            self.troubles = [plain(line) for line in str(error).splitlines()]
            self.show(self._menu())
        self.pane.narrow("")

    def entered(self) -> None:
        if self.pane.choices:
            super().entered()
        else:  # what was typed matches no row, so it may be a file's name
            self.chose(f"play {self.pane.wanted.strip()}")

    def leave(self) -> None:
        self.app.exit()

    def _do(self, verb: str, name: str) -> None:
        app = self.tierce
        if verb == "quit":
            app.exit()
        elif verb == "open":
            app.push_screen(
                FilePicker("Open a fight", (".toml",)), lambda path: self.chose(f"play {path}") if path else None
            )
        elif verb == "saves":
            page = Page("Resume" if name == "play" else "Replay", (Section(rows=self._saves(name)),))
            app.push_screen(PageScreen(page, menu=True), lambda typed: self.chose(typed or ""))
        elif verb == "play":
            journal, app.notices = library.open_fight(
                str(Path(name).expanduser()) if name[:2] == "~/" else name, None, None, autosave=True
            )
            app.push_screen(fight_screen(app, journal))
        elif verb == "replay":
            from tierce.screen.replay_screen import ReplayScreen
            from tierce_table.replay import Replay

            journal, app.notices = read_save(Path(name))
            app.push_screen(ReplayScreen(app, Replay(journal)))


def _about(save: library.Saved, game: str) -> str:
    return f"{game} · {f'round {save.round}' if save.round else 'set-up'} · {save.date:%Y-%m-%d %H:%M}"
