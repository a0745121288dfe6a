"""Replay an Aeon store's logs a day at a time, through real commits.

    python -m benchmarks.accuracy.replay DIR [--passes] [--keep FOLDER]

DIR holds `memory/`. Everything but the logs is committed first; then each log is committed on its
own day with the hooks on. `--passes` also runs `flush --yes` and `decay --yes` each day, twice.
Exits with 1 if a line is lost, an entry comes back after it left, or a second run changes anything.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

CORE = "memory/MEMORY.md"


class Replay:
    def __init__(self, root):
        self.root = root
        self.env = {k: v for k, v in os.environ.items() if not k.startswith(("GIT_", "MEMGIT_"))}
        self.env |= {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
        for role in ("AUTHOR", "COMMITTER"):
            self.env |= {f"GIT_{role}_NAME": "Agent", f"GIT_{role}_EMAIL": "agent@example.invalid"}
        self.faults = []
        self.present, self.gone = set(), set()
        self.largest = 0

    def set_day(self, day):
        self.day = day
        moment = f"{day}T12:00:00"
        self.env |= {"MEMGIT_TODAY": day, "GIT_AUTHOR_DATE": moment, "GIT_COMMITTER_DATE": moment}

    def run(self, *command):
        done = subprocess.run(command, cwd=self.root, env=self.env, capture_output=True, text=True)
        output = done.stdout + done.stderr
        if done.returncode or "was skipped" in output:
            self.faults.append(f"{self.day}: {' '.join(command[-3:])}: {output.strip()[-400:]}")
        return done.stdout

    def memgit(self, *arguments):
        self.run(sys.executable, "-m", "memgit", *arguments)

    def commit(self, *flags):
        self.run("git", "add", "--all")
        self.run("git", "commit", "--allow-empty", "-m", f"Log of {self.day}", *flags)
        self.observe()

    def passes(self):
        for name in ("flush", "decay"):
            self.memgit(name, "--yes")
        self.commit()
        for name in ("flush", "decay"):
            self.memgit(name, "--yes")
        if self.run("git", "status", "--porcelain"):
            self.faults.append(f"{self.day}: a second run changed something")
            self.commit()

    def observe(self):
        core = self.root / CORE
        text = core.read_text() if core.exists() else ""
        self.largest = max(self.largest, len(text.encode()))
        lines = {plain(line) for line in text.splitlines() if "consolidated" not in line.lower()}
        left = self.present - lines
        self.faults += (f"{self.day}: came back: {line}" for line in lines & self.gone)
        if left:
            kept = plain(" ".join(p.read_text() for p in (self.root / "memory").rglob("*.md")))
            self.faults += (f"{self.day}: lost: {line}" for line in left if line not in kept)
        self.present, self.gone = lines, (self.gone | left) - lines - {""}


def plain(text):
    return " ".join(re.findall(r"\w+", text))


def replay(source, root, passes):
    logs = sorted((source / "memory/logs").glob("[12]???-??-??*.md"))
    if not logs:
        sys.exit(f"{source} has no memory/logs/YYYY-MM-DD.md.")
    shutil.copytree(source / "memory", root / "memory", ignore=shutil.ignore_patterns("logs"))
    (root / "memory/logs").mkdir()
    run = Replay(root)
    run.set_day(logs[0].name[:10])
    run.run("git", "init", "--initial-branch=main")
    run.memgit("init", "--layout", "aeon")
    run.commit("--no-verify")
    first = run.largest
    for log in logs:
        run.set_day(log.name[:10])
        with (root / "memory/logs" / log.name).open("ab") as copy:
            copy.write(log.read_bytes())
        run.commit()
        if passes:
            run.passes()
    notes = "".join(path.read_text() for path in (root / "memory/logs").iterdir())
    promoted, replaced = (notes.count(f"\n- {verb}") for verb in ("Promoted to", "Replaced in"))
    print(
        f"{len(logs)} logs: {promoted} promoted, {replaced} replaced. MEMORY.md: {first} bytes at "
        f"first, {run.largest} at most, {(root / CORE).stat().st_size} at last. "
        f"{len(run.faults)} faults."
    )
    for fault in run.faults:
        print(fault)
    return bool(run.faults)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("dir", type=Path)
    parser.add_argument("--passes", action="store_true", help="also run flush and decay by hand")
    parser.add_argument("--keep", type=Path, help="replay in this new folder, and leave it")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        return replay(options.dir, options.keep or Path(scratch), options.passes)


if __name__ == "__main__":
    sys.exit(main())
