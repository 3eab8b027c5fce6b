"""Attacks, Strikes, Disarms and Feints: when they are legal, and how they are resolved."""

from tierce_engine import Refusal, Roll, Steps, Sum, fold, roll, spend_points
from tierce_sagatafl import tallies
from tierce_sagatafl.costs import STRIKES, ap_for, unaffordable
from tierce_sagatafl.defence import defend, in_hand
from tierce_sagatafl.options import Scene
from tierce_sagatafl.results import take_effect
from tierce_sagatafl.rolls import learn_skill, pay_for_fumble, successes, suffers
from tierce_sagatafl.sally import TITLES, Sally, first_roll, grip_roll, second_roll
from tierce_sagatafl.wounds import force_of, land

NEED_A_SKILL = (*STRIKES, "disarm")


def gap(scene: Scene, one: str, other: str) -> int:
    """The hexes that one fighter must cover to have the other in reach."""
    distance = scene.distance(one, other)
    return max(0, -int(-distance // 1) - 1) if distance else 0


def untrained(scene: Scene, who: str, action: str) -> str | None:
    if action in NEED_A_SKILL and not scene[who].sheet.skill(TITLES[action]):
        return f"{scene[who]} lacks the {TITLES[action]} skill"
    return None


def refusal(scene: Scene, sally: Sally, covers: int = 0) -> str | None:
    """`covers` is how far the action itself moves the fighter."""
    actor, target, action = scene[sally.actor], scene[sally.target], sally.action
    if actor.id == target.id:
        return f"{actor} needs someone else as a target."
    if target.status.state != "fighting":
        return f"{target} is already out of the fight."
    if (short := gap(scene, actor.id, target.id) - covers) > 0:
        hexes = f"{short} {'hex' if short == 1 else 'hexes'}"
        return f"{target} is out of reach by {hexes}. Close in first: step {target}, or walk {target}."
    if lack := untrained(scene, actor.id, action):
        return f"{lack}."
    if action == "disarm" and not in_hand(target):
        return f"{target} holds no weapon."
    if action not in ("feint", "disarm") and sally.weapon.wielded and sally.weapon.name != actor.status.held:
        return f"{actor}'s {sally.weapon.name} is not in hand. Type draw, or attack with a punch or a kick."
    if action == "feint" and not sally.effect and suffers(scene, target, "blind"):
        return f"{target} is Blind, and cannot see a Feint."
    return unaffordable(scene, actor, action, sally.weapon)


def pay(scene: Scene, sally: Sally) -> None:
    spend_points(scene, sally.actor, ap_for(scene, scene[sally.actor], sally.action, sally.weapon))


def perform(scene: Scene, sally: Sally) -> Steps[None]:
    """Pay for an action, end the turn, and resolve it."""
    pay(scene, sally)
    scene.end_turn()
    yield from {"feint": _feint, "disarm": _disarm}.get(sally.action, strike)(scene, sally)


def _feint(scene: Scene, sally: Sally) -> Steps[None]:
    actor, target = scene[sally.actor], scene[sally.target]
    rolled = yield from roll(first_roll(scene, sally))
    # Foes see the Feint but never what it earned, and a failed Collect looks like any other Feint.
    lead = f"{actor} feints at {target}"
    if sally.effect:
        scene.say_roll(lead, rolled, "it works" if rolled.success else "it fails", cover=f"{lead}.")
        scene.tally(actor, feints=1)
    else:
        gained = tallies.points_for(scene.options.feint_steps, successes(rolled))
        if gained:
            tallies.add_points(scene, actor, target.id, gained)
        if not scene.quiet:
            total = tallies.held(scene, scene[actor]).get(target.id, 0)
            outcome = f"+{gained} FEP" + f", {total} in all" * (total > gained) if gained else "no FEP"
            scene.say_roll(lead, rolled, outcome, cover=f"{lead}.")
            scene.tally(actor, feints=1, gained=gained)
    pay_for_fumble(scene, rolled)
    if sally.effect and rolled.success:
        yield from take_effect(scene, sally, sally.effect, rolled.total)


def _disarm(scene: Scene, sally: Sally) -> Steps[None]:
    actor, target = scene[sally.actor], scene[sally.target]
    weapon = in_hand(target)
    if weapon is None:
        raise Refusal(f"{target} holds no weapon.")
    rolled = yield from roll(first_roll(scene, sally))
    scene.say_roll(f"{actor} tries to disarm {target}", rolled, "" if rolled.success else "in vain")
    pay_for_fumble(scene, rolled)
    scene.tally(actor, attacks=1)
    if not rolled.success:
        return
    yield from learn_skill(scene, target.id, weapon)
    holding = grip_roll(scene, sally)
    assert holding
    grip = yield from roll(holding)
    net = rolled.total - successes(grip)
    scene.say_roll(f"{target} resists", grip, f"the {weapon.name} drops" if net > 0 else "holds on")
    if net > 0:
        scene.update(target, held="")
        scene.tally(actor, hits=1)
        if sally.effect:
            yield from take_effect(scene, sally, sally.effect, net)


def _lead(scene: Scene, sally: Sally) -> str:
    actor, target, weapon = scene[sally.actor], scene[sally.target], sally.weapon
    how = "" if weapon is next(iter(actor.sheet.arms.values())) and weapon.wielded else f" ({weapon.name})"
    if sally.action in TITLES:
        return f"{actor}'s {TITLES[sally.action]} at {target}{how}"
    if sally.action == "attack" and weapon.sort in ("punch", "kick"):
        return f"{actor} {'punches' if fold(weapon.name) == 'punch' else 'kicks'} {target}"
    return f"{actor} {'charges' if sally.action == 'charge' else 'attacks'} {target}{how}"


def strike(scene: Scene, sally: Sally) -> Steps[None]:
    """A blow that has been paid for, from the attack roll to the wound."""
    yield from learn_skill(scene, sally.actor, sally.weapon)
    actor = scene[sally.actor]
    rolled = yield from roll(first_roll(scene, sally))
    if not scene.quiet:
        scene.say_roll(_lead(scene, sally), rolled, "" if rolled.success else "a miss")
        scene.tally(actor, attacks=1)
    pay_for_fumble(scene, rolled)
    if not rolled.success:
        return
    net = yield from defend(scene, actor, sally.target, sally.weapon, sally.angle, rolled.total)
    if not net:
        return
    scene.tally(actor, hits=1)
    if not (sally.effect and sally.effect.harmless):
        yield from _wound(scene, sally, net)
    if sally.effect:
        yield from take_effect(scene, sally, sally.effect, net)


def _wound(scene: Scene, sally: Sally, net: int) -> Steps[None]:
    actor, target, second = scene[sally.actor], scene[sally.target], 0
    if follow_up := second_roll(scene, sally):
        rolled = yield from roll(follow_up)
        second = successes(rolled)
        scene.say_roll(follow_up.title.removeprefix("rolls "), rolled, cover="")
    force = force_of(scene.options, sally.action, net, second, target.sheet.armour)
    rolled = yield from roll(Roll(actor.id, "damage", f"rolls damage on {target}", Sum(force.dice, sally.weapon.sides)))
    scene.say_roll("Damage", rolled, cover="")
    scene.tally(actor, damage=rolled.total)
    lower = sally.effect.lower if sally.effect and sally.effect.result == "cleave" else 0
    land(scene, target.id, rolled.total, force, sally.weapon.cuts, lower)
