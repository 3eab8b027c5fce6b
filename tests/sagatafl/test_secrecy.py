"""Twin fights that differ only in a secret look the same to a player."""

import pytest

from tests.sagatafl.fights import bout, notes

TRICKSTER = {"skills": {"Broadsword": 4, "Feint": 7, "Power Strike": 3}}


def seen(line, bram=None, fep=0, options=None):
    fight = bout({}, TRICKSTER | (bram or {}), options=options)
    fight.type(f"set bram ap=50 fep.asa={fep}", "wait round", line)
    return fight.seen_by("Asa")


@pytest.mark.parametrize("twin", ["feint asa @ f-1", "feint asa @ f-3", "collect blind-1 asa @ f-1"])
def test_a_foes_feint_shows_nothing_of_its_result(twin):
    assert seen("feint asa @ 5s", fep=5) == seen(twin, fep=5)


def test_a_successful_effect_does_show():
    assert seen("collect blind-1 asa @ 1s", fep=5) != seen("collect blind-1 asa @ f-1", fep=5)


def test_a_set_up_does_not_show():
    assert seen("collect power-strike-1 asa @ 2s", fep=4) == seen("power-strike asa @ 2s")


def test_a_defender_is_not_told_the_attacks_successes_unless_the_table_rolls_openly():
    assert seen("attack asa @ 1s") == seen("attack asa @ 4s")
    previews = [bout().type("wait", f"attack asa @ {n}s").preview("dodge", "Asa") for n in (1, 4)]
    assert previews[0] == previews[1]
    assert previews[0].rolls
    fight = bout(options={"open_rolls": True}).type("wait", "attack asa @ 4s")
    assert "with 4S" in fight.view("Asa").question.prompt


@pytest.mark.parametrize("penalty", [2, 7])
def test_a_secret_modifier_stays_out_of_a_players_defences(penalty):
    def asked(*lines):
        return bout().type(*lines, "wait", "attack asa @ 1s").view("Asa").question

    assert asked(f"mod +{penalty} curse on=asa secret") == asked()


def test_previews_and_advice_do_not_depend_on_the_foes_sheet_points_or_ap():
    def previews(bram, change):
        fight = bout({}, bram, fep=9).type(change)
        lines = ("attack bram", "collect trip-1 bram", "collect shift-2 bram", "disarm bram", "walk bram away")
        return (
            [fight.preview(line, "Asa") for line in lines],
            fight.view("Asa"),
            fight.type("advise bram", by="Asa").reply,
        )

    mighty = {"armour": 9, "hardiness": 8, "balance": 9, "skill": 12, "casual_perception": 7, "speed": 5}
    plain = previews({}, "set bram ap=0")
    assert plain == previews(mighty, "set bram ap=30 fep=7")
    assert [roll.title for roll in plain[0][0].rolls] == ["Asa attacks Bram"]
    assert "No defence is expected" not in plain[0][0].notes


def test_feint_points_show_to_their_own_side_only():
    fight = bout({}, {"player": True, "side": "rivals"}, fep=3)
    assert (notes(fight, "Asa", "Asa"), notes(fight, "Asa", "Bram")) == (("3 FEP on Bram",), ())


def test_a_hidden_fighter_leaves_no_trace_in_initiative():
    assert "Cato" not in str(bout({}, {}, {"name": "Cato", "hidden": True}).seen_by("Asa"))


def test_an_attackers_summary_does_not_betray_the_foes_armour():
    def counted(armour):
        journal = bout({}, {"armour": armour}).type("attack bram; none @ 1s 6").table.journal
        tallies = [line.facts for line in journal.entry(journal.head).lines if line.facts.get("event") == "tally"]
        return [facts["damage"] for facts in tallies if "damage" in facts]

    assert counted(2) == counted(3) == [6]


@pytest.mark.parametrize(("strike", "rolls"), [("critical", ("1s 7", "2s 5")), ("precise", ("f-1 8", "1s 5"))])
def test_a_victim_does_not_learn_how_well_a_strike_was_rolled(strike, rolls):
    def struck(dice):
        fight = bout({"armour": 4}, {f"{strike}_strike": 3}).type("wait", f"{strike}-strike asa; none @ 1s {dice}")
        assert fight["Asa"].status.wounds == 1
        return fight.seen_by("Asa")

    assert struck(rolls[0]) == struck(rolls[1])
