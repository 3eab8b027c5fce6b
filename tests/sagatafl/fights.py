"""Two fighters, and short ways to put them where a test needs them."""

import tomli_w
from icepool import d12

from tierce_table.testing import Fight

STRIKES = {"Power Strike": 4, "Critical Strike": 4, "Precise Strike": 4, "Disarm": 5}
ASA = {
    "name": "Asa",
    "player": True,
    "reflexes": 5,
    "bank": 3,
    "strength": 4,
    "skills": {"Rapier": 6, "Dodge": 6, "Feint": 7, **STRIKES},
    "weapons": ["Rapier"],
}
BRAM = {"name": "Bram", "armour": 4, "skills": {"Broadsword": 4, "Shield": 4, "Dodge": 4}, "weapons": ["Broadsword"]}
SWORD = {"weapon": "broadsword"}


def encounter(*fighters, options=None, seed=1):
    return Fight(tomli_w.dumps({"ruleset": "sagatafl", "options": options or {}, "fighter": list(fighters)}), seed)


def duel(asa=None, bram=None, *others, options=None):
    """Asa and Bram in set-up."""
    return encounter(ASA | (asa or {}), BRAM | (bram or {}), *others, options=options)


def bout(asa=None, bram=None, *others, fep=0, options=None):
    """Round 1. Asa has 60 AP, so she stays up; Bram has 20."""
    fight = duel(asa, bram, *others, options=options)
    return fight.type("start @ 3s" + " 1s" * (1 + len(others)), f"set asa ap=60 fep.bram={fep}", "set bram ap=20")


def on_map(*others, ground=None, edges=None, asa=None, bram=None, fep=0, options=None, **places):
    """Like `bout`, on 12 by 12 hexes. Asa is in 5e facing s, and Bram in 6e facing n, unless `places` differs.

    `ground` gives the character for each hex that is not open. Anyone else has 20 AP too.
    """
    rows = [[(ground or {}).get(f"{row}{column}", ".") for column in "abcdefghijkl"] for row in range(1, 13)]
    table = {"terrain": ["".join(row) for row in rows], "place": {"Asa": "5e s", "Bram": "6e n"} | places}
    fighters = [ASA | (asa or {}), BRAM | (bram or {}), *others]
    keys = {"ruleset": "sagatafl", "options": options or {}, "map": table | (edges or {}), "fighter": fighters}
    fight = Fight(tomli_w.dumps(keys)).type("start @ 3s" + " 1s" * (1 + len(others)), f"set asa ap=60 fep.bram={fep}")
    return fight.type(*(f"set {one['name']} ap=20" for one in fighters[1:]))


def where(fight, name):
    row = next(row for row in fight.view().fighters if row.name == name)
    return f"{row.hex} {row.facing}"


def numbers(fight, name):
    return next(row.numbers for row in fight.view().fighters if row.name == name)


def notes(fight, name, seat=""):
    return next(row.notes for row in fight.view(seat).fighters if row.name == name)


def ap(fight, name):
    return numbers(fight, name)["ap"]


def fep(fight, name="Asa"):
    return numbers(fight, name)["fep"]


def cost(fight, action):
    return next(row.cost for row in fight.view().actions if row.name == action)


def last(fight):
    """The game master's latest paragraph."""
    return fight.view().log[-1].text


def to_round(fight, number):
    while fight.view().round < number:
        fight.type("wait")
    return fight


def answers(fight):
    return [row.typed for row in fight.question.answers]


def hits(dice, rd=8):
    """The Successes of a pool, as icepool has them."""
    return dice @ d12.map(lambda face: int(face >= rd))
