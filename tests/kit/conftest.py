import os
import tomllib
from functools import partial

import pytest

from tests.cli.program import spawn
from tests.kit.games import loaded, written


@pytest.fixture
def game(tmp_path, monkeypatch):
    return partial(loaded, tmp_path, monkeypatch)


@pytest.fixture
def installed(tmp_path):
    """Makes a changed template look installed, by its own entry point, and returns a `tierce` that finds it."""

    def install(*changes):
        folder = written(tmp_path, *changes)
        points = tomllib.loads((folder / "pyproject.toml").read_text())["project"]["entry-points"]["tierce.rulesets"]
        info = folder / "tierce_embers-1.dist-info"
        info.mkdir()
        (info / "METADATA").write_text("Metadata-Version: 2.1\nName: tierce-embers\nVersion: 1\n")
        (info / "entry_points.txt").write_text(f"[tierce.rulesets]\nembers = {points['embers']}\n")
        return partial(spawn, env=os.environ | {"PYTHONPATH": str(folder)})

    return install
