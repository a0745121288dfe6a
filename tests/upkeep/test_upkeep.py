"""`memgit upkeep`: what is due, and no more."""

import pytest

from memgit import Memory
from tests.apply.answers import HARBOUR, MEMORY, THROTTLE
from tests.briefs.scripted import Scripted
from tests.stores import vault_note, vault_store

LESSON = "Oil the winch before the frost."
UNVERIFIED = {"05-agent/memory/tides.md": vault_note("tides", verified="2025-01-01")}


@pytest.fixture
def memory(repo):
    repo.commit(HARBOUR)
    return Memory(repo.root)


def test_it_runs_what_status_calls_due_in_each_store_and_is_then_quiet(repo, memory):
    repo.commit(vault_store("tides") | UNVERIFIED)
    due = {due.name for each in memory.status().stores for due in each.due}
    assert LESSON in memory.upkeep(dry_run=True).diff and not repo.status()
    assert set(repo.json("upkeep", "--commit", code=0)["passes"]) == due == {"flush", "decay"}
    assert LESSON in repo.committed(MEMORY)
    assert "needs-review" in repo.committed(*UNVERIFIED)
    assert not memory.upkeep().changes and not repo.status()


def test_the_configured_writer_reads_each_line_once(repo, memory):
    writer = Scripted(repo, [THROTTLE])
    repo.git("config", "memgit.writer", writer.command)
    assert "HTTP 429" not in memory.upkeep(writer=False, dry_run=True).diff
    assert "HTTP 429" in repo.memgit("upkeep").stdout
    staged = repo.git("write-tree")
    assert repo.memgit("upkeep").output == ""
    assert (len(writer.prompts), repo.git("write-tree")) == (1, staged)


def test_a_writer_that_fails_leaves_its_logs_for_the_next_run(repo, memory):
    repo.commit(vault_store("tides") | UNVERIFIED)
    result = repo.json("upkeep", "--with", "false", code=2)
    assert (result["passes"], [each["pass"] for each in result["failures"]]) == (
        ["decay"],
        ["flush"],
    )
    assert not [line for line in repo.status() if " memory/" in line]
    assert memory.upkeep(writer=Scripted(repo, [THROTTLE]).command).passes == ["flush"]


def test_a_writer_makes_room_only_past_a_limit(repo, memory):
    memory.upkeep(writer=Scripted(repo, []).command, commit=True)
    repo.commit({".memgit.yml": f"budget: {{lines: {repo.read(MEMORY).count(chr(10)) - 1}}}\n"})
    removal = {"op": "remove", "path": MEMORY, "old": "gauge feed overnight", "reason": "over"}
    writer = Scripted(repo, [removal])
    assert [memory.upkeep(writer=writer.command).passes for _ in range(2)] == [["decay"], []]
    assert len(writer.prompts) == 1


def test_a_waiting_proposal_spares_the_writer(repo, memory):
    writer = Scripted(repo, [THROTTLE])
    for _ in range(2):
        assert memory.upkeep(writer=writer.command, propose=True).exit_code == 0
    assert len(writer.prompts) == len(memory.proposals().proposals) == 1
    assert not repo.status()
