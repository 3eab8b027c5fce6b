"""The attacks of a stat block: `Cutlass (13): 1d+2 cutting or 1d-1 impaling. Reach 1.`"""

import re
from typing import Any, NamedTuple

import attrs

from tierce_engine import changed, fold
from tierce_gurps.character import skills
from tierce_gurps.character.notation import TYPES, Parry
from tierce_gurps.character.skills import family
from tierce_gurps.importers.draft import Draft
from tierce_gurps.importers.special_attacks import matters_on_a_hit, read_follow_up, read_special
from tierce_gurps.importers.weapons import ImportedAttack

MOST_MODES = 20

TYPE = "|".join(sorted(map(re.escape, [*TYPES, *TYPES.values(), "crush", "impale"]), key=len, reverse=True))
_DIVISOR = r"(?: ?\((?:\d*\.?\d+|∞)\))?"
DICE = rf"(?:\d{{1,3}}d6?|thrust|thr|swing|sw)(?: ?[+-] ?\d{{1,3}})?(?: ?[x×] ?\d{{1,3}})?{_DIVISOR}"
# A flat number counts only where nothing could have been torn from its front.
_FLAT = rf"(?:^|(?<=\bor ))\d{{1,3}}{_DIVISOR}"
DAMAGE = rf"((?<![\w+/.-])(?<!\dd[+-] ){DICE}|{_FLAT})(?: points?(?: of)?)? ?({TYPE})(?![a-z+])"
_YARDS = r"(?:ST ?)?[x×]?\d+(?:,\d{3})*(?:\.\d+)?"
WEAPON_STATS = {
    "reach": r"Reach:? ?((?:C|\d+)\b\*?(?: ?[,-] ?(?:C|\d+)\b\*?)*)",
    "half": rf"1/2 ?D:? ?({_YARDS})",
    "max": rf"Max:? ?({_YARDS})",
    "range": rf"Range:? ?({_YARDS}(?: ?/ ?{_YARDS})?(?: ?(?:miles?|mi|km|yards|yds)\b)?)",
    "acc": r"Acc(?:uracy)?:? ?(\d+(?:\+\d+)?)",
    "rof": r"RoF:? ?(\d+(?:[x×]\d+)?!?)",
    "shots": r"Shots:? ?((?:T\b|\d+(?:\+\d+)?)(?: ?\(\d+i?\))?)",
    "bulk": r"Bulk:? ?(-? ?\d+)",
    "rcl": r"(?:Rcl|Recoil):? ?(\d+(?:/\d+)?)",
    "st": r"(?:^|(?<=[,;.] ))(?:Min )?ST:? ?(\d+[RBM]?[†‡]?)(?= ?[,;.]|$)",
    "parry": r"Parry:? ?(no\b|[+-]?\d{1,2}[FU]{0,2}\b)",
    "block": r"Block:? ?(\d{1,2})\b",
    "ranged": r"(Ranged|Thrown(?=:)):?(?: attack)?(?:,? with\b)?",
}
BODY = (
    r"\b(bite|claw|punch|kick|fist|horn|tail|slam|fang|talon|beak|tusk|sting|stinger|tentacle|hoof|hooves|gore|touch|"
    r"trample|pincer|breath|gaze|spit|head|butt|grapple|pseudopod|paw|jaw|teeth|antler|knee|elbow|wing)(e?s)?\b"
)
_RANGED = {
    "Crossbow": "crossbow|prodd",
    "Bow": "bow",
    "Sling": "sling",
    "Blowpipe": "blowpipe|blowgun",
    "Guns": "pistol|revolver|rifle|shotgun|musket|carbine|smg|gun",
    "Beam Weapons": "laser|blaster",
}
_MELEE = {
    "Shield": "shield|buckler",
    "Cloak": "cloak",
    "Two-Handed Sword": "greatsword|two-handed sword",
    "Two-Handed Axe/Mace": "maul|great ?axe|warhammer",
    "Shortsword": "short ?sword|cutlass|baton",
    "Smallsword": "smallsword",
    "Broadsword": "sword|katana|scimitar|falchion",
    "Rapier": "rapier",
    "Saber": "saber|sabre",
    "Knife": "knife|dagger|dirk",
    "Axe/Mace": "axe|mace|club|hatchet|hammer|pick",
    "Flail": "flail|morningstar",
    "Spear": "spear|javelin|trident|bayonet",
    "Polearm": "halberd|glaive|poleaxe|naginata",
    "Staff": "staff",
    "Whip": "whip",
    "Lance": "lance",
}
_SHOOTING = {*map(fold, _RANGED), "thrownweapon", "throwing", "gunner"}


