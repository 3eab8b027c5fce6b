"""The forms of the attacking actions."""

from tierce_engine import Choice, Moving, Order, choice_field, flag_field, on_map, target_field
from tierce_sagatafl.character.equipment import usual_weapon
from tierce_sagatafl.combat.attack.to_hit import Attack
from tierce_sagatafl.combat.position import FLANKED, FROM_BEHIND, IN_FRONT
from tierce_sagatafl.state import Scene

EDGE_HELP = "One more die, for a specialisation that applies"
FLANK_HELP = "From the flank: the defence is harder"
BEHIND_HELP = "From behind: the defence is harder still"
FRONT_HELP = "From the front, whatever the map shows"


def weapon_choices(scene: Scene, order: Order) -> list[Choice]:
    attacker = scene[order.actor]
    usual = usual_weapon(attacker)
    others = (weapon for weapon in attacker.sheet.usable_weapons.values() if weapon is not usual)
    return [
        Choice(usual.name, f"d{usual.sides}"),
        *(Choice(one.name, f"d{one.sides}", "it is not in hand; draw it" if one.wielded else "") for one in others),
    ]


def declared_angle(*, flank: bool, behind: bool, front: bool) -> str:
    return FROM_BEHIND if behind else FLANKED if flank else IN_FRONT if front else ""


class AttackOrder(Moving):
    target: str = target_field("Whom to attack")
    weapon: str = choice_field("With what", weapon_choices, sticky="repeat")
    flank: bool = flag_field(FLANK_HELP, rare=True)
    behind: bool = flag_field(BEHIND_HELP, rare=True)
    front: bool = on_map(flag_field(FRONT_HELP, rare=True, release=2))
    edge: bool = flag_field(EDGE_HELP, rare=True)

    def attack(self, scene: Scene, action: str) -> Attack:
        return Attack(
            attacker=self.actor,
            target=self.target,
            action=action,
            weapon=scene[self.actor].sheet.usable_weapons[self.weapon],
            edge=self.edge,
            angle=declared_angle(flank=self.flank, behind=self.behind, front=self.front),
        )


class DisarmOrder(Moving):
    target: str = target_field("Whom to go for")
    edge: bool = flag_field(EDGE_HELP, rare=True)

    def attack(self, scene: Scene, action: str) -> Attack:
        return Attack(attacker=self.actor, target=self.target, action=action, edge=self.edge)
