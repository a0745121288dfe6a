"""Edits that rest on the text that they change: one field, or fewer words."""

import pytest

from tests.apply.answers import apply, refusal
from tests.stores import CLAUDE, claude_store

NOTE = f"{CLAUDE}/winch.md"
BODY = "\nThe winch jams in frost, so never leave it loaded overnight or at weekends.\n"
FRONT = '---\nname: ""  # unnamed\nmetadata:\n  type: user\n---\n'


@pytest.fixture
def repo(repo):
    repo.commit({**claude_store("winch"), NOTE: FRONT + BODY})
    return repo


def fields(**values):
    return {"op": "write", "path": NOTE, "fields": values}


def test_fields_are_set_and_every_other_byte_stays(repo):
    apply(repo, fields(name="winch", type="project", description="The winch jams in frost"))
    text = repo.read(NOTE)
    assert "description: The winch jams in frost\n" in text
    expected = FRONT.replace('""', '"winch"').replace("user", "project") + BODY
    assert text.replace("description: The winch jams in frost\n", "") == expected
    (archive,) = (repo.root / CLAUDE).glob("archive/edits-*")
    assert "type: user" in archive.read_text() and "overnight" not in archive.read_text()
    repo.memgit("restore", NOTE)
    assert FRONT.removesuffix("---\n") in repo.read(NOTE)


def test_a_note_without_frontmatter_gains_it(repo):
    repo.commit({NOTE: BODY.lstrip()})
    apply(repo, fields(name="winch", type="project", description="The winch jams in frost"))
    assert repo.read(NOTE).endswith(f"---\n{BODY}")
    assert repo.json("check")["findings"] == []


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        (fields(description="The winch jams below 4 degrees"), "`4"),
        (fields(type="gossip"), "frontmatter-field"),
        ({**fields(type="project"), "path": f"{CLAUDE}/crane.md"}, "does not exist"),
        ({"op": "amend", "path": NOTE, "old": "in frost", "new": "in rain"}, "`cite` is empty"),
        ({"op": "amend", "path": NOTE, "old": "in frost", "new": "> frost"}, "`cite` is empty"),
        ({"op": "amend", "path": NOTE, "old": "never leave", "new": "leave"}, "negation"),
    ],
)
def test_the_guard_still_holds(repo, edit, reason):
    assert reason in refusal(repo, edit)


def test_an_amendment_that_only_takes_words_out_needs_no_cite(repo):
    apply(repo, {"op": "amend", "path": NOTE, "old": "overnight or at", "new": "at"})
    assert "never leave it loaded at weekends." in repo.read(NOTE)


def test_a_reason_may_end_in_a_full_stop(repo):
    (change, *_) = apply(repo, {"op": "remove", "path": NOTE, "reason": "It was sold."})["changes"]
    assert change["reason"].startswith("It was sold; the old text")


def test_a_unit_does_not_name_a_note(repo):
    repo.memgit("remember", "Parcels are limited to 30 kg per crate.")
    assert f"A  {CLAUDE}/parcels-limited.md" in repo.status()
