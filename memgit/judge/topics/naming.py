"""The file name and the topics that a person would give to a few statements."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from memgit.judge.lexicon import naming
from memgit.judge.lexicon.topics import EMPTY, is_phrase, poor_names, root
from memgit.judge.topics.agreement import denied_terms
from memgit.judge.topics.gist import (
    BOUND_PREFIX,
    Scale,
    is_foreign,
    is_telling,
    matches,
    term_of,
    terms_of,
)
from memgit.judge.topics.phrases import Spot, best_phrase
from memgit.text.patterns import UNSPACED, lazy
from memgit.text.slugs import kebab, slug_words
from memgit.text.words import fold, is_unspaced, tokens

_URL_START = lazy(r"\bhttps?://\S{0,200}/(?=\w)")
_WORD = lazy(
    r"(?:[^\W_]|[\u0900-\u0963\u0966-\u0dff])+(?:['’]\w+|-[a-z]{2,8}(?![\w-]))?|[,;:.](?= )|[—–()]"
)
_RUN = lazy(f"[{UNSPACED}]+")
_ASIDE = lazy(r"\([^()]{0,200}\)")
_DENIED = lazy(r"(?<!, )\b(not?) (\w+)")
_EVERYDAY_THING = 0.75
_SAMPLED = 5
_MOST_WORDS, _MOST_BYTES = 5, 100
_LONGEST_WORD = 24


class Label(NamedTuple):
    name: str
    topics: tuple[str, ...]


class _Keyword(NamedTuple):
    word: str
    term: str
    score: float


class _Word(NamedTuple):
    written: str
    term: str
    fitness: float  # how well it names a thing; verbs and qualities do so badly


def _fitness(word: str, term: str, before: str, after: str) -> float:
    if (
        word in naming.NO_NAME
        or word.startswith("with-")
        or term.isdigit()
        or (word[0].isdigit() and len(word) < 6)
        or (before.isdigit() and len(word) == 2)  # a unit
    ):
        return 0.1
    if word.endswith("ly"):
        return 0.4
    if term in poor_names() or word.split("-")[0] in EMPTY:
        return 0.5
    is_verb = after in naming.AFTER_A_VERB or before in naming.BEFORE_A_VERB or word.endswith("ed")
    return 0.7 if is_verb else 1.0 if is_telling(term) else _EVERYDAY_THING


def _in_order(text: str) -> Iterator[_Word]:
    """A text's words, in lower case, and punctuation. What names nothing has no term."""
    foreign = is_foreign(tokens(text[:600]))
    text = BOUND_PREFIX().sub(r"\1", _RUN().sub(" ", _URL_START().sub(" ", text[:600])))
    written = [
        re.split("['’]", word)[-1 if word[1:2] in ("'", "’") else 0]
        for word in _WORD().findall(text.lower())
    ]
    written = ["", *written, "", ""]
    at = 1
    while written[at]:
        length = 2 if is_phrase("_".join(map(root, written[at : at + 2]))) else 1
        word = "-".join(written[at : at + length])
        term = term_of(fold(word), foreign) if foreign else next(iter(terms_of(word)), "")
        names = word[0].isalnum() and 1 < len(word) <= _LONGEST_WORD and not word.isdigit()
        yield _Word(word, term * names, _fitness(word, term, written[at - 1], written[at + length]))
        at += length


def _words(text: str) -> dict[str, _Word]:
    """Each term of a text as it was first written."""
    found: dict[str, _Word] = {}
    for word in _in_order(text):
        if word.term:
            found.setdefault(word.term, word)
    return found


def _keywords(statements: Sequence[str], scale: Scale) -> list[_Keyword]:
    """The words of the first statement, in order, scored by how many of the others share them."""
    text = statements[0]
    lead, *others = (scale.gist(statement) for statement in statements[:_SAMPLED])
    support: Counter[str] = Counter()
    for other in others:
        for mine, theirs, _ in matches(lead, other):
            support[mine] += 3 if mine == theirs else 2
    words = _words(text)
    # A name made of what the statement rejects would say the opposite.
    forbidden = naming.PROHIBITION().match(text)
    minor = words.keys() - _words(forbidden[1]).keys() if forbidden else denied_terms(text)
    setting = naming.OPENING_SETTING().match(text)
    circumstances = _words(setting[0]) if setting else {}
    if "(" in text:
        minor |= words.keys() - _words(_ASIDE().sub("", text)).keys()
    scores = {}
    for position, (term, word) in enumerate(words.items()):
        shared = 0.6 + support[term] / (3 * len(others)) if others else 1.0
        score = (0.6 + scale.weight(term)) * word.fitness * shared / (1 + position / 30)
        scores[term] = score * (0.15 if term in minor else 0.8 if term in circumstances else 1)
    # The two halves of "weekly review" or "index fund" belong together.
    lifted = dict(scores)
    for term in words:
        before = lead.follows.get(term, "")
        if (
            before in words
            and before not in minor
            and term not in minor
            and words[term].fitness == 1
            and words[before].fitness > 0.5
        ):
            weak, strong = sorted((before, term), key=scores.__getitem__)
            lifted[weak] += 0.4 * (scores[strong] - scores[weak])
    return [_Keyword(word.written, term, lifted[term]) for term, word in words.items()]


