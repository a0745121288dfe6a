"""A text that affirms what its source denies, or denies what it affirms.

Each word is aligned with the place in the source that it most likely came from. Where only one of
the two is denied, the text is turned round, unless grammar leaves another way to read them.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from memgit.verify.clauses import AUXILIARIES, PREPOSITIONS, Clause, Word, clauses_in
from memgit.verify.reading import found_in

# What makes two places alike, beside 1 for each word that their clauses share.
_IN_SENTENCE, _ADJACENT, _QUOTED, _NOT_ITS_OPPOSITE = 0.25, 0.5, 1, 2.5
_AS_LIKELY = 0.5
# In a long text some clause always resembles a denied one by chance, so only an echo counts.
_MANY_CLAUSES = 12
_ECHO = 0.6
# "Off until it is set" does not say that it is off, or that it is set.
_LIMITS = frozenset({"until", "unless", "too", "vs"})
_REACH = 20
_SHOWN = 70


class _Use(NamedTuple):
    word: Word
    clause: Clause
    before: list[Word]
    after: list[Word]
    is_quoted: bool = False

    @property
    def excerpt(self) -> str:
        """Its sentence as it was written, or of a long one the part around it."""
        text = " ".join(self.clause.written.lstrip("-* ").split())
        at = max(0, text.casefold().find(self.word.spelt))
        start, end = max(0, at - _SHOWN), at + _SHOWN
        return "…" * bool(start) + text[start:end] + "…" * (end < len(text))

    def likeness(self, source: "_Use") -> float:
        ours, theirs = self.clause, source.clause
        shared = (ours.keys | ours.implied) & (theirs.keys | theirs.implied)
        sides = (self.before[-1:], source.before[-1:]), (self.after[:1], source.after[:1])
        spelling = _NOT_ITS_OPPOSITE if self.word.has_opposite else _IN_SENTENCE
        return (
            len(shared)
            + _IN_SENTENCE * len((ours.sentence & theirs.sentence) - shared)
            + _ADJACENT * sum(one[0].key == other[0].key for one, other in sides if one and other)
            + _QUOTED * source.is_quoted
            + spelling * (self.word.spelt == source.word.spelt)
        )


def turned_negation(text: str, quotes: str, context: Sequence[str]) -> str | None:
    """Where the text says the opposite of its source, in a sentence."""
    uses = list(_uses(text))
    is_long = sum(not use.before for use in uses) > _MANY_CLAUSES
    written, sources = _by_key(uses), _by_key(_sources(quotes, context))
    for ours in uses:
        theirs = _opposed(ours, sources[ours.word.key])
        # The text may use the word twice, and keep the source's sense in the other place.
        if not theirs or not _opposed(theirs, written[ours.word.key]):
            continue
        if _retells(ours, theirs, is_long) and _contradicts(ours, theirs):
            return (
                f'"{ours.excerpt}" turns round the negation at `{ours.word.spelt}`: '
                f'its source says "{theirs.excerpt}"'
            )
    return None


def _uses(text: str) -> Iterator[_Use]:
    for clause in clauses_in(text):
        words = clause.words
        for at, word in enumerate(words):
            yield _Use(word, clause, words[max(0, at - _REACH) : at], words[at + 1 : at + _REACH])


def _by_key(uses: list[_Use]) -> defaultdict[str, list[_Use]]:
    found = defaultdict(list)
    for use in uses:
        found[use.word.key].append(use)
    return found


def _sources(quotes: str, context: Sequence[str]) -> list[_Use]:
    """A quote may stop short of a negation, so the whole sentence is read in its place."""
    quoted, around = list(_uses(quotes)), found_in(context, _uses)
    parts, wholes = ({use.clause.sentence for use in uses} for uses in (quoted, around))
    whole_of = {
        part: min((whole for whole in wholes if part <= whole), key=len, default=None)
        for part in parts
    }
    held = set(whole_of.values())
    return [
        *(use._replace(is_quoted=True) for use in quoted if not whole_of[use.clause.sentence]),
        *(use._replace(is_quoted=True) if use.clause.sentence in held else use for use in around),
    ]


def _opposed(use: _Use, others: list[_Use]) -> _Use | None:
    """The likeliest other use of its word, if that has the opposite sense and no close rival."""
    opposed = [other for other in others if other.word.is_denied != use.word.is_denied]
    if not opposed:
        return None
    best = max(opposed, key=use.likeness)
    least = use.likeness(best) - _AS_LIKELY
    agreeing = (other for other in others if other.word.is_denied == use.word.is_denied)
    return None if any(use.likeness(other) >= least for other in agreeing) else best


def _retells(ours: _Use, theirs: _Use, is_long: bool) -> bool:
    """Whether the two clauses share enough to be about one thing."""
    own, source = ours.clause, theirs.clause
    figures, their_figures = ({*filter(str.isdigit, each.keys)} for each in (own, source))
    if figures and their_figures and figures.isdisjoint(source.sentence):
        return False
    subjects = [
        {word.key for word in use.before if not word.key.isdigit()} for use in (ours, theirs)
    ]
    if all(subjects) and not (subjects[0] & source.sentence or subjects[1] & own.keys):
        return False
    words = source.keys - their_figures
    shared, fewest = len(own.keys & words), min(len(own.keys), len(words))
    if is_long:
        return shared >= max(2, _ECHO * len(own.keys - figures | words)) and "now" not in own.said
    if not theirs.is_quoted:
        return shared >= max(2, _ECHO * fewest)
    if ours.word.has_opposite and ours.word.spelt != theirs.word.spelt:
        return shared > 1 or (fewest == 1 and len(own.sentence & source.sentence) > 2)
    return shared > 1 or fewest == 1 or (ours.word.is_past and theirs.word.is_past)


def _contradicts(ours: _Use, theirs: _Use) -> bool:
    plain, denied = sorted((ours, theirs), key=lambda u: (u.word.is_negated, u.word.is_denied))
    return _are_of_one_mood(ours, theirs) and not (
        _denies_otherwise(plain, denied) or _may_deny_in_other_words(plain, denied)
    )


def _are_of_one_mood(ours: _Use, theirs: _Use) -> bool:
    """A condition asserts nothing, and an order may be the lesson drawn from a fact."""
    own, source = ours.clause, theirs.clause
    if own.is_supposed != source.is_supposed or _LIMITS & own.sentence - source.sentence:
        return False
    is_same_order = ours.word.spelt == theirs.word.spelt and not theirs.word.lead
    return not own.is_order or source.is_order or (is_same_order and ours.word.is_bare)


def _denies_otherwise(plain: _Use, denied: _Use) -> bool:
    """As "the key was not found" does for "no key", or as "without" undoes a "no"."""
    if any(use.word.negator and not use.word.is_negated for use in (plain, denied)):
        return True
    if plain.clause.said[0] == "or" or plain.clause.said[-1] == "not":
        return True  # the negation's other half is in another clause
    for word in _others(plain, denied):
        if word.is_negated or (word.is_denied and word.key not in denied.clause.sentence):
            return True
    if any(
        w.is_negative and w.negator and w.key in plain.clause.keys for w in _others(denied, plain)
    ):
        return True  # "no valve is blocked"
    negators = {word.negator for word in (denied.word, *_others(denied, plain)) if word.is_negated}
    return "without" in negators and len(negators) > 1


def _others(use: _Use, aligned: _Use) -> list[Word]:
    """The rest of its clause, less what the aligned clause denies too."""
    denied = {word.key for word in aligned.clause.words if word.is_denied}
    return [word for word in use.before + use.after if word.key not in denied]


def _may_deny_in_other_words(plain: _Use, denied: _Use) -> bool:
    """A word that only this side has may carry the negation: "lacks a key", "key is missing"."""
    word, negative = plain.word, denied.word
    if word.has_opposite and not negative.is_negated:
        return False
    if negative.is_verb and (word.is_finite or word.lead in AUXILIARIES):
        return False
    is_alike = negative.is_verb and word.spelt == negative.spelt
    is_noun = word.spelt.endswith("ing") or (negative.is_past and word.is_bare)
    if (negative.is_verb and is_noun and not is_alike) or len(plain.clause.said) == 1:
        return not is_alike  # a label asserts nothing, nor does "audit" against "not audited"

    def is_own(other: Word) -> bool:
        return other.key not in denied.clause.sentence and other.spelt.isalpha()

    phrase = _phrase(plain)
    shared = list(takewhile(lambda later: not is_own(later), phrase))
    has_verb = any(later.is_past or later.lead in AUXILIARIES for later in shared)
    leads = {each.lead for each in (*plain.before[-1:], word)}
    if has_verb or word.lead in ("as", *AUXILIARIES) or leads & {"with", "has", "have", "had"}:
        return False
    is_echo = is_alike and word.lead not in PREPOSITIONS and bool(shared or not plain.after)
    if any(map(is_own, plain.before[-1:])) and not is_echo:
        return True
    is_subject = word.article not in ("a", "an") and not leads & AUXILIARIES
    return is_subject and shared != phrase


def _phrase(use: _Use) -> list[Word]:
    """The words that follow it with no more than an auxiliary between them."""
    pairs = pairwise([use.word, *use.after])
    joined = takewhile(lambda pair: pair[1].lead in (pair[0].spelt, *AUXILIARIES), pairs)
    return [word for _, word in joined]
