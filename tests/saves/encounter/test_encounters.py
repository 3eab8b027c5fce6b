"""Encounter files as people write them, their faults, and the limits."""

import io
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.saves.fights import DUEL, GAMES, run, samples_of
from tierce_saves import files
from tierce_saves.encounter.reading import read_encounter
from tierce_saves.files import FileError, decode

CLEAN = """\
ruleset = "gurps"
title = "Ana's café"

[[fighter]]
name = "Zoë"
player = true
st = 11
skills = { Rapier = 15, "Two-Handed Sword" = 12, "Guns (Pistol)" = 9, "Épée" = 11 }
weapons = [{ name = "Rapier", skill = "Rapier", damage = "thr-1 imp" }]

[[fighter]]
name = "Bo"  # the guards' "best"
count = 2
defence = "dodge"
"""
AS_TYPED = {
    "keys in any case": lambda text: re.sub(r"(?m)^\w+", lambda key: key[0].upper(), text),
    "headers in mixed case": lambda text: text.replace("[[fighter]]", "[[ Fighters ]]", 1),
    "a capital in the game": lambda text: text.replace("gurps", "GURPS"),
    "American spelling": lambda text: text.replace("defence", "defense"),
    "numbers in quotes": lambda text: re.sub(r"= (\d+)", r'= "\1"', text),
    "leading zeros": lambda text: text.replace("= 9", "= 09"),
    "True": lambda text: text.replace("true", "True"),
    "keys without quotes": lambda text: re.sub(r'"([^"]*)" =', r"\1 =", text),
    "curly quotes": lambda text: re.sub(r'"([^"]*)"', r"“\1”", text),
    "German quotes": lambda text: re.sub(r'"([^"]*)"', r"„\1“", text),
    "one curly quote": lambda text: text.replace('"Zoë"', '"Zoë”').replace('"dodge"', '“dodge"'),
    "typographic dashes": lambda text: text.replace("thr-1", "thr–1"),
    "no-break spaces": lambda text: text.replace(" = ", "\xa0=\xa0"),
    "a table over several lines": lambda text: text.replace("{ ", "{\n  ").replace(" }", ",  # last\n}"),
    "a code fence": lambda text: f"```toml\n{text}```\n",
    "two files joined": lambda text: text.replace("[[fighter]]", "\ufeff[[fighter]]"),
    "decomposed accents": lambda text: text.replace("ë", "e\u0308").replace("é", "e\u0301"),
}
AS_SAVED = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 without a BOM": lambda text: text.encode("utf-16-be"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "two editors": lambda text: text.encode() + "# café\n".encode("cp1252"),
}


def faults(text, folder=None):
    with pytest.raises(FileError) as caught:
        read_encounter(text, "den.toml", folder)
    return str(caught.value).splitlines()


@pytest.mark.parametrize("way", AS_TYPED)
def test_a_file_as_people_type_it_reads_like_a_clean_one(way):
    assert AS_TYPED[way](CLEAN) != CLEAN
    assert read_encounter(AS_TYPED[way](CLEAN), "x").fight == read_encounter(CLEAN, "x").fight


@pytest.mark.parametrize("way", AS_SAVED)
def test_a_file_as_editors_save_it_reads_like_a_clean_one(way):
    fight = read_encounter(decode(AS_SAVED[way](CLEAN)), "x").fight
    assert fight == read_encounter(CLEAN, "x").fight
    assert [fighter.name for fighter in fight.fighters.values()] == ["Zoë", "Bo 1", "Bo 2"]


@pytest.mark.parametrize(
    ("game", "clean", "typed"),
    [
        ("hero", "skills = { Feint = 13 }", 'skills = { Feint = "13-" }'),
        ("hero", "skills = { Feint = 13 }", "skills = { Feint = 13– }"),
        ("sagatafl", "armour = 2\ncasual_intelligence = 2", "Armor = 2\ncasual intelligence = 2"),
        ("sagatafl", "casual_intelligence = 2", "casual-intelligence = '2'"),
        ("sagatafl", 'weapons = [{ name = "Oar", damage = "d8" }]', 'weapons = [{ name = "Oar", damage = D8 }]'),
        (
            "gurps",
            'skills = { Oar = 9 }\nweapons = [{ name = "Oar", skill = "Oar", damage = "2d+1 cr" }]',
            'skills = { Oar = 9 }\n[[Fighter.Weapons]]\nname = "Oar"\nskill = "Oar"\ndamage = "2D6 + 1 cr"',
        ),
    ],
)
def test_each_games_own_notation_is_forgiven(game, clean, typed):
    one, other = (f'ruleset = "{game}"\n[[fighter]]\nname = "A"\n{keys}\n' for keys in (clean, typed))
    assert read_encounter(one, "x").fight == read_encounter(other, "x").fight


