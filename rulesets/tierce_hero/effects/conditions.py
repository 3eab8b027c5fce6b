"""The conditions that an effect can cause. `combat/conditions.py` says who is blind, Entangled or unseen."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from tierce_engine import Condition, Modifier
from tierce_hero.combat.conditions import BLIND_MODIFIERS, ENTANGLED_MODIFIERS
from tierce_hero.state import Fighter


class Rule(NamedTuple):
    help: str
    modifiers: tuple[Modifier, ...] = ()
    visible: bool = True


CONDITIONS: Mapping[str, Rule] = {
    "blind": Rule("Half OCV and DCV, and 0 OCV at range; cannot Block or be feinted", BLIND_MODIFIERS),
    "deaf": Rule("Has lost the Hearing Group", visible=False),
    "no smell": Rule("Has lost the Smell/Taste Group", visible=False),
    "no touch": Rule("Has lost the Touch Group", visible=False),
    "no radio": Rule("Has lost the Radio Group", visible=False),
    "no mental sense": Rule("Has lost the Mental Group", visible=False),
    "entangled": Rule("DCV 0 and half OCV; cannot move or Dive For Cover", ENTANGLED_MODIFIERS),
    "invisible": Rule("Foes are as if blind against this fighter"),
    "desolid": Rule("Touches nothing, and is touched only by mental attacks"),
}
KNOWN_CONDITIONS = {name: Condition(rule.help, rule.visible) for name, rule in CONDITIONS.items()}

LOST_SENSE = {
    "sight": "blind",
    "hearing": "deaf",
    "smell": "no smell",
    "touch": "no touch",
    "radio": "no radio",
    "mental": "no mental sense",
}
"""The condition of one who has lost a Sense Group, as to a Flash."""


def modifiers_of_conditions(fighter: Fighter) -> Iterator[Modifier]:
    """Leaving out those that the fighter's status gives already."""
    from_status = {"blind": fighter.status.blind, "entangled": fighter.status.entangled}
    for name in fighter.conditions:
        if name in CONDITIONS and not from_status.get(name):
            yield from CONDITIONS[name].modifiers
