from tests.screen.terminal import BLOCK, on_screen, playing


@on_screen
async def test_a_pasted_stat_block_is_shown_for_correction_before_it_is_added(gate):
    async with playing(gate) as user:
        await user.type("paste\n")
        await user.paste(BLOCK)
        await user.press("tab")
        await user.sees("What was understood")
        await user.fill("count", "2\n")
        assert user.fighter("Dock Brute 2").health == (14, 14)


@on_screen
async def test_keys_typed_in_one_burst_pass_through_three_screens_in_order(gate):
    async with playing(gate) as user:
        for key in ("ctrl+p", *"paste", "enter", *"Ogg", "backspace", *"re", "enter"):
            user.post(key)
        user.post_paste(BLOCK.partition("\n")[2])
        for key in ("tab", "end", *"ss", "enter", *"injure ogress 3", "enter"):
            user.post(key)
        await user.sees("11/14")
        assert user.fighter("Ogress").health == (11, 14)


@on_screen
async def test_text_that_is_no_stat_block_is_refused_and_kept(gate):
    async with playing(gate) as user:
        await user.type("paste\n[/]hello")
        await user.click("read it")
        await user.sees("That is not a GURPS stat block")
        assert "[/]hello" in user.text
        await user.click("cancel")
        await user.sees("Encounter")
