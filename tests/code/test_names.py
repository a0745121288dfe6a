import pytest

from memgit import Memory
from memgit.engine.code import names
from tests.code.citing import last_commit, memory, stale

DRAIN = "def drain_pool():\n    pass\n"


@pytest.mark.parametrize(
    ("cited", "path", "code"),
    [
        ("drain()", "a.py", "async def drain(pool):\n    pass\n"),
        ("TidePool", "a.py", "class TidePool(Base):\r\n    pass\r\n"),
        (
            "pool.drainAll(true)",
            "a.ts",
            "class P {\n  async drainAll(now: boolean): Promise<void> {\n",
        ),
        ("<TideChart />", "a.tsx", "export const TideChart = () => null\n"),
        ("DrainAll", "a.go", "func (p *Pool) DrainAll() error {\n}\n"),
        ("Pool::drain_all", "a.rs", "pub(crate) fn drain_all<T>(&self) {}\n"),
        ("drain_all", "a.sh", "drain_all() {\n:\n}\n"),
        ("make drain", "Makefile", "drain: build\n\techo\n"),
        ("CI=1 pnpm db:drain --all", "web/package.json", '{"scripts": {\n "db:drain": "x"\n}}\n'),
        ("just drain", "justfile", "drain pool:\n  echo\n"),
    ],
)
def test_a_name_that_is_gone_is_warned_of_with_its_commit(repo, cited, path, code):
    repo.commit({**memory(f"- Always use `{cited}`."), path: code})
    repo.commit({path: "\n", "CHANGELOG.md": f"- Dropped `{cited}`.\n"})
    [message] = stale(repo)
    assert f"was removed from {path} in commit {last_commit(repo)}" in message
    repo.memgit("check", code=0)


def test_a_name_that_moved_or_comes_from_a_library_is_not_gone(repo):
    repo.commit({**memory("- Use `drain_pool()` and `read_csv()`."), "a.py": DRAIN})
    repo.commit({"a.py": "from pools import drain_pool\n"})
    assert stale(repo) == []


def test_a_name_in_a_tracked_file_that_gitignore_matches_is_not_gone(repo):
    repo.commit({**memory("- Use `drain_pool()`."), "a.py": DRAIN})
    repo.commit({"a.py": "pass\n", "cmd/pump/main.py": DRAIN})
    repo.commit({".gitignore": "pump\n"})
    assert stale(repo) == []


def test_a_name_counts_only_if_the_code_had_it_when_the_entry_was_written(repo):
    before = "- The vendor's tool has `drain_pool()`."
    repo.commit({**memory(before), "a.py": "pass\n"})
    repo.commit({"a.py": DRAIN})
    repo.commit({"a.py": "pass\n"})
    repo.commit(memory(f"{before}\n- Do not bring back `drain_pool()`."))
    assert stale(repo) == []


def test_a_deleted_file_and_its_function_make_one_warning(repo):
    repo.commit({**memory("- Use `drain_pool()` of `src/a.py`."), "src/a.py": DRAIN})
    repo.commit({"src/a.py": None})
    assert len(stale(repo)) == 1


def test_a_removal_is_seen_before_it_is_committed_and_only_by_its_own_branch(repo):
    repo.commit({**memory("- Use `drain_pool()`."), "a.py": DRAIN})
    repo.write({"a.py": "pass\n"})
    assert "by this change" in stale(repo)[0]
    repo.commit({"a.py": "pass\n"})
    assert len(stale(repo, "--since", "HEAD~1")) == 1
    repo.commit({"b.py": "pass\n"})
    assert stale(repo, "--since", "HEAD~1") == []


def test_a_deleted_folder_and_its_function_make_one_warning(repo):
    repo.commit({**memory("- `src/pools/` has `drain_pool()`."), "src/pools/a.py": DRAIN})
    repo.commit({"src/pools/a.py": None, "src/b.py": "pass\n"})
    assert [said.split()[0] for said in stale(repo)] == ["src/pools/"]


def test_a_long_memory_is_told_of_a_removal_only_until_it_is_committed(repo):
    diary = "- Wrote `drain_pool()`.\n\n" + "Then the work went on. " * 250
    repo.commit({**memory(diary), "a.py": DRAIN})
    repo.write({"a.py": "pass\n"})
    assert len(stale(repo)) == 1
    repo.commit({"a.py": "pass\n"})
    assert stale(repo) == []
    repo.write({".memgit.yml": "rules: {stale-reference: warning}\n"})
    assert len(stale(repo)) == 1


def test_scripts_may_share_a_line(repo):
    manifest = '{"description":"%s","scripts":{"lint":"a",%s"test":"c"}}\n'
    text = "- Use `npm run drain`.\n- Then `npm run test`."
    repo.commit({**memory(text), "package.json": manifest % ("long " * 99, '"drain":"b",')})
    repo.commit({"package.json": manifest % ("long " * 99, "")})
    [message] = stale(repo)
    assert "`npm run drain` was removed" in message


def test_the_past_of_installed_packages_is_not_read(repo, monkeypatch):
    read = []
    monkeypatch.setattr(names, "defined_by", lambda path, line: read.append(path) or [])
    files = ["node_modules/a/x.js", "web/node_modules/b/x.js", "web/x.js"]
    repo.commit({**memory("- `haulNets()` runs first."), **dict.fromkeys(files, "let a;\n")})
    repo.commit(dict.fromkeys(files))
    Memory(repo.root).check()
    assert read == ["web/x.js"]


def test_a_search_that_git_cuts_short_is_told_of_and_not_remembered(repo):
    repo.commit({**memory("- Use `drain_pool()`."), "a.py": DRAIN, "b.py": "DEPTH = 1\n"})
    repo.commit({"a.py": "pass\n"})
    blob = repo.git("rev-parse", "HEAD:b.py").strip()
    repo.commit({"b.py": "DEPTH = 2\n"})
    loose = repo.root / ".git/objects" / blob[:2] / blob[2:]
    aside = loose.rename(repo.root / ".git/aside")
    for command in ("check", "check", "status"):
        assert "could not read all of the history" in repo.memgit(command).output
    aside.rename(loose)
    assert len(stale(repo)) == 1
    assert "could not read" not in repo.memgit("check").output
