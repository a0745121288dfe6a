import click
import pytest

from memgit import Memory
from memgit.report import markdown, review as terminal
from memgit.report.outline import as_json
from tests.stores import CLAUDE, CLAUDE_INDEX, aeon_store, claude_note, claude_row, claude_store

NOTE = f"{CLAUDE}/buoys.md"
BODY = "Paint the buoys before the spring tide.\n\n**Why:** wet paint drew gulls last year."
STORE = claude_store("tides", "buoys") | {NOTE: claude_note("buoys", body=BODY)}
UNLISTED = {CLAUDE_INDEX: STORE[CLAUDE_INDEX].replace(claude_row("buoys"), ""), NOTE: None}
LOG = "memory/logs/2026-03-19.md"


def reviewed(repo, before, after):
    repo.commit(before)
    repo.commit(after)
    return Memory(repo.root).review("HEAD~1")


def render(review, **options):
    return click.unstyle(terminal.render(review, **options))


def fates(review):
    return {file.path: (file.fate, file.other) for file in review.files}


def test_a_new_note_is_one_line_with_its_text_folded_beneath(repo):
    body = "\n\n".join(f"Buoy {n} marks the edge of the dredged channel." for n in range(90))
    after = STORE | {NOTE: claude_note("buoys", body=body)}
    page = markdown.render(reviewed(repo, claude_store("tides"), after))
    unfolded, folded = page.split("</summary>")
    assert f"<b>new</b> <code>{NOTE}</code>" in unfolded
    assert "its row in MEMORY.md) · not loaded automatically<br>All about buoys" in unfolded
    assert "Buoy 7" in folded
    assert "(buoys.md" not in page  # its row says nothing more


def test_a_deleted_note_is_told_as_one(repo):
    review = reviewed(repo, STORE, UNLISTED)
    assert fates(review) == {NOTE: ("deleted", "")}
    assert f"deleted {NOTE}: All about buoys" in render(review)


def test_a_renamed_note_shows_only_what_changed_in_it(repo):
    path, text = f"{CLAUDE}/marks.md", STORE[NOTE].replace("spring", "neap")
    review = reviewed(repo, STORE, {NOTE: None, path: text})
    assert fates(review) == {path: ("renamed", NOTE)}
    assert "[-spring-]{+neap+}" in render(review)
    assert "gulls" not in render(review, unfold=True)


@pytest.mark.parametrize(
    "home", [".claude/rules/buoys.md", "CLAUDE.md", f"{CLAUDE}/tides.md", f"{CLAUDE}/archive/b.md"]
)
def test_a_note_whose_text_lives_on_is_no_removal(repo, home):
    text = STORE.get(home, "# Harbour\n") + f"\n{BODY}\n"
    review = reviewed(repo, STORE, UNLISTED | {home: text})
    assert fates(review)[NOTE] == ("moved", home)
    assert "removed" not in {item.action for item in review.items}
    assert "memory-loss" not in {finding.rule for finding in review.findings}


def test_rows_folded_into_one_line_are_no_removal(repo):
    folded = "# Memory\n\nHarbour: [when](tides.md), [marks](buoys.md)\n"
    review = reviewed(repo, STORE, {CLAUDE_INDEX: folded})
    assert "removed" not in {item.action for item in review.items}
    assert f"its note is listed at {CLAUDE_INDEX}:3" in render(review)


def test_a_row_made_of_its_notes_words_is_still_shown(repo):
    row = "- [Buoys](buoys.md) — Paint the gulls before the spring tide\n"
    index = claude_store("tides")[CLAUDE_INDEX] + row
    review = reviewed(repo, claude_store("tides"), STORE | {CLAUDE_INDEX: index})
    assert "Paint the gulls" in render(review)


def test_the_agents_own_fields_are_no_change(repo):
    fields = (
        "metadata:\n  node_type: memory\n  type: project\n  modified: 2026-03-20T08:00:00.000Z\n"
        "  originSessionId: 0a0a0a0a-1b1b-4c2c-8d3d-4e4e4e4e4e4e"
    )
    review = reviewed(repo, STORE, {NOTE: STORE[NOTE].replace("type: project", fields)})
    assert (review.files, review.derived) == ([], 3)


def test_a_heavy_rewrite_is_shown_as_before_and_after(repo):
    old = (
        "**Dredger** is booked for May, costs are open, and the pilot has yet to agree on a berth."
    )
    new = (
        "**Dredger:** costs were fixed, June is booked, and the pilot did agree on the north berth."
    )
    text = render(reviewed(repo, aeon_store(f"- {old}\n"), aeon_store(f"- {new}\n")))
    assert f"before {old}" in text
    assert f"after  {new}" in text


