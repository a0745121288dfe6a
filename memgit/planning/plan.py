"""The changeset that a pass builds, step by step and all in memory."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date
from typing import NamedTuple, TypeVar

from memgit.planning.questions import Answer, Answers, Question
from memgit.rules.rule import Finding
from memgit.store.config import Config
from memgit.store.edits import Action, Change, Edit, apply_edits
from memgit.store.store import Store

T = TypeVar("T")
Progress = Callable[[Sequence[T], str], Iterable[T]]


class Step(NamedTuple):
    """Changes that were applied together, and the store that their offsets refer to."""

    store: Store
    changes: tuple[Change, ...]


class Plan:
    """`base` is the store as it was read; `store` is the store with the changes so far."""

    def __init__(
        self,
        store: Store,
        today: date,
        config: Config | None = None,
        answers: Answers | None = None,
        *,
        clock: str = "00:00",
        progress: Progress[T] | None = None,
    ) -> None:
        self.base = self.store = store
        self.today = today
        self.clock = clock
        """The time of day, as HH:MM."""
        self.config = config or Config()
        self.answers = answers or Answers()
        self._progress = progress
        self.steps: list[Step] = []
        self.questions: list[Question] = []
        """Those that are still open."""
        self.asked: set[str] = set()
        self.notes: list[str] = []
        """One line each for the user: what was done, what was skipped and why."""
        self.restored_from: list[Store] = []
        """Earlier states whose text comes back. The faults that they had are not the plan's."""
        self.findings: list[Finding] = []
        """Faults in the input. An error among them makes the run exit 1; the changes still land."""

    def apply(self, *changes: Change) -> None:
        """Apply changes whose edits do not overlap and refer to `self.store` as it is now.

        Each call copies the store's listing, so give many changes to one call.
        """
        changes = tuple(change for change in changes if change.edits)
        if changes:
            edits = [edit for change in changes for edit in change.edits]
            snapshot = self.store.snapshot
            snapshot.prefetch(edit.path for edit in edits if edit.path in snapshot)
            self.steps.append(Step(self.store, changes))
            self.store = self.store.with_files(apply_edits(snapshot, edits))

    def keep_books(self, action: Action, reason: str, *edits: Edit) -> None:
        """Write what holds no fact to one file: a heading, a pointer, an index row, a stamp."""
        if edits:
            self.apply(Change(action, edits[0].path, edits, reason, derived=True))

    def ask(self, question: Question) -> Answer | None:
        """The answer, if there is one. If not, the question is listed and the pass goes on."""
        answer = self.answers.to(question)
        if answer is None and question.id not in self.asked:
            self.questions.append(question)
        self.asked.add(question.id)
        return answer

    def progress(self, items: Sequence[T], label: str) -> Iterable[T]:
        """The items, with a progress bar where someone is watching."""
        return self._progress(items, label) if self._progress else items  # type: ignore[arg-type,return-value]

    @property
    def changes(self) -> list[Change]:
        return [change for step in self.steps for change in step.changes]

    @property
    def files(self) -> dict[str, bytes | None]:
        """The new content of each file that differs from `base`; None for a deleted one."""
        old, new = self.base.snapshot, self.store.snapshot
        paths = sorted({edit.path for change in self.changes for edit in change.edits})
        return {path: new.get(path) for path in paths if old.get(path) != new.get(path)}
