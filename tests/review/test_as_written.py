"""A review keeps the order, the nesting and the sentences of the text that it shows."""

import pytest

from memgit.report import markdown
from tests.review.test_by_note import reviewed, updates
from tests.review.test_exact_claims import is_in_order
from tests.review.test_nesting import review_of
from tests.review.test_true_words import page_of

TOP = "## Pier\n- Wave.\n"
STEPS = "- Sound first.\n  - Like so:\n  ```sh\n  sound --north\n  ```\n  - Log it.\n\n  Rest.\n"
FILLER = "The harbour master signs the book at dusk, and locks it in the office safe."


@pytest.mark.parametrize("before", [TOP, None])
def test_code_below_a_sub_item_stays_below_it(repo, before):
    old = {"AGENTS.md": "- Tag.\n"} | ({"CLAUDE.md": before} if before else {})
    page = markdown.render(reviewed(repo, old, {"CLAUDE.md": f"{TOP}{STEPS}- Moor.\n"}))
    parts = "Sound first.", "    - Like so:", "    sound --north", "    - Log it.", "    Rest."
    assert is_in_order(page, *parts, "\n- Moor.")
    assert "At line" not in page


def test_an_edit_below_a_sub_item_stands_under_its_item(repo):
    page = page_of(repo, TOP + STEPS, TOP + STEPS.replace("north", "south"))
    assert is_in_order(page, "<i>Sound first.</i>", "north", "south")
    assert "Rest." not in page


def test_a_sub_item_with_a_small_indent_stays_nested(repo):
    page = page_of(repo, TOP, f"{TOP}\n1.  Rig:\n   * Oil the winch.\n2.  Sail.\n")
    assert "1. Rig:\n    - Oil the winch.\n2. Sail." in page


def test_a_checklist_keeps_its_lines(repo):
    page = page_of(repo, TOP, f"{TOP}- Before a launch:\n  ☐ oars\n  ☐ flares\n")
    assert "launch:<br>☐ oars<br>☐ flares" in page


def test_a_changed_sentence_is_shown_whole(repo):
    first = "Ask the pilot about every ship that draws more than the channel holds at neap tide."
    changed = "The tug, which lies at the far end of the north mole all winter, tows {} barges"
    end = " on each of its runs up the river to the mill, whatever the weather may be."
    text = f"- {first} {FILLER} {changed}{end} {FILLER}\n"
    page = page_of(repo, text.format(2), text.format(3))
    assert f"{first} […] {changed.format('<del>2</del> → <ins><b>3</b></ins>')}{end} […]" in page
    assert "safe" not in page


def test_an_entry_that_was_shortened_in_place_is_one_update(repo):
    old = "Fog drill: ring the bell twice, then radio the pilot. Signs: haze, drizzle or dusk."
    new = "In fog or haze, radio pilot + bell."
    before = {"CLAUDE.md": f"{TOP}- {old}\n- Moor.\n", "AGENTS.md": "- Tag.\n"}
    after = {"CLAUDE.md": f"{TOP}- {new}\n- Buy rope.\n- Moor.\n"}
    review = reviewed(repo, before, after | {"AGENTS.md": f"- Tag.\n- {old[:-1]} only.\n"})
    assert updates(review) == {(old, new)}
    assert "similar" not in markdown.render(review)


def test_two_likely_successors_are_no_update(repo):
    old = "- Dredge north channel, south basin and ferry slip yearly.\n"
    new = "- North channel: dredge in May.\n- Ferry slip, south basin: June.\n"
    assert not updates(review_of(repo, TOP + old, TOP + new))


def test_two_files_of_one_folder_are_no_update(repo):
    old, new = (f"{TOP}- port/north/gear/{name}\n" for name in ("winch.py", "buoys/paint.md"))
    assert not updates(review_of(repo, old, new))


def test_a_renumbered_list_has_only_its_new_numbers(repo):
    old = "1. Tar hull 4 (bow) - done\n2. Hire a crew\n"
    new = "1. Tar hull 1 to hull 4 (all over) - done\n2. Sew sails\n3. Step masts\n"
    page = page_of(repo, f"# Yard\n## Work\n### Next\n{old}", f"# Yard\n## Work\n### Next\n{new}")
    assert is_in_order(page, "🟡 1. Tar hull", "🔴 Hire a crew", "🟢 2. Sew", "🟢 3. Step")


def test_a_sub_item_that_left_with_its_parent_is_removed(repo):
    old = "- Launch Gull\n  - Needs berth 7 (dredged)\n- Launch Tern\n  - Needs berth 7, crane\n"
    page = page_of(repo, old, "- Launch Tern\n  - Needs berth 7 (dredged), crane\n")
    assert "was:" not in page


def test_the_headings_of_an_edited_file_look_alike(repo):
    text = "# Yard\n## Work\n- Saw.\n{0}### Next\n- Tar.\n{0}"
    page = page_of(repo, text.format("- Nap.\n"), text.format(""))
    assert "<b>§ Work</b>" in page and "<b>§ Next</b>" in page
