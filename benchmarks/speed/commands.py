"""Time whole memgit processes beside their peers, and print the manual's table of speeds.

    pip install rumdl claude-memory-lint skillsaw pre-commit
    python -m benchmarks.speed.commands [REPOSITORY ...]

Each REPOSITORY is a real one with memory and a long history. It is cloned, and left as it is.
Rivals are run in turn, so that a busy machine slows both. Each figure is a median.
"""

import argparse
import json
import os
import platform
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path
from typing import NamedTuple

from benchmarks.speed.generated import (
    CLAUDE_NOTES,
    TODAY,
    VAULT_NOTES,
    Writer,
    write_logs,
    write_notes,
    write_vault,
)

IDLE_HOOK = """repos:
- repo: local
  hooks:
  - {id: idle, name: idle, entry: "true", language: system, always_run: true, pass_filenames: false}
"""
RUMDL = ("rumdl", "check", "--no-cache", "--disable", "MD013,MD025", "--extend-enable", "MD084")
START_UP = "`python -c pass`"
WRITER, SERIAL = Writer(seed=2), count()
USUAL, LARGE = 200, 10_000


class Layout(NamedTuple):
    title: str
    write: Callable
    notes: str
    note: Callable


CLAUDE = Layout("Claude Code", write_notes, CLAUDE_NOTES, WRITER.note)
VAULT = Layout("OneBrain", write_vault, VAULT_NOTES, WRITER.vault_note)


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float
    """The peak of the largest process."""


