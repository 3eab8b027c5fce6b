from copy import copy

from tests.screen.terminal import on_screen, playing
from tierce_engine import Action, Order, target_field
from tierce_engine.api.plugins import load_ruleset
from tierce_table.contract.declarations import words_are_distinct_and_explained


@on_screen
async def test_the_cover_hides_everything_until_a_key(gate):
    async with playing(gate) as user:
        await user.press("f4")
        assert "Bandit" not in user.text
        await user.press("x")
        assert "Bandit" in user.text
        assert user.line == ""


@on_screen
async def test_cover_with_a_name_names_the_modifier_and_blanks_nothing(gate):
    async with playing(gate) as user:
        await user.type("cover b2\n")
        await user.sees("mod -2 cover against=bandit2 rolls=ranged")
        assert "Bandit" in user.text


@on_screen
async def test_a_rulesets_own_cover_takes_a_name_and_leaves_the_bare_word_to_the_screen(gate, monkeypatch):
    class CoverOrder(Order):
        target: str = target_field("Whom")

    def resolve(scene, order):
        scene.say(f"{scene[order.target]} is covered.")

    rules = copy(load_ruleset("gurps"))
    rules.actions = (
        *rules.actions,
        Action(name="cover", help="Hold at bay", resolve=resolve, form=CoverOrder, common=True),
    )
    words_are_distinct_and_explained(rules)
    monkeypatch.setattr("tierce_saves.encounter.reading.load_ruleset", lambda name: rules)
    async with playing(gate) as user:
        await user.type("start\n")
        for keys in (["f4"], [*"cover", "enter"], [*"cover ", "enter"]):
            await user.press(*keys)
            assert "Bandit" not in user.text
            await user.press("x")
        await user.type("cover b2\n")
        await user.sees("Bandit 2 is covered")
        user.app.screen.picked("cover")
        await user.press("right", "enter")
        await user.sees("Bandit 3 is covered")
