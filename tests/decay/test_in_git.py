"""Decay through the command and the commit hook, on real history."""

import os
import sys

from tests.decay.support import CORE, LESSON, LOG, SHORT_LESSON, STORY, TABLE, aeon, ago, on, rows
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

LESSONS = aeon(f"## Lessons Learned\n{LESSON}")
PRS = aeon("## Open Improvement PRs\n- #1 retry\n- #2 backoff\n- #3 jitter\n")


def old(repo, files, days=40):
    repo.commit(files, env=on(ago(days)))
    return repo


def tick(repo, day=0, path=LOG):
    """An ordinary commit to memory."""
    repo.append(path, "- tick\n")
    return repo.commit(None, "Log", "--all", env=on(ago(day))).output


def clone(repo, *flags):
    repo.git("clone", "--quiet", *flags, repo.root.as_uri(), repo.root.parent / "clone")
    return Repo(repo.root.parent / "clone")


def test_age_runs_from_the_entry_s_last_change_not_the_file_s(repo):
    other = LESSON.replace("berth-feed", "quay-cam")
    old(repo, aeon(f"## Lessons Learned\n{LESSON}{other}"))
    edited = other.replace("hundreds", "fifties")
    old(repo, aeon(f"## Lessons Learned\n{LESSON}{edited}"), days=13)
    (question,) = repo.json("decay")["questions"]
    repo.memgit("decay", "--answer", f"{question['id']}=shorten")
    assert SHORT_LESSON in repo.read(CORE) and edited in repo.read(CORE)
    assert repo.json("decay")["questions"] == []
    assert "quay-cam" in repo.memgit("decay", env=on(ago(-1))).output


def test_a_shallow_clone_goes_by_dates_alone(repo):
    row = rows(1, f"Draws the tides of every harbour on one map. {STORY}.")[0]
    old(repo, aeon(f"## Skills Built\n{TABLE}{row}\n## Lessons Learned\n{LESSON}"))
    tick(repo)
    shallow = clone(repo, "--depth=1")
    (question,) = shallow.json("decay")["questions"]
    assert "Skills Built" in str(question)


def test_the_hook_takes_ten_a_day_oldest_first_across_commits_and_clones(repo):
    old(repo, aeon(f"## Skills Built\n{TABLE}{''.join(rows(35)[::-1])}")).memgit("init")
    assert "15 more can decay" in tick(repo)
    assert repo.committed(CORE).count("| skill-") == 25
    assert "skill-10" in repo.committed(CORE) and "skill-09" not in repo.committed(CORE)
    other = clone(repo)
    other.memgit("init")
    tick(other)
    assert other.committed(CORE).count("| skill-") == 25
    tick(other, day=-1)
    assert other.committed(CORE).count("| skill-") == 15


def test_a_reverted_decay_stays_reverted(repo):
    old(repo, aeon(f"## Skills Built\n{TABLE}{''.join(rows(16))}\n## Lessons\n{LESSON}"))
    before = repo.read(CORE)
    repo.memgit("decay", "--commit", env=on(ago(1)))
    assert "Memgit-Pass: decay" in repo.git("log", "-1")
    repo.git("revert", "--no-edit", "HEAD", env=on(ago(1)))
    repo.memgit("init")
    tick(repo)
    assert repo.committed(CORE) == before


def stand_in_gh(tmp_path, program):
    (tmp_path / "gh").write_text(f"#!{sys.executable}\n{program}")
    (tmp_path / "gh").chmod(0o755)
    return {"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}"}


def test_the_hook_closes_pull_requests_by_local_merges_and_never_calls_gh(repo, tmp_path):
    env = stand_in_gh(tmp_path, f"open({str(tmp_path / 'called')!r}, 'w')")
    old(repo, PRS).commit({"a.py": ""}, "Retry (#1)")
    repo.commit({"b.py": ""}, "Prepare for #2")
    repo.memgit("init")
    repo.commit({LOG: "- tick\n"}, env=env)
    assert repo.committed(CORE).endswith("PRs\n- #2 backoff\n- #3 jitter\n")
    assert not (tmp_path / "called").exists()


def test_by_hand_gh_is_asked_and_its_silence_closes_nothing(repo, tmp_path):
    old(repo, PRS)
    done = repo.memgit("decay", env=stand_in_gh(tmp_path, "raise SystemExit(4)"))
    assert "gh is signed out" in done.output and repo.status() == []
    repo.memgit("decay", env=stand_in_gh(tmp_path, """print('[{"number": 3}]')"""))
    assert repo.read(CORE).endswith("PRs\n- #3 jitter\n")


