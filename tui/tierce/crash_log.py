"""The file that keeps the tracebacks of a ruleset's crashes."""

import os
from datetime import datetime
from traceback import format_exception

import platformdirs

_MOST_BYTES = 200_000


def log_crash(error: BaseException) -> str:
    """Add a traceback to the log, and return a sentence that says where. A log that cannot be written is no error."""
    path = platformdirs.user_state_path("tierce") / "crashes.log"
    text = "".join(format_exception(error)).encode(errors="replace")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        before = path.read_bytes()[-_MOST_BYTES:] if path.exists() else b""
        if not before.endswith(text):  # a preview crashes again at every key
            # It may hold the game master's secrets, so other users cannot read it.
            with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as file:
                file.write(before + f"\n{datetime.now():%Y-%m-%d %H:%M:%S}\n".encode() + text)
    except OSError:
        return ""
    return f"The traceback is in {path}."
