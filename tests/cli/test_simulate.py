import pytest

from tests.cli.program import events, invoke, spawn

TAVERN = ("simulate", "brawl-tavern", "--seed", 1, "-n", 20)


def test_json_is_one_object_whatever_the_jobs():
    [data] = events(spawn(*TAVERN, "--json", "--jobs", 2))
    assert [data] == events(invoke(*TAVERN, "--json", "--jobs", 1))
    assert data["fights"] == sum(data["wins"].values()) == sum(data["rounds"].values()) == 20 < data["actions"]


def test_the_report_has_intervals_bars_tactics_and_the_cap():
    text = invoke(*TAVERN, "--jobs", 1).stdout
    for words in ("20 practice fights, seed 1", "95% intervals", "█", "Thug 2", "plain tactic", "after 100 rounds"):
        assert words in text


def test_a_kept_fight_ends_as_it_was_counted(tmp_path):
    [data] = events(invoke(*TAVERN, "-n", 1, "--json", "--save", tmp_path / "kept.toml"))
    [state] = events(invoke("run", tmp_path / "kept.toml", "--json"))
    assert (state["over"], data["rounds"]) == (True, {str(state["round"]): 1})
    assert {name: one["out"] for name, one in state["fighters"].items()} == {
        name: bool(one["falls"]) for name, one in data["fighters"].items()
    }
    assert "already exists" in invoke(*TAVERN, "--save", tmp_path / "kept.toml").stderr


def test_a_save_is_played_on_from_where_it_stands_and_left_alone(tmp_path):
    save = tmp_path / "fight.toml"
    invoke("run", "brawl-tavern", "--save", save, input="start\ninjure thug1 6\nset thug2 skill=0\n")
    before = save.read_bytes()
    [data] = events(invoke("simulate", save, "-n", 5, "--json"))
    assert (data["wins"], save.read_bytes()) == ({"party": 5, "foes": 0}, before)


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        (("--tactic", "thug=sly"), "Try plain"),
        (("--tactic", "zed=plain"), "Nobody is called 'zed'"),
        (("--keep", 3), "needs --save"),
        (("--keep", 21, "--save", "kept.toml"), "past the last"),
        (("-n", 0), "-n"),
    ],
)
def test_a_bad_option_is_explained(options, advice):
    result = invoke(*TAVERN, *options)
    assert result.exit_code
    assert advice in result.stderr
