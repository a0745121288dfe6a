"""`init --agent` and its undoing."""

import json
import os
import re
import shlex
from pathlib import Path

import pytest

import memgit
from memgit import Memory
from memgit.errors import MemgitError
from memgit.hooks.wiring import claude
from tests.agents.auto import SETTINGS, TOKEN, auto_memory, files_in
from tests.repos import Repo
from tests.stores import CLAUDE, CLAUDE_INDEX, claude_note, claude_row, claude_store

OWN_HOOK = {"hooks": [{"type": "command", "command": "say done"}]}


def init(repo, agent="claude", **options):
    return "\n".join(Memory(repo.root).init(agent=agent, **options).notes)


def settings(repo):
    return json.loads(repo.read(SETTINGS).removeprefix("\ufeff"))


def test_auto_memory_is_copied_with_warnings_and_nothing_staged(repo):
    files = claude_store("tides", "me", "feed")
    files[f"{CLAUDE}/me.md"] = claude_note("me", kind="user")
    files[f"{CLAUDE}/feed.md"] = claude_note("feed", body=f"Use {TOKEN}.")
    folder = auto_memory(repo, files)
    original = files_in(folder)
    assert "→ memgit init --agent claude" in repo.memgit("status").stdout
    assert "init --agent claude" in init(repo, None)
    said = repo.memgit("init", "--agent", "claude").stdout
    assert all(repo.read(name) == text for name, text in files.items())
    assert files_in(folder) == original
    assert f"secret before you commit: {CLAUDE}/feed.md:7" in said and TOKEN not in said
    assert f"about you: {CLAUDE}/me.md." in said
    assert settings(repo)["autoMemoryDirectory"] == str(repo.root / CLAUDE)
    assert all(line.startswith("??") and SETTINGS not in line for line in repo.status())
    assert "split over" not in said + repo.memgit("status").stdout
    repo.write({f"{CLAUDE}/me.md": None})
    once = files_in(repo.root)
    assert "--agent claude" not in init(repo) + init(repo, None)
    assert files_in(repo.root) == once


@pytest.mark.parametrize(
    "text",
    [
        None,
        '{"permissions": {"allow": ["Bash(ls)"]}, "hooks": {}}',
        '\ufeff{\r\n\t"autoMemoryDirectory": "~/notes",\r\n\t"hooks": {"Stop": ['
        + json.dumps(OWN_HOOK)
        + "]}\r\n}",
    ],
)
def test_uninstall_puts_every_byte_back(repo, monkeypatch, text):
    monkeypatch.setattr(claude, "find_spec", lambda name: True)
    repo.commit(claude_store("tides"))
    repo.write({SETTINGS: text, ".mcp.json": '{"mcpServers": {"db": {}}}'} if text else {})
    before, excluded = files_in(repo.root), repo.read(".git/info/exclude")
    init(repo)
    assert "memgit" in json.loads(repo.read(".mcp.json"))["mcpServers"]
    if text and "\r" in text:
        assert repo.read(SETTINGS).startswith('\ufeff{\r\n\t"auto')
        assert settings(repo)["hooks"]["Stop"][0] == OWN_HOOK
    Memory(repo.root).uninstall()
    assert (files_in(repo.root), repo.read(".git/info/exclude")) == (before, excluded)


def test_uninstall_keeps_what_the_user_changed_since(repo):
    init(repo)
    changed = settings(repo) | {"model": "opus"}
    changed["hooks"]["Stop"][0]["hooks"] += OWN_HOOK["hooks"]
    skill = ".claude/skills/memgit-tidy/SKILL.md"
    repo.write({SETTINGS: json.dumps(changed), skill: "Ours.\n"})
    assert f"Left {skill}" in init(repo)
    Memory(repo.root).uninstall()
    assert settings(repo) == {"hooks": {"Stop": [OWN_HOOK]}, "model": "opus"}
    assert repo.status() == [f"?? {CLAUDE_INDEX}", f"?? {skill}"]


