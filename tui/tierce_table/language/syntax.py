"""The shape of a command line: `force ana: attack bo at=arm; parry retreat @ 11 9 [5]  # comment`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from tierce_engine.data import limits
from tierce_engine.data.errors import Refusal
from tierce_engine.data.text import plain, plain_dashes

VERBATIM = ("note", "announce", "say", "whisper")
"""Words whose remainder is a person's own text."""

_QUOTED = r'"[^"]*+"?+'
_TOKEN = re.compile(rf"{_QUOTED}|[\[\]{{}};@#]|\s+|[^\"\[\]{{}};@#\s]+")
_DIE = re.compile(r'(?:(?:"[^"]*"|[^\s,\[":]+)\s*:\s*)?(?:\[[^\]]*\]|[^\s,\[]+)')
_ACTOR = re.compile(rf"((?:{_QUOTED}|[^:=;@#\"])+):\s*(.*)")
# `add Thug #3`, with nothing after the number but keys, switches or a comment.
_NUMBERED_NEWCOMER = r'(add [^"=;@#]+)(#\d+)(?=$| (?:# |[^\s=]+ ?=|(?:[x×]\d+|hidden|player|mook)\b))'
_MARKED_NAME = r'\w[^"=;@#:]*(?:(?::|#(?=\w))[^"=;@#:]+)+'


class Word(NamedTuple):
    """A bare word, or with a `key` a `key=value` pair."""

    text: str
    key: str = ""
    quoted: bool = False


class Typed(NamedTuple):
    words: tuple[Word, ...] = ()
    actor: str = ""
    forced: bool = False
    answers: tuple[str, ...] = ()
    dice: tuple[str, ...] = ()
    tail: str = ""  # the answers and dice, as typed

    @property
    def said(self) -> str:
        """The words again as one text, which at an open question is the answer."""
        return " ".join(f"{word.key}={word.text}" if word.key else word.text for word in self.words)

    doubtful_comment: str = ""  # one that may have been meant as part of a name


def tidy(line: str) -> str:
    if len(line) > limits.COMMAND_CHARACTERS:
        raise Refusal(f"That line is past the limit of {limits.COMMAND_CHARACTERS:,} characters.")
    return plain(line)


def split(line: str, names: Iterable[str] = ()) -> Typed:
    """Take a line apart, without knowing what its words mean. `names` are the fighters', which may hold : or #."""
    line = tidy(line)
    first, _, rest = line.partition(" ")
    if first.lower() in VERBATIM:
        text = re.sub(r"(^| )# .*", "", rest)
        return Typed((Word(first), Word(text, quoted=True)) if text else (Word(first),))
    line, forced, actor = _with_names_quoted(_straight(line), names), False, ""
    for _ in range(2):  # force may come before or after the name
        if found := re.match(r"force(\s+|$)", line, re.IGNORECASE):
            line, forced = line[found.end() :], True
        if not actor and (found := _ACTOR.fullmatch(line)) and first.lower() not in ("mod", "add", "set", "view"):
            actor, line = found[1].replace('"', "").strip(), found[2]
    parts = _parts(line)
    answers = (" ".join(words) for mark, words in parts if mark == ";" and words)
    dice = (die for mark, words in parts if mark == "@" for die in dice_in(" ".join(words)))
    tail = "".join(f"{' @' if mark == '@' else mark} {' '.join(words)}" for mark, words in parts[1:])
    words, lowered = _paired(parts[0][1]), tuple(answer.lower() for answer in answers)
    return Typed(words, actor, forced, lowered, tuple(dice), tail, doubtful_comment=_doubtful_comment(line))


def _straight(line: str) -> str:
    return re.sub("[“”„]", '"', line)


def masked(line: str) -> str:
    """The line with a filler for each character in quotes, so that a search finds only the language's own marks."""
    return re.sub(_QUOTED, lambda found: '"' * len(found[0]), _straight(line))


def _with_names_quoted(line: str, names: Iterable[str]) -> str:
    """Put quotes round a fighter's name that is typed in full, and round the number of `add Thug #3`."""
    if "#" not in line and ":" not in line:
        return line
    if found := re.match(_NUMBERED_NEWCOMER, line, re.IGNORECASE):
        return f'{found[1]}"{found[2]}"{line[found.end() :]}'
    for name in sorted((name for name in names if re.fullmatch(_MARKED_NAME, name)), key=len, reverse=True):
        # At the start of a line, `Orc: Chief` is a name only if another colon follows it.
        spelt = re.escape(name)
        for found in reversed(list(re.finditer(rf"(?i)^{spelt}(?= ?:)|(?<=[ ,=]){spelt}(?![^ ,:;@])", masked(line)))):
            line = f'{line[: found.start()]}"{found[0]}"{line[found.end() :]}'
    return line


def _doubtful_comment(line: str) -> str:
    """A comment that follows a command, and begins with a digit or with no space before it."""
    found = re.match(r"[^#]+?((?<! )#|#(?=\d))", masked(line))
    is_value = found and re.search(r"=\S*$|[\[{][^\]}]*$", masked(line[: found.start(1)]))
    return line[found.start(1) :] if found and not is_value else ""


def _parts(line: str) -> list[tuple[str, list[str]]]:
    """The line cut at each `;` and `@`, and each part into words. Quotes and brackets hold a word together."""
    parts: list[tuple[str, list[str]]] = [("", [])]
    depth, open_word = 0, False
    for token in _TOKEN.findall(line):
        words = parts[-1][1]
        if token == "#" and not (depth or (open_word and "=" in words[-1])):
            break
        if token in (";", "@") and not depth:
            parts.append((token, []))
            open_word = False
        elif token.isspace() and not depth:
            open_word = False
        else:
            depth = max(0, depth + (token in ("[", "{")) - (token in ("]", "}")))
            words.append((words.pop() if open_word else "") + token)
            open_word = True
    return parts


def _paired(raw: list[str]) -> tuple[Word, ...]:
    texts: list[str] = []
    for place, text in enumerate(raw):  # `hp = 5` is `hp=5`
        joins = texts and (re.match(r"[+-]?=", text) or raw[place - 1] in ("=", "+=", "-="))
        texts.append(texts.pop() + text if joins else text)
    words = []
    for text in texts:
        found = re.fullmatch(rf'((?:{_QUOTED}|[^="\[{{])+?)=(.*)', text) if not re.fullmatch(_QUOTED, text) else None
        key, value = (found[1].replace('"', ""), found[2]) if found else ("", text)
        structured = value.startswith(("[", "{"))
        words.append(Word(value if structured else value.replace('"', ""), key, '"' in value and not structured))
    return tuple(words)


def dice_in(text: str) -> list[str]:
    """The results in what follows `@`, in lower case. One that names its roller keeps the name: `bo:11`."""
    text = re.sub(r"\bby\s+(?=[+-]?\d)", "by", plain_dashes(text).lower())
    unquoted = re.sub('"[^"]*"', "", text)
    if unquoted.count("[") != unquoted.count("]"):
        raise Refusal("Faces go between two brackets, as in [5,4].")
    return _DIE.findall(re.sub(r"\s*/\s*", "/", text))
