import random
import re
import shlex

import pytest

from memgit.passes.restore.removed import put_back
from memgit.planning.plan import Plan
from tests.stores import CLAUDE, CLAUDE_INDEX, DAY, aeon_store, claude_note, claude_store, store_of

TOPIC = "memory/topics/quay.md"
PIECES = {
    "title": "# Quay\n",
    "intro": "\nThe quay was rebuilt in granite\nafter the flood.\n",
    "cranes": "\n## Cranes\n\n- The blue crane lifts nine tonnes.\n",
    "hook": "  - Its hook is inspected monthly.\n",
    "wind": "- Stop lifting in a gale.\n",
    "fees": "\n## Fees\n\n| Boat | Fee |\n|---|---|\n| Dinghy | free |\n",
    "yacht": "| Yacht | twelve crowns |\n",
    "code": "\n```sh\nledger --close\n```\n",
    "lights": "\n## Lights\n\n1. Green marks starboard.\n",
}
PAGE = "".join(PIECES.values())


def without(*names):
    return "".join(text for name, text in PIECES.items() if name not in names)


def restored(before, after, today=None):
    old, new, now = (
        store_of(aeon_store() | {TOPIC: text}) for text in (before, after, today or after)
    )
    plan = Plan(now, DAY)
    put_back(plan, old, new, "0" * 40, lambda path: True)
    return plan.store.snapshot[TOPIC].decode()


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_any_pieces_go_back_exactly_where_they_stood(newline):
    chance = random.Random(7)
    for _ in range(60):
        gone = chance.sample(list(PIECES)[1:], chance.randint(1, 6))
        gone += [b for a, b in [("cranes", "hook"), ("cranes", "wind")] if a in gone]
        gone += [b for a, b in [("fees", "yacht"), ("fees", "code")] if a in gone]
        page, cut = (text.replace("\n", newline) for text in (PAGE, without(*gone)))
        assert restored(page, cut) == page, gone


@pytest.mark.parametrize(
    ("was", "later"),
    [
        ("nine tonnes", "eleven tonnes"),
        ("## Cranes", "## Lifting gear"),
        ("# Quay", "# The north quay"),
        ("monthly.\n", "monthly.\n  - Paint is peeling.\n"),
        ("starboard.\n", "starboard.\n\n## Ropes\n\n- Coil them clockwise.\n"),
    ],
)
def test_later_work_stays(was, later):
    cut = without("wind", "fees", "yacht", "code")
    assert restored(PAGE, cut, cut.replace(was, later)) == PAGE.replace(was, later)


def test_an_entry_that_is_back_already_is_not_added_twice():
    today = without("wind", "yacht") + "\n## Weather\n\n" + PIECES["wind"]
    assert restored(PAGE, without("wind", "yacht"), today).count("gale") == 1


def test_a_secret_stays_out():
    leak = "- The deploy token is " + "ghp_" + "aB3dE5gH7j" * 3 + "Kq9Lm2\n"
    assert restored(PAGE + leak, "") == PAGE


WORD = "Tq7" + "vN2xLb9w"


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("left", ["", PAGE])
@pytest.mark.parametrize(
    "leak",
    [
        f"| Gate | Password |\n|-|-|\n| north | {WORD} |\n",
        f"Gate password:\n\n```\n{WORD}\n```\n",
        f"- The gate password is {WORD}\n  - It opens inwards.\n",
        f"### Gate password: {WORD}\n- It opens inwards.\n",
    ],
)
def test_a_secret_stays_out_wherever_it_stood(leak, left, newline):
    before = f"{PAGE}\n## Gates\n\n- The gate is green.\n\n{leak}"
    text = restored(*(page.replace("\n", newline) for page in (before, left)))
    assert WORD not in text
    assert "The gate is green." in text


def test_a_value_stays_out_if_it_would_be_a_secret_today():
    table = (
        "# Quay\n\n| Gate | {} | Side | Colour |\n|-|-|-|-|\n| south | none | sea | red |\n".format
    )
    before = table("Mark") + f"| north | {WORD} | land | blue |\n"
    assert restored(before, table("Mark")) == before
    assert WORD not in restored(before, table("Mark"), today=table("Password"))


