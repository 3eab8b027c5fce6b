"""The DEX Rolls that settle who acts first."""

from collections import Counter

from tierce_engine import Steps, roll
from tierce_hero.character.characteristics import characteristic_roll
from tierce_hero.combat.rolls import THREE_DICE
from tierce_hero.state import Fighter, Scene
from tierce_hero.turns.speed_chart import has_phase_at, now


def roll_for_order(scene: Scene, fighter: Fighter) -> Steps[int]:
    """Returns the margin of the DEX Roll. The larger margin goes first."""
    base = characteristic_roll(fighter.sheet.dex)
    request = scene.check(fighter, "order", "tries to act first", THREE_DICE, "DEX Roll", base, margin="always")
    rolled = yield from roll(request)
    scene.say_roll(f"{fighter}'s DEX Roll", rolled, f"margin {rolled.margin}", cover="")
    return rolled.margin


def roll_off_ties(scene: Scene) -> Steps[None]:
    """A group rolls once, so that it stays together. Nobody hidden rolls, since the tie would give them away."""
    groups: dict[tuple[int, str], list[Fighter]] = {}
    for fighter in scene.fighters:
        if not fighter.hidden and has_phase_at(scene, fighter, now(scene)):
            groups.setdefault((fighter.sheet.acts_at, fighter.group or fighter.id), []).append(fighter)
    groups_at_dex = Counter(dex for dex, _ in groups)
    margins: dict[str, int] = {}
    for (dex, _), members in groups.items():
        if groups_at_dex[dex] > 1:
            margin = yield from roll_for_order(scene, members[0])
            margins |= {member.id: margin for member in members}
    if margins:
        scene.remember(ties=margins)
