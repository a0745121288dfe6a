"""Writing a file's index row in the style that the index already has."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from copy import copy

from memgit.rules.rule import Fix
from memgit.screen.injection import find_injection
from memgit.screen.secrets import redact
from memgit.store.abridged import Abridged
from memgit.store.blocks import Entry, Section, Table, column_key
from memgit.store.document import Document
from memgit.store.edits import Edit
from memgit.store.layout import Fields, Index
from memgit.store.links import link_destination, link_text, relative_path, spell_link, stem_of
from memgit.store.rows import FILE_COLUMNS, Row, entry_of, index_rows, own_links
from memgit.store.store import Store
from memgit.text.labels import is_lead_in, split_label
from memgit.text.sentences import sentences
from memgit.text.titles import title_for

_SHORT_ENOUGH = 150
_LONGEST = 300
_MOST_MODELS = 1000


def add_row(store: Store, index: Index, path: str) -> Fix:
    """The fix that lists `path` in an index."""
    index_path, reason = store.path(index.path), f"added a row for {store.name(path)}"
    if index_path not in store.parts:
        started = store.with_files({index_path: (index.starter or "").encode()})
        row = b"".join(edit.data or b"" for edit in add_row(started, index, path).edits)
        edit = Edit.create(index_path, (index.starter or "").encode() + row)
        return Fix(reason, (edit,), "added", alone=True)
    store.prefetch([index_path, path])
    document, note = store.outline(index_path), store.document(path)
    model = _model(store, index, path)
    entry = None
    if model:
        entry = document.entry_near(model.line) if isinstance(document, Abridged) else None
        entry = entry if entry and not entry.children else entry_of(store, model)
    # An index of open and closed files may well fold the table that a closed one belongs in.
    folded = set() if index.closed else _folded_lines(document)
    section = entry.section if entry else _section(store, index, path, document)
    table = entry.table if entry else _empty_table(document, section, index, folded)
    if table:
        cells = _cells(store, index, note, table.columns, model)
        return Fix(reason, (document.add_rows(table, [cells]),), "added")
    if index.columns and not entry:
        cells = _cells(store, index, note, index.columns, None)
        header = Table(index.columns, 0, 0, 0, 0, section)
        rule = "|" + "---|" * len(cells)
        lines = [
            f"| {' | '.join(index.columns)} |",
            rule,
            f"| {document.spell_row(header, cells)} |",
        ]
        return Fix(reason, (document.append("\n".join(lines)),), "added", alone=True)
    choices = (_named_for_type(store, path, document), section, *reversed(document.sections))
    section = next(s for s in choices if s and not (s.level and s.line in folded))
    if folded:
        section = copy(section)
        section.entries = [each for each in section.entries if each.line not in folded]
    text = _item(index, document, note, entry)
    starts_list = not section.items
    numbered = bool(entry and entry.marker.strip()[:1].isdigit())
    return Fix(reason, (document.add_items(section, [text]),), "added", starts_list or numbered)


def _folded_lines(document: Document) -> set[int]:
    """The lines of `<details>` blocks, which set rows aside."""
    data, lines, opened = document.data, set[int](), list[int]()
    if b"<details" not in data.lower():
        return lines
    line, position = 1, 0
    for tag in re.finditer(rb"(?im)^(?:\xef\xbb\xbf)? *(<details)\b|</details>", data):
        line, position = line + data.count(b"\n", position, tag.start()), tag.start()
        if document.in_code(tag.end() - 1):
            continue
        if tag[1]:
            opened.append(line)
        elif opened:
            lines.update(range(opened.pop(), line + 1))
    return lines.union(range(opened[0], data.count(b"\n") + 2) if opened else ())


def _models(store: Store) -> dict[tuple[object, ...], Row]:
    """For each kind of file, the last row in the section that lists most files of that kind."""
    counts: Counter[tuple[tuple[object, ...], str, int]] = Counter()
    last: dict[tuple[tuple[object, ...], str, int], Row] = {}
    for source, rows in store.derived(index_rows).items():
        folded = _folded_lines(store.outline(source))
        for row in [row for row in rows if row.line not in folded][-_MOST_MODELS:]:
            if row.sole and row.file in store.parts and not store.cards[row.file].is_listing:
                for kind in _kinds(store, row.source, row.file):
                    counts[kind, row.section, row.group] += 1
                    last[kind, row.section, row.group] = row
    ranked = sorted(last, key=lambda place: (counts[place], last[place].line))
    return {place[0]: last[place] for place in ranked}


def _kinds(store: Store, index_path: str, path: str) -> list[tuple[object, ...]]:
    """Ever wider families that a file belongs to."""
    folder, _, name = path.rpartition("/")
    kind = store.cards[path].fields.get("type") or name.partition("_")[0]
    part = store.parts[path]
    return [
        (index_path, part, folder, kind),
        (index_path, part, folder),
        (index_path, part),
        (index_path,),
    ]


def _model(store: Store, index: Index, path: str) -> Row | None:
    if index.closed:  # its tables differ by status, not by kind of file
        return None
    models = store.derived(_models)
    row = next(filter(None, map(models.get, _kinds(store, store.path(index.path), path))), None)
    has_no_such_part = row and row.file and store.parts[row.file] is not store.parts[path]
    return None if has_no_such_part and index.section and index.columns else row


def _section(store: Store, index: Index, path: str, document: Document) -> Section:
    is_closed = index.closed and store.cards[path].status in index.closed[1]
    title = index.closed[0] if index.closed and is_closed else index.section
    return (document.section(title) if title else None) or document.sections[-1]


def _named_for_type(store: Store, path: str, document: Document) -> Section | None:
    kind = store.cards[path].fields.get("type")
    return document.section(kind, f"{kind}s", f"{kind} memories") if kind else None


def _empty_table(
    document: Document, section: Section, index: Index, folded: set[int]
) -> Table | None:
    shown = (table for table in document.tables if table.line not in folded)
    tables = sorted(shown, key=lambda table: table.section is not section)
    names = FILE_COLUMNS if index.pointer else ("id",)
    return next((table for table in tables if table.column(*names) is not None), None)


def _cells(
    store: Store, index: Index, note: Document, columns: Sequence[str], model: Row | None
) -> list[str]:
    """Of several columns that could name the file, the one does that does so in the model."""
    cells = [_cell(store, note, column) for column in columns]
    named = [at for at, column in enumerate(columns) if column_key(column) in FILE_COLUMNS]
    if named[1:] and model:
        shown = dict(enumerate(cell.text for cell in entry_of(store, model).cells))
        named.sort(key=lambda at: model.target not in shown.get(at, ""))
    if named:
        cells[named[0]] = _pointer(store, index, note, model)
    return cells


def _pointer(store: Store, index: Index, note: Document, model: Row | None) -> str:
    kind = (model and model.kind) or index.pointer or "code"
    if kind == "code":
        return f"`{store.name(note.path)}`"
    if kind == "wiki" and model and "/" not in model.target:
        return f"[[{stem_of(note.path)}]]"
    return spell_link(kind, store.path(index.path), note.path)


def _cell(store: Store, note: Document, column: str) -> str:
    key, front = column_key(column), note.frontmatter
    if key in ("id", "decid", "decisionid"):
        return _inert(front.get("id") or stem_of(note.path))
    if key in ("description", "summary", "purpose", "hook", "note"):
        return description_of(note)
    if key in ("title", "name", "memory"):
        return _inert(_title(note))
    for name in (column.strip("*` ").replace(" ", "_"), *_fields_for(key, store.layout.fields)):
        if value := front.get(name) or ", ".join(front.get_list(name)):
            return "—" if value == "YYYY-MM-DD" else _inert(value)
    folder = store.name(note.path).rpartition("/")[0].partition("/")[0]
    return {"status": "active", "category": folder}.get(key) or "—"


def _fields_for(column: str, names: Fields) -> tuple[str, ...]:
    """The frontmatter that a column shows under another name."""
    updated = (*names.updated, names.created[0])
    return {
        "lastupdated": updated,
        "updated": updated,
        "date": ("date", *names.created),
        "detected": (names.opened,),
        "resolved": (names.closed,),
        "confidence": (names.confidence,),
        "decision": ("title",),
    }.get(column, ())


def _item(index: Index, document: Document, note: Document, model: Entry | None) -> str:
    relative, description = relative_path(document.path, note.path), description_of(note)
    title = link_text(redact(_title(note)))
    links = [link for link in own_links(model) if link.kind != "code"] if model else []
    if not model or not links:
        item = index.item.format(
            title=title, link=link_destination(relative), description=description
        )
        return item if description else item.rstrip(" —-")
    link = links[0]
    lead = document.data[model.start + len(model.marker.encode()) : link.start].decode()
    written = document.data[link.start : link.end].decode()
    tail = document.data[link.end : model.end].decode().rstrip()
    label = written[1:].partition("](")[0]
    name = link.target.rpartition("/")[2]
    if label.strip("`") in (name, link.target, stem_of(name)):
        own = note.path.rpartition("/")[2] if ".md" in label else stem_of(note.path)
        label = f"`{own}`" if "`" in label and "`" not in own else link_text(own)
    else:
        label = title
    dot = "./" if link.target.startswith("./") else ""
    pointer = f"[{label}]({dot}{link_destination(relative)})"
    if link.kind == "wiki":
        pointer = spell_link("wiki", document.path, note.path)
    if trailing := re.fullmatch(r"(?s)\*\*[^*]+\*\*(\W{1,9}).{8,}?[.;] (\w+:? )?", lead):
        body = f"{trailing[1]}{description.rstrip('.')}" if description else ""
        return f"**{title}**{body}. {trailing[2] or ''}{pointer}{tail if tail == '.' else ''}"
    if lead == "**" and tail.startswith("**"):
        pointer, tail = f"**{pointer}**", tail[2:]
    separator = re.match(r" ?(?:[—–:：]|--?) ?", tail)
    default = index.item.partition(")")[2].partition("{")[0]
    return (
        f"{pointer}{separator[0] if separator else default}{description}"
        if description
        else pointer
    )


def _title(note: Document) -> str:
    name = _unplanted(note.frontmatter.get("title") or note.frontmatter.get("name") or "")
    if name and not re.fullmatch(r"[a-z\d_-]+", name):
        return name
    has_title = len(note.sections) > 1 and note.sections[1].level == 1
    if has_title and (title := _unplanted(note.title or "")):
        return title
    words = re.sub(r"^(?:feedback|project|reference|user)[_-]", "", name or stem_of(note.path))
    return title_for(words, description_of(note))


def description_of(note: Document) -> str:
    """The file's own description, else its first sentence, if that stands alone."""
    text = note.frontmatter.get("description") or note.frontmatter.get("title")
    if not text:
        prose = (entry for entry in note.entries if entry.kind in ("paragraph", "item"))
        text = _first_sentence(opening) if (opening := next(prose, None)) else ""
    text = redact(" ".join(text.split()))
    if len(text) > _SHORT_ENOUGH:
        text = next(iter(sentences(text)), text)
    if len(text) > _LONGEST:
        text = f"{text[:_LONGEST].rsplit(' ', 1)[0]} …"
    return _inert(text)


def _first_sentence(entry: Entry) -> str:
    """Empty for a lead-in, or for a block of fields such as `Date:` and `Status:`."""
    lines, first = entry.raw.strip().split("\n"), next(iter(sentences(entry.text)), "")
    is_fields = len(lines) > 1 and all(split_label(line)[0] for line in lines)
    return "" if is_fields or is_lead_in(first) else first


def _unplanted(text: str) -> str:
    """A note is read when it is needed, but its row is loaded in every session."""
    return "" if find_injection(text) else text


def _inert(text: str) -> str:
    """Text that opens no link or HTML in the index, where its links would not resolve."""
    pieces = redact(_unplanted(text)).split("`")
    for number in range(0, len(pieces), 2):
        plain = re.sub(r"\[\[([^\[\]]*)\]\]|!?\[([^\[\]]*)\]\([^()]*\)", r"\1\2", pieces[number])
        pieces[number] = re.sub(r"<(?=[!/?A-Za-z])", r"\\<", plain)
    return "`".join(pieces)
