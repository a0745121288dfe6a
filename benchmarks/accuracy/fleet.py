"""Many clones share one memory through one remote, with memgit's merge driver and with plain git.

    python -m benchmarks.accuracy.fleet [--clones 16] [--commits 25] [--layout aeon] [--hooks]

In each round every clone commits before any of them pulls. Then, in a seeded order, each pulls and
pushes: even clones by merge, odd ones by rebase. A commit adds a memory, or changes or removes one
of the clone's own, and writes the layout's logs, stamps and counters. In every fifth round two
clones add the same memory, and two others change the same one: that conflict is real.

The hooks are switched off, so that no later repair hides a wrong merge; `--hooks` runs memgit alone
with them on, as a team would. Conflicts are settled as a careful person would: both sides' new
lines stay, and the lines that either removed go.
"""

import argparse
import os
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks.accuracy.fleet_stores import ENTRY, STORES, Store

COLUMNS = (
    "pulls",
    "real conflicts",
    "of them missed",
    "needless conflicts",
    "wrong counters",
    "lost",
    "doubled",
    "brought back",
)
ENVIRONMENT = {
    **os.environ,
    "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_NOSYSTEM": "1",
    "GIT_EDITOR": "true",
    "MEMGIT_SKIP": "1",
    **{f"GIT_{role}_NAME": "Agent" for role in ("AUTHOR", "COMMITTER")},
    **{f"GIT_{role}_EMAIL": "agent@example.com" for role in ("AUTHOR", "COMMITTER")},
}
CONFLICT = re.compile(r"^<{7} .*?\n(.*?)^(?:\|{7}.*?\n(.*?))?^={7}\n(.*?)^>{7} .*?\n", re.M | re.S)
SINGLE = re.compile(r"updated:|total_active:|<!-- BUDGET|\*Last consolidated")
CONTESTED = "n99x0"


def run(where: Path, *command: str, check: bool = True) -> subprocess.CompletedProcess[str]:
    done = subprocess.run(command, cwd=where, env=ENVIRONMENT, capture_output=True, text=True)
    if check and done.returncode:
        sys.exit(f"{' '.join(command)} failed in {where}:\n{done.stdout}{done.stderr}")
    return done


def settle(hunk: re.Match[str]) -> str:
    ours, base, theirs = ((text or "").splitlines(keepends=True) for text in hunk.groups())
    lines = [line for line in ours if line in theirs or line not in base]
    lines += [line for line in theirs if line not in base]
    # Of two lines for one stamp, counter or entry, the greater stays.
    subjects = [(m[0] if (m := SINGLE.match(ln)) else e[1] if (e := ENTRY.search(ln)) else None)
                for ln in lines]  # fmt: skip
    best: dict[str | None, str] = {}
    for subject, line in zip(subjects, lines, strict=True):
        best[subject] = max(best.get(subject, ""), line, key=lambda text: (len(text), text))
    return "".join(
        line if subject is None else best.pop(subject, "")
        for subject, line in zip(subjects, lines, strict=True)
    )


