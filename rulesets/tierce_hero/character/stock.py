"""Ready-made fighters."""

from typing import Any


def _fighter(primaries: str, figures: str, **more: Any) -> dict[str, Any]:
    names = ("str", "dex", "con", "int", "ocv", "dcv", "spd", "pd", "ed", "rec", "end", "body", "stun")
    return dict(zip(names, map(int, f"{primaries} {figures}".split()), strict=True)) | more


# STR DEX CON INT, then OCV DCV SPD PD ED REC END BODY STUN.
STOCK = {
    "peasant": _fighter("10 9 10 9", "3 3 2 2 2 4 20 9 18", weapons=["Club"]),
    "bandit": _fighter("12 11 12 9", "4 4 2 4 3 5 24 10 22", armour=2, weapons=["Shortsword", "Shortbow"]),
    "guard": _fighter("13 12 13 10", "4 4 3 4 3 6 26 11 25", armour=3, shield=1, weapons=["Spear", "Dagger"]),
    "archer": _fighter("12 14 11 11", "5 4 3 3 3 5 22 10 22", armour=1, per=12, weapons=["Longbow", "Knife"]),
    "veteran": _fighter(
        "15 14 15 12", "5 5 3 6 4 7 30 12 30", armour=5, shield=1, levels=2, skills={"Feint": 12}, weapons=["Sword"]
    ),
    "knight": _fighter("18 13 16 11", "6 4 3 7 5 8 32 14 34", armour=7, shield=2, levels=2, weapons=["Bastard Sword"]),
    "duellist": _fighter(
        "12 19 13 14",
        "7 7 4 4 3 6 28 10 26",
        armour=1,
        skills={"Feint": 15, "Breakfall": 13},
        weapons=["Rapier", "Dagger"],
        maneuvers=["Martial Strike", "Martial Block", "Counterstrike", "Martial Disarm"],
    ),
    "brawler": _fighter(
        "18 14 17 9",
        "6 5 3 8 4 8 34 13 36",
        skills={"Feint": 12},
        maneuvers=["Fast Strike", "Martial Grab", "Legsweep", "Martial Dodge"],
    ),
    "sorcerer": _fighter(
        "9 13 11 18",
        "5 4 3 3 3 6 40 9 22",
        weapons=[{"name": "Fire Bolt", "damage": "7d6 normal", "ranged": True, "energy": True, "end": 3}, "Knife"],
    ),
    "wolf": _fighter(
        "10 16 13 8", "5 5 3 4 3 5 26 8 20", per=14, running=18, weapons=[{"name": "Bite", "damage": "½d6 killing"}]
    ),
    "ogre": _fighter("25 10 22 7", "5 2 3 10 6 10 44 20 46", rpd=2, red=2, running=14, weapons=["Great Club"]),
}
