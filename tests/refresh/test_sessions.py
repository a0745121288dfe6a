import re

import pytest

from memgit.errors import MemgitError, RefusedError
from memgit.passes.refresh.run import refresh, summarize
from memgit.planning.questions import Answer, Answers
from memgit.text.words import estimate_tokens
from tests.refresh.helpers import after, names, planned, text_of
from tests.refresh.stores import PLAIN, SHAPES, sessions
from tests.stores import findings_in

SUMMARY = "summaries/sessions.summary.md"
ARCHIVE = "archive/sessions-2026-03-20.archive.md"
CONSTRAINTS = """## Constraints
- Never store borrowing history on the kiosk after a loan has synced.
- Touch targets: at least 18 mm wide.
- Server accepts only 5 requests per second from a branch.
- Never reboot the kiosk during opening hours.
- No English-only text goes live without the translation unit's approval.
"""


def notes_in(files):
    return {name for name in names(files) if name.startswith("sessions/")}


def with_note(text, name="sessions/2026-02-09.md"):
    return PLAIN.files(extra={**sessions(), name: text})


@pytest.mark.parametrize("shape", SHAPES.values(), ids=SHAPES)
def test_notes_become_a_fifth_and_a_second_run_does_nothing(shape):
    before = shape.files(extra=sessions())

    files = after(before)

    summary = text_of(files, SUMMARY)
    source = sum(estimate_tokens(text_of(before, name)) for name in sessions())
    assert estimate_tokens(summary) <= source / 5
    assert f"6 files, summarized on 2026-03-20{shape.encoded(chr(10)).decode()}" in summary
    assert f"~{source} → ~" in summary
    assert re.findall(r"## ([\w ]+)", summary)[:4] == [
        "Decisions",
        "Constraints",
        "Priorities",
        "Open Questions",
    ]
    assert "append-only journal" in summary and "We went with SQLite" not in summary
    assert "plug test" not in summary
    assert "cover art" not in summary and "Still unclear" not in summary
    assert not notes_in(files)
    index = text_of(files, "index.md")
    assert f"`{SUMMARY}`" in index and f"`{ARCHIVE}`" in index
    assert "updated_at: 2026-03-20" in index
    assert findings_in(files) == []
    assert planned(files).changes == []


@pytest.mark.parametrize("shape", SHAPES.values(), ids=SHAPES)
def test_with_nothing_due_nothing_is_planned(shape):
    plan = planned(shape.files(extra=dict(list(sessions().items())[:5])))
    assert (plan.changes, plan.questions, plan.notes, plan.findings) == ([], [], [], [])


def test_few_files_are_due_by_their_size_or_by_name():
    long_note = {"sessions/long.md": "\n".join(sessions().values()) * 4}
    few = PLAIN.files(extra=dict(list(sessions().items())[:5]))
    assert not notes_in(after(PLAIN.files(extra=long_note), summarize))
    assert not notes_in(after(few, lambda plan: summarize(plan, "Sessions/")))


def test_an_unknown_category_names_the_nearest():
    with pytest.raises(MemgitError, match="Did you mean `sessions`"):
        planned(PLAIN.files(), lambda plan: summarize(plan, "sesions"))


def test_notes_that_are_all_constraints_stay_with_the_reason():
    rules = {f"sessions/{n}.md": f"Branch {n} must close its kiosk by {n} pm.\n" for n in range(7)}
    plan = planned(PLAIN.files(extra=rules), answers=Answers(yes=True))
    assert plan.changes == []
    assert "every active constraint (7)" in plan.notes[0] and "over 20%" in plan.notes[0]


def test_decisions_that_do_not_fit_are_a_question():
    chosen = "".join(f"We went with supplier{n} for the part{n} order.\n\n" for n in range(60))
    files = with_note(chosen)
    plan = planned(files)
    assert plan.changes == [] and "decisions do not fit" in plan.questions[0].text
    assert planned(files, answers=Answers(yes=True)).changes == []
    assert not notes_in(after(files, answers=Answers({plan.questions[0].id: Answer("summarize")})))


AREAS = ("billing", "search", "exports", "reminders", "invoices", "uploads", "reports")


