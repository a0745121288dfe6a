"""What is particular to each format, through real commits."""

import pytest

from memgit.merge.files import merge_file
from memgit.store.config import Config, PinnedStore
from tests.apply.answers import apply, cite, refusal
from tests.stores import findings_in

HERMES = "memories/MEMORY.md"
ENTRIES = ["The lock opens at dawn.", "- Barges pay by length.", "The weir is closed in floods."]
SEPARATED = "\n§\n".join(ENTRIES)
SERENA = ".serena/memories"
LOCKED = "---\ndescription: Safety: the rules\nread_only: true\n---\n\nWear a life jacket.\n"
LETTA = {
    "system/persona.md": "---\ndescription: Who I am\n---\n\nA lock keeper.\n",
    "system/safety.md": LOCKED,
}


def hermes_entries(repo):
    return repo.read(HERMES).replace("\r\n", "\n").strip().split("\n§\n")


def test_hermes_gets_no_row_and_its_entries_merge(repo):
    repo.adopt({HERMES: SEPARATED})
    repo.git("switch", "--quiet", "--create", "other")
    repo.commit({HERMES: f"{SEPARATED}\n§\nSwans nest by the sluice."})
    repo.git("switch", "--quiet", "-")
    repo.commit({HERMES: f"{SEPARATED}\n§\nThe toll is 4 pounds.", "memories/USER.md": "Tea."})
    repo.git("merge", "--quiet", "--no-edit", "other")
    added = ["Swans nest by the sluice.", "The toll is 4 pounds."]
    assert sorted(hermes_entries(repo)) == sorted(ENTRIES + added)


@pytest.mark.parametrize("position", range(3))
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_hermes_entry_leaves_with_one_separator_and_comes_back(repo, position, newline):
    repo.commit({HERMES: SEPARATED.replace("\n", newline)})
    old = ENTRIES[position].lstrip("- ")
    apply(repo, {"op": "remove", "path": HERMES, "old": old, "reason": "over"})
    assert hermes_entries(repo) == ENTRIES[:position] + ENTRIES[position + 1 :]
    repo.memgit("restore", "MEMORY.md")
    assert sorted(hermes_entries(repo)) == sorted(ENTRIES)


def test_hermes_is_added_to_between_separators_and_within_its_limit(repo):
    repo.commit({HERMES: SEPARATED})
    repo.memgit("remember", "Swans nest by the sluice.")
    assert hermes_entries(repo) == [*ENTRIES, "Swans nest by the sluice."]
    repo.commit({"config.yaml": "memory:\n  memory_char_limit: 120\n"})
    assert "limit" in repo.memgit("remember", "Otters fish below the mill race.", code=1).output


def test_each_hermes_file_has_its_own_limit():
    files = {HERMES: SEPARATED, "memories/USER.md": "Likes tea. " * 130}
    (finding,) = findings_in(files, "over-budget")
    assert (finding.path, finding.severity) == ("memories/USER.md", "warning")
    raised = {**files, "config.yaml": "memory:\n  user_char_limit: 4000\n"}
    assert findings_in(raised, "over-budget") == []
    assert findings_in({**files, "config.yaml": b"memory: [\xff"}, "over-budget") == [finding]


def test_a_label_on_many_hermes_entries_is_a_heading():
    about = ["About Kim: Lock keeper", "About Kim: Harbour pilot"]
    assert findings_in({HERMES: "\n§\n".join(about)}, "contradiction")
    assert not findings_in({HERMES: "\n§\n".join([*about, "About Kim: Rower"])}, "contradiction")


def test_serena_links_are_checked_and_follow_a_rename(repo):
    core = "See `mem:auth/login` and `mem:global/style`. Link as `mem:<name>`.\n```\n`mem:x`\n```\n"
    repo.adopt({f"{SERENA}/core.md": core, f"{SERENA}/auth/login.md": "Sessions last an hour.\n"})
    assert repo.json("check")["findings"] == []
    repo.git("mv", f"{SERENA}/auth/login.md", f"{SERENA}/auth/sign-in.md")
    repo.commit()
    assert repo.committed(f"{SERENA}/core.md") == core.replace("login", "sign-in")
    assert (
        "`mem:auth/sign-in` leads nowhere"
        in repo.commit({f"{SERENA}/auth/sign-in.md": None}).output
    )


def test_a_replit_note_needs_no_type_and_gets_its_row(repo):
    repo.adopt({".replit": "", ".agents/memory/MEMORY.md": ""})
    repo.commit({".agents/memory/locks.md": "---\nname: Locks\ndescription: Hours\n---\n\nDawn.\n"})
    assert "(locks.md)" in repo.committed(".agents/memory/MEMORY.md")


