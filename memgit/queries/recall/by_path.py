"""The entries that cite a file, or a folder that holds it."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator
from typing import NamedTuple
from urllib.parse import unquote

from memgit.citations.paths import endings, with_folders
from memgit.queries.recall.index import Index, Row

_WHOLE, _SHORT, _INSIDE, _FOLDER = 1.0, 0.8, 0.8, 0.5
_ENDS = r"(?![\w/-]|\.\w)"
_PLAIN = r"[a-z]+"
_ESCAPED_VALUE = r"\\(?:[xuU][0-9A-Fa-f]{2}|/|\r?\n)"


class CitedFile(NamedTuple):
    path: str
    """From the root of the repository."""
    root: str
    others: Container[str]
    """The repository's files."""


def citing(index: Index, file: CitedFile, live_on: int) -> Iterator[tuple[Row, float]]:
    """Each with how closely it names the file."""
    opens = rf"(?<![\w./~-])(?:{re.escape(file.root)}/|(?:\.{{0,2}}/)*)"
    ways = [(re.compile(opens + pattern), score) for pattern, score in _spellings(file)]
    names = file.path.split("/")
    needles = {names[0], names[-1], *(name.replace(" ", "%20") for name in names[-1:])}
    for row in index.holding(needles, live_on):
        text = unquote(row.text)
        if score := next((score for pattern, score in ways if pattern.search(text)), None):
            yield row, score


def may_cite(file: CitedFile, data: bytes) -> bool:
    """Of a whole file, without parsing it."""
    text, names = unquote(data.decode(errors="replace")), file.path.split("/")
    top = names[0]
    marked = [f"`{top}", f"/{top}", f"{top}/"] if re.fullmatch(_PLAIN, top) else [top]
    # An entry's text has its lines joined, and a quoted description its escapes read.
    is_respelt = re.search(r"[\s'|]", file.path) or re.search(_ESCAPED_VALUE, text)
    return bool(is_respelt) or any(piece in text for piece in (names[-1], *marked))


def _spellings(file: CitedFile) -> Iterator[tuple[str, float]]:
    for ending in endings(file.path):
        if ending == file.path or ending not in file.others:
            yield _alone(ending) + _ENDS, _WHOLE if ending == file.path else _SHORT
    yield re.escape(f"{file.path}/"), _INSIDE
    for distance, folder in enumerate(list(with_folders(file.path))[1:], 1):
        yield rf"(?:{_alone(folder)}|{re.escape(folder)}/){_ENDS}", _FOLDER / distance


def _alone(path: str) -> str:
    """A plain word is a path only between backticks."""
    is_plain = re.fullmatch(_PLAIN, path)
    return rf"(?<=[`/]){path}" if is_plain else re.escape(path)
