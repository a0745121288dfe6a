"""The recipes that replace an agent's flush skill, run as they are written."""

import re
from pathlib import Path

import pytest
import yaml

from tests.apply.answers import HARBOUR, MEMORY, THROTTLE, TODAYS_LOG, cite
from tests.briefs.scripted import Scripted
from tests.cli.test_redact import TOKEN
from tests.repos import TODAY, Repo

PROJECT = Path(__file__).parents[2]


def run(repo, script, writer):
    script = script.replace("--with claude", f"--with '{writer.command}'")
    repo.run("bash", "-ec", script.replace("~/.openclaw/workspace", "."))


def test_aeons_flush_is_pushed_though_a_skill_logged_meanwhile(repo, tmp_path):
    repo.commit({**HARBOUR, TODAYS_LOG: f"# {TODAY}\n", ".gitattributes": "*.png binary\n"})
    repo.git("config", "receive.denyCurrentBranch", "updateInstead")
    repo.git("clone", "--quiet", repo.root, tmp_path / "job")
    repo.commit({TODAYS_LOG: f"# {TODAY}\n\n## Heartbeat\n- HEARTBEAT_OK\n"})
    workflow = yaml.safe_load((PROJECT / "hooks/github-action/examples/aeon-flush.yml").read_text())
    writer = Scripted(repo, [THROTTLE])
    for step in workflow["jobs"]["flush"]["steps"]:
        if "run" in step and step["name"] != "Install":
            run(Repo(tmp_path / "job"), step["run"], writer)
    assert THROTTLE["text"] in repo.committed(MEMORY)
    assert re.search(r"(?s)HEARTBEAT_OK.*## memgit flush", repo.committed(TODAYS_LOG))


def test_openclaws_crontab_leaves_a_flush_that_can_be_reverted(repo):
    fact, note = "The boiler service is booked with Hartley Heating.", f"memory/{TODAY}.md"
    before = "# MEMORY.md\n\n## Home\n- The spare key is with the neighbour.\n"
    repo.write({"MEMORY.md": before, "SOUL.md": "# Soul\n", note: f"# {TODAY}\n\n- {fact}\n"})
    repo.memgit("init")
    edit = {"op": "add", "path": "MEMORY.md", "section": "Home", "text": fact}
    writer = Scripted(repo, [{**edit, "cite": cite(fact, note)}])
    for line in re.findall(r"(?m)^\d+ \d+ \* \* \* (.*)", (PROJECT / "docs/upkeep.md").read_text()):
        run(repo, line, writer)
    assert fact in repo.committed("MEMORY.md")
    repo.git("revert", "--no-edit", "HEAD")
    assert repo.read("MEMORY.md") == before


def test_an_aeon_run_lands_despite_a_secret_a_conflict_and_a_lost_race(repo, tmp_path):
    def results(harbours, logged=""):
        return {
            MEMORY: HARBOUR[MEMORY].replace("12 harbours", f"{harbours} harbours"),
            "memory/cron-state.json": f'{{"harbours": {harbours}}}\n',
            TODAYS_LOG: f"# {TODAY}\n{logged}",
        }

    repo.adopt({**HARBOUR, **results(12), ".memgit.yml": "block_on: [secret]\n"})
    repo.git("config", "receive.denyCurrentBranch", "updateInstead")
    repo.git("clone", "--quiet", "--depth=1", repo.root.as_uri(), tmp_path / "job")
    repo.commit(results(13, "\n## Heartbeat\n- HEARTBEAT_OK\n"))
    repo.write({".git/hooks/pre-receive": '#!/bin/sh\nrm "$0"\nexit 1\n'})
    (repo.root / ".git/hooks/pre-receive").chmod(0o755)
    job, (_, set_up, commit) = Repo(tmp_path / "job"), _agent_steps()
    job.run("bash", "-ec", set_up["run"])
    job.write(results(14, f"\n## Digest\n- Posted with {TOKEN}\n"))
    job.run("bash", "-ec", commit["run"])
    assert "14 harbours" in repo.committed(MEMORY)
    assert "14" in repo.committed("memory/cron-state.json")
    assert re.search(r"(?s)HEARTBEAT_OK.*Posted with \[redacted]", repo.committed(TODAYS_LOG))
    assert TOKEN not in repo.git("log", "--all", "--patch")


