"""END: what an action costs, and paying with STUN when it runs out."""

import math

from tierce_engine import Roll, Steps, Sum, roll
from tierce_hero.character.sheet import Maneuver, Sheet
from tierce_hero.character.weapons import adds_str
from tierce_hero.combat.attack.to_hit import Attack
from tierce_hero.combat.injury.apply import apply_consequences
from tierce_hero.combat.maneuvers import is_martial, is_moving
from tierce_hero.options import Options
from tierce_hero.rounding import divide
from tierce_hero.state import Fighter, Scene, is_out

MANEUVER_END = 1  # for a standard maneuver that uses neither STR nor a power


def end_for(amount: int, per_end: int = 10) -> int:
    """The END for so many Active Points, points of STR or metres. Any use costs at least 1."""
    if amount <= 0:
        return 0
    return max(1, divide(amount, per_end, half_up=False))


def end_for_str(sheet: Sheet, options: Options, strength: int) -> int:
    return end_for(strength - sheet.free_of_end.get("str", 0), options.str_per_end)


def end_to_move(fighter: Fighter, metres: int) -> int:
    """A Phase's movement is paid for as a whole, so take off what an earlier Half Move has paid."""
    sheet = fighter.sheet
    moved = fighter.status.moved - sheet.free_of_end.get("flight" if sheet.flight > sheet.running else "running", 0)
    return end_for(moved + metres) - end_for(moved)


def end_for_maneuver(maneuver: Maneuver) -> int:
    return 0 if is_martial(maneuver) else MANEUVER_END


def end_to_attack(fighter: Fighter, options: Options, attack: Attack) -> int:
    if not options.endurance:
        return 0
    strength = _str_exerted(fighter.sheet, attack)
    for_str = end_for_str(fighter.sheet, options, strength)  # once, even in a Multiple Attack
    if attack.power:  # its own END is paid as it is used
        for_attack = for_str
    else:
        for_weapon = attack.weapon.end * attack.times if attack.weapon else 0
        for_attack = for_str + for_weapon if strength > 0 or for_weapon else end_for_maneuver(attack.maneuver)
    for_movement = end_to_move(fighter, attack.velocity) if is_moving(attack.maneuver) else 0
    return for_attack + for_movement + attack.pushed


def _str_exerted(sheet: Sheet, attack: Attack) -> int:
    weapon, maneuver = attack.weapon, attack.maneuver
    if weapon and not adds_str(weapon):  # such as a bow, which takes only its STR Minimum
        return min(sheet.str, weapon.str_min)
    if maneuver.effect == "nnd" and not maneuver.grabs:
        return 0
    return sheet.str


def spend_end(scene: Scene, who: str, cost: int) -> Steps[bool]:
    """Pay END, with STUN for what is lacking. Returns whether the fighter is still conscious."""
    if not (cost and scene.options.endurance):
        return True
    left = scene[who].status.end - cost
    fighter = scene.update(who, end=max(0, left))
    if left >= 0 or fighter.sheet.takes_no_stun:
        return True
    return (yield from _burn_stun(scene, fighter, lacking=-left))


def _burn_stun(scene: Scene, fighter: Fighter, lacking: int) -> Steps[bool]:
    """1d6 STUN, with no defence, for each 2 END or part of 2."""
    dice = Sum(math.ceil(lacking / 2))
    rolled = yield from roll(Roll(fighter.id, "exhaustion", "burns STUN for END", dice))
    scene.say_roll(f"{fighter} is {lacking} END short, and burns STUN", rolled, cover="")
    scene.update(fighter, stun=fighter.status.stun - rolled.total)
    apply_consequences(scene, before=fighter)
    return not is_out(scene[fighter])
