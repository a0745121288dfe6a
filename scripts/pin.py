"""Show that a refactoring changes no behaviour: record it before and after, and compare.

    python scripts/pin.py record before.json --memgit OLD/bin/memgit [--corpus DIR]
    python scripts/pin.py record after.json [--corpus DIR]
    python scripts/pin.py compare before.json after.json

A recording holds each step's exit code, output, refs and changed files. The steps run every
command and hook that needs no network on a copy of sample-repo/, and a shorter list on each
folder in DIR.
"""

import argparse
import difflib
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

SAMPLE = Path(__file__).resolve().parent.parent / "sample-repo"
SAMPLE_TODAY = "2026-03-18"
CORPUS_TODAY = "2026-10-01"
LOG = """# 2026-03-18

### gauge-check
- Harbours served: 42
- Lesson: The national feed bans a client that sends requests in parallel.
"""
NOTE = "---\nname: feed-length\ndescription: PR #36 capped feeds\ntype: project\n---\n\nAt 60.\n"
WORK = """Retry a gauge that times out

Root cause: the feed drops idle connections after 30 seconds.
Lesson: Always reconnect before polling a gauge."""
SESSIONS = ".gaai/project/contexts/memory/sessions"
SESSION = "# Session {0}\n\n- Decision: poll gauge {0} every hour.\n" + "- Read on.\n" * 60
GAAI = "--store .gaai/project/contexts/memory"


