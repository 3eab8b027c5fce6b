"""Strangling a held foe, Constriction Attack, and the suffocation that follows (B43, B370-371, B404)."""

from fractions import Fraction

from tierce_engine import Modifier, Odds, Plan, Roll, Steps, added_in, changed, flag_field
from tierce_gurps.combat.grappling.grapple import HoldOrder
from tierce_gurps.combat.grappling.grips import grip_on, holds_of, replace_grip, required_grip
from tierce_gurps.combat.injury.apply import apply_fatigue, apply_hit
from tierce_gurps.combat.injury.damage import Hit
from tierce_gurps.combat.injury.hit_locations import LOCATIONS
from tierce_gurps.combat.maneuvers.common import begin_maneuver, maneuver_action, new_maneuver_refusal
from tierce_gurps.combat.odds import penalty_chances
from tierce_gurps.combat.rolls import attribute_roll, level_of, quick_contest
from tierce_gurps.state import Fighter, Grip, Scene


class ChokeOrder(HoldOrder):
    fatigue: bool = flag_field("In a Choke Hold: take FP, and not HP")


def can_constrict(holder: Fighter, victim: Fighter) -> bool:
    return holder.sheet.derived.has("constrictionattack") and victim.sheet.sm <= holder.sheet.sm


def can_choke(holder: Fighter, victim: Fighter, grip: Grip) -> bool:
    """Anyone can squeeze a neck. A torso takes Constriction Attack, or a greater size."""
    if grip.part == "torso" and not grip.weapon:
        return can_constrict(holder, victim) or holder.sheet.sm > victim.sheet.sm
    return grip.part == "neck"


def resisting_roll(scene: Scene, victim: Fighter) -> Roll:
    """The higher of ST and HT."""
    return max((attribute_roll(scene, victim, score, "grapple", "resists") for score in ("st", "ht")), key=level_of)


def contest_plan(mine: Roll, theirs: Roll) -> Plan:
    """For a Quick Contest whose margin of victory is its damage."""
    chances = penalty_chances(level_of(mine), level_of(theirs), True)
    spread = tuple((str(damage), share) for damage, share in chances.items())
    return Plan(rolls=(mine, theirs), odds=(Odds("Does damage", 1 - chances.get(0, Fraction(0)), spread),))


def plan(scene: Scene, order: ChokeOrder) -> Plan:
    holder, victim, grip = scene[order.actor], scene[order.target], required_grip(scene, order.actor, order.target)
    coils = can_constrict(holder, victim)
    own = (
        Modifier("one hand", -5 if grip.hands == 1 and not coils else 0),
        Modifier("torso", -5 if grip.part == "torso" and not coils else 0),
        Modifier("choke hold", 3 if grip.locked else 0),
    )
    title = f"{'squeezes' if grip.part == 'torso' else 'chokes'} {victim}"
    return contest_plan(attribute_roll(scene, holder, "st", "grapple", title, *own), resisting_roll(scene, victim))


def refusal(scene: Scene, order: ChokeOrder) -> str:
    holder, victim, grip = scene[order.actor], scene[order.target], required_grip(scene, order.actor, order.target)
    if victim.status.state == "dead":
        return f"{victim} is dead."
    if not can_choke(holder, victim, grip):
        return f"To choke {victim}, {holder} must have the neck. Try grapple at=neck."
    if order.fatigue and not grip.locked:
        return "Only a Choke Hold takes FP. Try lock neck."
    return new_maneuver_refusal(scene, order)


def resolve(scene: Scene, order: ChokeOrder) -> Steps[None]:
    grip, victim = required_grip(scene, order.actor, order.target), scene[order.target]
    holder = begin_maneuver(scene, order.actor, "attack")
    if grip.part == "neck" and victim.sheet.derived.has("noneck"):
        scene.say(f"{holder} finds no neck to choke.")
        return
    won_by = yield from quick_contest(scene, *plan(scene, order).rolls)
    if won_by <= 0:
        scene.say(f"{victim} holds out.")
        return
    damage_type = "fat" if order.fatigue else "cr"
    hit = Hit(basic=won_by, type=damage_type, location=LOCATIONS[grip.part], by=holder.id, knocks_back=False)
    yield from apply_hit(scene, victim, hit)
    before, now = victim.status, scene[victim].status
    got_through = now.hp < before.hp or now.fp < before.fp
    if got_through and not grip.choking and _breathes(victim) and grip_on(scene[victim], holder):
        replace_grip(scene, victim.id, changed(grip, choking=True))
        scene.say(f"{victim} cannot breathe.")


def _breathes(fighter: Fighter) -> bool:
    return bool(fighter.sheet.derived.fp) and not fighter.sheet.derived.has("doesntbreathe")


def suffocate(scene: Scene, victim: Fighter) -> Steps[None]:
    """A Fatigue Point on each of the victim's turns, until he is free."""
    if any(grip.choking for grip in victim.status.grips):
        yield from apply_fatigue(scene, victim, 1, "suffocation")


CHOKE = maneuver_action(
    name=added_in(2, "choke"),
    help="Strangle or constrict a held foe",
    resolve=resolve,
    form=ChokeOrder,
    refusal=refusal,
    plan=plan,
    offered=lambda scene, holder: any(can_choke(holder, *hold) for hold in holds_of(scene, holder)),
    overt=True,
    aliases=(added_in(2, "constrict"), added_in(2, "strangle")),
)
