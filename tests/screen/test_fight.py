import pytest
from tierce_saves.saves import read_save
from tierce_table.chair import Chair

from tests.screen.terminal import on_screen, playing, running
from tierce.screen.fight_screen import FightScreen
from tierce.settings import settings_path
from tierce_saves.library import open_fight
from tierce_table.seats import GM, seat_named
from tierce_table.table import Table


@on_screen
async def test_a_duel_is_fought_to_the_finish_by_keys(tmp_path):
    async with playing("gurps-duel", save=tmp_path / "duel.toml") as user:
        await user.type("start\nf\n")
        await user.sees("Isaura feints at Dorn")
        for _ in range(200):
            if user.view.over:
                break
            await user.type("\n" if user.view.question else "a\n")
        await user.sees("The fight is over")
        assert sorted(row.out for row in user.view.fighters) == [False, True]
    assert read_save(tmp_path / "duel.toml")[0].fight.clock.over


@on_screen
async def test_an_attack_with_real_dice_takes_at_most_twelve_keys(gate):
    async with playing(gate) as user:
        await user.type("set ana dice=real\nmod -20 blinded on=b3 rolls=defence\nstart\n")
        user.keys_pressed = 0
        await user.type("a b3\n")
        await user.sees("Ana thrusts at Bandit 3: roll 3d against 15")
        await user.type("11\n\n5\n")
        assert user.keys_pressed <= 12
        assert user.fighter("Bandit 3").health == (13 - (5 - 2) * 2, 13)
        assert user.view.up == "Bandit 1"


@on_screen
async def test_a_repeated_attack_with_program_dice_takes_at_most_three_keys(gate):
    async with playing(gate) as user:
        await user.type("start\nattack b2 @ 16\np\np\np\n")
        user.keys_pressed = 0
        await user.type("a\n\n")
        assert user.keys_pressed <= 3
        assert (user.view.round, user.view.up, user.view.question) == (2, "Bandit 1", None)
        assert "R2 Ana thrusts at Bandit 2" in user.prose


@on_screen
async def test_a_second_enter_does_not_take_a_second_turn(gate):
    async with playing(gate) as user:
        await user.type("start\npass\n\n\n")
        assert user.view.up == "Bandit 1"


@on_screen
async def test_the_modifier_pane_shows_the_arithmetic_of_the_roll_being_typed(gate):
    async with playing(gate, (120, 40)) as user:
        await user.type("start\nmod -1 dim light\nattack b1 deceptive=1")
        await user.sees("12 (74%)")  # 15 - 2 - 1, and 160 of 216 rolls are 12 or less
        assert "Rapier 15" in user.text
        assert "deceptive -2" in user.text
        assert "-1 dim light: everyone's attack" in user.prose
        assert "8 (26%)" in user.text  # Parry 9 - 1


@on_screen
async def test_the_form_and_the_command_line_stay_in_step(gate):
    async with playing(gate) as user:
        await user.type("start\n")
        await user.press("down", "enter", "right")
        assert user.line == "attack bandit2"
        while user.app.screen.form.field.name != "deceptive":
            await user.press("down")
        await user.press("right", "right", "left")
        assert user.line == "attack bandit2 deceptive=1"
        await user.press("escape", "backspace", "2", "down")
        await user.sees("‹ 2 ›")
        await user.press("enter")
        await user.sees("vs 11 (Rapier 15, deceptive -4)")


@on_screen
async def test_a_whole_attack_takes_only_the_mouse(gate):
    async with playing(gate) as user:
        await user.click("start ")
        await user.click("attack ")
        await user.click("Bandit 3  ")
        assert user.line == "attack bandit3"
        await user.click("do it")
        await user.click("none")
        await user.sees("Ana thrusts at Bandit 3")
        assert user.view.up == "Bandit 1"
        await user.click("undo")
        assert user.view.up == "Ana"


@on_screen
async def test_tab_completes_and_up_recalls(gate):
    async with playing(gate) as user:
        await user.type("star")
        await user.press("tab", "enter")
        await user.type("evalu")
        await user.press("tab", "tab", "tab")
        assert user.line == "evaluate bandit2 "
        await user.press("escape", "up")
        assert user.line == "start "


@on_screen
async def test_a_typo_changes_nothing_and_stays_to_be_mended(gate):
    async with playing(gate) as user:
        await user.type("start\n")
        before = user.view
        await user.type("attack b\n")
        await user.sees("'b' could be Bandit 1, Bandit 2 or Bandit 3")
        assert (user.view, user.line) == (before, "attack b")
        await user.press("end", "1", "enter")
        await user.sees("Ana thrusts at Bandit 1")


@on_screen
async def test_undo_by_key_names_what_it_took_back_and_keeps_half_typed_text(gate):
    async with playing(gate) as user:
        await user.type("start\nattack b1; none @ 10 [5]\nnote half")
        await user.press("ctrl+z")
        await user.sees("Took back Ana: attack b1")
        assert (user.fighter("Bandit 1").health, user.line) == ((13, 13), "note half")
        await user.press("ctrl+y")
        assert user.fighter("Bandit 1").health == (7, 13)


