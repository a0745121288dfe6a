"""A repair reaches the commit in one attempt, and unstaged work is neither lost nor leaked."""

import os

import pytest

from tests.hooks.frameworks import RUNNERS, framework_config, install
from tests.repos import Repo
from tests.stores import (
    CLAUDE,
    CLAUDE_INDEX,
    VAULT_INDEX,
    claude_note,
    claude_row,
    claude_store,
    vault_note,
    vault_store,
)

NAMES = ("anchors", "buoys", "charts", "docks", "engines", "ferries")
NOTE = f"{CLAUDE}/tides.md"
INDEX = claude_store(*NAMES)[CLAUDE_INDEX]
LISTED = INDEX + claude_row("tides")
FRAMEWORKS = RUNNERS[1:]


@pytest.fixture(params=RUNNERS)
def hooked(request, repo):
    install(repo, request.param, {**claude_store(*NAMES), "app.py": "one\n"})
    repo.runner = request.param
    return repo


@pytest.fixture
def native(repo):
    install(repo, "native", claude_store(*NAMES))
    return repo


@pytest.mark.parametrize("flags", [(), ("-a",), ("--amend",), ("-i", NOTE), ("--only", NOTE)])
def test_a_repair_lands_in_one_attempt(hooked, flags):
    done = hooked.commit({NOTE: claude_note("tides")}, "Add a note", *flags)
    assert hooked.committed(CLAUDE_INDEX) == hooked.read(CLAUDE_INDEX) == LISTED
    assert hooked.status() == []
    assert "added a row for tides.md" in done.output


@pytest.mark.parametrize(
    "fold",
    [
        "<details><summary>Past</summary>\n\n{}\n</details>\n",
        "<DETAILS>\n\n<details>\n\nGone.\n\n</details>\n\n## Project\n\n{}\n</DETAILS>\n",
        "<details>\n\n{}",
    ],
)
@pytest.mark.parametrize("shown", [0, 1])
def test_a_new_row_stays_out_of_a_folded_block(native, fold, shown):
    lines = native.read(CLAUDE_INDEX).splitlines(keepends=True)
    rows = [line for line in lines if line.startswith("- ")]
    folded = fold.format("".join(rows[shown:]))
    native.commit({CLAUDE_INDEX: "".join(["# Memory\n\n", *rows[:shown], "\n", folded])})
    native.commit({NOTE: claude_note("tides")})
    index = native.committed(CLAUDE_INDEX)
    assert index.endswith(f"\n\n{folded}") and "(tides.md)" in index.removesuffix(folded)


def test_a_commit_of_chosen_hunks_keeps_the_others_out(hooked):
    path, filler = f"{CLAUDE}/docks.md", "".join(f"\nLine {n}.\n" for n in range(9))
    hooked.commit({path: claude_note("docks") + filler})
    hooked.write({path: claude_note("docks", "Berths: two") + filler + "\nDraft.\n"})
    hooked.run("git", "commit", "-p", "-m", "Part", stdin="y\nn\n")
    assert hooked.committed(path) == claude_note("docks", '"Berths: two"') + filler
    assert hooked.read(path) == hooked.committed(path) + "\nDraft.\n"


@pytest.mark.parametrize("runner", RUNNERS)
def test_the_first_commit(repo, runner):
    repo.stage({**claude_store(*NAMES), NOTE: claude_note("tides")})
    if runner == "native":
        repo.memgit("init")
    else:
        repo.stage({".pre-commit-config.yaml": framework_config("memgit")})
        repo.run(runner, "install")
    repo.commit()
    assert repo.committed(CLAUDE_INDEX) == LISTED


def test_a_linked_worktree_from_a_subfolder(hooked, tmp_path):
    hooked.git("worktree", "add", "--quiet", "-b", "side", tmp_path / "side")
    side = Repo(tmp_path / "side")
    side.stage({NOTE: claude_note("tides")})
    Repo(side.root / CLAUDE).commit()
    assert side.committed(CLAUDE_INDEX) == LISTED
    assert side.status() == hooked.status() == []
    assert hooked.read(CLAUDE_INDEX) == INDEX


def test_an_unstaged_edit_away_from_the_repair_stays_unstaged(hooked):
    hooked.write({CLAUDE_INDEX: f"Draft.\n{INDEX}", "app.py": "two\n"})
    hooked.commit({NOTE: claude_note("tides")})
    assert hooked.committed(CLAUDE_INDEX) == LISTED
    assert hooked.read(CLAUDE_INDEX) == f"Draft.\n{LISTED}"
    assert (hooked.committed("app.py"), hooked.read("app.py")) == ("one\n", "two\n")


