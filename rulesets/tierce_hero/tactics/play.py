"""Ways to play a fighter. They read no foe's sheet, only what anyone can see."""

from functools import lru_cache

from tierce_engine import Command, Tactic
from tierce_hero.character.sheet import STRANGER, Maneuver, Weapon
from tierce_hero.combat import maneuvers
from tierce_hero.combat import next_action as openings
from tierce_hero.combat.attack.damage_classes import UNARMED, Blow, covers, end_cost, gap, in_hand, level_pools
from tierce_hero.combat.combat_values import attack_ocv
from tierce_hero.combat.maneuvers import is_martial, repertoire
from tierce_hero.feint import action as feint
from tierce_hero.feint import contest
from tierce_hero.rounding import THREE_DICE, share
from tierce_hero.state import Fighter, Options, Scene
from tierce_hero.turns.phases import halves_left, unable


def _quarry(scene: Scene, fighter: Fighter, foes: list[Fighter]) -> Fighter:
    """The foe against whom a bonus is waiting, else the last one, else one of the nearest, shared among allies."""
    wanted = [modifier.against for modifier in openings.waiting(scene, fighter.id) if modifier.add > 0]
    gaps = {foe.id: gap(scene, fighter.id, foe.id) for foe in foes}
    least = min(gaps.values())
    nearest = {foe.id: foe for foe in foes if gaps[foe.id] == least}
    for who in (fighter.status.grabbed_by, *wanted, fighter.last.get("target", "")):
        if who in nearest:
            return nearest[who]
    allies = [one.id for one in scene.fighters if one.side == fighter.side]
    return list(nearest.values())[allies.index(fighter.id) % len(nearest)]


def _best_maneuver(fighter: Fighter, weapon: Weapon | None, target: str) -> tuple[str, Maneuver]:
    sheet = fighter.sheet
    usable = [("strike", maneuvers.STRIKE)]
    if sheet.maneuvers and (weapon is None or covers(sheet.weapon_elements, weapon, maneuvers.STRIKE)):
        usable += (
            (word, one)
            for word, one in repertoire(sheet).items()
            if is_martial(one)
            and one.effect == "strike"
            and not one.falls
            and one.ranged == bool(weapon and weapon.ranged)
            and (not one.after_block or target in fighter.status.blocked)
        )
    return max(usable, key=lambda pair: 2 * pair[1].ocv + pair[1].dcv + pair[1].dc)


@lru_cache(maxsize=1024)
def _feint_pays(options: Options, feint_target: int, to_hit: int, costs_an_attack: bool) -> bool:
    """Whether the hits gained outweigh those lost, and those given away to a foe of equal skill."""
    per = STRANGER.perception
    spread = contest.spread_of(options, feint_target, lambda margin: per - contest.to_beat(options, margin), per - 2)
    chance = THREE_DICE.chance
    with_feint = sum(odds * chance(to_hit + change) for change, odds in spread.ocv.items())
    return with_feint - spread.blunder * (chance(12) - chance(11)) > chance(to_hit) * (1 + costs_an_attack)


def _should_feint(scene: Scene, fighter: Fighter, target: Fighter, blow: Blow) -> bool:
    options, weapon = scene.options, blow.weapon
    if not feint.can_feint(scene, fighter) or openings.waiting(scene, fighter.id) or halves_left(scene, fighter) < 2:
        return False
    order = feint.FeintOrder(actor=fighter.id, target=target.id, weapon=weapon.name if weapon else UNARMED)
    if feint.weapon_barred(scene, fighter, weapon) or feint.refusal(scene, order):
        return False
    if options.feint == "levels":
        return True
    roll = contest.feint_roll(scene, fighter, target, weapon)
    to_hit = 11 + attack_ocv(scene, blow).total - fighter.sheet.figures[options.edition].ocv
    return _feint_pays(options, roll.number or 0, to_hit, feint.halves_for(options) == 2)


def _choose(scene: Scene, fighter: Fighter, feints: bool) -> Command:
    who, status, foes = fighter.id, fighter.status, scene.foes(fighter)
    if not foes or unable(scene, fighter, 0):
        return Command("pass", who)
    target = _quarry(scene, fighter, foes)
    away, weapons = gap(scene, who, target.id), in_hand(fighter)
    weapon = next((one for one in weapons if one.ranged or not away), weapons[0] if weapons else None)
    word, maneuver = _best_maneuver(fighter, weapon, target.id)
    blow = Blow(who, target.id, weapon, maneuver)
    if fighter.sheet.levels and not (status.assigned or status.ocv_levels or status.dcv_levels or status.dc_levels):
        pools = level_pools(fighter)
        if any(pools.values()):
            ocv, dcv = min(999, pools["ocv"] + pools["any"]), min(999, pools["dcv"])
            return Command("levels", who, {"ocv": ocv, "dcv": dcv})
    can_strike = not away or blow.ranged
    if unable(scene, fighter, 1):  # too early for anything but what the Lightning Reflexes are for
        if not can_strike or unable(scene, fighter, 1, (weapon, maneuver)):
            return Command("hold", who, {"last": True})
    elif (first := _first_things(scene, fighter, target, blow, away)) is not None:
        return first
    name = weapon.name if weapon else UNARMED
    if feints and _should_feint(scene, fighter, target, blow):
        return Command("feint", who, {"target": target.id, "weapon": name})
    how = {} if maneuver is maneuvers.STRIKE else {"maneuver": word}
    return Command("attack", who, {"target": target.id, "weapon": name, **how})


def _first_things(scene: Scene, fighter: Fighter, target: Fighter, blow: Blow, away: int) -> Command | None:
    """What must be done before attacking."""
    who, status, whole = fighter.id, fighter.status, halves_left(scene, fighter) == 2
    if status.prone:
        return Command("stand", who)
    if status.dropped and fighter.sheet.weapons and blow.weapon is None:
        return Command("draw", who)
    figures = fighter.sheet.figures[scene.options.edition]
    if whole and figures.rec and status.end < min(figures.end, end_cost(fighter, scene.options, blow)):
        return Command("recover", who)
    if not away or blow.ranged:
        return None
    if status.grabbed_by in scene:
        return Command("escape", who)
    if status.grabbed_by or status.entangled or not fighter.sheet.running:
        return Command("pass", who)
    full = whole and away > share(fighter.sheet.running, 1, 2, up=True)
    return Command("move", who, {"toward": target.id, "full": full})


TACTICS = (
    Tactic("plain", "Closes, attacks, and never Aborts", lambda scene, fighter: _choose(scene, fighter, False)),
    Tactic("feinting", "Also feints first, while that pays", lambda scene, fighter: _choose(scene, fighter, True)),
)
