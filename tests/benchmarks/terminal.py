"""A program in a real pseudo-terminal: type at it, and time what comes back."""

import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import termios
import time
from pathlib import Path

_CODES = re.compile(rb"\x1b(\[[0-9;?<>=$ ]*[A-Za-z]|\][^\x07\x1b]*(\x07|\x1b\\))")


class Terminal:
    def __init__(self, command, size=(120, 40), env=None, cwd=None):
        self.fd, child = pty.openpty()
        fcntl.ioctl(child, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))
        env = {name: value for name, value in (env or os.environ).items() if name not in ("COLUMNS", "LINES")}
        env |= {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
        self.output = b""
        self.since = time.perf_counter()
        self.process = subprocess.Popen(command, stdin=child, stdout=child, stderr=child, env=env, cwd=cwd)
        os.close(child)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.wait()
        os.close(self.fd)

    def read(self, seconds):
        """Take in what arrives within this time. False if nothing did."""
        try:
            data = os.read(self.fd, 1 << 16) if select.select([self.fd], [], [], seconds)[0] else b""
        except OSError:  # the program has ended
            time.sleep(0.01)
            data = b""
        self.output += data
        return bool(data)

    @property
    def text(self):
        """What has been printed since the last keys, without terminal codes."""
        return _CODES.sub(b"", self.output).decode(errors="replace")

    def type(self, keys):
        self.output, self.since = b"", time.perf_counter()
        os.write(self.fd, keys.encode())

    def wait_for(self, text, patience=90):
        """Seconds from the start, or from the last keys, until the text is printed."""
        while text not in self.text:
            if time.perf_counter() - self.since > patience or (not self.read(0.2) and self.process.poll() is not None):
                raise AssertionError(f"{text!r} never appeared after: {self.text[-2000:]}")
        return time.perf_counter() - self.since

    def settle(self, quiet=0.15):
        """Seconds from the last keys to the last byte before a silence, and the number of bytes."""
        last = self.since
        while self.read(quiet if self.output else 10):
            last = time.perf_counter()
        return last - self.since, len(self.output)

    def wait(self):
        while self.process.poll() is None and time.perf_counter() - self.since < 90:
            self.read(0.05)
        return self.process.poll()

    @property
    def memory(self):
        """Resident MiB."""
        return int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{self.process.pid}/status").read_text())[1]) / 1024
