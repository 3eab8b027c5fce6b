"""The list of actions, in the order in which they are offered."""

from tierce_gurps.combat.attack.action import (
    ALL_OUT_ATTACK,
    ATTACK,
    COMMITTED_ATTACK,
    DEFENSIVE_ATTACK,
    MOVE_AND_ATTACK,
)
from tierce_gurps.combat.attack.disarm import DISARM
from tierce_gurps.combat.grappling.break_free import BREAK_FREE
from tierce_gurps.combat.grappling.choke import CHOKE
from tierce_gurps.combat.grappling.grapple import GRAPPLE, RELEASE
from tierce_gurps.combat.grappling.lock import LOCK, WRENCH
from tierce_gurps.combat.grappling.pin import PIN
from tierce_gurps.combat.grappling.takedown import TAKEDOWN
from tierce_gurps.combat.maneuvers.aim import AIM
from tierce_gurps.combat.maneuvers.all_out_defence import ALL_OUT_DEFENCE
from tierce_gurps.combat.maneuvers.change_posture import CHANGE_POSTURE
from tierce_gurps.combat.maneuvers.concentrate import CONCENTRATE, SPOT
from tierce_gurps.combat.maneuvers.do_nothing import PASS, REST
from tierce_gurps.combat.maneuvers.doors import CLOSE, OPEN
from tierce_gurps.combat.maneuvers.evaluate import EVALUATE
from tierce_gurps.combat.maneuvers.fast_draw import FAST_DRAW, QUICK_SHOT
from tierce_gurps.combat.maneuvers.ready import DROP, READY
from tierce_gurps.combat.maneuvers.suppression import SUPPRESS
from tierce_gurps.combat.maneuvers.wait import WAIT
from tierce_gurps.combat.movement.move import MOVE
from tierce_gurps.combat.slams.shove import SHOVE
from tierce_gurps.combat.slams.slam import SLAM
from tierce_gurps.combat.slams.trample import TRAMPLE
from tierce_gurps.feint.action import BEAT, FEINT, RUSE
from tierce_gurps.gm import DAMAGE, INJURE
from tierce_gurps.magic.actions import CAST, DISMISS

ACTIONS = (
    ATTACK,
    CAST,
    FEINT,
    BEAT,
    RUSE,
    EVALUATE,
    ALL_OUT_ATTACK,
    ALL_OUT_DEFENCE,
    WAIT,
    PASS,
    READY,
    AIM,
    MOVE,
    MOVE_AND_ATTACK,
    COMMITTED_ATTACK,
    DEFENSIVE_ATTACK,
    CHANGE_POSTURE,
    CONCENTRATE,
    REST,
    FAST_DRAW,
    QUICK_SHOT,
    SUPPRESS,
    SLAM,
    SHOVE,
    TRAMPLE,
    DISARM,
    GRAPPLE,
    TAKEDOWN,
    PIN,
    LOCK,
    CHOKE,
    WRENCH,
    BREAK_FREE,
    RELEASE,
    DROP,
    OPEN,
    CLOSE,
    DISMISS,
    DAMAGE,
    INJURE,
    SPOT,
)
