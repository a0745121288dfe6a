"""Each agent's first read: the project's files, the user's own, and its memory."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from memgit.engine.disk_tree import DiskTree
from memgit.engine.workspace import View, Workspace
from memgit.instructions import agents
from memgit.instructions.agents import CLAUDE, CODEX, GEMINI, OPENCLAW, Loaded
from memgit.layouts import load
from memgit.queries.loading.claude_settings import AutoMemory, claude_home, excluder
from memgit.store.budget import Usage, body_lines, budget_of, usage
from memgit.store.layout import Budget
from memgit.text.words import estimate_tokens


class LoadedFile(NamedTuple):
    path: str
    """From the project's root or, outside it, from `~`."""
    place: Path
    tokens: int
    """Of what the agent gets, after any cut."""
    imported_by: str
    limits: list[Usage]


class AgentLoad(NamedTuple):
    name: str
    folder: str
    files: list[LoadedFile]

    @property
    def tokens(self) -> int:
        return sum(file.tokens for file in self.files)


def agent_loads(
    project: Workspace, view: View, memory: AutoMemory, start: str = ""
) -> list[AgentLoad]:
    """Claude Code and Codex are started in the folder `start`, and the others at the root."""
    root, skips = project.root, excluder(project, start)
    machine = DiskTree(Path(root.anchor))
    claudes_machine = DiskTree(machine.root, skips=skips)
    above = [
        str(place)
        for folder in reversed(root.parents)
        for place in (folder / name for name in agents.CLAUDE_FILES)
        if place != claude_home() / "CLAUDE.md" and os.path.isfile(place) and not skips(place)  # noqa: PTH113
    ]
    tree, read = DiskTree(root, view.snapshot), set(project.instructions(view).sources)
    others = agents.sessions(tree)
    workspaces = [s for s in others if s.agent == OPENCLAW]
    sessions = [s for s in workspaces if not s.folder or s.files[-1].path in read]
    claude = agents.claude_in(
        DiskTree(root, view.snapshot, skips), start, under_claude_file=bool(above)
    )
    is_used = memory.folder.is_dir() or any(store.layout.name == "claude" for store in view.stores)
    if claude.files or is_used:
        sessions.insert(len(sessions) if claude.files else 0, claude)
    codex = agents.codex_in(tree, start, machine.read(f"{_codex_home()}/config.toml"))
    if all(s.folder for s in workspaces) and codex.files:
        sessions.append(codex)
    sessions += (s for s in others if s.agent not in (OPENCLAW, CLAUDE, CODEX))
    found = []
    for agent, folder, own in sessions:
        files = [*_users_own(claudes_machine if agent == CLAUDE else machine, agent, above), *own]
        listed = [_listed(root, agent, file, [file.limit] if file.limit else []) for file in files]
        for path, budget in _memory_of(agent, folder, root, view, memory):
            is_imported = any(f.imported_by and f.place == path.resolve() for f in listed)
            if not is_imported and (data := machine.read(str(path))) is not None:
                listed.append(_listed(root, agent, Loaded(str(path), data), usage(data, budget)))
        unique = list({file.place: file for file in listed}.values())
        if unique:
            found.append(AgentLoad(agent, folder, unique))
    return found


def _codex_home() -> Path:
    return Path(os.environ.get("CODEX_HOME") or Path.home() / ".codex").resolve()


def _users_own(machine: DiskTree, agent: str, above: Sequence[str]) -> list[Loaded]:
    if agent == CLAUDE:
        own = agents.claude(machine, [f"{claude_home()}/CLAUDE.md"], f"{claude_home()}/rules")
        return own + agents.with_imports(machine, above)
    if agent == CODEX:
        home = _codex_home()
        return agents.plain(machine, [f"{home}/AGENTS.override.md", f"{home}/AGENTS.md"])[:1]
    return agents.with_imports(machine, ["~/.gemini/GEMINI.md"] if agent == GEMINI else [])


def _memory_of(
    agent: str, folder: str, root: Path, view: View, memory: AutoMemory
) -> Iterator[tuple[Path, Budget]]:
    if agent == CLAUDE and memory.is_on:
        yield memory.folder / "MEMORY.md", load("claude").budget
    for store in view.stores if agent == OPENCLAW else ():
        if store.root == folder and store.always_loaded:
            yield root / store.always_loaded, budget_of(store.layout, view.config)


def _listed(root: Path, agent: str, file: Loaded, limits: list[Usage]) -> LoadedFile:
    is_stripped = agent == CLAUDE  # of frontmatter and comments
    lines = body_lines(file.data) if is_stripped else enumerate(file.data.split(b"\n"), 1)
    cut = min((each.first_line_past for each in limits if each.first_line_past), default=None)
    text = b"\n".join(line for number, line in lines if cut is None or number < cut)
    place, tokens = _place(root, file.path), estimate_tokens(text.decode(errors="replace"))
    importer = file.importer and shown_path(root, _place(root, file.importer))
    return LoadedFile(shown_path(root, place), place.resolve(), tokens, importer, limits)


def _place(root: Path, path: str) -> Path:
    return Path.home() / path[2:] if path.startswith("~/") else root / path


def shown_path(root: Path, place: Path) -> str:
    if place.is_relative_to(root):
        return place.relative_to(root).as_posix()
    home = Path.home().resolve()
    return f"~/{place.relative_to(home).as_posix()}" if place.is_relative_to(home) else str(place)
