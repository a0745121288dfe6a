"""What the commit hook blocks, mends, flushes and leaves alone."""

import pytest

from tests.hooks.frameworks import RUNNERS, install
from tests.stores import (
    CLAUDE,
    CLAUDE_INDEX,
    VAULT_INDEX,
    aeon_store,
    claude_note,
    claude_row,
    claude_store,
    vault_note,
    vault_row,
    vault_store,
)

LOG = "memory/logs/2026-03-20.md"
LESSON = "The harbour feed drops readings while its clock is reset."
LOGGED = f"# 2026-03-20\n\n## import\n- Lesson: {LESSON}\n"
UNFIXABLE = claude_note("tides", kind="gossip")


def stale_vault():
    return {
        **vault_store("tides"),
        "05-agent/memory/tides.md": vault_note("tides", verified="2025-01-05"),
    }


def test_only_new_errors_block(repo):
    names = [f"port{number}" for number in range(28)]
    faulty = {f"{CLAUDE}/{name}.md": claude_note(name, kind=f"gossip{name}") for name in names}
    repo.adopt({**claude_store(*names), **faulty})
    passed = repo.commit({f"{CLAUDE}/buoys.md": claude_note("buoys")})
    assert sum("28 older errors" in line for line in passed.output.splitlines()) == 1
    assert "port3" not in passed.output

    blocked = repo.commit({f"{CLAUDE}/tides.md": UNFIXABLE}, code=1)
    assert f"{CLAUDE}/tides.md:4: error frontmatter-field" in blocked.output
    assert "port3" not in blocked.output
    assert repo.status() == [f"A  {CLAUDE}/tides.md"]


def test_an_old_fault_stays_old_when_its_file_moves(repo):
    repo.adopt({**claude_store("tides"), f"{CLAUDE}/tides.md": UNFIXABLE})
    repo.git("mv", f"{CLAUDE}/tides.md", f"{CLAUDE}/tide-times.md")
    repo.commit({f"{CLAUDE}/tide-times.md": UNFIXABLE.replace("name:", "scope: [x]\nname:")})
    assert "(tide-times.md)" in repo.committed(CLAUDE_INDEX)


def test_older_fixable_faults_are_left_but_counters_are_not(repo):
    files = {**vault_store("tides"), "05-agent/memory/unlisted.md": vault_note("unlisted")}
    repo.adopt(files)
    repo.commit({"05-agent/memory/buoys.md": vault_note("buoys")})
    expected = files[VAULT_INDEX].replace("total_active: 1", "total_active: 3") + vault_row("buoys")
    assert repo.committed(VAULT_INDEX) == expected


def test_a_rename_is_followed_in_rows_and_links(repo):
    linking = claude_note("buoys", body="See [[tides|the tides]] and [more](./tides.md#spring).")
    tides = claude_note("sea")
    repo.adopt(
        {
            **claude_store("buoys", "tides"),
            f"{CLAUDE}/buoys.md": linking,
            f"{CLAUDE}/tides.md": tides,
        }
    )
    repo.commit({f"{CLAUDE}/tides.md": None, f"{CLAUDE}/tide-times.md": tides})
    assert "[[tide-times|the tides]] and [more](./tide-times.md#spring)" in repo.committed(
        f"{CLAUDE}/buoys.md"
    )
    assert "- [Tides](tide-times.md) — All about tides\n" in repo.committed(CLAUDE_INDEX)


def test_a_row_that_copies_a_description_follows_it(repo):
    own_words = claude_row("tides") + "- [Buoys](buoys.md) — red to port\n"
    repo.adopt({**claude_store("tides", "buoys"), CLAUDE_INDEX: own_words})
    repo.commit({f"{CLAUDE}/{n}.md": claude_note(n, "High at noon") for n in ("tides", "buoys")})
    assert repo.committed(CLAUDE_INDEX) == own_words.replace("All about tides", "High at noon")


def test_memory_under_a_filter_is_edited_only_in_the_work_tree(repo):
    for way in ("clean", "smudge"):
        repo.git("config", f"filter.cipher.{way}", "tr a-zA-Z n-za-mN-ZA-M")
    repo.adopt({".gitattributes": "memory/** filter=cipher\n", **aeon_store()})
    assert "`cipher` filter" in repo.commit({LOG: LOGGED}).output
    assert repo.json("check", code=0)["findings"] == []
    assert "`cipher` filter" in repo.memgit("flush", "--propose", code=2).stderr
    repo.memgit("flush", "--commit")
    assert LESSON in repo.read("memory/MEMORY.md")
    assert LESSON not in repo.committed("memory/MEMORY.md")


