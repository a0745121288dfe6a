"""The archive file: originals, verbatim and readable, that can be restored byte for byte.

    <!-- memgit-original {"v": 1, "path": "sessions/a.md", "sha256": "…", "eol": [["\\n", 9]]} -->
    …the original…
    <!-- memgit-end FIRST-16-DIGITS-OF-SHA256 -->

The closing line quotes the original's hash, so the original cannot contain it. `eol` lists the
original's line endings in runs, so git or an editor may convert the archive's without harm.
"""

import hashlib
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

VERSION = 1
_OPENING = re.compile(rb"^<!-- memgit-original (\{.*\}) -->\r*$", re.MULTILINE)


class Wording(NamedTuple):
    """Enough to know some whole lines again, whatever their line endings."""

    lines: int
    digest: str

    @classmethod
    def of(cls, data: bytes) -> "Wording":
        lines = [line.rstrip() for line in data.removeprefix(b"\xef\xbb\xbf").splitlines()]
        return cls(len(lines), hashlib.sha256(b"\n".join(lines)).hexdigest()[:16])


@dataclass(frozen=True)
class Original:
    """A whole file, or with `line` a part of one. `path` is relative to the store."""

    path: str
    data: bytes
    line: int = 0
    before: str = ""  # For a part: the line that followed it, which is where it goes back.
    successor: Wording | None = None  # The text that a writer put in its place.
    row: "Original | None" = None  # For a note: its row, as a part of its index.

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.data).hexdigest()


@dataclass(frozen=True)
class Record:
    """Where an original stands in an archive. One that cannot be restored has a `fault`."""

    original: Original
    line: int
    start: int
    end: int
    fault: str = ""


def _closing(digest: str) -> bytes:
    return f"<!-- memgit-end {digest[:16]} -->".encode()


def _line_endings(data: bytes) -> list[tuple[str, int]]:
    *lines, last = data.split(b"\n")
    endings = [line[len(line.rstrip(b"\r")) :] + b"\n" for line in lines]
    endings.append(last[len(last.rstrip(b"\r")) :])
    return [(ending.decode(), len(list(run))) for ending, run in groupby(endings)]


def packed(original: Original, newline: bytes = b"\n") -> bytes:
    """The record to append to an archive."""
    fields: dict[str, object] = {"v": VERSION, "path": original.path}
    if original.line:
        fields |= {"line": original.line, "before": original.before}
    if original.successor:
        fields["successor"] = original.successor
    if row := original.row:
        fields["row"] = [row.path, row.data.decode(), row.line, row.before]
    fields |= {"sha256": original.digest, "eol": _line_endings(original.data)}
    # No `>` is left to end the comment early.
    header = json.dumps(fields, ensure_ascii=False).replace(">", "\\u003e")
    opening = f"<!-- memgit-original {header} -->".encode(errors="backslashreplace")
    return newline.join([opening, original.data, _closing(original.digest), b""])


def _unpacked(body: bytes, runs: list[tuple[str, int]]) -> bytes:
    lines = body.split(b"\n")
    endings = (ending.encode() for ending, count in runs for _ in range(count))
    return b"".join(line.rstrip(b"\r") + next(endings, b"\n") for line in lines)


def _record(archive: bytes, opening: re.Match[bytes], line: int) -> Record:
    def faulty(path: str, fault: str) -> Record:
        return Record(Original(path, b""), line, opening.start(), opening.end(), fault)

    try:
        fields = json.loads(opening[1])
        path, digest = str(fields["path"]), str(fields["sha256"])
        if fields["v"] != VERSION:
            return faulty(path, f"is in archive format {fields['v']}; upgrade memgit to read it")
        closing = b"\n" + _closing(digest)
        stop = archive.find(closing, opening.end())
        if stop < 0:
            return faulty(path, "has lost its closing line")
        data = _unpacked(archive[opening.end() + 1 : stop], fields["eol"])
        lines, known_by = fields.get("successor", (0, ""))
        successor = Wording(int(lines), str(known_by)) if lines > 0 else None
        place = int(fields.get("line", 0)), str(fields.get("before", ""))
        index, text, at, before = fields.get("row", ("", "", 0, ""))
        row = Original(str(index), text.encode(), int(at), str(before)) if index else None
        original = Original(path, data, *place, successor, row)
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return faulty("", "has an opening line that was edited")
    fault = "" if original.digest == digest else "was edited after it was archived"
    return Record(original, line, opening.start(), stop + len(closing), fault)


def records(archive: bytes) -> Iterator[Record]:
    """Every record of an archive, in order. Text around the records is the reader's own."""
    position = counted = 0
    line = 1
    while opening := _OPENING.search(archive, position):
        line += archive.count(b"\n", counted, opening.start())
        record = _record(archive, opening, line)
        counted, position = opening.start(), record.end
        yield record