@on_screen
async def test_twelve_fighters_fit_the_smallest_screen_and_survive_resizing():
    async with playing("gurps-ambush") as user:
        await user.type("start\nattack")
        for size in ((160, 50), (30, 8), (80, 24)):
            await user.pilot.resize_terminal(*size)
            await user.settle()
        assert len(user.view.fighters) == 12
        assert all(row.name in user.text for row in user.view.fighters)
        assert all(title in user.text for title in ("Encounter", "Modifiers", "Log"))
        assert user.line == "attack"


@on_screen
async def test_in_a_crowd_the_fighter_who_is_up_stays_in_sight(gate):
    async with playing(gate) as user:
        await user.type("add Bandit count=96\nstart\n" + "p\n" * 60)
        assert user.view.up == "Bandit 60"
        assert any(row.startswith("│▶") and "Bandit 60" in row for row in user.rows)


@on_screen
async def test_names_and_notes_are_shown_as_plain_text(gate):
    async with playing(gate, (120, 40)) as user:
        await user.type('set ana name="[/]李[b]"\nnote ')
        await user.paste("[red]x \x1b[2J @click")
        await user.type("\nstart\nattack b1 @ 10\n")
        await user.sees("[/]李[b] hits Bandit 1")
        assert "[red]x [2J @click" in user.prose
        assert "\x1b" not in user.text


@on_screen
async def test_the_log_scrolls_back_to_its_first_entry(gate):
    async with playing(gate) as user:
        await user.type("note the first thing\nstart\n" + "p\n" * 80)
        assert "the first thing" not in user.text
        await user.press(*["pageup"] * 40)
        await user.sees("the first thing")


@on_screen
async def test_help_lists_the_games_actions_and_opens_their_forms(gate):
    async with playing(gate) as user:
        await user.type("start\n")
        await user.press("f1")
        await user.type("evaluate\n")
        assert user.line == "evaluate bandit1"
        assert user.app.screen.form.is_open


@on_screen
async def test_the_cover_hides_everything_until_a_key(gate):
    async with playing(gate) as user:
        await user.press("f4")
        assert "Bandit" not in user.text
        await user.press("x")
        assert "Bandit" in user.text
        assert user.line == ""


@on_screen
async def test_a_fight_resumes_at_its_open_question(gate, tmp_path):
    async with playing(gate, save=tmp_path / "s.toml") as user:
        await user.type("start\nattack b1 @ 10\n")
    async with playing(tmp_path / "s.toml", seed=None) as user:
        await user.sees("Ana hits Bandit 1")
        await user.type("none @ [5]\n")
        assert user.fighter("Bandit 1").health == (7, 13)


@on_screen
async def test_a_players_screen_follows_the_table_without_wiping_what_is_typed(gate):
    table = Table(open_fight(str(gate), 1, None, autosave=False)[0])
    chair = Chair(table, seat_named(table.journal.fight, "Ana"))
    chair.watch = lambda changed: table.listeners.append(lambda n: changed())
    async with running(lambda app: FightScreen(app, chair), guest=True) as user:
        await user.type("attack ba")
        table.send(GM, "start")
        await user.sees("Ana to act")
        assert user.line == "attack ba"
        assert "13/13" not in user.text
        await user.press("escape")
        await user.type("theme light\nimport x.gcs\n")
        await user.sees("There is no action 'import'")
    assert not settings_path().exists()


@on_screen
async def test_the_theme_and_dice_habit_are_remembered_beside_the_users_own_keys(gate):
    settings_path().parent.mkdir(parents=True)
    settings_path().write_text('# mine\n[keys]\nundo = "F9"\n"attack b2" = "ctrl+g"\n')
    async with playing(gate) as user:
        await user.type("theme light\ndice players\n")
    async with playing(gate) as user:
        assert user.app.theme == "light"
        await user.type("start\n")
        await user.press("ctrl+g")
        await user.sees("Ana thrusts at Bandit 2: roll 3d")
        await user.press("ctrl+z")
        assert user.view.question
        await user.press("f9")
        assert not user.view.question
        assert "F9 undo" in user.text
    assert "# mine" in settings_path().read_text()


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("them = 'x'", "Did you mean 'theme'"),
        ("theme = 'plaid'", "no theme 'plaid'"),
        ("keys.undo = 'u'", "not a free key"),
    ],
)
@on_screen
async def test_a_bad_setting_is_reported_and_the_fight_still_opens(gate, text, told):
    settings_path().parent.mkdir(parents=True)
    settings_path().write_text(text)
    async with playing(gate, (200, 30)) as user:
        await user.sees(told)
        assert "Bandit 3" in user.text


@on_screen
async def test_advice_is_one_key_away_and_fills_the_command_line(gate):
    async with playing(gate) as user:
        await user.type("start\nattack b2")
        await user.press("f2")
        await user.sees("Ana against Bandit 2")
        await user.press("down", "enter")
        assert user.app.screen.preview.action
        assert user.app.screen.preview.fields[0].value == "Bandit 2"


@on_screen
async def test_practice_fights_run_from_the_screen_and_leave_the_fight_alone(gate):
    async with playing(gate, (100, 50)) as user:
        before = user.view
        await user.type("simulate 20\n")
        await user.sees("plain")
        await user.press("escape")
        assert user.view == before
