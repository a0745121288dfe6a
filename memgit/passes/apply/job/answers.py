"""`memgit apply` and `memgit remember`: read the sources, sift the edits, land the rest."""

from __future__ import annotations

import json
import posixpath
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Literal, NamedTuple

from memgit.engine.job import Job
from memgit.engine.outcome import Outcome
from memgit.engine.pipeline import Landing, plan_view, run_pass
from memgit.engine.proposals import Shelf
from memgit.engine.proposals.against_head import basis_of
from memgit.engine.proposals.offering import propose_pass
from memgit.engine.workspace import View, Workspace
from memgit.errors import MemgitError, RefusedError
from memgit.git.objects import list_index
from memgit.git.work_tree import has_unstaged
from memgit.instructions.files import Instructions
from memgit.passes.apply import remembering
from memgit.passes.apply.job.recaps import Recapper
from memgit.passes.apply.job.sifting import refusals
from memgit.passes.apply.job.sources import CitedSources
from memgit.passes.apply.recapping import title_of
from memgit.passes.apply.refusal import EditError, shown
from memgit.passes.apply.remembering import Known
from memgit.passes.flush.candidates import LONGEST
from memgit.phrasing import counted
from memgit.planning.answer import MalformedAnswerError, WriterAnswer, WriterEdit
from memgit.planning.plan import Plan
from memgit.planning.questions import Answers
from memgit.planning.seen import Seen, is_token
from memgit.screen.secrets import redact
from memgit.store.layout import Role
from memgit.store.store import Store

AnyLanding = Landing | Literal["propose"]


class Refusal(NamedTuple):
    edit: int
    """Its place in the answer, from 0."""
    reason: str


@dataclass
class Applied(Outcome):
    refused: list[Refusal] = field(default_factory=list)
    is_partial: bool = False
    """Whether the edits that were not refused landed all the same."""
    held_back: int = 0
    """How many lines, logs or files a writer's brief had no room for."""

    @property
    def exit_code(self) -> int:
        return 1 if self.refused and not self.is_partial else super().exit_code


@dataclass
class Remembered(Outcome):
    recorded: list[Known] = field(default_factory=list)
    """The entries that say it already. If there is one, nothing was added."""
    contradicts: list[Known] = field(default_factory=list)


