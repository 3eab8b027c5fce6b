"""One attack, from its first roll to the Wound. The order of the steps is a house rule."""

from tierce_engine import AttackSteps, Roll, Steps, Sum, roll
from tierce_sagatafl.character.skills import REQUIRED_SKILLS, ask_weapon_skill
from tierce_sagatafl.combat.attack.to_hit import Attack, attack_roll, strike_roll
from tierce_sagatafl.combat.defence import defend
from tierce_sagatafl.combat.injury.apply import apply_damage
from tierce_sagatafl.combat.injury.damage import damage_of_hit
from tierce_sagatafl.combat.rolls import pay_for_fumble, successes
from tierce_sagatafl.state import Scene

_TITLES = {**REQUIRED_SKILLS, "tactical-strike": "Tactical Strike"}


class MeleeAttack(AttackSteps[int]):
    """A hit is its Successes: as rolled, and then net of the defence."""

    def __init__(self, scene: Scene, attack: Attack) -> None:
        super().__init__(scene)
        self.attack, self.net = attack, 0

    def victims(self) -> Steps[list[str]]:
        yield from ()
        return [self.attack.target]

    def hit(self, victim: str) -> Steps[int | None]:
        scene, attack = self.scene, self.attack
        yield from ask_weapon_skill(scene, attack.attacker, attack.weapon)
        rolled = yield from roll(attack_roll(scene, attack))
        if not scene.quiet:
            scene.say_roll(_attack_text(scene, attack), rolled, "" if rolled.success else "a miss")
            scene.tally(attack.attacker, attacks=1)
        pay_for_fumble(scene, rolled)
        return rolled.total if rolled.success else None

    def resist(self, victim: str, hit: int) -> Steps[int | None]:
        self.net = yield from defend(self.scene, self.attack, hit)
        return self.net or None

    def apply(self, victim: str, hit: int) -> Steps[None]:
        attack = self.attack
        self.scene.tally(attack.attacker, hits=1)
        if not (attack.effect and attack.effect.replaces_damage):
            yield from _deal_damage(self.scene, attack, hit)


def resolve_attack(scene: Scene, attack: Attack) -> Steps[int]:
    """Resolve an attack that has been paid for, and return the net Successes."""
    steps = MeleeAttack(scene, attack)
    yield from steps.resolve()
    return steps.net


def _deal_damage(scene: Scene, attack: Attack, net: int) -> Steps[None]:
    """Make a Strike's second roll, roll the damage, and apply it."""
    target, effect, strike_successes = scene[attack.target], attack.effect, 0
    if second := strike_roll(scene, attack):
        nothing_to_pierce = attack.action == "precise-strike" and not target.sheet.armour
        rolled = yield from roll(second._replace(moot=lambda knows: nothing_to_pierce and knows(target.id)))
        strike_successes = successes(rolled)
        scene.say_roll(second.title.removeprefix("rolls "), rolled, cover="")
    damage = damage_of_hit(scene.options, attack.action, net, strike_successes, target.sheet.armour)
    dice = Sum(damage.dice, attack.weapon.sides)
    request = Roll(by=attack.attacker, kind="damage", title=f"rolls damage on {target}", dice=dice)
    stopped = not damage.through_armour(damage.dice * attack.weapon.sides)
    rolled = yield from roll(request._replace(moot=lambda knows: stopped and knows(target.id)))
    scene.say_roll("Damage", rolled, cover="")
    scene.tally(attack.attacker, damage=rolled.total)
    cleave = effect.lower if effect and effect.result == "cleave" else 0
    apply_damage(scene, target.id, rolled.total, damage, cutting=attack.weapon.cuts, cleave=cleave)


def _attack_text(scene: Scene, attack: Attack) -> str:
    """Who attacks whom, and with what unless it is the attacker's first weapon."""
    attacker, target, weapon = scene[attack.attacker], scene[attack.target], attack.weapon
    is_first = weapon is next(iter(attacker.sheet.usable_weapons.values())) and weapon.wielded
    how = "" if is_first else f" ({weapon.name})"
    if attack.action in _TITLES:
        return f"{attacker}'s {_TITLES[attack.action]} at {target}{how}"
    if attack.action == "attack" and weapon.category in ("punch", "kick"):
        return f"{attacker} {'punches' if weapon.category == 'punch' else 'kicks'} {target}"
    return f"{attacker} {'charges' if attack.action == 'charge' else 'attacks'} {target}{how}"
