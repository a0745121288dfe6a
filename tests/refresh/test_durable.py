import pytest

from memgit.passes.refresh.run import summarize
from memgit.planning.questions import Answer, Answers
from memgit.store.config import Config
from tests.refresh.helpers import after, names, planned, text_of
from tests.refresh.stores import PLAIN, REASONS, SHAPES, TITLES, front
from tests.stores import findings_in

DATED = SHAPES["dated"]
ARCHIVE = "archive/decisions-2026-03-20.archive.md"
CONVENTIONS = "patterns/conventions.md"
PENDING = "\n# ⚠️ PENDING: extend summary range to DEC-{} — run memory-refresh\n"


def patterns(body):
    return PLAIN.files(extra={CONVENTIONS: f"# Patterns\n\n{body}## Tests\n\n- Replay scans.\n"})


@pytest.mark.parametrize("shape", SHAPES.values(), ids=SHAPES)
def test_a_superseded_decision_leaves_and_the_store_stays_valid(shape):
    records = {
        2: shape.record(2, f"> SUPERSEDED by {shape.id(4)}"),
        4: shape.record(4, supersedes=shape.id(2)),
    }

    files = after(shape.files(records=records))

    live = "".join(text_of(files, name) for name in names(files) if name.startswith("decisions/"))
    assert [reason in live for reason in REASONS[:4]] == [True, False, True, True]
    assert shape.encoded(records[2]).decode() in text_of(files, ARCHIVE)
    index = text_of(files, "index.md")
    assert f"{TITLES[1]} (archived in `{ARCHIVE}`)" in index and f"| `{ARCHIVE}` |" in index
    assert f"`decisions/{shape.id(2)}.md`" not in index
    assert findings_in(files) == []
    assert planned(files).changes == []


def test_the_last_entry_of_a_log_leaves_the_footer_behind():
    files = after(DATED.files(records={1: DATED.record(1, "> RETRACTED")}))
    log = text_of(files, "decisions/_log.md")
    assert REASONS[0] not in log and log.endswith("above this line -->\n")
    assert "DEC-YYYY-MM-DD-NN" in log


@pytest.mark.parametrize(
    "entry",
    [
        "## Old\n\n> OBSOLETE — the vendor left\n\n- Poll by FTP.\n\n### Detail\n\nPort 21.\n\n",
        "## Old\n\n>\u00a0OBSOLETE\u00a0—\u00a0the vendor left\n\nPoll by FTP.\n\n",
        "## Old\n> **Retracted** (2026-02-01)\n\nPoll by FTP.\n\n",
        "## Old\n\nPoll by FTP.\n\n> ⚠️ obsolete: the vendor left\n\n",
        "## Old\n\n> SUPERSEDED by [DEC-2](../decisions/DEC-2.md).\n\nPoll by FTP.\n\n",
    ],
)
def test_a_marked_section_leaves_and_no_other_byte(entry):
    assert text_of(after(patterns(entry)), CONVENTIONS) == text_of(patterns(""), CONVENTIONS)


@pytest.mark.parametrize("indent", ["", "  "])
def test_a_marker_on_a_bullet_takes_that_bullet_alone(indent):
    body = "## Code\n\n- Log in UTC.\n{}- Retry twice.\n\n"
    files = after(patterns(body.format(f"- Poll by FTP.\n{indent}> RETRACTED\n")))
    assert text_of(files, CONVENTIONS) == text_of(patterns(body.format("")), CONVENTIONS)


@pytest.mark.parametrize(
    "text",
    [
        "```\n> RETRACTED\n```",
        "- Write it so:\n  ```\n  > RETRACTED\n  ```",
        "    > RETRACTED",
        "<!--\n> RETRACTED\n-->",
        "Write `> RETRACTED` under it.",
        "> `RETRACTED` marks a mistake.",
        "> Retracted papers are never cited.",
        "> OBSOLETE",
        "> OBSOLETE — {reason}",
        "> SUPERSEDED by DEC-XX",
        "> Not SUPERSEDED by DEC-2",
        "### Entry template\n\n> RETRACTED",
    ],
)
def test_what_only_looks_like_a_marker_marks_nothing(text):
    plan = planned(patterns(f"## Old\n\n{text}\n\nPoll by FTP.\n\n"))
    assert (plan.changes, plan.questions) == ([], [])


