"""Each slip of an author's is caught, with a message that says what to change."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from attrs import evolve
from tierce_brawl import Brawl, duck, swing

import tierce_engine as t
from tests.cli.program import invoke
from tests.kit.games import ambush, written
from tierce_table.contract import CHECKS

CHECK = {check.__name__: check for check in CHECKS}
LOG, PLAN = "the_log_keeps_foes_numbers_secret", "plans_preview_the_rolls_that_are_made"
HOOKS, STEPS = "hooks_are_spelt_right", "every_step_is_yielded_from"
TAGS, KEYS = "every_tag_is_on_some_roll", "keys_can_be_given_and_saved"
SPEED, ROLL = "    speed: int", "rolled = yield from t.roll(to_hit"
MISSPELT = ("def turn_start", "def turn_strat")
CRASH = ('    scene.say(f"{scene[order.actor]} is on guard.")', '    {}["shield"]')
SLIPS = {
    "AC told": (LOG, 'strikes at {target}", rolled', 'strikes at AC {target.sheet.ac}", rolled', "sheet.ac is 14"),
    "AC left open": (LOG, "target=ac,", "target=ac, secret=False,", "sheet.ac is 14.*\n.*known_to"),
    "full HP told": (LOG, "takes {amount}", "takes {amount} of {victim.sheet.hp}", "sheet.hp is 9"),
    "misspelt hook": (HOOKS, *MISSPELT, "Rules.turn_strat. Rename it `turn_start`"),
    "reworded hook": (HOOKS, "def turn_start", "def on_start_of_turn", "Rename it `turn_start`"),
    "misspelt attribute": (HOOKS, "    tactics =", "    tactic =", "Rename it `tactics`"),
    "no yield": (STEPS, ROLL, "rolled = t.roll(to_hit", "Write `yield from t.roll"),
    "no yield, attribute": (STEPS, "damage = yield from t", "damage = t", r"line \d+: .*`yield from t.roll"),
    "bare yield": (STEPS, ROLL, "rolled = yield t.roll(to_hit", "Write `yield from t.roll"),
    "dropped helper": (STEPS, "    if amount:\n", "    yield from ()\n    if amount:\n", "Write `yield from injure"),
    "misspelt tag": (TAGS, 'to=("ac",)', 'to=("atack",)', "line .* tag 'atack'.*Did you mean 'attack'"),
    "tag of a bare roll": (TAGS, 'to=("ac",)', 'to=("damage",)', "no roll or number has the tag 'damage'"),
    "idle tag": (TAGS, '"ac": "Armour class"', '"ac": "AC", "will": "Saves"', "`tags`: .* 'will'"),
    "tag as text": (TAGS, 'to=("ac",)', 'to=("ac")', r'Write \("ac",\)'),
    "other number": (PLAN, "roll = to_hit(scene, order)", "roll = to_hit(scene, order)._replace(dice=D20)", "1d20 "),
    "other kind": (PLAN, "roll = to_hit(scene, order)", 'roll = to_hit(scene, order)._replace(kind="x")', "the x roll"),
    "list": (KEYS, SPEED, f"    tricks: list[str] = t.key(())\n{SPEED}", r"Sheet.tricks .* Use tuple\[X, ...\]"),
    "dict": (KEYS, SPEED, f"    skills: dict[str, int] | None = None\n{SPEED}", "Use collections.abc.Mapping"),
    "None": (KEYS, SPEED, f"    luck: int | None = 3\n{SPEED}", "Make the default None"),
    "count": (KEYS, SPEED, f"    count: int = 1\n{SPEED}", "Sheet.count can never be given.* Rename it"),
}
SLIPS["no yield, in play"] = ("random_play_is_safe", ROLL, "rolled = t.roll(to_hit", "`yield from` is probably missing")


@pytest.mark.parametrize("slip", SLIPS)
def test_a_slip_fails_its_check(game, slip):
    check, old, new, message = SLIPS[slip]
    with pytest.raises(AssertionError, match=message):
        CHECK[check](game((old, new)))


def test_a_helper_that_is_named_like_a_hook_is_no_slip(game):
    helper = "        self.turn_ends(scene)\n\n    def turn_ends(self, scene):\n        pass\n\n    def before_action"
    CHECK[HOOKS](game(("\n    def before_action", helper)))


def _brawl_with(**attack):
    rules = Brawl()
    rules.actions = (evolve(Brawl.actions[0], **attack), *Brawl.actions[1:])
    return rules


def test_a_missing_answer_is_named():
    with pytest.raises(AssertionError, match=r"attack asks .* Add \('none',\)"):
        CHECK["answers_are_listed"](_brawl_with(answers=("duck",)))


@pytest.mark.parametrize(
    ("rolls", "message"),
    [
        (lambda scene, order: (swing(scene, t.changed(order, wild=False)),), "resolver makes the attack .*wild -2"),
        (lambda scene, order: (duck(scene, order)._replace(dice=t.RollUnder(3)),), "shows the defence roll 3d6"),
    ],
)
def test_a_plan_that_forgets_a_flag_or_has_other_dice_is_caught(rolls, message):
    with pytest.raises(AssertionError, match=message):
        CHECK[PLAN](_brawl_with(plan=lambda scene, order: t.Plan(rolls=rolls(scene, order))))


def test_a_game_with_a_slip_still_plays_with_a_warning(installed):
    tierce = installed(MISSPELT)
    played, listed = tierce("run", "embers-ambush", input="start\n"), tierce("rulesets")
    assert (played.returncode, listed.returncode) == (0, 0)
    assert "Rename it `turn_start`" in played.stderr and listed.stderr == played.stderr


def test_a_slip_fails_from_the_command_line(game, monkeypatch):
    monkeypatch.setattr("tierce.commands.installed.load_ruleset", lambda name: game(MISSPELT))
    monkeypatch.setattr("tierce_table.contract.CHECKS", (CHECK[KEYS], CHECK[HOOKS]))
    result = invoke("rulesets", "--check", "embers")
    assert (result.exit_code, result.stderr) == (1, "Embers fails 1 of 2 checks.\n")
    assert "FAIL hooks are spelt right\n       Tierce never uses Rules.turn_strat" in result.stdout


def test_a_sound_game_passes_from_the_command_line():
    result = invoke("rulesets", "--check", "brawl")
    assert (result.exit_code, result.stdout.splitlines()[-1]) == (0, f"Brawl passes all {len(CHECKS)} checks.")


def test_a_crash_is_raised_in_a_test_whoever_typed(game):
    fight = ambush(game(CRASH))
    for seat in ("", "Ana"):
        with pytest.raises(KeyError, match="shield"):
            fight.type("guard", by=seat)


def test_a_crash_in_a_preview_is_raised_too(game):
    with pytest.raises(ZeroDivisionError):
        ambush(game(("roll.chance", "1 / 0"))).preview("strike goblin1")


def test_a_crash_in_run_names_its_line_and_is_logged(installed, tmp_path):
    result = installed(CRASH)("run", "embers-ambush", input="start\nguard\n")
    file = tmp_path / "tierce-embers" / "tierce_embers" / "__init__.py"
    line = file.read_text().splitlines().index(CRASH[1]) + 1
    assert f"See {file}, line {line}, in guard." in result.stderr and "Traceback" not in result.stderr
    log = Path(result.stderr.strip().rpartition("The traceback is in ")[2].removesuffix("."))
    assert '{}["shield"]' in log.read_text() and log.stat().st_mode & 0o077 == 0


def test_the_new_games_own_tests_pass(tmp_path):
    folder = written(tmp_path)
    command, env = [sys.executable, "-m", "pytest", "-q"], os.environ | {"PYTHONPATH": str(folder)}
    result = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
    assert f"{len(CHECKS) + 3} passed" in result.stdout


@pytest.mark.parametrize(
    ("name", "why"), [("../up", "cannot name"), ("gurps", "is taken"), ("engine", "is taken"), ("mine", "exists")]
)
def test_a_new_game_overwrites_nothing(tmp_path, monkeypatch, name, why):
    monkeypatch.chdir(tmp_path)
    assert invoke("rulesets", "--new", "mine").exit_code == 0
    result = invoke("rulesets", "--new", name)
    assert (result.exit_code, why in result.stderr) == (1, True)
    assert [path.name for path in tmp_path.iterdir()] == ["tierce-mine"]
