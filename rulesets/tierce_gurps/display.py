"""How a fighter is shown: to its own side, to foes, and on the sheet view."""

import math
from collections.abc import Iterator
from functools import lru_cache

from tierce_engine import GM_ONLY, Summary
from tierce_gurps.blows import kick_penalty
from tierce_gurps.conditions import aim_bonus, is_reeling, is_tired, move_of
from tierce_gurps.contests import feint_level, rebased
from tierce_gurps.defences import block_of, parry_of
from tierce_gurps.figures import Arm
from tierce_gurps.hands import in_hand, is_pinned, shots_left
from tierce_gurps.notation import Damage, Parry
from tierce_gurps.sheet import Sheet, Weapon
from tierce_gurps.status import Fighter, Grip, Scene, Status, is_down, is_stunned
from tierce_gurps.tables import ENCUMBRANCE, basic_lift

ORDINARY_SKILL = 12
_STANCES = {
    "all-out": "all-out", "committed": "committed", "move-and-attack": "on the move", "wait": "waiting",
    "concentrate": "concentrating", "rest": "resting",
}  # fmt: skip


def summary(scene: Scene, fighter: Fighter) -> Summary:
    status, figures = fighter.status, fighter.sheet.figures
    numbers = {"hp": status.hp, "fp": status.fp, "shock": status.shock}
    wounds = "reeling" if is_reeling(fighter) else "hurt" if status.hp < figures.hp else "unhurt"
    if is_down(fighter):
        state = "down" if status.state == "out" else status.state
        return Summary(status.hp, figures.hp, numbers, wounds.replace("reeling", "badly hurt"), (state,))
    gauges = f"FP {status.fp}" if status.fp < figures.fp else ""
    return Summary(
        status.hp, figures.hp, numbers, wounds, tuple(_visible(scene, fighter)), tuple(_private(scene, fighter)), gauges
    )


def _visible(scene: Scene, fighter: Fighter) -> Iterator[str]:
    status = fighter.status
    if is_stunned(fighter):
        yield "stunned" if status.stunned or status.surprised else "recovering"
    if status.posture != "standing":
        yield status.posture
    if status.grips:
        yield "pinned" if is_pinned(fighter) else "grappled"
    if (status.dropped or status.broken) and all(arm.blocks for arm in in_hand(fighter)):
        yield "disarmed"
    yield from (f"crippled {part}" for part in status.crippled)
    if beats := scene.modifiers("beat", on=fighter):
        yield f"beaten {min(beat.add for beat in beats)}"
    if status.declared:
        yield "feinting"


def _private(scene: Scene, fighter: Fighter) -> Iterator[str]:
    """A feint is noted on its maker, because its victim's side reads the victim's notes."""
    status = fighter.status
    if status.shock:
        yield f"shock {status.shock}"
    for feint in scene.modifiers("feint", owner=fighter) + scene.modifiers("defensive feint", owner=fighter):
        if feint.known_to != GM_ONLY:  # else its maker believes it spent
            yield f"{feint.label.replace('defensive', 'def.')} {feint.add}"
    if status.maneuver in _STANCES:
        yield _STANCES[status.maneuver]
    elif status.maneuver == "defend":
        yield "double defence" if status.option == "double" else f"{status.option} +2"
    if status.evaluate:
        yield f"evaluate +{status.evaluate}"
    if status.aim:
        yield f"aim +{aim_bonus(fighter)}"
    if status.attacks_left:
        yield f"{status.attacks_left} more"
    if status.unready:
        yield "unready"
    if any(shots_left(fighter, arm) == 0 for arm in in_hand(fighter)):
        yield "unloaded"
    if status.dazed:
        yield "dazed"
    if is_reeling(fighter):
        yield "reeling"
    if is_tired(fighter):
        yield "tired"


