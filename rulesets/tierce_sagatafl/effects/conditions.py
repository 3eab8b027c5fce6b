"""The conditions that an effect can cause. Blind and Confused are the states that a Feint Collects."""

from tierce_engine import Condition
from tierce_sagatafl.combat.conditions import BLIND, CONFUSE_I, CONFUSED, STUNNED

CONDITIONS = {
    BLIND: Condition("As a Collected Blind: attacks, defences and Feints are harder, and Steps only (house rule)"),
    CONFUSED: Condition(f"As Confuse I: all but Steps and Reactions cost ×{CONFUSE_I} AP"),
    STUNNED: Condition("Loses its AP and its Bank, and gets no more while it lasts (house rule)"),
}