@pytest.mark.parametrize("game", GAMES)
def test_mending_changes_nothing_that_was_right(game):
    for text in samples_of(game):
        assert read_encounter(f"```\n{text}\n```", "x") == read_encounter(text, "x")


@pytest.mark.parametrize("way", AS_SAVED)
def test_a_script_reads_the_same_from_a_stream_however_it_was_saved(way):
    lines = files.lines_of(io.BytesIO(AS_SAVED[way]("start\nattack zoë\n")))
    assert [line.strip() for line in lines][:2] == ["start", "attack zoë"]


def test_a_script_with_an_endless_line_is_refused():
    with Path("/dev/zero").open("rb") as endless, pytest.raises(FileError, match="limit of 4,000 characters"):
        list(files.lines_of(endless))


def test_names_survive_an_ascii_locale_in_files_scripts_saves_and_exports(tmp_path):
    (tmp_path / "é.toml").write_bytes(DUEL.replace("Ana", "Zoë").replace("Bo", "武蔵").encode("utf-16"))
    (tmp_path / "script").write_bytes("start\r\nZOË: attack 武蔵 @ 12\r\n".encode("utf-8-sig"))
    locale = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    for words in (["run", "é.toml", "--script", "script", "--save", "ö.toml"], ["export", "ö.toml", "--as", "zoe"]):
        done = subprocess.run([sys.executable, "-m", "tierce", *words], cwd=tmp_path, env=locale, capture_output=True)
        assert "Zoë swings at 武蔵" in done.stdout.decode(), done.stderr


