"""Find the lines that speak of an entry, in more text than a commit has time to tokenise."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from math import ceil

from memgit.text.dates import NUMERIC_DAY
from memgit.text.ids import tickets
from memgit.text.patterns import lazy
from memgit.text.sentences import clauses
from memgit.text.words import terms

_HANDLE = lazy(r"`([^`\n]{4,80})`|\*\*([^*\n]{4,60})\*\*|\b([A-Za-z]\w*(?:[-_./][A-Za-z]\w+)+)")
_DATE = lazy(NUMERIC_DAY)
_LINK_TARGET = lazy(r"\]\([^()\s]{0,400}\)|\[\[[^\[\]]{0,200}\]\]")


@lru_cache(maxsize=256)
def subject(text: str) -> str:
    """The opening of an entry, which says what it is about."""
    parts = clauses(_DATE().sub("", _LINK_TARGET().sub("", " ".join(text[:1000].split()))))
    opening = ""
    for part in parts:
        opening = f"{opening} {part}".strip()
        if len(terms(opening)) >= 2:
            break
    return opening


def names(opening: str) -> set[str]:
    """What the entry goes by: its tickets, its label, and identifiers that are no common word."""
    found_names = tickets(opening)
    for found in _HANDLE().finditer(opening):
        name = found[found.lastindex or 0].strip(".:： ")
        is_compound = bool(re.search(r"\w[-_./ ]\w|[a-z][A-Z]", name)) or not name.isascii()
        # Inside a sentence, "read-only" is a word; at its head, "repo-pulse" is a name.
        if is_compound and (not found[3] or found.start() == 0 or "-" not in name):
            found_names.add(name)
    return found_names


class Lines:
    """Lines of text, searched by substring before any of them is split into words."""

    def __init__(self, lines: Sequence[str]) -> None:
        self._lines = lines
        lowered = [line.lower() for line in lines]
        self._text = "\n".join(lowered)
        self._starts = [0, *accumulate(len(line) + 1 for line in lowered)]
        self._holding: dict[str, frozenset[int]] = {}

    def holding(self, needle: str) -> frozenset[int]:
        """The positions of the lines that hold a lower-case string."""
        if needle not in self._holding:
            found = []
            at = self._text.find(needle)
            while at >= 0:
                found.append(bisect_right(self._starts, at) - 1)
                at = self._text.find(needle, self._starts[found[-1] + 1])
            self._holding[needle] = frozenset(found)
        return self._holding[needle]

    def sharing(self, wanted: set[str], share: float) -> Iterator[int]:
        """The lines that hold at least this share of the terms, last first."""
        needed = max(1, ceil(len(wanted) * share))
        counts: dict[int, int] = {}
        for term in wanted:
            # A stem is a prefix of its words, but for the last letter: "retri" of "retry".
            for at in self.holding(term[:-1] if len(term) > 3 and term[-1] in "ie" else term):
                counts[at] = counts.get(at, 0) + 1
        for at in sorted((at for at, count in counts.items() if count >= needed), reverse=True):
            if len(wanted.intersection(terms(self._lines[at]))) >= needed:
                yield at

    def naming(self, name: str) -> Iterator[int]:
        """The lines that hold a name whole, so that `#12` is not found in `#120`."""
        name = name.lower()
        if candidates := self.holding(name):
            whole = re.compile(rf"(?<![a-z0-9_-]){re.escape(name)}(?![a-z0-9_]|-[a-z0-9])")
            yield from (at for at in sorted(candidates) if whole.search(self._lines[at].lower()))

    def mention(self, text: str, name: str = "") -> bool:
        """Whether any line speaks of an entry. A table row gives the `name` in its first cell."""
        opening = subject(text)
        known = {name.strip("*`_ ")} | tickets(text) if name else names(opening)
        if any(next(self.naming(each), None) is not None for each in known if len(each) > 1):
            return True
        wanted = set(terms(name or opening))
        share = 1.0 if name or len(wanted) < 4 else 0.6
        return len(wanted) >= 2 + bool(name) and next(self.sharing(wanted, share), None) is not None
