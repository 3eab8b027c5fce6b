"""The contest behind a feint, a Beat or a Ruse: each side's level, the penalty earned, and what it applies to."""

from fractions import Fraction
from functools import cache
from typing import NamedTuple

from tierce_engine import EVERYONE, FIRST_USE, Modifier, Roll, changed, fold
from tierce_gurps.blows import doubled_evaluate, handling
from tierce_gurps.conditions import GRAPPLED, torso_held
from tierce_gurps.figures import Arm, Figures
from tierce_gurps.hands import in_hand, natural_weapons
from tierce_gurps.rolls import SCORE_TAGS, SUCCESS, WAYS, level_of
from tierce_gurps.sheet import Trick
from tierce_gurps.skills import skill_key
from tierce_gurps.status import Declared, Fighter, Scene

KINDS = ("feint", "beat", "ruse")
NAMES = {"feint": "feint", "beat": "Beat", "ruse": "Ruse"}
SCORES = {"feint": "dx", "beat": "st", "ruse": "iq"}
_RESISTED_BY = {"feint": ("dx",), "beat": ("dx", "st"), "ruse": ("dx", "per")}
_VERBS = {"feint": "feints at", "beat": "beats at", "ruse": "tries a Ruse on"}


class Contest(NamedTuple):
    actor: str
    target: str
    kind: str
    check: Roll
    cover: str = ""  # the miss that it passes for
    defensive: bool = False
    guard: tuple[str, ...] = ()  # the tags of the one defence that a Beat is aimed at
    resist: str = ""  # the score that an exotic skill is resisted with
    offset: int = 0
    at_once: bool = False  # it serves this turn's attack, and no later one
    declared: bool = False

    @property
    def secret(self) -> bool:
        return self.kind != "beat" and not self.declared


class Resistance(NamedTuple):
    """One way to resist. `name` is the answer that picks it: a skill, or what a skill is based on."""

    name: str
    skill: str
    check: Roll


def feint_level(figures: Figures, arm: Arm) -> tuple[str, int]:
    """The skill of a weapon, or the Feint technique that replaces it."""
    mode = arm.guard
    if not arm.natural:
        return _with_technique(figures, mode.skill, mode.level)
    own = (mode.skill, max(mode.level, figures.skill(mode.skill) or 0))  # a kick feints without its penalty
    known = [own, *figures.unarmed_skills] if arm.parry.possible else [own]  # bare hands feint with any unarmed skill
    return max((_with_technique(figures, *skill) for skill in known), key=lambda skill: skill[1])


def _with_technique(figures: Figures, skill: str, level: int) -> tuple[str, int]:
    if figures.techniques and (found := figures.techniques.get(skill_key(skill))) and found.level > level:
        return found.label, found.level
    return skill, level


def rebased(figures: Figures, score: str) -> Modifier:
    return Modifier(f"{SCORE_TAGS[score]}-based", figures.scores[score] - figures.scores["dx"])


def contest(
    scene: Scene, actor: Fighter, target: Fighter, kind: str, arm: Arm, *own: Modifier, trick: Trick | None = None
) -> Contest:
    figures, score = actor.sheet.figures, SCORES[kind]
    if trick:
        label, level = _with_technique(figures, trick.skill, figures.skill(trick.skill) or 0)
        tags: tuple[str, ...] = ("melee", "DX") if trick.resist == "dx" and kind == "feint" else ("melee",)
    else:
        label, level = feint_level(figures, arm)
        own = (*([rebased(figures, score)] if score != "dx" else []), *own, *handling(actor, arm, arm.guard))
        tags = ("melee", SCORE_TAGS[score], arm.label)
    own = (*own, *doubled_evaluate(scene, actor, target))
    title = f"{_VERBS[kind]} {target}"
    check = scene.check(actor, "feint", title, SUCCESS, label, level, *own, tags=tags, against=target, margin="success")
    if uses_full_margin(scene, kind):
        check = check._replace(margin="always")
    resist = trick.resist if trick else ""
    return Contest(actor.id, target.id, kind, check, resist=resist, offset=readiness(target, actor))


def revived(scene: Scene, actor: Fighter, feint: Declared) -> Contest:
    """The contest of a feint that was declared earlier."""
    level = scene.value(actor, "As declared", feint.level, tags=())
    check = Roll(
        actor.id, "feint", f"rolls the {NAMES[feint.kind]} on {scene[feint.target]}", SUCCESS, level, "success"
    )
    return Contest(
        actor.id, feint.target, feint.kind, check, "", feint.defensive, (), feint.resist, feint.offset, True, True
    )


def due(scene: Scene, attacker: Fighter, target: Fighter, *, helps: bool) -> list[tuple[Fighter, Declared]]:
    """The declared feints that an attack brings to a roll. `helps` is whether a feint can help this attack."""
    mine = [(attacker, f) for f in attacker.status.declared if f.target == target.id and not f.defensive and helps]
    return mine + [(target, f) for f in target.status.declared if f.target == attacker.id and f.defensive]


def take_declared(scene: Scene, owner: Fighter, feint: Declared) -> Contest:
    scene.update(owner, declared=tuple(other for other in scene[owner].status.declared if other != feint))
    return revived(scene, owner, feint)


def readiness(victim: Fighter, feinter: Fighter) -> int:
    """What Evaluate and Style Familiarity take off a penalty."""
    status, styles = victim.status, feinter.sheet.figures.styles
    evaluating = status.maneuver == "evaluate" and status.focus == feinter.id
    return status.evaluate * evaluating + bool(styles and styles <= victim.sheet.figures.familiar)


