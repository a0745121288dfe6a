"""Which agent is wired, suggested or unwired."""

from __future__ import annotations

import shlex
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from memgit.engine.journal import Write, writing
from memgit.engine.workspace import Workspace
from memgit.git import work_tree
from memgit.git.repo import Repo
from memgit.hooks.claude.triage import has_our_hook
from memgit.hooks.setup import Setup
from memgit.hooks.wiring import claude, codex
from memgit.hooks.wiring.auto_memory import INDEX
from memgit.hooks.wiring.files import Changes
from memgit.queries.loading import LOCAL_SETTINGS
from memgit.queries.loading.claude_settings import auto_memory
from memgit.queries.loading.wiring import COPIED_KEY
from memgit.store.config import PinnedStore

AGENTS = ("claude", "codex")


class Wired(NamedTuple):
    notes: list[str]
    to_commit: list[str]


def wire(
    setup: Setup,
    project: Workspace,
    agent: str | None,
    writes: Sequence[Write],
    pins: Sequence[PinnedStore] | None,
    home: str | None,
    program: str,
) -> Wired:
    """Make `writes` and the agent's own, all or none. `home` is the store for auto memory.

    `pins` is None where the store lies outside the repository.
    """
    repo, changes = setup.repo, Changes(project.root, writes)
    earlier, moves = auto_memory(project).folder, False
    if agent == "claude":
        moves = claude.wire(changes, project, home)
        claude.keep_originals(setup, changes)
    elif agent == "codex":
        codex.wire(changes, pins, program)
    setup.write_all(project, changes.writes)
    paths = [write.path for write in changes.writes]
    if agent is None:
        return Wired([], paths)
    if agent == "claude":
        changes.notes += claude.keep_local(setup, local := changes.real(LOCAL_SETTINGS))
        paths = [path for path in paths if path != local]
        if moves and earlier.is_dir():
            setup.configure(COPIED_KEY, str(earlier))
    if not shutil.which("memgit") and (folder := Path(program).parent).is_absolute():
        changes.notes.append(f"Warning: the skills run `memgit`, so put {folder} on your PATH.")
    folders = [folder for folder in (home, claude.SKILLS, codex.SKILLS) if folder]
    ignored = work_tree.ignored(repo, paths)
    if home and work_tree.is_kept_from_git(repo, index := f"{home}/{INDEX}"):
        changes.notes.append(
            f"Warning: git ignores {home}, so memgit cannot look after it. "
            f"`git check-ignore -v {shlex.quote(index)}` names the rule to change."
        )
    shown = (
        next((folder for folder in folders if path.startswith(f"{folder}/")), path)
        for path in paths
        if path not in ignored
    )
    return Wired(changes.notes, list(dict.fromkeys(shown)))


def suggestions(project: Workspace) -> Iterator[str]:
    if claude.is_in_use(project) and not any(map(has_our_hook, {project.root, project.main_root})):
        yield "`memgit init --agent claude` also puts memgit inside Claude Code."
    if codex.is_unwired(Changes(project.root)):
        yield "`memgit init --agent codex` also puts memgit inside Codex."


def unwire(project: Workspace, repo: Repo) -> list[str]:
    """This work tree's files, and the local settings of the others. Call it under `exclusive`."""
    changes = Changes(repo.root)
    claude.unwire(changes, repo)
    codex.unwire(changes)
    plans = [(project, changes)]
    for root in work_tree.roots(repo):
        if root != repo.root and has_our_hook(root) and (other := Repo.find(root)):
            plans.append((Workspace(root, other), Changes(root)))
            claude.unwire_settings(plans[-1][1], other)
    for workspace, each in plans:
        if each.writes:
            with writing(workspace, each.writes):
                pass
            each.drop_empty_folders()
    claude.stop_keeping_local(repo)
    return [note for _, each in plans for note in each.notes]
