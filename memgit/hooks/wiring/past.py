"""What a store has held before, so that an old copy of a note is not taken for a new note."""

from __future__ import annotations

import codecs
from typing import NamedTuple

from memgit.git.code import is_partial
from memgit.git.history import History
from memgit.git.objects import read_blobs
from memgit.git.repo import Repo


class Past(NamedTuple):
    texts: frozenset[bytes] = frozenset()
    index_lines: frozenset[bytes] = frozenset()

    @classmethod
    def of(cls, repo: Repo, root: str, index_name: str) -> Past:
        """Since the store was last removed as a whole."""
        index = f"{root}/{index_name}"
        paths = {} if is_partial(repo) else History(repo).blobs_held(root, index)
        texts, lines = set(), set[bytes]()
        for path, data in zip(paths.values(), read_blobs(repo, list(paths)), strict=True):
            texts.add(_wording(data))
            if path == index:
                lines.update(map(bytes.strip, data.removeprefix(codecs.BOM_UTF8).splitlines()))
        return cls(frozenset(texts), frozenset(lines))

    def holds(self, data: bytes) -> bool:
        return _wording(data) in self.texts


def _wording(data: bytes) -> bytes:
    """On the way into a commit, git may change line endings, and the hook may quote a field."""
    return b" ".join(data.removeprefix(codecs.BOM_UTF8).translate(None, b"\"'\\").split())
