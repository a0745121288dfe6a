"""Renames on branches that did not know of each other."""

from tests.code.citing import NOTE, body, memory, move, source, stale

CITING = "- See `src/whole.py`."


def start(repo):
    repo.commit({**memory(CITING), "src/whole.py": source("a")})


def split(repo, first, second):
    """Keep the history of both halves: one rename on each of two branches, and a merge."""
    repo.git("switch", "-qc", "half")
    move(repo, "src/whole.py", first)
    repo.git("switch", "-q", "-")
    move(repo, "src/whole.py", second)
    repo.git("merge", "-q", "half", code=1)
    repo.git("add", "-A")


def test_a_file_that_two_branches_renamed_differently_is_only_warned_of(repo):
    start(repo)
    split(repo, "src/left.py", "src/right.py")
    repo.commit()
    [warning] = stale(repo, "--fix")
    assert "src/whole.py was renamed" in warning
    assert body(repo) == CITING


def test_a_split_further_along_the_way_counts_too(repo):
    repo.commit({**memory("- See `src/first.py`."), "src/first.py": source("a")})
    move(repo, "src/first.py", "src/whole.py")
    split(repo, "src/left.py", "src/right.py")
    repo.commit()
    assert len(stale(repo, "--fix")) == 1
    assert body(repo) == "- See `src/first.py`."


def test_a_file_that_kept_its_name_through_a_split_is_followed_afterwards(repo):
    start(repo)
    split(repo, "src/part.py", "temporary")
    repo.commit()
    move(repo, "temporary", "src/whole.py")
    assert stale(repo) == []
    move(repo, "src/whole.py", "src/rest.py")
    assert stale(repo, "--fix") == []
    assert body(repo) == "- See `src/rest.py`."


def test_the_merge_that_brings_a_split_in_only_warns(repo):
    start(repo)
    repo.git("switch", "-qc", "work")
    split(repo, "src/left.py", "src/right.py")
    repo.commit()
    repo.git("switch", "-q", "main")
    repo.adopt({"README.md": "Tides\n"})
    repo.git("merge", "-q", "--no-commit", "work")
    assert "stale-reference" in repo.commit().output
    assert body(repo) == CITING


def test_under_the_hook_a_split_leaves_the_choice_to_whoever_merges(repo):
    repo.adopt({**memory(CITING), "src/whole.py": source("a")})
    split(repo, "src/left.py", "src/right.py")
    assert all(text in repo.read(NOTE) for text in ("<<<<<<<", "src/left.py", "src/right.py"))
    assert "conflict-marker" in repo.commit(code=1).output


def test_the_same_rename_on_two_branches_is_followed(repo):
    start(repo)
    repo.git("switch", "-qc", "twin")
    repo.git("mv", "src/whole.py", "src/new.py")
    repo.commit(None, "The same move")
    repo.git("switch", "-q", "-")
    move(repo, "src/whole.py", "src/new.py")
    repo.git("merge", "-q", "--no-edit", "twin")
    assert stale(repo, "--fix") == []
    assert body(repo) == "- See `src/new.py`."


def test_another_branchs_file_of_the_same_name_is_not_followed(repo):
    start(repo)
    repo.git("branch", "other")
    move(repo, "src/whole.py", "src/new.py")
    repo.git("switch", "-q", "other")
    repo.commit({"src/new.py": source("other")})
    move(repo, "src/new.py", "src/other.py", env={"GIT_COMMITTER_DATE": "2099-01-01T00:00:00"})
    repo.git("merge", "-q", "--no-edit", "main")
    assert stale(repo, "--fix") == []
    assert body(repo) == "- See `src/new.py`."
