import json
import subprocess
import sys
from pathlib import Path

import pytest

from memgit.judge import relate, worth
from memgit.text.index import CandidateIndex

BENCHMARKS = Path(__file__).parents[2] / "benchmarks"


def benchmark(folder):
    command = [sys.executable, BENCHMARKS / "accuracy/judgment.py", folder]
    return subprocess.run(command, capture_output=True, text=True)


def test_the_everyday_set_meets_every_target():
    result = benchmark(BENCHMARKS / "accuracy/data/judgment")
    assert result.returncode == 0, result.stdout + result.stderr


def test_the_benchmark_fails_on_a_harmful_replacement(tmp_path):
    row = {"old": "Retry limit: 3", "new": "Retry limit: 5", "label": "distinct"}
    (tmp_path / "relations.jsonl").write_text(json.dumps(row))
    result = benchmark(tmp_path)
    assert result.returncode == 1
    assert "target 0  MISSED" in result.stdout


@pytest.mark.parametrize(
    ("old", "new", "kind", "sure", "why"),
    [
        ("Retry limit: 3", "- **Retry limit:** 5", "update", True, "3 → 5"),
        ("The lead is Ilse Varga.", "The lead is Jon Berg.", "update", True, "ilse varga → jon"),
        ("Mara lives in Kells.", "Mara lives in Aske.", "update", False, "kells → aske"),
        ("Port 80 in staging", "Port 81 in production", "distinct", True, "staging"),
        ("The TTL is 60 s (as of 2026-01-02)", "Lesson: the TTL is 60 s", "same", True, "same"),
        ("| 2026-01-02 | 41 users |", "| 2026-01-03 | 44 users |", "distinct", True, "days"),
        ("接口超时是30秒", "接口超时改为60秒", "update", True, "30 → 60"),
        ("", "---", "distinct", True, "no words"),
    ],
)
def test_a_verdict_says_why(old, new, kind, sure, why):
    verdict = relate(old, new)
    assert (verdict.kind, verdict.sure) == (kind, sure)
    assert why in verdict.why


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Run the migration before the deploy", "Run the migration after the deploy"),
        ("Copy files from staging to backup", "Copy files to staging from backup"),
        ("The offset is -5 hours", "The offset is 5 hours"),
        ("The lease ends on 2026-03-01", "The lease ends on 2027-03-01"),
        ("Alert when latency is > 200 ms", "Alert when latency is < 200 ms"),
        ("The importer is written in C++", "The importer is written in C"),
        ("Never force-push to the main branch", "Force-push to the main branch"),
        ("Skip the review step if the change is a typo", "Skip the review step"),
        ("Mara reports to Jon", "Jon reports to Mara"),
        ("The job may run twice", "The job must run twice"),
    ],
)
def test_a_small_word_or_sign_keeps_two_texts_from_being_surely_the_same(old, new):
    verdict = relate(old, new)
    assert (verdict.kind, verdict.sure) != ("same", True)


GOAL = "**Clear the import backlog.** The nightly job has left customer order rows for 4 days."
TICKET = "**OPS-012** (high) — the exporter cannot reach the bucket; 2 days blocked."


@pytest.mark.parametrize(
    ("old", "new", "kind", "sure"),
    [
        (GOAL, GOAL.replace("4", "6") + " Carried over twice.", "update", True),
        (GOAL, "Import backlog cleared by the nightly job.", "update", False),
        (TICKET, "Focus 2: ops-012, exporter blocked 5 days", "update", False),
        (TICKET, "OPS-012 resolved by a new key.", "update", False),
        ("Pass rate 60% (43/72)", "Pass rate 84% (149/178)", "update", True),
        ("The 50% tier costs 3", "The 90% tier costs 5", "distinct", True),
        ("Posts must be under 400 chars.", "keep posts below 400 characters", "same", False),
    ],
)
def test_an_entry_is_followed_through_rewording(old, new, kind, sure):
    assert relate(old, new)[:2] == (kind, sure)


@pytest.mark.parametrize(
    ("text", "heading", "kind"),
    [
        ("**OPS-004 resolved:** the exporter reached the bucket again", "Heartbeat", "milestone"),
        ("OPS-004 is still open, and the exporter is being watched", "Heartbeat", "noise"),
        ("Market thesis: freight rates follow port queues by a week", "Pick", "finding"),
        ("Themes: none, as every candidate post was an old one", "Digest", "noise"),
        ("The panel has a grey border and a button to close it", "Feature", "noise"),
    ],
)
def test_news_is_told_from_the_report_around_it(text, heading, kind):
    assert worth(text, heading).kind == kind


def test_a_labelled_lesson_is_sure_however_often_its_shape_recurs():
    assert worth("**Remember:** x is 4", "Heartbeat", 14)[:2] == ("lesson", True)


def test_what_recurs_daily_is_noise():
    text = "The upload failed because the proxy rejects large bodies"
    assert worth(text).kind == "lesson"
    assert worth(text, days_seen=9) == ("noise", True, "seen on 9 recent days")


def test_the_index_finds_a_subject_made_only_of_common_words():
    index = CandidateIndex()
    names = [f"{a}x {b}y {c}z" for a in "abcdefghij" for b in "abcdefghij" for c in "abcdefghij"]
    for name in names:
        index.add(name, f"The owner of {name} is Ilse")
    for name in names[::37]:
        assert index.candidates(f"Remember: the owner of {name} is Jon")[0] == name


def test_the_index_forgets_removed_and_replaced_texts():
    index = CandidateIndex()
    index.add(1, "billing port")
    index.add(2, "billing owner")
    index.add(2, "search owner")
    index.remove(1)
    assert index.candidates("billing") == []
    assert index.candidates("search") == [2]


def test_the_last_of_three_values_is_recalled_after_a_flush(tmp_path):
    towns = [("Ilse Varga", "Kells"), ("Jon Berg", "Brae"), ("Ilse Varga", "Aske")]
    facts = [{"text": f"{who} lives in {town}."} for who, town in [*towns, ("Ilse Varga", "Tarn")]]
    questions = [
        {"question": "Where does Ilse Varga live?", "answers": ["Tarn"]},
        {"question": "Where does Jon Berg live?", "answers": ["Brae"]},
    ]
    for name, rows in (("facts", facts), ("questions", questions)):
        (tmp_path / f"{name}_few.jsonl").write_text("\n".join(map(json.dumps, rows)))
    assert "2 of 2" in benchmark(tmp_path).stdout


@pytest.mark.parametrize(
    ("old", "new", "is_sure"),
    [
        ("Deploy branch: main", "**Deploy branch:** `release`", True),
        ("Feed URL: https://a.example.invalid", "Feed URL: https://b.example.invalid", True),
        ("Default gauge: north (as of 2026-01-02)", "Default gauge: south", True),
        ("数据库：MySQL", "数据库：PostgreSQL", True),
        ("Command: make", "Command: ls", False),
        ("Known bug: drift", "Known bug: overflow", False),
        ("Watched branch: main", "Watched branch: next", False),
        ("Deploy branch: main, signed by CI", "Deploy branch: release", False),
        ("Staging host: north", "Production host: south", False),
    ],
)
def test_a_key_that_holds_one_value_is_surely_updated(old, new, is_sure):
    assert (relate(old, new)[:2] == ("update", True)) == is_sure
