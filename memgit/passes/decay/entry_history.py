"""What history knows. Each part is fetched on first use, since most commits need none of it."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache, cached_property
from typing import NamedTuple

_MOST_CHOSEN = 5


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
    """The day from which it has stood unchanged, at the latest. An undone loss is no change."""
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
    now: Callable[[], bytes] = bytes
    """The file as it stands, committed or not."""

    @cached_property
    def _versions(self) -> Sequence[DatedVersion]:
        return self.versions()

    @cached_property
    def _texts(self) -> list[bytes]:
        return [_squeezed(data) for _, data in self._versions]

    @cached_property
    def _came_back_in_bulk(self) -> Callable[[int, int], bool]:
        """Whether many lines of an `earlier` version returned in the one after the `last`."""
        files = [self.now(), *(data for _, data in self._versions)]
        lines = cache(lambda at: set(map(_squeezed, files[at + 1].split(b"\n"))) - {b""})
        return cache(
            lambda last, earlier: len(lines(earlier) & lines(last - 1) - lines(last)) > _MOST_CHOSEN
        )

    def life(self, text: str) -> Tenure:
        """Padding, wrapping and line endings do not count as changes."""
        wanted = _squeezed(text.encode())
        held = [*(wanted in data for data in self._texts), False]
        run = held.index(False)
        restored = any(held[run:])
        is_new = self._since(run) == self.today and run < len(self._texts)
        # Whoever puts back one entry vouches for it. Whoever undoes a loss has weighed none.
        while any(held[run:]) and self._came_back_in_bulk(run, earlier := held.index(True, run)):
            run = held.index(False, earlier)
        return Tenure(self._since(run), run == len(self._texts), restored, is_new)

    def _since(self, run: int) -> date | None:
        return self._versions[run - 1].day if run else self.today if self._versions else None


def _squeezed(data: bytes) -> bytes:
    return data.translate(None, b" \t\r\n")
