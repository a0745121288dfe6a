"""The session logs that wait for a promotion, and the insights in them."""

import hashlib
import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from typing import Literal

from memgit import judge
from memgit.screen.danger import danger_in
from memgit.store.blocks import Entry, column_key
from memgit.store.document import Document
from memgit.store.layout import Role
from memgit.store.limits import UnreadableError
from memgit.store.statements import own_words
from memgit.store.store import Store
from memgit.text.dates import known_date
from memgit.text.labels import labelled_lesson
from memgit.text.markers import one_line

PASSING, ANECDOTE = 0, 1
_STANDING = {"passing": PASSING, "anecdote": ANECDOTE, "fact": 2, "rule": 3}
"""How well a sentence of each kind would serve as a memory."""
Kind = Literal["decision", "lesson", "outcome", "worked", "failed"]

_HEADINGS: dict[Kind | None, str] = {
    "decision": "(key)?decisions?(made)?",
    "lesson": "(key)?(insights?|learnings?|insights?(and)?learnings?|(lessons)?learn(ed|t))",
    "outcome": "whatworked(and|or|vs)?(what)?did(nt|not)(work)?",
    "worked": "(what)?worked(well)?",
    "failed": "(what)?(did(nt|not)work|failed)",
    None: "(open)?questions?|whatweworkedon|actionitems?|nextsteps?|todos?",
}
_SIGNS: dict[str, Kind] = {
    **dict.fromkeys("✅✔✓☑👍", "worked"),
    **dict.fromkeys("❌✖✗✘👎🚫", "failed"),
}
_SPELT_OUT = {"worked": "Worked: ", "failed": "Didn't work: "}
_PREAMBLE = re.compile(r"(?i)^(?:we )?(?:decided|agreed|learned|learnt|realized|realised) that ")
_COMMENT = re.compile(r"(?s)\s*<!--.{0,400}?-->")


class BrokenFrontmatterError(UnreadableError):
    """A log that cannot take the mark."""


@dataclass(frozen=True, slots=True)
class Insight:
    path: str
    line: int
    day: date | None
    text: str
    kind: Kind
    standing: int
    is_automatic: bool
    """Whether a machine pieced its log together, unseen by the user."""

    @property
    def source(self) -> str:
        return f"{self.path}:{self.line}"

    @property
    def key(self) -> str:
        """Names it for good, though its log may gain lines or move to another folder."""
        identity = f"{posixpath.basename(self.path)}\n{self.text}"
        return hashlib.sha256(identity.encode()).hexdigest()[:10]

    @property
    def wording(self) -> str:
        """Its text for use outside the log, where no ✅ or ❌ says how it went."""
        return _SPELT_OUT.get(self.kind, "") + self.text


@dataclass(frozen=True, slots=True)
class Log:
    path: str
    insights: tuple[Insight, ...]
    other_text: tuple[str, ...]
    """A little of the rest, to take topics from."""
    withheld: tuple[tuple[int, str], ...]
    """The line of each insight that must not spread, and why."""


def waiting(store: Store) -> list[str]:
    """The logs without the mark, oldest first. Broken ones are among them."""
    mark = store.layout.fields.processed
    paths = [path for path in store.paths(Role.SESSION) if mark not in store.cards[path].fields]
    return sorted(paths, key=lambda path: (store.date_of(path) or date.min, path))


def read_log(store: Store, path: str) -> Log:
    """Raises `UnreadableError` for a log that could not be marked afterwards."""
    document = Document(path, store.snapshot[path])
    front = document.frontmatter
    for fault in front.faults:
        problem = f"the frontmatter does not load: {fault.problem}. Correct it."
        raise BrokenFrontmatterError(path, fault.line, problem)
    day = store.date_of(path) or known_date(front.get("date"))
    is_automatic = any(
        (front.get(key) or "").lower() in ("true", "yes")
        for key in ("auto-saved", "synthesized_from_checkpoints")
    )
    is_suspect = bool(danger_in(document.text))
    insights, withheld = [], []
    other: list[str] = []
    for entry, kind in _with_kinds(document):
        if is_suspect and (danger := danger_in(entry.raw)):
            withheld += [(entry.line, danger)] if kind else []
        elif kind is None:
            if len(other) < 3 and not entry.text.endswith(("?", "？")):
                other.append(entry.text[:300])
        else:
            for line, text, own_kind in _points(entry, kind):
                is_outcome = own_kind not in ("decision", "lesson")
                rank = _STANDING[judge.classify(text, is_outcome=is_outcome).kind]
                insights.append(Insight(path, line, day, text, own_kind, rank, is_automatic))
    return Log(path, tuple(insights), tuple(other), tuple(withheld))


def _announced(title: str) -> list[Kind | None]:
    key = column_key(title).lstrip("0123456789")
    return [kind for kind, pattern in _HEADINGS.items() if re.fullmatch(pattern, key)]


def _with_kinds(document: Document) -> Iterator[tuple[Entry, Kind | None]]:
    """The innermost heading that says anything decides. `**Open Questions:**` is a heading too."""
    for section in document.sections:
        kind = next((k for title in reversed(section.titles) for k in _announced(title)), None)
        for entry in section.entries:
            if entry.kind == "paragraph" and (kinds := _announced(entry.text[:80])):
                kind = kinds[0]
            elif entry.is_prose:
                yield entry, kind


def _points(entry: Entry, kind: Kind) -> Iterator[tuple[int, str, Kind]]:
    """An entry's statements. Under a bullet that is only a label, each item is one."""
    if entry.kind == "row":
        text = own_words(entry)
    else:
        text = re.sub(r"(?m)^ {0,3}> ?", "", entry.raw[len(entry.marker) :])
    opening = text.partition("\n")[0].strip("*_:： \r")
    if entry.children and len(opening.split()) <= 3 and len(opening) <= 30:
        kind = _SIGNS.get(opening[:1], kind)
        for child in entry.children:
            for line, point, own_kind in _points(child, kind):
                is_sign = own_kind in _SPELT_OUT and own_kind == kind
                yield line, point if is_sign else f"{opening}: {point}", own_kind
        return
    text = one_line(_COMMENT.sub("", text))
    if text[:1] in _SIGNS:
        is_outcome = kind not in ("decision", "lesson") or _SIGNS[text[0]] == "failed"
        kind, text = _SIGNS[text[0]] if is_outcome else kind, text[1:].lstrip("\ufe0f ")
    text = labelled_lesson(text) or text
    if shorter := _PREAMBLE.match(text):
        text = text[shorter.end() :]
        text = text[0].upper() + text[1:] if text.split()[0].isalpha() else text
    if text and not text.startswith("~~"):
        yield entry.line, text, kind
