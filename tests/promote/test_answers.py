"""Conflicts and merges."""

import pytest
from hypothesis import given, settings, strategies as st

from memgit.errors import RefusedError
from tests.promote.vaults import (
    AUDIT,
    REVIEW,
    answered,
    fields,
    log,
    log_path,
    memory,
    memory_path,
    new_memories,
    run,
    unmarked,
    vault,
)
from tests.stores import VAULT_INDEX, findings_in

OLD = "Two review rounds are enough before merging."
POLICY = memory_path("policy")
CONFLICT = vault(*REVIEW, policy=memory(f"{OLD} Dana signs off.", "review, rounds"))
OVERLAP = vault(
    first=memory("Backups run at 02:00. Keep 5 dumps.", "backup, postgres", conf="high"),
    second=memory(
        "Backups run at 02:00.\n\n**Why:** Traffic is lowest then.",
        "postgres, Backups, cron",
        status="needs-review",
        conf="low",
        verified="2026-03-01",
    ),
)
MERGED = memory_path("backup-postgres")
CONTRADICTION = OVERLAP | {
    memory_path("second"): OVERLAP[memory_path("second")] + "\nKeep 9 dumps.\n"
}


def test_an_unanswered_conflict_holds_its_logs_and_comes_back():
    first, after = run(CONFLICT)
    assert unmarked(after) == [log_path(1), log_path(2)]
    assert after[POLICY] == CONFLICT[POLICY]

    second, _ = run(after)
    assert (second.questions, second.files) == (first.questions, {})

    _, settled = run(after, {first.questions[0].id: "supersede"})
    assert len(new_memories(after, settled)) == 1
    assert not unmarked(settled)


def test_an_open_conflict_keeps_its_id_as_more_logs_arrive():
    first, after = run(CONFLICT)
    later = after | {log_path(9): log("Always hold three review rounds before a merge.")}
    assert first.questions[0].id in [question.id for question in run(later)[0].questions]
    assert [q.id for q in run(later, run_now=True)[0].questions] == [first.questions[0].id]


def test_update_replaces_what_it_contradicts_and_keeps_the_rest():
    after = answered(CONFLICT, "update")
    assert after[POLICY].endswith(f"\n\n{REVIEW[1]} Dana signs off.\n")
    assert fields(after[POLICY]).get("verified") == "2026-03-20"
    assert f"  > {OLD} Dana signs off.\n" in after[AUDIT]
    assert OLD not in after[VAULT_INDEX]
    assert not new_memories(CONFLICT, after)


def test_update_adds_to_a_list_that_it_does_not_contradict():
    body = "* Review rounds happen before merging, in the team channel\n* Dana signs off"
    after = answered(vault(*REVIEW, policy=memory(f"Policy:\n\n{body}", "review")), "update")
    assert f"channel\n* {REVIEW[1]}\n* Dana" in after[POLICY]


def test_supersede_retires_the_old_file():
    after = answered(CONFLICT, "supersede")
    ((path, text),) = new_memories(CONFLICT, after).items()
    assert fields(text).get("supersedes") == "policy.md"
    assert fields(text).get_list("topics")[0] == fields(CONFLICT[POLICY]).get_list("topics")[0]
    assert fields(after[POLICY]).get("superseded_by") == path.rpartition("/")[2]
    assert fields(after[POLICY]).get("status") == "deprecated"
    assert "policy" not in after[VAULT_INDEX]


@pytest.mark.parametrize(("option", "created"), [("separate", 1), ("skip", 0)])
def test_separate_and_skip_leave_the_old_file_and_are_not_asked_again(option, created):
    after = answered(CONFLICT, option)
    assert (after[POLICY], len(new_memories(CONFLICT, after))) == (CONFLICT[POLICY], created)
    again = after | {path: CONFLICT[path] for path in map(log_path, range(1, 7))}
    assert not run(again)[0].questions


def test_an_older_insight_is_not_recommended_over_a_newer_memory():
    plan, _ = run(vault(*REVIEW, policy=memory(OLD, "review", verified="2026-03-15")))
    assert plan.questions[0].recommended == "skip"


