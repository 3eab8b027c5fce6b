"""Crippling injury to limbs, extremities and eyes (B419-423)."""

from typing import cast, get_args

from tierce_gurps.character.derived import DerivedStats
from tierce_gurps.combat.held_weapons import drop, hands_of, in_hand
from tierce_gurps.combat.injury.damage import Hit, Wound
from tierce_gurps.combat.injury.hit_locations import Location, aimed_part, is_limb
from tierce_gurps.combat.posture import fall
from tierce_gurps.state import Fighter, Limb, Scene

_CRIPPLED_OVER = {"arm": 2, "leg": 2, "hand": 3, "foot": 3}  # an injury of more than HP divided by this cripples


def _least_to_cripple(derived: DerivedStats, part: str) -> int:
    if not (derived.sheet.body or derived.monster):
        return derived.hp // _CRIPPLED_OVER[part] + 1
    from tierce_gurps.monsters.locations import crippling_divisor

    return derived.hp // crippling_divisor(derived, part) + 1


def with_crippling(victim: Fighter, hit: Hit, wound: Wound) -> Wound:
    """The wound, marked if it cripples. A limb or extremity loses no more HP than the least that cripples it."""
    derived, part = victim.sheet.derived, wound.location.part
    if (part != "eye" and not is_limb(wound.location)) or hit.type == "fat" or derived.has("diffuse"):
        return wound
    if derived.durable and victim.status.hp >= 0:
        return wound
    if part == "eye":
        return wound._replace(cripples=10 * wound.injury > derived.hp)
    least_to_cripple = _least_to_cripple(derived, part)
    if wound.injury < least_to_cripple:
        return wound
    workings = f"{wound.workings or wound.injury}, capped" if wound.injury > least_to_cripple else wound.workings
    destroys = wound.injury >= 2 * least_to_cripple or derived.has("brittle")
    return wound._replace(injury=least_to_cripple, workings=workings, cripples=True, destroys=destroys)


def cripple(scene: Scene, who: Fighter, location: Location, how: str, seconds: int = 0) -> None:
    """An arm or hand drops its weapon, and a leg or foot means a fall. With `seconds`, the part then recovers."""
    victim = scene[who]
    location = aimed_part(victim.sheet.derived, location)
    scene.say(f"{victim}'s {location.name.replace('-', ' ')} is {'blinded' if location.part == 'eye' else how}.")
    limb = _limb_lost(scene, victim, location, for_good=not seconds)
    if limb is None:
        return
    status = scene[victim].status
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


def _limb_lost(scene: Scene, victim: Fighter, location: Location, *, for_good: bool) -> Limb | None:
    """Which of a human's limbs this is like losing. None for a wing or a tail, or while enough others are left."""
    sheet, part, crippled = victim.sheet, location.part, victim.status.crippled
    if part != "eye" and (sheet.body or sheet.derived.monster):
        from tierce_gurps.monsters.locations import has_many, has_too_few

        if has_many(sheet.derived, part):
            if not for_good:
                return None
            victim = scene.update(victim, crippled_parts=(*victim.status.crippled_parts, location.name))
            if not has_too_few(victim, part):
                return None
            return "leg" if part in ("leg", "foot") else "arm" if "off-arm" in crippled else "off-arm"
    name = location.name if location.name in get_args(Limb) else part
    stands_for_both = part == "eye" or (sheet.body and location.number == 2)
    return cast(Limb, f"off-{part}" if stands_for_both and name in crippled else name)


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
