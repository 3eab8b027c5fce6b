"""Attacks that are kept up: Darkness, a hold by Telekinesis, a Constant Barrier and a Continuous attack."""

from tierce_engine import EVERYONE, Effect, Upkeep, changed
from tierce_hero.character.powers import Power
from tierce_hero.powers.use.switching import end_each_phase
from tierce_hero.state import Scene


def keep_up(scene: Scene, effect: Effect, power: Power) -> Effect:
    """Put it in force until its Continuing Charge runs out, or its owner stops paying or switches it off."""
    effect = changed(effect, data={**effect.data, "power": power.name})
    if power.charge_lasts:
        return scene.effects.add(changed(effect, lasts=scene.effects.lasting(power.charge_lasts, effect.source)))
    end = end_each_phase(power) if scene.options.endurance else 0
    return scene.effects.add(changed(effect, upkeep=Upkeep(scene.effects.every("1", effect.source), end)))


def part_of(whole: Effect, effect: Effect) -> Effect:
    """One that ends with another."""
    return changed(effect, data={**effect.data, "part_of": whole.id}, known_to=EVERYONE)


def end_parts(scene: Scene, whole: Effect) -> None:
    for effect in scene.effects.find(whole.kind):
        if effect.data.get("part_of") == whole.id:
            scene.effects.end(effect, "")
