"""What history knows. Each part is fetched on first use, since most commits need none of it."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import NamedTuple


class DatedVersion(NamedTuple):
    """The always-loaded file as it was committed. No `day` means that git cannot tell when."""

    day: date | None
    data: bytes


class CommitSubject(NamedTuple):
    sha: str
    day: date
    subject: str


class Tenure(NamedTuple):
    """What git shows of one text."""

    since: date | None
    """The day from which it has stood unchanged, at the latest."""
    original: bool
    """Whether the oldest version in sight had it already."""
    restored: bool
    """Whether it was taken out and someone put it back."""
    is_new: bool
    """Whether it was written today, into a file that was there before."""


@dataclass
class EntryHistory:
    today: date
    days: int
    """How far back logs and history are read."""
    versions: Callable[[], Sequence[DatedVersion]] = tuple
    """Newest first."""
    commits: Callable[[], Sequence[CommitSubject]] = tuple
    """Those that changed anything but memory, newest first."""
    merged: Callable[[], Mapping[int, str]] = dict
    """The pull requests that local history shows as merged, each with its commit."""
    closed: Callable[[Collection[int]], Mapping[int, str]] = lambda numbers: {}
    """Those of these pull requests that are not open, each with how that is known."""
    repositories: Callable[[], Collection[str]] = tuple
    """The `owner/name` of the clone's origin, in lower case."""
    reactivated: Callable[[Sequence[str]], Collection[str]] = lambda paths: ()
    """Those of these files whose `needs-review` someone took back."""

    @cached_property
    def _texts(self) -> list[tuple[date | None, bytes]]:
        return [(day, _squeezed(data)) for day, data in self.versions()]

    def life(self, text: str) -> Tenure:
        """Padding, wrapping and line endings do not count as changes."""
        wanted = _squeezed(text.encode())
        held = [wanted in data for _, data in self._texts]
        run = held.index(False) if False in held else len(held)
        since = self._texts[run - 1][0] if run else self.today if held else None
        original = run == len(held)
        return Tenure(since, original, any(held[run:]), since == self.today and not original)


def _squeezed(data: bytes) -> bytes:
    return data.translate(None, b" \t\r\n")
