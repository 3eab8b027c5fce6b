"""The forms of the fighting actions, and `collect`, which pays for an effect and then takes one of them."""

from tierce_engine import Choice, Order, Plan, Steps, choice_field, flag_field, target_field
from tierce_sagatafl import melee, odds, tallies
from tierce_sagatafl.costs import ap_for
from tierce_sagatafl.options import Fighter, Scene
from tierce_sagatafl.results import DIRECTIONS
from tierce_sagatafl.sally import Sally
from tierce_sagatafl.weapons import Weapon

_EDGE = "One more die, for a specialisation that applies"
_FLANK = "From the flank: the defence is harder"
_BEHIND = "From behind: the defence is harder still"


def usual_weapon(fighter: Fighter) -> Weapon:
    """The weapon in hand. A dropped one still comes first, so that nobody punches by mistake."""
    arms = fighter.sheet.arms
    return arms.get(fighter.status.held) or next(iter(arms.values()))


def _weapons(scene: Scene, order: Order) -> list[Choice]:
    actor = scene[order.actor]
    usual = usual_weapon(actor)
    others = (weapon for weapon in actor.sheet.arms.values() if weapon is not usual)
    return [
        Choice(usual.name, f"d{usual.sides}"),
        *(Choice(one.name, f"d{one.sides}", "it is not in hand; draw it" if one.wielded else "") for one in others),
    ]


class FeintOrder(Order):
    target: str = target_field("Whom to go for")
    edge: bool = flag_field(_EDGE, rare=True)

    def sally(self, scene: Scene, action: str) -> Sally:
        return Sally(self.actor, self.target, action, edge=self.edge)


class BlowOrder(Order):
    target: str = target_field("Whom to attack")
    weapon: str = choice_field("With what", _weapons, sticky="repeat")
    flank: bool = flag_field(_FLANK, rare=True)
    behind: bool = flag_field(_BEHIND, rare=True)
    edge: bool = flag_field(_EDGE, rare=True)

    def sally(self, scene: Scene, action: str) -> Sally:
        weapon = scene[self.actor].sheet.arms[self.weapon]
        return Sally(self.actor, self.target, action, weapon, None, self.edge, _angle(self))


def _angle(order: "BlowOrder | CollectOrder") -> str:
    return "from behind" if order.behind else "flanked" if order.flank else ""


def _effects(scene: Scene, order: "CollectOrder") -> list[Choice]:
    """What the points buy now, and then the rest, nearest first. Until a target is named, the richest tally counts."""
    actor, choices = scene[order.actor], []
    points, weapon = tallies.held(scene, actor), usual_weapon(actor)
    have = points.get(order.target, 0) if order.target else max(points.values(), default=0)
    actions = {effect.action for effect in scene.options.collectable.values()}
    prices = {one: (ap_for(scene, actor, one, weapon), melee.untrained(scene, actor.id, one)) for one in actions}
    for name, effect in scene.options.collectable.items():
        (ap, lack), short = prices[effect.action], max(0, effect.fep - have)
        barred = lack or (f"{short} FEP short of {effect.fep}" if short else "")
        choices.append((bool(lack), short, Choice(name, f"{effect.fep} FEP, {ap} AP: {effect.gist}", barred)))
    return [choice for *_, choice in sorted(choices, key=lambda row: row[:2])]


def _marks(scene: Scene, order: "CollectOrder") -> list[str]:
    """The foes on whom the effect can be paid for, or failing that all of them."""
    effect, points = scene.options.collectable.get(order.effect), tallies.held(scene, scene[order.actor])
    foes = [foe.id for foe in scene.foes(order.actor)]
    return [foe for foe in foes if effect and points.get(foe, 0) >= effect.fep] or foes


class CollectOrder(Order):
    effect: str = choice_field("What the Feint Points buy", _effects, positional=True, required=True)
    target: str = target_field("On whom", _marks)
    direction: str = choice_field("For a Shift: which way", DIRECTIONS, default="aside")
    wound: bool = flag_field("For Humiliate II: also give a Minor Wound")
    weapon: str = choice_field("With what", _weapons, rare=True)
    flank: bool = flag_field(_FLANK, rare=True)
    behind: bool = flag_field(_BEHIND, rare=True)
    edge: bool = flag_field(_EDGE, rare=True)

    def sally(self, scene: Scene) -> Sally:
        effect, weapon = scene.options.collectable[self.effect], scene[self.actor].sheet.arms[self.weapon]
        return Sally(
            self.actor, self.target, effect.action, weapon, effect, self.edge, _angle(self), self.direction, self.wound
        )


def refuse_collect(scene: Scene, order: CollectOrder) -> str | None:
    actor, effect = scene[order.actor], scene.options.collectable[order.effect]
    have = tallies.held(scene, actor).get(order.target, 0)
    if have < effect.fep:
        return f"{effect.title} costs {effect.fep} FEP, and {actor} has {have} on {scene[order.target]}."
    if order.wound and not (effect.wound and effect.result == "humiliate"):
        return f"{effect.title} cannot add a wound."
    if order.direction != "aside" and effect.result != "shift":
        return f"{effect.title} takes no direction."
    return melee.refusal(scene, order.sally(scene))


def plan_collect(scene: Scene, order: CollectOrder) -> Plan:
    return odds.plan(scene, order.sally(scene))


def collect(scene: Scene, order: CollectOrder) -> Steps[None]:
    actor, effect = scene[order.actor], scene.options.collectable[order.effect]
    tallies.spend(scene, actor, order.target, effect.fep)
    if not scene.quiet:
        left = tallies.held(scene, scene[actor]).get(order.target, 0)
        said = f"{actor} Collects {effect.title} on {scene[order.target]} for {effect.fep} FEP, {left} left."
        scene.say(said, known_to=scene.side_of(actor))
    yield from melee.perform(scene, order.sally(scene))
