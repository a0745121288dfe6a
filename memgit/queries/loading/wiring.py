"""Stores that no agent loads, and memory that is split over two folders."""

from __future__ import annotations

import json
import os
import re
import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from memgit.engine.snapshots import read_file
from memgit.engine.workspace import View, Workspace
from memgit.instructions.agents import CLAUDE, CODEX, CODEX_SETTINGS, codex_limit
from memgit.phrasing import counted
from memgit.queries.loading import LOCAL_SETTINGS
from memgit.queries.loading.claude_settings import AutoMemory, auto_memory
from memgit.queries.loading.first_read import AgentLoad, agent_loads, shown_path
from memgit.store.layout import subagent_owning
from memgit.store.store import Store

COPIED_KEY = "memgit.copied"
"""The folder of auto memory that `init` copied into a store, and so no second memory."""
START, END = b"<!-- memgit:start -->", b"<!-- memgit:end -->"
BLOCK = re.compile(rb"%b.*?%b" % (START, END), re.DOTALL)
"""The lines of AGENTS.md with which `init` sends Codex to the stores."""
# The other layouts belong to a program that reads its own store.
_NEED_WIRING = ("claude", "cline", "folder", "lessons")
_AUTO_MEMORY = r"(?:^|/)projects/[^/]+/memory$"
_CLINE_RULES = (".clinerules", ".roo", ".roorules", ".kilocode", ".windsurfrules")


class Loading(NamedTuple):
    agents: list[AgentLoad]
    unloaded: dict[str, str]
    """The root of each store that no agent loads, with the way to wire it."""
    auto_memory: str | None
    """Claude Code's folder for this project, if it holds anything."""
    notes: list[str]


def loading(project: Workspace, view: View) -> Loading:
    memory = auto_memory(project)
    loads = agent_loads(project, view, memory)
    texts = [view.snapshot[path] for path in project.instructions(view).parts]
    texts += filter(None, (read_file(file.place) for load in loads for file in load.files))
    for_codex = [block for text in texts for block in BLOCK.findall(text)]
    unloaded, checkouts = {}, {project.root, project.main_root}
    for store in view.stores:
        is_loaded = any(_is_loaded(root, store, loads) for root in checkouts)
        if store.layout.name not in _NEED_WIRING or is_loaded:
            continue
        if not _is_named(store, texts):
            state = "No agent loads this store."
        elif store.layout.name == "claude" and not _is_named(store, for_codex):
            state = "No agent loads this store at start: the instructions only name it."
        else:
            continue  # being told to read it is how such a store is meant to work
        unloaded[store.root] = f"{state} {_way_to_wire(project.root, store, loads)}"
    folder = shown_path(project.root, memory.folder) if _notes_in(memory.folder) else None
    notes = [*_notes(project, view.stores, memory), *_local_limit(project, view, loads)]
    return Loading(loads, unloaded, folder, notes)


def _local_limit(project: Workspace, view: View, loads: Sequence[AgentLoad]) -> Iterator[str]:
    """`check` goes by what every clone has, so it may know another limit than this machine's."""
    files = (file for load in loads if load.name == CODEX for file in load.files)
    shared = codex_limit(project.instructions(view).tree.read(CODEX_SETTINGS))
    here = next((usage.limit for file in files for usage in file.limits), shared)
    if here != shared:
        yield (
            f"Codex's limit is {here:,} bytes only on this machine. Other clones and `memgit "
            f"check` have {shared:,}, until you commit it in {CODEX_SETTINGS} (`git add -f`)."
        )


def loading_here(project: Workspace, view: View) -> Loading:
    """With the agents started in the folder that the command was given in."""
    at_root = loading(project, view)
    if project.root not in project.cwd.parents:
        return at_root
    start = project.cwd.relative_to(project.root).as_posix()
    here = agent_loads(project, view, auto_memory(project), start)
    there, ours = (
        {file.path: file for load in loads if load.name == CLAUDE for file in load.files}
        for loads in (at_root.agents, here)
    )
    notes = at_root.notes
    if held := [p for p, file in there.items() if file.imported_by in ours and p not in ours]:
        notes = [
            *notes,
            f"Started in {start}, Claude Code loads imports from outside it, such as {held[0]}, "
            "only once you approve them. They are not counted here.",
        ]
    return at_root._replace(agents=here, notes=notes)


