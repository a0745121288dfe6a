"""CPU time of `recall` with 200 and with 20,000 entries.

    python -m benchmarks.speed.recall [--per-file N]

Exits 1 if the second call on the large store takes over twice as long as on the small one.
"""

import argparse
import os
import random
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

SIZES = (200, 20_000)
# Every entry has "service" and "port", which is the worst case for an inverted index.
QUERY = "which port does the service for tenant 137 use"


def write_store(root, entries, per_file):
    chance = random.Random(1)
    words = ["".join(chance.choices("bcdfglmnprstaeiou", k=7)) for _ in range(5000)]
    lines = [
        f"- The service for tenant {n} uses port {n + 1024}: {' '.join(chance.sample(words, 8))}.\n"
        for n in range(entries)
    ]
    (root / "memory/topics").mkdir(parents=True)
    (root / "memory/MEMORY.md").write_text("# Memory\n*Last consolidated: never*\n")
    for start in range(0, entries, per_file):
        (root / f"memory/topics/t{start}.md").write_text("".join(lines[start : start + per_file]))
    for command in (["init", "--quiet"], ["add", "--all"]):
        subprocess.run(["git", *command], cwd=root, check=True)


def cpu_seconds(root):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(
        [sys.executable, "-m", "memgit", "recall", QUERY],
        cwd=root,
        check=True,
        capture_output=True,
        text=True,
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if "tenant 137 " not in done.stdout.partition("\n")[0]:
        sys.exit(f"The first result is wrong:\n{done.stdout}")
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--per-file", type=int, default=20, help="entries in each file")
    per_file = parser.parse_args().per_file
    os.environ["GIT_CONFIG_GLOBAL"] = os.devnull
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # compiling on every call would hide the ratio
    later = []
    for entries in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            write_store(Path(folder), entries, per_file)
            first = cpu_seconds(folder)
            later.append(min(cpu_seconds(folder) for _ in range(5)))
        print(f"{entries:>6} entries: first call {first:.2f} s, later calls {later[-1]:.3f} s")
    print(f"ratio {later[1] / later[0]:.2f}, target 2 or less")
    sys.exit(later[1] > 2 * later[0])


if __name__ == "__main__":
    main()
