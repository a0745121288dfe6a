"""What nothing brings back. Whole files are screened, since a label can make a value a secret."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from memgit.diff.units import Unit, units_of
from memgit.screen.danger import danger_in
from memgit.screen.hidden import find_hidden
from memgit.screen.injection import find_injection
from memgit.screen.secrets import find_secrets
from memgit.store.edits import Edit, apply_edits
from memgit.store.store import Store


def unsafe_lines(old: Store, path: str) -> set[int]:
    """The lines of the old file that must stay out, as that file reads."""
    text, units = old.document(path).text, units_of(old, path)
    lines = {unit.line for unit in units if danger_in(unit.text)}
    for start, end in _spans(text):
        lines.update(range(text.count("\n", 0, start) + 1, text.count("\n", 0, end - 1) + 2))
    return _whole_units(units, lines)


def unsafe_today(old: Store, now: Store, path: str, edits: Sequence[Edit]) -> set[int]:
    """The lines of the old file that would be unsafe where these edits put them."""
    before = now.snapshot.get(path, b"")
    after = apply_edits({path: before}, edits).get(path) or before
    was, will = (data.decode(errors="replace") for data in (before, after))
    known, found = (Counter(text[a:b] for a, b in _spans(text)) for text in (was, will))
    new = "\n".join(piece for piece in found - known if will.count(piece) > was.count(piece))
    lines = enumerate(old.document(path).text.split("\n"), 1)
    held = {number for number, line in lines if any(p and p in line for p in new.splitlines())}
    return _whole_units(units_of(old, path), held)


def _spans(text: str) -> Iterator[tuple[int, int]]:
    for find in (find_secrets, find_hidden, find_injection):
        yield from ((found.start, found.end) for found in find(text))


def _whole_units(units: list[Unit], lines: set[int]) -> set[int]:
    """With the rest of each unit, and what stands under it unless it is the title."""
    lines, gone = set(lines), set[tuple[str, ...]]()
    for unit in units:
        own, parent = range(unit.line, unit.last_line + 1), unit.parent
        is_orphan = parent and parent.line in lines
        if is_orphan or any(unit.section[: len(s)] == s for s in gone) or lines.intersection(own):
            lines.update(own)
            if unit.kind == "heading" and unit.section:
                gone.add((*unit.section, unit.text))
    return lines