def test_without_the_extra_no_server_is_added(repo, monkeypatch):
    monkeypatch.setattr(claude, "find_spec", lambda name: None)
    assert "`mcp` extra" in init(repo)
    assert not (repo.root / ".mcp.json").exists()


@pytest.mark.parametrize(
    ("agent", "name", "text", "said"),
    [
        ("claude", SETTINGS, '{\n"a": 1,,}', f"{SETTINGS}:2 is not valid JSON"),
        ("claude", SETTINGS, '{"hooks": {"Stop": 3}}', "`Stop` of the wrong type"),
        ("claude", ".mcp.json", "[]", "holds no JSON object"),
        ("codex", "AGENTS.md", "<!-- memgit:start -->\nOurs.\n", "without the other"),
    ],
)
def test_a_broken_file_stops_init_before_it_writes(repo, agent, name, text, said):
    auto_memory(repo, claude_store("tides"))
    repo.write({name: text})
    before = files_in(repo.root)
    with pytest.raises(MemgitError, match=said):
        init(repo, agent)
    assert files_in(repo.root) == before


def test_colliding_notes_are_both_kept_and_copied_once(repo):
    repo.commit(claude_store("tides", "buoys"))
    theirs = claude_note("tides", body="High at noon.")
    auto_memory(repo, {**claude_store("tides", "buoys", "fog"), f"{CLAUDE}/tides.md": theirs})
    assert "tides.md as tides-2.md" in init(repo)
    assert repo.read(f"{CLAUDE}/tides.md") == claude_note("tides")
    assert repo.read(f"{CLAUDE}/tides-2.md") == theirs
    added = claude_row("tides").replace(".md", "-2.md") + claude_row("fog")
    assert repo.read(CLAUDE_INDEX) == repo.committed(CLAUDE_INDEX) + added
    store = files_in(repo.root / CLAUDE)
    Memory(repo.root).uninstall()
    init(repo)
    assert files_in(repo.root / CLAUDE) == store and len(store) == 5


def test_a_second_init_brings_back_no_note_that_has_changed_since(repo):
    files = claude_store("tides", "buoys", "fog")
    files[f"{CLAUDE}/fog.md"] = claude_note("fog", "Gotcha: it lifts by noon")
    folder = auto_memory(repo, files)
    assert "Created" not in init(repo)
    repo.git("add", "--all")
    repo.commit()
    repo.git("mv", f"{CLAUDE}/buoys.md", f"{CLAUDE}/marks.md")
    repo.commit({f"{CLAUDE}/{n}.md": claude_note(n, "Corrected") for n in ("tides", "fog")})
    Memory(repo.root).uninstall()
    rows = f"{claude_row('docks')}\n{files[CLAUDE_INDEX]}\n{claude_row('locks')}"
    Repo(folder).write({f"{name}.md": claude_note(name) for name in ("docks", "locks")})
    Repo(folder).write({"MEMORY.md": rows})
    assert "changed or removed: buoys.md, fog.md, tides.md." in init(repo)
    assert repo.status() == [f" M {CLAUDE_INDEX}", f"?? {CLAUDE}/docks.md", f"?? {CLAUDE}/locks.md"]
    added = claude_row("docks") + claude_row("locks")
    assert repo.read(CLAUDE_INDEX) == repo.committed(CLAUDE_INDEX) + added


def test_a_store_that_was_once_moved_out_is_copied_back(repo):
    files = claude_store("tides")
    repo.commit(files)
    repo.commit(dict.fromkeys(files))
    repo.commit(claude_store("fog"))
    auto_memory(repo, files)
    init(repo)
    assert repo.read(f"{CLAUDE}/tides.md") and claude_row("tides") in repo.read(CLAUDE_INDEX)


def test_an_ignored_store_is_warned_of(repo):
    repo.commit({".gitignore": ".claude/\n"})
    auto_memory(repo, claude_store("tides"))
    assert f"git ignores {CLAUDE}" in init(repo)


