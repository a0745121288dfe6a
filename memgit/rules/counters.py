"""Counts that an index states about its files."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from itertools import repeat

from memgit.rules.rule import Context, Finding, Fix, Rule
from memgit.store.edits import Edit
from memgit.store.frontmatter import Frontmatter
from memgit.store.layout import Role
from memgit.store.store import Store

COUNTER = Rule(
    "index-counter",
    "error",
    finds="A total, a `BUDGET` scoreboard, a file count or a next id that differs from the files.",
    why="Two branches that each add a note merge cleanly into a wrong count, and agents decide "
    "from it when to clean up.",
    example="total_active: 12, beside 11 active notes",
    fix="Recounts, changing only the digits. An archived id stays taken, and a next id that runs "
    "ahead is never lowered.",
)


def always_on(store: Store) -> dict[str, int]:
    """The size of each memory marked `relevance: always`."""
    return {
        path: card.size
        for path, card in store.census.having(store.layout.fields.relevance).items()
        if card.is_always_on(store.layout.fields) and store.parts[path].role is Role.NOTE
    }


def miscount(path: str, line: int, key: str, stated: str, actual: object, edit: Edit) -> Finding:
    message = f"`{key}` says {stated or 'nothing'}, but the files give {actual}. Recount it."
    fix = Fix(f"recounted `{key}`: {stated or 'nothing'} → {actual}", (edit,))
    return Finding(path, line, message, key, fix)


@COUNTER.in_store
def _totals(context: Context) -> Iterator[Finding]:
    store = context.store
    for index in store.layout.indexes:
        path = store.path(index.path)
        if not index.counters or path not in store.cards or store.cards[path].problem:
            continue
        covered = store.census.of_parts(*index.covers)
        counts = Counter(map(store.census.statuses.get, covered, repeat("active")))
        front = Frontmatter(path, store.snapshot[path])
        for key, status in index.counters.items():
            node = front.node(key)
            if node and node.kind == "scalar" and node.text != str(counts[status]):
                edit = front.set(key, counts[status])
                yield miscount(path, front.line(node), key, node.text, counts[status], edit)


@COUNTER.in_store
def _scoreboard(context: Context) -> Iterator[Finding]:
    store = context.store
    path = store.always_loaded
    board = re.search(rb"(?i)<!--\s*BUDGET:[^>]*", store.snapshot[path][:4000]) if path else None
    if not path or not board or store.cards[path].problem:
        return
    sizes, document = always_on(store), store.document(path)
    memories = sum(not store.cards[note].is_listing for note in store.paths(Role.NOTE))
    counts = {"memories": memories, "always-on": len(sizes), "always-bytes": sum(sizes.values())}
    for match in re.finditer(rb"([\w-]+)=(\d+)\b", board[0]):
        key, stated = match[1].decode().lower(), match[2].decode()
        start, end = (board.start() + offset for offset in match.span(2))
        if key in counts and stated != str(counts[key]) and not document.in_code(start):
            edit = document.replace(start, end, str(counts[key]))
            yield miscount(path, document.line_at(start), key, stated, counts[key], edit)
