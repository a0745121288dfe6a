"""A comment's first lines answer what a reviewer would read the whole diff for."""

import pyromark
import pytest

from memgit.report import markdown
from tests.review.test_by_note import NOTE, STORE, reviewed, updates
from tests.review.test_nesting import review_of
from tests.review.test_true_words import RULE, page_of
from tests.review.test_what_comes_first import bullets

RULES = "- Never moor at the fuel pier after dark.\n- Tag first.\n"


@pytest.mark.parametrize(
    ("after", "only_adds"),
    [
        (f"{RULES}- Oil it.\n", True),
        (f"{RULES}- Oil it.\n".replace("- ", "* "), False),
        (RULES.replace("dark", "dark or in fog"), False),
        (RULES.replace("Never moor", "Moor") + "- Oil it.\n", False),
        ("- Tag first.\n- Oil it.\n", False),
    ],
)
def test_it_says_no_more_was_kept_than_was(repo, after, only_adds):
    others = {f"{folder}/CLAUDE.md": f"- Paint the {folder}.\n" for folder in ("a", "b", "c")}
    page = markdown.render(reviewed(repo, {"CLAUDE.md": RULES}, others | {"CLAUDE.md": after}))
    assert ("Only additions" in page) == only_adds
    assert ("<b>added to</b>" in page) == ("Tag first" not in page and "moor" not in page)


def test_an_overwritten_line_of_data_is_more_than_an_addition(repo):
    data = NOTE.replace(".md", ".csv")
    after = {NOTE: STORE[NOTE] + "\nBuoys are green.\n", data: "north,7\n"}
    page = markdown.render(reviewed(repo, STORE | {data: "north,6\n"}, after))
    assert "Only additions" not in page
    assert "(+1, -1)" in page


def test_a_name_is_called_gone_only_if_no_file_holds_it(repo):
    old = "- Run `tools/sound.sh:4`, then `dredge()` and `tools/paint.sh`.\n" + bullets("x", 20)
    before = {"CLAUDE.md": RULES + old, "AGENTS.md": "- Hulls need paint.sh yearly.\n"}
    page = markdown.render(reviewed(repo, before, {"CLAUDE.md": RULES}))
    assert "**No longer spelt out in memory:** `tools/sound.sh`, `dredge`." in page


def test_a_row_that_is_only_counted_still_changes_what_is_always_loaded(repo):
    index = NOTE.replace("buoys", "MEMORY")
    before = {path: text for path, text in STORE.items() if path != NOTE}
    before[index] = STORE[index].rpartition("- [Buoys]")[0]
    page = markdown.render(reviewed(repo, before, STORE))
    assert f"`{index}` (index rows) · 📌 loaded in every session" in page


@pytest.mark.parametrize(
    ("path", "said"),
    [("system/pier.md", "loaded in every"), ("reference/pier.md", "not loaded"), ("SOUL.md", "")],
)
def test_how_a_file_is_loaded_is_said_only_where_it_is_known(repo, path, said):
    note = "---\ndescription: The pier\n---\n- Tag first.\n"
    before = {"system/persona.md": note.replace("pier", "pilot"), path: note}
    page = markdown.render(reviewed(repo, before, {path: f"{note}- Oil it.\n"}))
    assert [x for x in ("loaded in every", "not loaded") if x in page] == [said] * bool(said)


def test_many_always_loaded_files_are_named(repo):
    before = dict.fromkeys(("AGENTS.md", "CLAUDE.md", "GEMINI.md"), RULES)
    page = markdown.render(reviewed(repo, before, dict.fromkeys(before, f"{RULES}- Oil it.\n")))
    assert all(f"`{path}` · 📌 loaded in every session" in page for path in before)


def test_a_rule_that_is_off_is_not_said_to_have_found_nothing(repo):
    before = {"CLAUDE.md": RULES, ".memgit.yml": "rules:\n  contradiction: 'off'\n"}
    page = markdown.render(reviewed(repo, before, {"CLAUDE.md": f"{RULES}- Oil it.\n"}))
    assert "finding" not in page
    assert "contradiction" not in page


@pytest.mark.parametrize("limit", [3_000, 65_000])
def test_a_long_removal_is_one_fold_that_closes_however_it_is_cut(repo, limit):
    before = f"{RULES}\nOld berths:\n\n{bullets('berth', 30)}\n## Gate\n- Shut.\n"
    after = f"{RULES}\n## Gate\n- Shut.\n- Oil it.\n"
    review = reviewed(repo, STORE | {NOTE: STORE[NOTE] + before}, {NOTE: STORE[NOTE] + after})
    sight, folded = pyromark.html(markdown.render(review, limit)).split("</summary>")
    assert "31 entries removed or rewritten:</b> “Old berths:”" in sight
    assert "berth0" in folded.partition("</blockquote>")[0]
    assert "Oil it." in folded.partition("</details>")[2]


def test_several_replaced_phrases_leave_both_sentences_readable(repo):
    text = "- Ferries leave {} for the outer islands, and come back {} with the mail and freight.\n"
    before, after = text.format("at six", "by noon"), text.format("on demand", "next day")
    was, now = page_of(repo, before, after).split("<i>after:</i>")
    assert "leave <del>at six</del> for the outer islands, and come back <del>by noon" in was
    assert "<del>" not in now and "<b>on demand</b>" in now


def test_a_long_line_in_a_fence_is_cut_down_to_its_change(repo):
    block = f"```\nberths: {'the tide turns and ' * 2000}stops.\n```\n"
    page = page_of(repo, block, block.replace("stops.", "stops. Gulls cry."))
    assert "<ins><b> Gulls cry.</b></ins>" in page
    assert len(page) < 1000


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Fuel: diesel from the pier", "Fuel: none until May"),
        (
            f"{RULE}, and note each depth in the book. Ask Ivo for his lamp, rope or spare boots",
            f"{RULE}, and note each depth in the book. {' '.join(f'w{n}' for n in range(40))}",
        ),
    ],
)
def test_an_entry_with_a_new_end_is_an_update(repo, old, new):
    more = "- Oil it.\n" * (RULE in old)
    assert updates(review_of(repo, f"- {old}\n", f"- {new}\n{more}")) == {(old, new)}


def test_an_entry_that_was_trimmed_and_put_last_is_an_update(repo):
    review = review_of(repo, f"- {RULE}, twice\n{RULES}", f"{RULES}- {RULE}\n")
    assert updates(review) == {(f"{RULE}, twice", RULE)}


def test_a_footer_that_a_new_section_pushed_down_is_an_update(repo):
    old, new = (f"Checked on day {n}. {RULE}." for n in (4, 5))
    before, after = f"## Oak\n- Tar.\n\n{old}\n", f"## Oak\n- Tar.\n\n## Elm\n- Oil.\n\n{new}\n"
    assert updates(review_of(repo, before, after)) == {(old, new)}


def test_bullets_in_broken_frontmatter_are_a_list(repo):
    page = page_of(repo, "Hi.\n", "---\nDate: today\nSeen:\n- `ice`: on: deck\n- fog\n---\nHi.\n")
    assert "\n- fog" in page
