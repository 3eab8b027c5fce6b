"""Whatever is done to the input, the result is a sound fighter, a refusal, or none."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.hero.importers.characters import ARMED, sheet_of
from tests.hero.importers.stat_block.blocks import COMPACT, FIFTH, SIXTH, SUPER, SUPER_FIFTH
from tierce_engine import Refusal, plain
from tierce_hero.importers.hdc.reader import import_sheet
from tierce_hero.importers.stat_block.reader import import_text

seeded = settings(derandomize=True, max_examples=100, deadline=None, database=None)
ODD = [
    "",
    "-1",
    "0",
    "-999",
    "9" * 30,
    "1e9",
    "nan",
    "1.5",
    "--",
    "½",
    "٣",
    "(",
    ")",
    ":",
    ",",
    "/",
    "İ",
    "\x1b[2J",
    "\n",
]
ODD += ["STR", "PD", "HKA", "LIST", "COMPOUNDPOWER", "COMBAT_LEVELS", "MANEUVER", "Yes", "No", "999d6", "0d6-9", "+99"]
edits = st.lists(st.tuples(st.integers(0, 9999), st.sampled_from(ODD) | st.text(max_size=5)), min_size=1, max_size=12)


def mangled(text, pattern, changes):
    parts = re.split(f"({pattern})", text)
    for place, new in changes:
        parts[1 + 2 * (place % (len(parts) // 2))] = new
    return "".join(parts)


def check(read, *arguments):
    try:
        result = read(*arguments)
    except Refusal as refusal:
        assert str(refusal).endswith(".")
        return
    if result:
        assert sheet_of(result).body == result.keys["body"]
        assert all(note == plain(note) for note in result.notes)


@seeded
@given(edits)
def test_a_sheet_with_mangled_values(changes):
    check(import_sheet, mangled(ARMED, r'(?<==")[^"]*', changes).encode(), "stem")


@seeded
@given(st.sampled_from(["utf-8", "utf-16"]), st.integers(0, 5000), st.integers(0, 40), st.binary(max_size=8))
def test_a_sheet_with_mangled_bytes(encoding, place, lost, junk):
    data = ARMED.encode(encoding)
    place %= len(data)
    check(import_sheet, data[:place] + junk + data[place + lost :], "stem")


@seeded
@given(st.sampled_from([SIXTH, FIFTH, COMPACT, SUPER, SUPER_FIFTH]), st.sampled_from([r"\d+", r"\S+", r"\W"]), edits)
def test_a_mangled_stat_block(block, pattern, changes):
    check(import_text, mangled(block, pattern, changes))


def test_a_very_long_number_among_a_powers_modifiers_does_not_hang_the_reader():
    block = COMPACT.replace("(6 PD/6 ED)", f"(6 PD/6 ED, {'9' * 60} rivets)")
    assert block != COMPACT
    assert sheet_of(import_text(block)).body == 11
