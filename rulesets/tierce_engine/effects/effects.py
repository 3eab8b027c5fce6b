"""`scene.effects`: putting effects in force, finding them, changing them and ending them."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from tierce_engine.data import limits
from tierce_engine.data.errors import Refusal
from tierce_engine.data.records import changed
from tierce_engine.effects import sheets, timers
from tierce_engine.effects.describing import title_of
from tierce_engine.model.effects import Effect, Timer
from tierce_engine.model.log import mention
from tierce_engine.model.modifiers import Modifier
from tierce_engine.model.state import Who, id_of
from tierce_engine.secrecy.effects import audience_of_effect

if TYPE_CHECKING:
    from tierce_engine.api.scene import AnyScene


class Effects:
    def __init__(self, scene: "AnyScene") -> None:
        self.scene = scene

    def __contains__(self, effect: Effect) -> bool:
        return effect.id in self.scene.fight.effects

    def __getitem__(self, effect: Effect) -> Effect:
        """An effect as it now is."""
        return self.scene.fight.effects[effect.id]

    def find(self, kind: str = "", *, subject: Who = "", source: Who = "") -> list[Effect]:
        """Those in force, oldest first, narrowed by whatever is given."""
        subject, source = id_of(subject), id_of(source)
        return [
            one
            for one in self.scene.fight.effects.values()
            if kind in ("", one.kind) and subject in ("", one.subject) and source in ("", one.source)
        ]

    def modifiers_of(self, effect: Effect) -> list[Modifier]:
        return [one for one in self.scene.in_force if one.effect == effect.id]

    def lasting(self, time: str, who: Who = "") -> Timer:
        """A timer for `lasts`, from text such as '4 segments' or '1 min'. Turns are those of `who`, after this one."""
        return timers.lasting(self.scene, time, id_of(who))

    def every(self, time: str, who: Who = "") -> Timer:
        """A timer for a tick or an upkeep. Turns are counted as those of `who` start."""
        return timers.every(self.scene, time, id_of(who))

    def add(self, effect: Effect, *modifiers: Modifier) -> Effect:
        """Put an effect in force, logging nothing.

        A modifier that is `on` nobody is put on its subject, or if it is `against` the subject, on everyone.
        """
        scene, effects = self.scene, self.scene.fight.effects
        if len(effects) >= limits.EFFECTS:
            raise Refusal(f"{limits.EFFECTS:,} effects are in force already, which is the limit.")
        effect = changed(effect, id=str(1 + int(next(reversed(list(effects)), 0))))
        self._store(effect, effect)
        self._add_modifiers(effect, modifiers)
        if effect.subject in scene:
            scene.rules.effect_began(scene, effect)
        return effect

    def update(self, effect: Effect, /, modifiers: Iterable[Modifier] | None = None, **values: Any) -> Effect:
        """Set fields of an effect in force, and if they are given, replace its modifiers."""
        effect = changed(self[effect], **values)
        self._store(effect, effect)
        if modifiers is not None:
            self._drop_modifiers(effect)
            self._add_modifiers(effect, modifiers)
        return effect

    def end(self, effect: Effect, reason: str) -> None:
        """Take an effect out of force. With a reason, those who know of it are told."""
        scene = self.scene
        if effect not in self:
            return
        effect = self[effect]
        if reason:
            whose = f" on {mention(effect.subject)}" if effect.subject else ""
            self.say(effect, f"{title_of(effect)}{whose} ends: {reason}.")
        self._drop_modifiers(effect)
        self._store(effect, None)
        scene.rules.effect_ended(scene, effect)

    def wear(self, effect: Effect, amount: int, reason: str) -> int:
        """Take from an effect's `strength`, and end it at 0. Returns what is left of the amount."""
        strength = self[effect].strength or 0
        if amount >= strength:
            self.end(effect, reason)
        else:
            self.update(effect, strength=strength - amount)
        return max(0, amount - strength)

    def hurt(self, who: Who) -> None:
        """Call this when a fighter is injured, to end the effects that last only until then."""
        if self.scene.fight.effects:
            for effect in self.find(subject=who):
                if effect.ends_when_hurt:
                    self.end(effect, f"{mention(effect.subject)} is hurt")

    def say(self, effect: Effect, text: str) -> None:
        """Log a sentence for those who know of an effect."""
        self.scene.say(text, known_to=audience_of_effect(self.scene.fight, effect))

    def _store(self, effect: Effect, new: Effect | None) -> None:
        scene, old = self.scene, self.scene.fight.effects.get(effect.id)
        alters = effect.subject in scene and _alterations(old) != _alterations(new)
        before = sheets.changes_on(scene.fight, effect.subject) if alters else {}
        effects = {**scene.fight.effects, effect.id: effect}
        if new is None:
            del effects[effect.id]
        scene.fight = changed(scene.fight, effects=effects)
        if alters:
            sheets.refresh(scene, scene[effect.subject], before)

    def _add_modifiers(self, effect: Effect, modifiers: Iterable[Modifier]) -> None:
        known_to = audience_of_effect(self.scene.fight, effect)
        for modifier in modifiers:
            on = modifier.on or ("" if modifier.against == effect.subject else effect.subject)
            label = modifier.label or effect.label
            audience = known_to if modifier.known_to is None else modifier.known_to
            self.scene.add(changed(modifier, label=label, on=on, effect=effect.id, known_to=audience))

    def _drop_modifiers(self, effect: Effect) -> None:
        fight = self.scene.fight
        left = {number: one for number, one in fight.modifiers.items() if one.effect != effect.id}
        if len(left) < len(fight.modifiers):
            self.scene.fight = changed(fight, modifiers=left)


def _alterations(effect: Effect | None) -> object:
    return (effect.conditions, dict(effect.changes)) if effect else ((), {})
