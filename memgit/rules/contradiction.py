"""Two live entries that cannot both be true."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from memgit.instructions.files import Instructions
from memgit.rules.collisions import (
    Collisions,
    Pairs,
    Placed,
    excerpt,
    fingerprint,
    have_own_lead_ins,
    home_of,
    is_fragment,
    is_pointer,
    words_of,
)
from memgit.rules.keys import first_sentence, subject_keys
from memgit.rules.records import is_record_entry
from memgit.rules.rule import Context, Finding, Rule
from memgit.store.blocks import Entry
from memgit.store.store import Store
from memgit.text.labels import split_label

_ENTRIES_UNDER_A_HEADING = 3


def _statement(entry: Entry) -> str:
    """What an entry asserts. A row of two cells is a setting and its value."""
    if entry.kind == "row":
        is_setting = entry.table and len(entry.table.columns) == 2
        return ": ".join(cell.text for cell in entry.cells) if is_setting else ""
    return "" if entry.children or entry.kind == "quote" else first_sentence(words_of(entry))


_OPENING_CODE = r"\W{0,3}(\d\d?:\d\d|\d{3,}(?=\W{0,3} \D+\d))"
_FIGURE_SETTING = r"[^:]{1,60}(?::| is)\W{0,4}\d\S*(?: \w+\W?)?"
_SUBJECTS = Collisions("subjects", lambda entry: subject_keys(_statement(entry)))

CONTRADICTION = Rule(
    "contradiction",
    "warning",
    finds="Two live entries that give one subject different values.",
    why="The agent believes whichever it reads last. Entries about different things, such as "
    "staging and production, are not compared. Nor are dated records, tasks, see-also lines, and "
    "a `Label:` that a file fills in under several headings.",
    example="`- Retry limit: 3` in one file and `- Retry limit: 5` in another.",
    facts=[_SUBJECTS.fact],
    costly=True,
)


@CONTRADICTION.in_store
def _statements(context: Context) -> Iterable[Finding]:
    return _SUBJECTS.findings(context, _disagreeing)


def _disagreeing(context: Context, pairs: Pairs) -> Iterator[Finding]:
    for later, earlier in pairs:
        if _is_under_heading(context.store, later):
            continue
        rivals = (one for one in earlier if _are_comparable(context.store, one, later))
        rivals = (one for one in rivals if not _are_fields(context.store, one, later))
        if other := next((one for one in rivals if _contradict(one, later)), None):
            ours, theirs = _line(later), _line(other)
            message = (
                f"{excerpt(ours)} disagrees with {other.seen_from(later.path)}, {excerpt(theirs)}. "
                "Keep the true one, or say in each what it applies to."
            )
            subject, cause = fingerprint(ours, theirs), f"{later.path} {other.path}"
            yield Finding(
                later.path,
                later.entry.line,
                message,
                subject,
                cause=cause,
                rival=(other.path, other.entry.line),
            )


def _are_comparable(store: Store, *pair: Placed) -> bool:
    """A manual sets examples side by side, so there only a figure under one key can disagree."""
    if not isinstance(store, Instructions) or any(one.path not in store.parts for one in pair):
        return True
    return all(re.fullmatch(_FIGURE_SETTING, _line(one)) for one in pair)


def _is_under_heading(store: Store, placed: Placed) -> bool:
    """In a file that cannot have headings, a label that opens many entries stands for one."""
    label, colon, _ = placed.entry.text.partition(": ")
    if not (colon and store.layout.separator):
        return False
    opened = sum(e.text.startswith(f"{label}: ") for e in placed.entry.section.entries)
    return opened >= _ENTRIES_UNDER_A_HEADING


def _are_fields(store: Store, one: Placed, other: Placed) -> bool:
    """Whether a label is filled in once for each heading, which then says what it is about."""
    label = split_label(one.entry.text)[0]
    if not label or one.entry.section is other.entry.section:
        return False
    if one.path == other.path:
        return one.place[-1] == other.place[-1]
    return any(
        entry.section is not own.entry.section
        and entry.text != own.entry.text
        and split_label(entry.text)[0] == label
        for own in (one, other)
        for entry in home_of(store, own.path).document(own.path).entries
        if not is_record_entry(entry, store.layout)
    )


def _line(placed: Placed) -> str:
    return first_sentence(" ".join(_statement(placed.entry).split()))


def _contradict(one: Placed, other: Placed) -> bool:
    from memgit.judge import contradict

    if one.entry.table is not other.entry.table and one.entry.section is other.entry.section:
        return False
    if _is_no_claim(one.entry) or _is_no_claim(other.entry):
        return False
    if have_own_lead_ins(one, other) or _have_own_codes(one, other):
        return False
    is_apart = one.entry.section is not other.entry.section
    if is_apart and one.path == other.path and one.place == other.place:
        return False  # two records of one form
    exact = is_apart and (one.in_document or other.in_document)
    bare = [_line(each) for each in (one, other) if is_fragment(each.entry)]
    # A manual lists what to avoid under one heading, and says "no" to it under another.
    if exact and any(":" not in line for line in bare):
        return False
    if one.in_document and not is_apart and len(bare) == 2 and _are_cases(*bare):
        return False
    return contradict(_line(one), _line(other), one.place, other.place, exact=exact)


def _are_cases(first: str, second: str) -> bool:
    """A document's list goes through cases, in items that differ only in their last word."""
    stems = {line.rpartition(" ")[0] for line in (first, second)}
    return len(stems) == 1 and "" not in stems and not re.search(r"[:：\d]", first + second)


def _have_own_codes(*pair: Placed) -> bool:
    """In a timetable or a list of accounts, the number in front says what an item is about."""
    codes = {code[1] for one in pair if (code := re.match(_OPENING_CODE, _line(one)))}
    return len(codes) > 1 and pair[0].entry.section is pair[1].entry.section


def _is_no_claim(entry: Entry) -> bool:
    """A task is yet to be true, a label only introduces, and a link to a memory only points."""
    points = any(link.kind != "code" or link.target.endswith(".md") for link in entry.links)
    is_label = entry.text.rstrip("*_").endswith(":")
    return is_label or entry.text.startswith("[ ]") or (points and is_pointer(entry))
