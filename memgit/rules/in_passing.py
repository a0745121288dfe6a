"""Telling code that is cited as history or as an example from code that the reader is sent to.

Only the place of a citation decides, never its words.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import cache

from memgit.instructions.files import Instructions
from memgit.rules.background import Departure
from memgit.rules.claims import Claim, claims_in, sentence_at
from memgit.rules.records import says_several_things
from memgit.store.document import Document
from memgit.store.layout import Role
from memgit.store.store import Store
from memgit.text.dates import dates_in
from memgit.text.ids import tickets
from memgit.text.labels import split_label

_COMMIT_ID = r"(?<![\w#/-])(?=[a-f]*\d)(?=\d*[a-f])[0-9a-f]{7,40}(?![\w-])"
_A_FILE = r"`[^`\s]+\.[a-z]{1,5}`"
_A_YEAR = r"(?<!\d)20\d\d(?!\d)"
_IN_BRACKETS = r"[(（]([^()（）]*)[)）]"
_IN_QUOTES = r'(?<![^\s(])["“](\w[^"“”]*)["”]'
_STRUCK_ROW = rb"\s*\|\s*~~"
_FIRST_LINE = rb"(?s)\A(?:---\r?\n.*?\n---\r?\n)?\s*(?:# [^\n]*\s*)?([^\n]*)"
ARCHIVE = r"(?i)(?:^|/)[_.]?archive[ds]?(?:/|$)"
LONGEST_DATE = len("September 30th, 2026")
_BEFORE_A_SUBJECT = rb"\s*(?:[-*+|]|\d+[.)]|#+)\s+[*`\[]*"
# The parts of a one-file memory that hold the incident behind it, and what follows from that.
_REASON, _ADVICE = "why", "how to apply"
_LONGEST_MEMORY = 5000  # bytes


def is_in_passing(store: Store, claim: Claim, departure: Departure) -> bool:
    if departure.may_be_foreign or _is_history(store, claim, departure):
        return True
    if not _is_an_example(claim, sentence_at(store.document(claim.source), claim.start)):
        return False
    # What the same file also cites in earnest is no example.
    earnest = store.derived(_in_earnest)(claim.source).get(claim.target, ())
    return all(_is_history(store, one, departure) for one in earnest)


def _in_earnest(store: Store) -> Callable[[str], dict[str, list[Claim]]]:
    @cache
    def by_target(source: str) -> dict[str, list[Claim]]:
        found: dict[str, list[Claim]] = {}
        for claim in claims_in(store, [source]):
            if not _is_an_example(claim, sentence_at(store.document(source), claim.start)):
                found.setdefault(claim.target, []).append(claim)
        return found

    return by_target


def _is_history(store: Store, claim: Claim, departure: Departure) -> bool:
    document = store.document(claim.source)
    sentence = sentence_at(document, claim.start)
    if _tells_of_work(store, claim.source) or re.match(_STRUCK_ROW, _line(document, claim)):
        return True
    is_note = not isinstance(store, Instructions) and store.role(claim.source) is Role.NOTE
    headings = " ".join(headings_over(store, claim)) if is_note else ""
    if (is_note or _is_symbol(claim)) and _names_a_change(f"{sentence} {headings}"):
        return True
    if _is_symbol(claim) and dates_in(_line(document, claim).decode()):
        return True
    if not is_note:
        return False
    title = f"{document.title or ''} {document.frontmatter.get('description') or ''}"
    if departure.is_known or dates_in(title) or re.search(_A_YEAR, store.name(claim.source)):
        return True
    return "name" in store.parts[claim.source].schema.required and _is_in_an_account(store, claim)


def _is_symbol(claim: Claim) -> bool:
    return claim.form == "name" and " " not in claim.target


def _is_an_example(claim: Claim, sentence: str) -> bool:
    """In quoted words, among others in brackets, or in a row that no file is said to hold."""
    name = f"`{claim.target}`"
    if any(name in quoted for quoted in re.findall(_IN_QUOTES, sentence)):
        return True
    is_listed = f"{name}, `" in sentence or f"`, {name}" in sentence
    if _is_symbol(claim) and is_listed and not re.search(_A_FILE, sentence):
        return True
    is_short = _is_symbol(claim) or (claim.form == "span" and "/" not in claim.target)
    asides = re.findall(_IN_BRACKETS, sentence) if is_short else ()
    return any(name in aside and not aside.startswith(name) for aside in asides)


def _tells_of_work(store: Store, path: str) -> bool:
    """A ledger does, and so does the page on which a bank of documents keeps its latest news."""
    is_news = store.layout.restates and not store.layout.is_manual and path == store.always_loaded
    return is_news or store.role(path) is Role.RECORD or is_on_record(store, path)


def is_on_record(store: Store, path: str) -> bool:
    """Whether a rule was put away, or a note opens with a field that dates it.

    On one of a bank's standing pages, such a date is a revision's.
    """
    if isinstance(store, Instructions):
        return bool(re.search(ARCHIVE, path))
    if store.role(path) is not Role.NOTE or (store.layout.restates and store.always_loaded):
        return False
    # The hook asks this of many notes, so none is parsed.
    line = b"".join(re.findall(_FIRST_LINE, store.snapshot[path])).decode()
    label, value = split_label(line) if dates_in(line) else ("", "")
    return bool(label and dates_in(value[:LONGEST_DATE]))


def headings_over(store: Store, claim: Claim, below_level: int = 0) -> Iterator[str]:
    """Nearest first."""
    sections = store.document(claim.source).sections
    section = next((one for one in reversed(sections) if one.start <= claim.start), None)
    while section and section.level > below_level:
        yield section.title
        section = section.parent


def _names_a_change(text: str) -> bool:
    return bool(tickets(text) or re.search(_COMMIT_ID, text))


def _line(document: Document, claim: Claim) -> bytes:
    return document.data[document.line_starts[claim.line - 1] :].partition(b"\n")[0]


def _is_in_an_account(store: Store, claim: Claim) -> bool:
    """Where each file is one memory, a long one is a plan or a diary.

    Outside its advice, a shorter account names functions in passing. So it does files, if it is
    about a piece of work and does not list them.
    """
    from memgit.store.statements import label_over

    document, card = store.document(claim.source), store.cards[claim.source]
    label = label_over(document, claim.start)
    if card.size > _LONGEST_MEMORY or label == _REASON:
        return True
    if label == _ADVICE or not says_several_things(store, claim.source):
        return False
    if claim.form in ("name", "link"):
        return _is_symbol(claim)
    before = document.data[document.line_starts[claim.line - 1] : claim.start]
    is_about_work = (card.fields.get("type") or "").lower() == "project"
    return is_about_work and not re.fullmatch(_BEFORE_A_SUBJECT, before)
