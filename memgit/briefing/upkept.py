"""The result of a round of upkeep."""

from collections import Counter
from dataclasses import dataclass, field

from memgit.errors import MemgitError
from memgit.passes.apply.job.answers import Applied


@dataclass
class Upkept(Applied):
    passes: list[str] = field(default_factory=list)
    """Those that changed something, or would in a dry run."""
    failures: list[tuple[str, MemgitError]] = field(default_factory=list)
    """Each pass that stopped, and why. What the others did stands."""
    open_questions: Counter[str] = field(default_factory=Counter)
    """How many of the `questions` each pass needs answered."""

    @property
    def exit_code(self) -> int:
        return max([super().exit_code, *(error.exit_code for _, error in self.failures)])
