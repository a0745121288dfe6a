"""An entry's text as a review shows it: whole, and with the words marked that an update changed."""

from __future__ import annotations

import re
from difflib import unified_diff
from typing import Literal

from memgit.queries.review.model import Item
from memgit.report.safe import safe

Mark = Literal["same", "old", "new"]

_CONTEXT = 70  # characters kept on each side of a changed word
_SHORT = 50  # characters, which read at a glance however they are marked
_LONGEST_MARKED = 20_000  # comparing is quadratic
_LONGEST_ISLANDS = (5, 24)  # a shorter run between two changes is the same by chance
_FEW_PLACES = 2
_MOSTLY_KEPT = 0.6
_BARELY_KEPT = 0.25
_FENCED = re.compile(r"[`~]{3,}([a-zA-Z0-9]*)\n.*\n *[`~]{3,}", re.DOTALL)
# With the space before it, since spaces alone would line two texts up by chance.
_TOKEN = (
    r" ?(?:\[redacted\]|<U\+\w+>|`[^`]{1,80}`|\[[ x]\]|[\u2e80-\ud7af]"
    r"|[@#$]?\w+(?:[.,:/@'-]+\w+)*%?|.)"
)


def shown(text: str) -> str:
    """One safe line."""
    return " ".join(safe(text).split())


def marked(before: str, after: str) -> list[tuple[Mark, str]] | None:
    """An update as runs of unchanged, old and new words. None if it reads better as two texts."""
    from rapidfuzz.distance import LCSseq

    before, after = shown(before), shown(after)
    if len(before) + len(after) > _LONGEST_MARKED:
        return None
    # A mark may fall between two pairs of stars, which would then show as they are.
    if before.replace("**", "") != after.replace("**", ""):
        before, after = (re.sub(r"\*\*(\S[^*]*)\*\*", r"\1", text) for text in (before, after))
    old, new = re.findall(_TOKEN, f" {before}"), re.findall(_TOKEN, f" {after}")
    blocks = [(b.a, b.b, b.size) for b in LCSseq.opcodes(old, new).as_matching_blocks()]
    # Where single words would be confetti, whole phrases may still read well.
    for island in _LONGEST_ISLANDS:
        runs, kept, replaced = _runs(old, new, blocks, island)
        share = kept / max(1, min(len(before), len(after)))
        is_heavy = share < (_MOSTLY_KEPT if replaced > _FEW_PLACES else _BARELY_KEPT)
        if not is_heavy or len(before) <= _SHORT:
            (mark, first), *rest = (run for run in runs if run[1])
            return [run for run in [(mark, first[1:]), *rest] if run[1]]
    return None


def _runs(
    old: list[str], new: list[str], blocks: list[tuple[int, int, int]], island: int
) -> tuple[list[tuple[Mark, str]], int, int]:
    """With how many characters stayed, and in how many places words were replaced."""
    runs: list[tuple[Mark, str]] = [("same", "")]
    dropped = written = ""
    old_at = new_at = kept = replaced = 0
    for position, (old_start, new_start, size) in enumerate(blocks):
        dropped += "".join(old[old_at:old_start])
        written += "".join(new[new_at:new_start])
        same = "".join(old[old_start : old_start + size])
        old_at, new_at = old_start + size, new_start + size
        is_last = (old_at, new_at) == (len(old), len(new))
        if (dropped or written) and not is_last and len(same.encode()) <= island:
            dropped, written = dropped + same, written + same
            continue
        kept += len(same)
        if is_last and same and not dropped and written.startswith(same):
            # A sentence was added after the full stop, and not before it.
            runs.append(("same", same))
            written, same = written.removeprefix(same) + same, ""
        short = _elided(same, opens=position == 0 and not (dropped or written), closes=is_last)
        if dropped[:1] == written[:1] == " ":
            runs[-1], dropped, written = ("same", f"{runs[-1][1]} "), dropped[1:], written[1:]
        runs += [("old", dropped), ("new", written), ("same", short)]
        replaced += bool(dropped and written)
        dropped = written = ""
    return runs, kept, replaced


def _elided(text: str, *, opens: bool, closes: bool) -> str:
    """An entry's opening always stays, since it says what the entry is about."""
    if len(text) <= 3 * _CONTEXT:
        return text
    head, tail = text[:_CONTEXT], text[-_CONTEXT:]
    head, tail = head.rpartition(" ")[0] or head, tail.partition(" ")[2] or tail
    if closes and not opens:
        tail = ""
    # A code span that the cut opens or closes must still do so.
    mark = "`" * (text[len(head) : len(text) - len(tail)].count("`") % 2)
    return f"{head} …{mark} {tail}" if tail else f"{head} …{mark}"


def code_lines(item: Item) -> list[str]:
    """A block of code without its fences, or an update to one as a line diff."""
    before, after = (safe(text).split("\n") if text else [] for text in (item.before, item.after))
    if before and after and before != after:
        changed = list(unified_diff(before, after, lineterm="", n=1))[3:]
        return ["…" if line.startswith("@@") else line for line in changed]
    lines = after or before
    return lines[1:-1] if _FENCED.fullmatch("\n".join(lines)) else lines


def code_name(item: Item) -> str:
    found = _FENCED.fullmatch(item.after or item.before)
    return f"{found[1]} code" if found and found[1] else "code"
