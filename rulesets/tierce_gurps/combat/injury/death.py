"""Death and mortal wounds, at multiples of HP below zero (B419-423)."""

import math

from tierce_engine import Modifier, Steps, roll
from tierce_gurps.character.derived import DerivedStats
from tierce_gurps.combat.injury.collapse import berserk_bonus, go_down
from tierce_gurps.combat.injury.damage import Hit
from tierce_gurps.combat.rolls import attribute_roll
from tierce_gurps.state import Fighter, Scene, is_down


def certain_death(derived: DerivedStats, hit: Hit | None = None) -> float:
    """The HP at which a fighter dies with no roll. Unkillable and Supernatural Durability do not stop their bane."""
    if _defies_death(derived, hit):
        return -math.inf if derived.durable else -10 * derived.hp
    return -derived.hp if derived.has("unnatural") else -5 * derived.hp


def _defies_death(derived: DerivedStats, hit: Hit | None) -> bool:
    is_bane = hit and derived.monster and derived.monster.bane.include(hit.type, hit.kinds)
    return (derived.durable or derived.has("unkillable")) and not is_bane


def check_for_death(scene: Scene, victim: Fighter, hp_before: int, hit: Hit) -> Steps[None]:
    derived, hp = victim.sheet.derived, victim.status.hp
    full = derived.hp
    if hp_before - hp >= 10 * full if derived.durable else hp <= -10 * full < hp_before:
        go_down(scene, victim, "dead", "is dead, and the body destroyed")
    elif victim.status.state == "dead":
        return
    elif hp <= certain_death(derived, hit):
        go_down(scene, victim, "dead")
    elif victim.mook:  # any injury puts a mook out of the fight
        if not is_down(victim):
            go_down(scene, victim, "out")
    elif not _defies_death(derived, hit):
        for threshold in (-full, -2 * full, -3 * full, -4 * full):
            if hp <= threshold < hp_before and scene[victim].status.state != "dead":
                yield from _roll_to_live(scene, scene[victim])


def _roll_to_live(scene: Scene, victim: Fighter) -> Steps[None]:
    hard_to_kill = victim.sheet.derived.level("hardtokill")
    own = Modifier("hard to kill", hard_to_kill), berserk_bonus(victim)
    check = attribute_roll(scene, victim, "ht", "death", "rolls to live", *own, by_how_much=True)
    rolled = yield from roll(check._replace(margin="always") if hard_to_kill else check)
    scene.say_roll(f"{victim} rolls to live", rolled, "success" if rolled.success else "failure", cover="")
    if rolled.success:
        saved_by_hard_to_kill = rolled.margin < hard_to_kill and rolled.total > 4
        if saved_by_hard_to_kill and not is_down(victim):
            go_down(scene, victim, "unconscious", "collapses, and looks dead")
    elif victim.sheet.derived.has("brittle"):
        go_down(scene, victim, "dead", "shatters")
    else:
        # Failure by 1 or 2 is a mortal wound, unless the victim has one already.
        mortal_wound = rolled.margin >= -2 and victim.status.state != "dying"
        go_down(scene, victim, "dying" if mortal_wound else "dead")
