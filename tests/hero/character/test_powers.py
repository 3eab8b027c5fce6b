"""Powers as they are written on a sheet."""

import pytest

from tests.hero.fights import setup
from tierce_hero.character.power_notation import Area, PowerEffect
from tierce_saves.files import FileError


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("8D6 Blast", "8d6 normal"),
        ("1½d6 killing", "1½d6 killing"),
        ("6d6 Mental Blast", "6d6 mental"),
        ("8d6 flash", "8d6 flash sight"),
        ("4d6+1 drain STR and DEX", "4d6+1 drain str, dex"),
        ("telekinesis 30", "30 telekinesis"),
        ("darkness sight hearing", "darkness sight, hearing"),
        ("barrier", "barrier"),
    ],
)
def test_an_effect_reads_back_as_it_is_written(typed, written):
    effect = PowerEffect.parse(typed)
    assert (str(effect), PowerEffect.parse(written)) == (written, effect)


def test_an_area_may_give_its_size_first():
    assert Area.parse("8m Radius") == Area("radius", 8)


@pytest.mark.parametrize(
    ("keys", "fault"),
    [
        ({"effect": "4d6 drane str"}, "Did you mean 'drain'"),
        ({"effect": "4d6 drain"}, "should name what the drain works on"),
        ({"effect": "entangle"}, "should give the dice"),
        ({"effect": "4d6 flash sihgt"}, "not a Sense Group"),
        ({"area": "blob 3"}, "should be radius, cone"),
        ({"explosion": True}, "area.*is missing"),
        ({"framework": "Belt"}, "not among the frameworks"),
        ({"name": "Sword"}, "must differ"),
    ],
)
def test_a_faulty_power_is_refused_with_its_cause(keys, fault):
    with pytest.raises(FileError, match=fault):
        setup(ana={"powers": [{"name": "Zap", "effect": "8d6 normal"} | keys]})
