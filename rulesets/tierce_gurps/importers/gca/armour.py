"""The DR that GCA worked out for each part of the body."""

import re
from collections.abc import Sequence

from tierce_engine import fold, listing
from tierce_gurps.character.notation import Armour
from tierce_gurps.importers.draft import PARTS, Draft
from tierce_gurps.importers.gca.document import Node
from tierce_gurps.importers.gca.traits import modifier_name

_SKULL = 2
_PLURALS = {"eye": "eyes", "arm": "arms", "hand": "hands", "leg": "legs", "foot": "feet"}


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
    places = {fold(place.name): place for place in wearer.all("body/bodyitem")}
    if "torso" not in places:
        draft.note("The file has no DR for a torso, so DR is 0. Set dr if there is armour.")
        return
    found: dict[str, Armour] = {}
    for part in PARTS:
        names = [name for name in (f"left{part}", f"right{part}") if name in places]
        names = names or [name for name in (part, _PLURALS.get(part)) if name and name in places]
        if sides := [_armour(draft, places[name], _SKULL * (part == "skull")) for name in names]:
            found[part] = min(sides, key=lambda side: side.dr)
            if len(set(sides)) > 1:
                draft.note("DR differs from side to side, and the lowest is used", part)
    draft.armour(dict.fromkeys(PARTS, found["torso"]) | {"eye": Armour()} | found)
    rows = [line.text("location") for line in wearer.all("hitlocationtable/hitlocationline")]
    if others := [row for row in rows if re.sub("^(left|right)", "", fold(row)) not in PARTS]:
        draft.note(f"The body is fought with humanoid hit locations. For {listing(others, 'or', 6)}, aim at the torso.")
    for source in sources:
        if source.text("armordata/chardr"):
            limits = [modifier_name(one) for one in source.modifiers if re.match(r"(?i)limited|direct|abla", one.name)]
            if remarks := "; ".join(filter(None, (*limits, source.text("armordata/drnotes")))):
                draft.keep_as_text(f"{source.name}'s DR: {remarks}")
