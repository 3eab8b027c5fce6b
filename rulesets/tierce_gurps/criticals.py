"""The critical hit and critical miss tables."""

from tierce_engine import EVERYONE, Modifier, Roll, Steps, roll
from tierce_gurps import skills
from tierce_gurps.figures import Arm, Mode
from tierce_gurps.hands import drop, drop_everything, hands_of, in_hand, is_bite, is_kick, lose
from tierce_gurps.injury import cripple, fall, go_down, is_limb, suffer
from tierce_gurps.notation import Damage
from tierce_gurps.rolls import D6, ONE_DIE, THREE_DICE, keep_footing, score_roll
from tierce_gurps.status import Fighter, Scene, is_down
from tierce_gurps.tables import HEAD, LOCATIONS, POINTED, Location
from tierce_gurps.wounds import ORDINARY, Critical, Hit, wound_from

_TRIPLE, _DOUBLE = Critical("triple damage", 3), Critical("double damage", 2)
_MAXIMUM = Critical("maximum damage", maximum=True)
_HALF_DR, _MAJOR = Critical("half DR", armour="down"), Critical("a major wound if it penetrates", major=True)
_DEEP = Critical("half DR, and a major wound", armour="up", major=True)
_EYE, _SCAR = Critical("it finds the eye", effect="eye"), Critical("a lasting mark", effect="scar")

BODY_HITS = {
    3: _TRIPLE, 4: _HALF_DR, 5: _DOUBLE, 6: _MAXIMUM, 7: _MAJOR, 8: Critical("double shock", effect="funny bone"),
    12: Critical("it jars the hands open", effect="drop all"), 13: _MAJOR, 14: _MAJOR, 15: _MAXIMUM, 16: _DOUBLE,
    17: _HALF_DR, 18: _TRIPLE,
}  # fmt: skip
HEAD_HITS = {
    3: Critical("maximum damage, and no DR", maximum=True, armour="none"), 4: _DEEP, 5: _DEEP, 6: _EYE, 7: _EYE,
    8: Critical("the next turn is lost", effect="dazed"), 12: _SCAR, 13: _SCAR,
    14: Critical("a weapon is dropped", effect="drop one"), 15: _MAXIMUM, 16: _DOUBLE,
    17: Critical("half DR", armour="up"), 18: _TRIPLE,
}  # fmt: skip

_ARMED = "break break self half balance turn drop drop drop turn balance fling strain fall break break"
_UNARMED = "knockout pull wall graze stumble fall balance balance balance trip guard stumble tear wall pull knockout"
ARMED_MISSES = dict(enumerate(_ARMED.split(), 3))
UNARMED_MISSES = dict(enumerate(_UNARMED.split(), 3))
_MISSES = {
    "break": "the weapon may break", "self": "the blow comes back", "half": "the blow comes back at half force",
    "balance": "off balance", "turn": "the weapon turns in the hand", "drop": "the weapon slips",
    "fling": "the weapon slips", "strain": "a strained arm", "fall": "a fall", "knockout": "a knockout",
    "pull": "a strained limb", "wall": "it hits something solid", "graze": "it grazes something solid",
    "stumble": "a stumble", "trip": "a trip", "guard": "guard down", "tear": "a torn muscle",
}  # fmt: skip


def critical_hit(scene: Scene, attacker: Fighter, target: Fighter, location: Location, kind: str) -> Steps[Critical]:
    if not scene.options.critical_tables:
        return ORDINARY
    rolled = yield from roll(Roll(attacker.id, "critical", "rolls on the critical hit table", THREE_DICE))
    row = (HEAD_HITS if location.part in HEAD else BODY_HITS).get(rolled.total, ORDINARY)
    figures = target.sheet.figures
    if row is _EYE and (kind not in (*POINTED, "burn") or location.part == "eye" or figures.has("noeyes")):
        row = _DEEP
    scene.say_roll("Critical hit table", rolled, row.words)
    return row


def after_critical_hit(scene: Scene, who: Fighter, hit: Hit) -> None:
    victim, effect = scene[who], hit.critical.effect
    if not effect or is_down(victim):
        return
    wound = wound_from(victim.sheet.figures, hit)
    if effect == "drop all":
        drop_everything(scene, victim)
    elif effect == "drop one":
        drop(scene, victim, [arm for arm in in_hand(victim) if not arm.blocks][:1])
    elif effect == "dazed":
        scene.update(victim, dazed=True)
    elif effect == "scar" and wound.penetrated:
        scene.say(f"{victim} is {'deafened' if hit.type == 'cr' else 'scarred'}.")
    elif effect == "funny bone" and wound.penetrated and is_limb(wound.location) and not wound.cripples:
        cripple(scene, victim, wound.location, "numb", max(2, 16 - victim.sheet.ht))


def critical_miss(
    scene: Scene, who: Fighter, arm: Arm, mode: Mode, foe: Fighter, *, parry: bool = False
) -> Steps[None]:
    if not scene.options.critical_tables:
        return
    fighter = scene[who]
    table = UNARMED_MISSES if arm.natural and not mode.ranged else ARMED_MISSES
    result = yield from _miss_roll(scene, fighter, table)
    if result in ("self", "half") and (mode.ranged or mode.damage.type in POINTED):
        result = yield from _miss_roll(scene, fighter, table)
    elif result == "break" and _is_sturdy(arm, mode):
        result = "break" if (yield from _miss_roll(scene, fighter, table)) == "break" else "drop"
    if result == "balance" or (result == "fall" and mode.ranged):
        _until_next_turn(scene, fighter, "off balance", -2, "defence")
        scene.update(fighter, attacks_left=0)
    elif result == "fall" or (result == "stumble" and parry):
        fall(scene, fighter)
    elif table is ARMED_MISSES:
        yield from _armed_miss(scene, fighter, arm, mode, result)
    else:
        yield from _unarmed_miss(scene, fighter, arm, scene[foe], result)


