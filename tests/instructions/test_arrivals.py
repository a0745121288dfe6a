"""What reaches a clone from another branch, past its commit hook."""

import pytest

from tests.instructions.test_check import TOKEN

UNCHECKED = {"MEMGIT_SKIP": "1"}


def set_up(repo):
    repo.commit({"CLAUDE.md": "- Moor at berth 4.\n"})
    repo.memgit("init", "--no-store")
    repo.git("add", "--all")
    repo.commit(env=UNCHECKED)


@pytest.mark.parametrize("command", ["merge", "rebase"])
def test_an_import_that_came_from_another_branch_is_guarded(repo, command):
    set_up(repo)
    repo.git("switch", "-qc", "theirs")
    files = {"CLAUDE.md": "@docs/a.md\n", "docs/a.md": "@../ops/b.md\n", "ops/b.md": "Ops.\n"}
    repo.commit(files, env=UNCHECKED)
    repo.git("switch", "-q", "main")
    repo.commit({"main.py": "pass\n"})
    repo.git(command, "theirs")
    assert "ops/b.md:1" in repo.commit({"ops/b.md": f"Use {TOKEN}\n"}, code=1).output


def test_markers_that_a_rebase_commits_get_a_warning_without_a_store(repo):
    set_up(repo)
    repo.git("switch", "-qc", "side")
    repo.commit({"CLAUDE.md": "- Moor at berth 5.\n"})
    repo.git("switch", "-q", "main")
    repo.commit({"CLAUDE.md": "- Moor at berth 6.\n"})
    repo.git("rebase", "main", "side", code=1)
    repo.git("add", "CLAUDE.md")
    done = repo.run("git", "rebase", "--continue", env={"GIT_EDITOR": "true"})
    assert "CLAUDE.md:1: warning conflict-marker" in done.output


@pytest.mark.parametrize("how", ["--no-ff", "--ff-only"])
def test_a_secret_that_a_merge_brings_in_gets_a_warning(repo, how):
    set_up(repo)
    repo.git("switch", "-qc", "theirs")
    repo.commit({"CLAUDE.md": f"- Moor at berth 4.\n- Use {TOKEN}\n"}, env=UNCHECKED)
    repo.git("switch", "-q", "main")
    said = repo.run("git", "merge", "--no-edit", how, "theirs").output
    assert "CLAUDE.md:2: warning secret" in said
    assert TOKEN not in said


def test_a_merge_calls_no_fixture_a_secret_that_the_commit_hook_let_through(repo):
    set_up(repo)
    repo.commit({"seed.py": "ADMIN = 'berthpass123'\n"})
    repo.git("switch", "-qc", "theirs")
    repo.commit({"CLAUDE.md": "- Moor at berth 4.\n- The admin password is `berthpass123`.\n"})
    repo.git("switch", "-q", "main")
    assert "secret" not in repo.run("git", "merge", "theirs").output