class Heading(NamedTuple):
    """What stands before an attack's description."""

    name: str
    level: int | None
    remark: str
    times: int  # attacks a turn


def _take(text: str) -> tuple[dict[str, list[str]], str]:
    """The statistics in an attack's description, and what is left of it."""
    stats = {}
    for key, pattern in WEAPON_STATS.items():
        if values := re.findall(rf"(?<!\w){pattern}", text, re.IGNORECASE):
            stats[key] = values
            text = re.sub(rf"(?<!\w){pattern}", "", text, flags=re.IGNORECASE)
    return stats, text


def _modes(text: str) -> tuple[list[ImportedAttack], str]:
    """An attack for each damage that is an alternative, and what is left of the text."""
    text = re.sub(rf"(?i)({DICE}) ({TYPE}) or ({TYPE})(?![a-z+])", r"\1 \2 or \1 \3", text)
    modes: list[ImportedAttack] = []
    rest, end = "", 0
    for found in re.finditer(DAMAGE, text, re.IGNORECASE):
        between = text[end : found.start()]
        joint = re.fullmatch(
            r"(?i)(?:damage|[\s,;./)]|or\b)*(?:(sw[iu]ng|thrust)[ :]*|([a-z][a-z -]{1,30}) \()?", between
        )
        if (modes and not joint) or len(modes) == MOST_MODES:
            break
        rest = rest if joint else between
        after = re.match(r"(?i) ?\((sw[iu]ng|thrust)\)| (?:ex|dkb|dbt|inc|nkb|nw|sur)\b", text[found.end() :])
        usage = (joint and joint[1]) or (after and after[1]) or ""
        damage = f"{found[1]} {found[2]}{after[0] if after and not after[1] else ''}"
        name = joint[2].capitalize() if joint and joint[2] else ""
        modes.append(ImportedAttack(name=name, usage=usage.lower().replace("swung", "swing"), damage=damage))
        end = found.end() + (after.end() if after else 0)
    if modes and (rider := re.match(r"(?i),? ?((?:\+|plus\b|follow|linked)[^.]{1,80})(?:\.|$)", text[end:])):
        modes[-1].damage += f" {rider[1].strip(' ,;')}"
        end += rider.end()
    return modes, f"{rest} {text[end:].lstrip(')')}"


def _special(text: str, has_damage: bool) -> tuple[dict[str, Any], str]:
    """The keys of a special attack that the rest of its description gives, and the text that is left."""
    keys, unread = read_special(text)
    if not has_damage and unread:
        effect, is_read = read_follow_up(unread[0])
        if effect and effect.affliction and effect.resist and not effect.damage:
            keys |= {"affliction": effect.affliction, "resist": effect.resist}
            unread = unread[is_read:]
    if not keys and not has_damage:
        return {}, text
    if on_hit := list(filter(matters_on_a_hit, unread)):
        keys["on_hit"] = "; ".join(on_hit)
    return keys, ". ".join(one for one in unread if one not in on_hit) if len(text) <= 500 else text


