"""Hitting the wrong target: who else a shot, or a blow into close combat, may strike on a map (B389-390, B392)."""

from tierce_engine import Modifier, Roll
from tierce_gurps.combat.attack.situation import others_in_hex, situated
from tierce_gurps.combat.attack.to_hit import Attack, attack_level
from tierce_gurps.combat.position.line_of_fire import obstructs, range_to, shooting_distances
from tierce_gurps.combat.rolls import SUCCESS
from tierce_gurps.state import Fighter, Scene, is_down


def bystanders(scene: Scene, attack: Attack, *, dodged: bool) -> list[Fighter]:
    """Nearest first. What the target has dodged has already passed those in front of him."""
    board = scene.space.map
    if board is None or not scene.options.stray_shots or attack.grapple:
        return []
    attacker, target = scene[attack.attacker], scene[attack.target]
    apart = board.hexes_between(attacker, target)
    if not apart:
        return []
    if not attack.mode.ranged:
        return others_in_hex(board, attacker, target)
    line = board.line_of_fire(attacker, target, shooting_distances(attack.mode)[-1])
    if dodged:
        line = [hex for hex in line if board.hexes_between(attacker, hex) >= apart]
    return [
        other
        for other in board.fighters_in(line)
        if other.id not in (attacker.id, target.id) and obstructs(attacker, other) and not is_down(other)
    ]


def stray_attack(scene: Scene, attack: Attack, victim: Fighter) -> Attack:
    """One hit at the torso, with none of the skill that went into the attack on its true target."""
    attacker, mode = scene[attack.attacker], attack.mode
    if mode.dr_times > 1:  # the pellets may have spread by then
        mode = next(one for one in attack.weapon.modes if one.name == mode.name)
    stray = Attack(
        attacker=attacker.id,
        target=victim.id,
        weapon=attack.weapon,
        mode=mode,
        hit_modifiers=(*attack.hit_modifiers, Modifier("stray", cap=9)),
        damage_modifiers=attack.damage_modifiers,
        yards=range_to(scene, attacker, victim, mode) if mode.ranged else None,
        popup=attack.popup,
        on_the_move=attack.on_the_move,
    )
    return situated(scene, stray)


def stray_roll(scene: Scene, stray: Attack) -> Roll:
    """The worse of 9 and the level to hit the bystander on purpose. The roll must not give away one who is unseen."""
    board, victim = scene.space.map, scene[stray.target]
    unseen = bool(board and victim not in board.known_to(stray.attacker))
    return Roll(stray.attacker, "stray", f"may hit {victim}", SUCCESS, attack_level(scene, stray), unseen=unseen)
