"""A pass run by hand: staged, shown as a diff, or committed alone."""

import json
import sys

import pexpect
import pytest

from memgit.engine import pipeline
from memgit.engine.job import Job
from memgit.engine.workspace import Workspace
from tests.repos import Repo
from tests.stores import aeon_store

CORE, LOG = "memory/MEMORY.md", "memory/logs/2026-03-20.md"
LESSON = "The harbour feed drops readings while its clock is reset."
LOGGED = f"# 2026-03-20\n\n## import\n- Lesson: {LESSON}\n"


@pytest.fixture
def due(repo):
    repo.commit({**aeon_store(), LOG: LOGGED, "app.py": "one\n"})
    return repo


def test_it_stages_what_it_changed_and_names_files_with_your_edits(due):
    due.append(LOG, "- Ran the import.\n")
    due.write({"app.py": "two\n"})
    assert f"{LOG} held edits of yours" in due.memgit("flush").stdout
    assert due.status() == [" M app.py", f"M  {CORE}", f"M  {LOG}"]


def test_a_dry_run_prints_a_patch_and_writes_nothing(due):
    diff = due.json("flush", "--dry-run")["diff"]
    assert due.status() == []
    due.git("apply", stdin=diff)
    assert LESSON in due.read(CORE)


def test_commit_takes_the_change_alone(due):
    due.stage({"app.py": "two\n"})
    due.append(LOG, "- A draft.\n")
    due.memgit("flush", "--commit")
    assert due.git("log", "-1", "--format=%(trailers:key=Memgit-Pass,valueonly)").strip() == "flush"
    assert LESSON in due.git("log", "-1", "--format=%b")
    assert LESSON in due.committed(CORE)
    assert "A draft." not in due.committed(LOG)
    assert "A draft." in due.read(LOG)
    assert due.status() == ["M  app.py", f" M {LOG}"]


def test_commit_under_autocrlf(due):
    due.git("config", "core.autocrlf", "true")
    due.write({CORE: None})
    due.git("checkout", "--", CORE)
    due.memgit("flush", "--commit")
    assert due.read(CORE) == due.committed(CORE).replace("\n", "\r\n")
    assert due.status() == []


def test_a_bullet_appended_between_planning_and_landing_survives(due, monkeypatch):
    plan_view, late = pipeline.plan_view, ["- Written meanwhile.\n"]

    def interrupted(*args):
        plans = plan_view(*args)
        due.append(CORE, late.pop() if late else "")
        return plans

    monkeypatch.setattr(pipeline, "plan_view", interrupted)
    pipeline.run_pass(Job(Workspace.open(due.root), "flush"))
    assert "- Written meanwhile.\n" in due.read(CORE)
    assert LESSON in due.read(CORE)


def test_a_store_without_git_changes_only_when_it_is_named(tmp_path):
    folder = Repo(tmp_path)
    folder.write({**aeon_store(), LOG: LOGGED})
    assert "git init" in folder.memgit("flush", code=2).stderr
    folder.memgit("flush", "--store", "memory")
    assert LESSON in folder.read(CORE)


def test_a_store_reached_through_a_symlink(due, tmp_path):
    (tmp_path / "link").symlink_to(due.root / "memory")
    Repo(tmp_path).memgit("flush", "--store", "link")
    assert LESSON in due.read(CORE)


def test_a_symlink_in_the_store_is_neither_read_nor_written(due, tmp_path):
    outside = tmp_path / "outside.md"
    outside.write_text("# Not memory\n")
    due.write({CORE: None})
    (due.root / CORE).symlink_to(outside)
    assert "symbolic link" in due.memgit("flush", code=1).stderr
    assert outside.read_text() == "# Not memory\n"
    assert due.read(LOG) == LOGGED


def test_a_file_in_conflict_is_not_edited(due):
    due.append(CORE, "<" * 7 + " ours\n- a\n" + "=" * 7 + "\n- b\n" + ">" * 7 + " theirs\n")
    assert "unresolved conflict" in due.memgit("flush", code=1).stderr


@pytest.fixture
def asking(repo):
    log = '# 2026-03-20\n\n## article\n- Wrote an article: "Paging past 500 rows"\n'
    repo.commit({**aeon_store(), LOG: log})
    return repo


def test_an_answers_file_may_come_from_any_editor(asking):
    (question,) = asking.json("flush", "--dry-run")["questions"]
    answers = json.dumps({question["id"]: question["recommended"].upper()}, indent=1)
    asking.write({"answers.json": "\ufeff" + answers.replace("\n", "\r\n")})
    assert asking.json("flush", "--answers", "answers.json")["questions"] == []
    assert "500 rows" in asking.read(CORE)


@pytest.mark.parametrize("answers", ["{", "[]", '{"a": 3}', '{"a": {"text": "x"}}', "[" * 100_000])
def test_a_faulty_answers_file_is_named(asking, answers):
    asking.write({"answers.json": answers})
    assert "answers.json" in asking.memgit("flush", "--answers", "answers.json", code=2).stderr


def test_on_a_terminal_questions_are_put(asking):
    terminal = pexpect.spawn(
        sys.executable, ["-m", "memgit", "flush"], cwd=asking.root, timeout=120
    )
    terminal.expect(r"\[1/1\]")
    terminal.expect("Answer")
    terminal.sendline("")
    terminal.expect(pexpect.EOF)
    assert "500 rows" in asking.read(CORE)
