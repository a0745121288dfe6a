"""A review for the terminal."""

from __future__ import annotations

from collections.abc import Iterator

import click

from memgit.queries.review.model import Item, Review, Setting
from memgit.report.lines import finding_lines
from memgit.report.outline import Quotes, Row, groups, headline, marked, shown, size_lines
from memgit.report.safe import safe
from memgit.report.text import paint

_COLOURS = {"removed": "red", "updated": "yellow", "added": "green"}
# Git's own marks for a word diff, which still read where there is no colour.
_MARKS = {"old": ("[-", "-]", "red"), "new": ("{+", "+}", "green")}


def render(review: Review, *, unfold: bool = False) -> str:
    title = click.style(f"Memory review of {review.base[:7]}..{review.head[:7]}", bold=True)
    lines, quotes = [title, headline(review)], Quotes(review)
    for group in groups(review):
        lines += ["", click.style(f"{group.title} ({len(group.rows):,})", bold=True)]
        if group.folded and not unfold:
            lines[-1] += click.style(": --all lists them", dim=True)
        else:
            lines += (f"  {line}" for row in group.rows for line in _lines(row, quotes))
    closing = [f"Always loaded: {shown(path)}, {sizes}" for path, sizes in size_lines(review)]
    closing += map(safe, review.notes)
    if review.revert:
        closing.append(f"To undo it all: {safe(review.revert)}")
    if closing:
        lines += ["", *closing]
    return "\n".join(lines)


def _lines(row: Row, quotes: Quotes) -> Iterator[str]:
    if isinstance(row, Setting):
        yield f"{shown(row.path)}:{row.line}: {paint(shown(row.text), 'yellow')}"
    elif isinstance(row, Item):
        action = paint(f"{row.action:<10}", _COLOURS.get(row.action, "cyan"))
        yield f"{action} {_wording(row)}"
        source = f"source {row.source}" if row.source and row.action != "moved" else ""
        reason = row.reason if row.action != "removed" else ""
        details = filter(None, (*row.unit.section[-1:], reason, source))
        where = shown(" · ".join([row.unit.place, *details]))
        yield " " * 11 + click.style(where, dim=True)
    else:
        yield from finding_lines(row, paint)
        yield from (f"    > {quote}" for quote in quotes.of(row))


def _wording(item: Item) -> str:
    if item.action not in ("updated", "compressed"):
        return shown(item.after or item.before)
    wording = ""
    for mark, text in marked(item):
        opening, closing, colour = _MARKS.get(mark, ("", "", ""))
        if wording.endswith("##") and mark == "old":
            wording += "\\"  # `##[` opens a command to a CI runner.
        wording += paint(f"{opening}{text}{closing}", colour) if colour else text
    return wording
