"""Small fights for the GURPS tests. Fighters act in the order in which they are given."""

import tomli_w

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
