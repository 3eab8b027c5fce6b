"""Ready-made fighters."""

from typing import Any


def _fighter(scores: str, dr: Any, weapons: list[Any], skills: dict[str, int], **more: Any) -> dict[str, Any]:
    attributes = dict(zip(("st", "dx", "iq", "ht"), map(int, scores.split()), strict=True))
    return attributes | {"dr": dr, "weapons": weapons, "skills": skills} | more


def _natural(name: str, damage: str, reach: str = "C") -> dict[str, Any]:
    return {"name": name, "skill": "Brawling", "damage": damage, "reach": reach, "natural": True}


_JERKIN = {"body": 1}
STOCK = {
    "guard": _fighter("11 11 10 11", {"body": 2, "skull": 2}, ["Spear", "Shield"], {"Spear": 12, "Shield": 12}),
    "brigand": _fighter("11 10 9 10", _JERKIN, ["Shortsword"], {"Shortsword": 11, "Brawling": 11}),
    "thug": _fighter("12 10 9 11", 0, ["Club"], {"Broadsword": 11, "Brawling": 12}),
    "archer": _fighter("11 12 10 10", _JERKIN, ["Bow", "Knife"], {"Bow": 13, "Knife": 12}),
    "veteran": _fighter(
        "12 12 10 12",
        {"body": "4/2*", "arm": "4/2*", "skull": 4},
        ["Broadsword", "Shield"],
        {"Broadsword": 14, "Shield": 13, "Brawling": 13},
        traits=["Combat Reflexes"],
        encumbrance=1,
    ),
    "knight": _fighter(
        "13 12 10 12",
        {"all": 5, "torso": 6},
        ["Thrusting Sword", "Shield"],
        {"Broadsword": 16, "Shield": 14, "Wrestling": 13, "Tactics": 11},
        traits=["Combat Reflexes", "High Pain Threshold"],
        encumbrance=2,
    ),
    "duellist": _fighter(
        "10 14 11 11", 0, ["Rapier"], {"Rapier": 16, "Feint (Rapier)": 18}, traits=["Combat Reflexes"]
    ),
    "wrestler": _fighter("14 11 9 12", 0, [], {"Wrestling": 14, "Brawling": 13}),
    "gunman": _fighter("10 11 10 10", 0, ["Pistol"], {"Guns (Pistol)": 13, "Brawling": 11}),
    "ogre": _fighter("20 10 7 13", 2, ["Maul"], {"Two-Handed Axe/Mace": 12}, sm=1, traits=["High Pain Threshold"]),
    "wolf": _fighter("10 12 4 12", 1, [_natural("Bite", "thr cut")], {"Brawling": 14}, will=11, per=14, move=9),
    "skeleton": _fighter(
        "10 12 8 10",
        2,
        ["Shortsword", "Small Shield"],
        {"Shortsword": 12, "Shield": 12},
        fp=0,
        traits=["High Pain Threshold", "Injury Tolerance (Unliving, No Brain, No Vitals, No Eyes)"],
    ),
}
