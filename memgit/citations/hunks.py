"""Which parts of a change to code bear on an entry that cites it."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

from memgit.text.dates import ISO_DAY
from memgit.text.words import terms

_MOST_HUNKS = 3
_LONGEST_HUNK = 20_000
_SHORT_HUNK = 2000
_LOST_WEIGHT = 3
_FIGURE = r"\b\d+(?:\.\d+)*"
_PATH = r"[\w.-]{0,100}/[\w./-]*|[\w-]{1,100}\.[a-z]{1,4}\b(?!\()"
_SPECIFIC = r"\d+(?:\.\d+)*|[A-Za-z_]\w{2,}"


class Bearing(NamedTuple):
    score: int
    """0 where the changed lines share no word with the entry."""
    lost: list[str]
    """The entry's figures and code words that the change takes out."""
    hunks: list[str]
    """The closest first."""


def bearing(entry: str, hunks: Iterable[str]) -> Bearing:
    said = re.sub(_PATH, " ", entry)
    words = _words(said)
    code = " ".join(re.findall(r"`([^`]*)`", said))
    specifics = {*re.findall(_SPECIFIC, code), *re.findall(_FIGURE, re.sub(ISO_DAY, " ", said))}
    scored = []
    for hunk in hunks:
        removed, added = (_lines(hunk[:_LONGEST_HUNK], sign) for sign in "-+")
        lost = specifics & set(re.findall(_SPECIFIC, removed)) - set(re.findall(_SPECIFIC, added))
        if len(removed) > _SHORT_HUNK:  # Any small number stands somewhere in a long text.
            lost = {each for each in lost if not each.isdigit()}
        shared = words & _words(f"{removed} {added}")
        scored.append((len(shared) + _LOST_WEIGHT * len(lost), sorted(lost), hunk))
    best = sorted(scored, key=lambda each: -each[0])[:_MOST_HUNKS]
    best = [each for each in best if each[0]] or best[:1]
    score, gone, _ = best[0] if best else (0, [], "")
    return Bearing(score, gone, [hunk for _, _, hunk in best])


def _lines(hunk: str, sign: str) -> str:
    return "\n".join(line[1:] for line in hunk.split("\n") if line.startswith(sign))


def _words(text: str) -> set[str]:
    return set(terms(re.sub(r"_|(?<=[a-z])(?=[A-Z])", " ", text)))
