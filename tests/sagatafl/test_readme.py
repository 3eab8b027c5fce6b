"""The README's examples work as written."""

import re
from importlib.resources import files

from tierce_sagatafl import RULESET
from tierce_table.testing import Fight

README = (files("tierce_sagatafl") / "README.md").read_text(encoding="utf-8")


def test_the_round_plays_as_its_comments_say():
    script = re.search(r"```\n(start .*?)```", README, re.DOTALL)[1]
    fight = Fight(RULESET.samples()["sagatafl-duel"]).type(*script.splitlines())
    assert (fight.view().round, fight["Ketil"].status.prone, fight.notices) == (2, True, [])
    assert all(roll["typed"] for roll in fight.rolls)


def test_the_sheet_and_the_options_load():
    fighter, options = re.findall(r"```toml\n(.*?)```", README, re.DOTALL)
    fight = Fight(f'ruleset = "sagatafl"\n{options}\n{fighter}')
    assert fight["Asa"].status.held == "Dagger"
    assert {"trip-3", "dazzle", "unhat"} <= set(fight.scene.options.collectable)
