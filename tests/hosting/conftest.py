import tempfile

import pytest

from tests.hosting.club import Club


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    with tempfile.TemporaryDirectory(dir="/tmp") as sockets:  # a socket's path must be short
        monkeypatch.setenv("TIERCE_SOCKETS", sockets)
        for name in ("DATA", "CONFIG", "STATE", "CACHE"):
            monkeypatch.setenv(f"XDG_{name}_HOME", str(tmp_path / name.lower()))
        monkeypatch.chdir(tmp_path)
        yield


@pytest.fixture
def club(tmp_path):
    club = Club(tmp_path)
    yield club
    club.close()