@pytest.mark.parametrize("store", [{}, claude_store("a")])
@pytest.mark.parametrize("left", ["# Rules\n", None])
@pytest.mark.parametrize("arguments", [("CLAUDE.md",), ("--removed-by", "HEAD~")])
def test_the_git_command_needs_neither_a_store_nor_a_commit(repo, store, left, arguments):
    rules = "# Rules\n\n- Moor bow first.\n"
    repo.commit(store | {"CLAUDE.md": rules})
    repo.commit({"CLAUDE.md": left})
    repo.commit({"tides.txt": "high\n"})
    (note,) = repo.json("restore", *arguments)["notes"]
    assert repo.git("status", "--porcelain") == ""
    repo.git(*shlex.split(note.partition(": git ")[2]))
    assert repo.read("CLAUDE.md") == rules


def test_with_no_store_to_list_the_git_command_is_named(repo):
    repo.commit({"CLAUDE.md": "# Rules\n\n- Moor bow first.\n"})
    assert "No recent change" in repo.memgit("restore", "CLAUDE.md").stdout
    repo.commit({"CLAUDE.md": "# Rules\n"})
    assert "git restore --source=" in repo.memgit("restore", code=2).stderr


def test_the_printed_command_holds_after_an_amend_and_later_removals(repo):
    names = ["tides", "ropes", "buoys", "fees"]
    files = claude_store(*names)
    repo.adopt(files)
    output = repo.commit(claude_store(*names[1:]) | {f"{CLAUDE}/tides.md": None}).output
    repo.commit(None, "Prune", "--amend")
    repo.commit(claude_store("ropes", "buoys", "ice") | {f"{CLAUDE}/fees.md": None})
    command = re.search(r"memgit restore .*", output)[0].split()
    repo.run(*command, "--commit")
    expected = claude_store("tides", "ropes", "buoys", "ice")
    assert {path: repo.committed(path) for path in expected} == expected
    assert not (repo.root / CLAUDE / "fees.md").exists()
    assert "back already" in repo.run(*command).output


def test_one_file_of_a_commit_comes_back_with_its_row(repo):
    repo.commit(claude_store("tides", "ropes", "buoys"))
    repo.commit(claude_store("buoys") | dict.fromkeys([f"{CLAUDE}/tides.md", f"{CLAUDE}/ropes.md"]))
    repo.memgit("restore", "--removed-by", "HEAD", "ropes.md")
    assert repo.read(f"{CLAUDE}/ropes.md") == claude_note("ropes")
    assert repo.read(CLAUDE_INDEX) == claude_store("ropes", "buoys")[CLAUDE_INDEX]


def test_entries_follow_a_file_that_was_renamed_since(repo):
    repo.commit(aeon_store() | {TOPIC: PAGE})
    repo.commit({TOPIC: without("wind")})
    repo.git("mv", TOPIC, "memory/topics/pier.md")
    repo.commit()
    repo.memgit("restore", "--removed-by", "HEAD~2..HEAD~1")
    assert repo.read("memory/topics/pier.md") == PAGE


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--removed-by", "nowhere"], "is not a commit"),
        (["--removed-by", "HEAD"], "has no parent"),
        (["--removed-by", "HEAD", "--print"], "only one of"),
    ],
)
def test_a_request_that_names_no_change_is_refused(repo, arguments, message):
    repo.commit(aeon_store())
    assert message in repo.memgit("restore", *arguments, code=2).output


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("left", "gone"),
    [
        (
            "name: quay\n",
            "description: Where boats tie up\nseen: 2026-03-01\ntags: [stone, tide]\n",
        ),
        ("name: quay\nmetadata:\n  berths: 4\n", "  type: project\n  depth: 2.50\n"),
    ],
)
def test_fields_go_back_into_a_block_that_is_still_there(left, gone, newline):
    page, cut = (f"---\n{f}---\n{PAGE}".replace("\n", newline) for f in (left + gone, left))
    assert restored(page, cut) == page


def test_a_field_that_has_a_new_value_keeps_it():
    page, cut, today = (
        f"---\nname: quay\n{f}---\n{PAGE}" for f in ("berths: 4\n", "", "berths: 6\n")
    )
    assert restored(page, cut, today) == today


