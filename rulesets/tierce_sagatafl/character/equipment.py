"""Which of its weapons a fighter has in hand. House rule: one at a time."""

from tierce_sagatafl.character.weapons import Weapon
from tierce_sagatafl.state import Fighter, Scene


def in_hand(fighter: Fighter) -> Weapon | None:
    weapon = fighter.sheet.usable_weapons.get(fighter.status.held)
    return weapon if weapon and weapon.wielded else None


def usual_weapon(fighter: Fighter) -> Weapon:
    """The weapon in hand. A dropped one still comes first, so that nobody punches by mistake."""
    weapons = fighter.sheet.usable_weapons
    return weapons.get(fighter.status.held) or next(iter(weapons.values()))


def take_in_hand(scene: Scene, fighter: Fighter, weapon: str) -> Fighter:
    dropped = {name: hex for name, hex in fighter.status.dropped.items() if name != weapon}
    return scene.update(fighter, held=weapon, dropped=dropped)


def spare_weapons(fighter: Fighter) -> list[str]:
    """The names of the weapons that it could draw or pick up."""
    return [one.name for one in fighter.sheet.weapons if one.wielded and one.name != fighter.status.held]
