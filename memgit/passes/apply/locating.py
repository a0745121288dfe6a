"""The entry that an edit's `old` means, and the piece of it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from memgit import verify
from memgit.passes.apply import framing
from memgit.passes.apply.refusal import EditError, shown
from memgit.screen.secrets import redact
from memgit.store.blocks import Entry, column_key
from memgit.store.document import Document
from memgit.text.dates import ISO_DAY
from memgit.verify.quotes import quoted_lines

_BEFORE_A_TIME = re.compile(rf"(?<=\n)(?=\[{ISO_DAY}[^\]\n]*\](?!\())")
_QUOTED_BREAK = r"[ \t\r]{0,8}\n[ \t]*>[> ]*"
_MOST_LISTED = 3


def entry_holding(document: Document, old: str, section: str = "") -> Entry:
    """The innermost entry that holds `old`. Of several, `section` or the whole text decides.

    Of copies, it is the last.
    """
    wanted = _on_one_line(old)
    if not wanted:
        raise EditError("`old` is empty. Give a piece of the entry's text")
    everything = [one for entry in _with_children(document.entries) for one in _records(entry)]
    # A brief shows secrets redacted, so that is how a writer names such an entry.
    texts = {e: _on_one_line(redact(e.raw) if "[redacted]" in old else e.raw) for e in everything}
    fitting = (
        [entry for entry in everything if occurrences(texts[entry], wanted)]
        or [entry for entry in everything if verify.holds_quote(texts[entry], old)]
        or [entry for entry in everything if wanted in texts[entry]]
    )
    found = set(fitting)
    fitting = [entry for entry in fitting if found.isdisjoint(entry.children)]
    under = [e for e in fitting if column_key(section) in map(column_key, e.section.titles)]
    fitting = under if section and under else fitting
    whole = [entry for entry in fitting if wanted in (entry.text, texts[entry])]
    if not fitting:
        raise EditError(
            f"`old` fits no entry of {document.path}: {shown(old)}. Copy a piece of one entry, "
            "as it stands after the edits before this one"
        )
    *others, last = whole or fitting
    if all(_meaning(document, other) == _meaning(document, last) for other in others):
        return last
    listed = ", ".join(f"line {e.line} {shown(e.text)}" for e in fitting[:_MOST_LISTED])
    raise EditError(
        f"`old` fits {len(fitting)} entries of {document.path}: {listed}. "
        "Give a longer piece, or its `section`"
    )


def copies_of(document: Document, entry: Entry) -> list[Entry]:
    """The other entries that nothing but their place tells from this one."""
    alike = (e for e in _with_children(document.entries) if e.text == entry.text and e != entry)
    return [e for e in alike if _meaning(document, e) == _meaning(document, entry)]


def _meaning(document: Document, entry: Entry) -> object:
    """The same words say something else under another heading, label or parent."""
    text = _on_one_line(framing.with_parents(document, entry, entry.text))
    return entry.section.titles, framing.label_of(entry), entry.table and entry.table.columns, text


def piece_of(text: str, old: str) -> tuple[int, int]:
    """Where `old` stands in an entry's text."""
    spans = occurrences(text, old) or occurrences(text, old, whole_words=False)
    if len(spans) == 1:
        return spans[0]
    if spans:
        raise EditError(f"`old` stands {len(spans)} times in its entry. Give a longer piece")
    raise EditError("`old` differs from its entry in markup or case. Copy it exactly, or `replace`")


def lines_quoted(document: Document, quote: str) -> set[int]:
    """The lines that a quote stands on, and the first of each entry that holds one."""
    spans = quoted_lines(redact(document.text), quote)
    lines = {line for first, last in spans for line in range(first, last + 1)}
    outer = list(filter(None, map(document.entry_at, lines)))
    holders = (e for e in _with_children(outer) if any(e.line <= n <= e.last_line for n in lines))
    return lines | {entry.line for entry in holders}


def occurrences(text: str, piece: str, *, whole_words: bool = True) -> list[tuple[int, int]]:
    pattern = rf"(?:{_QUOTED_BREAK}|\s+)".join(map(re.escape, _on_one_line(piece).split()))
    if whole_words:  # "port 80" is not in "port 8080"
        before = "(?<![A-Za-z0-9])" if re.match("[A-Za-z0-9]", piece.strip()) else ""
        after = "(?![A-Za-z0-9])" if re.search("[A-Za-z0-9]$", piece.strip()) else ""
        pattern = before + pattern + after
    return [found.span() for found in re.finditer(pattern, text)]


def _on_one_line(text: str) -> str:
    return " ".join(re.sub(_QUOTED_BREAK, " ", text).split())


def _records(entry: Entry) -> Iterator[Entry]:
    """Lines that each open with a time, as Roo writes them, are one paragraph only to markdown."""
    parts = _BEFORE_A_TIME.split(entry.raw) if entry.kind == "paragraph" else []
    if len(parts) < 2:
        yield entry
        return
    start, line = entry.start, entry.line
    for raw in parts:
        record = Entry(entry.kind, start, start + len(raw.encode()), line, raw, entry.section)
        record.links = [link for link in entry.links if start <= link.start < record.end]
        yield record
        start, line = record.end, line + raw.count("\n")


def _with_children(entries: Sequence[Entry]) -> Iterator[Entry]:
    for entry in entries:
        yield entry
        yield from _with_children(entry.children)
