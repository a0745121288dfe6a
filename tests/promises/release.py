"""What a release offers and what it stores, read from whichever memgit is installed.

To record a release, install it with `pip install -e`, and run `python -m tests.promises.release`
in its folder. A recording is never edited or made again.
"""

import inspect
import json
import os
import shutil
import sys
import tempfile
from pathlib import Path

import click
import yaml

import memgit.judge
from memgit.cli.main import cli
from memgit.store.config import Config
from tests.repos import Repo

TODAY = "2026-03-18"
GAAI = ".gaai/project/contexts/memory"
LESSON = "Always reconnect before polling a gauge."
SESSION = "# Session {0}\r\n\r\n- Decision: poll gauge {0} hourly.\r\n" + "- Read on.\r\n" * 80
NOTES = "# Gauge outage\n\nLearned: the feed gives heights in centimetres\n"
CONFIG = """
ignore: [examples]
rules: {index-orphan: error}
overrides:
  - paths: ["memory/issues/*"]
    rules: {frontmatter-cut: warning}
block_on: [secret, memory-loss]
"""
ORPHAN = "---\nname: orphan\ndescription: In no index\ntype: project\n---\n\nSo it is.\n"
COMMANDS = (
    "check",
    "check --since HEAD",
    "status",
    "recall gauge",
    "rule",
    "rule no-such-rule",
    "why memory/MEMORY.md:6",
    "why words that nobody wrote",
    "review HEAD~1",
    "restore",
    "flush --dry-run",
    "flush --dry-run --commit",
    "decay --dry-run",
    "promote --dry-run",
    "refresh --dry-run",
    "summarize --dry-run",
    "recap --dry-run",
    "proposal list",
    "proposal show {recap}",
    "proposal accept {recap}",
    "proposal reject {flush}",
    "init",
    "uninstall",
)


def options_of(command, name="memgit"):
    """Each way to call it: a command, then a flag or an argument, then a value to choose."""
    yield name
    context = click.Context(command)
    positions = [each for each in command.params if isinstance(each, click.Argument)]
    for each in command.params:
        is_argument = each in positions
        for flag in [f"<{positions.index(each)}>"] if is_argument else each.opts:
            yield f"{name} {flag}"
            yield from (f"{name} {flag} {choice}" for choice in getattr(each.type, "choices", ()))
        yield from (f"{name} {flag}" for flag in each.secondary_opts)
    for child in command.list_commands(context) if isinstance(command, click.Group) else ():
        yield from options_of(command.get_command(context, child), f"{name} {child}")


def declared():
    project = Path(memgit.__file__).parent.parent
    hooks = yaml.safe_load((project / ".pre-commit-hooks.yaml").read_text())
    public = {name: getattr(memgit.judge, name) for name in memgit.judge.__all__}
    return {
        "options": list(options_of(cli)),
        "hook ids": [hook["id"] for hook in hooks],
        "config keys": [name.replace("__", ".") for name in Config.__annotations__],
        "parameters": [
            f"{name} {position} {parameter}"
            for name, function in public.items()
            for position, parameter in enumerate(inspect.signature(function).parameters)
        ],
    }


def keys_of(value, prefix=""):
    if isinstance(value, list):
        return {key for item in value for key in keys_of(item, prefix)}
    if not isinstance(value, dict):
        return set()
    inner = (keys_of(item, f"{prefix}{key}.") for key, item in value.items())
    return {prefix + key for key in value}.union(*inner)


def answers_in(repo):
    """Each command's exit code and JSON keys, in a repository that `unpack` made."""
    ids = {each["kind"]: each["id"] for each in repo.json("proposal", "list")["proposals"]}
    repo.write({".claude/memory/orphan.md": ORPHAN})
    found = {}
    for command in COMMANDS:
        done = repo.memgit(*command.format(**ids).split(), "--format", "json", code=None)
        found[command] = {"exit": done.returncode, "keys": sorted(keys_of(json.loads(done.stdout)))}
    return found


def unpack(recording, repo):
    """The stored repository, commit for commit."""
    stored = json.loads((recording / "stored.json").read_text())
    repo.git("fast-import", "--quiet", stdin=stored["history"])
    for ref, text in stored["blobs"].items():
        repo.git("update-ref", ref, repo.git("hash-object", "-w", "--stdin", stdin=text).strip())
    repo.git("reset", "--quiet", "--hard", "main")
    return repo


def live_in(repo):
    """Have memgit write a config, an archive, both kinds of mark and three proposals."""
    shutil.copytree(Path(__file__).parents[2] / "sample-repo", repo.root, dirs_exist_ok=True)
    repo.write({f"{GAAI}/sessions/2026-03-0{n}-poll.md": SESSION.format(n) for n in range(1, 8)})
    repo.memgit("init")
    repo.append(".memgit.yml", CONFIG)
    repo.git("add", "--all")
    repo.commit(None, "Start")
    # Only the audit notes are kept of these two, so that nothing but a mark tells of them.
    repo.memgit("flush")
    repo.memgit("promote", "--run-now")
    repo.git("reset", "--quiet")
    repo.git("add", "memory/logs", "07-logs/log")
    repo.git("checkout", "--", ".")
    repo.git("clean", "--force", "--quiet")
    repo.memgit("refresh", "--yes")
    repo.append(f"memory/logs/{TODAY}.md", f"\n## notes\n- Lesson: {LESSON}\n")
    repo.git("add", "--all")
    repo.commit(None, "Work")
    repo.memgit("decay", "--propose")
    repo.memgit("proposal", "reject")
    repo.memgit("flush", "--propose")
    repo.memgit("recap", "--notes", "-", "--range", "HEAD", "--store", "memory", stdin=NOTES)


def record(recording, scratch):
    repo = Repo.create(scratch / "lived", "--initial-branch=main")
    live_in(repo)
    refs = repo.git("for-each-ref", "--format=%(refname)", "refs/memgit/rejected").split()
    # Written to a file, because reading git's output as text would change its line endings.
    repo.run("sh", "-c", "git fast-export main --glob=refs/memgit/proposals > ../history")
    stored = {
        "history": (scratch / "history").read_bytes().decode(),
        "blobs": {ref: repo.git("cat-file", "blob", ref) for ref in refs},
    }
    (recording / "stored.json").write_text(json.dumps(stored, indent=1) + "\n")
    copy = unpack(recording, Repo.create(scratch / "copy", "--initial-branch=main"))
    rules = [rule["name"] for rule in copy.json("rule")["rules"]]
    interface = {"declared": declared(), "rules": rules, "commands": answers_in(copy)}
    (recording / "interface.json").write_text(json.dumps(interface, indent=1) + "\n")


if __name__ == "__main__":
    os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    os.environ.update(MEMGIT_TODAY=TODAY, MEMGIT_SKIP="1", GIT_CONFIG_GLOBAL=os.devnull)
    for role in ("AUTHOR", "COMMITTER"):
        os.environ[f"GIT_{role}_NAME"] = "Test"
        os.environ[f"GIT_{role}_EMAIL"] = "test@example.invalid"
        os.environ[f"GIT_{role}_DATE"] = f"{TODAY}T12:00:00Z"
    folder = Path(__file__).parent / memgit.__version__
    folder.mkdir()
    with tempfile.TemporaryDirectory() as top:
        record(folder, Path(top))
