"""What a new entry rests on: a writer's quotes, or the store's logs."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cached_property

from memgit.planning.provenance import provenance_of
from memgit.queries.review.model import Item
from memgit.store.layout import LIVE, Role
from memgit.store.store import Store
from memgit.verify import holds_quote
from memgit.verify.figures import Figure, figures_in

_HISTORY = (Role.LOG, Role.AUDIT, Role.ARCHIVE)
_CLAIMS = ("item", "row", "paragraph", "quote")
_DIGITS = r"\d+(?:[.,]\d+)*"
_READ_CLOSELY = 200_000  # characters of the latest sources in which another spelling is looked for


def with_evidence(
    items: list[Item], old: Store, new: Store, changed: Sequence[str], data: Sequence[str]
) -> list[Item]:
    """A figure may also come from the `data` files that changed beside memory."""
    written = [path for path in changed if path in new.parts and new.role(path) in _HISTORY]
    notes = [path for path in written if re.search(rb"> (From|Derived) ", new.snapshot[path])]
    keeps_logs = new.layout.daily_log and new.paths(Role.LOG)
    figures = _Figures(old, new, changed, data) if keeps_logs else None

    def supported(item: Item) -> Item:
        if not (item.after and item.new and item.new.live) or item.action == "moved":
            return item
        if notes and (found := provenance_of(new, item.new.text, notes)):
            misquoted = (
                source for source, quote in found.quotes if _lacks(source, quote, old, new)
            )
            return item._replace(provenance=found, misquoted=tuple(dict.fromkeys(misquoted)))
        # A record's figures come from the skill that keeps it, and an index counts files.
        is_claim = item.unit.role in (Role.CORE, Role.NOTE) and item.unit.kind in _CLAIMS
        if figures and is_claim:
            return item._replace(unsourced=figures.unsourced(item.after))
        return item

    return list(map(supported, items))


def _lacks(source: str, quote: str, old: Store, new: Store) -> bool:
    """Only the store's own files can be checked: a transcript is not in the repository."""
    texts = [
        store.snapshot[path].decode(errors="replace")
        for store in (old, new)
        for path in (store.path(source), source)
        if path in store.parts
    ]
    return bool(texts) and not any(holds_quote(text, quote) for text in texts)


class _Figures:
    """The figures of every log, and of memory as it was."""

    def __init__(self, old: Store, new: Store, changed: Sequence[str], data: Sequence[str]) -> None:
        self._old, self._new, self._changed, self._data = old, new, changed, data

    def unsourced(self, text: str) -> tuple[str, ...]:
        missing = (
            figure.text
            for figure in figures_in(text)
            if (digits := re.search(_DIGITS, figure.text))
            and digits[0].replace(",", "") not in self._written
            and not any(map(figure.is_spelling_of, self._latest))
        )
        return tuple(dict.fromkeys(missing))

    @cached_property
    def _sources(self) -> list[str]:
        """The likeliest first."""
        old, new = self._old, self._new
        places = [(new, path) for path in reversed(new.paths(Role.LOG, Role.SESSION))]
        places += ((old, path) for path in old.paths(*LIVE, *_HISTORY))
        places += ((new, path) for path in self._data if path in new.snapshot)
        places.sort(key=lambda place: place[1] not in self._changed)
        for store in (old, new):
            store.snapshot.prefetch(path for home, path in places if home is store)
        blobs = dict.fromkeys(store.snapshot[path] for store, path in places)
        return [blob.decode(errors="replace") for blob in blobs]

    @cached_property
    def _written(self) -> set[str]:
        found = {digits for source in self._sources for digits in re.findall(_DIGITS, source)}
        return {part for digits in found for part in (digits.replace(",", ""), *digits.split(","))}

    @cached_property
    def _latest(self) -> list[Figure]:
        text = "\n".join(self._sources)[:_READ_CLOSELY]
        return list({figure.text: figure for figure in figures_in(text)}.values())
