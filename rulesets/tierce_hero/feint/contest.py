"""A Feint's rolls, its bonus and its exact odds. Nothing here changes the fight."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import NamedTuple

from tierce_engine import Modifier, Roll, Value, changed, fold
from tierce_hero.character.sheet import Sheet, Weapon
from tierce_hero.combat.attack.damage_classes import category
from tierce_hero.rounding import THREE_DICE, characteristic_roll, share
from tierce_hero.state import Fighter, Options, Scene, made_by_half

BADLY = -4  # the margin from which a failed Feint gives the opponent an opening
_FLAT_ROLLS = {8: 1, 10: 2}  # a Familiarity and a Proficiency, and what each costs


def feint_skill(sheet: Sheet, options: Options, weapon: Weapon | None) -> str:
    """The name of the best Feint skill that works with a weapon, or nothing."""
    usable = [
        name for kind, name in sheet.feints.items() if not options.feint_categories or kind in ("", category(weapon))
    ]
    return max(usable, key=sheet.skills.__getitem__, default="")


def _is_flat(sheet: Sheet, roll: int) -> bool:
    return roll in _FLAT_ROLLS and roll < characteristic_roll(sheet.dex)


def point_cost(sheet: Sheet, roll: int) -> int | None:
    """What a Feint skill costs, or None for a roll that cannot be bought with this DEX."""
    above = roll - characteristic_roll(sheet.dex)
    return 3 + 2 * above if above >= 0 else _FLAT_ROLLS.get(roll)


def limited_levels_cost(count: int) -> int:
    """8-point levels, with a required DEX Roll (-½) and Extra Time (-¼)."""
    return share(8 * count, 4, 7, up=False)


def skill_levels(sheet: Sheet, roll: int) -> Modifier:
    return Modifier("Skill Levels", 0 if _is_flat(sheet, roll) else sheet.skill_levels)


def feint_roll(scene: Scene, feinter: Fighter, target: Fighter, weapon: Weapon | None, sooner: int = 0) -> Roll:
    """`sooner` counts Feints that would come before this one, besides those already made."""
    sheet, title = feinter.sheet, f"feints at {target}"
    if scene.options.feint == "levels":
        return scene.check(
            feinter, "feint", title, THREE_DICE, "DEX Roll", characteristic_roll(sheet.dex), against=target
        )
    name = feint_skill(sheet, scene.options, weapon)
    base = sheet.skills[name] if name else characteristic_roll(sheet.dex)
    earlier = feinter.status.feints.get(target.id, 0) + sooner
    own = [skill_levels(sheet, base), Modifier("repeat" if earlier == 1 else f"{earlier} repeats", -2 * earlier)]
    return scene.check(
        feinter, "feint", title, THREE_DICE, name or "Feint", base, *own, against=target, margin="always"
    )


def bonus_for(options: Options, total: int, target: int) -> int:
    """The OCV that a Feint with these dice earns, if it is not resisted."""
    scaled = options.feint_scaled or options.feint == "complementary"
    bonus = 1 + THREE_DICE.margin(total, target) // 2 if scaled else 1
    return max(bonus, 2) if options.feint_critical and (total == 3 or made_by_half(options, total, target)) else bonus


def pair(opponent: Fighter, feinter: Fighter) -> str:
    return f"{opponent.id} {feinter.id}"


def times_named(names: tuple[str, ...], fighter: Fighter) -> int:
    own = {fold(fighter.name), fold(fighter.group or fighter.name)}
    return sum(fold(name) in own for name in names)


def familiarity(scene: Scene, opponent: Fighter, feinter: Fighter) -> int:
    """The PER that comes of knowing a feinter's tricks."""
    options, sheet = scene.options, opponent.sheet
    if not (options.counts_memory or options.feint_watchers):
        return 0
    fights = times_named(sheet.remembers, feinter)
    if fights and options.feint_memory_grows:
        return fights
    heard = times_named(sheet.watched, feinter) or scene.memory.heard.get(pair(opponent, feinter))
    return 1 if fights or (options.feint_watchers and heard) else 0


def reputation_roll(scene: Scene, opponent: Fighter, feinter: Fighter) -> Roll | None:
    """The roll to have heard of a feinter, if it is still to be made and would matter."""
    fame = feinter.sheet.reputation
    if fame is None or not scene.options.feint_watchers or pair(opponent, feinter) in scene.memory.heard:
        return None
    if familiarity(scene, opponent, feinter):
        return None
    title = f"may have heard of {feinter}"
    return scene.check(opponent, "reputation", title, THREE_DICE, "Reputation", fame, unseen=True)


