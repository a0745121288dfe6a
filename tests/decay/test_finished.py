import pytest

from memgit.passes.decay.entry_history import CommitSubject, DatedVersion
from tests.decay.support import AUDIT, CORE, LOG, aeon, ago, decayed, planned

TASKS = "## Next Priorities\n- Add tidal streams\n- Paint the buoys\n"


def test_a_priority_that_a_log_shows_as_done_moves_to_the_audit_note():
    files = decayed(aeon(TASKS, log="- Added tidal streams in PR #4\n"))
    assert files[CORE].endswith("## Next Priorities\n- Paint the buoys\n")
    assert f"- Removed, done ({LOG}:4):\n  > - Add tidal streams\n" in files[AUDIT]


def test_a_commit_or_a_closed_issue_shows_it_too():
    files = aeon(f"{TASKS}- Close ISS-002\n- Close ISS-003\n- Merge PR #9\n")
    for name, status in (("ISS-002", "resolved"), ("ISS-003", "open")):
        files[f"memory/issues/{name}.md"] = f"---\nid: {name}\ntitle: x\nstatus: {status}\n---\n"
    commits = [CommitSubject("a" * 40, ago(2), "Add tidal streams")]
    core = decayed(files, commits=lambda: commits, merged=lambda: {9: "b" * 40})[CORE]
    assert core.endswith("Priorities\n- Paint the buoys\n- Close ISS-003\n")


@pytest.mark.parametrize(
    "log",
    ["- Tidal streams are half done\n", "- Added tidal streams\n- Reverted the tidal streams\n"],
)
def test_unfinished_or_undone_work_stays(log):
    assert not planned(aeon(TASKS, log=log), yes=True).changes


def test_a_placeholder_is_no_task():
    assert not planned(aeon("## Next Priorities\n- None\n", log="- Done: none\n"), yes=True).changes


def test_a_priority_written_long_after_the_report_is_a_new_one():
    files = aeon(TASKS) | {f"memory/logs/{ago(10)}.md": "- Added tidal streams\n"}
    versions = [DatedVersion(ago(1), files[CORE].encode()), DatedVersion(ago(60), b"")]
    assert not planned(files, yes=True, versions=lambda: versions).changes


BUG = "## Lessons Learned\n- The PDF export crashes on empty months; pad them with a blank row\n"


def test_removing_a_lesson_is_a_question_recommended_only_when_its_workaround_is_retired():
    fixed = "- Fixed the PDF export crash on empty months"
    retired = aeon(BUG, log=f"{fixed}; padding is no longer needed\n")
    assert not planned(retired).changes and not planned(retired, on_commit=True).changes
    assert "PDF" not in decayed(retired, yes=True)[CORE]
    plan = planned(aeon(BUG, log=f"{fixed}\n"), yes=True)
    assert not plan.changes and [q.recommended for q in plan.questions] == [None]
    assert not planned(aeon(BUG, log=f"{fixed} by padding a blank row\n"), yes=True).changes


def prs(lines):
    return aeon(f"## Open Improvement PRs\n{lines}\n## Next Priorities\n- Rest\n")


def closing(*numbers):
    return {"closed": lambda asked: {n: "no longer open" for n in asked if n in numbers}}


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("- PR #1: retry, as in #2\n- PR #2: backoff\n", "- PR #2: backoff\n"),
        ("- #1 retry, #2 backoff, #3 jitter\n", "- #2 backoff, #3 jitter\n"),
        ("| PR | What |\n|--|--|\n| 1 | a |\n| #2 | b |\n", "| PR | What |\n|--|--|\n| #2 | b |\n"),
        ("- [retry](https://github.com/us/app/pull/1)\n- them/lib#1\n", "- them/lib#1\n"),
    ],
)
def test_only_open_pull_requests_stay(before, after):
    files = decayed(prs(before), **closing(1), repositories=lambda: ["us/app"])
    assert files[CORE] == prs(after)[CORE]


def test_the_section_goes_with_its_last_pull_request():
    files = decayed(prs("Two are waiting:\n- #1 retry\n- #2 backoff\n"), **closing(1, 2))
    assert files[CORE] == aeon("## Next Priorities\n- Rest\n")[CORE]
    assert "  > - #2 backoff\n" in files[AUDIT]


def test_a_report_appended_under_memgit_s_own_heading_counts():
    log = "- ok\n\n## memgit decay\n- Moved to topics/x.md: x\n- Added tidal streams\n"
    assert "tidal" not in decayed(aeon(TASKS, log=log))[CORE]


def test_the_hook_takes_a_ticked_priority_but_acts_on_no_report_and_keeps_advice():
    ticked = "- [x] Dredge the basin\n- [x] Move the gauge. Never power it from the crane.\n"
    files = aeon(TASKS + ticked, log="- Added tidal streams in PR #4\n")
    assert decayed(files, on_commit=True)[CORE] == files[CORE].replace(
        "- [x] Dredge the basin\n", ""
    )


def test_the_hook_cuts_no_pull_request_out_of_a_line():
    assert not planned(prs("- #1 retry, #2 backoff\n"), on_commit=True, **closing(1)).changes


@pytest.mark.parametrize(
    "entry",
    [
        "- Done: 4 of 9 buoys",
        "- Done: 4 buoys",
        "- ✅ Buoys 40%",
        "- [x] Paint buoys 4/9",
        "- [x] Partly dredged the basin",
        "- [x] Dredge the basin but not the lock",
        "- [x] Dredge the basin WIP",
        "- [x] Fix the basin (pending)",
        "- [x] Never dredge the basin",
        "- ✅ Basin still blocked",
        "- ✅ Agreed with Ada: dredge the basin",
        "- [x] Dredge the basin — silted up, redo",
        "- [x] Dredge the basin (reverted)",
        "- [x] Dredge the basin\n\n  The permit runs out in June",
        "- ~~Dredge the basin~~ done. The permit runs out in June.",
        "| Task | Agreed |\n|--|--|\n| Dredge the basin | ✅ |",
        "| Task | East | West |\n|--|--|--|\n| Dredge the basin | done | ⏳ |",
    ],
)
def test_a_mark_beside_anything_else_is_only_a_question(entry):
    files = aeon(f"{TASKS}\n{entry}\n")
    assert not planned(files, on_commit=True).changes
    plan = planned(files, yes=True)
    assert not plan.changes and len(plan.questions) == 1


@pytest.mark.parametrize(
    "entry",
    [
        "- Done: dredge the basin",
        "- ~~Dredge the basin~~ — DONE 2026-01-04 (PR #12)",
        "- [x] Dredge the basin (merged in [#12](https://example.invalid/pull/12), Jan 4)",
        "- Dredge the basin ✅",
        "- [x] Write the basin guide",
        "- [X] Add a basin chart",
        "- [x] Set up the basin gauge",
        "- [x] Fix the failing basin pump",
        "- [x] Draft the basin notice",
        "- [x] Handle blocked basin drains",
        "- ✅ Fix the failing basin pump",
        "- ~~Write the basin guide~~",
        "- Done: add a basin chart",
        "| Task | Status |\n|--|--|\n| Fix the failing basin pump | done |",
        "| Task | Status |\n|--|--|\n| Dredge the basin | ✅ |",
    ],
)
def test_a_mark_with_its_date_or_ticket_is_enough_for_the_hook(entry):
    assert "basin" not in decayed(aeon(f"{TASKS}\n{entry}\n"), on_commit=True)[CORE]
