"""Which files an agent reads in every session, and how large they are."""

from __future__ import annotations

import posixpath
from collections.abc import Iterable, Iterator

from memgit.instructions.files import Instructions
from memgit.queries.review.model import Size
from memgit.store.budget import budgets_of, usage
from memgit.store.config import Config
from memgit.store.layout import Budget, subagent_owning
from memgit.store.store import Store

_READ_IF_TOLD = ("cline", "roo", "lessons")


def loaded_among(paths: Iterable[str], store: Store, instructions: Instructions) -> set[str]:
    """An instruction file may import any note."""
    layout = store.layout
    names = {name.lower() for name in (layout.always_loaded or "", *layout.other_budgets)}

    def is_loaded(path: str) -> bool:
        if instructions.is_loaded_at_start(path):
            return True
        if layout.name == "kilo":  # Its whole bank lies among the rules.
            return "/" not in store.name(path)
        if layout.name == "letta":
            return store.name(path).startswith("system/")
        if store.name(path).lower() in names:
            return layout.name not in _READ_IF_TOLD or _is_asked_for(path, instructions)
        documents = () if isinstance(store, Instructions) else store.documents([path])
        relevance = (d.frontmatter.get_list(layout.fields.relevance) for d in documents)
        return any("always" in map(str.lower, values) for values in relevance)

    return {path for path in paths if path in store.parts and is_loaded(path)}


def subagent_of(path: str) -> str:
    """The only subagent that reads this file at its start, if it is one's own index."""
    folder, name = posixpath.split(path)
    return subagent_owning(folder) if name == "MEMORY.md" else ""


def _is_asked_for(path: str, instructions: Instructions) -> bool:
    name = posixpath.basename(path).encode(errors="replace")
    at_start = filter(instructions.is_loaded_at_start, instructions.sources)
    return any(name in instructions.snapshot[source] for source in at_start)


def is_read_on_demand(store: Store, path: str) -> bool:
    """An agent may read all documents that overlap, unless it asks for each by name."""
    if isinstance(store, Instructions):  # An agent that memgit does not know may read the others.
        return "/" in path and not path.endswith("SOUL.md")
    layout = store.layout
    has_index = bool(layout.always_loaded) and not (layout.restates or layout.name in _READ_IF_TOLD)
    return has_index or bool(layout.named_links) or layout.name == "letta"


def sizes(paths: Iterable[str], old: Store, new: Store, config: Config) -> Iterator[Size]:
    """Of the store's own always-loaded file, and of these."""
    budgets = {name.lower(): each for name, each in budgets_of(new.layout, config).items()}
    for path in dict.fromkeys(filter(None, [new.always_loaded or old.always_loaded, *paths])):
        budget = budgets.get(new.name(path).lower(), Budget())
        limits = {u.unit: u.limit for u in usage(b"", budget)}
        measured = budget._replace(lines=1, size=None if budget.characters else 1)
        before, after = (usage(store.snapshot.get(path, b""), measured) for store in (old, new))
        for was, now in zip(before, after, strict=True):
            yield Size(path, now.unit, was.used, now.used, limits.get(now.unit))
