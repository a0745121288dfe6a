"""An earlier result is given again only while nothing that it rests on has changed."""

import os
import subprocess
import sys

import pytest

from memgit import Memory
from tests.stores import CLAUDE, claude_note, claude_store, vault_store

NOTE = f"{CLAUDE}/tides.md"
CITING = claude_note("tides", body="- `poll_gauge()` reads the levels from `data/levels.csv`.")
CODE = "def poll_gauge():\n    pass\n"


def stale(repo):
    findings = Memory(repo.root).check().findings
    return sorted(f.subject for f in findings if f.rule == "stale-reference")


@pytest.fixture
def cited(repo):
    repo.commit({**claude_store("tides"), NOTE: CITING, "app.py": CODE, "data/levels.csv": "1\n"})
    repo.commit({"data/levels.csv": None})
    assert stale(repo) == stale(repo) == ["data/levels.csv"]
    return repo


def test_a_second_edit_of_the_same_code_is_seen(cited):
    cited.write({"app.py": CODE.replace("pass", "1234")})
    assert stale(cited) == ["data/levels.csv"]
    cited.write({"app.py": CODE.replace("gauge", "level")})
    assert stale(cited) == ["data/levels.csv", "poll_gauge"]
    cited.write({"untracked.py": CODE})
    assert stale(cited) == ["data/levels.csv"]


@pytest.mark.parametrize(("path", "word"), [(NOTE, "levels.csv"), ("new.py", "poll_gauge")])
def test_an_edit_that_keeps_size_and_time_is_seen(cited, path, word):
    cited.write({NOTE: CITING + "\n", "app.py": "", "new.py": CODE})
    before, file = stale(cited), cited.root / path
    times = file.stat()
    file.write_text(file.read_text().replace(word, f"x{word[1:]}"))
    os.utime(file, ns=(times.st_atime_ns, times.st_mtime_ns))
    assert stale(cited) != before


def test_an_edit_of_an_instruction_file_is_seen(cited):
    for name, expected in (("a", []), ("b", ["link-dead"]), ("a", [])):
        cited.write({"docs/a.md": "", "AGENTS.md": f"See [the manual](docs/{name}.md).\n"})
        assert [f.rule for f in Memory(cited.root).check("AGENTS.md").findings] == expected


def test_a_staged_link_that_leads_elsewhere_is_seen(cited):
    cited.commit({"one/a.md": "See [b](b.md).\n", "two/a.md": "Be brief.\n"})

    def linked(target):
        (link := cited.root / "CLAUDE.md").unlink(missing_ok=True)
        link.symlink_to(target)
        cited.git("add", "-A")
        return [(f.rule, f.path) for f in Memory(cited.root).check().findings]

    assert linked("one/a.md") != linked("two/a.md")


def test_a_rule_for_ignoring_outside_the_work_tree_is_seen(cited):
    for rule, expected in 2 * [("*.csv\n", []), ("", ["data/levels.csv"])]:
        cited.write({".git/info/exclude": rule})
        assert stale(cited) == expected


def test_a_config_that_git_ignores_is_seen(cited):
    cited.write({".git/info/exclude": ".memgit.yml\n"})
    cited.write({".memgit.yml": "rules: {stale-reference: 'off'}\n"})
    assert stale(cited) == []


def test_another_history_of_the_same_files_is_seen(cited):
    cited.git("checkout", "--orphan", "afresh")
    cited.commit()
    assert stale(cited) == []


def test_another_day_is_seen(repo, monkeypatch):
    repo.commit(vault_store("tides"))

    def due():
        return [each.name for each in Memory(repo.root).status().stores[0].due]

    assert due() == due() == []
    monkeypatch.setenv("MEMGIT_TODAY", "2030-01-01")
    assert due() == due() == ["decay"]


def test_a_reused_finding_has_its_fix(repo):
    repo.commit({**claude_store("tides"), f"{CLAUDE}/fuel.md": claude_note("fuel")})
    (first,), (second,) = (Memory(repo.root).check().findings for _ in range(2))
    assert first.fix() == second.fix()


def test_an_unchanged_status_loads_no_pass_and_reads_no_history(cited):
    first = cited.memgit("status").stdout
    again = cited.run(sys.executable, "-X", "importtime", "-m", "memgit", "status")
    assert again.stdout == first
    assert "memgit.report.status" in again.stderr
    assert "memgit.passes" not in again.stderr
    assert "memgit.engine.code" not in again.stderr
    assert "click" not in again.stderr.split()


@pytest.mark.parametrize("command", ["check", "status"])
def test_a_bare_command_prints_what_it_does_with_an_option(cited, command):
    for files in ({}, {NOTE: "---\nname: [é\x1b[31m\n---\n"}, {".memgit.yml": "rules: ["}):
        cited.write(files)
        runs = (
            subprocess.run(["memgit", command, *options], cwd=cited.root, capture_output=True)
            for options in ([], ["--format", "text"])
        )
        bare, spelt = ((done.returncode, done.stdout, done.stderr) for done in runs)
        assert bare == spelt and any(bare)


def test_a_secret_that_only_its_table_gives_away_is_blanked_in_every_run(repo):
    secret = "Tr0ub4dor-9xQ7z"
    table = f"| Service | Password |\n|---|---|\n| staging | {secret} |\n"
    note = claude_note("tides", body=f"See [the list]({secret}.md).")
    repo.commit({**claude_store("tides"), NOTE: note, "AGENTS.md": table})
    for _ in range(3):
        shown = repo.memgit("check", code=1).stdout
        assert "[redacted].md leads nowhere" in shown
        assert secret not in shown
    assert b"leads nowhere" not in (repo.root / ".git/memgit/cache/facts").read_bytes()
