"""The restore command that a loss is told with must fit a change that is not committed."""

import re

import pytest

from tests.agents.auto import auto_memory
from tests.agents.test_events import write
from tests.repos import Repo
from tests.stores import CLAUDE, CLAUDE_INDEX, claude_note, claude_store

TIDES, FOG, GALES = (f"{CLAUDE}/{name}.md" for name in ("tides", "fog", "gales"))
PORTS = ("Oban", "Wick", "Leith", "Troon", "Ayr", "Barra", "Lerwick", "Ullapool")
FULL = claude_note(
    "tides", body="\n".join(f"- The {port} gauge is read by hand." for port in PORTS)
)
EMPTIED = claude_note("tides", body="Ask first.")


@pytest.fixture
def project(repo):
    repo.commit({**claude_store("tides", "fog", "gales"), TIDES: FULL})
    repo.commit({FOG: None}, "Drop a note on purpose")
    return repo


def follow(repo, said):
    repo.run("sh", "-c", re.search(r"(?:left|back): (memgit restore [^\"\n]*)", said)[1])


@pytest.mark.parametrize("commits_code_first", [False, True])
def test_a_write_is_undone_and_no_other_removal(project, commits_code_first):
    project.write({GALES: None})
    said = write(project, TIDES, EMPTIED)
    if commits_code_first:
        project.commit({"src/tides.py": "pass\n"})
    follow(project, said)
    assert all(port in project.read(TIDES) for port in PORTS)
    assert not any((project.root / path).exists() for path in (FOG, GALES))


def test_text_that_was_never_committed_gets_no_command(project):
    project.write({GALES: FULL.replace("tides", "gales").replace("gauge is read", "mast is set")})
    said = write(project, GALES, claude_note("gales", body="Ask first."))
    assert "git does not hold" in said and "memgit restore" not in said


def test_memory_in_another_repository_is_named(repo):
    folder = auto_memory(repo, {"MEMORY.md": "- [Tides](tides.md) — tides\n", "tides.md": FULL})
    home = Repo(folder)
    home.git("init", "--quiet")
    home.git("add", "--all")
    home.commit()
    follow(repo, write(repo, folder / "tides.md", EMPTIED))
    assert all(port in home.read("tides.md") for port in PORTS)


def test_a_check_since_a_commit_covers_what_is_not_committed(project):
    project.write({TIDES: EMPTIED})
    follow(project, project.memgit("check", "--since", "HEAD~1", code=None).stdout)
    assert all(port in project.read(TIDES) for port in PORTS)
    assert (project.root / FOG).exists()


def test_a_block_opens_with_its_remedy_and_lists_a_few_entries(repo):
    repo.adopt(claude_store(*(f"buoy-{number}" for number in range(60))))
    index = repo.read(CLAUDE_INDEX)
    said = repo.commit({CLAUDE_INDEX: "# Memory\n"}, code=1).output.splitlines()
    assert len(said) < 20 and "and 50 more" in said[12]
    follow(repo, said[1])
    assert set(index.splitlines()) <= set(repo.read(CLAUDE_INDEX).splitlines())