def test_a_figure_that_no_log_holds_is_noted(repo):
    log = "# 2026-03-19\n\n## survey\n- Dredging cost $208,213 and took 14 days.\n"
    lessons = "- Dredging cost $208.2K over 14 days.\n- The channel is 9.5 m deep.\n"
    review = reviewed(repo, aeon_store("") | {LOG: log}, {"memory/MEMORY.md": memory(lessons)})
    assert [item.unsourced for item in review.items] == [(), ("9.5 m",)]
    assert "no log or earlier entry holds 9.5 m" in markdown.render(review)


def memory(lessons):
    return aeon_store(lessons)["memory/MEMORY.md"]


def test_a_writers_entry_stands_beside_its_quote(repo):
    quote = "3 of 25 gauges dropped readings overnight"
    repo.commit(aeon_store() | {LOG: f"# 2026-03-19\n\n## survey\n- {quote}.\n"})
    edit = {
        "op": "add",
        "path": "memory/MEMORY.md",
        "section": "Lessons Learned",
        "text": "12% of gauges dropped readings overnight.",
        "cite": [{"source": LOG, "quote": quote}],
        "derived": [{"value": "12%", "how": "3 of 25"}],
    }
    Memory(repo.root).apply({"edits": [edit]}, commit=True)
    review = Memory(repo.root).review("HEAD~1")
    first = as_json(review)["changes"][0]
    assert [each["quote"] for each in first["quotes"]] == [quote]
    assert not first["misquoted"]
    for output in (render(review), markdown.render(review)):
        assert output.index("12% was computed: 3 of 25") < output.index("Always loaded")
        assert f"“{quote}”" in output

    repo.commit({LOG: "# 2026-03-19\n\n## survey\n- All is well.\n"})
    audit = "memory/logs/2026-03-20.md"
    forged = repo.read(audit).replace(quote, "every gauge failed")
    repo.commit({audit: forged})
    assert "does not hold the quote" in render(Memory(repo.root).review("HEAD~3"))


def test_a_section_that_left_whole_is_one_line(repo):
    steps = "".join(f"- Sound berth {n} with the lead line at low water.\n" for n in range(20))
    survey = f"\n## Survey\n{steps}\n### Tools\n- A lead line.\n"
    page = markdown.render(reviewed(repo, STORE | {NOTE: STORE[NOTE] + survey}, STORE))
    unfolded, folded = page.split("</summary>")
    assert "Survey</b> — 🔴 section removed (21 entries)" in unfolded
    assert "berth 7" in folded
    loaded = reviewed(repo, {"CLAUDE.md": f"- Tag.\n{survey}"}, {"CLAUDE.md": "- Tag.\n"})
    assert "<details>" not in markdown.render(loaded)


def test_records_under_repeated_headings_stay_apart_and_in_place(repo):
    def records(*pairs):
        return "".join(f"## Decision\n\n{what}\n\n## Reason\n\n{why}\n\n" for what, why in pairs)

    first, new = (
        ("Use oak.", "It lasts."),
        [("Dredge at night.", "No traffic."), ("Hire.", "Busy.")],
    )
    before = STORE | {NOTE: claude_note("buoys", body=records(first))}
    review = reviewed(repo, before, {NOTE: claude_note("buoys", body=records(*new, first))})
    text = render(review)
    assert {item.action for item in review.items} == {"added"}
    assert text.index("Dredge at night") < text.index("No traffic") < text.index("Hire")


def test_a_note_that_left_the_store_says_where_it_is(repo):
    review = reviewed(repo, STORE, UNLISTED | {"docs/buoys.md": STORE[NOTE]})
    assert fates(review) == {NOTE: ("deleted", "docs/buoys.md")}


def test_dropping_a_copy_is_not_told_as_a_move(repo):
    twice = STORE | {CLAUDE_INDEX: f"{STORE[CLAUDE_INDEX]}\n{BODY}\n"}
    review = reviewed(repo, twice, STORE)
    assert f"dropped 2 entries whose text stands in {NOTE}" in render(review)


def updates(review):
    return {(item.before, item.after) for item in review.items if item.action == "updated"}


