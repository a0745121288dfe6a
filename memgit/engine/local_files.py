"""Files that the user keeps from git: ignored, or marked `skip-worktree` or `assume-unchanged`.

A plan is made from what git holds of a marked file, so no local line can travel with it.
"""

from __future__ import annotations

from collections.abc import Collection, Container, Iterable, Sequence
from datetime import date

from memgit.errors import RefusedError
from memgit.git import objects, work_tree
from memgit.git.repo import Repo
from memgit.store.layout import Role
from memgit.store.store import Private, Store


def shared_versions(repo: Repo, paths: Collection[str]) -> dict[str, bytes]:
    """What git holds of those files that are marked, and that are not left out of the checkout."""
    marked = [p for p in objects.local_marks(repo) if p in paths and (repo.root / p).is_file()]
    blobs = objects.list_index(repo, marked) if marked else {}
    return {path: objects.checked_out(repo, path, blob.id) for path, blob in blobs.items()}


def ignored_notes(repo: Repo, stores: Sequence[Store]) -> list[str]:
    """Ignored files that a row or a link may lead to."""
    folders = {path for store in stores for path in store.watched}
    return [
        path
        for path in work_tree.ignored_under(repo, folders)
        if any(store.role(path) not in (None, Role.INDEX, Role.CORE) for store in stores)
    ]


def private_sessions(repo: Repo, store: Store, today: date) -> Private | None:
    """The ignored session notes of a store that summarizes them, if an archive can stay ignored."""
    categories = store.layout.categories
    if categories is None:
        return None
    folder = store.path(categories.sessions)
    listed = work_tree.ignored_under(repo, [folder])
    paths = frozenset(path for path in listed if store.role(path) in (Role.SESSION, Role.ARCHIVE))
    homes = (f"{folder}/archive", folder) if paths else ()
    archives = {f"{home}/{categories.sessions}-{today}.archive.md": home for home in homes}
    ignored = work_tree.ignored(repo, archives)
    return next((Private(paths, home) for name, home in archives.items() if name in ignored), None)


def not_to_stage(repo: Repo, paths: Iterable[str], tracked: Container[str]) -> list[str]:
    """Those of the files that `git add` would pass over."""
    new = [path for path in paths if path not in tracked]
    ignored = work_tree.ignored(repo, new)
    return [path for path in new if path in ignored]


def unstaged_note(path: str) -> str:
    return f"{path} is written but not staged, since git ignores it."


def with_local_edits(path: str, shared: bytes, changed: bytes | None, local: bytes) -> bytes:
    """The step from `shared` to `changed`, made in the user's copy.

    Git's own merge would refuse a local line that merely stands next to a changed one.
    """
    from difflib import SequenceMatcher

    old, new, lines = (data.splitlines(keepends=True) for data in (shared, changed or b"", local))
    places = {
        block.a + offset: block.b + offset
        for block in SequenceMatcher(None, old, lines).get_matching_blocks()
        for offset in range(block.size)
    }
    for step, start, end, first, last in reversed(SequenceMatcher(None, old, new).get_opcodes()):
        if step == "equal":
            continue
        if changed is None or any(number not in places for number in range(start, end)):
            raise RefusedError(
                f"{path} is marked as local, and this change falls on lines that you edited there. "
                "Nothing was written. Move those edits elsewhere, or take the mark off with "
                "`git update-index --no-skip-worktree` or `--no-assume-unchanged`."
            )
        place = next((places[n] for n in range(start, len(old)) if n in places), len(lines))
        for number in reversed(range(start, end)):
            del lines[places[number]]
        if place and not lines[place - 1].endswith(b"\n"):
            lines[place - 1] += b"\n"
        lines[place:place] = new[first:last]
    return b"".join(lines)
