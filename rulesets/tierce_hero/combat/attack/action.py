"""The `attack` action: its form, what it refuses, its preview, and the Haymaker that lands later."""

from collections.abc import Iterator
from fractions import Fraction

from tierce_engine import (
    Action,
    Choice,
    Modifier,
    Odds,
    Order,
    Plan,
    Refusal,
    Steps,
    choice_field,
    flag_field,
    number_field,
    target_field,
    targets_field,
)
from tierce_hero.character.sheet import Maneuver, Weapon
from tierce_hero.combat import maneuvers
from tierce_hero.combat import next_action as openings
from tierce_hero.combat.attack.damage_classes import (
    UNARMED,
    Blow,
    end_cost,
    level_pools,
    out_of_reach,
    weapon_for,
    weapon_named,
)
from tierce_hero.combat.attack.resolve import damage_roll, needs_no_roll, reckon_damage, strike
from tierce_hero.combat.combat_values import attack_ocv, attack_roll, block_roll, half
from tierce_hero.combat.defence.question import DIVE, ROLL_WITH_IT, cannot_block, defences_of, imagine
from tierce_hero.combat.injury.apply import spend_end
from tierce_hero.combat.injury.hit_locations import LOCATIONS, ZONES
from tierce_hero.combat.maneuvers import is_moving, repertoire, summary_of, word_for
from tierce_hero.rounding import share
from tierce_hero.state import Fighter, Haymaker, Scene, is_dead
from tierce_hero.turns.phases import (
    abort_barred,
    halves_left,
    moved_away,
    spend,
    spoil_haymaker,
    unable,
    until_next_phase,
)
from tierce_hero.turns.speed_chart import now, segment_of

_HELP = {
    "strike": "STR or weapon damage",
    "haymaker": "+4 DC, DCV -5; lands at the end of the next Segment",
    "move-through": "OCV -v/10, DCV -3, +v/6 DC",
    "multiple-attack": "Full Phase, half DCV, OCV -2 for each further attack",
    "blazing-away": "Shots, as many as times=N, that hit only on a 3",
    "snap-shot": "OCV -1, Full Phase; fire and duck back",
    "strafe": "OCV -v/6, DCV -2; fire on the move",
    "squeeze": "STR damage to someone held",
    "throw": "STR damage to someone held, who falls",
    "club-weapon": "Normal damage from a killing weapon",
    "pulled-punch": "Half BODY, at OCV -1 for each 5 DC",
}


def weapon_choices(scene: Scene, order: Order) -> Iterator[Choice]:
    fighter = scene[order.actor]
    for weapon in fighter.sheet.weapons:
        dropped = weapon.name in fighter.status.dropped
        yield Choice(weapon.name, str(weapon.damage), "it was dropped; type draw" if dropped else "")
    yield Choice(UNARMED, "STR damage")


def _maneuver_barred(scene: Scene, actor: Fighter, target: str, weapon: Weapon | None, maneuver: Maneuver) -> str:
    if scene.options.edition == 5 and any(maneuver is m for m in maneuvers.SIXTH_EDITION_ONLY):
        return "the 5th edition does not have it"
    if (maneuver is maneuvers.SQUEEZE or maneuver is maneuvers.THROW) and actor.status.grabbing != target:
        return "the target must be Grabbed first"
    if maneuver.after_block and target not in actor.status.blocked:
        return "it must follow a Block of that attacker"
    if maneuver is maneuvers.CLUB_WEAPON and not (weapon and weapon.damage.kind == "killing" and not weapon.ranged):
        return "it needs a hand-to-hand killing weapon"
    if is_moving(maneuver) and (actor.status.prone or actor.status.entangled or actor.status.grabbed_by):
        return "it needs room to run"
    if weapon and weapon.ranged and is_moving(maneuver) and not maneuver.ranged:
        return f"{weapon.name} is a ranged weapon"
    if maneuver.ranged and not (weapon and weapon.ranged):
        return "it needs a ranged weapon"
    return ""


