"""A project's files as an agent finds them: by name, and through symbolic links."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cached_property

from memgit.store.layout import join
from memgit.store.snapshot import Snapshot

# Names that an agent looks for in any folder, and rules folders. The commit shim lists them too.
AGENT_FILE = r"CLAUDE(?:\.local)?|AGENTS(?:\.override)?|GEMINI"
_NAMED = (
    rf"(?-i:(?:{AGENT_FILE}|SOUL)\.md|\.cursorrules"
    r"|\.claude/rules/[^\0]*\.md|\.cursor/rules/[^\0]*\.mdc"
    r"|\.github/(?:copilot-instructions|instructions/[^\0]*\.instructions)\.md)"
)
RULES_FOLDER = r"\.(?:claude/rules|cursor/rules|github/instructions)"
# These folders hold what other projects start from, what was installed, or what is retired.
_FOR_OTHERS = r"(?i)(?:^|/)_?(?:templates?|examples?|skills|archived?s?)(?:/|$)"


def names_instructions(glob: str) -> bool:
    """Whether a glob spells out a name that agents know, or a rules folder."""
    return bool(re.search(f"/(?:{_NAMED}$|{RULES_FOLDER}(?:/|$))", "/" + glob.replace("*", "")))


def is_for_others(path: str) -> bool:
    return bool(re.search(_FOR_OTHERS, path))


class Tree:
    def __init__(self, snapshot: Snapshot, follow: Callable[[str], str] = str) -> None:
        self.snapshot = snapshot
        self._follow = follow

    @cached_property
    def named(self) -> list[tuple[str, str]]:
        """Each file that an agent knows by its name: the folder that it governs, and the name."""
        found = set(self.snapshot.ending_in(_NAMED))
        found.update(Snapshot(self._behind_links).ending_in(_NAMED) if self._behind_links else ())
        return sorted(pair for pair in found if not is_for_others(pair[0]))

    @cached_property
    def _behind_links(self) -> dict[str, str]:
        """The rules in a linked folder, where git lists only the link, and where each lies."""
        found: dict[str, str] = {}
        for home, name in self.snapshot.ending_in(r"\.claude/rules(?:/[^\0]*)?(?<!\.md)"):
            link = join(home, name)
            if (folder := self._follow(link)) != link:
                inside = (path for path in self.snapshot if path.startswith(f"{folder}/"))
                found |= {link + path[len(folder) :]: path for path in inside}
        return found

    def real(self, path: str) -> str:
        """The file that a path is, or that it links to."""
        return self._follow(self._behind_links.get(path, path))

    def read(self, path: str) -> bytes | None:
        real = self.real(path)
        return self.snapshot[real] if self.snapshot.ids.get(real) else None

    def under(self, folder: str) -> list[str]:
        """The rules in one of the project's rules folders."""
        return [name for home, name in self.named if not home and name.startswith(f"{folder}/")]
