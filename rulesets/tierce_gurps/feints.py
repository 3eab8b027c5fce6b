"""The Feint maneuver in its three kinds, and the openings that a Beat needs."""

from typing import Any, ClassVar, NamedTuple

from tierce_engine import Choice, Modifier, Order, Steps, choice_field, flag_field, fold, listing, target_field
from tierce_gurps import contests
from tierce_gurps.attack_forms import LOCATION_CHOICES, arm_named, weapon_choices
from tierce_gurps.blows import Blow, title
from tierce_gurps.contests import NAMES, Contest
from tierce_gurps.deceiving import play_contest
from tierce_gurps.defences import guard_tags
from tierce_gurps.figures import Arm
from tierce_gurps.hands import grip_on, in_hand, learn_skill, natural_weapons, unusable
from tierce_gurps.rolls import level_of
from tierce_gurps.sheet import Trick
from tierce_gurps.skills import skill_key
from tierce_gurps.status import Declared, Fighter, Scene, is_down
from tierce_gurps.tables import LOCATIONS
from tierce_gurps.turns import bad_target, close_in, incapable, out_of_reach, take


class Way(NamedTuple):
    """A Beat that is open: the defence that it is aimed at, and what it is made with."""

    guard: str
    tags: tuple[str, ...]
    arm: Arm


def _against(arm: Arm | None) -> tuple[str, tuple[str, ...]]:
    if arm is None or arm.natural:
        return "unarmed", ("parry", "unarmed")
    return arm.name, guard_tags("block" if arm.blocks else "parry", arm)


def beats_open(actor: Fighter, target: Fighter) -> list[Way]:
    mine, theirs, found = actor.sheet.figures.arms, target.sheet.figures.arms, []
    for opening in actor.status.openings:
        if opening.foe == target.id and opening.mine in mine and opening.turn >= actor.turns:
            arm = theirs.get(opening.theirs)
            if arm is None or arm.natural or arm.name in target.status.held:
                found.append(Way(*_against(arm), mine[opening.mine]))
    if grip := grip_on(target, actor):
        with_what = mine.get(grip.weapon) or grappling_arm(actor)
        found += [Way("dodge", ("dodge",), with_what), Way(*_against(None), with_what)]
    return found


def grappling_arm(fighter: Fighter) -> Arm:
    """The bare hands, with the best grappling skill."""
    figures = fighter.sheet.figures
    arm = max(natural_weapons(fighter) or figures.arms.values(), key=lambda arm: arm.parry.possible)
    skill, level = figures.grappling
    mode = arm.guard._replace(
        skill=skill, level=level, known=True, short=0, family=fold(skill), reach=(0, 0), max_range=0, ranged=False
    )
    return arm._replace(
        modes=(mode,), guard=mode, natural=True, hands=0, slow=False, blocks=False, close=True, melee=True
    )


def can_beat(scene: Scene, fighter: Fighter) -> bool:
    return any(beats_open(fighter, foe) for foe in scene.foes(fighter))


def _beat_targets(scene: Scene, order: Any) -> list[Choice]:
    actor, foes = scene[order.actor], scene.foes(order.actor)
    return [Choice(foe.id) for foe in [foe for foe in foes if beats_open(actor, foe)] or foes]


def _guards(scene: Scene, order: Any) -> list[Choice]:
    target = scene[order.target]
    opened = list(dict.fromkeys(way.guard for way in beats_open(scene[order.actor], target)))
    every = [*(arm.name for arm in in_hand(target)), "unarmed", "dodge"]
    closed = f"the opening is against {listing(opened, 'or')}" if opened else ""
    return [*map(Choice, opened), *(Choice(guard, barred=closed) for guard in every if guard not in opened)]


def _melee_weapons(scene: Scene, order: Any) -> list[Choice]:
    arms = scene[order.actor].sheet.figures.arms
    return [choice for choice in weapon_choices(scene, order) if arms[choice.value].melee]


def _melee_modes(scene: Scene, order: Any) -> list[Choice]:
    return [mode.choice for mode in arm_named(scene[order.actor], order.weapon).modes if not mode.ranged]


