"""`init`, `uninstall` and the shims."""

import os
import shutil

import pytest

from tests.repos import Repo
from tests.stores import CLAUDE, CLAUDE_INDEX, claude_note, claude_row, claude_store

LAYOUTS = ("onebrain", "aeon", "gaai", "claude", "openclaw", "cline")


def script(repo, path, body):
    repo.write({path: f"#!/bin/sh\n{body}\n"})
    (repo.root / path).chmod(0o755)


def everything(repo):
    files = (
        p for p in repo.root.rglob("*") if p.is_file() and not {"objects", "index"} & {*p.parts}
    )
    return {path: path.read_bytes() for path in files}


def adds_a_row(repo, **options):
    done = repo.commit({f"{CLAUDE}/buoys.md": claude_note("buoys")}, **options)
    assert claude_row("buoys") in repo.committed(CLAUDE_INDEX)
    return done.output


def test_init_is_safe_to_repeat_and_uninstall_undoes_it(repo):
    repo.commit({**claude_store("tides"), ".gitattributes": "*.png binary\n"})
    script(repo, ".git/hooks/pre-commit", "echo earlier")
    before = everything(repo)
    repo.memgit("init")
    once = everything(repo)
    repo.memgit("init")
    assert everything(repo) == once != before
    repo.memgit("uninstall")
    assert everything(repo) == before


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_new_store_is_valid_and_commits(repo, layout):
    assert [store["layout"] for store in repo.json("init", "--layout", layout)["stores"]] == [
        layout
    ]
    repo.git("add", "--all")
    repo.commit()
    assert repo.json("check")["findings"] == []


def test_a_store_at_a_path_of_ones_own_is_pinned_in_an_edited_config(repo):
    repo.commit({**claude_store("tides"), ".memgit.yml": "# Ours.\nblock_on: [secret]"})
    stores = repo.json("init", "--layout", "cline", "--path", "docs/brain")["stores"]
    assert {"layout": "cline", "path": "docs/brain"} in stores
    repo.memgit("uninstall")
    assert repo.read(".memgit.yml").startswith("# Ours.\nblock_on: [secret]\nstores:")


def test_an_earlier_hook_runs_and_can_still_block(repo):
    repo.commit(claude_store("tides"))
    script(repo, ".git/hooks/pre-commit", 'echo earlier; test -z "$REFUSE"')
    repo.memgit("init")
    repo.commit({"app.py": "one\n"}, env={"REFUSE": "1"}, code=1)
    assert "earlier" in adds_a_row(repo)


def test_a_dispatcher_that_goes_by_its_own_name_keeps_working(repo):
    """As husky's do, under `core.hooksPath`."""
    repo.commit(claude_store("tides"))
    repo.git("config", "core.hooksPath", ".manager/_")
    script(repo, ".manager/_/pre-commit", '. "$(dirname "$0")/dispatch"')
    script(repo, ".manager/_/dispatch", 'sh "$(dirname "$0")/../$(basename "$0")"; exit $?')
    script(repo, ".manager/pre-commit", "echo managed")
    repo.memgit("init")
    assert "managed" in adds_a_row(repo)
    assert not (repo.root / ".git/hooks/pre-commit").exists()


def install_husky(repo):
    repo.git("config", "core.hooksPath", ".husky/_")
    repo.write({".husky/_/.gitignore": "*"})
    script(repo, ".husky/_/h", 'sh -e "$(dirname "$0")/../$(basename "$0")" "$@"; exit $?')
    script(repo, ".husky/_/pre-commit", '. "$(dirname "$0")/h"')


def test_the_hook_outlives_a_reinstall_of_husky(repo):
    repo.commit({**claude_store("tides"), ".husky/pre-commit": "exec echo managed\n"})
    install_husky(repo)
    before = everything(repo)
    repo.memgit("init")
    repo.memgit("uninstall")
    assert everything(repo) == before
    repo.memgit("init")
    install_husky(repo)
    assert "managed" in adds_a_row(repo)
    assert repo.json("status")["setup"]["missing_hooks"] == []
    repo.commit({CLAUDE_INDEX: repo.read(CLAUDE_INDEX) + claude_row("gone")}, code=1)


