"""A review as GitHub markdown, for a comment or a job summary."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from itertools import accumulate, takewhile
from typing import NamedTuple

from memgit.queries.review.model import Affected, FileChange, Item, Review, Setting
from memgit.report import detail
from memgit.report.inert import code, code_element, fenced, label, opening, prose
from memgit.report.outline import Quotes, groups, headline, left_out, size_lines
from memgit.report.safe import excerpt, safe
from memgit.report.wording import code_lines, code_name, marked, shown
from memgit.rules.rule import Finding

COMMENT_BYTES = 65_000  # GitHub takes 65,536 characters, and the comment's marker needs a few.
SUMMARY_BYTES = 1_000_000  # It drops a step's summary that is over 1 MiB.

_ICONS = {
    **dict.fromkeys(("removed", "deleted"), "🔴"),
    **dict.fromkeys(("updated", "edited", "rewritten"), "🟡"),
    **dict.fromkeys(("added", "grown"), "🟢"),
    "error": "⛔",
    "warning": "⚠️",
}
_TAGS = {"old": "<del>{}</del>", "new": "<ins><b>{}</b></ins>", "same": "{}"}
_ROOM_PER_GROUP = 250  # for its title and for saying what was left out
_MOST_DETAILS = 8
_FEW_NOTES = 3
_LONGEST_MESSAGE = 600
_SHORT, _LONG = 500, 4000  # bytes of detail that stay unfolded, for a whole file and for edits
_LARGEST_FOLD = 20_000
_LEFT_OUT = "- *{:,} more left out to fit. `memgit review --all` lists them.*"


class _Block(NamedTuple):
    """A finding, or a file: its first lines are always shown, and its rows as far as they fit."""

    head: list[str]
    rows: Sequence[tuple[str, int]] = ()
    """Each with the number of entries that it shows."""
    tail: Sequence[str] = ()

    @property
    def least_size(self) -> int:
        return _size([*self.head, *self.tail]) + (len(_LEFT_OUT) + 10 if self.rows else 0)


def render(review: Review, limit: int = COMMENT_BYTES, *, unfold: bool = False) -> str:
    lines, closing, quotes = (
        ["## Memory review", "", headline(review)],
        _closing(review),
        Quotes(review),
    )
    notes = sum(file.live and not file.loaded for file in review.files)
    found = {
        group.title: [
            _file(row, unfold, notes)
            if isinstance(row, FileChange)
            else _Block([f"- {_row(row, quotes)}"])
            for row in group.rows
        ]
        for group in groups(review)
    }
    room = limit - _size([*lines, *closing]) - _ROOM_PER_GROUP * len(found)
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
                if missing or _size([row]) > room:
                    missing += count or not missing
                else:
                    rows.append(row)
                    room -= _size([row])
            lines += [
                *block.head,
                *rows,
                *([_LEFT_OUT.format(missing)] if missing else ()),
                *block.tail,
            ]
        if unnamed := len(found[title]) - len(blocks):
            lines.append(_LEFT_OUT.format(unnamed))
    return re.sub(r"\n{3,}(?=\S)", "\n\n", "\n".join([*lines, "", *closing]))


def _size(lines: Sequence[str]) -> int:
    return sum(len(line.encode(errors="replace")) + 1 for line in lines)


def _row(row: Item | Finding | Setting | Affected, quotes: Quotes) -> str:
    if isinstance(row, Affected):
        place, text = code(shown(f"{row.path}:{row.line}")), prose(excerpt(row.text, _SHORT))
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
    lines = [f"{_ICONS[row.severity or 'error']} **{row.rule}** {place} {first}"]
    lines += (f"<i>{prose(quote)}</i>" for quote in quotes.of(row))
    return "<br>".join([*lines, *details])


def _file(file: FileChange, unfold: bool, notes: int) -> _Block:
    outline = detail.rows_of(file)
    rows = [piece for row in outline for piece in _pieces(row, file, unfold)]
    is_edit = file.fate in ("edited", "renamed")
    size = _size([row for row, _ in rows])
    is_short = size <= (_LONG if is_edit else _SHORT) and (file.fate != "grown" or len(rows) < 4)
    matters = file.fate in ("edited", "rewritten") if file.loaded else is_edit and file.loses
    if unfold or is_short or (file.live and matters):
        return _Block([_file_line(file, prose, code), ""], rows, [""])
    rows = [piece for row in outline for piece in _pieces(row, file, unfold=True)]
    line = _file_line(file, label, code_element)
    if contents := detail.contents(file):
        line += f"<br><sub>{label(contents)}</sub>"
    # What every session will read costs no click. Nor do a few short notes.
    is_open = file.loaded or (file.live and notes <= _FEW_NOTES and size <= _LONG // 2)
    head = f"<details{' open' * is_open}><summary>{line}</summary>"
    return _Block([head, ""], rows, ["", "</details>", ""])


def _file_line(file: FileChange, words: Callable[[str], str], path: Callable[[str], str]) -> str:
    line = f"{_ICONS.get(file.fate, '⚪')} <b>{detail.verb(file)}</b> {path(shown(file.path))}"
    if file.other:
        line += f" {detail.whither(file)} {path(excerpt(file.other, _LONGEST_MESSAGE))}"
    if gist := detail.gist(file):
        line += f" — {words(gist)}"
    if tally := detail.tally(file):
        line += f" ({tally})"
    return line


def _pieces(row: detail.Row, file: FileChange, unfold: bool) -> list[tuple[str, int]]:
    if not isinstance(row, detail.WholeSection):
        return [_detail(row, unfold)]
    inner = [piece for each in row.rows for piece in _pieces(each, file, unfold)]
    texts, verdict = [text for text, _ in inner], f"{_ICONS[row.action]} section {row.action}"
    # A fold cannot be cut short, so a section too large for any comment stays unfolded.
    is_news = row.action == "added" and (file.loaded or file.fate == "edited")
    if unfold or not (_LONG if is_news else _SHORT) < _size(texts) < _LARGEST_FOLD:
        return [(f"\n<i>§ {prose(shown(row.title))}</i> — {verdict}", 0), *inner]
    summary = f"<i>§ {label(shown(row.title))}</i> — {verdict} ({detail.entries(row.size)})"
    lines = ["", f"<details><summary>{summary}</summary>", "", *texts, "", "</details>", ""]
    return [("\n".join(lines), row.size)]


def _detail(
    row: detail.Heading | detail.Aside | detail.Entry | detail.Run, unfold: bool
) -> tuple[str, int]:
    if isinstance(row, detail.Heading):
        note = row.note and f" ({prose(shown(row.note))})"
        return f"\n<i>§ {prose(shown(row.text))}</i>{note}", 0
    if isinstance(row, detail.Aside):
        return f"- <i>{prose(shown(row.text))}</i>", 0
    if isinstance(row, detail.Entry):
        first, *rest = _entry(row.item, row.is_plain)
        indent = "  " * row.depth
        return "\n".join([f"{indent}- {first}", *(f"{indent}  {line}" for line in rest)]), 1
    texts = [f"- {opening(prose(shown(item.before)))}" for item in row.items]
    if row.is_folded and not unfold:
        lines = [
            f"<details><summary>⚪ {label(shown(row.label))}</summary>",
            "",
            *texts,
            "",
            "</details>",
        ]
    else:
        lines = [f"⚪ {prose(shown(row.label))}", *texts]
    return "\n".join(["", *lines, ""]), len(texts)


def _entry(item: Item, is_plain: bool) -> list[str]:
    lead = "" if is_plain else f"{_ICONS.get(item.action, '⚪')} **{item.action}** "
    beside = [f"<br><sub>↳ {prose(shown(remark))}</sub>" for remark in detail.remarks(item)]
    beside += (f"<br>⚠️ <i>{prose(shown(doubt))}</i>" for doubt in detail.doubts(item))
    if item.unit.kind == "code":
        block = fenced("\n".join(code_lines(item)), "diff" if item.before and item.after else "")
        return ["".join([lead, f"{code_name(item)}:", *beside]), *block]
    if not (item.before and item.after):
        wording = prose(shown(item.after or item.before))
    elif runs := marked(item):
        wording = "".join(_TAGS[mark].format(prose(text)) for mark, text in runs)
        wording = wording.replace("</del><ins>", "</del> → <ins>")
    else:
        before, after = prose(shown(item.before)), prose(shown(item.after))
        wording = f"<br><i>before:</i> {before}<br><i>after:</i> {after}"
    return ["".join([lead, wording if lead else opening(wording), *beside])]


def _closing(review: Review) -> list[str]:
    lines = [f"Note: {prose(excerpt(note, _LONGEST_MESSAGE))}\n" for note in review.notes]
    small = [
        f"Always loaded: {code(excerpt(path, 200))} {sizes}."
        for path, sizes in list(size_lines(review))[:20]
    ]
    small += filter(None, [left_out(review)])
    if review.revert and len(review.revert) < 2000:
        small.append(f"To undo it all: {code(shown(review.revert))}")
    small.append(f"memgit compared `{review.base[:7]}` with `{review.head[:7]}`.")
    return [*lines, "<br>".join(f"<sub>{line}</sub>" for line in small)]
