"""Dive For Cover: a DEX Roll to get out of an attack's way."""

from tierce_engine import Modifier, Roll, Steps, roll
from tierce_hero.character.characteristics import characteristic_roll
from tierce_hero.combat.attack.haymaker import spoil_haymakers_aimed_at
from tierce_hero.combat.attack.to_hit import Attack
from tierce_hero.combat.conditions import change_dcv_until_next_phase, halving
from tierce_hero.combat.endurance import MANEUVER_END, spend_end
from tierce_hero.combat.rolls import THREE_DICE
from tierce_hero.state import Fighter, Scene

DIVE = "dive"  # the answer to an attack
FAILED_DIVE_OCV = Modifier("failed dive", 2)  # the attacker's
_METRES = 2  # of every dive


def dive_roll(scene: Scene, defender: Fighter, attacker: str) -> Roll:
    """A DEX Roll, at -1 for each 2 m."""
    base = characteristic_roll(defender.sheet.dex)
    distance = Modifier(f"{_METRES} m", -(_METRES // 2))
    return scene.check(defender, "defence", "dives for cover", THREE_DICE, "DEX Roll", base, distance, against=attacker)


def dive_for_cover(scene: Scene, attack: Attack) -> Steps[bool | None]:
    """Returns whether the target got clear, or None if paying the END left him Knocked Out."""
    who = attack.target
    if not (yield from spend_end(scene, who, MANEUVER_END)):
        return None
    rolled = yield from roll(dive_roll(scene, scene[who], attack.attacker))
    outcome = "clear of the attack, and prone" if rolled.success else "too late"
    scene.say_roll(f"{scene[who]} dives from {scene[attack.attacker]}", rolled, outcome)
    if rolled.success:
        scene.update(who, prone=True)
        spoil_haymakers_aimed_at(scene, who)
    else:
        change_dcv_until_next_phase(scene, who, halving("failed dive"))
    return rolled.success
