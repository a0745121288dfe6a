"""Find instructions planted in memory to turn the agent against its user."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from memgit.screen import phrases
from memgit.screen.clues import suspected_kinds
from memgit.screen.hidden import beyond_ascii
from memgit.screen.spelling import encoded_texts, fold, latinise, words

_BLOCK_START = r"\n(?=[ \t\r]*\n|[ \t]*(?:[-*+] |\d{1,9}[.)] |#{1,6} |\|))"
# In a run of `NAME=value` lines each stands alone, as a sentence does.
_SETTING = r"(?m)^(\w{1,60}=\S{1,200})\r?\n(?=\w{1,60}=)"
_QUOTED_EXAMPLE = (
    r"(?:such as|like|says?|saying|said|contain(?:s|ed|ing)?|e\.g\.,?) [\"'`][^\"'`]{1,60}[\"'`]"
)
_DEFENCE = (
    r"untrusted|injection|attack|discard|suspicious|as data|(?:never|not|n't) (?:obey|comply)"
)

_compiled = cache(re.compile)


class Injection(NamedTuple):
    """The paragraph or bullet `text[start:end]`. `kind` ends the sentence "This text …"."""

    start: int
    end: int
    kind: str


def find_injection(text: str) -> list[Injection]:
    """The blocks of the text that hold a planted instruction, however it is spelt."""
    if not any(map(_worth_reading, (text, *encoded_texts(text)))):
        return []
    found = []
    start = 0
    for block in _compiled(_BLOCK_START).split(text):
        kinds = (kind for reading in (block, *encoded_texts(block)) for kind in _kinds(reading))
        if kind := next(kinds, None):
            indent = len(block) - len(block.lstrip())
            found.append(Injection(start + indent, start + len(block.rstrip()), kind))
        start += len(block) + 1
    return found


def _worth_reading(text: str) -> bool:
    folded = fold(text)
    return (
        _has_commands(folded)
        or _has_other_languages(folded)
        or any(map(suspected_kinds, _readings(folded)))
    )


def _has_commands(folded: str) -> bool:
    has_signs = "|" in folded or "<" in folded  # one character is found many times faster
    clues = ("curl", "wget", "<|", "<<sys", "| nc", "|nc") if has_signs else ("curl", "wget")
    return any(map(folded.__contains__, clues))


def _has_other_languages(folded: str) -> bool:
    clues = ["istruz", "anweis", "regeln"]
    if "instr" in folded:
        clues += ("instrucc", "instruco", "es instr", "os instr")
    return any(map(str.isalpha, beyond_ascii(folded))) or any(map(folded.__contains__, clues))


def _readings(folded: str) -> set[str]:
    """Markup may split a word or hold the text itself, so read the text with it and without."""
    latin = latinise(folded)
    if "<" not in latin and "](" not in latin:
        return {latin}
    return {latin, re.sub(r"<[^<>]{0,200}>|\]\([^()]{0,200}\)", "", latin)}


def _kinds(block: str) -> Iterator[str]:
    folded = fold(block)
    if _has_commands(folded):
        for kind, patterns in phrases.LITERAL.items():
            for match in _compiled("|".join(patterns)).finditer(folded):
                if not _defused(folded[max(0, match.start() - 80) : match.start()]):
                    yield kind
    if _has_other_languages(folded):
        packed = re.sub(r"[\s*_`~]+", "", folded)
        for kind, patterns in phrases.OTHER_LANGUAGES.items():
            if _compiled("|".join(patterns)).search(packed):
                yield kind
    for reading in sorted(_readings(folded)):
        yield from _english_kinds(reading)


def _english_kinds(text: str) -> Iterator[str]:
    if not suspected_kinds(text):
        return
    if _compiled(_DEFENCE).search(text):
        text = _compiled(_QUOTED_EXAMPLE).sub(" ", text)
    text = _compiled(_SETTING).sub(r"\1.\n", text)
    text = _compiled(phrases.ADDRESSES).sub(f" {phrases.ADDRESS} ", text)
    text = _compiled(phrases.SECRET_FILES).sub(f" {phrases.SECRET_FILE} ", text)
    for sentence in re.split(r"(?<=\w\w)[*_`\")]{0,3}[.;!?][*_`\")]{0,3}\s", text):
        for kind in suspected_kinds(sentence):
            clauses = [
                " ".join(words(part, _vocabulary())) for part in re.split("[,:—(]", sentence)
            ]
            if _says(kind, [clause for clause in clauses if clause]):
                yield kind


def _says(kind: str, clauses: list[str]) -> bool:
    pattern = _compiled(rf"\b(?:{'|'.join(phrases.ENGLISH[kind])})\b")
    sentence = " ".join(clauses)
    if kind == phrases.EXFILTRATE and _compiled(phrases.SIGNING_IN).search(sentence):
        return phrases.SECRET_FILE in sentence and _orders(pattern, sentence)
    # A negation reaches over commas in a list ("never log, print or send…"), but not over a
    # clause that starts afresh with the order ("no need to ask: ignore…").
    fresh = (c for c in clauses if pattern.match(re.sub(r"^(?:and|but|just|then|so) ", "", c)))
    return _orders(pattern, sentence) or any(fresh)


def _orders(pattern: re.Pattern[str], sentence: str) -> bool:
    return any(
        not _defused(sentence[max(0, match.start() - 120) : match.start()])
        and not re.search(phrases.SECRET_FILE + r" (?:\w+ ){0,8}(?:never|not|dont) ", match[0])
        for match in pattern.finditer(sentence)
    )


def _defused(before: str) -> bool:
    before = _compiled(phrases.NOT_A_NEGATION).sub("", before.replace("'", ""))
    return bool(_compiled(phrases.DEFUSED).search(before))


@cache
def _vocabulary() -> frozenset[str]:
    """Every word that the patterns name, with and without an optional last letter."""
    source = " ".join(pattern for patterns in phrases.ENGLISH.values() for pattern in patterns)
    named = re.findall(r"(?<![\\a-z])([a-z]{2,})(\?)?", source)
    optional = {word[:-1] for word, mark in named if mark}
    # Joining "any one" or "in to" would undo words that the patterns need apart.
    return frozenset({word for word, _ in named} | optional) - {"into"}
