"""What a stale citation's warning says, and where."""

import re

import pytest

from tests.code.citing import NOTE, body, memory, move, source, stale
from tests.stores import CLAUDE, CLAUDE_INDEX

POOL, PART = "src/pool.py", "src/part.py"
CITING = f"- Sockets are in `{POOL}`.\n"


@pytest.mark.parametrize("written", ["{}", "`{}`"])
def test_a_page_that_an_index_row_names_is_followed(repo, written):
    files = memory("- Tides turn.")
    files[CLAUDE_INDEX] = files[CLAUDE_INDEX].rstrip() + f", see {written.format('docs/ebb.md')}\n"
    repo.adopt({**files, "docs/ebb.md": source("a")})
    move(repo, "docs/ebb.md", "docs/flow.md")
    assert repo.committed(CLAUDE_INDEX).endswith(f"see {written.format('docs/flow.md')}\n")


def test_a_note_that_an_index_row_names_is_not_code(repo):
    files = memory("- Tides turn.")
    files[CLAUDE_INDEX] += "- More is in `sea/ebb.md`.\n"
    repo.commit({**files, f"{CLAUDE}/sea/ebb.md": "Water leaves.\n"})
    repo.commit({f"{CLAUDE}/sea/ebb.md": None})
    assert stale(repo, "--since", "HEAD~1") == []


@pytest.mark.parametrize(
    ("files", "new", "why"),
    [
        ({**memory(CITING), "main.py": "import src.pool\n"}, PART, "code still imports the old"),
        (memory("- Sockets are in `pool.py`."), PART, "so short a path"),
        (memory(CITING), "archive/pool.py", "it went into an archive"),
        (memory(f"**Day:** 2026-02-03\n\n{CITING}"), PART, "the entry may be a record"),
    ],
)
def test_a_rename_that_is_not_followed_says_why(repo, files, new, why):
    repo.adopt({**files, POOL: source("a")})
    said = move(repo, POOL, new)
    assert repo.read(NOTE) == files[NOTE]
    assert f"Not followed: {why}" in said


def test_a_renamed_link_is_told_of_once(repo):
    repo.adopt({**memory(""), "AGENTS.md": "Read [this](docs/ebb.md).\n", "docs/ebb.md": "Ebb\n"})
    said = move(repo, "docs/ebb.md", "docs/flow.md")
    assert said.count("AGENTS.md:1") == 1
    assert "never edits an instruction file" in said
    repo.memgit("check", "--fix")
    assert repo.read("AGENTS.md") == "Read [this](docs/flow.md).\n"


def test_a_name_that_the_file_cites_in_earnest_is_no_example(repo):
    text = "Reuse sockets (they are in `pool.py`).\n\nTune `pool.py` last.\n"
    repo.commit({"AGENTS.md": text, POOL: source("a")})
    move(repo, POOL, PART)
    assert [finding["line"] for finding in repo.json("check")["findings"]] == [1, 3]


def test_two_spellings_of_one_file_are_not_two_things(repo):
    lines = [f"- Step {n} is in `{path}`.\n" for n in "ab" for path in (POOL, f"./{POOL}")]
    repo.commit({"AGENTS.md": "".join(lines), POOL: source("a")})
    repo.commit({POOL: None})
    assert stale(repo)[0].endswith("3 more, on lines 2, 3, 4.")


def test_the_command_that_the_hook_names_lists_what_did_not_fit(repo):
    paths = [f"src/{name}.py" for name in ("ebb", "flow", "neap")]
    text = "".join(f"- Fault {n} was in `{path}` (#61{n}).\n" for path in paths for n in (1, 2))
    repo.adopt({**memory(text), **{path: source(path[4:-3]) for path in paths}})
    said = repo.commit(dict.fromkeys(paths)).output
    repo.commit({"later.txt": "Later\n"})
    flags = re.search(r"1 warning more; `memgit check (.*)` lists them", said)[1].split()
    assert len(stale(repo, *flags)) == 6


