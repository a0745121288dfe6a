"""What a brief showed, as a token that its answer carries back and an audit note keeps.

For each file: `NAME.COUNT.DIGEST`, then `.FIRST-LAST` for each run of its first COUNT lines that
was left out. Lines that were appended later are not among them, and a file that has changed in
any other way counts as not seen. For each of `mend`'s doubts: its key.
"""

from __future__ import annotations

import hashlib
import re
from collections.abc import Collection, Iterable, Mapping
from itertools import groupby

from memgit.store.marks import seen_mark, seen_tokens
from memgit.store.store import Store

_FILE = r"([0-9a-f]{6})\.(\d{1,7})\.([0-9a-f]{6})((?:\.\d{1,7}-\d{1,7})*)"
_DOUBT = r"[0-9a-f]{14}"


def seen_token(store: Store, left_out: Mapping[str, Collection[int]]) -> str:
    """`left_out` has each file that was shown, with the numbers of the lines that were not."""
    return "_".join(
        _spelt(store, path, len(_lines(store, path)), numbers) for path, numbers in left_out.items()
    )


def is_token(token: str) -> bool:
    return not token or all(re.fullmatch(f"{_FILE}|{_DOUBT}", part) for part in token.split("_"))


class Seen:
    """A token, read against the store as it is now."""

    def __init__(self, store: Store, token: str) -> None:
        self._store = store
        self.lines: dict[str, set[int]] = {}
        """The lines that were shown, of each file that still has them."""
        self.changed: set[str] = set()
        self.doubts: list[str] = list(dict.fromkeys(re.findall(_DOUBT, token)))
        paths = store.derived(_paths_by_digest)
        for name, count, digest, runs in re.findall(_FILE, token):
            if (path := paths.get(name)) is None:
                continue
            lines = _lines(store, path)[: int(count)]
            if _digest(b"\n".join(lines)) != digest:
                self.changed.add(path)
                continue
            shown = set(range(1, len(lines) + 1))
            for first, last in re.findall(r"(\d+)-(\d+)", runs):
                shown.difference_update(range(int(first), min(int(last), len(lines)) + 1))
            self.lines.setdefault(path, set()).update(shown)

    def is_whole(self, path: str) -> bool:
        return path in self.lines and len(self.lines[path]) == len(_lines(self._store, path))

    def mark(self, paths: Iterable[str]) -> str:
        """The comment by which an audit note settles the lines shown of these files."""
        parts = []
        for path in paths:
            if shown := self.lines.get(path):
                left_out = set(range(1, max(shown))) - shown
                parts.append(_spelt(self._store, path, max(shown), left_out))
        return seen_mark("_".join(parts)) if parts else ""


def settled_lines(store: Store, notes: Iterable[str]) -> dict[str, set[int]]:
    """The log lines that a writer has seen and answered, from the texts of audit files."""
    token = "_".join(token for text in notes for token in seen_tokens(text))
    return Seen(store, token).lines if token else {}


def _spelt(store: Store, path: str, count: int, left_out: Collection[int]) -> str:
    runs = (
        [number for _, number in run]
        for _, run in groupby(enumerate(sorted(set(left_out))), lambda pair: pair[1] - pair[0])
    )
    digest = _digest(b"\n".join(_lines(store, path)[:count]))
    spans = "".join(f".{run[0]}-{run[-1]}" for run in runs)
    return f"{_name(path)}.{count}.{digest}{spans}"


def _lines(store: Store, path: str) -> list[bytes]:
    return [line.rstrip() for line in store.snapshot[path].rstrip().split(b"\n")]


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:6]


def _name(path: str) -> str:
    return _digest(path.encode(errors="replace"))


def _paths_by_digest(store: Store) -> dict[str, str]:
    return {_name(path): path for path in store.parts}
