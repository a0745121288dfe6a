"""The evidence that tells a loss of memory by accident from upkeep."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING

from memgit.rules.background import Version
from memgit.screen.danger import danger_in
from memgit.store.layout import LIVE, Role
from memgit.store.store import Store
from memgit.text.dates import ISO_DAY, dates_in

if TYPE_CHECKING:
    from memgit.diff.entries import EntryChange
    from memgit.diff.units import Unit

_MOST_EDITS_TO_A_COPY = 3
_FEWEST_RETOLD = 5  # words
_FEWEST_WIPED = 6
FEWEST_UNDONE = 5
_MOST = 2 / 3
_NEXT_TO_NOTHING = 1 / 8
_A_PAGE = 2000  # characters. Whoever writes that much in its place has condensed it.
_DAY_FILE = rf"/{ISO_DAY}\.md$"
_FEWEST_CUT_FROM_A_LOG = 3
_FEWEST_DOUBLED = 5  # A heartbeat repeats a shorter block all day.


def lines_of(data: bytes) -> list[bytes]:
    return list(filter(None, map(bytes.strip, data.removeprefix(b"\xef\xbb\xbf").split(b"\n"))))


def entries_of(store: Store, path: str) -> list[Unit]:
    from memgit.diff.units import units_of

    readable = path in store.parts and any(store.documents([path]))
    units = units_of(store, path) if readable else []
    return [unit for unit in units if not unit.is_structure and unit.kind != "setting"]


def nearest_version(base: bytes, now: bytes, versions: Sequence[Version]) -> Version | None:
    """The earlier version that the file is now nearest to, if it has nothing that came later."""
    base_lines, lines = set(lines_of(base)), set(lines_of(now))
    nearest, distance = None, len(base_lines ^ lines)
    for version in versions:
        old_lines = set(lines_of(version.data))
        if (base_lines - old_lines) & lines:
            break
        if len(old_lines ^ lines) < distance and len(old_lines - lines) * 2 <= len(old_lines):
            nearest, distance = version, len(old_lines ^ lines)
    return nearest


def is_copy(base: bytes, now: bytes, version: Version) -> bool:
    """Whether a file is that version, give or take a few lines. A bare template is no version."""
    lines, old_lines = set(lines_of(now)), set(lines_of(version.data))
    edits = max(len(lines - old_lines), len(old_lines - lines))
    is_near = edits <= _MOST_EDITS_TO_A_COPY and edits < len(lines & old_lines)
    return is_near and not _retells(base, now, version)


def _retells(base: bytes, now: bytes, version: Version) -> bool:
    """Whoever sums up the later entries has seen them, and so held no old copy."""
    from memgit.text.words import terms

    old, later, written = (
        set(terms(d.decode(errors="replace"))) for d in (version.data, base, now)
    )
    retold = written & later - old
    return len(retold) >= _FEWEST_RETOLD and 3 * len(retold) >= len(written - old)


def unexplained(before: Store, store: Store, undone: Sequence[Unit]) -> list[Unit]:
    """Whoever clears ticked tasks, or moves entries to a page outside the store, has seen them."""
    pages = [
        path
        for path in store.snapshot.changed_since(before.snapshot)
        if path.endswith(".md") and path not in store.parts and store.snapshot.ids.get(path)
    ]
    store.snapshot.prefetch(pages)
    text = b" ".join(store.snapshot[path] for path in pages).decode(errors="replace")
    elsewhere = " ".join(text.split())
    return [
        unit
        for unit in undone
        if not re.match(r"\[[xX]\] ", unit.text) and " ".join(unit.text.split()) not in elsewhere
    ]


def is_wiped(
    before: Store, store: Store, lost: Sequence[Unit], changes: Sequence[EntryChange]
) -> bool:
    """Whether most of the store or of its always-loaded file went, and next to nothing came."""
    written = sum(
        len(new.text)
        for change in changes
        if (new := change.new) and (new.live or new.role is Role.ARCHIVE)
        if change.action != "moved" or (change.old and change.old.path != new.path)
    )

    def is_unreplaced(units: Sequence[Unit]) -> bool:
        size = sum(len(unit.text) for unit in units)
        return len(units) >= _FEWEST_WIPED and is_next_to_nothing(written, size)

    if not store.parts:
        return is_unreplaced(lost) and not _is_one_of_several(store)
    believed = _without_rolled_rows([unit for unit in lost if unit.live], store)
    loaded = [unit for unit in believed if unit.path == before.always_loaded]
    if is_unreplaced(loaded) and len(loaded) >= _MOST * len(entries_of(before, loaded[0].path)):
        return True
    # A file named after a day is a log, even in a layout that has none, and old logs are pruned.
    facts = [u for u in believed if u.role is not Role.INDEX and not re.search(_DAY_FILE, u.path)]
    return is_unreplaced(facts) and not holds_over(before, len(facts) / _MOST)


def is_most(lost: int, whole: int) -> bool:
    return lost >= max(_FEWEST_WIPED, _MOST * whole)


def is_next_to_nothing(written: int, lost: int) -> bool:
    """Both are counted in characters."""
    return written < min(lost * _NEXT_TO_NOTHING, _A_PAGE)


def wiped_lines(before: Store, store: Store, spared: Collection[str]) -> dict[str, list[bytes]]:
    """If a change is a wipe, the first line of each live entry that it lost, by file."""
    from memgit.diff.entries import entry_diff

    changes = [change for change in entry_diff(before, store, thorough=True) if not change.derived]
    removed = (change.unit for change in changes if change.action == "removed")
    lost = [unit for unit in removed if is_worth_keeping(unit) and unit.path not in spared]
    lost = unexplained(before, store, lost)
    if not is_wiped(before, store, lost, changes):
        return {}
    live = [unit for unit in lost if unit.live]
    lines = {path: before.snapshot[path].split(b"\n") for path in {unit.path for unit in live}}
    found: dict[str, list[bytes]] = {}
    for unit in live:
        found.setdefault(unit.path, []).extend(lines_of(lines[unit.path][unit.line - 1]))
    return found


def is_back(lost: Mapping[str, Sequence[bytes]], written: Collection[bytes]) -> bool:
    """A merge may bring back a section by chance, so it takes most of what was lost."""
    lines = [line for own in lost.values() for line in own]
    return sum(line in written for line in lines) >= _MOST * len(lines)


def is_worth_keeping(unit: Unit) -> bool:
    return unit.kind != "html" and not danger_in(unit.text)


def _is_one_of_several(store: Store) -> bool:
    """A subagent's folder that goes while the others stay went with its subagent."""
    team = store.subagents_folder
    return team is not None and any(path.startswith(f"{team}/") for path in store.snapshot)


