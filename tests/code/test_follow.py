import pytest

from tests.code.citing import NOTE, body, last_commit, memory, move, source, stale
from tests.hooks.frameworks import install
from tests.stores import CLAUDE, aeon_store, claude_note, claude_store

OLD, NEW = "src/net/pool.py", "src/io/sockets.py"


def test_a_rename_is_mended_in_its_own_commit_in_every_spelling(repo):
    spellings = (
        "- See `{0}`, `{0}:12` and `./{0}`.\r\n- Run `python {0} --fast` (or {0}).\r\n"
        "- **{0}** and [{0}](../../{0}#L3) and [{1}](/{0})\r\n- 见：{0}。\r\n"
        "- In short, `{2}`.\r\n\r\n```sh\r\npython {0}\r\n```"
    )
    repo.adopt({**memory(spellings.format(OLD, "pool.py", "net/pool.py")), OLD: source("a")})
    said = move(repo, OLD, NEW)
    assert body(repo) == spellings.format(NEW, "sockets.py", "io/sockets.py")
    assert repo.committed(NOTE) == repo.read(NOTE)
    assert "followed the rename" in said
    assert "warning" not in said
    assert repo.status() == []


def test_other_files_and_history_stay(repo):
    text = (
        f"- Not `{OLD}.bak`, `vendor/{OLD}`, `~/{OLD}`, `v1:{OLD}` or https://x.example/{OLD}\n"
        f"- `{OLD}` is to be called\n  `sockets.py`.\n- [x] Tidy `{OLD}`\n"
        f"- Jobs\n  - [x] Split `{OLD}`\n- ~~Use `{OLD}`~~\n\n```\nFile {OLD}, line 3\n```\n\n"
        f"## 2026-03-01\n\n- Fixed `{OLD}`."
    )
    repo.adopt({**memory(text), OLD: source("a")})
    assert move(repo, OLD, NEW) == ""
    assert stale(repo, "--fix") == []
    assert body(repo) == text


def test_a_log_stays_and_memory_beside_it_follows(repo):
    log, lesson = "memory/logs/2026-03-19.md", "- Old rows are deleted by `{}`.\n"
    files = {**aeon_store(lesson.format(OLD)), log: f"- Read `{OLD}`.\n", OLD: source("a")}
    repo.adopt(files)
    move(repo, OLD, NEW)
    assert repo.committed(log) == files[log]
    assert lesson.format(NEW) in repo.committed("memory/MEMORY.md")


def test_what_the_commit_itself_wrote_is_not_reworded(repo):
    repo.adopt({**memory(f"- See `{OLD}`."), OLD: source("a")})
    repo.stage(memory(f"- See `{OLD}`.\n- We gave up the name `{OLD}`."))
    move(repo, OLD, NEW)
    stale(repo, "--fix")
    assert body(repo) == f"- See `{NEW}`.\n- We gave up the name `{OLD}`."


def test_a_folder_is_followed_unless_it_joins_another(repo):
    code = {f"{folder}/{n}.py": source(folder[:3] + n) for folder in ("lib", "gen") for n in "ab"}
    text = "- All is in `{0}/`, as {0}/a.py is.\n- Never edit `gen/`."
    repo.adopt({**memory(text.format("lib")), **code, "src/main.py": source("m")})
    move(repo, "lib", "pkg/core")
    assert body(repo) == text.format("pkg/core")
    repo.git("mv", "gen/a.py", "gen/b.py", "src")
    assert "gen/ was deleted" in repo.commit().output
    assert body(repo) == text.format("pkg/core")


def test_what_is_left_of_a_split_folder_is_not_the_folder(repo):
    code = {f"src/{name}.py": source(name[-1]) for name in ("game/a", "game/b", "c", "d")}
    repo.adopt({**memory("- All code is in `src/`."), **code})
    move(repo, "src/game", "packages/game")
    said = move(repo, "src", "web")
    assert "stale-reference" in said
    assert "was split up" in said
    assert body(repo) == "- All code is in `src/`."


