"""Numbers as people write them: with a decimal comma, a fraction or a unit."""

import re

from tierce_engine.data.text import plain_dashes

_UNIT_WORDS = {"m": "m|met(?:re|er)s?", "yd": "yds?|yards?", "lb": "lbs?|pounds?", "%": "%|per ?cent"}
_QUARTERS = {"¼": 0.25, "1/4": 0.25, "½": 0.5, "1/2": 0.5, "¾": 0.75, "3/4": 0.75}


def read_number(text: str, unit: str, *, whole: bool) -> float | None:
    """None if the text is no number. Raises `ValueError` if it could be either of two."""
    text = " ".join(plain_dashes(text[:100]).split())
    if unit:
        text = re.sub(rf"(?i) ?(?:{_UNIT_WORDS.get(unit, re.escape(unit))})\.?$", "", text)
    if re.fullmatch(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d{1,20})?", text):
        if not whole and text.count(",") == 1 and "." not in text:
            raise ValueError(
                f"'{text}' could be {text.replace(',', '')} or {text.replace(',', '.')}. Write one of those"
            )
        return float(text.replace(",", ""))
    if re.fullmatch(r"[+-]?(\d{1,20}(\.\d{0,20}|,\d{1,20})?|\.\d{1,20})", text):
        return float(text.replace(",", "."))
    found = re.fullmatch(r"([+-]?)(\d{0,20}?) ?([¼½¾]|(?<!\d)(?:1/4|1/2|3/4))", text)
    return (int(found[2] or 0) + _QUARTERS[found[3]]) * (-1 if found[1] == "-" else 1) if found else None
