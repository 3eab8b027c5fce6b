"""Exact chances for an attack, from the same rolls that resolve it."""

from collections import defaultdict
from fractions import Fraction
from functools import lru_cache
from math import comb

from tierce_engine import Odds, Roll
from tierce_sagatafl.character.sheet import is_unknown_foe
from tierce_sagatafl.combat.action_points import affordable
from tierce_sagatafl.combat.attack.disarm import grip_roll
from tierce_sagatafl.combat.attack.to_hit import Attack, strike_roll
from tierce_sagatafl.combat.defence import best_defence, defence_costs, defence_roll
from tierce_sagatafl.combat.injury.damage import Damage, damage_of_hit
from tierce_sagatafl.state import Scene

Spread = dict[int, Fraction]
NEVER = Fraction(0)


def success_spread(made: Roll | None) -> Spread:
    """The chance of each number of Successes. No roll scores none."""
    if made is None:
        return {0: Fraction(1)}
    spread: Spread = defaultdict(Fraction)
    for chance, rolled in made.results():
        spread[max(0, rolled.total)] += chance
    return spread


def net_spread(made: Roll, opposing: Roll | None) -> Spread:
    """The chance of each net of 1 or more."""
    nets: Spread = defaultdict(Fraction)
    against = success_spread(opposing)
    for scored, chance in success_spread(made).items():
        for stopped, share in against.items():
            if scored > stopped:
                nets[scored - stopped] += chance * share
    return nets


def chance_to_win(made: Roll, opposing: Roll | None) -> Fraction:
    return sum(net_spread(made, opposing).values(), NEVER)


def opposing_roll(scene: Scene, attack: Attack) -> Roll | None:
    """The roll that the target is expected to answer with: its standing defence, or the best that it can pay for."""
    if attack.action == "disarm":
        return grip_roll(scene, attack)
    target = scene[attack.target]
    costs = defence_costs(scene, target)
    if not is_unknown_foe(target.sheet):  # secret AP are taken to be enough
        costs = affordable(target, costs)
    name = next(iter(target.defence.split()), "")
    if name != "none" and name not in costs:
        name = best_defence(scene, target, costs, attack)
    return None if name == "none" else defence_roll(scene, target, name, attack)


@lru_cache(maxsize=4096)
def _at_least(dice: int, sides: int, total: int) -> Fraction:
    """The chance that dice add up to `total` or more, by inclusion and exclusion."""
    if total > dice * sides:
        return NEVER
    terms = range((total - 1 - dice) // sides + 1)
    under = sum((-1) ** k * comb(dice, k) * comb(total - 1 - k * sides, dice) for k in terms)
    return 1 - Fraction(under, sides**dice)


def wound_odds(scene: Scene, attack: Attack, nets: Spread) -> Odds:
    options, sheet, sides = scene.options, scene[attack.target].sheet, attack.weapon.sides
    hits: dict[Damage, Fraction] = defaultdict(Fraction)
    for strike_successes, share in success_spread(strike_roll(scene, attack)).items():
        for net, chance in nets.items():
            hits[damage_of_hit(options, attack.action, net, strike_successes, sheet.armour)] += chance * share

    def chance_of(threshold: int) -> Fraction:
        needed = threshold * sheet.hardiness
        return sum((p * _at_least(hit.dice, sides, hit.roll_needed(needed)) for hit, p in hits.items()), NEVER)

    thresholds = options.thresholds
    minor, major, worse = map(chance_of, (thresholds.minor, thresholds.major, thresholds.incapacitating))
    return Odds("Wounds", minor, (("Minor", minor - major), ("Major", major - worse), ("worse", worse)))
