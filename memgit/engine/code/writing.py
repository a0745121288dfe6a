"""When an entry was written, against when the code that it cites went."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cache, partial

from memgit.engine.code.codebase import Codebase
from memgit.engine.code.moves import UNCOMMITTED
from memgit.git.code import object_ids, writers_of_lines
from memgit.git.objects import read_blobs
from memgit.rules.claims import Claim, claims_in, wording_of
from memgit.store.document import Document
from memgit.store.limits import MAX_FILE_BYTES
from memgit.store.links import link_destination
from memgit.store.store import Store

_FEW_WORDS = 3
_Lines = dict[int, list[tuple[int, bytes]]]
"""The number and the text of a file's lines, by their wording."""


class Writing:
    """The history of a store that lies in the same repository as the code."""

    def __init__(self, code: Codebase, before: Store | None) -> None:
        self._code, self._before = code, before
        self._old_paths = {new: old for old, new in code.renames.items()}
        self._writers = cache(partial(writers_of_lines, code.repo))
        self._earlier = cache(self._claims_before)

    def _claims_before(self, source: str) -> dict[tuple[str, int], int]:
        path = self._old_paths.get(source, source)
        if self._before is None or path not in self._before.parts:
            return {}
        return {(c.target, c.wording): c.line for c in claims_in(self._before, [path])}

    def is_new(self, claim: Claim) -> bool:
        """Whether the change under check brought this citation into its file."""
        return all(target != claim.target for target, _ in self._earlier(claim.source))

    def lines_before(self, asked: Sequence[tuple[Claim, str]]) -> list[int | None]:
        """The line on which each claim stood, in the same words, just before each commit."""
        questions = [
            (*self._place(claim, commit), claim.target, claim.wording)
            for claim, commit in asked
            if commit != UNCOMMITTED
        ]
        lines = iter(self._code.settled("lines", questions, self._lines))
        return [
            self._earlier(claim.source).get((claim.target, claim.wording))
            if commit == UNCOMMITTED
            else next(lines)
            for claim, commit in asked
        ]

    def _lines(self, questions: list[tuple[str, str, str, int]]) -> list[int | None]:
        files = self._read([question[:2] for question in questions])
        return [
            _line_of(target, file.get(wording, []))
            for file, (_, _, target, wording) in zip(files, questions, strict=True)
        ]

    def lines_reworded(self, asked: Sequence[tuple[Claim, str]]) -> list[int | None]:
        """A line that cited the same just before each commit, in words that the file has lost."""
        questions = [(*self._place(c, by), c.target) for c, by in asked if by != UNCOMMITTED]
        past = iter(self._code.settled("citing", questions, self._citing))
        wordings = cache(lambda source: _by_wording(self._code.files[source]))
        found = []
        for claim, commit in asked:
            if commit == UNCOMMITTED:
                earlier = self._earlier(claim.source).items()
                lines = [(words, n) for (target, words), n in earlier if target == claim.target]
            else:
                lines = next(past)
            lost = (number for words, number in lines if words not in wordings(claim.source))
            found.append(next(lost, None))
        return found

    def _citing(self, questions: list[tuple[str, str, str]]) -> list[list[tuple[int, int]]]:
        files = self._read([question[:2] for question in questions])
        return [
            [(words, number) for words, number, _ in _lines_naming(file, target)]
            for file, (_, _, target) in zip(files, questions, strict=True)
        ]

    def rewritten(self, asked: Sequence[tuple[Claim, str]]) -> set[Claim]:
        """The claims whose line has gained more than a few words, in each commit or after it."""
        questions = [
            (*self._place(c, commit), c.target, self._code.files[c.source].split(b"\n")[c.line - 1])
            for c, commit in asked
        ]
        answers = self._code.settled("rewritten", questions, self._are_rewritten)
        return {claim for (claim, _), is_so in zip(asked, answers, strict=True) if is_so}

    def _are_rewritten(self, questions: list[tuple[str, str, str, bytes]]) -> Iterator[bool]:
        files = self._read([question[:2] for question in questions])
        for file, (_, _, target, now) in zip(files, questions, strict=True):
            gains = (_words(now) - _words(line) for _, _, line in _lines_naming(file, target))
            yield all(len(gain) > _FEW_WORDS for gain in gains)

    def revisited(self, store: Store, asked: Sequence[tuple[Claim, str]]) -> set[Claim]:
        """The claims about which their note has gained a line, in each commit or after it."""
        questions = [
            (*self._place(claim, commit), _wordings_about(store.document(claim.source), claim))
            for claim, commit in asked
        ]
        answers = self._code.settled("revisited", questions, self._have_gained)
        return {claim for (claim, _), gained in zip(asked, answers, strict=True) if gained}

    def _have_gained(self, questions: list[tuple[str, str, list[int]]]) -> list[bool]:
        files = self._read([question[:2] for question in questions])
        return [
            bool(file and set(wordings) - file.keys())
            for file, (_, _, wordings) in zip(files, questions, strict=True)
        ]

    def _read(self, places: Sequence[tuple[str, str]]) -> list[_Lines]:
        ids = object_ids(self._code.repo, places)
        blobs = sorted(set(filter(None, ids)))
        texts = read_blobs(self._code.repo, blobs, MAX_FILE_BYTES) if blobs else []
        files = {blob: _by_wording(text) for blob, text in zip(blobs, texts, strict=True)}
        return [files[blob] if blob else {} for blob in ids]

    def written_in(self, claim: Claim, commit: str, line_before: int | None) -> str | None:
        """The commit that wrote a claim. `line_before` is what `lines_before` gave for `commit`."""
        if line_before and commit != UNCOMMITTED:
            return self._writer(*self._place(claim, commit), line_before)
        code = self._code
        if code.spans_commits and commit != UNCOMMITTED:
            return self._writer(code.head, claim.source, claim.line)
        line = self._earlier(claim.source).get((claim.target, claim.wording))
        path = self._old_paths.get(claim.source, claim.source)
        return self._writer(code.base or code.head, path, line) if line else None

    def _writer(self, revision: str, path: str, line: int) -> str | None:
        if revision == self._code.head:
            revision = self._code.landmark.last_to_change(path)

        def blame(_: object) -> list[str | None]:
            written = self._writers(revision, path).get(line)
            return [written.commit if written else None]

        return self._code.settled("writers", [(revision, path, line)], blame)[0]

    def _place(self, claim: Claim, commit: str) -> tuple[str, str]:
        return f"{commit}^", self._old_paths.get(claim.source, claim.source)


