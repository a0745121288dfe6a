"""CPU time and peak memory of one run of the merge driver, by the size of the index.

    python -m benchmarks.speed.merge

Each side removes 5% of the rows, edits 5% and adds 5%, all different ones.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

SIZES = (10, 1_000, 10_000)
RUNS = 3


def index(size: int, side: int) -> str:
    """Side 0 is the base."""
    numbers = [n for n in range(size) if not side or n % 20 != side]
    numbers += range(side * size, side * size + size // 20) if side else []
    rows = (
        f"| [[memory/note-{n}]] | topic-{n % 50}, ops | dev | active | Service {n} retries "
        f"{5 if side and n % 20 == side + 4 else 3} times before it pages the owner |\n"
        for n in numbers
    )
    return (
        f"---\nupdated: 2026-03-0{side + 1}\ntotal_active: {len(numbers)}\n---\n\n## Memories\n\n"
        "| File | Topics | Type | Status | Description |\n|---|---|---|---|---|\n" + "".join(rows)
    )


def measure(size: int) -> tuple[float, float]:
    """Seconds and megabytes."""
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, name) for name in ("base", "ours", "theirs")]
        for side, path in enumerate(files):
            path.write_text(index(size, side))
        command = [sys.executable, "-m", "memgit", "merge-driver", "--", *files, "MEMORY-INDEX.md"]
        _, status, usage = os.wait4(subprocess.Popen(command).pid, 0)
        merged = files[1].read_text()
    if status or f"total_active: {merged.count('[[memory/')}\n" not in merged:
        sys.exit(f"The merge of {size} rows went wrong.")
    unit = 1024**2 if sys.platform == "darwin" else 1024
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / unit


if __name__ == "__main__":
    print("| rows | CPU seconds | peak MB |\n|---|---|---|")
    for size in SIZES:
        seconds, megabytes = min(measure(size) for _ in range(RUNS))
        print(f"| {size:,} | {seconds:.2f} | {megabytes:.0f} |")
