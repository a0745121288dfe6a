"""Changes to memory that its owner has locked."""

from __future__ import annotations

from collections.abc import Iterator

from memgit.rules.rule import Context, Finding, Rule

READ_ONLY = Rule(
    "read-only",
    "error",
    finds="A change to a Letta file marked `read_only: true`, or to that key.",
    why="The mark keeps the agent from rewriting what its owner set, and Letta's own hook refuses "
    "such a commit too.",
    example="An edit to `system/policy.md`, whose frontmatter says `read_only: true`.",
)
_REMEDY = "Undo that. If you set the mark, commit with MEMGIT_ALLOW=read-only."


@READ_ONLY.in_change
def _locked(context: Context) -> Iterator[Finding]:
    store, before, key = context.store, context.before, context.store.layout.fields.read_only
    if not key or before is None:
        return
    for path in sorted(store.snapshot.changed_since(before.snapshot)):
        if before.is_read_only(path):
            done = "changed" if path in store.parts else "removed"
            yield Finding(path, 1, f"It is marked `{key}`, and was {done}. {_REMEDY}")
        # A store that the change brings in whole arrives with its marks.
        elif path in store.parts and before.parts:
            was = before.cards[path].fields.get(key) if path in before.parts else None
            if store.cards[path].fields.get(key) != was:
                yield Finding(path, 1, f"`{key}` was added, changed or removed. {_REMEDY}")
