"""A writer's text as one entry, in its file's style and in its place."""

from __future__ import annotations

import textwrap
from datetime import date

from memgit.judge import purpose
from memgit.passes.apply import framing, new_file
from memgit.passes.apply.refusal import EditError, shown
from memgit.passes.flush.rows import is_newest_first
from memgit.passes.flush.sectioning import new_heading
from memgit.passes.refresh.archiving import created
from memgit.planning.notes import rendered
from memgit.planning.plan import Plan
from memgit.store.blocks import Entry, Section, Table, split_cells
from memgit.store.document import Document
from memgit.store.edits import Edit
from memgit.store.layout import Role
from memgit.store.links import stem_of
from memgit.store.store import Store
from memgit.text.dates import known_date

_TABLE_HOMES = ("articles", "digests", "built")
_DATE_COLUMNS = ("date", "day", "when")


def one_entry(text: str) -> Entry:
    document = Document("the text", f"\n{textwrap.dedent(text).strip()}\n".encode())
    entries = document.entries
    if len(entries) != 1 or len(document.sections) > 1 or document.frontmatter.present:
        raise EditError("the text must be one entry, with no heading. Make one edit for each")
    return entries[0]


def unbulleted(entry: Entry, indent: int = 0) -> str:
    """An entry's text after its bullet, with its further lines at this indent."""
    first, _, rest = entry.raw[len(entry.marker) :].replace("\r\n", "\n").rstrip().partition("\n")
    return f"{first}\n{textwrap.indent(textwrap.dedent(rest), ' ' * indent)}".rstrip()


def is_row(entry: Entry) -> bool:
    return entry.kind == "row" or entry.text.startswith("|")


def width_of(row: Entry) -> int:
    return len(split_cells(row.text.encode()))


def spelt_row(document: Document, table: Table, entry: Entry) -> str:
    cells = [cell.text for cell in split_cells(entry.text.encode())]
    if len(cells) != len(table.columns):
        raise EditError(
            f"that table's rows have {len(table.columns)} cells, and the text has {len(cells)}. "
            f"Give `| {' | '.join(table.columns)} |`, with `\\|` for a bar inside a cell"
        )
    return document.spell_row(table, cells)


def insertion(
    plan: Plan, path: str, title: str, entry: Entry, *, as_is: bool = False, label: str = ""
) -> Edit:
    """The edit that adds an entry. Its file, section and table are made first, if missing.

    With `as_is`, a paragraph stays a paragraph. An item goes under `label`, if one is given, or
    under the one that `title` names.
    """
    title = " ".join(title.lstrip("# ").split())
    if path not in plan.store.snapshot:
        plan.keep_books(
            "added", "started the file", created(plan.store, path, _opening(plan, path, entry))
        )
    if separator := separator_of(plan.store, path):
        document, text = plan.store.document(path), unbulleted(entry)
        lines = f"{separator}\n{text}" if document.text.strip() else text
        return document.insert(len(document.data), lines)
    document = plan.store.document(path)
    if title and not document.section(title):
        if not is_row(entry) and (items := framing.list_under(document.sections, title)):
            return _after(document, items[-1], entry)
        level = new_heading(document, "lessons").partition(" ")[0]
        plan.keep_books("added", "added a heading", document.append(f"{level} {title}"))
    document = plan.store.document(path)
    section = document.section(title) if title else None
    if table := _table_for(document, section, entry):
        # A moved row has no text to correct, even if a bare bar gave it a cell too many.
        is_at_home = as_is and entry.table and entry.table.columns == table.columns
        row = entry.raw.strip() if is_at_home else spelt_row(document, table, entry)
        return document.insert(_place_by_date(table, entry), row)
    section = section or document.sections[-1]
    end = section.own_end
    gap = "\n" if document.data[end : end + 1].strip() else ""
    if is_row(entry):
        header = _header_for(document, section, entry)
        plan.keep_books("added", "started a table", document.insert(end, f"\n{header}\n{gap}"))
        return insertion(plan, path, title, entry, as_is=as_is)
    if label and (items := framing.list_under([section], label)):
        return _after(document, items[-1], entry)
    if label:
        return document.insert(end, f"\n{label}\n- {unbulleted(entry, 2)}\n{gap}")
    if entry.kind == "item" or (entry.kind == "paragraph" and not as_is):
        if section.items and (other := framing.label_of(section.items[-1])):
            plan.notes.append(
                f"{shown(entry.text)} now stands under {shown(other)} in {path}. "
                "To choose another label, give it as the `section`."
            )
        marker = next((e.marker for e in reversed(section.entries) if e.kind == "item"), "- ")
        return document.add_items(section, [unbulleted(entry, len(marker))])
    return document.insert(end, f"\n{entry.raw.rstrip()}\n{gap}")