def apply_answer(
    workspace: Workspace,
    answer: WriterAnswer,
    landing: AnyLanding = "stage",
    *,
    notes: str | None = None,
    transcript: Sequence[str] | None = None,
    partial: bool = False,
    unattended: bool = False,
    must_advance: bool = False,
) -> Applied:
    """With `partial`, refused edits are dropped and named, and the rest land.

    With `must_advance` too, the task's bookkeeping lands even if no edit is left.
    An `unattended` answer that edits an instruction file is always kept as a proposal.
    """
    if answer.seen is not None and not is_token(answer.seen):
        raise MalformedAnswerError("`seen` is not a brief's token; copy it exactly, or omit it")
    memory, shelf = workspace.work_tree(), Shelf(workspace)
    if answer.task == "summarize":
        memory = workspace.with_private_sessions(memory)
    view = workspace.require_stores(workspace.with_instructions(memory))
    sources = CitedSources(workspace, shelf.project, view, notes, transcript)
    changed = {path for store in view.stores for path in Seen(store, answer.seen or "").changed}
    edits, reasons = [], {}
    for edit in answer.edits:
        try:
            resolved = _resolved(edit, view, sources, changed)
            if isinstance(_store_of(view, resolved.path), Instructions):
                _require_recoverable(workspace, resolved)
            edits.append(resolved)
        except EditError as error:
            reasons[edit.number] = str(error)
    options: dict[str, Any] = {"task": answer.task, "seen": answer.seen}
    recapper = Recapper(shelf, [*sources.commits.values()])
    if answer.task == "recap":
        options["recap"] = recapper.facts
        landing = "dry-run" if landing == "dry-run" else "propose"
    by_hand = [edit for edit in edits if isinstance(_store_of(view, edit.path), Instructions)]
    if by_hand and unattended and landing != "dry-run":
        landing = "propose"
    basis = basis_of(workspace).view if landing == "propose" else memory
    roots = _roots_meant(view, answer, edits)

    def job_for(chosen: Sequence[WriterEdit]) -> Job:
        numbers = {edit.number for edit in chosen}
        dropped = [
            (_in_store(view, cite.source), redact(cite.quote))
            for edit in answer.edits
            for cite in edit.cite
            if edit.number not in numbers
        ]
        owed = [_in_store(view, edit.path) for edit in answer.edits if edit.number not in numbers]
        return _job(workspace, view, chosen, roots, {**options, "dropped": dropped, "owed": owed})

    reasons |= refusals(edits, lambda chosen: plan_view(job_for(chosen), basis))
    refused = [Refusal(number, redact(f"{reasons[number]}.")) for number in sorted(reasons)]
    edits = [edit for edit in edits if edit.number not in reasons]
    if refused and not (partial and (edits or must_advance)):
        count = f"{len(refused)} of {counted(len(answer.edits), 'edit')}"
        return Applied(
            view.stores, notes=[f"Nothing was written: {count} refused."], refused=refused
        )
    if answer.task == "recap" and landing == "propose":
        if not edits:
            return Applied(view.stores, notes=["There is nothing to propose."])
        recaps = (e for e in edits if _store_of(view, e.path).role(e.path) is not Role.NOTE)
        outcome = recapper.propose(job_for(edits), title_of(next(recaps, edits[0])))
    else:
        outcome = _land(job_for(edits), landing)
    return Applied(**vars(outcome), refused=refused, is_partial=bool(refused))


def remember(workspace: Workspace, text: str, landing: AnyLanding = "stage") -> Remembered:
    text = remembering.statement(text.encode(errors="replace").decode())
    if not any(map(str.isalnum, text)) or len(text) > LONGEST:
        raise MemgitError(f"give the text to remember, in at most {LONGEST:,} characters.")
    view = workspace.work_tree()
    if not view.stores and (by_hand := workspace.instructions(view).parts):
        nearest = min(by_hand, key=lambda path: (path.count("/"), path))
        raise MemgitError(
            f"there is no memory store, and `remember` does not write instruction files. Add the "
            f"line to {nearest} yourself, or create a store with `memgit init --layout NAME`."
        )
    workspace.require_stores(view)
    found = remembering.compare(view.stores, text)
    if found.recorded:
        notes = [f"Nothing was added: {_place(found.recorded[0])}"]
        return Remembered(view.stores, notes=notes, recorded=found.recorded)
    store = min(view.stores, key=lambda store: (store.layout.needs_pin, store.root.count("/")))
    basis = basis_of(workspace).view if landing == "propose" else view
    try:
        edit = remembering.edit_for(Plan(store, workspace.today, view.config), text)
        job = _job(workspace, view, [edit], [], {"own_word": True})
        for reason in refusals([edit], lambda chosen: chosen and plan_view(job, basis)).values():
            raise EditError(reason)
    except EditError as error:
        message = f"nothing was written: {error}."
        if "frontmatter" in message:
            message += " `remember` sets no field, so write this note by hand."
        raise RefusedError(message) from None
    outcome = _land(job._replace(name="remember"), landing)
    if view.stores[1:]:
        count = len(view.stores)
        outcome.notes.append(f"That is one of {count} stores. `--store PATH` chooses another.")
    outcome.notes += (f"It may contradict what {_place(each)}" for each in found.contradicted)
    outcome.notes += (f"It may repeat or contradict what {_place(each)}" for each in found.similar)
    return Remembered(**vars(outcome), contradicts=found.contradicted)


def _place(known: Known) -> str:
    return f"{known.path}:{known.line} says: {shown(known.text)}"


