"""The categories that a store's index names, and the counters that it keeps of them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from memgit.store.blocks import Cell, Entry
from memgit.store.layout import Role
from memgit.store.store import Store

_COUNT_COLUMNS = ("File count", "Files", "Count", "No. of files", "Number of files")
_SAYS_EMPTY = r"(?i)\b(?:empty|none|not yet|planned|future)\b|\| ?0 ?(?:\||\()"


class Category(NamedTuple):
    name: str
    """Its folder, from the store's root."""
    files: tuple[str, ...]
    """Its memory files, without templates and READMEs."""
    row: Entry | None = None
    """Its row in the index's table of categories."""
    missing: bool = False
    """Whether the index promises files in a folder that is not there."""

    @property
    def count_cell(self) -> Cell | None:
        cell = self.row.cell(*_COUNT_COLUMNS) if self.row else None
        return cell if cell and re.match(r"[*_`]{0,2}\d{1,9}(?![\d.,–-])", cell.text) else None


def index_of(store: Store) -> str | None:
    """The file that names the categories, if the layout has one and it can be read."""
    path = store.layout.categories and store.path(store.layout.categories.index)
    return path if path and path in store.parts and any(store.documents([path])) else None


def _folder(store: Store, row: Entry) -> str | None:
    """The folder that a row of a category table, or a list item, stands for."""
    if row.kind == "item":
        listed = "categor" in row.section.title.lower()
        match = listed and re.match(r"[`*\[]{0,3}([^\s`*\[\]]+)/[`*\] :]", f"{row.text} ")
        return match[1] if match else None
    name, place = row.cell("Category", "Domain"), row.cell("Path", "Folder", "Directory")
    if not name or (name != row.cells[0] and not place) or row.cell("File", "ID", "DEC ID"):
        return None
    texts = [re.sub(r"^\[|\]\(.*|[`*]", "", cell.text).strip() for cell in (place, name) if cell]
    paths = [text.removeprefix("./") for text in texts if re.fullmatch(r"[^\s(]+", text)]
    paths = [re.sub(r"^.*contexts/memory/", "", store.name(path)) for path in paths]
    folders = [path.rstrip("/") for path in paths if path.endswith("/")]
    folders += [path.rpartition("/")[0] for path in paths if "/" in path]
    if row.cell("Category") and (place or row.cell(*_COUNT_COLUMNS)):
        folders += [path.lower() for path in paths if re.fullmatch(r"\w[\w-]*", path)]
    return next((one for one in folders if one and not re.search(r"\.\.|[{<]|^/", one)), None)


def _named(store: Store, index: str) -> Iterator[tuple[str, Entry | None]]:
    document = store.document(index)
    for entry in document.entries:
        if entry.kind in ("row", "item") and (folder := _folder(store, entry)):
            yield folder, entry
    # A file's row names its category too.
    for link in document.links:
        path = store.resolver.resolve(index, link.kind, link.target)
        if path in store.parts and "/" in store.name(path):
            yield store.name(path).partition("/")[0], None


def categories(store: Store) -> dict[str, Category]:
    """By name in lower case. Sessions and decisions count even if the index forgets them."""
    standard, index = store.layout.categories, index_of(store)
    if not standard or not index:
        return {}
    files: dict[str, list[str]] = {}
    for path, part in store.parts.items():
        folder = store.name(path).lower()
        while part.role is not Role.SCAFFOLD and (folder := folder.rpartition("/")[0]):
            files.setdefault(folder, []).append(path)
    # git keeps no empty folder, and these are empty in a healthy store.
    transient = (standard.sessions, standard.summaries, store.layout.archive)
    found: dict[str, Category] = {}
    for name, row in [*_named(store, index), (standard.sessions, None), (standard.decisions, None)]:
        key = name.lower()
        present = key in files or store.resolver.resolve(index, "code", name) is not None
        promised = row and key not in transient and not re.search(_SAYS_EMPTY, row.text)
        category = Category(name, tuple(files.get(key, ())), row, bool(promised) and not present)
        found.setdefault(key, category)
    return found
