"""Every GURPS word, and what stands behind it."""

from functools import partial
from typing import Any

from tierce_engine import Action
from tierce_gurps import attack_forms, attacks, feints, grappling, maneuvers, odds, readying, refereeing
from tierce_gurps.defences import ANSWERS
from tierce_gurps.status import Fighter, Scene
from tierce_gurps.turns import committed, exertion, hampered

ON_A_WAIT = ("attack", "all-out", "feint", "beat", "ruse", "ready", "grapple")


def _fresh(scene: Scene, fighter: Fighter) -> bool:
    """Whether the turn's maneuver is still to be chosen."""
    return not fighter.status.attacks_left


def _maneuver(name: str, help: str, resolve: Any, **more: Any) -> Action:
    usual: dict[str, Any] = {"refusal": committed, "offered": _fresh}
    return Action(name=name, help=help, resolve=exertion(resolve), **usual | more)


def _attack(name: str, help: str, form: type[attack_forms.Strike], **more: Any) -> Action:
    usual = {"refusal": attacks.refuse_attack, "plan": odds.plan_attack, "overt": True, "answers": ANSWERS}
    return _maneuver(name, help, attacks.attack, form=form, **usual | more)


def _feint(name: str, help: str, form: type[feints.Feint | feints.Beat], **more: Any) -> Action:
    usual = {"refusal": feints.refuse_feint, "plan": odds.plan_feint, "overt": True, "common": True, "offered": None}
    return _maneuver(name, help, feints.feint, form=form, **usual | more)


def _hold(name: str, help: str, resolve: Any, **more: Any) -> Action:
    return _maneuver(
        name, help, resolve, **{"form": grappling.Hold, "offered": grappling.is_holding, "overt": True} | more
    )


ACTIONS = (
    _attack("attack", "Strike or shoot", attack_forms.Attack, key="a", common=True, offered=None, aliases=("shoot",)),
    _feint("feint", "Fool a foe, to lower the defence against your next attack", feints.Feint, key="f"),
    _feint(
        "beat", "Batter down one defence by ST, for everyone; needs an opening", feints.Beat, offered=feints.can_beat
    ),
    _feint("ruse", "Feint by IQ", feints.Ruse),
    _maneuver(
        "evaluate",
        "Study a foe: +1 a turn, up to +3",
        maneuvers.evaluate,
        form=maneuvers.Evaluate,
        refusal=maneuvers.refuse_evaluate,
        plan=maneuvers.plan_evaluate,
        key="e",
        common=True,
    ),
    _attack(
        "all-out",
        "All-Out Attack: give up all defence",
        attack_forms.AllOut,
        common=True,
        aliases=("aoa", "all-out-attack"),
    ),
    _maneuver(
        "defend",
        "All-Out Defense",
        maneuvers.defend,
        form=maneuvers.Defend,
        common=True,
        aliases=("aod", "all-out-defence"),
    ),
    _maneuver(
        "wait",
        "Hold an attack, a feint or a Ready until something happens",
        maneuvers.wait,
        form=maneuvers.Wait,
        refusal=partial(hampered, verb="wait"),
    ),
    Action(
        name="pass",
        help="Do Nothing, or give up the attacks that are left",
        resolve=maneuvers.do_nothing,
        key="p",
        common=True,
    ),
    _maneuver(
        "ready",
        "Draw, pick up, make ready or reload",
        readying.ready,
        form=readying.Ready,
        refusal=readying.refuse_ready,
        aliases=("draw", "reload"),
    ),
    _maneuver(
        "aim",
        "Aim a ranged weapon, for its Accuracy",
        maneuvers.aim,
        form=maneuvers.Aim,
        refusal=maneuvers.refuse_aim,
        offered=lambda scene, fighter: bool(maneuvers.missile_weapons(fighter)),
    ),
    _maneuver("move", "Take a full move", maneuvers.move, form=maneuvers.Move, refusal=maneuvers.refuse_move),
    _attack(
        "move-and-attack",
        "Attack on the run: -4 and at most 9, with no parry",
        attack_forms.MoveAndAttack,
        aliases=("charge",),
    ),
    _attack("committed", "Committed Attack: +2 to hit or +1 damage, and -2 to defend", attack_forms.Committed),
    _attack("defensive-attack", "Less damage, for a better parry or block", attack_forms.Defensive),
    Action(
        name="posture",
        help="Stand, kneel or lie down",
        resolve=maneuvers.change_posture,
        form=maneuvers.ChangePosture,
        refusal=maneuvers.refuse_posture,
        offered=_fresh,
        aliases=("stand", "change-posture"),
    ),
    _maneuver(
        "concentrate",
        "A mental task, or watching someone for feints",
        maneuvers.concentrate,
        form=maneuvers.Concentrate,
        refusal=partial(hampered, verb="concentrate"),
        plan=maneuvers.plan_concentrate,
        aliases=("watch",),
    ),
    Action(
        name="rest",
        help="Do Nothing; at 0 HP or less, make no roll to stay conscious until you next act or defend",
        resolve=maneuvers.rest,
        refusal=committed,
        offered=lambda scene, fighter: fighter.status.hp <= 0,
    ),
    _hold(
        "grapple",
        "Grab a foe",
        grappling.grapple,
        form=grappling.Grapple,
        refusal=grappling.refuse_grapple,
        plan=odds.plan_grapple,
        offered=None,
        answers=ANSWERS,
    ),
    _hold(
        "takedown",
        "Bear a held foe to the ground",
        grappling.takedown,
        refusal=grappling.refuse_takedown,
        plan=grappling.plan_takedown,
    ),
    _hold(
        "pin",
        "Pin a held foe who is on the ground",
        grappling.pin,
        refusal=grappling.refuse_pin,
        plan=grappling.plan_pin,
    ),
    _hold(
        "escape",
        "Break free of a grip",
        grappling.escape,
        form=grappling.Escape,
        refusal=grappling.refuse_escape,
        plan=grappling.plan_escape,
        offered=lambda scene, fighter: bool(fighter.status.grips),
        aliases=("break-free",),
    ),
    Action(
        name="release",
        help="Let go of a held foe; takes no time",
        resolve=grappling.release,
        form=grappling.Hold,
        offered=grappling.is_holding,
        when="any time",
    ),
    Action(
        name="drop",
        help="Let a weapon fall; takes no time",
        resolve=readying.let_fall,
        form=readying.Drop,
        offered=lambda scene, fighter: bool(fighter.status.held),
        when="any time",
    ),
    Action(
        name="damage",
        help="Record damage before armour: damage bo 7 cut",
        resolve=refereeing.damage,
        form=refereeing.Harm,
        when="gm",
    ),
    Action(
        name="injure",
        help="Record injury past armour: injure bo 4",
        resolve=refereeing.injure,
        form=refereeing.Injure,
        when="gm",
    ),
    Action(
        name="spot",
        help="Let an onlooker who is watching notice a feint",
        resolve=maneuvers.spot,
        form=maneuvers.Spot,
        refusal=maneuvers.refuse_spot,
        when="gm",
    ),
)
