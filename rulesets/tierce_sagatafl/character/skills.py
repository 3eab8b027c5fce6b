"""The skills that actions need, and asking for a weapon skill that a sheet lacks."""

from tierce_engine import Steps, ask_skill, changed
from tierce_sagatafl.character.sheet import ORDINARY_SKILL, Sheet
from tierce_sagatafl.character.weapons import MOST_DICE, Weapon
from tierce_sagatafl.state import Fighter, Scene

# House rule: each of these actions needs its own skill, at 1 or more.
REQUIRED_SKILLS = {
    "power-strike": "Power Strike",
    "critical-strike": "Critical Strike",
    "precise-strike": "Precise Strike",
    "disarm": "Disarm",
}


def untrained(fighter: Fighter, action: str) -> str | None:
    """Why a fighter lacks the training for an action, if it does."""
    if action in REQUIRED_SKILLS and not fighter.sheet.skill(REQUIRED_SKILLS[action]):
        return f"{fighter} lacks the {REQUIRED_SKILLS[action]} skill"
    return None


def weapon_skill(fighter: Fighter, weapon: Weapon) -> tuple[str, int]:
    """An ordinary level stands in for one that the sheet lacks, until `ask_weapon_skill` has got it."""
    name, level = fighter.sheet.skill_with(weapon)
    return name, ORDINARY_SKILL if level is None else level


def ask_weapon_skill(scene: Scene, who: str, weapon: Weapon) -> Steps[None]:
    """Ask the game master for the weapon's skill, unless the sheet has it."""
    fighter = scene[who]
    name, level = fighter.sheet.skill_with(weapon)
    if level is not None:
        return

    def with_level(sheet: Sheet, answer: int) -> Sheet:
        return changed(sheet, skills={**sheet.skills, name: answer})

    levels = range(MOST_DICE + 1)
    level = yield from ask_skill(scene, who, f"{name} skill", with_level, usual=ORDINARY_SKILL, levels=levels)
    scene.say(f"{fighter} has {name} {level}.", known_to=scene.side_of(fighter))