class Recorder:
    """A scratch repository in which the same steps always make the same commits."""

    def __init__(self, source, top, program, today):
        self.top, self.steps = top.resolve(), {}
        self.root = shutil.copytree(source, self.top / "repo", copy_function=shutil.copyfile)
        for folder in (self.root, *filter(Path.is_dir, self.root.rglob("*"))):
            folder.chmod(0o755)
        self._program = program
        self._env = {
            "PATH": f"{program.parent}{os.pathsep}{os.environ['PATH']}",
            "HOME": str(self.top),
            "LC_ALL": "C.UTF-8",
            "TZ": "UTC",
            "MEMGIT_TODAY": today,
            "GIT_CONFIG_NOSYSTEM": "1",
            "GITHUB_EVENT_PATH": str(self.top / "event.json"),
            "GIT_EDITOR": "sed -i.old -e s/Always/Do/",
        }
        for role in ("AUTHOR", "COMMITTER"):
            self._env |= {
                f"GIT_{role}_NAME": "Pin",
                f"GIT_{role}_EMAIL": "pin@example.invalid",
                f"GIT_{role}_DATE": f"{today}T12:00:00Z",
            }
        self._files = self._read_files()
        self.git("init -q -b main", "add -A", "commit -q -m Start", "tag start")

    def _run(self, command):
        return subprocess.run(
            command,
            cwd=self.root,
            env=self._env,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="backslashreplace",
            check=False,
        )

    def git(self, *commands):
        for command in commands:
            done = self._run(["git", *shlex.split(command)])
            done.check_returncode()
        return done.stdout

    def add(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        with (self.root / name).open("a", encoding="utf-8") as file:
            file.write(text)
        self.git("add -A")

    def json(self, *commands):
        self.step(*(f"memgit {command} --format json" for command in commands))

    def step(self, *commands):
        for command in commands:
            program, *arguments = shlex.split(command)
            done = self._run([self._program if program == "memgit" else program, *arguments])
            before, self._files = self._files, self._read_files()
            self.steps[f"{len(self.steps) + 1:02} {command}"] = {
                "exit": done.returncode,
                "stdout": self._lines(done.stdout),
                "stderr": self._lines(done.stderr),
                "status": self._lines(self.git("status --porcelain")),
                "refs": self._lines(self.git("log --all --format='%D: %s' --topo-order")),
                "files": {
                    name: self._lines(self._files[name]) if name in self._files else None
                    for name in sorted(before.keys() | self._files.keys())
                    if before.get(name) != self._files.get(name)
                },
            }

    def _read_files(self):
        names = ((path, path.relative_to(self.root)) for path in self.root.rglob("*"))
        return {
            name.as_posix(): path.read_bytes().decode(errors="backslashreplace")
            for path, name in names
            if name.parts[0] != ".git" and path.is_file()
        }

    def _lines(self, text):
        """Without the scratch folder, the time of day, and the commit ids that follow from it."""
        text = text.replace(str(self.top), "TOP").replace(str(self._program.parent), "BIN")
        text = re.sub(r"(?<![\w:])\d\d:\d\d(?![\d:])", "HH:MM", text)
        return re.sub(r"(?<![\w-])(?:[\da-f]{40}|[\da-f]{10}|[\da-f]{7})\b", "ID", text).split("\n")


def reading(repo):
    repo.json("check", "status", "recall feed gauge", "why harbours", "rule secret", "restore")
    repo.step("memgit check --format sarif", "memgit status", "memgit recall feed --budget 60")
    repo.json("why no such words", "rule secrets", "flush --dry-run --commit")


def passes(repo):
    for day in range(1, 13):
        repo.add(f"{SESSIONS}/2026-03-{day:02}-poll.md", SESSION.format(day))
    repo.add("memory/logs/2026-03-18.md", LOG)
    repo.git("commit -q -m Work")
    repo.step("memgit flush --dry-run")
    repo.json("flush --yes", "decay --yes", "promote --run-now --yes")
    repo.git("commit -q --allow-empty -m Passes")
    repo.json(f"summarize sessions --dry-run {GAAI}", f"refresh --yes --commit {GAAI}", "restore")
    repo.step("memgit restore --print sessions/2026-03-01-poll.md")
    repo.json("restore sessions/2026-03-02-poll.md", "review start")
    commits = {"base": {"sha": "start"}, "head": {"sha": "main"}}
    (repo.top / "event.json").write_text(json.dumps({"pull_request": commits}))
    repo.step("memgit review start --format markdown", "memgit github review --no-comment")


def hooks(repo):
    repo.json("init")
    repo.git("add -A", "commit -q --no-verify -m Adopt", "switch -q -c retries")
    repo.add(".claude/memory/feed-length.md", NOTE)
    repo.add("memory/logs/2026-03-18.md", LOG)
    repo.step("git commit -q -m Remember")
    repo.add("slackwater/gauges.py", "RETRIES = 3\n" * 40)
    repo.git(f"commit -q -m '{WORK}'", "switch -q main")
    repo.add("memory/MEMORY.md", "- The office closes at noon.\n")
    repo.git("commit -q --no-verify -m Office")
    repo.step("git merge -q --no-ff --no-edit retries")
    repo.add("memory/MEMORY.md", "<<<<<<< HEAD\n- One.\n=======\n- Two.\n>>>>>>> other\n")
    repo.step("git commit -q -m Conflict")
    repo.json("check --staged", "proposal list", "uninstall")


def proposals(repo):
    repo.add(".claude/memory/feed-length.md", NOTE)
    repo.json("check --fix")
    repo.add("memory/logs/2026-03-18.md", LOG)
    repo.git("commit -q -m Log")
    repo.json("flush --propose", "proposal show", "proposal accept --yes")
    repo.json("decay --propose", "proposal reject")
    repo.git("switch -q -c retries")
    repo.add("slackwater/gauges.py", "RETRIES = 3\n" * 40)
    repo.git(f"commit -q -m '{WORK}'")
    repo.json("recap Retries --store memory", "proposal edit")
    repo.step("memgit proposal list", "memgit proposal accept --branch recap")


def real_store(repo):
    repo.json("check", "status", "recall deploy test error", "check --fix")
    repo.git("add -A", "commit -q --allow-empty -m Fix")
    repo.json(*(f"{name} --yes --commit" for name in ("flush", "decay", "promote", "refresh")))
    repo.json("review start")


def record(program, corpus):
    runs = {
        run.__name__: (run, SAMPLE, SAMPLE_TODAY) for run in (reading, passes, hooks, proposals)
    }
    for folder in sorted(corpus.glob("[!_.]*/")) if corpus else ():
        if folder.is_dir():
            runs[f"corpus/{folder.name}"] = (real_store, folder, CORPUS_TODAY)

    def steps_of(run, source, today):
        with tempfile.TemporaryDirectory() as top:
            repo = Recorder(source, Path(top), program, today)
            run(repo)
            return repo.steps

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        recorded = zip(runs, pool.map(steps_of, *zip(*runs.values(), strict=True)), strict=True)
        return {f"{name} {key}": step for name, steps in recorded for key, step in steps.items()}


def differences(before, after):
    """A diff for each step that the two recordings do not share."""
    for name in before | after:
        old, new = (
            json.dumps(steps.get(name), indent=1, ensure_ascii=False).split("\n")
            for steps in (before, after)
        )
        if old != new:
            yield "\n".join(difflib.unified_diff(old, new, name, name, lineterm=""))


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    actions = parser.add_subparsers(dest="action", required=True)
    recording = actions.add_parser("record")
    recording.add_argument("file", type=Path)
    recording.add_argument("--memgit", default=str(Path(sys.executable).with_name("memgit")))
    recording.add_argument("--corpus", type=Path)
    actions.add_parser("compare").add_argument("files", type=Path, nargs=2)
    given = parser.parse_args()
    if given.action == "compare":
        before, after = (json.loads(file.read_bytes()) for file in given.files)
        found = list(differences(before, after))
        print(*found, f"{len(found)} of {len(before | after)} steps differ.", sep="\n\n")
        return int(bool(found))
    if not (program := shutil.which(given.memgit)):
        parser.error(f"{given.memgit} is not a program.")
    if given.corpus and not given.corpus.is_dir():
        parser.error(f"{given.corpus} is not a folder.")
    steps = record(Path(program).absolute(), given.corpus)
    given.file.write_text(json.dumps(steps, indent=1))
    print(f"Recorded {len(steps)} steps.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
