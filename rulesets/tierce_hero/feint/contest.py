"""A Feint's rolls and its bonus (The Ultimate Skill, p. 360). Nothing here changes the fight."""

from collections.abc import Mapping

from tierce_engine import Modifier, Roll, Value, changed, fold
from tierce_hero.character.characteristics import characteristic_roll
from tierce_hero.combat.rolls import THREE_DICE, made_by_half, skill_levels
from tierce_hero.feint.skill import Feint, feint_skill
from tierce_hero.options import Options
from tierce_hero.state import Fighter, Scene

REPEAT_PENALTY = -2  # for each earlier Feint on the same opponent
NOTICE_PENALTY = -2  # to the PER Roll that sees through a failed Feint
SEEN_THROUGH_OCV = -2  # the feinter's, if that roll is made
OPENING_MARGIN = -4  # a Feint with this margin, or a worse one, gives the opponent an opening
OPENING_OCV = 1
_CRITICAL_SUCCESS = 3  # on the dice


def feint_roll(scene: Scene, feint: Feint, planned_before: int = 0) -> Roll:
    """`planned_before` counts Feints that would come before this one, besides those already made."""
    feinter, target, weapon = feint
    sheet, title = feinter.sheet, f"feints at {target}"
    if scene.options.feint == "levels":
        dex_roll = characteristic_roll(sheet.dex)
        return scene.check(feinter, "feint", title, THREE_DICE, "DEX Roll", dex_roll, against=target)
    name = feint_skill(sheet, scene.options, weapon)
    base = sheet.skills[name] if name else characteristic_roll(sheet.dex)  # only a forced Feint has no skill
    earlier = feinter.status.feints.get(target.id, 0) + planned_before
    repeats = Modifier("repeat" if earlier == 1 else f"{earlier} repeats", REPEAT_PENALTY * earlier)
    modifiers = skill_levels(sheet, base), repeats
    label = name or "Feint"
    return scene.check(feinter, "feint", title, THREE_DICE, label, base, *modifiers, against=target, margin="always")


def ocv_bonus(options: Options, total: int, number: int) -> int:
    """The OCV that a Feint earns with this total against this number, if it is not resisted."""
    bonus = 1
    if options.feint_scaled or options.feint == "complementary":
        bonus += THREE_DICE.margin(total, number) // 2
    if options.feint_critical and (total == _CRITICAL_SUCCESS or made_by_half(options, total, number)):
        bonus = max(bonus, 2)
    return bonus


def _per_roll(scene: Scene, feint: Feint, knowledge: int, penalty: Modifier, title: str) -> Roll:
    """`knowledge` is the bonus for knowing the feinter's tricks."""
    return scene.check(
        feint.target,
        "resist",
        title,
        THREE_DICE,
        "PER",
        feint.target.sheet.perception,
        Modifier("knows the tricks", knowledge),
        penalty,
        tags=("per",),
        against=feint.feinter,
        unseen=True,
    )


def notice_roll(scene: Scene, feint: Feint, knowledge: int) -> Roll:
    """The target's roll to see through a Feint that has failed."""
    return _per_roll(scene, feint, knowledge, Modifier("failed Feint", NOTICE_PENALTY), f"watches {feint.feinter}")


def margin_to_match(options: Options, feint_margin: int) -> int:
    """In a Skill Versus Skill Contest the resister wins equal margins, unless ties go to the feinter."""
    return feint_margin + 1 if options.feint_ties == "feinter" else feint_margin


def _contest_penalty(options: Options, feinter: Fighter, margin: int) -> Modifier:
    label = "margin" if options.feint_ties == "resister" else "margin and tie"
    penalty = Modifier(label, -margin_to_match(options, margin), known_to=(feinter.side,), surfaces=False)
    if not penalty.add:  # keep it in the roll, or its absence would tell the resister the margin
        penalty = changed(penalty, part=Value("", 0, (), 0))
    return penalty


def resist_rolls(scene: Scene, feint: Feint, knowledge: int, margin: int) -> dict[str, Roll]:
    """Each roll with which the target may meet a Feint made by this margin, by name."""
    feinter, target, _ = feint
    options, sheet, title = scene.options, target.sheet, f"resists {feinter}'s Feint"
    penalty = _contest_penalty(options, feinter, margin)
    rolls = {"PER": _per_roll(scene, feint, knowledge, penalty, title)}
    for name, base in sheet.skills.items():
        if name in sheet.feints.values():
            modifiers = [skill_levels(sheet, base), penalty]
        elif any(fold(name).startswith(fold(allowed)) for allowed in options.feint_resist_skills):
            modifiers = [penalty]
        else:
            continue
        rolls[name] = scene.check(
            target, "resist", title, THREE_DICE, name, base, *modifiers, against=feinter, unseen=True
        )
    return rolls


def chosen_resistance(scene: Scene, target: Fighter, rolls: Mapping[str, Roll]) -> str:
    """The name of the roll that the sheet asks for, if it is allowed, and otherwise of the highest."""
    if len(rolls) == 1:
        return "PER"
    wanted = fold(target.sheet.resist)
    named = [name for name in rolls if fold(name).startswith(wanted)] if wanted not in ("", "best", "ask") else []
    return max(named or rolls, key=lambda name: scene.as_known(rolls[name]).number or 0)
