"""What a writer's entry rests on, as its audit note keeps it.

    - Added to MEMORY.md: "The portal answers 402 …" <!-- memgit:KEY -->
      > From logs/2026-03-02.md: The portal returned 402
      > Derived 12%: 3 of 25 orders

A key is a digest of an entry's words, so the entry is found again wherever it moves.
"""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from memgit.planning.audit import quoted_in
from memgit.store.layout import Role
from memgit.store.marks import marks_in
from memgit.store.store import Store
from memgit.text.words import wording

_ESCAPES = (("<!--", "&lt;!--"), ("-->", "--&gt;"))


class Provenance(NamedTuple):
    quotes: tuple[tuple[str, str], ...] = ()
    """Each quote after its source: a path, a commit, `notes` or `transcript`."""
    derived: tuple[tuple[str, str], ...] = ()
    """Each figure that the writer computed, and how."""

    def lines(self) -> Iterator[str]:
        for word, pairs in (("From", self.quotes), ("Derived", self.derived)):
            for label, text in pairs:
                line = " ".join(f"{word} {label}: {text}".split())
                for plain, escaped in _ESCAPES:
                    line = line.replace(plain, escaped)
                yield line

    @classmethod
    def read(cls, lines: Iterable[str]) -> Provenance:
        pairs: dict[str, list[tuple[str, str]]] = {"From": [], "Derived": []}
        for line in lines:
            for plain, escaped in _ESCAPES:
                line = line.replace(escaped, plain)
            if found := re.fullmatch(r"(From|Derived) (.+?): (.*)", line):
                pairs[found[1]].append((found[2], found[3]))
        return cls(tuple(pairs["From"]), tuple(pairs["Derived"]))


def entry_key(text: str) -> str:
    return hashlib.sha256(wording(text).encode()).hexdigest()[:12]


def provenance_of(store: Store, text: str, among: Iterable[str] | None = None) -> Provenance | None:
    """The latest record for the entry with this text. `among` narrows the files to search."""
    key = entry_key(text)
    paths = store.paths(Role.LOG, Role.AUDIT, Role.ARCHIVE)
    paths = paths if among is None else sorted(set(paths).intersection(among))
    store.snapshot.prefetch(paths)
    holders = [path for path in reversed(paths) if key.encode() in store.snapshot[path]]
    for document in store.documents(holders):
        for entry in reversed(document.entries):
            if key in marks_in(entry.raw) and any(found := Provenance.read(quoted_in(entry))):
                return found
    return None
