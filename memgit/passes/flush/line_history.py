"""What git history tells a flush, as values."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple


class Moment(NamedTuple):
    """A commit. A larger `order` is later; uncommitted work comes last and has no day."""

    order: int
    day: date | None


LONG_AGO = Moment(-1, None)


@dataclass(frozen=True)
class LineHistory:
    written: Mapping[tuple[str, str], Moment] = field(default_factory=dict)
    """When each line was last written, by its path and its stripped text."""
    removed: Sequence[tuple[str, Moment]] = ()
    """Entries that left curated memory."""
    ever_removed: Callable[[], Sequence[str]] = tuple
    """The same from much further back. It costs a call to git, which few commits need."""

    def when(self, path: str, line: str) -> Moment:
        return self.written.get((path, line.strip()), LONG_AGO)
