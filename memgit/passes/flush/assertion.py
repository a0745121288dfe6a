"""The few shapes in which a log plainly asserts something. The rest is only asked about.

A new value must have the old one's shape. Each heading or bullet above it must name a run or use
the entry's own words, which `Staging` and `Next year` do not. Any hyphenated lower-case heading
passes for a skill's name.
"""

import re
from collections import Counter
from collections.abc import Set

from memgit.judge import bare, purpose, read_claim
from memgit.judge.lexicon import log_lines
from memgit.judge.lexicon.claims import ONE_OF, RIVAL_OF, SCOPE_OF
from memgit.judge.lexicon.context import LABELS
from memgit.judge.lexicon.merit import ROUTINE
from memgit.judge.lexicon.progress import UNFINISHED
from memgit.passes.flush.revision import unstamped
from memgit.store.blocks import Entry
from memgit.text.labels import is_lessons_label, split_label
from memgit.text.patterns import lazy, vocabulary
from memgit.text.words import STOPWORDS, fold, letter_words, spelt_words, stem, terms

_TAG = r"(?i:s|del|strike|q|blockquote|details)(?:\s[^<>]{0,200})?>"
_SET_APART = lazy(
    rf"^\[[^xX]\]\s|^[>❌✗]|~~|<(?i:s|del|strike)>|(?:^<|</){_TAG}|<!--|[?？][*_)\s]*$"
)
_OPENS_OR_CLOSES = lazy(rf"<(/?){_TAG}")
_QUOTATION = lazy(r"[*_]*[\"“「][^\"“”「」]*[\"”」][*_.]*(?:$|\s[—–(-])")
_SKILL_NAME = lazy(r"[a-z][a-z0-9]*(?:[-_][a-z0-9]+)+")
_PROJECT = lazy(r"[A-Za-z][\w-]+/[a-z][\w-]+")
_LONGEST_NAME = 3  # words
# Any mark but those that a plain value is spelt with.
_SIGN = lazy(r"[^\w\s.,;:%$/*'’。，：；-]|(?<!\w)-(?=\$?\d)|(?<=\d) ?- ?(?=\d)")
_FIGURE = lazy(r"(?<![A-Za-z\d./_-])\d[\d.,:/-]*(?:[kKMB]\b)?")
_IDENTIFIER = lazy(r"[A-Za-z][-._/]?\d|\w\.\w|[a-z][A-Z]")
_JOINING = vocabulary("a an the of and")


def is_plain(text: str) -> bool:
    """Whether a line is in its author's own voice: not quoted, struck out, unticked or asked."""
    prose = re.sub(r"`[^`]*`", "code", text)
    return not (_SET_APART().search(prose) or _QUOTATION().match(prose))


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


def tags_open_after(entry: Entry, depth: int) -> int:
    """How many HTML elements that quote, strike out or fold away text are still open."""
    if entry.kind == "code" or "<" not in entry.raw:
        return depth
    may_open = entry.raw.lstrip().startswith("<")  # further on, a tag is only spoken of
    for slash in _OPENS_OR_CLOSES().findall(re.sub(r"(?s)`[^`]*`|<!--.*?-->", "", entry.raw)):
        depth = max(0, depth - 1) if slash else depth + may_open
    return depth


def other_project(text: str) -> str:
    """The `owner/name` in a field such as `Repo:`. A branch or a path is spelt alike."""
    key, value = split_label(text)
    found = _PROJECT().fullmatch(value.strip("`*. "))
    is_other_thing = not key or key.split()[-1] in log_lines.GENERIC_KEYS | ONE_OF
    return found[0] if found and not is_other_thing else ""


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
    if recurs or set(own) <= known | of_a_run:
        return True
    if own[-1] == "run":  # the word before it says what kind of run, and it may be no real one
        return _are_rivals(name.split()[0], "daily")
    if _SKILL_NAME().fullmatch(name):
        return True
    is_name = len(own) == len(name.split()) <= _LONGEST_NAME and all(map(str.isalpha, own))
    return is_name and own[-1] in terms("check heartbeat")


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
    is_news = _is_status(now) and not _is_status(was)
    return terms(key) == terms(new_key) and not is_news and _are_of_a_kind(was, now, code)


def _are_of_a_kind(was: str, now: str, code: Set[str]) -> bool:
    """Whether two values differ only in figures, or in one word whose form shows what it is.

    A bare word shows nothing: `fine` is spelt like `main`, and `Away` like `Ada`.
    """
    before, after = (Counter(_words_of(value)) for value in (was, now))
    lost, gained = list(before - after), list(after - before)
    if sorted(map(stem, map(fold, lost))) == sorted(map(stem, map(fold, gained))):
        return True
    if not len(lost) == len(gained) == 1:
        return False
    pair = (*lost, *gained)
    return (
        all(word in code or _IDENTIFIER().search(word) for word in pair)
        or all(read_claim(word).states for word in pair)
        or _are_rivals(*pair)
    )


def _words_of(value: str) -> list[str]:
    """Its words as they are written, without the figures."""
    words = re.split(r"[\s,;，；。]+", _FIGURE().sub(" ", value))
    return [word.strip(".()") for word in words if any(map(str.isalpha, word))]


def _is_status(value: str) -> bool:
    """Whether it says how a thing is doing, and not what it is."""
    if value[:1].isdigit():
        return False
    is_routine = log_lines.WENT_WELL().fullmatch(value) or ROUTINE().search(value)
    return bool(is_routine or read_claim(value).states)


def _are_rivals(one: str, other: str) -> bool:
    first, second = (RIVAL_OF.get(value.lower().rstrip(".")) for value in (one, other))
    return bool(first and second and first[0] == second[0])
