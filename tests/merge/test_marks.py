"""A tool's mark on a heading is neither doubled, nor brought back, nor a cause of conflict."""

import pytest

from tests.merge.test_context import merge

START, END = "<!-- tides:start -->\n", "<!-- tides:end -->\n"
DOCK, TIDES, HULLS = (
    "## Dock\n- Coil ropes\n",
    "## Tides\n- Read the table\n",
    "## Hulls\n- Scrub\n",
)
FUEL = "## Fuel\n- Fill up early\n\n"
BASE = f"# Harbour\n\n{DOCK}\n{START}{TIDES}\n{END}{HULLS}"
EDITS = {
    "a mark goes, and so does the section above": ((END, ""), (TIDES + "\n", "")),
    "a mark goes, and a line is added below it": ((START, ""), (START, START + "\n")),
}


@pytest.mark.parametrize(("ours", "theirs"), EDITS.values(), ids=EDITS)
def test_each_mark_is_as_the_sides_left_it(ours, theirs):
    sides = BASE.replace(*ours), BASE.replace(*theirs)
    merged = merge(BASE, *sides)
    for mark in (START, END) if merged.clean else ():
        assert merged.data.decode().count(mark) == min(side.count(mark) for side in sides)


def test_an_entry_and_a_section_on_either_side_of_a_closing_mark_both_land():
    ours, theirs = BASE.replace(END, f"- Mind the moon\n{END}"), BASE.replace(END, END + FUEL)
    merged = merge(BASE, ours, theirs)
    assert merged.clean
    assert merged.data.decode() == ours.replace(END, END + FUEL)


def test_a_new_block_keeps_its_mark_beside_another_new_section():
    base, block = f"# Harbour\n\n{DOCK}", f"\n{START}{TIDES}{END}"
    merged = merge(base, base + block, f"{base}\n{HULLS}")
    assert merged.clean
    assert block in merged.data.decode()
