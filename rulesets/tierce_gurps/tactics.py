"""Playing a fighter. A tactic knows its own numbers, and takes each foe to be ordinary but for what anyone can see."""

from functools import cache
from typing import Any

from tierce_engine import DEFENCE, Ask, Command, Tactic
from tierce_gurps import contests
from tierce_gurps.blows import Blow, attack_level
from tierce_gurps.conditions import move_of, step_of
from tierce_gurps.display import ORDINARY_SKILL
from tierce_gurps.feints import Ploy, refuse_ploy
from tierce_gurps.figures import Arm, Mode
from tierce_gurps.grappling import next_escape
from tierce_gurps.hands import (
    crippled_hands,
    holds_of,
    in_close_combat,
    in_hand,
    is_kick,
    is_lame,
    is_pinned,
    natural_weapons,
    shots_left,
    unusable,
)
from tierce_gurps.rolls import SUCCESS, WAYS, critical_success, level_of
from tierce_gurps.status import Fighter, Scene, is_down, is_stunned
from tierce_gurps.tables import POSTURES
from tierce_gurps.wounds import WOUNDING

_USUAL_DR = 2
_WORTH_AIMING = 10


def _do(fighter: Fighter, action: str, **values: Any) -> Command:
    return Command(action, fighter.id, values)


def _choose_foe(scene: Scene, fighter: Fighter) -> Fighter | None:
    """Whoever it has fooled or is fighting; else the nearest foe with the fewest allies on it."""
    foes = scene.foes(fighter)
    if same := next((foe for foe in foes if foe.id == fighter.foe), None):
        return same
    taken = [ally.foe for ally in scene.fighters if ally.side == fighter.side and not is_down(ally)]
    return min(foes, key=lambda foe: (scene.distance(fighter, foe) or 0, taken.count(foe.id)), default=None)


def _harm(mode: Mode) -> float:
    damage = mode.damage
    return ((3.5 * damage.dice + damage.adds) * damage.times - _USUAL_DR) * float(WOUNDING.get(damage.type, 1))


def _choose_weapon(scene: Scene, fighter: Fighter, foe: Fighter) -> tuple[Arm, Mode] | None:
    status, close = fighter.status, in_close_combat(fighter, foe)
    held = [arm for arm in in_hand(fighter) if not arm.blocks]
    for arms in (held, [arm for arm in natural_weapons(fighter) if not is_kick(arm)], natural_weapons(fighter)):
        found = [
            (arm, mode)
            for arm in arms
            if arm.name not in status.recoiling and (arm.close or not close) and not unusable(fighter, arm)
            for mode in arm.modes
            if mode.damage.type and not (mode.ranged and (arm.melee or status.grips or shots_left(fighter, arm) == 0))
        ]
        if found:
            return found[0] if len(found) == 1 else max(found, key=lambda pair: (pair[1].level, _harm(pair[1])))
    return None


def _upkeep(scene: Scene, fighter: Fighter) -> Command | None:
    """Getting free, getting up and getting armed come before attacking."""
    status = fighter.status
    if status.grips:
        grips = [grip for grip in status.grips if grip.by in scene and next_escape(grip) <= scene.clock.round]
        if grips:
            return _do(fighter, "escape", target=grips[0].by)
        return _do(fighter, "pass") if is_pinned(fighter) else None
    if status.posture != "standing" and not is_lame(fighter):
        return _do(fighter, "posture", posture="kneeling" if status.posture == "lying" else "standing")
    weapons = [arm for arm in in_hand(fighter) if not arm.blocks]
    if weapons:
        needy = weapons[0].name in status.unready or shots_left(fighter, weapons[0]) == 0
        return _do(fighter, "ready", weapon=weapons[0].name) if needy else None
    if not holds_of(scene, fighter):
        for arm in fighter.sheet.figures.arms.values():
            if (
                not (arm.natural or arm.blocks or arm.name in status.broken)
                and arm.hands + len(crippled_hands(fighter)) <= 2
            ):
                return _do(fighter, "ready", weapon=arm.name)
    return None


def _supposed_defence(scene: Scene, fighter: Fighter, foe: Fighter) -> int:
    """An ordinary parry with a step back, and what can be seen or has been done to lower it."""
    level = 10 + max([arm.db for arm in in_hand(foe)], default=0) + POSTURES[foe.status.posture].defence
    if any(opening.foe == foe.id for opening in fighter.status.openings):
        level += 1  # it has just shown that it can parry
    tricks = scene.modifiers("feint", on=foe, owner=fighter) + scene.modifiers("beat", on=foe)
    return level - 5 * is_stunned(foe) + sum(trick.add for trick in tricks)