@pytest.mark.parametrize(
    "body",
    [
        "## Old\n\n- Log in UTC.\n- Poll by FTP.\n\n> RETRACTED\n\n",
        "## Old\n\n> SUPERSEDED by DEC-2, except at the harbour branch\n\nPoll by FTP.\n\n",
    ],
)
def test_a_marker_of_doubtful_reach_is_a_question(body):
    plan = planned(patterns(body))
    [question] = plan.questions
    assert plan.changes == [] and question.recommended == "keep"
    files = after(patterns(body), answers=Answers({question.id: Answer("archive")}))
    assert "FTP" not in text_of(files, CONVENTIONS)


@pytest.mark.parametrize("marked", [3, 4])
def test_a_mistyped_heading_never_lets_one_marker_take_two_decisions(marked):
    records = {n: DATED.record(n, "> RETRACTED" * (n == marked)) for n in (3, 4)}
    records[3] = records[3].replace("### ", "#")
    plan = planned(DATED.files(records=records))
    assert plan.changes == [] and len(plan.questions) == 1


def test_a_superseded_status_is_no_marker():
    old = PLAIN.record(1).replace("status: active", "status: superseded")
    assert planned(PLAIN.files(records={1: old})).changes == []


def test_links_to_what_left_lead_to_the_archive():
    links = "[why](../decisions/DEC-1.md), [how](../patterns/conventions.md#old-way)"
    files = PLAIN.files(
        records={1: PLAIN.record(1, "> RETRACTED")},
        extra={
            "project/map.md": f"# Map\n\nSee {links} and [[DEC-1]].\n",
            CONVENTIONS: "# Patterns\n\n## Old way\n\n> RETRACTED\n\nFTP.\n\n## New\n\nHTTP.\n",
        },
    )
    assert text_of(after(files), "project/map.md").endswith(
        f"[why](../{ARCHIVE}), [how](../archive/patterns-2026-03-20.archive.md#old-way) "
        "and [[decisions-2026-03-20.archive|DEC-1]].\n"
    )


def test_an_unknown_category_is_durable_and_its_summary_an_index():
    extra = {
        f"vendors/v{n}.md": f"# {title}\n\n" + f"{REASONS[n]}\n\n" * 12
        for n, title in enumerate(TITLES[:6])
    }
    extra["vendors/v0.md"] += "Orders must go through the council.\n"
    before = PLAIN.files(extra=extra)
    before[f"{PLAIN.root}/index.md"] += b"\n## Vendors\n\n- `vendors/v0.md`\n"

    files = after(before, summarize)

    summary = text_of(files, "summaries/vendors.summary.md")
    assert all(text_of(files, name) == text for name, text in extra.items())
    assert f"- `vendors/v5.md`: {TITLES[5]}\n" in summary
    assert "- Orders must go through the council. (`vendors/v0.md`)\n" in summary
    assert planned(files).changes == []


def test_a_decision_index_follows_its_files_and_keeps_what_a_person_added():
    name = "summaries/decisions.summary.md"
    first = text_of(after(PLAIN.files(7)), name) + "- Ask Ilse before changing any of these\n"
    files = PLAIN.files(8, records={1: PLAIN.record(1, "> RETRACTED")}, extra={name: first})

    summary = text_of(after(files), name)

    assert f"- DEC-8: {TITLES[7]}\n" in summary and "DEC-1" not in summary
    assert "- Ask Ilse before changing any of these\n" in summary


def section(title, level=2, size=8):
    lines = (f"- {title} point {n}: {REASONS[n % 8]}\n" for n in range(size))
    return f"{'#' * level} {title}\n\n{''.join(lines)}\n"


