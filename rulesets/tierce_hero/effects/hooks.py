"""What follows at once when an effect changes a fighter."""

from tierce_hero.combat.injury.apply import apply_consequences
from tierce_hero.state import Fighter, Scene
from tierce_hero.turns.changing_speed import change_speed_in_mid_turn
from tierce_hero.turns.phases import end_phase_if_unable
from tierce_hero.turns.speed_chart import speed


def altered(scene: Scene, before: Fighter) -> None:
    """STUN, BODY and END have moved with their full values, which can fell a fighter or bring one round."""
    fighter = scene[before]
    if fighter.sheet is before.sheet:
        return
    if fighter.status.end < 0:
        fighter = scene.update(fighter, end=0)
    old_spd, new_spd = speed(scene, before), speed(scene, fighter)
    if old_spd != new_spd and scene.clock.round:
        change_speed_in_mid_turn(scene, fighter, old_spd, new_spd)
    apply_consequences(scene, before)
    if before.status.halves:
        end_phase_if_unable(scene, fighter.id)
