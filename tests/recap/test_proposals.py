import json
import re

import pytest

from memgit.engine.proposals import Shelf
from memgit.engine.workspace import Workspace
from tests.recap.branches import LESSON, RECAP, feature, pending, state
from tests.stores import CLAUDE_INDEX, aeon_store, claude_store

LOG = "memory/logs/2026-03-20.md"
PROMOTED = "Gauge feeds report heights in centimetres"


@pytest.fixture
def proposed(repo):
    repo.commit(claude_store("tides"))
    feature(repo, back_to=None)
    before = state(repo)
    repo.memgit("recap")
    assert state(repo) == before
    return repo


@pytest.fixture
def flush_proposed(repo):
    repo.commit({**aeon_store(), LOG: f"# 2026-03-20\n\n## gauges\n- Lesson: {PROMOTED}\n"})
    repo.memgit("flush", "--propose")
    assert repo.status() == []
    return repo


def changed_by(repo, revision="HEAD"):
    return repo.git("show", "--name-only", "--format=", revision).split()


def edit(repo, script, code=0):
    return repo.memgit("proposal", "edit", env={"EDITOR": f"perl -pi -e '{script}'"}, code=code)


def test_accept_commits_the_proposal_alone_on_rewritten_history(proposed):
    proposed.git("reset", "--hard", "main")
    proposed.commit({"other.py": "1\n"})
    proposed.stage({"other.py": "2\n"})
    proposed.write({"other.py": "3\n"})
    proposed.memgit("proposal", "accept", pending(proposed)[0]["id"][:3])
    assert changed_by(proposed) == [RECAP]
    assert "Memgit-Pass: recap" in proposed.git("log", "-1")
    assert proposed.status() == ["MM other.py"]
    assert not (proposed.root / "hooks").exists()
    assert pending(proposed) == []
    assert proposed.json("check", code=0)["findings"] == []


def test_a_file_that_appeared_meanwhile_is_not_overwritten(proposed):
    proposed.write({RECAP: "Mine.\n"})
    proposed.memgit("proposal", "accept")
    assert proposed.read(RECAP) == "Mine.\n"
    assert changed_by(proposed) == [RECAP.replace(".md", "-2.md")]


def test_branch_leaves_the_checkout_alone(proposed):
    before = state(proposed)
    assert "exists" in proposed.memgit("proposal", "accept", "--branch", "main", code=1).stderr
    proposed.memgit("proposal", "accept", "--branch", "a..b", code=2)
    proposed.memgit("proposal", "accept", "--branch", "memory/recap")
    assert state(proposed) == before
    assert changed_by(proposed, "memory/recap") == [RECAP]


def test_when_a_ref_is_locked_nothing_changes(proposed):
    before = state(proposed)
    (proposed.root / ".git/refs/heads/retries.lock").touch()
    assert "locked" in proposed.memgit("proposal", "accept", code=1).stderr
    assert state(proposed) == before
    assert len(pending(proposed)) == 1


def test_an_edit_is_validated_and_then_accepted(proposed):
    token = "ghp_" + "a1B2c3D4e5F6" * 3
    assert "secret" in edit(proposed, f"s/raw body/{token}/", code=1).stderr
    assert "frontmatter" in edit(proposed, "s/^name: /name: [/", code=1).stderr
    assert "next-step" in edit(proposed, r"s/raw body/bytes as sent/; s/\[ready\] //").stdout
    assert proposed.status() == []
    proposed.memgit("proposal", "accept")
    assert "signs the bytes as sent" in proposed.read(RECAP)


def test_a_lesson_can_be_promoted_after_the_recap_was_accepted(proposed):
    name = pending(proposed)[0]["id"]
    [question] = proposed.json("proposal", "accept", code=0)["questions"]
    assert "was accepted" in proposed.memgit("proposal", "accept", name, code=2).stderr
    proposed.memgit("proposal", "accept", name, "--answer", f"{question['id']}=promote")
    assert CLAUDE_INDEX in changed_by(proposed)
    assert LESSON in proposed.read(CLAUDE_INDEX)
    assert not any("sessions/" in path for path in changed_by(proposed))


