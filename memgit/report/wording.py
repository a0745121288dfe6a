"""An entry's text as a review shows it: whole, and with the words marked that an update changed."""

from __future__ import annotations

import re
from difflib import unified_diff
from functools import lru_cache
from itertools import groupby, pairwise
from typing import Literal

from memgit.phrasing import clipped
from memgit.queries.review.model import Item
from memgit.report.safe import excerpt, safe
from memgit.text.sentences import sentences

Mark = Literal["same", "old", "new"]

GAP = "[…]"
_CONTEXT = 50  # characters that are not worth cutting
_LONGEST_SENTENCE, _OF_A_RUN = 2000, 200  # a longer run is data, and only its ends are kept
_SHORT = 50  # characters, which read at a glance however they are marked
_LONGEST_MARKED = 100_000  # comparing is quadratic
_LONGEST_ISLANDS = (5, 24, 80)  # a shorter run between two changes may be the same by chance
_BY_CHANCE = 8  # bytes, such as " is the"
_FEW_PLACES, _MANY_PLACES = 2, 4
_SHORTEST_REST = 20  # characters between two of many changes
_MOSTLY_KEPT = 0.6
_BARELY_KEPT = 0.25
_WORD = re.compile(r"[\u2e80-\ud7af]|[^\W\u2e80-\ud7af]+")
_SPAN = re.compile(r"(?<!`)`([^`]+)`(?!`)")
_FENCED = re.compile(r"[`~]{3,}([a-zA-Z0-9]*)\n.*\n *[`~]{3,}", re.DOTALL)
# With the space before it, since spaces alone would line two texts up by chance.
_TOKEN = (
    r"[ \0]?(?:\[redacted\]|<U\+\w+>|`[^` ]{1,200}`|\[[ xX]\]|[\u2e80-\ud7af]"
    r"|[@#$]?\w+(?:[.,:/@'-]+\w+)*%?|.)"
)


def shown(text: str) -> str:
    """One safe line."""
    return " ".join(safe(text).split())


def glimpse(text: str, width: int = 100) -> str:
    """Enough of a text to know it by, with no markup left open by the cut."""
    short = excerpt(unstressed(text), width)
    return short + "`" * (short.endswith("…") and short.count("`") % 2)


def marked(before: str, after: str, *, apart: bool = False) -> list[tuple[Mark, str]] | None:
    """An update as runs of unchanged, old and new words. None if it reads better as two texts.

    Two texts that are shown `apart` bear more marks than one that holds both.
    """
    from rapidfuzz.distance import LCSseq

    before, after = shown(before), shown(after)
    if len(before) + len(after) > _LONGEST_MARKED:
        return None
    # A mark may fall between two pairs of stars, which would then show as they are.
    if unstressed(before) != unstressed(after):
        before, after = unstressed(before), unstressed(after)
    old, new = (re.findall(_TOKEN, f" {_SPAN.sub(_by_word, text)}") for text in (before, after))
    blocks = [(b.a, b.b, b.size) for b in LCSseq.opcodes(old, new).as_matching_blocks()]
    # Where single words would be confetti, whole phrases may still read well.
    for island in _LONGEST_ISLANDS[apart:]:
        runs, kept, places = _runs(old, new, blocks, island)
        share = kept / min(len("".join(old)), len("".join(new)))
        is_heavy = share < (_MOSTLY_KEPT if places > _FEW_PLACES and not apart else _BARELY_KEPT)
        is_heavy |= places > _MANY_PLACES and kept < places * _SHORTEST_REST
        if not is_heavy or len(before) <= _SHORT:
            (mark, first), *rest = ((mark, _rejoined(text)) for mark, text in runs if text)
            return [run for run in [(mark, first[1:]), *rest] if run[1]]
    return None


@lru_cache(maxsize=2)
def _phrases(text: str) -> set[tuple[str, str]]:
    return set(pairwise(_WORD.findall(text.lower())))


def marked_against(text: str, item: Item) -> list[tuple[Mark, str]]:
    """Marks the words that its kin lack, unless the other side has them with their neighbour."""
    mark: Mark = "old" if item.before else "new"
    known, phrases = set(_WORD.findall(" ".join(item.kin).lower())), _phrases(item.opposite)
    tokens = re.findall(_TOKEN, f" {_SPAN.sub(_by_word, unstressed(shown(text)))}")
    words = [(n, word) for n, token in enumerate(tokens) for word in _WORD.findall(token.lower())]
    found = {each for a, b in pairwise(words) if (a[1], b[1]) in phrases for each in (a, b)}
    lacking = {n for n, word in words if word not in known and (n, word) not in found}
    # A phrase does not end early because its last word stands somewhere else.
    lacking |= {n for n, word in words if n - 1 in lacking and (n, word) not in found}
    lacking -= {n for n in lacking if "`" in tokens[n] and tokens[n][1:] in item.opposite}
    runs: list[tuple[Mark, str]] = []
    for is_known, group in groupby(range(len(tokens)), lambda n: n not in lacking):
        run = "".join(tokens[n] for n in group)
        # Short words between two marks are there by chance.
        if not is_known and len(runs) > 1 and len(runs[-1][1].encode()) <= _BY_CHANCE:
            runs[-2:] = [(mark, runs[-2][1] + runs[-1][1] + run)]
        else:
            runs.append(("same" if is_known else mark, run))
    runs[0] = runs[0][0], runs[0][1][1:]
    return [(kind, _rejoined(run)) for kind, run in runs]


