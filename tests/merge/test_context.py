"""An entry keeps its record, parent, columns and label, and a conflict offers two true files."""

import re

import pytest

from memgit.merge.files import merge_file

HUNK = re.compile(r"^<{7} ours\n(.*?)^={7}\n(.*?)^>{7} theirs\n", re.MULTILINE | re.DOTALL)
PATH = "memory/topics/notes.md"


def merge(*versions, prefer=None):
    return merge_file(*(text.encode() for text in versions), PATH, prefer)


def take(side, text):
    return HUNK.sub(lambda hunk: hunk[1 if side == "ours" else 2], text)


def lines(text):
    return [line for line in text.splitlines() if line]


POOLS = "| Pool | Min | Max |\n|-|-|-|\n| web | 1 | 5 |\n"
SWAPPED = "| Pool | Max | Min |\n|-|-|-|\n| web | 5 | 1 |\n"
CACHE = "- The page cache keeps entries for {} seconds\n".format
IN_DOUBT = {
    "columns change places": (POOLS, SWAPPED, POOLS + "| mail | 2 | 9 |\n"),
    "a column is renamed": (POOLS, POOLS.replace("Max", "Now"), POOLS.replace("5", "7")),
    "a heading is renamed": tuple(
        f"## {title}\n- ci-1\n- ci-2\n{more}"
        for title, more in (("Hosts", ""), ("Disposable", ""), ("Hosts", "- prod\n"))
    ),
    **{
        f"an entry is edited under a reworded {what}": tuple(
            form.format(over, f"- the {host} database holds the orders\n")
            for over, host in (
                ("Safe to wipe", "old"),
                ("Never wipe", "old"),
                ("Safe to wipe", "new"),
            )
        )
        for what, form in (
            ("heading", "## {}\n- a\n{}"),
            ("label", "{}:\n- a\n{}"),
            ("parent", "- {} these hosts\n  - a\n  {}"),
        )
    },
    "an entry is edited, and moved by the other side": (
        "## Keep\n- a\n- port 80\n## Close\n- b\n",
        "## Keep\n- a\n- port 81\n## Close\n- b\n",
        "## Keep\n- a\n## Close\n- b\n- port 80\n",
    ),
    "a label is reworded": ("Keep:\n- a\n", "Wipe:\n- a\n", "Keep:\n- a\n- prod\n"),
    "a title is reworded": ("# Keep\n- a\n", "# Wipe\n- a\n", "# Keep\n- a\n- prod\n"),
    "a bullet that labels comes between": (
        "- Keep:\n- a\n- b\n",
        "- Keep:\n- a\n- Wipe:\n- b\n",
        "- Keep:\n- a\n- b\n- prod\n",
    ),
    "a label comes between": (
        "Keep:\n- a\n- b\n",
        "Keep:\n- a\n\n**Wipe**\n- b\n",
        "Keep:\n- a\n- b\n- prod\n",
    ),
    "a bold line over several paragraphs is reworded": (
        "**Keep**\n\nThe old barge.\n",
        "**Scrap**\n\nThe old barge.\n",
        "**Keep**\n\nThe old barge.\n\nThe ferry.\n",
    ),
    **{
        f"a label {where} is reworded": tuple(
            form.format(label, more)
            for label, more in (("keep", ""), ("scrap", ""), ("keep", f"{bullet}ferry\n"))
        )
        for where, form, bullet in (
            ("in a quote", "> To {}:\n> - barge\n> - punt\n{}", "> - "),
            ("in a tag", "<{0}>\nbarge\n{1}punt\n</{0}>\n", ""),
            ("over code", "Boats to {}:\n\n```\nbarge\npunt\n{}```\n", ""),
        )
    },
    "each side adds a rule with its reason": tuple(
        f"Moor bow first.\n\n**Why:** The tide.\n{more}"
        for more in ("", "\nCoil ropes.\n\n**Why:** Trips.\n", "\nOil oars.\n\n**Why:** Rot.\n")
    ),
    "an entry is replaced under a new label": (
        "Keep:\n- a\n- b\n- c\n",
        "Wipe:\n- a\n- b\n- c\n",
        "Keep:\n- a\n- prod\n- c\n",
    ),
    "a label goes": (
        "Wipe:\n- a\n\nKeep:\n- b\n",
        "Wipe:\n- a\n",
        "Wipe:\n- a\n\nKeep:\n- b\n- prod\n",
    ),
    "a parent is reworded": (
        "- Hosts to keep\n  - a\n",
        "- Hosts to wipe\n  - a\n",
        "- Hosts to keep\n  - a\n  - prod\n",
    ),
    "a removed entry gets a parent": ("- a\n- b\n- c\n", "- P\n  - a\n  - b\n- c\n", "- a\n- c\n"),
    "a removed entry is nested and edited": (
        "- a\n" + CACHE(60),
        "- a\n- Web\n  " + CACHE(90),
        "- a\n",
    ),
    "an edited entry gets a parent": (
        "- a\n" + CACHE(60),
        "- Web\n  - a\n  " + CACHE(60),
        "- a\n" + CACHE(30),
    ),
    "an entry gets two parents": (
        "- P\n  - a\n- Q\n  - b\n- x\n",
        "- P\n  - a\n  - x\n- Q\n  - b\n",
        "- P\n  - a\n- Q\n  - b\n  - x\n",
    ),
    "an entry gets two labels": tuple(
        "Open:\n- a\n{}\nDone:\n- b\n{}\nDropped:\n- c\n{}".format(*places)
        for places in (("- x\n", "", ""), ("", "- x\n", ""), ("", "", "- x\n"))
    ),
    "two records fill one blank form": tuple(
        "## Choice\n* {}\n\n## Why\n* {}\n".format(*fields)
        for fields in (
            ("TBD", "TBD"),
            ("[2026-03-09 10:00:00] Queue the mail", "The relay is slow"),
            ("[2026-03-08 11:00:00] Drop the fax line", "Nobody calls it"),
        )
    ),
    "one list gets two orders": ("- a\n- b\n- c\n", "- b\n- a\n- c\n", "- a\n- c\n- b\n"),
    **{
        f"an entry would come between {what} and its remark": (base, base + more, base + remark)
        for what, base, more, remark in (
            ("an item", "- Oil oars\n", "- Coil ropes\n", "> Withdrawn\n"),
            ("a rule", "- Oil oars\n", "- Coil ropes\n", "\nIn winter alone.\n"),
            ("a paragraph", "Oil oars.\n", "- Coil ropes\n", "\n<!-- wrong -->\n"),
            ("a sub-item", "- Boats\n  - punt\n", "  - ferry\n", "\n> Sold\n"),
            ("a row", POOLS, "| mail | 2 | 9 |\n", "\n> Shut down\n"),
        )
    },
    "a quote takes the place of a closing paragraph": (
        "- Oil oars\n\nAsk the bosun.\n",
        "- Oil oars\n- Coil ropes\n\nAsk the bosun.\n",
        "- Oil oars\n\n> Withdrawn\n",
    ),
    "a remark comes before a closing paragraph": (
        "- Oil oars\n\nAsk the bosun.\n",
        "- Oil oars\n- Coil ropes\n\nAsk the bosun.\n",
        "- Oil oars\n\nIn winter alone.\n\nAsk the bosun.\n",
    ),
    "a remark loses its entry": ("- a\n- b\n", "- a\n", "- a\n- b\n> Withdrawn\n"),
    "a cited number goes to another item": (
        "1. Moor\n2. Load\n",
        "1. Sound\n2. Moor\n3. Load\n",
        "1. Moor\n2. Load\n3. Check step 2 again\n",
    ),
    "each side removes another copy": tuple(
        f"## North\n{north}- a\n## South\n{south}- b\n"
        for north, south in (("- No wake\n",) * 2, ("", "- No wake\n"), ("- No wake\n", ""))
    ),
    "the first entry before a section sign": ("a 1\n§\nb\n", "a 2\n§\nb\n", "b\n"),
    "the last entry after a section sign": ("b\n§\na 1\n", "b\n", "b\n§\na 2\n"),
}


