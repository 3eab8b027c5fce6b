"""The rolls that the game master calls for: a pool for a trait, against a Roll Difficulty (wiki: Roll mechanic)."""

import re
from typing import NamedTuple

from tierce_engine import DEFENCE, Modifier, Refusal, Roll, Rolled, changed, fold, pick
from tierce_sagatafl.character.sheet import ATTRIBUTES, UNARMED_SKILLS
from tierce_sagatafl.character.skills import REQUIRED_SKILLS
from tierce_sagatafl.character.weapons import MOST_DICE
from tierce_sagatafl.combat.conditions import FIGHTING_ROLLS
from tierce_sagatafl.combat.position import footing_modifiers
from tierce_sagatafl.combat.rolls import pool_roll, successes
from tierce_sagatafl.state import Fighter, Scene

_FUMBLES = ("Minor", "Medium", "Major", "Grand", "Disastrous")  # F-2 to F-6
_SHORT = {"st": "Strength", "per": "Casual Perception", "perception": "Casual Perception"}
_SHORT |= dict.fromkeys(("int", "intelligence"), "Casual Intelligence")
# The skills that anyone may try untrained, and the kinds of roll whose modifiers each one takes.
_USUAL_SKILLS = {
    "Dodge": (DEFENCE, "dodge"),
    "Shield": (DEFENCE, "block"),
    "Feint": ("feint",),
    **dict.fromkeys(REQUIRED_SKILLS.values(), ("strike",)),
    **dict.fromkeys(("Disarm", *UNARMED_SKILLS), ("attack",)),
}
_TERM = re.compile(
    r"\brd\s*(?P<rd>\d{1,2})\b|\brd\b\s*(?P<harder>[+-]\d{1,4}\b)?|(?P<bonus>[+-]\d{1,4})\b"
    r"|\b(?P<needs>[1-9]\d?)s\b|\b(?P<edge>edge)\b|\b(?P<safe>safe)\b"
)


class Trait(NamedTuple):
    name: str
    level: int
    tags: tuple[str, ...] = ()


def _traits(fighter: Fighter) -> dict[str, Trait]:
    sheet = fighter.sheet
    found = [Trait(name, level) for name, level in sheet.skills.items()]
    for weapon in sheet.weapons:
        name, level = sheet.skill_with(weapon)
        found += [] if level is None else [Trait(name, level, ("attack",))]
    found += (Trait(name, sheet.skill(name), tags) for name, tags in _USUAL_SKILLS.items())
    for key in ATTRIBUTES:
        found.append(Trait(key.replace("_", " ").title(), getattr(sheet, key), ("balance",) * (key == "balance")))
    return {trait.name: trait for trait in {fold(one.name): one for one in found}.values()}


def roll_names(fighter: Fighter) -> list[str]:
    return list(_traits(fighter))


def _trait(fighter: Fighter, name: str) -> Trait:
    """A sheet has only what a fight needs, so any other pool is given by its size."""
    if size := re.fullmatch(r"(\d{1,9})\s*(?:dice|die)?", name):
        if not 1 <= int(size[1]) <= MOST_DICE:
            raise Refusal(f"A pool has from 1 to {MOST_DICE} dice, not {size[1]}.")
        return Trait("pool", int(size[1]))
    traits = _traits(fighter)
    is_own = any(fold(one) == fold(name) for one in traits)
    try:
        return pick(name if is_own else _SHORT.get(name, name), traits, f"trait of {fighter}'s")
    except Refusal as error:
        raise Refusal(f"{error} For any other pool, give its size: 4dice.") from None


def named_roll(scene: Scene, fighter: Fighter, text: str, bonus: int) -> Roll:
    """Text such as 'balance rd10 2s'. A bonus comes off the RD, and an amount that follows 'rd' is added to it."""
    text = " ".join(text.lower().replace(",", " ").split())
    text += f"{bonus:+}" if bonus else ""
    terms = [(found.lastgroup, found[found.lastgroup]) for found in _TERM.finditer(text) if found.lastgroup]
    given, trait = dict(terms), _trait(fighter, _TERM.sub("", text).strip())
    harder = sum(int(n) if term == "harder" else -int(n) for term, n in terms if term in ("harder", "bonus"))
    modifiers: tuple[Modifier, ...] = (Modifier("GM's penalty" if harder > 0 else "GM's bonus", harder),)
    if not set(trait.tags).isdisjoint(FIGHTING_ROLLS):
        modifiers += footing_modifiers(scene, fighter)
    needs = int(given.get("needs", 1))
    request = pool_roll(
        scene,
        fighter,
        kind="check",
        title=f"rolls {'a pool' if trait.name == 'pool' else trait.name}{f' for {needs}S' * (needs > 1)}",
        trait=trait.name,
        level=trait.level,
        modifiers=modifiers,
        safe="safe" in given or trait.name == "Casual Perception",  # Sense rolls are Safe
        edge="edge" in given,
        tags=trait.tags,
        base_rd=int(given["rd"]) if "rd" in given else None,
    )
    return request._replace(dice=changed(request.dice, needs=needs))


def roll_result(rolled: Rolled) -> str:
    """House rule: a Fumble here costs no AP. What it means is the game master's to say."""
    if rolled.total < -1:
        return f"a {_FUMBLES[-rolled.total - 2]} Fumble"
    return "a success" if rolled.success else "a failure"


def contest_margin(first: Rolled, second: Rolled) -> int:
    """An Opposed Roll subtracts Successes (wiki: Top 12 jargon). House rule: failures and Fumbles count as none."""
    return successes(first) - successes(second)
