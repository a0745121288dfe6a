"""How much of the always-loaded file the agent reads."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, dropwhile
from typing import NamedTuple

from memgit.store.config import Config
from memgit.store.frontmatter import Frontmatter
from memgit.store.layout import Budget, Layout

NEARLY_FULL = 0.95
_COMMENT = re.compile(rb" {0,3}<!--")
_TWO_UNITS = rb"[\xf0-\xf4][\x80-\xbf]{3}"  # a character that UTF-16 spells as a pair
_FENCE = re.compile(rb" {0,3}(```|~~~)")


class Usage(NamedTuple):
    unit: str
    used: int
    limit: int
    first_line_past: int | None


def budget_of(layout: Layout, config: Config) -> Budget:
    """The layout's limits, unless the config sets its own."""
    budget = layout.budget
    return budget._replace(
        lines=config.budget__lines or budget.lines,
        size=config.budget__bytes or budget.size,
        characters=None if config.budget__bytes else budget.characters,
    )


def budgets_of(layout: Layout, config: Config) -> dict[str, Budget]:
    """The limits of each always-loaded file, by its path from the store's root."""
    first = {layout.always_loaded: budget_of(layout, config)} if layout.always_loaded else {}
    return {**first, **layout.other_budgets}


def size_in(unit: str, data: bytes) -> int:
    """What some whole lines take of a limit."""
    if unit == "lines":
        return data.count(b"\n")
    if unit == "bytes" or data.isascii():
        return len(data)
    return len(data.decode(errors="replace").encode("utf-16-le")) // 2


def usage(data: bytes, budget: Budget) -> list[Usage]:
    """A file against each limit that the budget has. A line that straddles one is past it."""
    limits = ("lines", budget.lines), ("bytes", budget.size), ("characters", budget.characters)
    if budget.code_points and budget.characters:
        data = re.sub(_TWO_UNITS, b"?", data)
    return list(_usage(data, limits, budget.body_only))


@lru_cache(maxsize=4)  # several rules ask of the same file
def _usage(data: bytes, limits: tuple[tuple[str, int | None], ...], body_only: bool) -> list[Usage]:
    lines = list(body_lines(data) if body_only else enumerate(data.split(b"\n"), 1))
    text = b"\n".join(line for _, line in lines).rstrip()
    found = []
    for unit, limit in limits:
        if not limit:
            continue
        used = size_in(unit, text) + (unit == "lines" and bool(text))
        past = None
        if used > limit and unit == "lines":
            past = lines[limit][0]
        elif used > limit:
            ends = accumulate(size_in(unit, line) + 1 for _, line in lines)
            past = next(line[0] for line, end in zip(lines, ends, strict=True) if end > limit + 1)
        found.append(Usage(unit, used, limit, past))
    return found


def fullness(data: bytes, budget: Budget) -> float:
    """The share that is used of the tightest limit."""
    return max((each.used / each.limit for each in usage(data, budget)), default=0.0)


def overflows(old: bytes, new: bytes, budget: Budget) -> bool:
    """Whether a change takes a file past a load limit, or further past it."""
    pairs = (
        zip(usage(old, budget), usage(new, budget), strict=True)
        if budget.hard or budget.capped
        else ()
    )
    return any(now.used > max(now.limit, was.used) for was, now in pairs)


def body_lines(data: bytes) -> Iterator[tuple[int, bytes]]:
    """The numbered lines that are left without frontmatter, comments and leading blanks."""
    start = Frontmatter("", data.decode(errors="replace").encode()).end
    lines = enumerate(data[start:].split(b"\n"), data.count(b"\n", 0, start) + 1)
    shown = _without_comments(lines) if b"<!--" in data else lines
    return dropwhile(lambda pair: not pair[1].strip(), shown)


def _without_comments(lines: Iterator[tuple[int, bytes]]) -> Iterator[tuple[int, bytes]]:
    """A comment inside a line or a code block counts as text, and so does one never closed."""
    fence = b""
    comment: list[tuple[int, bytes]] = []
    for number, line in lines:
        if comment or (not fence and _COMMENT.match(line)):
            comment.append((number, line))
            _, closed, rest = line.partition(b"-->")
            if closed:
                comment.clear()
            if rest.strip():
                yield number, rest
            continue
        if (mark := _FENCE.match(line)) and fence in (b"", mark[1]):
            fence = b"" if fence else mark[1]
        yield number, line
    yield from comment
