"""`tierce rulesets --new`: a small working game, written from the files beside this one."""

import re
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from string import Template

from tierce_engine.api.plugins import ruleset_names
from tierce_engine.data.errors import Refusal
from tierce_engine.data.text import fold, short
from tierce_saves.files import cause_of

_FILES = {
    "pyproject.toml.in": "pyproject.toml",
    "README.md.in": "README.md",
    "rules.py.in": "$package/__init__.py",
    "ambush.toml.in": "$package/samples/$name-ambush.toml",
    "test_rules.py.in": "tests/test_rules.py",
}


def write_game(name: str, parent: Path) -> Path:
    """Write the game into a new folder, and return that. Nothing that exists is overwritten."""
    if not re.fullmatch(r"[a-z][a-z0-9]*(-[a-z0-9]+)*", name) or len(name) > 40:
        raise Refusal(f"'{short(name)}' cannot name a game. Use up to 40 small letters, digits and hyphens: iron-age.")
    package, folder = f"tierce_{name.replace('-', '_')}", parent / f"tierce-{name}"
    if folder.exists():
        raise Refusal(f"{folder} already exists. Choose another name, or move it.")
    if fold(name) in map(fold, ruleset_names()) or find_spec(package):
        raise Refusal(f"The name '{name}' is taken by something that is installed. Choose another.")
    words = {"name": name, "package": package, "title": name.replace("-", " ").title()}
    try:
        folder.mkdir()
        for source, target in _FILES.items():
            path, text = folder / Template(target).substitute(words), (files(__name__) / source).read_text("utf-8")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(Template(text).substitute(words), encoding="utf-8")
    except OSError as error:
        raise Refusal(f"{folder} cannot be written: {cause_of(error)}") from None
    return folder
