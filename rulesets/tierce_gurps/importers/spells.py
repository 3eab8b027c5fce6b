"""A spell as any importer finds it: a name, a level, and figures in prose."""

import re
from contextlib import suppress
from typing import Any

from tierce_engine import fold, keys_of, plain_dashes, short
from tierce_gurps.character.notation import Damage
from tierce_gurps.character.spells import Spell
from tierce_gurps.importers.draft import MOST_ROWS, Draft

_PER_POINTS = r"\s*(?:/|\bper\b)\s*([1-9][0-9]?)?\s*(?:points?|pts?|energy)\.?$"


def add_spell(draft: Draft, name: str, level: float, **figures: Any) -> None:
    """`figures` are keys of a `Spell`, as the source writes them. Empty ones are dropped, and so is a second entry."""
    name = short(plain_dashes(name), 80)
    if not fold(name) or fold(name) in map(fold, draft.spells):
        return
    if len(draft.spells) >= MOST_ROWS:
        draft.note("Left out", f"spells past the first {MOST_ROWS}")
        return
    fitting = draft.within(Spell, "level", level, name)
    given = {key: short(value, 60) if isinstance(value, str) else value for key, value in figures.items()}
    given = {key: value for key, value in given.items() if value not in ("", None)}
    draft.spells[name] = {"level": fitting, **given} if given else fitting


def damage_keys(text: str) -> dict[str, Any]:
    """`damage` and `per` from '1d burn ex/2 points', or from '1d-3 cr +1d burn/point', where the punch comes first.

    Nothing, if the text is not damage.
    """
    text = plain_dashes(text).strip()
    per = re.search(_PER_POINTS, text, re.IGNORECASE)
    text = text[: per.start()] if per else text
    text = re.sub(r"(?i)\bpoints? ", "", re.split(r"\s\+(?=\d+d)", text)[-1])
    with suppress(ValueError):
        if not (damage := Damage.parse(text)).base and damage.type:
            return {"damage": str(damage)} | ({"per": int(per[1] or 1)} if per else {})
    return {}


def range_keys(text: str) -> dict[str, Any]:
    """`range` from '25/50'. Nothing, if the text is not a range."""
    tidy = keys_of(Spell)["range"].tidy
    with suppress(ValueError):
        return {"range": tidy(text) if tidy else text}
    return {}


def aim_keys(draft: Draft, name: str, *, hit: float | None, acc: float | None = None) -> dict[str, Any]:
    """`hit` and `acc`, for a missile or a jet."""
    given = {"acc": (acc, "Accuracy"), "hit": (hit or None, "level to hit")}
    return {key: draft.within(Spell, key, n, f"{name}'s {what}") for key, (n, what) in given.items() if n is not None}
