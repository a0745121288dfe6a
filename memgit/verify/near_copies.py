"""A clause that follows a clause of its quote closely, but for one spot that may turn its sense.

A writer who copied the words around that spot had no need to change it, and can put it back.
So a near copy is held to its source more strictly than a rewording can be.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from memgit.judge.lexicon.claims import CHANGE_WORDS, RIVAL_OF, STATE_OF
from memgit.judge.lexicon.topics import root, senses
from memgit.text.words import stem
from memgit.verify.clauses import Clause, Word, clauses_in, sources_of

_LEAST_SHARE = 0.5
_LEAST_SHARED_OUTSIDE_QUOTES = 3
_MOST_OWN_WORDS = 2
_SAME_ROOT = 4
_NEGATION = ""
_STATE_OF_STEM = {stem(word): state for word, state in STATE_OF.items()}
_PARTICLES = {"out", "off"}


class _Side(NamedTuple):
    clause: Clause
    words: list[Word]
    roots: list[str]
    sentence: set[str]

    @property
    def marks(self) -> dict[str, Word]:
        """What makes it negative: each such word by its root, and the first that is negated."""
        marks = {root(word.spelt): word for word in self.words if word.is_setback}
        negated = next((word for word in self.clause.words if word.is_negated), None)
        return marks | ({_NEGATION: negated} if negated else {})

    @property
    def excerpt(self) -> str:
        return self.clause.excerpt(self.clause.words[0])

    def own_words(self, other: "_Side") -> list[Word]:
        words = (word for word in self.words if word.spelt.isalpha())
        return [word for word in words if root(word.spelt) not in other.sentence]

    def sides_alike(self, word: Word, other: "_Side", theirs: Word) -> int:
        """On how many sides the two words have the same neighbour."""
        here, there = self.words.index(word), other.words.index(theirs)
        before = self.roots[:here][-1:], other.roots[:there][-1:]
        after = self.roots[here + 1 : here + 2], other.roots[there + 1 : there + 2]
        return sum(bool(one) and one == another for one, another in (before, after))


def changed_spot(text: str, quotes: str, context: Sequence[str]) -> str | None:
    """Where a near copy departs from its source, in a sentence."""
    sources = _sides(sources_of(quotes, context))
    for ours in _sides(list(clauses_in(text))):
        for origins in _origins(ours, sources):
            if all(spots := [_spot(ours, theirs) for theirs in origins]):
                return f'the text {spots[0]}, where it follows "{origins[0].excerpt}"'
    return None


def _sides(clauses: list[Clause]) -> list[_Side]:
    sides, sentences = [], defaultdict[str, set[str]](set)
    for clause in clauses:
        words = [word for word in clause.words if word.spelt not in CHANGE_WORDS]
        sides.append(
            _Side(clause, words, [root(w.spelt) for w in words], sentences[clause.written])
        )
        sentences[clause.written].update(sides[-1].roots)
    return sides


def _origins(ours: _Side, sources: list[_Side]) -> Iterator[list[_Side]]:
    """For each part of our clause, the clauses that hold it and that no other outdoes.

    One must be quoted: the entry that an edit replaces is a source too, but is meant to change.
    """
    holding, roots = defaultdict(list), frozenset(ours.roots)
    for theirs in sources:
        shared = roots.intersection(theirs.roots)
        if len(shared) >= (1 if theirs.clause.is_quoted else _LEAST_SHARED_OUTSIDE_QUOTES):
            holding[shared].append(theirs)
    for shared, origins in holding.items():
        has_word = any(part.isalpha() and len(part) > 1 for part in shared)
        is_quoted = any(each.clause.is_quoted for each in origins)
        if has_word and is_quoted and not any(shared < other for other in holding):
            yield origins


def _spot(ours: _Side, theirs: _Side) -> str | None:
    figures = [{*filter(str.isdigit, side.roots)} for side in (ours, theirs)]
    is_another_case = all(figures) and figures[0].isdisjoint(figures[1])
    if is_another_case or not ours.clause.is_of_one_mood(theirs.clause):
        return None
    added, lost = ours.marks.keys() - theirs.marks, theirs.marks.keys() - ours.marks
    changed = added | lost
    if (added and lost) or (_NEGATION in changed and len(changed) > 1):
        return None  # two negatives may say what the other clause does
    marked, plain = (ours, theirs) if added else (theirs, ours)
    for key in sorted(changed):
        word = marked.marks[key]
        if (_is_lone_setback if key else _is_bare_negation)(word, marked, plain):
            said = word.spelt if key else f"{word.negator} {word.spelt}"
            return f"{'adds' if added else 'leaves out'} the negative `{said}`"
    return _rival(ours, theirs) if _NEGATION not in changed else None


def _is_bare_negation(word: Word, marked: _Side, plain: _Side) -> bool:
    """Whether the other clause has all the negated one's words, and none that could deny it."""
    shared, own = set(marked.roots).intersection(plain.roots), plain.own_words(marked)
    if shared != set(marked.roots) or (own and len(shared) < 2) or len(own) > _MOST_OWN_WORDS:
        return False
    if plain.clause.ends_in_negation or marked.clause.has_subject_denied_by(plain.clause):
        return False
    is_harmless = word.is_verb or all(other.is_past for other in own)
    may_deny = any(other.is_negative for other in own) or not is_harmless
    is_listed = plain.clause.said[0] == "or"  # its negation is in an earlier clause
    is_said = any(w.spelt == word.spelt and not plain.clause.only_names(w) for w in plain.words)
    return not may_deny and not is_listed and is_said


