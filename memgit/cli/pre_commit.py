"""`memgit hook pre-commit`, without click."""

from __future__ import annotations

import sys
from pathlib import Path

from memgit.cli.edge import is_switched_off


def run(cwd: Path | None = None, *, check_only: bool = False, merging: bool = False) -> int:
    if is_switched_off():
        return 0
    from memgit.api import Memory
    from memgit.report.hook import verdict_lines

    verdict = Memory(cwd or ".", parallel=True).on_commit(check_only=check_only, merging=merging)
    for line in verdict_lines(verdict):
        print(line, file=sys.stderr)
    return int(bool(verdict.blocking))
