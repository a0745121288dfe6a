"""Which folders are stores, and of which layout."""

import re

import pytest

from memgit.layouts import LAYOUTS, find_stores, load
from memgit.layouts.globs import escaped, regex_of
from memgit.store.config import Config, PinnedStore
from memgit.store.snapshot import Snapshot
from tests.stores import claude_note, claude_store, findings_in

FACT = "The lock opens at dawn.\n"
TWO_ENTRIES = "The lock opens at dawn.\n§\nBarges pay by length."
UNTYPED = "---\nname: locks\ndescription: When the locks open\n---\n\nAt dawn.\n"
PERSONA = "---\ndescription: Who I am\n---\n\nA lock keeper.\n"
ROW = "- [Locks](locks.md) — when they open\n"


def found(files):
    snapshot = Snapshot.of({path: text.encode() for path, text in files.items()})
    return {store.root: store.layout.name for store in find_stores(snapshot, Config())}


@pytest.mark.parametrize(
    ("files", "root", "layout"),
    [
        ({"app/.serena/memories/auth/login.md": FACT}, "app/.serena/memories", "serena"),
        ({".serena/memories/MEMORY.md": ROW}, ".serena/memories", "serena"),
        ({".kilocode/rules/memory-bank/tech.md": FACT}, ".kilocode/rules/memory-bank", "kilo"),
        ({"memory-bank/context.md": FACT, "memory-bank/brief.md": FACT}, "memory-bank", "kilo"),
        (
            {"memory-bank/activeContext.md": "", "memory-bank/decisionLog.md": ""},
            "memory-bank",
            "roo",
        ),
        ({".agents/memory/MEMORY.md": "", ".replit": ""}, ".agents/memory", "replit"),
        (
            {".agents/memory/MEMORY.md": ROW, ".agents/memory/locks.md": UNTYPED},
            ".agents/memory",
            "replit",
        ),
        (
            {".agents/memory/MEMORY.md": "", ".agents/memory/a.md": claude_note("a")},
            ".agents/memory",
            "claude",
        ),
        ({"memories/MEMORY.md": TWO_ENTRIES.replace("\n", "\r\n")}, "memories", "hermes"),
        ({"memories/MEMORY.md": FACT, "memories/USER.md": FACT}, "memories", "hermes"),
        ({"MEMORY.md": TWO_ENTRIES, "SOUL.md": FACT}, "", "hermes"),
        ({"MEMORY.md": TWO_ENTRIES, "memory/2026-03-01.md": FACT}, "", "openclaw"),
        ({"memories/MEMORY.md": ROW, "memories/user.md": FACT}, "memories", "claude"),
        ({"agent/system/persona.md": PERSONA}, "agent", "letta"),
        ({".Jules/palette.md": FACT}, ".Jules", "jules"),
        ({"tasks/lessons.md": FACT, "tasks/plan.md": FACT}, "tasks", "lessons"),
        ({"docs/memory/MEMORY.md": FACT, "docs/memory/locks.md": FACT}, "docs/memory", "folder"),
        ({"MEMORY.md": FACT, "Garden.md": "---\ntags: [a]\n---\n"}, "", "file"),
        ({"MEMORY.md": ROW, "locks.md": FACT}, "", "claude"),
        ({"MEMORY.md": FACT, "a.md": claude_note("a")}, "", "claude"),
        ({".claude/agent-memory/pilot/MEMORY.md": FACT}, ".claude/agent-memory/pilot", "claude"),
    ],
)
def test_a_store_is_known_by_its_signs(files, root, layout):
    assert found(files) == {root: layout}


@pytest.mark.parametrize(
    "path",
    [
        "docs/system/persona.md",
        "course/tasks/lessons.md",
        "docs/memory-bank/context.md",
        "docs/memory/allocators.md",
        "node_modules/x/.serena/memories/a.md",
        ".serena.bak/.serena/memories/a.md",
    ],
)
def test_documentation_and_other_peoples_files_are_no_store(path):
    assert found({path: FACT}) == {}


def test_a_backup_counts_only_where_there_is_nothing_else():
    backup = {"backups/monday/memories/MEMORY.md": TWO_ENTRIES}
    assert found({**backup, "memories/MEMORY.md": TWO_ENTRIES}) == {"memories": "hermes"}
    assert found(backup) == {"backups/monday/memories": "hermes"}


def test_a_file_of_lessons_in_another_store_stays_that_stores():
    files = {**claude_store("a"), ".claude/memory/tasks/lessons.md": FACT}
    assert found({**files, ".claude/memory/tasks/todo.md": FACT}) == {".claude/memory": "claude"}


def test_a_store_gives_warnings_until_it_is_pinned_but_for_conflicts():
    files = {".serena/memories/a.md": "---\nname: [\n---\n<<<<<<< ours\na\n=======\nb\n>>>>>>> x\n"}
    pinned = Config(stores=(PinnedStore(".serena/memories", "serena"),))
    strict = Config(rules={"frontmatter-invalid": "error"})
    for config, level in ((None, "warning"), (strict, "warning"), (pinned, "error")):
        levels = {each.rule: each.severity for each in findings_in(files, config=config)}
        assert levels == {"frontmatter-invalid": level, "conflict-marker": "error"}


@pytest.mark.parametrize("name", LAYOUTS)
def test_what_memgit_writes_in_a_layout_belongs_to_its_store(name):
    layout = load(name)
    written = [*layout.starter, layout.note, layout.session, layout.audit_log]
    written.append(f"{layout.archive}/edits.archive.md")
    paths = [re.sub(r"\{[^}]*\}", "2026", path) for path in written if path]
    assert [p for p in paths if p.endswith(".md") and not layout.part_of(p)] == []


@pytest.mark.parametrize(
    ("glob", "matched", "other"),
    [
        ("a/*.md", "a/b.md", "a/b/c.md"),
        ("**/b.md", "b.md", "ab.md"),
        ("a/**", "a/b/c.md", "ab/c.md"),
        ("{,_}x[0-9].md", "_x1.md", "_x1xmd"),
        (escaped("[a],{b}*"), "[a],{b}*", "a,b"),
    ],
)
def test_globs(glob, matched, other):
    assert re.fullmatch(regex_of(glob), matched)
    assert not re.fullmatch(regex_of(glob), other)