@pytest.mark.parametrize("swap", [False, True])
@pytest.mark.parametrize("versions", IN_DOUBT.values(), ids=IN_DOUBT)
def test_a_change_of_context_conflicts_and_each_side_can_be_taken(versions, swap):
    base, *sides = versions
    ours, theirs = reversed(sides) if swap else sides

    merged = merge(base, ours, theirs)

    assert not merged.clean
    for side, text in (("ours", ours), ("theirs", theirs)):
        assert lines(take(side, merged.data.decode())) == lines(text)
        preferred = merge(base, ours, theirs, prefer=side)
        assert (lines(preferred.data.decode()), preferred.clean) == (lines(text), True)


@pytest.mark.parametrize("swap", [False, True])
@pytest.mark.parametrize("over", ["## Duties on deck", "## Deck\n\nDuties on board:"])
@pytest.mark.parametrize(
    ("in_list", "elsewhere", "is_clean"),
    [
        ("", "- Ring the bell 2 times\n", True),
        ("", "- Rowers sit on 2 benches\n", True),
        ("", "- Duty 20 is void\n", True),
        ("   - Up to 2 crates at once\n", "", True),
        ("", "- Gloves help with #2\n", False),
        ("", "- DUTY **2** needs gloves\n", False),
        ("   - Repeat step 2 first\n", "", False),
        ("   - Same crew as for 2\n", "", False),
        ("\nStep 2 needs gloves.\n", "", False),
    ],
)
def test_a_number_holds_an_item_only_where_it_refers_to_it(
    in_list, elsewhere, is_clean, over, swap
):
    text = (over + "\n{}{}\n## Lore\n- Gulls bite\n{}").format
    before, after = "1. Moor\n2. Load\n3. Sail\n", "1. Load\n2. Sail\n"
    sides = [text(after, "", ""), text(before, in_list, elsewhere)][:: -1 if swap else 1]

    merged = merge(text(before, "", ""), *sides)

    assert merged.clean == is_clean
    assert not is_clean or merged.data.decode() == text(after, in_list, elsewhere)


