import pytest

from memgit.store.config import Config
from tests.stores import (
    CLAUDE,
    CLAUDE_INDEX,
    VAULT_INDEX,
    aeon_store,
    claude_note,
    claude_row,
    claude_store,
    findings_in,
    fixed,
    vault_note,
    vault_row,
    vault_store,
)

TIDES = {f"{CLAUDE}/tides.md": claude_note("tides")}


def test_an_orphan_and_a_dead_row_are_both_reported_and_nothing_is_deleted():
    files = {CLAUDE_INDEX: claude_row("buoys"), **TIDES}
    assert [(f.rule, f.severity, bool(f.fix)) for f in findings_in(files)] == [
        ("index-dead-link", "error", False),
        ("index-orphan", "warning", True),
    ]
    assert fixed(files) == {CLAUDE_INDEX: claude_row("buoys") + claude_row("tides")}


@pytest.mark.parametrize(
    ("row", "added"),
    [
        ("* [Buoys](./buoys.md) - Red\n", "* [Tides](./tides.md) - All about tides\n"),
        ("1. [buoys.md](buoys.md): Red\n", "2. [tides.md](tides.md): All about tides\n"),
        ("• [Buoys](buoys.md) — Red\r\n", "• [Tides](tides.md) — All about tides\r\n"),
        ("\ufeff- [Buoys](buoys.md) — Red", "\n- [Tides](tides.md) — All about tides"),
        ("- [[buoys]] — Red\n", "- [[tides]] — All about tides\n"),
        (
            "- **Buoys** — red to port. See [`buoys.md`](./buoys.md).\n",
            "- **Tides** — All about tides. See [`tides.md`](./tides.md).\n",
        ),
        (
            "Notes\n\nFile | Summary\n--|--\n[buoys](buoys.md) | Red\n",
            "[tides](tides.md) | All about tides\n",
        ),
    ],
)
def test_a_new_row_takes_the_indexs_style(row, added):
    assert fixed({**claude_store("buoys"), CLAUDE_INDEX: row, **TIDES}) == {
        CLAUDE_INDEX: row + added
    }


def test_a_new_row_goes_with_its_kind():
    index = f"## Project\n\n{claude_row('buoys')}\n## User\n\n## Upkeep\n\nBy hand.\n"
    files = {**claude_store("buoys"), CLAUDE_INDEX: index, **TIDES}
    files[f"{CLAUDE}/units.md"] = claude_note("units", kind="user")
    assert fixed(files)[CLAUDE_INDEX] == (
        f"## Project\n\n{claude_row('buoys')}{claude_row('tides')}\n"
        f"## User\n\n{claude_row('units')}\n## Upkeep\n\nBy hand.\n"
    )


def test_a_description_stays_text_in_a_row():
    note = vault_note("buoys").replace("About buoys.", "Use a | b, not <!-- [[c]] or [d](e.md).")
    index = fixed({**vault_store("tides"), "05-agent/memory/buoys.md": note})[VAULT_INDEX]
    assert index.endswith("| active | Use a \\| b, not \\<!-- c or d. |\n")


@pytest.mark.parametrize(
    "files",
    [
        {
            CLAUDE_INDEX: "- [More](more.md)\n",
            f"{CLAUDE}/more.md": f"# More\n\n{claude_row('tide-1')}",
        },
        {CLAUDE_INDEX: "Older work is in `tide-*`.\n"},
        {CLAUDE_INDEX: "- Done: tide-1\n"},
        {
            CLAUDE_INDEX: claude_row("tide-1"),
            f"{CLAUDE}/README.md": "x",
            f"{CLAUDE}/archive/a.md": "x",
        },
        {CLAUDE_INDEX: claude_row("tide-1") + "- [Guide](../../docs/guide.md) — outside\n"},
        {CLAUDE_INDEX: claude_row("tide-1") + "```\n- [Example](example.md)\n```\n"},
    ],
)
def test_what_is_no_orphan_and_no_dead_row(files):
    assert findings_in({**files, f"{CLAUDE}/tide-1.md": claude_note("tide-1")}) == []


def test_accents_match_in_either_unicode_form():
    files = {CLAUDE_INDEX: claude_row("mar\u00e9e"), f"{CLAUDE}/mare\u0301e.md": claude_note("x")}
    assert findings_in(files) == []


def test_a_counter_fix_changes_only_its_digits():
    files = vault_store("a", "b", "c", "d", "e")
    right = files[VAULT_INDEX].replace("total_active: 5", "total_active:   '5'  # by hand")
    files[VAULT_INDEX] = right.replace("'5'", "'9'")
    (finding,) = findings_in(files)
    assert "says 9, but the files give 5" in finding.message
    assert fixed(files) == {VAULT_INDEX: right}


