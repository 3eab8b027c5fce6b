"""Playing a fighter from what it knows: its own side's numbers, and what anyone can see of its foes."""

from functools import lru_cache

from tierce_engine import DEFENCE, Ask, Command, Dice, Tactic
from tierce_sagatafl.character.equipment import in_hand, spare_weapons, usual_weapon
from tierce_sagatafl.character.skills import REQUIRED_SKILLS
from tierce_sagatafl.character.weapons import PUNCH, Weapon
from tierce_sagatafl.combat.action_points import STRIKES, ap_for
from tierce_sagatafl.combat.conditions import is_blind, is_confused
from tierce_sagatafl.combat.defence import defence_costs, winning_faces
from tierce_sagatafl.combat.injury.wounds import apparent_wounds
from tierce_sagatafl.combat.maneuvers import DrawOrder, draw_route, out_of_reach
from tierce_sagatafl.combat.movement.move_costs import move_action_refusal
from tierce_sagatafl.combat.position import hexes_to_reach
from tierce_sagatafl.feint.contest import Feint, feint_roll
from tierce_sagatafl.feint.points import available_points, points_for, team_of
from tierce_sagatafl.state import Fighter, Scene

# Feinting pays if the team expects to afford a crippling effect within this many attacks' worth of AP each.
PATIENCE = 3.5
_CRIPPLING = ("blind", "trip")
_ONE_SUCCESS = 12  # in winning faces; a defence that expects less is feeble


def _wait(scene: Scene, fighter: Fighter) -> Command:
    """AP only fall during a Round, so one who cannot act now need not be asked again."""
    if scene.space.map:
        from tierce_sagatafl.tactics import movement  # a fight with no map does not pay for this import

        if step := movement.give_ground(scene, fighter):
            return step
        if face := movement.facing_for(scene, fighter):
            return Command("wait", fighter.id, {"round": True, "face": face})
    return Command("wait", fighter.id, {"round": True})


def _weapon(fighter: Fighter) -> Weapon:
    """The usual weapon, or a fist if that could not be picked up."""
    weapon = usual_weapon(fighter)
    return PUNCH if weapon.wielded and not fighter.status.held else weapon


def _if_affordable(scene: Scene, fighter: Fighter, action: str, **values: str) -> Command | None:
    weapon = usual_weapon(fighter) if action == "charge" else None
    return (
        Command(action, fighter.id, values) if ap_for(scene, fighter, action, weapon) <= fighter.points.left else None
    )


def _choose_foe(scene: Scene, fighter: Fighter, points: dict[str, int]) -> Fighter | None:
    """The nearest; of those, the one most feinted, then the present foe, an attacker, or the least crowded."""
    foes = scene.foes(fighter) or scene.foes(fighter, round_corners=True)
    if len(foes) < 2:
        return next(iter(foes), None)
    crowd: dict[str, int] = {}
    for ally in scene.fighters:
        if ally.side == fighter.side and ally.status.state == "fighting":
            crowd[ally.foe] = crowd.get(ally.foe, 0) + 1
    return min(
        foes,
        key=lambda foe: (
            hexes_to_reach(scene, fighter.id, foe.id),
            -points.get(foe.id, 0),
            foe.id != fighter.foe,
            foe.foe != fighter.id,
            crowd.get(foe.id, 0),
        ),
    )


def _weapon_to_draw(scene: Scene, fighter: Fighter) -> str:
    """A spare weapon that is in reach, or that the Steps which the fighter can pay for bring into reach."""
    for name in spare_weapons(fighter):
        if (
            not out_of_reach(scene, fighter, name)
            or draw_route(scene, DrawOrder(actor=fighter.id, weapon=name)).strides
        ):
            return name
    return ""


def _prepare(scene: Scene, fighter: Fighter, foe: Fighter) -> Command | None:
    """What must come before fighting: waiting out a Confuse, getting up, rearming and closing in."""
    gap, status = hexes_to_reach(scene, fighter.id, foe.id), fighter.status
    if is_confused(scene, fighter):
        stepping = _close_in(scene, fighter, foe, gap, steps_only=True) if gap and not status.prone else None
        return stepping or _wait(scene, fighter)
    if status.prone:
        return _if_affordable(scene, fighter, "stand") or _wait(scene, fighter)
    if not status.held and usual_weapon(fighter).wielded and (spare := _weapon_to_draw(scene, fighter)):
        values = {"weapon": spare} if status.dropped else {}
        return _if_affordable(scene, fighter, "draw", **values) or _wait(scene, fighter)
    if not gap:
        return None
    return _close_in(scene, fighter, foe, gap, steps_only=False) or _wait(scene, fighter)


