"""Stat blocks as books and forums print them."""

import re

from tierce_engine import Imported, Refusal, fold
from tierce_gurps.importers.draft import Draft
from tierce_gurps.importers.stat_block.armour import read_armour
from tierce_gurps.importers.stat_block.attacks import Heading, read_attack
from tierce_gurps.importers.stat_block.defences import read_defences
from tierce_gurps.importers.stat_block.layout import parts_of
from tierce_gurps.importers.stat_block.lists import grant_attacks, read_body, read_skills, read_spells, read_traits
from tierce_gurps.importers.stat_block.scores import Scores
from tierce_gurps.importers.stat_block.text import block_starts, cleaned
from tierce_gurps.importers.weapons import MOST_ATTACKS, add_weapons

MOST_CHARACTERS = 20_000


def import_text(text: str) -> Imported | None:
    """A stat block as a fighter. None for text that has no GURPS attributes."""
    width = max((len(line) for line in text.splitlines() if " " in line), default=0)
    too_long, text = len(text) > MOST_CHARACTERS, cleaned(text[:MOST_CHARACTERS])
    start, second = block_starts(text)
    if start is None:
        return None
    if too_long:
        raise Refusal(f"is longer than the limit of {MOST_CHARACTERS:,} characters. Paste one stat block at a time.")
    draft = Draft()
    _read_name(draft, text[:start].splitlines(), width)
    if second:
        draft.note("Only the first stat block was read. Paste the others one at a time.")
    _read_block(draft, text[start:second])
    return draft.imported()


def _read_name(draft: Draft, lines: list[str], width: int) -> None:
    wrapped = len(lines) > 1 and len(f"{lines[0]} {lines[1].split()[0]}") > width
    if wrapped and re.fullmatch(r"[^.]{1,80}", " ".join(lines)):
        lines = [" ".join(lines)]
    name = re.sub(r"(?i)^name ?:|[(\[]?-?\d+ (points?|pts)\b[)\].]*|Attributes:", "", lines[0][:200] if lines else "")
    name = name.strip(" :;,(-*")
    if fold(name) and len(name) <= 60 and not (name.endswith(".") and name.count(" ") > 3):
        draft.name, lines = name.rstrip(".") or name, lines[1:]
    else:
        draft.name = "Fighter"
        draft.note("There is no name on the first line, so the fighter is called Fighter.")
    if any(not re.fullmatch(r"(?i)attributes:? ?|-?\d+ points", line) for line in lines):
        draft.note("Left out", "the text before the attributes")


def _read_block(draft: Draft, text: str) -> None:
    if re.search(r"\dd\ufffd\d", text):
        text = re.sub(r"(?<=\dd)\ufffd(?=\d)", "-", text)
        draft.note("An unreadable sign in some damage is taken as a minus.")
    scores, described = Scores(draft), []
    for part in parts_of(draft, text):
        if isinstance(part.kind, Heading):
            described.append((part.kind, part.text))
        elif part.kind == "stats":
            scores.read(part.text)
        elif part.kind == "traits":
            read_traits(draft, part.lines)
        elif part.kind == "skills":
            read_skills(draft, part.text)
        elif part.kind == "spells":
            read_spells(draft, part.text)
        else:
            draft.aside(f"{part.title}: {part.text}" if part.kind == "other" else part.text)
            if fold(part.title) not in ("class", "notes", "note", "quirks", "languages"):
                draft.note("Kept only as text in the fighter's notes", part.title)
    scores.finish()
    read_body(draft)
    read_armour(draft, "".join(scores.printed.get("dr", ())))
    grant_attacks(draft, {heading.name: heading.times for heading, _ in described})
    attacks = [one for heading, body in described[: MOST_ATTACKS + 1] for one in read_attack(draft, heading, body)]
    read_defences(draft, scores, attacks, " ".join(text.split()))
    add_weapons(draft, attacks)
