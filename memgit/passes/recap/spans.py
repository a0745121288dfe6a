"""Which commits the recaps in a store say that they cover."""

import re

from memgit.store.facts import Fact, File
from memgit.store.layout import Role
from memgit.store.store import Store

_SPAN = re.compile(r"Commits: ([0-9a-f]{7,})(?: to ([0-9a-f]{7,}))?")


def _spans(file: File) -> tuple[tuple[str, str], ...]:
    return tuple((first, last or first) for first, last in _SPAN.findall(file.document.text))


_SPANS = Fact("recapped-commits", _spans, lambda error: ())


def recorded_spans(store: Store) -> list[tuple[str, str]]:
    """The first and last commit of each recap in the store. A fresh clone knows these too."""
    records = store.paths(Role.SESSION, Role.LOG, Role.ARCHIVE)
    return [span for spans in store.facts(_SPANS, records).values() for span in spans]