def test_a_link_that_dies_in_an_untouched_file_is_reported(repo):
    linking = {f"{CLAUDE}/buoys.md": claude_note("buoys", body="See [[sea]].")}
    repo.adopt(
        {**claude_store("tides", "buoys"), **linking, f"{CLAUDE}/tides.md": claude_note("sea")}
    )
    assert "warning link-dead" in repo.commit({f"{CLAUDE}/tides.md": claude_note("tides")}).output


def test_it_checks_what_is_staged_not_what_is_on_disk(repo):
    repo.adopt(claude_store("tides"))
    repo.stage({f"{CLAUDE}/tides.md": UNFIXABLE})
    repo.write({f"{CLAUDE}/tides.md": claude_note("tides")})
    repo.commit(code=1)


@pytest.mark.parametrize(
    ("env", "config"),
    [
        ({"MEMGIT_SKIP": "1"}, ""),
        ({"MEMGIT_ALLOW": "secret,frontmatter-field"}, ""),
        ({}, "block_on: [secret]\n"),
        ({}, "rules: {frontmatter-field: warning}\n"),
    ],
)
def test_ways_past_a_block(repo, env, config):
    repo.adopt(claude_store("tides"))
    repo.commit({f"{CLAUDE}/tides.md": UNFIXABLE, ".memgit.yml": config}, env=env)
    assert repo.committed(f"{CLAUDE}/tides.md") == UNFIXABLE


def test_a_mistyped_allowance_names_the_rule(repo):
    repo.adopt(claude_store("tides"))
    done = repo.commit({f"{CLAUDE}/tides.md": UNFIXABLE}, env={"MEMGIT_ALLOW": "secrets"}, code=1)
    assert "Did you mean `secret`?" in done.output


@pytest.mark.parametrize("config", ["rules: {index-orphan: off}\n", "on_commit: []\n"])
def test_an_index_may_stay_partial(repo, config):
    repo.adopt({**claude_store("tides"), ".memgit.yml": config})
    repo.commit({f"{CLAUDE}/buoys.md": claude_note("buoys")})
    assert claude_row("buoys") not in repo.committed(CLAUDE_INDEX)


@pytest.mark.parametrize("runner", RUNNERS)
def test_a_logged_lesson_is_flushed_in_the_same_commit(repo, runner):
    install(repo, runner, aeon_store())
    repo.commit({LOG: LOGGED})
    assert LESSON in repo.committed("memory/MEMORY.md")
    assert "Last consolidated: never" in repo.committed("memory/MEMORY.md")
    assert repo.status() == []


@pytest.mark.parametrize("runner", RUNNERS)
@pytest.mark.parametrize("edited", ["memory/MEMORY.md", LOG])
def test_a_flush_waits_for_unstaged_changes(repo, runner, edited):
    install(repo, runner, aeon_store())
    repo.stage({LOG: LOGGED})
    repo.append(edited, "- A draft.\n")
    assert f"flush waits, since {edited} has unstaged changes" in repo.commit().output
    assert repo.committed("memory/MEMORY.md") == aeon_store()["memory/MEMORY.md"]
    assert repo.read(edited) == repo.committed(edited) + "- A draft.\n"


def test_decay_runs_on_the_default_branch_only(repo):
    repo.adopt(stale_vault())
    repo.git("switch", "--quiet", "-c", "side")
    repo.commit({"05-agent/memory/buoys.md": vault_note("buoys")})
    assert "status: active" in repo.committed("05-agent/memory/tides.md")
    repo.git("switch", "--quiet", "main")
    repo.commit({"05-agent/memory/docks.md": vault_note("docks")})
    assert "status: needs-review" in repo.committed("05-agent/memory/tides.md")
    assert "total_active: 1\ntotal_needs_review: 1" in repo.committed(VAULT_INDEX)


def test_an_amend_decays_by_today_not_by_the_author_date(repo):
    repo.adopt(stale_vault())
    repo.commit(None, "Old", "--allow-empty", "--date=2025-01-06T10:00:00")
    repo.commit({"05-agent/memory/docks.md": vault_note("docks")}, "Amended", "--amend")
    assert "status: needs-review" in repo.committed("05-agent/memory/tides.md")


@pytest.mark.parametrize("operation", ["merge", "cherry-pick"])
def test_mid_operation_it_repairs_but_neither_flushes_nor_decays(repo, operation):
    repo.adopt({**stale_vault(), **aeon_store(), "app.py": "one\n"})
    repo.git("switch", "--quiet", "-c", "side")
    added = {"05-agent/memory/buoys.md": vault_note("buoys"), LOG: LOGGED, "app.py": "two\n"}
    repo.commit(added, "Side", "--no-verify")
    repo.git("switch", "--quiet", "main")
    repo.commit({"app.py": "three\n"})
    repo.git(operation, "side", code=1)
    repo.commit({"app.py": "four\n"})
    assert "total_active: 2" in repo.committed(VAULT_INDEX)
    assert LESSON not in repo.committed("memory/MEMORY.md")


