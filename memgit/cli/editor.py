"""Editing a proposal's texts in the user's editor."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path, PurePosixPath

from memgit.errors import MemgitError, RefusedError
from memgit.git.repo import NoGitError, configured
from memgit.store.limits import decode


class EditorError(RefusedError):
    """The editor itself failed, which is how a user calls an edit off."""


class Editor:
    """Called again with the same texts, it opens them as the user left them."""

    def __init__(self) -> None:
        self._proposed: Mapping[str, str] = {}
        self._edited: Mapping[str, str] = {}

    def __call__(self, proposed: Mapping[str, str]) -> Mapping[str, str]:
        self._edited = _in_editor(self._edited if proposed == self._proposed else proposed)
        self._proposed = proposed
        return self._edited

    @property
    def was_used(self) -> bool:
        return bool(self._edited)


def _in_editor(texts: Mapping[str, str]) -> dict[str, str]:
    editor = _editor()
    with tempfile.TemporaryDirectory(prefix="memgit-") as folder:
        files = {
            path: Path(folder, str(number), PurePosixPath(path).name)
            for number, path in enumerate(texts)
        }
        for path, file in files.items():
            file.parent.mkdir()
            file.write_bytes(texts[path].encode())
        for file in files.values():
            # As git runs it: the setting is a shell command, and the path only an argument.
            command = ["sh", "-c", f'{editor} "$@"', editor, str(file)]
            # Stdout may be promised to JSON.
            if subprocess.run(command, stdout=sys.stderr, check=False).returncode:
                raise EditorError(f"the editor ({editor}) failed, so the proposal is unchanged.")
        edited = {path: decode(path, file.read_bytes()) for path, file in files.items()}
    # An editor may change the line endings, and decoding drops a byte order mark.
    return {path: _spelt_like(texts[path], text) for path, text in edited.items()}


def _spelt_like(original: str, text: str) -> str:
    mark = "\ufeff" if original.startswith("\ufeff") else ""
    return mark + (text if "\r\n" in original else text.replace("\r\n", "\n"))


def _editor() -> str:
    """Git's order. Agents set `GIT_EDITOR=true` to keep git from waiting, which names no editor."""
    editor, variable = None, os.environ.get
    with suppress(NoGitError):
        editor = configured("core.editor")
    named = [variable("GIT_EDITOR"), editor, variable("VISUAL"), variable("EDITOR")]
    editors = sorted(filter(None, named), key=lambda name: name in ("true", ":"))
    if not editors and not sys.stdin.isatty():
        raise MemgitError("there is no terminal and no editor. Set EDITOR to a command.")
    return editors[0] if editors else "vi"