@pytest.mark.parametrize("swap", [False, True])
@pytest.mark.parametrize("mark", ["", "> "])
def test_a_reworded_closing_remark_lets_its_list_grow(mark, swap):
    text = ("## Deck\n- Oil oars\n{}\n" + mark + "{}\n\n## Lore\n- Gulls bite\n").format
    old, new, more = "Ask the bosun.", "More is in my logbook.", "- Coil ropes\n"
    sides = [text("", new), text(more, old)][:: -1 if swap else 1]

    merged = merge(text("", old), *sides)

    assert (merged.clean, merged.data.decode()) == (True, text(more, new))


def test_a_new_row_never_lands_under_the_other_sides_labelling_row():
    base = "| Boat | Age |\n|-|-|\n| **Keep** | |\n| barge | 9 |\n"
    scrap, ferry = "| **Scrap** | |\n| punt | 40 |\n", "| ferry | 1 |\n"

    assert not merge(base, base + scrap, base + ferry).clean
    assert merge(base, base + ferry, base + scrap).data.decode() == base + ferry + scrap


@pytest.mark.parametrize(
    "form",
    [
        "```sh\n# Step {}\nmoor\nload\nweigh\n{}```\n",
        "**The chart is at edition {}**\n\nIt is dry.\n\nIt is folded.\n\n{}",
    ],
)
def test_a_comment_in_code_or_a_bold_statement_is_no_label(form):
    merged = merge(form.format(1, ""), form.format(2, ""), form.format(1, "sail\n"))
    assert (merged.clean, lines(merged.data.decode())) == (True, lines(form.format(2, "sail\n")))


@pytest.mark.parametrize("swap", [False, True])
@pytest.mark.parametrize(
    ("over", "bumped", "takes_an_edit", "takes_an_addition"),
    [
        ("## Faults (3 open, 2 shut)", "## Faults (4 open, 2 shut)", True, True),
        ("## Faults [3/9]", "## Faults [4/9]", True, True),
        ("## 2. Faults", "## 3. Faults", True, True),
        ("## Faults as of 2026-03-01", "## Faults as of 2026-03-08", True, True),
        ("## 3 faults", "## 4 faults", True, False),
        ("## Faults — 2026-03-01", "## Faults — 2026-03-08", True, False),
        ("## Faults (seen Feb 27)", "## Faults (seen March 8)", True, False),
        ("Gauges, 41 of them:", "Gauges, 42 of them:", True, False),
        ("## 2026-03-01", "## 2026-03-08", False, False),
        ("## Berth 14", "## Berth 16", False, False),
        ("## Fault #14", "## Fault #16", False, False),
    ],
)
def test_a_new_date_or_count_is_no_rewording(over, bumped, takes_an_edit, takes_an_addition, swap):
    body = f"\n- a\n{CACHE(60)}"
    for changed, is_clean in (
        (body.replace("60", "90"), takes_an_edit),
        (f"{body}- b\n", takes_an_addition),
    ):
        sides = [bumped + body, over + changed][:: -1 if swap else 1]
        text = merge(over + body, *sides).data.decode()
        assert (text == bumped + changed) if is_clean else HUNK.search(text)


