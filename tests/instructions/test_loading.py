"""What `status` says that each agent loads, and what the real programs send."""

import json
import os
import re
import shutil
import subprocess

import pytest

from tests.repos import Repo
from tests.stores import CLAUDE, claude_store

STAND_IN = os.environ.get("MEMGIT_STAND_IN")
IMPORTS = (
    "@docs/a.md\n\nSee @docs/stop.md. **@docs/bold.md** (@docs/paren.md) `@docs/code.md`\n\n"
    "<!-- @docs/comment.md -->\n\n<div>\n@docs/html.md\n</div>\n\n@package.json @~/far.md\n"
)
PROJECT = {
    "CLAUDE.md": IMPORTS,
    "CLAUDE.local.md": "",
    "AGENTS.md": "",
    "web/CLAUDE.md": "",
    "package.json": "",
    ".claude/rules/always.md": "",
    ".claude/rules/api.md": "---\npaths: ['src/**']\n---\n@../../docs/api.md\n",
    **{f"docs/{one}.md": f"@{other}.md\n" for one, other in zip("abcde", "bcdef", strict=True)},
    **{f"docs/{name}.md": "" for name in ("stop", "bold", "paren", "code", "comment", "html")},
    "docs/api.md": "",
}
CLAUDE_LOADS = {
    "~/.claude/CLAUDE.md",
    "CLAUDE.md",
    "CLAUDE.local.md",
    "package.json",
    ".claude/rules/always.md",
    *(f"docs/{name}.md" for name in ("a", "b", "c", "d", "stop", "bold", "api")),
}


def marked(files, prefix=""):
    return {path: f"{text}\nMARK<{prefix}{path}>\n" for path, text in files.items()}


def loads(repo, agent, **options):
    agents = repo.json("status", code=0, **options)["agents"]
    return {file["path"]: file for one in agents if one["name"] == agent for file in one["files"]}


def auto_memory(repo):
    return f".claude/projects/{re.sub('[^A-Za-z0-9]', '-', str(repo.root))}/memory"


def furnish(repo, home):
    repo.write(marked(PROJECT) | {".gitignore": "CLAUDE.local.md\n"})
    Repo(home).write(marked({".claude/CLAUDE.md": "", "far.md": ""}, "~/"))


def test_claude_code_loads_imports_rules_and_local_files(repo, private_home):
    furnish(repo, private_home)
    files = loads(repo, "Claude Code")
    assert files.keys() == CLAUDE_LOADS
    assert files["docs/b.md"]["imported_by"] == "docs/a.md"


def test_each_other_agent_loads_its_own(repo):
    always, later = "---\nalwaysApply: true\nglobs: *.ts\n---\nA\n", "---\nglobs: *.ts\n---\nB\n"
    repo.write({".cursor/rules/a.mdc": always, ".cursor/rules/b.mdc": later, "AGENTS.md": "C\n"})
    repo.write({"GEMINI.md": "@./AGENTS.md\n", ".github/copilot-instructions.md": "D\n"})
    repo.write({".github/instructions/go.instructions.md": "---\napplyTo: '**/*.go'\n---\nE\n"})
    assert {a["name"]: [f["path"] for f in a["files"]] for a in repo.json("status")["agents"]} == {
        "Claude Code": ["AGENTS.md"],
        "Codex": ["AGENTS.md"],
        "Gemini CLI": ["GEMINI.md", "AGENTS.md"],
        "Cursor": [".cursor/rules/a.mdc", "AGENTS.md"],
        "Copilot": [".github/copilot-instructions.md"],
    }


def test_a_store_is_unread_until_it_is_wired(repo):
    repo.commit(claude_store("fog"))
    for shown in (repo.memgit("init").stdout, repo.memgit("status").stdout):
        assert "No agent loads this store." in shown
        assert f"@{CLAUDE}/MEMORY.md to CLAUDE.md" in shown
    for files, is_loaded in (
        ({"CLAUDE.md": f"Notes are in {CLAUDE}/.\n"}, False),
        ({"CLAUDE.md": f"@{CLAUDE}/MEMORY.md\n"}, True),
        ({"CLAUDE.md": None, **settings(CLAUDE)}, False),
        (settings(repo.root / CLAUDE), True),
    ):
        repo.write(files)
        assert (repo.json("status")["stores"][0]["unloaded"] is None) == is_loaded


