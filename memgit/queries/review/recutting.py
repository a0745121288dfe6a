"""Lines that stayed, but that a parser gives to other entries now. Both sides are cut alike."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from memgit.diff.units import Unit, opens_own_line
from memgit.screen.secrets import redact
from memgit.store.blocks import Entry
from memgit.store.document import Document
from memgit.text.markers import unmarked

_Side = tuple[list[Unit], Document]
_Parts = dict[Unit, tuple[Unit, Unit]]
_Prose = dict[tuple[str, tuple[str, ...]], Unit]
_ONE_BLOCK = re.compile(r"(?s)(`{3,}|~{3,})(?:(?!\1).)*\1")


def in_source_order(units: list[Unit], document: Document) -> list[Unit]:
    """What an item says below one of its sub-items becomes a unit there."""
    parents = {unit.parent.line: unit.parent for unit in units if unit.parent}
    found = list(units)
    waiting = list(document.entries) if parents else []
    while waiting:
        entry = waiting.pop()
        waiting += entry.children
        unit = parents.get(entry.line) if entry.children else None
        if unit and entry.children[0].line > entry.line and not _holds_secret(unit):
            found += _cut_at_sub_items(unit, entry)
    _nest_by_indent(units, document.text.split("\n"))
    return sorted((unit for unit in found if unit.text), key=lambda unit: unit.line)


def _nest_by_indent(units: list[Unit], lines: list[str]) -> None:
    """An indent that is too small for markdown, as below `10.`, still tells a reader."""
    top, margin = None, 0
    for unit in (unit for unit in units if not unit.parent):
        line = lines[unit.line - 1].expandtabs(4)
        indent = len(line) - len(line.lstrip())
        if top and unit.kind == "item" and indent > margin + 1:
            unit.parent = top
        else:
            top, margin = unit if unit.kind == "item" else None, indent


def _cut_at_sub_items(unit: Unit, entry: Entry) -> list[Unit]:
    """Leaves the unit its opening, since its sub-items refer to it."""
    lines, below = entry.raw.replace("\r", "").split("\n"), []
    ends = [*(child.line for child in entry.children[1:]), entry.last_line + 1]
    for child, end in zip(entry.children, ends, strict=True):
        gap = lines[child.last_line + 1 - entry.line : end - entry.line]
        own = [n for n, line in enumerate(gap, child.last_line + 1) if line.strip()]
        if own:
            raw = lines[own[0] - entry.line : own[-1] + 1 - entry.line]
            text = textwrap.dedent("\n".join(map(str.rstrip, raw)))
            piece = _piece(unit, own[0], own[-1], "paragraph", text)
            links = tuple(link for link in entry.links if own[0] <= link.line <= own[-1])
            piece = replace(piece, parent=unit, number="", links=links, written=text)
            is_code = _ONE_BLOCK.fullmatch(text)
            below.append(replace(piece, kind="code", text=text, written="") if is_code else piece)
    if below:
        opening = "\n".join(lines[: entry.children[0].line - entry.line])[len(entry.marker) :]
        unit.text, unit.written = " ".join(opening.split()), opening * bool(unit.written)
    return below


def recut(old: _Side, new: _Side) -> tuple[list[Unit], list[Unit]]:
    sides = (_stated(old[0], new[0]), old[1]), (_stated(new[0], old[0]), new[1])
    lines = [document.text.split("\n") for _, document in sides]
    disputed = _disputed(old[1], new[1])
    was, now = (_prose(units, text) for (units, _), text in zip(sides, lines, strict=True))
    disputed.update(_absorbed(was, now), _absorbed(now, was))
    cut = [
        list(_by_line(units, text, disputed)) if disputed else units
        for (units, _), text in zip(sides, lines, strict=True)
    ]
    parents = {unit.parent for units in cut for unit in units}
    lazy = [
        {u: parts for u in units if u not in parents and (parts := _lazy_parts(u, text))}
        for units, text in zip(cut, lines, strict=True)
    ]
    tails = {*_strays(lazy[0], cut[1], lazy[1]), *_strays(lazy[1], cut[0], lazy[0])}
    before, after = (
        [
            piece
            for unit in units
            for piece in (parts[unit] if unit in parts and parts[unit][1].text in tails else [unit])
        ]
        for units, parts in zip(cut, lazy, strict=True)
    )
    return before, after


def _stated(units: list[Unit], others: list[Unit]) -> list[Unit]:
    """A value that is short on one side and a statement on the other is still one field."""
    keys = {unit.text.partition(":")[0] for unit in others if unit.kind == "field"}
    return [
        replace(u, kind="field") if u.kind == "setting" and u.text.partition(":")[0] in keys else u
        for u in units
    ]


def _prose(units: list[Unit], lines: list[str]) -> _Prose:
    return {
        (unit.kind, tuple(filter(_has_words, map(str.strip, own)))): unit
        for unit in units
        if unit.kind in ("paragraph", "heading")
        if (own := lines[unit.line - 1 : unit.last_line])
    }


def _absorbed(here: _Prose, there: _Prose) -> Iterator[str]:
    """The lines of what a paragraph became: a heading by its underline, or one record of a run."""
    gone = {own: u for (kind, own), u in here.items() if (kind, own) not in there and u.is_body}
    for (kind, own), unit in there.items():
        if (kind, own) in here:
            continue
        if kind == "heading":
            yield from own if own in gone else ()
        elif all(a.endswith(".") or opens_own_line(b) for a, b in pairwise(own)):
            # One that was only continued is an update.
            alone = ((n, gone[line,]) for n, line in enumerate(own) if (line,) in gone)
            if any(n or other.section != unit.section for n, other in alone):
                yield from own


def _strays(lazy: _Parts, others: list[Unit], lazy_others: _Parts) -> Iterator[str]:
    """The lazy lines that stand alone on the other side, or that their item stands without."""
    wholes = {unit.text for unit in others}
    pieces = wholes.union(part.text for parts in lazy_others.values() for part in parts)
    for unit, (head, tail) in lazy.items():
        if unit.text not in wholes and (tail.text in wholes or {head.text, tail.text} <= pieces):
            yield tail.text


def _disputed(old: Document, new: Document) -> set[str]:
    """The lines between `---` of both sides, if one of them is a field on one side only."""
    blocks = [_lines(each.data[: each.frontmatter.end]) for each in (old, new)]
    was, now = (
        block if each.frontmatter.fields else set()
        for each, block in zip((old, new), blocks, strict=True)
    )
    crossed = (was - now) & _lines(new.data) or (now - was) & _lines(old.data)
    is_one_broken = all(blocks) and bool(was) != bool(now)
    return blocks[0] | blocks[1] if crossed or is_one_broken else set()


def _lines(data: bytes) -> set[str]:
    return {line.strip() for line in data.decode("utf-8-sig").split("\n") if _has_words(line)}


def _has_words(line: str) -> bool:
    return any(map(str.isalnum, line))


def _by_line(units: list[Unit], lines: list[str], disputed: set[str]) -> Iterator[Unit]:
    """Each disputed line as a unit, and so each line that shared a unit with one."""
    numbers = {n for n, line in enumerate(lines, 1) if line.strip() in disputed}
    kept, holders = [], {}
    for unit in units:
        own = range(unit.line, unit.last_line + 1)
        if unit.kind == "code" or numbers.isdisjoint(own) or _holds_secret(unit):
            kept.append(unit)
        else:
            holders.update(dict.fromkeys(own, unit))
    numbers.difference_update(n for u in kept for n in range(u.line, u.last_line + 1))
    for number in numbers.union(holders):
        line, like = lines[number - 1], holders.get(number, units[0])
        if _has_words(line):
            text = unmarked(line)
            marker = line.removesuffix(text).strip()
            unit = _piece(like, number, number, "item" if marker else "paragraph", text)
            kept.append(replace(unit, number=marker * marker[:1].isdigit(), parent=None))
    yield from sorted(kept, key=lambda unit: unit.line)


def _lazy_parts(unit: Unit, lines: list[str]) -> tuple[Unit, Unit] | None:
    """An item, and the lines at the margin below it that markdown takes for its end."""
    own = lines[unit.line - 1 : unit.last_line]
    start = next((n for n, line in enumerate(own) if n and line[:1].strip()), 0)
    tail = " ".join(" ".join(own[start:]).split())
    if unit.kind != "item" or not start or not unit.text.endswith(f" {tail}"):
        return None
    head = _piece(unit, unit.line, unit.line + start - 1, "item", unit.text.removesuffix(tail))
    rest = _piece(unit, unit.line + start, unit.last_line, "paragraph", tail)
    return None if _holds_secret(unit) else (head, replace(rest, parent=None, number=""))


def _holds_secret(unit: Unit) -> bool:
    """Cut from its label, a secret would not be redacted."""
    return redact(unit.text) != unit.text


def _piece(unit: Unit, line: int, last: int, kind: str, text: str) -> Unit:
    links = tuple(link for link in unit.links if line <= link.line <= last)
    text = " ".join(text.split())
    return replace(unit, line=line, last_line=last, kind=kind, text=text, links=links, written="")
