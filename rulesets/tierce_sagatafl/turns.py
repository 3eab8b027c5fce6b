"""The Round: Initiative, the Bank, and who is up (wiki: Initiative Roll and Action Points; Bank)."""

from tierce_engine import PointSchedule, Roll, Rolled, Steps, roll, set_points
from tierce_sagatafl import gm
from tierce_sagatafl.character.equipment import spare_weapons
from tierce_sagatafl.character.skills import REQUIRED_SKILLS, untrained
from tierce_sagatafl.combat.action_points import ap_for, lowest_possible_cost, steps_ap
from tierce_sagatafl.combat.conditions import STUNNED
from tierce_sagatafl.combat.dice import DISASTROUS
from tierce_sagatafl.combat.rolls import pool_roll
from tierce_sagatafl.state import Fighter, Scene

BASE_AP = 10  # and one more for each Success
# AP for f-1 to F-6, by level of Warrior Reflexes.
FAILED_INITIATIVE = ((8, 6, 4, 2, 0, 0), (8, 6, 5, 3, 1, 0), (8, 7, 6, 5, 3, 1))


def initiative_roll(scene: Scene, fighter: Fighter) -> Roll:
    level = fighter.sheet.reflexes
    return pool_roll(scene, fighter, kind="initiative", title="rolls Initiative", trait="Reflexes", level=level)


def roll_initiative(scene: Scene, fighter: Fighter) -> Steps[int]:
    """Roll for a Round's AP. The schedule adds the Bank and takes off the debt."""
    if STUNNED in fighter.conditions:
        _begin_round(scene, fighter)
        set_points(scene, fighter, bank=0)
        scene.say(f"{fighter} is Stunned, and gets no AP.")
        return 0
    rolled = yield from roll(initiative_roll(scene, fighter))
    result, warrior_reflexes = rolled.total, fighter.sheet.warrior_reflexes
    ap = BASE_AP + result if result > 0 else FAILED_INITIATIVE[warrior_reflexes][-result - 1]
    # F-6 loses the Bank. House rule: Warrior Reflexes keep it.
    loses_bank = result == DISASTROUS and not warrior_reflexes and fighter.points.bank > 0
    if loses_bank:
        set_points(scene, fighter, bank=0)
    _begin_round(scene, fighter)
    if not scene.quiet:
        _log_initiative(scene, scene[fighter], rolled, ap, loses_bank)
    return ap


def _begin_round(scene: Scene, fighter: Fighter) -> None:
    status = fighter.status
    if status.moves or status.free_steps_used or status.surprised or status.waits_out:
        scene.update(fighter, moves=0, free_steps_used=0, surprised=False, waits_out=False)


def _log_initiative(scene: Scene, fighter: Fighter, rolled: Rolled, ap: int, lost_bank: bool) -> None:
    bank, debt = fighter.points.bank, fighter.points.debt
    terms = (f" + {bank} banked" if bank else "") + (f" - {debt} owed" if debt else "")
    total = (f"{ap}{terms} = " if terms else "") + f"{max(0, ap + bank - debt)} AP"
    lead = f"{fighter}" if scene.clock.stage == "round_start" else f"Initiative for {fighter}"
    scene.say_roll(lead, rolled, total + (" and the Bank is lost" if lost_bank else ""), cover="")


# Most AP acts first. House rule: ties go to the higher Reflexes.
SCHEDULE = PointSchedule(
    rank=lambda scene, fighter: (-fighter.sheet.reflexes,),
    grant=roll_initiative,
    bank=lambda fighter: fighter.sheet.bank,
)


def round_start(scene: Scene) -> None:
    if scene.clock.round == 1:  # an encounter file may give any status, so it is checked like an edit
        for fighter in list(scene.fighters):
            gm.edited(scene, scene[fighter])
    scene.say("Initiative.")


def turn_start(scene: Scene, fighter: Fighter) -> None:
    if fighter.status.waits_out or STUNNED in fighter.conditions or not _affords_something(scene, fighter):
        SCHEDULE.skip(scene)


def turn_end(scene: Scene, fighter: Fighter) -> None:
    if fighter.status.moving:
        scene.update(fighter, moving="")


def _affords_something(scene: Scene, fighter: Fighter) -> bool:
    """Whether a fighter can pay for a Step, or for an action that training has made cheaper than one."""
    left = fighter.points.left
    if left >= steps_ap(scene, fighter, 1):
        return True
    if left < lowest_possible_cost(fighter.sheet):
        return False
    attacks = [one for one in ("attack", "charge", *REQUIRED_SKILLS) if not untrained(fighter, one)]
    ready = [one for one in fighter.sheet.usable_weapons.values() if not one.wielded or one.name == fighter.status.held]
    if any(left >= ap_for(scene, fighter, action, weapon) for action in attacks for weapon in ready):
        return True
    others = ["feint", "stand"] if fighter.status.prone else ["feint", "walk", "run"]
    if spare_weapons(fighter):
        others.append("draw")
    return any(left >= ap_for(scene, fighter, action) for action in others)


def may_interrupt(scene: Scene, fighter: Fighter) -> bool:
    """One who is waiting may think again, between actions, while it has as many AP as whoever is up."""
    up = scene.clock.up
    if scene.open_actions or scene.clock.stage != "acting" or up not in scene or STUNNED in fighter.conditions:
        return False
    return (fighter.points.waiting or fighter.status.waits_out) and fighter.points.left >= scene[up].points.left


def stop_waiting(scene: Scene, fighter: Fighter) -> None:
    set_points(scene, scene.update(fighter, waits_out=False), waiting=False)