def _wordings_about(document: Document, claim: Claim) -> list[int]:
    """Of a claim's entry, its heading, and each line that names the same thing."""
    lines = document.data[claim.entry_start : claim.entry_end].split(b"\n")
    if entry := document.entry_at(claim.line):
        lines += document.data[entry.section.start : entry.section.body].split(b"\n")[:1]
    naming = _naming(re.split(r" |/(?!$)", claim.target)[-1])
    lines += filter(naming.search, document.data.split(b"\n"))
    return sorted({wording_of(line) for line in lines if line.strip()})


def _lines_naming(file: _Lines, target: str) -> Iterator[tuple[int, int, bytes]]:
    """The wording, the number and the text of each."""
    name = _naming(target.rpartition(" ")[2])
    return ((key, n, line) for key, alike in file.items() for n, line in alike if name.search(line))


def _naming(name: str) -> re.Pattern[bytes]:
    return re.compile(rb"(?<![\w.-])%b(?![\w-])" % re.escape(name.encode()))


def _words(line: bytes) -> set[str]:
    """Where no space parts words, each sign is one."""
    return set(re.findall(r"[\u3000-\ud7ff]|[^\W\u3000-\ud7ff]+", line.decode(errors="replace")))


def _by_wording(text: bytes) -> _Lines:
    found: _Lines = {}
    for number, line in enumerate(text.split(b"\n"), 1):
        found.setdefault(wording_of(line), []).append((number, line))
    return found


def _line_of(target: str, alike: list[tuple[int, bytes]]) -> int | None:
    word = target.rpartition(" ")[2]
    spellings = (word.encode(), link_destination(word).encode())
    return next((number for number, line in alike if any(s in line for s in spellings)), None)
