"""Breaking out of a Grab, by a contest of STR."""

from tierce_engine import Odds, Order, Plan, Refusal, Roll, Steps, choice_field
from tierce_hero.combat.endurance import end_for, spend_end
from tierce_hero.combat.grab import release_grab
from tierce_hero.combat.maneuvers import known_maneuvers, maneuver_choices, maneuver_str
from tierce_hero.combat.odds import strength_contest_chance
from tierce_hero.combat.rolls import strength_roll, wins_strength_contest
from tierce_hero.state import Scene
from tierce_hero.turns.phases import FULL_PHASE, HALF_PHASE, spend_on_non_attack, timed_action

_MOST_DICE_FOR_ODDS = 20  # working out more would hold up typing


class EscapeOrder(Order):
    maneuver: str = choice_field("With which maneuver", maneuver_choices("escape"), positional=True)


def _contest_rolls(scene: Scene, order: EscapeOrder) -> tuple[Roll, Roll]:
    """The victim's roll and the holder's."""
    victim = scene[order.actor]
    if victim.status.grabbed_by not in scene:
        raise Refusal(f"{victim} is not Grabbed.")
    holder = scene[victim.status.grabbed_by]
    maneuver = known_maneuvers(victim.sheet)[order.maneuver]
    return strength_roll(victim, maneuver_str(victim.sheet, maneuver)), strength_roll(holder, holder.status.grip)


def refusal(scene: Scene, order: EscapeOrder) -> str | None:
    victim = scene[order.actor]
    return None if victim.status.grabbed_by else f"{victim} is not Grabbed."


def resolve(scene: Scene, order: EscapeOrder) -> Steps[None]:
    victim_roll, holder_roll = _contest_rolls(scene, order)
    victim = spend_on_non_attack(scene, order.actor, FULL_PHASE, "struggles instead")
    holder = scene[holder_roll.by]
    scene.say(f"{victim} struggles against {holder}.")
    if not (yield from spend_end(scene, victim.id, end_for(victim.sheet.str, scene.options.str_per_end))):
        return
    if (yield from wins_strength_contest(scene, victim_roll, holder_roll)):
        scene.update(victim, grabbed_by="")
        if scene[holder].status.grabbing == victim.id:
            release_grab(scene, holder.id)
    else:
        scene.say(f"{holder} holds on.")


def plan(scene: Scene, order: EscapeOrder) -> Plan:
    rolls = _contest_rolls(scene, order)
    if any(len(request.dice.sides) > _MOST_DICE_FOR_ODDS for request in rolls):
        return Plan(rolls)
    return Plan(rolls, odds=(Odds("Breaks free", strength_contest_chance(*rolls)),))


ESCAPE = timed_action(
    HALF_PHASE,
    name="escape",
    help="Break out of a Grab, STR against STR",
    form=EscapeOrder,
    resolve=resolve,
    refusal=refusal,
    plan=plan,
    cost="ends the Phase",
    offered=lambda scene, fighter: bool(fighter.status.grabbed_by),
)
