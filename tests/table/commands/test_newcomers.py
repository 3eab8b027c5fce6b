from tests.table.fights import ambush


def test_a_player_who_joins_rolls_real_dice_if_the_other_players_do():
    fight = ambush(
        "add Cy player=yes", "set players dice=real", "add Di player=yes", "add Ed", "add Fay pc=1 dice=program"
    )
    assert [fight[name].dice for name in ("Di", "Ed", "Fay")] == ["real", "program", "program"]
    assert ambush("add Cy player=yes")["Cy"].dice == "program"


def test_a_newcomer_joins_the_one_side_of_its_like():
    fight = ambush("set bandit side=gang", "add Sniper", "add Wolf side=wild", "add Crow")
    assert [fight[name].side for name in ("Sniper", "Wolf", "Crow")] == ["gang", "wild", "foes"]