def _skill(draft: Draft, attack: ImportedAttack) -> tuple[str, bool]:
    """The skill that an attack is likely made with, and whether it is a part of the body."""
    name, known = attack.name.lower(), list(draft.skills.values())
    tables = (_MELEE, _RANGED) if "reach" in attack.stats else (_RANGED, _MELEE)
    usual = next((s for table in tables for s, words in table.items() if re.search(rf"({words})s?\b", name)), "")
    if not usual and "reach" not in attack.stats and not re.search(BODY, name) and " pi" in attack.damage:
        usual = "Guns" if any(family(skill) == "guns" for skill, _ in known) else ""
    attack.ranged |= usual in _RANGED and "reach" not in attack.stats
    if attack.ranged and usual in _MELEE:
        usual = f"Thrown Weapon ({usual})"
    if usual or not re.search(BODY, name):
        fitting = _SHOOTING if attack.ranged else skills.MELEE
        kin = [pair for pair in known if family(pair[0]) == family(usual)]
        kin.sort(key=lambda pair: (pair[1] != attack.level, fold(pair[0].partition("(")[2]) not in fold(name)))
        level = [skill for skill, n in known if n == attack.level and family(skill) in fitting]
        if kin and (abs(kin[0][1] - (attack.level or 0)) <= 1 or not level or family(usual) in skills.SHIELDS):
            return kin[0][0], False
        if level and family(usual) not in skills.SHIELDS:
            return level[0], False
        if usual:
            return usual, False
        if attack.level is not None:
            draft.note("Taken to be part of the body, never dropped", attack.name)
    fitting = {"innateattack"} if attack.ranged else {"brawling", "karate", "boxing"}
    near = [(abs(n - (attack.level or n) - 2 * ("kick" in name)), s) for s, n in known if family(s) in fitting]
    return min(near, default=(0, ""))[1], True


def read_attack(draft: Draft, heading: Heading, text: str) -> list[ImportedAttack]:
    stats, rest = _take(text)
    modes, rest = _modes(rest.strip())
    rest = re.sub(r"\([ .,;]{0,20}\)|(?<!\w)[.,;](?= |$|[.,;])", "", rest).strip(" .,;")
    special, rest = _special(rest, bool(modes))
    if special.get("area") == "cone 1" and re.fullmatch(r"(?i)(?:in )?(?:a )?cone", special.get("on_hit", "")):
        del special["on_hit"]
        draft.note("A cone with no width is taken as 1 yard wide", heading.name)
    if not modes:
        modes, rest = [ImportedAttack(name="", damage=rest)], rest if len(rest) > 120 else ""
    if reach := stats.pop("half", []) + stats.pop("max", []):
        stats.setdefault("range", ["/".join(reach[:2])])
    first = {key: values[0] for key, values in stats.items()}
    reaches, parry, block = stats.get("reach", []), first.pop("parry", ""), first.pop("block", "")
    ranged = bool(first.pop("ranged", "") or first.keys() & {"range", "acc", "rof", "shots"})
    ranged |= not reaches and special.get("area", "").startswith("cone")
    attacks, derived = [], draft.derived()
    for place, mode in enumerate(modes):
        mode.name = mode.name or (modes[place - 1].name if place else heading.name)
        mode.special = special
        mode.level, mode.block = heading.level, int(block) if block else None
        if reaches or not ranged:
            reach_of = {"reach": reaches[place if len(reaches) == len(modes) else 0]} if reaches else {}
            attacks.append(attrs.evolve(mode, stats=reach_of | {"st": first.get("st", "")}))
        if ranged:
            shot = {key: value for key, value in first.items() if key != "reach"}
            attacks.append(attrs.evolve(mode, ranged=True, stats=shot, usage="thrown" if reaches else mode.usage))
    for attack in attacks:
        attack.skill, attack.natural = _skill(draft, attack)
        is_known = attack.needs_no_level or "area" in special or re.search(BODY, attack.name.lower())
        if attack.level is None and attack.natural and not is_known:
            draft.keep_as_text(f"{heading.name}: {text}")
            return []
        attack.striker = attack.natural and bool(re.search(r"(?i)\bstriker\b|treat as (?:a )?weapon", text))
        known = derived.skill(attack.skill or "DX")
        if attack.level is None or heading.remark == f"or {known}":
            attack.level = known
        if parry and not attack.ranged:
            attack.parry = Parry.parse(parry)
            if attack.parry.possible and not attack.parry.is_score:
                attack.parry_modifier = attack.parry.number
                score = derived.defence_score("parry", attack.level or 0) + attack.parry.number
                attack.parry = changed(attack.parry, number=score)
    if remarks := "; ".join(filter(None, (heading.remark and f"level {heading.level} {heading.remark}", rest))):
        draft.keep_as_text(f"{heading.name}: {remarks}")
    return attacks
