"""The rolls that the game master calls for by name: Characteristic Rolls, PER Rolls and Skills."""

from tierce_engine import Modifier, Refusal, Roll, Rolled, fold, pick
from tierce_hero.character.characteristics import characteristic_roll
from tierce_hero.character.sheet import Sheet
from tierce_hero.character.skills import EVERYMAN_SKILLS
from tierce_hero.combat.rolls import FAMILIARITY, THREE_DICE, skill_levels
from tierce_hero.state import Fighter, Scene

_CHARACTERISTICS = ("STR", "DEX", "CON", "INT", "EGO", "PRE", "BODY")
_OTHER_NAMES = {"perception": "PER", "will": "EGO", "st": "STR", "dx": "DEX", "ht": "CON", "iq": "INT"}


def rolls_of(sheet: Sheet) -> dict[str, int]:
    """Every roll that a fighter has, by name."""
    rolls = {name: characteristic_roll(getattr(sheet, name.lower())) for name in _CHARACTERISTICS}
    rolls["PER"] = sheet.perception
    rolls |= {name: roll for name, roll in sheet.skills.items() if fold(name) not in ("per", "perception")}
    known = set(map(fold, rolls))
    return rolls | {name: FAMILIARITY for name in EVERYMAN_SKILLS if fold(name) not in known}


def named_roll(scene: Scene, fighter: Fighter, typed: str, *modifiers: Modifier) -> Roll:
    rolls = rolls_of(fighter.sheet)
    if not typed:
        raise Refusal("Name a Characteristic, PER or a Skill.")
    name = pick(_OTHER_NAMES.get(fold(typed), typed), {name: name for name in rolls}, "roll")
    tags = () if name in _CHARACTERISTICS else ("per",) if name == "PER" else ("skill",)
    if name in fighter.sheet.feints.values() or fold(name) == "breakfall":
        modifiers = (skill_levels(fighter.sheet, rolls[name]), *modifiers)
    return scene.check(fighter, "check", f"rolls {name}", THREE_DICE, name, rolls[name], *modifiers, tags=tags)


def contest_margin(first: Rolled, second: Rolled) -> int:
    """A Skill Versus Skill Contest. A 3 always succeeds and an 18 always fails, whatever the numbers."""
    ours, theirs = (max(0, one.margin) if one.success else min(-1, one.margin) for one in (first, second))
    return ours - theirs
