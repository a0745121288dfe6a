"""The notation for a cue: a list of words and phrases, compiled when first used."""

import re

from memgit.text.patterns import Lazy, lazy
from memgit.text.words import is_unspaced

_OPENING = r"^(?u:[\W_]*)"
# Written as \b, a word's edge would fail beside punctuation and inside Chinese text.
# A range past Latin-1, or one in any letter case, would double the time to compile.
_IN_A_WORD = r"(?a-i:[\wÀ-ÿ])"


class Cue:
    """Calling it gives the pattern, which takes any letter case."""

    def __init__(self, any_case: Lazy, folded: Lazy, folded_ascii: Lazy) -> None:
        self._any_case, self._folded, self._folded_ascii = any_case, folded, folded_ascii

    def __call__(self) -> re.Pattern[str]:
        return self._any_case()

    def found_in(self, folded: str) -> int:
        """How often it occurs in lower-case text. Trying every script would double the time."""
        return len((self._folded_ascii if folded.isascii() else self._folded)().findall(folded))


def cue(words: str = "", anywhere: str = "") -> Cue:
    r"""Patterns parted by white space, in which `_` is a space and `\_` an underscore.

    `words` match as whole English words. `anywhere` is for signs, stems and unspaced scripts.
    `^` is the start of the text, with any markup before its first word.
    """
    whole = "|".join(_spelt_out(words))
    # The ASCII flag keeps \w out of Chinese text.
    options = [f"(?<!{_IN_A_WORD})(?a:{whole})(?!{_IN_A_WORD})"] if whole else []
    loose = _spelt_out(anywhere)
    pattern = "|".join(options + loose)
    spaced = "|".join(options + [one for one in loose if not is_unspaced(one)])
    return Cue(lazy(pattern, re.IGNORECASE), lazy(pattern), lazy(spaced))


def phrases(listed: str) -> list[str]:
    """The same notation, for literal words that are looked up and not searched for."""
    return _spelt_out(listed)


def _spelt_out(patterns: str) -> list[str]:
    spaced = (one.replace("_", " ").replace("\\ ", "_") for one in patterns.split())
    return [one.replace("^", _OPENING).replace(f"[{_OPENING}", "[^") for one in spaced]
