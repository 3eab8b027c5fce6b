"""The critical hit tables, for the body and for the head (B556-557)."""

from tierce_engine import Roll, Steps, roll
from tierce_gurps.character.notation import IMPALING_OR_PIERCING
from tierce_gurps.combat.held_weapons import drop, drop_everything, in_hand
from tierce_gurps.combat.injury.crippling import cripple, with_crippling
from tierce_gurps.combat.injury.damage import ORDINARY_HIT, CriticalHit, Hit, wound_from
from tierce_gurps.combat.injury.hit_locations import HEAD, Location, is_limb
from tierce_gurps.combat.rolls import THREE_DICE
from tierce_gurps.state import Fighter, Scene, is_down

_TRIPLE = CriticalHit("triple damage", times=3)
_DOUBLE = CriticalHit("double damage", times=2)
_MAXIMUM = CriticalHit("maximum damage", maximum=True)
_HALF_DR = CriticalHit("half DR", dr="half, rounded down")
_MAJOR = CriticalHit("a major wound if it penetrates", major=True)
_HALF_DR_MAJOR = CriticalHit("half DR, and a major wound", dr="half, rounded up", major=True)
_EYE = CriticalHit("it finds the eye", effect="eye")
_SCAR = CriticalHit("a lasting mark", effect="scar")

_BODY = {
    3: _TRIPLE,
    4: _HALF_DR,
    5: _DOUBLE,
    6: _MAXIMUM,
    7: _MAJOR,
    8: CriticalHit("double shock", effect="double shock"),
    12: CriticalHit("it jars the hands open", effect="drop all"),
    13: _MAJOR,
    14: _MAJOR,
    15: _MAXIMUM,
    16: _DOUBLE,
    17: _HALF_DR,
    18: _TRIPLE,
}
_HEAD = {
    3: CriticalHit("maximum damage, and no DR", maximum=True, dr="none"),
    4: _HALF_DR_MAJOR,
    5: _HALF_DR_MAJOR,
    6: _EYE,
    7: _EYE,
    8: CriticalHit("the next turn is lost", effect="dazed"),
    12: _SCAR,
    13: _SCAR,
    14: CriticalHit("a weapon is dropped", effect="drop one"),
    15: _MAXIMUM,
    16: _DOUBLE,
    17: CriticalHit("half DR", dr="half, rounded up"),
    18: _TRIPLE,
}


def roll_critical_hit(
    scene: Scene, attacker: Fighter, target: Fighter, location: Location, damage_type: str
) -> Steps[CriticalHit]:
    if not scene.options.critical_tables:
        return ORDINARY_HIT
    rolled = yield from roll(Roll(attacker.id, "critical", "rolls on the critical hit table", THREE_DICE))
    row = (_HEAD if location.part in HEAD else _BODY).get(rolled.total, ORDINARY_HIT)
    if row is _EYE and not _can_move_to_eye(target, location, damage_type):
        row = _HALF_DR_MAJOR
    scene.say_roll("Critical hit table", rolled, row.text)
    return row


def _can_move_to_eye(target: Fighter, location: Location, damage_type: str) -> bool:
    fits_an_eye = damage_type in (*IMPALING_OR_PIERCING, "burn")
    return fits_an_eye and location.part != "eye" and not target.sheet.derived.has("noeyes")


def apply_critical_effect(scene: Scene, who: Fighter, hit: Hit) -> None:
    """What a row does besides damage, once the hit is applied."""
    victim, effect = scene[who], hit.critical.effect
    if is_down(victim):
        return
    wound = with_crippling(victim, hit, wound_from(victim.sheet.derived, hit))
    if effect == "drop all":
        drop_everything(scene, victim)
    elif effect == "drop one":
        drop(scene, victim, [weapon for weapon in in_hand(victim) if not weapon.blocks][:1])
    elif effect == "dazed":
        scene.update(victim, dazed=True)
    elif effect == "scar" and wound.penetrated:
        scene.say(f"{victim} is {'deafened' if hit.type == 'cr' else 'scarred'}.")
    elif effect == "double shock" and wound.penetrated and is_limb(wound.location) and not wound.cripples:
        cripple(scene, victim, wound.location, "numb", seconds=max(2, 16 - victim.sheet.ht))
