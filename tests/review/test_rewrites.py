"""A comment shows what a rewrite loses first, and calls nothing lost that lives on."""

from memgit.report import markdown
from tests.review.test_by_note import NOTE, STORE, render, reviewed, updates
from tests.review.test_exact_claims import is_in_order
from tests.review.test_nesting import review_of
from tests.review.test_true_words import page_of
from tests.review.test_what_comes_first import bullets

TOW = "Tow the barge only at slack water with two lines"
FUEL = "Fuel is sold at the north pier on weekdays before noon"


def test_removed_rules_come_first_and_bulk_additions_fold(repo):
    before = f"## Tugs\n- {TOW}; never tow in fog or after dusk.\n\n## Bans\n{bullets('ban', 20)}"
    after = f"## Tides\n{bullets('tide', 30)}\n## Barges\n- Wave.\n- {TOW}\n"
    sight, folded = page_of(repo, before, after).split("</summary>")
    assert sight.count("<details>") == 1
    assert is_in_order(sight, "ban19", "never tow in fog", f"🟢 {TOW}", "<details>", "§ Tides")
    assert "under “Barges”" in sight
    assert "tide29" in folded and "tide29" not in sight


def test_merged_entries_show_only_their_dropped_words_as_gone(repo):
    before = f"- {TOW}, says Ivo.\n- {FUEL}, cash only.\n"
    review = review_of(repo, before, f"## Yard\n- Mind gulls. {FUEL}. {TOW}.\n")
    page = markdown.render(review)
    assert "🔴" not in page
    assert "<del> says Ivo</del>" in page and "<del> cash only</del>" in page
    assert "[- cash only-]" in render(review)


def test_records_in_one_form_are_not_said_to_be_partly_kept(repo):
    def records(day, *boats):
        return f"## {day}\n" + "".join(f"- {b} {b}x {b}y {b}z {b}w: {TOW}\n" for b in boats)

    rest = "## Gate\n- Shut.\n"
    page = page_of(repo, records("May", "a", "b") + rest, rest + records("June", "c", "d"))
    assert "partly kept" not in page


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
    assert "every session of the subagent `pilot`:" in markdown.render(review)
    assert "Always loaded" not in render(review)


def test_each_of_many_added_lines_is_marked(repo):
    assert page_of(repo, "- Oil it.\n", f"- Oil it.\n{bullets('tide', 12)}").count("🟢") == 12


def test_a_column_with_a_shorter_name_is_one_column_beside_a_new_one(repo):
    before = f"| Boat | Work to do |\n|---|---|\n| Tug | {TOW} |\n"
    after = f"| Boat | Day | Work |\n|---|---|---|\n| Tug | May | {TOW} |\n"
    assert page_of(repo, before, after).count(TOW) == 1


def test_a_stale_path_that_many_lines_cite_is_told_once(repo):
    rules = "".join(f"- {job} with `tools/paint.sh`.\n" for job in ("Tar", "Oil", "Wax", "Dye"))
    review = reviewed(repo, {"CLAUDE.md": rules, "tools/paint.sh": "x\n"}, {"tools/paint.sh": None})
    page = markdown.render(review)
    assert "stale-reference" in page and "May be outdated" not in page
