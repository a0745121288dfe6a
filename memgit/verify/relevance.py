"""Whether a text has anything to do with its sources."""

import re
from collections.abc import Sequence

from memgit.text.patterns import UNSPACED
from memgit.text.words import is_unspaced, terms, width
from memgit.verify.days import blanked, days_in, possible_days_in
from memgit.verify.figures import figures_in
from memgit.verify.reading import found_in

# A text is about its sources if they hold this share of its words, and its quotes hold some.
_LEAST_SHARE_IN_SOURCES = 0.3
_LEAST_SHARE_IN_QUOTES = 0.15
# From this share on it retells the section, and a short quote only points there.
_RETELLS = 0.6
# So few words in common name a topic, and carry no claim unless they are much of the text.
_TOPIC_WORDS, _LEAST_SHARE_OF_TOPIC = 2, 0.4
_ROOT = 5


def is_unrelated(text: str, quotes: str, context: Sequence[str]) -> bool:
    quoted, known = _held(text, quotes), _held(text, quotes, *context)
    if _is_mostly_unspaced(text) != _is_mostly_unspaced(quotes) and any(quoted.values()):
        return False  # a translation keeps only names and figures
    in_quotes, in_sources = sum(quoted.values()), sum(known.values())
    if in_sources >= max(_RETELLS * len(known), 3):
        return False
    is_topic = in_quotes <= _TOPIC_WORDS and in_sources <= _TOPIC_WORDS + 1
    if is_topic and in_quotes < _LEAST_SHARE_OF_TOPIC * len(quoted) and len(_words(quotes)) > 4:
        return True
    enough = min(_LEAST_SHARE_IN_QUOTES * len(quoted), len(_words(quotes)) / 2, 3)
    return in_sources < _LEAST_SHARE_IN_SOURCES * len(known) or in_quotes < enough


def _held(text: str, *sources: str) -> dict[str, bool]:
    """Each word and figure of the text, and whether a source has it in some spelling."""
    days, theirs = days_in(text), found_in(sources, figures_in)
    figures = [figure for figure in figures_in(text) if not figure.is_plain_word]
    rest = blanked(text, [(d.start, d.end) for d in days] + [(f.start, f.end) for f in figures])
    words = set(found_in(sources, _words))
    held = {word: word in words for word in _words(rest)}
    held |= {figure.text: any(map(figure.is_spelling_of, theirs)) for figure in figures}
    # A day counts only in the text's favour, since it may be today.
    known_days = found_in(sources, possible_days_in) if days else []
    return held | {text[d.start : d.end]: True for d in days if any(map(d.agrees, known_days))}


def _words(text: str) -> set[str]:
    """A rewording keeps the start of "notification", and Chinese signs but seldom their pairs."""
    return {term[:_ROOT] for term in terms(re.sub(f"[{UNSPACED}]", r" \g<0> ", text))}


def _is_mostly_unspaced(text: str) -> bool:
    return is_unspaced(text) and width(text) > 1.2 * len(text)
