"""The exact odds of a Feint."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import NamedTuple

from tierce_hero.combat.rolls import THREE_DICE
from tierce_hero.feint.contest import (
    OPENING_MARGIN,
    SEEN_THROUGH_OCV,
    chosen_resistance,
    feint_roll,
    notice_roll,
    ocv_bonus,
    resist_rolls,
)
from tierce_hero.feint.knowing_tricks import per_bonus, reputation_roll
from tierce_hero.feint.skill import Feint
from tierce_hero.options import Options
from tierce_hero.state import Scene

_THROWS = 6**3


class FeintOdds(NamedTuple):
    ocv: Mapping[int, Fraction]  # the chance of each change to the feinter's OCV, 0 included
    opening: Fraction  # the chance of giving the opponent +1, whatever else happens

    @property
    def wins(self) -> Fraction:
        return sum((chance for change, chance in self.ocv.items() if change > 0), Fraction(0))


def odds_from_numbers(options: Options, *, feint: int, resist: Callable[[int], int], notice: int) -> FeintOdds:
    """From the numbers to roll: the feinter's, the opponent's for each margin, and his to see through a failure."""
    ocv: dict[int, Fraction] = defaultdict(Fraction)
    opening = Fraction(0)
    for throw, ways in THREE_DICE.outcomes(feint).items():
        chance, margin = Fraction(ways, _THROWS), THREE_DICE.margin(throw.total, feint)
        if margin < 0:
            change, applies = SEEN_THROUGH_OCV, THREE_DICE.chance(notice)
        else:
            change = ocv_bonus(options, throw.total, feint)
            applies = 1 - THREE_DICE.chance(resist(margin)) if options.feint == "contest" else Fraction(1)
        ocv[change] += chance * applies
        ocv[0] += chance * (1 - applies)
        if margin <= OPENING_MARGIN:
            opening += chance
    return FeintOdds(ocv=dict(ocv), opening=opening)


def feint_odds(scene: Scene, feint: Feint, planned_before: int = 0) -> FeintOdds:
    own_roll = feint_roll(scene, feint, planned_before)
    if scene.options.feint == "levels":
        levels = feint.feinter.sheet.feint_levels
        ocv = {levels: own_roll.chance, 0: 1 - own_roll.chance} if levels else {0: Fraction(1)}
        return FeintOdds(ocv=ocv, opening=Fraction(0))

    number = own_roll.number or 0
    usual = _odds_with_knowledge(scene, feint, number, per_bonus(scene, feint.target, feint.feinter))
    reputation = reputation_roll(scene, feint.target, feint.feinter)
    if reputation is None:
        return usual
    heard, if_heard = reputation.chance, _odds_with_knowledge(scene, feint, number, knowledge=1)
    ocv = {change: heard * if_heard.ocv[change] + (1 - heard) * chance for change, chance in usual.ocv.items()}
    return usual._replace(ocv=ocv)


def _odds_with_knowledge(scene: Scene, feint: Feint, number: int, knowledge: int) -> FeintOdds:
    def resist(margin: int) -> int:
        rolls = resist_rolls(scene, feint, knowledge, margin)
        return rolls[chosen_resistance(scene, feint.target, rolls)].number or 0

    notice = notice_roll(scene, feint, knowledge).number or 0
    return odds_from_numbers(scene.options, feint=number, resist=resist, notice=notice)
