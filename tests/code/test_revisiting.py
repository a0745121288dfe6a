"""What clears a finding, and what the change that takes a file away is told."""

import pytest

from tests.code.citing import NOTE, last_commit, memory, move, source, stale
from tests.stores import claude_note

POOL = "src/net/pool.py"
DRAIN = "def drain_pool():\n    pass\n"
STRICT = "version: 1\nrules:\n  stale-reference: warning\n"
IGNORE = "<!-- memgit-ignore: stale-reference -->"


@pytest.mark.parametrize("cited", [POOL, "drain_pool()"])
def test_other_words_do_not_excuse_a_branch(repo, cited):
    repo.commit({"AGENTS.md": f"- Read `{cited}` before any work.\n", POOL: DRAIN})
    repo.commit({POOL: None})
    repo.commit({"AGENTS.md": f"- Study `{cited}` before you start.\n"})
    assert len(stale(repo, "--since", "HEAD~2")) == 1
    assert "stale-reference" in str(repo.json("review", "HEAD~2")["findings"])
    assert stale(repo) == []
    repo.commit({".memgit.yml": STRICT})
    assert len(stale(repo)) == 1


def test_a_line_reworded_with_the_deletion_passes_the_hook_but_not_the_review(repo):
    repo.adopt({**memory(f"- Read `{POOL}`."), POOL: DRAIN})
    said = repo.commit({**memory(f"- Do without `{POOL}`."), POOL: None}).output
    assert "stale-reference" not in said
    assert len(stale(repo, "--since", "HEAD~1")) == 1


def test_a_line_written_anew_is_doubted_only_where_the_config_asks(repo):
    repo.commit({"AGENTS.md": f"- Read `{POOL}`.\n", POOL: DRAIN})
    repo.commit({"AGENTS.md": f"- There is no need for `{POOL}` now.\n", POOL: None})
    assert stale(repo, "--since", "HEAD~1") == []
    repo.commit({".memgit.yml": STRICT})
    assert len(stale(repo)) == 1


def test_a_new_entry_beside_the_old_one_is_no_rewording(repo):
    repo.commit({"AGENTS.md": f"- Read `{POOL}`.\n", POOL: DRAIN, ".memgit.yml": STRICT})
    repo.commit({POOL: None})
    repo.commit({"AGENTS.md": f"- Read `{POOL}`.\n- Never bring back `{POOL}`.\n"})
    assert [finding["line"] for finding in repo.json("check")["findings"]] == [1]


@pytest.mark.parametrize(("comment", "left"), [("<!-- hm -->", 1), (IGNORE, 0)])
def test_a_comment_does_not_make_a_line_new(repo, comment, left):
    repo.commit({"AGENTS.md": f"- Read `{POOL}`.\n", POOL: DRAIN})
    repo.commit({POOL: None})
    repo.commit({"AGENTS.md": f"- Read `{POOL}`. {comment}\n"})
    assert len(stale(repo)) == left
    assert len(stale(repo, "--since", "HEAD~2")) == 1


def test_the_reason_in_a_new_ignore_comment_is_not_honoured_either(repo):
    repo.commit({"AGENTS.md": f"- Read `{POOL}`\n", POOL: DRAIN})
    comment = "<!-- memgit-ignore: stale-reference it was deleted -->"
    repo.commit({"AGENTS.md": f"- Read `{POOL}` {comment}\n", POOL: None})
    assert len(stale(repo, "--since", "HEAD~1")) == 1


@pytest.mark.parametrize(
    ("cited", "is_told"),
    [(POOL, True), ("drain_pool()", True), ("src/main.py", False), ("out/a.log", False)],
)
def test_a_shallow_clone_says_what_it_could_not_check(repo, cited, is_told):
    code = {POOL: DRAIN, "src/main.py": source("m"), ".gitignore": "out/\n"}
    repo.commit({"AGENTS.md": f"- Read `{cited}`.\n", **code})
    repo.commit({POOL: None})
    assert "shallow" not in str(repo.json("check")["notes"])
    (repo.root / ".git/shallow").write_text(repo.git("rev-parse", "HEAD"))
    assert ("is shallow" in repo.memgit("check", "--format", "github").output) == is_told
    for command in ("check", "status"):
        assert ("is shallow" in str(repo.json(command)["notes"])) == is_told
        result = repo.memgit(command)
        assert (result.output.count("is shallow"), result.returncode) == (is_told, 0)


def test_each_repair_is_counted_and_has_its_line(repo):
    repo.commit({"AGENTS.md": "".join(f"- Step {n}: `{POOL}`.\n" for n in range(5)), POOL: DRAIN})
    move(repo, POOL, "lib/pool.py")
    assert "mends 5." in repo.memgit("check").output
    said = repo.memgit("check", "--fix").output
    assert all(f"lib/pool.py on line {line}\n" in said for line in range(1, 6))