def activate_husky_8(repo):
    repo.git("config", "core.hooksPath", ".husky")
    restart = '[ -n "$again" ] || { again=1 sh -e "$0" "$@"; exit $?; }'
    repo.write({".husky/_/.gitignore": "*", ".husky/_/husky.sh": restart})


@pytest.mark.parametrize(
    ("activate", "opening"),
    [(install_husky, ""), (activate_husky_8, '. "$(dirname -- "$0")/_/husky.sh"\n')],
)
def test_a_tracked_husky_folder_runs_memgit_once_before_and_after_it_is_active(
    repo, activate, opening
):
    script(repo, ".husky/pre-commit", f"{opening}echo managed")
    repo.git("add", "--all")
    repo.commit(claude_store("tides"))
    before = everything(repo)
    assert ".husky/pre-commit" in repo.memgit("init").stdout.partition("Commit ")[2]
    repo.memgit("uninstall")
    assert everything(repo) == before
    repo.memgit("init")
    assert "managed" not in adds_a_row(repo)
    activate(repo)
    assert repo.json("status")["setup"]["missing_hooks"] == []
    repo.commit({CLAUDE_INDEX: repo.read(CLAUDE_INDEX) + claude_row("gone")}, code=1)
    repo.memgit("init")
    script(repo, ".git/spy", 'echo "$@" >> .git/started')
    repo.git("config", "memgit.program", repo.root / ".git/spy")
    assert "managed" in repo.commit().output
    assert repo.read(".git/started").count("pre-commit") == 1


def test_init_warns_of_a_lefthook_that_would_replace_the_shim(repo):
    repo.commit({**claude_store("tides"), "lefthook.yml": "pre-commit:\n  jobs:\n"})
    assert "give lefthook.yml a pre-commit job" in repo.memgit("init").stdout
    repo.append("lefthook.yml", "    - run: memgit hook pre-commit\n")
    assert "pre-commit job" not in repo.memgit("init").stdout


@pytest.mark.parametrize("framework", ["pre-commit", "prek"])
def test_a_framework_that_is_installed_later_keeps_the_shim(repo, framework):
    hook = "{id: ok, name: ok, entry: 'true', language: system}"
    config = f"repos: [{{repo: local, hooks: [{hook}]}}]\n"
    repo.adopt({**claude_store("tides"), ".pre-commit-config.yaml": config})
    repo.run(framework, "install")
    adds_a_row(repo)


def test_a_commit_says_when_lefthook_has_replaced_the_shim(repo):
    repo.adopt(claude_store("tides"))
    displaced = (repo.root / ".git/hooks/pre-commit").rename(
        repo.root / ".git/hooks/pre-commit.old"
    )
    script(repo, ".git/hooks/pre-commit", "call_lefthook() { :; }")
    assert "unchecked" in repo.commit({"app.py": "one\n"}).output
    repo.memgit("init")
    assert not displaced.exists()
    assert "unchecked" not in adds_a_row(repo)


def test_shared_hooks_stay_until_the_last_repository_uninstalls(repo, tmp_path):
    repo.git("config", "--global", "core.hooksPath", tmp_path / "hooks")
    repo.adopt(claude_store("tides"))
    other = Repo.create(tmp_path / "other")
    other.memgit("init")
    other.memgit("uninstall")
    adds_a_row(repo)
    repo.memgit("uninstall")
    assert not list((tmp_path / "hooks").iterdir())


def test_init_warns_of_a_filter_on_the_store(repo):
    repo.commit({**claude_store("tides"), ".gitattributes": "*.md filter=crypt\n"})
    assert "`crypt` filter" in repo.memgit("init").output


