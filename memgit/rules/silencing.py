"""`<!-- memgit-ignore: NAME -->` comments."""

from __future__ import annotations

import sys
import zlib
from collections.abc import Callable, Iterator, Mapping
from functools import cache

from memgit.rules.rule import Finding
from memgit.store.blocks import Entry
from memgit.store.document import Document
from memgit.store.facts import Fact, File
from memgit.store.marks import ignored_rules
from memgit.store.store import Store

Silence = tuple[str, int, int, int]
"""A rule, the first and last line covered, and a checksum of the covered text."""


def _silences(file: File) -> tuple[Silence, ...]:
    document = file.document
    if not document.body.comments:
        return ()
    rules_on: dict[int, set[str]] = {}
    for line, html in document.body.comments:
        rules_on.setdefault(line, set()).update(ignored_rules(html))
    extent = cache(_extent)  # one entry may hold any number of comments
    found = {
        (rule, *reach)
        for line, rules in rules_on.items()
        for reach in _reach(document, line, extent)
        for rule in rules
    }
    return tuple(sorted(found))


def _extent(entry: Entry) -> tuple[int, int]:
    return entry.last_line, zlib.crc32(entry.text.encode())


def _reach(
    document: Document, line: int, extent: Callable[[Entry], tuple[int, int]]
) -> Iterator[tuple[int, int, int]]:
    """A comment covers its own entry; on a line of its own, the next; at the top, the file."""
    # Frontmatter cannot hold a comment, so any comment speaks for it and for the file as such.
    yield 1, max(1, document.sections[0].line - 1), 0
    entry = document.entry_at(line)
    if entry is None or entry.kind == "html":
        following = document.entry_at(line + 1)
        if entry and entry is document.entries[0] and following in (None, entry):
            yield 1, sys.maxsize, 0
        entry = following or document.entry_at(line + 2) or entry
    yield line, *(extent(entry) if entry else (line + 1, 0))


SILENCES = Fact("silences", _silences, lambda error: ())


class Silencer:
    """With `trusted`, a comment counts only if that store has it too, on the same text."""

    def __init__(
        self, store: Store, paths: set[str], trusted: Store | None, renames: Mapping[str, str]
    ) -> None:
        self._silences = store.facts(SILENCES, filter(store.parts.__contains__, paths))
        self._trusted = trusted
        self._old_paths = {new: old for old, new in renames.items()}

    def silences(self, finding: Finding) -> bool:
        return any(
            rule == finding.rule
            and first <= finding.line <= last
            and self._is_trusted(finding.path, rule, checksum, last)
            for rule, first, last, checksum in self._silences.get(finding.path, ())
        )

    def _is_trusted(self, path: str, rule: str, checksum: int, last: int) -> bool:
        if self._trusted is None:
            return True
        path = self._old_paths.get(path, path)
        known = self._trusted.facts(SILENCES, [path])[path] if path in self._trusted.parts else ()
        whole = last == sys.maxsize
        return any((r, c, end == sys.maxsize) == (rule, checksum, whole) for r, _, end, c in known)