def settings(folder):
    return {".claude/settings.local.json": json.dumps({"autoMemoryDirectory": str(folder)})}


def test_auto_memory_is_named_and_a_split_reported(repo, private_home):
    Repo(private_home).write({f"{auto_memory(repo)}/MEMORY.md": "- Weigh flour.\n"})
    assert repo.json("status", code=0)["auto_memory"] == f"~/{auto_memory(repo)}"
    assert "split" not in repo.memgit("status").stdout
    repo.commit(claude_store("fog"))
    repo.git("worktree", "add", "-q", "../second")
    shown = Repo(repo.root.parent / "second").memgit("status").stdout
    assert f"split over ~/{auto_memory(repo)} and {CLAUDE}." in shown


def test_nothing_in_a_repository_leads_outside_it(repo, tmp_path):
    Repo(tmp_path).write({"private/MEMORY.md": "Private.\n"})
    shared = json.dumps({"autoMemoryDirectory": str(tmp_path / "private")})
    repo.write({"CLAUDE.md": "@../private/MEMORY.md\n", ".claude/settings.json": shared})
    (repo.root / "CLAUDE.local.md").symlink_to("../private/MEMORY.md")
    assert list(loads(repo, "Claude Code")) == ["CLAUDE.md"]


@pytest.mark.skipif(
    not (STAND_IN and shutil.which("claude")),
    reason="needs `claude` on PATH, and MEMGIT_STAND_IN to name a stand-in for its model",
)
@pytest.mark.parametrize("without", [(), ("CLAUDE.md", "CLAUDE.local.md")])
def test_status_agrees_with_what_claude_code_sends(repo, tmp_path, without):
    home, index = tmp_path / "out/home", f"{auto_memory(repo)}/MEMORY.md"
    furnish(repo, home)
    repo.write(dict.fromkeys(without))
    rows = "".join(f"- Row {number}.\n" for number in range(3, 300))
    Repo(home).write({index: f"MARK<~/{index}>\n\n{rows}"})
    (tmp_path / "turns.json").write_text("[]")
    command = [STAND_IN, tmp_path / "turns.json", tmp_path / "out", "Hello"]
    run_bare(command, repo.root, home)
    sent = (tmp_path / "out/req0.json").read_text()
    files = loads(repo, "Claude Code", env={"HOME": str(home)})
    assert files.keys() == set(re.findall(r"MARK<(.*?)>", sent))
    cut = files[f"~/{index}"]["limits"][0]["first_line_past"]
    assert max(map(int, re.findall(r"- Row (\d+)\.\\n", sent))) == cut - 1


@pytest.mark.skipif(not shutil.which("codex"), reason="needs `codex` on PATH")
@pytest.mark.parametrize("name", ["AGENTS.md", "AGENTS.override.md"])
def test_status_agrees_with_what_codex_sends(repo, private_home, name):
    rows = "".join(f"- Row {number} of the tide table.\n" for number in range(2, 1500))
    repo.write(marked({"AGENTS.md": "", "web/AGENTS.md": ""}) | {name: f"MARK<{name}>\n{rows}"})
    Repo(private_home).write(marked({".codex/AGENTS.md": ""}, "~/"))
    sent = run_bare(["codex", "debug", "prompt-input"], repo.root, private_home)
    files = loads(repo, "Codex")
    assert files.keys() == set(re.findall(r"MARK<(.*?)>", sent))
    cut = files[name]["limits"][0]["first_line_past"]
    assert max(map(int, re.findall(r"Row (\d+) of the tide table\.", sent))) == cut - 1


def run_bare(command, folder, home):
    env = {"PATH": os.environ["PATH"], "HOME": str(home)}
    return subprocess.check_output(command, cwd=folder, env=env, input="", text=True, timeout=150)
