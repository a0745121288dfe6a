import pytest

from memgit.layouts import LAYOUTS
from tests.apply.answers import HARBOUR, MEMORY

WORD = "Run the migrations before the seed script."


@pytest.mark.parametrize("layout", [name for name in LAYOUTS if name != "jules"])
def test_it_is_filed_once_in_every_layout(repo, layout):
    repo.memgit("init", "--layout", layout)
    repo.git("add", "--all")
    repo.commit()
    repo.memgit("remember", WORD, "--commit")
    assert any(WORD in each["text"] for each in repo.json("recall", "migrations")["results"])
    assert repo.json("check", code=0)["findings"] == []
    again = repo.json("remember", f"Remember: {WORD.lower()}")
    assert (again["changes"], len(again["recorded"]), repo.status()) == ([], 1, [])


def test_it_names_the_entry_that_it_contradicts(repo):
    repo.commit(HARBOUR)
    result = repo.json("remember", "Never cache the gauge feed overnight.", code=0)
    assert [each["text"] for each in result["contradicts"]] == ["Cache the gauge feed overnight."]
    assert "- Never cache the gauge feed overnight.\n" in repo.read(MEMORY)


def test_one_sentence_of_a_longer_entry_is_recorded_already(repo):
    repo.commit({**HARBOUR, MEMORY: f"{HARBOUR[MEMORY]}- Deploy on Tuesdays. {WORD}\n"})
    assert (len(repo.json("remember", WORD)["recorded"]), repo.status()) == (1, [])


def test_a_secret_or_no_text_is_not_remembered(repo):
    repo.commit(HARBOUR)
    token = "ghp_" + "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"
    output = repo.memgit("remember", f"Push with {token}", code=1).output
    assert ("a secret" in output, token in output) == (True, False)
    repo.memgit("remember", " - ", code=2)
    assert repo.status() == []