def test_linked_local_settings_are_not_offered_for_a_commit(repo):
    repo.write({"mine.json": '{"disableAllHooks": true}', ".claude/keep": ""})
    (repo.root / SETTINGS).symlink_to("../mine.json")
    said = init(repo)
    assert "git sees mine.json" in said and "mine.json" not in said.partition("\nCommit ")[2]
    assert "`disableAllHooks` is set" in said


def test_a_memgit_that_the_skills_would_not_find_is_warned_of(repo, monkeypatch):
    assert "on your PATH" not in init(repo)
    folders = [path for path in os.get_exec_path() if not Path(path, "memgit").exists()]
    monkeypatch.setenv("PATH", os.pathsep.join(folders))
    assert "on your PATH" in init(repo)


def test_work_trees_share_the_main_ones_memory_and_uninstall(repo, tmp_path):
    repo.commit({"a.py": ""})
    auto_memory(repo, claude_store("tides"))
    repo.git("worktree", "add", "--quiet", tmp_path / "linked")
    linked = Repo((tmp_path / "linked").resolve())
    init(linked)
    assert linked.read(f"{CLAUDE}/tides.md") and not repo.status()
    init(repo)
    assert Memory(linked.root).status().loading.auto_memory == str(repo.root / CLAUDE)
    said = linked.memgit("status").stdout
    assert "split over" not in said and "No agent loads" not in said
    Memory(linked.root).uninstall()
    assert not (repo.root / SETTINGS).exists() and not (linked.root / SETTINGS).exists()


@pytest.mark.parametrize("text", [None, "# Rules\n", "\ufeff# Rules\r\n\r\n- Be brief."])
def test_codex_gets_marked_lines_and_skills_and_loses_them(repo, text):
    repo.commit(claude_store("tides") | ({"CLAUDE.md": text} if text else {}))
    if text:
        (repo.root / "AGENTS.md").symlink_to("CLAUDE.md")
    before = files_in(repo.root)
    assert ("--agent codex" in init(repo, None)) == bool(text)
    assert "codex mcp add memgit -- " in init(repo, "codex")
    assert repo.read("AGENTS.md").startswith(text or "<!--")
    assert f"read `{CLAUDE_INDEX}`" in repo.read("AGENTS.md")
    assert "\nname: memgit-flush\n" in repo.read(".agents/skills/memgit-flush/SKILL.md")
    assert not Memory(repo.root).check().findings
    once = files_in(repo.root)
    init(repo, "codex")
    assert files_in(repo.root) == once
    Memory(repo.root).uninstall()
    assert files_in(repo.root) == before


def test_the_plugin_has_the_packages_version():
    manifest = Path(__file__).parents[2] / "hooks/claude-plugin/.claude-plugin/plugin.json"
    assert json.loads(manifest.read_text())["version"] == memgit.__version__


def test_recall_points_at_auto_memory_that_it_did_not_search(repo):
    repo.commit({"CLAUDE.md": "- Tag first.\n"})
    auto_memory(repo, {"MEMORY.md": "- The crane lifts nine tonnes.\n"})
    option = re.search(r"add `(--store .*)`", repo.memgit("recall", "crane", code=None).output)[1]
    assert "nine tonnes" in repo.memgit("recall", "crane", *shlex.split(option)).stdout


def test_lines_that_codex_would_never_reach_get_a_warning(repo):
    rules = "".join(f"- Check berth {n}.\n" for n in range(40))
    settings = {".codex/config.toml": "project_doc_max_bytes = 800\n"}
    repo.commit(claude_store("tides") | settings | {"AGENTS.md": rules})
    assert "Codex stops reading AGENTS.md before" in init(repo, "codex")


@pytest.mark.parametrize("fenced", ["```\n{}```\n", "````\n```\n{}```\n````\n"])
def test_marks_in_a_code_block_are_the_users_own(repo, fenced):
    text = fenced.format("<!-- memgit:start -->\nA sample.\n<!-- memgit:end -->\n")
    repo.commit(claude_store("tides") | {"AGENTS.md": text})
    assert "in a code block" in repo.memgit("init", "--agent", "codex", code=2).output
    Memory(repo.root).uninstall()
    assert repo.read("AGENTS.md") == text