def test_an_unstaged_edit_right_at_the_repair_is_never_lost(hooked):
    draft = f"{INDEX}- A draft row\n"
    hooked.write({CLAUDE_INDEX: draft, "app.py": "two\n"})
    done = hooked.commit({NOTE: claude_note("tides")}, code=int(hooked.runner != "native"))
    assert hooked.read("app.py") == "two\n"
    if hooked.runner == "native":
        assert hooked.committed(CLAUDE_INDEX) == LISTED
        assert hooked.read(CLAUDE_INDEX) == draft + claude_row("tides")
    else:
        assert f"{CLAUDE_INDEX} needs a repair next to lines that you left unstaged" in done.output
        assert hooked.read(CLAUDE_INDEX) == draft
        assert hooked.git("diff", "--cached", "--name-only").split() == [NOTE]


@pytest.mark.parametrize("runner", FRAMEWORKS)
def test_the_stash_is_found_behind_a_wrapper(repo, runner):
    config = framework_config("memgit").replace(
        "entry: memgit-hooks hook pre-commit", "entry: sh -c 'memgit hook pre-commit || exit 1'"
    )
    repo.commit({**claude_store(*NAMES), ".pre-commit-config.yaml": config})
    repo.run(runner, "install")
    repo.append(CLAUDE_INDEX, "- A draft row\n")
    assert "left unstaged" in repo.commit({NOTE: claude_note("tides")}, code=1).output
    assert repo.read(CLAUDE_INDEX) == f"{INDEX}- A draft row\n"


@pytest.mark.parametrize("runner", FRAMEWORKS)
@pytest.mark.parametrize("memgit_first", [True, False])
def test_native_hooks_beside_a_framework_run_outside_its_stash(repo, runner, memgit_first):
    idle = {"id": "idle", "name": "idle", "entry": "true", "language": "system"}
    repo.commit(
        {**claude_store(*NAMES), ".pre-commit-config.yaml": framework_config(before=[idle])}
    )
    for command in [("memgit", "init"), (runner, "install")][:: 1 if memgit_first else -1]:
        repo.run(*command)
    repo.append(CLAUDE_INDEX, "- A draft row\n")
    assert "idle" in repo.commit({NOTE: claude_note("tides")}).output
    assert repo.committed(CLAUDE_INDEX) == LISTED
    assert "- A draft row\n" in repo.read(CLAUDE_INDEX)


def test_a_row_that_the_user_wrote_but_did_not_stage_is_kept(native):
    mine = f"{INDEX}- [Tides](tides.md) — my own words\n"
    native.write({CLAUDE_INDEX: mine})
    native.commit({NOTE: claude_note("tides")})
    assert (native.committed(CLAUDE_INDEX), native.read(CLAUDE_INDEX)) == (LISTED, mine)


def test_a_deleted_but_unstaged_file_stays_deleted(native):
    native.write({CLAUDE_INDEX: None})
    native.commit({NOTE: claude_note("tides")})
    assert native.committed(CLAUDE_INDEX) == LISTED
    assert native.status() == [f" D {CLAUDE_INDEX}"]


def test_a_commit_of_named_paths_keeps_other_staged_work(native):
    native.stage({CLAUDE_INDEX: f"Staged for later.\n{INDEX}"})
    native.commit({NOTE: claude_note("tides")}, "Only the note", "--only", NOTE)
    assert native.committed(CLAUDE_INDEX) == LISTED
    native.commit(None, "The rest", "--no-verify")
    assert native.committed(CLAUDE_INDEX) == f"Staged for later.\n{LISTED}"


@pytest.mark.parametrize("flags", [("-a",), ("--only", NOTE)])
def test_a_retry_after_an_aborted_commit_repairs_once(hooked, flags):
    aborted = hooked.commit({NOTE: claude_note("tides")}, "", *flags, code=1)
    if hooked.runner != "native" and "--only" in flags:
        assert f"name {CLAUDE_INDEX} in the retry" in aborted.output
        flags = (*flags, CLAUDE_INDEX)
    hooked.commit(None, "Again", *flags)
    assert hooked.committed(CLAUDE_INDEX) == hooked.read(CLAUDE_INDEX) == LISTED


def test_a_row_staged_for_an_aborted_commit_goes_with_its_note(hooked):
    hooked.commit({NOTE: claude_note("tides"), "app.py": "two\n"}, "", code=1)
    hooked.git("restore", "--staged", NOTE)
    output = hooked.commit({".gitignore": "tides.md\n"}).output
    assert hooked.committed(CLAUDE_INDEX) == hooked.read(CLAUDE_INDEX) == INDEX
    assert "aborted commit" in output
    assert hooked.read(NOTE) == claude_note("tides") and hooked.status() == []


