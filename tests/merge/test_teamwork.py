"""Two agents that do the same upkeep, or disagree, and two processes at once."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.merge.test_driver import MEMORY, diverge, rules
from tests.repos import Repo
from tests.stores import aeon_store, claude_store

LESSON = "The tide feed drops requests that lack a station header"
KEEP = "- Tag a release before announcing it.\n"
GAAI = ".gaai/project/contexts/memory"


def log(day, *lessons):
    bullets = "".join(f"- Lesson: {lesson}\n" for lesson in lessons)
    return {f"memory/logs/2026-03-{day}.md": f"# 2026-03-{day}\n\n## feed\n{bullets}"}


def skills(*days):
    rows = "".join(f"| skill-{day} | 2026-03-{day:02} | Reads gauge {day} |\n" for day in days)
    table = f"\n## Skills Built\n| Skill | Date | Notes |\n|---|---|---|\n{rows}"
    return aeon_store(KEEP + table)


def together(*calls):
    with ThreadPoolExecutor(len(calls)) as pool:
        return [future.result() for future in [pool.submit(call) for call in calls]]


def test_a_lesson_that_both_sides_flushed_stays_once(repo):
    repo.adopt(aeon_store())
    ours, theirs = "Ferry times need a login cookie", "Printers clip the last column of A3 sheets"
    diverge(repo, log(20, LESSON, ours), log(18, theirs, LESSON), env=None)
    assert LESSON in repo.committed(MEMORY, "other")

    repo.git("merge", "other")

    assert [repo.read(MEMORY).count(text) for text in (LESSON, ours, theirs)] == [1, 1, 1]
    assert rules(repo) == []


def test_rows_that_both_sides_rolled_over_stay_once(repo):
    repo.adopt(skills(*range(1, 16)))
    repo.git("branch", "other")
    for branch, days in (("other", (16, 18)), ("main", (17,))):
        repo.git("switch", "--quiet", branch)
        repo.commit(skills(*range(1, 16), *days), "Build", "--no-verify")
        repo.memgit("decay", "--commit")

    repo.git("merge", "other")

    text = repo.read("memory/topics/skills-history.md") + repo.read(MEMORY)
    names = [line.split()[1] for line in text.splitlines() if line.startswith("| skill-")]
    assert names == [f"skill-{day}" for day in range(1, 19)]


def test_two_values_for_one_fact_both_stay_and_are_reported(repo):
    repo.adopt(aeon_store())
    ours, theirs = (f"- The gauge request timeout is {n} seconds.\n" for n in (30, 45))
    diverge(repo, aeon_store(KEEP + ours), aeon_store(KEEP + theirs))

    repo.git("merge", "other")

    assert repo.read(MEMORY).endswith(ours + theirs)
    assert rules(repo) == ["contradiction"]


def gaai(*decisions):
    index = "---\ntype: memory_index\n---\n\n| File | Category |\n|---|---|\n"
    entries = "".join(f"### {title}\n\n**Decision:** {title[8:]}.\n\n" for title in decisions)
    return {
        f"{GAAI}/index.md": index + "| `decisions/_log.md` | decisions |\n",
        f"{GAAI}/decisions/_log.md": f"# Decision Log\n\n{entries}",
    }


def test_two_decisions_that_took_one_id_both_stay_and_are_reported(repo):
    first = "DEC-1 — Render tables ahead"
    repo.adopt(gaai(first))
    diverge(repo, gaai("DEC-2 — No accounts", first), gaai("DEC-2 — Print on A4 paper", first))

    repo.git("merge", "other")

    (finding,) = repo.json("check")["findings"]
    assert finding["rule"] == "duplicate"
    assert "DEC-2" in finding["message"]


def test_two_decision_files_that_took_one_id_stop_the_merge_with_the_remedy(repo):
    repo.adopt(gaai())
    record = "---\nid: DEC-2\ntitle: {0}\nstatus: active\n---\n\n{0}.\n".format
    diverge(repo, *({f"{GAAI}/decisions/DEC-2.md": record(t)} for t in ("No accounts", "Use A4")))

    output = repo.run("git", "merge", "other", code=1).output

    assert "duplicate: both sides took the same id" in output
    assert "Use A4" in repo.git("show", f":3:{GAAI}/decisions/DEC-2.md")


def test_flushes_at_once_in_one_work_tree_promote_once(repo):
    repo.commit({**aeon_store(), **log(20, LESSON)})

    runs = together(*[lambda: repo.memgit("flush", "--commit", code=None)] * 4)

    assert {run.returncode for run in runs} <= {0, 1}
    assert repo.committed(MEMORY).count(LESSON) == 1
    assert repo.status() == []


def test_linked_worktrees_commit_at_once_and_share_the_cache_and_proposals(repo, tmp_path):
    repo.adopt(aeon_store())
    lessons = [LESSON, "Ferry times need a login cookie", "Printers clip the last column"]
    trees = [Repo(tmp_path / f"tree-{n}") for n in range(len(lessons))]
    for tree in trees:
        repo.git("worktree", "add", "--quiet", tree.root)

    together(*(lambda t=t, x=x: t.commit(log(20, x)) for t, x in zip(trees, lessons, strict=True)))
    for tree in trees:
        repo.git("merge", tree.root.name, env={"MEMGIT_SKIP": "1"})
    assert [repo.read(MEMORY).count(lesson) for lesson in lessons] == [1, 1, 1]
    assert rules(repo) == []

    repo.commit(log(19, "Chart tiles expire after a signed hour"), "Log", "--no-verify")
    for tree in trees:
        tree.git("merge", "main", env={"MEMGIT_SKIP": "1"})
    together(*(lambda t=t: t.memgit("flush", "--propose", code=None) for t in trees))
    (proposal,) = repo.json("proposal", "list")["proposals"]
    runs = together(
        *(lambda t=t: t.memgit("proposal", "accept", proposal["id"], code=None) for t in trees)
    )

    accepted = ["Chart tiles" in tree.committed(MEMORY) for tree in trees]
    assert accepted == [run.returncode == 0 for run in runs]
    assert sum(accepted) == 1
    assert [tree.status() for tree in trees] == [[], [], []]
    repo.git("fsck", "--no-dangling")


@pytest.mark.parametrize("flags", [(), ("--no-verify",)])
def test_a_row_kept_twice_in_a_merge_is_told_once_and_no_repair_is_promised(repo, flags):
    index, row = ".claude/memory/MEMORY.md", "- [Fog](fog.md) — Sound the {}\n".format
    repo.adopt({**claude_store("fog"), index: row("horn")})
    repo.git("switch", "--create", "side")
    repo.commit({index: row("bell")})
    repo.git("switch", "-")
    repo.commit({index: row("gong")})
    repo.git("merge", "side", code=1)
    said = repo.commit({index: row("bell") + row("gong")}, "Merge", *flags).output
    assert said.count("is already listed") == 1 and "repairs" not in said
