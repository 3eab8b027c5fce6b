"""One attack as it is declared, and the Combat Skill Levels, damage and END that go with it."""

from collections.abc import Collection
from typing import NamedTuple

from tierce_engine import Modifier, fold
from tierce_hero.character.sheet import Maneuver, Weapon, category_of
from tierce_hero.combat import maneuvers
from tierce_hero.combat.injury.dice import Damage
from tierce_hero.combat.maneuvers import is_martial, is_moving, uses_weapon
from tierce_hero.rounding import share
from tierce_hero.state import Fighter, Options, Scene

UNARMED = "unarmed"
REACH = 2  # metres


class Blow(NamedTuple):
    actor: str
    target: str
    weapon: Weapon | None
    maneuver: Maneuver
    at: str = ""
    velocity: int = 0
    attacks: int = 1  # in a Multiple Attack, or Blazing Away
    brace: bool = False
    dc: int = 0

    @property
    def ranged(self) -> bool:
        return self.weapon.ranged if self.weapon else self.maneuver.ranged

    @property
    def multiple(self) -> bool:
        return self.attacks > 1 and self.maneuver is not maneuvers.BLAZING_AWAY

    @property
    def halves(self) -> int:
        """How much of a Phase must be left for it."""
        return 2 if self.multiple or self.maneuver is maneuvers.SNAP_SHOT else 1

    @property
    def tags(self) -> tuple[str, ...]:
        return "ocv", "attack", "ranged" if self.ranged else "hth", category(self.weapon)


def category(weapon: Weapon | None) -> str:
    return category_of(weapon.category or weapon.name) if weapon else "barehanded"


def weapon_named(fighter: Fighter, name: str) -> Weapon | None:
    return next((weapon for weapon in fighter.sheet.weapons if weapon.name == name), None)


def in_hand(fighter: Fighter) -> list[Weapon]:
    return [weapon for weapon in fighter.sheet.weapons if weapon.name not in fighter.status.dropped]


def wielded(fighter: Fighter) -> Weapon | None:
    """The weapon last used, or else the first."""
    last, weapons = fighter.last.get("weapon"), in_hand(fighter)
    if last == UNARMED or not weapons:
        return None
    return next((weapon for weapon in weapons if weapon.name == last), weapons[0])


def gap(scene: Scene, one: str, other: str) -> int:
    """The metres that must be crossed to come within reach."""
    distance = scene.distance(one, other)
    return 0 if distance is None else max(0, round(distance) - REACH)


def out_of_reach(scene: Scene, actor: Fighter, target: Fighter, run: int = 0) -> str | None:
    if gap(scene, actor.id, target.id) <= run:
        return None
    return f"{target} is {scene.distance(actor, target):g} m away, out of reach. Move closer first."


def covers(scope: Collection[str], weapon: Weapon | None, maneuver: Maneuver) -> bool:
    """Whether something bought for these attacks works with this one."""
    if "all" in scope:
        return True
    ranged = weapon.ranged if weapon else maneuver.ranged
    names = {"all", "ranged" if ranged else "hth", category(weapon), category_of(maneuver.name)}
    if weapon:
        names.add(category_of(weapon.name))
    if is_martial(maneuver):
        names.add("martial")
    return any(category_of(name) in names for name in scope)


def weapon_for(fighter: Fighter, weapon: Weapon | None, maneuver: Maneuver) -> Weapon | None:
    """The weapon in hand, unless this maneuver is done barehanded."""
    if weapon is None or not uses_weapon(maneuver):
        return None
    if is_martial(maneuver) and not maneuver.ranged:
        return weapon if not weapon.ranged and covers(fighter.sheet.weapon_elements, weapon, maneuvers.STRIKE) else None
    return weapon


class LevelsInUse(NamedTuple):
    ocv: int = 0
    dcv: int = 0
    dc: int = 0


NO_LEVELS = LevelsInUse()


def level_pools(fighter: Fighter, attack: tuple[Weapon | None, Maneuver] | None = None) -> dict[str, int]:
    """How many levels can go anywhere, only to OCV and only to DCV: in all, or with one attack."""
    pools = {"any": 0, "ocv": 0, "dcv": 0}
    for levels in fighter.sheet.levels:
        if attack is None or covers(levels.attacks, *attack):
            pools[levels.only] += levels.count
    return pools


