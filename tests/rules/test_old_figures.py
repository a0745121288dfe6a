"""A corrected note must not leave its old fact in the always-loaded index."""

import json

from tests.stores import CLAUDE, CLAUDE_INDEX

NOTE = f"{CLAUDE}/gauge.md"
SOURCE = "docs/gauge.txt"


def note(body, description="Read the gauge every 90 seconds"):
    return f"---\nname: gauge\ndescription: {description}\ntype: project\n---\n\n{body}\n"


STORE = {
    CLAUDE_INDEX: "- [Gauge](gauge.md) — Read the gauge every 90 seconds\n",
    NOTE: note("The quay gauge is read every 90 seconds, from 2 poles."),
    SOURCE: "The quay gauge is read every 30 seconds at high water.\n",
}


def amend(repo, old, new):
    cite = [{"source": SOURCE, "quote": STORE[SOURCE].strip()}]
    edit = {"op": "amend", "path": NOTE, "old": old, "new": new, "cite": cite}
    repo.memgit("apply", "-", "--commit", stdin=json.dumps({"edits": [edit]}))


def test_a_commit_that_corrects_only_the_text_is_told_what_it_left(repo):
    repo.adopt(STORE)
    said = repo.commit(
        {NOTE: note("The quay gauge is read every 30 seconds, from 2 poles.")}
    ).output
    assert "Its description still says `90 seconds`, but the note says `30 seconds`" in said
    assert "The row for gauge.md still says `90 seconds`" in said
    assert repo.committed(CLAUDE_INDEX) == STORE[CLAUDE_INDEX]


def test_another_figure_or_a_mended_description_is_not_remarked(repo):
    repo.adopt(STORE)
    assert not repo.commit({NOTE: STORE[NOTE].replace("2 poles", "3 poles")}).output
    said = repo.commit({NOTE: repo.read(NOTE).replace("90", "30")}).output
    assert "still says" not in said
    assert "30 seconds" in repo.committed(CLAUDE_INDEX)


def test_an_amendment_reaches_the_description_and_the_row(repo):
    repo.adopt(STORE)
    amend(repo, "every 90 seconds", "every 30 seconds")
    assert repo.committed(NOTE) == STORE[NOTE].replace("90", "30")
    assert repo.committed(CLAUDE_INDEX) == STORE[CLAUDE_INDEX].replace("90", "30")


def test_a_description_alone_can_be_amended(repo):
    repo.adopt(STORE)
    amend(repo, "Read the gauge", "Read the quay gauge")
    assert "description: Read the quay gauge every 90" in repo.committed(NOTE)
    assert "Read the quay gauge" in repo.committed(CLAUDE_INDEX)


def test_a_figure_with_no_unit_is_known_by_the_word_before_it(repo):
    body = "The gauge answers on port 8081."
    repo.adopt({CLAUDE_INDEX: "- [Gauge](gauge.md) — Port 8081\n", NOTE: note(body, "Its socket")})
    said = repo.commit({NOTE: repo.read(NOTE).replace("8081", "9090")}).output
    assert "The row for gauge.md still says `port 8081`, but the note says `port 9090`" in said
