"""Tierce as a stranger gets it: installed by pip, and run outside the checkout."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from tests.benchmarks.terminal import Terminal

ROOT = Path(__file__).parents[2]
PARTS = ("pyproject.toml", "README.md", "tui", "rulesets", "saves")


class Installation:
    """A new environment. It borrows the dependencies, but not this checkout, so the test needs no network."""

    def __init__(self, folder):
        self.folder, self.bin = folder, folder / "env" / "bin"
        venv.create(folder / "env")
        self.site = next((folder / "env" / "lib").glob("python*/site-packages"))
        borrowed = folder / "borrowed"
        borrowed.mkdir()
        for package in Path(sysconfig.get_path("purelib")).iterdir():
            if "tierce" not in package.name:
                (borrowed / package.name).symlink_to(package)
        (self.site / "borrowed.pth").write_text(str(borrowed))
        self.env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}

    def run(self, *command, typed=""):
        done = subprocess.run(command, cwd=self.folder, env=self.env, input=typed, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def install(self, source):
        self.run(self.bin / "python", "-m", "pip", "install", "-q", "--no-deps", "--no-build-isolation", source)

    def screen(self, *arguments):
        return Terminal([self.bin / "tierce", *arguments], env=self.env, cwd=self.folder)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True)
    return next(folder.glob("*.whl"))


def plays_every_sample(tierce):
    names = [line.split()[0] for line in tierce.run(tierce.bin / "tierce", "samples").splitlines()]
    assert {name.split("-")[0] for name in names} == {"gurps", "hero", "sagatafl"}
    for name in names:
        state = json.loads(tierce.run(tierce.bin / "tierce", "run", name, "--json", typed="start\n").splitlines()[-1])
        assert state["round"] == 1
    where = tierce.run(tierce.bin / "python", "-c", "import tierce_saves; print(tierce_saves.__file__)")
    assert Path(where).is_relative_to(tierce.site)


def test_it_runs_from_a_git_url(tmp_path):
    repository = tmp_path / "repository"
    repository.mkdir()
    for part in (*PARTS, ".gitignore"):
        (shutil.copytree if (ROOT / part).is_dir() else shutil.copy)(ROOT / part, repository / part)
    git = ["git", "-C", repository, "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for words in (["init", "-q"], ["add", "."], ["commit", "-qm", "All"]):
        subprocess.run([*git, *words], check=True)
    tierce = Installation(tmp_path)
    tierce.install(f"git+{repository.as_uri()}")
    plays_every_sample(tierce)


def test_it_runs_from_a_wheel_and_takes_in_a_strangers_ruleset(wheel, tmp_path):
    tierce = Installation(tmp_path)
    tierce.install(wheel)
    plays_every_sample(tierce)
    tierce.install(shutil.copytree(ROOT / "tests" / "brawl", tmp_path / "brawl-source"))
    for game in ("brawl", "brawl-ap"):
        with tierce.screen("play", game, "--save", f"{game}.toml") as terminal:
            terminal.wait_for("Encounter")
            terminal.type("add Ana player=yes speed=9\radd Bo grit=3\rstart\rattack bo; none @ 2 6\r")
            terminal.wait_for("The fight is over")
            terminal.type("quit\r")
            assert terminal.wait() == 0
        with tierce.screen("replay", f"{game}.toml") as terminal:
            terminal.wait_for("Encounter")
            terminal.type("end\r")
            terminal.wait_for("-3/3")


def test_the_top_level_holds_only_the_six_parts():
    listed = subprocess.run(["git", "ls-files"], cwd=ROOT, capture_output=True, text=True, check=True).stdout
    assert {path.split("/")[0] for path in listed.splitlines() if path[0] != "."} == {*PARTS, "tests"}
