import pytest

from memgit.judge.closure import asks_to_close, finishes
from memgit.judge.fixed_bugs import fixes
from memgit.passes.decay.status_marks import marked_done
from memgit.text.mentions import Lines


def outcome(verdict):
    return verdict.kind + ("" if verdict.sure or verdict.kind == "open" else "?")


@pytest.mark.parametrize(
    ("priority", "report", "expected"),
    [
        ("Add tidal streams", "Added tidal streams in PR #40", "done"),
        ("Ship the ferry importer", "Ferry importer shipped (PR #12 merged)", "done"),
        ("Run first digest", "Ran the first digest", "done"),
        ("Rotate the signing key", "Rotate the signing key — done", "done"),
        ("[ ] Migrate billing to Stripe", "Completed: migrate billing to Stripe", "done"),
        ("Configure alert channels (SMS or mail)", "Configured alert channels", "done"),
        ("完成权限系统单元测试", "权限系统单元测试已完成", "done"),
        ("Fix the flaky login test", "Fixed the flaky login test by pinning the clock", "done"),
        ("Renew the TLS key before March 30", "Renewed the TLS key, no errors", "done"),
        ("Add dark mode", "Next: get dark mode shipped", "open"),
        ("Disable the cache warmer", "Enabled the cache warmer — done", "open"),
        ("Add tidal streams", "Added tests for tidal streams", "open"),
        ("Review the berth report", "Deployed the berth report", "done?"),
        ("Add tidal streams, then tell the ferry", "Added tidal streams", "open"),
        ("Add tidal streams", "Tidal streams not added yet", "open"),
        ("Add tidal streams", "Started on tidal streams; half done", "open"),
        ("Add tidal streams", "Will have tidal streams done tomorrow", "open"),
        ("Run first digest", 'MEMORY.md still flags "Run first digest"', "open"),
        ("Deploy the importer to production", "Deployed the importer to staging", "open"),
        ("Move the ferry tide importer to staging", "Moved the ferry tide importer", "open"),
        ("Upgrade Postgres to 17", "Upgraded Postgres to 16", "open"),
        ("Merge PR #12", "Merged PR #120", "open"),
        ("Monitor gauge drift", "Gauge drift check done", "open"),
        ("完成权限系统单元测试", "权限系统单元测试尚未完成", "open"),
    ],
)
def test_finished_priorities(priority, report, expected):
    assert outcome(finishes(priority, report)) == expected


def test_a_commit_subject_reports_in_the_imperative():
    assert outcome(finishes("Add tide maps", "Add tide maps (#4)", is_commit=True)) == "done"
    assert outcome(finishes("Add tide maps", "Add tide maps")) == "open"


LESSON = "The PDF export crashes on empty months; pad them with a blank row"


@pytest.mark.parametrize(
    ("lesson", "report", "expected"),
    [
        (LESSON, "Fixed the PDF export crash on empty months; padding no longer needed", "fixed"),
        (LESSON, "Fixed the PDF export crash on empty months (PR #9)", "fixed?"),
        (LESSON, "Fixed the PDF export crash on empty months by padding a blank row", "open"),
        (LESSON, "PDF export crash on empty months is still not fixed", "open"),
        (LESSON, "Fixed the CSV header", "open"),
        ("Never let the PDF export fail silently", "Fixed: PDF export failed silently", "open"),
    ],
)
def test_fixed_lessons(lesson, report, expected):
    assert outcome(fixes(lesson, report)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "[x] Order buoys",
        "~~Order buoys~~",
        "✅ 订浮标",
        "Order buoys — DONE",
        "Order buoys (done 2026-01-04)",
    ],
)
def test_entries_that_say_they_are_over(text):
    assert marked_done(text)


@pytest.mark.parametrize(
    "text",
    [
        "Get the survey done",
        "Complete the survey",
        "~~Friday~~ Monday: order buoys",
        "[x] Buoys\n  - [ ] chains",
    ],
)
def test_entries_that_only_look_over(text):
    assert not marked_done(text)


def test_tickets_that_are_the_whole_task():
    assert asks_to_close("Merge PR #12 to unblock the feed") == {"#12"}
    assert asks_to_close("Resolve ISS-016 + repair the prefetch") == set()
    assert asks_to_close("Write docs for PR #12") == set()


def test_mentions_match_whole_names_and_reworded_subjects():
    lines = Lines(["ran feed-lint-v2 on PR #120", "Calendar apps ignored the changed events again"])
    assert lines.mention("A calendar app ignores a changed event. Raise its sequence.")
    assert lines.mention("checks feeds", name="feed-lint-v2")
    assert not lines.mention("checks feeds (PR #12)", name="feed-lint")
    assert not lines.mention("Calendar links need https")


def test_a_task_quoted_in_a_list_is_not_done_by_its_neighbour():
    report = "The goals are chores (assign 4 idle berths; align the rota — PR #8 merged)."
    assert finishes("Assign 4 idle berths", report).kind == "open"
    assert finishes("Assign 4 idle berths", "Assigned 4 idle berths.").kind == "done"
