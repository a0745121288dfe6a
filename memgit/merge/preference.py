"""`memgit.prefer`, which stands in for the `-X ours` and `-X theirs` that no driver is given."""

from __future__ import annotations

from memgit.git.repo import configured
from memgit.merge.files import Merged, merge_file
from memgit.merge.nodes import SIDES

_KEY = "memgit.prefer"
_HOW = (
    "Keep what is true between the markers, and `git add` the file. Or, to take one side of every "
    f"conflict, abort and run `git -c {_KEY}=ours merge -X ours …`, or both with `theirs`: git "
    "passes no -X to a merge driver. That also works for `pull` and `rebase`, but in a rebase your "
    "own commits are `theirs`."
)


def merge_as_asked(base: bytes, ours: bytes, theirs: bytes, path: str) -> tuple[Merged, str]:
    """The merged file, and what to say about the setting. Only a conflict reads it."""
    merged = merge_file(base, ours, theirs, path)
    if merged.clean:
        return merged, ""
    asked = configured(_KEY)
    if side := next((side for side in SIDES if side == asked.lower()), None):
        merged = merge_file(base, ours, theirs, path, side)
        return merged, f"took {side} in each conflict, as {_KEY} asks." if merged.clean else ""
    if asked:
        return merged, f"{_KEY} is `{asked}`, which is ignored. Set it to `ours` or `theirs`."
    before, marker, _ = merged.data.partition(b"<<<<<<< ")
    line = before.count(b"\n") + 1
    return merged, f"the sides disagree{f' at line {line}' if marker else ''}. {_HOW}"
