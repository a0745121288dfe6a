"""A store's numbered decisions, whether they have a file or only a place in the log."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from memgit.store.blocks import Cell, Entry
from memgit.store.document import Document
from memgit.store.facts import Fact, File
from memgit.store.layout import Role
from memgit.store.links import stem_of
from memgit.store.store import Store
from memgit.text.dates import ISO_DAY

ID = rf"DEC-(?:{ISO_DAY}(?:-\d{{1,4}})?|\d{{1,9}})(?![-.]?[0-9A-Za-z])"
# A file's name may go on after the id: DEC-7-use-cron.md.
_FILE_ID = rf"(?i)DEC-(?:{ISO_DAY}(?:-\d{{1,4}})?|\d{{1,9}})(?![0-9A-Za-z])"
PENDING_NOTE = rb"(?im)^[^\w\n`\"']{0,24}(pending)[*_]{0,2}:[*_ ]{0,4}extend summary range[^\n]*\n?"
PARTLY = r"(?i)\b(?:partial\w*|partly|in part|except|only (?:for|the|in)|still appl\w+)\b|only\W*$"
NEXT_ID = (
    rb"(?i)\bnext[ _-](?:(?:available|free|decision|dec)[ _-]){0,2}id"
    rb"[*_`]{0,2}[ ]?[:=|][ \t*_`\"']{1,6}"
    rb"(?:DEC-(\d{4}-\d\d-\d\d)-|DEC-)?(\d{1,9})(?![-.]?[0-9A-Za-z])"
)
"""The counter, as a line of the log or the index, or as a key. Groups: its day, its number."""
_TITLE_COLUMNS = ("Title", "Description", "Decision", "Topic", "Summary")


class Decision(NamedTuple):
    id: str
    """As it is written there."""
    title: str
    path: str
    line: int
    form: str
    """`file`, `section`, or `row` for a table row or list item."""
    supersedes: tuple[str, ...] = ()
    superseded_by: tuple[str, ...] = ()

    @property
    def key(self) -> str:
        return key_of(self.id)


def key_of(decision_id: str) -> str:
    """One spelling for `DEC-7`, `dec-007` and the like."""
    return re.sub(r"-0+(?=\d)", "-", decision_id.upper())


def number_of(decision_id: str) -> int | None:
    """The number in a sequential id. A dated id has none."""
    digits = decision_id[4:]
    return int(digits) if digits.isdecimal() else None


def order_of(decision_id: str) -> list[int]:
    return [int(digits) for digits in re.findall(r"\d+", decision_id)]


def ids_in(text: str) -> list[str]:
    return re.findall(rf"(?i)\b{ID}", text)


def leading_id(text: str) -> tuple[str, str] | None:
    """The id that a heading, row or item opens with, and the words after it."""
    match = re.match(
        rf"(?i)[\W_]{{0,12}}(?:\d{{4}}-\d\d-\d\d\W{{1,6}})?({ID})(?:\]\([^)]*\))?[\]*_`~]*", text
    )
    return (match[1], text[match.end() :].lstrip(" |:—–-").strip()) if match else None


def title_cell(row: Entry) -> Cell | None:
    """The cell that says what was decided, whichever columns the registry has."""
    widest = max(row.cells[1:], key=lambda cell: len(cell.text), default=None)
    return row.cell(*_TITLE_COLUMNS) or widest


def _stated(text: str, relation: str) -> tuple[str, ...]:
    """The ids after `**Supersedes:**` or `> SUPERSEDED by` at the start of a line."""
    pattern = rf"(?im)^[^\w\n]{{0,12}}{relation}[^\w\n]{{1,8}}((?:{ID}(?:[^\w\n]|and){{0,8}})+)"
    lines = re.findall(rf"{pattern}(.*)", text)
    return tuple(one for ids, rest in lines if not re.search(PARTLY, rest) for one in ids_in(ids))


def _decision(
    decision_id: str, title: str, path: str, line: int, form: str, entries: list[Entry]
) -> Decision:
    text = "".join(entry.raw for entry in entries if entry.is_prose)
    relations = _stated(text, "supersedes"), _stated(text, "superseded[ _]by")
    return Decision(decision_id, title, path, line, form, *relations)


def file_id(document: Document) -> str | None:
    """The id of the decision that a file is the record of."""
    names = (document.frontmatter.get("id") or "", stem_of(document.path))
    return next((match[0] for name in names if (match := re.match(_FILE_ID, name))), None)


def decisions_in(document: Document) -> Iterator[Decision]:
    path = document.path
    if own := file_id(document):
        heading = document.title or ""
        title = document.frontmatter.get("title") or (leading_id(heading) or ("", heading))[1]
        found = _decision(own, title, path, 1, "file", document.entries)
        older, newer = (
            tuple(ids_in(" ".join(document.frontmatter.get_list(key))))
            for key in ("supersedes", "superseded_by")
        )
        yield found._replace(
            supersedes=older + found.supersedes, superseded_by=newer + found.superseded_by
        )
        return
    for section in document.sections:
        if named := leading_id(section.title):
            yield _decision(*named, path, section.line, "section", section.entries)
        elif not any(map(leading_id, section.titles)):
            for entry in section.entries:
                if entry.kind in ("row", "item") and (named := leading_id(entry.text)):
                    cell = title_cell(entry)
                    yield Decision(
                        named[0], cell.text if cell else named[1], path, entry.line, "row"
                    )


def _archived_in(document: Document) -> Iterator[Decision]:
    """An archive's decisions, by their headings and `id:` lines. It is too long to parse."""
    pattern = rf"(?im)^(?:#{{1,6}} |id: |<!-- memgit-original .{{0,200}}?/)[^\w\n]{{0,12}}({ID})"
    for decision_id in dict.fromkeys(re.findall(pattern, document.text)):
        yield Decision(decision_id, "", document.path, 1, "section")


def _facts(file: File) -> tuple[tuple[object, ...], ...]:
    categories = file.layout.categories
    if categories and file.part.role is Role.ARCHIVE:
        return tuple(map(tuple, _archived_in(file.document)))
    if categories and file.name.lower().startswith(f"{categories.decisions}/"):
        return tuple(map(tuple, decisions_in(file.document)))
    return ()


DECISIONS = Fact("decisions", _facts, lambda error: ())


def _gathered(store: Store, role: Role) -> list[Decision]:
    if not store.layout.categories:
        return []
    found = store.facts(DECISIONS, store.paths(role)).values()
    return [Decision._make(fields) for in_file in found for fields in in_file]


def mentions(store: Store) -> list[Decision]:
    """Every live record of a decision. One decision may have a file and a row in the log."""
    return _gathered(store, Role.NOTE)


def archived(store: Store) -> dict[str, str]:
    """The archive that holds each decision which has left, by key."""
    return {decision.key: decision.path for decision in _gathered(store, Role.ARCHIVE)}


def live(store: Store) -> dict[str, Decision]:
    """The fullest record of each decision, by key, in the order of their ids."""
    gone, forms = store.derived(archived), ("file", "section", "row")
    found: dict[str, Decision] = {}
    for decision in sorted(
        store.derived(mentions), key=lambda one: (order_of(one.id), forms.index(one.form))
    ):
        if decision.form != "row" or decision.key not in gone:
            found.setdefault(decision.key, decision)
    return found
