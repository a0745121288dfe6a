"""A message says what happened, and the command that it names does what it says."""

import json
import re
import shlex

from tests.apply.answers import apply
from tests.stores import CLAUDE, CLAUDE_INDEX, aeon_store, claude_note, claude_row, claude_store

NOTE, LOOSE = f"{CLAUDE}/winch.md", f"{CLAUDE}/loose.md"
KEPT = "- Grease the winch drum and the pawl before every long haul.\n"
GOING = "- Spare shackles hang in the shed.\n"
STORE = {**claude_store("winch"), NOTE: claude_note("winch", body=KEPT + GOING)}


def test_restore_gives_the_command_for_a_writers_rewording(repo):
    repo.commit(STORE)
    amend = {"op": "amend", "path": NOTE, "old": "drum and the pawl", "new": "drum"}
    apply(repo, amend, {"op": "remove", "path": NOTE, "old": "shackles", "reason": "Used up."})
    repo.commit()
    (note,) = (n for n in repo.json("restore", "--removed-by", "HEAD")["notes"] if "rewording" in n)
    repo.memgit(*shlex.split(note.partition(": memgit ")[2]))
    assert repo.read(NOTE) == STORE[NOTE]
    assert "rewording" not in repo.memgit("restore", "--removed-by", "HEAD").output


def test_restore_leaves_a_rewording_by_hand_to_git(repo):
    repo.commit(STORE)
    repo.commit({NOTE: claude_note("winch", body=KEPT.replace("long", "heavy"))})
    said = repo.memgit("restore", "--removed-by", "HEAD").output
    assert "keeps 1 rewording" in said and "git restore --patch" in said
    assert '"Grease the winch drum and the pawl before every heavy haul."' in said


def test_restore_adds_no_row_that_a_note_never_had(repo):
    repo.commit({**STORE, LOOSE: claude_note("loose")})
    repo.commit({LOOSE: None})
    assert "had no index row" in repo.memgit("restore", "--removed-by", "HEAD").output
    assert repo.read(LOOSE) and repo.read(CLAUDE_INDEX) == STORE[CLAUDE_INDEX]


def test_a_row_that_outlives_its_note_says_why(repo):
    files = claude_store("winch", "loose")
    files[CLAUDE_INDEX] += "- [Spares](loose.md) — kept beside [[winch]]\n"
    repo.commit(files)
    repo.write({LOOSE: None})
    sole, shared = (f for f in repo.json("check")["findings"] if f["rule"] == "index-dead-link")
    assert "Remove its row" in sole["message"] and "other links" in shared["message"]


def test_an_unlisted_note_can_be_archived_as_told(repo):
    repo.commit(claude_store("winch", "loose"))
    repo.commit({CLAUDE_INDEX: repo.read(CLAUDE_INDEX).replace(claude_row("loose"), "")})
    assert f"move it into {CLAUDE}/archive/." in repo.memgit("check").output
    repo.write({LOOSE: None, f"{CLAUDE}/archive/loose.md": claude_note("loose")})
    assert repo.json("check")["findings"] == []


def test_older_findings_are_counted_as_check_counts_them(repo):
    names = ["oars", "ropes", "sails", "flags"]
    files = claude_store("winch") | {f"{CLAUDE}/{name}.md": claude_note(name) for name in names}
    files[CLAUDE_INDEX] += "".join(f"- [{n}](gone-{n}.md) — about {n}\n" for n in names)
    files[CLAUDE_INDEX] += "".join(map(claude_row, names))
    files[NOTE] = claude_note("winch", body=KEPT + GOING + "- Paint flakes.\n- It squeaks.\n")
    for title in ("Greasing", "Spares"):
        row = f"- [{title}](winch.md) — all that the crew has learnt so far about {title}\n"
        files[CLAUDE_INDEX] = files[CLAUDE_INDEX].replace(claude_row("winch"), "") + row
    repo.commit(files)
    repo.stage({CLAUDE_INDEX: files[CLAUDE_INDEX] + claude_row("loose"), LOOSE: claude_note("a")})
    assert "\n1 older error (index-dead-link) left" in repo.memgit("check", "--staged").output
    repo.commit()
    assert ": 1 error." in repo.memgit("check", code=1).output


