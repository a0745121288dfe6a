"""What the logs offer: lessons, reports of work, findings, and lines that may update a fact."""

from __future__ import annotations

import hashlib
import posixpath
import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from memgit.judge import is_recap, remarks_in, subject_of, worth
from memgit.passes.flush import reports
from memgit.passes.flush.assertion import disowns, environments_in, qualifies_neighbours, sets_aside
from memgit.passes.flush.facts import corrects_assumption
from memgit.passes.flush.revision import as_of
from memgit.passes.flush.statements import LogSection, LogStatement, passages
from memgit.passes.flush.window import dated_logs
from memgit.planning.audit import is_audit_note
from memgit.store.document import Document
from memgit.store.facts import Fact, File
from memgit.store.layout import Role
from memgit.store.store import Store
from memgit.text.dates import known_date
from memgit.text.labels import is_lead_in, shape, split_label
from memgit.text.patterns import lazy

_RECENT_LOGS = 14
_ROUTINE_FROM = 2
_BOLD_TITLE = lazy(r"\*\*\S+(?: \S+)?\*\*[:：]?")
LONGEST = 4000
"""The characters past which a statement is pasted output, not something to remember."""


@dataclass(slots=True, eq=False)
class Candidate:
    """`kind` is one of the judge's, or a report's. `noise` can only update a recorded fact."""

    text: str
    kind: str
    sure: bool
    why: str
    path: str
    line: int
    day: date
    heading: str
    labelled: bool = False
    is_asserted: bool = True
    """False for what is quoted, struck out, unticked or asked, or under a bullet that hedges it."""
    frames: tuple[tuple[str, bool], ...] = ()
    """The headings and bullets around it, each with whether earlier logs have it too."""
    is_qualified: bool = False
    """Whether a line beside it, or its date or time, leaves open that it is the current value."""
    nested: str = ""
    """The lines under a lesson's opening. `text` ends in their words."""
    report: reports.Report | None = None
    cites: tuple[str, ...] = ()
    key: str = ""
    """Names it in audit notes and questions, whatever its line."""

    @property
    def source(self) -> str:
        return f"{self.path}:{self.line}"

    @property
    def opening(self) -> str:
        return self.text.removesuffix(" ".join(self.nested.split())).rstrip()

    @property
    def order(self) -> tuple[date, str, int]:
        return self.day, self.path.removesuffix(".md"), self.line


def _shapes(file: File) -> tuple[str, ...]:
    """Those of a log's statements and, after a `#`, those of its headings."""
    found = set()
    for passage in passages(file.document):
        found |= {_heading_shape(passage.heading), *(shape(s.text) for s in passage.statements)}
    return tuple(found)


def _heading_shape(heading: str) -> str:
    return f"# {shape(subject_of(heading))}"


SHAPES = Fact("flush-shapes", _shapes, lambda error: ())


def candidates(store: Store, days: Mapping[str, date]) -> list[Candidate]:
    """All that these logs offer, oldest first."""
    found = []
    for document in store.documents(days):
        seen: Counter[str] = Counter()
        for candidate in _Log(store, document, days[document.path]).candidates():
            seen[candidate.text] += 1
            name = f"{posixpath.basename(candidate.path)}\0{seen[candidate.text]}\0{candidate.text}"
            candidate.key = hashlib.sha256(name.encode()).hexdigest()[:12]
            found.append(candidate)
    return sorted(found, key=lambda candidate: candidate.order)


def _every_log(store: Store) -> list[str]:
    # Names sort by date wherever the date leads, which spares parsing years of them.
    paths = store.paths(Role.LOG)
    dated = all(posixpath.basename(path)[:4].isdigit() for path in paths)
    return sorted(paths, key=posixpath.basename) if dated else list(dated_logs(store, paths))


def _headings(passage: LogSection, day: date) -> list[str]:
    """Those above a passage, but for the log's own dated title and memgit's notes."""
    section, found = passage.section, []
    while section.parent:
        if not (
            is_audit_note(section) or (section.level == 1 and known_date(section.title) == day)
        ):
            found.append(section.title)
        section = section.parent
    return found[::-1]


def _is_asserted(statement: LogStatement) -> bool:
    """A lead-in such as "The page said:" may hand the word to someone else."""
    return statement.is_plain and not any(
        disowns(frame) or (is_lead_in(frame) and not _BOLD_TITLE().fullmatch(frame))
        for frame in statement.frames
    )


