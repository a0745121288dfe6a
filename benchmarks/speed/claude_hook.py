"""CPU time of the hooks in Claude Code, beside Python's start-up and a commit that adds a note.

    python -m benchmarks.speed.claude_hook [--notes N] [--runs N]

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
from itertools import count
from pathlib import Path

from benchmarks.speed.commands import WRITER, repository
from benchmarks.speed.generated import CLAUDE_NOTES, write_notes

SERIAL = count()


def cpu(root, *command, stdin="", says=False):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(
        command, cwd=root, input=stdin, capture_output=True, text=True, check=True
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if stdin and (done.stderr or bool(done.stdout) != says):
        sys.exit(f"Unexpected answer to {stdin}:\n{done.stdout}{done.stderr}")
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def conversation(root):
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
    times["read of a cited file"] = hook("PostToolUse", "Read", "app/cited.py", says=True)
    path = f"{CLAUDE_NOTES}/{name}-more.md"
    (root / path).write_text(WRITER.note(f"{name}-more", name)[1])
    times["write to memory"] = hook("PostToolUse", "Write", path, says=True)
    (root / path).unlink()
    commit("app/plain.py", f"# {name}\n", "Add retries to the feed")
    times["stop after work"] = hook("Stop", says=True)
    return times


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--notes", type=int, default=100)
    parser.add_argument("--runs", type=int, default=9)
    options = parser.parse_args()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"

    def fill(root):
        write_notes(root, options.notes)
        (root / "app").mkdir()
        (root / "app/cited.py").touch()
        with (root / CLAUDE_NOTES / "MEMORY.md").open("a") as index:
            index.write("- [Gone](gone.md) — `app/cited.py` counts in metres\n")

    with tempfile.TemporaryDirectory() as home:
        os.environ["HOME"] = home
        Path(home, ".gitconfig").write_text("[user]\nname = Test\nemail = test@example.invalid\n")
        root = repository(Path(home, "project"), fill, "memgit", "init", "--agent", "claude")
        runs = [conversation(root) for _ in range(options.runs + 1)][1:]
    times = {name: statistics.median(run[name] for run in runs) for name in runs[0]}
    units = {name: times.pop(name) for name in ("start-up", "commit")}
    print(", ".join(f"{name} {seconds * 1000:.0f} ms" for name, seconds in units.items()))
    missed = False
    for name, seconds in times.items():
        unit, target = ("start-up", 3) if name.startswith("idle") else ("commit", 1)
        missed |= (ratio := seconds / units[unit]) > target
        print(f"{name:<24}{seconds * 1000:>5.0f} ms  {ratio:.2f} × {unit}, target {target}")
    sys.exit(missed)


if __name__ == "__main__":
    main()
