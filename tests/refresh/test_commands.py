import json
import subprocess

import pytest

from memgit.store.archive import Original, packed
from tests.refresh.stores import PLAIN, SHAPES, sessions

ROOT = PLAIN.root
ARCHIVE = "archive/sessions-2026-03-20.archive.md"
AWKWARD = {
    "sessions/separator.md": b"Before\n\n" + packed(Original("sessions/x.md", b"x\n")) + b"After\n",
    "sessions/windows notes.md": b"\xef\xbb\xbf# One\r\n\r\nTwo\nThree\r\n",
    "sessions/2026/未完.md": b"```\nan open fence and no final newline",
    "sessions/empty.md": b"",
}


def on_disk(repo, name):
    return (repo.root / ROOT / name).read_bytes()


@pytest.mark.parametrize("autocrlf", ["false", "true", "input"])
def test_every_original_is_restored_byte_for_byte_in_a_fresh_checkout(repo, autocrlf):
    repo.git("config", "core.autocrlf", autocrlf)
    files = PLAIN.files(extra=sessions() | AWKWARD)
    repo.adopt(files)
    repo.memgit("refresh", "--commit")
    assert not list((repo.root / ROOT).glob("sessions/**/*.md"))
    (repo.root / ROOT / ARCHIVE).unlink()
    repo.git("checkout", "--", ".")

    repo.memgit("restore", ARCHIVE)

    for name in sessions() | AWKWARD:
        assert on_disk(repo, name) == files[f"{ROOT}/{name}"]


def test_one_original_is_listed_printed_and_restored_and_then_left_alone(repo):
    repo.adopt(PLAIN.files(extra=sessions() | AWKWARD))
    repo.memgit("refresh")
    repo.commit(None, "Refresh")
    name = "sessions/windows notes.md"

    assert len(repo.json("restore")["originals"]) == 10
    printed = subprocess.check_output(["memgit", "restore", "--print", name], cwd=repo.root)
    assert printed == AWKWARD[name]
    assert "no archive holds" in repo.memgit("restore", "sessions/x.md", code=2).stderr

    repo.write({f"{ROOT}/{name}": "Newer text\n"})
    assert "exists with other text" in repo.memgit("restore", "sessions").stdout
    assert on_disk(repo, name) == b"Newer text\n"
    assert repo.json("refresh")["changes"] == []


def test_restored_entries_go_back_where_they_stood(repo):
    shape = SHAPES["dated"]
    body = "# Patterns\n\n- One.\n- Two.\n  > RETRACTED\n\n## Old\n\n> RETRACTED\n\nThree."
    records = {number: shape.record(number, "> RETRACTED") for number in (1, 2, 4)}
    files = shape.files(records=records, extra={"patterns/conventions.md": body})
    repo.adopt(files)
    repo.memgit("refresh", "--commit")

    repo.memgit("restore", "decisions", "patterns")

    for name in ("decisions/_log.md", "patterns/conventions.md"):
        assert repo.read(f"{shape.root}/{name}").encode() == files[f"{shape.root}/{name}"]
    assert "archived in" not in repo.read(f"{shape.root}/index.md")
    assert repo.json("refresh")["changes"] == []


@pytest.mark.parametrize(
    ("record", "words"),
    [
        (packed(Original("sessions/a.md", b"first\n")).replace(b"first", b"frist"), "was edited"),
        (packed(Original("../../../../notes.md", b"text\n")), "not a file of this store"),
    ],
)
def test_a_damaged_archive_restores_nothing(repo, record, words):
    repo.commit(PLAIN.files(extra={ARCHIVE: record}))
    assert words in repo.memgit("restore", ARCHIVE, code=1).stderr
    assert repo.status() == []


def test_an_index_that_names_a_missing_folder_stops_the_run(repo):
    files = PLAIN.files(extra=sessions())
    row = b"| research | `research/` | 3 |\n| sessions |"
    files[f"{ROOT}/index.md"] = files[f"{ROOT}/index.md"].replace(b"| sessions |", row)
    repo.commit(files)
    assert "research/" in repo.memgit("refresh", code=1).stdout
    assert repo.status() == []


def test_a_rule_kept_without_its_story_is_not_called_left_out(repo, tmp_path):
    story = (
        "After a long walk round the annex and a longer lunch with the caretaker, "
        "we learnt that the side door must stay locked overnight."
    )
    repo.commit(PLAIN.files(extra={**sessions(), "sessions/2026-01-30.md": f"# Walk\n\n{story}\n"}))
    [question] = repo.json("summarize", "--dry-run")["questions"]

    def said_of(text):
        answers = tmp_path / "answers.json"
        answers.write_text(json.dumps({question["id"]: {"option": "summarize", "text": text}}))
        return "\n".join(repo.json("summarize", "--answers", answers, "--dry-run")["notes"])

    assert "side door" in said_of("- Fine.")
    assert "side door" not in said_of("- The side door must stay locked overnight.")


def test_an_agent_previews_the_draft_and_answers(repo, tmp_path):
    repo.commit(PLAIN.files(extra=sessions()))
    [question] = repo.json("summarize", "--dry-run")["questions"]
    answers = tmp_path / "answers.json"
    answers.write_text(json.dumps({question["id"]: {"option": "summarize", "text": "- Fine."}}))

    said = repo.memgit("summarize", "--answers", answers).stdout
    assert "warning: the summary leaves out what may be a constraint" in said
    assert "2026-01-23.md:9: Never reboot the kiosk during opening hours." in said


def test_another_layout_says_what_it_lacks(repo):
    repo.commit({"memory/MEMORY.md": "# Memory\n", "memory/logs/2026-03-19.md": "# Log\n"})
    assert "have no categories" in repo.memgit("refresh").stdout
