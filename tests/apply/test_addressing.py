"""Copies of one entry, and headings."""

import pytest

from tests.apply.answers import HARBOUR, MEMORY, apply, cite, refusal

CORE = HARBOUR[MEMORY]
REMOVE = {"op": "remove", "path": MEMORY, "old": "Sweep the slip", "reason": "A copy."}
REACH = "\n## Reach (12 harbours, 2026-03-02)\n- Surveyed on 2026-03-02.\n"
AMEND = {"op": "amend", "path": MEMORY, "cite": cite("Tide tables now cover 14 harbours.")}


@pytest.mark.parametrize("between", ["- Coil the rope\n", "\n## Next Priorities\n"])
def test_each_edit_takes_one_of_identical_entries(repo, between):
    repo.commit(
        {**HARBOUR, MEMORY: f"{CORE}- Sweep the slip daily\n{between}- Sweep the slip daily\n"}
    )
    assert "leaves 1 identical line" in " ".join(apply(repo, REMOVE)["notes"])
    assert repo.read(MEMORY) == f"{CORE}- Sweep the slip daily\n{between}"
    apply(repo, REMOVE)
    assert "Sweep" not in repo.read(MEMORY)


@pytest.mark.parametrize(
    "text",
    [
        "\n## North\n- Sweep the slip\n\n## South\n- Sweep the slip\n",
        "\nAt dawn:\n- Sweep the slip\n\nAt dusk:\n- Sweep the slip\n",
        "- North\n  - Sweep the slip\n- South\n  - Sweep the slip\n",
    ],
)
def test_the_same_words_about_something_else_are_no_copy(repo, text):
    repo.commit({**HARBOUR, MEMORY: CORE + text})
    assert "fits 2 entries" in refusal(repo, REMOVE)


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("lead", ["", "## Reach ("])
def test_a_heading_is_amended_and_restored(repo, lead, ending):
    before = (CORE + REACH).replace("\n", ending)
    repo.commit({**HARBOUR, MEMORY: before})
    edit = {
        **AMEND,
        "old": f"{lead}12 harbours, 2026-03-02",
        "new": f"{lead}14 harbours, 2026-03-19",
    }
    apply(repo, edit, flags=["--commit"])
    assert repo.read(MEMORY) == before.replace(
        "(12 harbours, 2026-03-02", "(14 harbours, 2026-03-19"
    )
    repo.memgit("restore", "MEMORY.md")
    assert repo.read(MEMORY) == before


def test_a_short_heading_takes_the_date_of_a_log(repo):
    repo.commit({**HARBOUR, MEMORY: f"{CORE}\n## State (Mar 2)\n- Calm.\n"})
    edit = {**AMEND, "old": "Mar 2", "new": "Mar 19"}
    assert "`cite` is empty" in refusal(repo, {**edit, "cite": []})
    apply(repo, edit)
    assert "## State (Mar 19)\n" in repo.read(MEMORY)


def test_an_entry_goes_before_a_heading_with_the_same_words(repo):
    repo.commit({**HARBOUR, MEMORY: CORE + REACH})
    apply(repo, {**AMEND, "old": "12 harbours", "new": "14 harbours"})
    assert repo.read(MEMORY) == CORE.replace("12 harbours", "14 harbours") + REACH


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("## Reach (12", "## Reach (15", "`15`"),
        ("## Reach", "## Tobermory reach", "`Tobermory`"),
        ("## Reach (12 harbours, 2026-03-02)", "", "take away the heading"),
        ("<!-- memgit-keep -->", "", "or its mark"),
        ("## Lessons Learned", "## Next Priorities", "has that heading already"),
        ("## Quay", "## Pier", "fits 2 headings"),
    ],
)
def test_a_heading_is_guarded_like_an_entry(repo, old, new, reason):
    quays = "\n## Quay one <!-- memgit-keep -->\n\n## Quay two\n"
    repo.commit({**HARBOUR, MEMORY: CORE + REACH + quays})
    assert reason in refusal(repo, {**AMEND, "old": old, "new": new})
