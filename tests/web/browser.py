"""Headless Chromium, driven over its debugging pipe. A page draws on a canvas, so its text is read off its socket."""

import base64
import codecs
import json
import os
import re
import select
import shutil
import subprocess
import time

from tests.hosting.club import PATIENCE

FLAGS = (
    "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
    "--disable-component-update", "--disable-sync", "--remote-debugging-pipe", "--no-proxy-server",
    "--disable-3d-apis",  # drawing by WebGL with no GPU is slow
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)  # fmt: skip
PHONE, LAPTOP = (390, 760), (1000, 600)
_PIECE = re.compile(r"\x1b\[([^@-~]*)([@-~])|\x1b\][^\a]*\a|([^\x1b])")


class Browser:
    def __init__(self, profile):
        command = [
            shutil.which("chromium"),
            *FLAGS,
            f"--user-data-dir={profile}",
            *["--no-sandbox"] * (not os.geteuid()),
        ]
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null', "sh", *command, "about:blank"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self.asked, self.held, self.answers, self.pages = 0, b"", {}, {}

    def call(self, method, session=None, **params):
        self.asked += 1
        message = {"id": self.asked, "method": method, "params": params} | ({"sessionId": session} if session else {})
        os.write(self.process.stdin.fileno(), json.dumps(message).encode() + b"\0")
        answer = self.until(lambda: self.answers.pop(message["id"], None), lambda: method)
        assert "error" not in answer, answer
        return answer["result"]

    def listen(self, seconds):
        if not select.select([self.process.stdout], [], [], seconds)[0]:
            return False
        data = os.read(self.process.stdout.fileno(), 1 << 20)
        assert data, "chromium has ended"
        *messages, self.held = (self.held + data).split(b"\0")
        for message in map(json.loads, messages):
            if "id" in message:
                self.answers[message["id"]] = message
            elif page := self.pages.get(message.get("sessionId")):
                page.note(message["method"], message["params"])
        return True

    def until(self, happened, about=str):
        deadline = time.monotonic() + PATIENCE
        while not (result := happened()):
            assert time.monotonic() < deadline, about()
            self.listen(0.02)
        return result

    def open(self, link, size):
        target = self.call("Target.createTarget", url="about:blank", newWindow=True)["targetId"]
        session = self.call("Target.attachToTarget", targetId=target, flatten=True)["sessionId"]
        page = self.pages[session] = Page(self, session)
        page.call("Network.enable")
        page.call("Runtime.enable")
        is_phone = size == PHONE
        page.call(
            "Emulation.setDeviceMetricsOverride", width=size[0], height=size[1], deviceScaleFactor=0, mobile=is_phone
        )
        page.call("Emulation.setTouchEmulationEnabled", enabled=is_phone)
        page.call("Page.navigate", url=link)
        return page

    def close(self):
        self.process.terminate()
        self.process.communicate(timeout=PATIENCE)


class Page:
    def __init__(self, browser, session):
        self.browser, self.session = browser, session
        self.cells, self.at, self.unread = {}, (0, 0), ""
        self.urls, self.errors, self.sockets = [], [], 0
        self.decoder = codecs.getincrementaldecoder("utf-8")()

    def call(self, method, **params):
        return self.browser.call(method, self.session, **params)

    def run(self, script):
        return self.call("Runtime.evaluate", expression=script, returnByValue=True)["result"].get("value")

    def note(self, method, params):
        if method == "Network.requestWillBeSent":
            self.urls.append(params["request"]["url"])
        elif method == "Runtime.exceptionThrown":
            self.errors.append(params["exceptionDetails"])
        elif method == "Network.webSocketCreated":
            self.cells, self.sockets = {}, self.sockets + 1
        elif method == "Network.webSocketFrameReceived" and params["response"]["opcode"] == 2:
            self._draw(self.decoder.decode(base64.b64decode(params["response"]["payloadData"])))

    def _draw(self, text):
        row, column = self.at
        for numbers, command, character in _PIECE.findall(text):
            if command == "H":
                row, column = (int(number) - 1 for number in (numbers or "1;1").split(";"))
            elif character == "\n":
                row, column = row + 1, 0
            elif character >= " ":
                self.cells[row, column], column = character, column + 1
        self.at = row, column

    @property
    def rows(self):
        height, width = (max((cell[axis] + 1 for cell in self.cells), default=0) for axis in (0, 1))
        return ["".join(self.cells.get((y, x), " ") for x in range(width)) for y in range(height)]

    @property
    def text(self):
        return "\n".join(self.rows)

    def sees(self, text):
        self.browser.until(lambda: text in self.text, lambda: f"no '{text}' in:\n{self.text}\n{self.errors}")

    def says(self, text):
        """Wait for the page's own notice."""
        self.browser.until(lambda: text in (self.run("document.getElementById('notice')?.textContent") or ""))

    def find(self, text):
        """The row and column of the middle of the lowest place with this text."""
        self.sees(text)
        while self.browser.listen(0.15):  # the screen may still be laying itself out
            pass
        return max((y, row.index(text) + len(text) // 2) for y, row in enumerate(self.rows) if text in row)

    def point_of(self, row, column):
        left, top, width, height, columns, rows = self.run(
            "(b => [b.left, b.top, b.width, b.height, +seat.size.width, +seat.size.height])"
            "(document.querySelector('.xterm-screen').getBoundingClientRect())"
        )
        return {"x": left + (column + 0.5) * width / columns, "y": top + (row + 0.5) * height / rows}

    def touch(self, *points):
        for n, point in enumerate(points):
            self.call("Input.dispatchTouchEvent", type="touchMove" if n else "touchStart", touchPoints=[point])
        self.call("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])

    def tap_cell(self, row, column):
        self.touch(self.point_of(row, column))

    def tap(self, text):
        self.tap_cell(*self.find(text))

    def tap_button(self, key):
        box = self.run(f"document.querySelector('[data-key={key}]').getBoundingClientRect().toJSON()")
        self.touch({"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2})

    def type(self, line):
        self.call("Input.insertText", text=line)
        for kind in ("keyDown", "keyUp"):
            self.call("Input.dispatchKeyEvent", type=kind, key="Enter", code="Enter", windowsVirtualKeyCode=13)

    def screenshot(self, path):
        path.write_bytes(base64.b64decode(self.call("Page.captureScreenshot")["data"]))
