"""What memgit has to say to an event."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from memgit.engine.proposal_summary import ProposalSummary
    from memgit.hooks.claude.event import Event
    from memgit.queries.recall.ranking import Result
    from memgit.rules.rule import Finding


class Reply(NamedTuple):
    """Paths are from the root of the work tree, or absolute for memory outside it."""

    event: Event
    findings: Sequence[Finding] = ()
    due: Sequence[tuple[str, str, int, int]] = ()
    """Each store's root, a pass, and its counts of changes and questions."""
    proposals: Sequence[ProposalSummary] = ()
    problems: Sequence[str] = ()
    hooks_are_off: bool = False
    elsewhere: str = ""
    """A store with something to settle, which a command finds only if `--store` names it."""
    file: str = ""
    memories: Sequence[Result] = ()
    """Those that cite `file`."""
    more_memories: int = 0
    commits: int = 0
    """How many the conversation made that have no recap."""
