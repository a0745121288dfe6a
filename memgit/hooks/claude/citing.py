"""The memories that cite the file which the agent has just read or edited."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from memgit.errors import MemgitError
from memgit.hooks.claude.event import Event
from memgit.hooks.claude.reply import Reply
from memgit.hooks.claude.sources import Source
from memgit.hooks.claude.triage import Place
from memgit.screen.injection import find_injection

if TYPE_CHECKING:
    from memgit.queries.recall.ranking import Result

_MOST_MEMORIES = 5
_MOST_LOOKED_AT = 50


def memories_of_file(sources: Sequence[Source], place: Place, event: Event) -> Reply:
    paths, conversation = place.paths_to(event.file), place.conversation
    found = {
        f"- {result.text}": result._replace(path=source.prefix + result.path)
        for source in sources
        for result in _citing(source, paths[-1])
        if not find_injection(result.text)
    }
    untold = [key for key in found if not conversation.knows(key)]
    claimed = conversation.claim([*untold[:_MOST_MEMORIES], *paths])
    memories = [found[key] for key in claimed if key in found]
    more = len(untold[_MOST_MEMORIES:])
    return Reply(event, file=paths[-1], memories=memories, more_memories=more)


def _citing(source: Source, path: str) -> list[Result]:
    """Instruction files are left out, since the agent has them already."""
    stores = source.view.stores
    if not stores or (not source.prefix and any(path in store.parts for store in stores)):
        return []
    from memgit.queries.recall.search import Request, search

    for store in stores:
        store.prefetch(filter(None, [store.always_loaded]))
    source.workspace.search_for_secrets()
    with suppress(MemgitError):  # a repository with no commit yet, whose memory lies outside it
        file = source.workspace.cwd / path
        request = Request("", _MOST_LOOKED_AT, None, False, file, names_unreadable=False)
        results = search(source.workspace, request, printed=str, view=source.view).results
        return [result for result in results if any(result.path in s.parts for s in stores)]
    return []
