"""The DR of a stat block: `4/2*`, `6 (torso), 4 (arms)` or `2 (20 vs. fire)`, at its head or among its traits."""

import re
from typing import NamedTuple

from tierce_engine import changed, items_in
from tierce_gurps.character.armour import covered_by
from tierce_gurps.character.notation import KINDS, PIERCING, Armour, damage_type
from tierce_gurps.importers.draft import PARTS, Draft

_AMOUNT = r"(\+?)([0-9]{1,6}(?:/[0-9]{1,6})?\*?)"
_VERSUS = r"(?:vs\.?|versus|against)"
_FLEXIBLE = r"tough skin.{0,7}|flexible"
_NOT_A_THREAT = r"\b(?:front|back|rear|sides?|when|while|if|shell|wings?|tail|partial|directional)\b"


class _Layer(NamedTuple):
    armour: Armour
    parts: tuple[str, ...] = ()  # all but the eyes, if empty
    only: tuple[str, ...] = ()  # what it stops, if not everything
    adds: bool = False  # to the DR beneath it, which it otherwise replaces


def read_armour(draft: Draft, printed: str) -> None:
    layers = _layers(draft, printed) if re.match(r"[+-]?\d", printed) else []
    # A printed DR has the fighter's own in it, but seldom what counts only against some attacks.
    counted = {threat for layer in layers for threat in layer.only or ("",)} | ({""} if printed else set())
    for trait in draft.traits:
        if found := re.fullmatch(r"(?i)(?:Damage Resistance|DR)(?: DR)?:? ?(\+?\d.*)", trait):
            limited = any(layer.only for layer in _layers(Draft(), found[1]))
            own = _layers(draft, found[1]) if limited or not printed else []
            layers += [layer._replace(adds=True) for layer in own if counted.isdisjoint(layer.only or ("",))]
            if printed and not limited and re.search(r"(?i)hardened|ablative", trait):
                layers += [_Layer(_qualities(one.armour), adds=True) for one in _layers(Draft(), found[1])[:1]]
    by_part = dict.fromkeys(PARTS, Armour())
    for layer in sorted(layers, key=lambda layer: bool(layer.only)):
        kinds = _kinds(draft, layer)
        for part in layer.parts or PARTS[:-1]:
            by_part[part] = _covered(by_part[part], layer, kinds)
    draft.armour(by_part)


def _qualities(armour: Armour) -> Armour:
    """What a trait adds to a printed DR that already has its points."""
    return Armour(flexible=True, hardened=armour.hardened, ablative=armour.ablative)


def _kinds(draft: Draft, layer: _Layer) -> list[str]:
    """The types of damage and kinds of attack that a limited layer stops."""
    kinds: list[str] = []
    for threat in layer.only:
        if kind := _threat(threat):
            kinds += PIERCING if kind == "pi" else [kind]
        else:
            draft.keep_as_text(f"DR {'+' * layer.adds}{layer.armour.dr} against {threat}")
    if {"fire", "heat", "flame"} & set(layer.only):
        draft.note("DR against fire is used against all burning damage.")
    return kinds


def _covered(under: Armour, layer: _Layer, kinds: list[str]) -> Armour:
    over = layer.armour
    if not layer.only and not (layer.adds and (under.dr or not over.dr)):
        return over
    against, dr = dict(under.against), under.dr
    if layer.only:
        against |= {kind: over.dr + layer.adds * under.versus(kind) for kind in kinds}
    else:
        against = {kind: under.versus(kind) + over.versus(kind) for kind, _ in (*under.against, *over.against)}
        dr += over.dr
    others = tuple(sorted((kind, min(n, 999_999)) for kind, n in against.items() if n != dr))
    flexible = under.flexible and (over.flexible or bool(layer.only))
    return Armour(
        min(dr, 999_999), others, flexible, max(under.hardened, over.hardened), under.ablative + over.ablative
    )


