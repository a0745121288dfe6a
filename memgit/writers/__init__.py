"""Running the program that answers a brief. memgit holds no model, HTTP client or key."""

from __future__ import annotations

import json
import shlex
import shutil
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from memgit.errors import MemgitError
from memgit.writers.process import Waiting, WriterError, run

DEFAULT_TIMEOUT = 600

_CLAUDE = (
    *("-p", "--output-format", "json", "--tools", "", "--no-session-persistence"),
    # The user's own hooks, servers and CLAUDE.md stay out of it, and their login still works.
    *("--safe-mode", "--strict-mcp-config"),
)
_CODEX_FEATURES = "shell_tool unified_exec view_image multi_agent goals apps plugins hooks"
_CODEX = (
    *("exec", "--sandbox", "read-only", "--ephemeral", "--skip-git-repo-check"),
    *("--ignore-user-config", "-c", 'web_search="disabled"'),
    *(word for feature in _CODEX_FEATURES.split() for word in ("--disable", feature)),
)


@dataclass(frozen=True)
class Writer:
    """`claude` or `codex`, with any flags of theirs; or a shell command that reads stdin."""

    command: str
    timeout: float = DEFAULT_TIMEOUT
    folder: Path | None = None
    """Where a shell command runs. A preset runs in an empty folder."""
    waiting: Waiting | None = None

    def ask(self, prompt: str, schema: Mapping[str, Any]) -> str:
        """What the writer printed. Raises `WriterError` if it failed."""
        try:
            program, *flags = shlex.split(self.command)
        except ValueError:
            raise MemgitError(
                "the writer is empty or has an unclosed quote. Name `claude`, `codex` or a command."
            ) from None
        if program == "claude" and not {"-p", "--print"} & set(flags):
            shape = ("--json-schema", json.dumps(schema))
            return _claudes_answer(self._preset([program, *flags, *_CLAUDE, *shape], prompt))
        if program == "codex" and "exec" not in flags:
            # Its `--output-schema` takes no optional keys, so the prompt alone gives the shape.
            return self._preset([program, *_CODEX, *flags, "-"], prompt)
        words = ["sh", "-c", self.command]
        return run(self.command, words, prompt, self.folder, self.timeout, self.waiting)

    def _preset(self, words: list[str], prompt: str) -> str:
        if not shutil.which(words[0]):
            raise WriterError(words[0], "is not on PATH", "Install it, or name another writer")
        with tempfile.TemporaryDirectory(prefix="memgit-") as empty:
            return run(words[0], words, prompt, Path(empty), self.timeout, self.waiting)


def _claudes_answer(printed: str) -> str:
    try:
        result = json.loads(printed)
    except ValueError:
        return printed
    # With `--verbose` every message is printed, and the result comes last.
    result = result[-1] if isinstance(result, list) and result else result
    if not isinstance(result, dict) or result.get("type", "result") != "result":
        return printed
    if result.get("is_error") or result.get("subtype", "success") != "success":
        said = str(result.get("result") or result.get("subtype"))
        raise WriterError("claude", f"gave no answer: {said}", "Check that `claude -p hi` works")
    if result.get("structured_output") is not None:
        return json.dumps(result["structured_output"])
    return str(result.get("result", printed))