def test_many_notes_are_mended_at_once(repo):
    names = [f"note{number}" for number in range(12)]
    notes = {f"{CLAUDE}/{n}.md": claude_note(n, body=f"The {n} is in `{OLD}`.") for n in names}
    repo.adopt({**claude_store(*names), **notes, OLD: source("a")})
    move(repo, OLD, NEW)
    assert [repo.committed(path) for path in notes] == [t.replace(OLD, NEW) for t in notes.values()]
    assert repo.status() == []


def test_a_name_alone_and_an_ending_of_two_paths_are_only_warned_of(repo):
    text = "- See `pool.py`.\n- See `net/dns.py`."
    code = {OLD: source("a"), "a/net/dns.py": source("b"), "b/net/dns.py": source("c")}
    repo.adopt({**memory(text), **code})
    assert f"pool.py was renamed to {NEW}" in move(repo, OLD, NEW)
    assert move(repo, "a/net/dns.py", "a/names.py") == ""
    assert "stale-reference" in move(repo, "b/net/dns.py", "b/hosts.py")
    assert body(repo) == text


def test_odd_names_are_written_only_where_they_stay_one_path(repo):
    old = "app/[id]/my page.tsx"
    repo.adopt({**memory(f"- `{old}`\n- Or {OLD} then."), old: source("a"), OLD: source("b")})
    move(repo, old, "app/(shop)/café.tsx")
    assert "stale-reference" in move(repo, OLD, "src/two words.py")
    assert body(repo) == f"- `app/(shop)/café.tsx`\n- Or {OLD} then."


def test_two_empty_files_are_no_rename(repo):
    repo.adopt({**memory("- Touch `run/ready.flag`."), "run/ready.flag": ""})
    said = repo.commit({"run/ready.flag": None, "pkg/__init__.py": ""}).output
    assert "run/ready.flag was deleted" in said


def test_fix_follows_the_file_and_not_its_reused_name(repo):
    repo.commit({**memory("- See `a/one.py`."), "a/one.py": source("a")})
    move(repo, "a/one.py", "a/two.py")
    move(repo, "a/two.py", "a/three.py")
    repo.commit({"a/two.py": source("other")})
    assert stale(repo, "--fix") == []
    assert body(repo) == "- See `a/three.py`."


def test_fix_mends_an_entry_from_a_branch_that_had_the_old_path(repo):
    repo.commit({**memory("- Tides turn."), OLD: source("a")})
    repo.git("switch", "-qc", "notes")
    repo.commit(memory(f"- See `{OLD}`."))
    repo.git("switch", "-q", "-")
    move(repo, OLD, NEW)
    repo.git("merge", "-q", "--no-edit", "notes")
    stale(repo, "--fix")
    assert body(repo) == f"- See `{NEW}`."


def test_a_deletion_is_warned_of_once_and_stays_in_check_beside_a_mended_path(repo):
    text = f"- `{OLD}` calls [the seed](../../tools/seed.sh)."
    repo.adopt({**memory(text), OLD: source("a"), "tools/seed.sh": source("b"), "tools/x": "x"})
    repo.stage({"tools/seed.sh": None})
    assert move(repo, OLD, NEW).count("warning") == 1
    deletion = last_commit(repo)
    assert "warning" not in repo.commit({NOTE: repo.read(NOTE) + "- Tides turn.\n"}).output
    [finding] = repo.json("check")["findings"]
    assert f"deleted in commit {deletion}" in finding["message"]


def test_an_entry_written_after_a_deletion_knows_of_it(repo):
    repo.commit({**memory("- Tides turn."), OLD: source("a")})
    repo.commit({OLD: None})
    repo.commit(memory(f"- Do not bring back `{OLD}`."))
    assert stale(repo) == []


