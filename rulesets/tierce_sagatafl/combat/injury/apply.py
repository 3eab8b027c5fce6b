"""What damage does to its victim: armour, the Wound, wound points, and leaving the fight."""

from tierce_engine import set_points
from tierce_sagatafl.combat.injury.damage import Damage
from tierce_sagatafl.combat.injury.wounds import Wound, wound_from
from tierce_sagatafl.feint.effects import LASTING
from tierce_sagatafl.feint.points import clear_points_on
from tierce_sagatafl.state import Fighter, Scene


def apply_damage(scene: Scene, who: str, rolled: int, damage: Damage | None, *, cutting: bool, cleave: int = 0) -> None:
    """Take one blow's rolled total through armour to a Wound. With no `damage`, armour plays no part."""
    victim = scene[who]
    hardiness = victim.sheet.hardiness
    through = damage.through_armour(rolled) if damage else rolled
    workings = ""
    if not scene.quiet:
        scene.tally(victim, injury=through)
        if damage:
            _log_armour(scene, victim.sheet.armour, damage, through)
        workings = f"{through} through vs Hardiness {hardiness}"
    apply_wound(scene, who, wound_from(scene.options, through, hardiness, cutting=cutting, cleave=cleave), workings)


def _log_armour(scene: Scene, worn: int, damage: Damage, through: int) -> None:
    """For the game master alone: the attacker may not know the armour, nor the victim how well a Strike was rolled."""
    if worn or damage.critical:
        armour = f"{damage.armour} of {worn}" if damage.armour < worn else f"{worn}"
        critical = f", critical +{damage.critical}" if through and damage.critical else ""
        scene.remind(f"Less AV {armour}{critical}.")


def apply_wound(scene: Scene, who: str, wound: Wound, workings: str = "") -> None:
    """House rules: wound points add up until a fighter is out, and a mook is out at any.

    Only the victim's side reads the `workings`.
    """
    victim, limit = scene[who], scene.options.out_at
    before = victim.status
    state = before.state
    if wound.points:
        wounds = limit if victim.mook else min(limit, before.wounds + wound.points)
        if wound.fatal:
            state = "dead"
        elif wounds >= limit and state == "fighting":
            state = "out"
        victim = scene.update(victim, wounds=wounds, state=state)
    falls = before.state == "fighting" and state != "fighting"
    text = f"{victim} {wound.text}{' and is out of the fight' if falls and state == 'out' else ''}."
    if workings:
        scene.say(f"{workings}: {text}", known_to=scene.side_of(victim), cover=text)
    else:
        scene.say(text)
    if wound.points and scene.has_effects:
        scene.effects.hurt(victim)
    if state != before.state:
        take_out_of_fight(scene, scene[victim])


def take_out_of_fight(scene: Scene, victim: Fighter) -> None:
    """The fallen lose their AP, and the Feint Points and what was Collected on them. Death ends every effect."""
    clear_points_on(scene, victim)
    set_points(scene, victim, left=0, bank=0, debt=0)
    for modifier in list(scene.in_force):
        if modifier.on == victim.id and modifier.kind in LASTING:
            scene.end(modifier, "out of the fight")
    if victim.status.state == "dead" and scene.has_effects:
        for effect in scene.effects.find(subject=victim):
            scene.effects.end(effect, f"{victim} is dead")