def test_fields_and_labelled_paragraphs_are_paired_by_name(repo):
    before = "---\nname: buoys\ndescription: Wet paint\ntype: project\n---\n\n"
    before += "Repaint the channel buoys in March.\n\n**Why:** the harbour master asked.\n"
    after = "---\nname: buoys\ndescription: Repaint the channel buoys in April\ntype: project\n"
    after += "---\n\nGulls nest there.\n\n**Why:** rust shows through by spring.\n"
    assert updates(reviewed(repo, STORE | {NOTE: before}, {NOTE: after})) == {
        ("description: Wet paint", "description: Repaint the channel buoys in April"),
        ("**Why:** the harbour master asked.", "**Why:** rust shows through by spring."),
    }


def test_an_entry_that_takes_in_its_sub_items_is_updated(repo):
    short = "The north shed holds the spares"
    long = f"{short}: anchors, chain, shackles, lamps and two drums of paint"
    before = claude_note("buoys", body=f"- {short}\n  - Anchors, chain, shackles, lamps and paint")
    after = claude_note("buoys", body=f"- {long}")
    assert updates(reviewed(repo, STORE | {NOTE: before}, {NOTE: after})) == {(short, long)}


def test_entries_below_a_new_heading_are_not_said_to_have_moved(repo):
    body = "## Spring\n\n- Paint the buoys.\n{}\n- Lift the moorings.\n"
    before, after = (claude_note("buoys", body=body.format(h)) for h in ("", "\n## Autumn\n"))
    page = render(reviewed(repo, STORE | {NOTE: before}, {NOTE: after}))
    assert "kept 1 entry in place, now under “Autumn” instead of “Spring”" in page


def test_a_heading_that_goes_alone_takes_no_section_with_it(repo):
    body = "## Spring\n\n- Paint the buoys.\n{}\n- Lift the moorings.\n"
    before, after = (claude_note("buoys", body=body.format(h)) for h in ("\n## Autumn\n", ""))
    page = render(reviewed(repo, STORE | {NOTE: before}, {NOTE: after}))
    assert "§ Autumn (heading removed)" in page
    assert "removed section" not in page


def test_a_lone_short_note_is_open_and_names_its_row(repo):
    body = "\n\n".join(f"Buoy {n} marks the edge of the dredged channel." for n in range(15))
    after = STORE | {NOTE: claude_note("buoys", body=body)}
    page = markdown.render(reviewed(repo, claude_store("tides"), after))
    assert "<details" not in page and "Buoy 14" in page
    assert "MEMORY.md` (index rows)" in page


def test_data_in_the_memory_folder_is_named_and_undone_too(repo):
    after = {"memory/watches.yml": "watches: [tide]\n", LOG: "## Tides\n- High at noon.\n"}
    review = reviewed(repo, aeon_store() | {"memory/watches.yml": "watches: []\n"}, after)
    assert "edited memory/watches.yml (--all shows how)" in render(review)
    assert "-watches: []\n+watches: [tide]" in markdown.render(review)
    assert "memory/watches.yml" in review.revert


def test_a_logs_new_section_is_named_by_its_own_heading(repo):
    log = "# 2026-03-19\n\n## Digest\n- Sent.\n"
    review = reviewed(repo, aeon_store() | {LOG: log}, {LOG: f"{log}\n### Goals\n- Two met.\n"})
    assert f"{LOG}: Goals (" in render(review)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("## Tides\n\n### Due (soon)\n\n- Lift the moorings.", "## Due\n\n- Lift the moorings."),
        ("## Tide state (3 May)\n\n- Springs.", "## Tide state (9 May)\n\n- Neaps."),
    ],
)
def test_a_heading_with_another_level_or_date_is_the_same_section(repo, before, after):
    was, now = (claude_note("buoys", body=body) for body in (before, after))
    page = render(reviewed(repo, STORE | {NOTE: was}, {NOTE: now}))
    assert "(was “" in page
    assert "added section" not in page


def test_an_index_row_is_paired_by_its_link(repo):
    row = "- [Channel marks](buoys.md) — repaint them each spring\n"
    index = STORE[CLAUDE_INDEX].replace(claude_row("buoys"), row)
    assert updates(reviewed(repo, STORE, {CLAUDE_INDEX: index})) == {
        (claude_row("buoys")[2:].strip(), row[2:].strip())
    }


def test_notes_in_the_usual_place_are_memory_without_an_index(repo):
    review = reviewed(repo, {NOTE: STORE[NOTE]}, {NOTE: STORE[NOTE].replace("gulls", "terns")})
    assert "[-gulls-]{+terns+}" in render(review)
    repo.memgit("init")
    assert "layout: claude" in repo.read(".memgit.yml")
