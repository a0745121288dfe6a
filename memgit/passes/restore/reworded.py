"""What a change reworded is no removal, so `restore` only says how to take it back."""

from __future__ import annotations

import shlex
from collections.abc import Callable, Iterator

from memgit.diff.entries import entry_diff
from memgit.diff.units import units_of
from memgit.passes.refresh.archiving import all_records
from memgit.phrasing import clipped, counted, some_of
from memgit.screen.secrets import redact
from memgit.store.layout import LIVE
from memgit.store.store import Store

REWORDED = ("updated", "compressed")
_MOST_NAMED = 3


def rewordings_left(
    old: Store, new: Store, now: Store, source: str, wanted: Callable[[str], bool]
) -> Iterator[str]:
    """A line for each file in which a rewording from `old` to `new` still stands `now`."""
    changes = (change for change in entry_diff(old, new) if not change.derived)
    updates = [change.new for change in changes if change.new and change.action in REWORDED]
    paths = {unit.path for unit in updates if unit.role in LIVE and wanted(unit.path)}
    standing = {(p, unit.text) for p in paths if now.readable(p) for unit in units_of(now, p)}
    left: dict[str, list[str]] = {}
    for unit in updates:
        if (unit.path, unit.text) in standing:
            text = clipped(" ".join(redact(unit.text).split()), 60)
            left.setdefault(unit.path, []).append(f'"{text}"')
    for path, texts in left.items():
        was, kept = ({r.original for _, r in each.derived(all_records)} for each in (old, new))
        name = now.name(path)
        places = [
            f"{name}:{part.line} in {now.name(archive)}:{record.line}"
            for archive, record in now.derived(all_records)
            if (part := record.original).path == name and part.line and part.successor
            if part in kept and part not in was
        ]
        command = ["memgit", "restore", *places]
        if len(places) < len(texts):  # no archive has what was reworded by hand
            command = ["git", "restore", "--patch", f"--source={source[:12]}", "--", f":/{path}"]
        yield (
            f"{path} keeps {counted(len(texts), 'rewording')} from that change: "
            f"{some_of(texts, _MOST_NAMED)}. For the earlier words: {shlex.join(command)}"
        )
