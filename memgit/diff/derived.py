"""Which changes say nothing of their own: stamps, counters, and index rows that echo a file."""

from __future__ import annotations

import re

from memgit.diff.kept import words_of
from memgit.diff.units import Unit
from memgit.store.file_metadata import CARD, Card
from memgit.store.layout import Role
from memgit.store.limits import UnreadableError
from memgit.store.links import Resolver
from memgit.store.store import Store
from memgit.text.dates import ISO_DAY

# Each must match whole, so that nothing can ride along unseen.
_STAMPS = (
    r"(?i)[\W_]*(?:last (?:consolidated|updated)|next (?:available )?id)[\W_]*"
    r"(?:never|[A-Z]{0,5}-?[\d-]+)[\W_]*"
    r"|<!-- BUDGET:(?: [a-z-]{1,14}=[\d-]+)+ -->"
    r"|[\W_]*PENDING: extend summary range(?:[^a-z]|to\b|dec\b)*"
)
_STAMP_KEYS = (
    r"(?:(?:last_)?(?:updated|created)(?:_at)?|modified|timestamp|verified|recapped|total_\w+"
    r"|next_available_id): (?:never|(?:[A-Z]{1,5}-)?[\d:.+TZ -]*)"
    # Claude Code writes these into every note that it touches.
    r"|node_type: memory|originsessionid: [\da-f-]+"
)
_ROW_WORDS = frozenset({"active", "needs", "review", "md", "summary", "archive", "archived"})


def is_stamp(unit: Unit) -> bool:
    if len(unit.text) > 200:
        return False
    if unit.kind == "setting":
        marks_session = unit.role is Role.SESSION and unit.text.startswith("topics: ")
        return marks_session or bool(re.fullmatch(_STAMP_KEYS, unit.text))
    return bool(re.fullmatch(_STAMPS, unit.text))


def is_recount(old: Unit, new: Unit) -> bool:
    """A row of an index's table in which only a count of files changed."""
    before, after = (unit.text.split("|")[1:-1] for unit in (old, new))
    if new.role is not Role.INDEX or not len(before) == len(after) == len(new.columns) > 0:
        return False
    return all(
        re.search(r"(?i)count|files|entries", column) and _uncounted(was) == _uncounted(now)
        for column, was, now in zip(new.columns, before, after, strict=True)
        if was != now
    )


def _uncounted(cell: str) -> str:
    return re.sub(r"\d+", "", cell)


class Rows:
    """The files that a store's index rows stand for."""

    def __init__(self, store: Store) -> None:
        self._store = store
        # Without cards it goes by path and stem, which spares reading the whole store.
        self._resolver = Resolver(store.root, store.snapshot, {}, store.layout.link_root)
        self._words: dict[str, set[str]] = {}

    def target(self, unit: Unit) -> str | None:
        """The file of the store that an index row points at, by a link or by its id."""
        if unit.role is not Role.INDEX or unit.kind not in ("item", "row"):
            return None
        path = next(filter(self._store.part_of, self.linked(unit)), None)
        if not path and unit.kind == "row":
            path = self._resolver.named(unit.text.split("|")[1].strip(" `*[]"))
        return (
            path if path and self._store.part_of(path) and self._store.snapshot.ids[path] else None
        )

    def linked(self, unit: Unit) -> list[str]:
        """Every file that a unit links."""
        found = (self._resolver.resolve(unit.path, link.kind, link.target) for link in unit.links)
        return [path for path in found if path]

    def is_listed_for(self, path: str) -> bool:
        """Whether the file is there and current, so that the index owes it a row."""
        if not self._store.snapshot.ids.get(path):
            return False
        return not Card._make(self._store.facts(CARD, [path])[path]).is_retired

    def echoes(self, row: Unit, earlier: str = "") -> bool:
        """Whether every word of a row is in its file, or in what the row said earlier."""
        path = self.target(row)
        if path is None:
            return False
        if path not in self._words:
            try:
                text = self._store.document(path).text
            except UnreadableError:
                text = ""
            self._words[path] = {*words_of(text), *words_of(path), *_ROW_WORDS}
        said, before = words_of(re.sub(ISO_DAY, "", row.text)), set(words_of(earlier))
        return all(word in self._words[path] or word in before for word in said)
