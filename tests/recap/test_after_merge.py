from pathlib import Path

import pytest
import yaml

from tests.recap.branches import LESSON, RECAP, feature
from tests.repos import Repo
from tests.stores import CLAUDE, VAULT_INDEX, claude_store, vault_note, vault_row, vault_store

TITLE = "Retry failed webhook deliveries"


def pending(repo):
    """Asked of git, which is several times quicker than `memgit proposal list`."""
    listing = repo.git(
        "for-each-ref", "--format=%(refname:lstrip=3) %(subject)", "refs/memgit/proposals"
    )
    pairs = (line.split(" memgit proposal: ") for line in listing.splitlines())
    return [{"id": name, "title": title} for name, title in pairs]


@pytest.fixture(params=["native", "pre-commit", "prek"])
def hooked(request, repo):
    if request.param == "native":
        repo.adopt(claude_store("tides"))
        return repo
    manifest = yaml.safe_load((Path(__file__).parents[2] / ".pre-commit-hooks.yaml").read_text())
    [hook] = [{**hook, "language": "system"} for hook in manifest if hook["id"] == "memgit-recap"]
    config = {"repos": [{"repo": "local", "hooks": [hook]}]}
    repo.commit({**claude_store("tides"), ".pre-commit-config.yaml": yaml.safe_dump(config)})
    repo.install = lambda: repo.run(request.param, "install", *(f"-t{s}" for s in hook["stages"]))
    return repo


def git(repo, *args, **options):
    """The frameworks are installed late, since they slow every commit down."""
    vars(repo).pop("install", lambda: None)()
    return repo.run("git", *args, **options).output


def true_merge(repo):
    return git(repo, "merge", "--no-ff", "--no-edit", "retries")


def fast_forward_pull(repo):
    return git(repo, "pull", "--ff-only", ".", "retries")


def conflicted_merge(repo):
    repo.commit({"hooks/send.py": "retry = 0\n"}, "wip")
    git(repo, "merge", "retries", code=1)
    repo.stage({"hooks/send.py": "retry = 5\n"})
    return git(repo, "commit", "--no-edit")


def squash(repo):
    git(repo, "merge", "--squash", "retries")
    assert pending(repo) == []
    return git(repo, "commit", "--no-edit")


def diverged_pull(repo):
    repo.commit({"other.py": "mine\n"}, "Parse tariffs")
    return git(repo, "pull", "--rebase", ".", "retries")


@pytest.mark.parametrize(
    "merge", [true_merge, fast_forward_pull, conflicted_merge, squash, diverged_pull]
)
def test_every_kind_of_merge_proposes_one_recap(hooked, merge):
    feature(hooked)
    output = merge(hooked)
    [proposal] = pending(hooked)
    assert proposal["title"] == TITLE
    assert proposal["id"] in output
    assert hooked.status() == []


@pytest.fixture
def adopted(repo):
    repo.adopt(claude_store("tides"))
    return repo


def test_a_recap_quotes_only_what_the_merge_kept_in_the_one_store_concerned(repo):
    pilot, clerk = (f".claude/agent-memory/{name}" for name in ("pilot", "clerk"))
    files = {
        path.replace(CLAUDE, root): text
        for root in (pilot, clerk)
        for path, text in claude_store("tides").items()
    }
    note = f"{pilot}/tides.md"
    repo.adopt(files)
    feature(repo, back_to=None)
    repo.commit({note: files[note] + "\nHigh water is at noon.\n\nThe bar is dry at ebb.\n"})
    repo.git("switch", "--quiet", "main")
    repo.git("merge", "--no-ff", "--no-commit", "retries")
    repo.commit({note: files[note] + "\nThe bar is dry at ebb.\n"})
    repo.memgit("proposal", "accept")
    recap = repo.committed(RECAP.replace(CLAUDE, pilot))
    assert "The bar is dry" in recap and "noon" not in recap
    assert clerk not in repo.git("show", "--name-only")


def test_a_rebase_with_the_apply_backend_is_noticed_too(adopted):
    adopted.git("config", "rebase.backend", "apply")
    feature(adopted)
    assert TITLE in diverged_pull(adopted)


def test_a_squash_is_cited_by_its_own_commit(adopted):
    feature(adopted)
    squash(adopted)
    commit = adopted.git("rev-parse", "--short=7", "HEAD").strip()
    adopted.memgit("proposal", "accept")
    assert f"- Commits: {commit}\n" in adopted.read(RECAP)
    assert LESSON in adopted.read(RECAP)


