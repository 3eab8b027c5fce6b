"""`tierce rulesets` and `tierce samples`, among plug-ins that misbehave."""

import os

import pytest

from tests.cli.program import invoke, spawn

GOOD = "from tierce_brawl import Brawl\nclass Game(Brawl):\n    name = {name!r}\n    {more}\nRULESET = Game()\n"
PLUGINS = {
    "crashes": ("crashes", "raise RuntimeError('no dice')"),
    "exits": ("exits", "raise SystemExit(3)"),
    "future": ("future", GOOD.format(name="future", more="contract = 2")),
    "impostor": ("gurps", GOOD.format(name="gurps", more="title = 'Impostor'")),
    "misnamed": ("misnamed", GOOD.format(name="other", more="pass")),
    "number": ("number", "RULESET = 7"),
    "sampleless": ("sampleless", GOOD.format(name="sampleless", more="def samples(self): raise OSError('lost')")),
    "scribbler": ("scribbler", GOOD.format(name="scribbler", more="def samples(self): return {'scribbler-a': '= ='}")),
    "twin_a": ("twin", GOOD.format(name="twin", more="pass")),
    "twin_b": ("twin", GOOD.format(name="twin", more="pass")),
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    for package, (name, source) in PLUGINS.items():
        (folder / f"plug_{package}.py").write_text(source)
        info = folder / f"{package}-1.dist-info"
        info.mkdir()
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {package}\nVersion: 1\n")
        (info / "entry_points.txt").write_text(f"[tierce.rulesets]\n{name} = plug_{package}:RULESET\n")
    return folder


@pytest.fixture
def among_them(site):
    path = os.pathsep.join((str(site), os.environ["PYTHONPATH"]))
    return lambda *arguments: spawn(*arguments, env=os.environ | {"PYTHONPATH": path})


def test_each_bad_plug_in_is_reported_and_the_others_still_load(among_them):
    result = among_them("rulesets")
    for words in (
        "'crashes' from crashes failed to load (RuntimeError: no dice)",
        "'exits' from exits failed to load",
        "wants contract version 2, and this Tierce has version 1",
        "'gurps' is claimed by tierce and impostor",
        "calls itself 'other'",
        "'number' from number is not an instance",
        "'twin' is claimed by twin_",
        "'sampleless' has samples that cannot be read (OSError: lost)",
        "'scribbler' has samples that cannot be read",
    ):
        assert words in result.stderr
    listed = dict(line.split(maxsplit=1) for line in result.stdout.splitlines())
    assert (result.returncode, listed["gurps"], listed["brawl"], "twin" in listed) == (0, "GURPS", "Brawl", False)


def test_the_other_games_samples_are_still_listed(among_them):
    result = among_them("samples")
    assert (result.returncode, "Traceback" in result.stderr) == (0, False)
    assert "Closing time" in result.stdout


def test_opening_a_broken_game_says_why(among_them, tmp_path):
    (tmp_path / "fight.toml").write_text('ruleset = "crashes"')
    result = among_them("run", tmp_path / "fight.toml")
    assert (result.returncode, result.stderr.count("\n"), "no dice" in result.stderr) == (1, 1, True)


def test_a_printed_sample_is_an_encounter_file(tmp_path):
    (tmp_path / "mine.toml").write_text(invoke("samples", "brawl-tavern").stdout)
    assert "Thug 2" in invoke("run", tmp_path / "mine.toml").stdout
    assert "Did you mean 'brawl-tavern'" in invoke("samples", "brawl-tavren").stderr
