"""Guess what a section of an always-loaded file is for, from its heading."""

import re
from collections.abc import Sequence
from functools import lru_cache

from memgit.judge.lexicon import titles
from memgit.judge.lexicon.titles import Purpose
from memgit.text.dates import ISO_DAY
from memgit.text.patterns import lazy
from memgit.text.words import letter_words, spelt_words


def _singular(text: str) -> str:
    return " ".join(word.removesuffix("s") or word for word in letter_words(text))


@lru_cache(maxsize=1)
def _cues() -> list[tuple[str, Purpose]]:
    return [
        (f" {_singular(cue)} " if cue.isascii() else cue, kind)
        for kind, cues in titles.PURPOSES.items()
        for cue in cues
    ]


@lru_cache(maxsize=1024)
def purpose(heading: str) -> Purpose:
    """What a heading announces, whatever its case, emoji, numbering or remark in brackets."""
    words = _singular(re.split(r"(?<=\S)\s*[(（]", heading, maxsplit=1)[0])
    if words in titles.WHOLE:
        return titles.WHOLE[words]
    return next((kind for cue, kind in _cues() if cue in f" {words} "), "unknown")


def announces(heading: str, what: str) -> bool:
    """Whether a heading lists `findings` or `milestones`, which few files have a section for."""
    words = _singular(heading)
    return any(cue in words for cue in titles.OTHER.get(what, ()))


def purpose_under(headings: Sequence[str]) -> Purpose:
    """The purpose of text under nested headings, given outermost first.

    The innermost heading that says anything decides, so "Lessons > Docker" holds lessons.
    """
    known = (kind for kind in map(purpose, reversed(headings)) if kind != "unknown")
    return next(known, "unknown")


_WHEN = lazy(rf"(?i){ISO_DAY}|\d\d?:\d\d(?: ?UTC)?|\((?:[^()]*\d|manual|re-?run)[^()]*\)")
_ASIDE = lazy(r" ?\([^()]*\)")


def is_upkeep(headings: Sequence[str]) -> bool:
    """Whether the last of these nested headings belongs to an agent's own note of a flush.

    Skills append at any heading level, so most of what nests under such a note is not part of it.
    """
    if not headings or is_recap(headings[-1]):
        return False
    # "Fix the crash in memory flush" is about other work.
    if titles.UPKEEP().search(headings[-1]) and len(spelt_words(subject_of(headings[-1]))) <= 4:
        return True
    return bool(titles.UPKEEP_PART().match(headings[-1])) and is_upkeep(headings[:-1])


def is_recap(heading: str) -> bool:
    return heading.casefold().startswith("recap:")


def subject_of(heading: str) -> str:
    """A heading without its times, dates and run counts."""
    return " ".join(_ASIDE().sub("", _WHEN().sub("", heading)).split()).strip(" *—–|:-")


def remarks_in(heading: str) -> list[str]:
    """What a heading says in brackets, times and run counts aside."""
    return [aside.strip(" ()") for aside in _ASIDE().findall(_WHEN().sub("", heading))]


def without_times(heading: str) -> str:
    return _WHEN().sub("", heading)
