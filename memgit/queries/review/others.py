"""The READMEs, templates and data in memory's folder. An agent may be sent to read them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from difflib import unified_diff

from memgit.queries.review.model import Fate, OtherFile
from memgit.screen.secrets import redact
from memgit.store.config import CONFIG_FILE
from memgit.store.snapshot import Snapshot
from memgit.store.store import Store

_MOST_COMPARED = 20
_LARGEST = 100_000  # bytes, and
_LONGEST = 2000  # lines: comparing is quadratic
_WIDEST = 500


def other_paths(stores: Sequence[Store], before: Snapshot, compared: Sequence[str]) -> list[str]:
    found = {
        path
        for store in stores
        for path in store.snapshot.changed_since(before)
        if f"{path}/".startswith(tuple(f"{home}/" for home in store.watched))
    }
    return sorted(found - {*compared, CONFIG_FILE}, key=lambda p: (not p.endswith(".md"), p))


def other_files(paths: Sequence[str], before: Snapshot, after: Snapshot) -> list[OtherFile]:
    files = []
    for position, path in enumerate(paths):
        fate: Fate = "added" if path not in before else "edited" if path in after else "deleted"
        lines = changed_lines(before, path, after, path) if position < _MOST_COMPARED else None
        files.append(OtherFile(path, fate, lines))
    return files


def _text_of(snapshot: Snapshot, path: str | None) -> str | None:
    """None for a file that is binary or large."""
    data = snapshot[path] if path and snapshot.ids.get(path) else b""
    if len(data) > _LARGEST or data.count(b"\n") > _LONGEST or b"\0" in data:
        return None
    return data.decode("utf-8-sig", errors="replace")


def changed_lines(
    before: Snapshot, was: str | None, after: Snapshot, now: str | None
) -> list[str] | None:
    old, new = _text_of(before, was), _text_of(after, now)
    if old is None or new is None:
        return None
    ends = [redact(text).splitlines() for text in (old, new)]
    if old and new:  # Data may stand on one line, in which no one could find the change.
        ends = [[piece for line in lines for piece in _pieces(line)] for lines in ends]
    lines = list(unified_diff(ends[0], ends[1], lineterm="", n=1))
    return ["…" if line.startswith("@@") else line for line in lines[3:]]


def _pieces(line: str) -> list[str]:
    return (
        re.split(r'(?<=,) ?(?="[^"]{1,100}": ?)', line, maxsplit=_LONGEST // 10)
        if len(line) > _WIDEST
        else [line]
    )
