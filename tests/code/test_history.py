"""Notes that cite code as history, and paths that only seem to be gone."""

import re

import pytest

from memgit import Memory
from memgit.engine.ages import Ages
from memgit.git.repo import Repo
from tests.code.citing import NOTE, body, memory, move, source, stale
from tests.stores import claude_note

POOL = "src/pool.py"
CITING = f"- Sockets are in `{POOL}`."


def delete(repo, files):
    repo.commit({**files, POOL: source("a")})
    repo.commit({POOL: None})


@pytest.mark.parametrize(
    "text",
    [
        f"- It first showed in `{POOL}` (#618).",
        f"- It first showed in `{POOL}`,\n  and 4be91c0 mended it.",
        f"# Review of 2026-02-07\n\n{CITING}",
        f"Try each release.\n\n**Why:** Two faults got through.\n\n1. `{POOL}` hung.",
    ],
)
def test_what_may_be_history_is_told_only_with_the_change_that_causes_it(repo, text):
    repo.commit({**memory(text), POOL: source("a")})
    repo.write({POOL: None})
    assert len(stale(repo)) == 1
    repo.git("commit", "-qam", "Delete")
    assert stale(repo) == []
    assert len(stale(repo, "--since", "HEAD~1")) == 1
    repo.write({".memgit.yml": "rules: {stale-reference: warning}\n"})
    assert len(stale(repo)) == 1


def test_a_memory_that_is_described_by_its_day_is_a_record(repo):
    note = claude_note("tides", body=CITING)
    note = re.sub("description: .*", "description: Scan of 2026-04-07, two long files", note)
    delete(repo, {**memory(""), NOTE: note})
    assert stale(repo) == []


@pytest.mark.parametrize(
    ("text", "warnings"),
    [
        ("- End a name with its kind: `UserRow`, `TideRow`.", 0),
        ("- We found it in SEA-17, when `TideRow` came in.", 0),
        ("- `rows.py` holds `UserRow`, `TideRow`.", 1),
        ("- Build each `TideRow` once.", 1),
    ],
)
def test_a_manual_may_name_a_class_as_an_example(repo, text, warnings):
    repo.commit({"CLAUDE.md": f"{text}\n", "rows.py": "class TideRow:\n    pass\n"})
    repo.commit({"rows.py": "pass\n"})
    assert len(stale(repo)) == warnings


@pytest.mark.parametrize(
    ("new", "others", "is_followed"),
    [
        ("src/pool/core.py", {"src/pool/limits.py": source("b")}, False),
        ("src/pool/pool.py", {"src/pool/limits.py": source("b")}, True),
        ("src/pool/__init__.py", {}, True),
    ],
)
def test_a_file_that_became_a_folder_is_not_its_largest_part(repo, new, others, is_followed):
    repo.adopt({**memory(CITING), POOL: source("a")})
    said = repo.commit({POOL: None, new: source("a"), **others}).output
    assert ("split up" in said) != is_followed
    assert body(repo) == (CITING.replace(POOL, new) if is_followed else CITING)


def test_the_advice_after_a_reason_is_no_history(repo):
    delete(repo, memory(f"**Why:** It hung in #618.\n**How to apply:** Read `{POOL}` first."))
    assert len(stale(repo)) == 1


def test_a_manual_that_cites_a_pull_request_still_directs_the_reader(repo):
    delete(repo, {**memory("- Tides turn."), "CLAUDE.md": f"- Use `{POOL}` (#618).\n"})
    assert len(stale(repo)) == 1


@pytest.mark.parametrize(
    ("later", "warnings"),
    [
        (f"## Sockets\n\n{CITING}\n\nWe do without `pool.py` now.", 0),
        (f"## Sockets\n\n{CITING}\n  That is over.", 0),
        (f"## Sockets, until spring\n\n{CITING}", 0),
        (f"## Sockets\n\n{CITING}\n- Tides turn in `spool.py`.", 1),
    ],
)
def test_a_note_that_has_spoken_of_it_since_knows_that_it_went(repo, later, warnings):
    delete(repo, memory(f"## Sockets\n\n{CITING}"))
    assert len(stale(repo)) == 1
    repo.commit(memory(later))
    assert len(stale(repo)) == warnings


def test_a_rename_is_followed_where_a_deletion_would_pass(repo):
    repo.commit({**memory(f"- See `{POOL}` (#618)."), POOL: source("a")})
    move(repo, POOL, "lib/pool.py")
    assert stale(repo, "--fix") == []
    assert body(repo) == "- See `lib/pool.py` (#618)."


def test_a_wrapped_sentence_that_tells_of_the_deletion_is_left_alone(repo):
    delete(repo, {"CLAUDE.md": f"- `{POOL}` is to be\n  deleted.\n- See\n  `{POOL}`.\n"})
    assert [finding["line"] for finding in repo.json("check")["findings"]] == [4]


def test_a_file_that_came_and_went_after_the_entry_is_not_what_it_meant(repo):
    repo.commit(memory(CITING))
    delete(repo, {})
    assert stale(repo) == []


@pytest.mark.parametrize(("ignore", "warnings"), [("data/*.db\n", 0), ("data/*.csv\n", 1)])
def test_a_folder_whose_files_are_now_ignored_is_still_there(repo, ignore, warnings):
    repo.commit({**memory("- Databases are in `data/`."), "data/tides.db": source("a")})
    repo.commit({"data/tides.db": None, ".gitignore": ignore})
    assert len(stale(repo)) == warnings


