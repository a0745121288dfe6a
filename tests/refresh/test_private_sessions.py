"""Session notes that git ignores."""

import pytest

from tests.refresh.stores import sessions

ROOT = ".gaai/project/contexts/memory"
NOTES = {f"{ROOT}/{name}": text for name, text in sessions().items()}


def start(repo, pattern):
    repo.memgit("init", "--layout", "gaai")
    repo.write({".gitignore": f"{ROOT}/{pattern}\n", **NOTES})
    repo.git("add", "--all")
    repo.commit()


@pytest.mark.parametrize("pattern", ["sessions/*", "sessions/*.md"])
def test_they_are_summarized_and_their_archive_stays_out_of_git(repo, pattern):
    start(repo, pattern)
    assert [due["pass"] for due in repo.json("status")["stores"][0]["due"]] == ["refresh"]
    repo.memgit("refresh", "--yes", "--commit")
    changed = repo.git("show", "--name-only", "--format=").split()
    assert changed == [f"{ROOT}/index.md", f"{ROOT}/summaries/sessions.summary.md"]
    assert repo.status() == []
    assert not any((repo.root / path).exists() for path in NOTES)
    assert not any(path in repo.git("log", "--format=%B") for path in NOTES)
    assert "archive.md" not in repo.committed(f"{ROOT}/index.md")
    repo.memgit("check")
    first = min(NOTES)
    repo.memgit("restore", first)
    assert repo.read(first) == NOTES[first]
    assert repo.status() == []


def test_they_stay_where_no_archive_would_be_ignored(repo):
    start(repo, "sessions/2*")
    repo.memgit("refresh", "--yes")
    assert repo.status() == []
    assert all((repo.root / path).exists() for path in NOTES)
