"""The rolls that many rules share: 3d6 against a number, Skill Levels, and the contest of STR."""

from tierce_engine import Modifier, Roll, RollUnder, Steps
from tierce_hero.character.characteristics import characteristic_roll
from tierce_hero.character.notation import str_damage
from tierce_hero.character.sheet import Sheet
from tierce_hero.combat.injury.dice import DamageDice, normal_body, roll_damage_dice
from tierce_hero.options import Options
from tierce_hero.state import Fighter, Scene

THREE_DICE = RollUnder(3, 6, sure=3, hopeless=18)

FAMILIARITY = 8
PROFICIENCY = 10
_MOST_STR = 999  # in a contest, which bounds the dice


def made_by_half(options: Options, total: int, target: int) -> bool:
    return 2 * total <= target if options.by_half == "half" else 2 * total < target


def is_flat_roll(skill_roll: int, characteristic: int) -> bool:
    """A Familiarity or a Proficiency, which does not depend on its Characteristic."""
    return skill_roll in (FAMILIARITY, PROFICIENCY) and skill_roll < characteristic_roll(characteristic)


def skill_levels(sheet: Sheet, skill_roll: int) -> Modifier:
    """Skill Levels with an Agility Skill. A flat roll gets none."""
    return Modifier("Skill Levels", 0 if is_flat_roll(skill_roll, sheet.dex) else sheet.skill_levels)


def strength_roll(fighter: Fighter, extra_str: int) -> Roll:
    strength = min(_MOST_STR, fighter.sheet.str + extra_str)
    return Roll(fighter.id, "strength", "rolls STR", DamageDice(str_damage(strength)))


def wins_strength_contest(scene: Scene, challenger: Roll, holder: Roll) -> Steps[bool]:
    """Each side makes its `strength_roll` and counts the BODY. The holder wins a tie."""
    bodies = []
    for request in (challenger, holder):
        rolled = yield from roll_damage_dice(request)
        scene.say_roll(f"{scene[request.by]}'s STR", rolled, cover="")
        bodies.append(normal_body(rolled.throw))
    return bodies[0] > bodies[1]
