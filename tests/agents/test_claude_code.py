"""The real Claude Code, in a scratch home, with a scripted stand-in for its model.

The stand-in is run as `STAND_IN SCRIPT OUT ARGUMENTS…`. It gives `claude -p` an empty environment
and the home OUT/home, and keeps what the model was sent in turn N as OUT/reqN.json.
"""

import json
import os
import re
import shutil
from pathlib import Path

import pytest

from tests.agents.auto import TOKEN, auto_memory
from tests.repos import Repo
from tests.stores import CLAUDE, CLAUDE_INDEX, claude_note, claude_store

STAND_IN = os.environ.get("MEMGIT_STAND_IN")
CHECKOUT = Path(__file__).parents[2]
OPENING = "memgit: this project's memory needs attention"
pytestmark = pytest.mark.skipif(
    not (shutil.which("claude") and STAND_IN),
    reason="needs `claude` on PATH, and MEMGIT_STAND_IN to name a stand-in for its model",
)


class Claude:
    def __init__(self, repo, out):
        self.repo, self.out, self.home = repo, out, out / "home"
        self.home.mkdir(parents=True)
        shutil.copy(Path.home() / ".gitconfig", self.home)

    def plugin(self, *arguments):
        bare = ("env", "-i", f"PATH={os.environ['PATH']}", f"HOME={self.home}")
        quiet = ("DISABLE_AUTOUPDATER=1", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1")
        self.repo.run(*bare, *quiet, "claude", "plugin", *arguments)

    def converse(self, *calls):
        """What the model was sent in each turn, and every event that claude printed."""
        turns = [[{"type": "tool_use", "name": name, "input": given}] for name, given in calls]
        script = self.out / "script.json"
        script.write_text(json.dumps(turns))
        for earlier in self.out.glob("req*.json"):
            earlier.unlink()
        allowed = ",".join(["Read", *(name for name, _ in calls if name != "Write")])
        flags = ("--permission-mode", "acceptEdits", "--allowedTools", allowed)
        stream = ("--output-format", "stream-json", "--verbose")
        done = self.repo.run(STAND_IN, script, self.out, *flags, *stream, stdin="Hello")
        assert not (self.out / f"req{len(calls) + 1}.json").exists()  # no hook prolonged it
        sent = [(self.out / f"req{n}.json").read_text() for n in range(len(calls) + 1)]
        return sent, done.stdout


@pytest.fixture
def claude(repo, tmp_path):
    claude = Claude(repo, tmp_path / "out")
    code = {"src/tides.py": "HEIGHT = 4\n", "README.md": "The feed covers 14 harbours.\n"}
    repo.commit(code, "Start", "--date", "2 days ago")
    files = claude_store("tides")
    files[CLAUDE_INDEX] += "- [Gone](gone.md) — a row with no note\n"
    files[f"{CLAUDE}/tides.md"] = claude_note("tides", body="`src/tides.py` counts in fathoms.")
    auto_memory(repo, files, claude.home)
    return claude


def test_from_init_to_a_commit_through_the_server(repo, claude):
    repo.memgit("init", "--agent", "claude", env={"HOME": str(claude.home)})
    repo.git("add", "--all")
    repo.commit(None, "chore: adopt memgit", "--no-verify", "--date", "2 days ago")
    cite = [{"source": "README.md", "quote": "The feed covers 14 harbours."}]
    edit = {"op": "add", "path": f"{CLAUDE}/tides.md", "text": cite[0]["quote"], "cite": cite}
    leak = claude_note("feed", body=f"Log in with {TOKEN}.")
    sent, printed = claude.converse(
        ("Read", {"file_path": str(repo.root / "src/tides.py")}),
        ("mcp__memgit__apply", {"answer": {"edits": [edit]}, "commit": True}),
        ("Bash", {"command": "echo pass >> src/tides.py && git commit -qam 'Add spring tides'"}),
        ("Write", {"file_path": str(repo.root / CLAUDE / "feed.md"), "content": leak}),
    )
    assert OPENING in sent[0] and "gone.md" in sent[0].partition(OPENING)[2][:500]
    assert f"{repo.root}/{CLAUDE_INDEX}" in sent[0] and "All about tides" in sent[0]
    assert all(f"memgit-{name}" in sent[0] for name in ("flush", "tidy", "promote", "recap"))
    assert "fathoms" not in sent[0]
    assert "these memories cite" in sent[1] and "fathoms" in sent[1]
    assert "14 harbours" in repo.committed(f"{CLAUDE}/tides.md", "HEAD~")
    answered = sent[4].partition("that write brought")[2]
    assert "error secret" in answered and TOKEN not in answered
    assert "no recap of this work" in printed


@pytest.mark.parametrize("name", ["café 🌊", "long" * 50])
def test_memgit_finds_auto_memory_where_claude_keeps_it(tmp_path, name):
    (tmp_path / name).mkdir()
    repo = Repo((tmp_path / name).resolve())
    repo.git("init", "--quiet")
    claude = Claude(repo, tmp_path / "out")
    (sent,), _ = claude.converse()
    folder = re.search(rf"{re.escape(str(claude.home))}/\.claude/projects/[\w-]+/memory", sent)
    Repo(Path(folder[0])).write({"tides.md": claude_note("tides")})
    repo.memgit("init", "--agent", "claude", env={"HOME": str(claude.home)})
    assert repo.read(f"{CLAUDE}/tides.md") == claude_note("tides")


def test_the_plugin_installs_from_this_repository_and_never_doubles_a_hook(repo, claude):
    claude.plugin("validate", "--strict", CHECKOUT)
    claude.plugin("validate", "--strict", CHECKOUT / "hooks/claude-plugin")
    claude.plugin("marketplace", "add", CHECKOUT)
    claude.plugin("install", "memgit@memgit")
    (_, sent), _ = claude.converse(("mcp__plugin_memgit_memgit__status", {}))
    assert sent.count(OPENING) == 1 and "memgit:tidy" in sent
    assert '"is_error": true' not in sent
    repo.memgit("init", "--agent", "claude", env={"HOME": str(claude.home)})
    (sent,), _ = claude.converse()
    assert sent.count(OPENING) == 1
