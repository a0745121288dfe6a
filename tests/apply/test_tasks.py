import json

import frontmatter
import pytest

from memgit.planning.seen import seen_token
from tests.apply.answers import HARBOUR, LOG, MEMORY, THROTTLE, TODAYS_LOG, apply, cite, refusal
from tests.repos import TODAY
from tests.stores import CLAUDE, VAULT_INDEX, claude_store, store_of, vault_note, vault_store

GAAI = ".gaai/project/contexts/memory"
SQUASH = "Squash the fixups before a review."
CHATTER = "The morning went on old tickets, and the afternoon on a long walk by the quay. " * 12


def test_a_flush_settles_only_what_its_brief_showed(repo):
    repo.commit(HARBOUR)
    seen = seen_token(store_of(HARBOUR), {LOG: []})
    repo.append(LOG, "- Lesson: Coil the ropes clockwise.\n")
    apply(repo, THROTTLE, task="flush", seen=seen)
    assert "Last consolidated: 2026-03-17" in repo.read(MEMORY)
    repo.memgit("flush")
    assert "Coil the ropes" in repo.read(MEMORY)
    assert "Oil the winch" not in repo.read(MEMORY)


def test_without_a_token_a_flush_stamps_and_settles_only_what_it_cites(repo):
    repo.commit(HARBOUR)
    apply(repo, THROTTLE, task="flush")
    assert f"Last consolidated: {TODAY}" in repo.read(MEMORY)
    assert "## memgit flush" in repo.read(TODAYS_LOG)
    repo.memgit("flush", "--yes")
    assert "Oil the winch" in repo.read(MEMORY)
    assert repo.read(MEMORY).count("429") == 1


def test_a_file_that_changed_since_the_brief_is_not_edited(repo):
    repo.commit({**HARBOUR, MEMORY: HARBOUR[MEMORY].replace("Oban", "Mallaig")})
    seen = seen_token(store_of(HARBOUR), {LOG: [], MEMORY: []})
    assert "changed since the brief" in refusal(repo, THROTTLE, task="flush", seen=seen)


def test_a_flush_rolls_a_long_table_over(repo):
    rows = "".join(f"| 2026-01-{day:02} | Swell {day} | Waves |\n" for day in range(1, 17))
    repo.commit({**HARBOUR, MEMORY: HARBOUR[MEMORY].replace("|---|\n", f"|---|\n{rows}")})
    apply(repo, task="flush")
    assert "Swell 1 " not in repo.read(MEMORY)
    assert "Swell 1 " in repo.read("memory/topics/articles-history.md")


def session(day):
    return f"07-logs/session/2026/03/2026-03-{day}-session-01.md"


@pytest.fixture
def vault(repo):
    headings = {11: "Key Decisions", 12: "Insights & Learnings", 13: "Open Questions"}
    logs = {
        session(day): f"---\ndate: 2026-03-{day}\n---\n\n## {heading}\n- {SQUASH}\n"
        for day, heading in headings.items()
    }
    repo.commit({**vault_store("fixups", "reviews"), **logs, "onebrain.yml": "folders:\n"})
    return repo


def test_a_promotion_needs_two_logs_and_does_its_bookkeeping(vault):
    path = "05-agent/memory/squash-fixups.md"
    edit = {"op": "write", "path": path, "text": SQUASH, "fields": {"topics": ["git", "review"]}}
    for days in ((11, 11), (11, 13)):
        cites = [each for day in days for each in cite(SQUASH, session(day))]
        assert "1 session log" in refusal(vault, {**edit, "cite": cites}, task="promote")
    cites = cite(SQUASH, session(11)) + cite(SQUASH, session(12))
    apply(vault, {**edit, "cite": cites, "replaces": ["05-agent/memory/fixups.md"]}, task="promote")
    note = frontmatter.loads(vault.read(path))
    assert (note["topics"], str(note["verified"])) == (["git", "review"], TODAY)
    assert "status: deprecated" in vault.read("05-agent/memory/fixups.md")
    assert "[[memory/squash-fixups]]" in vault.read(VAULT_INDEX)
    assert "total_active: 2" in vault.read(VAULT_INDEX)
    assert all(f"recapped: {TODAY}" in vault.read(session(day)) for day in (11, 12, 13))
    audit = vault.read(f"07-logs/log/2026/03/{TODAY}-recap.md")
    assert "2 sessions" in audit and "- None" not in audit
    assert vault.json("check", code=0)["findings"] == []


