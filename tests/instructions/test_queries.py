"""Instruction files in `review`, `recall`, `why` and `apply`."""

import json

import pytest

from tests.apply.answers import HARBOUR, LOG, MEMORY, THROTTLE, apply, cite, refusal
from tests.briefs.scripted import Scripted

RULES = "# Harbour\n\n@docs/tides.md\n\n## Facts\n\n- Tables cover 12 harbours.\n- Be brief.\n"
FILES = {"CLAUDE.md": RULES, "docs/tides.md": "- Neap tides come twice a month.\n"}
AMEND = {"op": "amend", "path": "CLAUDE.md", "old": "12 harbours", "new": "14 harbours"}
AMEND["cite"] = cite("Tide tables now cover 14 harbours.")


@pytest.fixture(params=["alone", "beside memory"])
def project(repo, request):
    repo.commit(FILES | ({LOG: HARBOUR[LOG]} if request.param == "alone" else HARBOUR), "Start")
    return repo


def test_recall_and_why_find_an_imported_entry(project):
    found = project.json("recall", "twice a month", code=0)
    assert found["results"][0]["path"] == "docs/tides.md"
    assert found["instructions"] == [{"path": "CLAUDE.md"}, {"path": "docs/tides.md"}]
    assert "instructions" not in [store["layout"] for store in found["stores"]]
    assert "Start" in project.memgit("why", "docs/tides.md:1").stdout
    project.commit({"CLAUDE.md": RULES.replace("- Be brief.\n", "")}, "Allow long answers")
    assert "Allow long answers" in project.memgit("why", "be brief").stdout


def test_review_shows_an_edit_and_a_deleted_file(project):
    project.commit({"CLAUDE.md": RULES.replace("12", "14"), "docs/tides.md": None})
    review = project.json("review", "HEAD~1", code=0)
    assert {(change["action"], change["path"]) for change in review["changes"]} == {
        ("updated", "CLAUDE.md"),
        ("removed", "docs/tides.md"),
    }
    assert [finding["rule"] for finding in review["findings"]] == ["link-dead"]
    assert "instructions" not in [store["layout"] for store in review["stores"]]


def test_an_apply_that_names_one_edits_it_and_nothing_else(project):
    remove = {"op": "remove", "path": "CLAUDE.md", "old": "Be brief", "reason": "Not wanted"}
    apply(project, AMEND, remove)
    assert project.read("CLAUDE.md") == RULES.replace("12", "14").replace("- Be brief.\n", "")
    assert project.status() == ["M  CLAUDE.md"]


def test_an_apply_takes_out_only_what_git_holds_and_invents_nothing(project):
    assert "19" in refusal(project, AMEND | {"new": "19 harbours"})
    assert "one by one" in refusal(project, {"op": "remove", "path": "CLAUDE.md", "reason": "Old"})
    project.append("CLAUDE.md", "- Sign each table.\n")
    assert "Stage or commit it first" in refusal(project, AMEND)


def test_an_edit_can_wait_as_a_proposal(project):
    apply(project, AMEND, flags=["--propose"])
    assert project.status() == []
    project.memgit("proposal", "accept")
    assert project.committed("CLAUDE.md") == RULES.replace("12", "14")


def test_a_writers_edit_to_one_is_always_a_proposal(repo):
    repo.commit(FILES | HARBOUR)
    writer = Scripted(repo, json.dumps({"edits": [THROTTLE, AMEND]}))
    assert repo.json("flush", "--with", writer.command, "--commit", code=0)["proposals"]
    assert repo.committed("CLAUDE.md") == repo.read("CLAUDE.md") == RULES
    repo.memgit("proposal", "accept")
    assert "14 harbours" in repo.committed("CLAUDE.md")
    assert "HTTP 429" in repo.committed(MEMORY)


def test_a_review_from_a_base_that_is_ahead_gives_the_span_that_was_meant(repo):
    repo.commit(FILES)
    repo.commit({"CLAUDE.md": RULES.replace("12", "14")})
    repo.git("update-ref", "refs/remotes/origin/m", "HEAD")
    assert "`memgit review HEAD~1`" in repo.memgit("review", "origin/m").stdout
    repo.git("reset", "-q", "--hard", "HEAD~")
    assert "`memgit review HEAD...origin/m`" in repo.memgit("review", "origin/m").stdout
    assert "14" in repo.memgit("review", "HEAD...origin/m").stdout
