"""One file's three versions in, its merged bytes out."""

from __future__ import annotations

import re
import shlex
from collections.abc import Collection
from contextlib import suppress
from pathlib import PurePosixPath
from typing import NamedTuple

from memgit.git.objects import merge_text
from memgit.instructions.tree import names_instructions
from memgit.merge.attempts import Attempts
from memgit.merge.fields import read_fields
from memgit.merge.hunks import Dispute
from memgit.merge.nodes import SIDES, Kind, Node, Side
from memgit.merge.order import pick
from memgit.merge.outline import marked_headings, read_outline
from memgit.merge.separated import is_separated, read_separated, separate
from memgit.merge.tree import Merger
from memgit.store.document import Document
from memgit.store.frontmatter import BOM, Frontmatter
from memgit.store.limits import UnreadableError

_LOG_NAME = re.compile(r"(?<!\d)\d{4}-\d\d(?!\d)|^_?(?:change)?log$", re.IGNORECASE)
_MARKER = re.compile(rb"^(?:<{7,}|>{7,}) ", re.MULTILINE)
_IN_DOUBT = (
    "one side changed the heading, label, parent, record or columns of an entry that the other "
    "side added, changed or removed, or its number, its neighbour or a copy of it. "
    "The hunks belong together: read them all before you choose."
)
_SAME_NUMBER = (
    "each side numbered a section {}, and both stay. Renumber one, with whatever cites it."
)


class Merged(NamedTuple):
    data: bytes
    clean: bool
    advice: str = ""
    """What to do about a conflict, where its markers alone would mislead, or after a merge."""
    both_added: bool = False
    """Whether each conflict is only between two additions at one place."""


class _Style(NamedTuple):
    """How a file is saved. It merges apart from the text, so a re-saved file is no edit."""

    bom: bool
    crlf: bool
    unended: bool

    @classmethod
    def of(cls, data: bytes) -> _Style:
        crlf = data.count(b"\r\n") == data.count(b"\n") > 0
        return cls(data.startswith(BOM), crlf, data.removeprefix(BOM)[-1:] not in (b"", b"\n"))

    def strip(self, data: bytes) -> bytes:
        data = data.replace(b"\r\n", b"\n") if self.crlf else data
        return data.removeprefix(BOM) + (b"\n" if self.unended else b"")

    def apply(self, data: bytes) -> bytes:
        data = data.removesuffix(b"\n") if self.unended else data
        return BOM * self.bom + (re.sub(rb"\r?\n", b"\r\n", data) if self.crlf else data)


def merge_file(
    base: bytes, ours: bytes, theirs: bytes, path: str, prefer: Side | None = None
) -> Merged:
    """Merge by entry. `base` is empty where both sides created the file.

    With `prefer`, that side is taken wherever there would be a conflict.
    """
    if theirs in (base, ours):
        return Merged(ours, True)
    if ours == base:
        return Merged(theirs, True)
    is_log = bool(_LOG_NAME.search(PurePosixPath(path).stem))
    try:
        if not any(b"<!-- memgit-original " in data for data in (base, ours, theirs)):
            return _by_entry((base, ours, theirs), path, is_log, prefer)
        from memgit.merge.archives import Seals

        seals = Seals()
        sealed = (seals.seal(base), seals.seal(ours), seals.seal(theirs))
        merged = _by_entry(sealed, path, True, prefer)
        return merged._replace(data=seals.open(merged.data))
    except UnreadableError:
        if head := _shared_faulty_frontmatter(path, base, ours, theirs):
            was, mine, yours = (data[len(head) :] for data in (base, ours, theirs))
            merged = merge_file(was, mine, yours, path, prefer)
            return merged._replace(data=head + merged.data)
        if not prefer:
            return Merged(*merge_text(base, ours, theirs))
        # Two runs that each added to a log are in no dispute, so neither may lose.
        both_grew = is_log and all(side.startswith(base) for side in (ours, theirs))
        return Merged(*merge_text(base, ours, theirs, "--union" if both_grew else f"--{prefer}"))