def _tricks(scene: Scene, order: Any) -> list[Choice]:
    return [Choice(trick.skill) for trick in scene[order.actor].sheet.tricks if trick.kind == order.kind]


class Feint(Order):
    kind: ClassVar[str] = "feint"

    target: str = target_field("Whom to fool")
    defensive: bool = flag_field("Spoil the foe's next attack on you, in place of the foe's defence")
    weapon: str = choice_field("What with", _melee_weapons)
    mode: str = choice_field("Which attack it passes for", _melee_modes, default="", rare=True)
    at: str = choice_field("Where it seems to be aimed, at no penalty", LOCATION_CHOICES, default="torso", rare=True)
    skill: str = choice_field("A non-combat skill from the sheet's tricks", _tricks, default="", rare=True)


class Ruse(Feint):
    kind: ClassVar[str] = "ruse"


class Beat(Order):
    kind: ClassVar[str] = "beat"

    target: str = target_field("Whose guard to batter down", _beat_targets)
    guard: str = choice_field("Which defence", _guards, positional=True)
    defensive: bool = flag_field("Spoil the foe's next attack on you, in place of that defence")
    weapon: str = choice_field("What with, if not what made the opening", _melee_weapons, default="", rare=True)
    skill: str = choice_field("A non-combat skill from the sheet's tricks", _tricks, default="", rare=True)


class Ploy(NamedTuple):
    """A feint of any kind as it was ordered, alone or ahead of an attack."""

    actor: str
    target: str
    kind: str
    weapon: str = ""
    guard: str = ""
    skill: str = ""
    defensive: bool = False
    mode: str = ""  # with `at`, the blow that it passes for
    at: str = "torso"
    modifiers: tuple[Modifier, ...] = ()
    at_once: bool = False
    move: int | None = None


def ploy_of(order: Feint | Beat) -> Ploy:
    ploy = Ploy(order.actor, order.target, order.kind, order.weapon, skill=order.skill, defensive=order.defensive)
    return ploy._replace(guard=order.guard) if isinstance(order, Beat) else ploy._replace(mode=order.mode, at=order.at)


def _way(scene: Scene, ploy: Ploy) -> Way | None:
    ways = beats_open(scene[ploy.actor], scene[ploy.target])
    fitting = [way for way in ways if ploy.guard in ("", way.guard) and ploy.weapon in ("", way.arm.name)]
    return next((way for way in fitting if not unusable(scene[ploy.actor], way.arm)), fitting[0] if fitting else None)


def _arm(scene: Scene, ploy: Ploy) -> Arm:
    way = _way(scene, ploy) if ploy.kind == "beat" else None
    return way.arm if way else arm_named(scene[ploy.actor], ploy.weapon)


def _trick(actor: Fighter, ploy: Ploy) -> Trick | None:
    return next((trick for trick in actor.sheet.tricks if (trick.skill, trick.kind) == (ploy.skill, ploy.kind)), None)


def _cover(scene: Scene, ploy: Ploy, arm: Arm) -> str:
    melee = [mode for mode in arm.modes if not mode.ranged] or [arm.guard]
    mode = next((mode for mode in melee if mode.name == ploy.mode), melee[0])
    return f"{scene[ploy.actor]} {title(scene, Blow(ploy.actor, ploy.target, arm, mode, LOCATIONS[ploy.at]))}: a miss."


def contest_of(scene: Scene, ploy: Ploy) -> Contest:
    actor, target, arm = scene[ploy.actor], scene[ploy.target], _arm(scene, ploy)
    trial = contests.contest(scene, actor, target, ploy.kind, arm, *ploy.modifiers, trick=_trick(actor, ploy))
    guard: tuple[str, ...] = ()
    if ploy.kind == "beat":
        way, held = _way(scene, ploy), {arm.name: arm for arm in in_hand(target)}
        forced = ("dodge",) if ploy.guard == "dodge" else _against(held.get(ploy.guard or next(iter(held), "")))[1]
        guard = way.tags if way else forced
    openly = scene.options.delayed_feints and ploy.kind != "beat"
    cover = _cover(scene, ploy, arm)
    return trial._replace(cover=cover, defensive=ploy.defensive, guard=guard, at_once=ploy.at_once, declared=openly)


