"""Stun, and recovering from it (B419-423)."""

from tierce_engine import Modifier, Roll, Steps, roll
from tierce_gurps.combat.rolls import attribute_roll
from tierce_gurps.feint.effects import lose_feints
from tierce_gurps.state import Fighter, Scene


def stun(scene: Scene, who: Fighter) -> None:
    interrupt_maneuver(scene, scene.update(who, stunned=True, recovering=False))


def interrupt_maneuver(scene: Scene, who: Fighter) -> None:
    """Stun, or anything as bad, ends whatever the victim was in the middle of."""
    victim = scene.update(who, attacks_left=0, focus="", evaluate=0, aim=0, casting=None)
    if victim.status.maneuver in ("wait", "evaluate", "aim", "concentrate"):
        scene.update(who, maneuver="nothing", option="")
    lose_feints(scene, who, f"{who} is stunned")


def lose_turn(scene: Scene, fighter: Fighter) -> Steps[None]:
    """The turn of a stunned or dazed fighter."""
    status = fighter.status
    if status.dazed:
        scene.update(fighter, dazed=False)
    if not (status.stunned or status.surprised):
        scene.say(f"{fighter} is dazed, and does nothing.")
        return
    rolled = yield from roll(_recovery_roll(scene, fighter))
    lead = f"{fighter} is stunned"
    if rolled.success:
        scene.say_roll(lead, rolled, "and recovers", cover=f"{lead}, and recovers.")
        # One who has both kinds of stun shakes off the physical kind first.
        scene.update(fighter, stunned=False, surprised=status.surprised and status.stunned, recovering=True)
    else:
        scene.say_roll(lead, rolled, "and stays so", cover=f"{lead}.")


def _recovery_roll(scene: Scene, fighter: Fighter) -> Roll:
    """HT; or for mental stun IQ, at +6 with Combat Reflexes."""
    if fighter.status.stunned:
        return attribute_roll(scene, fighter, "ht", "recovery", "rolls against stun")
    reflexes = Modifier("combat reflexes", 6 if fighter.sheet.derived.combat_reflexes else 0)
    return attribute_roll(scene, fighter, "iq", "recovery", "rolls against stun", reflexes)
