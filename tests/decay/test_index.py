import pytest

from memgit.rules.check import check
from memgit.rules.rule import Context
from tests.decay.support import STORY, agreeing, decayed, planned
from tests.stores import CLAUDE, CLAUDE_INDEX, DAY, claude_note, claude_row, findings_in

SUB_INDEX = f"{CLAUDE}/older-memories.md"


def store(count, row=claude_row, kind=lambda n: "project"):
    names = [f"note-{n:03}" for n in range(1, count + 1)]
    files = {f"{CLAUDE}/{name}.md": claude_note(name, kind=kind(n)) for n, name in enumerate(names)}
    return {CLAUDE_INDEX: "".join(map(row, names)), **files}


def test_a_correction_past_the_last_loaded_line_is_brought_into_sight():
    files = store(201, kind=lambda n: "feedback" if n < 3 else "project")
    index = files[CLAUDE_INDEX].replace("All about note-005", "deploy from `main`")
    files[CLAUDE_INDEX] = index.replace("All about note-201", "deploy from `release`")
    assert findings_in(files, "over-budget")[0].line == 201
    assert not planned(files, yes=True).changes and not planned(files, on_commit=True).changes
    plan = planned(files, given=agreeing(files))
    after = decayed(files, given=agreeing(files))
    assert after[CLAUDE_INDEX].count("\n") == 200 and "`release`" in after[CLAUDE_INDEX]
    assert after[SUB_INDEX].endswith(claude_row("note-004") + index.splitlines(True)[4])
    assert "(older-memories.md)" in after[CLAUDE_INDEX]
    assert not [f for f in check(Context(plan.store, DAY)) if f.rule.startswith(("index", "over"))]
    assert not planned(after, yes=True).changes


def done(name):
    return f"- [{name}]({name}.md) — DONE\n"


def test_an_index_within_its_limit_is_left_alone_and_a_commit_waits_for_the_limit():
    assert not planned(store(185, done), yes=True).changes
    assert decayed(store(195, done))[CLAUDE_INDEX].count("\n") == 180
    assert not planned(store(195, done), on_commit=True).changes
    plan = planned(store(195), yes=True)
    assert not plan.changes and not plan.questions


def test_a_note_s_own_date_outranks_its_place():
    files = store(201, done)
    first = f"{CLAUDE}/note-001.md"
    files[first] = files[first].replace("type:", "modified: 2026-03-01\ntype:")
    assert "note-001" in decayed(files)[CLAUDE_INDEX]


@pytest.mark.parametrize(
    ("heading", "hook", "moves"),
    [
        ("Work", "new pontoon, shipped 2026-01-04", True),
        ("Work", "the move to the east quay, finished", True),
        ("Finished work", "the new pontoon", True),
        ("Learnings\n### Done\n#### Spring", "the new pontoon", True),
        ("Done\n### Lessons", "the new pontoon", False),
        ("Work", "the new pontoon", False),
        ("Work", "what shipped, and the install paths", False),
        ("Work", "NOT DONE", False),
        ("Work", "piles DONE; next the deck", False),
        ("Work", "DONE. **Never moor there.**", False),
        ("Standing rules", "DONE", False),
        ("Gotchas", "DONE", False),
        ("Definition of done", "green build", False),
    ],
)
def test_only_finished_work_moves_unasked(heading, hook, moves):
    files = store(201, lambda name: done(name) if name > "note-150" else claude_row(name))
    rest = files[CLAUDE_INDEX].removeprefix(claude_row("note-001"))
    row = f"- [Pontoon](note-001.md) — {hook}\n"
    files[CLAUDE_INDEX] = f"## {heading}\n{row}## Other\n{rest}"
    after = decayed(files, on_commit=True)
    assert (row in after[SUB_INDEX], row in after[CLAUDE_INDEX]) == (moves, not moves)


def test_no_row_is_cut_and_the_user_s_rules_never_move():
    files = store(
        130, lambda name: f"- [{name}]({name}.md) — Kept. {STORY}.\n", lambda n: "feedback"
    )
    plan = planned(files, yes=True)
    assert not plan.changes and not plan.questions and "the user's own rules" in plan.notes[0]


def test_no_row_moves_where_the_link_to_the_sub_index_would_cost_more():
    files = store(130, lambda name: f"- [{name}]({name}.md) — Kept. {STORY}.\n")
    files[CLAUDE_INDEX] = done("note-001") + done("note-002") + files[CLAUDE_INDEX]
    assert not planned(files, on_commit=True).changes


def test_plain_pointers_are_offered_before_open_work_and_bare_facts():
    files = store(199)
    first = "- The mole lies east\n- [Pilots](note-199.md) — blocked on the pilots\n"
    files[CLAUDE_INDEX] = first + files[CLAUDE_INDEX]
    (question,) = planned(files).questions
    assert [text[:10] for _, text in question.sides] == ["[Note-001]", "[Note-002]"]


def test_rows_for_the_notes_of_one_day_count_as_finished():
    files = store(199)
    days = ("2026-01-05.md", "sessions/2026-01-06-dredging.md")
    files |= {f"{CLAUDE}/{name}": "# A day\n" for name in days}
    diary = "".join(f"- [A day]({name}) — dredging\n" for name in days)
    files[CLAUDE_INDEX] += diary + "- More\n" * 10
    assert decayed(files, on_commit=True)[SUB_INDEX].endswith(f"# Older memories\n{diary}")


def test_rows_of_a_table_move_under_their_heading_and_header():
    files = store(205, lambda name: f"| [{name}]({name}.md) | kept |\n")
    head = "## Harbours\n| File | What |\n|-|-|\n"
    files[CLAUDE_INDEX] = head + files[CLAUDE_INDEX]
    after = decayed(files, given=agreeing(files))
    assert f"{head}| [note-001](note-001.md) | kept |\n" in after[SUB_INDEX]
    assert not findings_in(after, "index-orphan") and not findings_in(after, "over-budget")


@pytest.mark.parametrize(
    ("hook", "moves"),
    [
        ("our meaning of DONE for a berth", False),
        ("cards in the DONE column", False),
        ("~~SHIPPED~~ leaking since spring", False),
        ("the `RESOLVED` label", False),
        ("DONE, then regressed in spring", False),
        ("dredging is DONE", True),
        ("sluice regression DONE", True),
    ],
)
def test_a_status_that_is_only_named_or_taken_back_moves_no_row(hook, moves):
    test_only_finished_work_moves_unasked("Work", hook, moves)