def _maneuver_choices(scene: Scene, order: "AttackOrder") -> Iterator[Choice]:
    actor = scene[order.actor]
    weapon = weapon_named(actor, order.weapon)
    for word, maneuver in repertoire(actor.sheet).items():
        if maneuver.effect not in ("block", "dodge", "escape"):
            barred = _maneuver_barred(scene, actor, order.target, weapon_for(actor, weapon, maneuver), maneuver)
            yield Choice(word, _HELP.get(word) or summary_of(maneuver), barred)


def place_choices(scene: Scene, order: Order) -> list[Choice]:
    barred = "" if scene.options.hit_locations else "Hit Locations are off; set hit_locations=yes"
    aims = {name: place.aim for name, place in LOCATIONS.items()} | {name: zone[0] for name, zone in ZONES.items()}
    return [Choice(name, f"OCV {aim}", barred) for name, aim in aims.items()]


class AttackOrder(Order):
    target: str = target_field("Whom to attack")
    weapon: str = choice_field("With what", weapon_choices, sticky="always")
    maneuver: str = choice_field("Which Combat Maneuver", _maneuver_choices, default="strike")
    at: str = choice_field("A Hit Location to aim at", place_choices, default="", rare=True)
    times: int = number_field("Attack this often, as a Multiple Attack", 1, low=1, high=20, rare=True)
    also: tuple[str, ...] = targets_field(
        "More targets of a Multiple Attack", required=False, positional=False, rare=True
    )
    velocity: int | None = number_field("In metres; a moving attack takes the most", None, high=999, rare=True)
    brace: bool = flag_field("+2 OCV against range, at half DCV", rare=True)
    dc: int = number_field("Damage Classes to add, for anything else", low=-99, high=99, rare=True)


def _longest_run(scene: Scene, who: str) -> int:
    fighter = scene[who]
    running = fighter.sheet.running
    return running if halves_left(scene, fighter) == 2 else share(running, 1, 2, up=True)


def blow_of(scene: Scene, order: AttackOrder) -> Blow:
    actor = scene[order.actor]
    maneuver = repertoire(actor.sheet).get(order.maneuver)
    if maneuver is None:
        raise Refusal(f"{actor} no longer has {order.maneuver}.")
    weapon = weapon_for(actor, weapon_named(actor, order.weapon), maneuver)
    velocity = order.velocity
    if velocity is None:
        velocity = _longest_run(scene, actor.id) if is_moving(maneuver) else 0
    count = len(_targets(order))
    return Blow(actor.id, order.target, weapon, maneuver, order.at, velocity, count, order.brace, order.dc)


def _targets(order: AttackOrder) -> tuple[str, ...]:
    twice = order.maneuver == word_for(maneuvers.MULTIPLE_ATTACK) and order.times == 1 and not order.also
    return (order.target,) * (2 if twice else order.times) + order.also


def refusal(scene: Scene, order: AttackOrder) -> str | None:
    actor, blow = scene[order.actor], blow_of(scene, order)
    if reason := unable(scene, actor, blow.halves, (blow.weapon, blow.maneuver)):
        return reason
    slow = blow.maneuver is maneuvers.HAYMAKER or blow.maneuver is maneuvers.SNAP_SHOT
    if blow.multiple and (slow or is_moving(blow.maneuver) or needs_no_roll(blow)):
        return f"{blow.maneuver.name} cannot be part of a Multiple Attack."
    if blow.brace and not blow.ranged:
        return "Brace only helps a ranged attack."
    run = _longest_run(scene, actor.id) if is_moving(blow.maneuver) else 0
    for target in map(scene.__getitem__, _targets(order)):
        if target.id == actor.id:
            return f"{actor} needs someone else to attack."
        if is_dead(target):
            return f"{target} is dead."
        if not blow.ranged and (reason := out_of_reach(scene, actor, target, run)):
            return reason
    return None


