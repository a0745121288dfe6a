"""`memgit upkeep`: what is due, and no more."""

import os

import pytest

from memgit import Memory
from memgit.api.upkeep import MOST_BRIEFS
from memgit.phrasing import counted
from tests.apply.answers import HARBOUR, LOG, MEMORY, THROTTLE, cite
from tests.briefs.scripted import Scripted, prompt
from tests.promote import vaults
from tests.stores import aeon_store, vault_note, vault_store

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


def test_a_writer_that_finds_no_room_is_asked_again_the_next_day(repo, memory, monkeypatch):
    memory.upkeep(writer=Scripted(repo, []).command, commit=True)
    repo.commit({".memgit.yml": "budget: {lines: 5}\n"})
    assert memory.upkeep(writer="false", commit=True).failures
    writer, asked = Scripted(repo, [], [], []), []
    for day, dry_run in [(20, True), (20, False), (20, False), (21, False)]:
        monkeypatch.setenv("MEMGIT_TODAY", f"2026-03-{day}")
        assert not memory.upkeep(writer=writer.command, dry_run=dry_run).failures
        asked.append(len(writer.prompts))
    assert asked == [1, 2, 2, 3]


def test_no_writer_is_asked_for_what_could_not_be_committed(repo, memory):
    writer = Scripted(repo, [THROTTLE])
    (repo.root / ".git/MERGE_HEAD").write_text(repo.git("rev-parse", "HEAD"))
    assert "merge is under way" in str(memory.upkeep(writer=writer.command, commit=True).failures)
    assert writer.prompts == []


def test_a_pull_request_that_only_github_knows_as_closed_makes_decay_due(repo, tmp_path):
    repo.commit(aeon_store("\n## Open Improvement PRs\n- PR #7: improve: poll feeds in turn\n"))
    (gh := tmp_path / "gh").write_text("#!/bin/sh\necho []\n")
    gh.chmod(0o755)
    env = {"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}"}
    assert not Memory(repo.root).status().stores[0].due
    repo.memgit("upkeep", env=env)
    assert "poll feeds" not in repo.read(MEMORY)


def test_open_questions_are_counted_under_their_pass(repo, memory):
    count = sum(not question.optional for question in memory.flush(dry_run=True).questions)
    for _ in range(2):
        said = repo.memgit("upkeep").stdout
        assert f"{counted(count, 'question')} left open for `memgit flush`" in said


def test_a_waiting_proposal_spares_the_writer(repo, memory):
    writer = Scripted(repo, [THROTTLE])
    for _ in range(2):
        assert memory.upkeep(writer=writer.command, propose=True).exit_code == 0
    assert len(writer.prompts) == len(memory.proposals().proposals) == 1
    assert memory.proposals().proposals[0].title.startswith("Flush: ")
    assert not repo.status()


def test_a_writers_only_edit_is_dropped_and_the_other_lines_are_settled(repo, memory):
    invented = [{**THROTTLE, "text": THROTTLE["text"].replace("429", "431")}]
    writer = Scripted(repo, *[invented] * 4)
    assert repo.json("upkeep", "--with", writer.command, "--commit", code=0)["refused"]
    waiting, head = prompt(repo, "flush"), repo.git("rev-parse", "HEAD")
    assert "returned 429" in waiting and LESSON in writer.prompts[0] and LESSON not in waiting
    assert "431" not in repo.committed(MEMORY)
    assert memory.upkeep(writer=writer.command, commit=True).exit_code == 0
    assert repo.git("rev-parse", "HEAD") == head


def log_buoys(repo, count):
    lines = (
        f"- Buoy B{n:04} was repainted and its chain measured at the quay.\n" for n in range(count)
    )
    repo.commit({LOG: f"{HARBOUR[LOG]}\n## Buoys\n{''.join(lines)}"})


@pytest.mark.parametrize("landing", [{}, {"commit": True}])
def test_a_backlog_goes_into_further_briefs(repo, memory, landing):
    log_buoys(repo, 150)
    writer = Scripted(repo, *[[]] * MOST_BRIEFS)
    upkept = memory.upkeep(writer=writer.command, budget=3000, **landing)
    assert len(writer.prompts) > 1 and not upkept.failures
    assert all("".join(writer.prompts).count(f"B{n:04}") == 1 for n in range(150))
    assert "left out" not in " ".join(upkept.notes)
    assert memory.brief("flush").is_empty


@pytest.mark.parametrize(
    ("landing", "briefs"), [("commit", MOST_BRIEFS), ("dry_run", 1), ("propose", 1)]
)
def test_the_briefs_of_a_run_are_bounded_and_the_rest_is_named_once(repo, memory, landing, briefs):
    log_buoys(repo, 900)
    writer = Scripted(repo, *[[]] * (MOST_BRIEFS + 1))
    upkept = memory.upkeep(writer=writer.command, budget=3000, **{landing: True})
    assert len(writer.prompts) == briefs
    assert " ".join(upkept.notes).count("left out") == 1


def test_a_writer_that_fails_on_a_later_brief_keeps_what_it_landed(repo, memory):
    log_buoys(repo, 150)
    upkept = memory.upkeep(writer=Scripted(repo, [], "Sorry.").command, budget=3000, commit=True)
    assert (upkept.exit_code, upkept.passes[0]) == (2, "flush")
    assert "left out" in " ".join(upkept.notes)


def test_a_promotion_whose_only_edit_is_dropped_settles_the_other_logs(repo):
    insights = [f"Buoy B{n} needs a new chain." for n in range(1, 7)]
    repo.commit(vaults.vault(*insights))
    first, path = vaults.log_path(1), vaults.memory_path("chains")
    lone = [{"op": "write", "path": path, "text": insights[0], "cite": cite(insights[0], first)}]
    upkept = Memory(repo.root).upkeep(writer=Scripted(repo, lone, lone).command)
    assert (len(upkept.refused), upkept.exit_code) == (1, 0)
    logs = map(vaults.log_path, range(1, 7))
    assert [log for log in logs if "recapped" not in repo.read(log)] == [first]
