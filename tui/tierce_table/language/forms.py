"""From typed words to a command: which action is meant, and what goes in each field of its form."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from tierce_engine.api.fields import Field

from tierce_engine.api.binding import bind, choices_of
from tierce_engine.api.forms import Action, fields_of
from tierce_engine.api.names import Names
from tierce_engine.api.scene import AnyScene
from tierce_engine.data.decoding import fold_key, from_data
from tierce_engine.data.errors import BadData, Refusal
from tierce_engine.data.text import hint, listing, matching, pick, plain, plain_dashes
from tierce_engine.model.state import Command
from tierce_saves.files import parse_toml
from tierce_table.language.syntax import Word

_SAID_OTHERWISE = {
    "promote": "set b1 name=Leader",
    "rename": "set b1 name=Leader",
    "heal": "set NAME with a new figure; help keys lists them",
    "delete": "remove",
    "flee": "remove",
    "darkness": "mod -3 darkness",
    "penalty": "mod -2 and a label",
    "bonus": "mod +2 and a label",
    "range": "distance ana bo 10",
    "next": "pass",
    "skip": "pass",
    "exit": "quit",
}


def exact_action(word: str, actions: Iterable[Action]) -> Action | None:
    wanted = fold_key(word)
    return next((a for a in actions if wanted and wanted in map(fold_key, (a.name, a.key, *a.aliases))), None)


def find_action(word: str, actions: Sequence[Action], other_words: Iterable[str] = ()) -> Action | str:
    """The action, or the other word, that `word` names in full, by its letter, or by a unique prefix."""
    others = {other: other for other in other_words}
    if found := others.get(word.lower()) or exact_action(word, actions):
        return found
    everything: dict[str, Action | str] = {**{action.name: action for action in actions}, **others}
    if not matching(word, everything):
        advice = hint(word, everything)
        if (meant := _SAID_OTHERWISE.get(word.lower(), "")).split(" ")[0] in everything:
            raise Refusal(f"There is no action '{plain(word)}'. Try {meant}.")
        raise Refusal(f"There is no action '{plain(word)}'. {advice if '?' in advice else 'Type help for a list.'}")
    return pick(word, everything, "action")


def usage(action: Action, *, rare: bool = False) -> str:
    """An action's form as it is typed."""
    words = [action.name]
    for name, field in sorted(fields_of(action.form).items(), key=lambda item: not item[1].positional):
        name = name.replace("_", "-")
        if field.rare and not rare:
            continue
        if field.kind == "pairs":
            words.append("key=value…")
        elif field.positional:
            words.append(name.upper() if field.required else f"[{name.upper()}]")
        else:
            words.append(f"[{name}]" if field.kind == "flag" else f"[{name}={'N' if field.kind == 'number' else '…'}]")
    return " ".join(words)