@pytest.mark.parametrize("name", ["tides.csv", "tides(1)+[a].csv"])
def test_data_that_the_code_names_by_the_end_of_its_path_is_made_when_it_runs(repo, name):
    writer = f'save(OUT / "{name}")\n'
    repo.commit({**memory(f"- See `out/{name}`."), f"out/{name}": "1\n", "run.py": writer})
    repo.commit({f"out/{name}": None})
    assert stale(repo) == []
    repo.commit({"run.py": "pass\n"})
    assert len(stale(repo)) == 1


@pytest.mark.parametrize(("quoted", "warnings"), [("locks.md", 1), ("design/locks.md", 0)])
def test_a_deleted_page_is_not_excused_by_a_namesake_in_the_code(repo, quoted, warnings):
    pages = {"design/locks.md": "# Locks\n", "design/weirs.md": "# Weirs\n"}
    repo.commit({**memory("- Read `design/locks.md`."), **pages, "run.py": f'HELP = "{quoted}"\n'})
    repo.commit({"design/locks.md": None})
    assert len(stale(repo)) == warnings


def test_a_folder_cited_by_a_name_that_another_has_too_is_not_mended(repo):
    files = {"tests/a.py": source("a"), "web/tests/b.py": source("b")}
    repo.commit({**memory("- Run `tests/` first."), **files})
    move(repo, "tests", "checks")
    assert len(stale(repo, "--fix")) == 1
    assert body(repo) == "- Run `tests/` first."


def test_a_name_alone_in_a_later_entry_may_mean_anything(repo):
    repo.commit({**memory("- Tides turn."), POOL: source("a")})
    move(repo, POOL, "src/sockets.py")
    repo.commit(memory("- Each plugin has its own `pool.py`."))
    assert stale(repo) == []


def test_a_module_is_not_followed_while_the_code_imports_its_old_name(repo):
    repo.adopt({**memory(CITING), POOL: source("a"), "main.py": "from src.pool import a_1\n"})
    assert "stale-reference" in move(repo, POOL, "src/part.py")
    assert repo.committed(NOTE).endswith(f"{CITING}\n")
    repo.commit({"main.py": "from src.part import a_1  # once src.pools\n"})
    assert stale(repo, "--fix") == []
    assert body(repo) == "- Sockets are in `src/part.py`."


def test_a_path_that_became_a_plain_word_is_followed_further(repo):
    repo.adopt({**memory(CITING), POOL: source("a")})
    move(repo, POOL, "temporary")
    move(repo, "temporary", POOL)
    assert body(repo) == f"- Sockets are in `./{POOL}`."


@pytest.mark.parametrize("is_adopted", [True, False])
def test_a_file_is_not_followed_where_a_new_one_took_its_name(repo, is_adopted):
    (repo.adopt if is_adopted else repo.commit)({**memory(CITING), POOL: source("a")})
    repo.stage({"lib/pool.py": source("b")})
    move(repo, POOL, "attic/pool.py")
    assert len(stale(repo, "--fix")) == 1
    assert body(repo) == CITING


def test_an_older_namesake_does_not_stop_a_rename_from_being_followed(repo):
    repo.adopt({**memory(CITING), POOL: source("a"), "tests/pool.py": source("b")})
    move(repo, POOL, "lib/pool.py")
    assert body(repo) == CITING.replace(POOL, "lib/pool.py")


def test_a_folder_that_became_a_link_may_still_hold_the_file(repo):
    repo.commit({**memory(CITING), POOL: source("a")})
    repo.git("rm", "--quiet", "-r", "src")
    (repo.root / "src").symlink_to("node_modules/shared")
    repo.git("add", "src")
    repo.commit(None, "Share the code")
    assert stale(repo) == []


def test_the_commit_that_deletes_a_file_is_told_though_the_code_still_names_it(repo):
    files = {"web/site.scss": "a { top: 0 }\n", "build.py": 'SHEET = "web/site.scss"\n'}
    repo.adopt({**memory("- Colours are in `web/site.scss`."), **files})
    assert "web/site.scss was deleted" in repo.commit({"web/site.scss": None}).output


def test_following_a_rename_makes_no_entry_newer(repo):
    repo.adopt({**memory(f"- Pool size in `{POOL}`: 14"), POOL: source("a")})
    repo.commit({"CLAUDE.md": "- Pool size in `lib/pool.py`: 30\n"})
    move(repo, POOL, "lib/pool.py")
    ages = Ages(Repo.find(repo.root), Memory(repo.root).check().stores)
    line = len(repo.read(NOTE).splitlines())
    assert "lib/pool.py" in body(repo)
    assert ages.newer((NOTE, line), ("CLAUDE.md", 1)) == ("CLAUDE.md", 1)


def test_a_name_that_only_a_vendored_library_had_is_not_ours(repo):
    library = {"node_modules/box/index.js": "function runInBox(code) {}\n"}
    repo.commit({**memory("- Never call `runInBox()` on input."), **library})
    repo.commit(dict.fromkeys(library))
    assert stale(repo) == []


@pytest.mark.parametrize(("ignore", "warnings"), [("own.ini", 0), ("*.ini", 1), ("other", 1)])
def test_a_file_that_stays_on_disk_is_not_followed_to_its_template(repo, ignore, warnings):
    text = "- Put your port in `etc/own.ini`."
    repo.adopt({**memory(text), "etc/own.ini": source("a")})
    repo.stage({".gitignore": f"{ignore}\n"})
    repo.git("mv", "etc/own.ini", "etc/sample.ini")
    repo.write({"etc/own.ini": source("a")})
    assert repo.commit().output.count("stale-reference") == warnings
    stale(repo, "--fix")
    assert body(repo) == text
