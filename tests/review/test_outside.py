"""A clone whose default store lies outside the repository."""

import shutil

import pytest

from tests.stores import claude_note, claude_row

CODE = {
    "src/tides.py": "LIMIT = 3\n",
    "src/buoys.py": "COLOUR = 'red'\n",
    "src/quays.py": "def berth_depth():\n    return 6\n",
    "src/old.py": "GONE = True\n",
}
BODY = (
    "- Tides are read in `src/tides.py`.\n- Buoys are painted by `src/buoys.py`.\n"
    "- Call `berth_depth()` before mooring.\n- Locks are worked by `src/old.py`.\n"
)


@pytest.fixture
def outside(repo, tmp_path_factory):
    folder = tmp_path_factory.mktemp("home").resolve() / ".claude/projects/harbour/memory"
    folder.mkdir(parents=True)
    (folder / "MEMORY.md").write_text(claude_row("port"), encoding="utf-8")
    (folder / "port.md").write_text(claude_note("port", body=BODY), encoding="utf-8")
    repo.commit(CODE)
    repo.commit({"src/old.py": None})
    repo.memgit("init", "--path", folder)
    repo.git("switch", "--quiet", "-c", "work")
    return folder


def test_the_branch_is_reviewed_and_outside_memories_that_it_outdates_are_listed(repo, outside):
    edits = {"src/tides.py": None, "src/buoys.py": "COLOUR = 'green'\n", "src/quays.py": "X = 1\n"}
    repo.commit(edits | {"CLAUDE.md": "- Sail at night\n"})
    repo.git("switch", "--quiet", "main")
    result = repo.json("review", "main...work", code=0)
    assert [change["after"] for change in result["changes"]] == ["Sail at night"]
    assert {one["path"] for one in result["affected"]} == {(outside / "port.md").as_posix()}
    said = " ".join(one["text"] for one in result["affected"])
    assert all(name in said for name in ("tides.py", "buoys.py", "berth_depth"))
    assert "old.py" not in said


def test_a_repository_without_memory_of_its_own_says_where_the_store_is(repo, outside):
    repo.commit({"README.md": "Hello\n"})
    assert f"{outside} has no history here" in repo.memgit("review", "main").stdout


def test_an_outside_store_that_is_gone_does_not_stop_the_review(repo, outside):
    repo.commit({"CLAUDE.md": "- Sail at night\n"})
    shutil.rmtree(outside)
    page = repo.memgit("review", "main").stdout
    assert "Sail at night" in page
    assert "was not read" in page
