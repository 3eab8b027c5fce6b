"""How the target of a feint, Beat or Ruse resists (B365, MA100-101). It changes nothing."""

from typing import NamedTuple

from tierce_engine import Modifier, Roll, fold
from tierce_gurps.character.skills import skill_key
from tierce_gurps.combat.conditions import GRAPPLED
from tierce_gurps.combat.grappling.grips import torso_held
from tierce_gurps.combat.held_weapons import in_hand, natural_weapons
from tierce_gurps.combat.position.reach import long_weapon_penalty
from tierce_gurps.combat.rolls import SUCCESS, level_of
from tierce_gurps.feint.contest import Contest, based_on, feint_level, with_technique
from tierce_gurps.state import Fighter, Scene

_RESISTED_BY = {"feint": ("dx",), "beat": ("dx", "st"), "ruse": ("dx", "per")}


class Resistance(NamedTuple):
    """One way to resist. `name` is the answer that picks it: a skill, or what a skill is based on."""

    name: str
    skill: str
    check: Roll


def _resisting_skills(scene: Scene, target: Fighter) -> dict[str, tuple[str, int]]:
    """The label and level of each skill that may resist, by the skill's name."""
    derived = target.sheet.derived
    weapons = [weapon for weapon in in_hand(target) if weapon.melee]
    found = {"DX": ("DX", target.sheet.dx)}
    listed: list[tuple[str, int]] = []
    if scene.options.best_skill_resists:
        # Any combat skill or Feint technique will do, but a shield's only with the shield in hand.
        weapons = [one for one in derived.weapons.values() if one.melee and (not one.blocks or one in weapons)]
        found |= {technique.skill: (technique.label, technique.level) for technique in derived.techniques.values()}
        listed = derived.combat_skills
    elif all(weapon.blocks for weapon in weapons):
        # With no weapon in hand, the unarmed skills will do.
        weapons += [weapon for weapon in natural_weapons(target) if weapon.melee]
        listed = derived.unarmed_skills
    for skill, level in listed:
        found[skill] = with_technique(derived, skill, level)
    for weapon in weapons:
        skill, (label, level) = weapon.main_mode.skill, feint_level(derived, weapon)
        if (label, level) not in found.values() and (skill not in found or level > found[skill][1]):
            found[skill] = label, level
    return found


def _resistance_roll(
    scene: Scene, contest: Contest, label: str, level: int, *own: Modifier, tags: tuple[str, ...] = ()
) -> Roll:
    return scene.check(
        contest.target,
        "resist",
        "resists",
        SUCCESS,
        label,
        level,
        *own,
        tags=tags,
        against=contest.actor,
        margin=contest.check.margin,
        unseen=contest.secret,
    )


def resistances(scene: Scene, contest: Contest, *, every: bool = True) -> list[Resistance]:
    """The ways to resist, highest first: with every combat skill, or only with the best."""
    target, found = scene[contest.target], []
    derived = target.sheet.derived
    candidates = list(_resisting_skills(scene, target).items())
    cramped = {
        weapon.main_mode.skill: penalty
        for weapon in in_hand(target)
        if not weapon.blocks
        and (penalty := long_weapon_penalty(scene, target, scene[contest.actor], weapon.main_mode, -4))
    }
    if not (every or cramped):
        candidates = [max(candidates, key=lambda candidate: candidate[1][1])]
    for skill, (label, level) in candidates:
        own = cramped.get(skill, [])
        for score in (contest.resist,) if contest.resist else _RESISTED_BY[contest.kind]:
            if score == "dx":
                # Shock spares a resister, so the roll is not tagged DX, and a grapple's penalty is added here.
                check = _resistance_roll(
                    scene, contest, label, level, *own, *([GRAPPLED] if torso_held(target) else [])
                )
            else:
                tags = ("ST",) if score == "st" else ()
                check = _resistance_roll(scene, contest, label, level, based_on(derived, score), *own, tags=tags)
            name = fold(skill) if (contest.kind, score) == ("feint", "dx") else score
            found.append(Resistance(name, skill, check))
    if contest.kind == "ruse" and not contest.resist and (tactics := derived.skill("Tactics")) is not None:
        found.append(Resistance("tactics", "Tactics", _resistance_roll(scene, contest, "Tactics", tactics)))
    return sorted(found, key=lambda resistance: -level_of(resistance.check))


def usual_resistance_roll(scene: Scene, contest: Contest) -> Roll:
    """The highest number, or the highest with the skill that the target has set as `resist`."""
    wanted = skill_key(scene[contest.target].sheet.resist)
    found = resistances(scene, contest, every=bool(wanted))
    named = (resistance for resistance in found if wanted == skill_key(resistance.skill))
    return next(named, found[0]).check