def run(root, *command, ok=(0,)):
    start = time.perf_counter()
    with tempfile.TemporaryFile() as output:
        process = subprocess.Popen(
            command, cwd=root, stdout=output, stderr=output, stdin=subprocess.DEVNULL
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode not in ok:
            output.seek(0)
            sys.exit(f"{' '.join(command)} failed:\n{output.read().decode()[-2000:]}")
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def repository(root, fill, *setup):
    root.mkdir()
    fill(root)
    (root / ".pre-commit-config.yaml").write_text(IDLE_HOOK)
    run(root, "git", "init", "-q", "-b", "main")
    run(root, "git", "config", "gc.auto", "0")
    if setup:
        run(root, *setup)
    run(root, "git", "add", "-A")
    run(root, "git", "commit", "-q", "--no-verify", "-m", "Start")
    run(root, "git", "gc", "-q")
    return root


def commit(root, path, text):
    with (root / path).open("a") as file:
        file.write(text)
    run(root, "git", "add", "-A")
    return run(root, "git", "commit", "-q", "-m", "Change")


def commit_code(root):
    return commit(root, "app.py", "pass\n")


def commit_note(layout, root):
    name = f"added-{next(SERIAL)}"
    return commit(root, f"{layout.notes}/{name}.md", layout.note(name, name)[1])


def commit_lesson(root):
    return commit(root, f"memory/logs/{TODAY}.md", f"\n## work\n- Lesson: {WRITER.sentence()}\n")


def start_python():
    return run(None, sys.executable, "-c", "pass")


def report(root, *command):
    """Exit code 1 says that it found faults."""
    return run(root, *command, ok=(0, 1))


def cold_check(root):
    shutil.rmtree(root / ".git/memgit/cache", ignore_errors=True)
    return report(root, "memgit", "check")


def answer_for(layout, root, edits):
    """Commit a page of findings, and give an answer that files each in another note."""
    notes = sorted((root / layout.notes).glob("[a-z]*.md"))[:edits]
    texts = {note.relative_to(root).as_posix(): WRITER.sentence() for note in notes}
    commit(root, "findings.md", "".join(f"- {text}\n" for text in texts.values()))
    added = [
        {
            "op": "add",
            "path": path,
            "text": text,
            "cite": [{"source": "findings.md", "quote": text}],
        }
        for path, text in texts.items()
    ]
    (root / ".git/answer.json").write_text(json.dumps({"edits": added}))

    def apply():
        cost = run(root, "memgit", "apply", ".git/answer.json")
        run(root, "git", "reset", "-q", "--hard")
        return cost

    return apply


class Timed(NamedTuple):
    seconds: float
    megabytes: float


class Table:
    """Each method of `PARTS` prints some rows."""

    PARTS = ("commits", "real", "checks", "peers", "briefs")

    def __init__(self, top, options):
        self.top, self.options, self.runs = top, options, options.runs

    def store(self, layout, size, *setup):
        """Built once, and shared by the parts."""
        root = self.top / "-".join((layout.title.replace(" ", ""), str(size), *setup))
        if not root.exists():
            repository(root, partial(layout.write, count=size), *setup)
        return root

    def hooked(self, layout, size):
        return self.store(layout, size, "memgit", "init")

    def logs(self, days):
        root = self.top / f"logs-{days}"
        return repository(root, partial(write_logs, days=days), "memgit", "init")

    def race(self, runs, *rivals, warm_ups=1):
        rounds = [[rival() for rival in rivals] for _ in range(warm_ups + runs)]
        costs = list(zip(*rounds, strict=True))
        clock = "cpu_seconds" if self.options.cpu else "seconds"
        return [
            Timed(
                statistics.median(getattr(cost, clock) for cost in own[warm_ups:]),
                max(cost.megabytes for cost in own),
            )
            for own in costs
        ]

    @staticmethod
    def row(work, ours, beside, theirs, target=None, megabytes=None):
        ratio, goal = ours.seconds / theirs.seconds, ""
        if target:
            is_met = ratio <= target and not (megabytes and ours.megabytes >= megabytes)
            limits = f"{target}× and {megabytes} MB" if megabytes else f"{target}×"
            goal = f"{limits}, {'met' if is_met else '**missed**'}"
        peak = f", {ours.megabytes:.0f} MB" if ours.megabytes else ""
        print(
            f"| {work} | {ours.seconds * 1000:,.0f} ms{peak} "
            f"| {beside}: {theirs.seconds * 1000:,.0f} ms | {ratio:.2f}× | {goal} |",
            flush=True,
        )

    def commits(self):
        for layout in (CLAUDE, VAULT):
            small, large = self.hooked(layout, 100), self.hooked(layout, LARGE)
            idle = self.store(layout, 100, "pre-commit", "install")
            few, framework, many = self.race(
                self.runs, *(partial(commit_note, layout, root) for root in (small, idle, large))
            )
            work = f"{layout.title}: a commit that adds a note"
            self.row(f"{work}, 100 notes", few, "an idle pre-commit hook", framework, 0.85)
            self.row(f"{work}, {LARGE:,} notes", many, "100 notes", few, 2.5)
            hooked, bare, python = self.race(
                3 * self.runs,
                partial(commit_code, small),
                partial(commit_code, self.store(layout, 100)),
                start_python,
            )
            added = Timed(hooked.seconds - bare.seconds, 0)
            work = f"{layout.title}: added to a commit that touches no memory"
            self.row(work, added, START_UP, python, 1)
        years, week = self.race(
            self.runs, *(partial(commit_lesson, self.logs(days)) for days in (1095, 7))
        )
        self.row("Aeon: a commit that adds a lesson, 3 years of logs", years, "a week", week, 1.5)

    def real(self):
        for source in self.options.repositories:
            root = self.top / f"real-{next(SERIAL)}"
            run(None, "git", "clone", "-q", str(source), str(root))
            ask = partial(subprocess.check_output, cwd=root, text=True)
            commits = int(ask(["git", "rev-list", "--count", "HEAD"]))
            day = ask(["git", "log", "-1", "--format=%cs"]).strip()
            os.environ["MEMGIT_TODAY"] = day
            self._history(root, f"{source.name}, {commits:,} commits")
        os.environ["MEMGIT_TODAY"] = str(TODAY)

    def _history(self, root, title):
        def after_a_commit(command):
            commit_code(root)
            return command()

        first, python = self.race(1, partial(cold_check, root), start_python)
        self.row(f"{title}: the first `check`", first, START_UP, python)
        for name in ("check", "status"):
            command = partial(report, root, "memgit", name)
            again, later, python = self.race(
                self.runs, command, partial(after_a_commit, command), start_python
            )
            self.row(f"{title}: `{name}` again", again, START_UP, python, 12)
            self.row(f"{title}: `{name}` after a commit", later, START_UP, python)

    def checks(self):
        for layout in (CLAUDE, VAULT):
            root = self.hooked(layout, LARGE)
            cold, warm, rumdl = self.race(
                max(1, self.runs // 2),
                partial(cold_check, root),
                partial(report, root, "memgit", "check"),
                partial(report, root, *RUMDL, layout.notes),
                warm_ups=0,
            )
            work = f"{layout.title}: `check`, {LARGE:,} notes"
            self.row(f"{work}, cold", cold, "rumdl", rumdl, 4)
            self.row(f"{work}, warm", warm, "rumdl", rumdl, 0.4)

    def peers(self):
        """They read only Claude Code's layout, and skillsaw only in `.agents/memory`."""
        root = self.store(CLAUDE, 1000)
        copy = repository(
            self.top / "skillsaw",
            lambda copy: shutil.copytree(root / CLAUDE.notes, copy / ".agents/memory"),
        )
        ours, *theirs = self.race(
            max(1, self.runs // 2),
            partial(cold_check, root),
            partial(report, copy, "skillsaw", "lint", "."),
            partial(report, root, "cml", "check", "--dangling-links", CLAUDE.notes),
            warm_ups=0,
        )
        for name, peer in zip(("skillsaw", "claude-memory-lint"), theirs, strict=True):
            self.row("Claude Code: `check`, 1,000 notes, cold", ours, name, peer, 1)

    def briefs(self):
        def vault(size):
            fill = partial(write_vault, count=size, sessions=size // 10)
            return repository(self.top / f"sessions-{size}", fill)

        def tenfold(work, usual, large):
            usual, large = self.race(max(1, self.runs // 2), usual, large)
            self.row(work, large, "a tenth of that", usual, 12, megabytes=300)

        notes = [self.store(CLAUDE, size) for size in (USUAL, 10 * USUAL)]
        vaults = [vault(size) for size in (USUAL, 10 * USUAL)]
        size = f"{10 * USUAL:,} notes"
        for task, roots, work in (
            ("decay", notes, f"Claude Code: `brief decay`, {size}"),
            ("mend", notes, f"Claude Code: `brief mend`, {size}"),
            ("promote", vaults, f"OneBrain: `brief promote`, {size}, {USUAL} sessions"),
            ("flush", [self.logs(14), self.logs(140)], "Aeon: `brief flush`, 140 logs"),
        ):
            tenfold(work, *(partial(run, root, "memgit", "brief", task) for root in roots))
        for layout, (usual, large) in ((CLAUDE, notes), (VAULT, vaults)):
            work = f"{layout.title}: `apply`, 100 edits, {size}"
            tenfold(work, answer_for(layout, usual, 10), answer_for(layout, large, 100))


def largest(top, notes):
    """One run each on a store that takes minutes to build."""
    root = repository(top / "largest", partial(write_notes, count=notes))

    def hooked_commit():
        run(root, "memgit", "init")
        (root / ".memgit.yml").write_text("on_commit: [repair, flush]\n")
        return commit_note(CLAUDE, root)

    print(f"| {notes:,} notes | time | peak memory |\n|---|---|---|")
    for name, step in {
        "`rumdl --no-cache`": partial(report, root, *RUMDL, CLAUDE.notes),
        "`check`, nothing cached": partial(cold_check, root),
        "`check` again": partial(report, root, "memgit", "check"),
        "a commit that adds a note, decay off": hooked_commit,
    }.items():
        cost = step()
        print(f"| {name} | {cost.seconds:.1f} s | {cost.megabytes:.0f} MB |", flush=True)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("repositories", nargs="*", type=Path, metavar="REPOSITORY")
    parser.add_argument("--runs", type=int, default=7)
    parser.add_argument("--only", action="append", choices=Table.PARTS, help="these rows alone")
    parser.add_argument("--cpu", action="store_true", help="CPU time, for a busy machine")
    parser.add_argument("--once", type=int, metavar="NOTES", help="only time one large store")
    options = parser.parse_args()
    os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    if missing := [
        p for p in ("memgit", "pre-commit", "rumdl", "cml", "skillsaw") if not shutil.which(p)
    ]:
        sys.exit(f"Not on PATH: {', '.join(missing)}. See --help.")
    with tempfile.TemporaryDirectory() as folder:
        top = Path(folder)
        (top / "gitconfig").write_text("[user]\nname = Bench\nemail = bench@example.invalid\n")
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ.update(
            GIT_CONFIG_GLOBAL=str(top / "gitconfig"),
            PRE_COMMIT_HOME=str(top / "cache"),
            MEMGIT_TODAY=str(TODAY),
        )
        git = subprocess.check_output(["git", "version"], text=True).strip()
        machine = f"{os.cpu_count()} cores, {platform.machine()}"
        clock = "CPU time" if options.cpu else "elapsed time"
        print(f"{machine}, Python {platform.python_version()}, {git}, {clock}\n")
        if options.once:
            largest(top, options.once)
            return
        print("| work | memgit | beside | ratio | target |\n|---|---|---|---|---|")
        table = Table(top, options)
        for part in options.only or Table.PARTS:
            getattr(table, part)()


if __name__ == "__main__":
    main()
