"""Auras, which strike whoever touches their owner or is touched (B102)."""

from tierce_engine import Steps
from tierce_gurps.combat.attack.to_hit import Attack
from tierce_gurps.combat.grappling.grips import holds_of
from tierce_gurps.combat.special.follow_ups import strike
from tierce_gurps.state import Fighter, Scene


def _touch(scene: Scene, owner: Fighter, other: Fighter) -> Steps[None]:
    for aura in owner.sheet.derived.auras:
        if "dead" not in (scene[owner].status.state, scene[other].status.state):
            scene.say(f"{owner}'s {aura.label} catches {other}.")
            yield from strike(scene, Attack(attacker=owner.id, target=other.id, weapon=aura, mode=aura.modes[0]))


def auras_after_hit(scene: Scene, attack: Attack) -> Steps[None]:
    """A blow or a grab with the body is a touch both ways. What an aura does to a weapon is the game master's."""
    attacker, target = scene[attack.attacker], scene[attack.target]
    if attack.weapon.natural:
        yield from _touch(scene, attacker, target)
        yield from _touch(scene, target, attacker)
    elif target.sheet.derived.auras:
        scene.remind(
            f"{attacker}'s {attack.weapon.label} has touched {target}'s {target.sheet.derived.auras[0].label}."
        )


def auras_in_grapple(scene: Scene, owner: Fighter) -> Steps[None]:
    """As its owner's turn starts, an aura strikes again at all who hold him or are held."""
    holders = [grip.by for grip in owner.status.grips if grip.by in scene and grip.hands]
    for other in dict.fromkeys([*holders, *(victim.id for victim, grip in holds_of(scene, owner) if grip.hands)]):
        yield from _touch(scene, owner, scene[other])
