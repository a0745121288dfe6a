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


def link_and_exclude(repo):
    """Gives the folder to start in, and what Claude Code loads there."""
    rules = [f".claude/rules/{name}.md" for name in ("kept", "old", "mine", "deep/old", "root")]
    repo.write(marked(dict.fromkeys([*rules, "team/b.md", "a.md"], "") | {"CLAUDE.md": "@a.md"}))
    repo.write({"team/c.md": "MARK<.claude/rules/team/c.md>\n"})
    (repo.root / ".claude/rules/team").symlink_to("../../team")
    (repo.root / "team/loop").symlink_to(".")
    shared = ["**/rules/{old,new}*.md", "**/team/b.md", "**/a.md", "root.md", "**/deep"]
    for name, globs in (("settings", shared), ("settings.local", [f"{repo.root}/{rules[2]}"])):
        repo.write({f".claude/{name}.json": json.dumps({"claudeMdExcludes": globs})})
    return "", {"CLAUDE.md", rules[0], *rules[3:], ".claude/rules/team/c.md"}


def nest(repo):
    loaded = ["web/CLAUDE.md", "web/in.md", ".claude/rules/a.md", "web/.claude/rules/b.md"]
    others = ["out.md", "AGENTS.md", "web/AGENTS.md", "api/CLAUDE.md"]
    repo.write(marked(dict.fromkeys(loaded + others, "") | {"CLAUDE.md": "@out.md @web/in.md"}))
    return "web", {"CLAUDE.md", *loaded}


def exclude_its_own_file(repo):
    repo.write(marked({"CLAUDE.md": "", "AGENTS.md": ""}))
    repo.write({".claude/settings.json": json.dumps({"claudeMdExcludes": ["**/CLAUDE.md"]})})
    return "", {"AGENTS.md"}


@pytest.mark.parametrize("arrange", [link_and_exclude, nest, exclude_its_own_file])
def test_links_exclusions_and_the_starting_folder_decide_what_is_loaded(repo, tmp_path, arrange):
    folder, expected = arrange(repo)
    assert loads(Repo(repo.root / folder), "Claude Code").keys() == expected
    if STAND_IN and shutil.which("claude"):
        (tmp_path / "turns.json").write_text("[]")
        command = [STAND_IN, tmp_path / "turns.json", tmp_path / "out", "Hello"]
        run_bare(command, repo.root / folder, tmp_path / "out/home")
        sent = (tmp_path / "out/req0.json").read_text()
        assert set(re.findall(r"MARK<(.*?)>", sent)) == expected


def test_in_a_subfolder_codex_adds_its_file_and_held_imports_are_named(repo):
    below = Repo(repo.root / nest(repo)[0])
    assert list(loads(below, "Codex")) == ["AGENTS.md", "web/AGENTS.md"]
    assert list(loads(repo, "Codex")) == ["AGENTS.md"]
    assert "such as out.md, only once you approve" in below.memgit("status").stdout


def test_a_rule_in_a_linked_folder_is_checked_where_it_lies(repo):
    repo.write({".claude/rules/a.md": "Be brief.\n", "team/b.md": "Be kind.\u202e\n"})
    (repo.root / ".claude/rules/team").symlink_to("../../team")
    assert [finding["path"] for finding in repo.json("check", code=1)["findings"]] == ["team/b.md"]


def test_an_imported_index_is_not_cut(repo):
    index = f"{CLAUDE}/MEMORY.md"
    repo.commit({index: "".join(f"- Berth {number} is free.\n" for number in range(230))})
    assert "never loaded" in repo.memgit("check", code=1).stdout
    repo.write({"CLAUDE.md": f"@{index}\n", **settings(repo.root / CLAUDE)})
    assert "CLAUDE.md imports it whole" in repo.memgit("check").stdout
    assert "never loaded" not in repo.memgit("status").stdout


def run_bare(command, folder, home):
    env = {"PATH": os.environ["PATH"], "HOME": str(home)}
    return subprocess.check_output(command, cwd=folder, env=env, input="", text=True, timeout=150)
