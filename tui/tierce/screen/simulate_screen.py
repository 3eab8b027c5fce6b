"""Practice fights from the screen. They run in other processes, so the keys stay alive."""

from threading import Event, Thread

from tierce_engine.errors import TierceError
from tierce_table.drafts import Desk
from tierce_table.messages import Page, Row, Section

from tierce.screen.page_screen import PageScreen
from tierce_table import simulation


class SimulateScreen(PageScreen):
    def __init__(self, desk: Desk, fights: int, tactics: list[str]) -> None:
        self.practice, self.fights = simulation.prepare(desk.rules, desk.table.journal.fight, None, tactics), fights
        self.stop, self.done = Event(), 0
        super().__init__(self._progress())

    def _progress(self) -> Page:
        row = Row(f"{self.done:,} of {self.fights:,}", percent=100 * self.done / self.fights)
        return Page("Practice fights", (Section(text="Playing. The real fight is not touched.", rows=(row,)),))

    def on_mount(self) -> None:
        Thread(target=self._play, name="practice fights").start()

    def on_unmount(self) -> None:
        self.stop.set()

    def _counted(self, done: int) -> None:
        if done != self.done:
            self.done = done
            self.call_later(self.show, self._progress())

    def _play(self) -> None:
        try:
            result = simulation.simulate(self.practice, self.fights, None, self._counted, self.stop.is_set)
            page = simulation.result_page(self.practice, result)
        except TierceError as error:
            page = Page("Practice fights", (Section(text=str(error)),))
        self.call_later(self.show, page)
