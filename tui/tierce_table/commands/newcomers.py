"""What a fighter who joins takes from the table, unless the game master says otherwise."""

from tierce_engine.api.scene import AnyScene, Scene
from tierce_engine.data.decoding import fold_key
from tierce_engine.data.records import changed
from tierce_engine.model.state import Command
from tierce_engine.turns.inputs import Inputs
from tierce_engine.turns.play import Play


def with_usual_keys(scene: AnyScene, add: Command, habit: str) -> Command:
    """A newcomer joins the side of its like, players or NPCs, if they have only one.

    It rolls real dice if that is the table's habit, or if it is a player and all the other players do. Otherwise the
    roll that its player calls out would go unused, and the program's would count.
    """
    trial = Scene(scene.rules, changed(scene.fight, pending=None), scene.seed, quiet=True)
    Play(trial, Inputs(trial)).command(add)
    newcomer = next(one for one in trial.fighters if one.id not in scene)
    like = [one for one in scene.fighters if one.player == newcomer.player]
    usual = {}
    if len(sides := {one.side for one in like}) == 1 and all(one.side != newcomer.side for one in scene.fighters):
        usual["side"] = sides.pop()
    if habit == "all" or (newcomer.player and (habit == "players" or {one.dice for one in like} == {"real"})):
        usual["dice"] = "real"
    keys = add.values.get("keys", {})
    usual = {word: value for word, value in usual.items() if word not in map(fold_key, keys)}
    return changed(add, values={**add.values, "keys": {**keys, **usual}}) if usual else add
