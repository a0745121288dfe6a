"""Which part of an entry a newer statement changes, and how the entry reads afterwards."""

import re
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from memgit.judge import bare, read_claim, relate
from memgit.judge.lexicon import log_lines
from memgit.passes.flush.facts import facts_in, is_generic_key
from memgit.text import words
from memgit.text.dates import ISO_DAY
from memgit.text.labels import split_label
from memgit.text.patterns import lazy
from memgit.text.words import terms

_STAMP = lazy(rf"(?i),? ?\(?\bas of ({ISO_DAY})\)?")
_TRAILER = lazy(
    r"(?i)(?:(?:\s(?:—|→)|\ssee|(?<=[.。)]))\s?"
    r"(?:\[\[[^\[\]]{1,120}\]\]|\[[^\[\]]{1,120}\]\([^()\s]{1,200}\)|`[^`\s]{1,200}\.md`)\.?"
    r"|\s?<!--[^<>]{0,200}-->){1,3}$"
)
_STOPS = ".。"


class Revision(NamedTuple):
    """`text` is the whole entry after the change, and `outdated` the part of it that goes."""

    text: str
    outdated: str
    sure: bool
    rest: bool
    """Whether both texts also say things that the other does not."""


def as_of(text: str) -> str:
    """The latest `as of` date in a text, in ISO form, or ""."""
    return max(_STAMP().findall(text), default="")


def stamped(text: str, day: date | None) -> str:
    """The text with `(as of DAY)` before its full stop, unless it says when it held."""
    if day is None or "as of" in text.lower():
        return text
    body = text.rstrip(f"{_STOPS}:：")
    return f"{body} (as of {day}){text[len(body) :]}"


def unstamped(text: str) -> str:
    return _STAMP().sub("", text)


def split_trailer(text: str) -> tuple[str, str]:
    """An entry, and the pointers and comments that close it."""
    found = _TRAILER().search(text, max(0, len(text) - 400))
    return (text[: found.start()], found[0]) if found and found.start() else (text, "")


def in_place_of(old: str, new: str, day: date | None) -> str:
    """`new`, under the label of `old` as that is spelt, with the same ending."""
    old, trailer = split_trailer(old)
    (old_label, old_value), (label, value) = split_label(old), split_label(new)
    if label and label == old_label and old[: len(old) - len(old_value)].count("**") % 2 == 0:
        new = old[: len(old) - len(old_value)] + value
    ending = old[-1] if old[-1] in _STOPS else ""
    return stamped(new.rstrip(_STOPS) + ending, day) + trailer


def revise(old: str, new: str, day: date | None, *, keep_rest: bool) -> Revision | None:
    """Replace only the facts of `old` that `new` updates.

    With `keep_rest`, what else `new` says comes along.
    """
    body, trailer = split_trailer(old)
    olds, news = facts_in(body)[:20], facts_in(new)[:20]
    if len(olds) == len(news) == 1:
        return None
    subject = split_label(body)[0]
    matches: dict[str, tuple[str, bool]] = {}
    rest = []
    for fact in news:
        verdicts = [(part, relate(unstamped(part), fact)) for part in olds]
        if subject and all(verdict.kind == "distinct" for _, verdict in verdicts[1:]):
            verdicts += [(part, relate(f"{subject} {part}", fact)) for part in olds[1:]]
        if any(verdict.kind == "same" and verdict.sure for _, verdict in verdicts):
            continue
        updated = [(part, verdict.sure) for part, verdict in verdicts if verdict.kind == "update"]
        updated = [pair for pair in updated if pair[1]] or updated
        if updated and updated[0][0] not in matches:
            part, sure = updated[0]
            vague = part != olds[0] and is_generic_key(split_label(fact)[0])
            matches[part] = fact, sure and len(updated) == 1 and not vague
        else:
            rest.append(fact)
    if not matches:
        return None
    diverge = bool(rest) and len(matches) < len(olds)
    for part, (fact, _) in matches.items():
        if keep_rest and rest:
            fact = new if len(matches) == 1 else "; ".join([fact.rstrip(_STOPS), *rest])
            rest = []
        if subject and part != olds[0] and fact.casefold().startswith(subject):
            fact = fact[len(subject) :].lstrip(":：*, ") or fact
        body = body.replace(part, in_place_of(part, fact, day), 1)
    sure = all(sure for _, sure in matches.values())
    return Revision(body + trailer, "; ".join(matches), sure, diverge)


