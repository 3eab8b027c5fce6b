"""The DR that GCA worked out for each part of the body."""

import re
from collections.abc import Sequence

from tierce_engine import changed, fold
from tierce_gurps.character.notation import Armour
from tierce_gurps.importers.draft import PARTS, Draft
from tierce_gurps.importers.gca.body import read_body, without_side
from tierce_gurps.importers.gca.document import Node
from tierce_gurps.importers.gca.traits import modifier_name

_BONE = {"skull": 2, "brain": 1}  # the DR that the rules add


def _armour(draft: Draft, place: Node, less: int) -> Armour:
    """Layers may be written out, as in `2+4/2*`. They are flexible if each is."""
    text = place.text("dr")
    layers = re.findall(r"([0-9]{1,5})(\*?)(?:/([0-9]{1,5}))?(\*?)", text)
    if not re.fullmatch(r"(?:\d+\*?(?:/\d+\*?)?(?: ?\+ ?|$))*", text):
        layers = layers[:1]
        draft.keep_as_text(f"DR {text} on the {place.name.lower()} (read as {layers[0][0] if layers else 0})")
    dr = max(sum(int(layer[0]) for layer in layers[:9]) - less, 0)
    crushing = max(sum(int(layer[2] or layer[0]) for layer in layers[:9]) - less, 0)
    if crushing != dr:
        draft.note(f"DR {dr}/{crushing} is taken as {crushing} against crushing, else {dr}.")
    flexible = dr > 0 and all(layer[1] or layer[3] for layer in layers if int(layer[0]) > less)
    return Armour(dr, (("cr", crushing),) if crushing != dr else (), flexible)


def read_armour(draft: Draft, wearer: Node, sources: Sequence[Node]) -> None:
    own_parts = read_body(draft, wearer)
    places: dict[str, list[Node]] = {}
    for place in wearer.all("body/bodyitem"):
        places.setdefault(fold(without_side(place.name)), []).append(place)
    if "torso" not in places:
        draft.note("The file has no DR for a torso, so DR is 0. Set dr if there is armour.")
        return
    found: dict[str, Armour] = {}
    for part in (*PARTS, *own_parts):
        # A pair has a row of its own too, which counts only if the sides have none.
        rows = places.get(fold(part)) or places.get("feet" if part == "foot" else f"{fold(part)}s", [])
        if sides := [_armour(draft, row, _BONE.get(part, 0)) for row in rows]:
            found[part] = min(sides, key=lambda side: side.dr)
            if len(set(sides)) > 1:
                draft.note("DR differs from side to side, and the lowest is used", part)
    by_part = dict.fromkeys(PARTS, found["torso"]) | {"eye": Armour()} | found
    for source in sources:
        if source.text("armordata/chardr"):
            by_part = _qualified(draft, source, by_part)
    draft.armour(by_part)


def _qualified(draft: Draft, source: Node, by_part: dict[str, Armour]) -> dict[str, Armour]:
    """With the modifiers of DR that covers the whole body. GCA's figures have none of them."""
    all_over = fold(source.text("armordata/charlocation", "armordata/location")) in ("skin", "all", "fullsuit")
    points, remarks = int(min(source.number("armordata/chardr") or 0, 999_999)), [source.text("armordata/drnotes")]
    for modifier in source.modifiers:
        if all_over and fold(modifier.name) == "hardened":
            level = int(min(max(modifier.number("level") or 1, 1), 6))
            by_part = {part: changed(dr, hardened=level * (dr.dr > 0)) for part, dr in by_part.items()}
        elif all_over and fold(modifier.name) == "ablative" and points > 0:
            by_part = {part: changed(dr, ablative=min(points, dr.dr)) for part, dr in by_part.items()}
        elif re.search(r"(?i)limited|directional|ablative|hardened|absorption|reflection", modifier.name):
            remarks.append(modifier_name(modifier))
    if any(remarks):
        draft.keep_as_text(f"{source.name}'s DR: {'; '.join(filter(None, remarks))}", "hurt")
    return by_part
