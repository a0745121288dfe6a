"""Any folder as a store, a team's own rules for it, and `expires`."""

import pytest

from tests.stores import (
    CLAUDE,
    aeon_store,
    claude_note,
    claude_store,
    findings_in,
    vault_note,
    vault_store,
)

CONFIG = """\
version: 1
stores:
  - path: docs/notes
    layout: folder
    index: README.md
    required: [owner]
    choices: {status: [draft, live]}
"""
INDEX = "docs/notes/README.md"
LOCKS = "---\nowner: Kim\nstatus: live\n---\n\n# Locks\n\nThey open at dawn.\n"


def test_any_folder_is_checked_when_it_is_named(repo):
    repo.commit({"wiki/a.md": "See [the weir](weir.md).\n", "src/a.py": ""})
    result = repo.json("check", "--store", "wiki", code=0)
    assert result["stores"] == [{"layout": "folder", "path": "wiki"}]
    assert [each["rule"] for each in result["findings"]] == ["link-dead"]
    assert "holds markdown" in repo.memgit("check", "--store", "src", code=2).output


def test_claude_codes_own_folder_keeps_its_limit_without_index_rows(repo, tmp_path):
    folder = tmp_path / ".claude/projects/canal/memory"
    folder.mkdir(parents=True)
    (folder / "MEMORY.md").write_text("".join(f"- Lock {n} is open.\n" for n in range(201)))
    assert "over-budget" in repo.memgit("check", "--store", folder, code=1).output


def test_init_adopts_a_folder_of_notes_as_it_is(repo):
    repo.commit({"wiki/a.md": "The lock opens at dawn.\n"})
    repo.memgit("init", "--path", "wiki")
    assert "layout: folder" in repo.read(".memgit.yml")
    assert not (repo.root / "wiki/MEMORY.md").exists()


def test_a_teams_store_has_its_index_fields_and_choices(repo):
    repo.adopt({".memgit.yml": CONFIG, INDEX: "# Notes\n"})
    repo.commit({"docs/notes/locks.md": LOCKS})
    assert "[Locks](locks.md)" in repo.committed(INDEX)
    blocked = repo.commit({"docs/notes/weir.md": "---\nstatus: old\n---\n\nShut.\n"}, code=1).output
    assert "`owner` is missing" in blocked
    assert "not one of draft, live" in blocked


def test_init_pins_a_new_store_and_keeps_the_teams_rules(repo):
    repo.adopt(
        {".memgit.yml": CONFIG, "docs/notes/a.md": "Shut.\n", "tasks/lessons.md": "- Oil.\n"}
    )
    assert "layout: lessons" in repo.read(".memgit.yml")
    assert "`owner` is missing" in repo.memgit("check", code=1).output
    repo.memgit("uninstall")
    assert "status: [draft, live]" in repo.read(".memgit.yml")


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("README.md", "../../README.md", ":5: `index` is"),
        ("{status: [draft, live]}", "[draft]", ":7: `choices` needs"),
        ("[draft, live]", "[]", ":7: `status` needs at least one"),
        ("required", "requierd", "Did you mean `required`?"),
    ],
)
def test_a_mistake_in_a_teams_rules_is_named(repo, old, new, problem):
    repo.commit({".memgit.yml": CONFIG.replace(old, new)})
    assert problem in repo.memgit("check", code=2).output


@pytest.mark.parametrize(
    ("expires", "count"), [("2026-03-19", 1), ("March 1, 2026", 1), ("2026-03-20", 0), ("never", 0)]
)
def test_an_end_date_counts_in_any_layout(expires, count):
    note = f"---\nexpires: {expires}\n---\n\nDeploys are frozen.\n"
    for files in ({**aeon_store(), "memory/topics/freeze.md": note}, {".jules/freeze.md": note}):
        assert len(findings_in(files, "expired")) == count


@pytest.mark.parametrize(
    ("files", "path", "note"),
    [
        (claude_store("freeze"), f"{CLAUDE}/freeze.md", claude_note("freeze")),
        (vault_store("freeze"), "05-agent/memory/freeze.md", vault_note("freeze")),
    ],
)
def test_decay_marks_an_expired_memory_once_and_recall_says_so(repo, files, path, note):
    repo.commit({**files, path: note.replace("---\n", "---\nexpires: 2026-03-01\n", 1)})
    found = repo.json("recall", "freeze")["results"]
    assert {each["mark"] for each in found if each["path"] == path} == {"expired"}
    repo.memgit("decay", "--commit")
    assert "status: needs-review" in repo.read(path)
    assert repo.json("decay")["changes"] == []
