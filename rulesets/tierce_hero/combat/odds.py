"""The chances that previews and questions show. Nothing here changes the fight."""

from collections import defaultdict
from fractions import Fraction

from tierce_engine import Odds, Roll, RollUnder, Value, changed
from tierce_hero.combat import maneuvers
from tierce_hero.combat.attack.to_hit import Attack, attack_ocv, attack_roll, number_to_hit
from tierce_hero.combat.combat_values import dcv
from tierce_hero.combat.conditions import end_maneuver
from tierce_hero.combat.defence.block_and_dodge import (
    block_barred,
    block_roll,
    blocks_and_dodges,
    is_block,
    put_up_defence,
)
from tierce_hero.combat.injury.dice import normal_body
from tierce_hero.combat.levels import with_levels_on_defence
from tierce_hero.combat.rolls import THREE_DICE
from tierce_hero.state import Scene
from tierce_hero.turns.abort import abort_barred

MOST_DICE_FOR_ODDS = 20  # working out more would hold up typing


def after_aborting(scene: Scene, who: str, key: str, *, moves_levels: bool = False) -> Scene:
    """A copy of the scene in which a fighter has Aborted to the defence with this key."""
    draft = scene.draft()
    end_maneuver(draft, who, "")
    maneuver = blocks_and_dodges(scene[who]).get(key)
    if moves_levels:
        draft.put(with_levels_on_defence(draft[who], blocking=is_block(maneuver)))
    if maneuver:
        put_up_defence(draft, who, key, maneuver)
    return draft


def attack_odds(scene: Scene, attack: Attack) -> tuple[list[Roll], list[Odds]]:
    """The rolls that an attack will surely call for, and its chance against each defence that is open."""
    target = scene[attack.target]
    ocv = attack_ocv(scene, attack)
    to_hit = attack_roll(scene, attack, ocv)
    rolls, odds = [to_hit], [Odds("Hits", to_hit.chance)]
    if attack.is_against_dmcv:
        return rolls, odds

    is_blocking = target.status.defending == "block"
    may_abort = not abort_barred(scene, target)
    if (is_blocking or may_abort) and not block_barred(scene, attack):
        if is_blocking:
            maneuver = blocks_and_dodges(target).get(target.status.maneuver, maneuvers.BLOCK)
            block, blocking = block_roll(scene, attack, ocv, target, maneuver), scene
            rolls.append(block)
        else:
            block = block_roll(scene, attack, ocv, target, maneuvers.BLOCK)
            blocking = after_aborting(scene, target.id, "block")
        odds.append(Odds("Past a Block", (1 - block.chance) * attack_roll(blocking, attack, ocv).chance))

    if may_abort and target.status.defending != "dodge":
        dodging = after_aborting(scene, target.id, "dodge")
        odds.append(Odds("Past a Dodge", attack_roll(dodging, attack, ocv).chance))
    return rolls, odds


class _MissDice(RollUnder):
    """An Attack Roll as its target sees it: a miss is a success."""

    def succeeds(self, total: int, target: int) -> bool:
        return not THREE_DICE.succeeds(total, target)


def miss_roll(scene: Scene, attack: Attack, ocv: Value) -> Roll:
    """Nobody rolls this. It shows the target the chance of being missed, and keeps the attacker's OCV secret."""
    plus_ocv = changed(ocv.as_modifier(known_to=scene.side_of(attack.attacker)), label="foe's OCV")
    minus_dcv = dcv(scene, scene[attack.target], attack.attacker).as_modifier(-1)
    number = number_to_hit(scene, attack.target, attack, plus_ocv, minus_dcv)
    return Roll(attack.target, "defence", "is missed on more than", _MissDice(3), number)


def strength_contest_chance(challenger: Roll, holder: Roll) -> Fraction:
    """The chance that the challenger rolls more BODY than the holder."""
    holder_chances = _body_chances(holder)
    wins = Fraction(0)
    for body, chance in _body_chances(challenger).items():
        wins += chance * sum(other_chance for other, other_chance in holder_chances.items() if other < body)
    return wins


def _body_chances(request: Roll) -> dict[int, Fraction]:
    chances: dict[int, Fraction] = defaultdict(Fraction)
    for chance, rolled in request.results():
        chances[normal_body(rolled.throw)] += chance
    return chances
