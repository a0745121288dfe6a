"""The paths that a user asks `check` about, and why one of them is not checked."""

import os
from collections.abc import Sequence
from pathlib import Path

from memgit.engine.workspace import Workspace
from memgit.errors import MemgitError
from memgit.git import work_tree
from memgit.instructions.files import Instructions
from memgit.instructions.tree import is_for_others, names_instructions
from memgit.rules.rule import Finding
from memgit.store.config import CONFIG_FILE
from memgit.store.store import Store


def scope_of(workspace: Workspace, paths: Sequence[Path], stores: Sequence[Store]) -> list[str]:
    """The paths that the user named, from the repository root."""
    scope = []
    for path in paths:
        if not path.resolve().is_relative_to(workspace.root):
            raise MemgitError(f"{path} is outside {workspace.root}. Name its store with --store.")
        name = path.resolve().relative_to(workspace.root).as_posix()
        scope.append("" if name == "." else name)
    files = (s.checked if isinstance(s, Instructions) else s.parts for s in stores)
    if scope and not any(_holds(name, file) for own in files for file in own for name in scope):
        remedy = _way_to_cover(workspace, scope[0], stores)
        raise MemgitError(f"{paths[0]} holds no memory or instructions. {remedy}")
    return scope


def _way_to_cover(workspace: Workspace, name: str, stores: Sequence[Store]) -> str:
    import shlex

    place = workspace.root / name
    if not place.exists():
        return "There is no such file."
    if workspace.disk_config().ignores(name):
        return f"`ignore` in {CONFIG_FILE} leaves it out."
    if workspace.repo and name in work_tree.ignored(workspace.repo, [name]):
        return "Git ignores it, so memgit does too."
    roots = [store.root or "." for store in stores if not isinstance(store, Instructions)]
    if workspace.only is not None:
        return f"Name a path in a store: {', '.join(roots)}."
    folder = place if place.is_dir() else place.parent
    ways = "import it with `@` in a file that Claude Code or Gemini CLI loads"
    is_prose = any(place.rglob("*.md")) if place.is_dir() else name.endswith(".md")
    if is_prose and folder != workspace.root:
        shown = shlex.quote(os.path.relpath(folder, workspace.cwd))
        ways = f"make its folder a store with `memgit init --path {shown}`, or {ways}"
    is_skipped = names_instructions(name) and is_for_others(name)
    what = "a template, example, skill or archive" if is_skipped else "what is only linked to"
    return f"memgit does not check {what}. To cover it, {ways}."


def _holds(folder: str, path: str) -> bool:
    return not folder or path == folder or path.startswith(f"{folder}/")


def is_within(finding: Finding, scope: Sequence[str]) -> bool:
    return not scope or any(_holds(folder, finding.path) for folder in scope)
