"""An instruction file that loses most of its text gets a warning, and ordinary edits get none."""

import re

import pytest

TOPICS = "anchors buoys cranes docks engines flares gangways hawsers inlets jetties keels locks"
RULES = [f"- Inspect the {topic} before you sail.\n" for topic in TOPICS.split()]
WHOLE = "".join(RULES)


@pytest.fixture
def team(repo):
    repo.commit({"AGENTS.md": "".join(RULES[:6])})
    repo.commit({"AGENTS.md": WHOLE})
    repo.memgit("init", "--no-store")
    return repo


@pytest.mark.parametrize(
    ("left", "words"),
    [(RULES[-1], "drops 11 of"), (None, "deletes the file"), ("".join(RULES[:6]), "old copy")],
)
def test_a_gross_loss_passes_with_a_way_back(team, left, words):
    said = team.commit({"AGENTS.md": left}).output
    assert "warning memory-loss" in said
    assert words in said
    advice = team.memgit(*re.search("not meant: memgit (.*)", said)[1].split()).output
    team.git(*re.search("git (restore .*)", advice)[1].split())
    assert team.read("AGENTS.md") == WHOLE


@pytest.mark.parametrize(
    "change",
    [
        {"AGENTS.md": "".join(RULES[::2])},
        {"AGENTS.md": "- Look over all gear, from stem to stern, ahead of any voyage at sea.\n"},
        {"AGENTS.md": "See docs.\n", "docs/rules.md": WHOLE},
        {"AGENTS.md": None, "CLAUDE.md": WHOLE.replace("Inspect", "Look at")},
    ],
)
def test_pruning_rewriting_and_moving_are_no_loss(team, change):
    assert "memory-loss" not in team.commit(change).output


def test_a_copy_may_go_and_so_may_the_file_of_a_folder_that_goes(team):
    team.commit({"CLAUDE.md": WHOLE, "yard/AGENTS.md": WHOLE.replace("sail", "weld")})
    assert "memory-loss" not in team.commit({"CLAUDE.md": None, "yard/AGENTS.md": None}).output
