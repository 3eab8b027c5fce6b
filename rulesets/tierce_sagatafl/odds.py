"""Exact chances for a sally, from the same rolls that resolve it."""

from collections import defaultdict
from fractions import Fraction
from functools import lru_cache
from math import comb

from tierce_engine import Odds, Plan, Roll
from tierce_sagatafl import tallies
from tierce_sagatafl.costs import affordable, price_tag
from tierce_sagatafl.defence import best_defence, defence_roll, defences
from tierce_sagatafl.options import Scene
from tierce_sagatafl.sally import Sally, first_roll, grip_roll, resisting_roll, second_roll
from tierce_sagatafl.sheet import ARMED_STRANGER, STRANGER
from tierce_sagatafl.wounds import Force, force_of

Spread = dict[int, Fraction]
_NEVER = Fraction(0)


def scores(made: Roll | None) -> Spread:
    """The chance of each number of Successes. No roll scores none."""
    if made is None:
        return {0: Fraction(1)}
    spread: Spread = defaultdict(Fraction)
    for chance, rolled in made.results():
        spread[max(0, rolled.total)] += chance
    return spread


def opposition(scene: Scene, sally: Sally) -> Roll | None:
    """The roll that the target is expected to answer with: its standing defence, or the best that it can pay for."""
    if sally.action == "feint":
        return None
    if sally.action == "disarm":
        return grip_roll(scene, sally)
    target = scene[sally.target]
    legal = defences(scene, target)
    if target.sheet is not STRANGER and target.sheet is not ARMED_STRANGER:  # a stranger's AP are secret: assume enough
        legal = affordable(target, legal)
    name = next(iter(target.defence.split()), "")
    if name != "none" and name not in legal:
        name = best_defence(scene, target, legal, sally.actor, sally.weapon, sally.angle)
    return None if name == "none" else defence_roll(scene, target, name, sally.actor, sally.weapon, sally.angle)


def net_scores(mine: Roll, theirs: Roll | None) -> Spread:
    """The chance of each net of 1 or more."""
    nets: Spread = defaultdict(Fraction)
    against = scores(theirs)
    for scored, chance in scores(mine).items():
        for stopped, share in against.items():
            if scored > stopped:
                nets[scored - stopped] += chance * share
    return nets


def feint_gains(scene: Scene, made: Roll) -> Spread:
    """The chance of each number of Feint Points."""
    gains: Spread = defaultdict(Fraction)
    for scored, chance in sorted(scores(made).items()):
        gains[tallies.points_for(scene.options.feint_steps, scored)] += chance
    return gains


@lru_cache(maxsize=4096)
def _at_least(dice: int, sides: int, total: int) -> Fraction:
    """The chance that dice add up to `total` or more, by inclusion and exclusion."""
    if total > dice * sides:
        return _NEVER
    terms = range((total - 1 - dice) // sides + 1)
    under = sum((-1) ** k * comb(dice, k) * comb(total - 1 - k * sides, dice) for k in terms)
    return 1 - Fraction(under, sides**dice)


def _reaches(force: Force, sides: int, damage: int) -> Fraction:
    return _at_least(force.dice, sides, force.armour + max(1, damage - force.critical))


def wound_odds(scene: Scene, sally: Sally, nets: Spread) -> Odds:
    options, sheet = scene.options, scene[sally.target].sheet
    forces: dict[Force, Fraction] = defaultdict(Fraction)
    for second, share in scores(second_roll(scene, sally)).items():
        for net, chance in nets.items():
            forces[force_of(options, sally.action, net, second, sheet.armour)] += chance * share
    steps = options.thresholds
    minor, major, worse = (
        sum((p * _reaches(force, sally.weapon.sides, step * sheet.hardiness) for force, p in forces.items()), _NEVER)
        for step in (steps.minor, steps.major, steps.incapacitating)
    )
    return Odds("Wounds", minor, (("Minor", minor - major), ("Major", major - worse), ("worse", worse)))


def effect_odds(scene: Scene, sally: Sally) -> list[Odds]:
    """The chance that a sally works, and then of whatever else its effect turns on."""
    lands = sum(net_scores(first_roll(scene, sally), opposition(scene, sally)).values(), _NEVER)
    effect, resisting = sally.effect, resisting_roll(scene, sally)
    if effect is None or resisting is None:
        return [Odds("Works", lands)]
    saves = scores(resisting)
    if effect.result == "shift":
        return [Odds("Moves the foe", lands), Odds("Into a hazard", lands * saves[0])]
    partial = lands * sum((p for scored, p in saves.items() if 0 < scored < scene.options.full_save), _NEVER)
    prone = lands * saves[0]
    return [Odds("Prone", prone, (("nothing", 1 - prone - partial), (f"-{effect.ap} AP", partial), ("Prone", prone)))]


def plan(scene: Scene, sally: Sally) -> Plan:
    actor, effect = scene[sally.actor], sally.effect
    mine, theirs = first_roll(scene, sally), opposition(scene, sally)
    cost, notes, odds = price_tag(scene, actor, sally.action, sally.weapon), [], []
    if sally.action == "feint" and not effect:
        gains = feint_gains(scene, mine)
        odds.append(Odds("Earns FEP", 1 - gains[0], tuple((f"{n} FEP", p) for n, p in gains.items())))
    elif sally.action != "feint":
        nets = net_scores(mine, theirs)
        if sally.action == "disarm":
            odds.append(Odds("Disarms", sum(nets.values(), _NEVER)))
        else:
            odds.append(Odds("Lands", sum(nets.values(), _NEVER)))
            if not (effect and effect.harmless):
                odds.append(wound_odds(scene, sally, nets))
            if theirs is None:
                notes.append("No defence is expected")
            if actor.sheet.skill_with(sally.weapon)[1] is None:
                notes.append(f"The {sally.weapon.name} skill will be asked for")
    if effect:
        cost = f"{effect.fep} FEP of {tallies.held(scene, actor).get(sally.target, 0)}, {cost}"
        notes.insert(0, f"{effect.title}: {effect.gist}")
        if effect.result == "cleave" and not sally.weapon.cuts:
            notes.append(f"The {sally.weapon.name} does not cut, so it cannot cleave")
        if sally.action == "feint" or effect.result in ("trip", "shift"):
            odds += effect_odds(scene, sally)
    rolls = (mine, theirs, second_roll(scene, sally), resisting_roll(scene, sally))
    return Plan(tuple(made for made in rolls if made), cost, tuple(notes), tuple(odds))