def holds_over(store: Store, limit: float) -> bool:
    """Whether live memory has more entries than this. Only as much is parsed as settles it."""
    count = 0
    for path in store.paths(*(role for role in LIVE if role is not Role.INDEX)):
        count += len(entries_of(store, path))
        if count > limit:
            return True
    return False


def _without_rolled_rows(lost: list[Unit], store: Store) -> list[Unit]:
    """Dated rows that leave a table which still has some are a window that moved on."""

    def is_dated_row(unit: Unit) -> bool:
        return unit.kind == "row" and bool(dates_in(unit.text))

    tables = {
        (path, unit.columns)
        for path in {unit.path for unit in lost if is_dated_row(unit)}
        for unit in filter(is_dated_row, entries_of(store, path))
    }
    return [u for u in lost if not (is_dated_row(u) and (u.path, u.columns) in tables)]


def overwritten_logs(
    before: Store, store: Store, lost: Sequence[Unit], changes: Sequence[EntryChange]
) -> list[str]:
    """The logs that stay, and lose several entries or most of the few that they had."""
    cut = Counter(u.path for u in lost if u.role is Role.LOG and u.path in store.parts)
    reworded = Counter(c.old.path for c in changes if c.old and c.action == "updated")
    return [
        path
        for path, count in cut.items()
        if count >= _FEWEST_CUT_FROM_A_LOG
        or count + reworded[path] > max(1, len(entries_of(before, path)) / 2)
    ]


def is_doubled(base: bytes, now: bytes) -> bool:
    """Whether all that a log held stands in it twice, or a new one is the same text twice over."""
    lines = lines_of(now)
    first = lines_of(base) or lines[: len(lines) // 2]
    untitled = [line for line in first if not line.startswith(b"# ")]

    def stands_twice(block: list[bytes]) -> bool:
        return _fenced(lines).count(_fenced(block)) > 1

    if len(set(untitled)) >= _FEWEST_DOUBLED:
        return stands_twice(untitled) or stands_twice(first)
    return bool(untitled) and first[0].startswith(b"# ") and stands_twice(first)


def _fenced(lines: list[bytes]) -> bytes:
    """Lines as one text in which a search matches only whole ones."""
    return b"".join(b"\n%b\n" % line for line in lines)
