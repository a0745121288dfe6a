"""What the user keeps from git stays out of git, and stays on disk."""

import pytest

from memgit.engine.guard import guard
from memgit.engine.local_files import with_local_edits
from memgit.engine.workspace import Workspace
from memgit.errors import RefusedError
from memgit.planning.plan import Plan
from memgit.store.edits import Change, Edit
from tests.hooks.test_gate import LESSON, LOG, LOGGED
from tests.stores import (
    CLAUDE,
    CLAUDE_INDEX,
    DAY,
    aeon_store,
    claude_note,
    claude_row,
    claude_store,
)

CORE = "memory/MEMORY.md"
PRIVATE = "- The spare key is under the blue buoy.\n"
MARKS = pytest.mark.parametrize("mark", ["--skip-worktree", "--assume-unchanged"])


def is_marked(repo, path):
    return repo.git("ls-files", "-v", path)[0] in "Sh"


def assert_private(repo, path):
    assert is_marked(repo, path)
    assert PRIVATE in repo.read(path)
    repo.commit(None, "Everything", "--all", "--allow-empty")
    assert "spare key" not in repo.git("log", "--all", "--patch")


@MARKS
@pytest.mark.parametrize("only_named", [False, True])
def test_a_repair_keeps_the_mark(repo, mark, only_named):
    repo.adopt(claude_store("tides"))
    repo.git("update-index", mark, CLAUDE_INDEX)
    repo.write({CLAUDE_INDEX: PRIVATE + repo.read(CLAUDE_INDEX)})
    note = f"{CLAUDE}/buoys.md"
    repo.commit({note: claude_note("buoys")}, "Buoys", *([note] if only_named else []))
    assert claude_row("buoys") in repo.committed(CLAUDE_INDEX)
    assert_private(repo, CLAUDE_INDEX)


@MARKS
@pytest.mark.parametrize("flags", [[], ["--commit"]])
def test_a_pass_lands_beside_local_lines(repo, mark, flags):
    repo.commit({**aeon_store(), LOG: LOGGED})
    repo.git("update-index", mark, CORE)
    repo.append(CORE, PRIVATE)
    repo.memgit("flush", *flags)
    assert LESSON in repo.read(CORE)
    assert_private(repo, CORE)
    assert LESSON in repo.committed(CORE)


def test_a_local_log_line_is_not_flushed(repo):
    repo.commit({**aeon_store(), LOG: LOGGED})
    repo.git("update-index", "--skip-worktree", LOG)
    repo.append(LOG, "- Lesson: The spare key rusts when it is left under a buoy.\n")
    repo.memgit("flush", "--commit")
    assert "spare key" not in repo.git("log", "--patch")
    assert "spare key" in repo.read(LOG)


def test_a_change_to_a_locally_edited_line_is_refused():
    assert with_local_edits("a.md", b"a\nb\n", b"A\nb\nc\n", b"a\nx\nb\ny") == b"A\nx\nb\ny\nc\n"
    for changed in (b"A\nb\n", None):
        with pytest.raises(RefusedError, match="marked as local"):
            with_local_edits("a.md", b"a\nb\n", changed, b"mine\nb\n")


def test_a_row_for_an_ignored_note_stays(repo):
    repo.adopt({**claude_store("tides"), ".gitignore": "diary.md\n"})
    repo.write({f"{CLAUDE}/diary.md": claude_note("diary")})
    index = repo.read(CLAUDE_INDEX) + claude_row("diary")
    assert repo.commit({CLAUDE_INDEX: index}).output == ""
    repo.memgit("check", "--fix")
    assert repo.read(CLAUDE_INDEX) == repo.committed(CLAUDE_INDEX) == index
    assert "diary" not in repo.git("ls-files")


def test_an_ignored_index_is_not_committed(repo):
    repo.write({".gitignore": "MEMORY.md\n", **claude_store("tides")})
    repo.memgit("init", "--layout", "claude", "--path", CLAUDE)
    repo.git("add", "--all")
    repo.commit()
    repo.commit({f"{CLAUDE}/buoys.md": claude_note("buoys")})
    assert "MEMORY.md" not in repo.git("ls-files")
    assert repo.read(CLAUDE_INDEX) == claude_store("tides")[CLAUDE_INDEX]


@pytest.mark.parametrize("landing", ["stage", "commit", "hook"])
def test_a_new_file_that_git_ignores_is_written_but_not_staged(repo, landing):
    rows = "".join(f"| 2026-03-{day:02} | Tide report {day} |\n" for day in range(1, 19))
    files = aeon_store()
    files[CORE] += f"\n## Recent Articles\n| Date | Title |\n|---|---|\n{rows}"
    repo.adopt({**files, ".gitignore": "memory/topics/\nmemory/archive/\n"})
    if landing == "hook":
        done = repo.commit({LOG: "# 2026-03-20\n"})
    else:
        done = repo.memgit("decay", *(["--commit"] if landing == "commit" else []))
    assert "since git ignores it" in done.output
    assert repo.git("ls-files", "--cached", "--ignored", "--exclude-standard") == ""
    [kept] = repo.git("ls-files", "--others", "--ignored", "--exclude-standard").split()
    assert "Tide report 1 " in repo.read(kept)


@pytest.mark.parametrize("flags", [[], ["--commit"]])
def test_an_ignored_log_takes_notes_and_gives_nothing_away(repo, flags):
    repo.adopt({**aeon_store(), ".gitignore": f"{LOG}\n"})
    diary = "# 2026-03-20\n- Lesson: The spare key rusts when it is left under a buoy."
    repo.write({LOG: diary})
    assert "1 log that git ignores" in repo.memgit("flush", *flags).output
    assert repo.read(LOG) == diary
    assert repo.status() == []
    for text in ("Ropes are coiled clockwise.", "The ferry leaves from the east pier."):
        assert "spare key" not in repo.memgit("remember", text, "--dry-run").output
        repo.memgit("remember", text, *flags)
        assert text in repo.git("show", f":{CORE}")
    assert repo.read(LOG).startswith(f"{diary}\n\n## memgit remember\n")
    assert repo.read(LOG).count("# 2026-03-20") == 1
    assert LOG not in repo.git("ls-files")
    assert "spare key" not in repo.read(CORE)


def test_an_edit_to_an_ignored_note_is_refused_for_that_reason(repo):
    path = "memory/topics/diary.md"
    repo.adopt({**aeon_store(), ".gitignore": "diary.md\n"})
    repo.write({path: PRIVATE})
    plan = Plan(Workspace.open(repo.root).work_tree().stores[0], DAY)
    plan.apply(Change("added", path, (Edit.create(path, "- More.\n"),), "more", derived=True))
    with pytest.raises(RefusedError, match=f"git ignores {path}"):
        guard(plan)
