"""Rolling the contest of a feint, a Beat or a Ruse, and telling each side what it may know."""

from functools import partial

from tierce_engine import GM_ONLY, Ask, Option, Roll, Steps, ask, changed, roll
from tierce_gurps import contests
from tierce_gurps.contests import NAMES, Contest
from tierce_gurps.hands import in_hand, learn_skill
from tierce_gurps.status import Scene


def play_contest(scene: Scene, trial: Contest) -> Steps[None]:
    actor, target, name = scene[trial.actor], scene[trial.target], NAMES[trial.kind]
    resistance = yield from _resistance(scene, trial)
    mine = yield from roll(trial.check)
    theirs = yield from roll(resistance)
    won_by = contests.earned(mine.margin, theirs.margin, full_margin=contests.uses_full_margin(scene, trial.kind))
    disguised, side = trial.secret and won_by > 0, scene.side_of(actor)
    if disguised:
        _seem_to_attack(scene, trial)
    scene.say_roll(f"{actor} {trial.check.title}", mine, cover=trial.cover if disguised else None)
    scene.say_roll(f"{target} resists", theirs, cover="")
    penalty = contests.impose(scene, trial, won_by)
    scene.tally(actor, feints=1, gained=penalty)
    if scene.quiet:
        return
    if not won_by:
        scene.say(f"The {name} fails.")
        return
    what = "next attack" if trial.defensive else " ".join(reversed(trial.guard)) or "defence"
    whom = "anyone" if trial.guard and not trial.defensive else str(actor)
    ready = f" ({won_by}, less {trial.offset} for being ready)" if trial.offset else ""
    result = f"{target}'s {what} is at -{penalty} against {whom}{ready}."
    if not penalty:
        result = f"The {name} works, but {target} was ready for it."
    if trial.kind == "beat":
        scene.say(result)
        return
    scene.say(result, known_to=side)
    if disguised and not actor.player and any(one.player and one.side != actor.side for one in scene.fighters):
        told = trial.cover.replace(str(actor), "someone") if actor.hidden else trial.cover
        scene.remind(f'Read aloud: "{told[:1].upper()}{told[1:]}"')
    for watcher in scene.fighters:
        status = watcher.status
        if status.option == "watching" and status.focus in (actor.id, target.id) and watcher.id != target.id:
            scene.remind(f"{watcher} is watching and may notice: type spot {watcher}.")


def _seem_to_attack(scene: Scene, trial: Contest) -> None:
    """A miss would spend the victim's defensive feint, so to the victim it is spent. It stays in force unseen."""
    for spoiler in scene.modifiers("defensive feint", on=trial.actor, against=trial.target):
        if spoiler.known_to != GM_ONLY:
            scene.end(spoiler, "used")
            scene.add(changed(spoiler, known_to=GM_ONLY))
            scene.remind(f"So it seems to {scene[trial.target]}; it stays in force.")


def _resistance(scene: Scene, trial: Contest) -> Steps[Roll]:
    victim = scene[trial.target]
    for arm in in_hand(victim):
        if arm.melee and not (trial.secret and victim.player):  # a new skill on the sheet would give the feint away
            yield from learn_skill(scene, victim, arm.guard)
    if victim.sheet.resist.lower() != "ask":
        return contests.usual_resistance(scene, trial)
    ways: dict[str, contests.Resistance] = {}
    for way in contests.resistances(scene, trial):
        ways.setdefault(way.name, way)
    options = tuple(Option(name, way.skill, roll=partial(_same, way.check)) for name, way in ways.items())
    prompt = f"How does {victim} resist the {NAMES[trial.kind]}?"
    answer = yield from ask(Ask(victim.id, "resist", prompt, options, gm=trial.secret))
    return ways[answer.name].check


def _same(check: Roll, flags: tuple[str, ...]) -> Roll:
    return check
