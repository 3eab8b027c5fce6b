"""Is a Feint worth it? The exact chance of at least one hit in this Phase and the next, for each way to use them."""

from fractions import Fraction

from tierce_engine import Advice, Modifier, Suggestion
from tierce_hero.character.sheet import STRANGER
from tierce_hero.combat import maneuvers
from tierce_hero.combat import next_action as openings
from tierce_hero.combat.attack.damage_classes import Blow, gap, wielded
from tierce_hero.combat.combat_values import attack_ocv, attack_roll
from tierce_hero.feint import action as feint
from tierce_hero.feint import contest
from tierce_hero.state import Fighter, Scene, is_out
from tierce_hero.turns.phases import halves_left


def advise(scene: Scene, fighter: Fighter, target: Fighter) -> Advice:
    weapon, options = wielded(fighter), scene.options
    blow = Blow(fighter.id, target.id, weapon, maneuvers.STRIKE)
    waiting = sum(m.add for m in openings.waiting(scene, fighter.id) if m.fits(blow.tags, target.id))

    def hits(change: int) -> Fraction:
        """With this much OCV in place of whatever is waiting now."""
        return attack_roll(scene, blow, attack_ocv(scene, blow, Modifier("Feint", change - waiting))).chance

    def line(label: str, first: str, this_phase: Fraction, next_phase: Fraction, *risks: Fraction) -> Suggestion:
        safe = Fraction(1)
        for risk in risks:
            safe *= 1 - risk
        note = f"{float(this_phase + next_phase):.2f} hits" + (
            f", {float(1 - safe):.0%} to give an opening" if risks else ""
        )
        return Suggestion(label, 1 - (1 - this_phase) * (1 - next_phase), f"{first} {target}", note)

    at_once, plain, none = hits(waiting), hits(0), Fraction(0)
    lines = [line("Attack; attack", "attack", at_once, plain)]
    assumes = [f"A Strike with {weapon.name if weapon else 'bare hands'}; the foe's DCV stays as it is, with no Abort"]
    if not feint.can_feint(scene, fighter) or is_out(target) or feint.weapon_barred(scene, fighter, weapon):
        assumes.append(f"{fighter} cannot feint {'at all' if not feint.can_feint(scene, fighter) else 'here'}")
    else:
        first, second = (contest.spread(scene, fighter, target, weapon, sooner) for sooner in (0, 1))
        after_first, after_second = (
            sum((odds * hits(change) for change, odds in spread.ocv.items()), none) for spread in (first, second)
        )
        length, left = feint.halves_for(options), halves_left(scene, fighter)
        if length == 1:
            lines.append(line("Attack; feint+attack", "attack", at_once, after_first, first.blunder))
        if left > length:
            lines.append(line("Feint+attack; attack", "feint", after_first, plain, first.blunder))
            risks = first.blunder, second.blunder
            lines.append(line("Feint+attack twice", "feint", after_first, after_second, *risks))
        elif left == length:
            lines.append(line("Feint; attack", "feint", none, after_first, first.blunder))
        if options.feint != "levels":
            assumes.append("The -2 for being seen through, and the -2 for each repeat, are counted")
    if gap(scene, fighter.id, target.id) and not blow.ranged:
        assumes.append(f"{fighter} has first come within reach")
    if target.sheet is STRANGER:
        assumes.append(f"The foe has DCV {STRANGER.dcv} and PER {STRANGER.perception}-")
    ranked = sorted(lines, key=lambda suggestion: -suggestion.chance)
    return Advice("At least one hit in this Phase and the next", tuple(ranked), tuple(assumes))
