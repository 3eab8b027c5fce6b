from tests.screen.terminal import at_the_start, on_screen
from tierce_saves.library import saved_fights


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
