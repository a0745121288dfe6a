"""What is true of a store, but gives its owner nothing to do."""

import json

import pytest

from memgit import Memory
from memgit.rules import text as text_rules
from tests.stores import CLAUDE, claude_note, claude_row, claude_store, findings_in

INDEX = f"{CLAUDE}/MEMORY.md"
NOTE = f"{CLAUDE}/tides.md"
STOCK = "skipper" + "pass123"
CHOSEN = "Kq7!" + "vessel92x"


def told(repo, rule):
    found = json.loads(repo.memgit("check", "--format", "json", code=None).stdout)["findings"]
    return [finding for finding in found if finding["rule"] == rule]


def saying(text):
    return {**claude_store("tides"), NOTE: claude_note("tides", body=text)}


@pytest.mark.parametrize(
    ("value", "holder", "code"),
    [
        (STOCK, "scripts/seed.py", 0),
        (STOCK, "docs/setup.md", 1),
        (STOCK, ".env", 1),
        (CHOSEN, "scripts/seed.py", 1),
    ],
)
def test_a_stock_password_that_the_code_spells_out_is_a_fixture(repo, value, holder, code):
    repo.adopt(claude_store("tides"))
    files = {**saying(f"The skipper's password is `{value}`."), holder: f'login("{value}")\n'}
    repo.commit(files, code=code)
    assert len(told(repo, "secret")) == code


def test_code_that_is_not_committed_excuses_no_password(repo):
    repo.adopt(claude_store("tides"))
    (repo.root / "local.py").write_text(f'login("{STOCK}")\n')
    repo.commit(saying(f"Password: {STOCK}"), code=1)


@pytest.mark.parametrize(
    ("text", "severities"),
    [
        (f"Login: skipper@example.com / {STOCK}", ["warning"]),
        (f"Login: skipper@example.com / {CHOSEN}", ["error"]),
        (f"Login: skipper@example.com.au / {STOCK}", ["error"]),
        (f"Write to skipper@example.com.\n\nPassword: {STOCK}", ["error"]),
        (f"Password: {STOCK}\n\n`.env.example` has `DB_PASSWORD={STOCK}`.", ["warning"] * 2),
    ],
)
def test_a_stock_password_of_nobodys_account_only_warns(text, severities):
    assert [finding.severity for finding in findings_in(saying(text), "secret")] == severities


@pytest.mark.parametrize("field", ["name", "description"])
def test_each_cut_is_a_finding_of_its_own(repo, field):
    files = claude_store(*"abcd")
    for name in "abcd":
        path = f"{CLAUDE}/{name}.md"
        files[path] = files[path].replace(f"{field}: ", f"{field}: Berth #4 and ")
    repo.commit(files)
    assert [one["severity"] for one in told(repo, "frontmatter-cut")] == ["error"] * 4
    repo.memgit("check", "--fix")


@pytest.mark.parametrize(
    ("name", "text", "code"),
    [
        ("rota", claude_note("rota", kind="rota\nmetadata:\n  node_type: memory"), 0),
        ("rota", claude_note("rota", kind="projct\nmetadata:\n  node_type: memory"), 1),
        ("rota", claude_note("rota", kind="rota"), 1),
        ("HANDOVER", "---\nname: Handover\n---\n\nThe tug is out.\n", 0),
        ("HANDOVER", "---\nwatch: night\n---\n\nThe tug is out.\n", 0),
        ("handover", "---\nname: Handover\n---\n\nThe tug is out.\n", 1),
        ("2026-02-03-handover", "The tug is out.\n", 0),
    ],
)
def test_a_harmless_field_warns_once_and_blocks_nothing(repo, name, text, code):
    files = claude_store("tides", "buoys")
    repo.adopt(files)
    new = {INDEX: files[INDEX] + claude_row(name), f"{CLAUDE}/{name}.md": text}
    assert "frontmatter-field" in repo.commit(new, code=code).output
    assert bool(told(repo, "frontmatter-field")) == bool(code)


@pytest.mark.parametrize(("name", "findings"), [("survey-2026-02-03", 0), ("survey", 1)])
def test_a_days_record_may_be_dropped_from_the_index(repo, name, findings):
    repo.commit(claude_store("tides", name))
    repo.commit({INDEX: claude_store("tides")[INDEX]})
    assert len(told(repo, "index-orphan")) == findings


@pytest.mark.parametrize(("between", "findings"), [("", 0), ("Springs are highest.\n", 1)])
def test_a_heading_typed_twice_in_a_row_splits_nothing(repo, between, findings):
    repo.commit(saying(f"## Range\n{between}\n## Range\nNeaps come a week later."))
    assert len(told(repo, "duplicate")) == findings


def test_indented_frontmatter_is_called_so(repo):
    indented = "---\n    name: tides\n    description: When to sail\n    ---\n\nSail at dawn.\n"
    repo.commit({**claude_store("tides", "ropes", "flags"), NOTE: indented})
    assert "Its frontmatter is indented" in repo.memgit("check").output


def test_a_fixture_is_known_however_its_finding_is_worded(repo, monkeypatch):
    repo.commit({**saying(f"The password is `{STOCK}`."), "seed.py": f'login("{STOCK}")\n'})
    worded = text_rules._secret
    monkeypatch.setattr(text_rules, "_secret", lambda *at: worded(*at)._replace(message="A leak."))
    assert "secret" not in {finding.rule for finding in Memory(repo.root).check().findings}
