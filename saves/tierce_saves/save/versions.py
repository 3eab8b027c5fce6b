"""The version of a save: that of Tierce's format, and that of its ruleset."""

from typing import NamedTuple

from tierce_engine.api.ruleset import AnyRuleset
from tierce_engine.data.upgrades import Upgrade

FORMAT_UPGRADES: tuple[Upgrade, ...] = ()
"""The steps from format 1 to the present one, for changes to the engine's own saved fields."""


class Version(NamedTuple):
    format: int = 1
    ruleset: int = 1


def present_format() -> int:
    return 1 + len(FORMAT_UPGRADES)


def present_version(rules: AnyRuleset) -> Version:
    return Version(present_format(), 1 + len(rules.save_upgrades))


def upgrades_between(rules: AnyRuleset, old: Version, new: Version) -> list[Upgrade]:
    return [
        *FORMAT_UPGRADES[old.format - 1 : new.format - 1],
        *rules.save_upgrades[old.ruleset - 1 : new.ruleset - 1],
    ]
