"""What the side that an attack comes from does to each defence (B390-391)."""

from typing import NamedTuple

from tierce_gurps.combat.attack.to_hit import Attack
from tierce_gurps.state import Fighter


class Exposure(NamedTuple):
    defends: bool = True
    penalty: int = 0  # to every defence
    parry_penalty: int = 0  # besides that
    weapon_hand_parries: bool = True
    blocks: bool = True
    shield_bonus: bool = True


_DEFENCELESS = Exposure(defends=False)
_WHATEVER_THE_TRAITS = {
    "front": Exposure(),
    "side": Exposure(penalty=-2, blocks=False, shield_bonus=False),
    "behind": _DEFENCELESS,
}


def exposure(defender: Fighter, attack: Attack) -> Exposure:
    """The weapon side is the right, and the shield side the left."""
    if attack.facing in _WHATEVER_THE_TRAITS:
        return _WHATEVER_THE_TRAITS[attack.facing]
    vision, flexible = defender.sheet.derived.vision, defender.sheet.derived.flexible
    if attack.facing == "back":
        if vision.back is None:
            return _DEFENCELESS
        return Exposure(penalty=vision.back, parry_penalty=-2, blocks=False, shield_bonus=False)
    if attack.facing == "shield-side":
        return Exposure(penalty=-2, weapon_hand_parries=flexible)
    if attack.facing == "left":
        return Exposure(penalty=vision.side, weapon_hand_parries=flexible)
    return Exposure(penalty=vision.side, blocks=flexible, shield_bonus=False)


def exposure_label(attack: Attack) -> str:
    return "runaround" if attack.runaround else "from behind" if attack.facing == "back" else "from the side"
