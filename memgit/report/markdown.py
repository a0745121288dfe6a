"""A review as GitHub markdown, for a comment or a job summary."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise, takewhile
from typing import NamedTuple

from memgit.phrasing import clipped
from memgit.queries.review.model import Affected, FileChange, Item, OtherFile, Review, Setting
from memgit.report import detail
from memgit.report.inert import code, code_element, fenced, label, prose
from memgit.report.markdown_rows import (
    FOLD_END,
    ICONS,
    LONG,
    OLD_IN_SIGHT,
    SHORT,
    Piece,
    pieces,
    rewrite,
    size,
)
from memgit.report.outline import (
    Quotes,
    Row,
    all_clear,
    dead_ends,
    groups,
    is_upkeep,
    left_out,
    needs_attention,
)
from memgit.report.safe import excerpt, safe
from memgit.report.verdict import loading, notable_size, unlisted, verdict
from memgit.report.wording import glimpse, shown
from memgit.rules.loss_messages import REMEDY
from memgit.rules.rule import Finding

COMMENT_BYTES = 65_000  # GitHub takes 65,536 characters, and the comment's marker needs a few.
SUMMARY_BYTES = 1_000_000  # It drops a step's summary that is over 1 MiB.

_ROOM_PER_GROUP = 250  # for its title and for saying what was left out
_MOST_DETAILS = 8
_EDITS = ("edited", "rewritten")
_FEW_NOTES = 3
_SHORT_NOTE = 2000  # bytes
_WORTH_A_POINTER = 120
_LONGEST_MESSAGE = 600
_LONGEST_LINE = 500
_LEFT_OUT = "- *{:,} more left out to fit. `memgit review --all` lists them.*"


class _Block(NamedTuple):
    """A finding, or a file: its first lines are always shown, and its rows as far as they fit."""

    head: list[str]
    rows: Sequence[Piece] = ()
    tail: Sequence[str] = ()
    loaded: bool = False
    live: bool = False
    is_deleted: bool = False

    @property
    def least_size(self) -> int:
        return size([*self.head, *self.tail]) + (len(_LEFT_OUT) + 10 if self.rows else 0)


class _Page(NamedTuple):
    review: Review
    quotes: Quotes
    unfold: bool
    is_brief: bool
    """Whether so little changed that it needs no titles."""
    notes: int
    sections: dict[str, str]
    """The changes to a section that were shown so far, each with its file."""


def render(review: Review, limit: int = COMMENT_BYTES, *, unfold: bool = False) -> str:
    changed = len(review.files) + len(review.others)
    is_few = bool(review.files) and changed <= _FEW_NOTES
    # The files show what left, so such a warning adds only its remedy.
    losses = [finding for finding in review.findings if is_upkeep(finding, review, is_few)]
    review = replace(review, findings=[f for f in review.findings if f not in losses])
    outline = groups(review, with_guesses=unfold)
    untitled = list(takewhile(lambda g: isinstance(g.rows[0], FileChange | OtherFile), outline))
    is_brief = is_few and changed == sum(len(group.rows) for group in untitled)
    lines, closing = [verdict(review, is_brief)], _closing(review, losses, unfold)
    notes = sum(f.live and not (f.loaded or f.fate in _EDITS) for f in review.files)
    page = _Page(review, Quotes(review), unfold, is_brief, notes, {})
    found = {group.title: [_block(row, page) for row in group.rows] for group in outline}
    bare = {group.title for group in untitled if is_brief}
    room = limit - size([*lines, *closing]) - _ROOM_PER_GROUP * len(found)
    # Every file is named before any gets its detail, and no group crowds a later one out.
    named = {}
    for position, (title, blocks) in enumerate(found.items()):
        share = (room - limit // 40 * (len(found) - position - 1)) * 2 // 3
        sizes = list(takewhile(share.__ge__, accumulate(block.least_size for block in blocks)))
        named[title] = blocks[: len(sizes)]
        room -= sizes[-1] if sizes else 0
    fitted = iter(_fitted([block for blocks in named.values() for block in blocks], room))
    for title, blocks in named.items():
        lines += [""] if title in bare else ["", f"### {title}", ""]
        for block in blocks:
            lines += [*block.head, *next(fitted), *block.tail]
        if unnamed := len(found[title]) - len(blocks):
            lines.append(_LEFT_OUT.format(unnamed))
    return re.sub(r"\n{3,}(?=\S)", "\n\n", "\n".join([*lines, "", *closing])).strip()


def _fitted(blocks: list[_Block], room: int) -> list[list[str]]:
    """Each block's rows. The room goes first to what the agent will now believe."""
    queue = []
    for number, block in enumerate(blocks):
        for position, row in enumerate(block.rows):
            is_shorter = row.short and size([row.short]) < size([row.text])
            forms = (
                [(False, row.short), (True, row.text)] if is_shorter else [(row.is_old, row.text)]
            )
            for is_old, text in forms:
                # Files take turns at old text. That a file is gone says most of what it lost.
                turn = position * is_old
                rank = not block.live, block.is_deleted, is_old, not block.loaded, turn
                queue.append((rank, number, position, text))
    kept: list[dict[int, str]] = [{} for _ in blocks]
    # No row follows a cut that may have taken its heading or its parent.
    ends = [len(block.rows) for block in blocks]
    for _, number, position, text in sorted(queue):
        texts = kept[number]
        cost = size([text]) - (size([texts[position]]) if position in texts else 0)
        # A fold's end is paid for with its start, so that the text between can be cut.
        end = position + blocks[number].rows[position].folds
        cost += size([FOLD_END]) * (end > position)
        if position < ends[number] and cost <= room:
            texts[end] = FOLD_END
            texts[position] = text
            room -= cost
        elif position not in texts:
            ends[number] = min(ends[number], position)
    fitted = []
    for block, texts in zip(blocks, kept, strict=True):
        missing = [row.entries for position, row in enumerate(block.rows) if position not in texts]
        note = [_LEFT_OUT.format(sum(missing) or 1)] * bool(missing)
        fitted.append([*(texts[position] for position in sorted(texts)), *note])
    return fitted


