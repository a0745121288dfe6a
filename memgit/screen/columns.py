"""Credentials that a table's heading gives away."""

import re
from collections.abc import Iterator

from memgit.screen.labelled import POSSIBLE, SECRET_KEY, Odds, password_odds
from memgit.screen.tokens import Span
from memgit.screen.values import is_placeholder, is_random

_LONGEST_CELL = 200
_PASSWORD = r"(?:\w+[ _])?(?:pass(?:word|wd|phrase)|pwd?|密码)s?(?: ?\(.*\))?"
_KEY = r"(.{0,30}?)(key|token|secret|密钥)s?(?: ?\(.*\))?"


def find(text: str, lower: bytes) -> Iterator[Span]:
    """`lower` is the text in lower case, with one ASCII byte per character."""
    if b"|" not in lower:
        return
    for rule in re.finditer(rb"\n[ \t>]*\|? ?:?-+:? ?\|[-:| \t]*\r?(?=\n)", lower):
        heading = _cells(text, text.rfind("\n", 0, rule.start()) + 1, rule.start())
        kinds = {number: kind for number, (_, name) in enumerate(heading) if (kind := _kind(name))}
        start = rule.end() + 1
        while kinds and start < len(text):
            end = text.find("\n", start) % (len(text) + 1)
            if "|" not in text[start:end] or re.fullmatch(r"[-:| \t>\r]+", text[start:end]):
                break
            for number, (first, value) in enumerate(_cells(text, start, end)):
                if number in kinds and (kind := _judged(value, kinds[number])):
                    yield first, first + len(value), kind
            start = end + 1


def _cells(text: str, start: int, end: int) -> list[tuple[int, str]]:
    """Each cell's text without its markup, and where that starts."""
    line = text[start:end]
    start += len(line) - len(line := line.lstrip(" \t>").removeprefix("|"))
    found = []
    for cell in re.split(r"(?<!\\)\|", line):
        value = cell.strip(" \t\r`*")
        found.append((start + cell.find(value), value))
        start += len(cell) + 1
    return found


def _kind(heading: str) -> str | None:
    if len(heading) > _LONGEST_CELL:
        return None
    if re.fullmatch(_PASSWORD, heading.lower()):
        return "password"
    if not (named := re.fullmatch(_KEY, heading.lower())):
        return None
    if named[2] in ("secret", "密钥") or re.search(SECRET_KEY, named[1]):
        return "key"
    return None if named[1] else POSSIBLE + "key"


def _judged(value: str, kind: str) -> str | None:
    if len(value) > _LONGEST_CELL or is_placeholder(value):
        return None
    if kind == "password":
        return {Odds.SURE: kind, Odds.MAYBE: POSSIBLE + kind}.get(password_odds(value))
    # Under a bare `Key` or `Token`, a hash or a coin's address is likelier.
    is_public = re.fullmatch(r"(?:0x)?[0-9a-fA-F-]+|[1-9A-HJ-NP-Za-km-z]{32,44}", value)
    return kind if is_random(value) and not (is_public and kind.startswith(POSSIBLE)) else None