def test_the_commit_names_loaded_files_first_and_counts_every_line(repo):
    manual = "# Map\n\n```\nnet/\n  pool.py  # sockets\n```\n\nSockets live in pool.py.\n"
    notes = memory("- Start at `pool.py`.\n- Timeouts are in `pool.py`.\n- So is `pool.py` big?")
    repo.adopt({**notes, "CLAUDE.md": manual, POOL: source("a")})
    said = move(repo, POOL, "src/net/sockets.py")
    assert said.startswith("memgit: CLAUDE.md:5: warning stale-reference: pool.py was renamed")
    assert f"5 lines in 2 files still cite {POOL}: CLAUDE.md, {NOTE}." in said
    assert "may mean something else" not in said
    assert repo.read("CLAUDE.md") == manual


@pytest.mark.parametrize(
    ("text", "others", "is_told"),
    [
        (f"```\npython {POOL} --drain\n```", {}, True),
        (f"```\npython {POOL}\n```", {"lib/pool.py": "b = 1\n"}, True),
        ("Begin with pool.py, then test.", {}, True),
        ("Begin with pool.py, then test.", {"lib/pool.py": "b = 1\n"}, False),
        ("Begin with carpool.py or pool.pyc or vendor/pool.py today.", {}, False),
        ("See https://example.org/pool.py for more.", {}, False),
        ("We removed pool.py for good.", {}, False),
    ],
)
def test_a_file_is_known_by_a_name_that_no_other_has(repo, text, others, is_told):
    repo.adopt({**memory("- Tides turn."), "CLAUDE.md": f"{text}\n", POOL: DRAIN, **others})
    assert ("pool.py was deleted" in repo.commit({POOL: None}).output) == is_told


def test_a_namesake_that_went_earlier_hides_nothing(repo):
    repo.adopt({**memory("- See `pool.py`."), POOL: source("a"), "old/pool.py": source("b")})
    assert repo.commit({"old/pool.py": None}).output == ""
    assert "pool.py was deleted" in repo.commit({POOL: None}).output


def test_several_renames_are_not_told_as_one_commit(repo):
    repo.commit({"AGENTS.md": f"- Read `{POOL}`.\n", POOL: source("a")})
    move(repo, POOL, "lib/pool.py")
    first = last_commit(repo)
    move(repo, "lib/pool.py", "pkg/pool.py")
    assert f"to pkg/pool.py in steps, the first in commit {first}." in stale(repo)[0]


def test_a_line_written_with_the_rename_is_not_called_newer(repo):
    repo.commit({"AGENTS.md": "- Be brief.\n", POOL: source("a")})
    repo.stage({"AGENTS.md": f"- Read `{POOL}`.\n"})
    move(repo, POOL, "src/net/sockets.py")
    assert "written with the rename or after it" in stale(repo)[0]


@pytest.mark.parametrize(
    ("path", "code", "left"),
    [
        ("A.kt", "internal object TideTable {\n}\n", "val a = 1\n"),
        ("A.swift", "protocol TideTable: Codable {\n}\n", "let a = 1\n"),
        ("a.ts", "  const TideTable = async (day: Day) => {\n  };\n", "let a;\n"),
        ("a.ts", "class TideTable {\n}\n", "// Stands in for TideTable.\n/*\n * TideTable\n */\n"),
    ],
)
def test_a_name_goes_with_its_last_definition(repo, path, code, left):
    repo.commit({"AGENTS.md": "- Ask `TideTable` first.\n", path: "class TideTable {\n}\n\n"})
    repo.commit({path: code})
    assert stale(repo) == []
    repo.commit({path: left})
    assert f"was removed from {path} in commit {last_commit(repo)}" in stale(repo)[0]


@pytest.mark.parametrize(
    ("description", "text", "lines"),
    [
        (None, "- It broke in `pool.py`.\n- First look at pool.py, then test.", [7, 8]),
        (None, "- It broke in `pump.py`.\n- First look at pool.py, then test.", []),
        ("Keep pool.py small", "- First look at pool.py, then test.", [3]),
    ],
)
def test_a_note_that_cited_a_file_is_told_of_its_other_mentions(repo, description, text, lines):
    note = claude_note("tides", description, body=text)
    repo.commit({**memory(text), NOTE: note, POOL: source("a"), "pump.py": source("b")})
    move(repo, POOL, "src/net/sockets.py")
    found = repo.json("check", "--since", "HEAD~1")["findings"]
    assert [one["line"] for one in found if one["rule"] == "stale-reference"] == lines


@pytest.mark.parametrize("path", ["tools/pool.py", ".github/pool.py"])
def test_a_note_that_cited_a_file_is_told_of_its_bare_name_too(repo, path):
    repo.adopt({**memory(f"- Run `{path}`.\n- Timeouts are set in pool.py."), path: DRAIN})
    assert ": pool.py was deleted" in repo.commit({path: None}).output
