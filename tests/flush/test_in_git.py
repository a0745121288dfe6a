"""Flush through real commits."""

import sys
from pathlib import Path

import pytest

from memgit.engine import pipeline
from memgit.engine.job import Job
from memgit.engine.workspace import Workspace
from tests.flush.support import CORE, LOG, MEMORY, store
from tests.repos import Repo

LESSON = "Printers crop the last column of a landscape table."
PROJECT = Path(__file__).parents[2]


def test_commit_flushes_only_the_lines_that_it_adds(repo):
    repo.adopt(store("- Lesson: Fog delays the survey boat.\n"))
    repo.append(LOG, f"- Lesson: {LESSON}\n- Harbours served: 42\n")
    repo.commit(None, "Log", "--all")

    expected = MEMORY.replace("it.\n", f"it.\n- {LESSON}\n")
    assert repo.committed(CORE) == expected.replace(": 41", ": 42 (as of 2026-03-20)")
    assert repo.status() == []


def test_routine_commit_is_left_as_it_is(repo):
    repo.adopt(store("# Log\n"))
    log = "# Log\n\n## heartbeat\n- HEARTBEAT_OK\n"
    repo.commit({LOG: log})
    assert (repo.committed(CORE), repo.committed(LOG)) == (MEMORY, log)


@pytest.mark.parametrize("how", ["revert", "by hand"])
def test_what_was_undone_stays_undone_in_a_fresh_clone(repo, tmp_path, how):
    repo.commit(store(f"- Lesson: {LESSON}\n- Harbours served: 42\n"))
    repo.memgit("flush", "--commit")
    assert LESSON in repo.committed(CORE)
    if how == "revert":
        repo.git("revert", "--no-edit", "HEAD")
    else:
        repo.commit({CORE: MEMORY})
    repo.git("clone", "--quiet", ".", tmp_path / "clone")

    clone = Repo(tmp_path / "clone")
    clone.memgit("flush", "--yes")
    assert LESSON not in clone.read(CORE)
    assert "**: 41\n" in clone.read(CORE)


def test_fact_edited_after_the_log_line_is_only_asked_about(repo):
    repo.commit(store("- Harbours served: 42\n"))
    repo.commit({CORE: MEMORY.replace(": 41", ": 45")})
    (question,) = repo.json("flush")["questions"]
    assert question["recommended"] is None
    assert "**: 45\n" in repo.read(CORE)

    repo.memgit("flush", "--answer", f"{question['id']}=replace")
    assert "**: 42 (as of" in repo.read(CORE)


def test_bullet_appended_while_a_flush_plans_survives(repo, monkeypatch):
    repo.commit(store(f"- Lesson: {LESSON}\n"))
    plan_view = pipeline.plan_view

    def interrupted(*arguments):
        plans = plan_view(*arguments)
        if "Paint" not in repo.read(CORE):
            repo.append(CORE, "- Paint the tide board\n")
        return plans

    monkeypatch.setattr(pipeline, "plan_view", interrupted)
    pipeline.run_pass(Job(Workspace.open(repo.root), "flush"))
    assert LESSON in repo.read(CORE)
    assert repo.read(CORE).endswith("- Paint the tide board\n")


def test_days_reads_further_back(repo):
    repo.commit(store("", d02=f"- Lesson: {LESSON}\n"))
    repo.memgit("flush", "--days", "19")
    assert LESSON in repo.read(CORE)


def test_sample_has_four_valid_stores(repo):
    sample = PROJECT / "sample-repo"
    repo.write({p.relative_to(sample): p.read_bytes() for p in sample.rglob("*") if p.is_file()})
    report = repo.json("check", code=0, env={"MEMGIT_TODAY": "2026-03-18"})
    assert {s["layout"] for s in report["stores"]} == {"aeon", "claude", "gaai", "onebrain"}
    assert {finding["rule"] for finding in report["findings"]} <= {"stale", "over-budget"}


def test_demo_works_on_another_date(repo, tmp_path):
    script, scratch = PROJECT / "scripts/demo.py", Repo(tmp_path / "demo")
    done = repo.run(sys.executable, script, scratch.root, env={"MEMGIT_TODAY": "2028-03-01"})

    assert "blocked by 1 error" in done.output
    assert "feed-length.md" in scratch.committed(".claude/memory/MEMORY.md")
    assert "sends centimetres" in scratch.committed(CORE)
    assert "| heartbeat |" in scratch.committed("memory/topics/skills-history.md")
    assert scratch.status() == []


def test_the_stamp_waits_at_a_log_that_could_not_be_read(repo):
    early, log = "memory/logs/2026-03-12.md", f"- Café opened.\n- Lesson: {LESSON}\n"
    repo.commit(store("- Lesson: Fog delays the survey boat.\n", MEMORY.replace("03-19", "03-10")))
    repo.commit({early: log.encode("latin-1")})
    assert early in repo.memgit("flush", code=1).stdout
    assert "consolidated: 2026-03-12" in repo.read(CORE)
    repo.commit({early: log})
    repo.memgit("flush")
    assert LESSON in repo.read(CORE)
    assert "consolidated: 2026-03-20" in repo.read(CORE)