def _miss_roll(scene: Scene, fighter: Fighter, table: dict[int, str]) -> Steps[str]:
    rolled = yield from roll(Roll(fighter.id, "critical", "rolls on the critical miss table", THREE_DICE))
    scene.say_roll(f"{fighter} fumbles", rolled, _MISSES[table[rolled.total]])
    return table[rolled.total]


def _is_sturdy(arm: Arm, mode: Mode) -> bool:
    solid = all(other.damage.type == "cr" for other in arm.modes)
    return mode.entry.quality == "fine" or (mode.entry.quality != "cheap" and (solid or mode.family in skills.FIREARMS))


def _until_next_turn(scene: Scene, fighter: Fighter, label: str, add: int, *tags: str) -> None:
    until = scene.start_of_next_turn(fighter)
    scene.add(Modifier(label, add, on=fighter.id, to=tags, kind=label, stacks=False, until=until, known_to=EVERYONE))


def _armed_miss(scene: Scene, fighter: Fighter, arm: Arm, mode: Mode, result: str) -> Steps[None]:
    limb = LOCATIONS["off-arm" if hands_of(fighter, arm) == {"off"} else "arm"]
    if result == "break" or (result == "drop" and mode.entry.quality == "cheap"):
        if lose(scene, fighter, [arm], broken=True):
            scene.say(f"{fighter}'s {arm.label} breaks.")
    elif result in ("self", "half"):
        side = yield from roll(Roll(fighter.id, "location", "rolls for arm (1-3) or leg", ONE_DIE))
        where = LOCATIONS["off-arm" if side.total <= 3 else "leg"]
        yield from hurt_by(scene, fighter, fighter, mode.damage, where, halved=result == "half")
    elif result == "turn":
        if arm.name in fighter.status.held and arm.name not in fighter.status.unready:
            scene.update(fighter, unready=(*fighter.status.unready, arm.name))
    elif result == "strain":
        cripple(scene, fighter, limb, "useless for 30 minutes", 1800)
    elif result == "fling" and mode.muscle == "sw" and not arm.natural:
        far = yield from roll(Roll(fighter.id, "distance", "rolls for how far it flies", ONE_DIE))
        lose(scene, fighter, [arm])
        scene.say(f"The {arm.label} flies {far.total} {'yard' if far.total == 1 else 'yards'}.")
    else:
        drop(scene, fighter, [arm])


def limb_of(arm: Arm) -> Location:
    return LOCATIONS["leg" if is_kick(arm) else "face" if is_bite(arm) else "arm"]


def _unarmed_miss(scene: Scene, fighter: Fighter, arm: Arm, foe: Fighter, result: str) -> Steps[None]:
    limb = limb_of(arm)
    if result == "knockout":
        go_down(scene, fighter, "unconscious")
    elif result == "pull":
        yield from suffer(scene, fighter, Hit(1, "cr", direct=True))
        if is_limb(limb):
            cripple(scene, fighter, limb, "useless for 30 minutes", 1800)
    elif result in ("wall", "graze"):
        damage = Damage("", *fighter.sheet.figures.muscle("thr"), type="cr")
        points = (
            m.entry.damage for a in in_hand(foe) if a.name not in foe.status.unready for m in a.modes if not m.ranged
        )
        if point := next((one for listed in points for one in listed if one.type == "imp"), None):
            dice, adds = fighter.sheet.figures.muscle(point.base) if point.base else (0, 0)
            damage = Damage("", dice + point.dice, adds + point.adds, type="imp")
        yield from hurt_by(scene, fighter, fighter, damage, limb, halved=result == "graze")
    elif result == "stumble":
        scene.remind(f"{fighter} ends a yard past {foe}, facing away: attack with facing=behind.")
    elif result == "trip":
        check = score_roll(scene, fighter, "dx", "balance", "rolls to stay up", Modifier("kick", -4 * is_kick(arm)))
        yield from keep_footing(scene, check)
    elif result == "guard":
        _until_next_turn(scene, fighter, "guard down", -2, "defence")
    else:
        torn = yield from roll(Roll(fighter.id, "damage", "rolls for the torn muscle", D6(1, adds=-3)))
        yield from suffer(scene, fighter, Hit(max(0, torn.total), "cr", limb, direct=True))
        until = scene.end_of_next_turn(fighter)
        scene.add(Modifier("wrenched", -1, on=fighter.id, to=("attack", "defence"), until=until))
        scene.add(Modifier("torn muscle", -3, on=fighter.id, to=("attack",), needs=(arm.label,), lasts="until healed"))


def hurt_by(
    scene: Scene, roller: Fighter, victim: Fighter, damage: Damage, location: Location, *, halved: bool = False
) -> Steps[None]:
    """Damage that comes with no attack."""
    if not damage.type:
        return
    total = damage.adds
    if damage.dice:
        rolled = yield from roll(Roll(roller.id, "damage", "rolls damage", D6(damage.dice, adds=damage.adds)))
        scene.say_roll("Damage", rolled, cover="")
        total = rolled.total
    basic = max(total * damage.times // (1 + halved), damage.type != "cr")
    by = "" if roller.id == victim.id else roller.id
    yield from suffer(scene, victim, Hit(int(basic), damage.type, location, damage.divisor, by=by))