def test_an_earlier_post_rewrite_hook_still_gets_its_input(repo):
    repo.commit(claude_store("tides"))
    script(repo, ".git/hooks/post-rewrite", 'echo "$1 $(cat)" > .git/seen')
    repo.memgit("init")
    old = repo.git("rev-parse", "HEAD").strip()
    repo.commit(None, "Reworded", "--amend")
    assert repo.read(".git/seen").split() == ["amend", old, repo.git("rev-parse", "HEAD").strip()]


def test_hooks_shared_by_all_repositories_leave_the_others_alone(repo, tmp_path):
    repo.git("config", "--global", "core.hooksPath", tmp_path / "hooks")
    repo.adopt(claude_store("tides"))
    adds_a_row(repo)
    other = Repo.create(tmp_path / "other")
    other.commit({**claude_store("tides"), f"{CLAUDE}/buoys.md": claude_note("buoys")})
    assert claude_row("buoys") not in other.committed(CLAUDE_INDEX)


def test_a_commit_that_touches_no_store_starts_no_python(repo):
    repo.adopt(claude_store("tides"))
    script(repo, ".git/spy", "touch .git/started")
    repo.git("config", "memgit.program", repo.root / ".git/spy")
    repo.commit({"src/memory/pool.py": "one\n", "README.md": "Hello.\n"})
    assert not (repo.root / ".git/started").exists()
    repo.commit({f"{CLAUDE}/buoys.md": claude_note("buoys")})
    assert (repo.root / ".git/started").exists()


@pytest.fixture
def bare_path(tmp_path):
    """A PATH like a GUI client's, with git and no memgit."""
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/git").symlink_to(shutil.which("git"))
    return {"PATH": f"{tmp_path / 'bin'}{os.pathsep}{os.defpath}"}


def test_the_shim_finds_memgit_without_the_shells_path(repo, bare_path):
    repo.adopt(claude_store("tides"))
    adds_a_row(repo, env=bare_path)


def test_if_memgit_is_gone_the_commit_passes_with_a_word(repo, bare_path):
    repo.adopt(claude_store("tides"))
    repo.git("config", "memgit.program", repo.root / "gone")
    done = repo.commit({f"{CLAUDE}/docks.md": claude_note("docks")}, env=bare_path)
    assert "memgit: not found" in done.output
    adds_a_row(repo)  # found on PATH


def test_an_old_git_is_refused(repo, tmp_path):
    real = shutil.which("git")
    script(repo, "old/git", f'[ "$1" = version ] && echo git version 2.30.2 || exec "{real}" "$@"')
    path = {"PATH": f"{repo.root / 'old'}{os.pathsep}{os.environ['PATH']}"}
    assert "Upgrade to git 2.38" in repo.memgit("init", env=path, code=2).stderr


def test_init_lists_the_hooks_of_a_tracked_folder_among_the_files_to_commit(repo):
    repo.commit({"README.md": "Tides.\n", ".githooks/pre-commit": "#!/bin/sh\nexit 0\n"})
    repo.git("config", "core.hooksPath", ".githooks")
    told = repo.memgit("init").stdout.partition("Commit ")[2].partition(". Each")[0]
    assert sorted(told.split(", ")) == sorted(line[3:] for line in repo.status())


@pytest.mark.parametrize(
    ("name", "config", "hook"),
    [
        ("prek.toml", '[[repos.hooks]]\n{}id = "memgit"\n', "# File generated by prek\n"),
        (".config/lefthook.yml", "pre-commit:\n  {}run: memgit hook pre-commit\n", "call_lefthook"),
    ],
)
def test_status_reads_each_managers_config(repo, name, config, hook):
    for comment in ("", "# "):
        repo.write({"CLAUDE.md": "Be brief.\n", name: config.format(comment)})
        repo.write({".git/hooks/pre-commit": hook})
        assert ("pre-commit" in repo.json("status")["setup"]["missing_hooks"]) == bool(comment)