class FormReader:
    """Fills one form from words. With `many`, a group order may name a target for each member."""

    def __init__(self, scene: AnyScene, action: Action, actor: str, *, many: bool = False) -> None:
        self.scene, self.action, self.actor, self.many = scene, action, actor, many
        self.fields = fields_of(action.form)
        self.names = Names(scene.fighters)
        self.values: dict[str, Any] = {}
        self.targets: list[str] = []

    def read(self, words: Sequence[Word]) -> dict[str, Any]:
        words = list(words)
        while words:
            word = words[0]
            bare = [other.text for other in words[: next((n for n, w in enumerate(words) if n and w.key), len(words))]]
            if word.key:
                used = self._pair(word, bare)
            else:
                used = (0 if word.quoted and self._text_field() else self._bare(bare)) or self._text(word)
            del words[:used]
        return self.values

    def _pair(self, word: Word, bare: list[str]) -> int:
        named = {name: name for name, field in self.fields.items() if field.kind != "pairs"}
        name = next((name for name in named if fold_key(name) == fold_key(word.key)), "")
        pairs = next((name for name, field in self.fields.items() if field.kind == "pairs"), "")
        if pairs and not name:
            if word.key in self.values.setdefault(pairs, {}):
                raise Refusal(f"{word.key} is given twice.")
            self.values[pairs][word.key] = _structured(word)
            return 1
        if not named:
            raise Refusal(f"{self.action.name} takes no {word.key}=.")
        name = name or pick(word.key, named, f"field of {self.action.name}")
        if name in self.values:
            raise Refusal(f"{name} is given twice.")
        length = 1
        if self.fields[name].kind in ("target", "targets"):
            length = self.names.span(bare, exact=True, bands=True) or 1
        if not word.text:
            raise Refusal(f"{word.key}= needs a value: {self.fields[name].help}")
        self._store(name, " ".join(bare[:length]))
        return length

    def _store(self, name: str, text: str) -> None:
        field = self.fields[name]
        if field.kind == "target":
            self.targets += [self.names.one(text)] if name == "target" else []
            self.values.setdefault(name, self.names.one(text))
        elif field.kind == "targets":
            self.values[name] = list(dict.fromkeys([*self.values.get(name, ()), *self.names.some(text)]))
        elif field.kind in ("number", "flag"):
            try:
                self.values[name] = from_data(int if field.kind == "number" else bool, text)
            except BadData as error:
                raise Refusal(f"{name} {error}.") from None
        else:
            self.values[name] = text

    def open_fields(self) -> list[str]:
        """The fields that a bare word could still fill, in the order in which they are tried."""
        fighters = [name for name, f in self.fields.items() if f.positional and f.kind in ("target", "targets")]

        def is_open(name: str, field: Field) -> bool:
            if name in self.values:
                return fighters[-1:] == [name] and (field.kind == "targets" or (self.many and name == "target"))
            return field.kind in ("flag", "choice") or (field.positional and field.kind != "text")

        names = [name for name, field in self.fields.items() if is_open(name, field)]
        return sorted(names, key=lambda name: (name in self.values, not self.fields[name].positional))

    def choices(self, name: str) -> list[str]:
        """A field's values, given what is filled in so far."""
        bound = bind(self.scene, self.action, Command(self.action.name, self.actor, self.values))
        try:
            return [choice.value for choice in choices_of(self.scene, self.fields[name], bound.order)]
        except Refusal:
            if not bound.missing:
                raise
            return []

    def _bare(self, bare: list[str]) -> int:
        filler = bare[0].lower() in ("at", "on") and bare[1:] and "target" in self.open_fields()
        if filler and not self.names.span(bare, exact=True, bands=False):  # feint at bo
            return 1
        for exact in (True, False):
            if not exact and self._text_field():
                return 0  # free text is not mistaken for an abbreviation
            fits = [(name, length) for name in self.open_fields() if (length := self._fit(name, bare, exact))]
            if not fits:
                continue
            name, length = fits[0]
            if not self.fields[name].positional and len(fits) > 1:
                raise Refusal(
                    f"'{bare[0]}' could be for {listing([name for name, _ in fits], 'or')}. Type the name in full."
                )
            kind = self.fields[name].kind
            text = self.names.joined(bare[:length]) if kind in ("target", "targets") else " ".join(bare[:length])
            self._store(name, "yes" if kind == "flag" else text)
            return length
        return 0

    def _fit(self, name: str, bare: list[str], exact: bool) -> int:
        field = self.fields[name]
        if field.kind in ("target", "targets"):
            return self.names.span(bare, exact=exact, bands=field.kind == "targets")
        if field.kind == "number":
            return int(bool(re.fullmatch(r"[+-]?\d+", plain_dashes(bare[0]))))
        values = [name] if field.kind == "flag" else self.choices(name)
        if not exact:
            return int(bool(matching(bare[0], values)))
        folded = set(map(fold_key, values))
        return next((n for n in range(min(len(bare), 4), 0, -1) if fold_key(" ".join(bare[:n])) in folded), 0)

    def _text_field(self) -> str:
        return next((name for name, field in self.fields.items() if field.kind == "text" and field.positional), "")

    def _text(self, word: Word) -> int:
        if name := self._text_field():
            self.values[name] = f"{self.values.get(name, '')} {word.text}".strip()
            return 1
        for name in self.open_fields():
            field = self.fields[name]
            if field.positional and (field.required or field.kind in ("targets", "choice")):
                if field.kind == "choice":
                    pick(word.text, dict.fromkeys(self.choices(name)), name.replace("_", " "))
                self._store(name, word.text)  # refuses, and says what would work
        near = hint(
            word.text,
            [
                *self.fields,
                *(v for n in self.open_fields() if self.fields[n].kind == "choice" for v in self.choices(n)),
            ],
        )
        advice = near if "?" in near else f"It goes: {usage(self.action)}"
        if matching(word.text, [name for name, field in self.fields.items() if field.kind != "flag"]):
            advice = f"It needs a value, as in {word.text}=…"
        elif re.fullmatch(r"\d+s?|\[.*|by-?\d+|\d+/\d+|ok|fail|crit", word.text) and self.action.when != "gm":
            advice = f"Dice go after @, as in @ {plain(word.text)}."
        raise Refusal(f"{self.action.name} has no use for '{plain(word.text)}'. {advice}")


def _structured(word: Word) -> Any:
    """A value in brackets or braces is TOML, so that a list or a table can be typed."""
    if word.quoted or not word.text.startswith(("[", "{")):
        return word.text
    try:
        value = parse_toml(f"value = {word.text}")["value"]
    except ValueError:
        raise Refusal(f'{word.key}: write a list as ["a", "b"] and a table as {{ name = "a" }}.') from None
    return value
