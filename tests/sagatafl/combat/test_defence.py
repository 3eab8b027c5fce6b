"""Which defences are offered, what they cost, and their RD."""

import pytest

from tests.sagatafl.fights import answers, ap, bout
from tierce_engine import Refusal


def test_a_miss_asks_nothing_and_a_tie_goes_to_the_defender():
    fight = bout().type("attack bram @ f-1")
    assert (fight.question, ap(fight, "Bram")) == (None, 20)
    assert fight.type("attack bram; parry @ 2s 2s").rolls[-1]["kind"] == "defence"


def test_only_defences_that_are_to_hand_and_affordable_are_offered():
    assert answers(bout().type("attack bram @ 1s")) == ["parry", "block", "dodge", "none"]
    assert answers(bout({}, {"shield": False}).type("set bram ap=7", "attack bram @ 1s")) == ["dodge", "none"]
    assert answers(bout({}, {"karate": 3}).type("disarm bram @ 2s 1s", "attack bram @ 1s"))[:3] == [
        "block",
        "dodge",
        "deflect",
    ]
    assert bout().type("set bram ap=5", "attack bram @ 1s 1").question is None


@pytest.mark.parametrize(("bram", "default"), [({}, "block"), ({"skill": 5}, "parry"), ({"dodge": 6}, "dodge")])
def test_the_default_defence_is_the_strongest_and_then_the_cheapest(bram, default):
    assert bout({}, bram).type("attack bram @ 1s").question.default == default


@pytest.mark.parametrize(
    ("bram", "defence", "paid"),
    [
        ({}, "parry", 8),
        ({"weapon": "staff"}, "parry", 6),
        ({}, "block", 6),
        ({}, "dodge", 6),
        ({"brawling": 2}, "deflect", 8),
    ],
)
def test_what_defences_cost(bram, defence, paid):
    assert ap(bout({}, bram).type(f"attack bram; {defence} @ 1s 1s"), "Bram") == 20 - paid


@pytest.mark.parametrize(
    ("bram", "how", "rd"),
    [({}, "", 9), ({"dodge_mw": True}, "", 8), ({}, "kick", 8), ({}, "flank", 10), ({}, "behind", 11)],
)
def test_the_rd_of_a_dodge(bram, how, rd):
    assert bout({}, bram).type(f"attack bram {how}; dodge @ 1s 1s").targets("defence") == [rd]


def test_a_defence_question_prices_each_answer():
    question = bout({}, {"speed": {"dodge": 2}}).type("attack bram @ 2s").question
    assert question.prompt.endswith("Of 20 AP, spend 8 to parry, 6 to block or 4 to dodge?")
    assert [row.help for row in question.answers] == ["costs 8 AP", "costs 6 AP", "costs 4 AP", "keeps the AP"]
    poorer = bout().type("set bram ap=7", "attack bram @ 2s").question
    assert poorer.prompt.endswith("Of 7 AP, spend 6 to block or 6 to dodge?")


def test_a_deflect_without_the_skill_is_refused_with_the_reason():
    with pytest.raises(Refusal, match="No deflect: no unarmed skill"):
        bout().type("attack bram @ 2s", "deflect")
