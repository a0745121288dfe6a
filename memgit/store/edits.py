"""Edits of byte ranges, the changes that group them, and the one function that applies them."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

Action = Literal["added", "updated", "moved", "compressed", "archived", "removed"]


class Edit(NamedTuple):
    """Replace bytes `start` to `end` of a file. An edit to an absent path creates it."""

    path: str
    start: int
    end: int
    data: bytes | None
    """None deletes the whole file."""

    @classmethod
    def create(cls, path: str, text: str | bytes) -> "Edit":
        return cls(path, 0, 0, text.encode() if isinstance(text, str) else text)

    @classmethod
    def delete(cls, path: str) -> "Edit":
        return cls(path, 0, 0, None)


class Change(NamedTuple):
    """One step that a person reviews as a whole: its edits, why it is made, and from what."""

    action: Action
    path: str
    edits: tuple[Edit, ...]
    reason: str
    before: str = ""
    after: str = ""
    source: str = ""
    """Where the text comes from: `path:line`, a whole `path`, or a commit."""
    cites: tuple[str, ...] = ()
    """Further sources, spelt like `source`."""
    evidence: str = ""
    """Source text from outside the store, such as commit messages. Never text from an answer."""
    stamps: str = ""
    """The words that memgit itself adds: headings, field names, counts. Never an answer's."""
    derived: bool = False
    """Index rows, counters, stamps and status fields: recomputed, so neither lost nor invented."""


def apply_edits(files: Mapping[str, bytes], edits: Iterable[Edit]) -> dict[str, bytes | None]:
    """The new content of each edited file. Insertions at one place keep their order."""
    by_path: dict[str, list[Edit]] = {}
    for edit in edits:
        by_path.setdefault(edit.path, []).append(edit)
    return {path: _splice(files.get(path, b""), group) for path, group in by_path.items()}


def _splice(data: bytes, edits: list[Edit]) -> bytes | None:
    pieces, position = [], 0
    for edit in sorted(edits, key=lambda edit: (edit.start, edit.end)):
        if edit.data is None:
            return None
        if not position <= edit.start <= edit.end <= len(data):
            raise ValueError(f"overlapping edits in {edit.path} at byte {edit.start}")
        pieces += [data[position : edit.start], edit.data]
        position = edit.end
    return b"".join([*pieces, data[position:]])
