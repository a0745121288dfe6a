"""Shorten an entry to its subject and its outcome, using only its own clauses."""

import re

from memgit.text.markers import has_sub_items, one_line
from memgit.text.patterns import lazy
from memgit.text.sentences import clauses, sentences
from memgit.text.specifics import specifics
from memgit.text.words import is_unspaced, width

_ASIDE = lazy(r" \((?:[^()`]|`[^`]{1,200}`){12,400}\)|（[^（）]{6,200}）")
_SCOPE = lazy(r"#\d|\((?:in|on|for|as of|since|from|under|before|after)\b")
_CODE = lazy(r"`[^`]{1,400}`")
# Only bare references: an aside with words of its own belongs to its clause.
_CITATION = lazy(r"\((?:(?:[\w./-]{1,40} ?)?#\d+(?:, | \+ | and )?){1,4}\)(?=\.?$)")
_REFERENCE = lazy(r"\b(?:PR|MR|issue) ?#\d+", re.I)
# What follows one of these explains or extends what came before, which stands without it.
_ELABORATION = lazy(r",? (?:because|so that) |, (?:which|since|so|and|including|with) |: ")
_CONDITION = lazy(
    r"\b(?:if|unless|only|except|but|until|when|whenever|otherwise|provided|not|never|no|without"
    r"|cannot)\b|n['’]t\b|如果|除非|除了|仅|只|但|不|未|没",
    re.I,
)
_DIRECTIVE = lazy(
    r"\b(?:must|always|never|should|do not|don['’]t|instead|workaround|the fix|solution|remedy"
    r"|ha(?:ve|s) to|needs? to)\b|\bfix(?: is|:)"
    r"|(?:^|, |\bso |: )[\W_]*(?:use|set|run|pass|pin|add|keep|avoid|prefer|call|check|retry|wait"
    r"|stage|wrap|switch|treat|send|read|write|drop|disable|enable|make sure|ensure|verify)\s"
    r"|必须|务必|不要|禁止|应该|应当|需要|改用|改为|改成|解决|建议",
    re.I,
)
_OUTCOME = lazy(
    r"\b(?:fixed|resolved|shipped|merged|landed|released|deployed|launched|completed?|done|result"
    r"|outcome|verdict|conclusion|decided|concluded|settled|now|finally|in the end|root cause"
    r"|went live|cut|reduced|saved)\b|结果|结论|最终|最后|完成|上线|修复|成功",
    re.I,
)
_REVERSAL = lazy(
    r"\b(?:reverted|rolled back|abandoned|cancell?ed|withdrawn|retracted|superseded|unmerged"
    r"|no longer|turned out|correction|was wrong|rejected|declined)\b|回滚|撤销|放弃|作废|不再",
    re.I,
)
_STRESSED_WARNING = lazy(r"\*\*(?:not|never|no|do not|don['’]t|warning|caution)\b", re.I)
# Read after another clause than its own neighbour, such a clause would say something else.
_LEANS_BACK = lazy(
    r"[\W_]*(?:(?:it|its|this|that|these|those|they|their|both|such|so|which|hence|therefore"
    r"|the (?:latter|former|same))\b|这|它|其|该|因此|所以)",
    re.I,
)
_QUALIFIES = lazy(
    r"[\W_]*(?:(?:but|however|except|unless|otherwise|only|not|then|or|though|yet)\b"
    r"|但|不过|除非|除了|否则|仅|只)",
    re.I,
)


def _parts(line: str) -> list[str]:
    """The clauses of each sentence. A sentence that qualifies the one before stays with it."""
    spans: list[tuple[int, int]] = []
    for sentence in sentences(line):
        for clause in clauses(sentence):
            start = line.index(clause, spans[-1][1] if spans else 0)
            end = start + len(clause)
            spans.append((spans.pop()[0] if spans and _QUALIFIES().match(clause) else start, end))
    return [line[start:end] for start, end in spans]


def _is_balanced(text: str) -> bool:
    paired = all(text.count(mark) % 2 == 0 for mark in ("`", "**", '"', "~~"))
    return paired and all(text.count(left) == text.count(right) for left, right in ("()", "[]"))


def _matters(text: str) -> bool:
    return any(cue().search(text) for cue in (_CONDITION, _DIRECTIVE, _REVERSAL))


def _trimmed(clause: str, room: int) -> str:
    """A long clause without its asides, then without its elaboration."""
    if width(clause) > room:
        code = [span.span() for span in _CODE().finditer(clause)]

        def unless_needed(aside: re.Match[str]) -> str:
            is_code = any(start < aside.start() < end for start, end in code)
            return aside[0] if is_code or _matters(aside[0]) or _SCOPE().search(aside[0]) else ""

        clause = _ASIDE().sub(unless_needed, clause)
    shortest = clause
    if width(clause) > room:
        for joint in reversed(list(_ELABORATION().finditer(clause))):
            head, tail = clause[: joint.start()], clause[joint.end() :]
            if _matters(tail) or _CONDITION().search(head) or len(head.split()) < 6:
                break
            if _is_balanced(head):
                shortest = head
                if width(head) <= room:
                    break
    return shortest


def _first_few(clause: str, room: int) -> str | None:
    """The start of a long enumeration, with a sign that it goes on."""
    heads = [clause[: comma.start()] for comma in re.finditer(", |、", clause[: room * 3])]
    fitting = [head for head in heads if width(head) < room and _is_balanced(head)]
    return f"{fitting[-1]}, …" if len(heads) > 3 and fitting and not _matters(clause) else None


def _opening(parts: list[str]) -> set[int]:
    """The clauses that say what the entry is about."""
    if specifics(parts[0][1:]) or "**" in parts[0]:
        return {0}
    return {0, next((at for at, part in enumerate(parts[:3]) if "`" in part or "**" in part), 0)}


def _with_antecedent(at: int, parts: list[str]) -> set[int]:
    return {at, at - 1} if at and _LEANS_BACK().match(parts[at]) else {at}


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

    directives = having(_DIRECTIVE()) if advice else []
    stressed = [at for at, part in enumerate(parts) if at and "**" in part]
    outcomes = having(_OUTCOME())[::-1] or stressed
    references = [] if citation else having(_REFERENCE())
    chosen = _opening(parts)
    # The first item of a list says no more than the others, and alone it would mislead.
    second = [] if len(parts) < 2 or (has_sub_items(text) and not advice) else [1]
    if width(parts[0]) < 30:  # A bare label or date needs its statement.
        chosen.update(second)
    warnings = having(_STRESSED_WARNING())
    # A lesson without its remedy, or without what limits that, is worse than a long one.
    needed = directives + having(_CONDITION()) if advice else []
    for at in having(_REVERSAL())[-1:] + warnings[-1:] + (directives or outcomes)[:1] + needed:
        chosen |= _with_antecedent(at, parts)
    extras = ([] if directives else [len(parts) - 1, *second]) if advice else second
    for at in references[:1] + extras:
        more = chosen | _with_antecedent(at, parts)
        if sum(width(trimmed[each]) + 2 for each in more) <= room:
            chosen = more

    short = _joined(line, parts, {at: trimmed[at] for at in chosen})
    if citation:
        short = f"{short.removesuffix('.')} {citation[0]}"
    if width(short) >= width(line) - 1 or not _is_balanced(short):
        return None
    return short
