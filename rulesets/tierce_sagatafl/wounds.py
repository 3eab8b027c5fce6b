"""From damage to wounds and slayings, and the game master's `damage` and `injure`."""

from typing import NamedTuple

from tierce_engine import Order, flag_field, number_field, set_points, target_field
from tierce_sagatafl import tallies
from tierce_sagatafl.effects import LASTING
from tierce_sagatafl.options import Fighter, Options, Scene


class Wound(NamedTuple):
    """What one blow does. `told` follows the victim's name."""

    told: str
    points: int = 0
    fatal: bool = False


SCRATCH = Wound("is only scratched")


class Force(NamedTuple):
    """What a hit brings to bear, once the Strike's own roll is counted."""

    dice: int
    armour: int
    critical: int = 0

    def through(self, rolled: int) -> int:
        return rolled - self.armour + self.critical if rolled > self.armour else 0


def force_of(options: Options, action: str, net: int, second: int, armour: int) -> Force:
    return Force(
        net + second * options.power_dice * (action == "power-strike"),
        max(0, armour - second * options.precise_armour * (action == "precise-strike")),
        second * options.critical_damage * (action == "critical-strike"),
    )


def minor_wound(options: Options) -> Wound:
    return Wound("takes a Minor Wound", options.minor_wound)


def wound_from(options: Options, damage: int, hardiness: int, cutting: bool = False, lower: int = 0) -> Wound:
    """Judge one blow. A Cleave lowers only the spectacular slayings, and never below an instant kill."""
    steps, multiple = options.thresholds, damage // hardiness
    if multiple >= steps.kill:
        slayings = (
            (steps.beheading, "is beheaded"),
            (steps.skull_cleave, "dies with a cloven skull"),
            (steps.horizontal_cleave, "is cut in two at the waist"),
            (steps.vertical_cleave, "is cloven from head to foot"),
        )
        reached = [slaying for slaying in slayings if cutting and multiple >= slaying[0] - lower]
        return Wound(max(reached)[1] if reached else "is killed outright", options.out_at, fatal=True)
    if multiple >= steps.incapacitating:
        return Wound("takes an Incapacitating Wound", options.out_at)
    if multiple >= steps.major:
        return Wound("takes a Major Wound", options.major_wound)
    if multiple >= steps.minor:
        return minor_wound(options)
    return SCRATCH if damage else Wound("is unharmed")


def land(scene: Scene, who: str, rolled: int, force: Force | None, cutting: bool, lower: int = 0) -> None:
    """Take one blow's damage through armour to a wound. With no `force`, armour plays no part."""
    target = scene[who]
    sheet, through = target.sheet, force.through(rolled) if force else rolled
    workings = ""
    if not scene.quiet:
        scene.tally(target, injury=through)
        if force and (sheet.armour or force.critical):
            # The attacker may not know the armour, nor the victim how well a Strike was rolled.
            armour = f"{force.armour} of {sheet.armour}" if force.armour < sheet.armour else f"{sheet.armour}"
            scene.remind(f"Less AV {armour}{f', critical +{force.critical}' if through and force.critical else ''}.")
        workings = f"{through} through vs Hardiness {sheet.hardiness}"
    inflict(scene, who, wound_from(scene.options, through, sheet.hardiness, cutting, lower), workings)


def inflict(scene: Scene, who: str, wound: Wound, workings: str = "") -> None:
    """Apply a wound. Only the victim's side reads the `workings`."""
    target, limit = scene[who], scene.options.out_at
    was, told = target.status, f"{target} {wound.told}"
    if wound.points:
        wounds = limit if target.mook else min(limit, was.wounds + wound.points)
        state = "dead" if wound.fatal or was.state == "dead" else "out" if wounds >= limit else was.state
        target = scene.update(target, wounds=wounds, state=state)
    falls = was.state == "fighting" and target.status.state != "fighting"
    told += " and is out of the fight" if falls and target.status.state == "out" else ""
    if workings:
        scene.say(f"{workings}: {told}.", known_to=scene.side_of(target), cover=f"{told}.")
    else:
        scene.say(f"{told}.")
    if falls:
        _fall(scene, target)


def _fall(scene: Scene, fighter: Fighter) -> None:
    tallies.forget(scene, fighter)
    set_points(scene, fighter, left=0, bank=0, debt=0)
    for modifier in list(scene.in_force):
        if modifier.on == fighter.id and modifier.kind in LASTING:
            scene.end(modifier, "out of the fight")


def reconcile(scene: Scene, before: Fighter) -> None:
    """Make wound points and state agree after one of them, or the limit, was set by hand."""
    now, limit = scene[before].status, scene.options.out_at
    wounds, state = now.wounds, now.state
    if state != before.status.state:
        wounds = min(wounds, limit - 1) if state == "fighting" else wounds
    elif wounds >= limit:
        state = "out" if state == "fighting" else state
    elif wounds < before.status.wounds:
        state = "fighting"
    if (wounds, state) != (now.wounds, now.state):
        scene.update(before, wounds=wounds, state=state)
    if state != before.status.state:
        words = {"fighting": "back in the fight", "out": "out of the fight", "dead": "dead"}
        scene.say(f"{before} is {words[state]}.")
        if state != "fighting":
            _fall(scene, scene[before])


def rough_wounds(fighter: Fighter, options: Options) -> tuple[str, int]:
    """The word that onlookers would use, and the fewest wound points that it could mean."""
    status = fighter.status
    if status.state != "fighting":
        return status.state, options.out_at
    half = max(1, options.out_at // 2)
    return ("badly hurt", half) if status.wounds >= half else ("hurt", 1) if status.wounds else ("unhurt", 0)


class HarmOrder(Order):
    target: str = target_field("Who is hurt")
    amount: int = number_field("The damage of one blow", positional=True, required=True)
    cutting: bool = flag_field("It can behead and cleave")


def damage(scene: Scene, order: HarmOrder) -> None:
    scene.remind(f"Damage: {order.amount}.")
    land(scene, order.target, order.amount, Force(0, scene[order.target].sheet.armour), order.cutting)


def injure(scene: Scene, order: HarmOrder) -> None:
    land(scene, order.target, order.amount, None, order.cutting)
