"""Whatever the input, an importer gives a fighter who can fight, a refusal, or None."""

import json

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.gurps.importers.helpers import body, bonus, fight_a_round, item, mode, sheet, skill, technique, trait
from tests.gurps.importers.stat_block.test_character import BLOCK
from tierce_engine import Refusal, plain
from tierce_gurps.importers.gcs.character import import_sheet
from tierce_gurps.importers.stat_block.character import import_text

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=60)
GUN = {"id": "W1", "range": "100/1,000", "accuracy": "2", "rate_of_fire": "3", "shots": "6(3i)", "recoil": "2"}
SHEET = json.dumps(
    sheet(
        calc={"basic_lift": "20 lb", "thrust": "1d-2", "swing": "1d", "dodge": [11], "dodge_bonus": 2},
        settings=body(("torso", "skull", "tail"), torso={"all": 4, "crushing": -2}),
        traits=[
            trait("Hard to Kill", levels=2, features=[bonus("sm", 1, per_level=True)]),
            trait("Natural Attacks", weapons=[mode("Karate", 12, "1d cr", parry="9", usage="Punch", reach="C")]),
        ],
        skills=[skill("Rapier", 14), technique("Feint", 16, "@Skill@", replacements={"Skill": "Rapier"})],
        equipment=[
            item("Rapier", mode("Rapier", 14, "1d imp", parry="12F", reach="1-2", strength="9"), pounds=25),
            item("Shield", mode("Shield", 12, "1d cr", block="11"), features=[bonus("dodge", 2), bonus("parry", 2)]),
            item("Belt", children=[item("Pistol", mode("Guns", 12, "2d pi", **GUN), base_weight="2 lb")]),
        ],
    )
)
WORDS = [*"()[],;:./-+*@\n0٣²\ufffd\x1b\ud800", "", "9" * 30, "999", "N/A", "Feint", "Punch", "DR 4/", " or ", "(12):"]
WORDS += ["Skills:", "Block 9", "DB 9", "Parry -3U", "999dx999 cr", "0 cr", "Reach ", "Range 0", "Shots 0", "ſ", "İ"]
ODD = st.sampled_from([None, True, [], {}, [{}], [1], 0, -1, -1e9, 1e9, 1e300, 0.5, float("nan"), "Ab" * 200, *WORDS])


def places(value):
    for word in list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, word
        yield from places(value[word])


def spliced(text, random):
    for _ in range(random.randint(1, 6)):
        at = random.randrange(len(text) + 1)
        text = text[:at] + random.choice(WORDS) + text[at + random.choice((0, 0, 1, 3, 20)) :]
    return text


def check(importer, *given):
    try:
        imported = importer(*given)
    except Refusal as refusal:
        assert "GCS" in str(refusal) or "limit" in str(refusal)
        return
    if imported is not None:
        assert all(note == plain(note) and len(note) < 800 for note in imported.notes)
        fight_a_round(imported)


@SEEDED
@given(st.randoms(use_true_random=True), st.lists(ODD, min_size=1, max_size=12))
def test_a_sheet_with_wrong_values_still_fights(random, values):
    whole = json.loads(SHEET)
    for value in values:
        holder, word = random.choice(list(places(whole)))
        old = holder[word]
        holder[word] = (
            spliced(old, random) if isinstance(old, str) and random.random() < 0.5 else json.loads(json.dumps(value))
        )
    check(import_sheet, json.dumps(whole).encode(), "stem")


@SEEDED
@given(st.randoms(use_true_random=True))
def test_a_damaged_file_gets_a_clear_answer(random):
    check(import_sheet, spliced(SHEET, random).encode(random.choice(["utf-8", "utf-16"]), "surrogatepass"), "stem")


@SEEDED
@given(st.randoms(use_true_random=True))
def test_a_mangled_stat_block_still_fights(random):
    check(import_text, spliced(BLOCK, random))
