"""What follows when an effect changes a fighter, or falls due for upkeep. All of it is house rules."""

from tierce_engine import GM_ONLY, Effect, set_points
from tierce_sagatafl.combat.conditions import STUNNED
from tierce_sagatafl.state import Fighter, Scene


def altered(scene: Scene, before: Fighter) -> None:
    fighter = scene[before]
    if fighter.status.cfp < 0:
        scene.update(fighter, cfp=0)
    if STUNNED in fighter.conditions and STUNNED not in before.conditions:
        set_points(scene, fighter, left=0, bank=0)
        if scene.clock.up == fighter.id and not scene.open_actions:
            scene.end_turn()


def pay_upkeep(scene: Scene, effect: Effect) -> bool:
    """Upkeep is paid in Combat Fatigue Points, for as long as they last."""
    who, cost = effect.source or effect.subject, effect.upkeep.cost if effect.upkeep else 0
    if who not in scene or scene[who].status.cfp < cost:
        return False
    payer = scene.update(who, cfp=scene[who].status.cfp - cost)
    known_to = GM_ONLY if effect.known_to == GM_ONLY else scene.side_of(payer)
    scene.say(f"{payer} pays {cost} CFP to keep up {effect.label}.", known_to=known_to)
    return True
