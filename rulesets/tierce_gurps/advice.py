"""Is a feint worth it? A fighter's choices against one foe over two turns, by the chance to land a blow."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import count

from tierce_engine import Advice, Suggestion, changed
from tierce_gurps.attack_forms import AllOut, Attack, Strike, assault_of, weapon_of
from tierce_gurps.attacks import refuse_attack
from tierce_gurps.contests import KINDS, NAMES
from tierce_gurps.feints import Ploy, contest_of, refuse_ploy
from tierce_gurps.maneuvers import Aim, Evaluate, aim, evaluate, refuse_aim, refuse_evaluate
from tierce_gurps.odds import NEVER, assault_lands, lands, over_contest
from tierce_gurps.status import Fighter, Scene, is_down
from tierce_gurps.turns import finish_turn, refresh

_ASSUMES = (
    "The foe stays as it is, and makes its best defence with no retreat; its defences are fresh on the second turn.",
    "Nothing happens to you between the turns, and there are no fumbles.",
    "One attack a turn, at the torso. After a feint or Evaluate, the attack is as deceptive as pays.",
)
_MOST_DECEPTIVE = 15


def next_turn(scene: Scene, actor: str, target: str) -> Scene:
    """The scene when the actor is next up, if the foe has a turn and changes nothing."""
    scene = scene.draft()
    finish_turn(scene, scene[actor])
    for modifier in scene.modifiers("feint") + scene.modifiers("beat"):
        if modifier.owner != actor or any(until.at <= scene[actor].turns for until in modifier.until):
            scene.end(modifier, "a turn has passed")
    for kind in ("defensive feint", "off balance", "guard down"):
        for modifier in scene.modifiers(kind):
            scene.end(modifier, "a turn has passed")
    refresh(scene, scene[target])
    refresh(scene, scene.put(changed(scene[actor], turns=scene[actor].turns + 1)))
    return scene


def _chance(scene: Scene, order: Strike) -> Fraction:
    return NEVER if refuse_attack(scene, order) else assault_lands(scene, assault_of(scene, order))


def _best(scene: Scene, order: Strike, first: int = 0) -> tuple[Fraction, int]:
    """The best chance with any legal level of Deceptive Attack from `first` up, and that level."""
    best = NEVER, 0
    for levels in count(first):
        if levels > _MOST_DECEPTIVE or not (chance := _chance(scene, changed(order, deceptive=levels))):
            break
        if chance > best[0]:
            best = chance, levels
    return best


def _either(first: Fraction, second: Fraction) -> Fraction:
    return 1 - (1 - first) * (1 - second)


def advise(scene: Scene, fighter: Fighter, target: Fighter) -> Advice | None:
    if is_down(fighter) or is_down(target) or fighter.id == target.id:
        return None
    if scene.clock.up != fighter.id:
        scene = scene.draft()
        refresh(scene, scene.put(changed(fighter, turns=fighter.turns + 1)))
        scene.set_clock(up=fighter.id)
    order = Attack(actor=fighter.id, target=target.id, weapon=weapon_of(fighter))
    found = [suggestion for suggestion in _offence(scene, order) if suggestion.chance]
    found.sort(key=lambda suggestion: -suggestion.chance)
    assumes = (*_ASSUMES, *([] if found else [refuse_attack(scene, order)]))
    return Advice("At least one blow lands in this turn or the next", (*found, *_defence(scene, order)), assumes)


def _offence(scene: Scene, order: Attack) -> Iterator[Suggestion]:
    actor, target = scene[order.actor], scene[order.target]
    later = next_turn(scene, actor.id, target.id)
    now, attack = _chance(scene, order), f"attack {target}"
    if now:
        again = _chance(later, order) if _stays_ready(scene, order) else NEVER
        yield Suggestion(
            "Two attacks" if again else "One attack", _either(now, again), attack, f"{_percent(now)} this turn"
        )
    chance, levels = _best(scene, order, 1)
    if levels:
        both = _either(chance, _best(later, order)[0] if _stays_ready(scene, order) else NEVER)
        note = f"{_percent(chance)} this turn"
        yield Suggestion(f"Deceptive Attack {levels}, twice", both, f"{attack} deceptive={levels}", note)
    yield from _preparations(scene, order)
    for kind in KINDS:
        ploy = Ploy(actor.id, target.id, kind, "" if kind == "beat" else order.weapon)
        if not (actor.status.attacks_left or refuse_ploy(scene, ploy)):
            chance = over_contest(
                scene, contest_of(scene, ploy), lambda after: _best(next_turn(after, actor.id, target.id), order)[0]
            )
            note = "helps allies too" if kind == "beat" else ""
            yield Suggestion(f"{NAMES[kind].title()}, then attack", chance, f"{kind} {target}", note)
    all_out = AllOut(actor=actor.id, target=target.id, weapon=order.weapon, option="feint")
    if chance := _chance(scene, all_out):
        both = _either(chance, _best(later, order)[0] if _stays_ready(scene, order) else NEVER)
        note = f"{_percent(chance)} this turn; no defence"
        yield Suggestion("All-Out Attack (Feint)", both, f"all-out {target} feint", note)


def _stays_ready(scene: Scene, order: Attack) -> bool:
    blow, fired = assault_of(scene, order).blows[0], scene[order.actor].status.fired
    last_shot = blow.arm.capacity and fired.get(blow.arm.name, 0) + 1 >= blow.arm.capacity
    return not ((blow.mode.thrown or last_shot) if blow.mode.ranged else blow.arm.slow)


def _preparations(scene: Scene, order: Attack) -> Iterator[Suggestion]:
    after, target = scene.draft(), scene[order.target]
    if assault_of(scene, order).blows[0].mode.ranged:
        aiming, word = Aim(actor=order.actor, target=order.target, weapon=order.weapon), "aim"
        if refuse_aim(scene, aiming):
            return
        aim(after, aiming)
    else:
        studying, word = Evaluate(actor=order.actor, target=order.target), "evaluate"
        if refuse_evaluate(scene, studying):
            return
        evaluate(after, studying)
    chance = _best(next_turn(after, order.actor, order.target), order)[0]
    yield Suggestion(f"{word.title()}, then attack", chance, f"{word} {target}")


def _defence(scene: Scene, order: Attack) -> Iterator[Suggestion]:
    """What a defensive feint does to the foe's next plain attack. It lands no blow, so it comes last."""
    actor, target = scene[order.actor], scene[order.target]
    ploy = Ploy(actor.id, target.id, "feint", order.weapon, defensive=True)
    scene = scene.draft()
    refresh(scene, target)
    theirs = Attack(actor=target.id, target=actor.id, weapon=weapon_of(target))
    if actor.status.attacks_left or refuse_ploy(scene, ploy):
        return
    blows = assault_of(scene, theirs).blows
    before, after = lands(scene, blows), over_contest(scene, contest_of(scene, ploy), lambda then: lands(then, blows))
    note = f"{target}'s next attack lands {_percent(after)} of the time, not {_percent(before)}"
    yield Suggestion("Defensive feint (no blow)", NEVER, f"feint {target} defensive", note)


def _percent(chance: Fraction) -> str:
    return f"{float(chance):.0%}"