def test_a_squash_that_was_thrown_away_proposes_nothing(adopted):
    feature(adopted)
    adopted.git("merge", "--squash", "retries")
    adopted.git("reset", "--hard")
    adopted.commit({"other.py": "x\n"}, "Parse tariffs")
    assert pending(adopted) == []


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"package.json": "{}"}, "Bump lodash from 4.1.0 to 4.2.0"),
        ({".claude/memory/MEMORY.md": "# Tides\n- [tides](tides.md) — x\n"}, "Retitle the index"),
    ],
)
def test_bumps_and_memory_alone_propose_nothing(adopted, files, message):
    adopted.git("switch", "-c", "retries")
    adopted.commit(files, message)
    adopted.git("switch", "main")
    assert "memgit" not in true_merge(adopted)
    assert pending(adopted) == []


def test_rejected_work_is_not_proposed_again_even_after_a_rebase(adopted):
    feature(adopted)
    true_merge(adopted)
    adopted.memgit("proposal", "reject")
    adopted.git("reset", "--hard", "HEAD^")
    adopted.commit({"other.py": "x\n"}, "Parse tariffs")
    adopted.git("rebase", "main", "retries", env={"MEMGIT_SKIP": "1"})
    adopted.git("switch", "main")
    true_merge(adopted)
    assert pending(adopted) == []


def test_a_fresh_clone_knows_what_is_recapped(adopted, tmp_path):
    adopted.git("clone", "--quiet", ".", tmp_path / "clone")
    clone = Repo(tmp_path / "clone")
    clone.memgit("init")
    feature(adopted)
    true_merge(adopted)
    adopted.memgit("proposal", "accept")
    clone.git("pull")
    assert pending(clone) == []


def test_a_pull_of_many_requests_proposes_the_newest_three(adopted):
    adopted.git("switch", "-c", "upstream")
    for number, name in enumerate(["tides", "berths", "fuel", "cranes", "pilots"]):
        adopted.commit({f"{name}.py": "x\n"}, f"Show {name} on the map (#{number + 1})")
    adopted.git("switch", "main")
    adopted.git("merge", "upstream")
    assert {p["title"].split()[1] for p in pending(adopted)} == {"fuel", "cranes", "pilots"}


def test_an_ordinary_commit_starts_no_python_and_a_broken_hook_fails_no_merge(adopted, tmp_path):
    program = tmp_path / "broken"
    program.write_text(f"#!/bin/sh\ntouch '{tmp_path}/started'\nexit 3\n")
    program.chmod(0o755)
    adopted.git("config", "memgit.program", program)
    feature(adopted)
    adopted.git("commit", "--amend", "--no-edit", "--no-verify")
    assert not (tmp_path / "started").exists()
    adopted.git("reset", "--hard", "retries~2")
    assert "could not run" in true_merge(adopted)
    assert (tmp_path / "started").exists()


def test_a_counter_that_merged_wrongly_is_named_and_left_alone(repo):
    repo.adopt(vault_store("a", "b", "c"))
    index = repo.read(VAULT_INDEX).replace("total_active: 3", "total_active: 4")
    repo.git("branch", "side")
    for branch, name, after in (("side", "x", "a"), ("main", "y", "c")):
        repo.git("switch", branch)
        rows = index.replace(vault_row(after), vault_row(after) + vault_row(name))
        repo.commit({VAULT_INDEX: rows, f"05-agent/memory/{name}.md": vault_note(name)})
    (repo.root / ".git/info/attributes").write_text("* merge=text\n")
    output = git(repo, "merge", "--no-edit", "side")
    assert "says 4, but the files give 5" in output
    assert "next commit" in output
    assert repo.status() == []


def test_a_promotion_is_proposed_once_its_threshold_is_met(repo):
    def logs(*days):
        text = "---\ntags: [session-log]\n---\n\n## Insights & Learnings\n- " + LESSON + ".\n"
        return {f"07-logs/session/2026/03/2026-03-1{day}-session-01.md": text for day in days}

    repo.adopt(vault_store("a"))
    for name, days, titles in (("early", range(3), []), ("late", range(3, 6), ["Promote"])):
        repo.git("switch", "-c", name)
        repo.commit(logs(*days), "Log sessions", "--no-verify")
        repo.git("switch", "main")
        repo.git("merge", name)
        assert [proposal["title"].partition(":")[0] for proposal in pending(repo)] == titles
    repo.memgit("proposal", "accept")
    assert "total_active: 2" in repo.committed(VAULT_INDEX)


def test_a_linked_worktree_proposes_and_accepts_on_its_own_branch(adopted, tmp_path):
    feature(adopted)
    adopted.git("worktree", "add", "-b", "release", tmp_path / "linked")
    linked = Repo(tmp_path / "linked")
    squash(linked)
    linked.memgit("proposal", "accept")
    assert "scope: [repo, " in linked.committed(RECAP)
    assert linked.status() == adopted.status() == []
