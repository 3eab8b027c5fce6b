"""Saves that someone has edited by hand, which their checksums no longer cover."""

import re

from tierce_saves.save.entries import TITLE_LINE, seal

_COMMENT = re.compile(rb"^[ \t]*+#(?! end [0-9a-f]{8}\b|%s)[^\n]*+\n" % TITLE_LINE[1:], re.MULTILINE)
_AFTER_HEADER = re.compile(rb"^(?:# end [0-9a-f]{8}[ \t\r]*+(?:\n|\Z)|(?=\[\[entry\]\]))", re.MULTILINE)


def without_comments(data: bytes) -> bytes:
    """Less the lines that are only a comment. No text in a save holds a line end, so none is part of a value."""
    return _COMMENT.sub(b"", data.removeprefix(b"\xef\xbb\xbf"))


def with_header_resealed(data: bytes) -> bytes | None:
    """The save with a checksum that fits its header. None if the header is cut short."""
    end = _AFTER_HEADER.search(data)
    if not end:
        return None
    return seal(data[: end.start()].replace(b"\r", b"").strip() + b"\n") + data[end.end() :]