def _after(document: Document, last: Entry, entry: Entry) -> Edit:
    return document.insert(last.end, last.marker + unbulleted(entry, len(last.marker)))


def separator_of(store: Store, path: str) -> str | None:
    return store.layout.separator if store.role(path) is Role.CORE else None


def _opening(plan: Plan, path: str, first: Entry) -> str:
    """A sub-index is no memory, so it has no frontmatter where the layout allows that."""
    store, part = plan.store, plan.store.part_of(path)
    heading = f"# {stem_of(path).replace('-', ' ').replace('_', ' ').capitalize()}\n"
    if separator_of(store, path):
        return ""
    if path == store.path(name := store.layout.always_loaded or ""):
        return store.layout.starter.get(name, heading).replace("{date}", str(plan.today))
    is_listing = first.text.startswith("[") and any(link.kind != "code" for link in first.links)
    if part is None or (is_listing and part.schema.block_optional):
        return heading
    return rendered(new_file.note_fields(plan, path, first.text, {}), heading)


def _table_for(document: Document, section: Section | None, entry: Entry) -> Table | None:
    tables = [table for table in document.tables if section in (None, table.section)]
    if not is_row(entry):
        place = section or document.sections[-1]
        has_list = any(each.kind == "item" for each in place.entries)
        # A sentence may stand below a table of facts, but a table of dated work wants a row.
        wanting = (t for t in tables if "|" in entry.text or (section and _is_dated(t)))
        return next((t for t in wanting if t.section is place and not has_list), None)
    if entry.table:  # it brings its own header
        return next((t for t in tables if t.columns == entry.table.columns), None)
    width = width_of(entry)
    fitting = [table for table in tables if len(table.columns) == width]
    if section is None and len({table.section for table in fitting or tables}) > 1:
        raise EditError(f"{document.path} has several tables. Give the row's `section`")
    return next(reversed(fitting or tables), None)


def _header_for(document: Document, section: Section, entry: Entry) -> str:
    if entry.table:
        columns = entry.table.columns
        return f"| {' | '.join(columns)} |\n|{'---|' * len(columns)}"
    if (home := purpose(section.title)) in _TABLE_HOMES and not section.entries:
        return new_heading(document, home).partition("\n")[2]
    raise EditError(
        "the text is a row, and there is no table for it. Give a plain sentence, "
        "or start a table by giving its two header lines above the row"
    )


def _is_dated(table: Table) -> bool:
    return table.column(*_DATE_COLUMNS) is not None


def _day_of(table: Table, text: str) -> date | None:
    cells, column = split_cells(text.encode()), table.column(*_DATE_COLUMNS)
    return known_date(cells[column].text if column is not None and cells[column:] else text)


def _place_by_date(table: Table, entry: Entry) -> int:
    day = _day_of(table, entry.text)
    dated = [(row, its) for row in table.rows if (its := _day_of(table, row.text))]
    if day is None:
        return table.end
    if is_newest_first(table):
        return next((row.start for row, its in dated if its <= day), table.end)
    earlier = [row.end for row, its in dated if its <= day]
    if not dated or (earlier and earlier[-1] == dated[-1][0].end):
        return table.end
    return earlier[-1] if earlier else dated[0][0].start