def test_a_merge_is_one_cautious_document():
    after = answered(OVERLAP, "merge")
    front = fields(after[MERGED])
    assert after[MERGED].endswith(
        "---\n\nBackups run at 02:00. Keep 5 dumps.\n\n**Why:** Traffic is lowest then.\n"
    )
    assert [front.get(key) for key in ("conf", "verified", "status")] == [
        "low",
        "2026-03-01",
        "needs-review",
    ]
    assert front.get_list("topics") == ["backup", "postgres", "cron"]
    assert "total_active: 0\ntotal_needs_review: 1\n" in after[VAULT_INDEX]
    assert not findings_in(after)


def test_an_unanswered_merge_comes_back_though_no_log_waits():
    first, after = run(OVERLAP)
    second, _ = run(after)
    assert (second.questions, second.files) == (first.questions, {})
    assert MERGED in answered(after, "merge")
    assert not run(answered(after, "skip"))[0].questions


@pytest.mark.parametrize(("option", "kept", "dropped"), [("a", 5, 9), ("b", 9, 5)])
def test_a_contradiction_is_asked_and_never_picked(option, kept, dropped):
    waiting = answered(CONTRADICTION, "merge")
    (question,) = run(waiting)[0].questions
    assert (question.options, question.recommended) == (("a", "b", "cancel"), None)
    assert MERGED not in waiting

    text = answered(waiting, option)[MERGED]
    assert f"Keep {kept} dumps" in text
    assert f"Keep {dropped} dumps" not in text


def test_cancel_leaves_both_files():
    after = answered(CONTRADICTION, "merge", "cancel")
    assert all(after[p] == text for p, text in CONTRADICTION.items() if "/memory/" in p)
    assert not run(after)[0].questions


def test_three_overlapping_files_can_become_one():
    bodies = {"a": "Dumps are gzipped.", "b": "Restores need a ticket.", "c": "Cron mails Ops."}
    files = vault(**{name: memory(body, "backup, postgres") for name, body in bodies.items()})
    after = answered(files, "merge", "merge")
    (live,) = [text for text in new_memories(files, after).values() if "status: active" in text]
    assert all(body in live for body in bodies.values())


def test_wording_is_taken_when_every_fact_survives():
    wording = "Backups run at 02:00, when traffic is lowest, and we keep 5 dumps."
    assert answered(OVERLAP, ("merge", wording))[MERGED].endswith(f"---\n\n{wording}\n")


@pytest.mark.parametrize(
    ("wording", "complaint"),
    [
        ("Backups run at 02:00. Keep 5 dumps.", "Traffic is lowest"),
        ("Backups run at 02:00, when traffic is lowest. Keep some dumps.", "Keep 5 dumps"),
        ("Backups never run at 02:00, when traffic is lowest. Keep 5 dumps.", "Backups run"),
        ("Backups run at 02:00, when traffic is lowest. Keep 5 dumps in Glacier.", "Glacier"),
    ],
)
def test_wording_that_loses_or_invents_a_fact_is_refused(wording, complaint):
    with pytest.raises(RefusedError, match=complaint):
        answered(OVERLAP, ("merge", wording))


DEPLOYS = ("Deploy the storefront on Tuesdays.", "The storefront is deployed on Tuesdays.")
APPROVAL = ("Refunds over 80 euros need approval.", "Get approval for refunds over 80 euros.")
MEMORIES = {
    "policy": (f"{OLD}\n\n- Deploy the storefront on Fridays.", "review, deploy"),
    "refunds": ("Refunds over 50 euros need approval.", "refunds, approval"),
    "payouts": ("Payouts are weekly.", "refunds, approval, payouts"),
    "first": ("Keep 5 dumps. Dumps are gzipped.", "backup, postgres"),
    "second": ("Keep 9 dumps. Restores need a ticket.", "backup, postgres"),
    "third": ("Cron mails Ops.", "backup, postgres, cron"),
}


