"""Putting originals into today's archive, and finding them again."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from memgit.passes.refresh.summary import slug_of
from memgit.planning.plan import Plan
from memgit.store.archive import Original, Record, packed, records
from memgit.store.categories import index_of
from memgit.store.edits import Change, Edit
from memgit.store.frontmatter import newline_of, render_frontmatter
from memgit.store.layout import Role
from memgit.store.store import Store
from memgit.text.slugs import numbered

# Past this size the day's archive continues in another file, well short of what memgit reads.
_FULL = 1_000_000


class Leaving(NamedTuple):
    original: Original
    removal: Edit
    why: str = ""

    @classmethod
    def whole(cls, store: Store, path: str, why: str = "") -> Leaving:
        return cls(Original(store.name(path), store.snapshot[path]), Edit.delete(path), why)


def all_records(store: Store) -> list[tuple[str, Record]]:
    """Each archived original with its archive, oldest first within a category."""
    paths = sorted(store.paths(Role.ARCHIVE), key=lambda path: path.partition(".archive")[0])
    store.snapshot.prefetch(paths)
    return [(path, record) for path in paths for record in records(store.snapshot[path])]


def _fingerprints(store: Store) -> set[tuple[str, bytes]]:
    return {_fingerprint(record.original) for _, record in store.derived(all_records)}


def _fingerprint(original: Original) -> tuple[str, bytes]:
    return original.path, original.data.replace(b"\r", b"").strip()


def was_restored(plan: Plan, original: Original) -> bool:
    """Whether this very text was archived before, so that a person must have brought it back."""
    return _fingerprint(original) in plan.base.derived(_fingerprints)


def newline(store: Store) -> bytes:
    """The line ending for a new file: the index's."""
    index = index_of(store)
    return newline_of(store.snapshot[index]) if index else b"\n"


def created(store: Store, path: str, text: str) -> Edit:
    """Write a file whole, whether or not it exists."""
    old = store.snapshot.get(path, b"")
    ending = newline_of(old) if old else newline(store)
    return Edit(path, 0, len(old), text.encode().replace(b"\n", ending))


def _opening(plan: Plan, name: str) -> str:
    front = {"type": "memory", "category": "archive", "id": f"ARCHIVE-{name.upper()}"}
    created = plan.store.layout.fields.created[0]
    return (
        f"{render_frontmatter({**front, created: plan.today})}\n# Archive {name}\n\n"
        "> Originals, word for word. `memgit restore PATH` brings one back. Do not edit.\n"
    )


def archived(plan: Plan, category: str, leaving: Sequence[Leaving]) -> list[Change]:
    """Changes to apply together. The last edit of each appends its original to an archive."""
    folders = [_archive_for(plan.store, one.removal.path) for one in leaving]
    bound_for: dict[str, list[Original]] = {}
    for one, folder in zip(leaving, folders, strict=True):
        bound_for.setdefault(folder, []).append(one.original)
    edits = {to: iter(_appended(plan, to, category, some)) for to, some in bound_for.items()}
    arrivals = [next(edits[folder]) for folder in folders]
    return [
        Change(
            "archived",
            removal.path,
            (removal, arrival),
            (f"{why}; " if why else "") + f"now in {plan.store.name(arrival.path)}",
            source=f"{removal.path}:{original.line}" if original.line else removal.path,
            stamps=b"".join((arrival.data or b"").rsplit(b"\n" + original.data, 1)).decode(),
        )
        for (original, removal, why), arrival in zip(leaving, arrivals, strict=True)
    ]


def _archive_for(store: Store, path: str) -> str:
    """What git ignores is archived where git ignores it too."""
    if store.private and path in store.private.paths:
        return store.name(store.private.archive)
    return store.layout.archive or ""


def _appended(plan: Plan, folder: str, category: str, originals: Sequence[Original]) -> list[Edit]:
    store, names = plan.store, numbered(f"{slug_of(category)}-{plan.today}")
    ending, edits = newline(store), []
    path, end, size, lead = "", 0, 0, b""
    for original in originals:
        while not path or (size + len(original.data) > _FULL and size):
            name = next(names)
            path = store.path(f"{folder}/{name}.archive.md")
            data = store.snapshot.get(path, b"")
            end = size = len(data)
            opening = _opening(plan, name).encode().replace(b"\n", ending)
            unended = b"" if data.endswith(b"\n") else ending
            lead = unended if data else opening
        place = f", line {original.line}" if original.line else ""
        heading = f"## `{' '.join(original.path.replace('`', ' ').split())}`{place}".encode()
        block = ending.join([lead, heading, b"", packed(original, ending)])
        edits.append(Edit(path, end, end, block))
        size, lead = size + len(block), b""
    return edits
