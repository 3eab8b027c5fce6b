"""The guide to writing a ruleset agrees with the code."""

import re
from pathlib import Path

import tierce_engine
from tests.cli.program import invoke

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "rulesets" / "README.md").read_text(encoding="utf-8")


def _blocks(language):
    return [
        code for kind, code in re.findall(r"^```(\w*)\n(.*?)^```", GUIDE, re.DOTALL | re.MULTILINE) if kind == language
    ]


def test_every_export_is_described():
    assert [name for name in tierce_engine.__all__ if not re.search(rf"[`.(]{name}\b", GUIDE)] == []


def test_the_excerpts_are_brawls_own_code():
    source = (ROOT / "tests" / "brawl" / "tierce_brawl" / "__init__.py").read_text(encoding="utf-8")
    assert [code for code in _blocks("python")[:-1] if code not in source] == []


def test_the_example_test_passes():
    found = {}
    exec(_blocks("python")[-1], found)
    found["test_a_wild_swing_is_at_minus_2"]()


def test_the_example_fight_prints_what_the_guide_shows():
    script = re.search(r"printf '(.*)' \|", GUIDE)[1].replace("\\n", "\n")
    assert invoke("run", "brawl-tavern", input=script).stdout.startswith(_blocks("")[0])
