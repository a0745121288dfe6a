"""A review as GitHub markdown, for a comment or a job summary."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from itertools import accumulate, takewhile
from typing import NamedTuple

from memgit.phrasing import clipped, counted
from memgit.queries.review.model import Affected, FileChange, Item, OtherFile, Review, Setting
from memgit.report import detail
from memgit.report.inert import code, code_element, fenced, label, prose
from memgit.report.markdown_rows import ICONS, LONG, SHORT, pieces, size
from memgit.report.outline import Quotes, Row, groups, headline, left_out, size_lines
from memgit.report.safe import excerpt, safe
from memgit.report.wording import shown
from memgit.rules.rule import Finding

COMMENT_BYTES = 65_000  # GitHub takes 65,536 characters, and the comment's marker needs a few.
SUMMARY_BYTES = 1_000_000  # It drops a step's summary that is over 1 MiB.

_ROOM_PER_GROUP = 250  # for its title and for saying what was left out
_MOST_DETAILS = 8
_FEW_NOTES = 3
_LONGEST_MESSAGE = 600
_LONGEST_LINE = 500
_LEFT_OUT = "- *{:,} more left out to fit. `memgit review --all` lists them.*"


class _Block(NamedTuple):
    """A finding, or a file: its first lines are always shown, and its rows as far as they fit."""

    head: list[str]
    rows: Sequence[tuple[str, int]] = ()
    """Each with the number of entries that it shows."""
    tail: Sequence[str] = ()

    @property
    def least_size(self) -> int:
        return size([*self.head, *self.tail]) + (len(_LEFT_OUT) + 10 if self.rows else 0)


def render(review: Review, limit: int = COMMENT_BYTES, *, unfold: bool = False) -> str:
    lines, closing, quotes = (
        ["## Memory review", "", headline(review)],
        _closing(review),
        Quotes(review),
    )
    notes = sum(file.live and not file.loaded for file in review.files)
    found = {
        group.title: [_block(row, quotes, unfold, notes) for row in group.rows]
        for group in groups(review)
    }
    room = limit - size([*lines, *closing]) - _ROOM_PER_GROUP * len(found)
    # Every file is named before any gets its detail, and no group crowds a later one out.
    named = {}
    for position, (title, blocks) in enumerate(found.items()):
        share = (room - limit // 40 * (len(found) - position - 1)) * 2 // 3
        sizes = list(takewhile(share.__ge__, accumulate(block.least_size for block in blocks)))
        named[title] = blocks[: len(sizes)]
        room -= sizes[-1] if sizes else 0
    for title, blocks in named.items():
        lines += ["", f"### {title}", ""]
        for block in blocks:
            rows, missing = [], 0
            for row, count in block.rows:
                if missing or size([row]) > room:
                    missing += count or not missing
                else:
                    rows.append(row)
                    room -= size([row])
            lines += [
                *block.head,
                *rows,
                *([_LEFT_OUT.format(missing)] if missing else ()),
                *block.tail,
            ]
        if unnamed := len(found[title]) - len(blocks):
            lines.append(_LEFT_OUT.format(unnamed))
    return re.sub(r"\n{3,}(?=\S)", "\n\n", "\n".join([*lines, "", *closing]))


def _block(row: Row, quotes: Quotes, unfold: bool, notes: int) -> _Block:
    if isinstance(row, FileChange):
        return _file(row, unfold, notes)
    return _other_file(row) if isinstance(row, OtherFile) else _Block([f"- {_row(row, quotes)}"])


def _other_file(file: OtherFile) -> _Block:
    line = f"{ICONS[file.fate]} <b>{file.fate}</b> {code_element(shown(file.path))}"
    if file.link:
        line += f", a link to {code_element(excerpt(file.link, _LONGEST_LINE))}"
    if not file.lines:
        return _Block([line + " (not compared)" * (file.lines is None), ""])
    lines = [safe(each) for each in file.lines]
    if not (file.loaded or file.path.endswith(".md")):
        lines = [clipped(each, _LONGEST_LINE) for each in lines]
    line += f" ({counted(sum(each[0] in '+-' for each in lines), 'changed line')})"
    block = "\n".join(fenced("\n".join(lines), "diff"))
    head = f"<details{' open' * (len(block) <= SHORT)}><summary>{line}</summary>"
    return _Block([head, ""], [(block, len(lines))], ["", "</details>", ""])


def _row(row: Item | Finding | Setting | Affected, quotes: Quotes) -> str:
    if isinstance(row, Affected):
        place, text = code(shown(f"{row.path}:{row.line}")), prose(excerpt(row.text, SHORT))
        return f"{place} {prose(shown(row.reason))}<br><i>{text}</i>"
    if isinstance(row, Item):
        doubts = prose(excerpt("; ".join(detail.doubts(row)), _LONGEST_MESSAGE))
        return (
            f"⚠️ {code(shown(row.unit.place))} {doubts}<br><i>{prose(excerpt(row.after, 200))}</i>"
        )
    place = code(shown(f"{row.path}:{row.line}"))
    if isinstance(row, Setting):
        return f"{'⚠️' if row.weakens else '⚙️'} {place} {prose(excerpt(row.text, _LONGEST_MESSAGE))}"
    first, *details = (
        prose(excerpt(line, _LONGEST_MESSAGE)) for line in safe(row.message).split("\n")
    )
    if len(details) > _MOST_DETAILS:  # The last one is the remedy.
        details[_MOST_DETAILS - 1 : -1] = ["…"]
    lines = [f"{ICONS[row.severity or 'error']} **{row.rule}** {place} {first}"]
    lines += (f"<i>{prose(quote)}</i>" for quote in quotes.of(row))
    return "<br>".join([*lines, *details])


def _file(file: FileChange, unfold: bool, notes: int) -> _Block:
    outline = detail.rows_of(file)
    rows = pieces(outline, file, unfold)
    is_edit = file.fate in ("edited", "renamed")
    length = size([row for row, _ in rows])
    is_short = length <= (LONG if is_edit else SHORT) and (file.fate != "grown" or len(rows) < 4)
    matters = file.fate in ("edited", "rewritten") if file.loaded else is_edit and file.loses
    if unfold or is_short or (file.live and matters):
        return _Block([_file_line(file, prose, code), ""], rows, [""])
    rows = pieces(outline, file, unfold=True)
    line = _file_line(file, label, code_element)
    # What every session will read costs no click. Nor do a few short notes.
    is_open = file.loaded or (file.live and notes <= _FEW_NOTES and length * notes <= 2 * LONG)
    if not is_open and (contents := detail.contents(file)):
        line += f"<br><sub>{label(contents)}</sub>"
    head = f"<details{' open' * is_open}><summary>{line}</summary>"
    return _Block([head, ""], rows, ["", "</details>", ""])


def _file_line(file: FileChange, words: Callable[[str], str], path: Callable[[str], str]) -> str:
    line = f"{ICONS.get(file.fate, '⚪')} <b>{detail.verb(file)}</b> {path(shown(file.path))}"
    if file.other:
        line += f" {detail.whither(file)} {path(excerpt(file.other, _LONGEST_MESSAGE))}"
    if gist := detail.gist(file):
        line += f" — {words(gist)}"
    if tally := detail.tally(file):
        line += f" ({tally})"
    return line


def _closing(review: Review) -> list[str]:
    lines = [f"Note: {prose(excerpt(note, _LONGEST_MESSAGE))}\n" for note in review.notes]
    small = [
        f"Always loaded: {code(excerpt(path, 200))} {sizes}."
        for path, sizes in list(size_lines(review))[:20]
    ]
    small += (
        f"In {code(shown(path))}: {prose(shown(before))} → {prose(shown(after))}"
        for path, before, after in review.stamps
    )
    small += filter(None, [left_out(review)])
    if review.revert and len(review.revert) < 2000:
        small.append(f"To undo it all: {code(shown(review.revert))}")
    small.append(f"memgit compared `{review.base[:7]}` with `{review.head[:7]}`.")
    return [*lines, "<br>".join(f"<sub>{line}</sub>" for line in small)]