def _block(row: Row, page: _Page) -> _Block:
    if isinstance(row, FileChange):
        return _file(row, page)
    if isinstance(row, OtherFile):
        return _other_file(row, page)
    return _Block([f"- {_row(row, page.quotes)}"])


def _other_file(file: OtherFile, page: _Page) -> _Block:
    line = f"📄 <b>{file.fate}</b> {code_element(shown(file.path))}"
    if file.link:
        line += f", a link to {code_element(excerpt(file.link, _LONGEST_LINE))}"
    if not file.lines:
        return _Block([line + " (not compared)" * (file.lines is None), ""])
    lines = [safe(each) for each in file.lines]
    if is_data := not (file.loaded or file.path.endswith(".md")):
        lines = [clipped(each, _LONGEST_LINE if each[0] in "+-" else 100) for each in lines]
        line += " · data"
    signs = [each[0] for each in lines]
    line += f" (+{signs.count('+')}, -{signs.count('-')})" * (file.fate == "edited")
    block = "\n".join(fenced("\n".join(lines), "diff"))
    is_open = file.loaded or (len(block) <= SHORT and not (is_data and page.review.files))
    head = f"<details{' open' * is_open}><summary>{line}</summary>"
    rows = [Piece(block, len(lines))]
    return _Block([head, ""], rows, ["", "</details>", ""], file.loaded, file.loaded)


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
    is_edit = file.fate in _EDITS
    if file.fate == "edited" and all(item.action == "added" for item in file.items):
        file = file._replace(fate="grown")  # Its line says so once, for all its entries.

    def told(items: list[Item]) -> list[detail.Row]:
        return _without_repeats(detail.rows_of(file._replace(items=items)), file, page)

    standing = file.loaded, file.live, file.fate == "deleted"
    if stages := not page.unfold and detail.stages(file):
        head = _file_line(file, page, prose, code)
        return _Block(
            [head, ""], rewrite(file, *([*detail.plain(told(s))] for s in stages)), [""], *standing
        )
    outline = told(file.items)
    length = size([row.text for row in pieces(outline, file, page.unfold)])
    # What every session will read costs no click. Nor do a few short notes.
    room = _SHORT_NOTE if file.live and page.notes <= _FEW_NOTES else SHORT
    room = LONG if is_edit or file.fate == "renamed" or len(page.review.files) == 1 else room
    room = min(room, OLD_IN_SIGHT) if file.fate == "deleted" else room
    if page.unfold or file.loaded or length <= room or (file.live and file.fate in _EDITS):
        section = detail.only_section(outline)
        # The count says that what is red may live on in other words.
        is_counted = length > LONG or any(item.is_replaced for item in file.items)
        head = _file_line(file, page, prose, code, section, is_counted=is_counted)
        return _Block(
            [head, ""], pieces(outline[bool(section) :], file, page.unfold), [""], *standing
        )
    line = _file_line(file, page, label, code_element, is_folded=True, is_counted=True)
    if contents := detail.contents(file):
        line += f"<br><sub>§ {label(contents)}</sub>"
    head, rows = f"<details><summary>{line}</summary>", pieces(outline, file, unfold=True)
    return _Block([head, ""], rows, ["", "</details>", ""], *standing)


