"""`memgit merge-driver`, without click: git starts it for each file that both sides changed."""

from __future__ import annotations

import sys
from pathlib import Path

from memgit.merge.preference import merge_as_asked


def run(base: str, ours: str, theirs: str, path: str = "") -> int:
    was, mine, yours = (Path(name).read_bytes() for name in (base, ours, theirs))
    merged, about_preference = merge_as_asked(was, mine, yours, path)
    Path(ours).write_bytes(merged.data)
    for note in filter(None, (merged.advice, about_preference)):
        from memgit.report.safe import safe

        print(safe(f"memgit: {path}: {note}"), file=sys.stderr)
    return int(not merged.clean)
