"""What a statement is about, as weighted terms, and how alike two statements are."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, pairwise
from sys import intern

from memgit.judge.lexicon.topics import (
    EMPTY,
    FOREIGN_EMPTY,
    SPELLINGS,
    everyday,
    root,
    senses,
    shop_talk,
)
from memgit.judge.thresholds import (
    BREVITY_DISCOUNT,
    HEAVIEST_TERM_DISCOUNT,
    ONE_FRAME,
    WEAK_LIKENESS,
)
from memgit.text.patterns import lazy
from memgit.text.words import STOPWORDS, is_unspaced, tokens

_READ = 600  # characters: a statement has made its point by then

# Tuned on benchmarks/accuracy/data/promote-tuning*.json.
ALIKE = 0.2  # the likeness from which two statements share a topic
_EVERYDAY_WEIGHT = 0.4
_SHOP_TALK_WEIGHT = 0.65
_NUMBER_WEIGHT = 0.7
_SIGN_PAIR_WEIGHT = 0.45  # a word of an unspaced script gives several pairs
_SYNONYM_WEIGHT = 0.85

_NUMBERS = "two three four five six seven eight nine ten eleven twelve"
_DIGITS = {word: str(n) for n, word in enumerate(_NUMBERS.split(), 2)} | {
    "fifteen": "15",
    "twenty": "20",
    "thirty": "30",
    "sixty": "60",
    "ninety": "90",
}
BOUND_PREFIX = lazy(r"\b(re|sub|pre|non|un|de|co)-(?=[a-z])", re.IGNORECASE)
_NUMBER_AND_UNIT = lazy(r"\b(\d+)(am|pm|ms|s|m|h|x|[kmgt]b|px|k)\b", re.IGNORECASE)
_URL = lazy(r"https?://(?:www\.)?")
_NAME = lazy(r"(?<=[\w,] )[A-Z][a-z]\w*|\b[a-zA-Z]+\d\w*")
_FOREIGN_STEM = 5


def is_foreign(words: Iterable[str]) -> bool:
    """Whether folded words are of a spaced language other than English."""
    balance = 0
    for word in words:
        if word in STOPWORDS:
            balance -= len(word) > 2 or word in ("to", "of", "is", "it", "at", "by")
        elif word in FOREIGN_EMPTY or not (word.isascii() or is_unspaced(word)):
            balance += 1
    return balance > 0


def term_of(word: str, foreign: bool) -> str:
    """The term that a folded word counts as; none for a word that says nothing."""
    if word in EMPTY or (foreign and word in FOREIGN_EMPTY):
        return ""
    if foreign and word.isalpha():
        return root(word)[:_FOREIGN_STEM]
    return _DIGITS.get(word) or root(word)


def _terms(text: str) -> Iterator[str]:
    text = _NUMBER_AND_UNIT().sub(r"\1 \2", BOUND_PREFIX().sub(r"\1", _URL().sub("", text)))
    words = tokens(text)
    foreign = is_foreign(words)
    roots = [root(word) for word in words]
    known = senses()
    position = 0
    while position < len(words):
        length = next((n for n in (3, 2) if "_".join(roots[position : position + n]) in known), 1)
        phrase = roots[position : position + length]
        term = "_".join(phrase) if len(phrase) > 1 else term_of(words[position], foreign)
        yield SPELLINGS.get(term, term)
        position += length


@lru_cache(maxsize=1 << 12)
def terms_of(text: str) -> dict[str, str]:
    """The terms of a text, in order, each with the term directly before it, if there is one.

    A set phrase such as "pull request" is one term.
    """
    found: dict[str, str] = {}
    for before, term in pairwise(chain([""], _terms(text[:_READ]))):
        if term:
            found.setdefault(intern(term), intern(before))
    return found


@lru_cache(maxsize=1 << 15)
def kin_of(term: str) -> tuple[str, ...]:
    """Keys that a term shares with its synonyms and with words built on the same root."""
    keys = senses().get(term, ())
    letters = term.replace("_", "")
    if len(letters) >= _FOREIGN_STEM and letters.isalpha():
        keys += ("~" + letters[:_FOREIGN_STEM],)
    return keys


def is_telling(term: str) -> bool:
    """Whether a term names something, unlike a number or an everyday word."""
    return term not in everyday() and not term.replace(".", "").isdigit()


def _own_weight(term: str) -> float:
    if term in everyday():
        return _EVERYDAY_WEIGHT
    if term in shop_talk():
        return _SHOP_TALK_WEIGHT
    if term[0].isdigit():
        return _NUMBER_WEIGHT
    return _SIGN_PAIR_WEIGHT if is_unspaced(term) else 1.0


Match = tuple[str, str, float]


@dataclass(frozen=True, slots=True)
class Gist:
    weights: dict[str, float]
    follows: dict[str, str]
    total: float
    names: frozenset[str]


class Scale:
    """Weighs terms. One that a store uses everywhere says little about any one statement."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._terms = {text: terms_of(text) for text in texts}
        self._uses = Counter(term for terms in self._terms.values() for term in terms)
        self._weights: dict[str, float] = {}

    def weight(self, term: str) -> float:
        if term not in self._weights:
            size = len(self._terms) + 30  # a handful of statements proves no word common
            rarity = math.log(size / max(2, self._uses[term])) / math.log(size / 2)
            self._weights[term] = _own_weight(term) * (0.15 + 0.85 * rarity)
        return self._weights[term]

    @property
    def threshold(self) -> float:
        """The likeness that shows a shared topic. More statements bring more chance likenesses."""
        return ALIKE + 0.04 * math.log10(max(1, len(self._terms) / 200))

    def terms(self, text: str) -> dict[str, str]:
        return self._terms[text] if text in self._terms else terms_of(text)

    def gist(self, text: str) -> Gist:
        terms = self.terms(text)
        weights = {term: self.weight(term) for term in terms}
        names = frozenset(root(name.lower()) for name in _NAME().findall(text))
        return Gist(weights, terms, sum(weights.values()), names.intersection(weights))


