"""What the commit hook has told this clone, so that it says nothing twice."""

from __future__ import annotations

import re
import zlib
from collections.abc import Iterable, Mapping
from contextlib import suppress

from memgit.git.repo import Repo
from memgit.rules.rule import Finding

# A link to a deleted file is stale in the commit that deletes it, and dead from then on.
_TOLD_AS = {"stale-reference": "link-dead"}


class Mentions:
    """Only checksums are kept, since a finding's subject may be private."""

    def __init__(self, repo: Repo, renames: Mapping[str, str]) -> None:
        self._file = repo.common_dir / "memgit/mentioned"
        self._old_names = {new: old for old, new in renames.items()}
        self._earlier: set[bytes] = set()
        self._now: set[bytes] = set()
        with suppress(OSError):
            self._earlier.update(self._file.read_bytes().split())

    def first_findings(self, findings: Iterable[Finding]) -> list[Finding]:
        """Those that no earlier commit mentioned. From here on, all count as mentioned."""
        first = []
        for finding in findings:
            names = {finding.path, self._old_names.get(finding.path, finding.path)}
            rule = _TOLD_AS.get(finding.rule, finding.rule)
            fault = f"{rule} {finding.severity} {finding.subject}"
            if self._are_new([f"{fault} {name}" for name in names]):
                first.append(finding)
        return first

    def first_notes(self, notes: Iterable[str]) -> list[str]:
        """A note whose figures alone have changed is the same note."""
        return [note for note in notes if self._are_new([re.sub(r"\d[\d,]*", "0", note)])]

    def save(self) -> None:
        if fresh := self._now - self._earlier:
            with suppress(OSError):
                self._file.parent.mkdir(exist_ok=True)
                with self._file.open("ab") as file:
                    file.write(b"".join(key + b"\n" for key in sorted(fresh)))

    def _are_new(self, texts: Iterable[str]) -> bool:
        keys = {b"%08x" % zlib.crc32(text.encode(errors="replace")) for text in texts}
        self._now |= keys
        return self._earlier.isdisjoint(keys)
