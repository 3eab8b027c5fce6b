"""Roll-over checks, and the turns of a game that has them."""

from fractions import Fraction

import pytest

import tierce_engine as t
from tests.kit.games import ambush
from tierce.panes.modifiers import preview_rows
from tierce_engine.model.modifiers import reckon
from tierce_table.views.messages import OddsRow, Preview
from tierce_table.views.transcript import page_text, question_text


@pytest.fixture
def fight(game):
    return ambush(game())


def test_a_bonus_raises_the_chance(fight):
    before = fight.preview("strike goblin1").rolls[0]
    after = fight.type("mod +2 bless on=ana").preview("strike goblin1").rolls[0]
    assert (before.target, before.percent, after.target, after.percent) == ("+8 vs AC 14", 75, "+10 vs AC 14", 85)


@pytest.mark.parametrize("typed", ["20", "[12]", "=12"])
def test_a_face_or_a_total_may_be_typed(fight, typed):
    assert "12+8 = 20 vs AC 14, a hit" in fight.type(f"strike goblin1 @ {typed} 1").log()


def test_a_total_that_the_dice_cannot_give_is_refused(fight):
    with pytest.raises(t.Refusal, match="gives 9 to 28"):
        fight.type("strike goblin1 @ 5")


def test_twin_armour_classes_look_the_same_to_a_player(game):
    def seen(ac):
        fight = ambush(game(), f"set goblin ac={ac}", "set ana dice=real", "mod +1 cover on=goblin rolls=ac")
        preview = fight.preview("strike goblin1", "Ana")
        return preview, fight.type("strike goblin1", "[12]", "2", by="Ana").seen_by("Ana")

    assert seen(11) == seen(17)


def test_a_players_total_goes_by_the_bonus_that_the_player_knows(fight):
    fight.type("set ana dice=real", "mod -3 curse on=ana secret")
    assert fight.preview("strike goblin1", "Ana").rolls[0].target == "+8 vs AC ?"
    fight.type("strike goblin1 @ 20 1", by="Ana")
    assert "12+5 = 17 vs AC ? (Attack 8, curse -3), a hit" in fight.log("Ana")


@pytest.mark.parametrize(
    ("dice", "target", "twentieths"),
    [
        (t.RollOver(1, 20, 8), 14, (0, 5, 15, 0)),
        (t.RollOver(1, 20, 0, naturals="decide"), 30, (1, 18, 0, 1)),
        (t.RollOver(1, 20, 8, critical_by=10, naturals="shift"), 14, (1, 4, 10, 5)),
        (t.RollOver(1, 20, 0, critical_by=10, naturals="shift"), 30, (19, 1, 0, 0)),
    ],
)
def test_degrees_of_success(dice, target, twentieths):
    roll = t.Roll("ana", "attack", "", dice, t.Value("AC", target, (), target))
    assert tuple(roll.degrees.values()) == tuple(Fraction(n, 20) for n in twentieths)
    assert roll.chance == Fraction(sum(twentieths[2:]), 20)


def test_only_the_best_bonus_and_worst_penalty_of_a_kind_count():
    typed = [("status", 1), ("status", 2), ("status", -1), ("status", -3), ("item", 1), ("item", 1)]
    modifiers = [t.Modifier("", add, kind=kind, best_and_worst=True) for kind, add in typed]
    assert reckon("", 10, [*modifiers, t.Modifier("", 4)], lambda n, by: n).total == 10 + 2 - 3 + 1 + 4


def test_a_modifier_ends_after_the_roll_that_used_it(fight):
    log = fight.type("mod +1 luck on=ana until=use", "strike goblin1 @ [12] 1").log()
    assert log.index("a hit") < log.index("ends: used") < log.index("takes 1")


def test_a_latecomer_rolls_initiative_and_may_split_a_group(fight):
    fight.type("add Wolf @ 7")
    assert [row.name for row in fight.view().fighters] == ["Ana", "Goblin 1", "Wolf", "Goblin 2"]


def test_a_group_order_fills_each_members_turn_and_shares_its_dice(fight):
    fight.type("pass", "goblin: strike ana @ [2] [3] [4] [5]")
    attacks = [(roll["by"], roll["total"]) for roll in fight.rolls if roll["kind"] == "attack"]
    assert attacks == [("Goblin 1", 5), ("Goblin 1", 6), ("Goblin 2", 7), ("Goblin 2", 8)]
    assert (fight.up, dict(fight.scene.fight.queued)) == ("Ana", {})


def test_a_group_order_goes_on_after_a_question(fight):
    fight.type("set goblin dice=real", "pass", "goblin: strike ana", "[2]", "[3]", "[4]", "[5]")
    assert (fight.up, len(fight.targets("attack"))) == ("Ana", 4)


DYING = """
class Dying(Rules):
    def keeps_fight_going(self, scene, fighter):
        return self.is_out(fighter) and scene.clock.round < 3

    def round_start(self, scene):
        scene.update("ana", actions=0)


RULESET = Dying()
"""


def test_play_goes_on_while_the_game_says_so(game):
    fight = ambush(game(more=DYING), "injure goblin1 9", "injure goblin2 9", "pass")
    assert (fight.view().over, fight.up) == (False, "Ana")
    assert fight.type("pass").view().over


def test_an_option_with_no_roll_shows_its_figure(game):
    asks = '    yield from t.ask(t.Ask(order.actor, "x", "How?", (t.Option("low", figure="+2"), t.Option("no"))))\n'
    fight = ambush(game(("    shield =", f"{asks}    shield =")), "guard")
    assert question_text(fight.question) == "? How? [low* (+2), no]"


def test_a_narrow_odds_chart_names_every_result():
    spread = {"critical failure": 5.0, "failure": 45.0, "critical success": 50.0}
    rows = preview_rows(Preview(odds=(OddsRow("Hits", 50.0, spread),)), 30)
    assert ["".join(span.text for span in row).split()[1:] for row in rows[1:]] == [
        ["critical", "failure", "5%"],
        ["failure", "45%"],
        ["critical", "success", "50%"],
    ]


def test_advice_that_assumes_nothing_has_no_heading_for_it(game):
    advises = '    def advise(self, *_):\n        return t.Advice("To hit", ())\n\n    def outward'
    page = ambush(game(("    def outward", advises)), "advise").reply.page
    assert [section.heading for section in page.sections] == ["To hit"]


def test_help_offers_only_what_the_game_takes(fight):
    text = "\n".join(page_text(fight.type("help").reply.page))
    assert "strike bo @ 11" in text
    refused = ("attack bo", "by3", "out of turn", "defence=", "heal", "advise", "will-2", "; none")
    assert [word for word in refused if word in text] == []