def test_an_unrelated_insight_does_not_count_as_a_second_log(vault):
    vault.commit(
        {session(14): "---\ndate: 2026-03-14\n---\n\n## Key Decisions\n- Lunch at noon.\n"}
    )
    edit = {"op": "write", "path": "05-agent/memory/squash-fixups.md", "text": SQUASH}
    cites = cite(SQUASH, session(11)) + cite("Lunch at noon.", session(14))
    assert "1 session log" in refusal(vault, {**edit, "cite": cites}, task="promote")


def test_a_merge_of_contradicting_memories_is_left_to_a_person(vault):
    a, b = "05-agent/memory/fixups.md", "05-agent/memory/reviews.md"
    vault.commit(
        {
            a: vault_note("fixups") + "\nAlways squash the fixups before a review.\n",
            b: vault_note("reviews") + "\nNever squash the fixups before a review.\n",
        }
    )
    edit = {"op": "write", "path": "05-agent/memory/squashing.md", "text": SQUASH}
    edit |= {"replaces": [a, b], "cite": cite(SQUASH, a)}
    assert "A person settles" in refusal(vault, edit, task="promote")


def test_a_rewritten_note_keeps_its_frontmatter_and_a_removed_one_is_deprecated(vault):
    a, b = "05-agent/memory/fixups.md", "05-agent/memory/reviews.md"
    vault.commit({a: vault_note("fixups", verified="2026-01-05", extra="owner:   me # mine\n")})
    write = {"op": "write", "path": a, "text": SQUASH, "cite": cite(SQUASH, session(11))}
    apply(vault, write, {"op": "remove", "path": b, "reason": "No longer so."})
    assert "owner:   me # mine\n" in vault.read(a)
    assert f"verified: {TODAY}" in vault.read(a)
    assert vault.read(a).endswith(f"---\n\n{SQUASH}\n")
    assert "status: deprecated" in vault.read(b)
    assert "total_active: 1" in vault.read(VAULT_INDEX)


@pytest.fixture
def gaai(repo):
    repo.memgit("init", "--layout", "gaai")
    sessions = {
        f"{GAAI}/sessions/2026-03-1{day}-notes.md": f"# Notes\n\n{CHATTER}\n\n{text}\n"
        for day, text in enumerate(
            ["## Decisions\n- Retry a failed text once.", "## Constraints\n- Never text at night."]
        )
    }
    repo.write({**sessions, f"{GAAI}/patterns/knots.md": "# Knots\n\n- Use a bowline to moor.\n"})
    repo.git("add", "--all")
    repo.commit()
    return repo


def test_a_summary_keeps_within_its_fifth_and_archives_its_sessions(gaai):
    first, target = f"{GAAI}/sessions/2026-03-10-notes.md", f"{GAAI}/summaries/sessions.summary.md"
    text = "## Decisions\n- Retry a failed text once.\n"
    edit = {"op": "write", "path": target, "cite": cite("Retry a failed text once.", first)}
    assert "20%" in refusal(gaai, {**edit, "text": f"{text}- {CHATTER}"}, task="summarize")
    assert "drops the constraint" in refusal(gaai, {**edit, "text": text}, task="summarize")
    whole = {**edit, "text": f"{text}- Never text at night."}
    more = {**edit, "op": "add", "text": CHATTER}
    assert "in the one `write`" in refusal(gaai, whole, more, task="summarize")
    apply(gaai, {**edit, "text": f"{text}## Constraints\n- Never text at night."}, task="summarize")
    assert "2 files, summarized on" in gaai.read(target)
    assert not (gaai.root / first).exists()
    gaai.commit()
    assert CHATTER in gaai.memgit("restore", "--print", first).stdout


