"""`memgit promote` in real repositories."""

import pexpect
import pytest

from tests.promote.vaults import REVIEW, fields, log, log_path, memory, memory_path, vault
from tests.stores import CLAUDE, CLAUDE_INDEX, aeon_store, claude_note, claude_store

PROMOTED = memory_path("review-rounds-before-merging")


def test_a_broken_log_is_named_and_the_others_are_processed(repo):
    broken = "---\ntags: [session-log\n---\n\n## Key Decisions\n\n- Rye is sticky.\n"
    repo.commit(vault(*REVIEW) | {log_path(5): broken, log_path(6): b"\xff\xfe"})

    output = repo.memgit("promote", code=1).output

    assert f"{log_path(5)}:" in output
    assert output.count(f"{log_path(6)}:1") == 1
    assert "4 session logs marked recapped." in output
    assert repo.read(log_path(5)) == broken
    assert f"A  {PROMOTED}" in repo.status()


def test_a_reverted_promotion_is_not_made_again(repo):
    repo.commit(vault(*REVIEW))
    repo.memgit("promote", "--commit")
    assert REVIEW[1] in repo.committed(PROMOTED)
    repo.git("revert", "--no-edit", "HEAD")

    assert "Promoted 0 insights." in repo.memgit("promote").stdout


def test_a_terminal_gets_the_questions_one_at_a_time(repo):
    files = vault(*REVIEW, policy=memory("Two review rounds before merging.", "review"))
    repo.commit({path: text for path, text in files.items() if path != log_path(6)})

    terminal = pexpect.spawn("memgit promote", cwd=repo.root, encoding="utf-8", timeout=30)
    for expected, reply in (("5/6 sessions", "run-now"), ("disagrees with", "supersede")):
        terminal.expect_exact(expected)
        terminal.expect_exact("Answer")
        terminal.sendline(reply)
    terminal.expect_exact("5 session logs marked recapped.")
    terminal.expect(pexpect.EOF)

    assert fields(repo.read(PROMOTED)).get("supersedes") == "policy.md"


def test_a_long_run_shows_progress_only_on_a_terminal(repo):
    many = {log_path(1).replace("-01.md", f"-{n:02}.md"): log("None") for n in range(1, 201)}
    repo.commit(vault() | many)

    assert not repo.memgit("promote", "--dry-run").stderr
    shown = pexpect.run("memgit promote --dry-run", cwd=repo.root, encoding="utf-8", timeout=60)
    assert "Reading logs  [####" in shown


def recaps(folder):
    front = "---\nname: Work\ndescription: Some work\ntype: session-recap\nscope: [shop]\n---\n"
    return {
        f"{folder}/sessions/2026-03-0{number}-work.md": f"{front}\n## Learned\n\n- {text}\n"
        for number, text in enumerate(REVIEW, 1)
    }


GAAI = ".gaai/project/contexts/memory"
GAAI_INDEX = "---\ntype: memory_index\n---\n\n## Active Files\n\n| File | Category |\n|---|---|\n"


@pytest.mark.parametrize(
    ("files", "path", "field"),
    [
        (claude_store("tides") | recaps(CLAUDE), f"{CLAUDE}/", ("type", "feedback")),
        ({f"{GAAI}/index.md": GAAI_INDEX} | recaps(GAAI), f"{GAAI}/patterns/", ("type", "memory")),
    ],
)
def test_elsewhere_each_promotion_is_a_question(repo, files, path, field):
    repo.commit(files)
    (question,) = repo.json("promote", "--run-now", code=0)["questions"]
    assert question["options"] == ["promote", "skip"]

    repo.memgit("promote", "--answer", f"{question['id']}=promote")

    assert fields(repo.read(f"{path}review-rounds-before-merging.md")).get(field[0]) == field[1]
    assert {finding["rule"] for finding in repo.json("check", code=0)["findings"]} <= {"stale"}


def test_elsewhere_a_skip_is_remembered(repo):
    repo.commit(claude_store("tides") | recaps(CLAUDE))
    (question,) = repo.json("promote", "--run-now", "--dry-run")["questions"]
    repo.memgit("promote", "--run-now", "--commit", "--answer", f"{question['id']}=skip")
    repo.commit(recaps(CLAUDE))

    assert not repo.json("promote", "--run-now")["questions"]


def test_an_update_rewrites_a_description_that_it_contradicts(repo):
    old = "Two review rounds before merging."
    index = f"- [Reviews](reviews.md) — {old}\n"
    note = claude_note("reviews", old, "feedback", f"{old}\n\n**Why:** Dana asked.")
    repo.commit({CLAUDE_INDEX: index, f"{CLAUDE}/reviews.md": note} | recaps(CLAUDE))

    [question] = repo.json("promote", "--run-now", "--yes")["questions"]
    assert repo.read(f"{CLAUDE}/reviews.md") == note
    repo.memgit("promote", "--answer", f"{question['id']}=update")

    assert repo.read(f"{CLAUDE}/reviews.md") == note.replace(old, REVIEW[1])
    assert repo.read(CLAUDE_INDEX) == index.replace(old, REVIEW[1])


def test_a_store_without_session_logs_says_so(repo):
    repo.commit(aeon_store())
    assert repo.memgit("promote").stdout == "Aeon stores keep no session logs to promote from.\n"
