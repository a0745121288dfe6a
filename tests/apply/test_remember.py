import pytest

from memgit.layouts import LAYOUTS
from tests.apply.answers import HARBOUR, MEMORY
from tests.stores import CLAUDE, CLAUDE_INDEX, claude_note, claude_store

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


@pytest.mark.parametrize("fee", ["€30", "₹30"])
def test_another_currency_is_another_fact(repo, fee):
    repo.commit({**HARBOUR, MEMORY: f"{HARBOUR[MEMORY]}- Mooring fee: $30\n"})
    assert repo.json("remember", f"Mooring fee: {fee}")["recorded"] == []
    assert f"- Mooring fee: {fee}\n" in repo.read(MEMORY)


def test_a_secret_or_no_text_is_not_remembered(repo):
    repo.commit(HARBOUR)
    token = "ghp_" + "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"
    output = repo.memgit("remember", f"Push with {token}", code=1).output
    assert ("a secret" in output, token in output) == (True, False)
    repo.memgit("remember", " - ", code=2)
    assert repo.status() == []


@pytest.mark.parametrize("place", ["title", "description", "row"])
def test_it_names_a_note_by_what_that_is_called(repo, place):
    said = {place: "Ferry timetable export on hold"}
    body = "Nothing goes out until the owner has polished the demo."
    note = claude_note(said.get("title", "pause"), said.get("description"), body=body)
    row = f"- [Pause](pause.md) — {said.get('row', 'for now')}\n"
    repo.commit({f"{CLAUDE}/pause.md": note, CLAUDE_INDEX: row})
    told = repo.memgit("remember", "The ferry timetable export is no longer on hold.").stdout
    assert f"contradict what {CLAUDE}/pause.md:7" in told
    assert f"contradict {CLAUDE}/" in repo.memgit("brief", "mend").stdout


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("Use pnpm, not npm.", "Use pnpm, not npm"),
        (
            "The 1.0 release is no longer on hold; publish to npm on Friday.",
            "Publish to npm on Friday",
        ),
        (
            "Browsers throttle requestAnimationFrame in hidden tabs, so clamp the delta.",
            "Browsers throttle requestAnimationFrame",
        ),
    ],
)
def test_a_title_keeps_the_users_words_and_capitals(repo, text, title):
    repo.commit(claude_store("tides"))
    repo.memgit("remember", text)
    assert f"- [{title}](" in repo.read(CLAUDE_INDEX)


def test_a_notes_name_keeps_its_denial(repo):
    repo.adopt(claude_store("tides"))
    repo.memgit("remember", "Sonar is not supported yet.")
    assert "sonar-not-supported.md" in repo.read(CLAUDE_INDEX)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("The datum offset is -2", "The datum offset is 2"),
        ("Sound the horn when the depth is > 3", "Sound the horn when the depth is < 3"),
        ("The plotter is written in C++", "The plotter is written in C#"),
        ("~~Moor at the east pier~~", "Moor at the east pier"),
    ],
)
def test_a_text_that_differs_by_a_sign_is_not_recorded_already(repo, old, new):
    repo.commit({**HARBOUR, MEMORY: f"{HARBOUR[MEMORY]}- {old}\n"})
    assert repo.json("remember", new)["recorded"] == []
    assert f"- {new}\n" in repo.read(MEMORY)


def test_a_store_that_requires_fields_says_what_to_do(repo):
    config = "stores:\n  - {path: notes, layout: folder, required: [owner]}\n"
    repo.commit({".memgit.yml": config, "notes/a.md": "---\nowner: ops\n---\nTar the hull.\n"})
    assert "write this note by hand" in repo.memgit("remember", WORD, code=1).output
