"""The signs by which a layout's stores are found."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from memgit.layouts.globs import alternatives
from memgit.layouts.source import pattern_of, signs_of
from memgit.store.layout import join
from memgit.store.snapshot import Snapshot

_SAMPLED_NEIGHBOURS = 20


class Sign(NamedTuple):
    """A file that shows a store. All but `holds` are globs, which ignore letter case."""

    file: str
    """The end of its path. The other globs start from the folder that comes before."""
    store: str = ""
    """The first folders of `file`, where the store's root lies inside them."""
    at: str | None = None
    """The path of the folder."""
    beside: str | None = None
    without: str | None = None
    holds: str | None = None
    """A regular expression that the file's text must match."""
    neighbours: str | None = None
    """A regular expression that most of the markdown files next to it must match."""
    cased: bool = False
    """Whether the name must be in the letter case of `file`."""


@cache
def _signs(layout: str) -> list[Sign]:
    return [Sign(**sign) for sign in signs_of(layout)]


class Finder:
    """Looks for signs in one snapshot, and for each glob once."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._found: dict[str, dict[str, list[str]]] = {}

    def roots(self, layout: str, known: Iterable[str] = ()) -> set[str]:
        """Where the layout has stores, other than the `known` ones, whose files are not read."""
        known, found = set(known), set[str]()
        for sign in _signs(layout):
            found.update(self._shown_by(sign, known | found))
        return found

    def _shown_by(self, sign: Sign, known: set[str]) -> Iterator[str]:
        for folder, endings in self._endings(sign.file).items():
            endings = [e for e in endings if join(folder, e[: len(sign.store)]) not in known]
            if not endings:
                continue
            if sign.at is not None and not re.fullmatch(pattern_of(sign.at), folder, re.IGNORECASE):
                continue
            if sign.beside and folder not in self._endings(sign.beside):
                continue
            if sign.without and folder in self._endings(sign.without):
                continue
            for ending in endings:
                if self._reads_right(sign, folder, ending):
                    yield join(folder, ending[: len(sign.store)])

    def _reads_right(self, sign: Sign, folder: str, ending: str) -> bool:
        if sign.cased and not ending.startswith(sign.file.removesuffix(".md")):
            return False
        path = join(folder, ending)
        if sign.holds and not re.search(sign.holds.encode(), self._snapshot[path]):
            return False
        return not sign.neighbours or self._most_hold(sign.neighbours, path)

    def _most_hold(self, pattern: str, path: str) -> bool:
        folder = path[: path.rfind("/") + 1]
        inside = (p for p in self._snapshot if p.startswith(folder) and p.endswith(".md"))
        sample = sorted(p for p in inside if p != path)[:_SAMPLED_NEIGHBOURS]
        self._snapshot.prefetch(sample)
        holding = sum(bool(re.search(pattern.encode(), self._snapshot[p])) for p in sample)
        return 2 * holding > len(sample)

    def _endings(self, glob: str) -> dict[str, list[str]]:
        """The paths that end so, by the folder that comes before."""
        if glob not in self._found:
            found = self._found[glob] = {}
            # Most signs are absent, and looking for plain text is cheaper than compiling a pattern.
            openings = (re.split(r"[*[{$]", each)[0] for each in alternatives(glob))
            if any(map(self._snapshot.has_name_starting, openings)):
                for folder, ending in self._snapshot.ending_in(pattern_of(glob)):
                    found.setdefault(folder, []).append(ending)
        return self._found[glob]