def _agent_steps():
    page = (PROJECT / "docs/upkeep.md").read_text()
    return yaml.safe_load(re.search(r"(?s)```yaml\n(.*?)```", page)[1])


def _save_step():
    return _agent_steps()[-1]["run"].replace('sleep "$attempt"', "true")


def _job(repo, tmp_path, files):
    repo.adopt({**HARBOUR, **files, ".memgit.yml": "block_on: [secret]\n"})
    repo.git("config", "receive.denyCurrentBranch", "updateInstead")
    repo.git("clone", "--quiet", repo.root, tmp_path / "job")
    job = Repo(tmp_path / "job")
    job.memgit("init")
    return job


def test_a_stray_byte_in_a_log_lets_no_secret_through(repo, tmp_path):
    job = _job(repo, tmp_path, {})
    job.write({TODAYS_LOG: b"## Digest\n- Cut off \xf0\x9f\n- Posted with %b\n" % TOKEN.encode()})
    job.run("bash", "-ec", _save_step())
    assert (repo.root / TODAYS_LOG).read_bytes().endswith(b"\xf0\x9f\n- Posted with [redacted]\n")
    assert TOKEN not in repo.git("log", "--all", "--patch")


def test_two_runs_keep_their_lines_in_a_log_with_an_open_fence(repo, tmp_path):
    log = f"# {TODAY}\n\n## Build\n```\nmake all\n"
    job = _job(repo, tmp_path, {TODAYS_LOG: log})
    repo.commit({TODAYS_LOG: f"{log}\n## Tides\n- High at noon.\n"})
    job.append(TODAYS_LOG, "\n## Winds\n- Calm all day.\n")
    job.run("bash", "-ec", _save_step())
    assert re.search(r"(?s)High at noon.*Calm all day", repo.committed(TODAYS_LOG))


def test_a_run_that_cannot_be_merged_is_kept_on_a_branch(repo, tmp_path):
    topic = "memory/topics/gulls.md"
    job = _job(repo, tmp_path, {topic: "# Gulls\n- They nest on the crane.\n"})
    repo.commit({topic: None})
    job.append(topic, "- They leave in August.\n")
    job.run("bash", "-ec", _save_step(), code=1)
    (kept,) = repo.git("branch", "--list", "unmerged/*").split()
    assert "August" in repo.committed(topic, kept)


def test_a_run_that_ends_inside_a_rebase_is_kept_and_fails(repo, tmp_path):
    state = "memory/cron-state.json"
    job = _job(repo, tmp_path, {state: "1\n"})
    repo.commit({state: "2\n"})
    job.commit({state: "3\n"})
    job.commit({"report.txt": "The tide was late.\n"})
    job.run("git", "pull", "--rebase", code=1)
    job.write({TODAYS_LOG: "## Winds\n- Calm all day.\n"})
    job.run("bash", "-ec", _save_step(), code=1)
    kept = repo.git("log", "--patch", "--branches=unmerged/*")
    assert "Calm all day" in kept
    assert "The tide was late" in kept


def test_a_wipe_that_lands_names_the_command_that_undoes_it(repo, tmp_path):
    lessons = [f"- Berth {number} silts up after a gale." for number in range(12)]
    job = _job(repo, tmp_path, {MEMORY: "\n".join(["## Lessons Learned", *lessons, ""])})
    said = job.commit({MEMORY: ""}).output
    job.memgit(*re.search(r"To bring them back: memgit (.*)", said)[1].split())
    assert all(lesson in job.read(MEMORY) for lesson in lessons)


