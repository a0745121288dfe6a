"""Index rows that are older than their note's description."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import cache, partial

from memgit.git.code import is_partial, object_ids, writers_of_lines
from memgit.git.objects import read_blobs
from memgit.git.repo import Repo
from memgit.rules.index_drift import DRIFT
from memgit.rules.old_rows import outdated_row, rows_of
from memgit.rules.rule import Finding
from memgit.store.document import Document
from memgit.store.layout import Role
from memgit.store.limits import MAX_FILE_BYTES, UnreadableError
from memgit.store.store import Store


def outdated_rows(repo: Repo | None, store: Store) -> Iterator[Finding]:
    """Each is held against its note as that stood when the row was last written."""
    if repo is None or is_partial(repo):
        return
    writers = cache(partial(writers_of_lines, repo, None))
    places = [
        (row, written.commit, row.file)
        for row in rows_of(store)
        if row.file and store.role(row.file) is Role.NOTE
        if (written := writers(row.source).get(row.line))
    ]
    ids = object_ids(repo, [(commit, path) for _, commit, path in places])
    older = [
        (row, path, blob)
        for (row, _, path), blob in zip(places, ids, strict=True)
        if blob and blob != store.snapshot.ids[path]
    ]
    blobs = read_blobs(repo, [blob for _, _, blob in older], MAX_FILE_BYTES) if older else []
    for (row, path, _), data in zip(older, blobs, strict=True):
        with suppress(UnreadableError):
            for finding in outdated_row(store, row, Document(path, data)):
                yield finding._replace(rule=DRIFT.name)
