"""Knockdown: the HT roll after a major wound, or after shock to the head or vitals (B419-423)."""

from tierce_engine import Modifier, Roll, Steps, roll
from tierce_gurps.character.derived import DerivedStats
from tierce_gurps.combat.grappling.grips import let_go
from tierce_gurps.combat.held_weapons import drop_everything
from tierce_gurps.combat.injury.collapse import go_down
from tierce_gurps.combat.injury.damage import Hit, Wound
from tierce_gurps.combat.injury.hit_locations import HEAD, Location
from tierce_gurps.combat.injury.shock import shock_from
from tierce_gurps.combat.injury.stun import stun
from tierce_gurps.combat.rolls import attribute_roll, is_critical_failure
from tierce_gurps.state import Fighter, Scene


def is_major_wound(victim: Fighter, hit: Hit, wound: Wound) -> bool:
    over_half_hp = 2 * wound.injury > victim.sheet.derived.hp
    return over_half_hp or wound.cripples or (hit.critical.major and wound.penetrated)


def is_shock_to_head_or_vitals(victim: Fighter, wound: Wound) -> bool:
    """High Pain Threshold does not spare the roll."""
    derived = victim.sheet.derived
    return _is_tender(derived, wound.location.part) and shock_from(derived, wound.injury) > 0


def _is_tender(derived: DerivedStats, part: str) -> bool:
    """A head with no brain in it is not."""
    return part == "vitals" or (part in HEAD and not derived.has("nobrain"))


def _major_wound_penalty(derived: DerivedStats, part: str, male_groin: bool) -> int:
    if part in ("skull", "eye"):
        return -10
    return -5 if _is_tender(derived, part) or male_groin else 0


def knockdown_roll(scene: Scene, victim: Fighter, location: Location, *, major: bool, male_groin: bool) -> Roll:
    derived = victim.sheet.derived
    own = (
        Modifier(location.part, _major_wound_penalty(derived, location.part, male_groin) if major else 0),
        Modifier("high pain threshold", 3 if derived.has("highpainthreshold") else 0),
        Modifier("low pain threshold", -4 if derived.has("lowpainthreshold") else 0),
    )
    return attribute_roll(scene, victim, "ht", "knockdown", "rolls against knockdown", *own, by_how_much=True)


def roll_against_knockdown(
    scene: Scene, victim: Fighter, location: Location, *, major: bool, male_groin: bool
) -> Steps[None]:
    """Failure leaves the victim prone, stunned and empty-handed; by 5 or more, or critically, unconscious."""
    rolled = yield from roll(knockdown_roll(scene, victim, location, major=major, male_groin=male_groin))
    lead = f"{'Major wound; ' if major else ''}{victim} {rolled.roll.title}"
    scene.say_roll(lead, rolled, "success" if rolled.success else "failure", cover="")
    if rolled.success:
        return
    if rolled.margin <= -5 or is_critical_failure(rolled):
        go_down(scene, victim, "unconscious")
    else:
        scene.update(victim, posture="lying")
        scene.say(f"{victim} is knocked down and stunned.")
        stun(scene, victim)
        let_go(scene, victim)
    drop_everything(scene, victim)
