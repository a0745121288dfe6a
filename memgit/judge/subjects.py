"""Telling subjects apart: the evidence that two claims cannot be about one thing."""

from memgit.judge.claim import VALUE_KINDS, Claim, Token, is_content
from memgit.judge.thresholds import LONGEST_NUMBERED_SUBJECT, SAME_ROW_TITLE
from memgit.judge.verdict import Verdict
from memgit.text.words import share


def clash(old: frozenset[str], new: frozenset[str]) -> bool:
    """Whether both name something, and nothing in common."""
    return bool(old and new and old.isdisjoint(new))


def _subject_values(claim: Claim) -> frozenset[str]:
    """The numbers that say which thing is meant, as in "worker 2" but not in "at 90%"."""
    if len(claim.subject) > LONGEST_NUMBERED_SUBJECT:
        return frozenset()
    pairs = zip((None, *claim.written), claim.written[: 2 * len(claim.subject)], strict=False)
    return frozenset(
        token.key
        for before, token in pairs
        if token.kind in VALUE_KINDS and not (before and before.kind == "stop")
    ).intersection(claim.subject)


def apart(old: Claim, new: Claim) -> str:
    """Why the two cannot be about one thing, however alike they look; or ""."""
    for family in sorted({family for family, _ in old.scopes}):
        ours, theirs = (frozenset(s for f, s in c.scopes if f == family) for c in (old, new))
        if clash(ours, theirs):
            return f"one is about {min(ours)}, the other about {min(theirs)}"
    if clash(old.files, new.files):
        return "they name files of different days"
    if old.day and new.day:
        if old.day != new.day:
            return "records of different days"
        if old.cells and new.cells:
            title, other = old.cells[0], new.cells[0]
            if max(share(title, other), share(other, title)) < SAME_ROW_TITLE:
                return "rows with different titles"
    ours, theirs = _subject_values(old), _subject_values(new)
    if clash(ours, theirs) and not old.cells:
        kind_of_thing = set(old.subject) - ours, set(new.subject) - theirs
        if kind_of_thing[0] == kind_of_thing[1] or kind_of_thing[0] & kind_of_thing[1]:
            return "their subjects have different numbers"
    return ""


def _phrase(claim: Claim) -> list[Token]:
    """What stands between a label's mark and the next one."""
    marks = [at for at, token in enumerate(claim.written) if token.kind == "mark"]
    if claim.link != "label" or not marks:
        return []
    return list(filter(is_content, claim.written[marks[0] : marks[1] if marks[1:] else None]))


def _keys(tokens: list[Token], *kinds: str) -> frozenset[str]:
    return frozenset(token.key for token in tokens if token.kind in kinds)


def second_look(old: Claim, new: Claim, update: Verdict) -> Verdict:
    """An update under one label, checked for a subject that only follows the label.

    "P1: importer — 3 failures", "Timeout (uploads): 30" and "Goal: reach 500 stars" each name one
    of many things that the label may head.
    """
    ours, theirs = _phrase(old), _phrase(new)
    if not ours or not theirs or old.subject != new.subject:
        return update
    two_things = Verdict("distinct", False, "one label over two different things")
    says_more = all(
        len(c.tokens) > len(c.subject) + len(p) for c, p in ((old, ours), (new, theirs))
    )
    words, other_words = _keys(ours, "word", "name"), _keys(theirs, "word", "name")
    marks = [token.key for token in old.written if token.kind == "mark"]
    is_slot = len(old.words.intersection(old.subject)) < 2 or marks[:2] == ["(", ":"]
    if is_slot and says_more and len(ours) <= 4 and words - other_words and other_words - words:
        return two_things
    values, other_values = _keys(ours, *VALUE_KINDS), _keys(theirs, *VALUE_KINDS)
    if len(old.subject) == 1 and len(words) > 1 and ours[0].kind not in VALUE_KINDS:
        if clash(values, other_values):
            return two_things
        return update._replace(sure=update.sure and values <= other_values)
    dated = ours[0].kind == "date" and ours[0].key != theirs[0].key
    if dated and (says_more or len(ours) > 2 or marks[0] == "("):
        return update._replace(sure=False)  # each may be the record of its own day
    return update