def _land(job: Job, landing: AnyLanding) -> Outcome:
    return propose_pass(job, Answers()) if landing == "propose" else run_pass(job, landing)


def _job(
    workspace: Workspace,
    view: View,
    edits: Sequence[WriterEdit],
    roots: Sequence[str],
    options: dict[str, Any],
) -> Job:
    by_root: dict[str, list[Any]] = {root: [] for root in roots}
    options = dict(options)
    if all(isinstance(store, Instructions) for store in view.stores):
        options["instructions"] = []
    for edit in edits:
        store = _store_of(view, edit.path)
        if isinstance(store, Instructions):
            options.setdefault("instructions", []).append(asdict(edit))
        else:
            by_root.setdefault(store.root, []).append(asdict(edit))
    return Job(workspace, "apply", json.loads(json.dumps({**options, "edits": by_root})))


def _roots_meant(view: View, answer: WriterAnswer, edits: Sequence[WriterEdit]) -> list[str]:
    """The stores whose bookkeeping follows: those edited or shown, else all."""
    stores = [_store_of(view, edit.path) for edit in edits]
    stores += (store for store in view.stores if Seen(store, answer.seen or "").lines)
    if answer.task == "mend" and all(isinstance(store, Instructions) for store in stores):
        stores = view.stores[:1]  # its brief has the doubts about instruction files
    return [store.root for store in stores or view.stores if not isinstance(store, Instructions)]


def _resolved(edit: WriterEdit, view: View, sources: CitedSources, changed: set[str]) -> WriterEdit:
    """The edit with each path as the repository spells it, and its sources read."""
    path, to = _in_store(view, edit.path), edit.to and _in_store(view, edit.to)
    _store_of(view, path)
    if edit.op == "write" and posixpath.basename(path) != posixpath.basename(edit.path.strip()):
        raise EditError(
            f"{path} exists, and differs only in letter case. "
            "Give that path to rewrite it, or choose another name"
        )
    if edit.op == "move" and not to:
        raise EditError("`to` is empty. Give the path to move the entry to")
    replaces = tuple(_in_store(view, other) for other in edit.replaces)
    for stale in sorted(changed.intersection([path, to, *replaces])):
        raise EditError(f"{stale} has changed since the brief. Ask for a new brief")
    cite = tuple(map(sources.found, edit.cite))
    old = edit.old and redact(edit.old)  # a proposal keeps its edits
    return replace(edit, path=path, old=old, to=to, replaces=replaces, cite=cite)


def _require_recoverable(workspace: Workspace, edit: WriterEdit) -> None:
    """Instruction files have no archive, so what leaves one must be in git."""
    if edit.op == "write" or (edit.op == "remove" and edit.old is None):
        raise EditError(f"{edit.path} is kept by hand. Edit its entries one by one")
    repo = workspace.repo
    is_in_git = repo and edit.path in list_index(repo, [edit.path])
    if edit.op != "add" and not (repo and is_in_git and not has_unstaged(repo, [edit.path])):
        raise EditError(f"git holds no copy of {edit.path} as it is. Stage or commit it first")


def _in_store(view: View, path: str) -> str:
    """A file that exists may also be named from its store's root."""
    path = path.strip().removeprefix("./")
    if path in view.snapshot or path.startswith("/") or posixpath.normpath(path) != path:
        return path
    spellings = (
        store.path(name) if store.path(name) in store.parts else ""
        for store in view.stores
        for name in (store.name(path), path)
    )
    return next(filter(None, spellings), path)


def _store_of(view: View, path: str) -> Store:
    stores = [store for store in view.stores if store.part_of(path) and store.may_write(path)]
    if not stores or not path.isprintable():
        roots = ", ".join(store.root or "." for store in view.stores)
        raise EditError(
            f"{shown(path)} is not a markdown file of the store at {roots}. "
            "Give its path from the repository's root"
        )
    return max(stores, key=lambda store: len(store.root))
