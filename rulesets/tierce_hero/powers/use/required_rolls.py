"""Activation Rolls, and the Skill Rolls that a power or a framework requires."""

from tierce_engine import Modifier, Roll, Steps, fold, roll
from tierce_hero.character.powers import Power
from tierce_hero.combat.named_rolls import rolls_of
from tierce_hero.combat.rolls import FAMILIARITY, THREE_DICE
from tierce_hero.rounding import divide
from tierce_hero.state import Fighter, Scene

_DEFENCES = ("pd", "ed", "rpd", "red", "armour")
_DEFENCE_ENDINGS = ("_defence", "_reduction", "_negation")


def is_defence(power: Power) -> bool:
    return any(name in _DEFENCES or name.endswith(_DEFENCE_ENDINGS) for name in power.gives)


def skill_roll(scene: Scene, fighter: Fighter, skill: str, power: Power, per_penalty: int = 10) -> Roll:
    """At -1 for each 10 Active Points. A Skill that the sheet lacks counts as a Familiarity."""
    known = {fold(name): number for name, number in rolls_of(fighter.sheet).items()}
    penalty = Modifier("Active Points", -divide(power.points, per_penalty, half_up=False) if per_penalty else 0)
    base, title = known.get(fold(skill), FAMILIARITY), f"tries {power.name}"
    return scene.check(fighter, "activation", title, THREE_DICE, skill, base, penalty, tags=("skill",))


def required_roll(scene: Scene, fighter: Fighter, power: Power) -> Roll | None:
    if power.activation is not None:
        return scene.check(fighter, "activation", f"tries {power.name}", THREE_DICE, "Activation", power.activation)
    return skill_roll(scene, fighter, power.skill_roll, power, power.points_per_penalty) if power.skill_roll else None


def activates(scene: Scene, who: str, power: Power) -> Steps[bool]:
    """Make the roll that a power needs, if any. One that burns out works this last time."""
    fighter = scene[who]
    if (request := required_roll(scene, fighter, power)) is None:
        return True
    rolled = yield from roll(request)
    failure = {"nothing": "it fails", "jams": "it jams", "burnout": "it works, and burns out"}[power.on_failure]
    works = rolled.success or power.on_failure == "burnout"
    cover = "" if works else f"{fighter} tries something, and nothing happens."
    scene.say_roll(f"{fighter} {request.title}", rolled, "it works" if rolled.success else failure, cover=cover)
    if not rolled.success and power.on_failure != "nothing":
        scene.update(who, out_of_order=tuple(dict.fromkeys((*fighter.status.out_of_order, power.name))))
    if not works:
        note_failure(scene, who, power)
    return works


def note_failure(scene: Scene, who: str, power: Power) -> None:
    scene.update(who, failed_rolls=(*scene[who].status.failed_rolls, power.name))
