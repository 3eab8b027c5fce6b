"""Reading keys as people write them, copying records, and changes."""

from collections.abc import Mapping
from functools import cached_property
from typing import Literal

import pytest
from attrs import field, frozen
from hypothesis import given, settings
from hypothesis import strategies as st

from tierce_engine import Order, changed, key, target_field
from tierce_engine.changes import apply_changes, changes_between
from tierce_engine.errors import BadData
from tierce_engine.reading import from_data


@frozen(slots=False)
class Blade:
    name: str
    reach: float = 1.0

    @cached_property
    def label(self):
        return self.name.lower()


@frozen(slots=False)
class Kit:
    armour: int = key(0, low=0, high=9, aliases=("dr",))
    hand: Literal["left", "right"] = "right"
    brave: bool = False
    size: int | None = None
    tags: tuple[str, ...] = ()
    skills: Mapping[str, int] = field(factory=dict)
    blades: Mapping[str, Blade] = field(factory=dict)


def test_keys_and_values_are_read_as_people_write_them():
    data = {"Armor": "2", "HAND": "Left", "brave": "yes", "size": "−1", "tags": "big, tough (arms, legs)"}
    assert from_data(Kit, data) == Kit(2, "left", True, -1, ("big", "tough (arms, legs)"))


def test_every_fault_is_reported_with_its_path():
    data = {"dr": 10, "armour": 1, "barve": True, "skills": {"Axe": 1.5, "axe": 1}, "blades": {"a": {"reach": "far"}}}
    with pytest.raises(BadData) as error:
        from_data(Kit, data)
    assert str(error.value).splitlines() == [
        "armour: should be at most 9",
        "armour: gives 'armour' a second time",
        "barve: is not a known key. Did you mean 'brave'?",
        "skills.Axe: should be a whole number, not '1.5'",
        "skills.axe: is given twice",
        "blades.a.reach: should be a number, not 'far'",
        "blades.a.name: is missing",
    ]


@pytest.mark.parametrize("number", [float("nan"), float("inf"), 10**30, True, [1]])
def test_what_is_no_usable_number_is_a_fault(number):
    with pytest.raises(BadData, match="size: should be"):
        from_data(Kit, {"size": number})


class Blow(Order):
    target: str = target_field("Whom")


def test_changed_copies_any_kind_of_record():
    blade = Blade("Axe")
    assert blade.label == "axe"
    assert changed(blade, name="Saw").label == "saw"
    assert vars(changed(Blow(actor="a"), target="b")) == {"actor": "a", "target": "b"}
    with pytest.raises(TypeError):
        changed(Blow(), colour="red")
    with pytest.raises(TypeError):
        changed(Kit(), colour="red")


_names = st.sampled_from("abcd")
_kits = st.builds(
    Kit,
    size=st.none() | st.integers(0, 2),
    tags=st.lists(_names, max_size=2).map(tuple),
    skills=st.dictionaries(_names, st.integers(0, 2)),
    blades=st.dictionaries(_names, st.builds(Blade, _names)),
)


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(_kits, _kits)
def test_changes_turn_one_state_into_another_with_tables_in_order(old, new):
    reached = apply_changes(old, changes_between(old, new), {})
    assert (reached, list(reached.skills), list(reached.blades)) == (new, list(new.skills), list(new.blades))
