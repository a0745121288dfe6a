"""Whether a field holds a value, and whether by its form that may take an old one's place."""

import re
from collections import Counter
from collections.abc import Set

from memgit.judge import bare, read_claim
from memgit.judge.lexicon import log_lines
from memgit.judge.lexicon.claims import RIVAL_OF
from memgit.judge.lexicon.merit import ROUTINE
from memgit.passes.flush.revision import unstamped
from memgit.text.dates import MONTH
from memgit.text.labels import is_lessons_label, split_label
from memgit.text.patterns import lazy, vocabulary
from memgit.text.words import STOPWORDS, fold, letter_words, spelt_words, stem, terms

# Any mark but those that a plain value is spelt with.
_SIGN = lazy(r"[^\w\s.,;:%$/*'’。，：；-]|(?<!\w)-(?=\$?\d)|(?<=\d) ?- ?(?=\d)")
_FIGURE = lazy(rf"(?<![A-Za-z\d./_-])(?:(?i:{MONTH}) )?\d[\d.,:/-]*(?:[kKMB]\b)?")
_IDENTIFIER = lazy(r"[a-z][-._/]?\d|\w\.\w")
_JOINING = vocabulary("a an the of and")


def is_blank(value: str) -> bool:
    """Whether a field was left without content, as in `Lesson: none`."""
    if log_lines.BLANK().fullmatch(value):
        return True
    # "Nothing was learned in this run" goes on, but only about the log itself.
    opening = log_lines.BLANK().match(value)
    if not opening or not log_lines.EMPTY().match(value):
        return False
    rest = set(spelt_words(value[opening.end() :].lower())) - STOPWORDS - log_lines.OF_A_RUN
    return all(map(is_lessons_label, rest))


def keeps_its_shape(old: str, new: str) -> bool:
    """Whether `new` is `old` with another value, and no hedge, tense or remark beside it."""
    code = {span for text in (old, new) for span in re.findall(r"`([^`]+)`", text)}
    old, new = unstamped(bare(old)), unstamped(bare(new))
    (key, was), (new_key, now) = split_label(old), split_label(new)
    if is_blank(now) or set(_SIGN().findall(new)) - set(_SIGN().findall(old)):
        return False
    gained = Counter(letter_words(now)) - Counter(letter_words(was))
    if (gained.keys() & STOPWORDS) - _JOINING or read_claim(old).scopes != read_claim(new).scopes:
        return False
    if not (key or new_key):
        return True
    is_news = is_status(now) and not is_status(was)
    return terms(key) == terms(new_key) and not is_news and _are_of_a_kind(was, now, code)


def _are_of_a_kind(was: str, now: str, code: Set[str]) -> bool:
    """Whether two values differ only in figures, or in one word whose form shows what it is.

    A common word shows nothing: `fine` is spelt like `main`, and `Away` like `Ada`.
    """
    before, after = (Counter(_words_of(value)) for value in (was, now))
    lost, gained = list(before - after), list(after - before)
    if sorted(map(stem, map(fold, lost))) == sorted(map(stem, map(fold, gained))):
        return True
    if lost and gained and all(map(str.istitle, lost + gained)) and not _is_common(gained):
        return True
    if not len(lost) == len(gained) == 1:
        return False
    pair = (*lost, *gained)
    return (
        all(word in code or _IDENTIFIER().search(word) for word in pair)
        or all(read_claim(word).states for word in pair)
        or are_rivals(*pair)
    )


def _is_common(words: list[str]) -> bool:
    from memgit.verify.dictionary import is_common  # slow to load, and seldom needed here

    return is_common([word.lower() for word in words])


def _words_of(value: str) -> list[str]:
    """Its words as they are written, without the figures."""
    words = re.split(r"[\s,;，；。]+", _FIGURE().sub(" ", value))
    return [word.strip(".()") for word in words if any(map(str.isalpha, word))]


def is_status(value: str) -> bool:
    """Whether it says how a thing is doing, and not what it is."""
    if value[:1].isdigit():
        return False
    is_routine = log_lines.WENT_WELL().fullmatch(value) or ROUTINE().search(value)
    return bool(is_routine or read_claim(value).states)


def are_rivals(one: str, other: str) -> bool:
    first, second = (RIVAL_OF.get(value.lower().rstrip(".")) for value in (one, other))
    return bool(first and second and first[0] == second[0])
