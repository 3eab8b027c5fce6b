"""Keys and lists as people type them."""

import pytest

from tierce_engine import Keys, items_in


@pytest.mark.parametrize(
    ("typed", "items"),
    [
        ("Axe, Knife,, ", ["Axe", "Knife"]),
        ("Tolerance (Unliving [a, b], No Brain), Fit", ["Tolerance (Unliving [a, b], No Brain)", "Fit"]),
        ("Fit (very, Hard to Kill", ["Fit (very", "Hard to Kill"]),
        (("Axe, big", 2), ["Axe, big", 2]),
        ({"name": "Axe"}, [{"name": "Axe"}]),
        (None, []),
    ],
)
def test_a_list_may_be_text_or_one_item(typed, items):
    assert items_in(typed) == items


def test_a_key_is_found_in_any_spelling_and_keeps_it():
    typed = {"Armor": 2, "DMG": "1d", "STR min": 9}
    keys = Keys(typed, {"damage": ("dmg",)})
    keys.put("armour", 3)
    assert (keys.take("str_min"), keys.get("damage"), keys.get("skill")) == (9, "1d", None)
    assert keys.merged({"damage": "2d", "skill": 12}) == {"Armor": 3, "DMG": "2d", "skill": 12}
    assert typed == {"Armor": 2, "DMG": "1d", "STR min": 9}
