"""Checks of what a ruleset ships: its words, its stock fighters and its tactics."""

from collections import Counter

from tierce_engine.api.forms import fields_of
from tierce_engine.api.ruleset import AnyRuleset
from tierce_engine.data.decoding import fold_key
from tierce_engine.data.text import release_of
from tierce_engine.gm.commands import GM_ACTIONS, actions_of
from tierce_engine.gm.roster import enrolled, fighter_keys, read_fighters
from tierce_engine.model.state import AnyFight
from tierce_engine.turns.inputs import PROGRAM
from tierce_saves.encounter.reading import empty_encounter
from tierce_table.commands.registry import in_a_fight
from tierce_table.contract.trial import Trial, samples_of
from tierce_table.simulation import prepare


def _expect(holds: object, fault: str) -> None:
    if not holds:
        raise AssertionError(fault)


def words_are_distinct_and_explained(rules: AnyRuleset) -> None:
    # A shared command that came after the first release gives way to a ruleset's own of that name.
    actions = [*rules.actions, *(action for action in GM_ACTIONS if release_of(action.name) == 1)]
    reserved = [PROGRAM, "force", *(name for name in in_a_fight() if release_of(name) == 1)]
    reserved.remove("cover")  # the screen's takes no words, so `cover NAME` can be a ruleset's
    actions += [actions_of(rules)["pass"]] if all(action.name != "pass" for action in actions) else []
    words = [word for action in actions for word in (action.name, action.key, *action.aliases) if word]
    twice = [word for word, count in Counter(map(fold_key, (*words, *reserved))).items() if count > 1]
    _expect(not twice, f"These words have two meanings: {twice}")
    _expect({"damage", "injure"} <= set(words), "The game master needs `damage` and `injure`.")
    _expect(set(rules.usual_tags) <= set(rules.tags), "`usual_tags` names a tag that is not in `tags`.")
    for action in rules.actions:
        _expect(" " not in action.name, f"'{action.name}' cannot be typed, since it has a space.")
        _expect(action.help and all(f.help for f in fields_of(action.form).values()), f"{action.name} lacks help.")
    for name in rules.samples():
        _expect(name.startswith(f"{rules.name}-"), f"The sample '{name}' should begin with '{rules.name}-'.")


def stock_fighters_load_and_fight(rules: AnyRuleset) -> None:
    """Each reads back from the keys that it is written as, and fights its own double."""
    for stock in rules.stock():
        fight = empty_encounter(rules, stock).fight
        [one] = read_fighters(rules, fight, {"name": "One", "stock": stock, "side": "one"})
        [two] = read_fighters(rules, fight, fighter_keys(rules, fight.options, one) | {"name": "Two", "side": "two"})
        _expect((one.sheet, one.status) == (two.sheet, two.status), f"{stock} changes when written out and read back.")
        if rules.tactics:
            _play_out(rules, stock, enrolled(fight, (one, two)), rules.tactics[0].name, rounds=5)


def tactics_finish_the_samples(rules: AnyRuleset) -> None:
    for name, fight in samples_of(rules).items():
        for tactic in rules.tactics:
            _expect(_play_out(rules, name, fight, tactic.name), f"{name} is a stalemate with the {tactic.name} tactic.")


def _play_out(rules: AnyRuleset, name: str, fight: AnyFight, tactic: str, rounds: int = 200) -> bool:
    """Play with and without a log, which must come to the same. Returns whether the fight was decided."""
    with Trial(rules, name, fight).watched(f"The {tactic} tactic"):
        practice = prepare(rules, fight, 1, [tactic], rounds)
        ending, logged = practice.play(1), practice.journal(1).fight
    _expect(not ending.refused, f"{name}: an order of the {tactic} tactic's was refused: {ending.refused[:1]}")
    same = (logged.fighters, logged.clock) == (ending.fight.fighters, ending.fight.clock)
    _expect(same, f"{name}: the {tactic} tactic's fight goes differently when it is logged.")
    return len(ending.standing) < 2
