"""What an import skipped or guessed, gathered into few enough lines to read."""

from tierce_engine import listing, short

_MOST_NAMED = 40
_MOST_LEFT = 200
_Left = dict[tuple[str, str], dict[str, None]]  # abilities that leave the same part are named together


class Notes:
    """One line for each kind of remark, naming everything that it holds for."""

    def __init__(self) -> None:
        self._subjects: dict[str, dict[str, None]] = {}
        self._left: _Left = {}
        self._asked: _Left = {}

    def add(self, remark: str, subject: str = "") -> None:
        subjects = self._subjects.setdefault(remark, {})
        if subject:
            subjects[short(subject, 240)] = None

    def unused(self, what: str, name: str) -> None:
        self.add(f"{what} not used", short(name, 40) or "one with no name")

    def leave(self, ability: str, part: str = "", *, on_sheet: bool = True) -> None:
        """Name an ability, or part of one, for the game master. It need not be on the sheet if a power's key has it."""
        named = self._left if on_sheet else self._asked
        if len(named) < _MOST_LEFT:
            named.setdefault((short(part, 600), "" if part else ability), {})[short(ability, 600)] = None
        else:
            self.add(f"More is left to the game master than the {_MOST_LEFT} abilities that are named")

    @property
    def left(self) -> list[str]:
        """For the sheet's key `left_to_gm`."""
        return _worded(self._left)

    def lines(self) -> tuple[str, ...]:
        # Mere lists of what has no part in a fight come last.
        remarks = sorted(
            self._subjects.items(), key=lambda pair: (pair[0].endswith(" not used"), pair[0] == "Also not used")
        )
        lists = {"Left to the game master": self.left, "Put to the game master at each use": _worded(self._asked)}
        return tuple(f"{remark}: {'; '.join(named)}." for remark, named in lists.items() if named) + tuple(
            f"{remark}: {listing(list(subjects), most=_MOST_NAMED)}." if subjects else f"{remark}."
            for remark, subjects in remarks
        )


def _worded(left: _Left) -> list[str]:
    return [
        f"{listing(list(names), most=_MOST_NAMED)}{f': {part}' if part else ''}"[:9000]
        for (part, _), names in left.items()
    ]
