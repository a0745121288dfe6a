"""Time whole memgit processes beside their peers, and print the table in docs/figures.md.

    pip install rumdl claude-memory-lint skillsaw pre-commit
    python -m benchmarks.speed.commands [--runs N] [--once NOTES]

Rivals are run in turn, so that a busy machine slows both. Each figure is a median.
"""

import argparse
import os
import platform
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from datetime import date
from itertools import count
from pathlib import Path

from benchmarks.speed.generated import Writer, write_logs, write_notes

TODAY = date(2026, 3, 20)
IDLE_HOOK = """repos:
- repo: local
  hooks:
  - {id: idle, name: idle, entry: "true", language: system, always_run: true, pass_filenames: false}
"""
RUMDL = ("rumdl", "check", "--no-cache", "--disable", "MD013,MD025", "--extend-enable", "MD084")
STORE = ".claude/memory"
WRITER, SERIAL = Writer(seed=2), count()


def run(root, *command, ok=(0,)):
    """Seconds, and the peak memory in MB of the largest process."""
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
    return seconds, usage.ru_maxrss / 1024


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


def code_commit(root):
    return lambda: commit(root, "app.py", "pass\n")


def note_commit(root):
    def add():
        name = f"added-{next(SERIAL)}"
        return commit(root, f"{STORE}/{name}.md", WRITER.note(name, name)[1])

    return add


def lesson_commit(root):
    return lambda: commit(
        root, f"memory/logs/{TODAY}.md", f"\n## work\n- Lesson: {WRITER.sentence()}\n"
    )


def check(root, *, cold):
    def go():
        if cold:
            shutil.rmtree(root / ".git/memgit/cache", ignore_errors=True)
        return run(root, "memgit", "check", ok=(0, 1))

    return go


def race(runs, *rivals):
    """Each rival's median seconds and its peak memory, after one run to warm up."""
    results = list(zip(*([rival() for rival in rivals] for _ in range(runs + 1)), strict=True))
    return [(statistics.median(s for s, _ in r[1:]), max(m for _, m in r[1:])) for r in results]


def row(work, ours, beside, theirs, target):
    verdict = "met" if ours / theirs <= target else "**missed**"
    figures = f"{ours * 1000:,.0f} ms | {beside}: {theirs * 1000:,.0f} ms | {ours / theirs:.2f}×"
    print(f"| {work} | {figures} | {target}×, {verdict} |", flush=True)


def measure(top, runs, notes):
    def store(name, size, *setup):
        return repository(top / name, lambda root: write_notes(root, size), *setup)

    def logs(name, days):
        return repository(top / name, lambda root: write_logs(root, days, TODAY), "memgit", "init")

    plain, idle = store("plain", 100), store("idle", 100, "pre-commit", "install")
    small, middle, large = (store(f"notes-{n}", n, "memgit", "init") for n in (100, 1000, notes))
    print("| work | memgit | beside | ratio | target |\n|---|---|---|---|---|")

    (hooked, _), (bare, _), (python, _) = race(
        3 * runs,
        code_commit(small),
        code_commit(plain),
        lambda: run(top, sys.executable, "-c", "pass"),
    )
    row("added to a commit that touches no memory", hooked - bare, "`python -c pass`", python, 1)

    (few, few_mb), (framework, _), (some, _), (many, many_mb) = race(
        runs, *map(note_commit, (small, idle, middle, large))
    )
    row(
        "a commit that adds a note, 100 notes",
        few,
        "one idle hook under pre-commit",
        framework,
        1.25,
    )
    row("the same, 1,000 notes", some, "100 notes", few, 2.5)
    row(f"the same, {notes:,} notes", many, "100 notes", few, 2.5)

    (years, _), (week, _) = race(
        runs, lesson_commit(logs("years", 1095)), lesson_commit(logs("week", 7))
    )
    row("a commit that adds a lesson, three years of logs", years, "one week", week, 1.5)

    (cold, cold_mb), (warm, _), (rumdl, _) = race(
        max(1, runs // 3),
        check(large, cold=True),
        check(large, cold=False),
        lambda: run(large, *RUMDL, STORE, ok=(0, 1)),
    )
    row(f"`check`, {notes:,} notes, nothing cached", cold, "`rumdl --no-cache`", rumdl, 2)
    row("the same again, unchanged", warm, "`rumdl --no-cache`", rumdl, 0.4)

    # A note has about eight entries.
    recalls = [store(f"recall-{entries}", entries // 8) for entries in (20_000, 200)]
    (big, _), (little, _) = race(
        runs,
        *(
            lambda root=root: run(root, "memgit", "recall", "cache timeout retry")
            for root in recalls
        ),
    )
    row("`recall`, 20,000 entries, second call", big, "200 entries", little, 2)

    print(
        f"\nPeak memory: {few_mb:.0f} MB in the hook with 100 notes, {many_mb:.0f} MB with "
        f"{notes:,}, and {cold_mb:.0f} MB for the cold check.\n"
    )
    peers(middle)


def peers(root):
    commands = {
        "rumdl": RUMDL,
        "claude-memory-lint": ("cml", "check", "--dangling-links"),
        "skillsaw": ("skillsaw", "lint"),
    }
    rivals = {"memgit, nothing cached": check(root, cold=True)}
    for name, command in commands.items():
        target = "." if name == "skillsaw" else STORE
        rivals[name] = lambda command=command, target=target: run(root, *command, target, ok=(0, 1))
    print("| checking 1,000 notes | time |\n|---|---|")
    for name, (seconds, _) in zip(rivals, race(1, *rivals.values()), strict=True):
        print(f"| {name} | {seconds * 1000:,.0f} ms |")


def largest(top, notes):
    """One run each on a store that takes minutes to build."""
    root = repository(top / "largest", lambda root: write_notes(root, notes))
    steps = {
        "`rumdl --no-cache`": lambda: run(root, *RUMDL, STORE, ok=(0, 1)),
        "`check`, nothing cached": check(root, cold=True),
        "`check` again": check(root, cold=False),
    }
    print(f"| {notes:,} notes | time | peak memory |\n|---|---|---|")
    for name, step in steps.items():
        print("| {} | {:.1f} s | {:.0f} MB |".format(name, *step()), flush=True)
    run(root, "memgit", "init")
    (root / ".memgit.yml").write_text("on_commit: [repair, flush]\n")
    print(
        "| a commit that adds a note, decay off | {:.1f} s | {:.0f} MB |".format(
            *note_commit(root)()
        )
    )


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--runs", type=int, default=9)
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
        print(f"{machine}, Python {platform.python_version()}, {git}\n")
        if options.once:
            largest(top, options.once)
        else:
            measure(top, options.runs, 10_000)


if __name__ == "__main__":
    main()
