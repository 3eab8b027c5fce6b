"""Effects in the panes, each with what is left of it."""

from collections import defaultdict
from collections.abc import Iterator

from tierce_engine.api.scene import AnyScene
from tierce_engine.effects.describing import how_it_ends, what_is_left, what_it_does
from tierce_engine.model.effects import Effect
from tierce_engine.model.modifiers import Modifier
from tierce_engine.model.state import AnyFighter
from tierce_engine.secrecy.effects import is_secret_effect
from tierce_engine.secrecy.viewer import Viewer
from tierce_table.views.messages import ModifierRow


def effect_rows(scene: AnyScene, viewer: Viewer, effects: list[Effect], up: str) -> Iterator[ModifierRow]:
    """Those on or from whoever is up come first, and then the newest."""
    parts: defaultdict[str, list[Modifier]] = defaultdict(list)
    for modifier in filter(viewer.sees, scene.in_force):
        parts[modifier.effect].append(modifier)
    for effect in sorted(effects, key=lambda one: (up not in (one.subject, one.source), -int(one.id))):
        where = viewer.name(effect.subject) if effect.subject else f"{len(effect.hexes)} hexes" if effect.hexes else ""
        does = viewer.named(what_it_does(scene, effect, parts[effect.id]))
        ending, secret = viewer.named(how_it_ends(scene, effect)), is_secret_effect(scene.fight, effect)
        yield ModifierRow("", viewer.named(effect.label), ", ".join(filter(None, (where, does))), ending, secret)


def with_effects(
    scene: AnyScene, viewer: Viewer, fighter: AnyFighter, effects: list[Effect], notes: tuple[str, ...]
) -> tuple[str, ...]:
    """A row's notes, where an effect takes the place of a bare condition of the same name."""
    own = [one for one in effects if one.subject == fighter.id]
    labels = {one.label.lower() for one in own}
    shown = (viewer.named(f"{one.label} {what_is_left(scene, one)}") for one in own)
    return (*(note for note in notes if note.lower() not in labels), *shown)
