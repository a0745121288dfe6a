"""Telling code that is cited as history or as an example from code that the reader is sent to.

Only the place of a citation decides, never its words.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache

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
_SPAN = r"`([^`]+)`"
_TICK = r"[✅✓✔☑]|\[[xX]\] "
_STRUCK_ROW = rb"\s*\|\s*~~"
_FIRST_LINE = rb"(?s)\A(?:---\r?\n.*?\n---\r?\n)?\s*(?:# [^\n]*\s*)?([^\n]*)"
ARCHIVE = r"(?i)(?:^|/)[_.]?archive[ds]?(?:/|$)"
LONGEST_DATE = len("September 30th, 2026")
_BEFORE_A_SUBJECT = rb"\s*(?:[-*+|]|\d+[.)]|#+)\s+[*`\[]*"
# The parts of a one-file memory that hold the incident behind it, and what follows from that.
_REASON, _ADVICE = "why", "how to apply"
_LONGEST_MEMORY = 5000  # bytes


def is_in_passing(store: Store, claim: Claim, departure: Departure) -> bool:
    if departure.may_be_foreign or departure.may_still_lead or _is_history(store, claim, departure):
        return True
    document = store.document(claim.source)
    if not _is_an_aside(document, claim, departure.was_at):
        return False
    # What the same file also cites in earnest is no example.
    verdicts = store.derived(_verdicts)
    if (key := (claim.source, claim.target, departure)) not in verdicts:
        verdicts[key] = all(
            _is_an_aside(document, one, departure.was_at) or _is_history(store, one, departure)
            for one in store.derived(_by_target)(claim.source).get(claim.target, ())
        )
    return verdicts[key]


def _verdicts(store: Store) -> dict[tuple[str, str, Departure], bool]:
    return {}


def _by_target(store: Store) -> Callable[[str], dict[str, list[Claim]]]:
    @cache
    def by_target(source: str) -> dict[str, list[Claim]]:
        found: dict[str, list[Claim]] = {}
        for claim in claims_in(store, [source]):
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
    if (is_note or _is_symbol(claim)) and dates_in(_line(document, claim).decode()):
        return True
    if store.layout.tells_incidents and not isinstance(store, Instructions):
        return not _sends_the_reader(document, claim)
    if not is_note:
        return False
    title = f"{document.title or ''} {document.frontmatter.get('description') or ''}"
    if departure.is_known or dates_in(title) or re.search(_A_YEAR, store.name(claim.source)):
        return True
    is_standing = store.name(claim.source) in store.layout.starter
    if re.search(_TICK, headings) or (not is_standing and _is_a_report(document.data)):
        return True
    is_bare = claim.form != "link" and "/" not in claim.target
    if is_bare and store.layout.restates and store.part_of(departure.was_at):
        return True  # the text that comes with a bank names every page that it may have
    return "name" in store.parts[claim.source].schema.required and _is_in_an_account(store, claim)


def _sends_the_reader(document: Document, claim: Claim) -> bool:
    """A link does, and a command, and what stands in the advice."""
    from memgit.store.statements import label_over

    is_command = claim.form == "name" and not _is_symbol(claim)
    label = label_over(document, claim.start)
    return label == _ADVICE or ((claim.form == "link" or is_command) and label != _REASON)


@lru_cache(maxsize=1)  # a file's citations are asked about in turn
def _is_a_report(data: bytes) -> bool:
    """Whether a note opens with a day, or ticks things off."""
    return bool(dates_in(_first_line(data))) or len(re.findall(_TICK, data.decode())) > 1


def _is_an_aside(document: Document, claim: Claim, was_at: str) -> bool:
    """An example, or a name alone in a sentence that is about other code."""
    sentence = sentence_at(document, claim.start)
    if _is_an_example(claim, sentence):
        return True
    beside = claim.source[: claim.source.rfind("/") + 1] + claim.target
    is_bare = claim.form == "span" and "/" not in claim.target
    if not _is_symbol(claim) and (not is_bare or was_at in (claim.target, beside)):
        return False
    spans = re.findall(_SPAN, sentence)
    if not spans or claim.target in spans[0]:
        return False
    # Its file or its folder shows that this very one is meant.
    return not any(
        f"/{span.strip('/')}/" in f"/{was_at}/" for span in spans if span != claim.target
    )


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
    line = _first_line(store.snapshot[path])
    label, value = split_label(line) if dates_in(line) else ("", "")
    return bool(label and dates_in(value[:LONGEST_DATE]))


def _first_line(data: bytes) -> str:
    """Past the frontmatter and the title."""
    return b"".join(re.findall(_FIRST_LINE, data)).decode()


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
