"""Claude Code: the plugin's hooks, skills and server as project files, and its auto memory.

Claude Code loads a project's own plugin only in a trusted folder, and never under `claude -p`.
Hooks in the local settings run there too, and in subfolders and linked work trees.
"""

from __future__ import annotations

from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from memgit.engine.journal import replace_file
from memgit.engine.snapshots import read_file
from memgit.engine.workspace import Workspace
from memgit.git import work_tree
from memgit.git.repo import Repo
from memgit.hooks.claude.triage import OUR_COMMAND, has_our_hook
from memgit.hooks.setup import Setup
from memgit.hooks.wiring import auto_memory as copying
from memgit.hooks.wiring.files import (
    Changes,
    add_skills,
    json_like,
    member,
    plugin_file,
    read_json,
    remove_skills,
)
from memgit.instructions.agents import CLAUDE_FILES
from memgit.layouts import load
from memgit.queries.loading import LOCAL_SETTINGS
from memgit.queries.loading.claude_settings import (
    auto_memory,
    settings_in_force,
)
from memgit.queries.loading.wiring import is_projects_own
from memgit.store.config import PinnedStore

LAYOUT = "claude"
SKILLS, SERVERS = ".claude/skills", ".mcp.json"
_FOLDER_KEY = "autoMemoryDirectory"
_EXCLUDED = f"# memgit: paths of this clone\n/{LOCAL_SETTINGS}\n".encode()


def store_for(project: Workspace, pins: Sequence[PinnedStore], named: str | None) -> str | None:
    """The root of the store that auto memory is to live in. None leaves it where it is."""
    folder, main = auto_memory(project).folder, project.main_root
    if project.repo and project.repo.setting("memgit.store"):
        return None
    if main != project.root and _FOLDER_KEY in read_json(
        LOCAL_SETTINGS, read_file(main / LOCAL_SETTINGS)
    ):
        return None  # the main work tree's setting holds in all of them
    roots = [pin.path for pin in pins if pin.layout == LAYOUT]
    in_use = [root for root in roots if (project.root / root).resolve() == folder]
    # Claude Code may write anywhere in that folder unasked, so it is never the repository's root.
    fitting = [root for root in roots if root and is_projects_own(root)]
    if chosen := [root for root in roots if root and root == named] or in_use or fitting:
        return chosen[0]
    default = load(LAYOUT).default_root
    is_free = all(pin.path != default for pin in pins)
    return default if is_free and any(folder.glob("*.md")) else None


def wire(changes: Changes, project: Workspace, root: str | None) -> bool:
    """Returns whether auto memory moves."""
    memory, notes = auto_memory(project), changes.notes
    old = changes.read(LOCAL_SETTINGS)
    settings = read_json(LOCAL_SETTINGS, old)
    wanted = read_json("hooks.json", plugin_file("hooks/hooks.json").read_bytes())["hooks"]
    hooks = member(LOCAL_SETTINGS, settings, "hooks", {})
    for event, groups in wanted.items():
        present = member(LOCAL_SETTINGS, hooks, event, [])
        if any(group not in present for group in groups):
            hooks[event] = _without_ours(present) + groups
    if settings != read_json(LOCAL_SETTINGS, old):
        notes.append(f"Added memgit's hooks to {LOCAL_SETTINGS}.")
    moves = root is not None and (project.root / root).resolve() != memory.folder
    if root is not None and moves:
        store = project.root / root
        if not store.resolve().is_relative_to(memory.folder):
            copying.copy(changes, project.require_repo("`memgit init`"), memory.folder, root)
        settings[_FOLDER_KEY] = str(store)
        notes.append(f"Claude Code now keeps its memory in {root} (`{_FOLDER_KEY}`).")
    if not memory.is_on:
        notes.append("Warning: Claude Code's auto memory is switched off, so it loads no store.")
    if settings_in_force(project).get("disableAllHooks") is True:
        notes.append("Warning: `disableAllHooks` is set, so Claude Code runs none of these hooks.")
    if settings != read_json(LOCAL_SETTINGS, old):
        changes.put(LOCAL_SETTINGS, json_like(old, settings))
    add_skills(changes, SKILLS)
    _add_server(changes)
    return moves


def _add_server(changes: Changes) -> None:
    """Without the extra, the server would fail at every start. The skills need none."""
    old = changes.read(SERVERS)
    config = read_json(SERVERS, old)
    if "memgit" in (servers := member(SERVERS, config, "mcpServers", {})):
        return
    if find_spec("mcp") is None:
        changes.notes.append(
            "The skills use the command line. For MCP tools too, install memgit with its `mcp` "
            "extra and run this again."
        )
        return
    servers["memgit"] = _server()
    changes.put(SERVERS, json_like(old, config))
    changes.notes.append(f"Added memgit's server to {SERVERS}. Claude Code asks before it runs.")


