"""`--with WRITER`: brief, ask, send refused edits back once, and land what passes."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from functools import partial

from memgit.briefing.briefs import Request, briefs
from memgit.engine.landing import require_committable
from memgit.engine.outcome import Outcome
from memgit.engine.pipeline import require_reviewable
from memgit.engine.workspace import Workspace
from memgit.errors import MemgitError, RefusedError
from memgit.passes.apply.job.answers import AnyLanding, Applied, Refusal, apply_answer
from memgit.passes.apply.refusal import shown
from memgit.phrasing import counted
from memgit.planning.answer import WriterAnswer, WriterEdit, read_answer
from memgit.planning.briefing.page import Brief
from memgit.planning.seen import Seen
from memgit.screen.secrets import redact
from memgit.writers import Writer
from memgit.writers.process import WriterError

Waiting = Callable[[str, float], None]
"""Called about once a second while a writer runs, with what it was asked and the seconds spent."""

_AGAIN = """\
# Second round

You have answered this brief once. These edits passed and will be applied, so do not repeat them:
{passed}

memgit refused these:
{refused}

Reply in the same format with only the corrected forms of the refused edits. Leave one out if its \
sources do not bear it out. There is no third round."""


def writer_named(workspace: Workspace, name: str | bool | None) -> str:
    """Git's config is the user's own. No committed file may choose a command to run."""
    if isinstance(name, str):
        return name
    if configured := workspace.repo and workspace.repo.setting("memgit.writer"):
        return configured
    raise MemgitError(
        "no writer is set. Give `--with claude`, or run `git config memgit.writer claude`."
    )


def run_with_writer(
    workspace: Workspace,
    request: Request,
    writer: Writer,
    landing: AnyLanding,
    waiting: Waiting | None = None,
) -> Applied:
    if request.task != "recap" and landing != "dry-run":
        require_reviewable(workspace)
    whole, idle = Applied(), []
    for _, brief in briefs(workspace, request):
        if brief.is_empty:
            idle.append(brief.prompt)
        else:
            if landing == "commit" and request.task != "recap":
                require_committable(workspace)  # before the writer is paid for
            take_in(whole, _Exchange(workspace, request, brief, writer, waiting).land(landing))
        whole.notes += [note for note in brief.notes if note not in whole.notes]
        whole.held_back += brief.held_back
        if request.task == "recap" and not brief.is_empty:
            break  # Another store's recap of the same work would take this one's place.
    if not whole.stores:  # No writer was asked.
        whole.stores = workspace.work_tree().stores
        whole.notes[:0] = dict.fromkeys(idle)
    return whole


def take_in(whole: Applied, part: Outcome) -> None:
    whole.stores = whole.stores or part.stores
    whole.findings += part.findings
    whole.changes += part.changes
    whole.questions += part.questions
    whole.notes += [note for note in part.notes if note not in whole.notes]
    if part.staged:
        whole.note_staged(part.staged)
    whole.proposals += part.proposals
    whole.diff += part.diff
    whole.is_about_proposals |= part.is_about_proposals
    if isinstance(part, Applied) and part.refused:
        whole.is_partial = part.is_partial and (whole.is_partial or not whole.refused)
        whole.refused += part.refused


class _Exchange:
    def __init__(
        self,
        workspace: Workspace,
        request: Request,
        brief: Brief,
        writer: Writer,
        waiting: Waiting | None,
    ) -> None:
        self._workspace, self._brief = workspace, brief
        self._writer, self._waiting = writer, waiting
        self._notes, self._must_advance = request.notes, request.must_advance
        self._messages = request.transcript.quotable if request.transcript else None

    def land(self, landing: AnyLanding) -> Applied:
        brief = self._brief
        edits = self._ask(brief.prompt, f"the {brief.task} brief, ~{brief.tokens:,} tokens")
        applied = self._apply(edits, landing, in_part=False)
        if not (edits or applied.changes or applied.notes):
            applied.notes.append("The writer made no edit.")
        if not applied.refused:
            return applied
        edits = self._corrected(edits, applied.refused)
        applied = self._apply(edits, landing, in_part=True)
        applied.refused = [
            Refusal(number, f"{_name(edits[number])} was dropped: {reason}")
            for number, reason in applied.refused
        ]
        return applied

    def _corrected(self, edits: list[WriterEdit], refusals: Sequence[Refusal]) -> list[WriterEdit]:
        reasons = dict(refusals)
        passed = [edit for number, edit in enumerate(edits) if number not in reasons]
        refused = [edits[number] for number in reasons]
        again = _AGAIN.format(
            passed="\n".join(map(_spelt, passed)) or "(none)",
            refused="\n".join(
                f"{_spelt(edits[number])}\nReason: {reason}" for number, reason in refusals
            ),
        )
        prompt = f"{self._brief.prompt}\n\n{again}"
        known = set(map(_spelt, passed))
        answered = self._ask(prompt, counted(len(refused), "refused edit"))
        corrected = [edit for edit in answered if _spelt(edit) not in known]
        # One that was left out is refused again, so that it is named and its lines stay unsettled.
        unanswered = [one for one in refused if not any(_corrects(new, one) for new in corrected)]
        return [*passed, *corrected, *unanswered[: max(0, len(refused) - len(corrected))]]

    def _ask(self, prompt: str, about: str) -> list[WriterEdit]:
        name = redact(self._writer.command)
        waiting = self._waiting and partial(self._waiting, f"`{name}` is reading {about}")
        printed = replace(self._writer, waiting=waiting).ask(prompt, self._brief.schema)
        # Some programs print their prompt back, and its blank answer would settle every line.
        printed = printed.replace("\r\n", "\n").replace(prompt.replace("\r\n", "\n").strip(), "")
        try:
            edits = list(read_answer(printed).edits)
        except MemgitError as error:
            said = f"printed {shown(printed)}" if printed.strip() else "printed nothing"
            problem = f"{said}, and {str(error).partition('. ')[0]}"
            raise WriterError(name, problem, "Try again, or name another writer") from None
        self._require_unchanged(edits)
        return edits

    def _require_unchanged(self, edits: Sequence[WriterEdit]) -> None:
        """A second round cannot mend this, since the writer would read the old text again."""
        named = {path for edit in edits for path in (edit.path, edit.to, *edit.replaces)}
        for store in self._workspace.work_tree().stores:
            for path in sorted(Seen(store, self._brief.seen).changed):
                if named & {path, store.name(path)}:
                    raise RefusedError(
                        f"{path} changed while the writer was at work, so nothing was written. "
                        "Run the command again."
                    )

    def _apply(self, edits: Sequence[WriterEdit], landing: AnyLanding, *, in_part: bool) -> Applied:
        """The task and the token are memgit's own, whatever the writer copied."""
        numbered = tuple(replace(edit, number=number) for number, edit in enumerate(edits))
        return apply_answer(
            self._workspace,
            WriterAnswer(numbered, self._brief.task, self._brief.seen),
            landing,
            notes=self._notes,
            transcript=self._messages,
            partial=in_part,
            unattended=True,
            must_advance=self._must_advance,
        )


def _spelt(edit: WriterEdit) -> str:
    given = {key: value for key, value in asdict(edit).items() if value and key != "number"}
    if edit.cite:
        given["cite"] = [{"source": cite.source, "quote": cite.quote} for cite in edit.cite]
    if edit.derived:
        given["derived"] = [figure._asdict() for figure in edit.derived]
    return redact(json.dumps(given, ensure_ascii=False))


def _corrects(new: WriterEdit, old: WriterEdit) -> bool:
    marks = [{*edit.cite, edit.old, edit.text} - {None, ""} for edit in (new, old)]
    return bool(marks[0] & marks[1]) or (new.op == old.op == "write" and new.path == old.path)


def _name(edit: WriterEdit) -> str:
    text = edit.text or edit.new or edit.old
    return f"{edit.op} {shown(text)} in {edit.path}" if text else f"{edit.op} {edit.path}"
