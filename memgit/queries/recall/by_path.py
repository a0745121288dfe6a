"""The entries that cite a file, or a folder that holds it."""

from __future__ import annotations

import re
from collections.abc import Callable, Container, Iterator
from typing import NamedTuple
from urllib.parse import unquote

from memgit.citations.paths import endings, with_folders
from memgit.queries.recall.index import Index, Row
from memgit.store.frontmatter import Frontmatter

_WHOLE, _SHORT, _INSIDE, _FOLDER = 1.0, 0.8, 0.8, 0.5
_ENDS = r"(?![\w/-]|\.\w)"


class CitedFile(NamedTuple):
    path: str
    """From the root of the repository."""
    root: str
    others: Container[str]
    """The repository's files."""


def citing(index: Index, file: CitedFile, live_on: int) -> Iterator[tuple[Row, float]]:
    """Each with how closely it names the file."""
    ways = _ways(file)
    for row in index.holding(_needles(file), live_on):
        text = unquote(row.text)
        if score := next((score for pattern, score in ways if pattern.search(text)), None):
            yield row, score


def may_cite(file: CitedFile) -> Callable[[bytes], bool]:
    """A test of a whole file that needs no parse."""
    needles, ways = _needles(file), _ways(file)

    def test(data: bytes) -> bool:
        text = data.decode(errors="replace")
        front = data[: Frontmatter("", data, parsed=False).end]
        # An entry's text has its lines joined, and a quoted description its escapes read.
        if re.search(r"[\s'|]", file.path) or b"\\" in front:
            return True
        lines = (line for line in text.split("\n") if any(map(line.__contains__, needles)))
        near = unquote("\n".join(lines))
        return any(pattern.search(near) for pattern, _ in ways)

    return test


def _needles(file: CitedFile) -> set[str]:
    names = file.path.split("/")
    return {names[0], names[-1], names[-1].replace(" ", "%20")}


def _ways(file: CitedFile) -> list[tuple[re.Pattern[str], float]]:
    opens = rf"(?<![\w./~-])(?:{re.escape(file.root)}/|(?:\.{{0,2}}/)*)"
    return [(re.compile(opens + pattern), score) for pattern, score in _spellings(file)]


def _spellings(file: CitedFile) -> Iterator[tuple[str, float]]:
    for ending in endings(file.path):
        if ending == file.path or ending not in file.others:
            yield _alone(ending) + _ENDS, _WHOLE if ending == file.path else _SHORT
    yield re.escape(f"{file.path}/"), _INSIDE
    for distance, folder in enumerate(list(with_folders(file.path))[1:], 1):
        yield rf"(?:{_alone(folder)}|{re.escape(folder)}/){_ENDS}", _FOLDER / distance


def _alone(path: str) -> str:
    """A plain word is a path only between backticks."""
    is_plain = re.fullmatch(r"[a-z]+", path)
    return rf"(?<=[`/]){path}" if is_plain else re.escape(path)