@pytest.mark.parametrize("heading", ["## Decisions", "# Decisions", "**Key decisions:**"])
@pytest.mark.parametrize(
    "frame",
    [
        "- Decided to move {area} to queue Q{n}.",
        "- Decided to move {Area} to queue Q{n}.",
        "- Move {area} from queue Q{m} to queue Q{n}.",
        "- Switched {area} to Redis instead of Postgres.",
        "- Shard {n} now runs on 4 cores.",
        "- We changed our minds: {area} goes to queue Q{n}.",
        "- Tried it twice. Moved {area} to Q{n}.",
        "- Should {area} move? Yes, to Q{n}.",
    ],
)
def test_decisions_that_share_a_frame_all_stay(heading, frame):
    said = [frame.format(area=a, Area=a.title(), n=n + 1, m=n) for n, a in enumerate(AREAS)]
    notes = {f"sessions/2026-02-1{n}.md": f"{heading}\n\n{line}\n" for n, line in enumerate(said)}
    summary = text_of(after(PLAIN.files(extra={**sessions(), **notes})), SUMMARY)
    assert [line for line in said if line not in summary] == []


@pytest.mark.parametrize(
    ("first", "later"),
    [
        ("Use Redis for the job queue.", "Switched the job queue from Redis to NATS."),
        ("Use Mailgun.", "We're dropping Mailgun and going with Postmark."),
        ("Backups are kept for 90 days.", "Backups are now kept for 30 days."),
        ("Billing runs are weekly.", "Changed our minds: billing runs will be monthly."),
    ],
)
def test_a_plainly_reversed_decision_goes(first, later):
    summary = text_of(after(with_note(f"## Decisions\n\n- {first}\n- {later}\n")), SUMMARY)
    assert later in summary and first not in summary


def test_a_subheading_under_decisions_is_one():
    summary = text_of(after(with_note("## Decisions\n\n### Ship on Mondays\n")), SUMMARY)
    assert "- Ship on Mondays\n" in summary


def test_notes_stay_when_their_recorded_decisions_do_not_fit():
    chosen = "".join(f"- Order part{n} from supplier{n}.\n" for n in range(60))
    plan = planned(with_note(f"## Decisions\n\n{chosen}"), answers=Answers(yes=True))
    assert plan.changes == [] and "rule and decision" in plan.notes[0]


def test_a_possible_constraint_that_does_not_fit_is_a_question():
    limits = "".join(f"The import{n} needs two reviewers from branch{n}.\n\n" for n in range(40))
    plan = planned(with_note(limits))
    assert plan.changes == [] and "may be constraints" in plan.questions[0].text


def test_a_later_run_appends_to_the_archive_and_carries_live_bullets_over():
    first = after(PLAIN.files(extra=sessions()))
    later = sessions("seed-orders")
    later["sessions/2026-03-20-z.md"] = (
        "We're dropping the plain templates and going with Svelte.\n\n"
        "Ilse confirmed that the council pays for the receipt rolls after April.\n"
    )
    added = {f"{PLAIN.root}/{name}": text.encode() for name, text in later.items()}

    files = after(first | added)

    summary = text_of(files, SUMMARY)
    assert text_of(files, ARCHIVE).startswith(text_of(first, ARCHIVE))
    assert "13 files" in summary and "18 mm" in summary and "Parcelwing" in summary
    assert "Plain templates it is" not in summary and "Who pays" not in summary
    assert text_of(files, "index.md").count(ARCHIVE) == 1


def test_a_summary_that_an_agent_wrote_carries_over():
    earlier = (
        "# Sessions\n> Compacted from 4 files on 2026-01-02\n"
        "> Original token estimate: ~2,000 | Summary: ~90\n\n"
        "## Key Decisions\n- One kiosk a branch. Two were too many.\n\n"
        "## Active Constraints\n- Wired network\n"
    )
    summary = text_of(after(PLAIN.files(extra={**sessions(), SUMMARY: earlier})), SUMMARY)
    assert "## Decisions\n- One kiosk a branch. Two were too many.\n" in summary
    assert "## Constraints\n- Wired network\n" in summary
    assert "10 files" in summary and "Compacted" not in summary


