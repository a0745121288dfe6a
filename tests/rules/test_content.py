import pytest

from memgit.store.config import Config, Override
from tests.stores import (
    CLAUDE,
    CLAUDE_INDEX,
    VAULT_INDEX,
    aeon_store,
    claude_note,
    claude_store,
    findings_in,
    fixed,
    vault_note,
    vault_store,
)

NOTE = f"{CLAUDE}/tides.md"
TOKEN = "ghp_" + "a1B2c3D4e5F6g7H8i9J0" + "k1L2m3N4o5P6q7R8"
MARKERS = "<" * 7 + " ours\nnoon\n" + "=" * 7 + "\ndusk\n" + ">" * 7 + " theirs"


def saying(body):
    return {**claude_store("tides"), NOTE: claude_note("tides", body=body)}


def graded(files, config=None):
    return [(f.rule, f.severity, f.line) for f in findings_in(files, config=config)]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (MARKERS, [("conflict-marker", "error", 7)]),
        (f"```\n{MARKERS}\n```", []),
        ("Tides\n=======", []),
        (f"```\nexport T={TOKEN}\n```", [("secret", "error", 8)]),
        ("Plain.\nHigh\u202e water", [("hidden-text", "error", 8)]),
        ("👩‍🔬 می‌خواهم", []),
        ("## Spring\n\n## 🌊 spring:", [("duplicate", "warning", 9)]),
        ("## A\n### Why\n## B\n### Why", []),
        ("> " * 200 + "deep", [("unreadable", "error", 7)]),
    ],
)
def test_text(body, expected):
    assert graded(saying(body)) == expected


@pytest.mark.parametrize(
    ("verified", "expected"),
    [
        ("2026-03-21", []),
        ("March 2, 2026", []),
        ("17/03/2026", []),
        ("2026-03-02T05:07:35.194Z", []),
        ("YYYY-MM-DD", []),
        ("2026-02-30", [("date-invalid", "error", 6)]),
        ("2026-03-22", [("date-invalid", "warning", 6)]),
        ("03/02/2026", [("date-invalid", "warning", 6)]),
        ("2025-12-20", []),
        ("19 Dec 2025", [("stale", "warning", 6)]),
    ],
)
def test_dates(verified, expected):
    note = vault_note("tides", verified=verified)
    assert graded({**vault_store("tides"), "05-agent/memory/tides.md": note}) == expected


def test_an_old_session_is_stale_until_it_is_recapped():
    log = "07-logs/session/2026/01/2026-01-04-session-01.md"
    assert graded({**vault_store(), log: "---\ndate: 2026-01-04\n---\n"}) == [
        ("stale", "warning", 1)
    ]
    assert graded({**vault_store(), log: "---\nrecapped: 2026-01-09\n---\n"}) == []


def test_file_names():
    assert graded({**aeon_store(), "memory/logs/monday.md": ""}) == [("filename", "warning", 1)]
    assert graded({**aeon_store(), "memory/logs/2026-02-31.md": ""}) == [
        ("date-invalid", "error", 1)
    ]
    assert graded(vault_store("Tide_Times")) == [("filename", "warning", 1)]
    assert graded(vault_store("潮汐-tables-02")) == []


def facts(count, width=0):
    return "".join(f"- Harbour {n:03}".ljust(width - 1, ".") + "\n" for n in range(1, count + 1))


def test_the_first_line_that_is_never_loaded_is_named():
    assert graded({CLAUDE_INDEX: facts(200)}) == []
    assert findings_in({CLAUDE_INDEX: facts(201)}, "over-budget")[0].line == 201


def test_every_entry_past_the_byte_limit_is_listed():
    (finding,) = findings_in({CLAUDE_INDEX: facts(120, 250)}, "over-budget")
    assert (finding.severity, finding.line) == ("error", 101)
    assert [line[:3] for line in finding.message.split("\n")[1:]] == list(map(str, range(101, 121)))


def test_targets_only_warn():
    behaviours = {**vault_store(), "05-agent/MEMORY.md": f"## Critical behaviors\n{facts(16)}"}
    always = claude_store(*(f"n{n}" for n in range(21)))
    always = {
        path: text.replace("type:", "relevance: always\ntype:") for path, text in always.items()
    }
    for files in (aeon_store(facts(50)), behaviours, always):
        assert [finding.severity for finding in findings_in(files, "over-budget")] == ["warning"]


def superseding(**fields):
    notes = {f"05-agent/memory/{name}.md": vault_note(name, extra=f) for name, f in fields.items()}
    return {**vault_store(*fields), **notes}


def test_a_one_sided_supersession_is_completed_and_leaves_the_index():
    changed = fixed(superseding(new="supersedes: old.md\n", old=""))
    retired = vault_note("old", "deprecated", extra="superseded_by: new.md\n")
    assert changed["05-agent/memory/old.md"] == retired
    assert "[[memory/old]]" not in changed[VAULT_INDEX]


@pytest.mark.parametrize(
    ("fields", "problem"),
    [
        ({"a": "supersedes: gone.md\n"}, "does not exist"),
        ({"a": "supersedes: b.md\n", "b": "supersedes: a.md\n"}, "loop"),
    ],
)
def test_broken_chains(fields, problem):
    finding = findings_in(superseding(**fields), "supersession")[0]
    assert problem in finding.message
    assert not finding.fix


@pytest.mark.parametrize(
    ("body", "lines"),
    [
        ("- [[a]] <!-- memgit-ignore: link-dead -->\n- [[b]]", [8]),
        ("Intro.\n\n<!-- memgit-ignore: stale, link-dead -->\n- [[a]]\n- [[b]]", [11]),
        ("<!-- memgit-ignore: link-dead -->\n\n- [[a]]\n- [[b]]", []),
        ("- [[a]] <!-- memgit-ignore: stale -->", [7]),
        ("- [[a]] `<!-- memgit-ignore: link-dead -->`", [7]),
    ],
)
def test_ignore_comments(body, lines):
    found = findings_in(saying(body), "link-dead", config=Config(rules={"link-dead": "warning"}))
    assert [finding.line for finding in found] == lines


def test_rules_are_graded_by_path():
    files = saying("[[gone]]")
    assert graded(files, Config(rules={"link-dead": "error"})) == [("link-dead", "error", 7)]
    only_here = (Override(("**/tides.md",), {"link-dead": "warning"}),)
    assert graded(files, Config(rules={"link-dead": "off"}, overrides=only_here)) == [
        ("link-dead", "warning", 7)
    ]
    assert graded(files, Config(overrides=(Override((CLAUDE,), {"link-dead": "off"}),))) == []
