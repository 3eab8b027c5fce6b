"""The registry of commands, and names that come after a release."""

import pytest
import tierce_brawl as brawl
from attrs import evolve

import tierce_engine as t
from tests.table.fights import duel, refusal
from tierce.screens import replay
from tierce.screens.fight.commands import handlers as screen_handlers
from tierce_table.commands import handlers
from tierce_table.commands.registry import builtins_of
from tierce_table.hosting import commands as host

PARTS = {
    "table": handlers.HANDLERS,
    "host": host.HANDLERS,
    "screen": screen_handlers(print, print),
    "replay": replay.HANDLERS,
}


@pytest.mark.parametrize("part", PARTS)
def test_each_part_answers_exactly_its_commands(part):
    assert set(PARTS[part]) == set(builtins_of(part))


@pytest.mark.parametrize("name", [name for name, one in builtins_of("table").items() if one.gm])
def test_a_player_is_refused_the_game_masters_commands(name):
    assert refusal(duel("start"), name, by="Ana") == f"Only the game master can use {name}."


class Blow(brawl.Blow):
    wide: bool = t.flag_field("Came later", release=2)
    tar: int = t.number_field("Came later", release=2)


class Later(brawl.Brawl):
    actions = (
        evolve(brawl.Brawl.actions[0], form=Blow),
        *brawl.Brawl.actions[1:],
        t.Action(name=t.added_in(2, "lunge"), help="Came later", resolve=brawl.lurk),
        t.Action(name=t.added_in(2, "lur"), help="Came later", resolve=brawl.lurk),
    )


@pytest.mark.parametrize(("typed", "action"), [("lu", "lurk"), ("lur", "lurk"), ("lun", "lunge")])
def test_a_later_action_takes_no_released_prefix(typed, action):
    assert duel("start", rules=Later()).preview(typed).action == action


@pytest.mark.parametrize(("typed", "field"), [("wi", "wild"), ("wid", "wide"), ("ta=bo", "target"), ("tar=2", "tar")])
def test_a_later_field_takes_no_released_prefix(typed, field):
    fields = duel("start", rules=Later()).preview(f"attack {typed}").fields
    assert [one.name for one in fields if one.typed] == [field]
