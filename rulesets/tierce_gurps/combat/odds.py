"""Exact odds, from the functions that the resolver rolls."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache

from tierce_engine import Odds, Roll
from tierce_gurps.combat.attack.sequence import AttackSequence
from tierce_gurps.combat.attack.to_hit import Attack, attack_roll, hit_result
from tierce_gurps.combat.defence.available import is_turned_aside
from tierce_gurps.combat.defence.question import usual_defence
from tierce_gurps.combat.defence.resolve import spend_defence
from tierce_gurps.combat.defence.scores import defence_roll, hits_left
from tierce_gurps.combat.maneuvers.all_out_defence import has_double_defence
from tierce_gurps.combat.rolls import SUCCESS, WAYS, level_of
from tierce_gurps.feint.contest import FEINT_NAMES, Contest, contest_of, penalty_earned, uses_full_margin
from tierce_gurps.feint.delayed import feints_due, take_declared
from tierce_gurps.feint.effects import impose_penalty
from tierce_gurps.feint.resistance import usual_resistance_roll
from tierce_gurps.state import Scene

NEVER = Fraction(0)


@cache
def penalty_chances(mine: int, theirs: int, full_margin: bool = False) -> dict[int, Fraction]:
    """The exact chance of each penalty, before Evaluate and Style Familiarity."""
    ways: dict[int, int] = {}
    for my_total, my_ways in WAYS.items():
        for their_total, their_ways in WAYS.items():
            penalty = penalty_earned(
                SUCCESS.margin(my_total, mine), SUCCESS.margin(their_total, theirs), full_margin=full_margin
            )
            ways[penalty] = ways.get(penalty, 0) + my_ways * their_ways
    return {penalty: Fraction(ways[penalty], 216 * 216) for penalty in sorted(ways)}


def contest_chances(scene: Scene, contest: Contest) -> dict[int, Fraction]:
    resisted = level_of(usual_resistance_roll(scene, contest))
    return penalty_chances(level_of(contest.check), resisted, uses_full_margin(scene, contest.kind))


def over_contest(scene: Scene, contest: Contest, chance: Callable[[Scene], Fraction]) -> Fraction:
    """A chance, averaged over every result of a contest."""
    total = NEVER
    for won_by, share in contest_chances(scene, contest).items():
        after = scene.draft()
        after.use_up(contest.check.target)
        impose_penalty(after, contest, won_by)
        total += share * chance(after)
    return total


def contest_odds(scene: Scene, contest: Contest) -> Odds:
    net: dict[int, Fraction] = {}
    for won_by, share in contest_chances(scene, contest).items():
        penalty = max(0, won_by - contest.offset)
        net[penalty] = net.get(penalty, NEVER) + share
    spread = tuple((str(-penalty), share) for penalty, share in net.items())
    return Odds(f"The {FEINT_NAMES[contest.kind]} works", 1 - net.get(0, NEVER), spread)


def chance_to_land(scene: Scene, attacks: Sequence[Attack], *, defended: bool = True) -> Fraction:
    """The chance that at least one of the attacks hits and gets past the foe's best defence, made with no retreat.

    Between attacks it counts the defences used up, but not what a critical miss or a parried limb may do.
    """
    if not attacks:
        return NEVER
    attack, later = attacks[0], attacks[1:]
    if attack.indirect:
        from tierce_gurps.combat.special.plan import chance_indirect_lands

        chance = chance_indirect_lands(scene, attack)
        return chance + (1 - chance) * chance_to_land(scene, later, defended=defended)
    if due := feints_due(scene, attack):
        scene = scene.draft()
        contest = take_declared(scene, *due[0])
        return over_contest(scene, contest, lambda after: chance_to_land(after, attacks, defended=defended))
    if defended and is_turned_aside(scene, attack):
        return chance_to_land(scene, later)
    check = attack_roll(scene, attack)
    misses = unstoppable = 0  # ways of 216
    ways_by_hits: dict[int, int] = {}
    for total, ways in WAYS.items():
        result = hit_result(attack, check, total)
        if not result.hits:
            misses += ways
        elif result.critical or not defended:
            unstoppable += ways
        else:
            ways_by_hits[result.hits] = ways_by_hits.get(result.hits, 0) + ways
    scene = scene.draft()
    scene.use_up(check.target)
    chance = Fraction(unstoppable, 216)
    if later:
        chance += Fraction(misses, 216) * chance_to_land(scene, later, defended=defended)
    for hits, ways in ways_by_hits.items():
        chance += Fraction(ways, 216) * _chance_past_defence(scene, attacks, hits)
    return chance


def _chance_past_defence(scene: Scene, attacks: Sequence[Attack], hits: int, tried: str = "") -> Fraction:
    """The first attack has scored `hits`. The chance that one of them, or else a later attack, lands."""
    attack, later = attacks[0], attacks[1:]
    defence = usual_defence(scene, attack, tried)
    if defence is None:
        return Fraction(1)
    check = defence_roll(scene, attack, defence)
    succeeds = stops_all = check.chance
    if hits > 1:
        level = level_of(check)
        stops_all = Fraction(sum(ways for total, ways in WAYS.items() if not hits_left(hits, total, level)), 216)
    second_defence = not tried and has_double_defence(scene[attack.target])
    if not (second_defence or later):
        return 1 - stops_all
    scene = scene.draft()
    scene.use_up(check.target)
    spend_defence(scene, attack, defence)
    stops_some, fails = succeeds - stops_all, 1 - succeeds
    after_failure = _chance_past_defence(scene, attacks, hits, defence.kind) if second_defence else 1
    return stops_all * chance_to_land(scene, later) + stops_some + fails * after_failure


def chance_sequence_lands(scene: Scene, sequence: AttackSequence) -> Fraction:
    if feint := sequence.feint:
        return over_contest(scene, contest_of(scene, feint), lambda after: chance_to_land(after, sequence.attacks))
    return chance_to_land(scene, sequence.attacks)


def attack_and_defence_rolls(scene: Scene, attack: Attack) -> tuple[Roll, ...]:
    defence = usual_defence(scene, attack)
    return (attack_roll(scene, attack), *([defence_roll(scene, attack, defence)] if defence else []))
