from tests.screen.terminal import BLOCK, on_screen, playing


@on_screen
async def test_the_players_are_carried_into_a_new_fight_with_their_wounds(gate):
    async with playing(gate) as user:
        await user.type("start\ninjure ana 2\nremove bandit\n")
        await user.click("carry")
        await user.sees("After At the gate")
        assert [(row.name, row.health) for row in user.view.fighters] == [("Ana", (9, 11))]
        assert user.view.round == 0


@on_screen
async def test_a_party_is_brought_in_from_another_encounter_file_once(gate):
    async with playing("gurps") as user:
        await user.type(f"import {gate}\n")
        assert [row.name for row in user.view.fighters] == ["Ana", "Bandit 1", "Bandit 2", "Bandit 3"]
        await user.type(f"import {gate}\n")
        await user.sees("Here already: Ana")
        assert len(user.view.fighters) == 4


@on_screen
async def test_a_whole_character_takes_nothing_from_the_stock_fighter_of_its_name(tmp_path):
    (tmp_path / "knight.txt").write_text(BLOCK.replace("Dock Brute", "Knight"))
    for line in (f"import {tmp_path}/knight.txt", f"add sheet={tmp_path}/knight.txt"):
        async with playing("gurps") as user:
            await user.type(f"{line}\n")
            await user.press("escape")
            await user.type("damage knight 3 cr\n")
            assert user.fighter("Knight").health == (11, 14)


@on_screen
async def test_the_dice_habit_covers_the_first_player_who_is_typed_in():
    async with playing("brawl") as user:
        await user.type("dice players\nadd Ana player=yes speed=9\nadd Bo\nstart\nattack\n")
        await user.sees("Ana swings at Bo: roll 2d6")


@on_screen
async def test_a_long_list_of_faults_is_kept_to_read_and_swallows_no_command():
    async with playing("brawl") as user:
        await user.type("add Ana skill=x speed=x grit=x player=x\n")
        await user.sees("and 2 more: type notes")
        await user.type("add Bo\nnotes\n")
        await user.sees("grit: should be a whole number")
        await user.press("escape")
        assert [row.name for row in user.view.fighters] == ["Bo"]
