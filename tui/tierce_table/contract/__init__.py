"""What Tierce expects of every ruleset, as checks that an author can run from any test runner.

Each check takes the ruleset, plays its samples, and raises `AssertionError` with the lines that show the fault.
"""

from collections.abc import Callable

from tierce_engine.api.ruleset import AnyRuleset
from tierce_table.contract import declarations, mistakes, random_play, resolvers, secrecy, told_numbers, turn_order
from tierce_table.contract.random_lines import mangled, random_line
from tierce_table.contract.random_play import random_play_is_safe

CHECKS: tuple[Callable[[AnyRuleset], None], ...] = (
    mistakes.keys_can_be_given_and_saved,
    mistakes.hooks_are_spelt_right,
    mistakes.every_step_is_yielded_from,
    mistakes.every_tag_is_on_some_roll,
    declarations.words_are_distinct_and_explained,
    declarations.stock_fighters_load_and_fight,
    declarations.tactics_finish_the_samples,
    random_play.random_play_is_safe,
    resolvers.plans_preview_the_rolls_that_are_made,
    resolvers.answers_are_listed,
    secrecy.foes_numbers_stay_secret,
    told_numbers.the_log_keeps_foes_numbers_secret,
    secrecy.secret_modifiers_stay_secret,
    secrecy.a_hidden_foes_turn_stays_secret,
    secrecy.what_is_unseen_on_a_map_stays_secret,
    turn_order.removing_everyone_ends_calmly,
    turn_order.a_latecomer_slots_in,
    turn_order.tied_groups_stay_together,
    turn_order.an_effect_ends_on_the_named_turn,
    turn_order.an_effect_ends_though_its_fighter_left,
    turn_order.a_step_done_again_costs_the_same,
)

__all__ = ["CHECKS", "mangled", "random_line", "random_play_is_safe"]
