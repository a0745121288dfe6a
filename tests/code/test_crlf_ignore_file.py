"""An ignore file saved on Windows."""

from tests.stores import CLAUDE, claude_note, claude_store

NOTE = f"{CLAUDE}/gauges.md"


def test_a_blank_line_in_it_ignores_no_folder(repo):
    note = claude_note("gauges", body="The readers live in `src/gauges/`.")
    code = {"src/gauges/tide.py": "height = 1\n", "src/main.py": "pass\n"}
    repo.commit({**claude_store("gauges"), NOTE: note, **code, ".gitignore": "*.log\r\n\r\n"})
    repo.git("mv", "src/gauges", "src/meters")
    repo.commit()
    repo.memgit("check", "--fix")
    assert "`src/meters/`" in repo.read(NOTE)
