"""CPU time of the hooks in Claude Code, beside Python's start-up and a commit that adds a note.

    python -m benchmarks.speed.claude_hook [REPOSITORY ...] [--notes N] [--runs N]

Each REPOSITORY is a real one with memory in `.claude/memory`. It is cloned, and left as it is.
Exits 1 if an event that concerns no memory costs over three start-ups, or another over a commit.
"""

import argparse
import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
from functools import partial
from itertools import count
from pathlib import Path

from benchmarks.speed.commands import WRITER, repository, run
from benchmarks.speed.generated import CLAUDE_NOTES, write_notes

SERIAL = count()
INIT = ("memgit", "init", "--agent", "claude")


def cpu(root, *command, stdin="", says=False):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(
        command, cwd=root, input=stdin, capture_output=True, text=True, check=True
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if stdin and (done.stderr or bool(done.stdout) != says):
        sys.exit(f"Unexpected answer to {stdin}:\n{done.stdout}{done.stderr}")
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def conversation(root, cited):
    """One of each event, and of what they are measured against."""
    name = f"added-{next(SERIAL)}"
    hooks = json.loads((root / ".claude/settings.local.json").read_text())["hooks"]

    def hook(event, tool="", path="", says=False, **fields):
        fields |= {"tool_name": tool, "tool_input": {"file_path": str(root / path)}}
        data = json.dumps({"hook_event_name": event, "session_id": name, **fields})
        return cpu(root, "sh", "-c", hooks[event][0]["hooks"][0]["command"], stdin=data, says=says)

    def commit(path, text, message):
        (root / path).write_text(text)
        cpu(root, "git", "add", "--all")
        return cpu(root, "git", "commit", "--quiet", "--message", message)

    times = {"start-up": cpu(root, sys.executable, "-c", "pass")}
    times["commit"] = commit(f"{CLAUDE_NOTES}/{name}.md", WRITER.note(name, name)[1], "Add a note")
    times["start"] = hook("SessionStart", says=True)
    times["start, nothing changed"] = hook("SessionStart", says=True)
    times["idle read"] = hook("PostToolUse", "Read", "app/plain.py")
    times["idle edit"] = hook("PostToolUse", "Edit", "app/plain.py")
    times["idle stop"] = hook("Stop")
    times["read of a cited file"] = hook("PostToolUse", "Read", cited, says=True)
    path = f"{CLAUDE_NOTES}/{name}-more.md"
    (root / path).write_text(WRITER.note(f"{name}-more", name)[1])
    times["write to memory"] = hook("PostToolUse", "Write", path, says=True)
    (root / path).unlink()
    commit("app/plain.py", f"# {name}\n", "Add retries to the feed")
    times["stop after work"] = hook("Stop", says=True)
    times["start after work"] = hook("SessionStart", says=True)
    return times


def fill(notes, root):
    write_notes(root, notes)
    (root / "app").mkdir()
    (root / "app/cited.py").touch()
    with (root / CLAUDE_NOTES / "MEMORY.md").open("a") as index:
        index.write("- [Gone](gone.md) — `app/cited.py` counts in metres\n")


def cloned(source, root):
    run(None, "git", "clone", "-q", str(source), str(root))
    run(root, "git", "config", "gc.auto", "0")
    run(root, *INIT)
    (root / "app").mkdir(exist_ok=True)
    return root


def most_cited(root):
    """The file of code whose path stands in memory most often."""
    memory = "".join(note.read_text() for note in (root / CLAUDE_NOTES).glob("*.md"))
    files = subprocess.check_output(["git", "ls-files", "-z"], cwd=root, text=True).split("\0")
    return max((file for file in files if "/" in file and file[-3:] != ".md"), key=memory.count)


def misses(title, root, rounds):
    """Print each event's cost, and say whether any is over its target."""
    cited = most_cited(root)
    runs = [conversation(root, cited) for _ in range(rounds + 1)][1:]
    times = {name: statistics.median(each[name] for each in runs) for name in runs[0]}
    units = {name: times.pop(name) for name in ("start-up", "commit")}
    print(title, *(f"{name} {seconds * 1000:.0f} ms" for name, seconds in units.items()), sep=", ")
    missed = False
    for name, seconds in times.items():
        unit, target = ("start-up", 3) if name.startswith("idle") else ("commit", 1)
        missed |= (ratio := seconds / units[unit]) > target
        print(f"{name:<24}{seconds * 1000:>5.0f} ms  {ratio:.2f} × {unit}, target {target}")
    return missed


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("repositories", nargs="*", type=Path, metavar="REPOSITORY")
    parser.add_argument("--notes", type=int, default=100)
    parser.add_argument("--runs", type=int, default=9)
    options = parser.parse_args()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    with tempfile.TemporaryDirectory() as home:
        os.environ["HOME"] = home
        Path(home, ".gitconfig").write_text("[user]\nname = Test\nemail = test@example.invalid\n")
        root = repository(Path(home, "project"), partial(fill, options.notes), *INIT)
        missed = misses(f"{options.notes} generated notes", root, options.runs)
        for source in options.repositories:
            root = cloned(source, Path(home, f"real-{next(SERIAL)}"))
            missed |= misses(source.name, root, options.runs)
    sys.exit(missed)


if __name__ == "__main__":
    main()
