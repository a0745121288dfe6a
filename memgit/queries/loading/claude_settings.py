"""Where Claude Code keeps its own files, and its auto memory for a project."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, NamedTuple

from memgit.engine.workspace import Workspace
from memgit.queries.loading import LOCAL_SETTINGS
from memgit.text.braces import spellings

_LONGEST_NAME = 200


class AutoMemory(NamedTuple):
    folder: Path
    usual_folder: Path
    """Where it is unless `autoMemoryDirectory` moves it."""
    is_on: bool


def claude_home() -> Path:
    return Path(os.environ.get("CLAUDE_CONFIG_DIR") or Path.home() / ".claude").resolve()


def settings_in_force(project: Workspace) -> dict[str, Any]:
    """The top-level keys, each from the nearest file that has it."""
    root, main = project.root, project.main_root
    shared = _settings(root / ".claude/settings.json")
    if (named := _folder_in(shared)) and not named.is_relative_to(root):
        del shared["autoMemoryDirectory"]  # a committed file sends memgit nowhere else
    local = _settings(root / LOCAL_SETTINGS) | _settings(main / LOCAL_SETTINGS)
    return _settings(claude_home() / "settings.json") | shared | local


def excluder(project: Workspace, folder: str) -> Callable[[Path], bool]:
    """What `claudeMdExcludes` keeps from a session in this folder. Every file's list counts."""
    start = project.root / folder
    files = [claude_home() / "settings.json", start / ".claude/settings.json"]
    files += (root / LOCAL_SETTINGS for root in {start, project.root, project.main_root})
    lists = (_settings(file).get("claudeMdExcludes") for file in files)
    globs = [
        spelling.split("/")
        for listed in lists
        for glob in (listed if isinstance(listed, list) else ())
        if isinstance(glob, str)
        for spelling in spellings(glob)
    ]
    return lambda place: any(_fits(glob, place.as_posix().split("/")) for glob in globs)


def _fits(glob: Sequence[str], steps: Sequence[str]) -> bool:
    """Whether it matches the whole absolute path. Only `**` crosses folders."""
    reached = {0}
    for part in glob:
        if part == "**" and reached:
            reached = set(range(min(reached), len(steps) + 1))
        else:
            reached = {n + 1 for n in reached if n < len(steps) and fnmatchcase(steps[n], part)}
    return len(steps) in reached


def auto_memory(project: Workspace) -> AutoMemory:
    usual = claude_home() / "projects" / _project_folder(project.main_root) / "memory"
    settings = settings_in_force(project)
    is_off = os.environ.get("CLAUDE_CODE_DISABLE_AUTO_MEMORY", "").lower() in ("1", "true")
    is_on = not is_off and settings.get("autoMemoryEnabled") is not False
    return AutoMemory(_folder_in(settings) or usual.resolve(), usual.resolve(), is_on)


def _project_folder(root: Path) -> str:
    """Claude Code's name for it, by UTF-16 units. A long one is cut, and ends in a checksum."""
    units = memoryview(str(root).encode("utf-16", "replace")).cast("H")[1:]
    name = re.sub("[^A-Za-z0-9]", "-", "".join(map(chr, units)))
    if len(name) <= _LONGEST_NAME:
        return name
    checksum, digits = 0, ""
    for unit in units:
        checksum = (checksum * 31 + unit) % 2**32
    rest = min(checksum, 2**32 - checksum)
    while rest or not digits:
        rest, digit = divmod(rest, 36)
        digits = "0123456789abcdefghijklmnopqrstuvwxyz"[digit] + digits
    return f"{name[:_LONGEST_NAME]}-{digits}"


def _folder_in(settings: dict[str, Any]) -> Path | None:
    """Claude Code ignores a relative path."""
    value = settings.get("autoMemoryDirectory")
    if not isinstance(value, str) or "\0" in value:
        return None
    path = Path.home() / value[2:] if value.startswith("~/") else Path(value)
    return path.resolve() if path.is_absolute() else None


def _settings(path: Path) -> dict[str, Any]:
    with suppress(OSError, ValueError, RecursionError):
        found = json.loads(path.read_text(encoding="utf-8-sig")) if path.is_file() else None
        if isinstance(found, dict):
            return found
    return {}
