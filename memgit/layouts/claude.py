"""Claude Code's auto-memory: an index that is always loaded, and one file a memory."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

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

_INDEX = Part(r"memory\.md", Role.INDEX)
_SESSIONS = Part(
    r"sessions/.*",
    Role.SESSION,
    Schema(dates=("date",)),
    naming=(rf"{DATE_PATTERN}.*", "YYYY-MM-DD-slug.md"),
)
_NOTES = Part(
    r".*",
    Role.NOTE,
    Schema(
        required=("name", "description", "type"),
        block_optional=True,
        choices={"type": ("user", "feedback", "project", "reference")},
        customary={"kind": ("lesson", "decision", "architectural-rule", "preference", "warning")},
        dates=("modified", "date", "created", "updated", "verified"),
    ),
)
# At a repository's root the store shares its folder with the project's own documents.
_SHARED_NOTES = replace(
    _NOTES,
    pattern=r"(?-i:(?![A-Z_-]+\.md))[^/]*"
    r"|(?:feedback|project|decisions|lessons|preferences|architectural-rules)/.*",
)


def _locate(snapshot: Snapshot) -> Iterator[str]:
    for folder, name in snapshot.ending_in(r"memory\.md"):
        in_memory_folder = re.search(r"(?i)(?:^|[/._-])memor(?:y|ies)(?:$|/)", folder)
        if name.startswith("MEMORY"):
            rows = rb"(?m)^[-*+] \[[^\]\n]*\]\((?:\./)?[^/)\n]*\.md\)"
            if in_memory_folder or not folder or re.search(rows, snapshot[join(folder, name)]):
                yield folder
        elif folder.lower().endswith(".claude/memory"):
            yield folder


def _adapt(layout: Layout, root: str, snapshot: Snapshot) -> Layout:
    if root:
        return layout
    return replace(
        layout,
        parts=(
            _INDEX,
            _SESSIONS,
            replace(ARCHIVES, pattern="archive/.*"),
            _ROOT_README,
            _SHARED_NOTES,
        ),
        indexes=(replace(layout.indexes[0], covers=(_SHARED_NOTES,)),),
    )


_ROOT_README = replace(SCAFFOLDING, pattern=r"readme[^/]*")

CLAUDE = Layout(
    name="claude",
    title="Claude Code",
    default_root=".claude/memory",
    locate=_locate,
    adapt=_adapt,
    parts=(SCAFFOLDING, ARCHIVES, _INDEX, _SESSIONS, _NOTES),
    starter={"MEMORY.md": "# Memory index\n"},
    always_loaded="MEMORY.md",
    budget=Budget(lines=200, characters=25_000, hard=True, body_only=True),
    indexes=(Index("MEMORY.md", (_NOTES,), "markdown", starter=""),),
    link_habit="markdown",
    links_ahead=True,
    audit_log="archive/memgit-{date:%Y-%m}.md",
    audit_starter="# Memory upkeep, {date:%Y-%m}\n",
    note="{slug}.md",
    note_fields={"name": "{slug}", "description": "{description}", "type": "{type}"},
    session="sessions/{date}-{slug}.md",
    session_fields={
        "name": "{title}",
        "description": "{description}",
        "type": "session-recap",
        "scope": "{scope}",
        "date": "{date}",
        "branch": "{branch}",
    },
    archive="archive",
)
