"""A row in its author's words is left alone, so someone must hear when it may be outdated."""

import pytest

from tests.rules.test_old_figures import NOTE, note
from tests.stores import CLAUDE_INDEX

ROW = "- [Gauge](gauge.md) — after storms, rinse the probe in vinegar\n"
OLD = "Rinse the probe with vinegar whenever a storm has passed"
NEW = "Never touch the probe; the maker services it"
SAID = "but its row has not"


@pytest.fixture
def project(repo):
    repo.adopt({CLAUDE_INDEX: ROW, NOTE: note(OLD, OLD)})
    return repo


@pytest.mark.parametrize("body", [OLD, NEW])
def test_it_is_told_at_that_commit_and_then_only_to_a_writer(project, body):
    project.commit({".memgit.yml": "rules: {index-drift: error}\n"})
    assert project.commit({NOTE: note(body, NEW)}).output.count(SAID) == 1
    assert project.committed(CLAUDE_INDEX) == ROW
    assert project.json("check")["findings"] == []
    assert SAID not in project.commit({NOTE: note(f"{body}. Ask first.", NEW)}).output
    prompt = project.memgit("brief", "mend").stdout
    assert prompt.count(SAID) == 1 and ROW in prompt and NEW in prompt
    project.commit({CLAUDE_INDEX: "- [Gauge](gauge.md) — hands off\n"})
    assert SAID not in project.memgit("mend").output


def test_a_description_that_grows_or_a_row_that_changes_too_is_not_remarked(project):
    assert not project.commit({NOTE: note(OLD, f"{OLD}, and dry it")}).output
    assert SAID not in project.memgit("mend").output
    row = ROW.replace("after storms,", "after storms, never")
    assert SAID not in project.commit({NOTE: note(NEW, NEW), CLAUDE_INDEX: row}).output


def test_a_copied_description_is_only_mended(project):
    project.commit({CLAUDE_INDEX: f"- [Gauge](gauge.md) — {OLD}\n"})
    project.write({NOTE: note(NEW, NEW)})
    assert [finding["fixable"] for finding in project.json("check")["findings"]] == [True]