def _server() -> Any:
    return read_json(SERVERS, plugin_file(SERVERS).read_bytes())["mcpServers"]["memgit"]


def keep_originals(setup: Setup, changes: Changes) -> None:
    """For `uninstall`. An empty copy stands for no file."""
    repo = setup.repo
    for path in (LOCAL_SETTINGS, SERVERS):
        old = read_file((repo.root / path).resolve())
        if old != changes.read(path) and not _original(repo, path).exists():
            setup.write(_original(repo, path), old or b"", 0o600)  # settings may hold keys


def _original(repo: Repo, path: str) -> Path:
    return repo.git_dir / "memgit/before-init" / Path(path).name


def keep_local(setup: Setup, real: str) -> list[str]:
    """Have git ignore the local settings, which hold a path of this machine.

    `real` is their file, which differs if they are a link.
    """
    repo = setup.repo
    if LOCAL_SETTINGS not in work_tree.ignored(repo, [LOCAL_SETTINGS]):
        exclude = repo.common_dir / "info/exclude"
        old = read_file(exclude) or b""
        if _EXCLUDED not in old:
            setup.write(exclude, old + (b"" if old[-1:] in b"\n" else b"\n") + _EXCLUDED)
    if setup.dry_run or work_tree.is_kept_from_git(repo, real):
        return []
    return [f"Warning: git sees {real}, whose settings are for this clone alone. Do not add it."]


def unwire(changes: Changes, repo: Repo) -> None:
    unwire_settings(changes, repo)
    remove_skills(changes, SKILLS)
    if b"memgit" in (old := changes.read(SERVERS) or b""):
        config = read_json(SERVERS, old)
        if (servers := member(SERVERS, config, "mcpServers", {})).get("memgit") == _server():
            del servers["memgit"]
            _put_back(changes, repo, SERVERS, config)
            changes.notes.append(f"Removed memgit's server from {SERVERS}.")


def unwire_settings(changes: Changes, repo: Repo) -> None:
    original = read_file(_original(repo, LOCAL_SETTINGS))
    if (old := changes.read(LOCAL_SETTINGS)) is None or (
        original is None and not has_our_hook(repo.root)
    ):
        return
    settings, before = read_json(LOCAL_SETTINGS, old), read_json(LOCAL_SETTINGS, original)
    hooks = member(LOCAL_SETTINGS, settings, "hooks", {})
    for event, groups in list(hooks.items()):
        if isinstance(groups, list) and (kept := _without_ours(groups)) != groups:
            hooks[event] = kept
            if not kept:
                del hooks[event]
    folder = settings.get(_FOLDER_KEY)
    is_ours = isinstance(folder, str) and Path(folder).is_relative_to(repo.root)
    if is_ours and original is not None and folder != before.get(_FOLDER_KEY):
        del settings[_FOLDER_KEY]
        settings |= {key: before[key] for key in before.keys() & {_FOLDER_KEY}}
        changes.notes.append(
            f"Claude Code is back on its earlier memory. What it has learnt since is in {folder}."
        )
    _put_back(changes, repo, LOCAL_SETTINGS, settings)
    changes.notes.append(f"Removed memgit's hooks from {repo.root / LOCAL_SETTINGS}.")


def stop_keeping_local(repo: Repo) -> None:
    """Unless the file has other settings by now, which git should still ignore."""
    exclude, original = repo.common_dir / "info/exclude", _original(repo, LOCAL_SETTINGS)
    is_as_before = (read_file(repo.root / LOCAL_SETTINGS) or b"") == (read_file(original) or b"")
    if is_as_before and _EXCLUDED in (old := read_file(exclude) or b""):
        replace_file(exclude, old.replace(_EXCLUDED, b""))


def _put_back(changes: Changes, repo: Repo, path: str, value: dict[str, Any]) -> None:
    """Byte for byte, unless the user has changed something else since."""
    original = read_file(_original(repo, path))
    if _filled(value) == _filled(read_json(path, original)):
        changes.put(path, original or None)
    else:
        changes.put(path, json_like(changes.read(path), _filled(value)))


def _filled(value: dict[str, Any]) -> dict[str, Any]:
    return {key: each for key, each in value.items() if each or key not in ("hooks", "mcpServers")}


def _without_ours(groups: list[Any]) -> list[Any]:
    kept = []
    for group in groups:
        hooks = group.get("hooks") if isinstance(group, dict) else None
        if not isinstance(hooks, list) or not any(map(_is_ours, hooks)):
            kept.append(group)
        elif others := [hook for hook in hooks if not _is_ours(hook)]:
            kept.append({**group, "hooks": others})
    return kept


def _is_ours(hook: Any) -> bool:
    return isinstance(hook, dict) and OUR_COMMAND in str(hook.get("command"))


def is_in_use(project: Workspace) -> bool:
    signs = (".claude", *CLAUDE_FILES)
    return auto_memory(project).folder.is_dir() or any((project.root / s).exists() for s in signs)
