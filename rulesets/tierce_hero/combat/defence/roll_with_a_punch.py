"""Roll With A Punch: rolled like a Block, but after the hit, to halve its damage."""

from tierce_engine import Modifier, Roll, Steps, Value, roll
from tierce_hero.combat import maneuvers
from tierce_hero.combat.attack.to_hit import Attack
from tierce_hero.combat.combat_values import ocv_modifiers
from tierce_hero.combat.conditions import change_dcv_until_next_phase
from tierce_hero.combat.defence.block_and_dodge import ocv_against_ocv_roll
from tierce_hero.combat.endurance import MANEUVER_END, spend_end
from tierce_hero.combat.maneuvers import maneuver_key
from tierce_hero.state import Fighter, Scene
from tierce_hero.turns.abort import abort

ROLL_WITH_PUNCH_KEY = maneuver_key(maneuvers.ROLL_WITH_PUNCH)


def roll_with_punch_roll(scene: Scene, attack: Attack, attacker_ocv: Value, defender: Fighter) -> Roll:
    """No weapon or shield helps."""
    modifiers = ocv_modifiers(defender, None, maneuvers.ROLL_WITH_PUNCH, attack.attacker)
    return ocv_against_ocv_roll(scene, attack, attacker_ocv, defender, modifiers, "rolls with the blow")


def roll_with_punch(scene: Scene, attack: Attack, attacker_ocv: Value) -> Steps[bool]:
    """It is declared before the Attack Roll, but the Abort is paid for only now, after a hit."""
    who, maneuver = attack.target, maneuvers.ROLL_WITH_PUNCH
    abort(scene, who)
    change_dcv_until_next_phase(scene, who, Modifier(maneuver.name, maneuver.dcv))
    if not (yield from spend_end(scene, who, MANEUVER_END)):
        return False
    rolled = yield from roll(roll_with_punch_roll(scene, attack, attacker_ocv, scene[who]))
    scene.say_roll(f"{scene[who]} rolls with the blow", rolled, "in time" if rolled.success else "too late")
    return rolled.success
