"""When the rolls that follow a hit are moot, since the target's defences stop all that they could come to."""

from collections.abc import Callable

from tierce_engine import Moot, Throw
from tierce_hero.character.notation import Kind
from tierce_hero.combat import maneuvers
from tierce_hero.combat.attack.to_hit import Attack
from tierce_hero.combat.injury.damage import RawDamage, after_defences
from tierce_hero.combat.injury.dice import StunMultiplierDie, normal_body
from tierce_hero.combat.injury.hit_locations import LOCATION_BY_ROLL
from tierce_hero.state import Scene


def is_stopped(scene: Scene, who: str, raw: RawDamage) -> bool:
    injury = after_defences(scene[who], scene.options, raw)
    return not (injury.stun or injury.body)


def harmless(scene: Scene, attack: Attack, kind: Kind, throw: Throw) -> Moot:
    """Whether this throw of the damage dice does nothing, at any Hit Location and with any STUN multiplier."""
    weapon = attack.weapon

    def worst_at(location: int | None) -> RawDamage:
        stun, body = throw.total, normal_body(throw) if kind == "normal" else 0
        if kind == "killing":
            increase = weapon.stun_multiplier if weapon else 0
            on_die = StunMultiplierDie(scene.options.edition, increase).count((6,), None).total
            multiplier = max(1, LOCATION_BY_ROLL[location].killing_stun + increase) if location else on_die
            stun, body = throw.total * multiplier, throw.total
        return RawDamage(
            stun=stun,
            body=body,
            kind=kind,
            energy=bool(weapon and weapon.energy),
            armour_piercing=bool(weapon and weapon.armour_piercing),
            location=location,
            attack_name=(weapon or attack.maneuver).name,
        )

    def moot(knows: Callable[[str], bool]) -> bool:
        if not knows(attack.target) or attack.maneuver in (maneuvers.MOVE_BY, maneuvers.MOVE_THROUGH):
            return False  # in those two, the attacker takes a share of the damage
        if attack.power or scene[attack.target].sheet.powers or scene.has_effects:
            return False  # the roll may matter to more than the target's defences, as it does to an Entangle
        locations = [None, *LOCATION_BY_ROLL] if attack.aimed_at or scene.options.hit_locations else [None]
        return all(is_stopped(scene, attack.target, worst_at(location)) for location in locations)

    return moot
