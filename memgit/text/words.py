"""Text as words, in any script."""

import math
import re
import unicodedata
from collections.abc import Callable, Set
from functools import cache, lru_cache

from memgit.text.patterns import UNSPACED, lazy, vocabulary

STOPWORDS = vocabulary(
    """a an the and or but nor so yet of to in on at by for from with into onto as than then that
    this these those it its is are was were be been being am do does did has have had having will
    would shall should can could may might must i me my we us our you your he him his she her they
    them their there here what which who whom whose when where why how if while also just very too
    via per about such each any some s t d ll re ve m not no
    的 了 是 在 和 与 也 都 は が を に の"""
)

_ASCII_TOKEN = lazy(r"\d+(?:\.\d+)+|[a-z0-9]+")
# `\w` leaves out the vowel signs of Indic scripts, which are part of their words.
_TOKEN = lazy(r"\d+(?:\.\d+)+|(?:[^\W_]|[\u0900-\u0963\u0966-\u0dff])+")
_UNSPACED_RUN = lazy(f"([{UNSPACED}]+)")
_ACCENT = lazy("[\u0300-\u036f]")
_BEYOND_ALPHABETS = lazy("[^\x00-\u0dff\u2000-\u2bff]")
_THOUSANDS = lazy(r"(?<=\d),(?=\d{3}(?!\d))")


def fold(text: str) -> str:
    """The text without differences of letter case, accent or character width."""
    if text.isascii():
        return text.lower()
    bare = _ACCENT().sub("", unicodedata.normalize("NFKD", text))
    return unicodedata.normalize("NFC", bare).casefold().replace("’", "'")


def tokens(text: str) -> list[str]:
    """Every word and number, folded, in order. Unspaced scripts give overlapping pairs."""
    text = _THOUSANDS().sub("", fold(text))
    if text.isascii():
        return _ASCII_TOKEN().findall(text)
    if not _BEYOND_ALPHABETS().search(text):
        return _TOKEN().findall(text)
    found: list[str] = []
    for position, run in enumerate(_UNSPACED_RUN().split(text)):
        if position % 2:
            found += (run[i : i + 2] for i in range(max(1, len(run) - 1)))
        else:
            found += _TOKEN().findall(run)
    return found


@cache
def _stemmer() -> Callable[[str], str]:
    import Stemmer

    stem_word: Callable[[str], str] = Stemmer.Stemmer("english", 0).stemWord
    return stem_word


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    """The stem of a folded English word; any other token as it is."""
    return _stemmer()(word) if word.isascii() and word.isalpha() else word


def terms(text: str) -> list[str]:
    """The stems of the content words, in order. Negations are not among them."""
    return [stem(token) for token in tokens(text) if token not in STOPWORDS]


def estimate_tokens(text: str) -> int:
    """Roughly what the text costs a model: a token for four bytes, or for one Han or kana sign."""
    if text.isascii():
        return math.ceil(len(text) / 4)
    rest = _UNSPACED_RUN().sub("", text)
    return len(text) - len(rest) + math.ceil(len(rest.encode(errors="replace")) / 4)


def width(text: str) -> int:
    """The columns that a text takes, so that one limit is fair to Chinese and to English."""
    return len(text) if text.isascii() else 2 * len(text) - len(_UNSPACED_RUN().sub("", text))


def is_unspaced(text: str) -> bool:
    return not text.isascii() and _UNSPACED_RUN().search(text) is not None


def spelt_words(text: str) -> list[str]:
    """The runs of letters and digits, as they are written. Stored keys are made of these."""
    return re.findall(r"[^\W_]+", text)


def wording(text: str) -> str:
    """A text's words and figures alone, so that letter case, markup and spacing do not count."""
    return " ".join(spelt_words(text.casefold()))


def signs(text: str) -> list[str]:
    """The marks that change what words say: `< 5`, `-5`, `€5`, `C++`, and a stroke through them."""
    marks = re.findall(r"~~|[≤≥≠]|(?<![-=])[<>]=?(?= ?[$€£]?\d)|(?<!\w)-(?=\d)|(?<=\w)[+#]+", text)
    return marks + [sign for sign in text if unicodedata.category(sign) == "Sc"]


def signed_wording(text: str) -> tuple[str, list[str]]:
    """Equal for two texts that say the same in the same words."""
    return wording(text), signs(text)


def letter_words(text: str) -> list[str]:
    """The words of a text without its figures, in lower case."""
    return re.findall(r"[^\W\d_]+", unicodedata.normalize("NFKC", text).casefold())


def share(part: Set[str], whole: Set[str]) -> float:
    """How much of `part` is in `whole`, from 0 to 1."""
    return len(part & whole) / len(part) if part else 0.0
