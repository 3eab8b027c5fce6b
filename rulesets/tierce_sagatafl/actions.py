"""The list of actions, in the order in which they are shown."""

from tierce_sagatafl.combat.attack.action import ATTACK, CRITICAL_STRIKE, DISARM, POWER_STRIKE, PRECISE_STRIKE
from tierce_sagatafl.combat.maneuvers import DRAW, STAND, WAIT
from tierce_sagatafl.combat.movement.cheapest import MOVE
from tierce_sagatafl.combat.movement.doors import CLOSE, OPEN
from tierce_sagatafl.combat.movement.move_actions import CHARGE, RUN, WALK
from tierce_sagatafl.combat.movement.step import STEP
from tierce_sagatafl.feint.action import FEINT
from tierce_sagatafl.feint.collect import COLLECT
from tierce_sagatafl.gm import DAMAGE, INJURE

ACTIONS = (
    ATTACK,
    FEINT,
    COLLECT,
    MOVE,
    STEP,
    WAIT,
    STAND,
    POWER_STRIKE,
    CRITICAL_STRIKE,
    PRECISE_STRIKE,
    DISARM,
    DRAW,
    WALK,
    RUN,
    CHARGE,
    OPEN,
    CLOSE,
    DAMAGE,
    INJURE,
)
