"""Going down, and the rolls that keep a badly hurt or exhausted fighter up (B419-423, B426)."""

from tierce_engine import Modifier, Steps, roll
from tierce_gurps.combat.grappling.grips import let_go
from tierce_gurps.combat.moments import remind_gm
from tierce_gurps.combat.rolls import attribute_roll
from tierce_gurps.feint.effects import lose_feints
from tierce_gurps.state import Fighter, Scene, State

_FALLS = {"unconscious": "falls unconscious", "dying": "is mortally wounded", "dead": "is dead", "out": "goes down"}


def go_down(scene: Scene, who: Fighter, state: State, text: str = "") -> None:
    scene.update(
        who,
        state=state,
        posture="lying",
        shock=0,
        stunned=False,
        surprised=False,
        recovering=False,
        dazed=False,
        untested=False,
        berserk=False,
        maneuver="nothing",
        option="",
        attacks_left=0,
        focus="",
        evaluate=0,
        aim=0,
        openings=(),
        declared=(),
        casting=None,
        held_spell=None,
    )
    scene.say(f"{who} {text or _FALLS[state]}.")
    remind_gm(scene, who, "down")
    let_go(scene, who)
    lose_feints(scene, who, f"{who} is down")


def berserk_bonus(fighter: Fighter) -> Modifier:
    """To stay conscious, and alive (B124)."""
    return Modifier("berserk", 4 * fighter.status.berserk)


def stay_conscious(scene: Scene, who: Fighter) -> Steps[bool]:
    """The HT roll that a fighter at 0 HP or less makes once a turn, at -1 for each full multiple of HP below 0."""
    fighter = scene.update(who, untested=False)
    derived, hp = fighter.sheet.derived, fighter.status.hp
    if hp > 0 or derived.durable:
        return True
    multiples_below_zero = abs(hp) // derived.hp
    own = (
        Modifier("wounds", -multiples_below_zero),
        Modifier("hard to subdue", derived.level("hardtosubdue")),
        berserk_bonus(fighter),
    )
    title = "rolls to stay conscious"
    rolled = yield from roll(attribute_roll(scene, fighter, "ht", "consciousness", title, *own))
    scene.say_roll(f"{fighter} {title}", rolled, "success" if rolled.success else "failure", cover="")
    if not rolled.success:
        go_down(scene, fighter, "unconscious")
    return rolled.success


def keep_going(scene: Scene, fighter: Fighter) -> Steps[bool]:
    """The Will roll that a fighter at 0 FP or less makes before any maneuver."""
    rolled = yield from roll(attribute_roll(scene, fighter, "will", "will", "rolls to keep going"))
    scene.say_roll(f"{fighter} is exhausted", rolled, "but goes on" if rolled.success else "too far", cover="")
    if not rolled.success:
        go_down(scene, fighter, "out", "collapses")
    return rolled.success