def changes_remedy(old: str, new: str) -> bool:
    """Whether both name one trouble, and then give different advice of one form."""
    if old[:12].casefold() != new[:12].casefold():
        return False
    olds, news = (
        re.split(log_lines.BEFORE_REMEDY(), split_trailer(text)[0]) for text in (old, new)
    )
    if not len(olds) == len(news) == 2 or wording(olds[0]) != wording(news[0]):
        return False
    return is_one_fact(olds[1]) and relate(olds[1], news[1])[:2] != ("same", True)


def are_comparable(old: str, new: str) -> bool:
    """Whether `new` could be a later reading of `old`: under one key, a value of the same sort."""
    (old_key, before), (key, after) = (split_label(bare(text)) for text in (old, new))
    if not (old_key and key):
        return True
    if terms(old_key) != terms(key):
        return not is_one_fact(old) or set(terms(key)) == set(terms(old_key))
    return _is_figure(before) == _is_figure(after) or bool(
        read_claim(after).states or read_claim(before).states
    )


def _is_figure(value: str) -> bool:
    return any(map(str.isdigit, unstamped(value)))


def is_one_fact(text: str) -> bool:
    return len(facts_in(split_trailer(text)[0])) <= 1


def share_subject(old: str, new: str) -> bool:
    """Whether two statements open with the same subject, and one that names something."""
    subject = read_claim(old).subject
    return bool(subject) and subject == read_claim(new).subject


def needs_context(text: str) -> bool:
    """Whether a statement, like `Status: done`, is about whatever its heading names."""
    key = split_label(bare(text))[0]
    return is_generic_key(key) or key in log_lines.ABOUT_ITS_FILE


def share_context(headings: Sequence[str], other: str) -> bool:
    """Whether `other` has half of what one of the headings names."""
    theirs, vague = set(terms(other)), set(terms(log_lines.VAGUE))
    names = ({term for term in terms(h) if not term.isdigit()} - vague for h in headings)
    return any(name and 2 * len(name & theirs) >= len(name) for name in names)


def says_little_more(old: str, new: str) -> bool:
    """Whether `old` has all the figures of `new`, and about half of its words."""
    before, after = read_claim(old), read_claim(new)
    shared = len(before.words & after.words)
    return after.values <= before.values and shared >= (0.4 if after.values else 0.55) * len(
        after.words
    )


def is_rewording(old: str, new: str) -> bool:
    """Whether one text is the other with a value changed, more than a further remark on it."""
    before, after = read_claim(old).words, read_claim(new).words
    return fills_one_slot(old, new) or len(before & after) >= 0.6 * min(len(before), len(after))


def fills_one_slot(old: str, new: str) -> bool:
    """Whether both open alike, with one subject and verb or one trouble, and end differently."""
    before, after = read_claim(old), read_claim(new)
    is_one_slot = share_subject(old, new) and before.link == after.link != "many"
    if is_one_slot and (before.link == "label" or _opening(old) == _opening(new)):
        return True
    return changes_remedy(old, new)


def _opening(text: str) -> list[str]:
    """The subject and its verb."""
    claim = read_claim(text)
    keys = [token.key for token in claim.written if token.word not in ("the", "a", "an")]
    return keys[: len(claim.subject) + 1]


def wording(text: str) -> str:
    """A text's words and figures alone, without stamp or pointer."""
    return words.wording(unstamped(split_trailer(text)[0]))
