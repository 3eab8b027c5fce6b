"""The advisor's sums hold."""

from icepool import d12

from tests.sagatafl.fights import bout, hits
from tierce_sagatafl import RULESET


def advice(fight):
    return RULESET.advise(fight.scene, fight["Asa"], fight["Bram"]).suggestions


def test_the_advisor_counts_the_feints_and_ap_to_each_effect():
    rows = {row.label: row for row in advice(bout({"feint": 4}, fep=1))}
    gain = hits(4).map(lambda scored: (scored >= 1) + (scored >= 4))
    # The mean number of tries is the sum of the chances of still being short after each number of them.
    feints = 1 + sum((tries @ gain).probability("<", 4) for tries in range(1, 40))
    fumble = d12.highest(4).map(lambda top: min(6, 8 - top) if top < 7 else 0).mean()
    assert rows["Blind I"].note == f"{float(feints):.1f} Feints, {float(feints * (8 + fumble) + 8):.0f} AP in all"
    assert rows["Blind I"].chance == hits(4).probability(">", 0)
    assert rows["Set Up Disarm I"].chance == (hits(5, 7) - hits(4)).probability(">", 0)


def test_the_advisor_ranks_every_effect_and_a_plain_attack():
    rows = advice(bout({"disarm": 0}, fep=3))
    assert len(rows) == 22
    assert [row.chance for row in rows] == sorted((row.chance for row in rows), reverse=True)
    assert (rows[0].note, rows[0].typed.split()[:2]) == ("now, 8 AP", ["collect", "confuse-1"])
    assert {row.note for row in rows if not row.typed} == {"needs the skill", "needs a cutting weapon"}


def test_the_advisor_knows_that_a_blind_foe_gives_no_points():
    rows = {row.label: row for row in advice(bout(fep=5).type("collect blind-1 bram @ 1s"))}
    assert rows["Trip I"].note == "no FEP can be earned now"


def test_the_advisor_offers_no_disarm_against_empty_hands():
    fight = bout(fep=6).type("disarm bram @ 2s f-1")
    advice = RULESET.advise(fight.scene, fight["Asa"], fight["Bram"])
    disarms = [one for one in advice.suggestions if "Disarm" in one.label]
    assert [(one.chance, one.note) for one in disarms] == [(0, "the foe holds no weapon")] * 2
