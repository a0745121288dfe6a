"""`Key: value` lines whose key can hold only one value at a time."""

import re

from memgit.judge.claim import bare
from memgit.judge.lexicon import claims
from memgit.judge.verdict import Verdict

_MOST_WORDS = 4


def _setting(text: str) -> tuple[list[str], str] | None:
    found = re.fullmatch(r"([^:：,;]{1,50})(?:: |：)\s*([^,;，；()（）]{1,200}?)[.。]?", bare(text))
    if not found or len(found[2].split()) > _MOST_WORDS or re.search(r"[.!?—–] | and ", found[2]):
        return None
    return found[1].casefold().split(), found[2].strip("`'\" ")


def changed_setting(old: str, new: str) -> Verdict | None:
    """A sure update, if both are the same single-valued key with one short value each."""
    if (
        max(len(old), len(new)) > 300
        or not (before := _setting(old))
        or not (after := _setting(new))
    ):
        return None
    (key, was), (other_key, now) = before, after
    # A value that only grew or shrank may be the same one, told more or less exactly.
    words, other_words = set(was.casefold().split()), set(now.casefold().split())
    if not key or key != other_key or words <= other_words or other_words <= words:
        return None
    is_single = key[-1].endswith(claims.ONE_OF_UNSPACED) or key[-1] in claims.CLEAR_ALONE
    if len(key) > 1:
        is_single |= key[-1] in claims.ONE_OF or (
            key[0] in claims.THE_ONE and not key[-1].endswith("s")
        )
    if not is_single or key[0] in claims.ONE_OF_MANY or len(words) > len(other_words) + 1:
        return None
    return Verdict("update", True, f"one setting, a new value ({was} → {now})")
