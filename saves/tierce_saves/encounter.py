"""Encounter files: the TOML that a game master writes by hand."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from attrs import frozen

from tierce_engine import limits
from tierce_engine.errors import BadData, Fault, RulesetError, TierceError
from tierce_engine.play import guarded
from tierce_engine.plugins import load_ruleset, ruleset_names
from tierce_engine.reading import Reader, fold_key, from_data, spellings
from tierce_engine.records import key
from tierce_engine.roster import enrolled, read_fighters
from tierce_engine.ruleset import AnyRuleset
from tierce_engine.state import AnyFight, Fight
from tierce_engine.words import listing, plain
from tierce_saves.files import FileError, decode, parse_written_toml, read_bytes
from tierce_saves.sheets import with_sheet_file

FORMAT = 1


@frozen(kw_only=True)
class Heading:
    """The top-level keys of an encounter file."""

    format: int = FORMAT
    ruleset: str = ""
    title: str = ""
    description: str = ""
    options: Any = None
    include: tuple[str, ...] = ()
    fighter: Any = key(None, aliases=("fighters",))


class Encounter(NamedTuple):
    """A fight in set-up. `notes` are what the importers skipped or guessed."""

    rules: AnyRuleset
    fight: AnyFight
    description: str = ""
    notes: tuple[str, ...] = ()


def empty_encounter(rules: AnyRuleset, title: str = "") -> Encounter:
    return Encounter(rules, Fight(title=title, options=rules.options_type(), memory=rules.memory_type()))


def read_encounter(text: str, name: str, folder: Path | None = None, rules: AnyRuleset | None = None) -> Encounter:
    """Read an encounter, or raise `FileError` with every fault. Paths in it are relative to `folder`."""
    heading, problems = _heading(text, name)
    if rules is None:
        if not heading.ruleset:
            advice = f'Begin the file with ruleset = "…": {listing(ruleset_names(), "or")}.'
            raise FileError("\n".join([*problems, f"{name}: ruleset: is missing. {advice}"]))
        try:
            rules = load_ruleset(heading.ruleset)
        except RulesetError as error:
            raise FileError("\n".join([*problems, f"{name}: ruleset: {error}"])) from None
    options = rules.options_type()
    try:
        options = from_data(rules.options_type, {} if heading.options is None else heading.options)
    except BadData as error:
        problems += _placed(f"{name}: options", error.faults)
    fight: AnyFight = Fight(title=heading.title or Path(name).stem, options=options, memory=rules.memory_type())
    sources = [(name, folder, heading)]
    for other in heading.include:
        try:
            sources.insert(-1, _included(other, folder, rules))
        except TierceError as error:
            problems.append(f"{name}: include: {error}")
    notes: list[str] = []
    for source, home, part in sources:
        fight = _with_fighters(rules, fight, part.fighter, source, home, problems, notes)
    if problems:
        raise FileError("\n".join(problems))
    return Encounter(rules, fight, heading.description, tuple(notes))


def _heading(text: str, name: str) -> tuple[Heading, list[str]]:
    try:
        data = parse_written_toml(text)
    except ValueError as error:
        raise FileError(f"{name}: {error}") from None
    reader = Reader({}, trusted=False)
    heading: Heading | None = reader.read(Heading, data, ())
    if heading is None:  # go on with the keys that are right, to report the fighters' faults as well
        wrong = {fold_key(fault.path[0]) for fault in reader.faults}
        known = {field: data[word] for word in data if (field := spellings(Heading).get(fold_key(word)))}
        heading = from_data(Heading, {word: value for word, value in known.items() if word not in wrong})
    if heading.format > FORMAT:
        raise FileError(f"{name}: is in format {heading.format}, and this Tierce reads up to {FORMAT}. Upgrade Tierce.")
    return heading, _placed(name, reader.faults)


def _included(other: str, folder: Path | None, rules: AnyRuleset) -> tuple[str, Path, Heading]:
    if folder is None:
        raise FileError("other files cannot be read from here.")
    path = folder / other
    heading, problems = _heading(decode(read_bytes(path, limits.ENCOUNTER_BYTES, "an encounter file")), str(path))
    if heading.ruleset and fold_key(heading.ruleset) != fold_key(rules.name):
        problems.append(f"{path}: is for {heading.ruleset}, not {rules.name}.")
    if heading.include:
        problems.append(f"{path}: includes other files itself. Name them all in the first file.")
    if problems:
        raise FileError("\n".join(problems))
    return str(path), path.parent, heading


def _with_fighters(
    rules: AnyRuleset,
    fight: AnyFight,
    tables: Any,
    name: str,
    folder: Path | None,
    problems: list[str],
    notes: list[str],
) -> AnyFight:
    tables = [] if tables is None else tables if isinstance(tables, list) else [tables]
    if len(tables) > limits.FIGHTERS:
        raise FileError(f"{name}: has {len(tables):,} fighters, and the limit is {limits.FIGHTERS}.")
    for number, keys in enumerate(tables, 1):
        if not isinstance(keys, Mapping):
            problems.append(f"{name}: fighter {number}: should be a [[fighter]] table.")
            continue
        called = next((plain(str(keys[word]))[:40] for word in keys if fold_key(word) == "name"), "")
        place = f"{name}: fighter {number}" + (f" ({called})" if called else "")
        try:
            with guarded(rules):
                keys, remarks = with_sheet_file(rules, keys, folder)
                fight = enrolled(fight, read_fighters(rules, fight, keys))
            notes += remarks
        except BadData as error:
            problems += _placed(place, error.faults)
        except TierceError as error:
            problems.append(f"{place}: {error}")
    return fight


def _placed(place: str, faults: Iterable[Fault]) -> list[str]:
    return [f"{place}: {fault}" for fault in faults]