def levels_in_use(fighter: Fighter, weapon: Weapon | None, maneuver: Maneuver) -> LevelsInUse:
    """As much of a fighter's assignment as was bought for this attack. OCV is served first, then damage."""
    status = fighter.status
    if status.dazed or not (status.ocv_levels or status.dcv_levels or status.dc_levels):
        return NO_LEVELS
    pools = level_pools(fighter, (weapon, maneuver))
    ocv = min(status.ocv_levels, pools["ocv"] + pools["any"])
    free = pools["any"] - max(0, ocv - pools["ocv"])
    dc = min(status.dc_levels, free // 2)
    return LevelsInUse(ocv, min(status.dcv_levels, pools["dcv"] + free - 2 * dc), dc)


def too_weak(fighter: Fighter, weapon: Weapon | None) -> int:
    """The OCV and the DCs lost for being under a STR Minimum."""
    return max(0, (weapon.str_min - fighter.sheet.str + 4) // 5) if weapon and weapon.str_min else 0


def adds_str(weapon: Weapon) -> bool:
    return not (weapon.ranged or weapon.damage.kind == "nnd") if weapon.adds_str is None else weapon.adds_str


def str_damage(strength: int) -> Damage:
    dice, rest = divmod(max(0, strength), 5)
    return Damage(dice, rest >= 3)


def martial_dc(fighter: Fighter, maneuver: Maneuver) -> int:
    return maneuver.dc + (fighter.sheet.extra_dc if is_martial(maneuver) and not maneuver.ranged else 0)


class Reckoned(NamedTuple):
    """A blow's dice, and how they come about."""

    damage: Damage
    base: str
    added: tuple[tuple[str, int], ...]

    def __str__(self) -> str:
        terms = [f"{label} {classes:+} DC" for label, classes in self.added if classes]
        return f"{self.damage} ({', '.join((self.base, *terms))})" if terms else str(self.damage)


def damage_of(fighter: Fighter, options: Options, blow: Blow, *house: Modifier) -> Reckoned | None:
    """The damage that a blow rolls, or None if its maneuver does none. `house` are the game master's DCs."""
    weapon, maneuver, bonus = blow.weapon, blow.maneuver, martial_dc(fighter, blow.maneuver)
    if maneuver.effect not in ("strike", "killing", "nnd"):
        return None
    spare = max(0, fighter.sheet.str - (weapon.str_min if weapon else 0))
    if maneuver is maneuvers.MOVE_BY:
        spare = share(spare, 1, 2, up=True)
    if weapon:
        base, name, spare = weapon.damage, weapon.name, spare if adds_str(weapon) else 0
    elif maneuver.effect == "strike":
        base, name, spare = str_damage(spare), "STR", 0
    else:
        killing = maneuver.effect == "killing"
        base, name = Damage(0, kind="killing" if killing else "nnd").plus(maneuver.dc), maneuver.name
        bonus, spare = bonus - maneuver.dc, spare if killing else 0
    if options.edition == 5 and base.kind == "killing":
        bonus = share(bonus, 1, 2, up=True)
    per_dc = 6 if maneuver is maneuvers.MOVE_THROUGH else 10 if maneuver.velocity else 0
    added = [
        ("STR", spare // 5 - too_weak(fighter, weapon)),
        (maneuver.name, bonus),
        ("velocity", share(blow.velocity, 1, per_dc, up=True) if per_dc else 0),
        ("levels", levels_in_use(fighter, weapon, maneuver).dc),
        ("GM", blow.dc),
        *((modifier.label, modifier.add) for modifier in house),
    ]
    classes = sum(more for _, more in added)
    # An attack with no STR Minimum adds its dice to the whole of STR's, half die included.
    whole_str = weapon is not None and not weapon.str_min and base.kind == "normal"
    half = whole_str and spare % 5 >= 3
    if weapon and classes > 0 and (advantages := _advantages(weapon, options)):
        thinned = share(classes, 100, 100 + round(100 * advantages), up=True)
        added.append(("Advantages", thinned - classes))
        classes, half = thinned, False
    capped = options.edition == 5 if options.damage_cap is None else options.damage_cap
    most = max(base.classes, 2 * (spare // 5) - base.classes if whole_str else 0)
    if capped and (weapon or base.kind == "killing") and classes + half > most:
        added.append(("cap", most - classes))
        classes, half = most, False
    damage = base.plus(classes, half)
    if maneuver is maneuvers.CLUB_WEAPON:
        damage = Damage(damage.classes)
    return Reckoned(damage, f"{name} {base.amount}", tuple(added))


def _advantages(weapon: Weapon, options: Options) -> float:
    if weapon.advantages is not None:
        return weapon.advantages
    return weapon.armour_piercing * (0.5 if options.edition == 5 else 0.25)


def end_for(amount: int, per_end: int = 10) -> int:
    """The END for so many Active Points, points of STR or metres."""
    return max(1, share(amount, 1, per_end, up=False)) if amount > 0 else 0


def end_to_move(fighter: Fighter, metres: int) -> int:
    """A Phase's movement is paid for as a whole."""
    return end_for(fighter.status.moved + metres) - end_for(fighter.status.moved)


def end_cost(fighter: Fighter, options: Options, blow: Blow) -> int:
    if not options.endurance:
        return 0
    weapon, maneuver = blow.weapon, blow.maneuver
    strength = fighter.sheet.str
    if weapon and not adds_str(weapon):
        strength = min(strength, weapon.str_min)
    elif maneuver.effect == "nnd" and not maneuver.grabs:
        strength = 0
    cost = end_for(strength, options.str_per_end) + (weapon.end * blow.attacks if weapon else 0)
    cost = cost or int(not is_martial(maneuver))
    return cost + (end_to_move(fighter, blow.velocity) if is_moving(maneuver) else 0)


def is_among(name: str, names: Collection[str]) -> bool:
    return any(fold(name) == fold(other) for other in names)
