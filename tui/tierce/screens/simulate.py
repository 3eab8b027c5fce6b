"""Practice fights from the screen. A thread waits for them, so the keys stay alive."""

from collections.abc import Callable

from textual.worker import get_current_worker

from tierce.screens.page import PageScreen
from tierce_engine.data.errors import TierceError
from tierce_table.views.messages import Page, PageRow, Section

_TITLE = "Practice fights"


class SimulateScreen(PageScreen):
    """`play` is given a function to tell how many fights are done, and one that says whether to stop."""

    def __init__(self, fights: int, play: Callable[[Callable[[int], None], Callable[[], bool]], Page]) -> None:
        self.fights, self.play = fights, play
        super().__init__(self._progress(0))

    def _progress(self, done: int) -> Page:
        row = PageRow(f"{done:,} of {self.fights:,}", percent=100 * done / self.fights)
        return Page(_TITLE, (Section(text="Playing. The real fight is not touched.", rows=(row,)),))

    def on_mount(self) -> None:
        self.run_worker(self._play, thread=True)  # Textual cancels it when the screen closes

    def _count(self, done: int) -> None:
        self.call_later(self.show, self._progress(done))

    def _play(self) -> None:
        try:
            page = self.play(self._count, lambda: get_current_worker().is_cancelled)
        except TierceError as error:
            page = Page(_TITLE, (Section(text=str(error)),))
        self.call_later(self.show, page)