def test_a_later_entry_may_give_only_the_end_of_the_new_path(repo):
    repo.commit({**memory("- Tides turn."), OLD: source("a")})
    move(repo, "src", "server/src")
    repo.commit(memory(f"- The server keeps sockets in `{OLD}`."))
    assert stale(repo) == []


def test_without_the_step_the_hook_only_warns(repo):
    repo.adopt({**memory(f"- See `{OLD}`."), OLD: source("a")})
    repo.commit({".memgit.yml": "version: 1\non_commit: [repair]\n"})
    assert "[fixable]" in move(repo, OLD, NEW)
    assert body(repo) == f"- See `{OLD}`."


def test_unstaged_lines_stay_unstaged(repo):
    repo.adopt({**memory(f"- See `{OLD}`."), OLD: source("a")})
    repo.append(NOTE, "- A private thought.\n")
    move(repo, OLD, NEW)
    assert body(repo) == f"- See `{NEW}`.\n- A private thought."
    assert repo.committed(NOTE).endswith(f"- See `{NEW}`.\n")


@pytest.mark.parametrize(
    ("gone", "starts"),
    [
        (["src/spare.py"], False),
        (["other/pool.py", "src/net/pool.py.bak"], False),
        (["docs/one.txt"], False),
        (["docs/one.txt", "docs/two.txt"], True),
        ([OLD], True),
        (["lib/quay/cranes.py"], True),
        (["dock/cranes.py"], False),
    ],
)
def test_python_starts_only_if_something_cited_goes(repo, gone, starts):
    names = [OLD, f"{OLD}.bak", "src/spare.py", "other/pool.py", "docs/one.txt", "docs/two.txt"]
    names += ["lib/quay/cranes.py", "dock/cranes.py"]
    text = f"- See `{OLD}`, `src/` and `docs/`. Test cranes with `quay.cranes`."
    repo.adopt({**memory(text), **dict.fromkeys(names, "x\n")})
    repo.write({".git/spy": "#!/bin/sh\ntouch .git/started\n"})
    (repo.root / ".git/spy").chmod(0o755)
    repo.git("config", "memgit.program", repo.root / ".git/spy")
    repo.commit(dict.fromkeys(gone))
    assert (repo.root / ".git/started").exists() == starts


def test_a_store_outside_is_held_against_the_repository_at_hand(repo, tmp_path):
    repo.commit({OLD: source("a"), "src/x.py": "def drain_pool():\n    pass\n"})
    move(repo, OLD, NEW)
    repo.commit({"src/x.py": "pass\n"})
    index = tmp_path / "auto/memory/MEMORY.md"
    index.parent.mkdir(parents=True)
    text = "- See `{0}` or {1}/{0}\n- Call `drain_pool()`.\n"
    index.write_text(text.format(OLD, repo.root))
    [message] = stale(repo, "--store", index.parent, "--fix")
    assert "drain_pool" in message
    assert index.read_text() == text.format(NEW, repo.root)


@pytest.mark.parametrize("runner", ["pre-commit", "prek"])
def test_under_a_framework_it_follows_and_never_blocks(repo, runner):
    install(repo, runner, {**memory(f"- See `{OLD}`."), OLD: source("a")})
    move(repo, OLD, NEW)
    assert repo.committed(NOTE).endswith(f"- See `{NEW}`.\n")
    assert repo.status() == []
    repo.append(NOTE, "- A private thought.\n")
    assert "[fixable]" in move(repo, NEW, "src/last.py")
    assert body(repo) == f"- See `{NEW}`.\n- A private thought."
    repo.run(runner, "run", "--all-files")


def test_a_script_that_moves_to_the_root_can_still_be_run(repo):
    text = "- Run `{0} --dry`, or just `{0}`.\n- Read `{1}`.\n\n```sh\nCI=1 {0}\n```"
    code = {"bin/ship.sh": source("a"), "bin/rates.py": source("b")}
    repo.adopt({**memory(text.format(*code)), **code})
    repo.git("mv", *code, ".")
    repo.commit()
    assert body(repo) == text.format("./ship.sh", "rates.py")