def _layers(draft: Draft, printed: str) -> list[_Layer]:
    pattern = rf"(?i)(?<![\d,/.+-]){_AMOUNT}(?: ((?:only )?{_VERSUS} [^,;(]*))?(?: ?\(([^()]*)\))?"
    found = re.findall(pattern, printed)
    if not found or not printed.lstrip("+").startswith(found[0][1]):
        draft.keep_as_text(f"DR {printed}")
        return []
    layers, understood = [], not re.search(r"\d[,+.-]\d| \+(?!\d+ \(?(?:vs|ver|aga))", printed)
    for place, (plus, amount, versus, brackets) in enumerate(found):
        these, all_read = _qualified(amount, bool(plus), f"{versus}; {brackets}")
        if not place or these[0].parts or these[0].only:
            layers += these
        understood &= all_read and (not place or bool(these[0].parts or these[0].only))
        if (armour := these[0].armour).against:
            draft.note(f"DR {amount} is taken as {armour.versus('cr')} against crushing, else {armour.dr}.")
    if not understood:
        draft.keep_as_text(f"DR {printed} (read as {found[0][1]})")
    return layers


def _qualified(amount: str, adds: bool, remarks: str) -> tuple[list[_Layer], bool]:
    """A number with its remarks, as its own layer and their exceptions to it; and whether all of them were read."""
    own = _Layer(Armour.parse(amount + "*" * bool(re.search(f"(?i){_FLEXIBLE}", remarks))), adds=adds)
    exceptions: list[_Layer] = []
    understood = True
    layer: _Layer | None
    for remark in items_in(
        re.sub(r", (?=(?:dr )?\+?\d|tough|flexible|hardened|ablative|not |except )", ";", remarks.lower()), ";"
    ):
        if re.fullmatch(rf"all|{_FLEXIBLE}", remark):
            continue
        if found := re.fullmatch(r"hardened ?([1-6])?", remark):
            layer = own._replace(armour=changed(own.armour, hardened=int(found[1] or 1)))
            own = layer
        elif remark == "ablative":
            layer = own._replace(armour=changed(own.armour, ablative=own.armour.dr))
            own = layer
        elif found := re.fullmatch(rf"(?:dr )?{_AMOUNT} (.*)", remark):
            layer = _limited(_Layer(Armour.parse(found[2]), adds=bool(found[1])), found[3])
            exceptions += [layer] if layer else []
        elif found := re.fullmatch(rf"(?:not|none|except|no dr)(?: {_VERSUS})? (.*)", remark):
            layer = _limited(_Layer(Armour()), found[1])
            exceptions += [layer] if layer else []
        else:
            layer = _limited(own, remark)
            own = layer or own
        understood &= layer is not None
    return [own, *(layer._replace(parts=layer.parts or own.parts) for layer in exceptions)], understood


def _limited(layer: _Layer, remark: str) -> _Layer | None:
    """The layer on only these places, or against only these attacks. None if the remark names neither."""
    bare = re.sub(rf"\b(?:only|limited(?: defen[sc]e)?|on|the|damage|attacks?)\b:?|\b{_VERSUS}|[+-]\d+%", "", remark)
    names = tuple(filter(None, (" ".join(name.split()) for name in re.split(r"[,/&]| and | or ", bare))))
    if names and all(map(covered_by, names)):
        parts = [part for name in names for part in covered_by(name)]
        return layer if "all" in parts else layer._replace(parts=(*parts, *["vitals"] * ("torso" in parts)))
    said = re.search(rf"\b(?:{_VERSUS}|only\b|limited\b)", remark) and not re.search(_NOT_A_THREAT, remark)
    return layer._replace(only=names) if names and (said or all(map(_threat, names))) else None


def _threat(name: str) -> str:
    try:
        return KINDS.get(name) or damage_type({"heat": "burn", "flame": "burn", "acid": "cor"}.get(name, name))
    except ValueError:
        return ""
