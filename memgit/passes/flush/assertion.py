"""The few shapes in which a log plainly asserts something. The rest is only asked about.

A new value must have the old one's shape. Each heading or bullet above it must name a run or use
the entry's own words, which `Staging` and `Next year` do not. Any hyphenated lower-case heading
passes for a skill's name.
"""

import re
from collections import Counter

from memgit.judge import bare, purpose, read_claim
from memgit.judge.lexicon import log_lines
from memgit.judge.lexicon.claims import SCOPE_OF
from memgit.judge.lexicon.context import LABELS
from memgit.judge.lexicon.progress import UNFINISHED
from memgit.passes.flush.revision import unstamped
from memgit.text.labels import split_label
from memgit.text.patterns import lazy, vocabulary
from memgit.text.words import STOPWORDS, letter_words, spelt_words, terms

_SET_APART = lazy(r"^\[[^xX]\]\s|^[>❌✗]|~~|<(?:s|del|strike)>|<!--|[?？][*_)\s]*$")
_QUOTATION = lazy(r"[*_]*[\"“「][^\"“”「」]*[\"”」][*_.]*(?:$|\s[—–(-])")
_SKILL_NAME = lazy(r"[a-z][a-z0-9]*(?:[-_][a-z0-9]+)+")
_LONGEST_NAME = 3  # words
# Any mark but those that a plain value is spelt with.
_SIGN = lazy(r"[^\w\s.,;:%$/*'’。，：；-]|(?<!\w)-(?=\$?\d)|(?<=\d) ?- ?(?=\d)")
_JOINING = vocabulary("a an the of and")


def is_plain(text: str) -> bool:
    """Whether a line is in its author's own voice: not quoted, struck out, unticked or asked."""
    prose = re.sub(r"`[^`]*`", "code", text)
    return not (_SET_APART().search(prose) or _QUOTATION().match(prose))


def is_blank(value: str) -> bool:
    """Whether a field was left without content, as in `Lesson: none`."""
    return bool(log_lines.BLANK().fullmatch(value))


def disowns(frame: str) -> bool:
    """Whether a heading or a parent bullet makes even a lesson under it a mere supposition."""
    words = re.sub(r"[-_]", " ", frame).casefold()
    is_title = len(words.split()) <= _LONGEST_NAME
    return (
        not is_plain(frame)
        or bool(log_lines.SUPPOSES().match(words))
        or (is_title and bool(LABELS["aside"]().search(words)))
    )


def sets_aside(frame: str) -> bool:
    """Whether it leaves open that a value under it holds, or that the work under it is done."""
    words = re.sub(r"[-_]", " ", frame).casefold()
    return disowns(frame) or purpose(frame) == "priorities" or bool(UNFINISHED().search(words))


def is_neutral(name: str, entry: str, *, recurs: bool) -> bool:
    """Whether a heading only names the run that logged a value, or what `entry` is about.

    `recurs` says that earlier logs have the heading too, as they do for a scheduled skill.
    """
    own, known = terms(name), set(terms(entry))
    scopes = {word for word in letter_words(name) if word in SCOPE_OF}
    if sets_aside(name) or not set(terms(" ".join(scopes))) <= known:
        return False
    of_a_run = set(terms(" ".join(log_lines.OF_A_RUN)))
    if recurs or set(own) <= known | of_a_run or _SKILL_NAME().fullmatch(name):
        return True
    is_name = len(own) == len(name.split()) <= _LONGEST_NAME and all(map(str.isalpha, own))
    return is_name and own[-1] in terms("run check heartbeat")


def keeps_its_shape(old: str, new: str) -> bool:
    """Whether `new` is `old` with another value, and no hedge, tense or remark beside it."""
    old, new = unstamped(bare(old)), unstamped(bare(new))
    (key, was), (new_key, now) = split_label(old), split_label(new)
    if is_blank(now) or set(_SIGN().findall(new)) - set(_SIGN().findall(old)):
        return False
    before, after = (Counter(letter_words(value)) for value in (was, now))
    if ((after - before).keys() & STOPWORDS) - _JOINING or read_claim(old).scopes != read_claim(
        new
    ).scopes:
        return False
    if not new_key:
        return True
    gained, lost = (after - before).total(), (before - after).total()
    is_name = all(word[0].isupper() for word in spelt_words(now) if not word.isdigit()) and lost > 0
    return terms(key) == terms(new_key) and (gained <= lost or is_name)
