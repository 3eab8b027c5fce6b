"""How a sheet writes a body that is not a human's (B552-553), and what the game master is to be reminded of."""

import re
from typing import Any, Literal

from tierce_engine import fold, hint, items_in, key, plain, plain_dashes, record

PartKind = Literal[
    "torso", "vitals", "skull", "brain", "face", "eye", "neck", "groin", "arm", "hand", "leg", "foot", "wing", "tail",
    "fin",
]  # fmt: skip
Moment = Literal["start", "turn", "attack", "hit", "attacked", "resist", "hurt", "down", "victory"]


def totals_in(roll: str) -> list[int]:
    """'7-8,13' as 7, 8 and 13."""
    spans = (span.partition("-") for span in roll.split(",") if span)
    return [total for low, _, high in spans for total in range(int(low), int(high or low) + 1)]


def _tidy_roll(value: Any) -> str:
    text = "".join(plain_dashes(plain(str(value))).split()).strip("-")
    well_formed = re.fullmatch(r"(\d{1,2}(-\d{1,2})?(,\d{1,2}(-\d{1,2})?){0,15})?", text, re.ASCII)
    if not well_formed or not all(3 <= total <= 18 for total in totals_in(text)):
        raise ValueError(f"should be totals of 3d, like 12 or 7-8,13, not '{text[:40]}'")
    return text


def part_name(value: Any) -> str:
    return "-".join(re.findall(r"[^\W_]+", plain(str(value)).lower()))[:40]


@record(kw_only=True)
class BodyPart:
    """A row of a hit location table."""

    name: str = key(help="What is typed after at=, and a key of dr", tidy=part_name)
    kind: PartKind | None = key(None, "Whose rules it follows; by default what its name ends with, or the torso's")
    roll: str = key("", "The totals of 3d that hit it, as 7-8,13; if none, it can only be aimed at", tidy=_tidy_roll)
    penalty: int | None = key(None, "To hit it; by default that of its kind", low=-30, high=30)
    count: int | None = key(None, "How many there are; by default two of a limb", low=1, high=1000)


def tidy_body(value: Any) -> Any:
    """The name of a standard body, or a list of parts."""
    if not isinstance(value, str) or not value:
        return "" if value == [] else value
    from tierce_gurps.monsters.bodies import BODIES  # a fight between humans does not pay for this import

    names = {fold(name): name for name in BODIES} | {"humanoid": "", "human": ""}
    if fold(value) not in names:
        raise ValueError(f"'{plain(value)[:40]}' is not a standard body. {hint(value, BODIES)}".strip())
    return names[fold(value)]


@record(kw_only=True)
class Reminder:
    """Something that the rules here do not apply, and when the game master is to hear of it."""

    text: str = key(help="What she is told")
    when: Moment = key("start", "start, turn, attack, hit, attacked, resist, hurt, down, or victory on felling a foe")
    weapon: str = key("", "For attack and hit: only with this weapon")
    repeat: bool = key(False, "Tell her every time, and not just the first")


def tidy_reminders(value: Any) -> Any:
    return [{"text": item} if isinstance(item, str) else item for item in items_in(value, ";") if item != ""]
