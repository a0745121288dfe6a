"""Each pointer, place and total in a review is true, and a replacement is shown once."""

import pytest

from memgit import Memory
from memgit.report import markdown
from tests.review.test_by_note import NOTE, STORE, render, reviewed, updates
from tests.review.test_nesting import review_of
from tests.review.test_what_comes_first import bullets
from tests.stores import CLAUDE, claude_note

RULE = "Sound every berth with the lead line before a deep ship comes in"
TIDES = f"{CLAUDE}/tides.md"


def page_of(repo, before, after):
    return markdown.render(review_of(repo, before, after))


def notes(**bodies):
    return {f"{CLAUDE}/{name}.md": claude_note(name, body=body) for name, body in bodies.items()}


@pytest.mark.parametrize("new", [f"_{RULE}_", f"{RULE}. Then rest."])
def test_a_copy_of_the_new_text_is_not_the_old_text(repo, new):
    before = {"CLAUDE.md": f"- {RULE}\n", "AGENTS.md": "- Tag.\n"}
    review = reviewed(repo, before, {"CLAUDE.md": f"- {new}\n", "AGENTS.md": f"- Tag.\n- {new}\n"})
    assert updates(review) == {(RULE, new)}
    assert "text is at" not in render(review)


def test_text_above_a_new_section_is_not_at_the_end_of_the_file(repo):
    page = page_of(repo, "## Oak\n- Tar.\n", "## Oak\n- Tar.\n\nIt rots.\n\n## Elm\n- Oil.\n")
    assert "At line 4 (last heading: Oak):" in page


def test_an_entry_that_may_be_reworded_is_not_dropped_for_its_copy(repo):
    before = STORE | notes(buoys=f"## Old\n- {RULE}.", tides=f"- {RULE}.")
    after = notes(buoys="## New\n- Deep ship? Lead line first: sound every berth.\n- Wave.")
    text = render(reviewed(repo, before, after))
    assert f"removed or rewritten {RULE}" in text
    assert f"the same words stand at {TIDES}" in text


@pytest.mark.parametrize("new", [RULE, f"**Depth**: {RULE}."])
def test_an_entry_that_keeps_its_words_under_a_new_heading_is_updated(repo, new):
    review = review_of(repo, f"## Port\n- {RULE}.\n", f"## Port\n### Pilots\n- Wave.\n- {new}\n")
    assert updates(review) == {(f"{RULE}.", new)}


def test_the_same_words_behind_another_label_elsewhere_are_another_entry(repo):
    before = f"## Port\n- Wave.\n- North: {RULE}\n## Yard\n- Saw.\n"
    after = f"## Port\n- Wave.\n## Yard\n- Saw.\n- South: {RULE}\n"
    assert updates(review_of(repo, before, after)) == set()


def test_the_headline_the_files_and_the_notice_of_loss_count_alike(repo):
    ropes = "".join(f"- Rope {n} of the {'ferry' * n} is frayed.\n" for n in range(1, 10))
    before = STORE | notes(buoys=f"{ropes}## Deep\n- {RULE}.", tides="- Ebb.\n- Flood.\n- Neap.")
    after = notes(buoys=f"## Ships\n- {RULE.replace('deep', 'big')}.", tides="- Ebb.\n- Flood.")
    text = render(reviewed(repo, before, after))
    assert "1 entry removed, 9 removed or rewritten, 2 updated in 2 files" in text
    assert "(9 removed or rewritten, 2 updated)" in text
    assert "10 entries left" in text


def test_a_long_name_is_no_entry(repo):
    note = claude_note("buoys", body="Paint them.").replace("name: buoys", f"name: {RULE}")
    review = reviewed(repo, {path: STORE[path] for path in STORE if path != NOTE}, {NOTE: note})
    assert "(2 entries)" in render(review)
    assert RULE in render(review)


@pytest.mark.parametrize(("kept", "is_paired"), [(f"{RULE}, twice", True), ("Wave", False)])
def test_a_section_in_the_place_of_one_is_paired_only_if_it_carries_text_on(repo, kept, is_paired):
    text = "## Gate\n- Shut.\n## {}\n- {}.\n## Crane\n- Oil.\n"
    review = review_of(repo, text.format("Depths", RULE), text.format("Pilots", kept))
    assert (("Depths", "Pilots") in updates(review)) == is_paired


def test_a_line_in_the_place_of_one_is_paired_by_a_long_run_of_its_words(repo):
    old = f"{RULE}, as our harbour master ordered last winter after that grounding"
    new = f"Whatever charts or skippers may claim about silt, tides, keels and luck: {RULE}"
    new += ", then write each depth down, sign it, and hand one copy to whoever is on duty"
    assert updates(review_of(repo, f"- {old}\n", f"- {new}\n")) == {(old, new)}


def test_a_renamed_column_is_one_column(repo):
    table = "| Berth | {} |\n|---|---|\n| North | {} metres |\n"
    page = page_of(repo, table.format("Depth", 6), table.format("Draught", 7))
    assert "<del>Depth</del> → <ins><b>Draught</b></ins>" in page
    assert "| North | <del>6</del> → <ins><b>7</b></ins> metres |" in page


@pytest.mark.parametrize(("language", "fence"), [("python", "```python"), ("mermaid", "```")])
def test_code_keeps_its_language_unless_github_would_draw_it(repo, language, fence):
    assert f"\n{fence}\nsail\n" in page_of(repo, "Hi.\n", f"Hi.\n\n```{language}\nsail\n```\n")


def test_only_new_links_are_queried(repo):
    before = STORE | notes(buoys="- See [[gales]].")
    review = reviewed(
        repo, before, notes(buoys="Storms: [[fog]] first.\n\nLater on, [[gales]] too.")
    )
    assert review.unwritten == ["fog"]


def test_a_cut_comment_names_removals_of_each_file_before_those_of_a_deleted_one(repo):
    before = {f"{name}.md": f"- Stay.\n{bullets(name, 40)}" for name in ("AGENTS", "CLAUDE")}
    before["GEMINI.md"] = bullets("gone", 40)
    after = dict.fromkeys(before, "- Stay.\n") | {"GEMINI.md": None}
    page = markdown.render(reviewed(repo, before, after), 8_000)
    assert "AGENTS5x" in page and "CLAUDE5x" in page
    assert "gone5x" not in page


def test_a_new_ignore_comment_does_not_make_its_entry_newer_than_the_code(repo):
    entry = "- Seed with `tools/seed.sh`.{}\n"
    repo.commit({"CLAUDE.md": entry.format(""), "tools/seed.sh": "true\n", "tools/a.sh": "ls\n"})
    repo.commit({"tools/seed.sh": None})
    repo.commit({"CLAUDE.md": entry.format(" <!-- memgit-ignore: stale-reference -->")})
    assert [f.rule for f in Memory(repo.root).review("HEAD~2").findings] == ["stale-reference"]


def test_beside_a_surer_sign_a_file_that_was_merely_touched_is_only_counted(repo):
    entries = "- `src/net.py` retries 3 times.\n- Sockets are closed in `src/net.py`.\n"
    before = {"CLAUDE.md": entries, "src/net.py": "RETRIES = 3\n"}
    text = render(reviewed(repo, before, {"src/net.py": "RETRIES = 5\n"}))
    assert "retries 3 times" in text
    assert "Sockets" not in text
    assert "A file changed that is cited by 1 entry" in text
