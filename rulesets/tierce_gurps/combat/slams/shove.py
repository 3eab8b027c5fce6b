"""Shove: twice a thrust's damage, which does nothing but knockback (B372)."""

from tierce_engine import Modifier, Steps
from tierce_gurps.character.notation import Damage
from tierce_gurps.combat.attack.resolve import WeaponAttack
from tierce_gurps.combat.attack.single import SingleAttackOrder, single_attack, single_attack_action
from tierce_gurps.combat.attack.to_hit import Attack
from tierce_gurps.combat.held_weapons import body_as_weapon, free_hands
from tierce_gurps.combat.injury.apply import apply_knockback
from tierce_gurps.combat.injury.damage import ORDINARY_HIT, damage_roll, damage_value, roll_basic_damage
from tierce_gurps.combat.injury.knockback import yards_pushed
from tierce_gurps.state import Scene


def _attack_of(scene: Scene, order: SingleAttackOrder) -> Attack:
    shover = scene[order.actor]
    dice, adds = shover.sheet.derived.st_damage("thr")
    damage = Damage(dice=dice, adds=adds, times=2, type="cr")
    body = body_as_weapon(shover, *shover.sheet.derived.best("Sumo Wrestling"), damage=damage, damage_base="thr")
    one_hand = Modifier("one hand", -dice if free_hands(scene, shover) < 2 else 0)
    return single_attack(scene, order, body, verb="shoves", damage_modifiers=(one_hand,))


def _why_not(scene: Scene, order: SingleAttackOrder) -> str:
    shover = scene[order.actor]
    return "" if free_hands(scene, shover) else f"{shover} has no hand free. Type drop to let something fall."


def _notes(scene: Scene, order: SingleAttackOrder, attack: Attack) -> list[str]:
    return [f"Twice {damage_roll(scene, attack, damage_value(scene, attack).modifiers).dice}, for knockback only."]


class Shove(WeaponAttack):
    def strike(self, attack: Attack, *, critical: bool) -> Steps[None]:
        scene, target = self.scene, self.scene[attack.target]
        basic = yield from roll_basic_damage(scene, attack, ORDINARY_HIT, lambda most: False)
        if yards := yards_pushed(target.sheet.derived.knockback_st, basic):
            yield from apply_knockback(scene, target, yards, attack.attacker)
        else:
            scene.say(f"{target} is not moved.")


SHOVE = single_attack_action(
    name="shove",
    help="Push a foe back, with no injury",
    form=SingleAttackOrder,
    attack_of=_attack_of,
    steps=lambda scene, order, attack: Shove(scene, attack),
    why_not=_why_not,
    notes=_notes,
)
