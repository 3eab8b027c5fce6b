"""Finding fighters by what was typed, among those that a seat can see."""

from collections.abc import Iterable, Sequence

from tierce_engine.data.errors import Refusal
from tierce_engine.data.text import fold, hint, listing, matching, pick, plain
from tierce_engine.model.state import AnyFighter


class Names:
    def __init__(self, fighters: Iterable[AnyFighter]) -> None:
        self.fighters = list(fighters)
        self.ids = {fighter.name: fighter.id for fighter in self.fighters}
        self.bands: dict[str, list[str]] = {}
        for fighter in self.fighters:
            for band in dict.fromkeys((fighter.group, fighter.side, "all", "players" if fighter.player else "npcs")):
                if band:
                    self.bands.setdefault(band, []).append(fighter.id)

    def one(self, word: str) -> str:
        return pick(word, self.ids, "fighter")

    def some(self, words: str) -> list[str]:
        """The fighters meant by names, groups, sides and `all`, with commas between."""
        if any(fold(name) == fold(words) for name in self.ids):
            return [self.one(words)]
        return list(dict.fromkeys(who for word in words.split(",") if word.strip() for who in self._band(word.strip())))

    def _band(self, word: str) -> list[str]:
        if not any(fold(name) == fold(word) for name in self.ids) and (band := self._exact_band(word)):
            return self.bands[band]
        found, bands = matching(word, self.ids), matching(word, self.bands)
        if len(found) == 1:
            return [self.ids[found[0]]]
        if len(bands) == 1 and {self.ids[name] for name in found} <= set(self.bands[bands[0]]):
            return self.bands[bands[0]]
        if found or bands:
            raise Refusal(f"'{plain(word)}' could be {listing([*bands, *found], 'or')}.")
        raise Refusal(f"Nobody is called '{plain(word)}'. {hint(word, [*self.ids, *self.bands])}".strip())

    def _exact_band(self, word: str) -> str:
        return next((band for band in self.bands if fold(word) in (fold(band), fold(band) + "s")), "")

    def span(self, words: Sequence[str], *, exact: bool, bands: bool) -> int:
        """How many of these words name somebody, so that `bandit 3` works without quotes. 0 if none do."""
        known = [*self.ids, *self.bands] if bands else list(self.ids)
        for length in range(min(len(words), 6), 1, -1):
            if any(_spells(words[:length], name.split(), exact) for name in known):
                return length
        first = words[0].split(",")[0] if bands else words[0]
        if exact:
            return int(any(fold(name) == fold(first) for name in known) or bool(bands and self._exact_band(first)))
        return int(bool(matching(first, known)))

    def joined(self, words: Sequence[str]) -> str:
        """Several words of a name as one that `one` or `some` will find."""
        full = [name for name in (*self.ids, *self.bands) if _spells(words, name.split(), exact=False)]
        return full[0] if len(words) > 1 and len(full) == 1 else " ".join(words)


def _spells(words: Sequence[str], name: Sequence[str], exact: bool) -> bool:
    if len(words) > len(name) or (exact and len(words) != len(name)):
        return False
    return all(
        fold(word) == fold(part) or (not exact and not word.isdecimal() and fold(part).startswith(fold(word) or " "))
        for word, part in zip(words, name, strict=False)
    )