@lru_cache(maxsize=1 << 12)
def gist_of(text: str) -> Gist:
    """The gist of a text on its own, where no store says which words are common."""
    return Scale(()).gist(text)


def matches(a: Gist, b: Gist) -> list[Match]:
    """The terms of `a` that `b` has too, or has another word for: both terms and their weight."""
    found = [(term, term, weight) for term, weight in a.weights.items() if term in b.weights]
    spare = {key: term for term in b.weights if term not in a.weights for key in kin_of(term)}
    taken = set()
    for term, weight in a.weights.items():
        if term not in b.weights:
            for key in kin_of(term):
                other = spare.get(key)
                if other is not None and other not in taken:
                    taken.add(other)
                    found.append((term, other, _SYNONYM_WEIGHT * min(weight, b.weights[other])))
                    break
    return found


def fill_one_frame(a: Gist, b: Gist, shared: list[Match]) -> bool:
    """Whether the two are one sentence with other things in its gaps."""
    same = [mine for mine, theirs, _ in shared if mine == theirs]
    only_a = a.weights.keys() - {mine for mine, _, _ in shared}
    only_b = b.weights.keys() - {theirs for _, theirs, _ in shared}
    return (
        max(len(only_a), len(only_b)) <= 3
        and all(any(map(is_telling, rest)) for rest in (only_a, only_b))
        and same == [term for term in b.weights if term in a.weights]
        and not {a.follows[term] for term in only_a}.isdisjoint(b.follows[t] for t in only_b)
    )


def likeness(a: Gist, b: Gist) -> float:
    """From 0 to about 1: how much of what the two say is the same."""
    shared = matches(a, b)
    if not shared or len(shared) < min(2, len(a.weights), len(b.weights)):
        return 0.0
    # "Staging database" is one thing, and so weaker evidence than two words shared apart.
    weights = [
        weight / 2 if a.follows[mine] and a.follows[mine] == b.follows[theirs] else weight
        for mine, theirs, weight in shared
    ]
    # One shared word is a shared subject at most, so the heaviest counts for less.
    evidence = sum(weights) - HEAVIEST_TERM_DISCOUNT * max(weights)
    score = evidence / (math.sqrt(a.total * b.total) + BREVITY_DISCOUNT)
    other_names = bool(a.names - b.weights.keys() and b.names - a.weights.keys())
    if fill_one_frame(a, b, shared):
        return 0.0 if other_names else score * ONE_FRAME
    if next(iter(a.weights)) == next(iter(b.weights)):  # often two things said of one subject
        score *= WEAK_LIKENESS
    return score * WEAK_LIKENESS if other_names else score


def similar(a: str, b: str, scale: Scale) -> bool:
    """Whether two statements share a topic, in a store that weighs words by `scale`."""
    return likeness(scale.gist(a), scale.gist(b)) >= scale.threshold
