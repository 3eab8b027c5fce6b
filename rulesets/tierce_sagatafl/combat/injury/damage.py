"""A hit's damage dice, and how much of their total gets through armour. All of it is house rules."""

from typing import NamedTuple

from tierce_sagatafl.options import Options


class Damage(NamedTuple):
    """A hit's damage before it is rolled, with what a Strike's second roll has made of it."""

    dice: int
    armour: int  # the AV that it has to get past
    critical: int = 0  # added if any gets past

    def through_armour(self, rolled: int) -> int:
        past = rolled - self.armour
        return past + self.critical if past > 0 else 0

    def roll_needed(self, through: int) -> int:
        """The lowest total of the dice that gets this much through armour."""
        return self.armour + max(1, through - self.critical)


def damage_of_hit(options: Options, action: str, net: int, strike_successes: int, armour: int) -> Damage:
    """One weapon die for each net Success. Each Success of a Strike's second roll improves on that."""
    if action == "power-strike":
        return Damage(dice=net + strike_successes * options.power_dice, armour=armour)
    if action == "precise-strike":
        return Damage(dice=net, armour=max(0, armour - strike_successes * options.precise_armour))
    if action == "critical-strike":
        return Damage(dice=net, armour=armour, critical=strike_successes * options.critical_damage)
    return Damage(dice=net, armour=armour)
