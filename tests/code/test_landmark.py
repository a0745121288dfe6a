"""What is known of an earlier HEAD gives the same findings as a cache that knows nothing."""

import shutil

import pytest

from memgit import Memory
from tests.code.citing import NOTE, memory, move, source

DRAIN = "def drain_pool():\n    pass\n"
BODY = "- Use `drain_pool()`.\n- Levels are in `data/levels.csv`.\n- Run `make tides`."
ALL = {"drain_pool", "data/levels.csv", "make tides"}


def findings(repo, **options):
    found = Memory(repo.root).check(**options).findings
    return {each.subject: each.message for each in found if each.rule == "stale-reference"}


def stale(repo):
    """By the cache, which must agree with none, and is put back."""
    found, cache, aside = findings(repo), repo.root / ".git/memgit/cache", repo.root / ".git/aside"
    cache.rename(aside)
    assert findings(repo) == found
    shutil.rmtree(cache)
    aside.rename(cache)
    return set(found)


@pytest.fixture
def gone(repo):
    repo.commit({**memory(BODY), "a.py": DRAIN, "data/levels.csv": "1\n", "Makefile": "tides:\n"})
    repo.commit({"a.py": "pass\n", "data/levels.csv": None, "Makefile": "all:\n"})
    assert stale(repo) == ALL
    return repo


@pytest.mark.parametrize(
    ("path", "text", "back"),
    [
        ("lib/pöol [1].py", DRAIN, "drain_pool"),
        ("job.py", 'open("data/levels.csv")\n', "data/levels.csv"),
        ("sub/Makefile", "tides:\n", "make tides"),
        ("README.MD", DRAIN, None),
    ],
)
def test_a_word_that_comes_back_and_goes_again_is_seen_at_each_step(gone, path, text, back):
    for change in (gone.write, gone.stage, gone.commit):
        change({path: text})
        assert stale(gone) == ALL - {back}
    for change in (gone.write, gone.stage, gone.commit):
        change({path: "\n"})
        assert stale(gone) == ALL


def test_a_word_is_gone_when_the_last_file_that_held_it_changes(repo):
    repo.commit({**memory(BODY), "a.py": DRAIN, "b.cfg": "drain_pool\n", "c.cfg": "drain_pool\n"})
    repo.commit({"a.py": "pass\n"})
    assert stale(repo) == set()
    repo.commit({"b.cfg": None})
    assert stale(repo) == set()
    repo.write({"c.cfg": None})
    assert stale(repo) == {"drain_pool"}


def test_other_branches_merges_and_rewritten_history_are_followed(gone):
    gone.git("switch", "-qc", "side", "HEAD~1")
    gone.commit({"b.py": DRAIN})
    assert stale(gone) == set()
    gone.git("switch", "-q", "-")
    gone.commit(None, "Nothing", "--allow-empty")
    assert stale(gone) == ALL
    gone.git("merge", "-q", "--no-edit", "side")
    assert stale(gone) == ALL - {"drain_pool"}
    gone.commit({"b.py": "pass\n"})
    assert stale(gone) == ALL
    gone.git("reset", "-q", "--hard", "side")
    gone.commit({"Makefile": "all:\n"}, "Again", "--amend")
    gone.git("reflog", "expire", "--expire=now", "--all")
    gone.git("gc", "-q", "--prune=now")
    assert stale(gone) == {"make tides"}


def test_an_entry_that_is_written_again_is_dated_again(gone):
    gone.commit({NOTE: gone.read(NOTE).replace("Use `drain", "Do not bring back `drain")})
    assert stale(gone) == ALL - {"drain_pool"}


def test_a_file_that_becomes_binary_is_no_longer_searched(repo):
    repo.commit({**memory(BODY), "a.py": DRAIN, "bundle.js": "drain_pool()\n"})
    repo.commit({"a.py": "pass\n"})
    assert stale(repo) == set()
    for change in (repo.write, repo.commit):
        change({".gitattributes": "bundle.js binary\n"})
        assert stale(repo) == {"drain_pool"}


def test_an_edit_to_a_tracked_file_that_gitignore_matches_is_searched(gone):
    gone.commit({"pump/main.py": "pass\n"})
    gone.commit({".gitignore": "pump\n"})
    gone.write({"pump/main.py": DRAIN})
    assert stale(gone) == ALL - {"drain_pool"}


def test_a_file_that_left_git_and_is_ignored_is_not_searched(gone):
    gone.commit({"local.py": DRAIN})
    assert stale(gone) == ALL - {"drain_pool"}
    gone.git("rm", "-q", "--cached", "local.py")
    gone.commit({".gitignore": "local.py\n"})
    assert stale(gone) == ALL


def test_a_great_many_changed_files_are_searched_too(gone):
    gone.write({f"lib/{number}.py": DRAIN * (number == 299) for number in range(300)})
    assert stale(gone) == ALL - {"drain_pool"}


def test_a_commit_to_memory_alone_has_no_code_searched_again(gone, monkeypatch):
    gone.commit({"notes.md": "Tides.\n"})
    monkeypatch.setenv("GIT_TRACE", str(trace := gone.root / ".git/trace"))
    assert set(findings(gone)) == ALL
    assert not {"grep", "blame", "rev-list"} & set(trace.read_text().split())


def test_the_hook_knows_what_went_on_any_branch_and_reads_each_commit_once(repo):
    def is_told(path, **options):
        note = repo.read(NOTE) + f"- See `{path}`.\n"
        return path in repo.commit({NOTE: note}, **options).output

    files = {f"lib/{name}.py": source(name) for name in ("one", "two")}
    repo.adopt({**memory("- Tides."), **files})
    assert not is_told("lib/never.py")
    repo.git("branch", "side")
    move(repo, "lib/one.py", "lib/first.py")
    assert is_told("lib/one.py")
    repo.git("switch", "-q", "side")
    move(repo, "lib/two.py", "lib/second.py")
    repo.git("switch", "-q", "-")
    repo.git("merge", "-q", "--no-edit", "side")
    assert is_told("lib/two.py")
    assert not is_told("lib/nor.py", env={"GIT_TRACE": str(trace := repo.root / ".git/trace")})
    assert "--no-merges" not in trace.read_text()
