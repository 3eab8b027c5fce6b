"""Rolling a feint, Beat or Ruse, and telling each side what it may know (B365, MA100-101)."""

from functools import partial

from tierce_engine import EVERYONE, GM_ONLY, Ask, Option, Roll, Steps, ask, changed, roll
from tierce_gurps.character.skills import skill_key
from tierce_gurps.combat.held_weapons import ask_missing_skill, in_hand
from tierce_gurps.combat.maneuvers.concentrate import may_spot
from tierce_gurps.combat.position.reach import step_into_reach
from tierce_gurps.feint.contest import (
    FEINT_NAMES,
    Contest,
    Feint,
    contest_of,
    feint_mode,
    feint_weapon,
    penalty_earned,
    uses_full_margin,
)
from tierce_gurps.feint.delayed import declare_feint
from tierce_gurps.feint.effects import impose_penalty
from tierce_gurps.feint.resistance import Resistance, resistances, usual_resistance_roll
from tierce_gurps.state import Fighter, Scene


def feint_warnings(scene: Scene, feint: Feint) -> tuple[str, ...]:
    if scene[feint.actor].hidden and feint.kind != "beat":
        return (f"A feint works only on a foe who can see it, and {scene[feint.actor]} is hidden.",)
    if feint.kind == "ruse" and feint.target in scene[feint.actor].status.tricked:
        return (f"{scene[feint.target]} has met {scene[feint.actor]}'s Ruse before, and a trick seldom works twice.",)
    if feint.kind == "feint" and not feint.skill and feint_weapon(scene, feint).blocks:
        return ("The Basic Set allows a shield feint only after a shield attack on that foe.",)
    technique = scene[feint.actor].sheet.derived.techniques.get(
        skill_key(feint.skill or feint_weapon(scene, feint).main_mode.skill)
    )
    return (technique.caution,) if technique and technique.caution else ()


def resolve_feint(scene: Scene, feint: Feint) -> Steps[None]:
    if not feint.skill:
        yield from ask_missing_skill(scene, scene[feint.actor], feint_weapon(scene, feint).main_mode)
    actor, target, contest = scene[feint.actor], scene[feint.target], contest_of(scene, feint)
    weapon = feint_weapon(scene, feint)
    step_into_reach(scene, actor, target, weapon, feint_mode(feint, weapon))
    cautions = feint_warnings(scene, feint)
    if feint.kind == "ruse" and target.id not in actor.status.tricked:
        scene.update(actor, tricked=(*actor.status.tricked, target.id))
    if contest.declared and not feint.at_once:
        declare_feint(scene, contest)
    else:
        yield from resolve_contest(scene, contest)
    for caution in cautions:
        scene.remind(caution)


def resolve_contest(scene: Scene, contest: Contest) -> Steps[None]:
    actor, target = scene[contest.actor], scene[contest.target]
    resistance = yield from _choose_resistance(scene, contest)
    feinted = yield from roll(contest.check)
    resisted = yield from roll(resistance)
    won_by = penalty_earned(feinted.margin, resisted.margin, full_margin=uses_full_margin(scene, contest.kind))

    # To the target's side, a feint or Ruse that works looks like a miss.
    disguised = contest.secret and won_by > 0
    scene.overt |= disguised and actor.hidden  # a hidden fighter's miss is told too
    scene.say_roll(f"{actor} {contest.check.title}", feinted, cover=contest.cover if disguised else None)
    if disguised:
        _seem_to_spend_defensive_feint(scene, contest)
    scene.say_roll(f"{target} resists", resisted, cover="")

    penalty = impose_penalty(scene, contest, won_by)
    scene.tally(actor, feints=1, gained=penalty)
    if scene.quiet:
        return
    if not won_by:
        scene.say(
            f"The {FEINT_NAMES[contest.kind]} fails.", known_to=scene.side_of(actor) if actor.hidden else EVERYONE
        )
    elif contest.kind == "beat":
        scene.say(_result_text(scene, contest, won_by, penalty))
    else:
        scene.say(_result_text(scene, contest, won_by, penalty), known_to=scene.side_of(actor))
        if disguised:
            _remind_what_to_read_aloud(scene, actor, contest.cover)
        _remind_of_watchers(scene, actor, target)


def _choose_resistance(scene: Scene, contest: Contest) -> Steps[Roll]:
    target = scene[contest.target]
    for weapon in in_hand(target):
        # A new skill on a player's sheet would give a secret feint away.
        if weapon.melee and not (contest.secret and target.player):
            yield from ask_missing_skill(scene, target, weapon.main_mode)
    if target.sheet.resist.lower() != "ask":
        return usual_resistance_roll(scene, contest)
    by_name: dict[str, Resistance] = {}
    for resistance in resistances(scene, contest):
        by_name.setdefault(resistance.name, resistance)
    options = tuple(
        Option(name, resistance.skill, roll=partial(_whatever_the_flags, resistance.check))
        for name, resistance in by_name.items()
    )
    prompt = f"How does {target} resist the {FEINT_NAMES[contest.kind]}?"
    answer = yield from ask(Ask(target.id, "resist", prompt, options, gm=contest.secret))
    return by_name[answer.name].check


def _whatever_the_flags(check: Roll, flags: tuple[str, ...]) -> Roll:
    return check


def _seem_to_spend_defensive_feint(scene: Scene, contest: Contest) -> None:
    """A miss would spend the target's defensive feint, so the target is told that it is spent. It stays in force."""
    for feint in scene.modifiers("defensive feint", on=contest.actor, against=contest.target):
        if feint.known_to != GM_ONLY:
            scene.end(feint, "used")
            scene.add(changed(feint, known_to=GM_ONLY))
            scene.remind(f"So it seems to {scene[contest.target]}; it stays in force.")


def _result_text(scene: Scene, contest: Contest, won_by: int, penalty: int) -> str:
    target = scene[contest.target]
    if not penalty:
        return f"The {FEINT_NAMES[contest.kind]} works, but {target} was ready for it."
    what, whom = "defence", str(scene[contest.actor])
    if contest.defensive:
        what = "next attack"
    elif contest.beaten_tags:
        what, whom = " ".join(reversed(contest.beaten_tags)), "anyone"
    offset = f" ({won_by}, less {contest.offset} for being ready)" if contest.offset else ""
    return f"{target}'s {what} is at -{penalty} against {whom}{offset}."


def _remind_what_to_read_aloud(scene: Scene, feinter: Fighter, cover: str) -> None:
    if not feinter.player and any(other.player and other.side != feinter.side for other in scene.fighters):
        told = cover.replace(str(feinter), "someone") if feinter.hidden else cover
        scene.remind(f'Read aloud: "{told[:1].upper()}{told[1:]}"')


def _remind_of_watchers(scene: Scene, feinter: Fighter, target: Fighter) -> None:
    for watcher in scene.fighters:
        if watcher.status.option == "watching" and may_spot(scene, watcher, feinter.id, target.id):
            scene.remind(f"{watcher} is watching and may notice: type spot {watcher}.")