def test_the_scoreboard_is_recounted():
    always = claude_note("tides").replace("type:", "relevance: always\ntype:")
    board = "<!-- BUDGET: memories={} always-on={} always-bytes={} last-audit=2026-01-02 -->\n"
    rows = claude_row("tides") + claude_row("buoys")
    files = {
        **claude_store("tides", "buoys"),
        CLAUDE_INDEX: board.format(7, 0, 0) + rows,
        f"{CLAUDE}/tides.md": always,
        f"{CLAUDE}/sessions/2026-03-01-x.md": "# A recap\n",
    }
    assert fixed(files) == {CLAUDE_INDEX: board.format(2, 1, len(always)) + rows}


def test_the_file_wins_over_its_row():
    files = vault_store("tides", "buoys", "docks")
    files["05-agent/memory/tides.md"] = vault_note("tides", "needs-review")
    files["05-agent/memory/buoys.md"] = vault_note("buoys", "deprecated")
    files[VAULT_INDEX] += f"\n{vault_row('docks')}"
    index = fixed(files)[VAULT_INDEX]
    assert index.rstrip().endswith(
        f"|\n{vault_row('tides', 'needs-review')}{vault_row('docks')}".rstrip()
    )
    assert "total_active: 1\ntotal_needs_review: 1" in index
    assert "buoys" not in index


def test_a_second_row_with_words_of_its_own_is_not_dropped():
    files = claude_store("tides")
    files[CLAUDE_INDEX] += "- [Tides](tides.md) — Springs follow the full moon\n"
    assert [(f.rule, f.fix) for f in findings_in(files)] == [("index-drift", None)]


def test_issues_are_listed_by_id_under_their_status():
    issue = "---\nid: ISS-00{}\ntitle: Gauge {}\nstatus: {}\nseverity: low\n---\n"
    table = "| ID | Title | Severity |\n|--|--|--|\n"
    index = (
        f"## Open\n\n{table}| ISS-001 | x | low |\n| ISS-009 | x | low |\n\n## Resolved\n\n{table}"
    )
    files = {**aeon_store(), "memory/issues/INDEX.md": index}
    for number in (1, 2):
        files[f"memory/issues/ISS-00{number}.md"] = issue.format(number, number, "resolved")
    assert [f.rule for f in findings_in(files)] == [
        "index-drift",
        "index-dead-link",
        "index-orphan",
    ]
    assert fixed(files) == {"memory/issues/INDEX.md": f"{index}| ISS-002 | Gauge 2 | low |\n"}


def test_topics_get_an_index_where_there_is_none():
    topics = {f"memory/topics/{name}.md": f"# {name}\n\nAll {name}.\n" for name in ("a", "b")}
    assert fixed({**aeon_store(), **topics}) == {
        "memory/topics/index.md": "# Reference\n\n- [a](a.md) - All a.\n- [b](b.md) - All b.\n"
    }


@pytest.mark.parametrize(
    ("text", "dead"),
    [
        ("[[Tide Times]] [[tide_times]] [[project_tides#Spring|x]] [[tides]]", 0),
        ('Try grep [[:space:]], [[ -n "$x" ]], [[1, 2]] or `[[gone]]`.', 0),
        ("[site](https://example.invalid/a.md) [top](#top) [home](~/a.md)", 0),
        ("[[gone]] and [gone](gone.md)", 2),
    ],
)
def test_dead_links(text, dead):
    files = {
        **claude_store("project_tides", "buoys"),
        f"{CLAUDE}/project_tides.md": claude_note("Tide Times"),
        f"{CLAUDE}/buoys.md": claude_note("buoys", body=text),
    }
    found = findings_in(files, config=Config(rules={"link-dead": "warning"}))
    assert [finding.rule for finding in found] == ["link-dead"] * dead


@pytest.mark.parametrize(
    ("columns", "row", "added"),
    [
        ("Memory | File", "Buoys | [b](buoys.md)", "Tides | [tides](tides.md)"),
        ("File | Note", "[b](buoys.md) | Red", "[tides](tides.md) | All about tides"),
    ],
)
def test_of_two_columns_that_could_name_the_file_only_one_does(columns, row, added):
    index = f"| {columns} |\n|---|---|\n| {row} |\n"
    files = {CLAUDE_INDEX: index, f"{CLAUDE}/buoys.md": claude_note("buoys"), **TIDES}
    assert fixed(files) == {CLAUDE_INDEX: f"{index}| {added} |\n"}
