"""Choosing a file: a page of one folder at a time."""

from collections.abc import Sequence
from pathlib import Path

from tierce.screens.page import PageScreen
from tierce_engine.data.text import plain
from tierce_saves.files import cause_of
from tierce_table.views.messages import Page, PageRow, Section

_MOST = 2_000


class FilePicker(PageScreen):
    """Closes with a file's path. A path that is typed or pasted works too."""

    def __init__(self, title: str, suffixes: Sequence[str]) -> None:
        self.heading, self.suffixes = title, tuple(suffixes)
        super().__init__(self._listing(Path.cwd()), menu=True)

    def _listing(self, folder: Path) -> Page:
        try:
            paths = sorted(
                (path for path in folder.iterdir() if path.name[0] != "."), key=lambda path: path.name.casefold()
            )
            files = [
                PageRow(plain(p.name), typed=str(p)) for p in paths if p.suffix.lower() in self.suffixes and p.is_file()
            ]
            folders = [PageRow(f"{plain(path.name)}/", typed=str(path)) for path in paths if path.is_dir()]
            problem = "" if files else f"No {' or '.join(self.suffixes)} file here. Open a folder, or type a path."
        except OSError as error:
            files, folders, problem = [], [], f"This folder cannot be read: {cause_of(error)}."
        rows = (*files[:_MOST], PageRow("../", "up", typed=str(folder.parent)), *folders[:_MOST])
        return Page(self.heading, (Section(plain(str(folder)), problem, rows),))

    def action_choose(self) -> None:
        if self.pane.choices:
            super().action_choose()
        elif self.pane.wanted.strip():
            self.choose(self.pane.wanted.strip(" \"'"))

    def choose(self, typed: str) -> None:
        try:
            folder = Path(typed).expanduser() if typed and Path(typed).expanduser().is_dir() else None
        except (OSError, RuntimeError, ValueError):
            folder = None
        if folder:
            self.show(self._listing(folder.resolve()))
            self.pane.narrow("")
        else:
            super().choose(typed)