@settings(max_examples=60)
@given(st.data())
def test_any_answers_over_any_runs_leave_a_valid_store_and_lose_nothing(data):
    statuses = st.sampled_from(("active", "needs-review", "deprecated"))
    memories = {name: memory(*parts, data.draw(statuses)) for name, parts in MEMORIES.items()}
    files = start = vault(*REVIEW, *DEPLOYS, *APPROVAL, **memories)

    for _ in range(3):
        answers, put_off = {}, set()
        plan, after = run(files)
        while fresh := [question for question in plan.questions if question.id not in put_off]:
            for question in fresh:
                option = data.draw(st.sampled_from((*question.options, None)))
                answers.update({question.id: option} if option else {})
                put_off.add(question.id)
            plan, after = run(files, answers)
        files = after

        assert not [f for f in findings_in(files) if f.severity == "error" or "index" in f.rule]
        found = [fields(text).get("status") for p, text in files.items() if "/memory/" in p]
        index = fields(files[VAULT_INDEX])
        assert int(index.get("total_active")) == found.count("active")
        assert int(index.get("total_needs_review")) == found.count("needs-review")
        everything = "\n".join(files.values())
        assert all(line in everything for body, _ in MEMORIES.values() for line in body.split("\n"))
        assert all(files[path] == start[path] for path in unmarked(files))

        again, _ = run(files)
        assert not again.files
        assert {q.id for q in again.questions} == {q.id for q in plan.questions}
        assert bool(unmarked(files)) == any(q.kind == "conflict" for q in plan.questions)


@pytest.mark.parametrize(
    ("old", "topics", "new"),
    [
        ("It is 60 seconds.", "cache, ttl", "Set the cache TTL to 300 seconds."),
        ("Releases go out on Friday.", "deploy, schedule", "Deploy on Tuesday mornings only."),
    ],
)
def test_a_terse_memory_is_found_by_its_topics(old, topics, new):
    after = answered(vault(new, new, policy=memory(old, topics)), "update")
    assert after[POLICY].endswith(f"---\n\n{new}\n")
    assert old not in after[VAULT_INDEX]


def test_a_memory_that_shares_only_a_subject_is_no_conflict():
    new = "Vacuum Postgres tables weekly."
    files = vault(new, new, backups=memory("Postgres backups run nightly.", "postgres, backup"))
    assert not run(files)[0].questions


@pytest.mark.parametrize("files", [CONFLICT, OVERLAP])
def test_what_takes_understanding_has_no_recommendation(files):
    assert [question.recommended for question in run(files)[0].questions] == [None]


def two(first, second):
    return vault(first=memory(first, "backup, postgres"), second=memory(second, "backup, postgres"))


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Put leading slashes in dump paths.", "Dump paths have trailing slashes."),
        ("Prefer gzip over zstd for dumps.", "Prefer zstd over gzip for dumps."),
        ("Dumps copy from staging to production.", "Dumps copy from production to staging."),
        ("Alert when the dump is < 5 GB.", "Alert when the dump is > 5 GB."),
        ("Always:\n\n- compress the dump", "Never:\n\n- compress the dump"),
        ("## Staging\n\nDumps are kept.", "## Production\n\nDumps are kept."),
    ],
)
def test_a_merge_asks_about_a_differing_statement_or_keeps_it(first, second):
    after = answered(two(first, second), "merge")
    if MERGED in after:
        assert first in after[MERGED] and second in after[MERGED]
    else:
        assert [question.kind for question in run(after)[0].questions] == ["contradiction"]


def test_two_statements_that_are_nearly_the_same_can_both_stay():
    first, second = (
        "Dumps copy from staging to production.",
        "Dumps copy from production to staging.",
    )
    text = answered(two(first, second), "merge", "both")[MERGED]
    assert first in text and second in text


def test_an_update_reaches_a_row_that_words_the_old_value_in_its_own_way():
    new = "Run three review rounds before merging."
    files = vault(*REVIEW, policy=memory(f"{OLD} Dana signs off.", "review, rounds"))
    files[VAULT_INDEX] = files[VAULT_INDEX].replace(f"{OLD} Dana signs off.", "Ask Dana, 2 passes")
    assert f"| Ask Dana. {new} |" in answered(files, "update")[VAULT_INDEX]
