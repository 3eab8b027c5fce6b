"""Retreat: a step back from a melee attacker, once a turn, for a bonus to defend (B374-377)."""

from tierce_gurps.character import skills
from tierce_gurps.character.weapon_stats import HeldWeapon
from tierce_gurps.combat.attack.to_hit import Attack
from tierce_gurps.combat.grappling.grips import holds_of
from tierce_gurps.state import Fighter, Scene, is_stunned


def may_retreat(scene: Scene, attack: Attack) -> bool:
    defender = scene[attack.target]
    status = defender.status
    return not (
        attack.mode.ranged
        or status.retreated not in ("", attack.attacker)
        or is_stunned(defender)
        or status.posture in ("sitting", "kneeling")
        or status.maneuver in ("move-and-attack", "committed")
        or status.option == "sprint"
        or status.grips
        or holds_of(scene, defender)
    )


def is_retreating(defender: Fighter, attack: Attack, flags: tuple[str, ...]) -> bool:
    """One retreat counts against all of that attacker's melee attacks until the defender's next turn."""
    return "retreat" in flags or (defender.status.retreated == attack.attacker and not attack.mode.ranged)


def retreat_bonus(kind: str, weapon: HeldWeapon | None, parry_family: str) -> int:
    """+3 to Dodge, and to a Parry with a fencing weapon, Boxing, Judo or Karate; otherwise +1."""
    if kind == "parry" and weapon:
        return 3 if weapon.parry.fencing or parry_family in skills.GOOD_RETREAT else 1
    return 3 if kind == "dodge" else 1
