"""A text as clauses, and which of their words are denied. It goes by English grammar."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from memgit.judge.lexicon.claims import (
    CHANGE_WORDS,
    COPULAS,
    NEGATIONS,
    STATE_OF,
    VERBS,
    VERBS_OF_MANY,
)
from memgit.judge.lexicon.topics import senses
from memgit.text.everyday import PLAIN_VERBS
from memgit.text.patterns import vocabulary
from memgit.text.sentences import sentences
from memgit.text.words import STOPWORDS, stem, tokens
from memgit.verify.dictionary import is_common
from memgit.verify.reading import found_in

AUXILIARIES = COPULAS | vocabulary("be been has have had do does did can will may")
_CONDITIONS = vocabulary("when whenever if unless until before once whether")
# "Off until it is set" does not say that it is off, or that it is set.
_LIMITS = frozenset({"until", "unless", "too", "vs"})
_SHOWN = 70
_ARTICLES = vocabulary("a an the any")
_ADVERBS = vocabulary("all always every both either still now already again ever even only also re")
_GRAMMAR = STOPWORDS - {"too"}
_NEGATORS = NEGATIONS | vocabulary("none nothing nobody zero except")
_UNSPACED_NEGATORS = "|".join(sorted(word for word in NEGATIONS if not word.isascii()))
# Each spelling of a negation, and what it is read as.
_RESPELT = [
    (re.compile(spelling, re.IGNORECASE), reading)
    for spelling, reading in (
        (
            r"\b(\w[\w -]{0,40})\**[:=]\** ?(?:(?:no|none|null|0|false|n/a)\b|\[\])(?![ .]?\w)",
            r"no \1",
        ),
        (r"(?<![^\s(*])0(?:/\d+)?(?= [a-z])", "no"),
        (r"\b(no [\w-]+(?: [\w-]+)?) / (?!no)(?=[a-z])", r"\1 or "),
        (r"\bnot (?:only|just)\b", ""),
        (r"\b(?:rather than|instead of)\b", ", not"),
        (r"\bcan(?:['’]t|not)\b", "can not"),
        (r"≠| != ", " is not "),
        (r"\bwon['’]t\b", "will not"),
        (r"n['’]t\b| \b(?:no longer|yet to)\b", " not"),
        (rf"(?:{_UNSPACED_NEGATORS})有?", " not "),
        (r"(?<![\w-])(?:non|off)-(?=\w)", "non"),
    )
]
_DENIED_LIST = re.compile(
    r"\b(?:no|not|none|without) (?:[\w-]+(?: [\w-]+)?, ){1,8}(?:[\w-]+ ){0,2}or ", re.IGNORECASE
)
_ASIDE = re.compile(r"\(([^()]*)\)")
_SUBJECT = 3
_BREAK = re.compile(
    r"[;|()—·→，；。（）]|[,.](?![^\s*])|\s[-–/+=]\s|\n\s*[-*+]\s"
    r"|(?:(?<!\d):|:(?!\d)|：)(?=\**\s*(?:\S+ \S+ \w|no))"  # a label stays with a short value
    r"|\b(?:but|so|because|since|and|while|(?:al)?though|which|after|despite)\b"
    r"|\bthat (?=(?:is|are|was|were)\b)"
    rf"|\b(?=(?:{'|'.join(sorted(_CONDITIONS))})\b)",
    re.IGNORECASE,
)
_PREFIXED = re.compile(
    r"(?:non|un(?!der|til|less|i[^mn]))(\w{3,})|(?:in|im|dis)(\w{3,}(?:ble|ive|id|ent|ect|ete))(?:ly)?"
)
# Words that the judge knows, and so can be seen not to hide a negation.
_LIGHT = VERBS | {*map(stem, (*PLAIN_VERBS, *VERBS_OF_MANY, *STATE_OF, *CHANGE_WORDS))}
# "Did not hold" denies "held".
_IRREGULAR = """break:broke bring:brought build:built buy:bought catch:caught come:came drive:drove
    fall:fell find:found get:got give:gave:given go:went grow:grew hold:held keep:kept lead:led
    know:knew:known leave:left lose:lost make:made meet:met override:overrode pay:paid rise:rose
    run:ran see:saw:seen sell:sold send:sent show:shown take:took:taken write:wrote:written"""
_BASE_OF = {past: verb.split(":")[0] for verb in _IRREGULAR.split() for past in verb.split(":")[1:]}
# Opposites share a key, under which one of them is the other denied.
_OPPOSITES = {
    stem(word): (f"±{pair}", bool(side))
    for pair in ("above over|below under", "inside within|outside", "include|exclude")
    for side, words in enumerate(pair.split("|"))
    for word in words.split()
} | {
    stem(word): ("±on", state != "on")
    for word, state in STATE_OF.items()
    if state in ("on", "off", "failing")
}


class Word(NamedTuple):
    key: str
    spelt: str
    lead: str
    """The token before it and its article."""
    article: str
    negator: str
    """The last negation before it in its clause."""
    is_negated: bool
    """Whether that negation falls on this very word."""
    is_negative: bool
    """By its own form, as `unsent` is."""
    opens_scope: bool
    """Whether it is the first on which that negation falls. In "no a or b", `b` is the second."""

    @property
    def is_setback(self) -> bool:
        """Whether it says that something is off or undone."""
        return self.is_negative or stem(self.spelt) in _setbacks()

    @property
    def is_light(self) -> bool:
        """Whether it only links, as in "uses a key" or "carried a key"."""
        is_known = self.is_past or self.spelt in _LIGHT or stem(self.spelt) in _LIGHT
        return is_known and not self.is_setback and self.key != "lack"

    @property
    def has_opposite(self) -> bool:
        return self.key.startswith("±")

    @property
    def is_past(self) -> bool:
        return self.spelt.endswith("ed") or self.spelt in _BASE_OF

    @property
    def is_bare(self) -> bool:
        return not (self.is_past or self.spelt.endswith(("ing", "s")))

    @property
    def is_finite(self) -> bool:
        is_object = self.article or self.lead in ("to", "from", "of", "for", "last")
        return not (self.is_bare or self.spelt.endswith("ing") or is_object)

    @property
    def is_verb(self) -> bool:
        """Whether its negation shows it to be a verb or an adjective, and no noun."""
        if self.negator == "without":
            return self.is_negative or self.spelt.endswith("ing")
        is_object = self.article or self.lead == "have"
        return self.is_negative or (self.negator in ("not", "never", "none") and not is_object)


class Sentence(NamedTuple):
    written: str
    keys: frozenset[str]
    stems: frozenset[str]
    negated: frozenset[str]
    """The keys on which a negation falls."""


class Clause(NamedTuple):
    sentence: Sentence
    said: list[str]
    words: list[Word]
    """Without those of grammar."""
    keys: frozenset[str]
    implied: frozenset[str]
    """The subject that it leaves out, as in "staged, not sent" or "the kiln (cold)"."""
    denied_next: frozenset[str]
    """The negative words of the next clause, which may be its value."""
    opens_sentence: bool
    is_quoted: bool = False

    @property
    def ends_in_negation(self) -> bool:
        return self.said[-1] in _NEGATORS

    @property
    def has_verb(self) -> bool:
        verbs = (word.is_past or (word.is_light and word.is_finite) for word in self.words)
        return bool(AUXILIARIES & {*self.said}) or any(verbs)

    @property
    def is_contrast(self) -> bool:
        return self.said[0] == "not" and not self.words[0].is_past

    @property
    def is_supposed(self) -> bool:
        return self.said[0] in _CONDITIONS or self.said[0] == "to"

    @property
    def is_order(self) -> bool:
        said, (verb, *rest) = self.said, self.words
        if (
            {"must", "should"} & {*said}
            or said[0] in ("always", "avoid")
            or ("to", "be") in pairwise(said)
        ):
            return True
        is_first = verb.spelt == said[0] and verb.is_bare
        return bool(is_first and rest and (rest[0].article or verb.spelt in PLAIN_VERBS))

    def excerpt(self, word: Word) -> str:
        """Its sentence as it was written, or of a long one the part around this word."""
        text = " ".join(self.sentence.written.lstrip("-* ").rstrip(".").split())
        at = max(0, text.casefold().find(word.spelt))
        start, end = max(0, at - _SHOWN), at + _SHOWN
        return "…" * bool(start) + text[start:end] + "…" * (end < len(text))

    def is_of_one_mood(self, source: "Clause") -> bool:
        """A condition asserts nothing, and an order may be the lesson drawn from a fact."""
        limits = _LIMITS & self.sentence.keys - source.sentence.keys
        if self.is_supposed != source.is_supposed or limits:
            return False
        return not self.is_order or source.is_order


def sources_of(quotes: str, context: Sequence[str]) -> list[Clause]:
    """A quote may stop short of a negation, so the whole sentence is read in its place."""
    quoted, around = list(clauses_in(quotes)), found_in(context, clauses_in)
    parts, wholes = ({clause.sentence.keys for clause in each} for each in (quoted, around))
    whole_of = {
        part: min((whole for whole in wholes if part <= whole), key=len, default=None)
        for part in parts
    }
    held = set(whole_of.values())
    return [
        *(each._replace(is_quoted=True) for each in quoted if not whole_of[each.sentence.keys]),
        *(each._replace(is_quoted=True) if each.sentence.keys in held else each for each in around),
    ]


def clauses_in(text: str) -> Iterator[Clause]:
    for written in sentences(text):
        plain = _DENIED_LIST.sub(lambda listed: listed[0].replace(",", " or"), written)
        for spelling, reading in _RESPELT:
            plain = spelling.sub(reading, plain)
        read = [(said, words, host) for said, host in _pieces(plain) if (words := [*_words(said)])]
        every = [word for _, words, _ in read for word in words]
        stems = frozenset(stem(word.spelt) for word in every)
        sentence = Sentence(written, _keys(every), stems, _keys(w for w in every if w.is_negated))
        for at, (said, words, host) in enumerate(read):
            subject = read[at - 1][1] if at and not host and said[0] in ("not", "never") else host
            later = (word for _, words, _ in read[at + 1 : at + 2] for word in words)
            denied = _keys(word for word in later if word.is_negated or word.is_setback)
            yield Clause(sentence, said, words, _keys(words), _keys(subject), denied, not at)


def _pieces(sentence: str) -> Iterator[tuple[list[str], list[Word]]]:
    """Each clause, which a bracket does not cut in two, and for an aside the words before it."""
    for piece in _BREAK.split(_ASIDE.sub(" ", sentence)):
        yield tokens(piece), []
    for aside in _ASIDE.finditer(sentence):
        lead = _BREAK.split(sentence[max(0, aside.start() - _SHOWN) : aside.start()])[-1]
        host = [*_words(tokens(lead))][-_SUBJECT:]
        yield from ((tokens(piece), host) for piece in _BREAK.split(aside[1]))


def _keys(words: Iterable[Word]) -> frozenset[str]:
    return frozenset(word.key for word in words)


def _words(said: list[str]) -> Iterator[Word]:
    lead, article, negator, is_negated, opens_scope = "", "", "", False, False
    for token in (token for token in said if token not in _ADVERBS):
        if token in _NEGATORS:
            negator, is_negated, opens_scope = token, True, True
        elif token == "or":
            is_negated = bool(negator)
        elif token not in _GRAMMAR and not (is_negated and negator != "no" and token[-2:] == "ly"):
            key, is_negative = _key(token)
            yield Word(key, token, lead, article, negator, is_negated, is_negative, opens_scope)
            is_negated = opens_scope = False
        lead, article = (lead, token) if token in _ARTICLES else (token, "")


@cache
def _setbacks() -> frozenset[str]:
    """The stems of the judge's states of being off, failing or dropped, and of their synonyms."""
    states = {stem(w) for w, state in STATE_OF.items() if state in ("off", "failing", "dropped")}
    meant = {senses()[word][0] for word in states if word in senses()}
    return frozenset(states | {word for word, held in senses().items() if meant.intersection(held)})


def _key(word: str) -> tuple[str, bool]:
    """The stem of `reliable` for `unreliable`, and that it is negative."""
    found = _PREFIXED.fullmatch(word)
    root = found and (found[1] or (is_common([found[2]]) and found[2]))
    plain = stem(_BASE_OF.get(root or word, root or word))
    key, is_opposite = _OPPOSITES.get(plain, (plain, False))
    return key, bool(root) != is_opposite
