"""The words of a table that a new row may use without a source.

Any other name in it belongs to its own row, and in a new one would be an invention.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from memgit.planning.answer import Cite
from memgit.store.blocks import Entry, Section, split_cells

_BEFORE_A_FIGURE = re.compile(r"(?<![\w$-])([A-Z]{2,5})[*:\s]+[~$€£+−-]*\d")


def lent(section: Section, new: Entry, cites: Sequence[Cite]) -> list[str]:
    """The categories that fill a cell of several rows, and the usual labels of their figures."""
    rows = [entry for entry in section.entries if entry.table]
    cells = Counter(text for row in rows for text in _cells(row))
    kinds = [text for text, count in cells.items() if count > 1 and re.fullmatch(r"[^\s\d]+", text)]
    own = {text for text in _cells(new) if re.fullmatch(r"\D+", text)}
    alike = [row for row in rows if not own.isdisjoint(_cells(row))] if kinds else rows
    return [*kinds, *_labels(alike, new, cites)]


def _labels(rows: Sequence[Entry], new: Entry, cites: Sequence[Cite]) -> list[str]:
    """An abbreviation that most rows put before a figure is as good as a column's name."""
    quoted = (label for cite in cites for label in _BEFORE_A_FIGURE.findall(cite.quote))
    if not all(label in new.text for label in quoted):
        return []  # It may stand in for the source's own, as one ticker for another.
    used = Counter(label for row in rows for label in set(_BEFORE_A_FIGURE.findall(row.text)))
    most = max(1, len(rows) // 2)
    return [label for label in _BEFORE_A_FIGURE.findall(new.text) if used[label] > most]


def _cells(row: Entry) -> list[str]:
    return [cell.text for cell in split_cells(row.text.encode())]
