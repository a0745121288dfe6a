from datetime import date

import pytest
import yaml
from hypothesis import given, strategies as st

from memgit.store.document import Document
from memgit.store.edits import Edit, apply_edits
from memgit.store.frontmatter import Frontmatter

CLEAN = """\
# Harbour

## Lessons
- Moor on the lee side,
  never to windward.
- Log the tide.

## Berths
| Berth | Depth |
|---|---|
| North | 4 m |
| South | 6 m |
"""


def shape(text):
    return [(e.kind, e.text, e.section.title) for e in Document("a.md", text.encode()).entries]


def edited(data, *edits):
    return apply_edits({"a.md": data}, edits)["a.md"].decode()


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.rstrip(),
        CLEAN.replace("\n- ", "\n* "),
        CLEAN.replace("\n- ", "\n• "),
        CLEAN.replace("\n- ", "\n1) "),
        CLEAN.replace("\n- Log", "\n\n- Log"),
        CLEAN.replace("\n| ", "\n").replace(" |\n", "\n"),
        CLEAN.replace("| South", "\n| South"),
        CLEAN.replace("| South", "| | |\n| South"),
        CLEAN.replace("## Lessons", "Lessons\n---"),
        CLEAN.replace("## Lessons", "## Lessons ##"),
        f"---\ntype: Index\n---\n{CLEAN}",
    ],
)
def test_a_file_reads_the_same_however_it_is_typed(text):
    assert shape(text) == shape(CLEAN)


def test_sections_are_found_whatever_their_case_and_emoji():
    assert (
        Document("a.md", "## 📚 LESSONS learned:\n".encode()).section("Lessons Learned").line == 1
    )


def test_a_new_row_keeps_the_tables_padding_and_its_text_in_one_cell():
    data = b"| Berth   | Depth |\r\n|---------|-------|\r\n"
    document = Document("a.md", data)
    edit = document.add_rows(document.tables[0], [["a|b", "4\nm"]])
    assert edited(data, edit) == data.decode() + "| a\\|b    | 4 m   |\r\n"


def test_overlapping_edits_are_never_applied():
    with pytest.raises(ValueError, match="overlapping"):
        edited(b"abcdef", Edit("a.md", 0, 3, b""), Edit("a.md", 2, 4, b""))


PIECES = [
    "- ",
    "# ",
    "|",
    "---",
    "\n",
    "\r\n",
    "\n\n",
    "> ",
    "```",
    "é",
    " a",
    "[[b]]",
    "1. ",
    "  ",
]


@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_entries_are_whole_lines_in_order(text):
    document, position = Document("a.md", text.encode()), 0
    for entry in document.entries:
        assert position <= entry.start <= entry.end
        assert document.data[entry.start : entry.end].decode() == entry.raw
        assert document.line_at(entry.start) == entry.line
        position = entry.end


SETTINGS = [
    "# Ours\nname: é  # why\nstats:\n  # none yet\nlast: 1\n",
    "stats:\r\n  runs: 2\r\nname: 'x'\r\nlast: 1",
    "\ufeffname:\n  - a\n  - b\nstats: {runs: 2}\nlast: 1\n",
    "name: |\n  long\n  text\nlast: 1\nstats: null\n",
    "name:\nlast: 1\n",
]
VALUES = (
    st.text(max_size=12) | st.lists(st.text(max_size=6), max_size=3) | st.just(date(2026, 1, 2))
)


@given(st.sampled_from(SETTINGS), st.sampled_from(["name", "fresh", "stats.last"]), VALUES)
def test_setting_a_key_changes_that_key_alone(text, key, value):
    data = text.encode()
    result = edited(data, Frontmatter("a.md", data, whole=True).set(key, value))
    expected, loaded = yaml.safe_load(text), yaml.safe_load(result)
    parent, _, name = key.rpartition(".")
    written = (loaded[parent] if parent else loaded).pop(name)
    assert str(written) == str(value)
    expected.pop(key, None)
    assert {k: v for k, v in loaded.items() if v} == {k: v for k, v in expected.items() if v}
    assert all(
        comment in result for comment in ("# Ours", "# why", "# none yet") if comment in text
    )
