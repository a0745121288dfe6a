"""Files as people type them, and what the fuzzers found."""

from datetime import date

import pytest

from memgit.store.config import Config, PinnedStore, read_config
from memgit.store.document import Document
from memgit.store.limits import UnreadableError
from memgit.store.yamltree import YamlError, read_yaml
from memgit.text.dates import AmbiguousDateError, parse_date
from tests.fuzz import harnesses
from tests.stores import CLAUDE, claude_note, claude_store, findings_in, fixed


def read(text):
    return Document("note.md", text.encode())


@pytest.mark.parametrize(
    "heading", ["##Leçons", "##\u00a0Leçons", "## Lec\u0327ons", "## ℹ️ Leçons:"]
)
@pytest.mark.parametrize("bullet", ["-\u00a0", "•\u00a0", "1.\u3000"])
def test_headings_and_bullets(heading, bullet):
    section = read(f"# Title\n#tag\n{heading}\n{bullet}One\n{bullet}Two\n").section("Leçons")
    assert section.titles[0] == "Title"
    assert [(entry.kind, entry.text) for entry in section.entries] == [
        ("item", "One"),
        ("item", "Two"),
    ]


def test_a_table_whose_rule_lacks_a_column():
    (table,) = read(
        "| File | Type | Note |\n|---|---|\n| [[a]] | dev | x |\n| b | c | d |\n"
    ).tables
    assert [row.cell("note").text for row in table.rows] == ["x", "d"]
    assert [[link.target for link in row.links] for row in table.rows] == [["a"], []]


def test_a_progress_bar_with_bare_carriage_returns_is_one_entry():
    assert [entry.line for entry in read("- 10%\r- 90%\n- Done\n").entries] == [1, 2]


def test_a_blank_line_above_frontmatter_is_named():
    front = read("\n---\nname: a\n---\n").frontmatter
    assert (front.get("name"), front.line(front.node("name"))) == ("a", 3)
    assert "first line" in front.faults[0].problem
    assert not read("\n---\n\nText\n\n---\n").frontmatter.faults


@pytest.mark.parametrize(
    "text", ["2026-Mar-04", "2026‑03‑04", "4th of March 2026", "04/Mar/2026", "2026년 3월 4일"]
)
def test_date_spellings(text):
    assert parse_date(text) == date(2026, 3, 4)


@pytest.mark.parametrize("text", ["17/03/26", "17-Mar-26"])
def test_a_two_digit_year_is_ambiguous(text):
    with pytest.raises(AmbiguousDateError, match=text):
        parse_date(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("rules:\n\tstale: off\n", "a tab"),
        ("ignore: *.bak\n", "needs quotes"),
        ("a:\u00a01\nb: 2\n", "no-break space"),
    ],
)
def test_common_yaml_slips_are_named(text, cause):
    with pytest.raises(YamlError, match=cause):
        read_yaml(text)


@pytest.mark.parametrize(("piece", "cause"), [("- a\n", "lines"), ("|a|b|c|", "marks")])
def test_very_dense_markdown_is_refused_unparsed(piece, cause):
    with pytest.raises(UnreadableError, match=f"note.md:1: .* {cause}"):
        read(piece * 300_000)


def test_config_with_windows_paths_and_an_emptied_value():
    text = "stores:\n- {path: docs\\memory, layout: aeon}\nignore: old\\drafts\nflush:\n  days:\n"
    config = read_config(text.encode(), (), ["aeon"])
    assert config == Config(stores=(PinnedStore("docs/memory", "aeon"),), ignore=("old/drafts",))


def test_a_file_name_that_is_not_utf8_is_reported_and_gets_no_row():
    files = {**claude_store("tides"), f"{CLAUDE}/caf\udce9.md": claude_note("cafe")}
    assert "Rename it" in findings_in(files, "unreadable")[0].message
    assert fixed(files) == {}


FOUND = [
    (harnesses.document, "```"),
    (harnesses.document, "<!--"),
    (harnesses.document, "---\r\ne\n```\n---\r"),
    (harnesses.document, "|\n|-\n|\n\f\n|"),
    (harnesses.document, "|\n|-\n\f\n "),
    (harnesses.splicer, "~"),
    (harnesses.splicer, "!\n a:"),
    (harnesses.splicer, "{}\n@@\na, b"),
    (harnesses.splicer, "metadata: {status: x}\n@@\na, b"),
    (harnesses.abridged, "|a|b|\n|-|-|\n@@|e |\n|----|\n@\n"),
]


@pytest.mark.parametrize(
    ("harness", "text"),
    [*FOUND, *((harness, seed) for harness, seeds in harnesses.SEEDS.items() for seed in seeds)],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_what_the_fuzzers_start_from_and_found(harness, text):
    harness(text.encode())