def test_a_rename_that_is_called_off_after_an_aborted_commit_is_not_followed(native):
    note = claude_note("tides", body="The model is in `src/model.py`.")
    native.commit({NOTE: note, "src/model.py": "height = 3\n"})
    native.git("mv", "src/model.py", "src/tide.py")
    native.commit(None, "", code=1)
    assert "src/tide.py" in native.read(NOTE)
    native.git("mv", "src/tide.py", "src/model.py")
    native.commit({"app.py": "two\n"})
    assert native.committed(NOTE) == native.read(NOTE) == note


def test_what_the_author_edited_after_an_aborted_commit_stays(native):
    native.commit({NOTE: claude_note("tides")}, "", code=1)
    reworded = LISTED.replace("All about tides", "When the water turns")
    assert native.commit({CLAUDE_INDEX: reworded}).output == ""
    assert native.committed(CLAUDE_INDEX) == reworded


def test_a_blocked_retry_with_a_temporary_index_takes_nothing_back(native):
    native.commit({NOTE: claude_note("tides")}, "", code=1)
    native.write({f"{CLAUDE}/docks.md": claude_note("docks", kind="harbour")})
    native.commit(None, "Blocked", "-a", code=1)
    assert native.read(CLAUDE_INDEX) == LISTED


def test_a_repair_of_what_a_merge_left_outlasts_an_aborted_commit(native):
    native.git("switch", "--quiet", "--create", "side")
    native.commit({NOTE: claude_note("tides")}, "No row", "--no-verify")
    native.git("switch", "--quiet", "main")
    native.git("merge", "--quiet", "side")
    native.commit({f"{CLAUDE}/docks.md": claude_note("docks", body="Dry.")}, "", code=1)
    native.commit(None)
    assert native.committed(CLAUDE_INDEX) == LISTED


def test_a_commit_that_was_made_is_not_taken_for_an_aborted_one(native):
    native.commit({NOTE: claude_note("tides")})
    native.git("reset", "--quiet", "--soft", "HEAD~")
    assert native.commit(None).output == ""
    assert native.committed(CLAUDE_INDEX) == LISTED


def test_a_commit_that_only_deletes_is_repaired(hooked):
    hooked.commit({f"{CLAUDE}/buoys.md": None})
    assert hooked.committed(CLAUDE_INDEX) == INDEX.replace(claude_row("buoys"), "")


@pytest.mark.parametrize("runner", FRAMEWORKS)
def test_running_all_files_writes_nothing_and_fails_if_a_repair_is_due(repo, runner):
    install(repo, runner, claude_store(*NAMES))
    repo.run(runner, "run", "--all-files")
    repo.commit({NOTE: claude_note("tides")}, "Unchecked", "--no-verify")
    assert "index-orphan" in repo.run(runner, "run", "--all-files", code=1).output
    assert repo.status() == []


@pytest.mark.parametrize("runner", FRAMEWORKS)
def test_the_checking_hook_blocks_and_writes_nothing(repo, runner):
    install(repo, runner, claude_store(*NAMES), ["memgit-check"])
    faulty = claude_note("tides", "High: noon")
    assert "frontmatter-invalid" in repo.commit({NOTE: faulty}, code=1).output
    assert repo.read(NOTE) == faulty
    repo.commit({NOTE: claude_note("tides")})
    assert repo.committed(CLAUDE_INDEX) == INDEX


@pytest.mark.parametrize("runner", FRAMEWORKS)
def test_listed_first_it_passes_beside_a_formatter(repo, runner):
    formatter = (
        "  - {id: f, name: f, language: system, files: md$, entry: 'sed -i s/[[:blank:]]*$//'}\n"
    )
    config = framework_config("memgit").replace("  repo: local", f"{formatter}  repo: local")
    repo.commit({**claude_store(*NAMES), ".pre-commit-config.yaml": config})
    repo.run(runner, "install")
    repo.commit({NOTE: claude_note("tides")})
    assert repo.committed(CLAUDE_INDEX) == LISTED


def test_a_repair_that_cancels_the_only_change_is_explained(repo):
    repo.adopt(vault_store("tides"))
    wrong = repo.read(VAULT_INDEX).replace("total_active: 1", "total_active: 4")
    assert "this commit is empty" in repo.commit({VAULT_INDEX: wrong}).output


def test_with_nothing_staged_nothing_is_staged(native):
    native.commit({NOTE: claude_note("tides")}, "Unchecked", "--no-verify")
    native.commit(code=1)
    assert native.status() == []


def test_autocrlf_keeps_the_work_tree_crlf_and_the_blob_lf(native):
    native.git("config", "core.autocrlf", "true")
    native.write({CLAUDE_INDEX: None})
    native.git("checkout", "--", CLAUDE_INDEX)
    native.commit({NOTE: claude_note("tides").replace("\n", "\r\n")})
    assert native.committed(CLAUDE_INDEX) == LISTED
    assert native.read(CLAUDE_INDEX) == LISTED.replace("\n", "\r\n")
    assert native.status() == []