@cache
def _best_blow(level: int, defence: int) -> tuple[float, int]:
    """The best chance to land a blow, and the levels of Deceptive Attack that give it."""

    def chance(deceptive: int) -> float:
        hit = level - 2 * deceptive
        critical = sum(ways for total, ways in WAYS.items() if critical_success(total, hit)) / 216
        return critical + (float(SUCCESS.chance(hit)) - critical) * (1 - float(SUCCESS.chance(defence - deceptive)))

    best = max(range(max(0, min(level - 10, 60)) // 2 + 1), key=chance)
    return chance(best), best


@cache
def _gain_from_feint(feint: int, level: int, defence: int) -> float:
    """How much likelier a feint and an attack are to land a blow than two attacks."""
    after = sum(
        float(share) * _best_blow(level, defence - n)[0] for n, share in contests.spread(feint, ORDINARY_SKILL).items()
    )
    return after - (1 - (1 - _best_blow(level, defence)[0]) ** 2)


def _act(scene: Scene, fighter: Fighter, *, feinting: bool) -> Command:
    busy = fighter.status.attacks_left
    foe = _choose_foe(scene, fighter)
    if foe is None or is_stunned(fighter):
        return _do(fighter, "pass")
    if not busy and (upkeep := _upkeep(scene, fighter)):
        return upkeep
    weapon = _choose_weapon(scene, fighter, foe)
    if weapon is None:
        return _do(fighter, "pass") if busy else _do(fighter, "defend", option="dodge")
    (arm, mode), apart = weapon, scene.distance(fighter, foe)
    if apart and apart > (mode.max_range or mode.reach[1] + step_of(fighter)):
        can_move = not (busy or fighter.status.grips) and move_of(fighter)
        return _do(fighter, "move", toward=foe.id) if can_move else _do(fighter, "pass")
    shots = min(mode.rof, 3, shots_left(fighter, arm) or 3) if mode.ranged else 1
    level = attack_level(scene, Blow(fighter.id, foe.id, arm, mode, shots=shots, yards=apart)).total
    values = {"target": foe.id, "weapon": arm.name, "mode": mode.name}
    if mode.ranged and not busy and level < _WORTH_AIMING and fighter.status.aim < 1 + (level < 6):
        return _do(fighter, "aim", target=foe.id, weapon=arm.name)
    if level < 3 or (busy and mode.ranged and fighter.status.maneuver not in ("attack", "move-and-attack")):
        if not busy and apart and apart > 1 and move_of(fighter) and not fighter.status.grips:
            return _do(fighter, "move", toward=foe.id)
        return _do(fighter, "pass") if busy else _do(fighter, "defend", option="dodge")
    if mode.ranged:
        return _do(fighter, "attack", **values, shots=shots)
    defence = _supposed_defence(scene, fighter, foe)
    if (
        feinting
        and not (busy or fighter.status.grips)
        and (command := _trick(scene, fighter, foe, arm, mode, level, defence))
    ):
        return command
    deceptive = 0 if fighter.status.maneuver == "move-and-attack" else _best_blow(level, defence)[1]
    return _do(fighter, "attack", **values, deceptive=deceptive)


def _trick(
    scene: Scene, fighter: Fighter, foe: Fighter, arm: Arm, mode: Mode, level: int, defence: int
) -> Command | None:
    """The best kind of feint, if it pays. One that has worked is followed up first."""
    if fighter.status.declared or scene.modifiers("feint", owner=fighter) or scene.modifiers("beat", owner=fighter):
        return None
    figures = fighter.sheet.figures
    technique = contests.feint_level(figures, arm)[1] - arm.guard.level
    scores = contests.SCORES
    kinds = ("feint", "ruse", "beat") if fighter.status.openings else ("feint", "ruse")
    for kind in sorted(kinds, key=lambda kind: -figures.scores[scores[kind]]):
        # Whatever hinders the attack is taken to hinder the feint as much.
        feint = level + technique + figures.scores[scores[kind]] - fighter.sheet.dx
        if _gain_from_feint(feint, level, defence) <= 0:
            return None
        if kind == "ruse" and foe.id in fighter.status.tricked:
            continue
        # Only a Beat, or a fighter who is badly placed, can be refused where an attack would not be.
        if (kind != "beat" and feint >= 10) or not refuse_ploy(scene, Ploy(fighter.id, foe.id, kind, arm.name)):
            looks = {} if kind == "beat" else {"mode": mode.name}  # or its feints would stand out from its misses
            return _do(fighter, kind, target=foe.id, weapon=arm.name, **looks)
    return None


def _answer(scene: Scene, ask: Ask) -> str | None:
    """The best defence, with a retreat where there is one. An unbalanced weapon is kept for attacking."""
    if ask.topic != DEFENCE:
        return None
    legal = [option for option in ask.legal if option.name != "none"]
    if any(arm.parry.unbalanced for arm in in_hand(scene[ask.who])):
        legal = [option for option in legal if option.name != "parry"] or legal
    best, highest = "none", None
    for option in legal:
        flags = ("retreat",) if "retreat" in option.flags else ()
        level = level_of(scene.as_known(option.roll(flags))) if option.roll and legal[1:] else 0
        if highest is None or level > highest:
            best, highest = " ".join((option.name, *flags)), level
    return best


def plain(scene: Scene, fighter: Fighter) -> Command:
    return _act(scene, fighter, feinting=False)


def feinting(scene: Scene, fighter: Fighter) -> Command:
    return _act(scene, fighter, feinting=True)


TACTICS = (
    Tactic("plain", "Attacks, deceptively when that pays, and retreats as it defends", plain, _answer),
    Tactic("feinting", "As plain, but opens with a feint, Beat or Ruse when that pays", feinting, _answer),
)
