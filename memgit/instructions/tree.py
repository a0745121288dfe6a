"""A project's files as an agent finds them: by name, and through symbolic links."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cached_property

from memgit.store.snapshot import Snapshot

# Names that an agent looks for in any folder, and rules folders. The commit shim lists them too.
_NAMED = (
    r"(?-i:(?:CLAUDE(?:\.local)?|AGENTS(?:\.override)?|GEMINI|SOUL)\.md|\.cursorrules"
    r"|\.claude/rules/[^\0]*\.md|\.cursor/rules/[^\0]*\.mdc"
    r"|\.github/(?:copilot-instructions|instructions/[^\0]*\.instructions)\.md)"
)
# These folders hold what other projects start from, what was installed, or what is retired.
_FOR_OTHERS = r"(?i)(?:^|/)_?(?:templates?|examples?|skills|archived?s?)(?:/|$)"


class Tree:
    def __init__(self, snapshot: Snapshot, follow: Callable[[str], str] = str) -> None:
        self.snapshot = snapshot
        self._follow = follow

    @cached_property
    def named(self) -> list[tuple[str, str]]:
        """Each file that an agent knows by its name: the folder that it governs, and the name."""
        found = self.snapshot.ending_in(_NAMED)
        return sorted(pair for pair in found if not re.search(_FOR_OTHERS, pair[0]))

    def real(self, path: str) -> str:
        """The file that a path is, or that it links to."""
        return self._follow(path)

    def read(self, path: str) -> bytes | None:
        real = self.real(path)
        return self.snapshot[real] if self.snapshot.ids.get(real) else None

    def under(self, folder: str) -> list[str]:
        """The rules in one of the project's rules folders."""
        return [name for home, name in self.named if not home and name.startswith(f"{folder}/")]
