"""No fix undoes what an author did to an index."""

import pytest

from tests.stores import (
    CLAUDE,
    CLAUDE_INDEX,
    VAULT_INDEX,
    claude_note,
    claude_row,
    claude_store,
    vault_row,
    vault_store,
)

STORE = claude_store("tides", "buoys", "docks")
PRUNED = STORE[CLAUDE_INDEX].replace(claude_row("buoys"), "")


def adopted(repo, files):
    repo.commit(files)
    repo.memgit("init")
    repo.commit({".memgit.yml": repo.read(".memgit.yml")})


def test_a_removed_row_stays_removed_now_and_later(repo):
    adopted(repo, STORE)
    repo.write({CLAUDE_INDEX: PRUNED})
    assert repo.json("check", "--fix")["changes"] == []
    assert "Its row was removed" in repo.commit({CLAUDE_INDEX: PRUNED}).output
    repo.git("mv", f"{CLAUDE}/buoys.md", f"{CLAUDE}/marks.md")
    repo.commit({f"{CLAUDE}/locks.md": claude_note("locks")})
    assert repo.committed(CLAUDE_INDEX) == PRUNED + claude_row("locks")
    repo.commit({f"{CLAUDE}/piers.md": claude_note("piers")}, "Unchecked", "--no-verify")
    repo.memgit("check", "--fix")
    assert repo.read(CLAUDE_INDEX) == PRUNED + claude_row("locks") + claude_row("piers")


@pytest.mark.parametrize("more", [f"# More\n\n{claude_row('buoys')}", None])
def test_rows_that_left_with_their_sub_index_stay_out(repo, more):
    listed = {
        CLAUDE_INDEX: f"{PRUNED}- [More](more.md)\n",
        f"{CLAUDE}/more.md": f"# More\n\n{claude_row('buoys')}",
    }
    adopted(repo, STORE | listed)
    repo.commit({CLAUDE_INDEX: PRUNED, f"{CLAUDE}/more.md": more})
    repo.memgit("check", "--fix")
    assert repo.read(CLAUDE_INDEX) == PRUNED


def test_a_row_pruned_on_a_merged_branch_stays_out(repo):
    adopted(repo, claude_store("tides", "docks"))
    repo.git("switch", "-c", "side")
    repo.commit(STORE)
    repo.commit({CLAUDE_INDEX: PRUNED})
    repo.git("switch", "-")
    repo.git("merge", "--no-ff", "--no-edit", "side")
    repo.commit({f"{CLAUDE}/tides.md": claude_note("tides", body="Twice a day.")})
    assert repo.committed(CLAUDE_INDEX) == PRUNED


def test_rows_pasted_with_line_numbers_are_reported_and_not_doubled(repo):
    adopted(repo, STORE)
    lines = enumerate(STORE[CLAUDE_INDEX].splitlines(keepends=True), 1)
    numbered = "".join(f"{number:6}\t{line}" for number, line in lines)
    assert "mend that line" in repo.commit({CLAUDE_INDEX: numbered}).output
    assert repo.committed(CLAUDE_INDEX) == numbered


def test_a_cell_that_the_commit_rewrote_is_reported_and_left(repo):
    files = vault_store("tides")
    adopted(repo, files)
    index = files[VAULT_INDEX].replace(vault_row("tides"), vault_row("tides", "needs-review"))
    assert "Update the file too" in repo.commit({VAULT_INDEX: index}).output
    assert repo.committed(VAULT_INDEX) == index


@pytest.mark.parametrize("flags", [["--no-ff", "--no-commit"], ["--squash"]])
def test_a_row_pruned_on_a_branch_stays_out_of_a_merge_finished_by_hand(repo, flags):
    adopted(repo, claude_store("tides", "docks"))
    repo.git("switch", "-c", "side")
    repo.commit(STORE)
    repo.commit({CLAUDE_INDEX: PRUNED})
    repo.git("switch", "-")
    repo.git("merge", *flags, "side")
    repo.commit({f"{CLAUDE}/locks.md": claude_note("locks")})
    repo.git("branch", "-D", "side")
    repo.memgit("check", "--fix")
    assert repo.read(CLAUDE_INDEX) == repo.committed(CLAUDE_INDEX) == PRUNED + claude_row("locks")


def test_a_row_that_an_amend_removed_stays_out(repo):
    adopted(repo, claude_store("tides", "docks"))
    repo.commit({f"{CLAUDE}/buoys.md": claude_note("buoys")})
    repo.commit({CLAUDE_INDEX: PRUNED}, "Buoys", "--amend")
    repo.commit({f"{CLAUDE}/piers.md": claude_note("piers")}, "Unchecked", "--no-verify")
    repo.memgit("check", "--fix")
    assert repo.read(CLAUDE_INDEX) == PRUNED + claude_row("piers")


def test_a_shallow_clone_adds_rows_only_for_notes_whose_whole_life_it_knows(repo, tmp_path):
    adopted(repo, STORE)
    repo.commit({CLAUDE_INDEX: PRUNED})
    clone = type(repo)(tmp_path / "shallow")
    repo.git("clone", "--depth", "1", repo.root.as_uri(), str(clone.root))
    clone.write({f"{CLAUDE}/piers.md": claude_note("piers")})
    assert "git fetch --unshallow" in clone.memgit("check", "--fix").output
    assert clone.read(CLAUDE_INDEX) == PRUNED + claude_row("piers")


def test_a_row_reworded_on_another_branch_was_not_removed(repo):
    repo.commit(STORE | {CLAUDE_INDEX: PRUNED})
    repo.git("switch", "-c", "side")
    repo.commit(STORE)
    repo.commit({CLAUDE_INDEX: STORE[CLAUDE_INDEX].replace("All about", "On")})
    repo.git("switch", "-")
    repo.memgit("check", "--fix")
    assert claude_row("buoys") in repo.read(CLAUDE_INDEX)
