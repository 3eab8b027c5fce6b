"""Buying a defence against an attack that has been rolled."""

from fractions import Fraction
from functools import partial

from tierce_engine import DEFENCE, GM_ONLY, Ask, Modifier, Option, Roll, Steps, ask, changed, roll, spend_points
from tierce_sagatafl.costs import NO_REACTION, affordable, ap_for, offer, reaction
from tierce_sagatafl.dice import EASIEST_RD, HARDEST_RD, NORMAL_RD, Pool
from tierce_sagatafl.options import Fighter, Scene
from tierce_sagatafl.rolls import learn_skill, pay_for_fumble, pool_roll, successes, weapon_skill
from tierce_sagatafl.sheet import ORDINARY_SKILL
from tierce_sagatafl.weapons import Weapon

VERBS = {"parry": "parries", "block": "blocks", "dodge": "dodges", "deflect": "deflects"}
_LACKS = {"parry": "no weapon in hand", "block": "no shield", "dodge": "", "deflect": "no unarmed skill"}
_NEEDS = "needs"
_MELEE_WEAPON = Modifier("melee weapon", 1)


class _Offer(Roll):
    """A defence on offer against Successes that are secret. Whoever is not told them gets the odds for a usual hit."""

    @property
    def chance(self) -> Fraction:
        if self.target is None or any(modifier.kind == _NEEDS for modifier in self.target.modifiers):
            return super().chance
        usual = {
            throw.total: ways for throw, ways in Pool(ORDINARY_SKILL).outcomes(NORMAL_RD).items() if throw.total > 0
        }
        stops = sum(ways * changed(self.dice, needs=scored).chance(self.target.total) for scored, ways in usual.items())
        return Fraction(stops, sum(usual.values()))


def in_hand(fighter: Fighter) -> Weapon | None:
    weapon = fighter.sheet.arms.get(fighter.status.held)
    return weapon if weapon and weapon.wielded else None


def defences(scene: Scene, fighter: Fighter) -> dict[str, int]:
    """The defences that a fighter has the means for, and their AP."""
    sheet = fighter.sheet
    if fighter.status.state != "fighting":
        return {}
    weapon = in_hand(fighter)
    means = {"parry": weapon, "block": sheet.has_shield, "dodge": True, "deflect": sheet.skill(sheet.unarmed_skill)}
    return {name: ap_for(scene, fighter, name, weapon if name == "parry" else None) for name in means if means[name]}


def defence_roll(
    scene: Scene, fighter: Fighter, name: str, attacker: str, weapon: Weapon, angle: str = "", edge: bool = False
) -> Roll:
    sheet, options, own = fighter.sheet, scene.options, []
    if name == "parry" and (held := in_hand(fighter)):
        skill, level = weapon_skill(fighter, held)
    else:
        skill = {"block": "Shield", "dodge": "Dodge"}.get(name) or sheet.unarmed_skill
        level = sheet.skill(skill)
    if name == "dodge" and not sheet.dodge_mw and (weapon.wielded or weapon.sort == "bash"):
        own.append(_MELEE_WEAPON)
    if angle:
        own.append(Modifier(angle, options.flank_rd if angle == "flanked" else options.behind_rd))
    return pool_roll(
        scene, fighter, DEFENCE, VERBS[name], skill, level, *own, edge=edge, tags=(name,), against=attacker
    )


def strength_of(defence: Roll) -> int:
    """Twelve times the Successes to expect."""
    return len(defence.dice.sides) * (13 - (defence.number or 0))


def best_defence(
    scene: Scene, fighter: Fighter, legal: dict[str, int], attacker: str, weapon: Weapon, angle: str
) -> str:
    """The defence that should score most, and of equals the cheapest."""
    if len(legal) < 2:
        return next(iter(legal), "none")
    return max(legal, key=lambda n: (strength_of(defence_roll(scene, fighter, n, attacker, weapon, angle)), -legal[n]))


def defend(scene: Scene, attacker: Fighter, who: str, weapon: Weapon, angle: str, scored: int) -> Steps[int]:
    """Offer the target one defence against `scored` Successes, and return the net Successes."""
    target = scene[who]
    known = scene.known_to((target.side,))

    def offered(name: str, flags: tuple[str, ...]) -> Roll:
        made = defence_roll(scene, target, name, attacker.id, weapon, angle, bool(flags))
        if made.number in (EASIEST_RD, HARDEST_RD):  # lost dice would betray a secret modifier
            made = defence_roll(known, target, name, attacker.id, weapon, angle, bool(flags))
        made = made._replace(dice=changed(made.dice, needs=scored))
        if scene.options.open_rolls or made.target is None:
            return made
        needs = Modifier(f"needs {scored}S", kind=_NEEDS, known_to=GM_ONLY)
        return _Offer(*made._replace(target=changed(made.target, modifiers=(*made.target.modifiers, needs))))

    costs = defences(known, target)
    options = [
        reaction(target, name, cost)._replace(flags=("edge",), roll=partial(offered, name))
        for name, cost in costs.items()
    ]
    options += [
        Option(name, barred=lack if costs else "out of the fight") for name, lack in _LACKS.items() if name not in costs
    ]
    score = f" with {scored}S" if scene.options.open_rolls else ""
    prompt = f"{attacker} attacks {target}{score}. {offer(target, costs)}"
    best = best_defence(known, target, affordable(target, costs), attacker.id, weapon, angle)
    answer = yield from ask(Ask(who, DEFENCE, prompt, (*options, NO_REACTION), best))
    if answer.name == "none":
        scene.say(f"{target} does not defend.")
        return scored
    if answer.name == "parry" and (held := in_hand(target)):
        yield from learn_skill(scene, who, held)
    spend_points(scene, who, defences(scene, target)[answer.name])
    rolled = yield from roll(
        defence_roll(scene, scene[who], answer.name, attacker.id, weapon, angle, bool(answer.flags))
    )
    net = max(0, scored - successes(rolled))
    scene.say_roll(f"{target} {VERBS[answer.name]}", rolled, "not enough" if net else "stopped")
    pay_for_fumble(scene, rolled)
    return net
