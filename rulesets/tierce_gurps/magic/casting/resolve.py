"""Casting a spell, from its first second to its result (B235-238)."""

from tierce_engine import Rolled, Steps, ask_skill, changed, roll
from tierce_gurps.character.sheet import Sheet
from tierce_gurps.character.spells import Spell
from tierce_gurps.combat.maneuvers.common import begin_maneuver
from tierce_gurps.combat.rolls import critical_success, is_critical_failure, level_of
from tierce_gurps.magic import held
from tierce_gurps.magic.actions import CastOrder
from tierce_gurps.magic.casting import energy
from tierce_gurps.magic.casting.critical_failure import critical_failure
from tierce_gurps.magic.casting.order import casting_of, is_cost_unknown, missile_to_enlarge, spell_of
from tierce_gurps.magic.casting.rolls import casting_roll
from tierce_gurps.magic.countering import end_spells
from tierce_gurps.magic.figures import MOST_ENERGY
from tierce_gurps.magic.results import SpellOnSubjects
from tierce_gurps.magic.table import HELD_KINDS, KnownSpell
from tierce_gurps.state import Casting, Fighter, Scene, is_down


def resolve(scene: Scene, order: CastOrder) -> Steps[None]:
    spell = spell_of(scene, order)
    casting = casting_of(scene, order, spell)
    if is_cost_unknown(order, spell, casting):
        yield from ask_cost(scene, scene[order.actor], spell)
        spell = spell_of(scene, order)
        casting = casting_of(scene, order, spell)
    caster = begin_maneuver(scene, order.actor, "cast", casting=None, focus="", evaluate=0, aim=0)
    caster = _remember_foe(scene, caster, spell, casting)
    if missile := missile_to_enlarge(caster, spell):
        yield from held.enlarge(scene, caster, spell, missile, casting)
        return

    seconds, casting = energy.seconds_to_cast(scene, spell, casting), changed(casting, turns=casting.turns + 1)
    if casting.turns < seconds:
        begin_maneuver(
            scene, caster, "concentrate", "casting", casting=changed(casting, looks=energy.ritual(scene, spell))
        )
        verb = "goes on with" if casting.turns > 1 else "begins"
        text = f"{caster} {verb} {spell.name}: {casting.turns} of {seconds} s."
        scene.say(text, known_to=scene.side_of(caster), cover=what_foes_see(scene, caster, spell))
        return

    rolled = yield from roll(casting_roll(scene, caster, spell, casting))
    _say_cast(scene, caster, spell, rolled)
    if not (yield from pay_for(scene, caster, spell, casting, rolled)):
        return
    if spell.kind in HELD_KINDS:
        if not is_down(scene[caster]):
            yield from held.take_in_hand(scene, scene[caster], spell, casting)
    elif spell.ends_spells:
        yield from end_spells(scene, caster, spell, casting, rolled)
    else:
        yield from SpellOnSubjects(scene, caster, spell, casting, rolled).resolve()


def ask_cost(scene: Scene, caster: Fighter, spell: KnownSpell) -> Steps[None]:
    """The answer stays on the sheet as the usual cost, and `energy=` can still give another."""

    def with_cost(sheet: Sheet, cost: int) -> Sheet:
        written = sheet.spells[spell.name]
        entry = Spell(level=written) if isinstance(written, int) else written
        return changed(sheet, spells={**sheet.spells, spell.name: changed(entry, cost=f"{cost}, varies")})

    written = f"It is written '{spell.entry.cost}'. " if spell.entry.cost else ""
    what = f"{'base ' * (spell.kind == 'area')}cost for {spell.name}"
    note = f"{written}Give it before any discount."
    yield from ask_skill(
        scene, caster, what, with_cost, usual=1, levels=range(MOST_ENERGY), note=note, whole_group=True
    )


def _remember_foe(scene: Scene, caster: Fighter, spell: KnownSpell, casting: Casting) -> Fighter:
    """The next spell or attack is for the same foe, and an attack is with a held spell, not with the last weapon."""
    last = {name: value for name, value in caster.last.items() if spell.kind not in HELD_KINDS or name == "target"}
    foes = [who for who in casting.subjects[:1] if who in scene and scene[who].side != caster.side]
    return scene.put(changed(caster, last=last | {"target": foes[0]} if foes else last))


def what_foes_see(scene: Scene, caster: Fighter, spell: KnownSpell) -> str:
    """The ritual, which is the same whatever the spell, its subject and its outcome."""
    ritual = energy.ritual(scene, spell)
    return f"{caster} works magic, with {ritual}." if ritual else f"{caster} holds back."


def _say_cast(scene: Scene, caster: Fighter, spell: KnownSpell, rolled: Rolled) -> None:
    lead, seen = f"{caster} {rolled.roll.title}", what_foes_see(scene, caster, spell)
    if spell.informs:  # the game master rolls in secret
        scene.say(f"{lead}.", known_to=scene.side_of(caster), cover=seen)
        scene.remind(f"In secret: {rolled}, {outcome_of(scene, rolled)}.")
    else:
        scene.say_roll(lead, rolled, outcome_of(scene, rolled), cover=seen)


def outcome_of(scene: Scene, rolled: Rolled) -> str:
    if rolled.success:
        return "a critical success" if critical_success(rolled.total, level_of(rolled.roll)) else "success"
    return "a critical failure" if _fails_critically(scene, rolled) else "failure"


def _fails_critically(scene: Scene, rolled: Rolled) -> bool:
    return not rolled.success and (is_critical_failure(rolled) or scene.options.mana == "very high")


def pay_for(scene: Scene, caster: Fighter, spell: KnownSpell, casting: Casting, rolled: Rolled) -> Steps[bool]:
    """Pay what the roll makes it cost, suffer a critical failure, and return whether the spell is cast."""
    cost, is_botched = energy.cost_to_cast(scene, spell, casting), _fails_critically(scene, rolled)
    if spell.informs:  # it is always paid in full, or the cost would tell the roll
        due = cost
    elif rolled.success:
        due = 0 if critical_success(rolled.total, level_of(rolled.roll)) else cost
    else:
        due = cost if is_botched else min(1, cost)
    yield from energy.pay(scene, caster, due, spell.name, casting.hp)
    if spell.informs and not rolled.success:
        told = "tell a lie" if is_botched else "tell nothing"
        scene.leave_to_gm(caster, f"{caster}'s {spell.name} has failed: {told}.")
    elif is_botched:
        yield from critical_failure(scene, scene[caster], spell, casting)
    return rolled.success
