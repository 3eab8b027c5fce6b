"""Shock: the penalty to DX and IQ on the turn after an injury (B419-423)."""

from tierce_gurps.character.derived import DerivedStats
from tierce_gurps.combat.injury.damage import Hit, Wound
from tierce_gurps.state import Fighter, Scene, is_unshakeable

_MOST_SHOCK = 4


def shock_from(derived: DerivedStats, injury: int) -> int:
    """A point for each HP lost, or for each tenth of HP from 20 up; before the cap and any Pain Threshold."""
    return injury // max(1, derived.hp // 10)


def shock_after(victim: Fighter, hit: Hit, wound: Wound, *, male_groin: bool) -> int:
    """The victim's whole shock with this wound added. What doubles the shock doubles its cap too."""
    derived, before = victim.sheet.derived, victim.status.shock
    if derived.has("highpainthreshold") or is_unshakeable(victim):
        return before
    doubled = (
        derived.has("lowpainthreshold")
        or (male_groin and hit.type == "cr")
        or (hit.critical.effect == "double shock" and wound.penetrated)
    )
    times = 2 if doubled else 1
    capped = min(before + times * shock_from(derived, wound.injury), times * _MOST_SHOCK)
    return max(before, capped)  # a lower cap takes nothing off earlier, doubled shock


def end_shock(scene: Scene, fighter: Fighter) -> None:
    scene.update(fighter, shock=0)
    text = f"Shock -{fighter.status.shock} on {fighter} ends: {fighter}'s turn is over."
    scene.say(text, known_to=scene.side_of(fighter))