def _without_repeats(rows: list[detail.Row], file: FileChange, page: _Page) -> list[detail.Row]:
    """Instruction files are often copies of each other, and change alike."""
    starts = [
        n
        for n, r in enumerate(rows)
        if isinstance(r, detail.Heading | detail.WholeSection | detail.Run)
    ]
    kept: list[detail.Row] = []
    for start, end in pairwise(dict.fromkeys([0, *starts, len(rows)])):
        section, first = rows[start:end], rows[start]
        text = "\n".join(piece.text for piece in pieces(section, file, unfold=True))
        origin = page.sections.setdefault(f"{file.fate} {text}", file.path)
        if origin == file.path or len(text) < _WORTH_A_POINTER or page.unfold or not file.live:
            kept += section
        elif isinstance(first, detail.Heading | detail.WholeSection):
            title = first.text if isinstance(first, detail.Heading) else first.title
            kept.append(detail.Heading(glimpse(title), f"the same change as in `{origin}`"))
        else:
            kept += section
    return kept


def _file_line(
    file: FileChange,
    page: _Page,
    words: Callable[[str], str],
    path: Callable[[str], str],
    section: str = "",
    *,
    is_folded: bool = False,
    is_counted: bool = False,
) -> str:
    icon = {"deleted": "🔴", "added": "🟢", "grown": "🟢"}.get(file.fate, "📄")
    line = f"{icon} <b>{detail.verb(file)}</b> {path(shown(file.path))}"
    if file.other:
        line += f" {detail.whither(file)} {path(excerpt(file.other, _LONGEST_MESSAGE))}"
    line += f" § {words(shown(section))}" * bool(section)
    if (is_counted or file.other) and (tally := detail.tally(file)):
        line += f" ({words(shown(tally))})"
    kind = "not loaded automatically" * file.on_demand if file.live else "a log or archive"
    kind = words(loading(file.path)) if file.loaded else kind
    facts = [line, kind * page.is_brief, notable_size(page.review, file.path)]
    line = " · ".join(filter(None, facts))
    # Beside the changes themselves, what an older file is about only has to be read past.
    gist = detail.gist(file)
    is_news = file.fate not in ("edited", "grown") and (file.live or gist == file.description)
    return f"{line}<br>{words(gist)}" if gist and (is_news or is_folded) else line


def _closing(review: Review, losses: list[Finding], unfold: bool) -> list[str]:
    lines = [*unlisted(review), *(f"❔ {prose(text)}" for text in [dead_ends(review)] if text)]
    small = [prose(excerpt(note, _LONGEST_MESSAGE)) for note in review.notes]
    small += (
        f"In {code(shown(path))}: {prose(shown(before))} → {prose(shown(after))}"
        for path, before, after in review.stamps
    )
    small += filter(None, [left_out(review, with_guesses=unfold)])
    if needs_attention(review) and 0 < len(review.revert) < 2000:
        small.append(f"To undo it all: {code(shown(review.revert))}")
    elif losses:
        remedy = losses[0].message.rpartition(REMEDY)[2]
        small.append(f"{REMEDY}{code(excerpt(remedy, _LONGEST_MESSAGE))}")
    small.append(f"{all_clear(review)} memgit, `{review.base[:7]}..{review.head[:7]}`".strip())
    return [*(f"{line}\n" for line in lines), f"<sub>{'<br>'.join(small)}</sub>"]
