"""A review claims a move or a rewording only on exact evidence, and shows the rest in order."""

import pytest

from memgit.report import markdown
from tests.review.test_by_note import NOTE, STORE, reviewed, updates
from tests.review.test_nesting import review_of
from tests.stores import CLAUDE, CLAUDE_INDEX, claude_note, claude_row


def actions(review):
    return {item.action for item in review.items}


def is_in_order(page, *texts):
    places = [page.index(text) for text in texts]
    return places == sorted(places)


def test_a_repeated_label_stays_with_its_own_parent(repo):
    before = "- Crane\n  - Duties:\n    - lifts\n- Tug\n  - Duties:\n    - tows\n"
    after = "- Crane\n  - Idle.\n- Ferry\n  - Duties:\n    - carries\n"
    review = review_of(repo, before, after)
    assert actions(review) == {"removed", "added"}
    assert is_in_order(markdown.render(review), "lifts", "Idle", "Tug", "tows", "Ferry", "carries")


def test_one_record_is_not_said_to_have_become_another(repo):
    record = "## {}\n\n### Built\n- The {} was painted.\n\n### Checks\n- All passed.\n"
    rest = "## Tides\n- Twice a day.\n"
    before = record.format("Monday: the crane", "hook") + rest
    review = review_of(repo, before, rest + record.format("Friday: a ferry", "ramp"))
    assert actions(review) == {"removed", "added"}


def test_a_short_line_does_not_move_between_files(repo):
    tides, line = f"{CLAUDE}/tides.md", "- State: open\n"
    before = STORE | {NOTE: f"{STORE[NOTE]}\n{line}"}
    review = reviewed(repo, before, {NOTE: STORE[NOTE], tides: f"{STORE[tides]}\n{line}"})
    assert actions(review) == {"removed", "added"}


def test_a_short_line_moves_with_its_neighbour(repo):
    tides, lines = f"{CLAUDE}/tides.md", "- Sound the berth with the lead line.\n- Twice.\n"
    before = STORE | {NOTE: f"{STORE[NOTE]}\n{lines}"}
    review = reviewed(repo, before, {NOTE: STORE[NOTE], tides: f"{STORE[tides]}\n{lines}"})
    assert [item.action for item in review.items] == ["moved", "moved"]


def test_a_row_that_says_more_under_a_new_heading_is_updated(repo):
    row = "[Marks](buoys.md) — repaint or sink any of them unasked"
    index = STORE[CLAUDE_INDEX].replace(claude_row("buoys"), "") + f"\n## Rights\n- {row}\n"
    review = reviewed(repo, STORE, {CLAUDE_INDEX: index})
    assert updates(review) == {(claude_row("buoys")[2:].strip(), row)}


def test_old_and_new_stand_together_when_the_heading_above_is_reworded(repo):
    before = "## Paints\n### Hull\n- tar\n### Deck\n- oil\n"
    after = "## Paints of the yard\n### Hull\n- copper\n### Deck\n- varnish\n"
    page = markdown.render(review_of(repo, before, after))
    assert is_in_order(page, "Hull", "tar", "copper", "Deck", "oil", "varnish")


def test_a_translation_reads_old_then_new_and_raises_no_alarm(repo):
    def note(*sections):
        lines = (f"## {s}\n" + "".join(f"- {s}{n} {s}\n" for n in range(12)) for s in sections)
        return {NOTE: claude_note("buoys", body="".join(lines))}

    kept = {CLAUDE_INDEX: STORE[CLAUDE_INDEX]}
    review = reviewed(repo, STORE | note("Rope", "Sail"), kept | note("Tau", "Segel"))
    page = markdown.render(review)
    assert [finding.rule for finding in review.findings] == ["memory-loss"]
    assert "Needs attention" not in page
    assert is_in_order(page, "put in other words", "Rope3", "Sail3", "New text", "Tau3", "Segel3")


def test_only_the_changed_lines_of_a_labelled_paragraph_are_shown(repo):
    text = "**Berth:** north\n**Depth:** 6 metres\n**Pilot:** Ivo\n"
    page = markdown.render(review_of(repo, text, text.replace("6", "7")))
    assert "Depth: <del>6</del>" in page
    assert "Ivo" not in page


def test_a_short_addition_has_a_header_of_one_line(repo):
    page = markdown.render(review_of(repo, "- Tag first.\n", "- Tag first.\n- Oil it.\n"))
    header, entry, footer = page.split("\n\n")
    assert header == "🟢 <b>added to</b> `CLAUDE.md` · 📌 loaded in every session"
    assert entry == "- Oil it." and "Checks found" in footer


@pytest.mark.parametrize(("rule", "is_loaded"), [("Tag.", False), ("Read tasks/lessons.md.", True)])
def test_lessons_are_loaded_only_if_an_instruction_names_them(repo, rule, is_loaded):
    before = {"CLAUDE.md": f"{rule}\n", "tasks/lessons.md": "- Oil it.\n"}
    page = markdown.render(reviewed(repo, before, {"tasks/lessons.md": "- Oil it.\n- Tar it.\n"}))
    assert ("loaded in every session" in page) == is_loaded
    assert "loaded automatically" not in page


def test_all_of_kilos_bank_is_loaded(repo):
    bank = ".kilocode/rules/memory-bank"
    before = {f"{bank}/context.md": "- Dredging.\n", f"{bank}/tech.md": "- Oak.\n"}
    (file,) = reviewed(repo, before, {f"{bank}/tech.md": "- Oak.\n- Tar.\n"}).files
    assert file.loaded


def test_a_title_that_lives_on_below_a_new_one_was_not_reworded(repo):
    rest = "### Hull\n- Tar it in May.\n### Deck\n- Oil it in June.\n"
    review = review_of(repo, f"## Paints\n{rest}", f"# Yard\n## Tools\n- Saw.\n## Paints\n{rest}")
    assert actions(review) == {"added"}


def test_a_heading_did_not_become_the_one_that_was_put_below_it(repo):
    rest = "- Tar the hull of the ferry before the first frost.\n## Open\n- Oil.\n"
    after = f"## Work done (9 May)\n### Boats\n{rest}"
    review = review_of(repo, f"## Work done (3 May)\n{rest}", after)
    assert updates(review) == {("Work done (3 May)", "Work done (9 May)")}


def test_an_instruction_file_that_cannot_be_compared_is_not_called_unchanged(repo):
    repo.commit({"CLAUDE.md": "- Moor at berth 4.\n"})
    repo.commit({"CLAUDE.md": "- Moor at berth 5.\r- Leave at dawn.\r- Log the tide.\r"})
    said = repo.memgit("review", "HEAD^..HEAD").stdout
    assert "not compared" in said and "No instruction file changed" not in said
