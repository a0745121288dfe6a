"""What `mend` lists, what its brief lets a writer cite, and how one brief leads to the next."""

import re

import pytest

from tests.apply.answers import apply, cite, refusal
from tests.briefs.scripted import answer, prompt
from tests.stores import CLAUDE, claude_note, claude_store

NOTE = f"{CLAUDE}/gear.md"


def gear(repo, count, path=NOTE):
    """Entries whose code has changed since."""
    body = "\n".join(f"- `src/part{n}.py` sets `LIMIT_{n}` to 3." for n in range(count))
    memory = {**claude_store("gear"), NOTE: claude_note("gear", body=body)}
    code = {f"src/part{n}.py": f"LIMIT_{n} = 3\n" for n in range(count)}
    repo.commit({**(memory if path == NOTE else {path: body}), **code})
    repo.commit({name: text.replace("= 3", "= 5") for name, text in code.items()})


def asked(brief):
    return set(re.findall(r"Hunch: src/part(\d+)\.py", brief))


def test_an_answer_moves_on_until_the_entry_or_its_code_changes(repo):
    gear(repo, 12)
    assert "Listed 10 of 12 doubts: 0 that" in repo.memgit("mend").stdout
    first = prompt(repo, "mend")
    answer(repo, first)
    second = prompt(repo, "mend")
    assert (len(asked(first)), len(asked(second) - asked(first))) == (10, 2)
    answer(repo, second)
    assert "a writer saw and kept them: 12 doubts" in repo.memgit("mend").stdout
    repo.commit({NOTE: repo.read(NOTE).replace("- `src/part0", "- Stow it.\n- `src/part0")})
    assert repo.json("brief", "mend")["empty"]
    repo.commit({"src/part4.py": "LIMIT_4 = 6\n"})
    assert asked(prompt(repo, "mend")) == {"4"}


def test_a_refused_edit_leaves_its_doubts_open(repo):
    gear(repo, 1)
    seen = repo.json("brief", "mend")["seen"]
    bad = {"op": "remove", "path": NOTE, "old": "no such words", "reason": "Gone."}
    text = "`LIMIT_0` is 5."
    good = {"op": "write", "path": f"{CLAUDE}/limit.md", "text": text}
    good["cite"] = cite("LIMIT_0 = 5", "src/part0.py")
    assert apply(repo, bad, good, task="mend", seen=seen, flags=["--partial"])["changes"]
    assert asked(prompt(repo, "mend")) == {"0"}


def test_a_finding_is_no_hunch_and_outlasts_an_answer(repo):
    body = "- Gauge polling interval: 15 minutes\n- Gauge polling interval: 5 minutes"
    repo.commit({**claude_store("gear"), NOTE: claude_note("gear", body=body)})
    repo.commit({f"{CLAUDE}/fog.md": claude_note("fog")})
    answer(repo, prompt(repo, "mend"))
    listed = repo.memgit("mend").stdout
    assert "contradiction" in listed and "Hunch" not in listed
    assert "1 other finding, which no writer is asked about: index-orphan" in listed
    assert "15 minutes" in prompt(repo, "mend")


def test_without_a_store_an_answer_is_judged_and_no_next_brief_is_promised(repo):
    gear(repo, 3, "AGENTS.md")
    brief = repo.json("brief", "mend", "--budget", "100")
    assert "The budget left out 2 doubts. Raise --budget." in brief["notes"]
    assert answer(repo, brief["prompt"])["changes"] == []
    edit = {"op": "remove", "path": "AGENTS.md", "old": "no such words", "reason": "Gone."}
    assert "no such words" in refusal(repo, edit)
    assert "Add the line to AGENTS.md" in repo.memgit("remember", "Stow it.", code=2).stderr


@pytest.mark.parametrize("is_committed", [True, False])
def test_the_new_path_of_a_renamed_file_can_be_cited(repo, is_committed):
    note = claude_note("gear", body="- The winch is driven from `src/winch.py`.")
    code = {
        "src/winch.py": "def turn():\n    return 1\n",
        "src/main.py": "from src.winch import turn\n",
    }
    repo.commit({**claude_store("gear"), NOTE: note, **code})
    repo.git("mv", "src/winch.py", "src/capstan.py")
    if is_committed:
        repo.commit()
    brief = prompt(repo, "mend")
    assert set(re.findall(r'<data-\w+ source="(.*)">', brief)) == {NOTE, "src/capstan.py"}
    edit = {"op": "amend", "path": NOTE, "old": "src/winch.py"}
    refusal(repo, {**edit, "new": "src/hoist.py", "cite": cite("src/hoist.py", "src/hoist.py")})
    new = "src/capstan.py"
    answer(repo, brief, {**edit, "new": new, "cite": cite(new, new)})
    assert new in repo.read(NOTE)


def test_a_change_late_in_a_long_entry_is_the_part_that_is_shown(repo):
    entry = "Before the ferry leaves the north pier on a winter morning, sound the horn and wait"
    repo.commit({"AGENTS.md": f"- {entry} 3 minutes.\n", "rules.txt": f"{entry} 5 minutes.\n"})
    edit = '{"op": "amend", "path": "AGENTS.md", "old": "3", "new": "5", "cite": [%s]}'
    edit %= '{"source": "rules.txt", "quote": "wait 5 minutes"}'
    shown = repo.memgit("apply", "-", stdin=f'{{"edits": [{edit}]}}').stdout
    assert "…sound the horn and wait 3 minutes. → …sound the horn and wait 5 minutes." in shown


def test_without_a_store_no_doubt_waits(repo):
    gear(repo, 12, "AGENTS.md")
    assert "Listed 12 of 12 doubts" in repo.memgit("mend").stdout
    assert len(asked(prompt(repo, "mend"))) == 12


def test_among_several_stores_a_briefs_notes_name_theirs(repo):
    gear(repo, 3)
    helper = ".claude/agent-memory/helper"
    repo.commit({p.replace(CLAUDE, helper): text for p, text in claude_store("fog").items()})
    notes = repo.json("brief", "mend", "--budget", "100")["notes"]
    (cut,) = (note for note in notes if note.startswith("The budget left out"))
    assert cut.endswith(f"(Store: {CLAUDE})")


def test_a_brief_names_the_store_whose_weaker_doubts_wait_once(repo):
    gear(repo, 12)
    helper = ".claude/agent-memory/helper"
    repo.commit({p.replace(CLAUDE, helper): text for p, text in claude_store("fog").items()})
    (said,) = (note for note in repo.json("brief", "mend")["notes"] if "weaker doubts" in note)
    assert said.count(CLAUDE) == 1
