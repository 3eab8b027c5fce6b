"""OCV and DCV with all their modifiers, and the rolls that are made with them."""

from collections.abc import Iterator

from tierce_engine import Modifier, Roll, RollUnder, Value, changed
from tierce_hero.character.sheet import Maneuver
from tierce_hero.combat import maneuvers
from tierce_hero.combat.attack.damage_classes import Blow, damage_of, levels_in_use, too_weak, weapon_for, wielded
from tierce_hero.combat.injury.hit_locations import LOCATIONS, ZONES
from tierce_hero.combat.maneuvers import repertoire
from tierce_hero.rounding import THREE_DICE, characteristic_roll, share
from tierce_hero.state import Fighter, Scene, is_out

HALF = "half"


def half(label: str, *to: str, needs: tuple[str, ...] = ()) -> Modifier:
    """However many of these apply, a Combat Value is halved once."""
    return Modifier(label, times=0.5, to=to, needs=needs, kind=HALF, stacks=False)


def conditions(fighter: Fighter) -> Iterator[Modifier]:
    status = fighter.status
    if is_out(fighter):
        yield Modifier("Knocked Out", fixed=0, to=("ocv", "dcv"))
        return
    if status.stunned:
        yield half("Stunned", "dcv")
    if status.prone:
        yield half("prone", "dcv")
    if status.surprised != "no":
        yield half("surprised", "dcv")
    if status.grabbing or status.grabbed_by:
        yield half("Grab", "dcv")
    if status.entangled:
        yield Modifier("Entangled", fixed=0, to=("dcv",))
        yield half("Entangled", "ocv")
    if status.blind:
        yield half("blind", "ocv", "dcv")
        yield Modifier("blind", fixed=0, to=("ocv",), needs=("ranged",))


def range_modifier(metres: float) -> int:
    penalty, limit = 0, 8
    while metres > limit:
        penalty, limit = penalty - 2, limit * 2
    return penalty


def _own_ocv(fighter: Fighter, blow: Blow) -> Iterator[Modifier]:
    """What counts for an attack and a Block alike."""
    status, weapon, maneuver = fighter.status, blow.weapon, blow.maneuver
    if levels := levels_in_use(fighter, weapon, maneuver).ocv:
        yield Modifier("levels", levels)
    if weapon and weapon.ocv:
        yield Modifier(weapon.name, weapon.ocv)
    if weak := too_weak(fighter, weapon):
        yield Modifier("STR Minimum", -weak)
    if maneuver.ocv:
        yield Modifier(maneuver.name, maneuver.ocv)
    if status.grabbed_by == blow.target != "":
        yield Modifier("Grabbed", -3)
    elif status.grabbed_by or status.grabbing not in ("", blow.target):
        yield half("Grab")


def _aim(target: Fighter, at: str) -> Modifier:
    penalty = ZONES[at][0] if at in ZONES else LOCATIONS[at].aim
    if target.status.stunned or target.status.surprised == "unaware" or is_out(target):
        return Modifier(f"{at}, halved", -share(-penalty, 1, 2, up=False))
    return Modifier(at, penalty)


