"""Each side adds a whole record at one place, and the result holds both as they were written."""

import pytest

from memgit.merge.preference import merge_as_asked
from tests.merge.test_context import HUNK, PATH, merge, take

FORMS = {
    "own heading": "## {what}\n\n{why}.\n",
    "dated heading": "## {day} {what}\n- {why}\n",
    "one heading": "### Choice\n[{day}] {what}\n\n**Why:**\n{why}.\n",
    "timed headings": "## Choice\n\n* [{day} 10:00:00] {what}\n\n## Why\n\n* {why}\n",
    "headings that open alike": "## Choice\n\n* Agreed\n* {what}\n\n## Why\n\n* {why}\n",
    "headings of one day": "## Day\n\nMonday\n\n## Choice\n\n{what}\n\n## Why\n\n{why}\n",
    "one heading that opens alike": "### Choice\n- Agreed\n- {what}\n- {why}\n",
    "bold title": "**{what}**\n- {why}\n",
    "labels": "Date: {day}\n\nChoice: {what}\n\nWhy: {why}\n",
    "timed line": "[{day} 10:00:00] - {what}\n{why}\n",
}
DIVIDED = {"opened": "\n---\n\n{}", "closed": "\n{}\n***\n"}
TEXTS = (
    ("01", "Use cron", "It is simple"),
    ("02", "Rent a shed", "Ropes rot outside"),
    ("09", "Queue the mail", "The relay is slow"),
    ("08", "Drop the fax line", "Nobody calls it"),
)


def records(form):
    return [form.format(day=f"2026-03-{day}", what=what, why=why) for day, what, why in TEXTS]


def assert_both_stay(form, file):
    first, second, ours, theirs = records(form)
    text = ("# Choices\n\n- Kept by {by}\n" + file).format
    old = first + second

    merged = merge(
        text(by="us", old=old, new=""),
        text(by="us all", old=old, new=ours),
        text(by="us", old=old, new=theirs),
    )

    either = [text(by="us all", old=old, new=new) for new in (ours + theirs, theirs + ours)]
    assert merged.data.decode() in either


@pytest.mark.parametrize("file", ["{old}{new}", "{new}{old}"])
@pytest.mark.parametrize("divided", ["\n{}", *DIVIDED.values()], ids=["bare", *DIVIDED])
@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_each_record_stays_whole_with_its_own_divider(form, divided, file):
    assert_both_stay(divided.format(form), file)


@pytest.mark.parametrize("divided", DIVIDED.values(), ids=DIVIDED)
@pytest.mark.parametrize("form", ["- {what}\n- {why}\n", "{what}.\n\n{why}.\n"])
def test_dividers_make_records_of_plain_text(form, divided):
    assert_both_stay(divided.format(form), "{old}{new}")


def test_a_divider_follows_its_section_into_date_order():
    first, second, fourth, third = records("\n---\n\n" + FORMS["dated heading"])
    merged = merge(first, first + second + fourth, first + third)
    assert merged.data.decode() == first + second + third + fourth


@pytest.mark.parametrize("form", ["## {what}\n- {why}\n", "- {what}\n- {why}\n"])
def test_a_record_that_both_sides_have_stays_once(form):
    first, second, third, _ = records("\n---\n\n" + form)
    longer = first + second + "- More\n" + third
    assert merge(first, first + second, longer).data.decode() == longer


def test_a_divider_makes_no_heading_of_the_other_sides_paragraph():
    base, section, paragraph = "## Deck\n```\nswab\n```\n", "---\n## Hold\n- a\n", "\nDaily.\n"
    merged = merge(base, base + section, base + paragraph)
    assert merged.data.decode() == f"{base}{paragraph}\n{section}"


def test_records_in_doubt_are_one_hunk_with_each_of_them_whole():
    text = "## Steps\n{}\n## Duties\n{}\n## Choice\n- Row\n\n## Why\n- No wind\n{}".format
    record = "\n## Choice\n- {}\n\n## Why\n- {}\n".format
    steps, duties = "1. Moor\n2. Load\n", "1. Cook\n2. Swab\n"
    our_record, their_record = (
        record("Buy mops", "Duty 2 is slow"),
        record("Hire", "Step 2 is hard"),
    )
    ours = text("1. Load\n", duties, our_record)
    theirs = text(steps, "1. Swab\n", their_record)

    merged = merge(text(steps, duties, ""), ours, theirs)

    result = merged.data.decode()
    assert HUNK.findall(result)[-1] == (our_record[1:], their_record[1:])
    assert (take("ours", result), take("theirs", result)) == (ours, theirs)
    assert not merged.both_added


@pytest.mark.parametrize(
    ("ours", "theirs", "both_added"),
    [
        ("Moor.\n\nCoil ropes.\n", "Moor.\n\nOil oars.\n", True),
        ("Moor.\nCoil ropes.\n", "Moor.\nOil oars.\n", True),
        ("Moor.\n\nCoil ropes.\n\nWhy: trips.\n", "Moor.\n\nOil oars.\n\nWhy: rot.\n", True),
        ("Moor bow first.\n", "Moor stern first.\n", False),
    ],
)
def test_two_additions_are_not_called_a_disagreement(
    ours, theirs, both_added, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    merged, said = merge_as_asked(b"Moor.\n", ours.encode(), theirs.encode(), PATH)

    assert not (merged.clean or merged.advice)
    assert ("Keeping both is likely right" in said) == both_added != ("disagree" in said)


def test_paragraphs_that_dividers_set_apart_are_never_run_together():
    def page(*texts):
        return "# Notes\n" + "".join(f"\n{text}.\n\n---\n" for text in texts)

    slip, shed, quay, hose = (
        "The slip is for trials",
        "The shed is gone",
        "Boats moor here",
        "Hose it",
    )
    merged = merge(page(slip, shed), page(hose, slip), page(slip, shed, quay))
    assert (merged.clean, merged.data.decode()) == (True, page(hose, slip, quay))
