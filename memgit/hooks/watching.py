"""The paths whose change makes the shims start Python, kept in local git config."""

from __future__ import annotations

from collections.abc import Iterable

from memgit.git.repo import Repo
from memgit.instructions.files import Instructions
from memgit.store.layout import join
from memgit.store.store import Store

PROGRAM_KEY = "memgit.program"
WATCH_KEY = "memgit.watch"


def watched_paths(stores: Iterable[Store]) -> list[str]:
    return sorted({path for store in stores for path in store.watched})


def watch(repo: Repo, stores: Iterable[Store], instructions: Instructions) -> None:
    """Add new stores to the list. Old ones stay, since another branch may have them."""
    if repo.setting(PROGRAM_KEY):
        for path in unwatched(repo, stores, instructions):
            repo.configure("--add", WATCH_KEY, path, strict=False)


def unwatched(repo: Repo, stores: Iterable[Store], instructions: Instructions) -> list[str]:
    known = repo.settings.get(WATCH_KEY, [])
    return [path for path in [*watched_paths(stores), *_unnamed(instructions)] if path not in known]


def _unnamed(instructions: Instructions) -> list[str]:
    """The instruction files that the shim does not know by name, such as imported ones."""
    named = {join(folder, name) for folder, name in instructions.tree.named}
    return [path for path in instructions.checked if path not in named]
