"""Where a conversation's memory is."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from memgit.engine.workspace import View, Workspace
from memgit.hooks.claude.triage import Place
from memgit.queries.loading import LOCAL_SETTINGS
from memgit.queries.loading.claude_settings import auto_memory
from memgit.rules.rule import Finding
from memgit.store.config import CONFIG_FILE


class Source(NamedTuple):
    """A workspace that holds some of it. `prefix` leads from the work tree to that."""

    workspace: Workspace
    view: View
    prefix: str

    def located(self, findings: Iterable[Finding]) -> list[Finding]:
        return [finding._replace(path=self.prefix + finding.path) for finding in findings]


class Sources(NamedTuple):
    all: list[Source]
    watched: list[str]
    cited: str
    """This and `watched` are the place's digest."""


@contextmanager
def sources_of(workspace: Workspace, place: Place) -> Iterator[Sources]:
    """The repository's stores, and Claude Code's own folder where that is none of them."""
    top = Path(place.root)
    project = workspace if workspace.root == top else Workspace.open(top)
    found, memory = [_source(workspace, top)], auto_memory(project)
    folders = [(workspace.root / store.root).resolve() for store in found[0].view.stores]
    if memory.is_on and memory.folder not in folders and any(memory.folder.glob("*.md")):
        # The main work tree's store is held against the code that it is committed with.
        main = project.main_root
        beside = main if memory.folder.is_relative_to(main) else top
        with closing(Workspace.open(beside, memory.folder)) as other:
            yield _digested([*found, _source(other, top)], project, place)
    else:
        yield _digested(found, project, place)


def _source(workspace: Workspace, root: Path) -> Source:
    prefix = "" if workspace.root == root else f"{workspace.root}/"
    return Source(workspace, workspace.work_tree(to_edit=False), prefix)


def _digested(sources: list[Source], project: Workspace, place: Place) -> Sources:
    return Sources(sources, *(place.digest() or _new_digest(sources, project, place)))


def _new_digest(
    sources: Sequence[Source], project: Workspace, place: Place
) -> tuple[list[str], str]:
    top, watched, files = Path(place.root), [], []
    for workspace, view, _ in sources:
        root = workspace.root
        watched += [str(root / path) for store in view.stores for path in store.watched]
        watched += [str(root / path) for path in workspace.instructions(view).sources]
        files += [f"{root}/{path}" for store in view.stores for path in store.parts]
    settings = {root / LOCAL_SETTINGS for root in (top, project.main_root)}
    others = [top / CONFIG_FILE, auto_memory(project).folder, *settings]
    return watched, place.keep_digest(watched, files, map(str, others))
