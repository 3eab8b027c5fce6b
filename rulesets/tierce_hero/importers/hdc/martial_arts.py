"""The martial arts of a Hero Designer character."""

from tierce_engine import changed
from tierce_hero.importers.draft import Draft
from tierce_hero.importers.item import Item
from tierce_hero.importers.martial_maneuvers import maneuver_from
from tierce_hero.importers.powers.leftovers import name_leftovers


def _maneuver(item: Item, draft: Draft, ranged_dc: int) -> None:
    text = item.text("EFFECT") or item.text("WEAPONEFFECT") or item.text("DISPLAY") or item.text("ALIAS")
    maneuver = maneuver_from(
        item.label, f"{text} {item.text('INPUT')}" if "flash" in text.lower() else text, draft.notes
    )
    if maneuver is None:
        return
    dc, ranged = item.number("DC"), item.text("CATEGORY").lower().startswith("range")
    if maneuver.effect == "killing" and draft.edition == 5:
        dc //= 2
    if item.text("PHASE") not in ("", "1/2", "½"):
        draft.notes.add("Taken to need a Half Phase", f"{item.label} ({item.text('PHASE')})")
    if maneuver.effect == "strike" and not ranged and not item.flag("ADDSTR", True):
        draft.notes.add("STR is added, though the file says not", item.label)
    dc = 0 if maneuver.effect in ("block", "dodge") else dc + ranged * ranged_dc
    draft.add_maneuver(changed(maneuver, ocv=item.number("OCV"), dcv=item.number("DCV"), dc=dc, ranged=ranged))


def read_martial_arts(items: list[Item], draft: Draft) -> list[Item]:
    """Returns the items that are something else."""
    others, armed, elements = [], False, []
    ranged_dc = sum(item.number() for item in items if item.id == "RANGEDDC")
    for item in items:
        if item.id == "MANEUVER" or item.element.tag == "MANEUVER":
            _maneuver(item, draft, ranged_dc)
            name_leftovers(item, draft.notes)
            armed = armed or item.flag("USEWEAPON")
        elif item.id == "EXTRADC":
            draft.add("extra_dc", item.number())
            name_leftovers(item, draft.notes)
        elif item.id == "WEAPON_ELEMENT":
            elements += [adder.text("OPTION_ALIAS") or adder.label for adder in item.adders] or [item.label]
        elif item.id != "RANGEDDC":
            others.append(item)
    # A style's first weapon is free, so it may be unlisted.
    draft.elements = elements or (None if armed else [])
    return others
