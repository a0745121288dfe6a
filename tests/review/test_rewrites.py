"""A comment shows what a rewrite loses first, and calls nothing lost that lives on."""

import pytest

from memgit.report import markdown
from tests.review.test_by_note import NOTE, STORE, render, reviewed, updates
from tests.review.test_exact_claims import is_in_order
from tests.review.test_nesting import review_of
from tests.review.test_true_words import page_of
from tests.review.test_what_comes_first import bullets

TOW = "Tow the barge only at slack water with two lines"
FUEL = "Fuel is sold at the north pier on weekdays before noon"


def test_a_rewrite_reads_as_what_is_lost_then_the_new_text_whole(repo):
    before = f"## Tugs\n- {TOW}; never tow in fog or after dusk.\n- {FUEL}\n"
    before += f"\n## Bans\n{bullets('ban', 20)}"
    after = f"## Tides\n{bullets('tide', 30)}\n## Barges\n- Wave.\n- {TOW}\n"
    after += "- On weekdays the north pier has fuel until noon\n"
    sight, folded = page_of(repo, before, after).split("</summary>")
    assert is_in_order(sight, "<del> never tow in fog", "ban19", "New text", "tide29", f"- {TOW}")
    assert FUEL in folded and FUEL not in sight


def test_the_long_old_text_of_a_note_is_folded_under_its_headings(repo):
    before = f"\n## Bans\n{bullets('ban', 9)}\n## Fees\n{bullets('fee', 9)}"
    after = f"\n## Tides\n{bullets('tide', 9)}"
    review = reviewed(repo, STORE | {NOTE: STORE[NOTE] + before}, {NOTE: STORE[NOTE] + after})
    page = markdown.render(review)
    assert is_in_order(page, "(18 entries)<br>§ Bans, Fees", "ban8", "</details>", "tide8")
    assert "memory-loss" not in page and page.count("memgit restore") == 1


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Night watch", "**Night watch** — two hands on deck until dawn"),
        ("[ ] **Dredging** — next spring", "[x] **Dredging** — the barge came early"),
        (f"{TOW}. Ivo keeps the spare rope in his shed", f"Mind the gulls on every pier. {TOW}"),
    ],
)
def test_a_recast_entry_in_its_section_is_one_update(repo, old, new):
    review = review_of(repo, f"- {old}\n- Tag first.\n", f"- Tag first.\n- Oil it.\n- {new}\n")
    assert updates(review) == {(old, new)}


def test_a_row_that_was_struck_out_is_one_update_with_only_the_signs_marked(repo):
    table = "| Fault | State |\n|---|---|\n| {} | {} |\n"
    before, after = table.format("Leak", "open, ask Ivo"), table.format("~~Leak~~", "mended in May")
    page = page_of(repo, before, after)
    assert page.count("Leak") == 1 and "</ins>Leak<ins>" in page


def test_a_long_entry_that_was_dealt_out_is_shown_whole(repo):
    old = "Tugs berth north, ferries berth south, yachts moor west, trawlers land east, "
    old += "pilots board outside, divers ask Ivo, and nobody smokes near the tanks."
    after = "- North has tugs, south ferries, and a berth for yachts is west.\n"
    after += "- East is where trawlers land. Pilots board outside. Ask Ivo about divers.\n"
    page = page_of(repo, f"- {old}\n", after)
    assert "1 removed or rewritten" in page and f"🔴 {old}" in page


def test_an_entry_that_was_cut_down_elsewhere_is_not_struck_on_a_guess(repo):
    before = "## Kit\n- **Lamp:** brass storm lantern, filled weekly by Ivo\n\n## Gate\n- Shut.\n"
    page = page_of(repo, before, "## Gate\n- Shut.\n- Brass storm lantern\n")
    assert "1 removed or rewritten" in page and "lantern, filled weekly by Ivo\n" in page


def test_stars_in_globs_are_not_taken_for_bold(repo):
    page = page_of(repo, "- Oil it.\n", "- Oil it.\n- Lint **/jobs/*.sh,**/docs.\n")
    assert r"\*\*/jobs/\*.sh,\*\*/docs" in page


def test_merged_entries_show_only_their_dropped_words_as_gone(repo):
    before = f"- {TOW}, says Ivo.\n- {FUEL}, cash only.\n"
    review = review_of(repo, before, f"## Yard\n- Mind gulls. {FUEL}. {TOW}.\n")
    page = markdown.render(review)
    assert "🔴" not in page
    assert "<del> says Ivo</del>" in page and "<del> cash only</del>" in page
    assert "[- cash only-]" in render(review)


def test_records_in_one_form_are_not_paired(repo):
    def records(day, *boats):
        return f"## {day}\n" + "".join(f"- {b} {b}x {b}y {b}z {b}w: {TOW}\n" for b in boats)

    rest = "## Gate\n- Shut.\n"
    review = review_of(repo, records("May", "a", "b") + rest, rest + records("June", "c", "d"))
    assert not updates(review) and "<del>" not in markdown.render(review)


def test_a_field_that_grew_long_is_one_update_and_a_dropped_one_is_struck(repo):
    note, long = STORE[NOTE].replace("---\n", "---\n{}\n", 1), f"owner: Ivo — {FUEL}"
    before = STORE | {NOTE: note.format("owner: Ivo\nberth: north")}
    review = reviewed(repo, before, {NOTE: note.format(long)})
    assert ("owner: Ivo", long) in updates(review)
    page = markdown.render(review)
    assert page.count("owner:") == 1
    assert "<del>berth: north</del>" in page


def test_a_subagents_index_is_loaded_only_for_it(repo):
    index = ".claude/agent-memory/pilot/MEMORY.md"
    review = reviewed(repo, {index: "- Oil it.\n"}, {index: "- Oil it.\n- Tar it.\n"})
    assert "every session of the subagent `pilot`" in markdown.render(review)
    assert "Always loaded" not in render(review)


def test_each_of_many_added_lines_is_marked_beside_another_change(repo):
    assert page_of(repo, "- Oil it.\n", bullets("tide", 5)).count("- 🟢") == 5


def test_an_addition_names_its_section_in_its_first_line(repo):
    before = "## Tugs\n- Oil it.\n\n## Gate\n- Shut.\n"
    page = page_of(repo, before, before.replace("it.\n", "it.\n- Tar it.\n"))
    assert page.startswith("🟢 <b>added to</b> `CLAUDE.md` § Tugs · 📌")


def test_among_additions_an_older_heading_does_not_look_new(repo):
    page = page_of(
        repo, "## Tugs\n- Oil it.\n", "## Tugs\n- Oil it.\n- Tar it.\n## Gate\n- Shut.\n"
    )
    assert is_in_order(page, "<i>Under § Tugs:</i>", "Tar it.", "<b>§ Gate</b>")


def test_a_column_with_a_shorter_name_is_one_column_beside_a_new_one(repo):
    before = f"| Boat | Work to do |\n|---|---|\n| Tug | {TOW} |\n"
    after = f"| Boat | Day | Work |\n|---|---|---|\n| Tug | May | {TOW} |\n"
    assert page_of(repo, before, after).count(TOW) == 1


def test_a_stale_path_that_many_lines_cite_is_told_once(repo):
    rules = "".join(f"- {job} with `tools/paint.sh`.\n" for job in ("Tar", "Oil", "Wax", "Dye"))
    review = reviewed(repo, {"CLAUDE.md": rules, "tools/paint.sh": "x\n"}, {"tools/paint.sh": None})
    page = markdown.render(review)
    assert "stale-reference" in page and "May be outdated" not in page
