"""Programs written against a release keep working, and what it stored still opens."""

import json
import re
from pathlib import Path

import pytest

from memgit import Memory
from tests.promises import release
from tests.promises.release import GAAI, LESSON, SESSION, TODAY

RECORDING = Path(__file__).parent / "0.1.0"
INTERFACE = json.loads((RECORDING / "interface.json").read_text())


@pytest.fixture
def stored(repo, monkeypatch):
    monkeypatch.setenv("MEMGIT_TODAY", TODAY)
    return release.unpack(RECORDING, repo)


@pytest.mark.parametrize("kind", INTERFACE["declared"])
def test_what_it_declared_still_exists(kind):
    assert set(INTERFACE["declared"][kind]) <= set(release.declared()[kind])


def test_its_rules_still_exist():
    assert set(INTERFACE["rules"]) <= {rule.name for rule in Memory.rules()}


def test_its_commands_keep_their_exit_codes_and_json_keys(stored):
    then, now = INTERFACE["commands"], release.answers_in(stored)
    for command, was in then.items():
        assert now[command]["exit"] == was["exit"], command
        # A pass that has nothing to change gives no diff, and an empty list shows no keys.
        top = {key for key in was["keys"] if "." not in key} - {"diff"}
        assert top <= set(now[command]["keys"]), command
    old, new = ({key for each in runs.values() for key in each["keys"]} for runs in (then, now))
    assert old - new == set()


def test_its_config_still_pins_stores_and_sets_levels(stored):
    stored.write({".claude/memory/orphan.md": release.ORPHAN})
    outcome = Memory(stored.root).check()
    assert {store.layout.name for store in outcome.stores} == {"aeon", "claude", "gaai", "onebrain"}
    assert [f.severity for f in outcome.findings if f.rule == "index-orphan"] == ["error"]


def test_its_numeric_and_list_config_keys_are_still_read(stored):
    sections = {}
    for key in INTERFACE["declared"]["config keys"]:
        section, _, name = key.partition(".")
        if name:
            sections.setdefault(section, {})[name] = 20
    sections |= {"on_commit": ["repair", "flush", "decay"], "default_branch": "main"}
    stored.append(".memgit.yml", "".join(f"{k}: {json.dumps(v)}\n" for k, v in sections.items()))
    assert "budget" in " ".join(finding.rule for finding in Memory(stored.root).check().findings)


@pytest.mark.parametrize(("kind", "words"), [("flush", LESSON[:-1]), ("recap", "in centimetres")])
def test_its_pending_proposals_are_still_accepted(stored, kind, words):
    memory = Memory(stored.root)
    [proposal] = [each for each in memory.proposals().proposals if each.kind == kind]
    commit = memory.accept_proposal(proposal.id).commit
    assert re.search(f"(?m)^\\+.*{words}", stored.git("show", commit))


def test_its_rejected_proposal_is_still_known(stored):
    [name] = re.findall(r"refs/memgit/rejected/(\w+)", stored.git("for-each-ref"))
    assert "was rejected" in stored.memgit("proposal", "show", name, code=2).stderr


def test_its_archive_still_gives_each_original_byte_for_byte(stored):
    Memory(stored.root).restore("sessions")
    for n in range(1, 8):
        assert stored.read(f"{GAAI}/sessions/2026-03-0{n}-poll.md") == SESSION.format(n)


@pytest.mark.parametrize(
    ("run", "note", "words"),
    [
        (["flush"], f"memory/logs/{TODAY}.md", "Four High Tides"),
        (["promote", "--run-now"], f"07-logs/log/2026/03/{TODAY}-recap.md", "shown in knots"),
    ],
)
def test_its_marks_still_settle_what_they_name(stored, run, note, words):
    def is_added():
        changes = stored.json(*run, "--dry-run")["changes"]
        return any(words in (change["after"] or "") for change in changes if not change["derived"])

    assert not is_added()
    stored.write({note: re.sub(r"(<!-- memgit.*?)\b[0-9a-f]{10}.*-->", "", stored.read(note))})
    assert is_added()