def _per_roll(scene: Scene, opponent: Fighter, feinter: Fighter, knows: int, penalty: Modifier, title: str) -> Roll:
    base, own = opponent.sheet.perception, (Modifier("knows the tricks", knows), penalty)
    return scene.check(
        opponent, "resist", title, THREE_DICE, "PER", base, *own, tags=("per",), against=feinter, unseen=True
    )


def notice_roll(scene: Scene, opponent: Fighter, feinter: Fighter, knows: int) -> Roll:
    """The roll to see through a Feint that has failed."""
    return _per_roll(scene, opponent, feinter, knows, Modifier("failed Feint", -2), f"watches {feinter}")


def to_beat(options: Options, margin: int) -> int:
    return margin + (options.feint_ties == "feinter")


def resist_rolls(scene: Scene, opponent: Fighter, feinter: Fighter, knows: int, margin: int) -> dict[str, Roll]:
    """Each roll with which a Feint made by this margin may be met, by name."""
    options, sheet, title = scene.options, opponent.sheet, f"resists {feinter}'s Feint"
    label = "margin" if options.feint_ties == "resister" else "margin and tie"
    penalty = Modifier(label, -to_beat(options, margin), known_to=(feinter.side,), surfaces=False)
    if not penalty.add:  # even the lack of a penalty is the feinter's secret
        penalty = changed(penalty, part=Value("", 0, (), 0))
    rolls = {"PER": _per_roll(scene, opponent, feinter, knows, penalty, title)}
    for name, base in sheet.skills.items():
        if name in sheet.feints.values():
            own = [skill_levels(sheet, base), penalty]
        elif any(fold(name).startswith(fold(allowed)) for allowed in options.feint_resist_skills):
            own = [penalty]
        else:
            continue
        rolls[name] = scene.check(opponent, "resist", title, THREE_DICE, name, base, *own, against=feinter, unseen=True)
    return rolls


def chosen_resist(scene: Scene, opponent: Fighter, rolls: Mapping[str, Roll]) -> str:
    """The roll that the sheet names, if it is allowed, and otherwise the highest."""
    if len(rolls) == 1:
        return "PER"
    wanted = fold(opponent.sheet.resist)
    named = [name for name in rolls if fold(name).startswith(wanted)] if wanted not in ("", "best", "ask") else []
    return max(named or rolls, key=lambda name: scene.as_known(rolls[name]).number or 0)


class Spread(NamedTuple):
    """How a Feint can turn out."""

    ocv: Mapping[int, Fraction]  # the chance of each change to the feinter's OCV, 0 included
    blunder: Fraction  # the chance of giving the opponent +1, whatever else happens

    @property
    def wins(self) -> Fraction:
        return sum((odds for change, odds in self.ocv.items() if change > 0), Fraction(0))


def spread_of(options: Options, target: int, resist: Callable[[int], int], notice: int) -> Spread:
    """From the feinter's target, the opponent's for each margin, and the opponent's to see through a failure."""
    ocv: dict[int, Fraction] = defaultdict(Fraction)
    blunder = Fraction(0)
    for throw, ways in THREE_DICE.outcomes(target).items():
        odds, margin = Fraction(ways, 216), THREE_DICE.margin(throw.total, target)
        if margin < 0:
            change, sticks = -2, THREE_DICE.chance(notice)
            blunder += odds * (margin <= BADLY)
        else:
            change = bonus_for(options, throw.total, target)
            sticks = 1 - THREE_DICE.chance(resist(margin)) if options.feint == "contest" else Fraction(1)
        ocv[change] += odds * sticks
        ocv[0] += odds * (1 - sticks)
    return Spread(dict(ocv), blunder)


def spread(scene: Scene, feinter: Fighter, opponent: Fighter, weapon: Weapon | None, sooner: int = 0) -> Spread:
    mine = feint_roll(scene, feinter, opponent, weapon, sooner)
    if scene.options.feint == "levels":
        levels = feinter.sheet.feint_levels
        return Spread({levels: mine.chance, 0: 1 - mine.chance} if levels else {0: Fraction(1)}, Fraction(0))

    def knowing(knows: int) -> Spread:
        def resist(margin: int) -> int:
            rolls = resist_rolls(scene, opponent, feinter, knows, margin)
            return rolls[chosen_resist(scene, opponent, rolls)].number or 0

        notice = notice_roll(scene, opponent, feinter, knows)
        return spread_of(scene.options, mine.number or 0, resist, notice.number or 0)

    usual, fame = knowing(familiarity(scene, opponent, feinter)), reputation_roll(scene, opponent, feinter)
    if fame is None:
        return usual
    warned, heard = knowing(1).ocv, fame.chance
    return usual._replace(ocv={n: heard * warned[n] + (1 - heard) * odds for n, odds in usual.ocv.items()})