def refuse_ploy(scene: Scene, ploy: Ploy) -> str:
    actor, target, name = scene[ploy.actor], scene[ploy.target], NAMES[ploy.kind]
    if reason := incapable(actor) or bad_target(scene, ploy.actor, ploy.target):
        return reason
    if is_down(target):
        return f"{target} is down."
    if actor.status.grips:
        return f"{actor} is grappled, and cannot feint."
    if ploy.kind == "beat" and not _way(scene, ploy):
        if ways := beats_open(actor, target):
            return f"The opening on {target} is for the {ways[0].arm.label}."
        return f"A Beat needs an opening: a parry or block between {actor} and {target} just now, or a grapple."
    arm = _arm(scene, ploy)
    if not arm.melee:
        return f"A {name} needs a melee attack, which the {arm.label} is not."
    if reason := unusable(actor, arm):
        return f"No {name}: {reason}."
    if arm.name in actor.status.recoiling:
        return f"No {name}: the {arm.label} is unbalanced, and has just parried."
    if (level := level_of(contest_of(scene, ploy).check)) < 3:
        return f"{actor} would need {level} or less, and below 3 there is no roll."
    return out_of_reach(scene, actor, target, arm.guard, ploy.move)


def warnings(scene: Scene, ploy: Ploy) -> tuple[str, ...]:
    if scene[ploy.actor].hidden and ploy.kind != "beat":
        return (f"A feint works only on a foe who can see it, and {scene[ploy.actor]} is hidden.",)
    if ploy.kind == "ruse" and ploy.target in scene[ploy.actor].status.tricked:
        return (f"{scene[ploy.target]} has met {scene[ploy.actor]}'s Ruse before, and a trick seldom works twice.",)
    if ploy.kind == "feint" and not ploy.skill and _arm(scene, ploy).blocks:
        return ("The Basic Set allows a shield feint only after a shield attack on that foe.",)
    technique = scene[ploy.actor].sheet.figures.techniques.get(skill_key(ploy.skill or _arm(scene, ploy).guard.skill))
    return (technique.caution,) if technique and technique.caution else ()


def play_ploy(scene: Scene, ploy: Ploy) -> Steps[None]:
    if not ploy.skill:
        yield from learn_skill(scene, scene[ploy.actor], _arm(scene, ploy).guard)
    actor, target, trial = scene[ploy.actor], scene[ploy.target], contest_of(scene, ploy)
    close_in(scene, actor, target, _arm(scene, ploy).guard)
    cautions = warnings(scene, ploy)
    if ploy.kind == "ruse" and target.id not in actor.status.tricked:
        scene.update(actor, tricked=(*actor.status.tricked, target.id))
    if trial.declared and not ploy.at_once:
        declare(scene, trial)
    else:
        yield from play_contest(scene, trial)
    for caution in cautions:
        scene.remind(caution)


def declare(scene: Scene, trial: Contest) -> None:
    actor, level = scene[trial.actor], trial.check.target
    feint = Declared(
        trial.target, trial.kind, level_of(trial.check), actor.turns + 1, trial.defensive, trial.resist, trial.offset
    )
    others = (f for f in actor.status.declared if (f.target, f.defensive) != (feint.target, feint.defensive))
    scene.update(actor, declared=(*others, feint))
    scene.use_up(trial.check.target)
    lead, later = f"{actor} {trial.check.title}", "the contest waits for the attack"
    scene.say(f"{lead} at {level}: {later}.", known_to=scene.side_of(actor), cover=f"{lead}: {later}.")


def refuse_feint(scene: Scene, order: Feint | Beat) -> str:
    return refuse_ploy(scene, ploy_of(order))


def feint(scene: Scene, order: Feint | Beat) -> Steps[None]:
    """A Feint maneuver; or, in the middle of a turn, a feint in place of an Extra Attack."""
    left = scene[order.actor].status.attacks_left
    if left:
        scene.update(order.actor, attacks_left=left - 1)
    else:
        take(scene, order.actor, "feint")
    yield from play_ploy(scene, ploy_of(order)._replace(at_once=left > 1 and not order.defensive))