def test_a_race_for_one_proposal_has_no_loser_and_overwrites_nothing(proposed, monkeypatch):
    monkeypatch.chdir(proposed.root)
    current, late = (Shelf(Workspace.open(proposed.root)) for _ in range(2))
    [shelved] = current.pending()
    late.all = []  # as read before the other run wrote
    late.put(shelved.proposal._replace(title="Late"), "HEAD^{tree}", [])
    assert late.pending() == [shelved]


def test_the_stored_format_is_versioned(proposed):
    [ref] = proposed.git("for-each-ref", "--format=%(refname)", "refs/memgit").split()
    assert changed_by(proposed, ref) == [RECAP]
    stored = json.loads(proposed.git("log", "-1", "--format=%b", ref).partition(": ")[2])
    assert (stored["version"], stored["kind"], stored["branch"]) == (1, "recap", "retries")
    message = f"Newer\n\nMemgit-Proposal: {json.dumps({**stored, 'version': 2})}"
    proposed.git("update-ref", ref, proposed.git("commit-tree", "-m", message, "HEAD:").strip())
    assert "upgrade memgit" in proposed.memgit("proposal", "accept", code=2).stderr


def test_uncommitted_lines_in_a_changed_file_stay_uncommitted(flush_proposed):
    flush_proposed.append(LOG, "- Still drafting this.\n")
    flush_proposed.memgit("proposal", "accept")
    assert PROMOTED in flush_proposed.committed("memory/MEMORY.md")
    assert "drafting" not in flush_proposed.committed(LOG)
    assert "drafting" in flush_proposed.read(LOG)
    assert flush_proposed.status() == [f" M {LOG}"]


def test_uncommitted_changes_in_the_way_refuse_it_whole(flush_proposed):
    flush_proposed.write({"memory/MEMORY.md": "# Starting over\n"})
    before = state(flush_proposed)
    assert "memory/MEMORY.md" in flush_proposed.memgit("proposal", "accept", code=1).stderr
    assert state(flush_proposed) == before


def test_an_edit_of_another_pass_survives_a_moved_head(flush_proposed):
    assert "kept nowhere" in edit(flush_proposed, "s/.*Tide tables.*//", code=1).stderr
    edit(flush_proposed, "s/Gauge feeds/All gauge feeds/")
    flush_proposed.commit({"other.py": "1\n"})
    flush_proposed.memgit("proposal", "accept")
    assert "All gauge feeds" in flush_proposed.committed("memory/MEMORY.md")


def test_a_person_may_overrule_the_guard_and_is_told(flush_proposed):
    told = edit(flush_proposed, "s/Gauge feeds/All 14 gauge feeds/").stdout
    assert "kept on your word, though no source holds `14`" in told
    flush_proposed.memgit("proposal", "accept")
    assert "All 14 gauge feeds" in flush_proposed.committed("memory/MEMORY.md")


def test_a_rejected_pass_is_not_proposed_again(flush_proposed):
    flush_proposed.memgit("proposal", "reject")
    again = flush_proposed.memgit("flush", "--propose", env={"MEMGIT_TODAY": "2026-03-21"})
    assert "rejected" in again.stdout
    assert pending(flush_proposed) == []


def test_line_endings_are_converted_as_git_would(repo):
    repo.git("config", "core.autocrlf", "true")
    repo.commit({**aeon_store(), LOG: "# 2026-03-20\r\n\r\n## run\r\n- OK\r\n"})
    feature(repo, back_to=None)
    repo.memgit("recap")
    repo.memgit("proposal", "accept")
    assert "\r" not in repo.committed(LOG)
    assert f"{LESSON}\r\n" in repo.read(LOG)
    assert repo.status() == []


def test_accepting_says_what_landed_and_then_what_is_still_open(proposed):
    landed, _, still_open = proposed.memgit("proposal", "accept").stdout.partition("That leaves 1")
    assert ": the recap" in landed and "Committed as" in landed
    question, name = re.search(r"(?s)(lesson-\w+).* accept (\w+) ", still_open).groups()
    said = proposed.memgit("proposal", "accept", name, "--answer", f"{question}=promote").stdout
    assert LESSON in said.splitlines()[0]
    assert ": the recap" not in said and "That leaves" not in said
