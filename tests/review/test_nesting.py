"""Words that stay as they were, but stand under something else."""

import pytest

from memgit.report import markdown
from memgit.report.outline import as_json
from tests.review.test_by_note import render, reviewed

NESTED = "- In the dry dock\n  - Drain the bilge\n"
FLAT = "- In the dry dock\n- Drain the bilge\n"
YARD = "## Yard\n- Wear boots\n{} Scrap\n- every hull\n"
LISTS = "{0}\n{2}\n{1}\n{3}"


def review_of(repo, before, after):
    return reviewed(repo, {"CLAUDE.md": before}, {"CLAUDE.md": after})


@pytest.mark.parametrize(
    ("before", "after", "said"),
    [
        (NESTED, FLAT, "1 entry in place, now under the top instead of “In the dry dock”"),
        (f"Hello.\n\n{NESTED}", f"Hello.\n\n{FLAT}", "now under the top instead of"),
        ("- tug\n", "Scrap:\n- tug\n", "now under “Scrap:” instead of the top"),
        (FLAT, NESTED, "1 entry in place, now under “In the dry dock” instead of the top"),
        (NESTED, FLAT.replace("bilge", "bilge twice"), "the top instead of “In the dry dock”"),
        (YARD.format("###"), YARD.format("##"), "section in place, now under the top instead of"),
        (YARD.format("##"), YARD.format("###"), "section in place, now under “Yard” instead of"),
        ("## Yard\n- Boots\n### No fires\n", "## Yard\n- Boots\n## No fires\n", "of “Yard”"),
        (
            "## Yard\n### Scrap\n- every hull that has lain ashore a year\n## Quay\n",
            "## Yard\n## Quay\n### Scrap\n- every hull that has lain ashore a year\n",
            "moved 1 section from “Yard” to “Quay”",
        ),
        (
            "## Yard\n### Boats\n- The tug with the red funnel\n- yawl\n"
            "## Quay\n### Boats\n- ferry\n",
            "## Yard\n### Boats\n- yawl\n## Quay\n### Boats\n- ferry\n"
            "- The tug with the red funnel\n",
            "from “Yard / Boats” to “Quay / Boats”",
        ),
    ],
)
def test_a_new_parent_is_a_change(repo, before, after, said):
    review = review_of(repo, before, after)
    assert said in render(review)
    assert said in markdown.render(review)


@pytest.mark.parametrize("shape", ["{}:", "**{}**", "- {}:", "These are to {}."])
@pytest.mark.parametrize("order", ["- tug\n- yawl\n", "- yawl\n- tug\n"])
def test_a_move_between_labels_names_both(repo, shape, order):
    mend, scrap = shape.format("Mend"), shape.format("Scrap")
    before = LISTS.format(mend, scrap, order, "- raft\n")
    review = review_of(repo, before, LISTS.format(mend, scrap, "- yawl\n", "- tug\n- raft\n"))
    [change] = as_json(review)["changes"]
    name = mend.removeprefix("- "), scrap.removeprefix("- ")
    assert change["after"] == "tug"
    assert change["reason"] == "now under “{1}” instead of “{0}”".format(*name)
    assert all(f"“{each}”" in render(review) for each in name)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (NESTED, NESTED.replace("dry dock", "dry dock at Leith")),
        (NESTED, NESTED.replace("In the dry dock", "Mondays")),
        ("Mend these:\n- tug\n", "Mend these first:\n- tug\n"),
        ("Mend these:\n- tug\n", "- tug\n"),
        ("- tug\n- yawl\n", "The yard shuts at six.\n\n- tug\n- yawl\n"),
        ("## Yard\n- tug\n", "# Harbour\n## Yard\n- tug\n"),
        ("# Yard\n## Scrap\n- tug\n", "## Yard\n### Scrap\n- tug\n"),
        ("- Tug\n  - afloat\n", "- Yawl\n  - afloat\n- Tug\n  - afloat\n"),
        ("- Tug\n  - afloat\n- Yawl\n  - afloat\n", "- Yawl\n  - afloat\n"),
    ],
)
def test_what_keeps_its_parent_has_not_moved(repo, before, after):
    assert not any(item.shift for item in review_of(repo, before, after).items)