def test_an_edit_does_not_follow_a_move_to_another_days_section():
    days = "## Run — 2026-03-01\n- a\n{}## Run — 2026-03-08\n- b\n{}".format
    merged = merge(days(CACHE(60), ""), days(CACHE(90), ""), days("", CACHE(60)))
    assert HUNK.search(merged.data.decode())


def test_a_dispute_leaves_other_changes_merged():
    text = "## {}\n- ci-1\n{}- ci-2\n- ci-3\n{}\n## Rules\n- a\n{}".format
    versions = text("Hosts", "- old\n", "", ""), text("Spare", "- old\n", "", "- b\n")

    merged = merge(*versions, text("Hosts", "", "- prod\n", "- c\n"), prefer="ours")

    assert merged.data.decode() == text("Spare", "", "", "- b\n- c\n")


RECORDS = {
    "headings": "\n## Choice\n\n* [{}] {}\n\n## Status\n\n* agreed\n\n## Why\n\n* {}\n",
    "one heading": "\n### Choice\n[{}] {}\n\n**Status:**\n- agreed\n\n**Why:**\n- {}\n",
    "timed lines": "[{} 10:00:00] - {}\n{}\n",
    "timed paragraphs": "\n[{} 10:00:00] - {}\n\nAgreed.\n\n{}\n",
    "bullets": "\n- **Choice:** [{}] {}\n- **Status:** agreed\n- **Why:** {}\n",
    "paragraphs": "\n**Choice:** [{}] {}\n\n**Status:** agreed\n\n**Why:** {}\n",
}


@pytest.mark.parametrize("earlier", [0, 1, 2])
@pytest.mark.parametrize("form", RECORDS.values(), ids=RECORDS)
def test_records_that_no_heading_encloses_stay_whole(form, earlier):
    old = (form.format(f"2026-03-0{n + 1}", f"Plan {n}", f"Cause {n}") for n in range(earlier))
    base = "# Choices\n\n" + "".join(old)
    ours = form.format("2026-03-09", "Queue the mail", "The relay is slow")
    theirs = form.format("2026-03-08", "Drop the fax line", "Nobody calls it")

    merged = merge(base, base + ours, base + theirs)

    assert merged.clean
    assert lines(merged.data.decode()) in (lines(base + theirs + ours), lines(base + ours + theirs))


@pytest.mark.parametrize("earlier", ["01", "09"])
@pytest.mark.parametrize(
    "form",
    [
        "\n- Date: 2026-03-{}\n- Choice: {}\n- Why: {}\n",
        "\n---\n\nDate: 2026-03-{}\n\nChoice: {}\n\nWhy: {}\n",
        "\nDate: 2026-03-{}\n\nChoice: {}\n\nWhy: {}\n\n---\n",
    ],
)
def test_records_of_one_day_stay_whole_and_apart(form, earlier):
    base = "# Choices\n" + form.format(earlier, "Use cron", "Simple")
    ours = form.format("09", "Queue the mail", "The relay is slow")
    theirs = form.format("09", "Drop the fax line", "Nobody calls it")

    merged = merge(base, base + ours, base + theirs)

    assert (merged.data.decode(), merged.clean) == (base + ours + theirs, True)
    assert merge(base, base + ours + theirs, base + ours).data.decode() == base + ours + theirs


def test_a_paragraph_added_after_a_disputed_one_is_kept():
    text = "The barge draws {} feet when it is laden.\n{}".format
    merged = merge(text(3, ""), text(4, "\nOil the oars.\n"), text(5, ""), prefer="theirs")
    assert merged.data.decode() == text(5, "\nOil the oars.\n")


def test_a_reason_is_not_given_to_the_record_that_replaced_its_own():
    form = RECORDS["headings"].format
    first, second = form("2026-03-01", "Use cron", "Simple"), form("2026-03-02", "Use S3", "Cheap")
    third = form("2026-03-03", "Drop the fax line", "Cheap")

    assert not merge(first + second, first + third, first + second + "* Durable\n").clean
