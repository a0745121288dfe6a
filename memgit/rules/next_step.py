"""Next steps in a recap that do not say whether they can be taken."""

from __future__ import annotations

import re
from collections.abc import Iterator

from memgit.rules.rule import Finding, Rule
from memgit.store.blocks import Entry, column_key
from memgit.store.facts import File
from memgit.store.layout import Role

NEXT_STEP = Rule(
    "next-step",
    "warning",
    finds="A recap's next step without `[ready]`, `[blocked: …]` or `[maybe]`.",
    why="In a bare list a wish looks like a commitment, and the next session starts on work that "
    "is still blocked.",
    example="- Add the dashboard, where `- [blocked: design review] Add the dashboard` is meant",
)

_STATUS = r"(?i)\[ ?(?:ready|maybe|blocked ?: *[^\]\s][^\]]{0,400}) ?\]"
_REMEDY = "Start it with `[ready]`, `[blocked: on what]` or `[maybe]`."


@NEXT_STEP.in_file((Role.SESSION, Role.LOG))
def _unmarked(file: File) -> Iterator[Finding]:
    document = file.document
    if "next" not in document.text.lower() and "Commits: " not in document.text:
        return
    for entry in document.entries:
        is_open = entry.kind == "item" and not entry.text.lower().startswith("[x]")
        if is_open and _is_next_step(entry, file) and not re.search(_STATUS, entry.text):
            message = f"This next step has no status. {_REMEDY}"
            yield Finding(document.path, entry.line, message, entry.text)


def _is_next_step(entry: Entry, file: File) -> bool:
    """Only recaps follow the convention: other session notes and log entries are left alone."""
    if file.part.role is Role.LOG:
        labelled = re.match(r"(?i)next steps?:", entry.text)
        return bool(labelled) and entry.section.title.lower().startswith("recap:")
    own_name = file.layout.session_headings.get("Next steps", "Next steps")
    if column_key(entry.section.title) not in ("nextsteps", "nextstep", column_key(own_name)):
        return False
    if file.layout.session_fields.get("type") == file.layout.fields.recap_type:
        return True
    kind = file.document.frontmatter.get("type") or ""
    return kind.lower() == file.layout.fields.recap_type or b"\n- Commits: " in file.document.data
