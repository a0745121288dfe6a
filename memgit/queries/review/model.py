"""A review, for any report to show."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from memgit.diff.units import Unit
from memgit.engine.outcome import Outcome
from memgit.store.edits import Action


class Item(NamedTuple):
    """One changed entry. `before` and `after` are redacted."""

    action: Action
    unit: Unit
    """Where it is reported: its new place, or the one that it left."""
    before: str
    after: str
    reason: str
    source: str
    loaded: bool
    """Whether the agent read it, or will read it, in every session."""


class Size(NamedTuple):
    path: str
    unit: str
    before: int
    after: int
    limit: int | None


class Setting(NamedTuple):
    """A change to the config, or a new ignore comment."""

    path: str
    line: int
    text: str
    weakens: bool


@dataclass
class Review(Outcome):
    base: str = ""
    head: str = ""
    items: list[Item] = field(default_factory=list)
    derived: int = 0
    sizes: list[Size] = field(default_factory=list)
    settings: list[Setting] = field(default_factory=list)
    revert: str = ""

    @property
    def is_empty(self) -> bool:
        return not (self.items or self.derived or self.findings or self.settings)
