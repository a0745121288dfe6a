"""Cline's memory bank: a few documents that are all read at the start of a task."""

from __future__ import annotations

from collections.abc import Iterator

from memgit.store.layout import ARCHIVES, SCAFFOLDING, Layout, Part, Role, Schema, join
from memgit.store.snapshot import Snapshot

_FILES = {
    "projectbrief.md": "Project Brief",
    "productContext.md": "Product Context",
    "activeContext.md": "Active Context",
    "systemPatterns.md": "System Patterns",
    "techContext.md": "Tech Context",
    "progress.md": "Progress",
}
_DATED = Schema(dates=("updated", "date"))
# Cline's progress and changelog, and logs such as Roo's `decisionLog.md`.
_HISTORIES = r"(?:.*/)?(?:progress|changelog|decisionlog|(?:[^/]*[-_])?log|[^/]*(?-i:Log))\.md"


def _locate(snapshot: Snapshot) -> Iterator[str]:
    for folder, ending in snapshot.ending_in(r"memory-bank/activecontext\.md"):
        yield join(folder, ending.partition("/")[0])


CLINE = Layout(
    name="cline",
    title="Cline",
    default_root="memory-bank",
    locate=_locate,
    parts=(
        SCAFFOLDING,
        ARCHIVES,
        Part(r"activecontext\.md", Role.CORE, _DATED),
        Part(r"_?index\.md", Role.INDEX, _DATED),
        Part(r"sessions/.*", Role.SESSION, _DATED),
        Part(_HISTORIES, Role.NOTE, _DATED, is_history=True),
        Part(r".*", Role.NOTE, _DATED),
    ),
    starter={name: f"# {title}\n" for name, title in _FILES.items()},
    always_loaded="activeContext.md",
    link_habit="markdown",
    restates=True,
    audit_log="archive/memgit-{date:%Y-%m}.md",
    audit_starter="# Memory upkeep, {date:%Y-%m}\n",
    note="{slug}.md",
    session="sessions/{date}-{slug}.md",
    session_fields={"type": "session-recap", "date": "{date}", "branch": "{branch}"},
    archive="archive",
)
