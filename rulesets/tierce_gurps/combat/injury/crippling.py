"""Crippling injury to limbs, extremities and eyes (B419-423)."""

from typing import cast

from tierce_gurps.character.derived import DerivedStats
from tierce_gurps.combat.held_weapons import drop, hands_of, in_hand
from tierce_gurps.combat.injury.damage import Hit, Wound
from tierce_gurps.combat.injury.hit_locations import CRIPPLED_OVER, Location
from tierce_gurps.combat.posture import fall
from tierce_gurps.state import Fighter, Limb, Scene


def with_crippling(derived: DerivedStats, hit: Hit, wound: Wound) -> Wound:
    """The wound, marked if it cripples. A limb or extremity loses no more HP than the least that cripples it."""
    part = wound.location.part
    if (part != "eye" and part not in CRIPPLED_OVER) or hit.type == "fat" or derived.has("diffuse"):
        return wound
    if part == "eye":
        return wound._replace(cripples=10 * wound.injury > derived.hp)
    least_to_cripple = derived.hp // CRIPPLED_OVER[part] + 1
    if wound.injury < least_to_cripple:
        return wound
    workings = f"{wound.workings or wound.injury}, capped" if wound.injury > least_to_cripple else wound.workings
    destroys = wound.injury >= 2 * least_to_cripple
    return wound._replace(injury=least_to_cripple, workings=workings, cripples=True, destroys=destroys)


def cripple(scene: Scene, who: Fighter, location: Location, how: str, seconds: int = 0) -> None:
    """An arm or hand drops its weapon, and a leg or foot means a fall. With `seconds`, the part then recovers."""
    victim = scene[who]
    status, limb = victim.status, cast(Limb, location.name)
    if limb == "eye" and limb in status.crippled:
        limb = "off-eye"
    scene.say(f"{victim}'s {location.name.replace('-', ' ')} is {'blinded' if location.part == 'eye' else how}.")
    if location.part in ("arm", "hand"):
        hand = "off" if limb.startswith("off") else "main"
        drop(
            scene,
            victim,
            [weapon for weapon in in_hand(victim) if hand in hands_of(victim, weapon) and not weapon.blocks],
        )
    elif location.part == "eye":
        scene.remind("Give the penalty for lost sight with mod.")
    elif status.posture in ("standing", "crouching", "kneeling"):
        fall(scene, victim)
    numb = {part: ends for part, ends in status.numb.items() if part != limb}
    if seconds and (limb not in status.crippled or limb in status.numb):
        numb[limb] = scene.clock.round + seconds
    scene.update(victim, crippled=tuple(dict.fromkeys((*status.crippled, limb))), numb=numb)


def recover_numb_limbs(scene: Scene, fighter: Fighter) -> Fighter:
    """End the crippling that was only for a time, and whose time is up."""
    status = fighter.status
    well = [part for part, ends in status.numb.items() if ends <= scene.clock.round]
    if not well:
        return fighter
    numb = {part: ends for part, ends in status.numb.items() if part not in well}
    fighter = scene.update(fighter, numb=numb, crippled=tuple(part for part in status.crippled if part not in well))
    scene.say(f"{fighter} can use the {' and '.join(well)} again.")
    return fighter
