"""A wipe that got past the hook is told by `check`, under its own commit, until it is answered."""

import re

import pytest

from tests.apply.answers import HARBOUR, MEMORY

LESSONS = [f"- Berth {number} silts up after a gale from the west." for number in range(12)]
FULL = "\n".join(["## Lessons Learned", *LESSONS, ""])
NEWS = "".join(
    f"- Ferry {number} now calls at the north pier on Sundays.\n" for number in range(60)
)


@pytest.fixture
def agent(repo):
    repo.adopt({**HARBOUR, MEMORY: FULL})
    pin = "stores: [{path: memory, layout: aeon}]\n"
    repo.commit({".memgit.yml": f"{pin}block_on: [secret]\non_commit: []\n"})
    return repo


def alarms(repo):
    return [f["message"] for f in repo.json("check")["findings"] if f["rule"] == "memory-loss"]


def head(repo):
    return repo.git("rev-parse", "HEAD")[:12]


@pytest.mark.parametrize("wipe", ["file", "store", "text"])
def test_it_is_named_through_later_commits_until_it_is_restored(agent, wipe):
    agent.commit({MEMORY: f"{FULL}- The crane is slow.\n"})
    store = dict.fromkeys(agent.git("ls-files", "memory").split())
    agent.commit({"file": {MEMORY: None}, "store": store, "text": {MEMORY: "- Failed.\n"}}[wipe])
    commit = head(agent)
    assert [commit in message for message in alarms(agent)] == [True]
    agent.commit({MEMORY: "\n".join([*LESSONS[:4], NEWS])})
    (message,) = alarms(agent)
    assert message.endswith(f"memgit restore --removed-by {commit}")
    agent.memgit("restore", "--removed-by", commit)
    assert not alarms(agent)


def test_a_rewrite_after_the_restore_does_not_raise_it_again(agent):
    agent.commit({MEMORY: ""})
    agent.git("revert", "--no-edit", "HEAD")
    agent.commit({MEMORY: NEWS})
    assert not alarms(agent)


def test_the_owner_can_accept_one_wipe_and_still_hear_of_the_next(agent):
    agent.commit({MEMORY: "- Starting over.\n"})
    agent.run("bash", "-ec", re.search("`(.*)`", alarms(agent)[0])[1])
    assert not alarms(agent)
    agent.commit({MEMORY: NEWS})
    agent.commit({MEMORY: ""})
    assert [head(agent) in message for message in alarms(agent)] == [True]


def test_a_clone_that_lacks_an_old_version_can_still_be_checked(agent):
    agent.commit({MEMORY: f"{FULL}- The crane is slow.\n"})
    blob = agent.git("rev-parse", f"HEAD~1:{MEMORY}").strip()
    (agent.root / ".git/objects" / blob[:2] / blob[2:]).unlink()
    assert not alarms(agent)


def test_a_store_that_moved_was_not_wiped(agent):
    agent.git("mv", "memory", "notes")
    agent.git("commit", "-m", "Move")
    assert not alarms(agent)


def test_a_fresh_start_from_before_the_config_let_wipes_land_was_meant(repo):
    repo.commit({**HARBOUR, MEMORY: FULL})
    repo.commit({MEMORY: "- Starting over.\n"})
    repo.commit({".memgit.yml": "block_on: [secret]\n"})
    assert not alarms(repo)


def test_a_restore_names_the_data_files_that_stay_deleted(agent):
    agent.commit({"memory/tide state.json": "{}\n", "chart.json": "{}\n"})
    agent.commit({MEMORY: None, "memory/tide state.json": None, "chart.json": None})
    said = agent.memgit("restore", "--removed-by", "HEAD").output
    assert "Still deleted: 1 file" in said
    agent.run("bash", "-ec", re.search("git restore .*", said)[0])
    assert agent.read("memory/tide state.json") == "{}\n"
    assert "Still deleted" not in agent.memgit("restore", "--removed-by", "HEAD").output


def test_a_store_at_the_root_does_not_take_source_code_for_its_data(repo):
    pin = "stores: [{path: ., layout: folder}]\n"
    repo.commit({".memgit.yml": pin, "berths.md": FULL, "fog.md": NEWS, "src/tide.py": "x = 1\n"})
    repo.commit({"berths.md": None, "src/tide.py": None})
    assert "tide.py" not in repo.memgit("restore", "--removed-by", "HEAD").output
    assert repo.read("berths.md") == FULL
