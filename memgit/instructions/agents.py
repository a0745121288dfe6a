"""What each agent reads when a session starts, and where it stops reading."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from memgit.instructions.imports import imports_in
from memgit.instructions.tree import Tree
from memgit.store.budget import Usage, usage
from memgit.store.frontmatter import Frontmatter
from memgit.store.layout import Budget, join

CLAUDE, CODEX, GEMINI = "Claude Code", "Codex", "Gemini CLI"
CURSOR, COPILOT, OPENCLAW = "Cursor", "Copilot", "OpenClaw"
BOOTSTRAP_FILES = (
    "AGENTS.md", "SOUL.md", "TOOLS.md", "IDENTITY.md", "USER.md", "HEARTBEAT.md", "BOOTSTRAP.md",
)  # fmt: skip
CODEX_SETTINGS, GEMINI_SETTINGS = ".codex/config.toml", ".gemini/settings.json"
SETTINGS_FILES = (CODEX_SETTINGS, GEMINI_SETTINGS)
CLAUDE_FILES = ("CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md")
_CLAUDE_MOST_BYTES = 4 * 1024 * 1024
_CODEX_MOST_BYTES = 32 * 1024
_OPENCLAW_BUDGET = Budget(characters=20_000)
_MOST_HOPS = 4


class Loaded(NamedTuple):
    path: str
    data: bytes
    importer: str = ""
    limit: Usage | None = None
    """The file against the agent's limit, where it has one."""


class Session(NamedTuple):
    """One agent, started in one folder."""

    agent: str
    folder: str
    files: list[Loaded]


def sessions(tree: Tree) -> list[Session]:
    """Each agent that the project has files for. Only Codex and OpenClaw count below the root."""
    souls = (folder for folder, name in tree.named if name == "SOUL.md")
    workspaces = [folder for folder in souls if _is_workspace(tree, folder)]
    found = [Session(OPENCLAW, folder, _openclaw(tree, folder)) for folder in workspaces]
    # An OpenClaw workspace's `AGENTS.md` is written for no other agent.
    shared = [] if "" in workspaces else ["AGENTS.md"]
    found.append(claude_in(tree, ""))
    below = {folder for folder, name in tree.named if name.startswith("AGENTS")}
    for folder in sorted({"", *below}.difference(workspaces)) if shared else ():
        found.append(codex_in(tree, folder))
    found.append(Session(GEMINI, "", with_imports(tree, _gemini_names(tree))))
    if tree.under(".cursor/rules") or tree.read(".cursorrules") is not None:
        rules = _whose(tree, ".cursor/rules", r"alwaysApply:\s*true\b")
        found.append(Session(CURSOR, "", plain(tree, [".cursorrules", *rules, *shared])))
    rules = _whose(tree, ".github/instructions", r"applyTo:\s*[\"']?\*\*(?:/\*)?[\"']?\s*$")
    found.append(Session(COPILOT, "", plain(tree, [".github/copilot-instructions.md", *rules])))
    return [session for session in found if session.files]


def claude_in(tree: Tree, folder: str, *, under_claude_file: bool = False) -> Session:
    """It falls back on `AGENTS.md` unless it has a file here, or in a folder above."""
    homes = _down_to(folder)
    own = (tree.read(join(home, name)) is not None for home in homes for name in CLAUDE_FILES)
    is_openclaws = ("", "SOUL.md") in tree.named and _is_workspace(tree, "")
    falls_back = not (under_claude_file or is_openclaws or any(own))
    names = ("AGENTS.md", ".claude/AGENTS.md") if falls_back else CLAUDE_FILES
    files: list[Loaded] = []
    for home in homes:
        paths = [join(home, name) for name in names]
        files += claude(tree, paths, join(home, ".claude/rules"), folder)
    return Session(CLAUDE, folder, files)


def _down_to(folder: str) -> list[str]:
    steps = folder.split("/") if folder else []
    return ["/".join(steps[:depth]) for depth in range(len(steps) + 1)]


