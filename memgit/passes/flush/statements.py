"""A daily log as statements: each bullet, nested bullet and paragraph, and each whole lesson."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from memgit.judge import is_upkeep
from memgit.judge.lexicon.naming import LINKS
from memgit.passes.flush.assertion import is_plain, tags_open_after
from memgit.passes.flush.values import is_blank
from memgit.planning.audit import is_audit_note, is_own_line
from memgit.store.blocks import Entry, Section
from memgit.store.document import Document
from memgit.store.statements import own_text
from memgit.text.labels import is_lead_in, is_lessons_label, labelled_lesson, split_label
from memgit.text.markers import MARKER
from memgit.text.patterns import lazy
from memgit.text.words import STOPWORDS

_BLOCK = lazy(rf"\n(?=[ \t]*(?:\n|{MARKER}\s|```|~~~|[|>]))")


class LogStatement(NamedTuple):
    text: str
    """A lesson is given without its label."""
    line: int
    is_lesson: bool = False
    is_plain: bool = True
    """False for a line that is quoted, struck out, unticked or asked, or stands under such."""
    frames: tuple[str, ...] = ()
    """The lead-in and the parent bullets above it."""
    remarks: tuple[str, ...] = ()
    """The bullets nested under it."""
    nested: str = ""
    """The lists, code and paragraphs under a lesson's opening, as lines. `text` ends in them."""
    has_clear_end: bool = True
    """False for a lesson that may go on in what follows it."""
    cites: tuple[int, ...] = ()
    """The lines of the entries that it may go on in."""


class LogSection(NamedTuple):
    """The statements under one heading."""

    heading: str
    section: Section
    statements: list[LogStatement]


def authored(log: Document) -> Iterator[tuple[Section, list[Entry]]]:
    """Everything in a log but the notes of earlier flushes."""
    for section in log.sections:
        if is_audit_note(section):
            yield section, [entry for entry in section.entries if not is_own_line(entry)]
        elif not is_upkeep(section.titles):
            yield section, section.entries


def passages(log: Document) -> Iterator[LogSection]:
    depth = 0
    for section, entries in authored(log):
        heading = "" if is_audit_note(section) else section.title
        found: list[LogStatement] = []
        in_lessons = led_in = is_lessons_label(heading)
        lead_in: tuple[str, ...] = ()
        for at, entry in enumerate(entries, 1):
            first = len(found)
            if entry.kind == "item":
                found += _framed(entry, lead_in, led_in)
                if is_lead_in(entry.text) and not entry.children:
                    lead_in = _as_frame(entry.text)
            elif entry.kind in ("paragraph", "quote"):
                found += _framed(entry, lead_in if is_lead_in(*lead_in) else (), False)
                last = entry.raw.strip().rpartition("\n")[2]
                led_in = in_lessons or is_lessons_label(last)
                lead_in = _as_frame(last)
            if found[first:] and found[-1].is_lesson and not found[-1].nested:
                rest = (entries[later] for later in range(at, len(entries)))
                found[-1] = _continued(found[-1], log, entry, rest)
            if depth:
                found[first:] = [one._replace(is_plain=False) for one in found[first:]]
            depth = tags_open_after(entry, depth)
        if found:
            yield LogSection(heading, section, found)


def _continued(
    lesson: LogStatement, log: Document, entry: Entry, rest: Iterator[Entry]
) -> LogStatement:
    """A lesson with the block after it, if that is not nested in it and yet may be its part."""
    after = next(rest, None)
    if after is None or labelled_lesson(after.text):
        return lesson
    ending = lesson.text.rstrip("*_")
    may_dangle = after.kind == "code" or ending.rpartition(" ")[2] in STOPWORDS | LINKS
    is_apart = after.start > entry.end and (ending.endswith((".", "。", "!")) or not may_dangle)
    heads_list = entry.kind == "paragraph" and after.kind == "item" and not is_apart
    # A bullet would have its example indented under it.
    shows = after.kind in ("code", "row", "quote") and not (is_apart and entry.kind == "item")
    if not (is_lead_in(lesson.text) or heads_list or shows):
        return lesson
    kind = after.kind
    block = [after, *takewhile(lambda e: e.kind == kind and not labelled_lesson(e.text), rest)]
    nested = "\n" + log.data[entry.end : block[-1].end].decode().replace("\r\n", "\n")
    lines = tuple(each.line for each in block)
    return _with_nested(lesson, nested)._replace(has_clear_end=False, cites=lines)


