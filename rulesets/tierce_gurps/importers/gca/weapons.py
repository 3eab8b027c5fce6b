"""The attack modes of a GCA character, with DB and encumbrance taken out of their numbers for the rules to put back."""

import re
from collections import Counter
from collections.abc import Sequence

from tierce_engine import fold, items_in
from tierce_gurps.character import skills
from tierce_gurps.character.notation import Parry
from tierce_gurps.character.skills import family
from tierce_gurps.importers.draft import Draft
from tierce_gurps.importers.gca.document import Node
from tierce_gurps.importers.gca.special_attacks import mode_row, owner_row
from tierce_gurps.importers.gcs.rows import Row
from tierce_gurps.importers.gcs.special_attacks import SpecialReader
from tierce_gurps.importers.values import pounds
from tierce_gurps.importers.weapons import MOST_ATTACKS, ImportedAttack

_RANGED = {"st": "minst", "acc": "acc", "rof": "rof", "rcl": "rcl", "shots": "shots", "bulk": "bulk"}
_UNARMED = {"punch": "C", "kick": "C,1", "bite": "C"}  # with their reach
_SKILL = r"""["']?(?:SK|ST):(.*?)["']?(?: ?([+-] ?\d{1,2}))?"""


def _figure(mode: Node, name: str) -> str:
    """As computed for the character. The raw figure may be a formula, and is used only if it is not."""
    return mode.text(f"char{name}") or re.sub(r".*[@$:].*", "", mode.text(name))


def attack_modes(owner: Node) -> list[Node]:
    """Those that attack. Others are a sense roll, a count of uses, or a bare thrust and swing."""
    modes = owner.all("attackmodes/attackmode")[: MOST_ATTACKS + 1]
    armed = (mode for mode in modes if mode.text("chardamage", "chardamtype", "charrangemax"))
    return [mode for mode in armed if fold(mode.text("chardamtype")) not in ("sw", "thr")]


def _db(item: Node) -> float:
    return item.number("armordata/chardb") or item.number("armordata/db") or 0


def _is_shield(item: Node) -> bool:
    used_with = (_skill(mode, False)[0] for mode in attack_modes(item))
    named = re.search(r"(?i)\b(shield|buckler|cloak)\b", item.name)
    return _db(item) > 0 and bool(named or any(family(skill) in skills.SHIELDS for skill in used_with))


def _skill(mode: Node, natural: bool) -> tuple[str, int]:
    """The skill that a mode is used with, and its modifier. At a default, it is the weapon's own skill."""
    used = re.fullmatch(_SKILL, mode.text("charskillused"))
    name, modifier = (used[1], int((used[2] or "0").replace(" ", ""))) if used else ("", 0)
    if used and "SK:" in used[0] and (modifier >= 0 or natural):
        return name, modifier
    listed = (re.fullmatch(_SKILL, one) for one in items_in(mode.text("skillused")) if "SK:" in one)
    own = (one[1] for one in listed if one and not one[2] and "!" not in one[1])
    return "" if natural else next(own, name if "SK:" in mode.text("charskillused") else ""), 0


def damage_of(mode: Node) -> str:
    dice, divisor, kind = mode.text("chardamage"), _figure(mode, "armordivisor"), mode.text("chardamtype")
    divisor = divisor.strip("()").replace("!", "∞")
    if dice.startswith("~"):
        return f"{dice[1:]} {kind}/point"
    return f"{dice}{f'({divisor})' * (divisor not in ('', '1'))} {kind}".strip()


def range_of(mode: Node) -> str:
    figures = (_figure(mode, key) for key in ("rangehalfdam", "rangemax"))
    return "/".join(text for text in figures if text not in ("", "-", "0"))


def _likeness(attack: ImportedAttack) -> tuple[str, str, str]:
    return attack.name, attack.usage, attack.damage