@pytest.mark.parametrize(
    ("note", "bullet"),
    [
        ("We must never:\n\n- print a borrower's address\n", "We must never: print a borrower's"),
        ("## Out of scope\n\n* room bookings\n", "Out of scope: room bookings"),
        ("## 🔒 CONSTRAINTS\n\n• Wired network\n", "- Wired network"),
        ("**Context:** cost\n**Decision:** one kiosk a branch\n", "- **Decision:** one kiosk a"),
        ("| Decision | By |\n|---|---|\n| One kiosk a branch | Ilse |\n", "One kiosk a branch"),
        ("Text must fit the slip, which is\n58 mm wide.\n", "the slip, which is 58 mm wide."),
    ],
)
def test_a_statement_is_whole_however_it_is_laid_out(note, bullet):
    assert bullet in text_of(after(with_note(note)), SUMMARY)


def test_code_and_withdrawn_text_say_nothing():
    note = "```\nYou must run as root.\n```\n\n## Paper\n\n> RETRACTED\n\nSlips must be pink.\n"
    summary = text_of(after(with_note(note)), SUMMARY)
    assert "root" not in summary and "pink" not in summary


@pytest.mark.parametrize(
    ("note", "reason"),
    [
        ("The token is " + "ghp_" + "aB3dE5gH7j" * 3 + "Kq9Lm2\n", "holds a secret"),
        ("Loans must \u202esync daily.\n", "hides text"),
        (b"caf\xe9 notes\n", "not UTF-8"),
    ],
)
def test_a_note_that_needs_a_person_stays(note, reason):
    plan = planned(with_note(note))
    assert notes_in(plan.store.snapshot) == {"sessions/2026-02-09.md"}
    assert reason in plan.notes[0]


def test_links_to_an_archived_note_follow_it():
    links = "- See [the trial](../sessions/2026-01-23.md), [[2026-01-14]], `sessions/2026-01-12.md`"
    files = after(PLAIN.files(extra={**sessions(), "project/trial.md": f"# Trial\n\n{links}\n"}))
    assert text_of(files, "project/trial.md").endswith(
        f"- See [the trial](../{ARCHIVE}), [[sessions-2026-03-20.archive|2026-01-14]], "
        f"2026-01-12 in `{ARCHIVE}`\n"
    )
    assert findings_in(files, "link-dead") == []


def reworded(text, extra=None):
    files = PLAIN.files(extra=sessions() | (extra or {}))
    [question] = planned(files, lambda plan: refresh(plan, show_draft=True)).questions
    return after(files, answers=Answers({question.id: Answer("summarize", text)}))


def test_wording_may_not_drop_what_a_note_files_as_a_constraint():
    with pytest.raises(RefusedError, match=r"drops the constraint.*Wired network"):
        reworded(CONSTRAINTS, {"sessions/2026-02-09.md": "## Constraints\n- Wired network\n"})


def test_an_answer_may_supply_the_wording():
    wording = f"## Decisions\n- Offline loans go to an append-only journal.\n\n{CONSTRAINTS}"
    assert text_of(reworded(wording), SUMMARY).endswith(f"%)\n\n{wording}")


@pytest.mark.parametrize(
    ("wording", "fault"),
    [
        (CONSTRAINTS.replace("18 mm", "5 mm"), "changes the constraint.*18 mm"),
        (CONSTRAINTS.replace("Never reboot", "Reboot"), "changes the constraint.*Never reboot"),
        (CONSTRAINTS + "- We use Zookeeper.\n", "do not hold zookeeper"),
        (CONSTRAINTS + "- the kiosk is at the desk\n" * 60, "20% is"),
    ],
    ids=["figure", "negation", "invention", "size"],
)
def test_wording_is_checked(wording, fault):
    with pytest.raises(RefusedError, match=fault):
        reworded(wording)


@pytest.mark.parametrize(
    ("knowledge", "quoted"),
    [
        ("", None),
        ("## Decisions\n\n- One kiosk a branch\n", "- One kiosk a branch (`project/context.md`)"),
        ("Slips must be pink.\n", "- Slips must be pink. (`project/context.md`)"),
    ],
)
def test_a_durable_summary_holds_more_than_titles(knowledge, quoted):
    story = "We walked round the library and looked at the shelves.\n\n" * 60
    files = PLAIN.files(extra={"project/context.md": f"# Notes\n\n{story}{knowledge}"})
    plan = planned(files, lambda plan: summarize(plan, "project"))
    if quoted:
        assert quoted in text_of(plan.store.snapshot, "summaries/project.summary.md")
    else:
        assert "summaries/project.summary.md" not in names(plan.store.snapshot)
        assert "only titles" in plan.notes[0]