def resolve(scene: Scene, order: AttackOrder) -> Steps[None]:
    blow = blow_of(scene, order)
    who, maneuver = blow.actor, blow.maneuver
    for modifier in openings.forfeited_by(scene, blow):
        scene.end(modifier, "the attack is of another kind" if modifier.against in ("", blow.target) else "wrong foe")
    cost = end_cost(scene[who], scene.options, blow)
    spend(scene, who)
    scene.update(who, maneuver=order.maneuver)
    if maneuver.dcv:
        until_next_phase(scene, who, Modifier(maneuver.name, maneuver.dcv))
    if blow.multiple or blow.brace:
        until_next_phase(scene, who, half("Multiple Attack" if blow.multiple else "Brace"))
    if not (yield from spend_end(scene, who, cost)):
        return
    if is_moving(maneuver):
        moved_away(scene, who)
        if not blow.ranged:
            scene.set_distance(who, blow.target, None)
    if maneuver is maneuvers.HAYMAKER:
        wound_up = Haymaker(target=blow.target, lands=now(scene) + 1, weapon=order.weapon, at=blow.at, dc=blow.dc)
        actor, target = scene.update(who, haymaker=wound_up), scene[blow.target]
        told = f"{actor} winds up a Haymaker at {target}, for the end of Segment {segment_of(wound_up.lands)}."
        scene.say(told, known_to=(actor.side,), cover=f"{actor} winds up a great blow at {target}.")
        return
    for number, target_id in enumerate(_targets(order), 1):
        if not (yield from strike(scene, blow._replace(target=target_id))) and blow.multiple:
            if number < blow.attacks:
                scene.say("The rest of the Multiple Attack misses too.", known_to=scene.side_of(who))
            break


def land_haymaker(scene: Scene, who: str, wound_up: Haymaker) -> Steps[None]:
    actor = scene[who]
    weapon = weapon_named(actor, wound_up.weapon)
    if wound_up.target not in scene or is_dead(scene[wound_up.target]):
        spoil_haymaker(scene, who, "there is nobody to hit")
    elif wound_up.weapon != UNARMED and (weapon is None or weapon.name in actor.status.dropped):
        spoil_haymaker(scene, who, "the weapon is gone")
    else:
        scene.update(who, haymaker=None, acted_at=now(scene))
        blow = Blow(who, wound_up.target, weapon, maneuvers.HAYMAKER, wound_up.at, dc=wound_up.dc)
        yield from scene.follow_up(who, strike(scene, blow))


def plan(scene: Scene, order: AttackOrder) -> Plan:
    blow, actor, target = blow_of(scene, order), scene[order.actor], scene[order.target]
    reckoned, damage = reckon_damage(scene, blow), damage_roll(scene, blow)
    notes = [f"Damage {reckoned}"] if reckoned else []
    if blow.weapon is None and order.weapon != UNARMED:
        notes.append(f"Barehanded, not with {order.weapon}")
    notes += (f"Loses {modifier}" for modifier in openings.forfeited_by(scene, blow))
    status, end = actor.status, end_cost(actor, scene.options, blow)
    if any(level_pools(actor).values()) and not (status.ocv_levels or status.dcv_levels or status.dc_levels):
        notes.append("No levels are assigned")
    if end > status.end:
        notes.append(f"Burns STUN for {end - status.end} END")
    cost = f"{'Full Phase' if blow.halves == 2 else 'ends the Phase'}{f', {end} END' if end else ''}"
    if needs_no_roll(blow):
        return Plan((damage,) if damage else (), cost, tuple(notes), (Odds("Hits", Fraction(1)),))
    ocv = attack_ocv(scene, blow)
    to_hit = attack_roll(scene, blow, ocv)
    rolls, odds = [to_hit], [Odds("Hits", to_hit.chance)]
    blocking, free = target.status.defending == "block", not abort_barred(scene, target)
    if (blocking or free) and not cannot_block(scene, blow):
        maneuver = defences_of(target).get(target.status.maneuver if blocking else "", maneuvers.BLOCK)
        block = block_roll(scene, blow, ocv, target, maneuver)
        rolls += [block] * blocking
        after = scene if blocking else imagine(scene, target.id, "block")
        odds.append(Odds("Past a Block", (1 - block.chance) * attack_roll(after, blow, ocv).chance))
    if free and target.status.defending != "dodge":
        odds.append(Odds("Past a Dodge", attack_roll(imagine(scene, target.id, "dodge"), blow, ocv).chance))
    return Plan(tuple(rolls), cost, tuple(notes), tuple(odds))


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
    answers=("none", "block", "dodge", DIVE, ROLL_WITH_IT),
)