def _close_in(scene: Scene, fighter: Fighter, foe: Fighter, gap: int, *, steps_only: bool) -> Command | None:
    if scene.space.map:
        from tierce_sagatafl.tactics import movement

        return movement.close_in(scene, fighter, _weapon(fighter), steps_only=steps_only)
    options = scene.options
    wanted = {"charge": 1 < gap <= options.charge_hexes, "run": gap > options.walk_hexes, "walk": gap > 1}
    for action, suits in wanted.items():
        able = suits and not steps_only and not move_action_refusal(scene, fighter, action)
        if able and (command := _if_affordable(scene, fighter, action, target=foe.id)):
            return command
    return _if_affordable(scene, fighter, "step", target=foe.id)


def _attack(scene: Scene, fighter: Fighter, foe: Fighter) -> Command:
    """A plain attack, or a Strike when the AP that it takes would buy no defence or second attack anyway."""
    weapon, left = _weapon(fighter), fighter.points.left
    attack = ap_for(scene, fighter, "attack", weapon)
    if attack > left:
        return _wait(scene, fighter)
    sheet = fighter.sheet
    strikes = [
        one for one in STRIKES if sheet.skill(REQUIRED_SKILLS[one]) and ap_for(scene, fighter, one, weapon) <= left
    ]
    action, values = "attack", {"target": foe.id}
    if strikes and left - attack < min([attack, *defence_costs(scene, fighter).values()]):
        action = max(strikes, key=lambda one: sheet.skill(REQUIRED_SKILLS[one]))
    if scene.space.map:
        from tierce_sagatafl.tactics import movement

        values["weapon"] = weapon.name
        if hex := movement.flanking_hex(scene, fighter, foe, ap_for(scene, fighter, action, weapon)):
            values["to"] = str(hex)
    return Command(action, fighter.id, values)


def plain(scene: Scene, fighter: Fighter) -> Command:
    foe = _choose_foe(scene, fighter, {})
    if foe is None:
        return Command("wait", fighter.id)
    return _prepare(scene, fighter, foe) or _attack(scene, fighter, foe)


def _points_per_ap(scene: Scene, fighter: Fighter, foe: Fighter) -> float:
    feint = feint_roll(scene, Feint(fighter.id, foe.id))
    return _mean_gain(feint.dice, feint.number, scene.options.feint_steps) / ap_for(scene, fighter, "feint")


@lru_cache(maxsize=512)
def _mean_gain(dice: Dice, rd: int | None, steps: tuple[int, ...]) -> float:
    ways = dice.outcomes(rd)
    return sum(n * points_for(steps, throw.total) for throw, n in ways.items()) / sum(ways.values())


def _goal(scene: Scene, foe: Fighter) -> str | None:
    """The cheapest Blind, or in a game without one the cheapest Trip. A foe who is already crippled needs neither."""
    if foe.status.prone or is_blind(scene, foe):
        return None
    effects = scene.options.collectable
    found = [
        (_CRIPPLING.index(e.result), e.fep, name)
        for name, e in effects.items()
        if e.result in _CRIPPLING and e.action == "feint"
    ]
    return min(found)[2] if found else None


def feinting(scene: Scene, fighter: Fighter) -> Command:
    points = available_points(scene, fighter)
    foe = _choose_foe(scene, fighter, points)
    if foe is None:
        return Command("wait", fighter.id)
    if first := _prepare(scene, fighter, foe):
        return first
    goal = _goal(scene, foe) if fighter.sheet.skill("Feint") else None
    if goal is None:
        return _attack(scene, fighter, foe)
    short = scene.options.collectable[goal].fep - points.get(foe.id, 0)
    if short <= 0:
        can_pay = _if_affordable(scene, fighter, "feint")
        return Command("collect", fighter.id, {"effect": goal, "target": foe.id}) if can_pay else _wait(scene, fighter)
    team = [one for one in team_of(scene, fighter) if one.status.state == "fighting" and one.sheet.skill("Feint")]
    rate = sum(_points_per_ap(scene, one, foe) for one in team)
    budget = PATIENCE * ap_for(scene, fighter, "attack", in_hand(fighter))
    if short <= rate * budget and apparent_wounds(foe, scene.options)[0] != "badly hurt":
        return _if_affordable(scene, fighter, "feint", target=foe.id) or _attack(scene, fighter, foe)
    return _attack(scene, fighter, foe)


def answer(scene: Scene, question: Ask) -> str | None:
    """Defend as well as possible, unless a feeble defence would cost this Round's attack."""
    if question.topic != DEFENCE or question.usual == "none":
        return None
    fighter, best = scene[question.who], question.option(question.usual)
    if best.roll is None or winning_faces(scene.as_known(best.roll(()))) >= _ONE_SUCCESS:
        return None
    attack, left = ap_for(scene, fighter, "attack", usual_weapon(fighter)), fighter.points.left
    return "none" if left >= attack > left - defence_costs(scene, fighter)[best.name] else None


TACTICS = (
    Tactic("plain", "Attacks when it can, and buys any defence that is worth its AP", plain, answer),
    Tactic("feinting", "Feints for a Blind when its team can afford one soon, and otherwise attacks", feinting, answer),
)
