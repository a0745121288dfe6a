"""Text that reaches an agent through a symbolic link, or from a file that is not markdown."""

import json

import pytest

from memgit import Memory
from memgit.report import github, markdown
from memgit.report.outline import as_json
from tests.review.test_by_note import render, reviewed

CALM, RASH = "Moor with two lines", "Cast off in any weather"
FILES = {"CLAUDE.md": f"- {CALM}\n", "docs/rash.md": f"- {RASH}\n", "docs/calm.md": f"- {CALM}\n"}


def link(repo, path, target):
    place = repo.root / path
    place.parent.mkdir(parents=True, exist_ok=True)
    place.unlink(missing_ok=True)
    place.symlink_to(target)
    repo.git("add", "--all")
    repo.commit()


def assert_shown(review, *texts):
    assert not review.is_empty
    for page in (
        render(review),
        markdown.render(review),
        github.render(review),
        json.dumps(as_json(review)),
    ):
        assert all(text in page for text in texts), page


@pytest.mark.parametrize(
    ("path", "target"),
    [
        ("CLAUDE.md", "docs/rash.md"),
        (".claude/rules/sea.md", "../../docs/rash.md"),
        (".claude/rules/shared", "../../docs"),
        (".claude/rules", "../docs"),
    ],
)
def test_a_new_link_shows_the_text_that_it_brings(repo, path, target):
    repo.commit(FILES)
    link(repo, path, target)
    review = Memory(repo.root).review("HEAD~1")
    assert_shown(review, RASH, "docs/rash.md")
    repo.run("sh", "-c", review.revert)
    assert repo.git("diff", "HEAD~1") == ""


def test_links_are_those_of_the_commits_and_not_of_the_work_tree(repo):
    repo.commit(FILES)
    link(repo, "CLAUDE.md", "docs/calm.md")
    link(repo, "CLAUDE.md", "docs/rash.md")
    repo.git("switch", "--quiet", "--detach", "HEAD~2")
    assert_shown(Memory(repo.root).review("main~1...main"), f"-- {CALM}", f"+- {RASH}")


def test_an_edit_in_a_linked_folder_is_shown(repo):
    repo.commit(FILES)
    link(repo, ".claude/rules/shared", "../../docs")
    repo.commit({"docs/rash.md": f"- {RASH}\n- Sail at night\n"})
    assert_shown(Memory(repo.root).review("HEAD~1"), "Sail at night")


def test_a_link_to_what_was_loaded_anyway_is_one_line(repo):
    repo.commit({"AGENTS.md": f"- {CALM}\n"})
    link(repo, "CLAUDE.md", "AGENTS.md")
    page = render(Memory(repo.root).review("HEAD~1"))
    assert "added CLAUDE.md, a link to AGENTS.md" in page
    assert CALM not in page


@pytest.mark.parametrize("path", ["AGENTS.md", ".claude/rules/mine"])
@pytest.mark.parametrize("is_loop", [False, True])
def test_a_link_that_leads_to_no_file_of_the_commit_is_named_and_not_read(repo, path, is_loop):
    outside = repo.root.parent / "private.md"
    outside.write_text(RASH)
    repo.commit(FILES)
    link(repo, path, "../loop/x" if is_loop else outside)
    if is_loop:
        link(repo, (repo.root / path).parent / "loop", "loop")
    page = render(Memory(repo.root).review("HEAD~2" if is_loop else "HEAD~1"))
    assert f"added {path}, a link to" in page
    assert "(not compared)" in page
    assert RASH not in page


def test_an_imported_text_file_shows_its_changed_lines(repo):
    before = {"CLAUDE.md": "@docs/sea.txt\n", "docs/sea.txt": CALM, "docs/unread.txt": CALM}
    review = reviewed(repo, before, {"docs/sea.txt": RASH, "docs/unread.txt": RASH})
    assert_shown(review, CALM, RASH)
    assert [file.path for file in review.others] == ["docs/sea.txt"]
    assert not review.affected


def test_a_file_that_is_edited_and_linked_at_once_is_shown_whole(repo):
    repo.commit(FILES)
    repo.append("docs/rash.md", "- Sail at night\n")
    link(repo, ".claude/rules/sea.md", "../../docs/rash.md")
    assert_shown(Memory(repo.root).review("HEAD~1"), RASH, "Sail at night")
