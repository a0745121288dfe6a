"""The files that wiring an agent changes, gathered so that all are written or none."""

from __future__ import annotations

import codecs
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from memgit.engine.journal import Write
from memgit.engine.snapshots import read_file
from memgit.errors import MemgitError
from memgit.hooks.install import shipped
from memgit.phrasing import counted
from memgit.store.frontmatter import newline_of


def plugin_file(name: str) -> Path:
    return shipped() / "claude-plugin" / name


class Changes:
    def __init__(self, root: Path, writes: Iterable[Write] = ()) -> None:
        self.root = root
        self.notes: list[str] = []
        self._writes = {write.path: write for write in writes}

    @property
    def writes(self) -> list[Write]:
        return [write for write in self._writes.values() if write.before != write.after]

    def read(self, path: str) -> bytes | None:
        """As it will be."""
        real = (self.root / path).resolve()
        planned = real.is_relative_to(self.root) and self._writes.get(self.real(path))
        return planned.after if planned else read_file(real)

    def put(self, path: str, data: bytes | None) -> bool:
        """Whether that changes the file. None removes it."""
        if self.read(path) == data:
            return False
        real = self.real(path)
        if (self.root / real).is_dir():
            raise MemgitError(f"{path} is a folder. Move it away, then run this again.")
        self._writes[real] = Write(real, read_file(self.root / real), data)
        return True

    def drop_empty_folders(self) -> None:
        for write in self.writes:
            for folder in Path(write.path).parents[:-1] if write.after is None else ():
                with suppress(OSError):
                    (self.root / folder).rmdir()

    def real(self, path: str) -> str:
        """AGENTS.md is often a link to CLAUDE.md."""
        real = (self.root / path).resolve()
        if not real.is_relative_to(self.root) or ".git" in real.relative_to(self.root).parts:
            raise MemgitError(
                f"{path} leads out of the work tree through a symbolic link, so nothing was "
                "written. Replace the link with the file or folder itself."
            )
        return real.relative_to(self.root).as_posix()


def read_json(path: str, data: bytes | None) -> dict[str, Any]:
    try:
        found = json.loads(text) if (text := (data or b"").decode("utf-8-sig")).strip() else {}
    except json.JSONDecodeError as error:
        raise _unusable(f"{path}:{error.lineno}", f"is not valid JSON ({error.msg})") from None
    except (ValueError, RecursionError):
        raise _unusable(path, "is not JSON in UTF-8") from None
    if not isinstance(found, dict):
        raise _unusable(path, "holds no JSON object")
    return found


def member(path: str, parent: dict[str, Any], key: str, empty: Any) -> Any:
    """The object or list under a key, made if need be."""
    if parent.get(key) is None:
        parent[key] = empty
    if not isinstance(parent[key], type(empty)):
        raise _unusable(path, f"has a `{key}` of the wrong type")
    return parent[key]


def _unusable(place: str, problem: str) -> MemgitError:
    return MemgitError(f"{place} {problem}, so it was left alone. Mend it, then run this again.")


def json_like(old: bytes | None, value: dict[str, Any]) -> bytes:
    """With the old file's BOM, indent and line endings."""
    old = old or b""
    indent = re.search(rb"\n([ \t]+)", old)
    text = json.dumps(value, indent=indent[1].decode() if indent else 2, ensure_ascii=False) + "\n"
    data = text.encode(errors="backslashreplace").replace(b"\n", newline_of(old))
    return codecs.BOM_UTF8 + data if old.startswith(codecs.BOM_UTF8) else data


def add_skills(changes: Changes, folder: str) -> None:
    added = 0
    for path, data in _skills(folder):
        if (old := changes.read(path)) is None:
            added += changes.put(path, data)
        elif not _is_same(old, data):
            changes.notes.append(f"Left {path} as it is. To get memgit's own, delete it first.")
    if added:
        changes.notes.append(f"Added {counted(added, 'skill')} to {folder}.")


def remove_skills(changes: Changes, folder: str) -> None:
    removed = 0
    for path, data in _skills(folder):
        if (old := changes.read(path)) is not None and _is_same(old, data):
            removed += changes.put(path, None)
        elif old is not None:
            changes.notes.append(f"Left {path}, which differs from memgit's.")
    if removed:
        changes.notes.append(f"Removed {counted(removed, 'skill')} from {folder}.")


def _skills(folder: str) -> Iterator[tuple[str, bytes]]:
    """The plugin's. Outside a plugin, a name needs a prefix of its own."""
    for file in sorted(plugin_file("skills").glob("*/SKILL.md")):
        data = file.read_bytes().replace(b"\nname: ", b"\nname: memgit-", 1)
        yield f"{folder}/memgit-{file.parent.name}/SKILL.md", data


def _is_same(one: bytes, other: bytes) -> bool:
    return one.removeprefix(codecs.BOM_UTF8).splitlines() == other.splitlines()
