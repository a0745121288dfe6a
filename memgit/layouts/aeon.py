"""Aeon: one curated `MEMORY.md`, daily logs, topic files and issues."""

from __future__ import annotations

from collections.abc import Iterator

from memgit.store.layout import (
    ARCHIVES,
    DATE_PATTERN,
    SCAFFOLDING,
    Budget,
    Index,
    Layout,
    Part,
    Role,
    Schema,
    join,
)
from memgit.store.snapshot import Snapshot

_MEMORY = """\
# Long-term Memory
*Last consolidated: never*

## About This Repo

## Recent Articles
| Date | Title | Topic |
|------|-------|-------|

## Recent Digests
| Date | Type | Key Topics |
|------|------|------------|

## Skills Built
| Skill | Date | Notes |
|-------|------|-------|

## Lessons Learned

## Next Priorities
"""
_CLOSED = ("resolved", "closed", "wontfix", "fixed")
_TOPICS = Part(r"topics/.*", Role.NOTE)
_HISTORY = Part(r"topics/[^/]*-history\.md", Role.ARCHIVE)
_ISSUES = Part(
    r"issues/iss-[^/]*",
    Role.RECORD,
    Schema(
        required=("id", "title", "status"),
        block_optional=True,
        choices={"severity": ("critical", "high", "medium", "low")},
        customary={"status": ("open", "investigating", "fixing", *_CLOSED)},
        dates=("detected_at", "resolved_at"),
    ),
    naming=(r"ISS-\d+\.md", "ISS-NNN.md"),
    is_history=True,
)


def _locate(snapshot: Snapshot) -> Iterator[str]:
    curated = {folder: join(folder, name) for folder, name in snapshot.ending_in(r"memory\.md")}
    for folder, _ in snapshot.ending_in(rf"logs/{DATE_PATTERN}[^/\0]*\.md"):
        if folder in curated or folder.rpartition("/")[2].lower() == "memory":
            yield folder
    for folder, path in curated.items():  # a new fork has no log yet
        if folder.lower() == "memory" and b"last consolidated" in snapshot[path][:500].lower():
            yield folder


AEON = Layout(
    name="aeon",
    title="Aeon",
    default_root="memory",
    locate=_locate,
    parts=(
        SCAFFOLDING,
        ARCHIVES,
        Part(r"memory\.md", Role.CORE),
        Part(r"(?:topics|issues)/index\.md", Role.INDEX),
        Part(r"logs/.*", Role.LOG, naming=(rf"{DATE_PATTERN}.*", "YYYY-MM-DD.md")),
        _HISTORY,
        _TOPICS,
        _ISSUES,
        Part(r".*", Role.RECORD),
    ),
    starter={"MEMORY.md": _MEMORY},
    always_loaded="MEMORY.md",
    budget=Budget(lines=50),
    indexes=(
        Index(
            "topics/index.md",
            (_TOPICS, _HISTORY),
            "markdown",
            item="[{title}]({link}) - {description}",
            section="Reference",
            starter="# Reference\n",
        ),
        Index("issues/INDEX.md", (_ISSUES,), None, section="Open", closed=("Resolved", _CLOSED)),
    ),
    link_root="topics",
    daily_log="logs/{date}.md",
    audit_log="logs/{date}.md",
    note="topics/{slug}.md",
    archive="archive",
)
