import os

import pytest

from tests.cli.program import events, invoke, spawn
from tests.table.fights import DUEL


@pytest.fixture
def run(tmp_path):
    path = tmp_path / "duel.toml"
    path.write_text(DUEL)
    return lambda script, *options: invoke("run", path, "--seed", 1, *options, input=script)


def test_plain_lines_give_the_log_each_question_and_how_things_stand(run):
    assert run("start\nattack bo @ 4\nduck @ 9 [3]\n").stdout.splitlines() == [
        "  2 R1 Ana swings at Bo: 4 vs 9, a hit.",
        "? Ana hits Bo. Defend? [duck* (7 58%), none]",
        "       Bo ducks: 9 vs 7, too late. Bo takes 3.",
        "Round 1. Bo to act.",
        "  Ana  10/10",
        "> Bo   7/10",
    ]


def test_json_gives_each_roll_once_and_ends_with_the_state(run):
    *rest, state = events(run("start\nattack bo @ 4\nnote wait\nduck\nundo\n", "--json"))
    rolls = [(event["by"], event["kind"], event.get("target")) for event in rest if event["event"] == "roll"]
    assert rolls[:2] == [("Ana", "attack", 9), ("Bo", "defence", 7)]
    assert len(set(rolls)) == len(rolls)
    assert (state["event"], state["round"], state["up"], state["question"]["who"]) == ("state", 1, "Ana", "Bo")


def test_in_set_up_the_round_is_0_and_nobody_is_up(run):
    [state] = events(run("", "--json"))
    assert (state["round"], state["up"], state["fighters"]["Bo"]["grit"]) == (0, None, 10)


def test_a_refused_line_stops_the_run_with_its_number(run):
    result = run("start\n\n# a comment\natack bo\npass\n")
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr == "standard input, line 4: There is no action 'atack'. Did you mean 'attack'?\n"


def test_notices_go_to_standard_error_and_leave_the_status_0(run):
    result = run("start\nattack bo; duck @ 12\n", "--json")
    assert (result.exit_code, result.stderr) == (0, "Not asked for, so not used: duck.\n")


def test_a_blank_line_in_a_script_answers_nothing(run):
    assert events(run("start\nattack bo @ 4\n\n", "--json"))[-1]["question"]["answers"] == ["duck", "none"]


def test_quit_ends_a_script(run):
    assert events(run("start\nquit\nnonsense\n", "--json"))[-1]["up"] == "Ana"


@pytest.mark.parametrize(
    ("encoding", "end"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\n"), ("utf-8", "\r")]
)
def test_a_script_as_editors_save_it_gives_the_same_result(run, tmp_path, encoding, end):
    script = "add Zoë\nstart\nattack zoë; none @ 3 4\n"
    data = script.replace("\n", end).encode(encoding)
    (tmp_path / "script.txt").write_bytes(data)
    assert run("", "--script", tmp_path / "script.txt").stdout == run(data).stdout == run(script).stdout
    assert "Zoë takes 4" in run(data).stdout


@pytest.mark.parametrize("options", [(), ("--json",)])
@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("feint ana @ 3", "attack ana @ 12"),
        ("attack ana; duck @ 11 5", "note psst\nsheet bo\nundo\nset bo skill=3\nattack ana @ 4"),
        ("add Shade hidden=yes speed=1\npass\nlurk\nremove shade", "pass"),
    ],
)
def test_twins_give_a_player_the_same_output(run, options, one, other):
    scripts = [f"start\npass\n{secret}\nattack bo; none @ 3 2\npass\npass\n" for secret in (one, other)]
    first, second = (run(script, "--as", "ana", *options) for script in scripts)
    assert (first.exit_code, first.stdout, first.stderr) == (0, second.stdout, second.stderr)
    assert "Bo is hurt" in first.stdout
    assert run(scripts[0], *options).stdout != run(scripts[1], *options).stdout


def test_the_seed_fixes_the_dice(run, tmp_path):
    script = "auto all\nstart\ngo\n"
    assert run(script).stdout == run(script).stdout != run(script, "--seed", 2).stdout


def test_nothing_is_saved_unless_asked_and_a_save_resumes_at_its_question(run, tmp_path):
    run("start\n")
    assert not os.path.lexists(os.environ["XDG_DATA_HOME"])
    run("start\nattack bo @ 4\n", "--save", tmp_path / "fight.toml")
    question, *_, state = events(invoke("run", tmp_path / "fight.toml", "--json", input="none @ 6\n"))
    assert (question["prompt"], state["fighters"]["Bo"]["grit"]) == ("Ana hits Bo. Defend?", 4)


@pytest.mark.parametrize(("options", "cause"), [(("--as", "zed"), "No fighter"), (("--script", "no.txt"), "no.txt")])
def test_a_run_that_never_began_leaves_no_save_in_the_way(run, tmp_path, options, cause):
    result = run("start\n", "--save", tmp_path / "fight.toml", *options)
    assert (result.exit_code, cause in result.stderr, (tmp_path / "fight.toml").exists()) == (1, True, False)


def test_names_survive_an_ascii_locale():
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert "李雷 joins" in spawn("run", "brawl-tavern", input="add 李雷\n", env=ascii_only).stdout
