"""The `attack` action: what it refuses, what declaring it costs, and its preview."""

from collections.abc import Iterator
from fractions import Fraction

from tierce_engine import Action, Modifier, Odds, Plan, Refusal, Steps, self_target_refusal
from tierce_hero.character.sheet import Maneuver
from tierce_hero.character.weapons import UNARMED
from tierce_hero.combat import maneuvers, next_action
from tierce_hero.combat.attack.damage_classes import attack_damage
from tierce_hero.combat.attack.form import AttackOrder
from tierce_hero.combat.attack.haymaker import spoil_haymakers_aimed_at, wind_up_haymaker
from tierce_hero.combat.attack.resolve import damage_roll, resolve_attack
from tierce_hero.combat.attack.to_hit import Attack
from tierce_hero.combat.conditions import change_dcv_until_next_phase, halving
from tierce_hero.combat.defence.dive_for_cover import DIVE
from tierce_hero.combat.defence.question import NO_DEFENCE
from tierce_hero.combat.defence.roll_with_a_punch import ROLL_WITH_PUNCH_KEY
from tierce_hero.combat.endurance import end_to_attack, spend_end
from tierce_hero.combat.levels import has_levels_assigned, level_pools
from tierce_hero.combat.maneuvers import follows_grab, is_moving, known_maneuvers, maneuver_key, weapon_used
from tierce_hero.combat.movement import longest_move
from tierce_hero.combat.odds import attack_odds
from tierce_hero.combat.reach_and_range import reach_refusal
from tierce_hero.combat.weapons_in_hand import weapon_named
from tierce_hero.state import Scene, is_dead
from tierce_hero.turns.phases import FULL_PHASE, phase_refusal, spend_phase

_MULTIPLE_ATTACK_KEY = maneuver_key(maneuvers.MULTIPLE_ATTACK)


def _targets(order: AttackOrder) -> tuple[str, ...]:
    """The target of each attack in the order. A Multiple Attack that gives no number is two."""
    if order.maneuver == _MULTIPLE_ATTACK_KEY and order.times == 1 and not order.also:
        return order.target, order.target
    return (order.target,) * order.times + order.also


def _declared_attack(scene: Scene, order: AttackOrder) -> Attack:
    attacker = scene[order.actor]
    maneuver = known_maneuvers(attacker.sheet).get(order.maneuver)
    if maneuver is None:
        raise Refusal(f"{attacker} no longer has {order.maneuver}.")
    velocity = order.velocity
    if velocity is None:
        velocity = longest_move(scene, attacker) if is_moving(maneuver) else 0
    return Attack(
        attacker=attacker.id,
        target=order.target,
        weapon=weapon_used(attacker.sheet, weapon_named(attacker, order.weapon), maneuver),
        maneuver=maneuver,
        aimed_at=order.at,
        velocity=velocity,
        times=len(_targets(order)),
        brace=order.brace,
        added_dc=order.dc,
    )


def _unusable_modifiers(scene: Scene, attack: Attack) -> list[Modifier]:
    """The OCV waiting for the attacker's next action that this attack cannot use, and so loses."""
    waiting = next_action.waiting(scene, attack.attacker)
    return [modifier for modifier in waiting if not modifier.fits(attack.tags, attack.target)]


def _can_be_multiple(maneuver: Maneuver) -> bool:
    takes_longer = maneuver is maneuvers.HAYMAKER or maneuver is maneuvers.SNAP_SHOT
    return not (takes_longer or is_moving(maneuver) or follows_grab(maneuver))


def refusal(scene: Scene, order: AttackOrder) -> str | None:
    attacker, attack = scene[order.actor], _declared_attack(scene, order)
    if reason := phase_refusal(scene, attacker, attack.halves, (attack.weapon, attack.maneuver)):
        return reason
    if attack.is_multiple and not _can_be_multiple(attack.maneuver):
        return f"{attack.maneuver.name} cannot be part of a Multiple Attack."
    if attack.brace and not attack.is_ranged:
        return "Brace only helps a ranged attack."
    run = longest_move(scene, attacker) if is_moving(attack.maneuver) else 0
    for who in _targets(order):
        target = scene[who]
        if reason := self_target_refusal(attacker, target):
            return reason
        if is_dead(target):
            return f"{target} is dead."
        if not attack.is_ranged and (reason := reach_refusal(scene, attacker, target, run)):
            return reason
    return None


