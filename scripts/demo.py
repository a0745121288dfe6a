"""Show memgit at work on a scratch copy of sample-repo/, through real commits.

    python scripts/demo.py [FOLDER]

The copy goes to FOLDER, which must not exist, or else to a temporary folder.
"""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from datetime import date
from pathlib import Path

SAMPLE = Path(__file__).resolve().parent.parent / "sample-repo"
SAMPLE_TODAY = date(2026, 3, 18)
TODAY = date.fromisoformat(os.environ.get("MEMGIT_TODAY") or str(date.today()))


def shifted(text):
    """The sample's dates, moved so that its today is ours."""

    def moved(year, month, day):
        return date(int(year), int(month), int(day)) + (TODAY - SAMPLE_TODAY)

    text = re.sub(r"(\d{4})-(\d\d)-(\d\d)", lambda found: str(moved(*found.groups())), text)
    text = re.sub(r"\d{4}/\d\d/((\d{4})-(\d\d))", r"\2/\3/\1", text)
    return re.sub(r"March (\d\d), (\d{4})", lambda m: f"{moved(m[2], 3, m[1]):%B %d, %Y}", text)


class Demo:
    def __init__(self, root):
        self.root = root
        self.env = {k: v for k, v in os.environ.items() if not k.startswith(("GIT_", "MEMGIT_"))}
        self.env |= {
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            "MEMGIT_TODAY": str(TODAY),
            "GIT_CONFIG_GLOBAL": os.devnull,
            "GIT_CONFIG_NOSYSTEM": "1",
            "GIT_PAGER": "cat",
        }

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8") as file:
            file.write(text)

    def add(self, name, text):
        """Append to a file and stage it, as an agent would."""
        print(f"{name} gains:")
        print("".join(f"    {line}\n" for line in text.strip().splitlines()))
        self.write(name, text)
        self.run("git add --all", shown=False)

    def run(self, command, *, code=0, shown=True):
        done = subprocess.run(
            shlex.split(command),
            cwd=self.root,
            env=self.env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        if shown or done.returncode != code:
            print(f"$ {command}\n{done.stdout}")
        if done.returncode != code:
            sys.exit(f"The demo expected exit code {code}, not {done.returncode}.")
        return done.stdout


def adopt(demo):
    """A project with four agents' memory adopts memgit"""
    for path in SAMPLE.rglob("*"):
        if path.suffix in (".md", ".py", ".yml"):
            name = shifted(path.relative_to(SAMPLE).as_posix())
            demo.write(name, shifted(path.read_text(encoding="utf-8")))
    for command in (
        "git init --initial-branch=main",
        "git config user.name Maintainer",
        "git config user.email maintainer@example.invalid",
        "git add --all",
        "git commit -m 'Start Slackwater'",
    ):
        demo.run(command, shown=False)
    demo.run("memgit init")
    demo.run("git add --all", shown=False)
    # The config touches every store, so the hook would decay here, before its turn.
    demo.run("git commit --no-verify -m 'Adopt memgit'", shown=False)


def repaired(demo):
    """Repaired: a note with no index row, and a description that YAML would cut short"""
    demo.add(
        ".claude/memory/feed-length.md",
        "---\nname: feed-length\ndescription: PR #36 capped calendar feeds at 60 days\n"
        "type: project\n---\n\nLonger feeds made phones give up on syncing.\n",
    )
    demo.run("git commit --quiet -m 'Note the feed length'")


def flushed(demo):
    """Flushed and decayed: a day's log with a changed fact, a lesson and a new skill"""
    demo.add(
        f"memory/logs/{TODAY}.md",
        f"# {TODAY}\n\n### gauge-check\n- Harbours served: 42\n"
        "- Lesson: The North Mole gauge sends centimetres, not metres.\n- GAUGE_CHECK_OK\n"
        "\n### Feature Built — fog-notice\n- Summary: adds visibility to the feeds\n- PR: #37\n",
    )
    demo.run("git commit --quiet -m 'Log the gauge check'")
    demo.run("git show --format= --unified=0 -- memory/MEMORY.md")


def blocked(demo):
    """Blocked: a credential in a topic file"""
    token = "ghp" + "_" + "Zq8Lm2Xw7Rt4Vb9Nc3Kd6Hf1Js5Pg0YaEuTo"
    print("memory/topics/gauges.md gains a line with a made-up GitHub token.\n")
    demo.write("memory/topics/gauges.md", f"\n## Access\n- The loggers push with {token}\n")
    demo.run("git commit --quiet --all -m 'Note how the loggers push'", code=1)
    demo.run("git restore memory/topics/gauges.md", shown=False)


def recapped(demo):
    """Proposed: a merged branch gets a recap, which waits to be accepted"""
    demo.run("git switch --create stuck-gauges", shown=False)
    demo.write(
        "slackwater/gauges.py", "\n\ndef is_stuck(levels):\n    return len(set(levels)) == 1\n"
    )
    demo.run(
        "git commit --all -m 'Detect a stuck gauge' -m 'The Gull Quay float jammed for a day.'"
        " -m 'Learned: A jammed float repeats its last level instead of going offline.'",
        shown=False,
    )
    demo.write("tests/test_gauges.py", "from slackwater.gauges import is_stuck\n")
    demo.write("tests/test_gauges.py", "\n\ndef test_stuck():\n    assert is_stuck([2.1, 2.1])\n")
    demo.run("git add --all", shown=False)
    demo.run("git commit -m 'Test the stuck gauge check'", shown=False)
    demo.run("git switch main", shown=False)
    demo.run("git merge --quiet --no-ff --no-edit stuck-gauges")
    waiting = json.loads(demo.run("memgit proposal list --format json", shown=False))["proposals"]
    recap = next(proposal["id"] for proposal in waiting if proposal["kind"] == "recap")
    demo.run(f"memgit proposal show {recap}")
    demo.run(f"memgit proposal accept {recap}")


def reviewed(demo):
    """Reviewed: what a branch does to memory, entry by entry"""
    demo.run("git switch --create faster-polling", shown=False)
    demo.add(
        f"memory/logs/{TODAY}.md",
        "\n### gauge-check\n- Gauge polling interval: 5 minutes\n"
        "- Lesson: The national feed bans a client that sends requests in parallel.\n",
    )
    demo.run("git commit --quiet -m 'Poll the gauges more often'")
    demo.run("memgit review main")


def written(demo):
    """Written: a brief, an invention refused, an edit landed. The writer is scripted: no model"""
    log, said = f"memory/logs/{TODAY}.md", "The Gull Quay gauge read 12 cm high after the dredging."
    demo.add(log, f"\n### datum-survey\n- {said}\n")
    demo.run("git commit --quiet -m 'Log the datum survey'", shown=False)
    demo.run("memgit brief flush --topic dredging")
    edit = {"op": "add", "path": "memory/MEMORY.md", "section": "Lessons Learned"}
    edit["cite"] = [{"source": log, "quote": said}]
    for name, centimetres in (("invented", 21), ("faithful", 12)):
        edit["text"] = f"Dredging made the Gull Quay gauge read {centimetres} cm high."
        demo.write(f".git/{name}.json", json.dumps({"task": "flush", "edits": [edit]}))
        print(f"The scripted writer's {name} answer adds: {edit['text']}")
    print()
    demo.run("memgit apply .git/invented.json", code=1)
    demo.run("memgit flush --topic dredging --with 'cat .git/faithful.json' --commit")


def show(root):
    demo = Demo(root)
    steps = (adopt, repaired, flushed, blocked, recapped, reviewed, written)
    for number, step in enumerate(steps, 1):
        print(f"== {number}. {step.__doc__}\n", flush=True)
        step(demo)


if __name__ == "__main__":
    if len(sys.argv) > 1:
        if Path(sys.argv[1]).exists():
            sys.exit(f"{sys.argv[1]} exists. Name a new folder.")
        show(Path(sys.argv[1]))
    else:
        with tempfile.TemporaryDirectory() as scratch:
            show(Path(scratch, "slackwater"))
        print("To look around afterwards, give a folder: .venv/bin/python scripts/demo.py FOLDER")
