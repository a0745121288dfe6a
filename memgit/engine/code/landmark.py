"""An earlier HEAD, about which git has been asked much. A later run asks only what came since."""

from typing import NamedTuple

from memgit.git.history import History
from memgit.git.log import Step
from memgit.git.repo import Repo

_MOST_STEPS = 50
_MOST_PATHS = 150
_MOST_TRIED = 8


class Landmark(NamedTuple):
    commit: str
    steps: list[Step]
    """From HEAD back to it, along first parents."""

    def last_to_change(self, path: str) -> str:
        """A commit since which this file, and so its history, is as at HEAD."""
        return next((step.commit for step in self.steps if path in step.paths), self.commit)


def landmark_for(repo: Repo, head: str, known: dict[str, bool]) -> Landmark:
    """HEAD becomes `known` itself where none of the latest is a little way behind it."""
    if known and head not in known:
        steps = History(repo).steps(head, list(known)[-_MOST_TRIED:], _MOST_STEPS)
        is_near = len({path for step in steps for path in step.paths}) <= _MOST_PATHS
        if is_near and steps and steps[-1].parents and steps[-1].parents[0] in known:
            return Landmark(steps[-1].parents[0], steps)
    known[head] = True
    return Landmark(head, [])