def resolve(scene: Scene, order: AttackOrder) -> Steps[None]:
    attack = _declared_attack(scene, order)
    who = attack.attacker
    for modifier in _unusable_modifiers(scene, attack):
        right_foe = modifier.against in ("", attack.target)
        scene.end(modifier, "the attack is of another kind" if right_foe else "wrong foe")

    end = end_to_attack(scene[who], scene.options, attack)
    spend_phase(scene, who)  # an Attack Action ends the Phase
    _take_up_maneuver(scene, attack, order.maneuver)
    if not (yield from spend_end(scene, who, end)):
        return

    if is_moving(attack.maneuver):
        _run_at_target(scene, attack)
    if attack.maneuver is maneuvers.HAYMAKER:
        wind_up_haymaker(scene, attack, order.weapon)
        return
    for number, target in enumerate(_targets(order), 1):
        hit = yield from resolve_attack(scene, attack if target == attack.target else attack._replace(target=target))
        if attack.is_multiple and not hit and number < attack.times:
            scene.say("The rest of the Multiple Attack misses too.", known_to=scene.side_of(who))
            break


def _take_up_maneuver(scene: Scene, attack: Attack, key: str) -> None:
    who, maneuver = attack.attacker, attack.maneuver
    scene.update(who, maneuver=key)
    if maneuver.dcv:
        change_dcv_until_next_phase(scene, who, Modifier(maneuver.name, maneuver.dcv))
    if attack.is_multiple:
        change_dcv_until_next_phase(scene, who, halving("Multiple Attack"))
    elif attack.brace:
        change_dcv_until_next_phase(scene, who, halving("Brace"))


def _run_at_target(scene: Scene, attack: Attack) -> None:
    """A hand-to-hand attack on the move ends in reach. A Strafe keeps its range."""
    spoil_haymakers_aimed_at(scene, attack.attacker)
    if not attack.is_ranged:
        scene.set_distance(attack.attacker, attack.target, None)


def plan(scene: Scene, order: AttackOrder) -> Plan:
    attack = _declared_attack(scene, order)
    end = end_to_attack(scene[order.actor], scene.options, attack)
    cost = "Full Phase" if attack.halves == FULL_PHASE else "ends the Phase"
    if end:
        cost += f", {end} END"
    damage = attack_damage(scene, attack)
    if follows_grab(attack.maneuver):
        rolls = [damage_roll(scene.options, attack, damage.damage)] if damage else []
        odds = [Odds("Hits", Fraction(1))]
    else:
        rolls, odds = attack_odds(scene, attack)
    notes = [f"Damage {damage}"] if damage else []
    notes += _warnings(scene, order, attack, end)
    return Plan(rolls=tuple(rolls), cost=cost, notes=tuple(notes), odds=tuple(odds))


def _warnings(scene: Scene, order: AttackOrder, attack: Attack, end: int) -> Iterator[str]:
    attacker = scene[order.actor]
    if attack.weapon is None and order.weapon != UNARMED:
        yield f"Barehanded, not with {order.weapon}"
    for modifier in _unusable_modifiers(scene, attack):
        yield f"Loses {modifier}"
    if any(level_pools(attacker).values()) and not has_levels_assigned(attacker.status):
        yield "No levels are assigned"
    if end > attacker.status.end:
        yield f"Burns STUN for {end - attacker.status.end} END"


ATTACK = Action(
    name="attack",
    key="a",
    aliases=("strike",),
    help="Attack with any maneuver; it ends the Phase",
    form=AttackOrder,
    resolve=resolve,
    refusal=refusal,
    plan=plan,
    common=True,
    overt=True,
    answers=(NO_DEFENCE, "block", "dodge", DIVE, ROLL_WITH_PUNCH_KEY),
)
