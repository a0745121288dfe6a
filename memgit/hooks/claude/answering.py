"""What memgit has to say to an event. It changes no memory."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from memgit.engine.checking import Comparison
from memgit.engine.instructions import rules_for
from memgit.engine.outcome import ProposalSummary
from memgit.engine.workspace import View, Workspace
from memgit.errors import MemgitError
from memgit.hooks.claude.event import START, STOP, Event
from memgit.hooks.claude.triage import LOCAL_SETTINGS, OFFER, Place
from memgit.queries.loading.claude_settings import auto_memory, main_work_tree
from memgit.queries.recall.ranking import Result
from memgit.rules.check import introduced
from memgit.rules.folding import folded
from memgit.rules.rule import Finding
from memgit.screen.injection import find_injection
from memgit.store.config import CONFIG_FILE

_MOST_MEMORIES = 5
_MOST_LOOKED_AT = 50


@dataclass
class Reply:
    """Paths are from the root of the work tree, or absolute for memory outside it."""

    event: Event
    findings: list[Finding] = field(default_factory=list)
    due: list[tuple[str, str, int, int]] = field(default_factory=list)
    """Each store's root, a pass, and its counts of changes and questions."""
    proposals: list[ProposalSummary] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    file: str = ""
    memories: list[Result] = field(default_factory=list)
    """Those that cite `file`."""
    more_memories: int = 0
    commits: int = 0
    """How many the conversation made that have no recap."""


@dataclass(frozen=True)
class _Source:
    """A workspace that holds some of the conversation's memory."""

    workspace: Workspace
    view: View
    prefix: str

    def located(self, findings: list[Finding]) -> list[Finding]:
        return [finding._replace(path=self.prefix + finding.path) for finding in findings]


def answer(workspace: Workspace, place: Place, event: Event) -> Reply:
    reply = Reply(event)
    if event.kind == START:
        place.conversation.begin()
        place.conversation.claim([place.last_move])
    with ExitStack() as opened:
        if event.kind == STOP:
            reply.commits = _unrecorded_commits(workspace, place)
            return reply
        try:
            sources = list(_sources(workspace, place, opened))
        except MemgitError as error:
            if event.kind != START:
                raise
            return replace(reply, problems=[f"memgit cannot read memory: {error}"])
        watched, cited = place.digest() or _digest(place, sources)
        for source in sources:
            if event.kind == START:
                _add_status(reply, source)
            elif place.may_write_memory(event, watched):
                reply.findings += source.located(_introduced(source, event))
        if event.kind != START and place.may_be_cited(event, cited):
            _add_memories(reply, sources, place)
    return reply


def _sources(workspace: Workspace, place: Place, opened: ExitStack) -> Iterator[_Source]:
    """The repository's stores, and Claude Code's own folder where that is none of them."""
    project = workspace if workspace.root == place.root else Workspace.open(place.root)
    view, memory = workspace.work_tree(to_edit=False), auto_memory(project)
    folders = [(workspace.root / store.root).resolve() for store in view.stores]
    found = [(workspace, view)]
    if memory.is_on and memory.folder not in folders and any(memory.folder.glob("*.md")):
        other = opened.enter_context(closing(Workspace.open(place.root, memory.folder)))
        found.append((other, other.work_tree(to_edit=False)))
    for each, its_view in found:
        yield _Source(each, its_view, "" if each.root == place.root else f"{each.root}/")


def _digest(place: Place, sources: list[_Source]) -> tuple[list[str], str]:
    watched, files = [], []
    for source in sources:
        root = source.workspace.root
        watched += [str(root / path) for store in source.view.stores for path in store.watched]
        watched += [str(root / path) for path in source.workspace.instructions(source.view).sources]
        files += [f"{root}/{path}" for store in source.view.stores for path in store.parts]
    project = Workspace.open(place.root)
    settings = {root / LOCAL_SETTINGS for root in (place.root, main_work_tree(project))}
    others = [place.root / CONFIG_FILE, auto_memory(project).folder, *settings]
    return watched, place.keep_digest(watched, files, map(str, others))