def test_durable_memory_leaves_only_under_a_marker(gaai):
    edit = {"op": "remove", "path": f"{GAAI}/patterns/knots.md", "reason": "We moor no more."}
    assert "durable-removed" in refusal(gaai, {**edit, "old": "bowline"})
    apply(gaai, edit)
    gaai.commit()
    kept = gaai.memgit("restore", "--print", "knots.md").stdout
    assert "> OBSOLETE — We moor no more." in kept


def test_a_new_decision_may_give_its_own_id_and_supersedes_the_old(gaai):
    source = cite("Use a bowline to moor.", f"{GAAI}/patterns/knots.md")
    old, new = (f"{GAAI}/decisions/DEC-{number}.md" for number in (1, 2))
    first = {"op": "write", "path": old, "text": "# Mooring\n\nUse a bowline.", "cite": source}
    apply(gaai, first, flags=["--commit"])
    text = "# DEC-2: Mooring\n\nUse a bowline to moor."
    apply(gaai, {**first, "path": new, "text": text, "replaces": [old]})
    gaai.commit()
    assert frontmatter.loads(gaai.read(new))["id"] == "DEC-2"
    assert frontmatter.loads(gaai.read(old))["status"] == "superseded"
    assert frontmatter.loads(gaai.read(old))["superseded_by"] == "DEC-2"
    assert gaai.json("check", code=0)["findings"] == []


def test_a_decision_is_not_titled_after_its_first_section(gaai):
    path, source = f"{GAAI}/decisions/DEC-1.md", cite("Use a bowline", f"{GAAI}/patterns/knots.md")
    apply(
        gaai, {"op": "write", "path": path, "text": "## Decision\nUse a bowline.", "cite": source}
    )
    assert frontmatter.loads(gaai.read(path))["title"] == "Use a bowline."


def recap_edit(repo, path):
    repo.git("checkout", "-qb", "retries")
    repo.commit(
        {"poll.py": "retry = 3\n"}, "Retry the gauge poller\n\nThe feed drops 2 in 100 calls."
    )
    repo.memgit("recap", "--propose")
    said = {"type": "user", "message": {"content": "Never retry a throttled call."}}
    repo.write({"../talk.jsonl": json.dumps(said), "../notes.txt": "Backoff is still to do."})
    text = (
        "# Gauge poller retries\n\n## Request\nRetry the gauge poller: the feed drops "
        "2 in 100 calls.\n\n## Learned\n- Never retry a throttled call.\n\n"
        "## Next steps\n- [ready] Backoff.\n"
    )
    cites = cite("The feed drops 2 in 100 calls.", repo.git("rev-parse", "HEAD").strip())
    cites += cite("Never retry a throttled call.", "transcript") + cite("Backoff is", "notes")
    return {"op": "write", "path": path, "text": text, "cite": cites}


GIVEN = ["--notes", "../notes.txt", "--transcript", "../talk.jsonl"]


def test_a_writers_recap_replaces_the_draft_and_is_still_a_proposal(repo):
    repo.commit(claude_store("buoys"))
    path = f"{CLAUDE}/sessions/{TODAY}-gauge-retries.md"
    edit = recap_edit(repo, path)
    apply(repo, edit, task="recap", flags=[*GIVEN, "--commit"])
    (proposal,) = repo.json("proposal", "list")["proposals"]
    assert (proposal["kind"], proposal["title"]) == ("recap", "Gauge poller retries")
    assert not (repo.root / path).exists()
    repo.memgit("proposal", "edit", env={"EDITOR": "sed -i.old s/Backoff/Jitter/"})
    repo.memgit("proposal", "accept", "--yes")
    assert "[ready] Jitter." in repo.committed(path)
    recap = frontmatter.loads(repo.committed(path))
    assert (recap["type"], recap["branch"]) == ("session-recap", "retries")
    assert f"- Commits: {repo.git('rev-parse', 'HEAD~')[:7]}" in recap.content
    assert "throttled" in repo.committed(f"{CLAUDE}/MEMORY.md")


def test_a_recap_for_a_daily_log_is_one_that_flush_reads(repo):
    repo.commit(HARBOUR)
    apply(repo, recap_edit(repo, TODAYS_LOG), task="recap", flags=GIVEN)
    repo.memgit("proposal", "accept")
    repo.memgit("flush")
    assert repo.read(MEMORY).count("Never retry a throttled call.") == 1
