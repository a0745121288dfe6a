"""A review as GitHub markdown, for a comment or a job summary."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from itertools import accumulate, takewhile
from typing import NamedTuple

from memgit.phrasing import clipped
from memgit.queries.review.model import Affected, FileChange, Item, OtherFile, Review, Setting
from memgit.report import detail
from memgit.report.inert import code, code_element, fenced, label, prose
from memgit.report.markdown_rows import ICONS, LONG, SHORT, pieces, size
from memgit.report.outline import (
    Quotes,
    Row,
    all_clear,
    dead_ends,
    fullness,
    groups,
    headline,
    left_out,
    needs_attention,
)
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


class _Page(NamedTuple):
    review: Review
    quotes: Quotes
    unfold: bool
    is_brief: bool
    """Whether so little changed that it needs no titles, and each file says how it is loaded."""
    notes: int


def render(review: Review, limit: int = COMMENT_BYTES, *, unfold: bool = False) -> str:
    lines, closing, outline = _opening(review), _closing(review), groups(review)
    rows = [row for group in outline for row in group.rows if not isinstance(row, Affected)]
    page = _Page(
        review,
        Quotes(review),
        unfold,
        len(rows) <= _FEW_NOTES and all(isinstance(row, FileChange | OtherFile) for row in rows),
        sum(file.live and not file.loaded for file in review.files),
    )
    found = {group.title: [_block(row, page) for row in group.rows] for group in outline}
    # Beside the author's own changes to memory, a guess at what else is outdated takes one line.
    folded = {g.title for g in outline if review.files and isinstance(g.rows[0], Affected)}
    room = limit - size([*lines, *closing]) - _ROOM_PER_GROUP * len(found)
    # Every file is named before any gets its detail, and no group crowds a later one out.
    named = {}
    for position, (title, blocks) in enumerate(found.items()):
        share = (room - limit // 40 * (len(found) - position - 1)) * 2 // 3
        sizes = list(takewhile(share.__ge__, accumulate(block.least_size for block in blocks)))
        named[title] = blocks[: len(sizes)]
        room -= sizes[-1] if sizes else 0
    for title, blocks in named.items():
        if title in folded:
            lines += ["", f"<details><summary>{title}</summary>", ""]
        else:
            lines += [""] if page.is_brief and review.files else ["", f"### {title}", ""]
        for block in blocks:
            fitting, missing = [], 0
            for row, count in block.rows:
                if missing or size([row]) > room:
                    missing += count or not missing
                else:
                    fitting.append(row)
                    room -= size([row])
            lines += [
                *block.head,
                *fitting,
                *([_LEFT_OUT.format(missing)] if missing else ()),
                *block.tail,
            ]
        if unnamed := len(found[title]) - len(blocks):
            lines.append(_LEFT_OUT.format(unnamed))
        lines += ["", "</details>", ""] * (title in folded)
    return re.sub(r"\n{3,}(?=\S)", "\n\n", "\n".join([*lines, "", *closing])).rstrip()


def _opening(review: Review) -> list[str]:
    lines = [f"**Memory review:** {headline(review)}"]
    if clear := all_clear(review):
        lines.append(f"✅ {prose(clear)}")
    if missing := dead_ends(review):
        lines.append(f"❔ {prose(missing)}")
    return ["<br>".join(lines)]


def _block(row: Row, page: _Page) -> _Block:
    if isinstance(row, FileChange):
        return _file(row, page)
    return (
        _other_file(row) if isinstance(row, OtherFile) else _Block([f"- {_row(row, page.quotes)}"])
    )


def _other_file(file: OtherFile) -> _Block:
    line = f"{ICONS[file.fate]} <b>{file.fate}</b> {code_element(shown(file.path))}"
    if file.link:
        line += f", a link to {code_element(excerpt(file.link, _LONGEST_LINE))}"
    if not file.lines:
        return _Block([line + " (not compared)" * (file.lines is None), ""])
    lines = [safe(each) for each in file.lines]
    if not (file.loaded or file.path.endswith(".md")):
        lines = [clipped(each, _LONGEST_LINE if each[0] in "+-" else 100) for each in lines]
        line += " · data"
    block = "\n".join(fenced("\n".join(lines), "diff"))
    head = f"<details{' open' * (len(block) <= SHORT)}><summary>{line}</summary>"
    return _Block([head, ""], [(block, len(lines))], ["", "</details>", ""])


def _row(row: Item | Finding | Setting | Affected, quotes: Quotes) -> str:
    if isinstance(row, Affected):
        place, text = code(shown(f"{row.path}:{row.line}")), prose(excerpt(row.text, 200))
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


def _file(file: FileChange, page: _Page) -> _Block:
    outline = detail.rows_of(file)
    rows = pieces(outline, file, page.unfold)
    is_edit = file.fate in ("edited", "renamed")
    length = size([row for row, _ in rows])
    is_short = length <= (LONG if is_edit else SHORT) and (file.fate != "grown" or len(rows) < 4)
    matters = file.fate in ("edited", "rewritten") if file.loaded else is_edit and file.loses
    # What every session will read costs no click. Nor do a few short notes.
    is_few = page.notes <= _FEW_NOTES and length * page.notes <= 2 * LONG
    is_open = file.loaded or (file.live and is_few)
    if page.unfold or is_short or (file.live and matters):
        return _Block([_file_line(file, page, prose, code), ""], rows, [""])
    rows = pieces(outline, file, unfold=True)
    line = _file_line(file, page, label, code_element)
    if (length > LONG // 2 or not is_open) and (contents := detail.contents(file)):
        line += f"<br><sub>§ {label(contents)}</sub>"
    head = f"<details{' open' * is_open}><summary>{line}</summary>"
    return _Block([head, ""], rows, ["", "</details>", ""])


def _file_line(
    file: FileChange, page: _Page, words: Callable[[str], str], path: Callable[[str], str]
) -> str:
    line = f"{ICONS.get(file.fate, '⚪')} <b>{detail.verb(file)}</b> {path(shown(file.path))}"
    if file.other:
        line += f" {detail.whither(file)} {path(excerpt(file.other, _LONGEST_MESSAGE))}"
    # The headline has counted the changes of a lone file.
    is_counted = len(page.review.files) == 1 and file.fate in ("edited", "grown")
    if not is_counted and (tally := detail.tally(file)):
        line += f" ({words(shown(tally))})"
    loading = "<b>loaded in every session</b>" * file.loaded or "read on demand" * file.on_demand
    facts = [line, loading * page.is_brief, fullness(page.review, file.path)]
    line = " · ".join(filter(None, facts))
    if gist := detail.gist(file):
        line += f"<br>{words(gist)}" if file.live else f" — {words(gist)}"
    return line


def _closing(review: Review) -> list[str]:
    lines = [f"Note: {prose(excerpt(note, _LONGEST_MESSAGE))}\n" for note in review.notes]
    small = [
        f"In {code(shown(path))}: {prose(shown(before))} → {prose(shown(after))}"
        for path, before, after in review.stamps
    ]
    small += filter(None, [left_out(review)])
    if needs_attention(review) and 0 < len(review.revert) < 2000:
        small.append(f"To undo it all: {code(shown(review.revert))}")
    small.append(f"memgit, `{review.base[:7]}..{review.head[:7]}`")
    return [*lines, f"<sub>{'<br>'.join(small)}</sub>"]
