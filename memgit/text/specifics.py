"""The parts of a text that cannot be paraphrased: numbers, dates, names, URLs and identifiers.

A token counts by its own spelling, never by its place in a sentence, so an excerpt has no
specific that the whole text lacks.
"""

import unicodedata
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from memgit.text.dates import ISO_DAY, NUMERIC_DAY
from memgit.text.everyday import NEVER_NAMES, is_everyday
from memgit.text.patterns import UNSPACED, lazy

_SPELT = """zero _ two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen twenty"""
_NUMBER_WORDS = {word: str(number) for number, word in enumerate(_SPELT.split()) if word != "_"}

_ATOM = lazy(
    r"(?P<url>\b[a-zA-Z][a-zA-Z0-9+]{1,15}://[^\s<>()\[\]`\"'|*;]*[^\s<>()\[\]`\"'|*.,;:!?])"
    rf"|(?P<date>{NUMERIC_DAY}(?![\d.]\d|\d))"
    r"|(?P<number>(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:[.:]\d+)*)(?P<unit>[a-zA-Z]{0,7})(?![^\W_])"
    r"|(?P<word>(?:[@$](?!\d))?[^\W_]+(?:(?:[./@-]|_+)[^\W_]+)*)"
)
_CODE = lazy(r"`([^`\n]{1,400})`")
_UNSPACED_RUN = lazy(f"[{UNSPACED}，。；、]+")
_CHINESE_DATE = lazy(r"(\d{4}) ?年 ?(\d\d?) ?月 ?(\d\d?) ?日")
_JOINER = lazy(r"[./@$_-]+")
_DIGITS = lazy(r"\d+(?:\.\d+)*")
_DATE = lazy(ISO_DAY)
_OPENER = lazy(r"(?:^|[.!?:|\n])[\s*_>#+\"“(-]{0,12}(?P<word>[A-Z][a-z]+)\b")
_MAGNITUDES = ("k", "m", "b", "bn")


def _prepared(text: str) -> str:
    if text.isascii():
        return text
    text = _CHINESE_DATE().sub(r" \1-\2-\3 ", unicodedata.normalize("NFKC", text))
    return _UNSPACED_RUN().sub(" ", text)


def _roots(word: str) -> set[str]:
    """The word, and what it may be a regular English form of."""
    roots = {word}
    for ending in ("s", "es", "ed", "ing"):
        root = word.removesuffix(ending)
        if root != word and len(root) > 1:
            roots |= {root, root + "e"} if ending in ("ed", "ing") else {root}
            if root[-1] == root[-2]:
                roots.add(root[:-1])
    return roots


def _is_name(word: str) -> bool:
    return word != word.lower() and NEVER_NAMES.isdisjoint(_roots(word.lower()))


def _atoms(text: str) -> Iterator[tuple[str, bool]]:
    """Each token, normalised, and whether its spelling makes it a specific."""
    for found in _ATOM().finditer(text):
        if found["url"]:
            yield found["url"].casefold().rstrip("/"), True
        elif found["date"]:
            yield "-".join(part.zfill(2) for part in _JOINER().split(found["date"])), True
        elif found["number"]:
            unit = found["unit"].lower()
            is_hash = len(found[0]) >= 7 and unit != "" and not unit.strip("abcdef")
            kept = unit if unit in _MAGNITUDES or is_hash else ""
            yield found["number"].replace(",", "") + kept, True
        else:
            yield from _word_atoms(found["word"])


def _word_atoms(word: str) -> Iterator[tuple[str, bool]]:
    parts = word.replace("/", "-").split("-")
    if word.count("/") < 2 and all(part.isalpha() for part in parts):
        for part in parts:
            folded = part.casefold()
            yield _NUMBER_WORDS.get(folded, folded), folded in _NUMBER_WORDS or _is_name(part)
    else:
        yield word.casefold(), word.lower() not in ("e.g", "i.e")


def _in_order(text: str) -> dict[str, None]:
    text = _prepared(text)
    found = dict.fromkeys(atom for atom, is_specific in _atoms(text) if is_specific)
    for code in _CODE().findall(text):
        found.update(dict.fromkeys(atom for atom, _ in _atoms(code)))
    return found


def specifics(text: str) -> set[str]:
    """Every number, date, capitalised name, URL and identifier in the text, normalised."""
    return set(_in_order(text))


@lru_cache(maxsize=64)  # many texts are held to one source
def _held(source: str) -> set[str]:
    """Every token of a source, and the parts of its paths, URLs and identifiers."""
    held = {atom for atom, _ in _atoms(_prepared(source))}
    for atom in list(held):
        if atom.isalpha():
            held |= _roots(atom)
        elif atom[0].isdigit() and not any(map(str.isalpha, atom[:-1])):
            # "15m" may be minutes, and a date gives its year, but 1.5 does not give 5.
            held.add(atom[:4] if atom.count("-") == 2 else atom.rstrip("m"))
        else:
            held.add(atom.partition("://")[2] or atom.lstrip("@$"))
            held.update(atom.split("/"), _DIGITS().findall(atom))
            held.update(part for part in _JOINER().split(atom) if not part.isdigit())
            held.update(found[0] for found in _DATE().finditer(atom))
    return held


def invented(
    written: str,
    sources: str | Iterable[str],
    is_word: Callable[[set[str]], bool] = is_everyday,
) -> list[str]:
    """The specifics of `written`, in order, that `sources` do not hold in any letter case."""
    wanted = _in_order(written)
    if not wanted:
        return []
    held = set[str]().union(*map(_held, [sources] if isinstance(sources, str) else sources))
    new = [atom for atom in wanted if held.isdisjoint(_roots(atom) if atom.isalpha() else {atom})]
    if not new:
        return []
    # The capital that opens a sentence says nothing, so there an everyday word is no name.
    lowered = _OPENER().sub(
        lambda at: at[0].lower() if is_word(_roots(at["word"].lower())) else at[0], written
    )
    suspects = _in_order(lowered)
    return [atom for atom in new if atom in suspects]
