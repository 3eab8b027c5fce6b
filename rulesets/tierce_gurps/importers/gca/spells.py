"""The spells of a GCA character. Magery, Power Investiture and a reserve come with the traits."""

import re
from collections.abc import Sequence
from typing import Any

from tierce_engine import fold
from tierce_gurps.importers.draft import Draft
from tierce_gurps.importers.gca.document import Node
from tierce_gurps.importers.gca.weapons import attack_modes, damage_of, range_of
from tierce_gurps.importers.spells import add_spell, aim_keys, damage_keys, range_keys

_MAINTENANCE = {"h": "Half", "s": "Same"}


def read_spells(draft: Draft, spells: Sequence[Node]) -> None:
    for spell in spells:
        if not (level := spell.number("level")):
            if not spell.text("childkeylist"):
                draft.note("Left out for want of a level", spell.full_name)
            continue
        # The class holds the resistance too, as in Regular/R-HT. A # points to a footnote in the book.
        kind, _, resist = spell.text("ref/class").partition("R-")
        time, duration = (spell.text(f"ref/{key}").rstrip("#.") for key in ("time", "duration"))
        figures: dict[str, Any] = {"kind": kind.strip("/ "), **_costs(spell.text("ref/castingcost")), "time": time}
        figures |= {"duration": re.sub("^Perm$", "Permanent", duration), "resist": resist.rstrip("#")}
        for mode in attack_modes(spell)[:1]:
            figures |= _attack_keys(draft, spell.full_name, mode, fold(figures["kind"]))
        add_spell(draft, spell.full_name, level, **figures)


def _costs(text: str) -> dict[str, str]:
    """`4/2` is to cast and to maintain, and so is `2/H`; `2/gal.` and `2/4/6` are only to cast."""
    found = re.fullmatch(r"(?i)(.+)/(\d+|[hs])#?", text)
    if found and (found[2].isalpha() or not re.search(r"/\d", found[1])):
        return {"cost": found[1], "maintain": _MAINTENANCE.get(found[2].lower(), found[2])}
    return {"cost": text.rstrip("#"), "maintain": "-" if re.fullmatch(r"\d[^#]*", text) else ""}


def _attack_keys(draft: Draft, name: str, mode: Node, kind: str) -> dict[str, Any]:
    """A Regular spell with a reach is a jet."""
    keys = damage_keys(damage := damage_of(mode))
    if not keys and damage:
        draft.keep_as_text(f"{name}: {damage}")
    if kind == "regular" and mode.text("charreach"):
        return keys | {"kind": "Jet"} | aim_keys(draft, name, hit=mode.number("charskillscore"))
    if "missile" in kind:
        keys |= range_keys(range_of(mode))
        keys |= aim_keys(draft, name, hit=mode.number("charskillscore"), acc=mode.number("characc"))
    return keys
