"""Pasted text: undoing what PDFs and forums did to it, and cutting it into its parts."""

import re
import unicodedata
from itertools import pairwise

from tierce_engine import plain, plain_dashes

_LABEL = r"(?:ST|DX|IQ|HT|HP|FP|Will|Per|Speed|Move|Dodge|Parry|Block|DR|SM)"
_BASIC = r"(?<![\w/])(ST|DX|IQ|HT)\s*[:=]?\s*(?:\d|N/A|-(?!\w))"
_LONG = {"Strength": "ST", "Dexterity": "DX", "Intelligence": "IQ", "Health": "HT"}
# Dashes and quotes as they look after a wrong guess at the encoding.
_GARBLED = {"â€“": "-", "â€”": "-", "âˆ’": "-", "â€™": "'", "Ã—": "x", "Â\xa0": " ", "\x96": "-", "\x97": "-"}
_GARBLED |= {"\x92": "'", "’": "'", "\xad\n": "", "\xad": "", "\u200b": "", "½": "1/2"}


def cleaned(text: str) -> str:
    for garbled, meant in _GARBLED.items():
        text = text.replace(garbled, meant)
    text = plain_dashes(unicodedata.normalize("NFKC", text)).replace("⁄", "/")
    text = re.sub(r"(?i)\[/?[biu]\]|\[/?(?:code|quote)\]|</?(?:b|i|strong|em)>|\*\*|__|```|\x1b\[[\d;]*m", "", text)
    lines = [re.sub(r"^(?:[#>•·]+ ?|[-*] (?!\d))+", "", plain(line.replace("|", " "))) for line in text.splitlines()]
    lines = [line for line in lines if not re.fullmatch(r"[-=: ]{3,}", line)]
    for place, (labels, values) in enumerate(list(pairwise(lines))):
        if re.fullmatch(rf"{_LABEL}(?: {_LABEL})+", labels) and len(labels.split()) == len(values.split()):
            pairs = zip(labels.split(), values.split(), strict=True)
            lines[place : place + 2] = " ".join(map(" ".join, pairs)), ""
    text = re.sub(r"(?<=[a-z])-\n(?=[a-z])", "", "\n".join(lines))
    text = re.sub(r"\b(\d)\sdic?e\b", r"\1d", text)
    text = re.sub(r"(; [A-Z][a-z]+)\n(?=[A-Z][a-z]+: \dd)", r"\1 ", text)
    text = re.sub(r"(?<=\w)\n(?=\(\d{1,2}\):)", " ", text)
    text = re.sub(r"(?<=\w)([+-])\n(?=\d)", r"\1", text)
    return re.sub(rf"\b({'|'.join(_LONG)})(?: \(\w\w\))?(?=:? ?\d)", lambda found: _LONG[found[1]], text)


def block_starts(text: str) -> tuple[int | None, int | None]:
    """Where the attributes begin, and where those of a second character do."""
    found = [(one.start(), one[1].upper()) for one in re.finditer(_BASIC, text, re.IGNORECASE)]

    def begins(place: int, kinds: int) -> bool:
        near = [word for at, word in found[place : place + kinds] if at < found[place][0] + 200]
        return len(set(near)) == kinds

    first = next((place for kinds in (4, 3, 2) for place in range(len(found)) if begins(place, kinds)), None)
    if first is None:
        return None, None
    # Prose may end with a stray attribute just before the block's own ST.
    first += first + 1 < len(found) and found[first + 1][1] == "ST" != found[first][1] and begins(first + 1, 4)
    start = found[first][0]
    line = text.rfind("\n", 0, start) + 1
    later = (found[place][0] for place in range(first + 4, len(found)) if begins(place, 4))
    return line if re.match(rf"{_LABEL}\b", text[line:start]) else start, next(later, None)
