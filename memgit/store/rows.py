"""The rows of a store's indexes, and the files that they reach."""

import re
from collections.abc import Iterable, Iterator, Sequence
from fnmatch import filter as matching
from functools import lru_cache, partial
from itertools import chain, compress, count, filterfalse, repeat
from operator import attrgetter, itemgetter, not_
from typing import Any, NamedTuple
from urllib.parse import unquote

from memgit.store.abridged import SMALLEST_FILE, Abridged, Run
from memgit.store.blocks import Entry, Link, LinkKind, column_key
from memgit.store.facts import Fact, File
from memgit.store.layout import Index, Role
from memgit.store.links import loosely, stem_of
from memgit.store.store import Store

MIRRORED = ("type", "status", "topics", "category", "severity")
"""Columns that repeat a file's frontmatter."""
FILE_COLUMNS = ("file", "path", "memory", "note", "link")
_BATCH_SIZE = 32_000
_ID = r"[A-Za-z]+-\d[\d-]*"


class Row(NamedTuple):
    """A list item or table row that stands for a file."""

    source: str
    line: int
    kind: LinkKind | None
    """None for a row that names its file by id."""
    target: str
    cells: dict[str, str]
    """Its mirrored columns."""
    group: int
    """The line of its table; 0 in a list."""
    sole: bool
    """Whether it points at nothing else and holds nothing under it."""
    section: str
    file: str | None = None
    """The file that it resolves to."""


def _rows(file: File) -> tuple[tuple[Any, ...], ...]:
    document = file.document
    columns = {
        t: {k: n for k in MIRRORED if (n := t.column(k)) is not None} for t in document.tables
    }
    found: list[tuple[Any, ...]] = []
    for entry in _flattened(document.entries):
        links = [link for link in own_links(entry) if link.kind != "code"]
        pointers: list[tuple[LinkKind | None, str]] = [(link.kind, link.target) for link in links]
        mirrored: dict[str, str] = {}
        if entry.table and (cells := entry.cells):
            mirrored = {k: cells[n].text for k, n in columns[entry.table].items() if n < len(cells)}
            if not pointers:
                named = entry.cell(*FILE_COLUMNS) or cells[0]
                paths = (k for k in entry.links if named.start <= k.start < named.end)
                pointers = [("code", k.target) for k in paths if k.target.endswith(".md")]
            if not pointers and re.fullmatch(_ID, name := cells[0].text.strip("*`_ ")):
                pointers = [(None, name)]
        group, sole = (
            entry.table.line if entry.table else 0,
            len(pointers) == 1 and not entry.children,
        )
        found += (
            (document.path, entry.line, *pointer, mirrored, group, sole, entry.section.title)
            for pointer in pointers
        )
    return tuple(found)


def _flattened(entries: list[Entry]) -> Iterator[Entry]:
    for entry in entries:
        if entry.kind in ("item", "row"):
            yield entry
            yield from _flattened(entry.children)


def own_links(entry: Entry) -> list[Link]:
    """An entry's links without those of the items under it."""
    return (
        [k for k in entry.links if k.start < entry.children[0].start]
        if entry.children
        else entry.links
    )


_ROWS = Fact("rows", _rows, lambda error: ())


def all_rows(store: Store) -> Iterator[Row]:
    return chain.from_iterable(store.derived(index_rows).values())


def index_rows(store: Store) -> dict[str, list[Row]]:
    """The rows of each index, of the always-loaded file and of the sub-indexes that they link."""
    paths = [store.path(index.path) for index in store.layout.indexes]
    if paths and store.always_loaded and not store.layout.hand_kept:
        paths.append(store.always_loaded)
    found: dict[str, list[Row]] = {}
    resolver, cards, listings = store.resolver, store.cards, store.census.listings
    for path in paths:  # grows as sub-indexes turn up
        if path in found or path not in cards:
            continue
        rows = found[path] = _read_rows(store, path)
        paths += (row.file for row in rows if row.file in listings)
        files = (resolver.resolve(path, *k[:2]) for k in _beside_rows(cards[path].links, rows))
        paths += (file for file in files if file and file in listings)
    return found


def _read_rows(store: Store, path: str) -> list[Row]:
    resolver = store.resolver
    rows = [
        Row._make(
            (*row, resolver.resolve(path, row[2], row[3]) if row[2] else resolver.named(row[3]))
        )
        for row in store.facts(_ROWS, [path])[path]
    ]
    is_long = store.cards[path].size > SMALLEST_FILE / 2 and store.role(path) is Role.INDEX
    if is_long and isinstance(outline := store.outline(path), Abridged) and outline.runs:
        rows += chain.from_iterable(_unparsed_rows(store, path, run) for run in outline.runs)
        rows.sort(key=itemgetter(1))
    return rows


def _unparsed_rows(store: Store, path: str, run: Run) -> list[Row]:
    table, text, rows, start = run.first.table, run.text, list[Row](), 0
    columns = [(k, n + 1) for k in MIRRORED if table and (n := table.column(k)) is not None]
    place = path, table.line if table else 0, run.first.section.title
    while start < len(text):
        end = text.find("\n", start + _BATCH_SIZE) + 1 or len(text)
        rows += _plain_rows(*place, tuple(columns), run.first.line + 1 + len(rows), text[start:end])
        start = end
    is_found = map(store.snapshot.ids.__contains__, map(attrgetter("file"), rows))
    for number in list(compress(count(), map(not_, is_found))):
        row = rows[number]
        file = store.resolver.resolve(path, "wiki" if table else "markdown", row.target)
        rows[number] = row._replace(file=file)
    return rows


