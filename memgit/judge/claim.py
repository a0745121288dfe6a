"""An entry read as a claim: what it is about, and what it says of that."""

import re
from functools import lru_cache
from typing import NamedTuple

from memgit.judge.lexicon import claims
from memgit.text.dates import ISO_DAY, MONTH, month_number
from memgit.text.ids import TRACKER_KEY
from memgit.text.labels import labelled_lesson, split_label
from memgit.text.markers import ITEM_OPENING
from memgit.text.patterns import UNSPACED, lazy
from memgit.text.words import STOPWORDS, fold, stem

_MONTH = f"(?=[A-Z][a-z])(?i:{MONTH})"
_LONGEST_SUBJECT = 16

# What upkeep adds to an entry: a comment, and at the end a stamp or a pointer.
_COMMENT = lazy(r"<!--[^<>]{0,200}-->")
_TRAILER = lazy(rf"(?:\(?as of {ISO_DAY}\)?|\(?(?:see |→ )?\[\[[^\[\]]{{1,120}}\]\]\)?)\.?$")
_CONTRACTION = lazy(r"(?i)\b(?:can['’]t|cannot)\b|n['’]t\b")
_CHINESE_WORDS = sorted(
    (
        word
        for words in (
            *(claims.STATE_OF, claims.SCOPE_OF, claims.NEGATIONS, claims.CHANGE_WORDS),
            *(claims.COPULAS, claims.VERBS, claims.VERBS_OF_MANY),
        )
        for word in words
        if not word.isascii()
    ),
    key=lambda word: (-len(word), word),
)
_WORD = r"[^\W\d_]+"
_PIECES = (
    r"(?P<iso>\d{4}[-/]\d\d?[-/]\d\d?(?!\d))(?:T[\d:.]+Z?)?"
    rf"|(?P<day>\b{_MONTH}[ -]\d\d?(?![\d:])(?:st|nd|rd|th)?(?:, 20\d\d)?|\d\d? {_MONTH}\b)"
    r"|(?P<short>(?<![\w.:/-])0\d-[0-3]\d(?![\d-]))"
    rf"|(?P<id>(?:#|\b(?:PR|[Ii]ssue|[Tt]icket) |\b{TRACKER_KEY}|\b[a-z]{{2,8}}-(?=0\d\d))\d+)"
    r"|(?P<number>(?:(?<![\w%)])[-−](?=\d))?\d+(?:,\d{3}(?!\d))*(?:[.:]\d+)*)"
    r"|(?P<mark>:(?=\s|$)|\s[—–=→-]\s|[(;|]|(?<!\b[A-Z])(?<!\b[A-Z][a-z])\.(?=\s+[A-Z#])"
    r"|[：；。（，]|——|(?<=\w)=(?=\w))"
    r"|(?P<word>%s)"
).replace("%)", "%%)")
_ASCII_PIECE = lazy(_PIECES % (_WORD + r"(?:\+\+|#(?!\d))?"))
_PIECE = lazy(
    _PIECES
    % "|".join(
        [*_CHINESE_WORDS, f"[{UNSPACED}]", rf"(?:[^\W\d_{UNSPACED}]|[\u0900-\u0963])+(?:\+\+)?"]
    )
)
_BEYOND_ALPHABETS = lazy("[^\x00-\u08ff\u2000-\u2bff]")
_DATED_FILE = lazy(rf"{ISO_DAY}[\w-]{{0,60}}\.[a-z]{{2,4}}\b")
# Files that share a folder have little in common for it.
_FOLDERS = lazy(r"(?<![\w./:-])/?(?:[\w.-]{1,40}/){1,12}(?=[\w.-]{1,80}\.[a-z]{1,4}\b)")
_DIGITS = lazy(r"\d+")
_SIGN = lazy(r"[<>≤≥]=?(?= ?\$?\d)")


class Token(NamedTuple):
    """`kind` is word, name, stop, state, negation, number, id, date or mark."""

    key: str
    kind: str
    word: str


class Claim(NamedTuple):
    tokens: tuple[Token, ...]  # without marks and stop words
    written: tuple[Token, ...]  # with them
    subject: tuple[str, ...]
    link: str  # what joins subject and value: label, copula, verb, many, or "" for no subject
    words: frozenset[str]
    values: frozenset[str]  # numbers, ids and dates
    states: frozenset[str]
    scopes: frozenset[tuple[int, str]]
    negated: bool
    is_record: bool  # of what happened on that day, and so true for good
    day: str  # the date of the event, for a dated row or a line that opens with a date
    cells: tuple[frozenset[str], ...]  # a table row's cells but the date
    files: frozenset[str]  # dated file names, each the record of one event

    def of_kind(self, *kinds: str) -> frozenset[str]:
        return frozenset(token.key for token in self.tokens if token.kind in kinds)


VALUE_KINDS = ("number", "id", "date")


@lru_cache(maxsize=1 << 15)
def _word_token(written: str) -> Token:
    word = fold(written)
    word = claims.SYNONYMS.get(word, word)
    if word in claims.NEGATIONS:
        return Token("not", "negation", word)
    if word in claims.STATE_OF:
        return Token(claims.STATE_OF[word].upper(), "state", word)
    if written.isupper() and word != "i":
        return Token(word if word in STOPWORDS else stem(word), "name", word)
    if (word in STOPWORDS and len(word) > 1) or word in ("a", "i", "s", "的", "了"):
        return Token(word, "stop", word)
    if word in claims.CHANGE_WORDS or word in claims.COPULAS:
        return Token(word, "stop", word)
    return Token(stem(word), "name" if written[0].isupper() else "word", word)