def resisting_skills(scene: Scene, victim: Fighter) -> dict[str, tuple[str, int]]:
    """The label and level of each skill that may resist, by the skill's name."""
    figures, held = victim.sheet.figures, [arm for arm in in_hand(victim) if arm.melee]
    found = {"DX": ("DX", victim.sheet.dx)}
    named = figures.combat_skills if scene.options.best_skill_resists else []
    if scene.options.best_skill_resists:
        held = [arm for arm in figures.arms.values() if arm.melee and (not arm.blocks or arm in held)]
        found |= {one.skill: (one.label, one.level) for one in figures.techniques.values()}
    elif all(arm.blocks for arm in held):
        held, named = held + [arm for arm in natural_weapons(victim) if arm.melee], figures.unarmed_skills
    found |= {skill: _with_technique(figures, skill, level) for skill, level in named}
    for arm in held:
        label, level = feint_level(figures, arm)
        if (label, level) not in found.values() and level > found.get(arm.guard.skill, ("", level - 1))[1]:
            found[arm.guard.skill] = label, level
    return found


def resistances(scene: Scene, trial: Contest, *, every: bool = True) -> list[Resistance]:
    """The ways to resist, highest first: with every combat skill, or only with the best."""
    victim, found = scene[trial.target], []
    figures = victim.sheet.figures

    def way(name: str, skill: str, label: str, level: int, *own: Modifier, tags: tuple[str, ...] = ()) -> Resistance:
        check = scene.check(
            victim,
            "resist",
            "resists",
            SUCCESS,
            label,
            level,
            *own,
            tags=tags,
            against=trial.actor,
            margin=trial.check.margin,
            unseen=trial.secret,
        )
        return Resistance(name, skill, check)

    skills = list(resisting_skills(scene, victim).items())
    for skill, (label, level) in skills if every else [max(skills, key=lambda skill: skill[1][1])]:
        for score in (trial.resist,) if trial.resist else _RESISTED_BY[trial.kind]:
            name = fold(skill) if (trial.kind, score) == ("feint", "dx") else score
            # Not tagged DX, because shock spares a resister.
            own = [GRAPPLED] * torso_held(victim) if score == "dx" else [rebased(figures, score)]
            found.append(way(name, skill, label, level, *own, tags=("ST",) * (score == "st")))
    if trial.kind == "ruse" and not trial.resist and (tactics := figures.skill("Tactics")) is not None:
        found.append(way("tactics", "Tactics", "Tactics", tactics))
    return sorted(found, key=lambda one: -level_of(one.check))


def usual_resistance(scene: Scene, trial: Contest) -> Roll:
    """The highest number, or the highest with the skill that the victim has set as `resist`."""
    wanted = skill_key(scene[trial.target].sheet.resist)
    ways = resistances(scene, trial, every=bool(wanted))
    named = (way for way in ways if wanted == skill_key(way.skill))
    return next(named, ways[0]).check


def uses_full_margin(scene: Scene, kind: str) -> bool:
    return kind == "beat" and scene.options.beat_full_margin


def earned(mine: int, theirs: int, *, full_margin: bool = False) -> int:
    """The penalty that two signed margins give. A resister's margin of failure is not added to it."""
    if full_margin:
        return max(0, mine - theirs)
    return max(0, mine - max(0, theirs))


@cache
def spread(mine: int, theirs: int, full_margin: bool = False) -> dict[int, Fraction]:
    """The exact chance of each penalty, before Evaluate and Style Familiarity."""
    ways: dict[int, int] = {}
    for my_total, my_ways in WAYS.items():
        for their_total, their_ways in WAYS.items():
            penalty = earned(
                SUCCESS.margin(my_total, mine), SUCCESS.margin(their_total, theirs), full_margin=full_margin
            )
            ways[penalty] = ways.get(penalty, 0) + my_ways * their_ways
    return {penalty: Fraction(ways[penalty], 216 * 216) for penalty in sorted(ways)}


def spread_of(scene: Scene, trial: Contest) -> dict[int, Fraction]:
    resisted = level_of(usual_resistance(scene, trial))
    return spread(level_of(trial.check), resisted, uses_full_margin(scene, trial.kind))


def impose(scene: Scene, trial: Contest, won_by: int) -> int:
    """Put the result in force, and return the penalty that is left after the victim's readiness."""
    actor, target, penalty = trial.actor, trial.target, max(0, won_by - trial.offset)
    kind = "defensive feint" if trial.defensive else "beat" if trial.kind == "beat" else "feint"
    if kind != "beat" and penalty:
        for older in scene.modifiers(kind, on=target, owner=actor):
            scene.end(older, "a new one takes its place")
    if not penalty:
        return 0
    name, known_to = NAMES[trial.kind], EVERYONE if trial.kind == "beat" else scene.side_of(actor)
    until = scene.end_of_this_turn() if trial.at_once and kind != "beat" else scene.end_of_next_turn(actor)
    modifier = Modifier(
        name, -penalty, on=target, owner=actor, against=actor, kind=kind, until=until, known_to=known_to
    )
    if trial.defensive:
        scene.add(changed(modifier, label=f"defensive {name}", to=("attack",), until=(FIRST_USE, *until)))
    elif kind == "beat":
        scene.add(changed(modifier, to=trial.guard[:1], needs=trial.guard[1:], against="", stacks=False))
    else:
        scene.add(changed(modifier, to=("defence",)))
    return penalty
