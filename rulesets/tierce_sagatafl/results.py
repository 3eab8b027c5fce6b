"""What a Collected effect does once its action has worked."""

from tierce_engine import EVERYONE, Ask, Choice, Modifier, Option, Steps, ask, roll
from tierce_sagatafl.effects import LASTING, Effect
from tierce_sagatafl.options import Scene
from tierce_sagatafl.rolls import FIGHTING_ROLLS, lose_points, successes
from tierce_sagatafl.sally import Sally, resisting_roll
from tierce_sagatafl.wounds import inflict, minor_wound

DIRECTIONS = (
    Choice("aside", "To either side, still in reach"),
    Choice("left", "To the feinter's left, still in reach"),
    Choice("right", "To the feinter's right, still in reach"),
    Choice("back", "Straight back, out of reach"),
    Choice("back-left", "Back and to the feinter's left, out of reach"),
    Choice("back-right", "Back and to the feinter's right, out of reach"),
)
_HAZARD = (Option("no", "The foe moves"), Option("yes", "The foe may notice it in time, and stay"))


def take_effect(scene: Scene, sally: Sally, effect: Effect, net: int) -> Steps[None]:
    target = scene[sally.target]
    if target.status.state != "fighting" and not effect.harmless:
        return
    if effect.result in LASTING:
        _lasting(scene, sally, effect)
    elif effect.result == "trip":
        yield from _trip(scene, sally, effect)
    elif effect.result == "shift":
        yield from _shift(scene, sally)
    elif effect.result == "humiliate":
        degree = "slightly" if net == 1 else "markedly" if net < 4 else "utterly"
        _mark(scene, sally, "humiliated", f"{target} is {degree} humiliated.")
        if sally.wound:
            inflict(scene, target.id, minor_wound(scene.options))
    elif effect.result == "mark":
        _mark(scene, sally, "marked", f"{target} now bears {scene[sally.actor]}'s mark.")
    elif effect.result == "story":
        scene.say(f"{effect.title} on {target}{f': {effect.text}' if effect.text else ''}".rstrip(".") + ".")


def _mark(scene: Scene, sally: Sally, mark: str, told: str) -> None:
    scene.update(sally.target, marks=tuple(dict.fromkeys((*scene[sally.target].status.marks, mark))))
    scene.say(told)


def _lasting(scene: Scene, sally: Sally, effect: Effect) -> None:
    """Of several Blinds or Confuses the strongest applies, and each keeps its own end."""
    target, until, confuses = scene[sally.target], scene.end_of_round(effect.rounds), effect.result == "confuse"
    penalty = scene.options.blind_rd if effect.result == "blind" else effect.penalty
    modifier = Modifier(
        effect.title,
        0 if confuses else penalty,
        effect.times if confuses else 1,
        on=target.id,
        to=("cost",) if confuses else FIGHTING_ROLLS,
        needs=("action",) if confuses else (),
        owner=sally.actor,
        kind=effect.result,
        stacks=False,
        until=until,
        known_to=EVERYONE,
    )
    standing = [m for m in scene.modifiers(effect.result, on=target) if m.amount == modifier.amount and m.until]
    end = max([until[0].at, *(m.until[0].at for m in standing)])
    if all(m.until[0].at < until[0].at for m in standing):
        for earlier in standing:
            scene.end(earlier, "renewed")
        scene.add(modifier)
    state = {"blind": "is Blind", "confuse": f"pays ×{effect.times} AP for actions"}.get(effect.result)
    scene.say(f"{effect.title}: {target} {state or f'is at {penalty:+} RD'} until Round {end} ends.")
    if confuses and (worst := max(m.times for m in scene.modifiers("confuse", on=target))) > effect.times:
        scene.say(f"The ×{worst:g} still applies while it lasts.")


def _trip(scene: Scene, sally: Sally, effect: Effect) -> Steps[None]:
    target, save = scene[sally.target], resisting_roll(scene, sally)
    assert save
    rolled = yield from roll(save)
    scored, lead = successes(rolled), f"{effect.title} against {target}'s Balance"
    if scored >= scene.options.full_save:
        scene.say_roll(lead, rolled, "a Full Save")
    elif scored:
        scene.say_roll(lead, rolled, "a Partial Save")
        lose_points(scene, target, effect.ap, "The stumble")
    else:
        scene.say_roll(lead, rolled, "Prone")
        scene.update(target, prone=True)


def _shift(scene: Scene, sally: Sally) -> Steps[None]:
    target, way = scene[sally.target], sally.direction
    prompt = f"{target} is Shifted {way}. Is that hex an obvious, lasting hazard?"
    hazard = (yield from ask(Ask(target.id, "hazard", prompt, _HAZARD, gm=True))).name == "yes"
    if hazard and (notice := resisting_roll(scene, sally)):
        rolled = yield from roll(notice)
        scene.say_roll(f"{target} is driven at a hazard", rolled, "stays put" if rolled.success else "does not see it")
        if rolled.success:
            return
    if way.startswith("back"):
        scene.set_distance(sally.actor, target, max(1, scene.distance(sally.actor, target) or 1) + 1)
    where = ", into the hazard" if hazard else ", out of reach" if way.startswith("back") else ""
    scene.say(f"{target} is Shifted one hex {way}{where}.")