def test_older_warnings_get_no_count_that_check_may_not_share(repo):
    repo.commit({**STORE, LOOSE: claude_note("loose")})
    assert "\nOlder warnings (index-orphan) left" in repo.memgit("check", "--staged").output


def test_mend_keeps_the_level_that_check_gives(repo):
    repo.commit({**STORE, NOTE: claude_note("winch", kind="gossip")})
    assert "error frontmatter-field" in repo.memgit("mend", code=0).output


def test_what_leaves_an_instruction_file_is_removed_and_git_has_it(repo):
    repo.commit({"AGENTS.md": KEPT + GOING})
    edit = {"op": "remove", "path": "AGENTS.md", "old": "shackles", "reason": "Used up."}
    assert [change["action"] for change in apply(repo, edit)["changes"]] == ["removed"]
    repo.commit()
    before = repo.git("rev-parse", "HEAD~")[:12]
    repo.commit({"AGENTS.md": "# Rules\n"})
    assert f"--source={before}" in repo.memgit("restore", "Spare shackles", code=2).output
    assert "memgit why TEXT" in repo.memgit("restore", "no such words", code=2).output


def test_a_rule_is_explained_briefly_and_its_fine_print_is_on_request(repo):
    rules = {rule["name"]: rule for rule in repo.json("rule")["rules"]}
    assert [name for name, rule in rules.items() if len(rule["why"]) > 4 * 80] == []
    short = repo.memgit("rule", "stale-reference").output
    assert "\n- " not in short and "memgit rule stale-reference --details" in short
    full = repo.memgit("rule", "stale-reference", "--details").output
    assert full.count("\n- ") == len(rules["stale-reference"]["details"]) > 0
    assert "--details" not in repo.memgit("rule", "conflict-marker").output


def test_restore_gives_the_count_that_the_hook_gave_beside_its_own(repo):
    core, logged = "memory/MEMORY.md", "- Bleed the fuel line after changing its filter.\n"
    lessons = "".join(f"- Berth {n} takes boats of up to {n * 3} metres.\n" for n in range(2, 10))
    repo.adopt({**aeon_store(lessons + logged), "memory/logs/2026-01-05.md": logged})
    repo.stage({core: "# Long-term Memory\n"})
    told = re.search(r"drops (\d+) entries", repo.commit(code=1).output)[1]
    repo.commit(None, "Wipe", "--no-verify")
    said = repo.memgit("restore", "--removed-by", "HEAD").output
    assert int(re.search(r"restored (\d+) entries", said)[1]) > int(told)
    assert f"counting the {told} entries kept nowhere else" in said


def test_the_printed_revert_finds_its_commit_after_a_rebase(repo):
    repo.commit(STORE)
    repo.git("switch", "--quiet", "--create", "night")
    said = repo.memgit("remember", "Coil the stern line clockwise.", "--commit").output
    repo.commit({"later.txt": "kept\n"})
    repo.git("switch", "--quiet", "main")
    repo.commit({"upstream.txt": "kept\n"})
    repo.git("rebase", "main", "night")
    repo.run(*shlex.split(re.search("after a rebase `(.+)`", said)[1]), "--no-edit")
    assert repo.git("diff", "--name-only", "main") == "later.txt\n"


def subagents(*roots):
    return {path.replace(CLAUDE, root): text for root in roots for path, text in STORE.items()}


def test_a_store_is_named_by_the_end_of_its_path_or_the_choices_are_listed(repo):
    pilot, mate = (f".claude/agent-memory/{name}" for name in ("pilot", "mate"))
    repo.commit(subagents(pilot, mate, f"tug/{mate}"))
    assert repo.json("check", "--store", "pilot") == repo.json("check", "--store", pilot)
    assert repo.memgit("-C", "tug", "check", "--store", "pilot/").output.count(pilot) == 1
    several = repo.memgit("check", "--store", "mate", code=2).output
    assert f"{mate}, tug/{mate}" in several and pilot not in several
    assert pilot in repo.memgit("check", "--store", "lot", code=2).output
    repo.write({"pilot/notes.md": "# Notes\n"})
    assert pilot not in repo.memgit("check", "--store", "pilot").output


