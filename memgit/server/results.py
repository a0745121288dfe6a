"""What the tools give: the CLI's JSON, typed, redacted and cut to what a client takes in."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, Field

from memgit.phrasing import clipped
from memgit.screen.hidden import visible
from memgit.screen.secrets import redact
from memgit.text.words import estimate_tokens

MOST_TOKENS = 18_000
"""Claude Code cuts a result at 25,000 tokens, and ours are only estimated."""
_MOST_ITEMS = 64
_CHARACTERS_AN_ITEM = 250


class Result(BaseModel):
    notes: list[str] = []


class Entry(BaseModel):
    path: str
    line: int
    text: str


class Match(Entry):
    heading: str
    mark: str | None = Field(description="stale, expired or contradicted")
    reason: str | None


class Recalled(Result):
    results: list[Match]


class Finding(BaseModel):
    rule: str
    severity: str
    path: str
    line: int
    message: str
    fixable: bool


class Checked(Result):
    errors: int
    warnings: int
    findings: list[Finding]


class Change(BaseModel):
    action: str
    path: str
    before: str | None
    after: str | None
    reason: str


class Side(BaseModel):
    label: str
    text: str


class Question(BaseModel):
    id: str
    text: str
    options: list[str]
    recommended: str | None
    sides: list[Side]
    optional: bool


class Proposal(BaseModel):
    id: str
    kind: str
    title: str
    created: str
    open_questions: int


class Pending(Result):
    proposals: list[Proposal] = []


class Changed(Pending):
    changes: list[Change]
    findings: list[Finding]
    questions: list[Question]
    diff: str = ""


class Refusal(BaseModel):
    edit: int = Field(description="Its place in the answer, from 0.")
    reason: str


class Applied(Changed):
    refused: list[Refusal]


class Remembered(Changed):
    recorded: list[Entry] = Field(description="Entries that say it already, so nothing was added.")
    contradicts: list[Entry]


class Brief(Result):
    task: str
    prompt: str
    seen: str
    empty: bool = Field(description="There is nothing to do, and `prompt` says why.")


class Limit(BaseModel):
    unit: str
    used: int
    limit: int


class Loaded(BaseModel):
    path: str
    tokens: int
    limits: list[Limit]


class Due(BaseModel):
    name: str = Field(alias="pass")
    changes: int
    questions: int


class Store(BaseModel):
    layout: str
    path: str
    files: int
    errors: int
    warnings: int
    always_loaded: Loaded | None
    waiting_sessions: int
    waiting_logs: int
    due: list[Due]


class Status(Pending):
    stores: list[Store]
    findings: list[Finding]


class Traced(Entry):
    section: list[str]
    state: Literal["live", "inactive", "archived", "removed"]
    restore: str | None


class Quote(BaseModel):
    source: str
    quote: str


class Event(BaseModel):
    action: str
    commit: str | None
    author: str | None
    date: str | None
    subject: str | None
    before: str | None
    after: str | None
    source: Entry | None
    quotes: list[Quote]


class Life(Result):
    entry: Traced
    history: list[Event]
    others: list[Entry]


R = TypeVar("R", bound=Result)


def fitted(shape: type[R], keys: Mapping[str, Any]) -> R:
    """Lists and texts are halved until the whole fits. `notes` names what was cut."""
    whole = _shown(shape.model_validate(keys).model_dump(by_alias=True))
    items = _MOST_ITEMS
    while True:
        cuts: dict[str, str] = {}
        result = shape.model_validate(_cut(whole, "", items, cuts))
        result.notes += cuts.values()
        if items == 1 or estimate_tokens(result.model_dump_json(indent=2)) <= MOST_TOKENS:
            return result
        items //= 2


def _shown(value: Any) -> Any:
    """Before any cut, since half a secret is not recognised."""
    if isinstance(value, dict):
        return {key: _shown(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_shown, value))
    return visible(redact(value)) if isinstance(value, str) else value


def _cut(value: Any, name: str, items: int, cuts: dict[str, str]) -> Any:
    if isinstance(value, dict):
        return {key: _cut(item, key, items, cuts) for key, item in value.items()}
    if isinstance(value, list):
        if len(value) > items:
            cuts[name] = f"Only the first {items} of {len(value):,} `{name}` are given."
        return [_cut(item, name, items, cuts) for item in value[:items]]
    if isinstance(value, str) and len(value) > (width := items * _CHARACTERS_AN_ITEM):
        cuts[name] = f"`{name}` is cut at {width:,} characters."
        return clipped(value, width)
    return value
