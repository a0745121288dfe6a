"""`memgit.prefer`, which stands in for the `-X ours` and `-X theirs` that no driver is given."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from memgit.errors import MemgitError
from memgit.git.repo import Repo, configured
from memgit.merge.files import Merged, merge_file
from memgit.merge.nodes import SIDES
from memgit.phrasing import clipped, some_of

_KEY = "memgit.prefer"
_MOST_LOST = 5
_KEEP_BOTH = (
    "Keeping both is likely right, if neither then seems to speak of the other. "
    "Then `git add` the file."
)
_HOW = (
    f" To take one side of every conflict, abort and run `git -c {_KEY}=ours merge -X ours …`, "
    "or both with `theirs`. In a rebase, your own commits are `theirs`."
)


def merge_as_asked(base: bytes, ours: bytes, theirs: bytes, path: str) -> tuple[Merged, str]:
    """The merged file, and what to say about the setting. Only a conflict reads it."""
    merged = merge_file(base, ours, theirs, path)
    if merged.clean:
        return merged, ""
    asked = configured(_KEY)
    if side := next((side for side in SIDES if side == asked.lower()), None):
        merged = merge_file(base, ours, theirs, path, side)
        lost = _lost(base, theirs if side == "ours" else ours, merged.data)
        said = f"took {side} in each conflict, as {_KEY} asks: {_whose(side)} stayed.{lost}"
        return merged, said * merged.clean
    if asked:
        return merged, f"{_KEY} is `{asked}`, which is ignored. Set it to `ours` or `theirs`."
    before, marker, _ = merged.data.partition(b"<<<<<<< ")
    line = before.count(b"\n") + 1
    where = f" at line {line}" if marker else ""
    if merged.both_added:
        said = f"both sides added text{where}. {_KEEP_BOTH}"
    else:
        remedy = "" if merged.advice else " Keep what is true, and `git add` the file."
        said = f"the sides disagree{where}.{remedy}"
    return merged, said + _HOW * _is_first_conflict()


def _whose(side: str) -> str:
    """A rebase swaps git's names for the sides."""
    with suppress(OSError, MemgitError):
        if (repo := Repo.find(Path.cwd())) and repo.operation == "rebase":
            return "your own text" if side == "theirs" else "the upstream text"
    return "this branch's text" if side == "ours" else "the incoming text"


def _lost(base: bytes, loser: bytes, merged: bytes) -> str:
    """What the other side wrote in vain. It is redacted whole, as a heading may be a label."""
    from memgit.screen.secrets import redact

    known = {line.strip() for data in (base, merged) for line in data.split(b"\n")}
    lines = zip(loser.split(b"\n"), redact(loser.decode(errors="replace")).split("\n"), strict=True)
    lost = [f'"{clipped(text.strip(), 120)}"' for line, text in lines if line.strip() not in known]
    return f" That drops {some_of(lost, _MOST_LOST)}." if lost else ""


def _is_first_conflict() -> bool:
    """On this commit. Git starts the driver anew for each file, so a note on disk tells."""
    with suppress(OSError, MemgitError):
        if (repo := Repo.find(Path.cwd())) and (head := repo.resolve("HEAD")):
            note = repo.git_dir / "memgit/conflicted"
            if note.is_file() and note.read_bytes() == head.encode():
                return False
            note.parent.mkdir(exist_ok=True)
            note.write_text(head)
    return True
