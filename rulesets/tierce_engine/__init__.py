"""The Tierce engine. What this module exports is all that a ruleset may use, and it stays compatible."""

from tierce_engine.common import ask_skill, self_target_refusal
from tierce_engine.dice import Dice, RollUnder, Sum, Throw
from tierce_engine.errors import Fault, Refusal
from tierce_engine.forms import (
    Action,
    Choice,
    Odds,
    Order,
    Plan,
    choice_field,
    flag_field,
    number_field,
    target_field,
    targets_field,
    text_field,
)
from tierce_engine.limits import NESTING
from tierce_engine.lines import EVERYONE, GM_ONLY
from tierce_engine.modifiers import FIRST_USE, Modifier, Value
from tierce_engine.reading import fold_key, keys_of
from tierce_engine.records import changed, key
from tierce_engine.ruleset import Advice, Imported, Nothing, Ruleset, Suggestion, Summary, Tactic
from tierce_engine.scene import Scene
from tierce_engine.schedules import PhaseSchedule, PointSchedule, set_points, spend_points
from tierce_engine.shorthand import Keys
from tierce_engine.state import Command, Fighter
from tierce_engine.steps import DEFENCE, Answer, Ask, Option, Roll, Rolled, Steps, ask, roll
from tierce_engine.upgrades import Upgrade
from tierce_engine.words import fold, hint, items_in, listing, pick, plain, plain_dashes, short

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
