"""The Tierce engine. What this module exports is all that a ruleset may use, and it stays compatible."""

from tierce_engine.api.common import ask_skill, self_target_refusal
from tierce_engine.api.fields import (
    Choice,
    choice_field,
    flag_field,
    number_field,
    target_field,
    targets_field,
    text_field,
)
from tierce_engine.api.forms import Action, Odds, Order, Plan
from tierce_engine.api.ruleset import Advice, Imported, Nothing, Ruleset, Suggestion, Summary, Tactic
from tierce_engine.api.scene import Scene
from tierce_engine.data.decoding import fold_key, keys_of
from tierce_engine.data.errors import Fault, Refusal
from tierce_engine.data.limits import NESTING
from tierce_engine.data.records import changed, key
from tierce_engine.data.shorthand import Keys
from tierce_engine.data.text import added_in, fold, hint, items_in, listing, pick, plain, plain_dashes, short
from tierce_engine.data.upgrades import Upgrade
from tierce_engine.model.dice import Dice, RollUnder, Sum, Throw
from tierce_engine.model.log import EVERYONE, GM_ONLY
from tierce_engine.model.modifiers import FIRST_USE, Modifier, Value
from tierce_engine.model.state import Command, Fighter
from tierce_engine.model.steps import DEFENCE, Answer, Ask, Option, Roll, Rolled, Steps, ask, roll
from tierce_engine.turns.schedules import PhaseSchedule, PointSchedule, set_points, spend_points

__all__ = [
    "DEFENCE",
    "EVERYONE",
    "FIRST_USE",
    "GM_ONLY",
    "NESTING",
    "Action",
    "Advice",
    "Answer",
    "Ask",
    "Choice",
    "Command",
    "Dice",
    "Fault",
    "Fighter",
    "Imported",
    "Keys",
    "Modifier",
    "Nothing",
    "Odds",
    "Option",
    "Order",
    "PhaseSchedule",
    "Plan",
    "PointSchedule",
    "Refusal",
    "Roll",
    "RollUnder",
    "Rolled",
    "Ruleset",
    "Scene",
    "Steps",
    "Suggestion",
    "Sum",
    "Summary",
    "Tactic",
    "Throw",
    "Upgrade",
    "Value",
    "added_in",
    "ask",
    "ask_skill",
    "changed",
    "choice_field",
    "flag_field",
    "fold",
    "fold_key",
    "hint",
    "items_in",
    "key",
    "keys_of",
    "listing",
    "number_field",
    "pick",
    "plain",
    "plain_dashes",
    "roll",
    "self_target_refusal",
    "set_points",
    "short",
    "spend_points",
    "target_field",
    "targets_field",
    "text_field",
]
