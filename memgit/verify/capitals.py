"""Capitals that stress a word or open a label, and so mark no name."""

import re

from memgit.judge.lexicon.claims import STATE_OF
from memgit.judge.lexicon.topics import shop_talk
from memgit.verify.days import blanked
from memgit.verify.dictionary import is_common

_STRESSED = re.compile(r"(?<![\w$-])[A-Z]{4,}(?![\w-])")
_ACRONYM = re.compile(r"(?<![\w$-])([A-Z]{2,3})s?(?![\w-])")
_LABEL = re.compile(r"^\W*(?:[A-Za-z]+[ -]){1,3}[A-Za-z]+(?=\**:|\*\*)", re.MULTILINE)
_STRESSED_LABEL = re.compile(r"(?:^|(?<=^\*\*))[A-Z]{6,}(?=\**: )", re.MULTILINE)
_AFTER_DASH = re.compile(r"(?<=[—–;] )[A-Z][a-z]+\b(?! [A-Z])")
_CAPITALISED = re.compile(r"\b[A-Z][a-z]+\b")
_OPENER = re.compile(r"(?:^|[.!?:|\n])[\s*_>#+\"“(¿¡-]{0,12}([^\W\d_]{2,})(?=\**[,:]? (\S+))")
_WORD = re.compile(r"(?<![\w`/.@-])[^\W\d_A-Z]{3,}(?![\w`/-])")
_ROOT, _ENDING, _LEAST_WORDS = 5, 3, 2


def without_plain_capitals(text: str) -> str:
    """The text with `BLOCKED`, `API` and `**Standing Order**:` in lower case."""
    text = _STRESSED.sub(lambda at: at[0].lower() if _is_status(at[0].lower()) else at[0], text)
    text = _ACRONYM.sub(lambda at: at[0].lower() if at[1].lower() in shop_talk() else at[0], text)
    text = _STRESSED_LABEL.sub(_lowered_if_common, text)
    text = _LABEL.sub(lambda label: without_title_case(label[0]), text)
    return _AFTER_DASH.sub(_lowered_if_common, text)


def without_foreign_openers(text: str, source: str) -> str:
    """A text that is not English, less each first word of a sentence that is formed like a word.

    With no dictionary, that is one that starts or ends as the source's words in lower case do.
    """
    if not is_foreign(text):
        return text
    words = _foreign_words(text) | _foreign_words(source)
    openers = (at for at in _OPENER.finditer(text) if _is_plain(at[1], at[2], words, source))
    return blanked(text, [at.span(1) for at in openers])


def is_foreign(text: str) -> bool:
    return len(_foreign_words(text)) >= max(_LEAST_WORDS, len(_lower_words(text)) / 2)


def _lower_words(text: str) -> set[str]:
    return set(filter(str.islower, _WORD.findall(text)))


def _foreign_words(text: str) -> set[str]:
    return {word for word in _lower_words(text) if not is_common([word])}


def _is_plain(opener: str, following: str, words: set[str], source: str) -> bool:
    if not opener.istitle() or following.istitle():
        return False
    # It may have taken the place of another name.
    for before in re.findall(rf"\b([A-Z]\w+)\W+{re.escape(following)}(?!\w)", source):
        if len(following) > _ENDING and before.lower() not in words:
            return False
    word = opener.lower()
    if any(other[:_ROOT] == word[:_ROOT] for other in words):
        return True
    # Names end as words do, but a name is mostly followed by its verb, which is longer.
    if following.isalpha() and len(following) >= _ENDING:
        return False
    return sum(other[1:].endswith(word[-_ENDING:]) for other in words) >= _LEAST_WORDS


def without_title_case(title: str) -> str:
    return _CAPITALISED.sub(_lowered_if_common, title)


def _is_status(word: str) -> bool:
    """Any other word in capitals may be a ticker or a constant."""
    return word in STATE_OF or (word.endswith(("ed", "ing")) and is_common([word]))


def _lowered_if_common(word: re.Match[str]) -> str:
    return word[0].lower() if is_common([word[0].lower()]) else word[0]
