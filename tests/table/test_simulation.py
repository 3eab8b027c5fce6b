import gc
import io
import multiprocessing
import sys
import tracemalloc
from fractions import Fraction
from functools import cache

import icepool
import pytest
from tierce_brawl import Brawl

import tierce_engine as t
from tests.table.fights import ambush, duel, either_schedule
from tierce_engine.data.errors import RulesetError
from tierce_saves.save.opening import read_save, start_save
from tierce_table.simulation import prepare, result_data, result_page, simulate
from tierce_table.simulation.report import interval
from tierce_table.views.transcript import page_text


def _practice(fight, seed=1, **more):
    return prepare(fight.table.rules, fight.table.journal.fight, seed, **more)


def _data(practice, fights, jobs=1):
    return result_data(practice, simulate(practice, fights, jobs))


def _under(target):
    return (2 @ icepool.d6).probability("<=", target)


@cache
def _first_wins(mine, theirs):
    """The exact chance that whoever swings first wins a Brawl duel. Each side is (skill, grit)."""

    def blow(one, other):
        hit, duck = _under(one[0] - (one[1] <= 2)), _under(other[0]) if other[1] > 2 else 0
        after = (1 if harm >= other[1] else 1 - _first_wins((other[0], other[1] - harm), one) for harm in range(1, 7))
        return hit * (1 - duck), Fraction(sum(after), 6)

    (lands, then_wins), (suffers, then_loses) = blow(mine, theirs), blow(theirs, mine)
    return (lands * then_wins + (1 - lands) * suffers * (1 - then_loses)) / (1 - (1 - lands) * (1 - suffers))


def _agrees(count, fights, chance):
    return abs(count - fights * chance) < 3.5 * (fights * chance * (1 - chance)) ** 0.5


def test_wins_agree_with_the_exact_odds_of_a_whole_duel():
    data = _data(_practice(duel("set ana skill=6 maxgrit=4", "set bo maxgrit=5")), 800)
    assert _agrees(data["wins"]["party"], 800, _first_wins((6, 4), (7, 5)))
    assert data["fighters"]["Bo"]["falls"] == data["wins"]["party"] == 800 - data["wins"]["foes"]


def test_first_blows_agree_with_the_odds_in_the_preview():
    fight = duel("set bo mook=yes", "start")
    data = _data(_practice(fight, rounds=1), 2000)
    assert _agrees(data["wins"]["party"], 2000, fight.preview("attack").odds[0].percent / 100)


@either_schedule
def test_the_result_is_the_same_for_any_number_of_jobs(game):
    practice = _practice(ambush("start", "attack b1 @ 3", game=game))
    assert simulate(practice, 14, 1) == simulate(practice, 14, 3) != simulate(practice._replace(seed=2), 14, 1)


class _ScreensStderr(io.StringIO):
    def fileno(self):
        return -1


def test_workers_start_under_a_screen_and_stop_when_cancelled(monkeypatch):
    monkeypatch.setattr(sys, "stderr", _ScreensStderr())
    practice, done = _practice(duel()), [0]
    result = simulate(practice, 10**7, progress=done.append, cancelled=lambda: done[-1] > 20)
    assert 20 < result.fights == done[-1] < 100
    assert f"{result.fights} practice fights" in result_page(practice, result).title
    assert not multiprocessing.active_children()


def test_it_goes_on_from_an_open_question_with_the_dice_that_were_typed():
    fight = duel("set ana skill=2 dice=real", "set bo skill=0 mook=yes", "start", "attack @ 2")
    assert _data(_practice(fight), 20)["rounds"] == {"1": 20}


def test_the_hidden_are_revealed_and_nobody_is_asked_for_dice():
    data = _data(_practice(duel("hide bo", "set all dice=real", "set bo skill=0")), 5)
    assert data["wins"] == {"party": 5, "foes": 0}


def test_a_stalemate_ends_at_the_stated_cap():
    practice = _practice(duel("set all skill=0"), rounds=7)
    result = simulate(practice, 3, 1)
    assert (result_data(practice, result)["stalemates"], result.actions, result.lengths) == (3, 3 * 14, {7: 3})
    assert "after 7 rounds is a stalemate" in "\n".join(page_text(result_page(practice, result)))


@either_schedule
def test_a_kept_fight_is_the_one_that_was_counted_and_opens_as_a_save(game, tmp_path):
    practice = _practice(ambush(game=game))
    kept = practice.journal(3)
    start_save(kept, tmp_path / "kept.toml")
    kept.close()
    saved, _ = read_save(tmp_path / "kept.toml")
    assert saved.fight.clock.over
    assert saved.fight.fighters == practice.play(3).fight.fighters != practice.play(4).fight.fighters


def test_memory_does_not_grow_with_the_fights():
    practice, peaks = _practice(duel("set all skill=2 mook=yes"), rounds=1), []
    for fights in (20, 20, 300):
        gc.collect()
        tracemalloc.start()
        simulate(practice, fights, 1)
        gc.collect()
        peaks.append(tracemalloc.get_traced_memory()[0])
        tracemalloc.stop()
    assert peaks[2] < peaks[1] + 2_000


def test_the_interval_is_wilsons():
    assert interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
    assert interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)


class Moody(Brawl):
    tactics = (
        *Brawl.tactics,
        t.Tactic("timid", "Does nothing", lambda scene, fighter: t.Command("pass", fighter.id)),
        t.Tactic("lost", "Attacks nobody", lambda scene, fighter: t.Command("attack", fighter.id, {"target": "ghost"})),
        t.Tactic("broken", "Crashes", lambda scene, fighter: 1 / 0),
    )


def test_tactics_are_the_fighters_own_unless_chosen_and_are_named():
    fight = duel("add Cy tactic=timid", "add Di", rules=Moody())
    practice = _practice(fight, tactics=["foes=tim", "di=plain"])
    assert [one.tactic for one in _practice(fight).fight.fighters.values()] == ["plain", "plain", "timid", "plain"]
    assert "The timid tactic, for Bo and Cy" in result_page(practice, simulate(practice, 1)).sections[-1].text


def test_a_refused_tactic_passes_and_is_reported():
    practice = _practice(duel(rules=Moody()), tactics=["lost"], rounds=2)
    assert "8 turns were passed" in result_page(practice, simulate(practice, 2)).sections[-1].text


def test_a_crash_names_the_fight_and_the_seed():
    with pytest.raises(RulesetError, match=r"Fight 1 of seed 5.*ZeroDivisionError"):
        simulate(_practice(duel(rules=Moody()), 5, tactics=["broken"]), 3)


def test_one_side_alone_is_refused():
    with pytest.raises(t.Refusal, match="two sides"):
        _practice(duel("set bo side=party"))