def _token(found: re.Match[str]) -> Token:
    kind, text = found.lastgroup, found[0]
    if kind == "word":
        return _word_token(text)
    if kind == "mark":
        return Token(fold(text.strip()), "mark", "")
    if kind == "number":
        number = text.replace(",", "").replace("−", "-")
        unit = "%" if found.string.startswith("%", found.end()) else ""
        return Token(number.removesuffix(".0"), "number", text + unit)
    digits = [int(part) for part in _DIGITS().findall(text[:20])]
    if kind == "id":
        return Token(f"#{digits[0]}", "id", text)
    if kind == "iso":
        return Token(f"{digits[1]}/{digits[2]}", "date", "-".join(map(str, digits[:3])))
    if kind == "short":
        return Token(f"{digits[0]}/{digits[1]}", "date", "")
    month = month_number(text.lstrip("0123456789 "))
    return Token(f"{month}/{digits[0]}", "date", "")


def _tokens(text: str) -> list[Token]:
    pattern = (
        _PIECE() if not text.isascii() and _BEYOND_ALPHABETS().search(text) else _ASCII_PIECE()
    )
    return [_token(found) for found in pattern.finditer(text)]


def bare(text: str) -> str:
    """An entry without its bullet, emphasis, sorting label, closing stamp and pointer."""
    text = _COMMENT().sub("", labelled_lesson(text) or text)
    label, rest = split_label(text)
    text = re.sub(f"^{ITEM_OPENING}", "", rest if label in claims.SORTING_LABELS and rest else text)
    text = text.replace("**", "").replace("`", "").strip()
    for _ in range(2):
        trailer = _TRAILER().search(text, max(0, len(text) - 140))
        # A link that ends a sentence with no stop before it is that sentence's object.
        if trailer and (trailer[0][0] != "[" or text[: trailer.start()].rstrip()[-1:] in ".。—)"):
            text = text[: trailer.start()].rstrip(" —,;") or text
    return text


def _link(tokens: list[Token], at: int) -> str:
    token = tokens[at]
    if token.kind == "mark":
        return "end" if token.key in ";.。," else "label"
    if token.kind == "name":
        return ""
    if token.word in claims.COPULAS:
        return "copula"
    if token.word in claims.VERBS:
        return "verb"
    return "many" if token.word in claims.VERBS_OF_MANY else ""


def _subject_end(tokens: list[Token]) -> tuple[int, str]:
    """Where the subject ends: at the first mark or known verb, else at what looks like a verb."""
    opening = range(1, min(len(tokens), _LONGEST_SUBJECT + 1))
    for at in opening:
        link = _link(tokens, at)
        if link == "end":
            opening = range(1, at)
            break
        if link:
            return at, link
    for at in opening[:-1]:
        if tokens[at].kind == "word" and tokens[at].word.endswith(("s", "ed")):
            return at, "many"
    return 0, ""


def _words(tokens: list[Token]) -> frozenset[str]:
    """Content words. Signs of an unspaced script count in pairs."""
    words = set()
    for token, following in zip(tokens, [*tokens[1:], Token("", "mark", "")], strict=False):
        if token.kind in ("word", "name"):
            if len(token.key) > 1 or (token.key < "\u0e00" and token.kind == "name"):
                words.add(token.key)
            elif following.kind == "word" and min(token.key, following.key) >= "\u0e00":
                words.add(token.key + following.key[0])
    return frozenset(words)


def is_content(token: Token) -> bool:
    return token.kind not in ("stop", "mark")


def _names_subject(token: Token) -> bool:
    return is_content(token) and token.kind != "negation"


@lru_cache(maxsize=4096)
def read_claim(text: str) -> Claim:
    """Read an entry: a bullet, a sentence or a table row."""
    text = _SIGN().sub(lambda sign: " under " if sign[0][0] in "<≤" else " over ", bare(text))
    text = _CONTRACTION().sub(lambda short: " not" if len(short[0]) == 3 else "can not", text)
    written = _tokens(text.strip("| "))
    if written and written[0].word == "a":
        written[0] = _word_token("a")
    day, cells = "", []
    if text.startswith("|"):
        for cell in map(_tokens, text.strip("| ").split("|")):
            if cell and cell[0].kind == "date" and len(cell) <= 4 and not day:
                day = cell[0].key
            elif cell:
                cells.append(frozenset(token.key for token in cell if is_content(token)))
    elif written and written[0].kind == "date":
        day = written[0].key
    end, link = _subject_end(written)
    tokens = tuple(filter(is_content, written))
    if end > 2 and written[end].key == "(" and written[end - 1].word.endswith("%"):
        # "Pass rate 60% (43 of 72)" gives the value before the bracket.
        end -= written[end - 2].kind != "stop"
    subject = tuple(token.key for token in written[:end] if _names_subject(token))
    return Claim(
        tokens=tokens,
        written=tuple(written),
        subject=subject,
        link=link if subject else "",
        words=_words(_tokens(_FOLDERS().sub("", text)) if _FOLDERS().search(text) else written),
        values=frozenset(token.key for token in tokens if token.kind in VALUE_KINDS),
        states=frozenset(token.key for token in tokens if token.kind == "state"),
        scopes=frozenset(claims.SCOPE_OF[t.word] for t in tokens if t.word in claims.SCOPE_OF),
        negated=any(token.kind == "negation" for token in tokens),
        is_record=bool(day and (cells or end == 1 or link != "label")),
        day=day,
        cells=tuple(cells),
        files=frozenset(_DATED_FILE().findall(text)),
    )