def _add_status(reply: Reply, source: _Source) -> None:
    from memgit.queries.status import status

    if not (source.view.stores or source.workspace.instructions(source.view).parts):
        return
    found = status(source.workspace, in_full=False)
    findings = [finding for each in found.stores for finding in each.findings]
    # A linked work tree has its own copy of the store that Claude Code loads.
    said = {(each.path, each.line, each.message) for each in reply.findings}
    findings = [each for each in findings if (each.path, each.line, each.message) not in said]
    reply.findings += source.located(findings + found.instruction_findings)
    for each in found.stores:
        root = source.prefix + each.store.root
        reply.due += [(root, due.name, due.changes, len(due.questions)) for due in each.due]
        reply.problems += each.notes
    reply.proposals += [each for each in found.proposals if each not in reply.proposals]
    reply.problems += found.notes


def _introduced(source: _Source, event: Event) -> list[Finding]:
    """The faults that this write made. Where the event lacks the old text, HEAD stands in."""
    workspace, view = source.workspace, source.view
    if not event.file.is_relative_to(workspace.root):
        return []
    path, instructions = (
        event.file.relative_to(workspace.root).as_posix(),
        workspace.instructions(view),
    )
    stores = [store for store in view.stores if path in store.parts]
    if not (stores or path in instructions.sources):
        return []
    head = workspace.repo.resolve("HEAD") if workspace.repo else None
    original = event.original.encode(errors="replace") or None
    if original is None and not event.is_new_file:
        original = workspace.snapshots.commit(head).get(path)
    comparison = Comparison(workspace, view, view.snapshot.with_files({path: original}), head=head)
    return folded(
        finding
        for store in [*stores, *([instructions] if instructions.parts else [])]
        for finding in introduced(comparison.context(store), rules_for(store)).new
    )


def _add_memories(reply: Reply, sources: list[_Source], place: Place) -> None:
    paths, conversation = place.paths_to(reply.event.file), place.conversation
    reply.file = paths[-1]
    found = {
        f"- {result.text}": result._replace(path=source.prefix + result.path)
        for source in sources
        for result in _citing(source, place.root, reply.file)
        if not find_injection(result.text)
    }
    untold = [key for key in found if not conversation.knows(key)]
    claimed = conversation.claim([*untold[:_MOST_MEMORIES], *paths])
    reply.memories = [found[key] for key in claimed if key in found]
    reply.more_memories = len(untold[_MOST_MEMORIES:])


def _citing(source: _Source, root: Path, path: str) -> list[Result]:
    """Instruction files are left out, since the agent has them already."""
    from memgit.queries.recall.search import Request, search

    stores, workspace = source.view.stores, source.workspace
    if not stores or (not source.prefix and any(path in store.parts for store in stores)):
        return []
    with suppress(MemgitError):  # a repository with no commit yet, whose memory lies outside it
        request = Request("", _MOST_LOOKED_AT, None, False, root / path)
        results = search(workspace, request, printed=str).results
        return [result for result in results if any(result.path in s.parts for s in stores)]
    return []


def _unrecorded_commits(workspace: Workspace, place: Place) -> int:
    from memgit.passes.recap.job.by_hand import chosen_work
    from memgit.passes.recap.job.drafting import Drafter, fingerprint
    from memgit.passes.recap.work import is_substantial

    conversation = place.conversation
    conversation.claim([place.last_move])
    drafter = Drafter(workspace)
    if not drafter.view.stores:
        return 0
    drafted = {key for shelved in drafter.shelf.pending() for key in shelved.proposal.covers}
    commits = [
        commit
        for commit in drafter.unrecorded(chosen_work(drafter, None).commits, is_branch=True)
        if commit.authored >= conversation.began and fingerprint(commit) not in drafted
    ]
    is_due = is_substantial(drafter.works(commits)) and conversation.claim([OFFER])
    return len(commits) if is_due else 0
