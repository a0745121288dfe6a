import pytest
import yaml

from tests.stores import (
    CLAUDE,
    claude_note,
    claude_store,
    findings_in,
    fixed,
    vault_note,
    vault_store,
)

NOTE = f"{CLAUDE}/tides.md"
MEMORY = "05-agent/memory/tides.md"


def with_note(text):
    return {**claude_store("tides"), NOTE: text}


@pytest.mark.parametrize(
    ("typed", "rule"),
    [
        ("Tides: spring and neap", "frontmatter-invalid"),
        ("`tide` prints the next high water", "frontmatter-invalid"),
        ("[draft] tide tables", "frontmatter-invalid"),
        ('"Slack" water: it\'s C:\\calm', "frontmatter-invalid"),
        ("潮汐: 大潮 #3", "frontmatter-invalid"),
        ("Ticket #31 moved the gauge", "frontmatter-cut"),
        ("#31 moved the gauge", "frontmatter-cut"),
        ("Lines after # are skipped", "frontmatter-cut"),
        ("no", "frontmatter-cut"),
        ("2.10", "frontmatter-cut"),
        ("2026-01-09", "frontmatter-cut"),
    ],
)
@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
def test_a_value_that_needs_quotes_gets_them_and_nothing_else(typed, rule, saved):
    files = with_note(saved(claude_note("tides", typed)))
    assert [(finding.rule, finding.line) for finding in findings_in(files)] == [(rule, 3)]
    old, new = files[NOTE].split("\n"), fixed(files)[NOTE].split("\n")
    assert yaml.safe_load(new.pop(2)) == {"description": typed}
    assert new == old[:2] + old[3:]


def test_messages_give_the_column_and_what_loads():
    assert findings_in(with_note(claude_note("tides", "Tides: neap")))[0].column == 19
    assert (
        'loads as "Ticket"' in findings_in(with_note(claude_note("tides", "Ticket #3")))[0].message
    )


@pytest.mark.parametrize(
    "text",
    [
        claude_note("tides", "Tide tables  # revise in May"),
        claude_note("tides", kind="project # for now"),
        claude_note("tides", '"Ticket #31: moved"'),
        claude_note("tides", ">\n  Ticket #31: moved"),
        "---\nName: tides\ndescription: x\nmetadata: \n  type: user\n---\n",
    ],
)
def test_comments_quotes_and_nesting_are_fine(text):
    assert findings_in(with_note(text)) == []


@pytest.mark.parametrize(
    ("block", "problem"),
    [
        ("name: a\nname: b\n---\n", "appears twice"),
        ("name: a\n\nBody.\n", "never closed"),
        ("- a\n- b\n---\n", "not a set of"),
        ("name: [a, b\n---\n", "does not load"),
        ('name: "a\ntype: user\n---\n', "column 7: this quotation mark is never closed"),
        ("name: &a [x]\ntype: *a\n---\n", "aliases are not allowed"),
        pytest.param(f"name: {'[' * 21}{']' * 21}\n---\n", "limit of 20", id="deep"),
        pytest.param(f"name: {'[' * 5000}{']' * 5000}\n---\n", "nesting", id="very deep"),
        ("name: a\x07\n---\n", "control characters"),
    ],
)
def test_blocks_that_only_a_person_can_mend(block, problem):
    (finding,) = findings_in(with_note(f"---\n{block}"), "frontmatter-invalid")
    assert problem in finding.message
    assert not finding.fix


@pytest.mark.parametrize(
    ("old", "new", "severity", "message"),
    [
        ("status: active\n", "", "error", "`status` is missing"),
        ("conf: high", "conf: hihg", "error", "nearest is `high`"),
        ("type: dev", "type: devv", "warning", "nearest is `dev`"),
        ("topics: [tides]", "topics: tides", "error", "must be a list"),
    ],
)
def test_fields(old, new, severity, message):
    files = {**vault_store("tides"), MEMORY: vault_note("tides").replace(old, new)}
    (finding,) = findings_in(files, "frontmatter-field")
    assert finding.severity == severity
    assert message in finding.message


def test_letter_case_is_fixed():
    files = {**vault_store("tides"), MEMORY: vault_note("tides", "Active")}
    assert fixed(files) == {MEMORY: vault_note("tides")}


def test_a_missing_block_warns_only_where_the_store_uses_them():
    bare = {f"{CLAUDE}/{name}.md": f"# {name}\n" for name in ("tides", "buoys")}
    assert findings_in({**claude_store("tides", "buoys"), **bare}) == []
    files = {**claude_store("tides", "buoys", "docks"), NOTE: "# Tides\n"}
    assert [(f.rule, f.severity) for f in findings_in(files)] == [("frontmatter-field", "warning")]


def test_an_older_vaults_dated_notes_need_no_fields():
    files = {
        "05-agent/INDEX.md": "- [[2025-11-02-tides]]\n",
        "05-agent/memory/2025-11-02-tides.md": "---\ntags: [agent-memory]\nsource: /learn\n---\n",
    }
    assert findings_in(files) == []


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("'the gauge isn't level'", "the gauge isn't level"),
        ("'it's Ann's: don't move it'", "it's Ann's: don't move it"),
        ("'ebb' isn't 'flood'", None),
        ("'ebb'or'flood'", None),
        ("'大潮'和'小潮'", None),
        ("'90s charts of the pilots' guild'", None),
    ],
)
def test_outer_quotes_go_only_where_an_apostrophe_surely_broke_them(typed, meant):
    text = fixed(with_note(claude_note("tides", typed)))[NOTE]
    assert yaml.safe_load(text.split("---")[1])["description"] == (meant or typed)