def test_a_path_is_followed_in_text_without_spaces(repo):
    text = "- 连接池在{0}里，先读{0}再改。\n- 設定は{0}にある。\n- 别用lib/旧{1}或{1}/说明。"
    repo.adopt({**memory(text.format(OLD, OLD)), OLD: source("a")})
    own = f"\n- 我们不再用{OLD}这个名字。"
    repo.stage(memory(text.format(OLD, OLD) + own))
    move(repo, OLD, NEW)
    assert body(repo) == text.format(NEW, OLD) + own


@pytest.mark.parametrize(
    ("pattern", "is_followed"),
    [
        ("*.py", True),
        ("po*.py", True),
        ("**/*.py", True),
        ("{pool,dns}.py", True),
        ("*.{py,ini}", False),
        ("{pool,tls}.py", False),
    ],
)
def test_a_pattern_follows_its_folder_if_it_fits_there(repo, pattern, is_followed):
    text = "- Sockets are `{0}/{1}`.\n- Lint {0}/{1} first."
    code = {OLD: source("a"), "src/net/dns.py": source("b"), "src/main.py": source("c")}
    repo.adopt({**memory(text.format("src/net", pattern)), **code})
    assert ("stale-reference" in move(repo, "src/net", "src/io")) != is_followed
    assert body(repo) == text.format("src/io" if is_followed else "src/net", pattern)


def test_a_pattern_for_branches_or_imports_is_no_path(repo):
    text = "- Name branches `docs/*`, import from `@docs/*.js`, and get `docs/{id}.js`."
    repo.adopt({**memory(text), "docs/a.js": source("a")})
    assert move(repo, "docs", "manual") == ""
    assert body(repo) == text


@pytest.mark.parametrize(
    ("text", "is_followed", "warnings"),
    [
        ("- Sockets are in `{}`.", True, 0),
        ("## The Server\n\n### Parts\n\n- Sockets are in `{}`.", False, 0),
        ("```sh\ncd server\npython ./{}\n```", False, 1),
        ("- `server/` keeps its sockets in `{}`.", False, 0),
    ],
)
def test_a_path_may_be_meant_from_the_folder_that_it_moved_into(repo, text, is_followed, warnings):
    repo.adopt({**memory(text.format(OLD)), OLD: source("a")})
    move(repo, "src", "server/src")
    assert body(repo) == text.format(f"server/{OLD}" if is_followed else OLD)
    assert len(stale(repo)) == warnings


def test_a_path_that_has_long_been_the_end_of_the_new_one_is_only_warned_of(repo):
    text = f"- Sockets are in `{OLD}`."
    repo.commit({**memory(text), OLD: source("a")})
    move(repo, "src", "server/src")
    assert len(stale(repo, "--fix")) == 1
    assert body(repo) == text


@pytest.mark.parametrize(
    ("heading", "is_followed"),
    [
        ("## Rules engine rebuilt (2026-02-03)\n\n### Steps", False),
        ("Lessons of 3 May 2026\r\n---\r", False),
        ("# Harbour, 2026-02-03", True),
        ("## Lessons of 3 May 2026\n\n## Port 8080", True),
    ],
)
def test_a_path_under_a_dated_heading_is_not_rewritten(repo, heading, is_followed):
    repo.adopt({**memory(f"{heading}\n\n- Sockets went to `{OLD}`."), OLD: source("a")})
    move(repo, OLD, NEW)
    assert (NEW if is_followed else OLD) in repo.read(NOTE)


def test_a_path_is_followed_where_no_space_parts_it_from_a_quoted_one(repo):
    text = "- Both `docs/a.md`({0}) and ({0})`docs/a.md`."
    repo.adopt({**memory(text.format(OLD)), OLD: source("a")})
    move(repo, OLD, NEW)
    assert body(repo) == text.format(NEW)
