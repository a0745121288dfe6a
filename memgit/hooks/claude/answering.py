"""Which answer an event gets. None changes memory, and each imports only what it needs."""

from __future__ import annotations

from memgit.engine.workspace import Workspace
from memgit.hooks.claude.event import START, STOP, Event
from memgit.hooks.claude.reply import Reply
from memgit.hooks.claude.sources import sources_of
from memgit.hooks.claude.triage import Place


def answer(workspace: Workspace, place: Place, event: Event) -> Reply:
    if event.kind == START:
        from memgit.hooks.claude.opening import opening

        return opening(workspace, place, event)
    if event.kind == STOP:
        from memgit.hooks.claude.recap_offer import commits_to_recap

        return Reply(event, commits=commits_to_recap(workspace, place))
    with sources_of(workspace, place) as sources:
        reply = Reply(event)
        if place.may_be_cited(event, sources.cited):
            from memgit.hooks.claude.citing import memories_of_file

            reply = memories_of_file(sources.all, place, event)
        if place.may_write_memory(event, sources.watched):
            from memgit.hooks.claude.faults import faults_of_write

            faults = [fault for source in sources.all for fault in faults_of_write(source, event)]
            reply = reply._replace(findings=faults)
        if reply.findings or reply.memories:
            workspace.search_for_secrets()
        return reply
