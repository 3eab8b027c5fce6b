import pytest

AMBUSH = """
ruleset = "gurps"
title = "At the gate"

[[fighter]]
name = "Ana"
player = true
st = 11
dx = 13
ht = 12
skills = { Rapier = 15 }
weapons = [{ name = "Rapier", skill = "Rapier", damage = "thr+1 imp", parry = "0F" }]

[[fighter]]
name = "Bandit"
count = 3
st = 13
dx = 11
dr = 2
skills = { Broadsword = 12 }
weapons = [{ name = "Broadsword", skill = "Broadsword", damage = "sw+1 cut" }]
"""


@pytest.fixture(autouse=True)
def unicode_locale(monkeypatch):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")


@pytest.fixture
def gate(tmp_path):
    """Ana (Rapier 15, 1d impaling, Parry 10) against three bandits (HP 13, DR 2, Broadsword 12, Parry 9)."""
    path = tmp_path / "gate.toml"
    path.write_text(AMBUSH)
    return path