def outward(fighter: Fighter) -> tuple[Sheet, Status]:
    """An ordinary fighter who holds the same things, and shows the same signs."""
    status = fighter.status
    sheet = _ordinary(tuple((arm.name, arm.db, arm.blocks, arm.melee) for arm in in_hand(fighter)), fighter.sheet.sm)
    return sheet, Status(
        hp=1 if is_reeling(fighter) else 10,
        fp=10,
        state=status.state,
        posture=status.posture,
        stunned=status.stunned or status.surprised,
        recovering=status.recovering,
        crippled=status.crippled,
        held=tuple(weapon.name for weapon in sheet.weapons),
        grips=tuple(Grip(grip.by, grip.part, grip.hands, grip.weapon, grip.pinned) for grip in status.grips),
    )


@lru_cache(maxsize=256)
def _ordinary(held: tuple[tuple[str, int, bool, bool], ...], size: int) -> Sheet:
    weapons = (
        Weapon(
            name=name,
            skill="Shield" if blocks else name,
            level=ORDINARY_SKILL,
            damage=(Damage("thr", type="cr"),),
            parry=Parry(possible=melee and not blocks),
            db=db,
            range="" if melee else "100",
        )
        for name, db, blocks, melee in held
    )
    return Sheet(sm=size, weapons=tuple(weapons))


def describe(scene: Scene, fighter: Fighter) -> Iterator[tuple[str, str]]:
    sheet, status, figures = fighter.sheet, fighter.status, fighter.sheet.figures
    yield (
        "Attributes",
        f"ST {sheet.st}, DX {sheet.dx}, IQ {sheet.iq}, HT {sheet.ht}, Will {figures.will}, Per {figures.per}",
    )
    yield "Health", f"HP {status.hp}/{figures.hp}, " + (f"FP {status.fp}/{figures.fp}" if figures.fp else "never tires")
    dodge = scene.known_to(scene.side_of(fighter)).value(fighter, "Dodge", figures.dodge, tags=("dodge",))
    yield "Movement", f"Speed {figures.speed:.2f}, Move {move_of(fighter)}, Dodge {dodge}"
    thrust, swing = (Damage("", *figures.muscle(kind)).amount for kind in ("thr", "sw"))
    load = f"Basic Lift {basic_lift(sheet.st):g}, encumbrance {ENCUMBRANCE[figures.encumbrance]}"
    yield "Strength", f"thrust {thrust}, swing {swing}, {load}"
    for arm in figures.arms.values():
        yield arm.name, "; ".join(_weapon(fighter, arm))
    yield from (("Capped", technique.caution) for technique in figures.techniques.values() if technique.caution)
    if status.focus in scene and (status.evaluate or status.aim):
        yield "Intent on", str(scene[status.focus])


def _weapon(fighter: Fighter, arm: Arm) -> Iterator[str]:
    figures, status = fighter.sheet.figures, fighter.status
    for mode in arm.modes:
        name = f"{mode.name} " if arm.modes[1:] else ""
        skill = f"{mode.level - mode.short + kick_penalty(arm, mode)}{'' if mode.known else '?'}"
        far = f", range {mode.max_range:g}" if 0 < mode.max_range < math.inf else ""
        yield f"{name}{skill}, {mode.damage}{far}"
    if arm.parry.possible:
        yield f"Parry {parry_of(fighter, arm)}{'F' * arm.parry.fencing}{'U' * arm.parry.unbalanced}"
    if arm.blocks:
        yield f"Block {block_of(fighter, arm)}, DB {arm.db}"
    elif arm.parry.possible:
        level = feint_level(figures, arm)[1] - arm.guard.short
        yield f"feint {level}, Beat {level + rebased(figures, 'st').add}, Ruse {level + rebased(figures, 'iq').add}"
    if (left := shots_left(fighter, arm)) is not None:
        yield f"{left} of {arm.capacity} shots"
    places = (
        ("unready", status.unready),
        ("in hand", status.held),
        ("dropped", status.dropped),
        ("broken", status.broken),
    )
    yield from [word for word, names in places if arm.name in names][:1]