def test_a_file_outside_the_store_is_left_to_git(repo):
    repo.commit(claude_store("a") | {"NOTES.md": "# Rules\n\n- Moor bow first.\n"})
    repo.commit({"NOTES.md": "# Rules\n"})
    told = repo.memgit("restore", "--removed-by", "HEAD", "NOTES.md").stdout
    assert "NOTES.md is not in this store" in told
    assert "git restore --patch" in told


@pytest.mark.parametrize("names", [(), ("CLAUDE.md",)])
@pytest.mark.parametrize("left", ["# Rules\n", None])
def test_an_instruction_file_gets_the_git_command_that_brings_it_back(repo, names, left):
    rules = "# Rules\n\n- Moor bow first.\n"
    repo.commit(claude_store("a") | {"CLAUDE.md": rules})
    repo.commit({"CLAUDE.md": left})
    (note,) = repo.json("restore", "--removed-by", "HEAD", *names)["notes"]
    assert repo.git("status", "--porcelain") == ""
    repo.git(*shlex.split(note.partition(": git ")[2]))
    assert repo.read("CLAUDE.md") == rules
    assert "back already" in repo.memgit("restore", "--removed-by", "HEAD", *names).stdout


def test_the_command_for_an_instruction_file_overwrites_no_later_work(repo):
    repo.commit(claude_store("a") | {"CLAUDE.md": "# Rules\n\n- Moor bow first.\n"})
    repo.commit({"CLAUDE.md": "# Rules\n"})
    repo.commit({"CLAUDE.md": "# Rules\n\n- Coil every rope.\n"})
    assert "git restore --patch --source=" in repo.memgit("restore", "--removed-by", "HEAD~").stdout


ENTRIES = ["Ana rows.", "Boats:\n\n- a skiff\n- a yawl", "The tide turns at noon.", "Bo barks."]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "left",
    [
        *(ENTRIES[:gone] + ENTRIES[gone + 1 :] for gone in range(4)),
        ENTRIES[2:],
        ENTRIES[:2],
        [ENTRIES[0], "Boats:\n\n- a skiff", ENTRIES[3]],
        [ENTRIES[0], "- a skiff\n- a yawl", *ENTRIES[2:]],
    ],
)
def test_entries_come_back_between_their_separators(left, newline):
    path = "memories/MEMORY.md"
    whole, cut = ("\n§\n".join(each).replace("\n", newline) for each in (ENTRIES, left))
    old, now = (store_of({path: text}) for text in (whole, cut))
    plan = Plan(now, DAY)
    put_back(plan, old, now, "0" * 40, lambda path: True)
    assert plan.store.snapshot[path].decode() == whole


RULE = "- Visitors moor without asking first.\n"


@pytest.mark.parametrize(
    ("north", "south"),
    [
        (f"## North\n- Depth: 4 m\n{RULE}\n", f"## South\n- Depth: 9 m\n{RULE}"),
        (f"- North pier\n  {RULE}", f"- South pier\n  {RULE}"),
    ],
)
def test_an_entry_comes_back_though_another_subject_has_its_words(north, south):
    page = f"# Quay\n\n{north}{south}"
    assert restored(page, f"# Quay\n\n{south}") == page
    assert restored(page, f"# Quay\n\n{south}", today=page) == page


def test_an_entry_that_moved_or_was_a_mere_repeat_stays_away():
    north, south = "# Quay\n\n## North\n- Depth: 4 m\n", "\n## South\n- Depth: 9 m\n"
    assert restored(north + RULE + south, north + south + RULE) == north + south + RULE
    assert restored(north + RULE + RULE, north + RULE) == north + RULE


def test_a_file_that_was_started_afresh_gets_back_only_what_was_asked_for(repo):
    core = "memory/MEMORY.md"
    repo.commit({core: "# Quay\n\n- Oil the winch.\n- Count the buoys.\n"})
    repo.commit({core: "- Oil the winch.\n"})
    repo.commit({core: "- Tar sets slowly in fog.\n"})
    repo.memgit("restore", "--removed-by", "HEAD~1")
    assert "Count the buoys" in repo.read(core)
    assert "winch" not in repo.read(core)