def test_an_intent_to_add_file_is_not_part_of_the_commit(hooked):
    hooked.write({f"{CLAUDE}/draft.md": claude_note("draft")})
    hooked.git("add", "--intent-to-add", f"{CLAUDE}/draft.md")
    hooked.commit({NOTE: claude_note("tides")})
    assert hooked.committed(CLAUDE_INDEX) == LISTED
    assert hooked.status() == [f" A {CLAUDE}/draft.md"]


def test_the_index_is_left_fresh_and_the_mode_kept(native):
    (native.root / CLAUDE_INDEX).chmod(0o755)
    native.git("add", CLAUDE_INDEX)
    native.commit({NOTE: claude_note("tides")})
    assert native.git("diff-files", "--name-only") == ""
    assert native.git("ls-tree", "HEAD", CLAUDE_INDEX).startswith("100755")
    assert os.access(native.root / CLAUDE_INDEX, os.X_OK)


@pytest.mark.parametrize(
    "setup",
    [
        ("update-index", "--index-version", "4"),
        ("update-index", "--split-index"),
        ("sparse-checkout", "set", "--sparse-index", ".claude"),
    ],
)
def test_other_kinds_of_index(native, setup):
    native.commit({"src/app.py": "one\n"})
    native.git(*setup)
    native.commit({NOTE: claude_note("tides")})
    assert native.committed(CLAUDE_INDEX) == LISTED
    assert native.status() == []


def test_a_sparse_checkout_that_leaves_out_the_index(repo):
    repo.adopt(vault_store("tides"))
    repo.git("sparse-checkout", "set", "--no-cone", "/05-agent/memory/", "/.*")
    repo.commit({"05-agent/memory/buoys.md": vault_note("buoys")})
    assert "total_active: 2" in repo.committed(VAULT_INDEX)
    assert repo.status() == []


def test_a_sha256_repository(tmp_path):
    repo = Repo.create(tmp_path / "repo", "--object-format=sha256")
    repo.adopt(claude_store(*NAMES))
    repo.commit({NOTE: claude_note("tides")})
    assert repo.committed(CLAUDE_INDEX) == LISTED
    assert repo.json("check")["findings"] == []


def test_a_store_in_a_submodule(repo, tmp_path):
    origin = Repo.create(tmp_path / "origin")
    origin.commit(claude_store(*NAMES))
    repo.git("-c", "protocol.file.allow=always", "submodule", "add", origin.root, "brain")
    inner = Repo(repo.root / "brain")
    inner.memgit("init")
    inner.commit({NOTE: claude_note("tides")})
    assert inner.committed(CLAUDE_INDEX) == LISTED
    assert repo.json("check", "--store", f"brain/{CLAUDE}")["stores"][0]["layout"] == "claude"


def test_paths_with_spaces_accents_and_glob_characters(tmp_path):
    repo = Repo.create(tmp_path / "my répo")
    repo.adopt({f"té am*/{path}": text for path, text in claude_store("buoys").items()})
    repo.commit({f"té am*/{CLAUDE}/marée (1).md": claude_note("tides")}, env={"LC_ALL": "C"})
    assert "[Tides](marée%20%281%29.md)" in repo.committed(f"té am*/{CLAUDE_INDEX}")
    assert repo.json("check")["findings"] == []


def test_a_stash_is_respected_after_an_earlier_hook_rewrote_its_file(repo):
    tidy = {"id": "tidy", "name": "tidy", "language": "system", "entry": "sed -i s/one/1/"}
    config = framework_config("memgit", before=[{**tidy, "files": "app.py"}])
    repo.commit({**claude_store(*NAMES), "app.py": "zero\n", ".pre-commit-config.yaml": config})
    repo.run("pre-commit", "install")
    repo.stage({NOTE: claude_note("tides"), "app.py": "one\n"})
    unstaged = {CLAUDE_INDEX: INDEX + "Draft.\n", "app.py": "one\ntwo\n"}
    repo.write(unstaged)
    repo.commit(code=1)
    assert {path: repo.read(path) for path in unstaged} == unstaged


def test_an_outsized_unstaged_copy_is_not_cut_short(native):
    path, filler = f"{CLAUDE}/docks.md", "\nLine.\n" * 9
    native.stage({path: claude_note("docks", "Berths: two") + filler})
    native.append(path, "A long draft.\n" * 800_000)
    draft = native.read(path)
    native.commit()
    assert '"Berths: two"' in native.committed(path)
    assert len(native.read(path)) == len(draft)


def test_an_accented_file_name_in_an_ascii_locale(native):
    ascii_locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    native.commit({f"{CLAUDE}/café.md": claude_note("cafe")}, env=ascii_locale)
    assert "(café.md)" in native.committed(CLAUDE_INDEX)