@pytest.mark.parametrize(
    "change",
    [
        {"system/safety.md": LOCKED.replace("Wear", "Carry")},
        {"system/safety.md": None},
        {"system/persona.md": LETTA["system/persona.md"].replace("am\n", "am\nread_only: true\n")},
    ],
)
def test_lettas_read_only_mark_holds(repo, change):
    repo.adopt(LETTA)
    assert "read-only" in repo.commit(change, code=1).output
    repo.commit(env={"MEMGIT_ALLOW": "read-only"})


def test_no_writer_edits_a_read_only_file_even_before_adoption(repo):
    repo.commit(LETTA)
    edit = {"op": "add", "path": "system/safety.md", "text": "A lock keeper."}
    assert "read-only" in refusal(
        repo, {**edit, "cite": cite("A lock keeper.", "system/persona.md")}
    )


def test_letta_takes_only_its_own_keys_and_needs_no_yaml():
    assert findings_in(LETTA) == []
    (finding,) = findings_in({**LETTA, "reference/a.md": "---\ndescription: A\ntags: b\n---\n"})
    assert "Letta refuses `tags`" in finding.message


@pytest.mark.parametrize(
    "path", [".jules/bolt.md", "tasks/lessons.md", ".kilocode/rules/memory-bank/context.md"]
)
def test_journal_entries_from_two_branches_merge(repo, path):
    def entry(day, title):
        return f"\n## 2026-03-0{day} - {title}\n**Learning:** {title} are slow.\n"

    start = f"# Journal\n{entry(1, 'Joins')}"
    repo.adopt({path: start})
    repo.git("switch", "--quiet", "--create", "other")
    repo.commit({path: start + entry(2, "Sorts")})
    repo.git("switch", "--quiet", "-")
    repo.commit({path: start + entry(3, "Scans")})
    repo.git("merge", "--quiet", "--no-edit", "other")
    assert entry(2, "Sorts") in repo.read(path)
    assert entry(3, "Scans") in repo.read(path)


@pytest.mark.parametrize("is_pinned", [False, True])
def test_emptying_the_lessons_blocks_only_once_they_are_pinned(repo, is_pinned):
    repo.commit({"CLAUDE.md": "Be brief.\n"})
    repo.memgit("init", "--no-store")
    repo.commit({"tasks/lessons.md": "".join(f"- Oil gate {n} in May.\n" for n in range(9))})
    if is_pinned:
        repo.memgit("init")
    assert "drops 9" in repo.commit({"tasks/lessons.md": ""}, code=int(is_pinned)).output


def test_a_store_of_doubtful_layout_gets_no_index_row(repo):
    memory = "# Memory\n\nThe lock opens at dawn.\n"
    repo.adopt({"memory/MEMORY.md": memory})
    repo.commit({"memory/weir.md": "---\ntitle: Weir\n---\n\nClosed in floods.\n"})
    assert repo.committed("memory/MEMORY.md") == memory


def test_frontmatter_that_is_no_yaml_does_not_stop_entries_from_merging():
    ours, theirs = (f"{LOCKED}\n- {text}\n".encode() for text in ("Tie up.", "Mind the gap."))
    merged = merge_file(LOCKED.encode(), ours, theirs, "system/safety.md")
    assert merged.clean
    assert merged.data.startswith(LOCKED.encode())
    assert b"- Tie up." in merged.data
    assert b"- Mind the gap." in merged.data


@pytest.mark.parametrize(
    ("root", "files"),
    [
        ("memories", {HERMES: SEPARATED, "memories/USER.md": "Tea."}),
        (
            ".agents/memory",
            {
                ".replit": "",
                ".agents/memory/MEMORY.md": "- [Locks](locks.md) — Hours\n",
                ".agents/memory/locks.md": "---\nname: Locks\ndescription: Hours\n---\n\nDawn.\n",
            },
        ),
    ],
)
def test_a_store_pinned_as_claude_codes_by_mistake_is_not_held_to_its_format(root, files):
    assert findings_in(files, config=Config(stores=(PinnedStore(root, "claude"),))) == []


def test_a_label_that_introduces_a_list_contradicts_nothing():
    text = "**Use when:**\n\n- The lock is full.\n\n**Don't use when:**\n\n- It floods.\n"
    assert findings_in({f"{SERENA}/locks.md": text}, "contradiction") == []


def test_a_shared_folder_adopted_before_its_first_note_asks_for_no_type(repo):
    repo.adopt({".agents/memory/MEMORY.md": "- [Locks](locks.md) — Hours\n"})
    repo.commit({".agents/memory/locks.md": "---\nname: Locks\ndescription: Hours\n---\n\nDawn.\n"})
    assert repo.json("check")["findings"] == []


@pytest.mark.parametrize(("length", "rules"), [(1375, []), (1376, ["over-budget"])])
def test_hermes_counts_an_emoji_as_one_character(repo, length, rules):
    opening = "Sails at dawn.\n§\n"
    user = opening + "🌊" * (length - len(opening))
    repo.commit({"memories/MEMORY.md": "Tides.\n§\nLocks.", "memories/USER.md": user})
    assert [finding["rule"] for finding in repo.json("check")["findings"]] == rules
