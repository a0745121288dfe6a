"""The few shapes in which a log plainly asserts something. The rest is only asked about.

Each heading or bullet above a new value must name a run or use the entry's own words, which
`Staging` and `Next year` do not. Any hyphenated lower-case heading passes for a skill's name.
"""

import re
from itertools import takewhile

from memgit.judge import purpose
from memgit.judge.lexicon import log_lines
from memgit.judge.lexicon.claims import ONE_OF, RIVAL_OF, SCOPE_OF
from memgit.judge.lexicon.context import LABELS
from memgit.judge.lexicon.progress import CIRCUMSTANCE, UNFINISHED
from memgit.passes.flush.values import are_rivals, is_blank, is_status
from memgit.store.blocks import Entry
from memgit.text.labels import split_label
from memgit.text.patterns import lazy
from memgit.text.words import STOPWORDS, letter_words, terms

_TAG = r"(?i:s|del|strike|q|blockquote|details)(?:\s[^<>]{0,200})?>"
_SET_APART = lazy(
    rf"^\[[^xX]\]\s|^[>❌✗]|~~|<(?i:s|del|strike)>|(?:^<|</){_TAG}|<!--|[?？][*_)\s]*$"
)
_OPENS_OR_CLOSES = lazy(rf"<(/?){_TAG}")
_QUOTATION = lazy(r"[*_]*[\"“「][^\"“”「」]*[\"”」][*_.]*(?:$|\s[—–(-])")
_SKILL_NAME = lazy(r"[a-z][a-z0-9]*(?:[-_][a-z0-9]+)+")
_NAME = lazy(r"[^\W\d][\w.-]*(?:/[a-z][\w.-]+|(?: [A-Z][\w.-]*){0,2})")
_LONGEST_NAME = 3  # words
_LONGEST_STATUS = 5  # words


def is_plain(text: str) -> bool:
    """Whether a line is in its author's own voice: not quoted, struck out, unticked or asked."""
    prose = re.sub(r"`[^`]*`", "code", text)
    return not (_SET_APART().search(prose) or _QUOTATION().match(prose))


def tags_open_after(entry: Entry, depth: int) -> int:
    """How many HTML elements that quote, strike out or fold away text are still open."""
    if entry.kind == "code" or "<" not in entry.raw:
        return depth
    may_open = entry.raw.lstrip().startswith("<")  # further on, a tag is only spoken of
    for slash in _OPENS_OR_CLOSES().findall(re.sub(r"(?s)`[^`]*`|<!--.*?-->", "", entry.raw)):
        depth = max(0, depth - 1) if slash else depth + may_open
    return depth


def qualifies_neighbours(text: str, core: str, *, is_first: bool) -> bool:
    """Whether a line leaves open that the values beside it hold, or that they are ours.

    A field such as `Project: tides` does if the always-loaded file, `core`, lacks that name.
    """
    key, value = split_label(text)
    if is_blank(value):
        return False
    if (not key or key in log_lines.OF_A_RUN) and _is_bare_doubt(value):
        return True
    spelt = value.strip("`*. ")
    name = spelt.lower()
    if not key or key in log_lines.GENERIC_KEYS or not _NAME().fullmatch(spelt) or is_status(name):
        return False
    if value.isalpha() and value.islower() and not is_first:  # an ordinary word, as in `Trend: up`
        return False
    if "/" in name:  # A branch or a path is spelt like a repository.
        is_other_thing = key.split()[-1] in log_lines.GENERIC_KEYS | ONE_OF
    else:  # So is the new value of a recorded setting, where its form lets it be taken.
        is_other_thing = key in core and bool(name in RIVAL_OF or re.search(r"[`\d]|\.\w", value))
    return not (is_other_thing or re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-])", core))


def _is_bare_doubt(text: str) -> bool:
    """Such as "Not agreed" or "Awaiting approval from Ada", which name no matter of their own."""
    text = text.lstrip("*_(")
    doubt = UNFINISHED().match(text)
    if not doubt or len(text.split()) > _LONGEST_STATUS:
        return False
    if doubt[0].lower() == "no" or log_lines.EMPTY().match(text):  # a count of nought
        return False
    rest = UNFINISHED().sub("", text).lower().split()
    if doubt[0].lower().endswith("ed"):  # With an object, it reports other work: "Opened a PR".
        return not rest or bool(CIRCUMSTANCE().match(text, doubt.end()))
    return len(list(takewhile(lambda word: word not in STOPWORDS, rest))) <= 1


def environments_in(text: str) -> set[str]:
    """Those that a field such as `Target: staging` names."""
    key, value = split_label(text)
    scopes = scopes_in(value) if key and len(value.split()) <= 2 else ()
    return {word for word in scopes if SCOPE_OF[word][0] == SCOPE_OF["staging"][0]}


def scopes_in(text: str) -> set[str]:
    return {word for word in letter_words(text) if word in SCOPE_OF}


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
    if sets_aside(name) or not set(terms(" ".join(scopes_in(name)))) <= known:
        return False
    of_a_run = set(terms(" ".join(log_lines.OF_A_RUN)))
    if recurs or set(own) <= known | of_a_run:
        return True
    if own[-1] == "run":  # the word before it says what kind of run, and it may be no real one
        return are_rivals(name.split()[0], "daily")
    if _SKILL_NAME().fullmatch(name):
        return True
    is_name = len(own) == len(name.split()) <= _LONGEST_NAME and all(map(str.isalpha, own))
    return is_name and own[-1] in terms("check heartbeat")