class _Log:
    def __init__(self, store: Store, document: Document, day: date) -> None:
        self._store, self._document, self._day = store, document, day
        self._latest: dict[str, tuple[int, ...]] = {}

    def candidates(self) -> Iterator[Candidate]:
        for passage in passages(self._document):
            statements = [s for s in passage.statements if len(s.text) <= LONGEST or s.is_lesson]
            plain = [statement for statement in statements if not statement.is_lesson]
            plain = [s for s in plain if _is_asserted(s) and not any(map(sets_aside, s.frames))]
            whole = self._as_a_whole(passage, plain)
            if whole:
                yield whole
            told = {"built", "finding"} if self._is_part_of_a_piece(passage) else set()
            beside = [s for s in statements if not (s.is_lesson or is_lead_in(s.text))]
            doubts = [
                s
                for s in beside
                if qualifies_neighbours(s.text, self._core, is_first=s is beside[0])
            ]
            scopes = sorted({scope for s in beside for scope in environments_in(s.text)})
            for statement in statements:
                candidate = self._judged(statement, passage.heading, quiet=bool(whole))
                around = ((scope, False) for scope in scopes if scope not in statement.text.lower())
                candidate.frames = (*self._frames(passage, statement), *around)
                candidate.is_qualified = self._is_past(passage, statement) or any(
                    other is not statement for other in doubts
                )
                if candidate.kind in told:
                    candidate.kind = "noise"
                elif candidate.kind == "built":
                    told.add("built")
                yield candidate

    def _frames(self, passage: LogSection, statement: LogStatement) -> Iterator[tuple[str, bool]]:
        for title in _headings(passage, self._day):
            if known_date(title) not in (None, self._day):
                yield title, False
            yield subject_of(title), self._days_seen[_heading_shape(title)] >= _ROUTINE_FROM
            yield from ((remark, False) for remark in remarks_in(title))
        for text in (*statement.frames, *statement.remarks):
            yield text.strip("*_:： "), False

    @cached_property
    def _core(self) -> str:
        core = self._store.always_loaded
        return self._store.snapshot[core].decode(errors="replace").lower() if core else ""

    def _is_past(self, passage: LogSection, statement: LogStatement) -> bool:
        """Whether it is dated otherwise than its log, or its key stands above at a later time."""
        if clock := re.findall(r"(?<![\d:+])(\d\d?):(\d\d)", " ".join(passage.section.titles)):
            key, time = split_label(statement.text)[0], tuple(map(int, clock[-1]))
            if time < self._latest.get(key, time):
                return True
            self._latest[key] = time
        return as_of(statement.text) not in ("", str(self._day))

    def _stands_alone(self, passage: LogSection) -> bool:
        """Whether no higher heading, and no line that was left out, puts a report in doubt."""
        is_whole = all(
            statement.is_plain for statement in passage.statements if not statement.frames
        )
        return is_whole and not any(map(sets_aside, _headings(passage, self._day)[:-1]))

    def _is_part_of_a_piece(self, passage: LogSection) -> bool:
        return any(map(reports.is_about_one_piece, passage.section.titles[-2:]))

    def _as_a_whole(self, passage: LogSection, plain: list[LogStatement]) -> Candidate | None:
        """The one row, or the one lesson, that a section makes."""
        lines = [statement.text for statement in plain]
        if report := reports.report(passage.heading, lines) if lines else None:
            if not self._stands_alone(passage):
                report = report._replace(sure=False, likely=False)
            whole = report.text, report.kind, report.sure, "one piece of work"
        elif pair := reports.trouble_and_remedy(lines):
            trouble, remedy = (reports.brief(part).rstrip(".。") for part in pair)
            text = f"{trouble}. Fix: {remedy}." if remedy.isascii() else f"{trouble} → {remedy}"
            whole = text, "lesson", False, "a problem and its fix"
        else:
            return None
        path, first = self._document.path, plain[0].line
        cites = tuple(f"{path}:{statement.line}" for statement in plain)
        return Candidate(
            *whole, path, first, self._day, passage.heading, report=report, cites=cites
        )

    def _judged(self, statement: LogStatement, heading: str, *, quiet: bool) -> Candidate:
        text = statement.text
        is_asserted = _is_asserted(statement) and not disowns(heading)
        if statement.is_lesson:
            kind, why = "lesson", "labelled as a lesson"
            if not is_asserted:
                why += ", but not plainly asserted"
            elif not statement.has_clear_end:
                why += ", but it is not clear where it ends"
        elif not statement.is_plain and not text.startswith("[ ]"):
            kind, why = "noise", ""
        elif corrects_assumption(text):
            kind, why = "lesson", "it corrects an assumption"
        elif quiet or (is_recap(heading) and split_label(text)[0] != "next step"):
            kind, why = "noise", ""
        else:
            kind, _, why = worth(text, heading)
            if kind != "noise" and (days_seen := self._days_seen[shape(text)]):
                kind, _, why = worth(text, heading, days_seen)
        sure = statement.is_lesson and is_asserted and statement.has_clear_end
        place = self._document.path, statement.line, self._day, heading
        candidate = Candidate(text, kind, sure, why, *place, labelled=statement.is_lesson)
        candidate.is_asserted, candidate.nested = is_asserted, statement.nested
        candidate.cites = tuple(f"{candidate.path}:{line}" for line in statement.cites)
        return candidate

    @cached_property
    def _days_seen(self) -> Counter[str]:
        paths = self._store.derived(_every_log)
        earlier = paths[: paths.index(self._document.path)][-_RECENT_LOGS:]
        return Counter(s for shapes in self._store.facts(SHAPES, earlier).values() for s in shapes)


def unsettled(found: list[Candidate], settled: Collection[str]) -> list[Candidate]:
    """Of a line that is logged again and again, only the last counts, and one answer does for all.

    So it is with the readings of a routine `Key: value` line.
    """
    answered = {c.text for c in found if c.key in settled and not c.sure and c.kind != "noise"}
    kept, seen = [], set()
    for candidate in reversed(found):
        label = split_label(candidate.text)[0] if candidate.kind == "noise" else ""
        if candidate.sure or candidate.report:
            repeat: object = candidate
        elif label and candidate.is_asserted:
            repeat = (label, candidate.is_qualified, *(name for name, _ in candidate.frames))
        else:
            repeat = candidate.text
        if repeat not in seen and candidate.key not in settled and repeat not in answered:
            kept.append(candidate)
        seen.add(repeat)
    return kept[::-1]
