"""The guest screens behind open pages: one process each, few enough, and none that outlives its page."""

import asyncio
import os
import signal
import sys
import time
from collections import defaultdict, deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from aiohttp import web
from textual_serve.app_service import AppService
from textual_serve.download_manager import DownloadManager

PAGES_PER_SEAT = 2
STARTS_A_MINUTE = 20  # for one seat
LEFT = '["left"]'  # tells a page not to come back by itself
_NOT_INHERITED = ("TEXTUAL", "LC_", "LANG", "NO_COLOR")  # the host's terminal is not the guest's


class Screen(AppService):
    def __init__(self, ticket: Path, page: web.WebSocketResponse) -> None:
        super().__init__(
            "",
            write_bytes=page.send_bytes,
            write_str=page.send_str,
            close=page.ping,
            download_manager=DownloadManager(),
        )
        self.ticket, self.page = ticket, page
        self._is_ending = self._may_return = False

    async def _open_app_process(self, width: int = 80, height: int = 24) -> asyncio.subprocess.Process:
        """With no shell between, so that ending the process ends the screen."""
        environment = {
            name: value
            for name, value in self._build_environment(width, height).items()
            if not (name.startswith(_NOT_INHERITED) and os.environ.get(name) == value) or name == "TEXTUAL_DRIVER"
        }
        pipe, command = asyncio.subprocess.PIPE, (sys.executable, "-P", "-m", "tierce.web.seat", self.ticket)
        process = await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe, stderr=pipe, env=environment)
        self._process, self._stdin = process, process.stdin
        if self._is_ending:
            self.end(may_return=self._may_return)
        return process

    async def on_meta(self, data: bytes) -> None:
        """A guest's screen opens no address and delivers no file."""

    async def run(self) -> None:
        try:
            with suppress(ConnectionError):
                await super().run()
                if not self._may_return:
                    await self.page.send_str(LEFT)
        finally:
            await self.page.close()

    def end(self, *, may_return: bool) -> None:
        """It is killed, since leaving in good order would tell the host that the player had seen everything."""
        self._is_ending, self._may_return = True, may_return
        if self._process and self._process.returncode is None:
            with suppress(ProcessLookupError):
                os.kill(self._process.pid, signal.SIGKILL)  # kill() would reap it behind asyncio's back

    async def reap(self) -> None:
        self.end(may_return=True)
        if self._task and self._process:
            await self._task
            await self._process.communicate()


class Screens:
    def __init__(self) -> None:
        self.by_seat: defaultdict[str, list[Screen]] = defaultdict(list)
        self._starts: defaultdict[str, deque[float]] = defaultdict(lambda: deque(maxlen=STARTS_A_MINUTE))

    def admits(self, seat: str) -> bool:
        """Whether a seat may start another screen now. If so, it is counted."""
        starts, now = self._starts[seat], time.monotonic()
        if len(starts) == STARTS_A_MINUTE and now - starts[0] < 60:
            return False
        starts.append(now)
        return True

    @asynccontextmanager
    async def open(
        self, seat: str, ticket: Path, page: web.WebSocketResponse, size: tuple[int, int]
    ) -> AsyncIterator[Screen]:
        """The newest page always gets in, since an older one may be on a phone that has gone to sleep."""
        screen, own = Screen(ticket, page), self.by_seat[seat]
        own.append(screen)
        for oldest in own[:-PAGES_PER_SEAT]:
            oldest.end(may_return=False)
        try:
            await screen.start(*size)
            yield screen
        finally:
            own.remove(screen)
            await screen.reap()

    def end_all(self) -> None:
        for own in self.by_seat.values():
            for screen in own:
                screen.end(may_return=True)
