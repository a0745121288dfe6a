"""Topic files: the one that an entry belongs to, how to point at it, and how to start one."""

from __future__ import annotations

import posixpath
from collections import Counter
from functools import cached_property

from memgit.store.blocks import LinkKind
from memgit.store.layout import Role
from memgit.store.links import spell_link, stem_of
from memgit.store.store import Store
from memgit.text.words import terms

SHELVES = {"lessons": "Lessons", "findings": "Findings", "milestones": "Milestones"}
SHELVES |= {"priorities": "Priorities"}
"""The topic files that take what the always-loaded file has no place or no room for."""


def typed_like(store: Store, neighbours: list[str]) -> str:
    """Frontmatter with the `type:` that most of these files have, or ""."""
    kinds = Counter(d.frontmatter.get("type") for d in store.documents(neighbours))
    kind = kinds.most_common(1)[0][0] if kinds else None
    return f"---\ntype: {kind}\n---\n\n" if kind and kind.isalnum() else ""


class Topics:
    def __init__(self, store: Store, core: str) -> None:
        self._store, self._core = store, core
        self._folder = posixpath.dirname(self.path("any"))
        self.paths = [p for p in store.paths(Role.NOTE) if posixpath.dirname(p) == self._folder]

    def path(self, slug: str) -> str:
        return self._store.note_path(slug)

    def about(self, text: str) -> str | None:
        """The topic file whose whole name the text uses; of several, the most specific."""
        words = set(terms(text)) if self._names else set()
        fitting = [(len(name), path) for path, name in self._names.items() if name <= words]
        return max(fitting)[1] if fitting else None

    def pointer(self, path: str) -> str:
        """A link from the always-loaded file, in the style that its other links have."""
        kind, by_stem = self._habit
        stem = stem_of(path)
        is_unique = sum(stem_of(other) == stem for other in {path, *self._store.parts}) == 1
        if kind == "wiki" and by_stem and is_unique and stem.replace("-", "").isalnum():
            return f"[[{stem}]]"
        return spell_link(kind, self._core, path)

    def opening(self, title: str) -> str:
        """How a new topic file starts: with `type:` frontmatter if its neighbours have it."""
        return f"{typed_like(self._store, self.paths[:5])}# {title}\n"

    @cached_property
    def _names(self) -> dict[str, set[str]]:
        names = {p: set(terms(stem_of(p))) for p in self.paths if stem_of(p) not in SHELVES}
        return {path: name for path, name in names.items() if name}

    @cached_property
    def _habit(self) -> tuple[LinkKind, bool]:
        folder = posixpath.basename(posixpath.dirname(self._store.layout.note or "")) + "/"
        links = [
            link
            for link in self._store.document(self._core).links
            if link.kind == "wiki" or folder in link.target
        ]
        # Of two habits, the one used in running text counts before an index's titled links.
        ordered = sorted(links, key=lambda link: link.kind == "markdown")
        kinds = Counter(link.kind for link in ordered).most_common(1)
        by_stem = not any("/" in link.target for link in links if link.kind == "wiki")
        return kinds[0][0] if kinds else self._store.layout.link_habit, by_stem