def test_one_line_counts_what_a_writer_staged_in_all_stores(repo):
    files = subagents(".claude/agent-memory/pilot", ".claude/agent-memory/mate")
    repo.commit({path: text.replace(GOING, KEPT) for path, text in files.items()})
    said = repo.memgit("mend", "--with", """echo '{"edits": []}'""").stdout
    staged = repo.git("diff", "--cached", "--name-only").split()
    assert re.findall(r"Staged (\d+) file", said) == [str(len(staged))] == ["2"]


def test_a_restored_field_is_not_called_a_rewording(repo):
    core, body = "memory/MEMORY.md", f"# Memory\n\n{KEPT}"
    repo.commit({**aeon_store(), core: f"---\ntype: Index\n---\n{body}{GOING}"})
    repo.commit({core: body})
    assert "rewording" not in repo.memgit("restore", "--removed-by", "HEAD").output
    assert "type: Index" in repo.read(core)


def test_restore_says_nothing_of_untouched_stores_though_later_commits_follow(repo):
    pilot = ".claude/agent-memory/pilot"
    repo.commit(subagents(pilot, ".claude/agent-memory/mate"))
    repo.commit({f"{pilot}/winch.md": None})
    repo.commit({"chart.txt": "North up.\n"})
    said = repo.memgit("restore", "--removed-after", "HEAD~2").output
    assert "restored" in said and "removed no entry" not in said


def test_changes_that_read_alike_are_told_once_with_their_count(repo):
    repo.commit(STORE)
    cuts = {"drum and the pawl": "drum", "Spare shackles": "shackles"}
    apply(repo, *({"op": "amend", "path": NOTE, "old": o, "new": n} for o, n in cuts.items()))
    repo.commit()
    lines = repo.memgit("restore", NOTE).output.splitlines()
    assert len(set(lines)) == len(lines)
    assert any(NOTE in line and line.endswith("(2 times)") for line in lines)


def test_the_row_of_a_retired_note_is_told_as_dropped(repo):
    repo.commit(claude_store("winch", "loose"))
    answer = json.dumps({"edits": [{"op": "remove", "path": LOOSE, "reason": "Over."}]})
    assert f"{CLAUDE_INDEX}: dropped the row" in repo.memgit("apply", "-", stdin=answer).output


def test_a_listed_original_keeps_its_apostrophe_and_can_be_pasted(repo):
    note = claude_note("winch", body=f"{KEPT}- The pawl won't catch in frost.\n{GOING}")
    repo.commit({**STORE, NOTE: note})
    apply(repo, {"op": "remove", "path": NOTE, "old": "frost", "reason": "Mended."})
    line = repo.memgit("restore").stdout
    assert "won’t catch" in line
    repo.run("sh", "-c", f"memgit restore {line}")
    assert repo.read(NOTE) == note


def test_restored_frontmatter_keeps_the_blank_line_below_it(repo):
    body = "# Winch\n\n" + KEPT
    whole = f"---\nname: winch\ndescription: about winch\ntype: project\n---\n\n{body}"
    repo.commit({**STORE, NOTE: whole})
    repo.commit({NOTE: body})
    repo.memgit("restore", "--removed-by", "HEAD")
    assert repo.read(NOTE) == whole


def test_a_file_that_was_deleted_and_started_again_gets_its_frontmatter_back(repo):
    page = "# Long-term Memory\n\n## Lessons Learned\n"
    path, front = "memory/MEMORY.md", "---\ntype: Index\n---\n\n"
    repo.commit({path: front + page + KEPT, "memory/logs/2026-03-01.md": "- Sailed.\n"})
    repo.commit({path: None})
    repo.commit({path: page + "- Moor bow first.\n"})
    repo.memgit("restore", "--removed-by", "HEAD~1")
    assert repo.read(path).startswith(front + page) and "Moor bow first" in repo.read(path)
