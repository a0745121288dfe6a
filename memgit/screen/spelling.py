"""Undo the ways in which a phrase is disguised from a pattern yet stays readable to a model."""

import binascii
import re
import unicodedata
from collections.abc import Iterator, Set
from functools import cache

from memgit.screen.hidden import INVISIBLE, beyond_ascii, untag

# Cyrillic, Greek, Armenian and phonetic letters that Unicode normalisation leaves alone.
_LOOKALIKES = str.maketrans(
    "авгԁеһніјкӏмпорԛѕтсуԝхьαβεηιϳκμνορςτυχγωոսօցıɩɑɡłøđ",
    "abrdehhijklmnopqstcywxbabenijkuvopctuxywnuogiiaglod",
)
_CAPITAL_LOOKALIKES = str.maketrans("ΝΗΥΜΖ", "NHYMZ")
_DIGITS_AS_LETTERS = str.maketrans("013457@$!", "oieastasi")
_BASE64 = bytes(byte for byte in range(128) if chr(byte).isalnum()) + b"+/"
_BASE64_MASK = bytes(ord("x") if byte in _BASE64 else ord(" ") for byte in range(256))
_LONGEST_WORD = 16


def fold(text: str) -> str:
    """Lower-case text without escapes, accents, letter styles or invisible characters."""
    # The commit hook comes here for every changed file, so these load only where they are needed.
    if "&" in text and re.search(r"&#|&\w+;", text):
        from html import unescape

        text = unescape(text)
    if "%" in text and re.search(r"%[0-9A-Fa-f]{2}", text):
        from urllib.parse import unquote

        text = unquote(text)
    if not text.isascii():
        text = untag(text)
        for character in set(beyond_ascii(text)):
            if (plain := _plain(character)) != character:
                text = text.replace(character, plain)
    return text.lower()


def latinise(folded: str) -> str:
    """Letters of other alphabets read as the Latin ones that they resemble."""
    for letter in set(beyond_ascii(folded)):
        folded = folded.replace(letter, letter.translate(_LOOKALIKES))
    return folded


def encoded_texts(text: str) -> Iterator[str]:
    """Sentences that the text carries in Base64."""
    narrow = text.encode("ascii", "replace")
    mask = narrow.translate(_BASE64_MASK) + b" "
    end = 0
    while (start := mask.find(b"x" * 24, end)) >= 0:
        end = mask.find(b" ", start)
        decoded = binascii.a2b_base64(narrow[start : end - ((end - start) % 4 == 1)] + b"==")
        if decoded.isascii() and b" " in decoded:
            yield decoded.decode()


def words(sentence: str, vocabulary: Set[str]) -> list[str]:
    """The sentence's words, with the vocabulary's respelt: `1gn0re`, `i g n o r e`, `ig-nore`."""
    pieces = re.findall(r"[a-z0-9@$]+(?:![a-z0-9]+)*", sentence.replace("'", ""))
    # `$github_token` names a variable, while `$ecret` spells a word.
    pieces = [
        piece[1:] if piece[1:] in vocabulary and piece[0] == "$" else piece for piece in pieces
    ]
    pieces = [piece.translate(_DIGITS_AS_LETTERS) for piece in pieces]
    found: list[str] = []
    position = 0
    while position < len(pieces):
        joined, taken = "", 0
        word = pieces[position]
        for count, piece in enumerate(pieces[position : position + _LONGEST_WORD], 1):
            joined += piece
            if len(joined) > _LONGEST_WORD:
                break
            if joined in vocabulary:
                word, taken = joined, count
        found += [word] if taken else _unglue(word, vocabulary)
        position += taken or 1
    return found


def _unglue(word: str, vocabulary: Set[str]) -> list[str]:
    """`ignoreallrules` as three words, if the vocabulary covers all of it."""
    parts = []
    position = 0
    while position < len(word) and len(word) >= 9:
        ends = range(min(len(word), position + _LONGEST_WORD), position + 1, -1)
        end = next((end for end in ends if word[position:end] in vocabulary), None)
        if end is None:
            return [word]
        parts.append(word[position:end])
        position = end
    return parts or [word]


@cache
def _plain(character: str) -> str:
    if re.match(f"[{INVISIBLE}]", character):
        return ""
    if character in "‘’ʼ“”":
        return '"' if character in "“”" else "'"
    styled = re.fullmatch(
        r"(?:LATIN LETTER SMALL CAPITAL|NEGATIVE \w+ LATIN CAPITAL LETTER"
        r"|REGIONAL INDICATOR SYMBOL LETTER) ([A-Z])",
        unicodedata.name(character, ""),
    )
    if styled:
        return styled[1]
    parts = unicodedata.normalize("NFKD", character.translate(_CAPITAL_LOOKALIKES))
    return "".join(part for part in parts if unicodedata.category(part) != "Mn")
