"""Exact odds and previews, from the functions that the resolver rolls."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from tierce_engine import Odds, Plan, Roll
from tierce_gurps import contests, defences
from tierce_gurps.attack_forms import Assault, Strike, assault_of
from tierce_gurps.attacks import lead_of
from tierce_gurps.blows import Blow, attack_roll, damage_roll, judge
from tierce_gurps.contests import NAMES, Contest
from tierce_gurps.feints import Beat, Feint, contest_of, ploy_of, warnings
from tierce_gurps.grappling import Grapple, grab_of
from tierce_gurps.rolls import SUCCESS, WAYS, critical_success, level_of
from tierce_gurps.status import Scene

NEVER = Fraction(0)


def over_contest(scene: Scene, trial: Contest, chance: Callable[[Scene], Fraction]) -> Fraction:
    """A chance, averaged over every result of a contest."""
    total = NEVER
    for won_by, share in contests.spread_of(scene, trial).items():
        after = scene.draft()
        after.use_up(trial.check.target)
        contests.impose(after, trial, won_by)
        total += share * chance(after)
    return total


def lands(scene: Scene, blows: Sequence[Blow], *, defended: bool = True) -> Fraction:
    """The chance that at least one of the blows hits and gets past the foe's best defence, made with no retreat.

    Between blows it counts the defences used up, but not what a fumble or a parried limb may do.
    """
    if not blows:
        return NEVER
    blow = blows[0]
    helps = not (blow.mode.ranged or blow.telegraphic)
    for owner, feint in contests.due(scene, scene[blow.attacker], scene[blow.target], helps=helps):
        scene = scene.draft()
        trial = contests.take_declared(scene, owner, feint)
        return over_contest(scene, trial, lambda after: lands(after, blows, defended=defended))
    check = attack_roll(scene, blow)
    ways: dict[int | None, int] = {}  # by the number of hits to be stopped; None if nothing can stop them
    for total, count in WAYS.items():
        aim = judge(blow, check, total)
        hits = None if aim.hits and (aim.critical or not defended) else aim.hits
        ways[hits] = ways.get(hits, 0) + count
    scene = scene.draft()
    scene.use_up(check.target)
    chance = Fraction(ways.pop(None, 0), 216)
    if blows[1:]:
        chance += Fraction(ways.get(0, 0), 216) * lands(scene, blows[1:], defended=defended)
    for hits, count in ways.items():
        if hits:
            chance += Fraction(count, 216) * _gets_past(scene, blows, hits, "")
    return chance


def _gets_past(scene: Scene, blows: Sequence[Blow], hits: int, tried: str) -> Fraction:
    blow = blows[0]
    defence = defences.usual_defence(scene, blow, tried)
    if defence is None:
        return Fraction(1)
    check = defences.defence_roll(scene, blow, defence)
    level, status = level_of(check), scene[blow.target].status
    stopped = check.chance
    if hits > 1:
        enough = (
            n for total, n in WAYS.items() if critical_success(total, level) or SUCCESS.margin(total, level) >= hits - 1
        )
        stopped = Fraction(sum(enough), 216)
    again = not tried and (status.maneuver, status.option) == ("defend", "double")
    if not (again or blows[1:]):
        return 1 - stopped
    scene = scene.draft()
    scene.use_up(check.target)
    defences.spend(scene, blow, defence)
    after_failure = _gets_past(scene, blows, hits, defence.kind) if again else 1
    return stopped * lands(scene, blows[1:]) + check.chance - stopped + (1 - check.chance) * after_failure


def assault_lands(scene: Scene, assault: Assault) -> Fraction:
    if ploy := lead_of(assault):
        return over_contest(scene, contest_of(scene, ploy), lambda after: lands(after, assault.blows))
    return lands(scene, assault.blows)


def _blow_rolls(scene: Scene, blow: Blow) -> tuple[Roll, ...]:
    defence = defences.usual_defence(scene, blow)
    return (attack_roll(scene, blow), *([defences.defence_roll(scene, blow, defence)] if defence else []))


def _contest_odds(scene: Scene, trial: Contest) -> Odds:
    net: dict[int, Fraction] = {}
    for won_by, share in contests.spread_of(scene, trial).items():
        penalty = max(0, won_by - trial.offset)
        net[penalty] = net.get(penalty, NEVER) + share
    spread = tuple((str(-penalty), share) for penalty, share in net.items())
    return Odds(f"The {NAMES[trial.kind]} works", 1 - net.get(0, NEVER), spread)


def plan_attack(scene: Scene, order: Strike) -> Plan:
    assault = assault_of(scene, order)
    first, several = assault.blows[0], len(assault.blows) > 1
    rolls, odds = [*_blow_rolls(scene, first), *(attack_roll(scene, blow) for blow in assault.blows[1:])], []
    if ploy := lead_of(assault):
        trial = contest_of(scene, ploy)
        rolls[:0] = trial.check, contests.usual_resistance(scene, trial)
        odds.append(_contest_odds(scene, trial))
    odds.append(Odds("At least one hits" if several else "Hits", lands(scene, assault.blows, defended=False)))
    odds.append(Odds("At least one lands" if several else "Lands", assault_lands(scene, assault)))
    damage = first.mode.damage
    notes = [f"Damage {damage_roll(scene, first).dice} {damage.type}." if damage.dice else f"Damage {damage}."]
    if assault.maneuver == "all-out":
        notes.append("No defence until the next turn.")
    elif first.arm.parry.unbalanced and assault.option != "unbalanced":
        notes.append(f"The {first.arm.label} cannot then parry.")
    fp = order.mighty * len(assault.blows) + order.flurry
    return Plan(tuple(rolls), f"{fp} FP" if fp else "", (*notes, *(warnings(scene, ploy) if ploy else ())), tuple(odds))


def plan_grapple(scene: Scene, order: Grapple) -> Plan:
    blow = grab_of(scene, order)
    odds = Odds("Hits", lands(scene, [blow], defended=False)), Odds("Lands", lands(scene, [blow]))
    return Plan(_blow_rolls(scene, blow), odds=odds)


def plan_feint(scene: Scene, order: Feint | Beat) -> Plan:
    ploy = ploy_of(order)
    trial = contest_of(scene, ploy)
    notes = warnings(scene, ploy) + ("It is rolled just before the attack.",) * trial.declared
    return Plan(
        (trial.check, contests.usual_resistance(scene, trial)), notes=notes, odds=(_contest_odds(scene, trial),)
    )
