"""One blow or shot: its roll to hit and its damage dice. Previews and the resolver both come here."""

from typing import NamedTuple

from tierce_engine import Modifier, Roll, Value
from tierce_gurps import skills
from tierce_gurps.figures import Arm, Mode
from tierce_gurps.hands import hands_of, in_close_combat, in_hand, is_bite, is_kick, is_off_hand
from tierce_gurps.rolls import D6, SUCCESS, critical_failure, critical_success, level_of, without
from tierce_gurps.status import Fighter, Scene
from tierce_gurps.tables import POSTURES, TORSO, Location, range_modifier, rapid_fire_bonus

TELEGRAPHED = 4


class Blow(NamedTuple):
    attacker: str
    target: str
    arm: Arm
    mode: Mode
    location: Location | None = TORSO  # None is rolled for
    modifiers: tuple[Modifier, ...] = ()  # to hit, from the maneuver
    harder: tuple[Modifier, ...] = ()  # to damage
    deceptive: int = 0
    telegraphic: bool = False
    dual: bool = False  # one of two weapons that come at the same foe at once
    facing: str = "front"
    shots: int = 1
    yards: float | None = None
    grapple: bool = False
    at_parrying_arm: bool = False  # if a bare hand fails to parry, it hits that arm


class Aim(NamedTuple):
    """What a roll to hit came to."""

    hits: int
    critical: bool = False
    astray: bool = False  # it hits the torso instead


def verb(arm: Arm, mode: Mode) -> str:
    if mode.ranged:
        return "throws at" if mode.thrown else "shoots at"
    if arm.natural:
        return "kicks at" if is_kick(arm) else "bites at" if is_bite(arm) else "strikes at"
    return "bashes at" if arm.blocks else {"sw": "swings at", "thr": "thrusts at"}.get(mode.muscle, "strikes at")


def title(scene: Scene, blow: Blow) -> str:
    """What anyone can see of a blow: 'swings at Bo's arm'."""
    where = f"'s {blow.location.name.replace('-', ' ')}" if blow.location and blow.location is not TORSO else ""
    return f"{'grabs at' if blow.grapple else verb(blow.arm, blow.mode)} {scene[blow.target]}{where}"


def is_nimble(arm: Arm, skill_family: str) -> bool:
    """Whether encumbrance comes off attacks and parries."""
    return arm.parry.fencing or skill_family in skills.NIMBLE


def handling(attacker: Fighter, arm: Arm, mode: Mode) -> list[Modifier]:
    """What it costs to use this weapon at all, in an attack or a feint."""
    found = [Modifier("too weak", -mode.short)] if mode.short else []
    if is_off_hand(attacker, arm):
        found.append(Modifier("off hand", -4))
    return found


def kick_penalty(arm: Arm, mode: Mode) -> int:
    """A level that the sheet gives for the kick itself has it in already."""
    return -2 if mode.entry.level is None and is_kick(arm) else 0


def doubled_evaluate(scene: Scene, attacker: Fighter, target: Fighter) -> list[Modifier]:
    status = attacker.status
    if status.evaluate and status.focus == target.id and scene.modifiers("guard down", on=target):
        return [Modifier("evaluate, doubled", status.evaluate, kind="evaluate")]
    return []


def attack_level(scene: Scene, blow: Blow) -> Value:
    attacker, target, arm, mode = scene[blow.attacker], scene[blow.target], blow.arm, blow.mode
    own = [*blow.modifiers, *handling(attacker, arm, mode)]
    if arm.natural and not blow.grapple:
        own.append(Modifier("kick", kick_penalty(arm, mode)))
    if blow.deceptive:
        own.append(Modifier("deceptive", -2 * blow.deceptive))
    if blow.telegraphic:
        own.append(Modifier("telegraphic", TELEGRAPHED))
    if blow.location and blow.location.penalty:
        own.append(Modifier(blow.location.name, _location_penalty(target, blow.location, blow.grapple)))
    if (load := attacker.sheet.figures.encumbrance) and is_nimble(arm, mode.family):
        own.append(Modifier("encumbrance", -load))
    own += _shooting(attacker, target, blow) if mode.ranged else doubled_evaluate(scene, attacker, target)
    label = mode.skill if mode.known else f"{mode.skill} (default)"
    tags = ("attack", "DX", "ranged" if mode.ranged else "melee", arm.label)
    level = scene.value(blow.attacker, label, mode.level, *own, tags=tags, against=blow.target)
    return without(scene, blow.attacker, level, "evaluate") if blow.telegraphic else level


def attack_roll(scene: Scene, blow: Blow) -> Roll:
    near, burst = blow.location and blow.location.near_miss, blow.shots * blow.mode.pellets > 1
    return Roll(
        blow.attacker,
        "attack",
        title(scene, blow),
        SUCCESS,
        attack_level(scene, blow),
        "always" if near and burst else "failure" if near else "success" if burst else "never",
    )


def _location_penalty(target: Fighter, location: Location, grapple: bool) -> int:
    if grapple:
        return -(-location.penalty // 2)
    shielded = location.name in ("off-arm", "off-hand") and any(
        arm.blocks and "off" in hands_of(target, arm) for arm in in_hand(target)
    )
    return location.penalty * (2 if shielded else 1)


def _shooting(attacker: Fighter, target: Fighter, blow: Blow) -> list[Modifier]:
    shots = blow.shots * blow.mode.pellets
    found = [
        Modifier("size", target.sheet.sm),
        Modifier(f"target {target.status.posture}", POSTURES[target.status.posture].target),
        Modifier(f"{shots} shots", rapid_fire_bonus(shots)),
    ]
    if blow.yards == 0 or in_close_combat(attacker, target):
        found.append(Modifier("bulk", blow.mode.entry.bulk))
    elif blow.yards:
        found.append(Modifier(f"{blow.yards:g} yards", range_modifier(blow.yards)))
    return found


def judge(blow: Blow, check: Roll, total: int) -> Aim:
    level = level_of(check)
    by, honest = SUCCESS.margin(total, level), level - TELEGRAPHED * blow.telegraphic
    if by >= 0:
        hits = min(blow.shots * blow.mode.pellets, 1 + by // blow.mode.entry.rcl)
        return Aim(hits, critical_success(total, honest))
    if total == level + 1 and total < 17 and blow.location and blow.location.near_miss and not blow.grapple:
        return Aim(1, astray=True)
    return Aim(0, critical_failure(total, honest, ranged=blow.mode.ranged))


def damage_bonuses(scene: Scene, blow: Blow, base: int = 0) -> Value:
    return scene.value(blow.attacker, "", base, *blow.harder, tags=("damage",), against=blow.target)


def damage_roll(scene: Scene, blow: Blow) -> Roll:
    damage = blow.mode.damage
    adds = damage.adds + sum(modifier.add for modifier in damage_bonuses(scene, blow).modifiers)
    return Roll(
        blow.attacker, "damage", f"does {damage.type} damage to {scene[blow.target]}", D6(damage.dice, adds=adds)
    )
