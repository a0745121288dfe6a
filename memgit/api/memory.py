"""`Memory`: one method a command.

Each method imports what it needs, so that a commit pays for no other command.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property, partial
from os import PathLike
from os.path import expanduser, realpath

from memgit.errors import MemgitError

TYPE_CHECKING = False  # as in the package's `__init__`
if TYPE_CHECKING:
    from pathlib import Path
    from typing import IO, Any

    from typing_extensions import Unpack

    from memgit.api.options import (
        Answering,
        LandingOptions,
        PassOptions,
        RecapOptions,
        UpkeepOptions,
        WriterOptions,
    )
    from memgit.api.types import (
        Applied,
        Brief,
        Found,
        Life,
        Originals,
        Outcome,
        Remembered,
        Review,
        Rule,
        Status,
        Upkept,
    )
    from memgit.engine.proposals import Shelf
    from memgit.engine.workspace import Workspace
    from memgit.hooks.after_merge import Aftermath
    from memgit.hooks.claude.reply import Reply
    from memgit.hooks.pre_commit import GateResult
    from memgit.planning.plan import Progress

AnyPath = str | PathLike[str]
USUAL_RECALL_LIMIT = 10


def _as_path(path: AnyPath) -> Path:
    from pathlib import Path  # as slow to import as `typing`

    return Path(path)


class Memory:
    """The memory of the repository or folder at `path`, as `memgit -C path` sees it.

    `store` chooses one store, as `--store` does. `parallel` lets a call fork and tune the garbage
    collector to read a large store. `progress` wraps each long loop.

    It keeps nothing between calls: each one reads the date, the config and the files afresh.
    """

    def __init__(
        self,
        path: AnyPath = ".",
        *,
        store: AnyPath | None = None,
        parallel: bool = False,
        progress: Progress[Any] | None = None,
    ) -> None:
        self._folder = realpath(expanduser(path))  # noqa: PTH111
        self.store = None if store is None else _as_path(store)
        self._parallel, self._progress = parallel, progress

    @cached_property
    def path(self) -> Path:
        return _as_path(self._folder)

    # Reading

    def check(
        self,
        *paths: AnyPath,
        fix: bool = False,
        staged: bool = False,
        since: str | None = None,
        redact: bool = False,
    ) -> Outcome:
        """Validate memory, or the part of it under `paths`. Only `fix` writes.

        With `redact`, it also replaces what is surely a credential with `[redacted]`.
        """
        from memgit.engine.checking import run_check

        if staged and since:
            raise MemgitError("give either staged or since.")
        if redact and not fix:
            raise MemgitError("redact changes files, so give fix too.")
        with self._workspace() as workspace:
            named = [self.path / path for path in paths]
            return run_check(workspace, named, staged=staged, since=since, fix=fix, redact=redact)

    def status(self) -> Status:
        """Each store's health, size and trend, and what is due or waiting."""
        from memgit.hooks.driver import is_registered, uncovered_notes
        from memgit.hooks.install import has_outdated_hooks, missing_hooks
        from memgit.queries.status import Setup, status

        with self._workspace() as workspace:
            found = status(workspace)
            if repo := workspace.repo:
                stores = [each.store for each in found.stores]
                has_driver = is_registered(repo, stores, found.instructions)
                setup = Setup(missing_hooks(repo), has_driver, has_outdated_hooks(repo))
                left = uncovered_notes(repo, found.instructions if has_driver else ())
                return found._replace(setup=setup, notes=[*found.notes, *left])
            return found

    def recall(
        self,
        query: str = "",
        *,
        path: AnyPath | None = None,
        limit: int | None = None,
        budget: int | None = None,
        everything: bool = False,
    ) -> Found:
        """The entries that bear on `query` or cite `path`, best first. `budget` is in tokens."""
        from memgit.api.options import require_positive
        from memgit.queries.recall.search import Request, search
        from memgit.report.safe import safe

        require_positive(limit=limit, budget=budget)
        if not (query.strip() or path):
            raise MemgitError("the query is empty. Give a few words to look for.")
        limit = limit or (None if budget else USUAL_RECALL_LIMIT)
        with self._workspace() as workspace:
            request = Request(query, limit, budget, everything, self.path / path if path else None)
            return search(workspace, request, printed=safe)

    def why(self, entry: str) -> Life:
        """The life of the entry that holds these words, or that stands at `PATH:LINE`."""
        from memgit.queries.why.life import life_of

        with self._workspace() as workspace:
            return life_of(workspace, entry, self.path)

    def review(self, span: str | None = None, *, thorough: bool = False) -> Review:
        """What `BASE...HEAD` changes in memory, entry by entry."""
        from memgit.queries.review.build import review

        # A branch belongs to the repository, wherever the clone's default store is.
        with self._workspace() if self.store else self._project() as workspace:
            outside = self._default_store(workspace)
            return review(workspace, span, thorough=thorough, outside=outside)

    def originals(self, *paths: str) -> Originals:
        """What the archives hold: all of it, or of these originals, folders or archives."""
        from memgit.queries.originals import originals

        with self._workspace() as workspace:
            return originals(workspace, paths)

    @staticmethod
    def rules(name: str | None = None) -> list[Rule]:
        """Every rule, or the one of this name."""
        from memgit.rules.check import all_rules
        from memgit.store.config import nearest

        rules = all_rules()
        if name and name.lower() not in rules:
            raise MemgitError(f"there is no rule `{name}`. Did you mean `{nearest(name, rules)}`?")
        return [rules[name.lower()]] if name else list(rules.values())

    # Passes

    def flush(
        self, *, topic: str | None = None, days: int | None = None, **how: Unpack[WriterOptions]
    ) -> Outcome:
        """Promote what lasts from the daily logs into long-term memory."""
        from memgit.api.options import require_positive

        require_positive(days=days)
        return self._run_or_ask("flush", {"topic": topic, "days": days}, how)

    def decay(self, **how: Unpack[WriterOptions]) -> Outcome:
        """Shorten what is old and take out what is over."""
        return self._run_or_ask("decay", {}, how)

    def promote(self, *, run_now: bool = False, **how: Unpack[WriterOptions]) -> Outcome:
        """Turn insights that recur across session logs into memories."""
        return self._run_or_ask("promote", {"run_now": run_now}, how)

    def refresh(self, **how: Unpack[WriterOptions]) -> Outcome:
        """Summarize and archive what is due, in a GAAI store."""
        from memgit.api.options import has_writer, without_writer

        rest = partial(self._run, "refresh", {}, without_writer(how))
        if not has_writer(how):
            return rest()
        from memgit.api.writing import followed_by

        return followed_by(self._ask("summarize", {"sessions_only": True}, how), rest, how)

    def mend(self, **how: Unpack[WriterOptions]) -> Outcome:
        """Have a writer settle what may be wrong. Without one, list it as `findings`."""
        from memgit.api.options import WriterOptions, has_writer, landing_in
        from memgit.passes.mend.job import list_doubts

        if has_writer(how):
            return self._ask("mend", {}, how)
        landing_in(how, WriterOptions)
        with self._workspace() as workspace:
            return list_doubts(workspace)

    def summarize(self, category: str | None = None, **how: Unpack[WriterOptions]) -> Outcome:
        """Summarize one category of a GAAI store, or those that are due."""
        return self._run_or_ask("summarize", {"category": category}, how)

    def upkeep(self, **how: Unpack[UpkeepOptions]) -> Upkept:
        """Run the passes that are due. One that fails is among the `failures`, and the rest run."""
        from copy import copy

        from memgit.api.options import has_writer
        from memgit.api.upkeep import READS_LOGS, upkeep
        from memgit.api.writing import written
        from memgit.briefing.briefs import Request

        def run(name: str, store: Path | None, options: WriterOptions) -> Outcome:
            memory = copy(self)
            memory.store = store or self.store
            if name in READS_LOGS and has_writer(options):
                request = Request(name, options.get("budget"), run_now=False, must_advance=True)
                with memory._workspace() as own:
                    return written(own, request, options)
            outcome: Outcome = getattr(memory, name)(**options)
            return outcome

        with self._workspace() as workspace:
            return upkeep(workspace, run, how)

    def restore(
        self,
        *paths: str,
        removed_by: str | None = None,
        removed_after: str | None = None,
        **how: Unpack[PassOptions],
    ) -> Outcome:
        """Bring back archived originals, folders of them or whole archives.

        With `removed_by`, a commit or `A..B`, or with `removed_after`, the commit before a change,
        bring back what that change removed instead, from these paths or from all.
        """
        from memgit.engine.job import Job
        from memgit.engine.outcome import Outcome
        from memgit.queries.originals import advice_instead, as_names

        if removed_by and removed_after:
            raise MemgitError("Give only one of `removed_by` and `removed_after`.")
        if not (paths or removed_by or removed_after):
            raise MemgitError("Name what to restore: a path, `removed_by` or `removed_after`.")
        with self._workspace() as workspace:
            names = as_names(workspace, paths)
            options = {"names": names, "removed_by": removed_by, "removed_after": removed_after}
            if notes := advice_instead(Job(workspace, "restore", options)):
                return Outcome(notes=notes)
        if removed_by or removed_after:
            return self._run("restore", options, how)
        return self._run("restore", {"names": self.originals(*paths).names}, how)

    def recap(
        self,
        title: str | None = None,
        *,
        revisions: str | None = None,
        notes: str | IO[bytes] | None = None,
        transcript: IO[bytes] | None = None,
        under_wrap: bool = False,
        dry_run: bool = False,
        **how: Unpack[RecapOptions],
    ) -> Outcome:
        """Draft a recap of finished work, as a proposal. `revisions` is `A..B`."""
        from memgit.api.options import RecapOptions, answers_in, has_writer
        from memgit.passes.recap.job.by_hand import draft_recap
        from memgit.passes.recap.job.inputs import sources_from

        answers = answers_in(how, RecapOptions)
        if has_writer(how):
            told = {
                "title": title,
                "revisions": revisions,
                "notes": notes,
                "transcript": transcript,
            }
            return self._ask(
                "recap", told, {**how, "dry_run": dry_run, "commit": False, "propose": False}
            )
        given = sources_from(title, notes, transcript)
        with self._workspace(needs_git=False) as workspace:
            return draft_recap(
                workspace,
                given,
                revisions,
                answers,
                how.get("ask"),
                under_wrap=under_wrap,
                dry_run=dry_run,
            )

    # Writers

    def brief(
        self,
        task: str,
        *,
        budget: int | None = None,
        topic: str | None = None,
        days: int | None = None,
        category: str | None = None,
        title: str | None = None,
        revisions: str | None = None,
        notes: str | IO[bytes] | None = None,
        transcript: IO[bytes] | None = None,
    ) -> Brief:
        """The prompt that asks for a pass's edits. The keywords after `budget` are that pass's."""
        from memgit.api.writing import request_for
        from memgit.briefing.briefs import brief

        options = {"topic": topic, "days": days, "category": category, "title": title}
        sources = {"revisions": revisions, "notes": notes, "transcript": transcript}
        request = request_for(task, budget, options | sources)
        with self._workspace(needs_git=False) as workspace:
            return brief(workspace, request)

    def apply(
        self,
        answer: str | bytes | Mapping[str, Any] | IO[bytes],
        *,
        notes: str | IO[bytes] | None = None,
        transcript: IO[bytes] | None = None,
        partial: bool = False,
        **how: Unpack[LandingOptions],
    ) -> Applied:
        """Verify a writer's edits and file them. If any is `refused`, only `partial` writes."""
        from memgit.api.options import LandingOptions, landing_in
        from memgit.passes.apply.job.answers import apply_answer
        from memgit.passes.recap.job.inputs import messages_from, notes_from
        from memgit.planning.answer import read_answer

        landing, read = landing_in(how, LandingOptions), read_answer(answer)
        notes = notes if notes is None or isinstance(notes, str) else notes_from(notes)
        messages = messages_from(transcript) if transcript else None
        with self._workspace(needs_git=False) as workspace:
            return apply_answer(
                workspace, read, landing, notes=notes, transcript=messages, partial=partial
            )

    def remember(self, text: str, **how: Unpack[LandingOptions]) -> Remembered:
        """File the caller's own word, unless it is `recorded`. Names what it `contradicts`."""
        from memgit.api.options import LandingOptions, landing_in
        from memgit.passes.apply.job.answers import remember

        with self._workspace() as workspace:
            return remember(workspace, text, landing_in(how, LandingOptions))

    # Proposals. A name is an id or its start, and may be left out when one proposal is pending.

    def proposals(self) -> Outcome:
        """The pending proposals."""
        from memgit.engine.proposals.deciding import pending

        with self._shelf() as shelf:
            return pending(shelf)

    def show_proposal(self, name: str | None = None) -> Outcome:
        """A proposal as it would land now, and its questions."""
        from memgit.engine.proposals.deciding import show

        with self._shelf() as shelf:
            return show(shelf, shelf.find(name))

    def accept_proposal(
        self, name: str | None = None, *, branch: str | None = None, **how: Unpack[Answering]
    ) -> Outcome:
        """Plan a proposal again against HEAD and commit it alone, here or on a new `branch`."""
        from memgit.api.options import answers_in
        from memgit.engine.proposals.accepting import accept
        from memgit.passes.recap.job.after_accepting import notes_on_accepting

        with self._shelf() as shelf:
            shelved = shelf.find(name)
            outcome = accept(shelf, shelved, answers_in(how), how.get("ask"), branch)
            outcome.notes += notes_on_accepting(shelf.project.root, shelved)
            return outcome

    def edit_proposal(
        self, name: str | None = None, *, edit: Callable[[Mapping[str, str]], Mapping[str, str]]
    ) -> Outcome:
        """`edit` gets the proposed texts by path, and gives them back as they should be."""
        from memgit.engine.proposals.deciding import rewrite

        with self._shelf() as shelf:
            return rewrite(shelf, shelf.find(name), edit)

    def reject_proposal(self, name: str | None = None) -> Outcome:
        """Drop a proposal, and remember not to make it again."""
        from memgit.engine.proposals.deciding import reject

        with self._shelf() as shelf:
            return reject(shelf, shelf.find(name))

    # Setting up

    def init(
        self,
        *,
        layout: str | None = None,
        path: AnyPath | None = None,
        agent: str | None = None,
        no_store: bool = False,
        dry_run: bool = False,
    ) -> Outcome:
        """Adopt this repository's memory, or create a store, and install the hooks.

        With `agent`, `claude` or `codex`, also put memgit inside that agent. With `no_store`,
        create no store, so that the hooks guard only what is there. `dry_run` lists all that
        would change, and writes nothing.
        """
        from memgit.hooks.adoption import adopt
        from memgit.hooks.wiring.agents import AGENTS
        from memgit.layouts import LAYOUTS

        if agent is not None and agent not in AGENTS:
            raise MemgitError(f"there is no agent `{agent}`. Give {' or '.join(AGENTS)}.")
        if layout is not None and layout not in LAYOUTS:
            raise MemgitError(f"there is no layout `{layout}`. Give one of {', '.join(LAYOUTS)}.")
        place = _as_path(path) if path else self.store
        if no_store and (layout or place):
            raise MemgitError("--no-store goes with no layout or path. Leave one of them out.")
        with self._project() as project:
            place = place and (self.path / place.expanduser()).resolve()
            return adopt(project, layout, place, agent, no_store=no_store, dry_run=dry_run)

    def uninstall(self) -> Outcome:
        """Undo `init`. Memory and proposals stay."""
        from memgit.hooks.adoption import abandon

        with self._project() as project:
            return abandon(project)

    # Called by git and CI. These read the event from the environment.

    def on_commit(self, *, check_only: bool = False, merging: bool = False) -> GateResult:
        """Check and repair what is staged."""
        from memgit.hooks.pre_commit import on_commit

        with self._project() as project:
            return on_commit(project, check_only=check_only, merging=merging)

    def on_merge(self, event: str, *arguments: str) -> Aftermath | None:
        """Look over what a merge brought. None if this git event ended no merge."""
        from memgit.git.repo import Repo
        from memgit.hooks.after_merge_events import what_was_merged

        repo = Repo.find(self.path)
        merged = what_was_merged(repo, event, arguments) if repo else None
        if not (repo and merged):
            return None
        from memgit.hooks.after_merge import after_merge

        with self._workspace() as workspace:
            return after_merge(workspace, repo, merged)

    def on_claude_event(self, data: str | bytes) -> Reply | None:
        """Answer a Claude Code hook event, given as JSON. None if it concerns no memory."""
        from memgit.hooks.claude.event import Event
        from memgit.hooks.claude.triage import Place

        event = Event(data, self._folder)
        place = Place.of(event)
        if not (place and place.may_concern(event)):
            return None
        from memgit.hooks.claude.answering import answer

        with Memory(
            place.root, store=self.store, parallel=self._parallel
        )._workspace() as workspace:
            return answer(workspace, place, event)

    def on_pull_request(
        self, say: Callable[[str], None], *, comment: bool = True, sarif_file: Path | None = None
    ) -> Review | None:
        """Review a job's pull request, unless it has moved on. `say` writes to the log."""
        from memgit.api.github_action import review_pull_request

        with self._workspace() as workspace:
            return review_pull_request(workspace, say, comment, sarif_file)

    def on_push(self, say: Callable[[str], None]) -> None:
        """Open a pull request with the recap of what a GitHub job's push merged."""
        from memgit.api.github_action import propose_recaps

        with self._workspace() as workspace:
            propose_recaps(workspace, say)

    def on_schedule(self, say: Callable[[str], None], *, writer: str | None = None) -> Upkept:
        """Keep one pull request with the upkeep of the branch that a GitHub job checked out."""
        from memgit.api.github_action import propose_upkeep

        with self._workspace() as workspace:
            return propose_upkeep(workspace, say, partial(self.upkeep, commit=True, writer=writer))

    def _run_or_ask(self, name: str, options: Mapping[str, Any], how: WriterOptions) -> Outcome:
        from memgit.api.options import has_writer, without_writer

        if has_writer(how):
            return self._ask(name, options, how)
        return self._run(name, options, without_writer(how))

    def _ask(self, task: str, options: Mapping[str, Any], how: WriterOptions) -> Applied:
        """Have the writer do a task."""
        from memgit.api.writing import request_for, written

        request = request_for(task, how.get("budget"), options)
        with self._workspace(needs_git=task != "recap") as workspace:
            return written(workspace, request, how)

    def _run(self, name: str, options: Mapping[str, Any], how: PassOptions) -> Outcome:
        """Run the pass in `passes/NAME/job`."""
        from memgit.api.options import PassOptions, answers_in, landing_in
        from memgit.engine.job import Job
        from memgit.engine.pipeline import run_pass

        answers, landing = answers_in(how, PassOptions), landing_in(how)
        with self._workspace() as workspace:
            job = Job(workspace, name, options)
            if landing == "propose":
                from memgit.engine.proposals.offering import propose_pass

                return propose_pass(job, answers, how.get("ask"), self._progress)
            return run_pass(job, landing, answers, how.get("ask"), self._progress)

    @contextmanager
    def _workspace(self, *, needs_git: bool = True) -> Iterator[Workspace]:
        """Where `store`, else `memgit.store` in git's config, else `path` is."""
        from memgit.engine.workspace import Workspace

        store = self.store
        if store and not (self.path / store.expanduser()).exists():
            project = Workspace.open(self.path, needs_git=False)
            store = project.store_named(store) if project.repo else store
        workspace = Workspace.open(self.path, store, needs_git=needs_git)
        if outside := self._default_store(workspace):
            workspace = Workspace.open(self.path, outside)
        yield from self._using(workspace)

    def _default_store(self, workspace: Workspace) -> Path | None:
        """The one that git's config names, unless the caller named one."""
        named = workspace.repo and not self.store and workspace.repo.setting("memgit.store")
        return workspace.root / _as_path(named).expanduser() if named else None

    @contextmanager
    def _project(self) -> Iterator[Workspace]:
        """The repository at `path`, wherever its store is."""
        from memgit.engine.workspace import Workspace

        yield from self._using(Workspace.open(self.path))

    @contextmanager
    def _shelf(self) -> Iterator[Shelf]:
        """A recap is kept even where git is not installed."""
        from memgit.engine.proposals import Shelf

        with self._workspace(needs_git=False) as workspace:
            yield Shelf(workspace)

    def _using(self, workspace: Workspace) -> Iterator[Workspace]:
        workspace.progress, workspace.may_fork = self._progress, self._parallel
        try:
            yield workspace
        finally:
            workspace.close()
