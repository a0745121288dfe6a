"""A review claims no loss, move or likeness that a line diff would refute."""

import pytest

from memgit import Memory
from memgit.report import markdown
from memgit.report.wording import marked
from tests.review.test_by_note import render, reviewed
from tests.review.test_nesting import review_of
from tests.review.test_true_words import RULE, page_of
from tests.review.test_unchanged import BANK, NOTES, changes

RECORD = f"[2026-01-02] {RULE}"


@pytest.mark.parametrize("older", ["", "[2026-01-01] Dredged\n"])
def test_a_line_that_joins_a_run_of_records_is_not_lost(repo, older):
    text = "## Done\n\n{}\n## Open\n\nWave.\n\n{}"
    before = {NOTES: text.format(older, f"{RECORD}\n"), "memory-bank/decisionLog.md": "- Oak.\n"}
    after = {NOTES: text.format(f"{older}{RECORD}\n[2026-01-03] Tarred\n", "")}
    review = reviewed(repo, BANK | before, after | {"memory-bank/decisionLog.md": None})
    assert set(changes(review)) == {
        ("moved", RECORD),
        ("added", "[2026-01-03] Tarred"),
        ("removed", "Oak."),
    }
    assert "1 entry left decisionLog.md (deleted)" in render(review)


def test_a_line_that_ends_a_new_sentence_has_changed(repo):
    review = review_of(repo, f"{RULE}\n", f"Never\n{RULE}\n")
    assert changes(review) == [("updated", f"Never {RULE}")]


@pytest.mark.parametrize("rules", [("", "----\n"), ("----\n", "")])
def test_a_line_that_gains_or_loses_an_underline_has_not_changed(repo, rules):
    texts = (f"## Port\n\n{RULE}\n{rule}\n- Wave.\n\n## Yard\n- Saw.\n" for rule in rules)
    assert changes(review_of(repo, *texts)) == []


def test_a_few_words_inside_another_entry_are_not_pointed_at(repo):
    before = "## Gear\n- Ropes\n- Oars\n## Shed\n- Tar.\n"
    after = "## Gear\n- Oars\n## Shed\n- Tar.\n\n```\nshed/\n  ropes/\n```\n"
    review = review_of(repo, before, after)
    assert ("removed", "Ropes") in changes(review)
    assert not any("same words" in item.reason for item in review.items)


def test_what_only_has_a_new_heading_above_it_is_not_counted_as_moved(repo):
    text = f"## Port\n- Wave.\n{{}}- {RULE}.\n"
    page = page_of(repo, text.format(""), text.format("### Pilots\n"))
    assert "kept 1 entry in place" in page
    assert " moved" not in page


def test_paths_that_share_their_words_are_not_alike(repo):
    old = "- `port/north/crane/motor/fuse/check.py`\n"
    assert "much like" not in page_of(repo, old, old + old.replace("motor", "spare/motor"))


@pytest.mark.parametrize(("name", "count"), [("a.py", 1), ("a.md", 0), ("a.txt", 0)])
def test_only_source_in_a_cited_folder_uses_a_name(repo, name, count):
    before = {"CLAUDE.md": "- All in `port/gear/` calls `hoist`.\n", f"port/gear/{name}": "hoist\n"}
    assert len(reviewed(repo, before, {f"port/gear/{name}": "rest\n"}).affected) == count


def test_two_sentences_are_not_spliced_around_one_word():
    end = ". The harbour master signs the book at dusk, and locks it in the office safe."
    old = "any visiting vessel waits outside until someone calls"
    new = "Pilots board first, whatever flag or tonnage a vessel may claim on arrival"
    runs = marked(f"Rule: {old}{end}", f"Rule: {new}{end}")
    assert [run for run in runs if run[0] != "same"] == [("old", old), ("new", new)]


@pytest.mark.parametrize("is_renamed", [False, True])
def test_a_new_file_that_the_clone_lacks_does_not_stop_the_review(repo, is_renamed):
    repo.commit({"CLAUDE.md": "- Wave.\n", "old.bin": "chart one\n"})
    name = "AGENTS.md" if is_renamed else "CLAUDE.md"
    rules = {"CLAUDE.md": None, name: f"- Wave.\n- {RULE}\n"}
    repo.commit(rules | {"old.bin": None, "new.bin": "chart two\n"})
    lost = repo.git("rev-parse", "HEAD:new.bin").strip()
    (repo.root / ".git/objects" / lost[:2] / lost[2:]).unlink()
    (repo.root / "new.bin").unlink()
    page = markdown.render(Memory(repo.root).review("HEAD~1"))
    assert RULE in page
    assert ("renamed and edited shows as two" in page) == is_renamed
    assert "fatal" not in page and lost not in page
