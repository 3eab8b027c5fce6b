"""Small fights for the GURPS tests. Fighters act in the order in which they are given."""

import pytest
import tomli_w

from tierce_engine import Hex, Refusal
from tierce_table.testing import Fight

SWORD = {"name": "Sword", "skill": "Broadsword", "damage": ["sw+1 cut", "thr+1 cr"]}


def fighter(name, side=None, level=14, **keys):
    """Speed is just over 5, so Dodge is 8. With the sword at 14, Parry is 10."""
    side = side or ("party" if name in ("Ana", "Ugo", "Ida") else "foes")
    usual = {"name": name, "side": side, "player": side == "party", "weapons": [SWORD]}
    return usual | keys | {"skills": {"Broadsword": level} | keys.get("skills", {})}


def encounter(*fighters, **options):
    listed = [{"speed": 5.9 - place / 100} | one for place, one in enumerate(fighters)]
    return tomli_w.dumps({"ruleset": "gurps", "options": options, "fighter": listed})


def bout(*fighters, seed=1, **options):
    return Fight(encounter(*fighters, **options), seed).type("start")


def duel(ana=None, bo=None, **options):
    return bout(fighter("Ana", **(ana or {})), fighter("Bo", **(bo or {})), **options)


def trio(ana=None, ugo=None, bo=None, **options):
    """Ana and Ugo against Bo."""
    return bout(fighter("Ana", **(ana or {})), fighter("Ugo", **(ugo or {})), fighter("Bo", **(bo or {})), **options)


def armed(weapon, skill, level, *more, **keys):
    return keys | {"weapons": [weapon, *more], "skills": {skill: level} | keys.get("skills", {})}


def last(fight, kind):
    return fight.targets(kind)[-1]


def penalty(fight):
    """The sum of the feints, Beats and Ruses in force."""
    kinds = ("feint", "beat", "defensive feint")
    return -sum(modifier.add for kind in kinds for modifier in fight.scene.modifiers(kind))


def answers(fight):
    return [row.typed for row in fight.question.answers]


CENTRE = Hex.named("9i")
SHIELDED = armed(SWORD, "Shield", 14, "Shield", dodge=9)


def at(q, r):
    """The name of a hex by its axial offset from the middle of the tests' map."""
    return str(Hex(CENTRE.q + q, CENTRE.r + r))


def standing(name, q, r, facing="n", **keys):
    return fighter(name, **keys) | {"place": f"{at(q, r)} {facing}"}


def mapped(*fighters, terrain=None, seed=1, **options):
    """A fight on 17 by 17 hexes. `terrain` gives the character of each hex that is not open, by its offset."""
    marks = {at(*offset): mark for offset, mark in (terrain or {}).items()}
    rows = ["".join(marks.get(str(Hex.at(row, column)), ".") for column in range(17)) for row in range(17)]
    layout = {"terrain": "\n".join(rows), "place": {one["name"]: one["place"] for one in fighters}}
    sheets = ({key: value for key, value in one.items() if key != "place"} for one in fighters)
    return Fight(encounter(*sheets, **options) + tomli_w.dumps({"map": layout}), seed).type("start")


def where(fight, name):
    row = next(row for row in fight.view().fighters if row.name == name)
    return row.hex, row.facing


def defences(fight):
    """The level of each defence on offer, with no retreat."""
    rows = [row for row in fight.question.answers if row.typed in ("dodge", "parry", "block")]
    return {row.typed: int(row.roll.target) for row in rows}


def refused(fight, line):
    """The reason why a line is refused."""
    with pytest.raises(Refusal) as error:
        fight.type(line)
    return str(error.value)
