"""What is said of an exception in a ruleset's code, and who else is told of it."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager

_watchers: list[Callable[[BaseException], str | None]] = []


@contextmanager
def watching_crashes(watcher: Callable[[BaseException], str | None]) -> Iterator[None]:
    """Hand each crash to a front end, which may return a sentence to add, such as where it has logged it."""
    _watchers.append(watcher)
    try:
        yield
    finally:
        _watchers.remove(watcher)


def account_of(error: BaseException, packages: Collection[str]) -> str:
    """The cause in brackets, then the last line that ran in one of these packages, or else the last of all."""
    from traceback import walk_tb

    frames = list(walk_tb(error.__traceback__))
    own = [one for one in frames if one[0].f_globals.get("__name__", "").partition(".")[0] in packages]
    sentences = [f"({type(error).__name__}: {error})."]
    if frames and not isinstance(error, SyntaxError):  # that names its own place
        frame, line = (own or frames)[-1]
        sentences.append(f"See {frame.f_code.co_filename}, line {line}, in {frame.f_code.co_name}.")
    if "'generator'" in str(error):
        sentences.append("A `yield from` is probably missing.")
    return " ".join((*sentences, *filter(None, (watcher(error) for watcher in _watchers))))
