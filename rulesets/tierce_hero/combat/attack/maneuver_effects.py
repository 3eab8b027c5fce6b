"""What a maneuver that hits does besides damage: Disarm, Shove, Grab, Throw and Trip."""

from tierce_engine import Steps
from tierce_hero.combat import maneuvers
from tierce_hero.combat.attack.to_hit import Attack
from tierce_hero.combat.conditions import fall_prone
from tierce_hero.combat.grab import release_grab, take_hold
from tierce_hero.combat.maneuvers import maneuver_str
from tierce_hero.combat.movement.pushing import shove_away
from tierce_hero.combat.rolls import strength_roll, wins_strength_contest
from tierce_hero.combat.weapons_in_hand import wielded
from tierce_hero.state import Scene, is_out


def apply_maneuver_effects(scene: Scene, attack: Attack) -> Steps[None]:
    maneuver = attack.maneuver
    if maneuver.effect == "disarm":
        yield from _disarm(scene, attack)
    elif maneuver.effect == "flash":
        from tierce_hero.powers.attacks.senses import martial_flash

        yield from martial_flash(scene, attack)
    elif maneuver.effect == "shove":
        _shove(scene, attack)
    elif (maneuver.effect == "grab" or maneuver.grabs) and not is_out(scene[attack.attacker]):
        take_hold(scene, attack)
    if maneuver is maneuvers.THROW:
        release_grab(scene, attack.attacker)
    if maneuver.falls:
        fall_prone(scene, attack.target)
    if maneuver.you_fall:
        fall_prone(scene, attack.attacker)


def _disarm(scene: Scene, attack: Attack) -> Steps[None]:
    attacker, target = scene[attack.attacker], scene[attack.target]
    weapon = wielded(target)
    if weapon is None:
        scene.say(f"{target} has nothing to drop.")
        return
    attacker_roll = strength_roll(attacker, maneuver_str(attacker.sheet, attack.maneuver))
    if is_out(target) or (yield from wins_strength_contest(scene, attacker_roll, strength_roll(target, 0))):
        scene.update(target, dropped=(*target.status.dropped, weapon.name))
        scene.say(f"{target} drops {weapon.name}.")
    else:
        scene.say(f"{target} keeps hold of {weapon.name}.")


def _shove(scene: Scene, attack: Attack) -> None:
    """1 m for each 5 STR."""
    sheet = scene[attack.attacker].sheet
    strength = max(0, sheet.str + maneuver_str(sheet, attack.maneuver))
    metres = strength // 5
    scene.say(f"{scene[attack.target]} is shoved back {metres} m.")
    if metres:
        shove_away(scene, attack.attacker, attack.target, metres)
