"""Keeping links and registry rows true when what they point at goes to an archive."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

from memgit.planning.plan import Plan
from memgit.store.blocks import Entry, Link
from memgit.store.categories import index_of
from memgit.store.decisions import key_of, leading_id, title_cell
from memgit.store.document import Document
from memgit.store.edits import Change, Edit
from memgit.store.layout import LIVE, Role
from memgit.store.links import link_destination, relative_path, stem_of
from memgit.store.rows import FILE_COLUMNS, all_rows, index_rows
from memgit.store.store import Store

ARCHIVED_NOTE = r" \(archived in `[^`]+`\)"


def anchor(title: str) -> str:
    """The fragment that GitHub gives a heading."""
    return re.sub(r"[^\w\- ]", "", title.lower()).strip().replace(" ", "-")


def follow(
    plan: Plan, before: Store, moved: Mapping[str, str], successors: Mapping[str, str] = {}
) -> None:
    """Point links at new places. A key of `moved` is a path in `before`, or `path#fragment`.

    Outside an index, a link to a file that has one of `successors` leads to that one.
    """
    store, changes = plan.store, []
    files = {key.partition("#")[0] for key in moved} | moved.keys()
    listings = before.derived(index_rows)
    for path in store.paths(*LIVE, Role.SESSION) if moved else ():
        links = store.cards[path].links
        if path in files or any(before.resolver.resolve(path, *k[:2]) in files for k in links):
            for document in store.documents([path]):
                edits = tuple(
                    _edits(before, document, moved, successors, is_index=path in listings)
                )
                reason = "pointed its links at the new places"
                if not any(edit.data for edit in edits):
                    reason = "dropped the rows of what was archived"
                changes.append(Change("updated", path, edits, reason, derived=True))
    plan.apply(*changes)


def _edits(
    before: Store,
    document: Document,
    moved: Mapping[str, str],
    successors: Mapping[str, str],
    *,
    is_index: bool,
) -> Iterator[Edit]:
    removed: set[Entry] = set()
    for link in document.links:
        old = before.resolver.resolve(document.path, link.kind, link.target) or ""
        written = document.data[link.start : link.end].decode()
        fragment = re.search(r"#([^\])|\s]+)[^#]*$", written)
        new = moved.get(old) or (fragment and moved.get(f"{old}#{anchor(fragment[1])}"))
        if not new or new == document.path:
            continue
        entry = document.entry_at(link.line)
        is_archived = before.role(new) is Role.ARCHIVE
        if entry in removed:
            continue
        if (
            is_index
            and is_archived
            and old in moved
            and entry
            and _only_lists(before, document, entry, link)
        ):
            removed.add(entry)
            yield document.remove(entry)
        else:
            if not is_index and successors.get(old, document.path) != document.path:
                new = successors[old]
            respelt = _respelt(before, document, link, written, new)
            if is_index and is_archived and entry and link.kind == "code" and entry.cell("Path"):
                respelt = f"`{before.name(old).rpartition('/')[0]}/`"  # a category's row
            yield document.replace(link.start, link.end, respelt)
    for found in re.finditer(rb"\]\((#[^)\s]+)\)", document.data):
        if new := moved.get(document.path + found[1].decode()):
            place = link_destination(relative_path(document.path, new))
            yield document.replace(found.start(1), found.start(1), place)


def _only_lists(store: Store, document: Document, entry: Entry, link: Link) -> bool:
    """Whether an index entry is just its file's row. A registry's row also records a decision."""
    if entry.links[:1] != [link] or entry.children:
        return False
    # A link to a file that has its own row is a mere "see also".
    others = {store.resolver.resolve(document.path, k.kind, k.target) for k in entry.links[1:]}
    if others and not others <= {row.file for row in all_rows(store) if row.sole}:
        return False
    if entry.kind == "item":
        return link.start - entry.start <= len(entry.marker) + 2 and not leading_id(entry.text)
    first = entry.cells[0]
    named = entry.cell(*FILE_COLUMNS) or first
    return entry.kind == "row" and named == first and not leading_id(first.text.replace("`", "x"))


def _respelt(store: Store, document: Document, link: Link, written: str, new: str) -> str:
    is_archived = store.role(new) is Role.ARCHIVE
    if link.kind == "code":
        return (f"{stem_of(link.target)} in " if is_archived else "") + f"`{store.name(new)}`"
    if link.kind == "wiki":
        entry = document.entry_at(link.line)
        bar = "\\|" if entry and entry.kind == "row" else "|"
        alias = written[2:-2].rpartition("|")[2]
        label = bar + alias if is_archived or "|" in written else ""
        return f"[[{stem_of(new)}{label}]]"
    label, inline, destination = written.rpartition("](")
    label = label if inline else written.partition("]")[0]
    old_name = link.target.rpartition("/")[2]
    label = label if is_archived else label.replace(old_name, new.rpartition("/")[2])
    fragment = "".join(re.findall(r"#[^\s)]+", destination)[:1]) if inline else ""
    return f"{label}]({link_destination(relative_path(document.path, new))}{fragment})"


def note_in_registries(plan: Plan, archived: Mapping[str, tuple[str, str]]) -> None:
    """Say in each row that names a decision where it went. Values are its archive and status."""
    store, changes = plan.store, []
    paths = [
        *filter(None, [index_of(store)]),
        *store.derived(index_rows),
        *store.paths(Role.SUMMARY),
    ]
    for document in store.documents(dict.fromkeys(paths) if archived else ()):
        edits: list[Edit] = []
        for entry in document.entries:
            named = leading_id(entry.text) if entry.kind in ("row", "item") else None
            if named and key_of(named[0]) in archived and not re.search(ARCHIVED_NOTE, entry.raw):
                archive, status = archived[key_of(named[0])]
                edits += _noted(document, entry, store.name(archive), status)
        reason = "said where its archived decisions went"
        changes.append(Change("updated", document.path, tuple(edits), reason, derived=True))
    plan.apply(*changes)


def _noted(document: Document, entry: Entry, archive: str, status: str) -> Iterator[Edit]:
    first_line = entry.raw.partition("\n")[0].rstrip()
    cell = title_cell(entry)
    end = cell.end if cell else entry.start + len(first_line.encode())
    if cell or entry.kind == "item":
        yield document.replace(end, end, f" (archived in `{archive}`)")
    stated = entry.cell("Status")
    if stated and stated != cell and stated.text.lower().startswith("active"):
        yield document.replace(stated.start, stated.start + len("active"), status)
