"""The signs by which a layout's stores are found."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from memgit.layouts.source import pattern_of, signs_of
from memgit.store.layout import join
from memgit.store.snapshot import Snapshot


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

    def roots(self, layout: str) -> set[str]:
        return {root for sign in _signs(layout) for root in self._shown_by(sign)}

    def _shown_by(self, sign: Sign) -> Iterator[str]:
        for folder, endings in self._endings(sign.file).items():
            if sign.at is not None and not re.fullmatch(pattern_of(sign.at), folder, re.IGNORECASE):
                continue
            if sign.beside and folder not in self._endings(sign.beside):
                continue
            if sign.without and folder in self._endings(sign.without):
                continue
            if ending := next((e for e in endings if self._reads_right(sign, folder, e)), None):
                yield join(folder, ending[: len(sign.store)])

    def _reads_right(self, sign: Sign, folder: str, ending: str) -> bool:
        if sign.cased and not ending.startswith(sign.file.removesuffix(".md")):
            return False
        path = join(folder, ending)
        return not sign.holds or bool(re.search(sign.holds.encode(), self._snapshot[path]))

    def _endings(self, glob: str) -> dict[str, list[str]]:
        """The paths that end so, by the folder that comes before."""
        if glob not in self._found:
            found = self._found[glob] = {}
            # Most signs are absent, and looking for plain text is cheaper than compiling a pattern.
            if self._snapshot.has_name_starting(re.split(r"[*[{$]", glob)[0]):
                for folder, ending in self._snapshot.ending_in(pattern_of(glob)):
                    found.setdefault(folder, []).append(ending)
        return self._found[glob]
