"""Names in lower case. No capital marks one, but its place or its markup may."""

import re
from collections.abc import Iterator, Sequence

from memgit.text.everyday import NEVER_NAMES, PREFIXES
from memgit.text.words import STOPWORDS, stem, terms
from memgit.verify.capitals import is_foreign
from memgit.verify.dictionary import is_common
from memgit.verify.reading import found_in

_COMPOUND = re.compile(r"(?<![a-z\d-])([a-z]{3,})-([a-z]{2,})(?![a-z\d])")
_OWNED = re.compile(r"(?<![\w/.-])([a-z]{3,})/([a-z]{3,})(?![\w/])")
_LED = re.compile(r"\b(?=([A-Za-z]+) [`*@]*([a-z]{5,})(?![\w/-]|\.\w)[`*]*(?: (\w+))?)")
_BOLD = re.compile(r"(?<=\*\*)[a-z]{5,}(?=\*\*)")


def substitutes(text: str, sources: Sequence[str], uncopied: str) -> Iterator[str]:
    """`acme-labs` for `acme-tools`, `globex/kiln` for `acme/kiln`, "by pavlo" for "by inesk"."""
    words = set(found_in(sources, terms))
    theirs = set(found_in(sources, _compounds))
    heads = {head for head, _ in theirs.difference(_compounds(text))} - NEVER_NAMES - {*PREFIXES}
    for head, tail in _compounds(uncopied):
        is_adjective = tail.endswith(("ed", "en", "ing")) or tail in STOPWORDS
        if head in heads and not ((head, tail) in theirs or is_adjective or stem(tail) in words):
            yield f"{head}-{tail}"
    owned = {name for _, name in found_in(sources, _OWNED.findall)}
    for owner, name in _OWNED.findall(uncopied):
        if name in owned and stem(owner) not in words:
            yield f"{owner}/{name}"
    places = {place for place, word in found_in(sources, _odd_words) if word not in text.lower()}
    placed = [word for place, word in _odd_words(uncopied) if place in places]
    for word in (*placed, *_BOLD.findall(uncopied)):
        if not (stem(word) in words or is_common([word]) or is_foreign(text)):
            yield word


def _compounds(text: str) -> list[tuple[str, str]]:
    return _COMPOUND.findall(text.casefold())


def _odd_words(text: str) -> Iterator[tuple[tuple[str, str], str]]:
    """Each that the dictionary lacks, after the words around it. A name takes no article."""
    for lead, word, following in _LED.findall(text):
        if lead.lower() not in ("a", "an", "the") and not is_common([word]):
            yield (lead.lower(), following.lower()), word
