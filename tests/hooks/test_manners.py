"""The hook speaks of this commit, and is never in the way."""

import pytest

from tests.hooks.test_gate import LOG, LOGGED, UNFIXABLE, stale_vault
from tests.stores import CLAUDE, aeon_store, claude_note, claude_store, vault_note

NEWER_CONFIGS = ["colour: blue\n", "rules: {not-yet-invented: off}\n", "version: 9\n"]
NOTE = {f"{CLAUDE}/buoys.md": claude_note("buoys")}


def test_a_commit_of_the_config_alone_changes_no_memory(repo):
    repo.commit(stale_vault())
    repo.memgit("init")
    repo.git("add", "--all")
    repo.commit()
    assert repo.git("diff", "--name-only", "HEAD^").split() == [".gitattributes", ".memgit.yml"]
    repo.commit({"05-agent/memory/docks.md": vault_note("docks")})
    assert "needs-review" in repo.committed("05-agent/memory/tides.md")


def test_init_counts_what_check_lists(repo):
    citing = claude_note("tides", body="The tables come from `app/tables.py`.")
    repo.commit({**claude_store("tides"), f"{CLAUDE}/tides.md": citing, "app/tables.py": "1\n"})
    repo.commit({"app/tables.py": None})
    assert "lists 1 finding " in repo.memgit("init").output
    assert len(repo.json("check")["findings"]) == 1


def test_an_older_fault_is_mentioned_once(repo):
    repo.adopt({**claude_store("tides", "docks"), f"{CLAUDE}/tides.md": UNFIXABLE})
    repo.commit({f"{CLAUDE}/docks.md": claude_note("docks", kind="rumour")}, code=1)
    assert (
        "1 older error" in repo.commit({f"{CLAUDE}/docks.md": claude_note("docks") + "A\n"}).output
    )
    assert repo.commit({f"{CLAUDE}/docks.md": claude_note("docks")}).output == ""
    assert (
        "older"
        not in repo.commit({f"{CLAUDE}/tides.md": None, f"{CLAUDE}/sea.md": UNFIXABLE}).output
    )
    assert repo.json("check", code=1)["findings"]

    repo.commit({f"{CLAUDE}/docks.md": claude_note("docks", kind="rumour")}, "Unseen", "-n")
    assert "1 older error" in repo.commit(NOTE).output


def test_a_fault_that_was_shown_as_new_is_not_shown_as_older(repo):
    repo.adopt(claude_store("tides"))
    allowed = repo.commit(
        {f"{CLAUDE}/tides.md": UNFIXABLE}, env={"MEMGIT_ALLOW": "frontmatter-field"}
    )
    assert "frontmatter-field" in allowed.output
    assert "older" not in repo.commit(NOTE).output


@pytest.mark.parametrize("config", NEWER_CONFIGS)
def test_a_config_fault_blocks_only_the_commit_that_brings_it(repo, config):
    repo.adopt(claude_store("tides"))
    repo.commit({".memgit.yml": config}, code=1)
    repo.commit(None, "From a newer memgit", "--no-verify")
    [line] = repo.commit({**NOTE, ".memgit.yml": f"# Ours\n{config}"}).output.splitlines()
    assert "unchecked" in line
    assert ".memgit.yml:2" in line


def test_a_merge_may_bring_a_newer_config(repo):
    repo.adopt(claude_store("tides"))
    repo.git("switch", "--quiet", "-c", "side")
    repo.commit({".memgit.yml": NEWER_CONFIGS[0]}, "Side", "--no-verify")
    repo.git("switch", "--quiet", "main")
    repo.git("merge", "--no-ff", "--no-commit", "side")
    assert "unchecked" in repo.commit().output


@pytest.mark.parametrize("module", ["memgit", "pyromark", "yaml"])
def test_a_broken_install_lets_the_commit_pass_with_one_line(repo, tmp_path, module):
    repo.adopt(claude_store("tides"))
    (tmp_path / "sitecustomize.py").write_text(f"import sys; sys.modules[{module!r}] = None")
    broken = {"PYTHONPATH": str(tmp_path)}
    repo.git("switch", "--quiet", "-c", "side")
    note = {f"{CLAUDE}/buoys.md": claude_note("buoys", "[Red, green]: one each")}
    [line] = repo.commit(note, env=broken).output.splitlines()
    assert "unchecked" in line
    repo.git("switch", "--quiet", "main")
    merged = repo.run("git", "merge", "--quiet", "side", env=broken)
    assert len(merged.output.splitlines()) <= 1


def test_a_fault_in_upkeep_leaves_the_checks_on(repo, tmp_path):
    repo.adopt(aeon_store())
    (tmp_path / "sitecustomize.py").write_text(
        "import sys; sys.modules['memgit.passes.flush.job'] = None"
    )
    broken = {"PYTHONPATH": str(tmp_path)}
    assert "flush was skipped" in repo.commit({LOG: LOGGED}, env=broken).output
    repo.commit({LOG: f"{LOGGED}{'<' * 7} ours\n"}, env=broken, code=1)


@pytest.mark.parametrize("backend", ["--merge", "--apply"])
def test_markers_that_a_rebase_commits_get_a_warning(repo, backend):
    path = f"{CLAUDE}/tides.md"
    repo.adopt(claude_store("tides"))
    repo.git("switch", "--quiet", "-c", "side")
    repo.commit({path: claude_note("tides", body="High water is at noon.")})
    repo.git("switch", "--quiet", "main")
    repo.commit({path: claude_note("tides", body="High water is at dusk.")})
    repo.git("rebase", backend, "main", "side", code=1)
    repo.git("add", path)
    done = repo.run("git", "rebase", "--continue", env={"GIT_EDITOR": "true"})
    assert f"{path}:7: warning conflict-marker" in done.output


def test_no_list_is_started_among_notes_in_prose(repo):
    page = "# Harbour\n\n" + "".join(f"## Berth {n}\n- It is {n} m deep.\n\n" for n in range(6))
    repo.adopt({f"{CLAUDE}/MEMORY.md": page})
    done = repo.commit({f"{CLAUDE}/ropes.md": "# Ropes\n\nWe keep three kinds:\n\n- hemp\n"})
    assert repo.committed(f"{CLAUDE}/MEMORY.md") == page and "index-orphan" in done.output
    repo.memgit("check", "--fix")
    assert repo.read(f"{CLAUDE}/MEMORY.md").rstrip().endswith("- [Ropes](ropes.md)")


def test_a_block_of_fields_is_no_description(repo):
    repo.adopt(claude_store("tides"))
    repo.commit({f"{CLAUDE}/ropes.md": "# Ropes\n\n**Date:** 2026-03-01\n**State:** open\n"})
    assert repo.committed(f"{CLAUDE}/MEMORY.md").endswith("- [Ropes](ropes.md)\n")
