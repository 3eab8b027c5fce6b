"""Whatever the game master forces, sets or removes, the ruleset answers or refuses, and never fails."""

import random

import pytest

from tests.sagatafl.fights import ASA, bout
from tierce_engine import Refusal
from tierce_sagatafl import RULESET
from tierce_sagatafl.feint.effects import PUBLISHED

NAMES = ["asa", "bram", "cato", "dagny"]
VALUES = [
    "ap=0",
    "ap=40",
    "wounds=5",
    "wounds=9",
    "wounds=0",
    "fep=12",
    "held=",
    "held=kick",
    "prone=yes",
    "weapons=",
    "weapon=staff",
    "weapon=bite",
    "state=dead",
    "side=party",
    "team=crows",
    "cfp=0",
    "sf=9",
    "shield=no",
]


def any_line(dice):
    who, whom = dice.choice(NAMES), dice.choice(NAMES)
    action = dice.choice([action.name for action in RULESET.actions if action.when == "turn"])
    words = {"collect": f"{dice.choice(list(PUBLISHED))} {whom}", "stand": "", "draw": "", "wait": ""}.get(action, whom)
    if action in ("step", "walk", "run"):
        words += dice.choice(["", " away"])
    meddling = [f"set {who} {dice.choice(VALUES)}"] * 8 + [f"remove {who}", f"hide {who}", f"add {who}", "undo"]
    return dice.choice(
        [f"force {action} {words}", f"force {who}: {action} {words}", f"{action} {words}", dice.choice(meddling)]
    )


@pytest.mark.parametrize("seed", range(4))
def test_random_meddling(seed):
    dice, accepted = random.Random(seed), 0
    fight = bout({"team": "crows"}, {}, {"name": "Cato", "stock": "wolf"}, ASA | {"name": "Dagny"}, fep=12)
    for _ in range(60):
        question = fight.question
        line = question.default if question and dice.random() < 0.7 else any_line(dice)
        assert "ruleset failed" not in fight.preview(line).problem + fight.preview(line, "Asa").problem, line
        try:
            fight.type(line)
            accepted += 1
        except Refusal as error:
            assert "ruleset failed" not in str(error), line
        assert all(one.points.left >= 0 and one.status.cfp >= 0 for one in fight.scene.fighters)
    assert accepted > 15