def test_only_a_commit_outside_memory_finishes_a_priority(repo):
    old(repo, aeon("## Next Priorities\n- Add tide maps\n- Add moon phases\n"))
    repo.commit({"maps.py": ""}, "Add tide maps", env=on(ago(1)))
    repo.commit({LOG: "- tick\n"}, "Add moon phases", env=on(ago(1)))
    repo.memgit("decay", "--yes")
    assert repo.read(CORE).endswith("Priorities\n- Add moon phases\n")


def test_a_stale_memory_needs_review_until_someone_says_otherwise(repo):
    stale, fresh = "05-agent/memory/stale.md", "05-agent/memory/fresh.md"
    notes = {
        stale: vault_note("stale", verified=ago(91)),
        fresh: vault_note("fresh", verified=ago(90)),
    }
    old(repo, vault_store("stale", "fresh") | notes).memgit("init")
    tick(repo, path=fresh)
    assert repo.committed(stale) == notes[stale].replace("active", "needs-review")
    assert "status: active" in repo.committed(fresh)
    assert "total_active: 1\ntotal_needs_review: 1" in repo.committed(VAULT_INDEX)
    repo.commit({stale: notes[stale]}, env=on(ago(0)))
    tick(repo, path=fresh)
    assert repo.committed(stale) == notes[stale]


def test_a_commit_that_overfills_an_index_moves_finished_work_or_says_so_once(repo):
    files = claude_store(*(f"note-{n:03}" for n in range(198)))
    for name in ("note-007", "note-008"):
        files[CLAUDE_INDEX] = files[CLAUDE_INDEX].replace(f"All about {name}", "SHIPPED")
    old(repo, files).memgit("init")
    repo.commit(None, "Adopt", "--allow-empty")

    def add(name):
        index = repo.read(CLAUDE_INDEX) + claude_row(name)
        return repo.commit({CLAUDE_INDEX: index, f"{CLAUDE}/{name}.md": claude_note(name)}).output

    add("newer")
    assert repo.committed(CLAUDE_INDEX).count("\n") == 200
    assert repo.committed(f"{CLAUDE}/older-memories.md").count("— SHIPPED\n") == 2
    assert repo.json("check")["findings"] == []
    assert "Line 201 and all after it are never loaded" in add("newest")
    assert "never loaded" not in add("latest")
    assert repo.committed(CLAUDE_INDEX).count("\n") == 202


def test_gh_is_asked_about_origin_and_never_left_to_choose(repo, tmp_path):
    old(repo, PRS).git("remote", "add", "upstream", "https://github.com/template/agent.git")
    listing = """'[{"number": 2}]' if os.getenv("GH_REPO") == "github.com/me/agent" else '[]'"""
    env = stand_in_gh(tmp_path, f"import os\nprint({listing})")
    assert "names no repository" in repo.memgit("decay", env=env).output and repo.status() == []
    repo.git("remote", "add", "origin", "git@github-work:Me/agent.git")
    repo.memgit("decay", env=env)
    assert repo.read(CORE).endswith("PRs\n- #2 backoff\n")


def test_a_merge_that_a_fork_inherited_closes_nothing(repo):
    repo.commit({"a.py": ""}, "The template's own change (#1)", env=on(ago(200)))
    old(repo, PRS).memgit("init")
    repo.commit(None, "Adopt", "--allow-empty")
    tick(repo)
    assert repo.committed(CORE) == PRS[CORE]


def test_entries_keep_their_age_when_a_loss_is_undone(repo):
    others = "".join(f"- Buoy {n} is moored in {n * 4} fathoms.\n" for n in range(2, 9))
    old(repo, aeon(f"## Lessons Learned\n{LESSON}{others}"))
    asked = repo.json("decay")["questions"]
    old(repo, {CORE: "# Memory\n"}, days=2)
    repo.memgit("restore", "--removed-by", "HEAD")
    assert repo.json("decay")["questions"] == asked != []
    repo.commit(env=on(ago(1)))
    assert repo.json("decay")["questions"] == asked


def test_an_entry_that_is_put_back_alone_is_new_again(repo):
    old(repo, LESSONS)
    old(repo, aeon("## Lessons Learned\n"), days=2)
    old(repo, LESSONS, days=1)
    assert repo.json("decay")["questions"] == []
