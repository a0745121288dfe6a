"""Whether two standing entries repeat or contradict each other.

`relate` compares an entry with a later one that is known to bear on it. These two meet by chance,
anywhere in a store, so the bar is higher and the headings above them count.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from rapidfuzz import fuzz

from memgit.judge import lookalike
from memgit.judge.claim import VALUE_KINDS, Claim, read_claim
from memgit.judge.headings import purpose
from memgit.judge.lexicon import claims
from memgit.judge.relation import relate
from memgit.judge.thresholds import FIELD_OF_A_FORM, ONE_WORD_TELLS_UP_TO

Place = Sequence[str]
"""A file's name, then the headings above an entry."""

_ALIKE = 80
_SERIAL = r"(?:(?<=[A-Za-z_/])|(?<=[A-Za-z]-))\d+"
_LONGEST_VALUE = 2  # in common words


def _size(claim: Claim) -> float:
    return (
        sum(0.5 if word >= "\u0e00" else 1 for word in claim.words)
        + len(claim.values)
        + claim.negated
    )


def _is_placeholder(text: str) -> bool:
    return text[:1] + text[-1:] in ("[]", "<>", "{}") and "]" not in text[:-1]


def _is_bare_name(text: str) -> bool:
    """Whether it is only a path, an address or an identifier: an item, and no statement."""
    return bool(re.fullmatch(r"[!-9;-<>-~]+|\w+://\S+", text))


def _quoted(text: str) -> set[str]:
    return set(text.split("`")[1::2])


def _about_different_things(here: Place, there: Place) -> bool:
    """Whether the headings supply two subjects: staging and production, or March and April."""
    ours, theirs = (
        read_claim(" / ".join(title for title in one if title not in other))
        for one, other in ((here, there), (there, here))
    )
    scopes = {family for family, _ in ours.scopes - theirs.scopes}
    if any(family in scopes for family, _ in theirs.scopes - ours.scopes):
        return True
    return bool(ours.values - theirs.values and theirs.values - ours.values) and bool(
        ours.of_kind("date", "id") or ours.words & theirs.words
    )


def repeats(first: str, second: str, here: Place, there: Place) -> bool:
    """Whether one entry is a copy of the other, or nearly."""
    if here != there and _is_bare_name(first):
        return False
    if _quoted(first) - _quoted(second) and _quoted(second) - _quoted(first):
        return False  # each speaks of its own file or command
    one, other = read_claim(first), read_claim(second)
    # The further apart, the more words it takes to rule out chance.
    fewest = 2 if here == there else 3 if here[0] == there[0] else 4
    if _is_placeholder(first) or (
        _size(one) < FIELD_OF_A_FORM and _are_fields_of_a_form(one, here, there)
    ):
        return False
    if min(_size(one), _size(other)) < fewest:
        return False
    if (one.values, one.negated, one.states) != (other.values, other.negated, other.states):
        return False
    keys = [[token.key for token in claim.tokens] for claim in (one, other)]
    if keys[0] != keys[1]:
        if one.cells:  # a ledger's rows are alike by design
            return False
        # One word put for another may be the whole point of having both.
        if (
            one.words - other.words
            and other.words - one.words
            and _size(one) < ONE_WORD_TELLS_UP_TO
        ):
            return False
        if fuzz.ratio(sorted(keys[0]), sorted(keys[1]), score_cutoff=_ALIKE) == 0:
            return False
    if _about_different_things(here, there):
        return False
    return "same" in (relate(first, second).kind, relate(second, first).kind)


def _are_fields_of_a_form(claim: Claim, here: Place, there: Place) -> bool:
    """Whether `Label: value` takes its subject from where it stands."""
    if claim.link != "label" or here == there:
        return False
    signs = "".join(claim.subject)
    if len(claim.subject) < 2 or (not signs.isascii() and len(signs) < 5):
        return True
    siblings = here[:-1] == there[:-1] and len(here) > 1
    return siblings and purpose(here[-1]) == purpose(there[-1]) == "unknown"


def _is_command(claim: Claim) -> bool:
    """Whether the verb disagrees with the word before it, as that of `npm run build` does."""
    for before, word in pairwise(token.word for token in claim.written):
        if claim.link == "verb" and word in claims.VERBS:
            return word.isascii() and not word.endswith(("s", "ed")) and not before.endswith("s")
    return False


def _opening_code(text: str) -> str:
    return text.split("`")[1] if text.lstrip("*").startswith("`") else ""


def _differ_in_a_value(one: Claim, other: Claim, exact: bool) -> bool:
    """Whether the difference is a figure, a state or a short name. Two wordings may both hold."""
    changes = lookalike.differences(one, other)
    worded = [c for c in changes if not c.only(*VALUE_KINDS, "state", "negation")]
    if not worded:
        return True
    if exact and not all(change.only("name", *VALUE_KINDS) for change in worded):
        return False
    sides = ([t for c in worded for t in c.old], [t for c in worded for t in c.new])
    return all(sum(token.kind == "word" for token in side) <= _LONGEST_VALUE for side in sides)


def contradict(first: str, second: str, here: Place, there: Place, *, exact: bool = False) -> bool:
    """Whether two short statements give one subject different values.

    With `exact`, common words are no values: only figures, states and names are.
    """
    one, other = read_claim(first), read_claim(second)
    if one.is_record or other.is_record or not one.tokens or not other.tokens:
        return False
    if _about_different_things(here, there) or _are_fields_of_a_form(one, here, there):
        return False
    if _is_placeholder(first) or not lookalike.compare(one, other):
        return False
    if _is_bare_name(first) or ("," in first and sorted(one.tokens) == sorted(other.tokens)):
        return False  # items of a list, or one list in two orders
    if here != there and not one.link and re.search(r"[<>≤≥] ?\d", first):
        return False  # each stage of a plan sets its own bound
    if one.link in ("", "many") and re.sub(_SERIAL, "", first) == re.sub(_SERIAL, "", second):
        return False  # `sheet1.csv` and `sheet2.csv` are two things
    if _is_command(one) or not _differ_in_a_value(one, other, exact):
        return False
    if len({_opening_code(first), _opening_code(second)} - {""}) == 2 and one.words != other.words:
        return False  # each describes its own command or file
    if not one.link and len(one.tokens) < 3 and one.values:
        return False  # "Step 1" and "Step 2"
    described = len(one.tokens) - len(one.subject) > 3 and one.words != other.words
    if one.link == "label" and described:
        return False  # two descriptions may both be true
    verdict = relate(first, second)
    if one.link == "many" and not verdict.sure and not lookalike.choose_rivals(one, other):
        return False  # it may support this version and that one
    return verdict.kind == relate(second, first).kind == "update"
