"""When an entry was written, against when the code that it cites went."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, partial

from memgit.engine.code.codebase import Codebase
from memgit.engine.code.moves import UNCOMMITTED
from memgit.git.code import object_ids, writers_of_lines
from memgit.git.objects import read_blobs
from memgit.rules.claims import Claim, claims_in, wording_of
from memgit.store.limits import MAX_FILE_BYTES
from memgit.store.links import link_destination
from memgit.store.store import Store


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
        ids = object_ids(self._code.repo, [question[:2] for question in questions])
        blobs = sorted(set(filter(None, ids)))
        texts = read_blobs(self._code.repo, blobs, MAX_FILE_BYTES) if blobs else []
        files = {blob: _by_wording(text) for blob, text in zip(blobs, texts, strict=True)}
        return [
            _line_of(target, files[blob].get(wording, [])) if blob else None
            for blob, (_, _, target, wording) in zip(ids, questions, strict=True)
        ]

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


def _by_wording(text: bytes) -> dict[int, list[tuple[int, bytes]]]:
    found: dict[int, list[tuple[int, bytes]]] = {}
    for number, line in enumerate(text.split(b"\n"), 1):
        found.setdefault(wording_of(line), []).append((number, line))
    return found


def _line_of(target: str, alike: list[tuple[int, bytes]]) -> int | None:
    word = target.rpartition(" ")[2]
    spellings = (word.encode(), link_destination(word).encode())
    return next((number for number, line in alike if any(s in line for s in spellings)), None)