def _shared_faulty_frontmatter(path: str, base: bytes, *sides: bytes) -> bytes:
    """A block that lacks only quotes, as Letta allows, and that neither side has touched."""
    with suppress(UnreadableError):
        front = Document(path, base).frontmatter
        head = base[: front.end]
        is_alone = not base[front.end :].lstrip().startswith(b"---")
        if (
            front.faults
            and front.fields
            and is_alone
            and all(side.startswith(head) for side in sides)
        ):
            return head
    return b""


def _by_entry(
    versions: tuple[bytes, bytes, bytes], path: str, is_log: bool, prefer: Side | None
) -> Merged:
    styles = [_Style.of(data) for data in versions]
    plain = [style.strip(data) for style, data in zip(styles, versions, strict=True)]
    advice = ""
    numbers: list[str] = []
    if any(map(is_separated, plain)):
        trees = (read_separated(_document(data, path).text) for data in plain)
        merged = separate(Merger(False, Dispute()).merge(*trees))
    else:
        marked = marked_headings(plain)
        attempts = Attempts(
            plain,
            lambda data, titled: _read(data, path, titled, marked),
            is_log,
            names_instructions(path),
        )
        merged = attempts.first()
        kinds = {node.kind for node in merged.walk() if node.sides}
        if kinds & {Kind.FIELD, Kind.TITLE, Kind.PROSE} and not versions[0]:
            # Two different documents under one name, which no blend of their entries would be.
            if prefer:
                return Merged(versions[1 + SIDES.index(prefer)], True)
            advice = _two_files_advice(path, *(_read(data, path) for data in plain[1:]))
            return Merged(*merge_text(*versions), advice=advice)
        doubts = attempts.doubts(merged)
        if kinds == {Kind.PROSE} or (doubts and not kinds):
            # Paragraphs that were split or joined can be one side's business alone, line by line.
            merged, doubts = attempts.by_lines(merged, doubts)
        if doubts:
            merged, advice = attempts.around(doubts), _IN_DOUBT
        attempts.count(merged, prefer or "ours")
        numbers = [] if is_log else attempts.shared_numbers(merged)

    hunks = [node for node in merged.walk() if node.sides]
    clean = bool(prefer) or not hunks
    style = _Style(*map(pick, *styles))
    style = style._replace(unended=style.unended and clean)
    data = style.apply(merged.text(prefer).encode())
    if clean:
        return Merged(data, True, _SAME_NUMBER.format(", ".join(numbers)) if numbers else "")
    # Hunks that belong together cannot each be kept: that would pour two records into one.
    both_added = all(node.both_added for node in hunks) and (len(hunks) == 1 or not advice)
    return Merged(data, False, "" if both_added else advice, both_added)


def _document(data: bytes, path: str) -> Document:
    if b"\0" in data or _MARKER.search(data):
        raise UnreadableError(path, 1, "it is binary, or holds an earlier conflict")
    return Document(path, data)


def _read(data: bytes, path: str, titled: bool = True, marked: Collection[bytes] = ()) -> Node:
    document = _document(data, path)
    if path.lower().endswith((".yml", ".yaml")):
        return read_fields(Frontmatter(path, data, whole=True))
    if not path.lower().endswith((".md", ".mdc", ".markdown")) and PurePosixPath(path).suffix:
        raise UnreadableError(path, 1, "it is neither markdown nor YAML")
    return read_outline(document, titled=titled, marked=marked)


def _two_files_advice(path: str, ours: Node, theirs: Node) -> str:
    our_id, their_id = (
        next((n.key for n in tree.walk() if n.kind is Kind.FIELD and n.name == "id"), "")
        for tree in (ours, theirs)
    )
    what = "took the same id" if our_id and our_id == their_id else "created this file"
    quoted = shlex.quote(path)
    other = "the next free id" if our_id else "another name"
    return (
        f"duplicate: both sides {what}, for different texts. If they are about one thing, keep "
        f"what is true and `git add` the file. If not, save theirs under {other} "
        f"(`git show :3:{quoted}` prints it), then run `git checkout --ours -- {quoted}`."
    )
