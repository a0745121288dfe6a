"""How `memgit review` scales: `python -m benchmarks.speed.review`.

Every run starts without a cache, as in CI. Times are the least CPU time of three runs, git's
included.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.speed.generated import write_notes

IDENTITY = ("-c", "user.name=Bench", "-c", "user.email=bench@example.invalid", "-c", "gc.auto=0")


def git(root, *args):
    subprocess.run(["git", *IDENTITY, *args], cwd=root, check=True, capture_output=True)


def branch(root, files, changed):
    """A store, and a commit that rewords this many of its entries, and drops one in twenty."""
    write_notes(root, files)
    git(root, "init")
    git(root, "add", ".")
    git(root, "commit", "-m", "Base")
    notes = sorted((root / ".claude/memory").glob("[a-z]*.md"))
    for number in range(changed):
        note = notes[number % len(notes)]
        lines = note.read_text().split("\n")
        at = next(n for n, line in enumerate(lines) if line[:2] == "- " and line[-6:] != " days.")
        lines[at] = f"{lines[at][:-1]} for {number} days." if number % 20 else ""
        note.write_text("\n".join(lines))
    git(root, "commit", "-am", "Change")
    git(root, "repack", "-adq")


def measure(files, changed):
    with tempfile.TemporaryDirectory() as folder:
        root, runs = Path(folder), []
        branch(root, files, changed)
        command = [sys.executable, "-m", "memgit", "review", "HEAD^", "--format", "markdown"]
        for _ in range(3):
            shutil.rmtree(root / ".git/memgit", ignore_errors=True)
            with subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE) as process:
                comment = process.stdout.read()
                usage = os.wait4(process.pid, 0)[2]
            runs.append((usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024))
    seconds, megabytes = min(runs)
    print(f"{files:>6} files, {changed:>5} changed: {seconds:.2f} s, {megabytes:.0f} MB, ", end="")
    print(f"a comment of {len(comment):,} bytes: {comment.decode().splitlines()[2]}", flush=True)
    return seconds


if __name__ == "__main__":
    for small, large in (((100, 20), (10_000, 20)), ((250, 500), (2500, 5000))):
        first = measure(*small)
        print(f"ratio {measure(*large) / first:.1f}")
