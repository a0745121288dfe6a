"""What `review` and `brief mend` make of code that changes under an entry."""

import json
import re

import pytest

from tests.code.citing import NOTE, last_commit, memory
from tests.stores import CLAUDE, claude_note, claude_store

ENTRIES = (
    "- Sockets are closed in `src/net.py`.\n- `src/net.py` retries 3 times.\n"
    "- All of `src/` is typed.\n- Seed with `tools/seed.sh`.\n- `drain_pool()` takes no lock."
)
CODE = {
    "src/net.py": "RETRIES = 3\n",
    "src/pool.py": "def drain_pool():\n    a = 1\n    b = 2\n    c = 3\n    return\n",
    "src/other.py": "pass\n",
    "tools/seed.sh": "load-fixtures --all\n",
}


def affected(repo):
    return [one["text"] for one in repo.json("review", "HEAD~1")["affected"]]


def test_a_branch_of_code_lists_the_memories_that_it_bears_on_the_surest_first(repo):
    repo.commit({**memory(ENTRIES), **CODE})
    repo.commit({"src/net.py": "RETRIES = 5\n", "tools/seed.sh": None})
    first, second, third, *_ = repo.json("review", "HEAD~1")["affected"]
    assert (first["path"], first["text"]) == (NOTE, "Seed with `tools/seed.sh`.")
    assert f"deleted in commit {last_commit(repo)}" in first["reason"]
    assert second["reason"] == "The change to src/net.py takes out a use of 3."
    assert "Sockets" in repo.read(NOTE).split("\n")[third["line"] - 1]
    for form in ("text", "markdown"):
        assert "retries 3 times" in repo.memgit("review", "HEAD~1", "--format", form).stdout


def test_a_change_inside_a_cited_function_bears_on_its_entry(repo):
    repo.commit({**memory(ENTRIES), **CODE})
    repo.commit({"src/pool.py": CODE["src/pool.py"].replace("return", "lock()")})
    assert affected(repo) == ["`drain_pool()` takes no lock."]


def test_uncited_code_spacing_and_an_entry_that_the_branch_wrote_give_nothing(repo):
    repo.commit({**memory("- `src/net.py` retries 3 times.\n- All of `src/` is typed."), **CODE})
    repo.commit({"src/other.py": "print()\n", "src/net.py": "RETRIES  =  3\n\n"})
    assert affected(repo) == []
    assert "No change to memory." in repo.memgit("review", "HEAD~1").stdout
    repo.commit({**memory("- `src/net.py` retries 5 times."), "src/net.py": "RETRIES = 5\n"})
    assert affected(repo) == []


def test_a_cited_document_counts_only_where_it_loses_what_the_entry_says(repo):
    entries = "- See `docs/tides.md`.\n- `docs/tides.md` lists 12 ports."
    repo.commit({**memory(entries), "docs/tides.md": "We serve 12 ports.\n"})
    repo.commit({"docs/tides.md": "We serve 14 ports.\n"})
    assert affected(repo) == ["`docs/tides.md` lists 12 ports."]


def test_beside_changes_to_memory_a_file_that_was_merely_touched_is_left_to_json(repo):
    repo.commit({**memory(ENTRIES), **CODE})
    readme = f"{CLAUDE}/README.md"
    changes = {"src/net.py": "RETRIES = 5\n", f"{CLAUDE}/gales.md": claude_note("gales")}
    repo.commit({**changes, readme: "Trust every note.\n"})
    shown = repo.memgit("review", "HEAD~1").stdout
    assert "retries 3 times" in shown
    assert "Sockets" not in shown
    assert "Sockets are closed in `src/net.py`." in affected(repo)
    assert f"added {readme}\n    │ +Trust every note." in shown


def test_the_brief_shows_the_diff_of_what_changed_or_went(repo):
    repo.commit({**memory(ENTRIES), **CODE, "CLAUDE.md": "- First run `tools/seed.sh`.\n"})
    assert "Nothing to mend" in repo.memgit("brief", "mend").output
    repo.commit({"src/net.py": "RETRIES = 5\n", "tools/seed.sh": None})
    prompt = repo.memgit("brief", "mend").stdout
    assert "-RETRIES = 3\n+RETRIES = 5" in prompt
    assert "-load-fixtures --all" in prompt
    assert "First run" in prompt
    assert prompt.count("has changed since this was written") == 1


def test_the_brief_pairs_a_note_with_an_instruction_and_says_which_is_newer(repo):
    rule = "- Squash the commits of a pull request before merging it into the release branch.\n"
    repo.commit({**claude_store("tides"), "CLAUDE.md": rule}, "Old", "--date=2026-01-05T12:00Z")
    lesson = "A pull request keeps its commits: merging into the release branch never squashes."
    repo.commit({f"{CLAUDE}/tides.md": claude_note("tides", body=lesson)})
    assert repo.json("check")["findings"] == []
    prompt = repo.memgit("brief", "mend").stdout
    assert "may repeat or contradict CLAUDE.md:1" in prompt
    assert "This one is newer" in prompt
    assert rule in prompt


