"""The keyword index: SQLite's FTS5, kept in the disposable cache.

A saved index is never written again, and its name holds its checksum. So readers need no lock,
and a damaged one is noticed and rebuilt before it can change a result.
"""

from __future__ import annotations

import os
import sqlite3
import zlib
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from memgit.engine.cache import code_fingerprint
from memgit.errors import MemgitError
from memgit.screen.secrets import is_vouched_for
from memgit.store.layout import Role
from memgit.store.store import Store

_SCHEMA = """
create table files (path text primary key, state text, role text, problem text);
create table names (name text, path text, primary key (name, path)) without rowid;
create table links (name text, path text, primary key (name, path)) without rowid;
create table entries (
    id integer primary key, path text, line int, live_until int, days text, links text,
    heading text, text text
);
create index entries_by_path on entries (path, line);
create index names_by_path on names (path);
create index links_by_path on links (path);
create virtual table search using fts5(words, place, tokenize = "ascii tokenchars '.'");
create virtual table vocabulary using fts5vocab(search, row);
"""
_COLUMNS = "e.path, line, role, live_until, days, links, heading, text, w.words, w.place"
_JOINED = "entries e join search w on w.rowid = e.id join files f on f.path = e.path"


class Row(NamedTuple):
    path: str
    line: int
    role: str
    live_until: int
    days: str
    links: str
    heading: str
    text: str
    words: str
    place: str


