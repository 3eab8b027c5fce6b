"""Damage dice as they are typed."""

from collections import Counter
from itertools import product

import pytest

from tests.hero.fights import duel, lost
from tierce_engine import Refusal
from tierce_hero.character.notation import Damage
from tierce_hero.combat.injury.dice import DamageDice


@pytest.mark.parametrize(
    ("words", "dice"), [("unarmed", "19/6"), ("unarmed", "18/3"), ("", "19/6"), ("", "10"), ("", "7 4")]
)
def test_impossible_damage_is_refused(words, dice):
    with pytest.raises(Refusal, match="cannot be"):
        duel().type(f"attack bram {words}; none @ 9 {dice}")


def test_normal_stun_typed_alone_asks_for_the_body():
    fight = duel(bram={"pd": 0, "rpd": 0}).type("attack bram unarmed; none @ 9 12")
    assert fight.question.default == "3"
    assert lost(fight.type("4"), "Bram") == (12, 4)


@pytest.mark.parametrize("text", ["3d6", "2½d6", "2d6+1", "½d6", "2d6-3"])
def test_typed_stun_and_body_are_possible_just_when_some_faces_give_them(text):
    dice = DamageDice(Damage.parse(text))
    throws = Counter(
        dice.count(faces, None)._replace(faces=()) for faces in product(range(1, 7), repeat=len(dice.sides))
    )
    assert dice.outcomes(None) == throws
    for stun in {throw.total for throw in throws}:
        assert dice.bodies(stun) == sorted(throw.second for throw in throws if throw.total == stun)
