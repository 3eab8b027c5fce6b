"""Text, numbers and weights as character files hold them."""

import json
import re
from typing import Any

from tierce_engine import plain_dashes

_POUNDS = {"lb": 1, "lbs": 1, "#": 1, "oz": 1 / 16, "tn": 2000, "kg": 2.20462, "g": 0.00220462, "t": 2204.62}


def decode(data: bytes) -> str:
    try:
        return data.decode(json.detect_encoding(data)).lstrip("\ufeff")
    except UnicodeDecodeError:
        return data.removeprefix(b"\xef\xbb\xbf").decode("cp1252", errors="replace")


def number(value: Any) -> float | None:
    if isinstance(value, str) and re.fullmatch(r"[+-]?[0-9]{1,12}(\.[0-9]{0,12})?", plain_dashes(value).strip()):
        return float(plain_dashes(value))
    return value if isinstance(value, float) and abs(value) < 1e12 else None


def pounds(text: str, unit: str = "lb") -> float | None:
    found = re.fullmatch(r"(-?(?:\d{1,3}(?:,\d{3}){1,3}|\d{0,12})(?:\.\d{1,12})?) ?([a-z#]*)\.?", text.lower(), re.A)
    if not found or not found[1].strip("-") or (found[2] or unit) not in _POUNDS:
        return None
    return float(found[1].replace(",", "")) * _POUNDS[found[2] or unit]
