"""Samples of the code that commits changed, for a writer whom their messages tell too little."""

from collections.abc import Iterator, Mapping, Sequence
from operator import itemgetter

from memgit.phrasing import counted
from memgit.planning.briefing.page import cleaned, cut_alike, remark

ChangedFile = tuple[str, Sequence[str], Sequence[str]]
"""A path, the lines that were added to it, and those that were removed."""

_LEAST_TOKENS = 120
_CUT_REMARK_TOKENS = 10
_LONGEST_READ = 100_000  # characters, more than any excerpt shows


def excerpts(commits: Mapping[str, Sequence[ChangedFile]], room: int) -> dict[str, list[str]]:
    """By commit. Each commit's largest change goes into the room before any other's next."""
    ranked = [
        (rank, sha, what, lines)
        for sha, files in commits.items()
        for rank, (what, lines) in enumerate(sorted(_changes(files), key=lambda c: -len(c[1])))
    ]
    chosen = sorted(ranked, key=itemgetter(0))[: max(0, room) // _LEAST_TOKENS]
    texts = {(sha, what): _spelt(what, lines) for _, sha, what, lines in chosen}
    found: dict[str, list[str]] = {}
    for (sha, _), text in cut_alike(texts, room - _CUT_REMARK_TOKENS * len(texts)).items():
        found.setdefault(sha, []).append(text)
    return found


def _changes(files: Sequence[ChangedFile]) -> Iterator[tuple[str, Sequence[str]]]:
    for path, added, removed in files:
        for verb, lines in (("added to", added), ("removed from", removed)):
            if lines:
                yield f"{counted(len(lines), 'line')} {verb} {path}", lines


def _spelt(what: str, lines: Sequence[str]) -> str:
    """Without a diff's signs, which would hide a key's block from redaction and spoil a quote."""
    text = cleaned("\n".join(lines)[:_LONGEST_READ])
    worded = (line.strip() for line in text.split("\n") if any(map(str.isalnum, line)))
    return "\n".join([remark(cleaned(what)).strip(), *worded])