class Index:
    """Every entry of some stores, brought up to date when it is opened.

    A new or changed file that is not `needed` is left for a later run.
    """

    def __init__(
        self, stores: Sequence[Store], folder: Path | None, needed: Callable[[bytes], bool] | None
    ) -> None:
        roots = repr([(store.layout.name, store.root) for store in stores])
        self._folder, self._prefix = folder, f"recall-{_checksum(roots.encode())}"
        files = {
            path: (store, f"{store.snapshot.ids[path]} {part.role.value}")
            for store in stores
            for path, part in store.parts.items()
            if part.role is not Role.SCAFFOLD
        }
        saved = self._saved()
        known = dict(saved.execute("select path, state from files")) if saved else {}
        changed = {path: both for path, both in files.items() if known.get(path) != both[1]}
        outdated = [path for path in known if path in changed or path not in files]
        for store in stores:
            store.prefetch(path for path in changed if changed[path][0] is store)
        if needed:
            changed = {
                path: both for path, both in changed.items() if needed(both[0].snapshot[path])
            }
        if saved and not changed and not outdated:
            self._db = saved
            return
        self._db = _copy_of(saved)
        self._forget(outdated)
        public = {p for p, (store, _) in changed.items() if is_vouched_for(store.snapshot[p])}
        for path, (store, state) in changed.items():
            self._learn(store, path, state, path in public)
        self._db.commit()
        with suppress(OSError, sqlite3.Error):  # a read-only or full disk costs only speed
            self._save()

    def close(self) -> None:
        self._db.close()

    def _name(self, path: Path) -> str:
        seal = _checksum(path.read_bytes(), str(code_fingerprint()).encode())
        return f"{self._prefix}-{seal}.sqlite"

    def _saved(self) -> sqlite3.Connection | None:
        for path in self._folder.glob(f"{self._prefix}-*.sqlite") if self._folder else ():
            with suppress(OSError, sqlite3.Error):
                if path.name == self._name(path):
                    return sqlite3.connect(
                        f"{path.absolute().as_uri()}?immutable=1&mode=ro", uri=True
                    )
        return None

    def _save(self) -> None:
        if self._folder is None:
            return
        self._folder.mkdir(parents=True, exist_ok=True)
        for old in self._folder.glob(f"{self._prefix}-*"):
            old.unlink(missing_ok=True)
        draft = self._folder / f"{self._prefix}-{os.getpid()}.draft"
        with closing(sqlite3.connect(draft)) as disk:
            disk.executescript("pragma journal_mode = off; pragma synchronous = off")
            self._db.backup(disk)
        draft.replace(self._folder / self._name(draft))

    def _forget(self, paths: Iterable[str]) -> None:
        for path in paths:
            ids = "select id from entries where path = ?"
            self._db.execute(f"delete from search where rowid in ({ids})", (path,))
            for table in ("entries", "names", "links", "files"):
                self._db.execute(f"delete from {table} where path = ?", (path,))

    def _learn(self, store: Store, path: str, state: str, is_public: bool) -> None:
        from memgit.queries.recall.entries import FOR_GOOD, names_of, searchable
        from memgit.store.document import Document
        from memgit.store.facts import File
        from memgit.store.limits import UnreadableError

        part, execute, problem = store.parts[path], self._db.execute, ""
        try:
            document = Document(path, store.snapshot[path])
            file = File(document, part, store.layout, store.name(path), store.memo)
            entries = list(searchable(file, is_public))
            names = names_of(document)
        except UnreadableError as error:
            entries, names, problem = [], set(), str(error)
        execute("insert into files values (?, ?, ?, ?)", (path, state, part.role.value, problem))
        for name in names:
            execute("insert into names values (?, ?)", (name, path))
        for entry in entries:
            values = (entry.line, entry.live_until, entry.days, entry.links, entry.heading)
            added = execute(
                "insert into entries values (null, ?, ?, ?, ?, ?, ?, ?)",
                (path, *values, entry.text),
            )
            execute(
                "insert into search (rowid, words, place) values (?, ?, ?)",
                (added.lastrowid, entry.words, entry.place),
            )
            # An index links every note, which says nothing of any.
            if entry.links and entry.live_until == FOR_GOOD and part.role is not Role.INDEX:
                for name in entry.links.split("\n"):
                    execute("insert or ignore into links values (?, ?)", (name, path))

    def size(self) -> int:
        count: int = self._db.execute("select count(*) from entries").fetchone()[0]
        return count

    def frequency(self, term: str) -> int:
        """How many entries have this term."""
        found = self._db.execute("select doc from vocabulary where term = ?", (term,)).fetchone()
        return found[0] if found else 0

    def pairs_with(self, sign: str) -> list[str]:
        """The terms that hold one sign of an unspaced script, which is indexed in pairs."""
        query = "select term from vocabulary where instr(term, ?) order by doc desc, term limit 20"
        return [row[0] for row in self._db.execute(query, (sign,))]

    def matching(self, terms: Sequence[str], live_on: int, limit: int) -> list[Row]:
        """The best keyword matches. Of equal ones, the latest."""
        best = (
            "select e.id from search join entries e on e.id = search.rowid "
            "where search match ? and live_until >= ? "
            "order by bm25(search, 1, 0.5), days desc, path desc, line desc limit ?"
        )
        query = " OR ".join(f'"{term}"' for term in terms)
        rows = f"select {_COLUMNS} from {_JOINED} where e.id in ({best})"
        return list(map(Row._make, self._db.execute(rows, (query, live_on, limit))))

    def holding(self, pieces: Collection[str], live_on: int) -> list[Row]:
        """The entries whose text holds any of these pieces."""
        holds = " or ".join("instr(text, ?)" for _ in pieces)
        query = f"select {_COLUMNS} from {_JOINED} where live_until >= ? and ({holds})"
        return list(map(Row._make, self._db.execute(query, (live_on, *pieces))))

    def files_named(self, name: str) -> list[str]:
        return [
            row[0] for row in self._db.execute("select path from names where name = ?", (name,))
        ]

    def backlinks(self, path: str) -> int:
        """How many other files link this one."""
        count: int = self._db.execute(
            "select count(distinct l.path) from names n join links l on l.name = n.name "
            "where n.path = ? and l.path != n.path",
            (path,),
        ).fetchone()[0]
        return count

    def opening(self, path: str, live_on: int) -> Row | None:
        """A file's first entry."""
        query = (
            f"select {_COLUMNS} from {_JOINED} where e.path = ? and live_until >= ? order by line"
        )
        found = self._db.execute(query, (path, live_on)).fetchone()
        return Row._make(found) if found else None

    def problems(self) -> list[str]:
        """Why some files could not be searched."""
        query = "select problem from files where problem != '' order by path"
        return [row[0] for row in self._db.execute(query)]


def _checksum(data: bytes, salt: bytes = b"") -> str:
    return f"{zlib.crc32(data, zlib.crc32(salt)):08x}"


def _copy_of(saved: sqlite3.Connection | None) -> sqlite3.Connection:
    db = sqlite3.connect(":memory:")
    db.execute("pragma secure_delete = on")
    if saved:
        with closing(saved):
            saved.backup(db)
        return db
    try:
        db.executescript(_SCHEMA)
    except sqlite3.OperationalError as error:
        raise MemgitError(f"recall needs a Python whose SQLite has FTS5 ({error}).") from None
    return db
