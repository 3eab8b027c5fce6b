"""The forms of `switch` and `reload`. Their rules are in `powers/use/`, which a fight with no powers never loads."""

from types import ModuleType

from tierce_engine import Order, added_in, choice_field, flag_field, number_field
from tierce_hero.turns.phases import FULL_PHASE, ZERO_PHASE, timed_action


def _rules() -> ModuleType:
    from tierce_hero.powers.use import actions

    return actions


class SwitchOrder(Order):
    power: str = choice_field(
        "Which power",
        lambda scene, order: _rules().switch_choices(scene, order) if scene[order.actor].sheet.powers else (),
        positional=True,
    )
    on: bool = flag_field("Only on; by default it goes the other way from how it is", rare=True)
    off: bool = flag_field("Only off", rare=True)
    points: int | None = number_field("Part power: the Active Points to use", None, low=1, high=9999, rare=True)


class ReloadOrder(Order):
    power: str = choice_field(
        "Which power",
        lambda scene, order: _rules().reload_choices(scene, order) if scene[order.actor].sheet.powers else (),
        positional=True,
    )


SWITCH = timed_action(
    ZERO_PHASE,
    name=added_in(2, "switch"),
    help="Switch a power on or off; out of turn, an Abort to a defence",
    form=SwitchOrder,
    resolve=lambda scene, order: _rules().resolve_switch(scene, order),
    refusal=lambda scene, order: _rules().switch_refusal(scene, order),
    plan=lambda scene, order: _rules().plan_switch(scene, order),
    offered=lambda scene, fighter: any(
        not power.always_on and (power.framework or power.lasts != "instant" or not power.is_attack)
        for power in fighter.sheet.powers
    ),
)
RELOAD = timed_action(
    FULL_PHASE,
    name=added_in(2, "reload"),
    help="Change a power's clip, or clear a jam",
    form=ReloadOrder,
    resolve=lambda scene, order: _rules().resolve_reload(scene, order),
    refusal=lambda scene, order: None if order.power else f"{scene[order.actor]} has nothing to reload.",
    offered=lambda scene, fighter: any(power.clips > 1 or power.on_failure == "jams" for power in fighter.sheet.powers),
)