def _with_nested(lesson: LogStatement, nested: str) -> LogStatement:
    return lesson._replace(text=" ".join([lesson.text, *nested.split()]), nested=nested.rstrip())


def _as_frame(line: str) -> tuple[str, ...]:
    """A line that the list after it may depend on. A field that has its value stands alone."""
    is_field = split_label(line)[0] and not is_lead_in(line)
    return () if is_field or is_lessons_label(line) else (line,)


def _framed(entry: Entry, frames: tuple[str, ...], in_lessons: bool) -> Iterator[LogStatement]:
    own = own_text(entry)
    if entry.kind == "quote":
        own = re.sub(r"(?m)^ *> ?", "", own)
    if is_lessons_label(own) and is_plain(own):
        for child in entry.children:
            yield from _framed(child, frames, True)
        return
    lines = _lines(own, entry.line, each_label=entry.kind != "item")
    is_lesson = entry.kind == "item" and bool(in_lessons or labelled_lesson(own))
    above = frames
    ends = [line.line for line in lines[1:]] + [entry.last_line + 1]
    for line, end in zip(lines, ends, strict=True):
        statement = _unlabelled(line, is_lesson)
        if statement.is_lesson and entry.kind == "item":
            statement = _whole(statement, entry, end)
        if not (is_lessons_label(line.text) or is_blank(statement.text)):
            texts = (*above, line.text, statement.text)
            yield statement._replace(
                is_plain=entry.kind != "quote" and all(map(is_plain, texts)),
                frames=above,
                remarks=() if statement.is_lesson else tuple(c.text for c in entry.children),
                has_clear_end=not is_lead_in(statement.text),
            )
        if is_lead_in(line.text) and not is_lessons_label(line.text):
            above = (*frames, line.text)
    if not (is_lesson or labelled_lesson(lines[-1].text)):
        for child in entry.children:
            yield from _framed(child, (*frames, " ".join(own.split())), False)


def _whole(lesson: LogStatement, item: Entry, end: int) -> LogStatement:
    """With all that stands under it before line `end`: "do this:" says nothing alone."""
    lines = item.raw[len(item.marker) :].replace("\r\n", "\n").split("\n")
    text = "\n".join(lines[lesson.line - item.line : end - item.line]).rstrip()
    if not (block := _BLOCK().search(text)):
        return lesson
    nested = re.sub(r"\n\t+", lambda tabs: tabs[0].expandtabs(4), text[block.start() :])
    nested = re.sub(rf"\n {{1,{len(item.marker.expandtabs(4))}}}", "\n", nested)
    opening = lesson._replace(text=" ".join(text[: block.start()].split()))
    return _with_nested(_unlabelled(opening, True), nested)


def _lines(text: str, first: int, *, each_label: bool) -> list[LogStatement]:
    """Wrapped lines are joined, but a label starts a new statement."""
    groups: list[tuple[int, list[str]]] = []
    depth = 0
    for number, line in enumerate(text.split("\n"), first):
        indent = len(line) - len(line.lstrip())
        labelled = labelled_lesson(line) or (each_label and split_label(line)[0])
        if not groups or labelled or indent < depth:
            depth = indent if labelled else 0
            groups.append((number, []))
        groups[-1][1].extend(line.split())
    return [LogStatement(" ".join(words), number) for number, words in groups]


def _unlabelled(statement: LogStatement, is_lesson: bool) -> LogStatement:
    lesson = labelled_lesson(statement.text)
    if lesson or is_lesson:
        return LogStatement((lesson or statement.text).rstrip(";；"), statement.line, True)
    return statement