def unstressed(text: str) -> str:
    """Without bold. Stars in code are a pattern, and stay."""
    return re.sub(
        r"(`[^`]*`)|\*\*(?=\S)((?:`[^`]*`|[^*`]){1,500})\*\*", lambda m: m[1] or m[2], text
    )


def _by_word(span: re.Match[str]) -> str:
    """Each word of a code span as a span, so that one can be marked. Safe text holds no NUL."""
    return "\0".join(f"`{word}`" for word in span[1].split()) or span[0]


def _rejoined(text: str) -> str:
    return text.replace("`\0`", " ").replace("\0", " ")


def _runs(
    old: list[str], new: list[str], blocks: list[tuple[int, int, int]], island: int
) -> tuple[list[tuple[Mark, str]], int, int]:
    """With how many characters stayed, and in how many places words changed."""
    runs: list[tuple[Mark, str]] = [("same", "")]
    dropped = written = ""
    old_at = new_at = kept = places = 0
    for position, (old_start, new_start, size) in enumerate(blocks):
        dropped += "".join(old[old_at:old_start])
        written += "".join(new[new_at:new_start])
        same = "".join(old[old_start : old_start + size])
        old_at, new_at = old_start + size, new_start + size
        is_last = (old_at, new_at) == (len(old), len(new))
        old_next, new_next, _ = blocks[min(position + 1, len(blocks) - 1)]
        around = [dropped, written, "".join(old[old_at:old_next]), "".join(new[new_at:new_next])]
        # One word does not hold two long replacements together.
        is_splice = size == 1 and all(around) and sum(map(len, around)) > 2 * _SHORT
        is_chance = is_splice or len(same.encode()) <= island
        if (dropped or written) and not is_last and is_chance:
            dropped, written = dropped + same, written + same
            continue
        kept += len(same)
        if is_last and same and not dropped and written.startswith(same):
            # A sentence was added after the full stop, and not before it.
            runs.append(("same", same))
            written, same = written.removeprefix(same) + same, ""
        closes = is_last and bool(position or dropped or written)
        short = _elided(_rejoined(same), closes=closes)
        if dropped.startswith((" ", "\0")) and written.startswith((" ", "\0")):
            runs[-1], dropped, written = ("same", f"{runs[-1][1]} "), dropped[1:], written[1:]
        lead, inner, rest = written.partition(dropped or "\n")
        if inner and lead and not _WORD.search(lead + rest):  # Only signs came around the word.
            runs += [("new", lead), ("same", inner)]
            dropped, written = "", rest
        runs += [("old", dropped), ("new", written), ("same", short)]
        places += bool(dropped or written)
        dropped = written = ""
    return runs, kept, places


def _elided(text: str, *, closes: bool) -> str:
    """Only whole sentences go: neither the entry's first, nor one that a change may be part of."""
    parts = (sentences(text) if len(text) > _CONTEXT else []) or [text]
    first, last = parts[0], parts[-1]
    start = text.index(first) + (len(first) if len(first) <= _LONGEST_SENTENCE else _OF_A_RUN)
    end = text.rindex(last) + (0 if len(last) <= _LONGEST_SENTENCE else len(last) - _OF_A_RUN)
    end = len(text) if closes else end
    if end - start <= _CONTEXT or text.count("`", start, end) % 2:
        return text
    return f"{text[:start]} {GAP} {text[end:]}".removesuffix(" " * closes)


def code_lines(item: Item) -> list[str]:
    """A block of code without its fences, or an update to one as a line diff."""
    before, after = code_versions(item)
    if before and after and before != after:
        changed = list(unified_diff(before, after, lineterm="", n=1))[3:]
        lines = ("…" if line.startswith("@@") else line for line in changed)
        return [clipped(line, 2 * _CONTEXT) if line[0] == " " else line for line in lines]
    return after or before


def code_versions(item: Item) -> tuple[list[str], list[str]]:
    """Its lines before and after. The fences stay only where they are part of the change."""
    texts = [safe(item.before), safe(item.after)]
    cut = all(_FENCED.fullmatch(text) for text in texts if text)
    cut &= len({text.partition("\n")[0] for text in texts if text}) == 1
    before, after = (text.split("\n")[slice(1, -1) if cut else slice(None)] for text in texts)
    return before * bool(item.before), after * bool(item.after)


def code_name(item: Item) -> str:
    found = _FENCED.fullmatch(item.after or item.before)
    return f"{found[1]} code" if found and found[1] else "code"