class WeaponReader:
    def __init__(self, draft: Draft, burden: int, db_included: bool) -> None:
        self.draft, self.burden, self.db_included = draft, burden, db_included
        self.derived = draft.derived()
        self.attacks: list[ImportedAttack] = []
        self._special = SpecialReader(draft)
        self._inside = 0.0  # the shield's DB that may be in the file's defences

    def read(self, items: Sequence[Node], others: Sequence[Node]) -> None:
        shields = [item for item in items if _is_shield(item)]
        if self.db_included and shields:
            self._inside = max(map(_db, shields))
            self.draft.note("Taken out of the file's defences, and added when in hand", f"DB {self._inside:g}")
            usual = self.draft.sheet(dodge=None).derived.dodge
            self.draft.score("dodge", self._without_db(self.derived.dodge, usual))
        seen: Counter[str] = Counter()
        for item in items:
            if (attack_modes(item) or item in shields) and len(self.attacks) <= MOST_ATTACKS:
                name = item.full_name
                seen[fold(name)] += 1
                self._item(item, name if seen[fold(name)] == 1 else f"{name} {seen[fold(name)]}", item in shields)
            if _db(item) and item not in shields:
                self.draft.keep_as_text(f"{item.name}'s DB {_db(item):g} (add it with mod)", "start")
        for owner in others:
            row = owner_row(owner)
            for mode in attack_modes(owner):
                if len(self.attacks) <= MOST_ATTACKS:
                    self._innate(owner, row, mode)
        self._special.attach_riders(self.attacks)

    def _stands_alone(self, attack: ImportedAttack, owner: Row, mode: Node) -> bool:
        """Reads what is special about an attack, which may be that it only follows another."""
        # GCA repeats the rules of unarmed combat on every sheet.
        unarmed = {fold(attack.name), attack.usage} & _UNARMED.keys()
        remarks = "" if unarmed else mode.text("itemnotes").strip("{}").replace("},{", " ")
        if remarks:
            self.draft.aside(f"{attack.name}: {remarks}")
        if (radius := _figure(mode, "radius").strip("()")) not in ("", "0"):
            remarks = f"Radius {radius}. {remarks}"
        return self._special.read(attack, owner, mode_row(mode, attack.usage, remarks))

    def _without_db(self, score: float, usual: int) -> float:
        return score - self._inside if score >= usual + self._inside else score

    def _item(self, item: Node, name: str, shield: bool) -> None:
        modes, row = ((self._attack(name, mode, False), mode) for mode in attack_modes(item)), owner_row(item)
        made = [attack for attack, mode in modes if self._stands_alone(attack, row, mode)]
        if shield and not made:
            made = [ImportedAttack(name=name, skill="Shield", level=self.derived.skill("Shield"))]
        modifiers = " ".join(modifier.name.lower() for modifier in item.modifiers)
        quality = re.search(r"\b(cheap|fine)\b(?!\W*balance)", modifiers)
        weight = item.number("calcs/precountweight") or (item.number("weight") or 0) / (item.number("count") or 1)
        for attack in made:
            if shield:
                attack.db, attack.parry = _db(item), attack.parry if attack.parry and attack.parry.possible else None
            elif fold(attack.usage) in _UNARMED:
                # Boots and brass knuckles take no hand.
                attack.name, attack.usage, attack.natural = attack.usage.title(), name, True
            elif not attack.ranged or attack.thrown:
                attack.weight = pounds(f"{weight:f}", item.text("ref/charunits").lower() or "lb") or 0
                attack.quantity = item.number("count") or 1
                attack.quality = quality[1] if quality else "good"
        self.attacks += made
        if any("%" in tag.text("tagvalue") for tag in item.all("extended/extendedtag")):
            self.draft.note("A choice was left unmade in GCA, so check the damage and range", name)

    def _innate(self, owner: Node, row: Row, mode: Node) -> None:
        # A Striker is named in its extension, after its type of damage.
        name = owner.text("nameext").rpartition(";")[2].strip() if fold(owner.name) == "striker" else ""
        attack = self._attack(name or owner.full_name, mode, True)
        attack.striker = fold(owner.name) == "striker"
        if fold(attack.usage) == fold(attack.name):
            attack.usage = ""
        if fold(attack.usage) in _UNARMED:
            attack.name, attack.usage = attack.usage.title(), ""
        if reach := _UNARMED.get(fold(attack.name)):
            attack.stats["reach"] = attack.stats.get("reach") or reach
        if not self._stands_alone(attack, row, mode):
            return
        # Punch, Kick and Bite stand among the attributes, and again under each unarmed skill.
        same = [one for one in self.attacks if _likeness(one) == _likeness(attack)]
        if attack.level is None and not attack.needs_no_level:
            self.draft.keep_as_text(f"{attack.name} (no roll to hit, {attack.damage})")
        elif not any((one.level or 0) >= (attack.level or 0) for one in same):
            self.attacks = [*(one for one in self.attacks if one not in same), attack]

    def _attack(self, name: str, mode: Node, natural: bool) -> ImportedAttack:
        ranged = bool(range_of(mode) or mode.text("charrangemax", "rangemax").strip("-"))
        stats = {ours: _figure(mode, key) for ours, key in _RANGED.items() if ranged or ours == "st"}
        stats |= {"range": range_of(mode)} if ranged else {"reach": _figure(mode, "reach").lstrip("~")}
        if ranged and (scope := _figure(mode, "scopeacc").lstrip("+")) not in ("", "0") and "+" not in stats["acc"]:
            stats["acc"] += f"+{scope}"
        skill, modifier = _skill(mode, natural)
        level = mode.number("charskillscore") or None
        hampered = family(skill) in skills.JUDO_AND_KARATE | skills.FENCING
        if hampered and level is not None and level <= (self.derived.skill(skill) or 0) + modifier - self.burden:
            level += self.burden
        attack = ImportedAttack(
            name=name,
            usage=re.sub(r"^\[.*\]$", "", mode.name).lower(),
            skill=skill,
            level=level,
            damage=damage_of(mode),
            ranged=ranged,
            natural=natural,
            stats=stats,
        )
        if not ranged and level is not None:
            self._defences(attack, mode, level, self.burden * hampered)
        return attack

    def _defences(self, attack: ImportedAttack, mode: Node, level: float, burden: int) -> None:
        attack.parry, written = Parry(possible=False), f"{_figure(mode, 'parry')} {mode.text('charparryscore')}"
        if score := re.match(r"-?[0-9]{1,3}", mode.text("charparryscore")):
            own = re.match(r"[+-]?[0-9]{1,2}", written)
            attack.parry_modifier = int(own[0]) if own else 0
            usual = self.derived.defence_score("parry", level) + attack.parry_modifier
            parry = self._without_db(int(score[0]), usual - burden)
            parry += burden if parry <= usual - burden else 0
            attack.parry = Parry(int(parry), "F" in written.upper(), "U" in written.upper())
        if block := mode.number("charblockscore"):
            attack.block = self._without_db(block, self.derived.defence_score("block", level))
