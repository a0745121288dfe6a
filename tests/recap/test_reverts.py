"""However a revert is written, what it undid is neither completed nor learned."""

import pytest

from tests.apply.answers import apply
from tests.recap.branches import RECAP
from tests.stores import claude_store

LESSON = "Lesson: Double the lines in a gale, because one will chafe through."


@pytest.mark.parametrize("how", ["conventional", "several", "merge"])
def test_undone_work_is_told_as_reverted(repo, how):
    repo.commit(claude_store("buoys"))
    repo.git("switch", "-qc", "work")
    repo.commit({"fenders.py": "n = 2\n"}, "feat: hang the fenders")
    repo.git("switch", "-qc", "side")
    repo.commit({"lines.py": "n = 4\n"}, f"feat: double the lines\n\n{LESSON}")
    first = repo.git("rev-parse", "--short", "HEAD")
    if how == "conventional":
        repo.commit({"lines.py": "n = 2\n"}, "revert: feat: double the lines")
    elif how == "several":
        repo.commit({"cleats.py": "n = 4\n"}, "feat: add cleats")
        body = f"This reverts commits {repo.git('rev-parse', 'HEAD')} and {first}."
        repo.commit({"lines.py": "n = 2\n", "cleats.py": "n = 2\n"}, f"Revert the rig\n\n{body}")
    else:
        repo.git("switch", "-q", "work")
        repo.git("merge", "--no-ff", "--no-edit", "side")
        repo.git("revert", "-m1", "--no-edit", "HEAD")
    shown = repo.memgit("recap", "--dry-run", "--range", "main..HEAD").stdout.lower()
    assert "tried and reverted: double the lines" in shown
    assert shown.count("double the lines in a gale") == 1
    assert "recommended" not in shown
    assert f"branch: {repo.git('branch', '--show-current')}" in shown


def test_a_writers_recap_is_not_filed_under_a_side_branch(repo):
    repo.commit(claude_store("buoys"))
    cite = []
    for day, (branch, subject) in enumerate([("work", "Hang fenders"), ("side", "Add cleats")], 1):
        repo.git("switch", "-qc", branch)
        repo.commit({f"{branch}.py": "n = 2\n"}, subject, f"--date=2026-03-0{day}T12:00")
        cite.append({"source": repo.git("rev-parse", "HEAD"), "quote": subject})
    repo.git("switch", "-q", "work")
    repo.git("merge", "--no-ff", "--no-edit", "side")
    repo.git("revert", "-m1", "--no-edit", "HEAD")
    edit = {"op": "write", "path": RECAP, "text": "Hang fenders. Add cleats.", "cite": cite}
    assert "branch: work" in apply(repo, edit, task="recap", flags=["--dry-run"])["diff"]
