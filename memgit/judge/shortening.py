"""Shorten an entry to its subject and its outcome, using only its own clauses."""

import re

from memgit.judge.lexicon import cuts
from memgit.text.markers import has_sub_items, one_line
from memgit.text.patterns import lazy
from memgit.text.sentences import clauses, is_balanced, sentences
from memgit.text.specifics import specifics
from memgit.text.words import is_unspaced, width

_ASIDE = lazy(r" \((?:[^()`]|`[^`]{1,200}`){12,400}\)|（[^（）]{6,200}）")
_CODE = lazy(r"`[^`]{1,400}`")
# Only bare references: an aside with words of its own belongs to its clause.
_CITATION = lazy(r"\((?:(?:[\w./-]{1,40} ?)?#\d+(?:, | \+ | and )?){1,4}\)(?=\.?$)")
_REFERENCE = lazy(r"\b(?:PR|MR|issue) ?#\d+", re.I)


def _parts(line: str) -> list[str]:
    """The clauses of each sentence. A sentence that qualifies the one before stays with it."""
    spans: list[tuple[int, int]] = []
    for sentence in sentences(line):
        for clause in clauses(sentence):
            start = line.index(clause, spans[-1][1] if spans else 0)
            end = start + len(clause)
            spans.append(
                (spans.pop()[0] if spans and cuts.QUALIFIES().match(clause) else start, end)
            )
    return [line[start:end] for start, end in spans]


def _matters(text: str) -> bool:
    return any(cue().search(text) for cue in (cuts.CONDITION, cuts.DIRECTIVE, cuts.REVERSAL))


def _trimmed(clause: str, room: int) -> str:
    """A long clause without its asides, then without its elaboration."""
    if width(clause) > room:
        code = [span.span() for span in _CODE().finditer(clause)]

        def unless_needed(aside: re.Match[str]) -> str:
            is_code = any(start < aside.start() < end for start, end in code)
            return (
                aside[0]
                if is_code or _matters(aside[0]) or cuts.SCOPED_ASIDE().search(aside[0])
                else ""
            )

        clause = _ASIDE().sub(unless_needed, clause)
    shortest = clause
    if width(clause) > room:
        for joint in reversed(list(cuts.ELABORATION().finditer(clause))):
            head, tail = clause[: joint.start()], clause[joint.end() :]
            if _matters(tail) or cuts.CONDITION().search(head) or len(head.split()) < 6:
                break
            if is_balanced(head):
                shortest = head
                if width(head) <= room:
                    break
    return shortest


def _first_few(clause: str, room: int) -> str | None:
    """The start of a long enumeration, with a sign that it goes on."""
    heads = [clause[: comma.start()] for comma in re.finditer(", |、", clause[: room * 3])]
    fitting = [head for head in heads if width(head) < room and is_balanced(head)]
    return f"{fitting[-1]}, …" if len(heads) > 3 and fitting and not _matters(clause) else None


def _opening(parts: list[str]) -> set[int]:
    """The clauses that say what the entry is about."""
    if specifics(parts[0][1:]) or "**" in parts[0]:
        return {0}
    return {0, next((at for at, part in enumerate(parts[:3]) if "`" in part or "**" in part), 0)}


def _with_antecedent(at: int, parts: list[str]) -> set[int]:
    return {at, at - 1} if at and cuts.LEANS_BACK().match(parts[at]) else {at}


def _joined(line: str, parts: list[str], kept: dict[int, str]) -> str:
    """Neighbours keep the punctuation between them; a gap becomes a semicolon."""
    text, position = "", 0
    for at, part in enumerate(parts):
        start = line.index(part, position)
        if at in kept:
            if at - 1 in kept and kept[at - 1][-1] == parts[at - 1][-1]:
                text += line[position:start]
            elif text.rstrip("*").endswith((".", "!", "?", ":")):
                text += " "
            elif text and not text.endswith(("。", "！", "？")):
                ended = line[:start].rstrip().endswith(".")
                text += "；" if is_unspaced(text[-1]) else ". " if ended else "; "
            text += kept[at]
        position = start + len(part)
    return text


def shorten(text: str, room: int, *, advice: bool = False) -> str | None:
    """One line of about `room` columns, or None if no cut would leave the meaning whole.

    For `advice`, such as a lesson, the outcome is what to do. Otherwise it is how things ended.
    """
    line = one_line(text)
    citation = _CITATION().search(line)
    parts = _parts(line[: citation.start()] if citation else line)
    if not parts:
        return None
    trimmed = [_trimmed(part, room * 2 // 3) for part in parts]
    if width(trimmed[0]) > room and (opening := _first_few(trimmed[0], room)):
        trimmed[0] = opening

    def having(cue: re.Pattern[str]) -> list[int]:
        return [at for at, part in enumerate(parts) if cue.search(part)]

    directives = having(cuts.DIRECTIVE()) if advice else []
    stressed = [at for at, part in enumerate(parts) if at and "**" in part]
    outcomes = having(cuts.OUTCOME())[::-1] or stressed
    references = [] if citation else having(_REFERENCE())
    chosen = _opening(parts)
    # The first item of a list says no more than the others, and alone it would mislead.
    second = [] if len(parts) < 2 or (has_sub_items(text) and not advice) else [1]
    if width(parts[0]) < 30:  # A bare label or date needs its statement.
        chosen.update(second)
    warnings = having(cuts.STRESSED_WARNING())
    # A lesson without its remedy, or without what limits that, is worse than a long one.
    needed = directives + having(cuts.CONDITION()) if advice else []
    for at in having(cuts.REVERSAL())[-1:] + warnings[-1:] + (directives or outcomes)[:1] + needed:
        chosen |= _with_antecedent(at, parts)
    extras = ([] if directives else [len(parts) - 1, *second]) if advice else second
    for at in references[:1] + extras:
        more = chosen | _with_antecedent(at, parts)
        if sum(width(trimmed[each]) + 2 for each in more) <= room:
            chosen = more

    short = _joined(line, parts, {at: trimmed[at] for at in chosen})
    if citation:
        short = f"{short.removesuffix('.')} {citation[0]}"
    if width(short) >= width(line) - 1 or not is_balanced(short):
        return None
    return short