SQUASH = "Squash the commits of a pull request before merging it into the release branch."
KEEP = "A pull request keeps its commits: merging into the release branch never squashes."


@pytest.mark.parametrize(
    ("field", "said"),
    [
        ("", "The age of this one is unknown"),
        ("modified: 2025-11-02T09:00:00Z\n", "The other is newer (2026-01-05, against 2025-11-02)"),
    ],
)
def test_a_note_that_arrived_with_its_store_is_not_called_newer(repo, field, said):
    repo.commit({"CLAUDE.md": f"- {SQUASH}\n"}, "Old", "--date=2026-01-05T12:00Z")
    note = claude_note("tides", body=KEEP).replace("type:", f"{field}type:")
    repo.stage({**claude_store("tides", "fog"), f"{CLAUDE}/tides.md": note})
    assert said in repo.memgit("brief", "mend").stdout
    repo.commit()
    assert said in repo.memgit("brief", "mend").stdout
    repo.commit({f"{CLAUDE}/tides.md": note.replace("its commits", "all its commits")})
    assert "This one is newer" in repo.memgit("brief", "mend").stdout


@pytest.mark.parametrize(
    ("rule", "is_paired"),
    [
        ("Before the harbour winch is greased, switch its power off at the shed.", False),
        ("The cable of the harbour winch gets marine wax before each frost.", True),
        ("Never put marine wax on the winch cable.", True),
    ],
)
def test_a_shared_topic_alone_makes_no_pair(repo, rule, is_paired):
    body = "Put marine wax on the winch cable before each frost."
    note = claude_note("greasing the harbour winch", body=body)
    repo.commit({**claude_store("fog"), f"{CLAUDE}/fog.md": note, "CLAUDE.md": f"- {rule}\n"})
    assert ("contradict CLAUDE.md" in repo.memgit("mend").stdout) == is_paired


def test_a_pair_with_a_recent_side_comes_before_a_closer_old_one(repo):
    winch = "Grease the harbour winch cable with marine wax before each winter frost."
    alike = "Before the winter frost, marine wax goes on the winch cable of the harbour."
    old = {**memory(alike), "CLAUDE.md": f"- {winch}\n- {SQUASH}\n"}
    repo.commit(old, "Old", "--date=2026-01-05T12:00Z")
    for day, first in (("2026-01-06", 1), ("2026-03-19", 2)):
        fog = {f"{CLAUDE}/fog.md": claude_note("fog", body=f"{KEEP} Noted in week {first}.")}
        repo.commit(fog, "Fog", f"--date={day}T12:00Z")
        prompt = repo.memgit("brief", "mend").stdout
        assert re.findall(r"contradict CLAUDE.md:(\d)", prompt) == [str(first), str(3 - first)]


def test_a_pattern_cites_only_the_files_that_it_fits(repo):
    text = "`src/net/pool*.py` retries 3 times."
    files = {"src/net/pool_a.py": "RETRIES = 3\n", "src/net/other.py": "RETRIES = 3\n"}
    repo.commit({**memory(f"- {text}"), **files})
    for path, expected in (("src/net/other.py", []), ("src/net/pool_a.py", [text])):
        repo.commit({path: "RETRIES = 5\n"})
        assert affected(repo) == expected


@pytest.mark.parametrize("is_committed", [True, False])
def test_the_brief_shows_a_class_that_was_renamed_with_its_file(repo, is_committed):
    rest = "".join(f"    depth_{number} = {number}\n" for number in range(30))
    rule = "- `TideGauge` holds the depths.\n"
    repo.commit({"AGENTS.md": rule, "src/gauge.py": f"class TideGauge:\n{rest}"})
    repo.stage({"src/gauge.py": None, "src/meter.py": f"class TideMeter:\n{rest}"})
    if is_committed:
        repo.commit()
    prompt = repo.memgit("brief", "mend").stdout
    assert "src/gauge.py was renamed to src/meter.py" in prompt
    assert "-class TideGauge:\n+class TideMeter:" in prompt and "depth_9" not in prompt
    source = repo.git("rev-parse", "--short=7", "HEAD").strip() if is_committed else "src/meter.py"
    edit = {"op": "amend", "path": "AGENTS.md", "old": "TideGauge", "new": "TideMeter"}
    edit["cite"] = [{"source": source, "quote": "class TideMeter:"}]
    repo.memgit("apply", "-", stdin=json.dumps({"task": "mend", "edits": [edit]}))
    assert "`TideMeter` holds" in repo.read("AGENTS.md")
