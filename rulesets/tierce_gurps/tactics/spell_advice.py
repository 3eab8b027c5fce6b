"""A caster's spells against one foe, by the chance that one lands in this turn or the next."""

from collections.abc import Callable, Iterator
from fractions import Fraction

from tierce_engine import Suggestion, changed
from tierce_gurps.magic.actions import CastOrder
from tierce_gurps.magic.casting.energy import cost_text, cost_to_cast, energy_at_hand, seconds_to_cast
from tierce_gurps.magic.casting.order import casting_of, missile_to_enlarge, refusal
from tierce_gurps.magic.casting.plan import chance_of
from tierce_gurps.magic.display import what_it_does
from tierce_gurps.magic.held import hold
from tierce_gurps.magic.table import spells_of
from tierce_gurps.state import Fighter, Scene

_MOST_SHOWN = 6


def spell_suggestions(
    scene: Scene, caster: Fighter, target: Fighter, chance_next_turn: Callable[[Scene], Fraction]
) -> list[Suggestion]:
    """The likeliest few, each with the least energy. `chance_next_turn` is that of an attack with a held spell."""
    found = sorted(_suggestions(scene, caster, target, chance_next_turn), key=lambda one: -one.chance)
    return found[:_MOST_SHOWN]


def _suggestions(
    scene: Scene, caster: Fighter, target: Fighter, chance_next_turn: Callable[[Scene], Fraction]
) -> Iterator[Suggestion]:
    for spell in spells_of(scene, caster).values():
        order = CastOrder(actor=caster.id, spell=spell.name, subjects=(target.id,))
        if spell.cost and spell.kind == "jet":  # the least that reaches
            reaching = (changed(order, energy=energy) for energy in spell.cost.allowed[:10])
            order = next((one for one in reaching if not refusal(scene, one)), order)
        if not (spell.is_harmful and spell.cost) or missile_to_enlarge(caster, spell) or refusal(scene, order):
            continue
        casting = casting_of(scene, order, spell)
        cost, chance = cost_to_cast(scene, spell, casting), chance_of(scene, caster, spell, casting)
        is_held = spell.kind in ("missile", "melee")
        turns = seconds_to_cast(scene, spell, casting) - casting.turns + is_held
        if turns > 2:
            continue
        label = spell.name
        if is_held:
            after = scene.draft()
            hold(after, caster, spell, casting)
            chance, label = chance * chance_next_turn(after), f"{spell.name}, then attack"
        elif turns == 1 and 2 * cost <= energy_at_hand(caster):
            chance, label = 1 - (1 - chance) ** 2, f"{spell.name}, twice"
        typed = f"cast {'-'.join(spell.name.lower().split())} {target}{f' energy={order.energy}' * bool(order.energy)}"
        does = what_it_does(spell, casting.energy) or "its result is the game master's"
        yield Suggestion(label, chance, typed, f"{cost_text(caster, cost)}; {does}")
