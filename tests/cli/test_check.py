"""`check` and `rule` from the command line, with good input and bad."""

import sys
from pathlib import Path

import pytest

from tests.repos import Repo
from tests.stores import CLAUDE, CLAUDE_INDEX, aeon_store, claude_note, claude_store

NOTE, OTHER = f"{CLAUDE}/tides.md", f"{CLAUDE}/buoys.md"
TOKEN = "ghp_" + "a1B2c3D4e5F6g7H8i9J0" + "k1L2m3N4o5P6q7R8"


@pytest.fixture
def faulty(repo):
    repo.commit({**claude_store("tides", "buoys"), NOTE: claude_note("tides", "High: noon")})
    return repo


def paths(report):
    return [finding["path"] for finding in report["findings"]]


def test_json_is_one_object_with_paths_from_the_root(faulty):
    report = faulty.json("-C", CLAUDE, "check", code=1)
    assert (report["version"], report["stores"]) == (1, [{"layout": "claude", "path": CLAUDE}])
    expected = {
        "rule": "frontmatter-invalid",
        "severity": "error",
        "path": NOTE,
        "line": 3,
        "fixable": True,
    }
    assert expected.items() < report["findings"][0].items()


def test_fix_stages_nothing_and_settles(faulty):
    assert [change["action"] for change in faulty.json("check", "--fix", code=0)["changes"]] == [
        "updated"
    ]
    assert faulty.json("check", "--fix", code=0)["changes"] == []
    assert faulty.status() == [f" M {NOTE}"]


def test_warnings_alone_exit_with_zero(repo):
    repo.write({**claude_store("tides"), OTHER: claude_note("buoys")})
    assert "warning index-orphan" in repo.memgit("check").stdout


def test_paths_and_store_narrow_the_check(faulty):
    faulty.write({**aeon_store(), "app.py": ""})
    assert paths(faulty.json("check", OTHER, "--fix", code=0)) == []
    assert paths(faulty.json("--store", "memory", "check", code=0)) == []
    assert paths(faulty.json("check", CLAUDE, code=1)) == [NOTE]
    assert "holds no memory" in faulty.memgit("check", "app.py", code=2).stderr


def test_staged_and_since_report_what_is_new(faulty):
    faulty.stage({OTHER: claude_note("buoys", kind="gossip")})
    assert paths(faulty.json("check", "--staged", code=1)) == [OTHER]
    faulty.commit()
    assert paths(faulty.json("check", "--staged", code=0)) == []
    assert paths(faulty.json("check", "--since", "HEAD~", code=1)) == [OTHER]
    assert "not a commit" in faulty.memgit("check", "--since", "nowhere", code=2).stderr


def test_a_branch_cannot_excuse_itself(faulty):
    excused = claude_note("buoys", kind="gossip", body="<!-- memgit-ignore: frontmatter-field -->")
    faulty.commit({OTHER: excused, ".memgit.yml": "rules: {frontmatter-field: off}\n"})
    assert paths(faulty.json("check", "--since", "HEAD~", code=1)) == [OTHER]


def test_an_ignored_store_is_checked_when_it_is_named(repo):
    repo.write({".gitignore": ".claude/\n", **claude_store("tides"), OTHER: claude_note("buoys")})
    assert "--store" in repo.memgit("check", code=2).stderr
    assert paths(repo.json("check", "--store", CLAUDE)) == [OTHER]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (claude_note("tides", body="Marée").encode("cp1252"), ":7: error unreadable: byte 0xe9"),
        (claude_note("tides").encode("utf-16"), "Save the file as UTF-8"),
        (b"a" * (10 * 1024 * 1024 + 1), "over the limit of 10 MB"),
    ],
    ids=["cp1252", "utf-16", "huge"],
)
@pytest.mark.parametrize("path", [NOTE, CLAUDE_INDEX])
def test_an_unreadable_file_is_named_and_left_alone(repo, path, content, message):
    repo.adopt(claude_store("tides"))
    assert message in repo.commit({path: content}, code=1).output
    assert message in repo.memgit("check", "--fix", code=1).stdout
    assert (repo.root / path).read_bytes() == content


def test_no_store_no_repository_no_git(repo, tmp_path):
    assert "memgit init --layout" in repo.memgit("check", code=2).stderr
    assert "no memory store" in repo.json("flush", code=2)["error"]
    assert "--bogus" in repo.json("flush", "--bogus", code=2)["error"]
    assert "git init" in Repo(tmp_path).memgit("init", code=2).stderr
    without_git = {"PATH": str(Path(sys.executable).parent)}
    assert "Install git" in repo.memgit("check", env=without_git, code=2).stderr
    assert "YYYY-MM-DD" in repo.memgit("check", env={"MEMGIT_TODAY": "soon"}, code=2).stderr
    assert repo.status() == []


@pytest.mark.parametrize("flags", [(), ("--format", "json")])
def test_output_is_redacted_and_inert(repo, flags):
    body = f"[[\x1b]0;x\x07 {TOKEN}]]\n\n## \x1b[2J a\n\n## \x1b[2J a"
    repo.write({**claude_store("tides"), NOTE: claude_note("tides", f"Use {TOKEN} #2", body=body)})
    output = repo.memgit("check", *flags, code=1).output
    assert "secret" in output
    assert TOKEN not in output
    assert "\x1b" not in output


def test_any_locale(repo):
    repo.write({**claude_store("tides"), NOTE: claude_note("tides", body="See [it](潮汐.md).")})
    env = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    assert "潮汐.md" in repo.memgit("check", env=env).stdout


def test_rules_are_listed_and_explained(repo):
    assert "index-orphan" in repo.memgit("rule").stdout
    assert "Safe fix: Recounts" in repo.memgit("rule", "index-counter").stdout
    assert "Did you mean `stale`?" in repo.memgit("rule", "stal", code=2).stderr
    assert "Did you mean 'check'?" in repo.memgit("chek", code=2).stderr
