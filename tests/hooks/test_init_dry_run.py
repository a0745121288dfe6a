"""`init --dry-run` writes nothing, and names all that `init` then changes."""

import re

import pytest

from tests.stores import claude_store

RULES = {"AGENTS.md": "# Rules\n\n- Wear a lifejacket on deck.\n"}


def files_in(repo):
    paths = (path for path in repo.root.rglob("*") if path.is_file())
    return {path.relative_to(repo.root).as_posix(): path.read_bytes() for path in paths}


def settings_of(repo):
    return set(repo.git("config", "--local", "--list").splitlines())


@pytest.mark.parametrize(
    ("files", "flags"),
    [
        (RULES, []),
        (RULES, ["--agent", "codex", "--no-store"]),
        ({"README.md": "# Boat\n"}, ["--agent", "codex", "--layout", "aeon"]),
        (claude_store("winch"), ["--agent", "claude"]),
        ({"notes/tides.md": "# Tides\n", ".husky/pre-commit": "true\n"}, ["--path", "notes"]),
    ],
)
def test_a_dry_run_names_what_init_changes_and_writes_nothing(repo, files, flags):
    repo.commit(files)
    repo.write({".git/hooks/post-merge": "#!/bin/sh\n"})
    before, settings = files_in(repo), settings_of(repo)

    preview = repo.json("init", "--dry-run", *flags, code=0)
    assert files_in(repo) == before and not (repo.root / ".git/memgit").exists()

    repo.memgit("init", *flags)
    said, after = "\n".join(preview["notes"]), files_in(repo)
    changed = {path for path in after if after[path] != before.get(path)}
    changed -= {path for path in changed if re.match(r"\.git/(config|memgit/(cache|mutex))", path)}
    assert "Would rename .git/hooks/post-merge to post-merge.before-memgit" in said
    changed.remove(".git/hooks/post-merge.before-memgit")
    assert set(re.findall("Would (?:create|change|write) (.+)", said)) == changed
    keys = sorted(line.partition("=")[0] for line in settings_of(repo) - settings)
    assert sorted(re.findall(r"Would set (\S+)", said)) == keys
    for line in repo.read(".gitattributes").splitlines():
        assert f"+{line}\n" in preview["diff"]

    again = repo.json("init", "--dry-run", *flags, code=0)["notes"]
    assert not [note for note in again if re.match("Would (?!adopt)", note)]
