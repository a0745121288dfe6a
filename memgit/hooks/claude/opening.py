"""What is wrong, due or waiting when a conversation starts."""

from __future__ import annotations

from memgit.engine.workspace import Workspace
from memgit.errors import MemgitError
from memgit.hooks.claude.event import Event
from memgit.hooks.claude.reply import Reply
from memgit.hooks.claude.sources import Source, sources_of
from memgit.hooks.claude.triage import Place
from memgit.hooks.install import missing_hooks
from memgit.hooks.watching import PROGRAM_KEY
from memgit.queries.status import status
from memgit.store.config import CONFIG_FILE


def opening(workspace: Workspace, place: Place, event: Event) -> Reply:
    place.conversation.begin()
    place.conversation.claim([place.last_move])
    reply = Reply(event, hooks_are_off=_hooks_are_off(workspace))
    try:
        with sources_of(workspace, place) as sources:
            for source in sources.all:
                reply = _with_status(reply, source)
    except MemgitError as error:
        return reply._replace(problems=[f"memgit cannot read memory: {error}"])
    return reply


def _hooks_are_off(workspace: Workspace) -> bool:
    """Where nobody ran `init`, the plugin is used without them on purpose."""
    repo = workspace.repo
    if not repo or not (repo.setting(PROGRAM_KEY) or (repo.root / CONFIG_FILE).exists()):
        return False
    return "pre-commit" in missing_hooks(repo)


def _with_status(reply: Reply, source: Source) -> Reply:
    workspace, view, prefix = source
    if not (view.stores or workspace.instructions(view).parts):
        return reply
    found = status(workspace, view, in_full=False)
    findings = [finding for each in found.stores for finding in each.findings]
    # A linked work tree has its own copy of the store that Claude Code loads.
    said = {(each.path, each.line, each.message) for each in reply.findings}
    findings = [each for each in findings if (each.path, each.line, each.message) not in said]
    due = [
        (prefix + each.store.root, due.name, due.changes, len(due.questions))
        for each in found.stores
        for due in each.due
    ]
    notes = [note for each in found.stores for note in each.notes]
    is_elsewhere = workspace.only is not None and (findings or due)
    return reply._replace(
        findings=[*reply.findings, *source.located(findings + found.instruction_findings)],
        due=[*reply.due, *due],
        proposals=list(dict.fromkeys([*reply.proposals, *found.proposals])),
        problems=[*reply.problems, *notes, *found.notes],
        elsewhere=f"{prefix}{workspace.only}" if is_elsewhere else "",
    )
