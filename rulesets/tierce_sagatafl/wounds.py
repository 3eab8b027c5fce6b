"""From damage to wounds and slayings, and the game master's `damage` and `injure`."""

from typing import NamedTuple

from attrs import frozen

from tierce_engine import Order, flag_field, number_field, set_points, target_field
from tierce_sagatafl import tallies
from tierce_sagatafl.options import Fighter, Options, Scene


class Wound(NamedTuple):
    """What one blow does. `told` follows the victim's name."""

    told: str
    points: int = 0
    fatal: bool = False


SCRATCH = Wound("is only scratched")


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


def inflict(scene: Scene, who: str, wound: Wound, workings: str = "") -> None:
    """Apply a wound. Only the victim's side reads the `workings`."""
    target, limit = scene[who], scene.options.out_at
    was, told = target.status, f"{target} {wound.told}"
    if wound.points:
        wounds = limit if target.mook else min(limit, was.wounds + wound.points)
        state = "dead" if wound.fatal or was.state == "dead" else "out" if wounds >= limit else was.state
        target = scene.update(target, wounds=wounds, state=state)
        if was.state == "fighting" and state != "fighting":
            told += " and is out of the fight" if state == "out" else ""
            _fall(scene, target)
    if workings:
        scene.say(f"{workings}: {told}.", known_to=scene.side_of(target), cover=f"{told}.")
    else:
        scene.say(f"{told}.")


def _fall(scene: Scene, fighter: Fighter) -> None:
    tallies.forget(scene, fighter)
    set_points(scene, fighter, left=0, bank=0, debt=0)
    for modifier in scene.fight.modifiers.values():
        if modifier.on == fighter.id and modifier.kind in ("blind", "confuse", "hinder"):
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


@frozen(kw_only=True, slots=False)
class HarmOrder(Order):
    target: str = target_field("Who is hurt")
    amount: int = number_field("The damage of one blow", positional=True, required=True)
    cutting: bool = flag_field("It can behead and cleave")


def _harm(scene: Scene, order: HarmOrder, armour: int) -> None:
    target, through = scene[order.target], max(0, order.amount - armour)
    wound = wound_from(scene.options, through, target.sheet.hardiness, order.cutting)
    sums = f"{order.amount} - AV {armour} = {through}" if armour else f"{through} damage"
    scene.tally(target, injury=through)
    inflict(scene, target.id, wound, f"{sums} vs Hardiness {target.sheet.hardiness}")


def damage(scene: Scene, order: HarmOrder) -> None:
    _harm(scene, order, scene[order.target].sheet.armour)


def injure(scene: Scene, order: HarmOrder) -> None:
    _harm(scene, order, 0)
