"""The Disarm. House rule: in place of a defence, the target rolls its weapon skill, free and Safe."""

from tierce_engine import Refusal, Roll, Steps, roll
from tierce_sagatafl.character.equipment import in_hand
from tierce_sagatafl.character.skills import ask_weapon_skill, weapon_skill
from tierce_sagatafl.combat.attack.to_hit import Attack, attack_roll
from tierce_sagatafl.combat.rolls import pay_for_fumble, pool_roll, successes
from tierce_sagatafl.state import Scene


def grip_roll(scene: Scene, attack: Attack) -> Roll | None:
    """The target's roll to keep hold of its weapon, if it has one."""
    target = scene[attack.target]
    weapon = in_hand(target)
    if weapon is None:
        return None
    skill, level = weapon_skill(target, weapon)
    return pool_roll(
        scene, target, kind="resist", title="holds on", trait=skill, level=level, safe=True, against=attack.attacker
    )


def resolve_disarm(scene: Scene, attack: Attack) -> Steps[int]:
    """Roll, pay for a Fumble, stop on a miss, and oppose the grip. Returns the net Successes."""
    attacker, target = scene[attack.attacker], scene[attack.target]
    weapon = in_hand(target)
    if weapon is None:
        raise Refusal(f"{target} holds no weapon.")
    rolled = yield from roll(attack_roll(scene, attack))
    scene.say_roll(f"{attacker} tries to disarm {target}", rolled, "" if rolled.success else "in vain")
    pay_for_fumble(scene, rolled)
    scene.tally(attacker, attacks=1)
    if not rolled.success:
        return 0
    yield from ask_weapon_skill(scene, target.id, weapon)
    holding = grip_roll(scene, attack)
    assert holding
    grip = yield from roll(holding)
    net = max(0, rolled.total - successes(grip))
    scene.say_roll(f"{target} resists", grip, f"the {weapon.name} drops" if net else "holds on")
    if net:
        scene.update(target, held="")
        if board := scene.space.map:  # house rule: it lies in its owner's hex
            scene.update(target, dropped={**target.status.dropped, weapon.name: str(board.hex_of(target))})
        scene.tally(attacker, hits=1)
    return net
