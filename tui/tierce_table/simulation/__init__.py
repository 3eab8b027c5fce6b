"""Practice fights: an encounter played many times by tactics, through the real resolver."""

from tierce_table.simulation.practice import ROUNDS, Practice, prepare
from tierce_table.simulation.report import result_data, result_page
from tierce_table.simulation.runs import FIGHTS, Result, simulate

__all__ = ["FIGHTS", "ROUNDS", "Practice", "Result", "prepare", "result_data", "result_page", "simulate"]