class Fleet:
    def __init__(self, home: Path, layout: str, size: int, with_memgit: bool) -> None:
        ENVIRONMENT["MEMGIT_TODAY"] = "2026-03-01"  # or the hook finds the first note stale
        self.random = random.Random(1)
        self.tally: Counter[str] = Counter()
        self.expected = {CONTESTED: 1}
        self.own: list[list[str]] = [[] for _ in range(size)]

        run(home, "git", "init", "--bare", "--initial-branch=main", "remote.git")
        self.clones: list[Store] = []
        for number in range(size):
            run(home, "git", "clone", "-c", "merge.conflictStyle=diff3", "remote.git", str(number))
            clone = STORES[layout](home / str(number))
            if not number:
                run(clone.root, "git", "symbolic-ref", "HEAD", "refs/heads/main")
                clone.create()
                clone.add(CONTESTED, "2026-03-01")
                self.expected |= dict.fromkeys(clone.record("99x0", "2026-03-01"), 1)
            if with_memgit:
                run(clone.root, "memgit", "init")
            if not number:
                self.commit(clone)
                run(clone.root, "git", "push", "-u", "origin", "main")
            self.clones.append(clone)

    def commit(self, clone: Store) -> None:
        run(clone.root, "git", "add", "-A")
        run(clone.root, "git", "commit", "-m", "Remember")

    def round(self, turn: int) -> None:
        day = f"2026-03-{1 + turn // 3 % 28:02}"
        ENVIRONMENT["MEMGIT_TODAY"] = day
        order = self.random.sample(range(len(self.clones)), len(self.clones))
        twins, rivals = (order[:2], order[2:4]) if turn % 5 == 4 else ([], [])
        for number, clone in enumerate(self.clones):
            if number in twins:
                clone.add(f"n98x{turn}", day)
                self.expected[f"n98x{turn}"] = 1
            elif number in rivals:
                self.expected[CONTESTED] += 1
                clone.change(CONTESTED, self.expected[CONTESTED])
            else:
                self.edit(number, f"n{number}x{turn}", day)
            self.expected |= dict.fromkeys(clone.record(f"{number}x{turn}", day), 1)
            self.commit(clone)
        for number in order:
            self.pull(number, contested=number in rivals[1:])
            run(self.clones[number].root, "git", "push")

    def edit(self, number: int, new: str, day: str) -> None:
        clone, own, roll = self.clones[number], self.own[number], self.random.random()
        if roll < 0.6 or not own:
            clone.add(new, day)
            own.append(new)
            self.expected[new] = 1
        elif roll < 0.8:
            name = self.random.choice(own)
            self.expected[name] += 1
            clone.change(name, self.expected[name])
        else:
            name = own.pop(self.random.randrange(len(own)))
            clone.remove(name)
            del self.expected[name]

    def pull(self, number: int, contested: bool) -> None:
        clone, rebase = self.clones[number], number % 2
        pulled = run(
            clone.root, "git", "pull", "--rebase" if rebase else "--no-rebase", check=False
        )
        hunks: list[str] = []
        if pulled.returncode:
            for name in run(
                clone.root, "git", "diff", "--name-only", "--diff-filter=U"
            ).stdout.split():
                text = (clone.root / name).read_text()
                hunks += [hunk[0] for hunk in CONFLICT.finditer(text)]
                (clone.root / name).write_text(CONFLICT.sub(settle, text))
            run(clone.root, "git", "add", "-A")
            run(clone.root, "git", "rebase" if rebase else "merge", "--continue")
        real = [hunk for hunk in hunks if contested and CONTESTED in hunk]
        self.tally["pulls"] += 1
        self.tally["real conflicts"] += contested
        self.tally["of them missed"] += contested and not real
        self.tally["needless conflicts"] += bool(pulled.returncode) and (not real or hunks != real)
        self.tally["wrong counters"] += not clone.counter_is_right()

    def audit(self) -> Counter[str]:
        """Compare what the remote ends with against what the clones meant."""
        clone = self.clones[0]
        run(clone.root, "git", "pull", "--ff-only")
        found = [entry for path in clone.listings() for entry in ENTRY.findall(path.read_text())]
        names, values = Counter(name for name, _ in found), set(found)
        self.tally["lost"] = sum((n, str(v)) not in values for n, v in self.expected.items())
        self.tally["doubled"] = sum(count > 1 for count in names.values())
        self.tally["brought back"] = len(names.keys() - self.expected.keys())
        return self.tally


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--clones", type=int, default=16)
    parser.add_argument("--commits", type=int, default=25, help="for each clone")
    parser.add_argument("--layout", choices=STORES, action="append")
    parser.add_argument("--hooks", action="store_true", help="leave the hooks on")
    options = parser.parse_args()
    if options.hooks:
        del ENVIRONMENT["MEMGIT_SKIP"]

    print("| store | merged by |", " | ".join(COLUMNS), "|\n" + "|---" * (len(COLUMNS) + 2) + "|")
    faults = 0
    for layout in options.layout or STORES:
        for with_memgit in (True,) if options.hooks else (True, False):
            with tempfile.TemporaryDirectory() as home:
                fleet = Fleet(Path(home), layout, options.clones, with_memgit)
                for turn in range(options.commits):
                    fleet.round(turn)
                tally = fleet.audit()
            figures = " | ".join(str(tally[column]) for column in COLUMNS)
            print(f"| {layout} | {'memgit' if with_memgit else 'git'} | {figures} |", flush=True)
            faults += with_memgit and sum(tally[column] for column in COLUMNS[2:])
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