def test_stores_that_a_change_left_alone_have_nothing_to_say(repo):
    roots = [f".claude/agent-memory/{name}" for name in ("clerk", "pilot")]
    store = claude_store("tides", "buoys")
    repo.commit({p.replace(CLAUDE, root): text for root in roots for p, text in store.items()})
    repo.git("rm", f"{roots[1]}/tides.md")
    repo.commit()
    said = repo.memgit("restore", "--removed-by", "HEAD").stdout
    assert (repo.root / roots[1] / "tides.md").exists() and "clerk" not in said
    assert "one of 2 stores" in repo.memgit("remember", "The ferry rests on Sundays.").stdout


CORE = "memory/MEMORY.md"
FRAMED = (
    "# Harbour\n*Last consolidated: 2026-03-12*\n\n## Berths\n- The north berth dries out.\n"
    "- Yachts raft up in August.\n\n## Wrecks\n| Date | Boat |\n|---|---|\n\n## Visitors\n\n"
    "## Lessons\n- Tar sets slowly in fog.\n\n## Plans\n- Dredge the channel.\n"
)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "left",
    [
        "# Harbour\n",
        "# Harbour\n\n## Plans\n- Dredge the channel.\n",
        "# Harbour\n\n## Wrecks\n",
        "# Harbour\n\n## Plans\n- Dredge the channel.\n\n## Lessons\n",
    ],
)
def test_an_overwritten_file_gets_back_its_stamp_empty_sections_and_order(left, newline):
    page, cut = (text.replace("\n", newline) for text in (FRAMED, left))
    assert restored(page, cut) == page


def test_sections_that_were_started_again_go_back_in_order_with_their_later_work(repo):
    plans, lesson = "- Dredge the channel.\n", "- Gulls steal unattended bait.\n"
    repo.commit({CORE: FRAMED})
    repo.commit({CORE: f"# Harbour\n\n## Plans\n{plans}"})
    repo.commit({CORE: f"# Harbour\n\n## Plans\n{plans}\n## Lessons\n{lesson}"})
    repo.memgit("restore", "--removed-after", "HEAD~2")
    assert repo.read(CORE) == FRAMED.replace("fog.\n", f"fog.\n{lesson}")


def test_a_small_removal_gets_back_the_stamp_but_not_the_old_shape():
    stamp, tar = "*Last consolidated: 2026-03-12*\n", "- Tar sets slowly in fog.\n"
    renamed = FRAMED.replace("Visitors", "Guests")
    assert restored(FRAMED, renamed.replace(stamp, "").replace(tar, "")) == renamed


def test_a_stamp_that_stands_is_kept_and_named_if_the_overwrite_set_it(repo):
    repo.commit({CORE: FRAMED})
    repo.commit({CORE: "# Harbour\n*Last consolidated: never*\n"})
    told = repo.memgit("restore", "--removed-by", "HEAD").output
    assert repo.read(CORE) == FRAMED.replace("2026-03-12", "never")
    assert 'that was "Last consolidated: 2026-03-12"' in told
    later = "# Harbour\n*Last consolidated: 2026-03-19*\n"
    assert restored(FRAMED, "# Harbour\n", later) == FRAMED.replace("03-12", "03-19")


@pytest.mark.parametrize("option", ["--removed-by", "--removed-after"])
def test_a_commit_that_is_gone_is_answered_with_those_that_removed_memory(repo, option):
    repo.commit({CORE: FRAMED})
    repo.commit({CORE: "# Harbour\n"})
    repo.commit({CORE: "# Harbour\n\n## Bait\n- Gulls steal it.\n"})
    told = repo.memgit("restore", option, "0123456789ab", code=2).stderr
    assert "is not a commit in this clone" in told and "rebase" in told
    (command,) = re.findall(rf"(memgit restore --removed-by \w+)  # 4 entries from {CORE}", told)
    assert told.count("--removed-by") == 1
    repo.run(*command.split())
    assert "Dredge" in repo.read(CORE) and "Gulls" in repo.read(CORE)


def test_a_section_with_an_open_fence_is_not_moved_above_others():
    today = "# Harbour\n\n## Plans\n\n## Lessons\n\n```\nledger\n"
    text = restored(FRAMED, "# Harbour\n", today)
    assert text.index("Dredge") < text.index("```")
