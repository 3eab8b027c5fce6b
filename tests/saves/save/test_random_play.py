"""Properties of the journal over seeded random play."""

from itertools import product
from random import Random

import pytest

from tests.saves.fights import DUEL, EFFORT, GAMES, OPENING, closed, exactly, play_at_random, samples_of, saved
from tierce_engine.secrecy.viewer import Viewer
from tierce_saves.files import FileError
from tierce_saves.save.log import log_up_to
from tierce_saves.save.opening import check_entries, open_save, read_save
from tierce_table.seats import GM
from tierce_table.table import Table

SEEDS = range(2 * EFFORT)


def encounter(game, seed):
    if game.startswith("brawl"):
        return DUEL.replace('"brawl"', f'"{game}"') + '[[fighter]]\nname = "Thug"\ncount = 3\n'
    return samples_of(game)[-(seed % 2)]


@pytest.mark.parametrize(("game", "seed"), [*product(GAMES, SEEDS), ("brawl-ap", 0)])
def test_reopening_equals_the_live_fight_at_every_step(tmp_path, game, seed):
    path = tmp_path / "fight.toml"
    table = saved(path, text=encounter(game, seed)).table
    live = table.journal
    for line, _ in play_at_random(table, seed, 12 if seed % 2 and EFFORT == 1 else 30 * EFFORT):
        again, notices = read_save(path)
        assert exactly(again.fight) == exactly(live.fight), line
        assert (again.fight, again.head, again.redoable, notices) == (live.fight, live.head, live.redoable, [])
    assert log_up_to(Viewer(live.fight), again, live.head) == log_up_to(Viewer(live.fight), live, live.head)
    assert Table(again).view(GM) == table.view(GM)
    assert again.contents() == live.contents() == path.read_bytes()
    check_entries(again)
    live.close()


@pytest.mark.parametrize("game", GAMES)
def test_a_reopened_fight_plays_on_as_the_live_one_does(tmp_path, game):
    path = tmp_path / "fight.toml"
    live = saved(tmp_path / "live.toml", text=encounter(game, 0)).table
    path.write_bytes(live.journal.contents())
    for line, _ in play_at_random(live, 2, 20 * EFFORT):
        again = Table(open_save(path)[0])
        again.send(GM, line)
        again.journal.close()
        assert exactly(again.journal.fight) == exactly(live.journal.fight), line
    live.journal.close()


@pytest.mark.parametrize("game", GAMES)
def test_undo_restores_each_earlier_state_and_redo_returns(tmp_path, game):
    path = tmp_path / "fight.toml"
    table = saved(path, text=encounter(game, 0)).table
    journal, undone = table.journal, 0
    entries = len(journal.places)
    for line, before in play_at_random(table, 3, 50 * EFFORT):
        if len(journal.places) == entries + 1 and line not in ("undo", "redo", "back"):
            after = exactly(journal.fight)
            table.send(GM, "undo" if journal.places[-1].kind == "command" else "back")
            assert exactly(journal.fight) == exactly(before), line
            if undone % 10 == 0:
                assert exactly(read_save(path)[0].fight) == exactly(before), line
            table.send(GM, "redo")
            assert exactly(journal.fight) == after, line
            undone += 1
        entries = len(journal.places)
    assert undone > 20
    table.send(GM, "undo 999")
    assert read_save(path)[0].fight == journal.opening
    journal.close()


def check_cuts(path, history, cuts):
    """`history` holds the save's size and the fight's state, at first and after each append."""
    data = path.read_bytes()
    for cut in cuts:
        path.write_bytes(data[:cut])
        expected = [state for size, state in history if size - 1 <= cut]  # the last line end is not needed
        if expected:
            assert read_save(path)[0].fight == expected[-1], cut
        else:
            with pytest.raises(FileError, match=r"header is cut short|is not a save"):
                read_save(path)


def recording(table, path):
    history = [(path.stat().st_size, table.journal.fight)]
    table.listeners.append(lambda n: history.append((path.stat().st_size, table.journal.fight)))
    return history


def test_a_save_cut_at_any_byte_opens_at_its_last_whole_entry(tmp_path):
    path = tmp_path / "fight.toml"
    fight = saved(path)
    history = recording(fight.table, path)
    fight.type("note é", "undo", "injure bo 14").table.journal.close()
    check_cuts(path, history, range(path.stat().st_size + 1))


@pytest.mark.parametrize("game", GAMES)
def test_cuts_through_random_play_open_at_a_state_that_the_fight_had(tmp_path, game):
    path = tmp_path / "fight.toml"
    table = saved(path, text=encounter(game, 0)).table
    history = recording(table, path)
    list(play_at_random(table, 4, 20))
    table.journal.close()
    edges = [size + off for size, _ in history[::5] for off in (-2, -1, 3)]
    check_cuts(path, history, [*edges, *Random(4).sample(range(history[-1][0]), 12 * EFFORT)])


def test_a_correction_cut_half_way_leaves_the_fight_uncorrected(tmp_path):
    path = tmp_path / "fight.toml"
    closed(path, *OPENING[:3], "fix 2 wild")
    data = path.read_bytes()
    path.write_bytes(data[: data.rindex(b"\n[[entry]]")])
    table = Table(open_save(path)[0])
    assert (len(table.journal.places), table.journal.head) == (5, 3)
    assert not table.send(GM, "pass").refusal
    table.journal.close()
    assert read_save(path)[0].path() == [1, 2, 3, 5]
