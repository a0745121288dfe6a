"""A review for the terminal."""

from __future__ import annotations

from collections.abc import Iterator

import click

from memgit.queries.review.loading import subagent_of
from memgit.queries.review.model import Affected, FileChange, Item, OtherFile, Review, Setting
from memgit.report import detail
from memgit.report.lines import finding_lines
from memgit.report.outline import (
    Quotes,
    Row,
    all_clear,
    dead_ends,
    fullness,
    groups,
    headline,
    left_out,
    only_adds,
)
from memgit.report.safe import excerpt, safe
from memgit.report.text import paint
from memgit.report.wording import Mark, code_lines, code_name, marked, marked_against, shown

_COLOURS = {"removed": "red", "updated": "yellow", "added": "green", "deleted": "red"}
_HINT = ": --all lists them"
# Git's own marks for a word diff, which still read where there is no colour.
_MARKS = {"old": ("[-", "-]", "red"), "new": ("{+", "+}", "green")}


def render(review: Review, *, unfold: bool = False) -> str:
    title = click.style(f"Memory review of {review.base[:7]}..{review.head[:7]}", bold=True)
    lines, quotes = [title, headline(review)], Quotes(review)
    lines[-1] += " No entry is removed or reworded." * only_adds(review)
    lines += filter(None, [all_clear(review), dead_ends(review)])
    for group in groups(review):
        lines += ["", click.style(group.title, bold=True)]
        lines += (f"  {line}" for row in group.rows for line in _lines(row, quotes, unfold))
    closing = [
        f"{'Loaded by one subagent' if subagent_of(file.path) else 'Always loaded'}: "
        f"{shown(file.path)}, {size}"
        for file in review.files
        if (size := fullness(review, file.path))
    ]
    closing += (shown(f"In {path}: {before} → {after}") for path, before, after in review.stamps)
    closing += map(safe, filter(None, [left_out(review), *review.notes]))
    if review.revert:
        closing.append(f"To undo it all: {safe(review.revert_here)}")
    if closing:
        lines += ["", *closing]
    return "\n".join(lines)


def _lines(row: Row, quotes: Quotes, unfold: bool) -> Iterator[str]:
    if isinstance(row, Setting):
        yield f"{shown(row.path)}:{row.line}: {paint(shown(row.text), 'yellow')}"
    elif isinstance(row, Affected):
        yield f"{shown(row.path)}:{row.line}: {paint(shown(row.reason), 'yellow')}"
        yield f"    > {excerpt(row.text, 200)}"
    elif isinstance(row, FileChange):
        yield from _file(row, unfold)
    elif isinstance(row, OtherFile):
        is_shown = unfold or row.loaded or row.path.endswith(".md")
        hint = click.style(" (--all shows how)", dim=True) if row.lines and not is_shown else ""
        hint += " (not compared)" * (row.loaded and row.lines is None)
        name = shown(row.path + (row.link and f", a link to {row.link}"))
        yield f"{paint(row.fate, _COLOURS.get(row.fate, 'cyan'))} {name}{hint}"
        yield from (f"  │ {safe(line)}" for line in row.lines or () if is_shown)
    elif isinstance(row, Item):
        yield f"{shown(row.unit.place)}: {paint(shown('; '.join(detail.doubts(row))), 'yellow')}"
        yield f"    > {excerpt(row.after, 200)}"
    else:
        yield from finding_lines(row, paint)
        yield from (f"    > {quote}" for quote in quotes.of(row))


def _file(file: FileChange, unfold: bool) -> Iterator[str]:
    line = paint(detail.verb(file), _COLOURS.get(file.fate, "cyan"))
    line += " " + click.style(shown(file.path), bold=True)
    if file.other:
        line += f" {detail.whither(file)} {shown(file.other)}"
    if gist := detail.gist(file):
        line += f": {gist}"
    tally = detail.tally(file)
    if not (file.live or unfold) and file.fate in ("added", "grown"):
        yield line + click.style(f" ({tally}{_HINT})", dim=True)
        return
    yield line + click.style(tally and f" ({tally})", dim=True)
    for row in detail.rows_of(file):
        yield from (f"  {line}" for line in _detail(row, unfold))


def _detail(row: detail.Row, unfold: bool) -> Iterator[str]:
    if isinstance(row, detail.Heading):
        note = "; ".join(filter(None, [row.was and f"was “{row.was}”", row.note]))
        yield click.style(shown(f"§ {row.text}" + (note and f" ({note})")), dim=True)
    elif isinstance(row, detail.Aside):
        yield click.style(f"· {shown(row.text)}", dim=True)
    elif isinstance(row, detail.Entry):
        yield from ("  " * row.depth + line for line in _entry(row.item, row.is_plain))
    elif isinstance(row, detail.WholeSection):
        yield f"{paint(f'{row.deed} section', _COLOURS[row.action])} {shown(row.title)}"
        yield from (f"  {line}" for inner in row.rows for line in _detail(inner, unfold))
    elif row.is_folded and not unfold:
        yield paint(shown(row.label), "cyan") + click.style(_HINT, dim=True)
    else:
        yield paint(shown(row.label), "cyan")
        yield from (f"  - {shown(item.before)}" for item in row.items)


def _entry(item: Item, is_plain: bool) -> Iterator[str]:
    deed = detail.deed(item) if item.is_replaced else item.action
    lead = "-" if is_plain else paint(f"{deed:<7}", _COLOURS.get(item.action, "cyan"))
    place = "" if is_plain else click.style(f"  {shown(item.unit.place)}", dim=True)
    if item.unit.kind == "code":
        yield f"{lead} {code_name(item)}{place}"
        yield from (f"  │ {line}" for line in code_lines(item))
    elif item.kin and item.before:
        wording = _wording(marked_against(item.before, item))
        yield f"{paint('was    ', 'yellow')} {wording}{place}"
    elif item.action == "updated" and not item.after:  # A field that was dropped.
        yield f"{lead} {_wording([('old', shown(item.before))])}{place}"
    elif not (item.before and item.after):
        yield f"{lead} {shown(f'{item.unit.number} {item.after or item.before}')}{place}"
    elif runs := marked(item.before, item.after):
        yield f"{lead} {_wording(runs)}{place}"
    else:
        yield lead + place
        yield f"  {paint('before', 'red')} {shown(item.before)}"
        yield f"  {paint('after ', 'green')} {shown(item.after)}"
    yield from (click.style(f"  ↳ {shown(remark)}", dim=True) for remark in detail.remarks(item))
    yield from (paint(f"  ! {shown(doubt)}", "yellow") for doubt in detail.doubts(item))


def _wording(runs: list[tuple[Mark, str]]) -> str:
    wording = ""
    for mark, text in runs:
        opening, closing, colour = _MARKS.get(mark, ("", "", ""))
        if wording.endswith("##") and mark == "old":
            wording += "\\"  # `##[` opens a command to a CI runner.
        wording += paint(f"{opening}{text}{closing}", colour) if colour else text
    return wording
