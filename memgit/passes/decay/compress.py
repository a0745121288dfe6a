"""Asking whether an old entry should become one line, which links its full text.

No word rule can tell which sentence limits the advice, so the draft is never recommended.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from memgit.judge import shorten
from memgit.passes.decay.destinations import topic_shelf
from memgit.passes.decay.steps import Step, line_ending
from memgit.passes.decay.survey import Survey
from memgit.planning.questions import Question
from memgit.store.blocks import Cell, Entry
from memgit.store.document import cell_text
from memgit.text.words import width

_LONG_ENTRY, _ENTRY_ROOM = 200, 140
_LESS_IF_NESTED = 60
_LONG_CELL, _CELL_ROOM = 160, 100
_WORTHWHILE = 0.85
_SHORTENED = re.compile(r"\(more: [^ ]+\)")


def compressions(survey: Survey) -> Iterator[Step]:
    for entry in survey.free(survey.document.entries):
        if _is_long(survey, entry) and survey.is_idle(entry) and (step := _step(survey, entry)):
            yield step


def _overlong(survey: Survey, row: Entry) -> list[Cell]:
    """The cell that names the row is spared, unless it is all that the row says."""
    cells = row.cells
    name = survey.name_column(row.table) if row.table and len(cells) > 2 else -1
    return [cell for at, cell in enumerate(cells) if at != name and width(cell.text) > _LONG_CELL]


def _is_long(survey: Survey, entry: Entry) -> bool:
    raw = entry.raw
    if len(raw) * 2 < _ENTRY_ROOM or _SHORTENED.search(raw) or re.search("```|~~~|<!--", raw):
        return False
    if entry.table:
        return bool(_overlong(survey, entry))
    if entry.kind == "paragraph":  # One that leads into a list, or holds fields, is structure.
        return width(entry.text) > _LONG_ENTRY and not re.search(r"[:：]\W*$|\n\*\*", raw)
    longest = _LONG_ENTRY - _LESS_IF_NESTED if entry.children else _LONG_ENTRY
    return entry.kind == "item" and width(entry.text) > longest


def _step(survey: Survey, entry: Entry) -> Step | None:
    purpose = survey.purpose(entry.section)
    cells = _overlong(survey, entry)
    texts = [cell.text for cell in cells] or [entry.raw[len(entry.marker) :]]
    room = _CELL_ROOM if cells else _ENTRY_ROOM
    gists = [shorten(text, room, advice=purpose == "lessons") for text in texts]
    if not any(gists):
        return None
    shelf = topic_shelf(survey, entry)
    link = survey.pointer(shelf.path)
    *others, last = [gist or text for gist, text in zip(gists, texts, strict=True)]
    reword = _rewriter(entry, cells, others, link)
    after = reword(last)
    if width(after) > width(entry.raw) * _WORTHWHILE:
        return None
    question = Question(
        "shorten",
        f"{survey.document.path} {entry.text}",
        f"Shorten this old entry of {entry.section.title or survey.document.path}? "
        f"Its full text moves to {survey.store.name(shelf.path)}. "
        "If the draft drops a restriction, give your own wording.",
        ("shorten", "keep"),
        None,
        (("now", entry.text), ("shortened", after[len(entry.marker) :].strip())),
        takes_wording=("shorten",),
    )
    reason = f"untouched and unreferenced for {survey.plan.config.decay__after_days} days"
    return survey.step(
        "compressed", entry, reason, after=after, shelf=shelf, question=question, reword=reword
    )


def _rewriter(
    entry: Entry, cells: list[Cell], others: list[str], link: str
) -> Callable[[str], str]:
    """Makes the entry's line from a short text, which in a row fills the last overlong cell."""
    ending = line_ending(entry.raw)

    def reword(text: str) -> str:
        text = text if link in text else f"{text} (more: {link})"
        if not cells:
            return f"{entry.marker}{text}{ending}"
        row = entry.raw.encode()
        for cell, short in reversed(list(zip(cells, [*others, text], strict=True))):
            start, end = cell.start - entry.start, cell.end - entry.start
            row = row[:start] + cell_text(short).encode() + row[end:]
        return row.decode()

    return reword
