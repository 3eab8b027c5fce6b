"""The forms of the attack maneuvers, and the blows that a filled-in one comes to."""

from typing import Any, ClassVar, NamedTuple

from tierce_engine import (
    Choice,
    Modifier,
    Order,
    Refusal,
    choice_field,
    flag_field,
    number_field,
    pick,
    target_field,
    text_field,
)
from tierce_gurps.blows import Blow
from tierce_gurps.conditions import move_of, step_of
from tierce_gurps.contests import KINDS
from tierce_gurps.figures import Arm, Mode
from tierce_gurps.hands import in_close_combat, in_hand, natural_weapons, shots_left, unusable
from tierce_gurps.status import Fighter, Maneuver, Scene
from tierce_gurps.tables import LOCATIONS


def _at_hand(fighter: Fighter) -> list[Arm]:
    """What could strike with no drawing, the default first."""
    held = in_hand(fighter)
    return [arm for arm in held if not arm.blocks] + natural_weapons(fighter) + [arm for arm in held if arm.blocks]


def weapon_choices(scene: Scene, order: Any) -> list[Choice]:
    """What is in hand comes first and is never barred, so that a fighter does not punch with an unready sword."""
    fighter = scene[order.actor]
    arms, held = fighter.sheet.figures.arms.values(), fighter.status.held
    others = [arm for arm in arms if not arm.natural and arm.name not in held]
    return [
        *(arm.choice for arm in _at_hand(fighter)),
        *(Choice(arm.name, barred=f"{unusable(fighter, arm)}; ready it first") for arm in others),
    ]


def arm_named(fighter: Fighter, name: str) -> Arm:
    """The default weapon, if the name is empty."""
    arms = fighter.sheet.figures.arms
    return arms[name] if name in arms else pick(name or weapon_of(fighter), arms, "weapon")


def weapon_of(fighter: Fighter) -> str:
    return (_at_hand(fighter) or list(fighter.sheet.figures.arms.values()))[0].name


def _modes(scene: Scene, order: Any) -> list[Choice]:
    return [mode.choice for mode in arm_named(scene[order.actor], order.weapon).modes]


LOCATION_CHOICES = [Choice(name, f"{at.penalty} to hit" if at.penalty else "") for name, at in LOCATIONS.items()]
_FACINGS = (
    Choice("front"),
    Choice("side", "-2 to defend, with no shield"),
    Choice("shield-side", "-2 to defend"),
    Choice("behind", "No defence; also for a foe who is unaware"),
)


def option_field(help: str, *choices: Choice, required: bool = True) -> Any:
    return choice_field(help, choices, positional=True, required=required, default=None if required else "")


class Strike(Order):
    maneuver: ClassVar[Maneuver] = "attack"

    target: str = target_field("Whom to attack")
    weapon: str = choice_field("What with", weapon_choices, sticky="repeat")
    mode: str = choice_field("Which of the weapon's attacks", _modes, sticky="repeat")
    at: str = choice_field("Hit location", [*LOCATION_CHOICES, Choice("random", "Roll for it")], default="torso")
    deceptive: int = number_field("Levels of Deceptive Attack: each is -2 to hit and -1 to defend", high=100)
    telegraphic: bool = flag_field("+4 to hit, and +2 to defend", rare=True)
    rapid: bool = flag_field("Rapid Strike: two blows at -6", rare=True)
    dual: bool = flag_field("Dual-Weapon Attack: a blow with each hand at -4", rare=True)
    second: str = target_field("Whom the second blow is for", required=False, positional=False, rare=True)
    other: str = text_field("The weapon of the second blow", positional=False, rare=True)
    facing: str = choice_field("Where the blow comes from", _FACINGS, default="front", rare=True)
    shots: int = number_field("How many to fire", 1, low=1, high=1000, rare=True)
    range: int | None = number_field("Yards to the target plus its speed, in place of the distance", None, rare=True)
    charge: int = number_field("For a stop thrust on a Wait: the yards that the foe ran", high=1000, rare=True)
    limb: bool = flag_field("If a bare hand fails to parry, hit that arm", rare=True)
    mighty: bool = flag_field("Mighty Blows: more damage, for 1 FP", rare=True)
    flurry: int = number_field("Flurry of Blows: halves Rapid Strike on this many blows, 1 FP each", high=2, rare=True)


class Attack(Strike):
    lead: str = choice_field("Trade the first of several attacks for this", KINDS, default="", rare=True)


class AllOut(Strike):
    maneuver: ClassVar[Maneuver] = "all-out"

    option: str = option_field(
        "Which kind",
        Choice("determined", "+4 to hit, or +1 at range"),
        Choice("double", "Two attacks"),
        Choice("strong", "+2 damage, or +1 a die"),
        Choice("feint", "Feint, then attack"),
        Choice("beat", "Beat, then attack"),
        Choice("ruse", "A Ruse, then attack"),
    )


class MoveAndAttack(Strike):
    maneuver: ClassVar[Maneuver] = "move-and-attack"


class Committed(Strike):
    maneuver: ClassVar[Maneuver] = "committed"

    option: str = option_field("Which kind", Choice("determined", "+2 to hit"), Choice("strong", "+1 damage"))
    lunge: bool = flag_field("Take two steps, at -2 to hit", rare=True)


class Defensive(Strike):
    maneuver: ClassVar[Maneuver] = "defensive-attack"

    option: str = option_field(
        "What it gains; parry, or unbalanced for such a weapon, if left out",
        Choice("parry", "+1 to Parry"),
        Choice("block", "+1 to Block"),
        Choice("unbalanced", "An unbalanced weapon may still parry"),
        required=False,
    )


