"""A review calls text gone only if it is, and keeps what the agent will now believe in sight."""

import pyromark
import pytest

from memgit.report import markdown
from tests.review.test_by_note import render, reviewed
from tests.stores import CLAUDE

RULES = (
    "## Boats\n\n- Moor bow first.\n- Keep the slipway clear.\n\n## Office\n\n- Lock the safe.\n"
)


def bullets(word, count):
    return "".join(f"- {word}{n} {f'{word}{n}x ' * 20}\n" for n in range(count))


@pytest.mark.parametrize(
    ("office", "deed"),
    [
        ("- Lock the safe.\n", "removed"),
        ("- Lock the safe.\n- Nothing may block the ramp.\n", "removed or rewritten"),
        ("- Lock the safe, and free the ramp.\n", "removed or rewritten"),
    ],
)
def test_a_removal_is_sure_only_in_a_file_that_gained_no_word(repo, office, deed):
    after = RULES.replace("- Keep the slipway clear.\n", "").replace("- Lock the safe.\n", office)
    review = reviewed(repo, {"CLAUDE.md": RULES}, {"CLAUDE.md": after})
    assert f"{deed} Keep the slipway clear." in render(review)
    assert ("**removed**" in markdown.render(review)) == (deed == "removed")


def test_words_that_stand_whole_in_a_new_entry_are_said_to(repo):
    merged = "- In a storm, call the pilot. Keep the slipway clear. Wait until dawn.\n"
    after = RULES.replace("- Keep the slipway clear.\n", "") + merged
    page = markdown.render(reviewed(repo, {"CLAUDE.md": RULES}, {"CLAUDE.md": after}))
    assert "the same words stand at CLAUDE.md:8" in page
    assert "**removed**" not in page


def test_a_long_new_section_that_is_always_loaded_is_not_folded(repo):
    after = f"{RULES}\n## Tides\n\n{bullets('tide', 40)}"
    page = markdown.render(reviewed(repo, {"CLAUDE.md": RULES}, {"CLAUDE.md": after}))
    assert "tide39" in page
    assert "<details>" not in page


def test_old_text_is_cut_first_and_new_always_loaded_text_last(repo):
    index, note = f"{CLAUDE}/MEMORY.md", f"{CLAUDE}/buoys.md"
    before = {
        "AGENTS.md": f"{bullets('gone', 40)}- **Fuel:** {'diesel at the pier ' * 200}\n",
        "CLAUDE.md": RULES,
        index: "# Memory\n",
    }
    after = {
        "AGENTS.md": "- **Fuel:** none <b>here</b>\n",
        "CLAUDE.md": RULES + bullets("rule", 10),
        index: "# Memory\n- [Buoys](buoys.md) — where they lie\n",
        note: bullets("buoy", 20),
    }
    review = reviewed(repo, before, after)
    roomy, tight = markdown.render(review, 11_000), markdown.render(review, 6_000)
    assert all(word in roomy for word in ("rule9", "buoy19", "(old text left out)", "none"))
    assert all(word not in roomy for word in ("gone39", "diesel", "<b>here"))
    assert "rule9" in tight and "none" in tight and "buoy19" not in tight
    assert len(roomy.encode()) <= 11_000 and len(tight.encode()) <= 6_000
    assert "left out" not in markdown.render(review)


def test_a_table_stays_one_when_its_old_rows_are_cut(repo):
    head = "| Berth | Use |\n|---|---|\n"
    before = {"CLAUDE.md": f"{head}| North | {'trawlers ' * 600}|\n| East | ferries |\n"}
    after = {"CLAUDE.md": f"{head}| East | ferries |\n| South | yachts |\n"}
    page = markdown.render(reviewed(repo, before, after), 3_000)
    assert "<td>yachts</td>" in pyromark.html(page, options=pyromark.Options.ENABLE_TABLES)
    assert "1 more left out" in page
