"""The web server. Every path begins with a seat's token, which is checked before anything else is done."""

import asyncio
import json
import signal
import socket
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import textual_serve
from aiohttp import WSMsgType, web

from tierce.web.screens import Screen, Screens
from tierce_table.hosting.folders import Folder
from tierce_table.hosting.seating import Member, linked_member
from tierce_table.hosting.wire import TableError

_OWN, _STOCK = Path(__file__).with_name("page"), Path(textual_serve.__file__).with_name("static")
_FILES = {
    "": _OWN / "index.html",
    "seat.js": _OWN / "seat.js",
    "seat.css": _OWN / "seat.css",
    "textual.js": _STOCK / "js/textual.js",
    "xterm.css": _STOCK / "css/xterm.css",
    "font.ttf": _STOCK / "fonts/RobotoMono-VariableFont_wght.ttf",
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; "
    "base-uri 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "private, no-cache",
    "Server": "Tierce",
}
_MESSAGE_BYTES = 64_000
_HEARTBEAT_SECONDS = 20.0  # a page that misses one, as on a sleeping phone, loses its process
_MOST_CELLS = 300  # across, and down


class Pages:
    def __init__(self, folder: Folder, url: str) -> None:
        self.folder, self.screens = folder, Screens()
        self.origin = "{}://{}".format(*urlsplit(url.lower()))

    def app(self) -> web.Application:
        app = web.Application()
        app.router.add_get("/{token}", self._to_page)
        app.router.add_get("/{token}/socket", self._socket)
        app.router.add_get("/{token}/{file:[a-z.]*}", self._file)
        app.on_response_prepare.append(_add_headers)
        return app

    def _member(self, request: web.Request) -> Member:
        with suppress(TableError):
            if member := linked_member(self.folder, request.match_info["token"]):
                return member
        raise web.HTTPNotFound

    async def _to_page(self, request: web.Request) -> web.StreamResponse:
        raise web.HTTPFound(f"./{self._member(request).token}/")

    async def _file(self, request: web.Request) -> web.StreamResponse:
        self._member(request)
        if request.match_info["file"] not in _FILES:
            raise web.HTTPNotFound
        return web.FileResponse(_FILES[request.match_info["file"]])

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        member, host = self._member(request), request.host.lower()
        if request.headers.get("Origin", "").lower() not in (self.origin, f"http://{host}", f"https://{host}"):
            raise web.HTTPForbidden
        page = web.WebSocketResponse(heartbeat=_HEARTBEAT_SECONDS, max_msg_size=_MESSAGE_BYTES, timeout=1)
        if not page.can_prepare(request):
            raise web.HTTPBadRequest
        if not self.screens.admits(member.name):
            raise web.HTTPTooManyRequests
        await page.prepare(request)
        size = _cells(request.query.get("width"), 80), _cells(request.query.get("height"), 24)
        async with self.screens.open(member.name, self.folder.ticket(member.ticket), page, size) as screen:
            async for message in page:
                if message.type == WSMsgType.TEXT:
                    await _pass_on(message.data, screen, page.send_str)
        return page


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)


def _cells(given: object, usual: int) -> int:
    text = str(given)
    return max(10, min(_MOST_CELLS, int(text))) if text.isdecimal() and len(text) < 10 else usual


async def _pass_on(text: str, screen: Screen, answer: Callable[[str], Awaitable[None]]) -> None:
    """Only keys and sizes reach the screen. Anything else is dropped."""
    with suppress(ValueError, RecursionError, ConnectionError):
        match json.loads(text):
            case ["stdin", str(keys)]:
                await screen.send_bytes(keys.encode(errors="replace"))
            case ["resize", {"width": width, "height": height}]:
                await screen.set_terminal_size(_cells(width, 80), _cells(height, 24))
            case ["ping", str(stamp)]:
                await answer(json.dumps(["pong", stamp[:20]]))


async def _serve(table: str, listener: socket.socket, url: str) -> None:
    pages, stopping, loop = Pages(Folder(table), url), asyncio.Event(), asyncio.get_running_loop()
    runner = web.AppRunner(pages.app(), access_log=None, shutdown_timeout=1)  # an access log would hold tokens
    await runner.setup()
    await web.SockSite(runner, listener).start()
    loop.add_reader(sys.stdin, stopping.set)
    loop.add_signal_handler(signal.SIGTERM, stopping.set)
    await stopping.wait()
    loop.remove_reader(sys.stdin)
    pages.screens.end_all()
    await runner.cleanup()


if __name__ == "__main__":
    asyncio.run(_serve(sys.argv[1], socket.socket(fileno=int(sys.argv[2])), sys.argv[3]))