class Assault(NamedTuple):
    """Everything that one order does: perhaps a feint, then its blows."""

    maneuver: Maneuver
    option: str
    blows: tuple[Blow, ...]
    lead: str = ""  # the kind of feint that comes first
    lead_modifiers: tuple[Modifier, ...] = ()
    attacks: int = 1  # how many of the turn's attacks it takes
    move: int = 0  # yards that may be covered first, where a distance is set


def assault_of(scene: Scene, order: Strike) -> Assault:
    actor = scene[order.actor]
    status, arm = actor.status, arm_named(actor, order.weapon)
    mode = next((mode for mode in arm.modes if mode.name == order.mode), arm.modes[0])
    maneuver, option, lead = order.maneuver, getattr(order, "option", ""), getattr(order, "lead", "")
    if maneuver == "defensive-attack" and not option:
        option = "unbalanced" if arm.parry.unbalanced else "parry"
    if option in KINDS:
        lead = option
    double = option == "double"
    if status.attacks_left and maneuver == "attack":  # an Extra Attack goes on with the maneuver already chosen
        maneuver, option = status.maneuver, status.option
    move = _allowance(actor, order, maneuver) if scene.distance(actor, order.target) else 0
    if not (double or lead or order.rapid or order.dual):
        return Assault(maneuver, option, (_blow(scene, order, maneuver, option, order.target, arm, mode),), move=move)
    targets = [order.target]
    weapons = [(arm, mode)]
    for number in range(double + (order.rapid or order.dual)):
        targets.append(order.second if order.second and not (double and number == 0) else order.target)
        weapons.append(_next_weapon(actor, order, arm, mode, dual=order.dual and number == double))
    blows = [
        _blow(scene, order, maneuver, option, target, *weapon) for target, weapon in zip(targets, weapons, strict=True)
    ]
    for number in (-2, -1) if order.rapid or order.dual else ():
        cost = _split_penalty(actor, order, number + 2)
        together = order.dual and blows[-1].target == blows[-2].target
        blows[number] = blows[number]._replace(modifiers=(*blows[number].modifiers, cost), dual=together)
    traded = bool(lead) and order.maneuver == "attack"
    lead_modifiers = blows.pop(0).modifiers[-1:] if traded and order.rapid else ()
    return Assault(maneuver, option, tuple(blows), lead, lead_modifiers, 1 + (traded and not order.rapid), move)


def _allowance(actor: Fighter, order: Strike, maneuver: Maneuver) -> int:
    if maneuver == "move-and-attack":
        return move_of(actor)
    if maneuver == "all-out":
        return max(step_of(actor), -(-move_of(actor) // 2))
    return step_of(actor) * (1 + getattr(order, "lunge", False))


def _split_penalty(actor: Fighter, order: Strike, number: int) -> Modifier:
    if order.dual:
        return Modifier("two weapons", -4)
    penalty = 3 if actor.sheet.figures.master else 6
    return Modifier("flurry", -(penalty // 2)) if number < order.flurry else Modifier("rapid strike", -penalty)


def _next_weapon(actor: Fighter, order: Strike, arm: Arm, mode: Mode, *, dual: bool) -> tuple[Arm, Mode]:
    if order.other:
        other = arm_named(actor, order.other)
    elif dual:
        others = [one for one in in_hand(actor) if one is not arm] + natural_weapons(actor)
        if arm.hands > 1 or not others:
            raise Refusal(f"{actor} has no other hand to attack with.")
        other = arm if arm.natural else others[0]
    else:
        other = arm
    return other, mode if other is arm else other.modes[0]


def _blow(scene: Scene, order: Strike, maneuver: Maneuver, option: str, target: str, arm: Arm, mode: Mode) -> Blow:
    to_hit: list[Modifier] = []
    harder: list[Modifier] = []
    dice = mode.damage.dice
    if maneuver == "all-out" and option == "determined":
        to_hit.append(Modifier("determined", 1 if mode.ranged else 4))
    elif maneuver == "move-and-attack":
        on_the_run = (
            Modifier("on the move", min(-2, mode.entry.bulk)) if mode.ranged else Modifier("on the move", -4, cap=9)
        )
        to_hit.append(on_the_run)
    elif maneuver == "committed":
        (to_hit if option == "determined" else harder).append(Modifier("committed", 2 if option == "determined" else 1))
        to_hit.append(Modifier("two steps", -2 * getattr(order, "lunge", False)))
    elif maneuver == "defensive-attack":
        harder.append(Modifier("defensive", -max(2, dice)))
    if (order.mighty or (maneuver, option) == ("all-out", "strong")) and mode.muscled:
        harder.append(Modifier("mighty blow" if order.mighty else "strong", max(2, dice)))
    if order.charge:
        harder.append(Modifier("stop thrust", order.charge // 2))
    yards = None
    if mode.ranged:
        yards = order.range if order.range is not None else scene.distance(order.actor, target)
        yards = 0 if in_close_combat(scene[order.actor], scene[target]) else yards
    return Blow(
        order.actor,
        target,
        arm,
        mode,
        LOCATIONS.get(order.at),
        tuple(to_hit),
        tuple(harder),
        order.deceptive,
        order.telegraphic,
        facing=order.facing,
        shots=min(order.shots, shots_left(scene[order.actor], arm) or order.shots) if mode.ranged else 1,
        yards=yards,
        at_parrying_arm=order.limb,
    )