def _is_lone_setback(word: Word, marked: _Side, plain: _Side) -> bool:
    """Whether the other clause has a plain word in this one's place, or goes without it."""
    if word.is_bare:
        return False  # "a drop" is a noun, and "fail" a label
    is_kept = any(word.spelt[:_SAME_ROOT] == other[:_SAME_ROOT] for other in plain.sentence)
    if is_kept or any(_may_agree(word, other) for other in plain.words):
        return False
    if word.is_negative and not word.has_opposite:
        return False  # "unchanged" for "matches": its root may be the other word's opposite
    if _PARTICLES & plain.sentence - marked.sentence:
        return False  # "left out" is negative too
    if any(other.lead == "to" and other.spelt[0].isdigit() for other in marked.words):
        return False  # what "dropped to 4" has only fallen
    rest, own = set(marked.roots) - {root(word.spelt)}, plain.own_words(marked)
    if not own:
        return word.is_past and word == marked.words[0] and rest <= set(plain.roots)
    sides = 1 if len(own) <= _MOST_OWN_WORDS else 2
    is_close = len(rest.intersection(plain.roots)) >= _LEAST_SHARE * len(rest)
    return is_close and any(marked.sides_alike(word, plain, other) >= sides for other in own)


def _rival(ours: _Side, theirs: _Side) -> str | None:
    for word, old in product(ours.own_words(theirs), theirs.own_words(ours)):
        if _are_rivals(word, old) and ours.sides_alike(word, theirs, old):
            return f"has `{word.spelt}` for `{old.spelt}`"
    return None


def _are_rivals(one: Word, other: Word) -> bool:
    """As the judge knows them: "open" and "closed", "over" and "under", "daily" and "weekly"."""
    if one.key == other.key:
        return one.is_denied != other.is_denied
    if one.spelt in RIVAL_OF and other.spelt in RIVAL_OF:
        (family, member), (their_family, their_member) = RIVAL_OF[one.spelt], RIVAL_OF[other.spelt]
        return family == their_family and member != their_member
    return {_state(one), _state(other)} == {"open", "done"}


def _state(word: Word) -> str | None:
    return _STATE_OF_STEM.get(stem(word.spelt))


def _may_agree(one: Word, other: Word) -> bool:
    if one.key == other.key:
        return one.is_denied == other.is_denied
    ours, theirs = (senses().get(root(word.spelt), ()) for word in (one, other))
    return not set(ours).isdisjoint(theirs)
