"""When an attack may be Pushed, made at part power, or aimed at a Focus."""

from tierce_hero.character.weapons import adds_str
from tierce_hero.combat import maneuvers
from tierce_hero.combat.attack.form import AttackOrder
from tierce_hero.combat.attack.to_hit import Attack


def effort_refusal(order: AttackOrder, attack: Attack) -> str | None:
    if order.focus and attack.maneuver.effect not in ("disarm", "grab"):
        return "Only a Disarm or a Grab can take a Focus."
    if order.dice and order.push:
        return "An attack is Pushed or at part power, not both."
    if order.dice:
        return _part_power_refusal(attack, order.dice)
    return _pushing_refusal(attack) if order.push else None


def _part_power_refusal(attack: Attack, dice: int) -> str | None:
    power = attack.power
    if power is None:
        return "dice= is for a power. For anything else, dc= takes Damage Classes away."
    if power.beam or power.lasts != "instant" or attack.maneuver is maneuvers.HAYMAKER:
        return f"{'A Haymaker' if attack.maneuver is maneuvers.HAYMAKER else power.name} works only at full power."
    return f"{power.name} has only {power.damage.amount}." if dice > power.damage.dice else None


def _pushing_refusal(attack: Attack) -> str | None:
    """Only what costs a fighter's own END can be Pushed."""
    weapon, power = attack.weapon, attack.power
    if attack.maneuver.effect not in ("strike", "killing"):
        return f"Pushing adds nothing to a {attack.maneuver.name} here."
    if attack.times * attack.shots > 1:
        return "Only a single attack can be Pushed."
    if weapon and not adds_str(weapon) and (not weapon.end or (power and power.uses_reserve)):
        return f"{weapon.name} costs none of its owner's END, so it cannot be Pushed."
    return None