def test_all_faults_are_reported_together_by_file_fighter_and_key():
    found = faults("""\
ruleset = "brawl"
titel = "x"
[options]
gore = true
[[fighter]]
name = "Ana"
skil = 9
grit = "lots"
[[fighter]]
name = Bo
[[fighter]]
name = "Cy"
speed = 1
speed = 2
[[fighter]]
skill = 99
""")
    expected = (
        'line 10: invalid value in `name = Bo`. Text and dice go in double quotes, as in name = "Ana".',
        "line 14: a key is given twice in `speed = 2`.",
        "titel: is not a known key. Did you mean 'title'?",
        "options: gore: is not a known key",
        "fighter 1 (Ana): skil: is not a known key. Did you mean 'skill'?",
        "fighter 1 (Ana): grit: should be a whole number, not 'lots'",
        "fighter 4: name: is missing",
        "fighter 4: skill: should be at most 20",
    )
    assert len(found) == len(expected)
    for line, start in zip(found, expected, strict=True):
        assert line.startswith(f"den.toml: {start}")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "ruleset: is missing"),
        ('ruleset = "chess"', "'chess' is not installed"),
        ('format = 2\nruleset = "brawl"', "Upgrade Tierce"),
        ('{"version": 5}', "tierce import"),
        ("PK\3\4\0\0", "is not a text file"),
        (DUEL.replace('"Bo"', '"Bo'), 'line 12: something is not closed in `name = "Bo`'),
        (DUEL.replace('"Bo"', '"ANA"'), "fighter 2 (ANA): name: 'ANA' is taken"),
        (DUEL.replace("[[fighter]]", "[fighter]"), "double brackets"),
        (DUEL + "Skill = 3", "gives 'skill' a second time"),
        (DUEL + "count = 501", "at most 500"),
        (DUEL + "count = 500", "limit of 500 fighters"),
        (DUEL + "[[fighter]]\n" * 100_000, "the limit is 500"),
        (DUEL + "x = " + "[" * 5000, "limit of 50 levels"),
        (DUEL + "]" * 5000 + "\nx = " + "{a=" * 5000, "limit of 50 levels"),
        (DUEL + "a." * 8000 + "a = 1", "limit of 50 levels"),
        (DUEL + "[" + '"a".' * 8000 + "a]", "limit of 50 levels"),
        (DUEL + "x = [" + "1," * 500_000, "limit of 400,000 keys and items"),
        (DUEL + "x = " + "9" * 5000, "a number that is too long"),
        (DUEL + f'side = "{"," * 20_000}"', "fighter 2: side: has a text past the limit of 10,000"),
        (DUEL + "".join(f"k{n} = 1\n" for n in range(1001)), "fighter 2: is past the limit of 1,000 keys"),
        ("include = [" + '"a",' * 21 + "]\n" + DUEL, "limit of 20 files"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_refusal_names_its_cause(text, message, tmp_path):
    assert message in "\n".join(faults(text, tmp_path))


@pytest.mark.parametrize("unit", ['\\"', '"""\\', "„", "‘a", "a "])
def test_text_that_would_make_a_pattern_backtrack_is_refused(unit):
    # Were any of the scans quadratic, the run would stall here.
    assert "line 15" in faults(DUEL + 'x = "' + "\n" * (unit != '\\"') + unit * (50_000 // len(unit)))[0]


def test_special_and_oversized_files_are_refused_unread(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "_PIPE_PATIENCE", 0)
    os.mkfifo(tmp_path / "pipe")
    with (tmp_path / "big").open("wb") as file:
        file.truncate(200_000_001)
    for command, limit in (("check", 5), ("import", 20), ("export", 200)):
        assert f"limit of {limit} MB" in run(command, tmp_path / "big").stderr
        assert "is a device or pipe" in run(command, "/dev/zero").stderr
        assert "a pipe that nothing writes to" in run(command, tmp_path / "pipe").stderr
        assert "is a folder" in run(command, tmp_path).stderr
    for name in ("pipe", "/dev/zero"):
        found = faults(f'include = "{name}"\n{DUEL}sheet = "{name}"', tmp_path)
        assert ["is a device or pipe" in line for line in found] == [True, True]


def test_check_reports_on_every_file_and_fails_if_any_does(tmp_path):
    good, bad, save = tmp_path / "good.toml", tmp_path / "bad.toml", tmp_path / "save.toml"
    good.write_text(DUEL)
    bad.write_text(DUEL + "luck = 3")
    run("run", good, "--save", save, typed="start\npass\nundo")
    result = run("check", bad, good, tmp_path / "none.toml", save)
    assert result.exit_code == 1
    assert result.stdout.splitlines() == [
        f"{good}: fine, a Brawl encounter with 2 fighters.",
        f"{save}: fine, a Brawl save with 3 entries.",
    ]
    assert f"{bad}: fighter 2 (Bo): luck: is not a known key" in result.stderr
    assert "none.toml: no such file" in result.stderr
    assert run("check", good, save).exit_code == 0


def test_include_brings_a_party_and_its_options_from_a_path_written_on_windows(tmp_path):
    (tmp_path / "table").mkdir()
    party = 'ruleset = "hero"\ntitle = "Party"\n[options]\nknockback = {}\n[[fighter]]\nname = "Ana"\nplayer = true\n'
    den = 'ruleset = "hero"\ninclude = "table\\bravos.toml"\n[[fighter]]\nname = "Bo"\n'
    for knockback in (True, False):
        (tmp_path / "table" / "Bravos.toml").write_text(party.format(str(knockback).lower()))
        fight = read_encounter(den, "den", tmp_path).fight
        assert (list(fight.fighters), fight.options.knockback) == (["ana", "bo"], knockback)
    assert fight.title != "Party"
    assert read_encounter(den + "[options]\nKnockback = true", "den", tmp_path).fight.options.knockback


@pytest.mark.parametrize(
    ("party", "message"),
    [
        ('ruleset = "hero"', "is for hero, not brawl"),
        ('include = "party.toml"', "includes other files itself"),
        ('[[fighter]]\nname = "Cy"\nluck = 1', "party.toml: fighter 1 (Cy): luck: is not a known key"),
        ('[[fighter]]\nname = "Bo"', "den.toml: fighter 2 (Bo): name: 'Bo' is taken"),
        ("# Tierce save\n", "tierce carry"),
    ],
)
def test_a_bad_include_is_explained(tmp_path, party, message):
    (tmp_path / "party.toml").write_text(party)
    (found,) = faults(f'include = "party.toml"\n{DUEL}', tmp_path)
    assert message in found


def test_text_with_no_folder_opens_no_file():
    found = faults(f'include = "a.toml"\n{DUEL}sheet = "a.gcs"')
    assert ["cannot be read from here" in line for line in found] == [True, True]
