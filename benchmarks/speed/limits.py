"""Run memgit on outsized input, under caps on memory and time.

    python -m benchmarks.speed.limits [SHAPE ...] [--size N] [--commands check,hook,...]

Each shape goes into an Aeon store's MEMORY.md and log, and a Claude Code store's index and note. It
prints CPU seconds and peak megabytes. The exit code is 1 if a command crashed or hit a cap.
"""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.repos import TODAY, Repo
from tests.stores import CLAUDE, CLAUDE_INDEX, aeon_store, claude_store

CPU_SECONDS, MEMORY_BYTES = 120, 2 << 30
CORE, LOG, NOTE = "memory/MEMORY.md", f"memory/logs/{TODAY}.md", f"{CLAUDE}/tides.md"


def each(count, text):
    return "".join(text.format(number) for number in range(count))


SHAPES = {
    "line": lambda n: "- Lesson: " + each(n // 2, "gauge {} is late, ") + "\n",
    "word": lambda n: "- Lesson: " + "a" * 10 * n + "\n",
    "spaces": lambda n: "- Lesson: a" + " " * 10 * n + "b\n",
    "digits": lambda n: "- Lesson: " + "1" * 10 * n + "\n",
    "brackets": lambda n: "- Lesson: " + "[" * n + "a" + "]" * n + "(" * n + "<" * n + "\n",
    "backticks": lambda n: "- Lesson: " + "`a" * n + "`" * n + "\n",
    "stars": lambda n: "- Lesson: " + "*a _" * n + "*" * n + "\n",
    "pipes": lambda n: "\n" + "|a" * n + "|\n" + "|-" * n + "|\n" + "|b" * n + "|\n",
    "nested": lambda n: "- " * n + "a\n",
    "deep": lambda n: "- " * 31 + "gauge " * 2 * n + "\n",
    "keys": lambda n: "---\nname: é\n" + each(n, "k{}: PR #1 x\n") + "---\n",
    "links": lambda n: "- Lesson: " + each(n // 2, "[a](n{0}.md) [[n{0}]] ") + "\n",
    "comments": lambda n: "- a " + each(n // 4, "[[n{}]] <!-- memgit-ignore: stale --> ") + "\n",
    "rows": lambda n: "\n| a | b |\n|-|-|\n| 1 | 2 |\n\n" + each(n // 4, "| [[n{}]] | x |\n"),
    "headings": lambda n: each(n // 4, "## Run {}\n"),
    "dense": lambda n: "- a\n" * 22 * n,
    "large": lambda n: each(n, "- Gauge {} answered the morning poll, and its level was close "
                               "to the published tide table.\n"),
}  # fmt: skip
COMMANDS = {
    "check": "check",
    "flush": "flush --dry-run",
    "decay": "decay --dry-run",
    "recall": "recall gauge",
    "merge": "merge-driver -- .git/base .git/ours .git/theirs memory/MEMORY.md",
    "hook": "hook pre-commit",
    "review": "review HEAD~",
}


def capped():
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))


def measure(repo, command):
    index = {"GIT_INDEX_FILE": ".git/index"} if command.startswith("hook") else {}
    with subprocess.Popen(
        [sys.executable, "-m", "memgit", *command.split()],
        cwd=repo.root,
        env=os.environ | index,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        preexec_fn=capped,
    ) as process:
        errors = process.stderr.read()
        _, status, usage = os.wait4(process.pid, 0)
    survived = os.WIFEXITED(status) and b"Traceback" not in errors
    cost = f"{usage.ru_utime + usage.ru_stime:.1f}s/{usage.ru_maxrss >> 10}"
    return survived, cost + " FAILED" * (not survived)


def prepare(repo, text):
    files = {**aeon_store(), **claude_store("tides"), LOG: f"# {TODAY}\n\n## import\n"}
    repo.commit(files)
    grown = {
        path: text + files[path] if text.startswith("---") else files[path] + text
        for path in (CORE, LOG, NOTE, CLAUDE_INDEX)
    }
    repo.stage(grown)
    sides = {"base": "", "ours": "\n- Ours.\n", "theirs": "\n- Theirs.\n"}
    repo.write({f".git/{side}": grown[CORE] + added for side, added in sides.items()})


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("shapes", nargs="*", metavar="SHAPE", help=", ".join(SHAPES))
    parser.add_argument("--size", type=int, default=100_000)
    parser.add_argument("--commands", default=",".join(COMMANDS))
    options = parser.parse_args()
    os.environ |= {"MEMGIT_TODAY": TODAY, "GIT_CONFIG_GLOBAL": os.devnull}
    failed = False
    for shape in options.shapes or SHAPES:
        with tempfile.TemporaryDirectory() as scratch:
            repo = Repo.create(Path(scratch, "repo"))
            repo.git("config", "user.name", "Test")
            repo.git("config", "user.email", "test@example.invalid")
            prepare(repo, SHAPES[shape](options.size))
            print(f"{shape:10}", end="")
            for name in options.commands.split(","):
                if name == "review":
                    repo.commit()
                survived, cost = measure(repo, COMMANDS[name])
                print(f"{name} {cost}", end="  ", flush=True)
                failed |= not survived
            print()
    return failed


if __name__ == "__main__":
    sys.exit(main())
