"""Kill each writing command at every write, and fill the disk under it, then run it again.

    python -m benchmarks.accuracy.interruptions [NAME ...] [--disk FOLDER]

It prints what then differs from an undisturbed run, and exits with 1 if anything does. With --disk,
an empty folder on a small file system of its own, that disk is really filled instead, a page
further each time.
"""

import argparse
import importlib
import json
import os
import pkgutil
import shutil
import sys
import tempfile
from pathlib import Path

import memgit
from tests.interrupting import FAULTS, differences, run, state
from tests.refresh.stores import PLAIN, sessions
from tests.repos import Repo
from tests.stores import claude_note

SAMPLE = Path(__file__).resolve().parents[2] / "sample-repo"
LOG = "memory/logs/2026-03-18.md"
LOGGED = "# 2026-03-18\n\n### gauge-check\n- Lesson: The North Mole gauge sends centimetres.\n"
UNLISTED = {".claude/memory/feeds.md": claude_note("feeds", "PR #36 capped the feeds")}


def sample(*folders):
    paths = (path for path in SAMPLE.rglob("*") if path.is_file())
    files = {path.relative_to(SAMPLE).as_posix(): path.read_bytes() for path in paths}
    return {name: data for name, data in files.items() if name.startswith(folders)}


def logged(repo):
    repo.commit({**sample("memory"), LOG: LOGGED})
    repo.append(LOG, "- An uncommitted line.\n")


def answered(repo):
    logged(repo)
    said, core = "The North Mole gauge sends centimetres.", "memory/MEMORY.md"
    cite = [{"source": LOG, "quote": said}]
    edits = [
        {"op": "add", "path": core, "section": "Lessons Learned", "text": said, "cite": cite},
        {"op": "write", "path": "memory/topics/north-mole.md", "text": said, "cite": cite},
    ]
    repo.write({".git/answer.json": json.dumps({"task": "flush", "edits": edits})})


def overgrown(repo):
    files, core = sample("memory"), "memory/MEMORY.md"
    row = b"| oldest | 2025-11-01 | PR #1 |\n"
    files[core] = files[core].replace(b"| heartbeat |", row + b"| heartbeat |")
    repo.commit(files)
    repo.append(core, "- An uncommitted line.\n")


def proposed(repo):
    overgrown(repo)
    repo.memgit("decay", "--propose")


def hooked(repo):
    repo.adopt({**sample("memory", ".claude"), LOG: "# 2026-03-18\n"})
    repo.stage({LOG: LOGGED, **UNLISTED})
    index = ".claude/memory/MEMORY.md"
    repo.write({index: "An unstaged line.\n\n" + repo.read(index)})


def unadopted(repo):
    repo.commit({**sample("memory"), ".gitattributes": "*.png binary\n"})
    repo.write({".git/hooks/pre-commit": "#!/bin/sh\necho mine\n"})
    (repo.root / ".git/hooks/pre-commit").chmod(0o755)


CASES = {
    "flush": (logged, "flush"),
    "flush-commit": (logged, "flush --commit"),
    "apply": (answered, "apply .git/answer.json"),
    "apply-commit": (answered, "apply .git/answer.json --commit"),
    "decay": (overgrown, "decay"),
    "decay-commit": (overgrown, "decay --commit"),
    "promote": (lambda repo: repo.commit(sample("0", "onebrain")), "promote --run-now --yes"),
    "refresh": (lambda repo: repo.commit(PLAIN.files(extra=sessions())), "refresh"),
    "fix": (lambda repo: repo.commit(sample(".claude") | UNLISTED), "check --fix"),
    "init": (unadopted, "init"),
    "accept": (proposed, "proposal accept"),
    "hook": (hooked, "git commit -m Log"),
    "hook-all": (hooked, "git commit --all -m Log"),
}


def on_a_full_disk(template, command, disk):
    copy, ballast = Repo(disk / "copy"), disk / "ballast"
    wanted = None
    for pages in (None, *range(1000)):
        shutil.rmtree(copy.root, ignore_errors=True)
        shutil.copytree(template.root, copy.root)
        if pages is not None:
            ballast.write_bytes(bytes(shutil.disk_usage(disk).free - pages * 4096))
        run(copy, command)
        ballast.unlink(missing_ok=True)
        wanted = wanted or state(copy)
        if pages is not None:
            if state(copy) == wanted:
                break
            run(copy, command)
            found = state(copy)
            yield pages, sorted(n for n in found | wanted if found.get(n) != wanted.get(n))
    shutil.rmtree(copy.root)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(CASES))
    parser.add_argument("--disk", type=Path)
    options = parser.parse_args()
    for module in pkgutil.walk_packages(memgit.__path__, "memgit."):  # once, for every fork
        importlib.import_module(module.name)
    os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    os.environ |= {"MEMGIT_TODAY": "2026-03-18", "GIT_CONFIG_GLOBAL": os.devnull}
    failed = False
    for name in options.names or CASES:
        prepare, command = CASES[name]
        with tempfile.TemporaryDirectory() as scratch:
            repo = Repo.create(Path(scratch, "repo"), "--template=", "--initial-branch=main")
            repo.git("config", "user.name", "Test")
            repo.git("config", "user.email", "test@example.invalid")
            prepare(repo)
            for fault in ["disk"] if options.disk else FAULTS:
                if options.disk:
                    results = dict(on_a_full_disk(repo, command.split(), options.disk))
                else:
                    results = dict(differences(repo, command.split(), fault))
                wrong = {step: names for step, names in results.items() if names}
                print(f"{name:14}{fault:6}{len(results):3} stops  {wrong or 'same'}", flush=True)
                failed |= bool(wrong) or not results
    return failed


if __name__ == "__main__":
    sys.exit(main())
