"""The faults in a sheet's powers that no one key shows."""

from collections.abc import Iterator

from tierce_engine import Fault, fold, hint
from tierce_hero.character.power_notation import SENSES
from tierce_hero.character.powers import Power
from tierce_hero.character.sheet import Sheet, is_among
from tierce_hero.character.weapons import UNARMED
from tierce_hero.combat.injury.hit_locations import LOCATIONS, covered
from tierce_hero.effects.numbers import NUMBERS


def power_faults(sheet: Sheet) -> Iterator[Fault]:
    taken = {"", UNARMED, *(fold(weapon.name) for weapon in sheet.weapons)}
    for place, power in enumerate(sheet.powers, 1):
        if fold(power.name) in taken:
            yield Fault(("powers", str(place), "name"), f"must differ from other powers, weapons and '{UNARMED}'")
        taken.add(fold(power.name))
        for key, cause in _faults_of(sheet, power):
            yield Fault(("powers", str(place), key), cause.strip())
    for sense in () if isinstance(sheet.flash_defence, int) else sheet.flash_defence:
        if fold(sense) not in SENSES:
            yield Fault(("flash_defence", sense), f"is not a Sense Group. {hint(sense, SENSES)}")


def _faults_of(sheet: Sheet, power: Power) -> Iterator[tuple[str, str]]:
    frameworks = [framework.name for framework in sheet.frameworks]
    if power.framework and not is_among(power.framework, frameworks):
        yield "framework", f"is not among the frameworks. {hint(power.framework, frameworks)}"
    others = [other.name for other in sheet.powers if other is not power and not other.linked_to]
    if power.linked_to and not is_among(power.linked_to, others):
        yield "linked_to", f"should name another power, which is not Linked itself. {hint(power.linked_to, others)}"
    for where in power.covers:
        if not covered(where):
            yield "covers", f"has '{where}', which is not a Hit Location. {hint(where, LOCATIONS)}"
    for name in power.gives:
        if name not in NUMBERS:
            yield "gives", f"has '{name}', which is not a number that a power can change. {hint(name, NUMBERS)}"
    if not power.area and (power.explosion or power.targeting != "area"):
        yield "area", "is missing"
