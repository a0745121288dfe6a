"""A run that stops halfway. The `interruptions` benchmark stops every command at every write."""

import pytest

from memgit.engine import journal
from memgit.engine.journal import StaleError, Write, exclusive, writing
from memgit.engine.workspace import Workspace
from memgit.errors import RefusedError
from memgit.store.limits import MAX_FILE_BYTES
from tests.interrupting import differences
from tests.stores import aeon_store

FILES = {"core.md": "- Kept.\n- Moved.\n", "log.md": "# Log\n", "old.md": "Gone.\n"}
WRITES = [
    Write("topic.md", None, b"- Moved.\n- Gone.\n"),
    Write("log.md", b"# Log\n", b"# Log\n- Note.\n"),
    Write("old.md", b"Gone.\n", None),
    Write("core.md", b"- Kept.\n- Moved.\n", b"- Kept.\n"),
]


def killed(repo, after):
    """The state that a kill leaves once `after` of the files are written."""
    repo.commit(FILES)
    workspace = Workspace.open(repo.root)
    journal.Journal(workspace, WRITES, workspace.repo.resolve("HEAD")).save()
    repo.write({write.path: write.after for write in WRITES[:after]})
    return workspace


def recovered(workspace, set_aside=None):
    with exclusive(workspace, set_aside) as notes:
        return " ".join(notes)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize(("fault", "steps"), [("kill", (10, 12)), ("full", (7,))])
def test_the_next_flush_ends_as_an_undisturbed_one(repo, fault, steps):
    log = "## import\n- Lesson: The harbour feed drops readings while its clock is reset.\n"
    repo.commit({**aeon_store(), "memory/logs/2026-03-20.md": log})
    assert dict(differences(repo, ["flush"], fault, steps)) == {step: [] for step in steps}


@pytest.mark.parametrize("after", [1, 2, 4])
def test_a_line_appended_after_the_kill_stays(repo, after):
    workspace = killed(repo, after)
    repo.append("log.md", "- Later.\n")
    assert "undone" in recovered(workspace)
    assert repo.read("log.md") == "# Log\n- Later.\n"
    assert repo.status() == [" M log.md"]


def test_any_other_edit_stops_the_undoing(repo):
    workspace = killed(repo, 4)
    repo.write({"core.md": "- Reworded.\n"})
    assert "core.md has changed" in recovered(workspace)
    assert "- Moved.\n" in repo.read("topic.md")


def test_half_a_change_that_was_added_since_leaves_the_index_too(repo):
    workspace = killed(repo, 3)
    repo.write({".core.md.memgit-tmp": "- Ke"})
    repo.git("add", "--all")
    recovered(workspace)
    assert repo.status() == []


def test_a_commit_of_other_files_does_not_count_as_finishing(repo):
    workspace = killed(repo, 2)
    repo.commit({"app.py": "one\n"})
    recovered(workspace)
    assert repo.status() == []


def test_half_a_change_that_was_committed_is_named_and_left(repo):
    workspace = killed(repo, 2)
    repo.git("commit", "-am", "Half")
    assert "halfway" in recovered(workspace)
    assert repo.status() == ["?? topic.md"]


def test_nothing_is_undone_under_a_frameworks_stash(repo):
    workspace = killed(repo, 4)
    repo.write(FILES)
    with pytest.raises(RefusedError, match="aside"):
        recovered(workspace, lambda: set(FILES))
    assert "- Moved.\n" in repo.read("topic.md")


def test_an_edit_between_two_writes_undoes_the_first(repo, monkeypatch):
    repo.commit(FILES)
    replace_file = journal.replace_file

    def racing(target, data):
        replace_file(target, data)
        if str(target).endswith("/topic.md"):
            repo.write({"core.md": "- Reworded.\n"})

    monkeypatch.setattr(journal, "replace_file", racing)
    with pytest.raises(StaleError), writing(Workspace.open(repo.root), WRITES):
        pass
    assert repo.status() == [" M core.md"]


@pytest.mark.parametrize("path", ["linked/new.md", "../outside/new.md"])
def test_no_write_leaves_by_a_link_or_a_parent(repo, tmp_path, path):
    (tmp_path / "outside").mkdir()
    (repo.root / "linked").symlink_to(tmp_path / "outside")
    with pytest.raises(RefusedError), writing(Workspace.open(repo.root), [Write(path, None, b"")]):
        pass
    assert not list((tmp_path / "outside").iterdir())


def test_a_file_of_which_only_the_start_was_read_is_not_replaced(repo):
    repo.write({"big.md": bytes(MAX_FILE_BYTES + 2)})
    write = Write("big.md", bytes(MAX_FILE_BYTES + 1), b"")
    with pytest.raises(RefusedError, match="10 MB"), writing(Workspace.open(repo.root), [write]):
        pass


def in_bulk(repo, after=b"- See `lib/a.py`.\n"):
    """More files than are replaced one by one."""
    writes = [Write(f"n{number:02}.md", b"- See `source/a.py`.\n", after) for number in range(60)]
    repo.commit({write.path: write.before for write in writes})
    return Workspace.open(repo.root), writes


@pytest.mark.parametrize("after", [b"- See `lib/a.py`.\n", b"- See `source/old/a.py`.\n"])
def test_many_files_are_written_whole_and_no_other_name_of_one_changes(repo, after):
    workspace, writes = in_bulk(repo, after)
    (repo.root / "twin").hardlink_to(repo.root / "n07.md")
    (repo.root / "n08.md").chmod(0o755)
    with writing(workspace, writes):
        pass
    assert {(repo.root / write.path).read_bytes() for write in writes} == {after}
    assert repo.read("twin") == "- See `source/a.py`.\n"
    assert (repo.root / "n08.md").stat().st_mode & 0o777 == 0o755


def test_a_file_of_many_that_a_kill_left_too_long_is_put_back(repo):
    workspace, writes = in_bulk(repo)
    journal.Journal(workspace, writes, workspace.repo.resolve("HEAD")).save()
    repo.write({"n00.md": writes[0].after, "n01.md": writes[1].after + b"`.\n"})
    assert "undone" in recovered(workspace)
    assert repo.status() == []


def test_a_file_of_many_that_is_edited_meanwhile_is_not_overwritten(repo, monkeypatch):
    workspace, writes = in_bulk(repo)
    monkeypatch.setattr(journal.Journal, "save", lambda _: repo.write({"n30.md": "- Mine.\n"}))
    with pytest.raises(StaleError), writing(workspace, writes):
        pass
    assert repo.status() == [" M n30.md"]
    assert repo.read("n30.md") == "- Mine.\n"
