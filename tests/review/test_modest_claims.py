"""A review ties old text to new only on evidence, and promises no more than it knows."""

import pytest

from memgit.report import markdown
from tests.review.test_by_note import NOTE, STORE, reviewed, updates
from tests.review.test_nesting import review_of
from tests.review.test_true_words import page_of

GATE = "## Gate\n- Shut.\n"


def test_one_word_of_a_long_heading_does_not_make_it_another(repo):
    before = f"{GATE}## Hull paint and primer (gloves required)\n- Stir well.\n"
    assert not updates(review_of(repo, before, f"{GATE}## Required\n- A pilot in fog.\n"))


@pytest.mark.parametrize("inner", ["", "### Shops\n"])
def test_a_namesake_with_other_text_was_not_kept(repo, inner):
    before = f"# Port\n{GATE}## Audit\n- Yearly.\n### Ropes\n- Count the coils.\n"
    page = page_of(repo, before, f"# Port\n{GATE}## Ropes\n{inner}- Buy hemp only.\n")
    assert "in place" not in page
    assert "Count the coils." in page and "Buy hemp only." in page


def test_a_few_common_terms_are_not_a_kept_part(repo):
    before = f"## Sights\n- Famous fleet: tugs, yawls, rafts, oars, sails, and river barges\n{GATE}"
    after = f"{GATE}## Fees\n- Due per fleet (tugs, yawls, rafts, oars, sails, river barges)\n"
    assert "was:" not in page_of(repo, before, after)


def test_an_entry_whose_words_all_live_on_is_not_shown_as_lost(repo):
    after = f"{GATE}## Past\n- May 4: first launch as Gull for Ivo.\n"
    assert "<i>was:</i> First" in page_of(repo, f"First launch: May 4 for Ivo.\n\n{GATE}", after)


def test_the_one_entry_with_a_label_is_an_update_under_a_new_heading(repo):
    kept = "the winch on the north pier takes two hands"
    old = f"**Mind:** {kept}. Ask Ivo for grease when it squeals."
    new = f"**Mind:** since May {kept}, a permit, and dry weather all day."
    review = review_of(repo, f"{old}\n\n{GATE}", f"{GATE}\n## Winch\n\n{new}\n")
    assert updates(review) == {(old, new)}


def test_a_command_that_stayed_is_shown_once(repo):
    command = "sound --berth north --tide low --log depths"
    before = f"## Chores\n```\n# Measure it\n{command}\nsweep\n```\n{GATE}"
    page = page_of(repo, before, f"{GATE}## Tools\n```\n# Depth\n{command}\n```\n")
    assert page.count(command) <= 1
    assert all(word in page for word in ("Measure it", "sweep", "Depth"))


def test_a_renamed_path_is_not_called_gone(repo):
    rule = "- Before each launch, run `{}` and wait for the bell.\n"
    page = page_of(repo, rule.format("jobs/tide.sh"), rule.format("tide/job.sh"))
    assert "No longer spelt out" not in page
    assert "jobs/tide.sh" in page


def test_a_note_that_no_program_loads_gets_no_tick_for_it(repo):
    page = markdown.render(reviewed(repo, STORE, {NOTE: STORE[NOTE] + "\nRead me daily.\n"}))
    assert "· not loaded automatically" in page
    assert "✅" not in page and "on demand" not in page


def test_a_lone_deletion_has_one_undo_command(repo):
    before = {".jules/bolt.md": GATE, ".jules/pilot.md": "## Piers\n- Never moor after dark.\n"}
    page = markdown.render(reviewed(repo, before, {".jules/pilot.md": None}))
    assert page.count(" restore --") == 1
