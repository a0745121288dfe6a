"""What an instruction file loses. People prune these as they like, so only the gross is told."""

from __future__ import annotations

from collections.abc import Iterator

from memgit.instructions.files import Instructions
from memgit.rules import accidents
from memgit.rules.accidents import lines_of
from memgit.rules.rule import Context, Finding
from memgit.store.layout import join


def gross_loss(context: Context, before: Instructions, path: str) -> Iterator[Finding]:
    store, history = context.store, context.history
    old, now = before.snapshot[path], store.snapshot.get(path, b"")
    lines = set(lines_of(old))
    lost = lines.difference(lines_of(now))
    copy = accidents.nearest_version(old, now, history.versions.get(path, ()))
    is_copy = copy and accidents.is_copy(old, now, copy) and not history.is_taken_back(path, copy)
    if not (is_copy or accidents.is_most(len(lost), len(lines))) or _was_meant(
        context, before, path
    ):
        return
    # The text may have moved, or stand in another agent's file, or in one that is now imported.
    changed = store.snapshot.changed_since(before.snapshot)
    pages = {p for p in changed if p.endswith((".md", ".mdc")) and store.snapshot.ids.get(p)}
    others = {*pages, *store.parts}
    store.snapshot.prefetch(others)
    standing = {p: set(lines_of(store.snapshot[p])) for p in others}
    lost = lost.difference(*standing.values())
    new = (standing[p].difference(lines_of(before.snapshot.get(p, b""))) for p in changed & others)
    written = sum(len(line) for own in new for line in own)
    is_unreplaced = accidents.is_next_to_nothing(written, sum(map(len, lost)))
    if is_copy and len(lost) >= accidents.FEWEST_UNDONE:
        told = f"This is an old copy of the file, and undoes {len(lost):,} later lines."
    elif not (accidents.is_most(len(lost), len(lines)) and is_unreplaced):
        return
    elif path in store.snapshot:
        told = f"This change drops {len(lost):,} of the file's {len(lines):,} lines."
    else:
        told = "This change deletes the file, and puts nothing in its place."
    remedy = f"If that was not meant: {history.way_back(path)}"
    yield Finding(path, 1, f"{told} {remedy}", "lost", severity="warning")


def _was_meant(context: Context, before: Instructions, path: str) -> bool:
    """It was renamed, made a link or private, cut on a merged branch, or went with its project."""
    history, files = context.history, context.store.snapshot
    if path in history.renames or path in history.made_private or files.ids.get(path) == "":
        return True
    if any(
        fork.snapshot.ids.get(path) != tip.snapshot.ids.get(path) for fork, tip in history.incoming
    ):
        return True
    home = next((folder for folder, name in before.tree.named if join(folder, name) == path), "")
    return bool(home) and not any(other.startswith(f"{home}/") for other in files)
