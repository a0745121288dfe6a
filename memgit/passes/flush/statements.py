"""A daily log as statements: each bullet, nested bullet and paragraph, on one line."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from memgit.judge import is_upkeep
from memgit.passes.flush.assertion import is_plain, tags_open_after
from memgit.passes.flush.values import is_blank
from memgit.planning.audit import is_audit_note, is_own_line
from memgit.store.blocks import Entry, Section
from memgit.store.document import Document
from memgit.store.statements import fenced_lines, own_text
from memgit.text.labels import is_lead_in, is_lessons_label, labelled_lesson, split_label
from memgit.text.markers import one_line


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
        for entry in entries:
            first = len(found)
            if entry.kind == "item":
                found += _framed(entry, lead_in, led_in)
                if is_lead_in(entry.text) and not entry.children and not led_in:
                    lead_in = _as_frame(entry.text)
            elif entry.kind in ("paragraph", "quote"):
                found += _framed(entry, lead_in if is_lead_in(*lead_in) else (), False)
                last = entry.raw.strip().rpartition("\n")[2]
                led_in = in_lessons or is_lessons_label(last)
                lead_in = _as_frame(last)
            if depth:
                found[first:] = [one._replace(is_plain=False) for one in found[first:]]
            depth = tags_open_after(entry, depth)
        if found:
            yield LogSection(heading, section, found)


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
    nested = ""
    if is_lesson:
        # Nested points belong to their lesson; "do this:" would say nothing without them.
        nested = "".join(f"\n- {own_text(child)}" for child in entry.children) + _code(entry)
    above = frames
    remarks = () if is_lesson else tuple(child.text for child in entry.children)
    for line in lines:
        text = one_line(line.text + nested) if is_lesson and line is lines[-1] else line.text
        statement = _unlabelled(line._replace(text=text), is_lesson)
        if not (is_lessons_label(text) or is_blank(statement.text)):
            plain = entry.kind != "quote" and all(map(is_plain, (*above, text, statement.text)))
            yield statement._replace(is_plain=plain, frames=above, remarks=remarks)
        if is_lead_in(line.text) and not is_lessons_label(line.text):
            above = (*frames, line.text)
    if not is_lesson:
        for child in entry.children:
            yield from _framed(child, (*frames, " ".join(own.split())), False)


def _code(entry: Entry) -> str:
    """The commands fenced under an item, as inline code."""
    lines = fenced_lines(entry)
    return ",".join(f" `` {line} ``" if "`" in line else f" `{line}`" for line in lines)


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
