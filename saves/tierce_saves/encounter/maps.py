"""The `[map]` table of an encounter file."""

from pathlib import Path
from typing import Any

from tierce_engine.api.ruleset import AnyRuleset
from tierce_engine.model.state import AnyFight
from tierce_engine.space.reading import with_map


def with_files_map(rules: AnyRuleset, fight: AnyFight, table: Any, folder: Path | None, notes: list[str]) -> AnyFight:
    return with_map(rules, fight, table)
