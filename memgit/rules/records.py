"""Telling what memory records of the past from what it claims of today.

A record stays true when the code moves on, and is like its neighbours by design.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import lru_cache

from memgit.store.blocks import Entry, Section
from memgit.store.facts import AT_ONCE, File
from memgit.store.layout import Layout, Part, Role
from memgit.store.store import Store
from memgit.text.dates import ISO_DAY, dates_in, has_four_digits
from memgit.text.patterns import lazy

# File names also spell a day `2026_03_01` or `20260301`, and may give only its month or week.
_DAY_OR_TICKET = r"(?<!\d)20\d\d(?:[-_]W?\d\d|[01]\d[0-3]\d)(?!\d)|(?<![A-Za-z])[A-Z]{2,8}-\d"
IN_CAPITALS = r"[A-Z][A-Z_-]{3,}\.md"
ENTRIES_IN_ONE_FACT = 3  # the fact, why, and how to apply it
_TICKED_BOX = lazy(r"(?i)\W{0,3}\[[x✓✔]\]")
_TICK = lazy(r"\W{0,3}[✅✓✔☑]")
_TIMESTAMP = lazy(rf"{ISO_DAY}[ T]\d\d:\d\d")
# Room for the longest spelling of a date, and for nothing before it.
_OPENING = lazy(r"\W{0,4}(\d{4}\W?\S{3,9}|\w{1,9}\W{1,2}\w{1,9}\W{1,2}\d{4})")


def is_record(name: str, part: Part, field: Callable[[str], str | None]) -> bool:
    """Whether a file is the layout's own log, or a note named after one day or one ticket.

    `field` reads its frontmatter: a status, or a lasting type, says that it is live.
    """
    if part.role is not Role.NOTE or part.is_history:
        return part.is_history
    if field("status") or (field("type") or "project").lower() != "project":
        return False
    return bool(dates_in(name) or re.search(_DAY_OR_TICKET, name))


@lru_cache(maxsize=AT_ONCE)  # each rule asks of the files at hand
def is_record_file(file: File) -> bool:
    return is_record(file.name, file.part, file.document.frontmatter.get)


def is_signpost(store: Store, path: str) -> bool:
    """Whether a file among one-file memories is named like README, and is no memory itself."""
    return bool(
        re.fullmatch(IN_CAPITALS, store.name(path))
        and "name" in store.parts[path].schema.required
        and store.cards[path].fields.keys().isdisjoint(("name", "type"))
    )


def says_several_things(store: Store, path: str) -> bool:
    """Whether a file is a note that holds more than one fact."""
    is_note = store.role(path) is Role.NOTE
    return is_note and len(store.document(path).entries) > ENTRIES_IN_ONE_FACT


def is_dated(section: Section) -> bool:
    """Whether a heading names a day's record. In a title or over rules, a date is a revision's."""
    if not dates_in(section.title):
        return False
    from memgit.judge import purpose

    is_standing = section.level == 1 or purpose(section.title) in ("rules", "lessons", "identity")
    return not is_standing or _opens_with_date(section.title)


def is_record_entry(entry: Entry, layout: Layout) -> bool:
    """Whether an entry is ticked off, is stamped with its time, or stands under a day."""
    section = entry.section
    while section.parent:
        if is_dated(section):
            return True
        section = section.parent
    if entry.raw.isascii() and "[" not in entry.raw and not has_four_digits(entry.raw):
        return False
    text = entry.text
    is_stamped = ":" in text and "-" in text and _TIMESTAMP().search(text)
    # In a manual, a tick marks what to do, as a cross marks what to avoid.
    is_done = _TICKED_BOX().match(text) or (not layout.is_manual and _TICK().match(text))
    return bool(is_stamped or is_done) or _opens_with_date(text)


def _opens_with_date(text: str) -> bool:
    opening = _OPENING().match(text)
    return bool(opening and dates_in(opening[1]))
