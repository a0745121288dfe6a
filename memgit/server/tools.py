"""The tools. Each calls one method of `Memory`, and none takes a writer or any other command."""

from typing import Annotated, Any

from pydantic import Field, WithJsonSchema

from memgit.api import Memory
from memgit.errors import MemgitError
from memgit.planning.answer import SCHEMA, TASKS
from memgit.report import applied, recall, status, why
from memgit.report.json import outcome_json
from memgit.report.safe import safe
from memgit.server import results
from memgit.server.results import MOST_TOKENS, fitted

_BRIEF_TOKENS = 15_000
_INLINE_TOKENS = 11_000  # Claude Code puts a result of over 50,000 characters in a file.

Task = Annotated[str, WithJsonSchema({"type": "string", "enum": list(TASKS)})]
Path = Annotated[str, Field(description="Absolute, or from the project's folder.")]
Notes = Annotated[str | None, Field(description="For a recap: your account of the work.")]
DryRun = Annotated[bool, Field(description="Give the diff and write nothing.")]
Commit = Annotated[bool, Field(description="Commit the change alone instead of staging it.")]
Propose = Annotated[bool, Field(description="Keep the change as a proposal, for the user's yes.")]
Id = Annotated[str | None, Field(description="Its start will do. Optional if one is pending.")]


class Tools:
    """A docstring is what the model reads of its tool."""

    def __init__(self, memory: Memory) -> None:
        self._memory = memory

    def recall(
        self,
        query: str = "",
        path: Path | None = None,
        limit: Annotated[int, Field(ge=1, le=50)] = 10,
        everything: Annotated[bool, Field(description="Include old and archived entries.")] = False,
    ) -> results.Recalled:
        """Find the memories that bear on a few keywords, or that cite the file at `path`."""
        found = self._memory.recall(query, path=path, limit=limit, everything=everything)
        return fitted(results.Recalled, recall.as_json(found))

    def remember(
        self, text: str, dry_run: DryRun = False, commit: Commit = False, propose: Propose = False
    ) -> results.Remembered:
        """File one lasting fact, rule or lesson where this store keeps such things.

        Nothing is added if memory says it already. An entry that it contradicts is named.
        """
        remembered = self._memory.remember(text, dry_run=dry_run, commit=commit, propose=propose)
        return fitted(results.Remembered, applied.remembered_json(remembered))

    def brief(
        self,
        task: Task,
        budget: Annotated[
            int, Field(ge=1, le=_BRIEF_TOKENS, description="Tokens.")
        ] = _INLINE_TOKENS,
        topic: Annotated[str | None, Field(description="For flush: only this topic.")] = None,
        days: Annotated[int | None, Field(description="For flush: days of logs to read.")] = None,
        category: Annotated[str | None, Field(description="For summarize.")] = None,
        title: Annotated[str | None, Field(description="For a recap.")] = None,
        revisions: Annotated[str | None, Field(description="For a recap: commits A..B.")] = None,
        notes: Notes = None,
    ) -> results.Brief:
        """Get the rules and sources for a task. Do what `prompt` says, and answer through `apply`.

        flush updates memory from the logs. decay makes room. promote turns what recurs into
        memories. recap records finished work. summarize sums up a category. mend settles what may
        be wrong, repeated or contradictory.
        """
        brief = self._memory.brief(
            task,
            budget=budget,
            topic=topic,
            days=days,
            category=category,
            title=title,
            revisions=revisions,
            notes=notes,
        )
        if brief.tokens > MOST_TOKENS:  # Cut short, its token would settle lines that nobody read.
            raise MemgitError(
                f"this brief takes {brief.tokens:,} tokens, too many for a tool's result. "
                f"Run `memgit brief {task}` in a shell, and save its output to a file."
            )
        keys = applied.brief_json(brief)
        return results.Brief.model_validate(keys | {"notes": list(map(safe, brief.notes))})

    def apply(
        self,
        answer: Annotated[dict[str, Any] | str, WithJsonSchema(SCHEMA)],
        notes: Annotated[str | None, Field(description="The `notes` that the brief got.")] = None,
        partial: Annotated[bool, Field(description="Land the edits that are not refused.")] = False,
        dry_run: DryRun = False,
        commit: Commit = False,
        propose: Propose = False,
    ) -> results.Applied:
        """Verify the answer to a brief against its sources, and file its edits.

        If any edit is `refused`, nothing is written: correct it and send the whole answer again.
        What an edit takes out is kept in the store's archive. A recap is always a proposal.
        """
        outcome = self._memory.apply(
            answer, notes=notes, partial=partial, dry_run=dry_run, commit=commit, propose=propose
        )
        return fitted(results.Applied, applied.applied_json(outcome))

    def check(
        self,
        paths: tuple[Path, ...] = (),
        since: Annotated[
            str | None, Field(description="Only what is new since this commit.")
        ] = None,
    ) -> results.Checked:
        """Validate memory and instruction files, or those under `paths`. Errors come first."""
        outcome = self._memory.check(*paths, since=since)
        outcome.findings.sort(key=lambda finding: finding.severity != "error")
        errors = sum(finding.severity == "error" for finding in outcome.findings)
        counts = {"errors": errors, "warnings": len(outcome.findings) - errors}
        return fitted(results.Checked, outcome_json(outcome) | counts)

    def status(self) -> results.Status:
        """Each store's health and size, the passes that are due, and the proposals that wait."""
        return fitted(results.Status, status.as_json(self._memory.status()))

    def why(
        self, entry: Annotated[str, Field(description="Some of its words, or PATH:LINE.")]
    ) -> results.Life:
        """Tell where one memory came from and how it changed, even if it has been removed."""
        return fitted(results.Life, why.as_json(self._memory.why(entry)))

    def proposals(self) -> results.Pending:
        """List the changes that wait for the user's yes."""
        return fitted(results.Pending, outcome_json(self._memory.proposals()))

    def show_proposal(self, id: Id = None) -> results.Changed:
        """Show a proposal as it would land now, and its questions."""
        return fitted(results.Changed, outcome_json(self._memory.show_proposal(id)))

    def accept_proposal(
        self,
        id: Id = None,
        answers: Annotated[dict[str, str] | None, Field(description="Question id: option.")] = None,
    ) -> results.Changed:
        """Commit a proposal alone, once the user has agreed to it."""
        outcome = self._memory.accept_proposal(id, answers=answers or {})
        return fitted(results.Changed, outcome_json(outcome))

    def reject_proposal(self, id: Id = None) -> results.Pending:
        """Drop a proposal that the user has declined. It is not made again."""
        return fitted(results.Pending, outcome_json(self._memory.reject_proposal(id)))