def attack_ocv(scene: Scene, blow: Blow, *more: Modifier) -> Value:
    actor, maneuver = scene[blow.actor], blow.maneuver
    own = [*_own_ocv(actor, blow), *more]
    if maneuver is maneuvers.MOVE_THROUGH:
        own.append(Modifier("Move Through", -share(blow.velocity, 1, 10, up=False)))
    elif maneuver is maneuvers.STRAFE:
        own.append(Modifier("Strafe", -share(blow.velocity, 1, 6, up=False)))
    elif maneuver is maneuvers.PULLED_PUNCH and (reckoned := damage_of(actor, scene.options, blow)):
        own.append(Modifier("Pulled Punch", -(reckoned.damage.classes // 5)))
    if blow.multiple:
        own.append(Modifier("Multiple Attack", -2 * (blow.attacks - 1)))
    if blow.at:
        own.append(_aim(scene[blow.target], blow.at))
    if blow.ranged and (penalty := range_modifier(scene.distance(blow.actor, blow.target) or 0)):
        offset = min(-penalty, blow.weapon.range_mod if blow.weapon else 0)
        braced = min(-penalty - offset, 2 * blow.brace)
        own += [Modifier("range", penalty), Modifier("range mod", offset), Modifier("Brace", braced)]
    base = actor.sheet.figures[scene.options.edition].ocv
    return scene.value(actor, "OCV", base, *own, tags=blow.tags, against=blow.target)


def dcv(scene: Scene, fighter: Fighter, attacker: str = "") -> Value:
    sheet, own = fighter.sheet, []
    if fighter.status.dcv_levels:
        maneuver = repertoire(sheet).get(fighter.status.maneuver, maneuvers.STRIKE)
        weapon = weapon_for(fighter, wielded(fighter), maneuver)
        own.append(Modifier("levels", levels_in_use(fighter, weapon, maneuver).dcv))
    if sheet.shield:
        own.append(Modifier("shield", sheet.shield))
    if attacker and scene[attacker].hidden:
        own.append(half("unseen foe"))
    return scene.value(fighter, "DCV", sheet.figures[scene.options.edition].dcv, *own, tags=("dcv",), against=attacker)


def _to_hit(scene: Scene, who: str, blow: Blow, ocv: Modifier, dcv: Modifier) -> Value:
    wild = (Modifier("Blazing Away", fixed=3),) if blow.maneuver is maneuvers.BLAZING_AWAY else ()
    return scene.value(who, "", 11, ocv, dcv, *wild, tags=())


def attack_roll(scene: Scene, blow: Blow, ocv: Value) -> Roll:
    target = scene[blow.target]
    theirs = dcv(scene, target, blow.actor).as_modifier(-1, known_to=(target.side,))
    number = _to_hit(scene, blow.actor, blow, ocv.as_modifier(), theirs)
    critical = scene.options.critical_hits
    return Roll(blow.actor, "attack", f"attacks {target}", THREE_DICE, number, "success" if critical else "never")


class _Missing(RollUnder):
    """An Attack Roll as its target sees it: anything over the number is a miss."""

    def succeeds(self, total: int, target: int) -> bool:
        return not THREE_DICE.succeeds(total, target)


def miss_roll(scene: Scene, blow: Blow, ocv: Value) -> Roll:
    """Nobody rolls this. It shows the defender the chance of being missed, and keeps the attacker's OCV secret."""
    theirs = changed(ocv.as_modifier(known_to=scene.side_of(blow.actor)), label="foe's OCV")
    number = _to_hit(scene, blow.target, blow, theirs, dcv(scene, scene[blow.target], blow.actor).as_modifier(-1))
    return Roll(blow.target, "defence", "is missed on more than", _Missing(3), number)


def block_roll(scene: Scene, blow: Blow, ocv: Value, blocker: Fighter, maneuver: Maneuver) -> Roll:
    """`ocv` is the attacker's."""
    attacker, weapon, rolls_with_it = scene[blow.actor], wielded(blocker), maneuver is maneuvers.ROLL_WITH_PUNCH
    parry = Blow(blocker.id, attacker.id, None if rolls_with_it or (weapon and weapon.ranged) else weapon, maneuver)
    own = list(_own_ocv(blocker, parry))
    if not rolls_with_it:
        earlier = blocker.status.blocks if blocker.status.defending == "block" else 0
        own += [Modifier("shield", blocker.sheet.shield), Modifier("further Block", -2 * earlier)]
    base = blocker.sheet.figures[scene.options.edition].ocv
    mine = scene.value(blocker, "OCV", base, *own, tags=("ocv", "defence", "hth"), against=attacker)
    theirs = ocv.as_modifier(-1, known_to=(attacker.side,))
    number = scene.value(blocker, "", 11, mine.as_modifier(), changed(theirs, label="foe's OCV"), tags=())
    title = "rolls with the blow" if rolls_with_it else f"blocks {attacker}"
    return Roll(blocker.id, "defence", title, THREE_DICE, number)


def dive_roll(scene: Scene, fighter: Fighter, attacker: str) -> Roll:
    base, short = characteristic_roll(fighter.sheet.dex), Modifier("2 m", -1)
    return scene.check(fighter, "defence", "dives for cover", THREE_DICE, "DEX Roll", base, short, against=attacker)
