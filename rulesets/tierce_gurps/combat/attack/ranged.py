"""What only ranged attacks have: range, aim and rapid fire (B372-373, B550)."""

from bisect import bisect_left

from tierce_engine import Modifier
from tierce_gurps.character.weapon_stats import Mode
from tierce_gurps.combat.grappling.grips import in_close_combat
from tierce_gurps.combat.held_weapons import all_weapons
from tierce_gurps.combat.posture import POSTURES
from tierce_gurps.state import Fighter


def range_modifier(yards: float) -> int:
    """The table repeats, at a further -6 for each tenfold distance."""
    tenfolds = 0
    while yards > 20:
        yards, tenfolds = yards / 10, tenfolds + 1
    return -6 * tenfolds - bisect_left((2, 3, 5, 7, 10, 15, 20), yards)


def rapid_fire_bonus(shots: int) -> int:
    if shots < 100:
        return bisect_left((4, 8, 12, 16, 24, 49), shots)
    doublings_past_fifty = (shots // 100).bit_length()
    return 6 + doublings_past_fifty


def aim_bonus(fighter: Fighter) -> int:
    """Accuracy, +1 for each turn of Aim after the first, and +1 if braced."""
    status, weapon = fighter.status, all_weapons(fighter).get(fighter.status.aim_with)
    if not (weapon and status.aim):
        return 0
    accuracy = max((mode.entry.acc for mode in weapon.modes if mode.ranged), default=0)
    return accuracy + (status.aim - 1) + status.braced


def ranged_modifiers(attacker: Fighter, target: Fighter, mode: Mode, shots: int, yards: float | None) -> list[Modifier]:
    projectiles = shots * mode.pellets
    found = [
        Modifier("size", target.sheet.sm),
        Modifier(f"target {target.status.posture}", POSTURES[target.status.posture].target),
        Modifier(f"{projectiles} shots", rapid_fire_bonus(projectiles)),
    ]
    if yards == 0 or in_close_combat(attacker, target):
        found.append(Modifier("bulk", mode.entry.bulk))
    elif yards and mode.entry.area != "jet":
        found.append(Modifier(f"{yards:g} yards", range_modifier(yards)))
    return found
