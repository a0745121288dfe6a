"""A text that affirms what its source denies, or denies what it affirms.

Each word is aligned with the place in the source that it most likely came from. Where only one of
the two is denied, the text is turned round, unless grammar leaves another way to read them.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from memgit.verify.clauses import AUXILIARIES, Clause, Word, clauses_in, sources_of

# What makes two places alike, beside 1 for each word that their clauses share.
_IN_SENTENCE, _ADJACENT, _QUOTED, _NOT_ITS_OPPOSITE = 0.25, 0.5, 1, 2.5
_AS_LIKELY = 0.5
# Clauses resemble each other by chance in a long text and outside the quotes.
# There only an echo counts.
_MANY_CLAUSES = 12
_ECHO = 0.6
_REACH = 20


class _Use(NamedTuple):
    word: Word
    clause: Clause
    before: list[Word]
    after: list[Word]

    def likeness(self, source: "_Use") -> float:
        ours, theirs = self.clause, source.clause
        shared = (ours.keys | ours.implied) & (theirs.keys | theirs.implied)
        sides = (self.before[-1:], source.before[-1:]), (self.after[:1], source.after[:1])
        spelling = _NOT_ITS_OPPOSITE if self.word.has_opposite else _IN_SENTENCE
        return (
            len(shared)
            + _IN_SENTENCE * len((ours.sentence & theirs.sentence) - shared)
            + _ADJACENT * sum(one[0].key == other[0].key for one, other in sides if one and other)
            + _QUOTED * theirs.is_quoted
            + spelling * (self.word.spelt == source.word.spelt)
        )


def turned_negation(text: str, quotes: str, context: Sequence[str]) -> str | None:
    """Where the text says the opposite of its source, in a sentence."""
    uses = list(_uses(clauses_in(text)))
    is_long = sum(not use.before for use in uses) > _MANY_CLAUSES
    written, sources = _by_key(uses), _by_key(_uses(sources_of(quotes, context)))
    for ours in uses:
        theirs = _opposed(ours, sources[ours.word.key])
        # The text may use the word twice, and keep the source's sense in the other place.
        if not theirs or not _opposed(theirs, written[ours.word.key]):
            continue
        if _is_said_both_ways(theirs, sources):
            continue
        needs_echo = is_long or not theirs.clause.is_quoted
        if _retells(ours, theirs, needs_echo) and _contradicts(ours, theirs):
            return (
                f'"{ours.clause.excerpt(ours.word)}" turns round the negation at '
                f'`{ours.word.spelt}`: its source says "{theirs.clause.excerpt(theirs.word)}"'
            )
    return None


def _uses(clauses: Iterable[Clause]) -> Iterator[_Use]:
    for clause in clauses:
        words = clause.words
        for at, word in enumerate(words):
            yield _Use(word, clause, words[max(0, at - _REACH) : at], words[at + 1 : at + _REACH])


def _by_key(uses: Iterable[_Use]) -> defaultdict[str, list[_Use]]:
    found = defaultdict(list)
    for use in uses:
        found[use.word.key].append(use)
    return found


def _opposed(use: _Use, others: list[_Use]) -> _Use | None:
    """The likeliest other use of its word, if that has the opposite sense and no close rival."""
    opposed = [other for other in others if other.word.is_denied != use.word.is_denied]
    if not opposed:
        return None
    best = max(opposed, key=use.likeness)
    least = use.likeness(best) - _AS_LIKELY
    agreeing = (other for other in others if other.word.is_denied == use.word.is_denied)
    return None if any(use.likeness(other) >= least for other in agreeing) else best


def _is_said_both_ways(use: _Use, uses: dict[str, list[_Use]]) -> bool:
    beside = (other for other in uses[use.word.key] if other.clause.written == use.clause.written)
    return any(other.word.is_denied != use.word.is_denied for other in beside)


def _retells(ours: _Use, theirs: _Use, needs_echo: bool) -> bool:
    """Whether the two clauses are about one thing."""
    own, source = ours.clause, theirs.clause
    figures, their_figures = ({*filter(str.isdigit, each.keys)} for each in (own, source))
    if figures and their_figures and figures.isdisjoint(source.sentence):
        return False
    subject, their_subject = ({word.key for word in use.before} for use in (ours, theirs))
    is_named_alike = subject & source.sentence or their_subject & own.keys
    if subject - figures and their_subject - their_figures and not is_named_alike:
        return False
    words = source.keys - their_figures
    shared, fewest = len(own.keys & words), min(len(own.keys), len(words))
    if needs_echo:
        return shared >= max(2, _ECHO * len(own.keys - figures | words)) and "now" not in own.said
    return shared > 1 or (fewest == 1 and not ours.word.has_opposite)


def _contradicts(ours: _Use, theirs: _Use) -> bool:
    if ours.word.is_negated and not ours.word.is_verb and theirs.clause.only_names(theirs.word):
        return False
    plain, denied = sorted((ours, theirs), key=lambda u: (u.word.is_negated, u.word.is_denied))
    return ours.clause.is_of_one_mood(theirs.clause, theirs.word) and not (
        _has_second_negation(plain, denied) or _may_deny_in_other_words(plain, denied)
    )


def _has_second_negation(plain: _Use, denied: _Use) -> bool:
    """As "the key was not found" has against "no key", or "no valve is blocked" in itself."""
    if any(use.word.negator and not use.word.is_negated for use in (plain, denied)):
        return True
    if plain.clause.said[0] == "or" or plain.clause.ends_in_negation:
        return True  # the negation's other half is in another clause
    if denied.clause.has_subject_denied_by(plain.clause):
        return True
    in_plain, in_denied = ({w.key for w in u.clause.words if w.is_denied} for u in (plain, denied))
    return any(
        word.is_negated
        or (word.is_denied and word.key not in denied.clause.sentence)
        or (
            word.is_setback
            and (word.is_past or word in plain.before)
            and word.spelt not in denied.clause.written.lower()
        )
        for word in plain.before + plain.after
        if word.key not in in_denied
    ) or any(
        word.is_negative or (word.negator == "without") != (denied.word.negator == "without")
        for word in denied.before + denied.after
        if word.key in in_denied - in_plain
    )


def _may_deny_in_other_words(plain: _Use, denied: _Use) -> bool:
    """A word that only this side has may carry the negation: "lacks a key", "key is missing"."""
    word, negative = plain.word, denied.word
    if word.lead in AUXILIARIES or (negative.is_verb and word.is_finite):
        return False
    is_alike = negative.is_verb and word.spelt == negative.spelt
    if is_alike and plain.after and plain.after[0].spelt.isdigit():
        return False  # a count says that it happens
    is_noun = word.spelt.endswith("ing") or (negative.is_past and word.is_bare)
    if (negative.is_verb and is_noun) or len(plain.clause.said) == 1:
        return not is_alike  # a label asserts nothing, nor does "audit" against "not audited"

    def is_shared(other: Word) -> bool:
        return other.key in denied.clause.sentence or not other.spelt.isalpha()

    pairs = pairwise([word, *plain.after])
    phrase = [b for _, b in takewhile(lambda p: p[1].lead in (p[0].spelt, *AUXILIARIES), pairs)]
    shared = list(takewhile(is_shared, phrase))
    if any(later.is_past or later.lead in AUXILIARIES for later in shared):
        return False  # both sides have the verb
    is_echo = is_alike and word.lead != "of" and (shared or not plain.after)
    is_governed = not (is_echo or all(map(is_shared, plain.before[-1:])))
    return is_governed or (shared != phrase and word.article not in ("a", "an"))