def _is_loaded(root: Path, store: Store, loads: Sequence[AgentLoad]) -> bool:
    if store.layout.name == "cline" and any((root / name).exists() for name in _CLINE_RULES):
        return True
    main = (root / _main_file(store)).resolve()
    is_listed = any(file.place == main for load in loads for file in load.files)
    return is_listed or _is_read_by_claude(store.root)


def _is_read_by_claude(root: str) -> bool:
    """A subagent's memory, or Claude Code's own folder kept under git."""
    return bool(subagent_owning(root) or re.search(_AUTO_MEMORY, root))


def _is_named(store: Store, texts: Sequence[bytes]) -> bool:
    """By its own path. Claude Code's folder in the user's home ends in `/memory/` too."""
    name = re.escape(os.fsencode(f"{store.root}/" if store.root else _main_file(store)))
    return any(re.search(rb"(?<![\w/.-])(?:\./)?" + name, text) for text in texts)


def _main_file(store: Store) -> str:
    return store.always_loaded or min(store.parts, default=store.root)


def _way_to_wire(root: Path, store: Store, loads: Sequence[AgentLoad]) -> str:
    if store.layout.name != "claude":
        return (
            f"Tell the agent to read {store.root or _main_file(store)} in CLAUDE.md or AGENTS.md."
        )
    setting = json.dumps(str(root / store.root), ensure_ascii=False)
    line = "@" + _main_file(store).replace(" ", "\\ ")
    # A new CLAUDE.md would stop Claude Code from reading AGENTS.md.
    claudes = {file.path for load in loads if load.name == CLAUDE for file in load.files}
    target = "AGENTS.md" if "AGENTS.md" in claudes and "CLAUDE.md" not in claudes else "CLAUDE.md"
    return (
        f'Set "autoMemoryDirectory": {setting} in {LOCAL_SETTINGS}, and Claude Code reads and '
        f"writes it. Or add the line {line} to {target}, and it reads it in every clone."
    )


def _notes(project: Workspace, stores: Sequence[Store], memory: AutoMemory) -> Iterator[str]:
    root, copied = project.root, project.repo and project.repo.setting(COPIED_KEY)
    own = [s.root for s in stores if s.layout.name == "claude" and is_projects_own(s.root)]
    ours = [(root / each).resolve() for each in own]
    # A linked work tree's store and the main one's are two checkouts of one folder.
    main = project.main_root
    apart = [(root / each).resolve() for each in own if (main / each).resolve() != memory.folder]
    folders = [
        folder
        for folder in dict.fromkeys([memory.folder, memory.usual_folder, *apart])
        if _notes_in(folder) and (folder == memory.folder or str(folder) != copied)
    ]
    if memory.folder in folders and memory.folder not in ours:
        shown = shown_path(root, memory.folder)
        command = f"~/{shlex.quote(shown[2:])}" if shown.startswith("~/") else shlex.quote(shown)
        yield (
            f"Claude Code's auto memory for this project is in {shown} "
            f"({counted(_notes_in(memory.folder), 'file')}). "
            f"`memgit check --store {command}` checks it."
        )
    if len(folders) > 1:
        names = " and ".join(shown_path(root, folder) for folder in folders)
        yield (
            f"Claude Code's memory is split over {names}. It writes only to "
            f"{shown_path(root, memory.folder)}: move the notes and their rows into one folder."
        )


def is_projects_own(root: str) -> bool:
    """Whether a Claude Code store is neither a subproject's nor a subagent's."""
    return root.count("/") < 2 and not _is_read_by_claude(root)


def _notes_in(folder: Path) -> int:
    return sum(1 for _ in folder.glob("*.md"))