def test_a_run_that_breaks_the_config_lands_without_that_edit(repo, tmp_path):
    job = _job(repo, tmp_path, {})
    job.append(".memgit.yml", "budget: {line: 100}\n")
    job.write({TODAYS_LOG: "## Winds\n- Calm all day.\n"})
    job.run("bash", "-ec", _save_step())
    assert "Calm all day" in repo.committed(TODAYS_LOG)
    assert "budget" not in repo.committed(".memgit.yml")


def test_a_wipe_that_is_undone_a_run_later_gives_the_old_file_and_then_the_new_lesson(
    repo, tmp_path
):
    job = _job(repo, tmp_path, {})
    job.commit({MEMORY: ""})
    job.commit({TODAYS_LOG: "## Yard\n- Lesson: Tar sets too slowly in fog.\n"})
    job.memgit("restore", "--removed-by", "HEAD~1")
    assert job.read(MEMORY).startswith(HARBOUR[MEMORY])
    assert "Tar sets too slowly" in job.read(MEMORY)


@pytest.mark.parametrize("rest", ["\n", "# Memory\n- Post the tides.\n"])
def test_a_wipe_that_landed_is_reported_until_it_is_undone(repo, tmp_path, rest):
    lessons = [f"- Berth {number} silts up after a gale." for number in range(12)]
    job = _job(repo, tmp_path, {MEMORY: "\n".join(["## Lessons Learned", *lessons, ""])})
    job.commit({MEMORY: rest})
    job.commit({TODAYS_LOG: "## Winds\n- Calm all day.\n"})
    (finding,) = job.json("check")["findings"]
    assert (finding["rule"], finding["severity"]) == ("memory-loss", "warning")
    assert "no findings" not in job.memgit("status").stdout
    job.append(".memgit.yml", "rules: {memory-loss: error}\n")
    job.memgit("check", code=1)
    job.memgit(*finding["message"].partition(": memgit ")[2].split())
    assert all(lesson in job.read(MEMORY) for lesson in lessons)
    assert job.json("check")["findings"] == []


def test_a_secret_that_the_agent_committed_past_the_hook_is_not_pushed(repo, tmp_path):
    job = _job(repo, tmp_path, {})
    job.commit({TODAYS_LOG: f"## Digest\n- Posted with {TOKEN}\n"}, "Post", "--no-verify")
    job.run("bash", "-ec", _save_step())
    assert "Posted with [redacted]" in repo.committed(TODAYS_LOG)
    assert TOKEN not in repo.git("log", "--all", "--patch")


@pytest.mark.parametrize(
    ("ending", "code"),
    [("true", 0), ("git switch -c side", 0), ("git pull --no-rebase", 0), ("git pull --rebase", 1)],
)
def test_a_secret_that_a_later_commit_took_out_is_not_pushed(repo, tmp_path, ending, code):
    state = "memory/cron-state.json"
    job = _job(repo, tmp_path, {state: "1\n"})
    repo.commit({state: "2\n"})
    job.commit({TODAYS_LOG: f"## Digest\n- Posted with {TOKEN}\n"}, f"Use {TOKEN}", "--no-verify")
    job.commit({state: "3\n"})
    job.commit({TODAYS_LOG: "## Digest\n- Posted at dawn.\n"})
    job.run("bash", "-c", f"{ending}; true")
    job.run("bash", "-ec", _save_step(), code=code)
    pushed = repo.git("log", "--all", "--patch")
    assert "Posted at dawn" in pushed
    assert TOKEN not in pushed


def test_a_run_that_changed_nothing_pushes_nothing_and_gives_no_advice(repo, tmp_path):
    job, before = _job(repo, tmp_path, {}), repo.git("rev-parse", "HEAD")
    assert "memgit" not in job.run("bash", "-ec", _save_step()).output.replace(str(repo.root), "")
    assert repo.git("rev-parse", "HEAD") == before