def test_an_oversized_file_is_split_by_domain_until_it_settles():
    nested = "## Printing\n\n" + section("Paper", 3, 16) + section("打印机", 3, 16)
    before, config = patterns(section("Sync") + nested), Config(summarize__tokens=600)

    files = after(before, config=config)

    assert text_of(files, CONVENTIONS) == (
        "# Patterns\n\n## Sync\n\nSee `patterns/conventions-sync.md`.\n\n"
        "## Printing\n\nSee `patterns/conventions-printing.md`.\n\n## Tests\n\n- Replay scans.\n"
    )
    assert text_of(files, "patterns/conventions-sync.md").endswith(section("Sync"))
    assert "打印机 point 15" in text_of(files, "patterns/conventions-printing-打印机.md")
    assert findings_in(files, "index-orphan") == []
    assert planned(files, config=config).changes == []


def test_decision_records_are_never_split():
    before = PLAIN.files(records={1: PLAIN.record(1) + section("Impact", size=300)})
    assert text_of(after(before), "decisions/DEC-1.md") == text_of(before, "decisions/DEC-1.md")


def ranged(low, high):
    rows = "".join(f"| DEC-{n} | Our own words on number {n} |\n" for n in range(low, high + 1))
    return (
        front(
            type="memory",
            id=f"SUMMARY-DECISIONS-{low}-{high}",
            updated_at="2026-02-04",
            source=f"decisions/ (DEC-{low} through DEC-{high})",
        )
        + f"# Decisions, DEC-{low} to DEC-{high}\n\n## Kiosk\n\n"
        + f"| ID | Decision |\n|---|---|\n{rows}"
    )


def with_ranges(*ranges, listed, decisions=4, pending=""):
    extra = {f"summaries/decisions-{a}-{b}.summary.md": ranged(a, b) for a, b in ranges}
    files = PLAIN.files(decisions, extra=extra)
    index = f"{PLAIN.root}/index.md"
    row = f"- `summaries/decisions-{listed}.summary.md` (SUMMARY-DECISIONS-{listed})"
    files[index] = files[index].replace(b"_(none yet)_", row.encode())
    files[f"{PLAIN.root}/decisions/_log.md"] += pending.encode()
    return files


def test_a_pending_note_extends_the_range_and_goes():
    files = after(with_ranges((1, 2), listed="1-2", pending=PENDING.format(3) + PENDING.format(4)))

    name = "summaries/decisions-1-4.summary.md"
    assert {one for one in names(files) if one.startswith("summaries/")} == {name}
    assert text_of(files, name) == (
        ranged(1, 4).partition("| DEC-3")[0].replace("2026-02-04", "2026-03-20")
        + f"\n## Decisions\n\n- DEC-3: {TITLES[2]}\n- DEC-4: {TITLES[3]}\n"
    )
    assert f"- `{name}` (SUMMARY-DECISIONS-1-4)\n" in text_of(files, "index.md")
    assert text_of(files, "decisions/_log.md") == text_of(PLAIN.files(), "decisions/_log.md")
    assert findings_in(files) == [] and planned(files).changes == []


def test_a_ranged_summary_is_the_summary_of_a_due_category():
    files = after(with_ranges((1, 2), (3, 4), listed="3-4", decisions=8))
    assert {one for one in names(files) if one.startswith("summaries/")} == {
        "summaries/decisions-1-2.summary.md",
        "summaries/decisions-3-8.summary.md",
    }


@pytest.mark.parametrize("narrower", [(1, 3), (2, 4)])
def test_a_wider_range_replaces_the_narrower(narrower):
    listed = "{}-{}".format(*narrower)
    files = after(with_ranges(narrower, (1, 4), listed=listed))
    index = text_of(files, "index.md")
    assert f"summaries/decisions-{listed}.summary.md" not in names(files)
    assert f"DECISIONS-{listed}" not in index
    assert "- `summaries/decisions-1-4.summary.md` (SUMMARY-DECISIONS-1-4)" in index
    assert ranged(*narrower) in text_of(files, "archive/summaries-2026-03-20.archive.md")


def test_a_pending_note_for_a_decision_that_is_not_there_stays():
    plan = planned(with_ranges((1, 4), listed="1-4", pending=PENDING.format(9)))
    assert plan.changes == [] and "no decision 9" in plan.notes[0]
