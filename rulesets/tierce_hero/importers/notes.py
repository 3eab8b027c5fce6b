"""What an import skipped or guessed, gathered into few enough lines to read."""

from tierce_engine import listing, short

_MOST_NAMED = 40


class Notes:
    """One line for each kind of remark, naming everything that it holds for."""

    def __init__(self) -> None:
        self._subjects: dict[str, dict[str, None]] = {}

    def add(self, remark: str, subject: str = "") -> None:
        subjects = self._subjects.setdefault(remark, {})
        if subject:
            subjects[short(subject, 240)] = None

    def unused(self, what: str, name: str) -> None:
        self.add(f"{what} not used", short(name, 40) or "one with no name")

    def unapplied(self, attack: str, modifiers: list[str]) -> None:
        if modifiers:
            self.add("Not applied to attacks", f"{attack} ({', '.join(dict.fromkeys(modifiers))})")

    def lines(self) -> tuple[str, ...]:
        # Mere lists of what has no part in a fight come last.
        remarks = sorted(
            self._subjects.items(), key=lambda pair: (pair[0].endswith(" not used"), pair[0] == "Also not used")
        )
        return tuple(
            f"{remark}: {listing(list(subjects), most=_MOST_NAMED)}." if subjects else f"{remark}."
            for remark, subjects in remarks
        )
