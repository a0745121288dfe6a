"""Capitals that stress a word or open a label, and so mark no name."""

import re

from memgit.judge.lexicon.claims import STATE_OF
from memgit.judge.lexicon.topics import shop_talk
from memgit.verify.dictionary import is_common

_STRESSED = re.compile(r"(?<![\w$-])[A-Z]{4,}(?![\w-])")
_ACRONYM = re.compile(r"(?<![\w$-])([A-Z]{2,3})s?(?![\w-])")
_LABEL = re.compile(r"^\W*(?:[A-Za-z]+[ -]){1,3}[A-Za-z]+(?=\**:|\*\*)", re.MULTILINE)
_STRESSED_LABEL = re.compile(r"(?:^|(?<=^\*\*))[A-Z]{6,}(?=\**: )", re.MULTILINE)
_AFTER_DASH = re.compile(r"(?<=[—–;] )[A-Z][a-z]+\b(?! [A-Z])")
_CAPITALISED = re.compile(r"\b[A-Z][a-z]+\b")


def without_plain_capitals(text: str) -> str:
    """The text with `BLOCKED`, `API` and `**Standing Order**:` in lower case."""
    text = _STRESSED.sub(lambda at: at[0].lower() if _is_status(at[0].lower()) else at[0], text)
    text = _ACRONYM.sub(lambda at: at[0].lower() if at[1].lower() in shop_talk() else at[0], text)
    text = _STRESSED_LABEL.sub(_lowered_if_common, text)
    text = _LABEL.sub(lambda label: without_title_case(label[0]), text)
    return _AFTER_DASH.sub(_lowered_if_common, text)


def without_title_case(title: str) -> str:
    return _CAPITALISED.sub(_lowered_if_common, title)


def _is_status(word: str) -> bool:
    """Any other word in capitals may be a ticker or a constant."""
    return word in STATE_OF or (word.endswith(("ed", "ing")) and is_common([word]))


def _lowered_if_common(word: re.Match[str]) -> str:
    return word[0].lower() if is_common([word[0].lower()]) else word[0]