def _unspaced_keywords(statements: Sequence[str]) -> list[_Keyword]:
    """The stretches that the statements share: those are words, or several, in any script."""
    pieces = [
        p for run in _RUN().findall(statements[0][:600]) for p in naming.PARTICLE().split(run)
    ]
    rest = " ".join(statements[1:_SAMPLED])[:600]
    keywords = []
    for piece in pieces:
        blocks = SequenceMatcher(None, piece, rest, autojunk=False).get_matching_blocks()
        shortest = 4 if piece < "\u2000" else 2  # Thai and its neighbours spell words out
        shared = [piece[at : at + size] for at, _, size in blocks if size >= shortest]
        for word in shared or [piece] * (len(piece) >= shortest):
            word = word.lstrip("\u0e30\u0e31\u0e32\u0e33\u0e34\u0e35\u0e48\u0e49")[:_LONGEST_WORD]
            keywords.append(_Keyword(word, word, 1.5 if shared else 0.6))
    return list(dict.fromkeys(keywords))


def _best(keywords: Sequence[_Keyword], least: int, most: int, share: float) -> list[_Keyword]:
    ranked = sorted(keywords, key=lambda keyword: -keyword.score)
    strong = [k for k in ranked[least:most] if k.score >= share * ranked[0].score]
    return ranked[:least] + strong


def slug(words: Sequence[str]) -> str:
    """Words as a kebab-case name of at most five. Latin letters lose their accents."""
    parts = ("".join(slug_words(part)) for part in re.split(r"[\s_/.\\-]+", " ".join(words)))
    plain = (fold(part) if fold(part).isascii() else part for part in parts if part)
    return kebab(list(dict.fromkeys(filter(None, plain)))[:_MOST_WORDS], _MOST_BYTES) or "note"


def label(statements: Sequence[str], scale: Scale, in_use: dict[str, str]) -> Label:
    """Name a topic after its first statement, by the words that the others share with it.

    `in_use` is from `by_term`: where the store has a topic already, its spelling is used.
    """
    keywords = _keywords(statements, scale)
    denial = ["no"] * bool(naming.PROHIBITION().match(statements[0]))
    scores = {keyword.term: keyword.score for keyword in keywords}
    spots = [
        Spot(w.written, scores.get(w.term), w.fitness >= _EVERYDAY_THING and bool(w.term))
        for w in _in_order(statements[0])
    ]
    words = best_phrase(spots, _MOST_WORDS - len(denial))
    if is_unspaced(statements[0]):
        keywords += _unspaced_keywords(statements)
    if len(words) < 2 or is_unspaced(statements[0]) or is_foreign(tokens(statements[0])):
        chosen = _best(keywords, 2, 3, 0.3) + _best(keywords, 2, 4, 0.55)
        words = [keyword.word for keyword in keywords if keyword in chosen]
    # "lidarr-supported" would say the opposite of "Lidarr is not supported".
    for negator, word in () if denial else _DENIED().findall(statements[0].lower()):
        if word in words and negator not in words:
            words.insert(words.index(word), negator)
    return Label(slug([*denial, *words]), _as_topics(keywords, in_use) or ("general",))


def _as_topics(keywords: Sequence[_Keyword], in_use: dict[str, str]) -> tuple[str, ...]:
    favoured = [k._replace(score=k.score * 1.3) if k.term in in_use else k for k in keywords]
    chosen = (in_use.get(k.term) or k.word for k in _best(favoured, 2, 4, 0.6))
    return tuple(dict.fromkeys(chosen))


def topics_of(statements: Sequence[str], scale: Scale, in_use: dict[str, str]) -> tuple[str, ...]:
    """Up to four topics for a text on several subjects, such as a session log."""
    totals: dict[str, _Keyword] = {}
    for statement in statements:
        keywords = _keywords([statement], scale)
        if is_unspaced(statement):
            keywords += _unspaced_keywords([statement])
        for rank, keyword in enumerate(sorted(keywords, key=lambda k: -k.score)):
            known = totals.get(keyword.term, keyword._replace(score=0))
            totals[keyword.term] = known._replace(
                score=known.score + keyword.score / (1 + rank / 3)
            )
    return _as_topics(list(totals.values()), in_use)


def topic_key(topic: str) -> str:
    """What two spellings of one topic have in common: `Code Reviews` and `code-review`."""
    return "_".join(terms_of(topic)) or fold(topic)


def by_term(topics: Collection[str]) -> dict[str, str]:
    """A store's topics by their key, each in its first spelling."""
    return {topic_key(topic): topic for topic in reversed(list(topics))}
