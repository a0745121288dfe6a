"""Whether a number in a text may stand for the item of a list that has that number."""

from __future__ import annotations

import re

from memgit.text.words import terms

_NUMBER = re.compile(r"(?<![0-9A-Za-z])(?<!\d[.,:/])[0-9]{1,3}(?![0-9A-Za-z%]|[.,:/]\d)")
_MARK = re.compile(r"(?:#|[№§] ?)\Z")
_LAST_WORD = re.compile(r"[^\W_]+(?=[\s*_`(\[]*\Z)")
_NEXT_WORD = re.compile(r"[\s*_`]*([^\W_]+)")


def refers_to(text: str, number: int, *, heading: str, in_list: bool) -> bool:
    """`heading` is what stands over the list, and `in_list` whether the text belongs to it."""
    for found in (found for found in _NUMBER.finditer(text) if found[0] == str(number)):
        before = text[: found.start()]
        last, following = _LAST_WORD.search(before), _NEXT_WORD.match(text, found.end())
        name = terms(last[0])[-1:] if last else []
        if _MARK.search(before) or not set(name).isdisjoint(terms(heading)):
            return True
        # A quantity has no name before it, and what it counts after it: "up to 3 times".
        if in_list and (name or not (following and terms(following[1]))):
            return True
    return False
