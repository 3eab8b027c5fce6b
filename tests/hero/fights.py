"""The fighters of the tests, and ways to look at them."""

import tomli_w

from tierce_hero.combat.combat_values import dcv
from tierce_table.testing import Fight

_COMMON = {"pd": 5, "rpd": 3, "body": 12, "stun": 30, "end": 30}
SWORD = {"name": "Sword", "damage": "1d6+1 killing", "str_min": 10, "category": "Blades"}
BOW = {"name": "Bow", "damage": "1d6 killing", "ranged": True}
ANA = {"name": "Ana", "side": "party", "player": True, "str": 15, "dex": 18, "con": 15, "int": 10, "ocv": 6, "dcv": 6}
ANA |= {"spd": 4, "rec": 6, "skills": {"Feint": 13}, "weapons": [SWORD], **_COMMON}
BRAM = {"name": "Bram", "side": "watch", "str": 18, "dex": 14, "con": 13, "int": 13, "ocv": 5, "dcv": 5}
BRAM |= {"spd": 3, "rec": 7, **_COMMON}
CY = {"name": "Cy", "side": "watch", "dex": 12, "spd": 2}

MARTIAL = ["Martial Strike", "Killing Strike", "Nerve Strike", "Offensive Strike", "Counterstrike", "Legsweep"]
TOUGH = {"stun": 200, "con": 99, "body": 99}

MISS = "; none @ 18"


def setup(*others, ana=None, bram=None, seed=1, **options):
    fighters = [ANA | (ana or {}), BRAM | (bram or {}), *others]
    return Fight(tomli_w.dumps({"ruleset": "hero", "options": options, "fighter": fighters}), seed)


def duel(*others, **changes):
    """Ana against Bram, begun: Ana is up in Segment 12."""
    return setup(*others, **changes).type("start")


OPEN = ["." * 13] * 15


def on_map(places, *others, terrain=OPEN, legend=None, ana=None, bram=None, **options):
    """A begun duel, with `places` given in the order of the fighters, as '9e n, 6e s'."""
    fighters = [ANA | (ana or {}), BRAM | (bram or {}), *others]
    place = {fighter["name"]: hex.strip() for fighter, hex in zip(fighters, places.split(","), strict=True)}
    board = {"terrain": "\n".join(terrain), "legend": legend or {}, "place": place}
    encounter = {"ruleset": "hero", "options": options, "map": board, "fighter": fighters}
    return Fight(tomli_w.dumps(encounter)).type("start")


def with_rows(**rows):
    """Open ground, with whole rows of other terrain: `with_rows(r4="#")`."""
    return [rows.get(f"r{number}", ".") * len(row) for number, row in enumerate(OPEN, 1)]


def hex_of(fight, name):
    return str(fight.scene.space.map.hex_of(fight[name]))


def where(fight):
    return fight.scene.clock.segment, fight.up


def until(fight, segment, name):
    """Pass until it is this fighter's Phase in this Segment."""
    for _ in range(60):
        if where(fight) == (segment, name):
            return fight
        fight.type("pass")
    raise AssertionError(f"{name} has no Phase in Segment {segment}")


def phases(fight, count):
    """The next Phases, found by passing each."""
    found = []
    for _ in range(count):
        found.append(where(fight))
        fight.type("pass")
    return found


def dcv_of(fight, name):
    return dcv(fight.scene, fight[name]).total


def to_hit(fight, line):
    """The number that an attack needs. It then misses."""
    return fight.type(line + MISS).targets("attack")[-1]


def lost(fight, name):
    """The STUN and the BODY that a fighter has lost."""
    fighter = fight[name]
    return fighter.sheet.stun - fighter.status.stun, fighter.sheet.body - fighter.status.body


def last_dice(fight, kind="damage"):
    return [roll["dice"] for roll in fight.rolls if roll["kind"] == kind][-1]


def answers(fight):
    return [row.typed for row in fight.question.answers]