def test_a_merge_is_not_blocked_by_the_other_branchs_old_fault(repo):
    repo.adopt(claude_store("tides"))
    repo.git("switch", "--quiet", "-c", "side")
    repo.commit({f"{CLAUDE}/tides.md": UNFIXABLE}, "Side", "--no-verify")
    repo.git("switch", "--quiet", "main")
    repo.git("merge", "--no-ff", "--no-commit", "side")
    repo.commit()
    assert repo.committed(f"{CLAUDE}/tides.md") == UNFIXABLE


def test_before_a_merge_commit_it_only_checks(repo):
    repo.adopt(vault_store("tides"))
    repo.write({".git/hooks/pre-merge-commit": "#!/bin/sh\nexec memgit hook pre-merge-commit\n"})
    (repo.root / ".git/hooks/pre-merge-commit").chmod(0o755)
    repo.git("switch", "--quiet", "-c", "side")
    repo.commit({"05-agent/memory/buoys.md": vault_note("buoys")}, "Side", "--no-verify")
    repo.git("switch", "--quiet", "main")
    assert "error index-counter" in repo.run("git", "merge", "--no-ff", "side", "-m", "M").output
    assert repo.status() == []


def test_a_rebase_skips_the_hook_and_the_next_commit_recounts(repo):
    repo.adopt(vault_store("tides"))
    repo.git("switch", "--quiet", "-c", "side")
    repo.commit({"05-agent/memory/buoys.md": vault_note("buoys")}, "Side", "--no-verify")
    repo.git("switch", "--quiet", "main")
    repo.commit({"app.py": "one\n"})
    repo.git("rebase", "main", "side")
    assert "total_active: 1" in repo.committed(VAULT_INDEX)
    repo.commit({"05-agent/memory/tides.md": vault_note("tides") + "More.\n"})
    assert "total_active: 2" in repo.committed(VAULT_INDEX)


@pytest.mark.parametrize("how", ["--no-ff", "--ff-only"])
def test_drift_that_a_merge_brings_is_repaired_by_the_next_commit(repo, how):
    old_orphan = {f"{CLAUDE}/old.md": claude_note("old")}
    repo.adopt({**claude_store("tides", "docks"), **old_orphan})
    repo.git("switch", "--quiet", "-c", "side")
    drift = {f"{CLAUDE}/buoys.md": claude_note("buoys", body="Red."), f"{CLAUDE}/docks.md": None}
    repo.commit(drift, "Side", "--no-verify")
    repo.git("switch", "--quiet", "main")
    assert "next commit" in repo.run("git", "merge", how, "side", "-m", "Merge").output
    repo.commit({f"{CLAUDE}/tides.md": claude_note("tides", body="More.")})
    assert repo.committed(CLAUDE_INDEX) == claude_store("tides", "buoys")[CLAUDE_INDEX]


def test_a_store_that_appears_later_is_noticed_and_watched(repo):
    repo.adopt(claude_store("tides"))
    repo.commit({**vault_store("tides"), "05-agent/memory/buoys.md": vault_note("buoys")})
    assert "total_active: 2" in repo.committed(VAULT_INDEX)
    assert "07-logs" in repo.git("config", "--get-all", "memgit.watch").split()


def test_it_never_writes_through_a_symlink(repo, tmp_path):
    repo.adopt(claude_store("tides"))
    repo.stage({f"{CLAUDE}/buoys.md": claude_note("buoys")})
    outside = tmp_path / "outside"
    (repo.root / CLAUDE).rename(outside)
    (repo.root / CLAUDE).symlink_to(outside)
    assert "symbolic link" in repo.commit(code=1).output
    assert (outside / "MEMORY.md").read_text() == claude_store("tides")[CLAUDE_INDEX]


def test_a_secret_that_is_only_in_the_staged_copy_is_called_so(repo):
    path = f"{CLAUDE}/tides.md"
    repo.adopt(claude_store("tides"))
    leaking = claude_note("tides", body="Use ghp_" + "Zk3v9QpL2mXw7RtY5bNc8HdJ4sGf6AeU1oIq.")
    assert "staged copy" not in repo.commit({path: leaking}, code=1).output
    repo.write({path: claude_note("tides", body="The token is in the vault.")})
    assert "only in the staged copy" in repo.commit(code=1).output


def test_a_blocked_secret_names_a_lasting_way_to_allow_its_line(repo):
    repo.adopt(claude_store("tides"))
    line, comment = "- Demo password: `Hq7vT2mq8Lw4`.", "<!-- memgit-ignore: secret -->"
    assert comment in repo.commit({"AGENTS.md": f"{line}\n"}, code=1).output
    repo.commit({"AGENTS.md": f"{line} {comment}\n"})
    assert repo.json("check")["findings"] == []
