"""A note that a writer retires takes its index row along, and brings it back."""

import json

import pytest

from tests.agents.auto import TOKEN
from tests.stores import CLAUDE, CLAUDE_INDEX, claude_store

NAMES = ("fog", "tides", "gales", "ice")
LIST = (
    "## Weather\n\n- [Fog](fog.md) — two blasts\n- [Tides](tides.md) — metres --> never feet\n\n"
    "## Winter\n\n- [Gales](gales.md) — stay in port\n- [Ice](ice.md) — salt the quay\n"
)
TABLE = "| File | About |\n|---|---|\n" + "".join(f"| [{n}]({n}.md) | on {n} |\n" for n in NAMES)


def retire_and_restore(repo, index, *names):
    repo.commit({**claude_store(*NAMES), CLAUDE_INDEX: index})
    paths = [f"{CLAUDE}/{name}.md" for name in names]
    edits = [{"op": "remove", "path": path, "reason": "outdated"} for path in paths]
    said = repo.memgit("apply", "-", "--commit", stdin=json.dumps({"edits": edits})).stdout
    repo.memgit("restore", *paths)
    return said


@pytest.mark.parametrize(
    ("index", "names"),
    [
        (LIST, ["fog"]),
        (LIST, ["ice"]),
        (LIST.replace("\n", "\r\n"), ["tides"]),
        (TABLE, ["fog", "tides"]),
    ],
    ids=["first", "last", "crlf", "table"],
)
def test_the_row_is_said_to_go_and_comes_back_as_it_was(repo, index, names):
    said = retire_and_restore(repo, index, *names)
    assert "dropped the rows" in said and "pointed" not in said
    assert repo.read(CLAUDE_INDEX) == index


def test_a_row_with_a_secret_is_not_kept(repo):
    retire_and_restore(repo, LIST.replace("two blasts", TOKEN), "fog")
    assert "(fog.md)" in repo.read(CLAUDE_INDEX)
    repo.git("grep", TOKEN, code=1)


def test_a_row_is_not_glued_to_a_last_line_that_has_no_newline(repo):
    fog, ice = "- [Fog](fog.md) — two blasts\n", "- [Ice](ice.md) — salt the quay\n"
    repo.commit({**claude_store("fog", "ice"), CLAUDE_INDEX: fog + ice})
    edits = [{"op": "remove", "path": f"{CLAUDE}/ice.md", "reason": "outdated"}]
    repo.memgit("apply", "-", "--commit", stdin=json.dumps({"edits": edits}))
    repo.commit({CLAUDE_INDEX: f"{fog}## Summer"})
    repo.memgit("restore", f"{CLAUDE}/ice.md")
    assert repo.read(CLAUDE_INDEX) == f"{fog}{ice}## Summer"


def test_a_numbered_row_comes_back_in_its_own_words(repo):
    index = "".join(f"{at}. [{n}]({n}.md) — all about {n}\n" for at, n in enumerate(NAMES, 1))
    retire_and_restore(repo, index, "tides")
    assert repo.read(CLAUDE_INDEX) == index


@pytest.mark.parametrize("names", [["fog"], ["tides"], ["gales", "fog", "tides"]], ids="+".join)
def test_a_row_in_a_tree_leads_to_its_note_again(repo, names):
    index = (
        "- [Fog](fog.md) — two blasts\n  - [Tides](tides.md) — in metres\n"
        "  - [Gales](gales.md) — stay in port\n- [Ice](ice.md) — salt the quay\n"
    )
    retire_and_restore(repo, index, *names)
    assert repo.read(CLAUDE_INDEX) == index
