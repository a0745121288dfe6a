"""A proposal as a report lists it."""

from typing import NamedTuple


class ProposalSummary(NamedTuple):
    id: str
    kind: str
    title: str
    created: str
    base: str | None
    branch: str | None
    store: str | None
    open_questions: int
