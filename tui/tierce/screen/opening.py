"""From a history to the screen that plays it."""

from tierce_saves.journal import Journal
from tierce_table.chair import Chair
from tierce_table.drafts import Desk

from tierce.screen.app import TierceApp
from tierce.screen.fight_screen import FightScreen
from tierce_table.table import Table


def fight_screen(app: TierceApp, journal: Journal) -> FightScreen:
    chair, habit = Chair(Table(journal)), app.settings.dice
    chair.table.dice_habit = habit
    fighters = journal.fight.fighters.values()
    # The habit is for a new fight whose file says nothing about dice.
    undecided = len(journal.places) == 1 and all(fighter.dice == "program" for fighter in fighters)
    if undecided and any(habit == "all" or (habit == "players" and fighter.player) for fighter in fighters):
        chair.send(f"set {habit} dice=real")
    return FightScreen(app, chair, Desk(chair.table))
