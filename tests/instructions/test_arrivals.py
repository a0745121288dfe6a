"""What reaches a clone from another branch, past its commit hook."""

import pytest

from tests.instructions.test_check import TOKEN

UNCHECKED = {"MEMGIT_SKIP": "1"}


def set_up(repo):
    repo.commit({"CLAUDE.md": "- Moor at berth 4.\n"})
    repo.memgit("init", "--no-store")
    repo.git("add", "--all")
    repo.commit(env=UNCHECKED)


def started_by(repo, tmp_path, names):
    """Those of the files whose change makes the shim start memgit."""
    (program := tmp_path / "memgit").write_text("#!/bin/sh\necho 'memgit: started'\nexit 1\n")
    program.chmod(0o755)
    repo.git("config", "memgit.program", program)
    found = []
    for name in names:
        repo.stage({name: "Changed.\n"})
        done = repo.run(".git/hooks/pre-commit", code=None)
        assert done.output in ("", "memgit: started\n")
        found += [name] * done.returncode
        repo.git("reset", "--hard", "-q")
    return found


@pytest.mark.parametrize("command", ["merge", "rebase", "cherry-pick", "checkout"])
def test_an_import_is_guarded_however_it_came(repo, command):
    set_up(repo)
    repo.git("switch", "-qc", "theirs")
    files = {"CLAUDE.md": "@docs/a.md\n", "docs/a.md": "@../ops/b.md\n", "ops/b.md": "Ops.\n"}
    repo.commit(files, env=UNCHECKED)
    repo.git("switch", "-q", "main")
    repo.commit({"main.py": "pass\n"})
    repo.git(command, "theirs")
    assert "ops/b.md:1" in repo.commit({"ops/b.md": f"Use {TOKEN}\n"}, code=1).output


def test_the_shim_follows_imports_and_links_and_nothing_else(repo, tmp_path):
    set_up(repo)
    loaded = ["a.md", "my notes.txt", "b.md", "web/c.md", "ai/main.md", "ai/d.md", "team/x/e.md"]
    others = ["span.md", "fenced.md", "mail.md", "src/app.py", "c.md", "team/run.py", "cursor.md"]
    text = (
        "\ufeff@a.md\r\n\r\nSee @./my\\ notes.txt, **@b.md#top** and @src or `@span.md`.\n\n"
        "```\n@fenced.md\n```\n\nme@mail.md @../c.md @/c.md @~/c.md @new.md\n"
    )
    repo.write(dict.fromkeys([*loaded, *others], "Text.\n"))
    repo.write({"CLAUDE.md": text, "web/CLAUDE.md": "@c.md\n", "b.md": "@CLAUDE.md\n"})
    repo.write({"ai/main.md": "@d.md\n", ".cursorrules": "@cursor.md\n", ".claude/rules/r.md": "R"})
    (repo.root / "GEMINI.md").symlink_to("ai/main.md")
    (repo.root / ".claude/rules/team").symlink_to("../../team")
    repo.git("add", "--all")
    repo.commit(env=UNCHECKED)
    assert started_by(repo, tmp_path, [*loaded, "new.md", *others]) == [*loaded, "new.md"]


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
