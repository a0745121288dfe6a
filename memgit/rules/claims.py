"""The citations of code that memory makes as claims about today, as against records of the past."""

import re
import zlib
from collections.abc import Collection, Iterable, Iterator
from typing import Literal, NamedTuple

from memgit.citations.names import cited_modules, cited_names
from memgit.citations.paths import Form, cited_paths, files_named
from memgit.citations.spans import compiled
from memgit.rules.collisions import withdrawn_lines
from memgit.rules.records import is_record_entry, is_record_file
from memgit.store.blocks import Entry
from memgit.store.document import Document
from memgit.store.facts import Fact, File
from memgit.store.layout import LIVE
from memgit.store.store import Store
from memgit.text.dates import ISO_DAY

# In "rows are deleted by `jobs/sweep.py`", the file is the one that acts.
_GONE, _GONE_UNSPACED = "renamed|deleted|removed|formerly|no longer exists", "已删除|重命名"
_TELLS_OF_IT = rf"(?i)\b(?:{_GONE})\b(?! (?:by|in) \W?[\w.-]+[/(])|{_GONE_UNSPACED}"
_LAST_WORDS = [words.split()[-1] for words in f"{_GONE}|{_GONE_UNSPACED}".split("|")]
# A day in mid-sentence tells of an event. One at the end, or after "as of", dates a claim.
_TELLS_OF_A_DAY = rf"(?i)(?<![\w/.-])(?<!as of ){ISO_DAY}(?![\w/-]|\.\w|\W*$)"
_FULL_STOP = rb"[.!?]\*{0,2}\s+(?=[A-Z*`])|\n(?=\*\*)"
_UNSPACED = rb"[\xe3-\xed].."
_PATH_HOLDERS = rb"`[^`]*`|\]\([^()]*\)"
_COMMENT = rb"<!--.{0,400}?-->"
_IGNORE_COMMENT = r"(?i)<!--\s*memgit-ignore.*?(?:-->|$)"
_LONGEST_SENTENCE = 400
_SLASH, _DOT = b"/."  # as numbers, they are found many times faster


class Claim(NamedTuple):
    source: str
    form: Form | Literal["name", "module"]
    target: str
    line: int
    start: int
    end: int
    wording: int
    """See `wording_of`."""
    entry_start: int
    entry_end: int

    @property
    def key(self) -> tuple[str, str, int]:
        """What stays the same while other lines, and other paths in its own, are edited."""
        return self.source, self.target, self.wording


def wording_of(line: bytes) -> int:
    """A checksum of a line without its paths, its spacing and its comments."""
    if b"<!--" in line:
        line = compiled(_COMMENT).sub(b"", line)
    words = line.removeprefix(b"\xef\xbb\xbf").split()
    kept = [w for w in words if _SLASH not in w and (_DOT not in w or _DOT not in w.rstrip(b"."))]
    if not line.isascii():  # no space parts a path from the CJK text around it
        kept += compiled(_UNSPACED).findall(compiled(_PATH_HOLDERS).sub(b"", line))
    return zlib.crc32(b" ".join(kept))


def _claims(file: File) -> tuple[tuple[object, ...], ...]:
    if file.part.role not in LIVE or is_record_file(file):
        return ()
    cited: list[tuple[str, str, int, int]] = [*cited_paths(file.document)]
    paths = {one[1:] for one in cited}  # a whole span is tried as a module too
    cited += (("module", *one) for one in cited_modules(file.document) if one not in paths)
    cited += (("name", name, start, start) for name, start in cited_names(file.document))
    return _of_today(file, cited)


def _of_today(file: File, cited: list[tuple[str, str, int, int]]) -> tuple[tuple[object, ...], ...]:
    document = file.document
    withdrawn = withdrawn_lines(document) if cited else ()
    places: dict[int, tuple[int, int, int] | None] = {}
    found, quiet_from = [], _quiet_from(document) if cited else 0
    for form, target, start, end in cited:
        line = document.line_at(start)
        if line not in places:
            places[line] = None if line in withdrawn else _place(file, line)
        place = places[line]
        if place and (start >= quiet_from or not _tells_of_the_past(sentence_at(document, start))):
            found.append((form, target, line, start, end, *place))
    return tuple(found)


def _place(file: File, line: int) -> tuple[int, int, int] | None:
    """A line's wording and the range of its entry. None if that is a record."""
    document = file.document
    start = document.line_starts[line - 1]
    end = document.data.find(b"\n", start) + 1 or len(document.data)
    extent = start, end
    for entry in _around(document.entry_at(line), start):
        if is_record_entry(entry, file.layout):
            return None
        extent = entry.start, entry.end
    return wording_of(document.data[start:end]), *extent


def sentence_at(document: Document, offset: int) -> str:
    """In prose it may wrap. Anywhere else it ends with its line."""
    data, line = document.data, document.line_at(offset)
    start, end = document.line_starts[line - 1], data.find(b"\n", offset) + 1 or len(data)
    for entry in _around(document.entry_at(line), offset)[-1:]:
        own_end = entry.children[0].start if entry.children else entry.end
        if entry.is_prose and offset < own_end and not document.in_code(offset):
            start, end = entry.start, own_end
    before = data[max(start, offset - _LONGEST_SENTENCE) : offset]
    after = data[offset : min(end, offset + _LONGEST_SENTENCE)]
    stop = compiled(_FULL_STOP)
    said = stop.split(before)[-1] + stop.split(after)[0]
    return " ".join(said.decode(errors="replace").split())


def _quiet_from(document: Document) -> int:
    """An offset from which no sentence tells of the past. In most notes, that is the body."""
    start = document.frontmatter.end
    body = document.data[start:].decode().casefold()
    may_tell = any(map(body.__contains__, _LAST_WORDS)) or compiled(r"-\d\d-").search(body)
    return len(document.data) if may_tell else start


def _tells_of_the_past(said: str) -> bool:
    if "<!--" in said:  # whether this comment counts is for the silencer to say
        said = compiled(_IGNORE_COMMENT).sub("", said)
    if "-" in said and compiled(_TELLS_OF_A_DAY).search(said):
        return True
    return bool(compiled(_TELLS_OF_IT).search(said))


def _around(entry: Entry | None, offset: int) -> list[Entry]:
    """An entry and those of its nested items that hold an offset, outermost first."""
    if entry is None:
        return []
    for inner in entry.children:
        if inner.start <= offset < inner.end:
            return [entry, *_around(inner, offset)]
    return [entry]


CLAIMS = Fact("claims", _claims, lambda error: ())


def claims_in(store: Store, paths: Iterable[str] | None = None) -> Iterator[Claim]:
    for source, claims in store.facts(CLAIMS, paths).items():
        yield from [tuple.__new__(Claim, (source, *claim)) for claim in claims]


def mentions_in(store: Store, source: str, names: Collection[str]) -> list[Claim]:
    """Where files of these names stand in prose or in any block of code.

    A word such as `Node.js` is a path only once git shows such a file, so no claim holds these.
    """
    if not (document := store.readable(source)):
        return []
    file = File(document, store.parts[source], store.layout, store.name(source), store.memo)
    if file.part.role not in LIVE or is_record_file(file):
        return []
    named = _of_today(file, [*files_named(document, names)])
    return [Claim._make((source, *claim)) for claim in named]


def entry_of(store: Store, claim: Claim) -> str:
    """The text of the entry that makes a claim, without its bullet."""
    raw = store.snapshot[claim.source][claim.entry_start : claim.entry_end].decode()
    return re.sub(r"^\s*(?:[-*+]|\d+[.)])\s+", "", raw).strip()
