"""What `check` and `status` found, kept for as long as nothing that they read has changed."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Iterator
from datetime import date
from functools import cache, cached_property, partial
from typing import Any, TypeVar

from memgit.engine.cache import code_fingerprint
from memgit.engine.workspace import Workspace
from memgit.git import work_tree
from memgit.git.repo import Repo
from memgit.rules.rule import Finding, Fix, frozen, thawed
from memgit.screen.secrets import redact
from memgit.store.snapshot import Snapshot, content_id
from memgit.store.store import Store

T = TypeVar("T")
_MOST_EDITED_BYTES = 5_000_000


class Reuse:
    """For a command that only reads. `files` is the work tree, and `head` its commit."""

    def __init__(self, workspace: Workspace, files: Snapshot, head: str | None) -> None:
        self._workspace, self._files, self._head = workspace, files, head

    def value(self, name: str, compute: Callable[[], T]) -> T:
        """A plain value, which may depend on the files, on history, on config and on the date."""
        repo, memo = self._workspace.repo, self._workspace.memo
        if repo is None or self._state is None:
            return compute()
        table, key = memo.table("results"), _digest(self._state, name)
        memo.in_use([key])
        # Rules for ignoring lie in many files, some outside the repository, so git is asked anew.
        while key in table:
            ignored, kept = table[key]
            if _are_still_ignored(repo, ignored):
                self._workspace.search_for_secrets()
                known: T = kept
                return known
            memo.in_use([key := _digest(key)])
        found = compute()
        self._workspace.search_for_secrets()
        text = "\n".join(_texts(found))
        if not (memo.private or repo.was_cut_short) and redact(text) == text:
            table[key] = dict(repo.ignore_verdicts), found
        return found

    def findings_in(self, store: Store, compute: Callable[[], list[Finding]]) -> list[Finding]:
        return self.findings(f"findings {store.layout.name} {store.root}", compute)

    def findings(self, name: str, compute: Callable[[], list[Finding]]) -> list[Finding]:
        """A fix that costs a parse is built only if it is asked for, as ever."""
        fresh = cache(compute)

        def plain() -> list[tuple[tuple[Any, ...], bool]]:
            return [
                (frozen(f._replace(fix=None)), True) if callable(f.fix) else (frozen(f), False)
                for f in fresh()
            ]

        def fix_of(number: int) -> Fix:
            build = fresh()[number].fix
            assert callable(build)
            return build()

        return [
            thawed(each)._replace(fix=partial(fix_of, number)) if is_put_off else thawed(each)
            for number, (each, is_put_off) in enumerate(self.value(name, plain))
        ]

    @cached_property
    def _state(self) -> str | None:
        """Names all that a result may depend on. None where that is too much to name."""
        workspace, repo = self._workspace, self._workspace.repo
        listing = workspace.snapshots.last_listing
        # A store that the user names may be checked against another repository.
        if not (repo and listing and self._head) or workspace.only is not None or repo.operation:
            return None
        try:
            edits = _contents(repo, sorted(listing.edited))
            shallow = (repo.common_dir / "shallow").read_text() if repo.is_shallow else ""
            reflog = repo.git_dir / "logs/HEAD"  # it tells of rows that were removed
            moves = reflog.stat().st_size if reflog.exists() else 0
        except OSError:
            return None
        if edits is None:
            return None
        merging = sorted(name for name in os.environ if name.startswith("GITHEAD_"))
        follow = workspace.snapshots.follow
        links = {path: follow(path) for path, blob in listing.known.ids.items() if not blob}
        clock = workspace.today, date.today(), time.timezone
        return _digest(
            repr((code_fingerprint(whole=True), repo.root, repo.settings, clock)),
            repr((self._head, moves, merging, repo.squashing, shallow, edits, links)),
            *listing.known.ids.values(),
            *self._files.ids,
            *self._files.ids.values(),
        )


def _digest(*parts: str) -> str:
    return content_id(os.fsencode("\0".join(parts)))


def _contents(repo: Repo, paths: list[str]) -> dict[str, str] | None:
    """An id for each of these that is a file, unless that is too much to read."""
    found, room = {}, _MOST_EDITED_BYTES
    for path in paths:
        place = repo.root / path
        if place.is_file() and not place.is_symlink():
            if (room := room - max(place.stat().st_size, 4096)) < 0:
                return None
            found[path] = content_id(place.read_bytes())
    return found


def _are_still_ignored(repo: Repo, verdicts: dict[str, bool]) -> bool:
    work_tree.ignored(repo, verdicts.keys() - repo.ignore_verdicts.keys())
    return verdicts.items() <= repo.ignore_verdicts.items()


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, tuple | list):
        for inner in value:
            yield from _texts(inner)
    elif isinstance(value, str | bytes):
        yield value if isinstance(value, str) else value.decode(errors="replace")