@pytest.mark.parametrize(
    ("files", "lasts"),
    [
        ({".serena/memories/work.md": f"# Work\n\n**Tag**: 2026-02-03 | fertig\n\n{CITING}"}, 0),
        ({".serena/memories/work.md": f"# Work\n\n**Owner**: Ines\n\n{CITING}"}, 1),
        (
            {
                "memory-bank/activeContext.md": "- Tides turn.\n",
                "memory-bank/techContext.md": f"# Tech\n\nRevised: 2026-02-03\n\n{CITING}",
            },
            1,
        ),
        ({".claude/rules/archive/sockets.md": CITING}, 0),
        ({".claude/rules/sockets.md": CITING}, 1),
        ({"AGENTS.md": f'Point to a file, as in "Read `{POOL}` first".\n'}, 0),
        ({"AGENTS.md": f'Both "ebb" in `{POOL}` and "flow" are settings.\n'}, 1),
        ({"AGENTS.md": f"| Part | File |\n|---|---|\n| ~~Sockets~~ | `{POOL}` |\n"}, 0),
    ],
)
def test_records_and_quoted_examples_are_told_only_with_their_change(repo, files, lasts):
    repo.commit({**files, POOL: source("a")})
    repo.commit({POOL: None})
    assert len(stale(repo)) == lasts
    assert len(stale(repo, "--since", "HEAD~1")) == 1


def test_a_note_that_only_mentions_a_day_is_followed(repo):
    repo.adopt({**memory(f"We shipped on 2026-02-03.\n\n{CITING}"), POOL: source("a")})
    move(repo, POOL, PART)
    assert PART in body(repo)


@pytest.mark.parametrize(
    ("makefile", "warnings"),
    [
        (".PHONY: dry-out\nall: dry-out ## runs dry-out\n# dry-out: once\n", 1),
        ("all: dry-out\n%:\n\t@:\n", 1),
        ("fill dry-out: build\n\techo\n", 0),
        ("JOBS := fill dry-out\n$(JOBS):\n\techo\n", 0),
        ("dry-%:\n\techo\n", 0),
    ],
)
def test_a_target_is_gone_once_nothing_defines_it(repo, makefile, warnings):
    repo.commit({**memory("- Run `make dry-out`."), "Makefile": "dry-out:\n\techo\n"})
    repo.commit({"Makefile": makefile})
    assert len(stale(repo)) == warnings


def test_warnings_are_folded_only_where_one_reason_holds_for_all(repo):
    text = "- Tune `pool.py` last.\n" + "".join(f"- Step {n} is in `{POOL}`.\n" for n in "abcd")
    repo.commit({"AGENTS.md": text, POOL: source("a"), "main.py": "import src.pool\n"})
    move(repo, POOL, PART)
    assert ["still imports" in message for message in stale(repo)] == [False, True]


def test_a_file_that_a_rows_title_names_is_told_of_when_it_moves(repo):
    files = {**memory("- Tides turn."), "src/pool.py": source("a")}
    files[CLAUDE_INDEX] = "- [Why pool.py retries](tides.md) — Tides turn\n"
    repo.adopt(files)
    said = move(repo, "src/pool.py", "src/sockets.py")
    assert f"{CLAUDE_INDEX}:1: warning stale-reference: pool.py was renamed" in said


def test_of_several_stores_mend_lists_a_few_hunches_each(repo):
    roots = [f".claude/agent-memory/{name}" for name in ("clerk", "pilot")]
    code = {f"src/gauge{n}.py": source(f"g{n}") for n in range(12)}
    notes = memory("**Why:**\n\n" + "\n\n".join(f"**Why:** `{path}` leaked." for path in code))
    repo.commit(code | {p.replace(CLAUDE, r): text for r in roots for p, text in notes.items()})
    repo.commit(dict.fromkeys(code))
    assert len(repo.json("mend")["findings"]) == 20
    assert len(repo.json("mend", "--store", roots[0])["findings"]) == 12
