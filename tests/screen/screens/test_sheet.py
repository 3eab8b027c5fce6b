from tests.screen.terminal import at_the_start, on_screen, playing
from tierce_saves.library import find_encounter


@on_screen
async def test_an_encounter_is_set_up_from_nothing_and_saved_as_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with at_the_start() as user:
        await user.type("new gurps\n")
        await user.type("add guard count=3\nnew Ana\n")
        await user.fill("player", "yes")
        await user.fill("dx", "fast")
        await user.fill("skills", "Rapier=15, Feint (Rapier)=16")
        await user.fill("weapons", "Rapier\n")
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
        await user.fill("st", "15\n")
        assert user.fighter("Bandit 2").health == (12, 15)
        assert user.fighter("Bandit 1").health == (13, 13)
