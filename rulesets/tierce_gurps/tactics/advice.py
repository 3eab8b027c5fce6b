"""Is a feint worth it? A fighter's choices against one foe over two turns, by the chance to land an attack."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import count

from tierce_engine import Advice, Refusal, Suggestion, changed
from tierce_gurps.combat.attack import action as attack_action
from tierce_gurps.combat.attack.form import AllOutAttackOrder, AnyAttackOrder, AttackOrder
from tierce_gurps.combat.attack.sequence import sequence_of
from tierce_gurps.combat.held_weapons import default_weapon_name
from tierce_gurps.combat.maneuvers import aim, evaluate
from tierce_gurps.combat.maneuvers.aim import AimOrder
from tierce_gurps.combat.maneuvers.evaluate import EvaluateOrder
from tierce_gurps.combat.odds import NEVER, chance_sequence_lands, chance_to_land, over_contest
from tierce_gurps.feint.action import feint_refusal
from tierce_gurps.feint.contest import FEINT_KINDS, FEINT_NAMES, Feint, contest_of
from tierce_gurps.state import Fighter, Scene, is_down
from tierce_gurps.turns import finish_turn, reset_for_new_turn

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
    reset_for_new_turn(scene, scene[target])
    reset_for_new_turn(scene, scene.put(changed(scene[actor], turns=scene[actor].turns + 1)))
    return scene


def _chance(scene: Scene, order: AnyAttackOrder) -> Fraction:
    return NEVER if attack_action.refusal(scene, order) else chance_sequence_lands(scene, sequence_of(scene, order))


def _best(scene: Scene, order: AnyAttackOrder, first: int = 0) -> tuple[Fraction, int]:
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
        reset_for_new_turn(scene, scene.put(changed(fighter, turns=fighter.turns + 1)))
        scene.set_clock(up=fighter.id)
    order = AttackOrder(actor=fighter.id, target=target.id, weapon=default_weapon_name(fighter))
    unmoved, scene = scene, _after_step(scene, order)
    found = [suggestion for suggestion in _offence(scene, order) if suggestion.chance]
    measure = "At least one blow lands in this turn or the next"
    if fighter.sheet.spells:
        found += (suggestion for suggestion in _spells(unmoved, order) if suggestion.chance)
        measure = "At least one blow or spell lands in this turn or the next"
    found.sort(key=lambda suggestion: -suggestion.chance)
    assumes = (*_ASSUMES, *([] if found else [attack_action.refusal(scene, order)]))
    return Advice(measure, (*found, *_defence(scene, order)), assumes)


def _after_step(scene: Scene, order: AttackOrder) -> Scene:
    """On a map, every choice is judged from the hex to which a plain attack would step."""
    draft = scene.draft()
    if board := draft.space.map:
        with suppress(Refusal):
            if not (route := attack_action.route(draft, order)).problem:
                board.suppose(route)
                return draft
    return scene


def _offence(scene: Scene, order: AttackOrder) -> Iterator[Suggestion]:
    actor, target = scene[order.actor], scene[order.target]
    later = next_turn(scene, actor.id, target.id)
    now, command = _chance(scene, order), f"attack {target}"
    if now:
        again = _chance(later, order) if _stays_ready(scene, order) else NEVER
        yield Suggestion(
            "Two attacks" if again else "One attack", _either(now, again), command, f"{_percent(now)} this turn"
        )
    chance, levels = _best(scene, order, 1)
    if levels:
        both = _either(chance, _best(later, order)[0] if _stays_ready(scene, order) else NEVER)
        note = f"{_percent(chance)} this turn"
        yield Suggestion(f"Deceptive Attack {levels}, twice", both, f"{command} deceptive={levels}", note)
    yield from _preparations(scene, order)
    for kind in FEINT_KINDS:
        feint = Feint(actor=actor.id, target=target.id, kind=kind, weapon="" if kind == "beat" else order.weapon)
        if not (actor.status.attacks_left or feint_refusal(scene, feint)):
            chance = over_contest(
                scene, contest_of(scene, feint), lambda after: _best(next_turn(after, actor.id, target.id), order)[0]
            )
            note = "helps allies too" if kind == "beat" else ""
            yield Suggestion(f"{FEINT_NAMES[kind].title()}, then attack", chance, f"{kind} {target}", note)
    all_out = AllOutAttackOrder(actor=actor.id, target=target.id, weapon=order.weapon, option="feint")
    if chance := _chance(scene, all_out):
        both = _either(chance, _best(later, order)[0] if _stays_ready(scene, order) else NEVER)
        note = f"{_percent(chance)} this turn; no defence"
        yield Suggestion("All-Out Attack (Feint)", both, f"all-out {target} feint", note)


def _spells(scene: Scene, order: AttackOrder) -> list[Suggestion]:
    from tierce_gurps.tactics.spell_advice import spell_suggestions

    def chance_next_turn(holding: Scene) -> Fraction:
        later = next_turn(holding, order.actor, order.target)
        attack = changed(order, weapon=default_weapon_name(later[order.actor]))
        return _best(_after_step(later, attack), attack)[0]

    return spell_suggestions(scene, scene[order.actor], scene[order.target], chance_next_turn)


def _stays_ready(scene: Scene, order: AttackOrder) -> bool:
    attack, fired = sequence_of(scene, order).attacks[0], scene[order.actor].status.fired
    if attack.mode.entry.usage == "missile":
        return False
    last_shot = attack.weapon.capacity and fired.get(attack.weapon.name, 0) + 1 >= attack.weapon.capacity
    return not ((attack.mode.thrown or last_shot) if attack.mode.ranged else attack.mode.unready_after_attack)


def _preparations(scene: Scene, order: AttackOrder) -> Iterator[Suggestion]:
    after, target = scene.draft(), scene[order.target]
    if sequence_of(scene, order).attacks[0].mode.ranged:
        aiming, action = AimOrder(actor=order.actor, target=order.target, weapon=order.weapon), "aim"
        if aim.refusal(scene, aiming):
            return
        aim.resolve(after, aiming)
    else:
        studying, action = EvaluateOrder(actor=order.actor, target=order.target), "evaluate"
        if evaluate.refusal(scene, studying):
            return
        evaluate.resolve(after, studying)
    chance = _best(next_turn(after, order.actor, order.target), order)[0]
    yield Suggestion(f"{action.title()}, then attack", chance, f"{action} {target}")


def _defence(scene: Scene, order: AttackOrder) -> Iterator[Suggestion]:
    """What a defensive feint does to the foe's next plain attack. It lands no attack, so it comes last."""
    actor, target = scene[order.actor], scene[order.target]
    feint = Feint(actor=actor.id, target=target.id, kind="feint", weapon=order.weapon, defensive=True)
    scene = scene.draft()
    reset_for_new_turn(scene, target)
    theirs = AttackOrder(actor=target.id, target=actor.id, weapon=default_weapon_name(target))
    if actor.status.attacks_left or feint_refusal(scene, feint):
        return
    attacks = sequence_of(scene, theirs).attacks
    before, after = (
        chance_to_land(scene, attacks),
        over_contest(scene, contest_of(scene, feint), lambda then: chance_to_land(then, attacks)),
    )
    note = f"{target}'s next attack lands {_percent(after)} of the time, not {_percent(before)}"
    yield Suggestion("Defensive feint (no blow)", NEVER, f"feint {target} defensive", note)


def _percent(chance: Fraction) -> str:
    return f"{float(chance):.0%}"
