"""`memgit.Memory`, as a long-lived program uses it: in one process, from another folder."""

import gc
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from memgit import Memory
from memgit.errors import MemgitError
from tests.repos import TODAY
from tests.stores import CLAUDE, claude_note, claude_store

CORE = "memory/MEMORY.md"
LESSON = "Always reconnect before polling a gauge"


@pytest.fixture
def memory(repo):
    repo.commit(
        {
            CORE: "# Long-term Memory\n*Last consolidated: never*\n\n## Lessons Learned\n",
            f"memory/logs/{TODAY}.md": f"# {TODAY}\n\n## notes\n- Lesson: {LESSON}.\n",
        }
    )
    return Memory(repo.root)


def test_a_dry_run_gives_the_changes_that_a_real_one_writes(repo, memory):
    planned = memory.flush(dry_run=True)
    assert any(LESSON in change.after for change in planned.changes)
    assert not repo.status()
    memory.flush(commit=True)
    assert LESSON in repo.committed(CORE)
    [found] = [result for result in memory.recall("reconnect").results if result.path == CORE]
    assert memory.why(f"{CORE}:{found.line}").events[0].change.action == "added"
    assert any(LESSON in item.after for item in memory.review("HEAD~1").items)


def test_a_proposal_belongs_to_the_repository_and_not_to_the_current_folder(repo, memory):
    [proposal] = memory.flush(propose=True).proposals
    assert proposal.id in repo.git("for-each-ref", "refs/memgit/proposals")
    assert memory.proposals().proposals == memory.status().proposals == [proposal]
    memory.edit_proposal(edit=lambda texts: {CORE: texts[CORE].replace("Always", "Do")})
    assert memory.accept_proposal().commit == repo.git("rev-parse", "HEAD").strip()
    assert "Do reconnect" in repo.committed(CORE)


def test_a_recap_takes_its_notes_as_text(memory):
    [proposal] = memory.recap("Outage", notes="Learned: feeds use centimetres\n").proposals
    assert "centimetres" in memory.show_proposal(proposal.id).diff
    memory.reject_proposal(proposal.id)
    assert memory.proposals().proposals == []


def test_each_call_reads_the_date_and_the_config_afresh(repo, memory, monkeypatch):
    assert f"+*Last consolidated: {TODAY}" in memory.flush(dry_run=True).diff
    monkeypatch.setenv("MEMGIT_TODAY", "2026-03-21")
    assert "+*Last consolidated: 2026-03-21" in memory.flush(dry_run=True).diff
    before = len(memory.check().findings)
    repo.write({".memgit.yml": "budget: {lines: 2}\n"})
    assert len(memory.check("memory").findings) == before + 1


def test_a_large_store_is_read_without_a_fork_or_a_change_to_the_collector(repo, monkeypatch):
    notes = {f"{CLAUDE}/n{n}.md": claude_note(f"n{n}") for n in range(400)}
    repo.commit(claude_store("tides") | notes)
    monkeypatch.delattr(os, "fork")
    before = gc.get_freeze_count(), gc.get_threshold()
    findings = Memory(repo.root).check().findings
    assert sum(finding.rule == "index-orphan" for finding in findings) == len(notes)
    assert (gc.get_freeze_count(), gc.get_threshold()) == before


def test_threads_that_share_it_add_a_lesson_once(repo, memory):
    calls = [memory.flush, memory.check, lambda: memory.recall("gauge"), memory.status] * 2
    with ThreadPoolExecutor(len(calls)) as pool:
        for call in [pool.submit(call) for call in calls]:
            call.result()
    assert repo.read(CORE).count(LESSON) == 1
    assert not memory.check().exit_code


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda memory: memory.flush(dryrun=True), TypeError),
        (lambda memory: memory.flush(dry_run=True, commit=True), MemgitError),
        (lambda memory: memory.flush(days=0), MemgitError),
        (lambda memory: memory.recall(" "), MemgitError),
        (lambda memory: memory.check("elsewhere"), MemgitError),
        (lambda memory: memory.init(layout="unheard-of"), MemgitError),
    ],
)
def test_a_wrong_call_writes_nothing(repo, memory, call, error):
    with pytest.raises(error):
        call(memory)
    assert not repo.status()


def test_naming_it_loads_no_command():
    code = "import sys; from memgit import Memory; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"click", "yaml", "memgit.engine"} & set(loaded)
