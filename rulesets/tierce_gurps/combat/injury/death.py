"""Death and mortal wounds, at multiples of HP below zero (B419-423)."""

from tierce_engine import Modifier, Steps, roll
from tierce_gurps.combat.injury.collapse import go_down
from tierce_gurps.combat.rolls import attribute_roll
from tierce_gurps.state import Fighter, Scene, is_down


def check_for_death(scene: Scene, victim: Fighter, hp_before: int) -> Steps[None]:
    full, hp = victim.sheet.derived.hp, victim.status.hp
    if hp <= -10 * full < hp_before:
        go_down(scene, victim, "dead", "is dead, and the body destroyed")
    elif victim.status.state == "dead":
        return
    elif hp <= -5 * full:
        go_down(scene, victim, "dead")
    elif victim.mook:  # any injury puts a mook out of the fight
        if not is_down(victim):
            go_down(scene, victim, "out")
    else:
        for threshold in (-full, -2 * full, -3 * full, -4 * full):
            if hp <= threshold < hp_before and scene[victim].status.state != "dead":
                yield from _roll_to_live(scene, scene[victim])


def _roll_to_live(scene: Scene, victim: Fighter) -> Steps[None]:
    hard_to_kill = victim.sheet.derived.level("hardtokill")
    check = attribute_roll(
        scene, victim, "ht", "death", "rolls to live", Modifier("hard to kill", hard_to_kill), by_how_much=True
    )
    rolled = yield from roll(check._replace(margin="always") if hard_to_kill else check)
    scene.say_roll(f"{victim} rolls to live", rolled, "success" if rolled.success else "failure", cover="")
    if rolled.success:
        saved_by_hard_to_kill = rolled.margin < hard_to_kill and rolled.total > 4
        if saved_by_hard_to_kill and not is_down(victim):
            go_down(scene, victim, "unconscious", "collapses, and looks dead")
    else:
        # Failure by 1 or 2 is a mortal wound, unless the victim has one already.
        mortal_wound = rolled.margin >= -2 and victim.status.state != "dying"
        go_down(scene, victim, "dying" if mortal_wound else "dead")
