"""Where a text can be cut without changing what the pieces say. Pieces are verbatim."""

import re
from collections.abc import Iterator

from memgit.text.markers import MARKER
from memgit.text.patterns import lazy, vocabulary

_ABBREVIATIONS = vocabulary(
    """e.g i.e vs cf etc approx incl excl esp u.s u.k a.m p.m Dr Mr Mrs Ms Prof St Jr Sr Inc Ltd
    Co Corp"""
)
_BEFORE_A_NUMBER = vocabulary("no nr fig jan feb mar apr jun jul aug sep sept oct nov dec")
_BRACKETS = (("(", ")"), ("[", "]"), ("“", "”"))
_SENTENCE_OPENER = lazy(r"\s+(?:It|The|This|That|We|I|They|He|She|There|An?|But|So)\s")
# Code, brackets and quotations are never cut. The bounds keep an unclosed one cheap.
_ENCLOSED = lazy(
    r"`[^`\n]{1,400}`|\((?:[^()\n]|\([^()\n]{0,200}\)){0,400}\)|\[[^\[\]\n]{0,400}\]"
    r'|"[^"\n]{1,400}"|“[^“”\n]{1,400}”|（[^（）\n]{0,400}）|「[^「」\n]{0,400}」'
)
_SENTENCE_END = lazy(
    r"[.!?][*_]{0,2}(?=\s)|[。！？]+\*{0,2}"
    rf"|\n(?=[ \t]{{0,40}}(?:\r?\n|{MARKER} |[#|]))"
)
_CLAUSE_BREAK = lazy(r";\s|；|\s(?:—|–|--)\s|——|，")
# A clause that opens like this limits the one before it.
_LIMITS_PREVIOUS = lazy(
    r"[\W_]*(?:(?:but|unless|except|only|if|when|whenever|until|provided|providing|otherwise|else"
    r"|not|never|no|nor|or|however|though|although|yet|without|assuming|as long as|so long as"
    r"|while|once|after|before|instead|then|rather|don['’]t|do not)\b"
    r"|但|除非|除了|否则|不过|不然|只有|只要|只在|仅|前提|如果|而不|而非|不要|不能|不是|则|就|才|或)",
    re.IGNORECASE,
)
# A clause that holds one of these may govern all that follows it in the sentence.
_GOVERNS_REST = lazy(
    r"\b(?:if|unless|when|whenever|in case|provided|assuming)\b"
    r"|\b(?:not|never|no|avoid|don['’]t|only|except)\b[^:]{0,80}:\s"
    r"|如果|若|假如|除非|只有|只要|一旦|(?:时|时候|前|后|的话|情况下)$|(?:不要|禁止|不得|避免)",
    re.IGNORECASE,
)


def _masked(text: str) -> str:
    """The text, at the same length, with nothing to cut at inside enclosed stretches."""
    text = _ENCLOSED().sub(lambda found: "X" * len(found[0]), text)
    pieces = text.split("**")
    for inside in range(1, len(pieces) - 1, 2):
        pieces[inside] = "X" * len(pieces[inside][:-1]) + pieces[inside][-1:]
    return "**".join(pieces)


def _ends_sentence(text: str, mark: re.Match[str]) -> bool:
    if not mark[0].startswith("."):
        return True
    before = text[max(0, mark.start() - 12) : mark.start()]
    word = before.split()[-1] if before.strip() else ""
    is_initial = (
        len(word) == 1 and word.isupper() and not _SENTENCE_OPENER().match(text, mark.end())
    )
    is_list_number = word.isdigit() and before.rpartition("\n")[2].strip() == word
    if word.lower() in _BEFORE_A_NUMBER:
        return not text[mark.end() : mark.end() + 2].strip().isdigit()
    is_abbreviation = word in _ABBREVIATIONS or word.lower() in _ABBREVIATIONS
    return not (is_initial or is_list_number or is_abbreviation)


def _sentence_spans(text: str, masked: str) -> Iterator[tuple[int, int]]:
    start = 0
    for mark in _SENTENCE_END().finditer(masked):
        if _ends_sentence(text, mark):
            yield start, mark.end()
            start = mark.end()
    yield start, len(text)


def sentences(text: str) -> list[str]:
    """The sentences of a text. A list item or a paragraph ends one; a wrapped line does not."""
    pieces = (text[start:end].strip() for start, end in _sentence_spans(text, _masked(text)))
    return [piece for piece in pieces if piece]


def clauses(text: str) -> list[str]:
    """The parts of a text that can stand alone, each with its negation or condition.

    The semicolon or dash between two clauses belongs to neither.
    """
    masked = _masked(text)
    spans: list[tuple[int, int]] = []
    for start, end in _sentence_spans(text, masked):
        breaks = [mark.span() for mark in _CLAUSE_BREAK().finditer(masked, start, end)]
        governed = False
        for stop, resume in [*breaks, (end, end)]:
            piece = text[start:stop].strip()
            if spans and piece and (governed or _LIMITS_PREVIOUS().match(piece)):
                spans[-1] = (spans[-1][0], stop)
            elif piece:
                spans.append((start, stop))
            governed = governed or bool(_GOVERNS_REST().search(piece))
            start = resume
    return [text[start:stop].strip() for start, stop in spans]


def without_clause(statement: str, clause: str) -> str:
    """What a statement says besides one of its clauses."""
    if clause not in statement:
        return statement
    before, _, after = statement.partition(clause)
    before, after = before.rstrip(" ;；，—–-"), after.lstrip(" ;；，—–-")
    if before and after:
        return f"{before}; {after}"
    if before:
        return f"{before}." if statement.endswith(".") else before
    return after[:1].upper() + after[1:]


def is_balanced(text: str) -> bool:
    """Whether a piece of a text closes all the code, emphasis and brackets that it opens."""
    paired = all(text.count(mark) % 2 == 0 for mark in ("`", "**", '"', "~~"))
    return paired and all(text.count(left) == text.count(right) for left, right in _BRACKETS)
