"""Acting out of turn, with a Held Phase or by Aborting."""

from tierce_engine import Action, Steps
from tierce_hero.state import Fighter, Scene
from tierce_hero.turns.abort import abort, abort_barred
from tierce_hero.turns.dex_ties import roll_for_order
from tierce_hero.turns.hold import stop_holding
from tierce_hero.turns.phases import FULL_PHASE, HALF_PHASE

_DEFENSIVE = ("block", "dodge", "switch")
_NO_DEX_ROLL = (*_DEFENSIVE, "hold", "pass", "levels")  # these go ahead of a declared action without a roll


def may_interrupt(scene: Scene, fighter: Fighter, action: Action) -> bool:
    if action.name == "switch" and not fighter.sheet.powers:
        return False
    if action.name in _DEFENSIVE:
        return not abort_barred(scene, fighter)
    lost_the_dex_roll = fighter.status.recall == "now" and scene.open_actions
    return bool(fighter.status.held) and not lost_the_dex_roll


def rolls_to_interrupt(scene: Scene, fighter: Fighter, action: Action) -> bool:
    return bool(fighter.status.held and _rival(scene, fighter, action))


def _rival(scene: Scene, holder: Fighter, action: Action) -> Fighter | None:
    """The fighter whose declared action a holder must roll to get ahead of, if any."""
    acting = [command.actor for command in scene.open_actions]
    rivals = [who for who in acting if who != holder.id and who in scene]
    return scene[rivals[-1]] if rivals and action.name not in _NO_DEX_ROLL else None


def interrupt_start(scene: Scene, fighter: Fighter, action: Action) -> Steps[None]:
    if fighter.status.held:
        yield from _use_held_phase(scene, fighter, action)
    elif action.name in _DEFENSIVE and not abort_barred(scene, fighter):
        abort(scene, fighter.id)
        scene.update(fighter, halves=HALF_PHASE)
    else:  # the game master has forced it
        scene.update(fighter, halves=fighter.status.halves or FULL_PHASE)


def _use_held_phase(scene: Scene, holder: Fighter, action: Action) -> Steps[None]:
    """To get in ahead of someone's declared action takes the better DEX Roll. A holder who loses acts after it."""
    rival = _rival(scene, holder, action)
    if rival and not (yield from _gets_in_first(scene, holder, rival)):
        scene.update(holder, recall="now", recall_after="")
        scene.end_turn()
        return
    stop_holding(scene, holder.id)
    scene.update(holder, halves=holder.status.held)


def _gets_in_first(scene: Scene, holder: Fighter, rival: Fighter) -> Steps[bool]:
    holder_margin = yield from roll_for_order(scene, holder)
    rival_margin = yield from roll_for_order(scene, rival)
    first = holder_margin > rival_margin
    scene.say(f"{holder} gets in ahead of {rival}." if first else f"{rival} is quicker than {holder}, who acts after.")
    return first