def claude(tree: Tree, paths: Iterable[str], rules_folder: str, within: str = "") -> list[Loaded]:
    """These files and the rules that name no `paths`. What any rule imports is loaded at once."""
    rules = tree.under(rules_folder)
    later = {path for path in rules if _is_scoped(tree, path)}
    return [
        file._replace(limit=Usage("bytes", len(file.data), _CLAUDE_MOST_BYTES, 1))
        if len(file.data) > _CLAUDE_MOST_BYTES
        else file
        for file in with_imports(tree, [*paths, *rules], within)
        if file.path not in later
    ]


def _is_scoped(tree: Tree, path: str) -> bool:
    block = _frontmatter(tree, path)
    globs = Frontmatter(path, block.encode()).get_list("paths") if "paths" in block else []
    return any(glob != "**" for glob in globs)


def with_imports(tree: Tree, paths: Iterable[str], within: str = "") -> list[Loaded]:
    """These files, each followed by what it imports from `within`. No file comes twice."""
    found: dict[str, Loaded] = {}

    def load(path: str, importer: str, hops: int) -> None:
        real = tree.real(path)
        if importer and within and not real.startswith(f"{within}/"):
            return
        if real in found or (data := tree.read(path)) is None or (importer and b"\0" in data):
            return
        found[real] = Loaded(path, data, importer)
        for each in imports_in(data) if hops < _MOST_HOPS else ():
            load(each.seen_from(real), path, hops + 1)

    for path in paths:
        load(path, "", 0)
    return list(found.values())


def plain(tree: Tree, paths: Iterable[str]) -> list[Loaded]:
    return [Loaded(path, data) for path in paths if (data := tree.read(path)) is not None]


def _is_workspace(tree: Tree, folder: str) -> bool:
    """Other agents have a `SOUL.md` too, but none of the files beside it."""
    others = (name for name in (*BOOTSTRAP_FILES, "MEMORY.md") if name != "SOUL.md")
    return any(join(folder, name) in tree.snapshot for name in others)


def _openclaw(tree: Tree, folder: str) -> list[Loaded]:
    files = plain(tree, (join(folder, name) for name in BOOTSTRAP_FILES))
    return [file._replace(limit=usage(file.data, _OPENCLAW_BUDGET)[0]) for file in files]


def codex_limit(*settings: bytes | None) -> int:
    """From the first of these files that sets it. Under a `[table]`, the key is another one."""
    tops = (re.split(rb"(?m)^[ \t]*\[", data or b"")[0] for data in settings)
    key = rb"(?m)^[ \t]*project_doc_max_bytes\s*=\s*(\d(?:_?\d){0,11})"
    setting = re.search(key, b"\n".join(tops))
    return int(setting[1]) if setting else _CODEX_MOST_BYTES


def codex_in(tree: Tree, folder: str, users_settings: bytes | None = None) -> Session:
    """One file from each folder on the way down from the root. They share one limit."""
    limit = codex_limit(tree.read(CODEX_SETTINGS), users_settings)
    found, used = [], 0
    for home in _down_to(folder):
        names = (join(home, f"AGENTS{kind}.md") for kind in (".override", ""))
        for file in plain(tree, names)[:1]:
            room = max(0, limit - used)
            cut = file.data.count(b"\n", 0, room) + 1 if file.data[room:].strip() else None
            used += len(file.data)
            found.append(file._replace(limit=Usage("bytes", used, limit, cut)))
    return Session(CODEX, folder, found)


def _gemini_names(tree: Tree) -> list[str]:
    settings = (tree.read(GEMINI_SETTINGS) or b"").decode(errors="replace")
    # The file may hold comments, which no JSON reader takes.
    setting = re.search(r'"(?:contextF|f)ileName"\s*:\s*("[^"]*"|\[[^\]]*\])', settings)
    return re.findall(r'"([^"\0]+)"', setting[1]) if setting else ["GEMINI.md"]


def _whose(tree: Tree, folder: str, line: str) -> list[str]:
    """The rules with this line in their frontmatter, which is often not valid YAML."""
    return [
        path for path in tree.under(folder) if re.search(f"(?m)^{line}", _frontmatter(tree, path))
    ]


def _frontmatter(tree: Tree, path: str) -> str:
    data = (tree.read(path) or b"").decode(errors="replace").encode()
    return data[: Frontmatter(path, data).end].decode()
