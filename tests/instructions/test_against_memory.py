"""Instructions that memory's index contradicts."""

import pytest

from tests.instructions.test_check import found
from tests.stores import CLAUDE, CLAUDE_INDEX, claude_note

WARNED = [("contradiction", "warning")]


def against(repo, index, rules):
    notes = {f"{CLAUDE}/{name}.md": claude_note(name) for name in ("fog", "staging")}
    rows = "".join(f"- [{name}]({name}.md)\n" for name in ("fog", "staging") if name not in index)
    repo.write({**notes, CLAUDE_INDEX: f"{rows}{index}\n", "CLAUDE.md": f"{rules}\n"})
    return [each[2:] for each in found(repo, code=0) if each[2] == "contradiction"]


@pytest.mark.parametrize(
    ("index", "rules"),
    [
        ("- Always squash commits before merging.", "- Never squash commits before merging."),
        ("- Don't use yarn.", "# Tools\n\n- **ALWAYS** use yarn."),
        ("- Charts must never be cached.", "- Charts must always be cached."),
        ("- [Fog](fog.md) — Pool size: 8", "- Pool size: 4"),
        ("- [Fog](fog.md) — always sign the tide tables", "Never sign the tide tables."),
    ],
)
def test_the_same_words_with_the_other_sense_or_figure(repo, index, rules):
    assert against(repo, index, rules) == WARNED


@pytest.mark.parametrize(
    ("index", "rules"),
    [
        ("- Always use yarn for installs.", "- Never use npm for installs."),
        ("- Always use yarn for installs.", "- Never use yarn for installs in CI."),
        ("- Always use yarn for installs.", "- You must use yarn for installs."),
        ("- [Fog](fog.md) — Pool size: 4", "- Pool size: 4"),
        ("- [Staging](staging.md) — Pool size: 8", "# Production\n\n- Pool size: 4"),
        ("- [Fog](fog.md) — Pool size: 8\n- [S](staging.md) — Pool size: 2", "- Pool size: 4"),
        ("- ~~[Fog](fog.md) — Pool size: 8~~", "- Pool size: 4"),
    ],
)
def test_what_may_hold_together_is_no_finding(repo, index, rules):
    assert against(repo, index, rules) == []


def test_one_list_of_rules_may_not_bid_what_it_forbids(repo):
    bid, forbid = "- Always end lines with semicolons.\n", "- Never end lines with semicolons.\n"
    repo.write({"AGENTS.md": f"# Java\n\n{bid}\n# Python\n\n{forbid}"})
    assert found(repo) == []
    repo.write({"AGENTS.md": bid + forbid})
    assert [each[2:] for each in found(repo)] == WARNED


def test_two_sections_of_a_note_may_each_have_their_own_rule(repo):
    body = "## By day\n\n- Always sound the horn\n\n## By night\n\n- Never sound the horn"
    repo.write({f"{CLAUDE}/fog.md": claude_note("fog", body=body), CLAUDE_INDEX: "- [F](fog.md)\n"})
    assert found(repo) == []


def test_the_commit_that_changes_the_row_is_warned(repo):
    row = "- [Fog](fog.md) — Pool size: {}\n".format
    note = {f"{CLAUDE}/fog.md": claude_note("fog")}
    repo.adopt({**note, CLAUDE_INDEX: row(4), "CLAUDE.md": "- Pool size: 4\n"})
    assert "warning contradiction" in repo.commit({CLAUDE_INDEX: row(8)}).output