@lru_cache(maxsize=64)  # a commit reads its index before and after each repair
def _plain_rows(
    path: str, group: int, section: str, columns: tuple[tuple[str, int], ...], line: int, text: str
) -> list[Row]:
    """Each is taken to stand for the file that its target names from the index's folder."""
    kind, ending = ("wiki", ".md") if group else ("markdown", "")
    targets = re.findall(r"\[\[([^\]]*)" if group else r"\]\(([^)]*)", text)
    cells = _cells(text, columns) if columns else repeat({})
    folder = path[: path.rfind("/") + 1]
    files = [f"{folder}{target}{ending}" for target in targets]
    paths, kinds, groups, sole, sections = map(repeat, (path, kind, group, True, section))
    lines = count(line)
    fields = zip(paths, lines, kinds, targets, cells, groups, sole, sections, files, strict=False)
    return list(map(partial(tuple.__new__, Row), fields))


def _cells(text: str, columns: Sequence[tuple[str, int]]) -> Iterable[dict[str, str]]:
    """These columns of each line, where the first cell is number 1."""
    pieces, lines = text.split("|"), text.count("\n")
    width = text.count("|", 0, text.index("\n"))
    ends = pieces[width::width]
    is_even = len(pieces) == lines * width + 1 and set(ends) <= {"\n", "\r\n"}
    if is_even and all(number < width for _, number in columns):
        keys = [key for key, _ in columns]
        values = zip(*(map(str.strip, pieces[n::width]) for _, n in columns), strict=True)
        return map(dict, map(zip, repeat(keys), values))
    split = (line.rstrip().removesuffix("|").split("|") for line in text.split("\n"))
    return ({key: row[n].strip() for key, n in columns if n < len(row)} for row in split)


def _beside_rows(
    links: tuple[tuple[LinkKind, str, int], ...], rows: list[Row]
) -> Iterator[tuple[LinkKind, str, int]]:
    in_rows = {row.target for row in rows} if links else ()
    return (link for link in links if link[1] not in in_rows)


def unlisted(store: Store, index: Index) -> list[str]:
    """The live files that the index should list and that nothing in the indexes reaches."""
    known = store.derived(_unlisted_by_index)
    if index.path not in known:
        known[index.path] = _unlisted(store, index)
    return list(known[index.path])


def _unlisted_by_index(store: Store) -> dict[str, list[str]]:
    return {}


def _unlisted(store: Store, index: Index) -> list[str]:
    listings, cards = store.derived(index_rows), store.cards
    reached = {row.file for rows in listings.values() for row in rows}
    unreached = filterfalse(reached.__contains__, store.census.of_parts(*index.covers))
    missing = [path for path in unreached if not cards[path].is_retired]
    for source, rows in listings.items() if missing else ():
        links = _beside_rows(cards[source].links, rows)
        named = {store.resolver.resolve(source, kind, target) for kind, target, _ in links}
        named |= _mentioned(store, source, missing)
        missing = [path for path in missing if path not in named]
    return missing


def lines_beside_rows(store: Store, source: str) -> list[str]:
    """The lines of an index on which no row starts."""
    lines = _lines(store.snapshot.get(source, b""))
    taken = {row.line for row in store.derived(index_rows).get(source, ())}
    return [lines[n - 1] for n in filterfalse(taken.__contains__, range(1, len(lines) + 1))]


@lru_cache(maxsize=1)
def _lines(data: bytes) -> list[str]:
    return data.decode(errors="replace").split("\n")


def _mentioned(store: Store, source: str, paths: list[str]) -> set[str]:
    """The files that an index names on purpose without a link: by stem, glob or import."""
    data = store.snapshot[source]
    rows = store.derived(index_rows)[source] if b"`" in data else ()
    in_rows = map(_lines(data).__getitem__, {row.line - 1 for row in rows})
    spans = (" ".join(line.split("`")[1::2]) for line in in_rows if "`" in line)
    text = "\n".join([*lines_beside_rows(store, source), *spans])
    words = {stem_of(word.strip(".")) for word in re.findall(r"[\w./*-]+", text.replace("**", " "))}
    stems = {stem_of(path): path for path in paths}
    imported = {stem_of(path) for path in re.findall(r"(?<!\S)@(\S+\.md)\b", text)}
    # A plain word is too weak a sign, and `feedback_*.md` describes a convention, not some files.
    globs = [w for w in words if re.fullmatch(r"[\w-]{2,}[-_]\*", w) and not _is_type(w, store)]
    names = {word for word in words if re.search(r"\w[-_]\w", word)}
    names.update(re.findall(r"(?<![^\s*])(\w+)\.md\b", text))
    names.update(stem for glob in globs for stem in matching(stems, glob))
    return {stems[name] for name in names | imported if name in stems}


def names_in_rows(lines: Iterable[str]) -> set[str]:
    """The loosely spelt stems of the files that these lines point at, without parsing them."""
    pointer = (
        r"\]\(<?([^()<>#\n]{1,300})|\[\[([^\[\]|#\\\n]{1,300})"
        rf"|(?<![\w-])([\w-]+\.md)\b|^[ |*`]*({_ID})"
    )
    found = (match for line in lines for match in re.finditer(pointer, line))
    return {loosely(stem_of(unquote(match[match.lastindex or 0]))) for match in found}


def _is_type(glob: str, store: Store) -> bool:
    word = column_key(glob)
    return any(word in part.schema.choices.get("type", ()) for part in store.layout.parts)


def entry_of(store: Store, row: Row) -> Entry:
    """The entry behind a row."""
    top = store.document(row.source).entry_at(row.line)
    return next(entry for entry in _flattened([top] if top else []) if entry.line == row.line)
