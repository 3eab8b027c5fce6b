import json

from tests.screen.terminal import at_the_start, on_screen, playing
from tierce_saves.library import find_encounter, saved_fights

BLOCK = """Dock Brute
ST 14; DX 11; IQ 9; HT 12.
Will 10; Per 10; Speed 5.75; Dodge 8; Move 5.
Club (12): 2d+1 crushing. Reach 1.
Skills: Broadsword-12.
"""


async def fill(user, key, text):
    screen = user.app.screen
    place = [field.key for field in screen.draft.fields].index(key)
    await user.press(*["down"] * ((place - screen.pane.at) % len(screen.draft.fields)))
    await user.type(text)


@on_screen
async def test_a_sample_opens_from_the_start_screen_and_is_there_to_resume_next_time():
    async with at_the_start() as user:
        await user.type("quay\n")
        await user.type("start\npass\npass\nquit\n")
    async with at_the_start() as user:
        await user.sees("GURPS · round 2")
        await user.press("enter")
        await user.sees("Round 2")


@on_screen
async def test_a_bad_file_is_explained_on_the_start_screen(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bad.toml").write_text('ruleset = "gurps"\n[[fighter]]\nname = "Bo"\nskils = {}\n')
    async with at_the_start() as user:
        await user.click("Open a file")
        await user.click("bad.toml")
        await user.sees("Did you mean 'skills'?")
    assert saved_fights() == []


@on_screen
async def test_an_encounter_is_set_up_from_nothing_and_saved_as_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with at_the_start() as user:
        await user.type("new gurps\n")
        await user.type("add guard count=3\nnew Ana\n")
        await fill(user, "player", "yes")
        await fill(user, "dx", "fast")
        await fill(user, "skills", "Rapier=15, Feint (Rapier)=16")
        await fill(user, "weapons", "Rapier\n")
        await user.sees("dx: should be a whole number, not 'fast'")
        await user.type("15\nsave gate\nstart\n")
        assert user.view.up == "Ana"
        await user.type("feint g1")
        await user.sees("Feint (Rapier) 16")
    fighters = find_encounter("gate.toml").fight.fighters.values()
    assert [(one.name, one.side) for one in fighters] == [
        *((f"Guard {n}", "foes") for n in (1, 2, 3)),
        ("Ana", "party"),
    ]


@on_screen
async def test_a_sheet_is_edited_mid_fight_and_keeps_its_wounds(gate):
    async with playing(gate) as user:
        await user.type("start\ninjure b2 3\nedit b2\n")
        await fill(user, "st", "15\n")
        assert user.fighter("Bandit 2").health == (12, 15)
        assert user.fighter("Bandit 1").health == (13, 13)


@on_screen
async def test_a_pasted_stat_block_is_shown_for_correction_before_it_is_added(gate):
    async with playing(gate) as user:
        await user.type("paste\n")
        await user.paste(BLOCK)
        await user.press("tab")
        await user.sees("What was understood")
        await fill(user, "count", "2\n")
        assert user.fighter("Dock Brute 2").health == (14, 14)


@on_screen
async def test_a_character_file_is_imported_through_the_file_picker(gate, tmp_path, monkeypatch):
    scores = {"st": 12, "dx": 12, "iq": 10, "ht": 11, "hp": 14, "basic_speed": 5.75}
    attributes = [{"attr_id": name, "calc": {"value": value}} for name, value in scores.items()]
    (tmp_path / "party").mkdir()
    sheet = {"version": 5, "id": "A1", "profile": {"name": "Zoë"}, "attributes": attributes}
    (tmp_path / "party" / "my zoë.gcs").write_text(json.dumps(sheet))
    monkeypatch.chdir(tmp_path)
    async with playing(gate) as user:
        await user.click("import")
        await user.type("party\n")
        await user.press("enter")
        await user.press("escape")
        assert user.fighter("Zoë").health == (14, 14)


@on_screen
async def test_an_option_is_switched_from_its_page():
    async with playing("hero-duel") as user:
        table = user.app.screen.desk.table
        before = table.scene.options.knockback
        await user.type("options\n")
        await user.type("knockback\n")
        assert table.scene.options.knockback is not before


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
async def test_a_fight_that_was_only_looked_at_leaves_no_save():
    async with playing("gurps-duel") as user:
        await user.type("help\n")
        assert len(saved_fights()) == 1
    assert saved_fights() == []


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
