"""A file that would keep a commit waiting is screened, and the rest is left to the commands."""

from tests.repos import TODAY
from tests.stores import CLAUDE, aeon_store, claude_note, claude_store

BULK = "\n```\n" + f"{'level ' * 150}\n" * 600 + "```\n"
CORE, LOG, NOTE = "memory/MEMORY.md", f"memory/logs/{TODAY}.md", f"{CLAUDE}/tides.md"
LESSON = "Printers crop the last column of a landscape table."
TOKEN = "ghp_" + "a1B2c3D4e5F6" * 3


def test_a_large_log_is_left_for_the_flush_command(repo):
    repo.adopt(aeon_store())
    said = repo.commit({LOG: f"# {TODAY}\n\n- Lesson: {LESSON}\n{BULK}"}).output
    assert f"flush was skipped, since {LOG} is over 500 KB. Run `memgit flush`." in said
    assert LESSON not in repo.read(CORE)
    repo.memgit("flush")
    assert LESSON in repo.read(CORE)


def test_a_large_always_loaded_file_is_neither_filled_nor_decayed(repo):
    repo.adopt(aeon_store(BULK))
    said = repo.commit({LOG: f"# {TODAY}\n\n- Lesson: {LESSON}\n"}).output
    assert f"flush was skipped, since {CORE} is over" in said
    assert f"decay was skipped, since {CORE} is over" in said
    assert LESSON not in repo.read(CORE)


def test_the_entries_of_a_large_note_are_compared_by_check_alone(repo):
    repo.adopt(claude_store("tides"))
    repo.commit({f"{CLAUDE}/print.md": claude_note("print", body=f"- {LESSON}")})
    text = claude_note("tides", body=f"- {LESSON}\n{BULK}")
    said = repo.commit({NOTE: text}).output
    assert said.count(f"{NOTE} is over 500 KB, so only `memgit check`") == 1
    assert "duplicate" not in said
    assert "duplicate" in [finding["rule"] for finding in repo.json("check")["findings"]]
    assert repo.commit({NOTE: f"{text}\nTides turn.\n"}).output == ""


def test_a_secret_at_the_end_of_a_large_file_still_blocks(repo):
    repo.adopt(claude_store("tides"))
    said = repo.commit({NOTE: claude_note("tides", body=f"{BULK}\nUse {TOKEN}")}, code=1).output
    assert "secret" in said


def test_four_files_of_nine_megabytes_are_refused_unread(repo):
    repo.adopt(claude_store("tides"))
    text = claude_note("dump", body=BULK * 17)
    said = repo.commit({f"{CLAUDE}/dump-{n}.md": text for n in range(4)}, code=1).output
    assert f"{CLAUDE}/dump-0.md and other large memory files make 35.1 MB" in said
    assert "Commit them one by one" in said
    assert not any(b"dump-0" in file.read_bytes() for file in repo.root.glob(".git/memgit/cache/*"))
