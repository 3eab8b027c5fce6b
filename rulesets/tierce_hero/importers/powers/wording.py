"""Senses, times and numbers, as Hero Designer's ids and printed text both spell them."""

import re

_SENSES = {
    "sight": r"sight|vision|infrared|ultraviolet",
    "hearing": r"hearing|sonar|ultrasonic",
    "smell": r"smell|taste",
    "touch": r"touch",
    "radio": r"radio|radar|hrrp",
    "mental": r"mental|mind ?scan",
    "unusual": r"unusual|spatial|danger|detect",
}
_COUNTS = {
    **{"ONE": 1, "TWO": 2, "THREE": 3, "FOUR": 4, "FIVE": 5, "SIX": 6, "EIGHT": 8, "TEN": 10, "TWELVE": 12},
    **{"SIXTEEN": 16, "THIRTYTWO": 32, "SIXTYFOUR": 64, "ONETWENTYFIVE": 125, "TWOFIFTY": 250},
}
_UNITS = "segment|phase|turn|minute|hour|day|week|month|season|year|century"


def senses_in(text: str) -> list[str]:
    return [sense for sense, words in _SENSES.items() if re.search(words, text, re.I)]


def count_in(choice: str) -> int:
    """The first number in an option, or else the one that its id spells. It is 0 if there is neither."""
    found = re.search(r"\d{1,6}", choice)
    return int(found[0]) if found else _COUNTS.get(choice.rpartition(" ")[2], 0)


def time_in(text: str) -> str:
    """Such as `turn` or `5 minutes`."""
    found = re.search(rf"(?<![a-z])(?:one|extra)?(\d{{1,3}}|five|twenty|six)? ?({_UNITS})", text, re.I)
    if not found:
        return ""
    number = {"five": "5", "twenty": "20", "six": "6"}.get((found[1] or "").lower(), found[1])
    return found[2].lower() if number in (None, "1") else f"{number} {found[2].lower()}s"
