"""Three versions of a file in, the merged text out."""

from datetime import date

import pytest

from memgit.git.objects import merge_text
from memgit.merge.files import merge_file
from memgit.passes.refresh.summary import Header, body
from memgit.store.archive import Original, packed, records

LOG = "memory/logs/2026-03-02.md"
TABLE = "| Skill | Date |\n|---|---|\n"


def merge(base, ours, theirs, path="memory/MEMORY.md"):
    merged = merge_file(base.encode(), ours.encode(), theirs.encode(), path)
    assert merged.clean == (b"<<<<<<<" not in merged.data)
    return merged.data.decode()


def clash(ours, theirs):
    return f"<<<<<<< ours\n{ours}=======\n{theirs}>>>>>>> theirs\n"


def rows(*days, note=""):
    return "".join(f"| {note and note + ' as '}skill-{day} | 2026-03-{day:02} |\n" for day in days)


CLEAN = {
    "both append": ("- a\n", "- a\n- b\n", "- a\n- c\n", "- a\n- b\n- c\n"),
    "the same addition stays once": ("- a\n", "- a\n- b\n", "- a\n* b\n- c\n", "- a\n- b\n- c\n"),
    "a removal beside an addition": ("- a\n- b\n", "- a\n", "- a\n- b\n- c\n", "- a\n- c\n"),
    "edits to neighbours": (
        "- port 80\n- pool 5\n",
        "- port 81\n- pool 5\n",
        "- port 80\n- pool 6\n",
        "- port 81\n- pool 6\n",
    ),
    "the same edit, and an addition each": (
        "- Deploy from main\n",
        "- Cut releases by tag\n- x\n",
        "- y\n- Cut releases by tag\n",
        "- y\n- Cut releases by tag\n- x\n",
    ),
    "both finish a task, one adds the next": (
        "- a\n- Ship the beta\n",
        "- a\n- Hire a writer\n",
        "- a\n",
        "- a\n- Hire a writer\n",
    ),
    "both replace a placeholder": ("- (none yet)\n", "- a\n", "- b\n", "- a\n- b\n"),
    "two values for one fact both stay": (
        "- a\n",
        "- a\n- The pool holds 5\n",
        "- a\n- The pool holds 9\n",
        "- a\n- The pool holds 5\n- The pool holds 9\n",
    ),
    "one lesson flushed on two days": (
        "- a\n",
        "- a\n- The pool holds 5 (as of 2026-03-04)\n",
        "- a\n- The pool holds 5 (as of 2026-03-02)\n",
        "- a\n- The pool holds 5 (as of 2026-03-04)\n",
    ),
    "a loose list stays loose": (
        "- a\n\n- b\n",
        "- x\n\n- a\n\n- b\n",
        "- y\n\n- a\n\n- b\n",
        "- x\n\n- y\n\n- a\n\n- b\n",
    ),
    "numbers go on counting": ("1. a\n", "1. a\n2. b\n", "1. a\n2. c\n", "1. a\n2. b\n3. c\n"),
    "sub-bullets": (
        "- a\n  - b\n",
        "- a\n  - b\n  - c\n",
        "- a\n  - d\n  - b\n",
        "- a\n  - d\n  - b\n  - c\n",
    ),
    "a reordering is kept": (
        "- a\n- b\n- c\n",
        "- a\n- b 2\n- c\n",
        "- c\n- b\n- a\n",
        "- c\n- b 2\n- a\n",
    ),
    "both reorder, in different places": tuple(
        "".join(f"- {name}\n" for name in names) for names in ("abcd", "bacd", "abdc", "badc")
    ),
    "an appended entry stays last": tuple(
        "".join(f"- {name}\n" for name in names) for names in ("abc", "cab", "abcd", "cabd")
    ),
    "a new entry keeps its remark": (
        "- a\n",
        "- a\n- b\n> x\n",
        "- a\n- c\n",
        "- a\n- c\n- b\n> x\n",
    ),
    "a count in a renumbered item": (
        "1. a\n",
        "1. a\n2. b\n",
        "1. a\n2. Knock 2 times\n",
        "1. a\n2. b\n3. Knock 2 times\n",
    ),
    "an item with code is renumbered and edited": tuple(
        f"{first}. Run\n   ```\n   {command}\n   ```\n"
        for first, command in (("1", "ls"), ("1. a\n2", "ls"), ("1", "ls -l"), ("1. a\n2", "ls -l"))
    ),
    "each side edits another copy": tuple(
        "## A\n- [{}] paint\n## B\n- [{}] paint\n".format(*boxes)
        for boxes in ("  ", "x ", " x", "xx")
    ),
    "two facts that open with one link": (
        "- a\n- b\n",
        "- a\n- b\n- [CI](ci.md) is slow\n",
        "- a\n- b\n- [CI](ci.md) needs a token\n",
        "- a\n- b\n- [CI](ci.md) is slow\n- [CI](ci.md) needs a token\n",
    ),
    "the next id in frontmatter": (
        *(f"---\nnext_available_id: DEC-{n}\n---\n" for n in (8, 9, 10, 10)),
    ),
    "both start one section": (
        "# M\n",
        "# M\n\n## Rules\n- a\n",
        "# M\n\n## rules:\n- b\n",
        "# M\n\n## Rules\n- a\n- b\n",
    ),
    "an item is not put under the other side's heading or label": (
        "## A\n- a\n",
        "## A\n- a\n\nNever:\n- x\n\n## B\n- b\n",
        "## A\n- a\n- y\n",
        "## A\n- a\n- y\n\nNever:\n- x\n\n## B\n- b\n",
    ),
    "a respelt heading takes the addition": (
        "## Todo (1)\n- water the plants\n",
        "## **TODO** (2)\n- water the plants\n- a\n",
        "## Todo (1)\n- water the plants\n- b\n",
        "## **TODO** (2)\n- water the plants\n- a\n- b\n",
    ),
    "a figure in the sentence over a list": (
        "Reviewed in week 1.\n- a\n",
        "Reviewed in week 2.\n- a\n- b\n",
        "Reviewed in week 1.\n- a\n- c\n",
        "Reviewed in week 2.\n- a\n- b\n- c\n",
    ),
    "empty fields are no labels": (
        "- Name:\n- Zone:\n",
        "- Name: Ada\n- Zone:\n",
        "- Name:\n- Zone:\n- Shell: zsh\n",
        "- Name: Ada\n- Zone:\n- Shell: zsh\n",
    ),
    "one entry under two new labels": (
        "- a\n",
        "- a\n\nBacked up:\n- db\n",
        "- a\n\nWatched:\n- db\n",
        "- a\n\nBacked up:\n- db\n\nWatched:\n- db\n",
    ),
    "the later timestamp, in whatever zone": (
        "---\ntimestamp: 2026-03-01T08:00:00Z\n---\n",
        "---\ntimestamp: 2026-03-02T09:00:00+05:30\n---\n",
        "---\ntimestamp: '2026-03-02T08:00:00Z'\n---\n",
        "---\ntimestamp: '2026-03-02T08:00:00Z'\n---\n",
    ),
    "entries between section signs stay whole": (
        "Uses zsh.\n§\nHosts:\n- a\n§\nLikes tea.\n",
        "Hosts:\n- a\n§\nLikes tea.\n§\nKeep:\n- db\n",
        "Uses zsh.\n§\nHosts:\n- a\n§\nLikes green tea.\n§\nWipe:\n- db\n",
        "Hosts:\n- a\n§\nLikes green tea.\n§\nKeep:\n- db\n§\nWipe:\n- db\n",
    ),
    "the second entry after a section sign": (
        "Uses zsh.\n",
        "Uses zsh.\n§\nLikes tea.\n",
        "Uses zsh.\n§\nLives in Oslo.\n",
        "Uses zsh.\n§\nLikes tea.\n§\nLives in Oslo.\n",
    ),
    "a dropped section keeps only what is new": (
        "## A\n- a\n\n## PRs\n- old\n",
        "## A\n- a\n",
        "## A\n- a\n\n## PRs\n- old\n- new\n",
        "## A\n- a\n\n## PRs\n- new\n",
    ),
    "a move does not bring back a removed entry": (
        "## A\n- a\n- x\n## B\n- b\n",
        "## A\n- a\n## B\n- b\n- x\n",
        "## A\n- a\n## B\n- b\n",
        "## A\n- a\n## B\n- b\n",
    ),
    "one new row, filed under two headings": (
        "## A\n- a\n## B\n- b\n",
        "## A\n- a\n- [N](n.md)\n## B\n- b\n",
        "## A\n- a\n## B\n- b\n- [N](n.md)\n",
        "## A\n- a\n- [N](n.md)\n## B\n- b\n",
    ),
    "both roll over and add, and dates stay in order": (
        TABLE + rows(1, 2, 3),
        TABLE + rows(3, 5, 7),
        TABLE + rows(2, 3, 4, 6),
        TABLE + rows(3, 4, 5, 6, 7),
    ),
    "one side's table has turned over entirely": (
        TABLE + rows(1, 2, 3, 4, note="built by the nightly job"),
        TABLE + rows(5, 7, 9, 11, note="built by the nightly job"),
        TABLE + rows(4, 6, note="built by the nightly job"),
        TABLE + rows(5, 6, 7, 9, 11, note="built by the nightly job"),
    ),
    "newest first": (
        TABLE + rows(2, 1),
        TABLE + rows(3, 2, 1),
        TABLE + rows(4, 2, 1),
        TABLE + rows(4, 3, 2, 1),
    ),
    "both start the history file": (
        "",
        "# History\n\n" + TABLE + rows(1, 2),
        "# History\n\n" + TABLE + rows(1, 2, 3),
        "# History\n\n" + TABLE + rows(1, 2, 3),
    ),
    "padding is no edit": (
        TABLE + "| a | x |\n",
        TABLE + "| a     | x    |\n",
        TABLE + "| a | y |\n",
        TABLE + "| a | y |\n",
    ),
    "the later stamp wins": (
        "*Last consolidated: never*\n",
        "*Last consolidated: 2026-03-02*\n",
        "*Last consolidated: 2026-03-09*\n",
        "*Last consolidated: 2026-03-09*\n",
    ),
    "a row's stamp, and the next id": (
        "Next ID: DEC-8\n\n| File | Last updated |\n|-|-|\n| `a.md` | — |\n",
        "Next ID: DEC-9\n\n| File | Last updated |\n|-|-|\n| `a.md` | 2026-03-05 |\n",
        "Next ID: DEC-10\n\n| File | Last updated |\n|-|-|\n| `a.md` | 2026-03-04 |\n",
        "Next ID: DEC-10\n\n| File | Last updated |\n|-|-|\n| `a.md` | 2026-03-05 |\n",
    ),
    "frontmatter by key": (
        "---\nconf: low # why\nverified: 2026-01-01\ntopics: [a, b]\n---\n",
        "---\nconf: high # why\nverified: 2026-03-01\ntopics: [a, b, c]\n---\n",
        "---\nconf: low # why\nverified: 2026-02-01\ntopics: [b, c, d]\nx: 1\n---\n",
        "---\nconf: high # why\nverified: 2026-03-01\ntopics: [b, c, d]\nx: 1\n---\n",
    ),
    "nested keys and block lists": (
        "---\ntags:\n  - a\nmetadata:\n  type: user\n  modified: 2026-01-01T10:00Z\n---\n",
        "---\ntags:\n  - a\n  - b\nmetadata:\n  type: user\n  modified: 2026-01-01T12:00Z\n---\n",
        "---\ntags:\n  - a\n  - c\nmetadata:\n  type: dev\n  modified: 2026-01-01T11:00Z\n---\n",
        "---\ntags:\n  - a\n  - b\n  - c\nmetadata:\n  type: dev\n  modified: 2026-01-01T12:00Z\n"
        "---\n",
    ),
    "one memory written on two days": (
        "",
        "---\ncreated: 2026-03-02\nupdated: 2026-03-02\n---\nUse pnpm.\n",
        "---\ncreated: 2026-03-01\nupdated: 2026-03-01\n---\nUse pnpm.\n",
        "---\ncreated: 2026-03-01\nupdated: 2026-03-02\n---\nUse pnpm.\n",
    ),
    "frontmatter stays first": (
        "- a\n",
        "# T\n- a\n",
        "---\nx: 1\n---\n- a\n",
        "---\nx: 1\n---\n\n# T\n- a\n",
    ),
    "text without spaces": (
        "- 甲\n",
        "- 甲\n- 部署在周二\n",
        "- 甲\n- 使用缓存\n",
        "- 甲\n- 部署在周二\n- 使用缓存\n",
    ),
}

SAVED_AS = {
    "plain": lambda text: text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "BOM": lambda text: text and "\ufeff" + text,
    "no final newline": lambda text: text.removesuffix("\n"),
}


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
@pytest.mark.parametrize("versions", CLEAN.values(), ids=CLEAN)
def test_merges_cleanly(versions, save):
    base, ours, theirs, expected = map(save, versions)
    assert merge(base, ours, theirs) == expected


def test_a_file_saved_with_other_line_endings_is_not_an_edit():
    assert merge("- a\n", "- a\n- b\n", "- a\r\n- c\r\n") == "- a\r\n- b\r\n- c\r\n"


@pytest.mark.parametrize(
    ("old", "ours", "theirs"),
    [
        ("- The port is 80\n", "- The port is 81\n", "- The port is 82\n"),
        ("- The port is 80\n", "- The port is 81\n", ""),
        ("- The port is 80\n", "", "- The port is 81\n"),
        ("- Deploy from main\n", "- Cut releases by tag\n", "- Ship every night\n"),
        ("- Deploy from main\n", "- Cut releases by tag\n", ""),
        ("- Launch: 2026-03-01\n", "- Launch: 2026-03-02\n", "- Launch: 2026-03-03\n"),
        ("- 端口是八十\n", "- 端口是九十\n", "- 端口是七十\n"),
        ("- Rules\n", "- Rules\n  - new\n", ""),
        ("- Verified: 9 accounts\n", "- Verified: 12 accounts\n", "- Verified: 15 accounts\n"),
    ],
)
def test_a_real_conflict_is_marked_around_that_entry_alone(old, ours, theirs):
    merged = merge(f"- a\n{old}- z\n", f"- a\n{ours}- z\n- b\n", f"- a\n{theirs}- z\n- c\n")
    assert merged == f"- a\n{clash(ours, theirs)}- z\n- b\n- c\n"


def test_an_entry_edited_and_moved_conflicts_with_its_removal():
    old, new = (
        "- The staging pool holds 5 connections\n",
        "- The staging pool holds 9 connections\n",
    )
    merged = merge(f"## A\n{old}## B\n- b\n", f"## A\n## B\n- b\n{new}", "## A\n## B\n- b\n")
    assert merged == f"## A\n## B\n- b\n{clash(new, '')}"


def test_an_entry_moved_to_two_places_is_a_conflict():
    text = "## Open\n- a\n{}## Done\n- b\n{}## Dropped\n- c\n{}".format
    merged = merge(text("- x\n", "", ""), text("", "- x\n", ""), text("", "", "- x\n"))
    assert merged == text("", clash("- x\n", ""), clash("", "- x\n"))


def test_two_values_for_one_key_conflict():
    text = "---\ntype: dev\n{}---\n".format
    ours, theirs = "conf: high\n", "conf: low\n"
    assert merge(text("conf: medium\n"), text(ours), text(theirs)) == text(clash(ours, theirs))


def test_a_new_column_conflicts_with_a_row_that_lacks_it():
    wide = "| Skill | Date | PR |\n|---|---|---|\n| skill-1 | 2026-03-01 | 7 |\n"
    assert "<<<<<<<" in merge(TABLE + rows(1), wide, TABLE + rows(1, 2))


@pytest.mark.parametrize(
    "versions",
    [
        ("```\n- a\n```\n", "```\n- a\n- b\n```\n", "```\n- a\n- c\n```\n"),
        ("```\na\nb\nc\n```\n", "```\nA\nb\nc\n```\n", "```\na\nb\nC\n```\n"),
        ("One.\nTwo.\nThree.\n", "1.\nTwo.\nThree.\n", "One.\nTwo.\n3.\n"),
        ("We use Redis.\n", "We use Valkey.\n", "We use Memcached.\n"),
        ("a\nb\nc\nd\ne\nf\n", "a\nb\nc\n\nd\ne\nf\n", "A\nb\nc\nd\ne\nF\n"),
        ("- a\n```\n", "- a\n```\nb\n", "- a\n```\nc\n"),
        ("---\na: [\n---\n- a\n", "---\na: [\n---\n- a\n- b\n", "---\na: [\n---\n- a\n- c\n"),
        ("- a\n", "- a\n" + clash("- b\n", "- c\n"), "- a\n- d\n"),
        ("- a\n", "- a\n- caf\udce9\n", "- a\n- b\n"),
        ("- a\n", "- a\n\0\n", "- a\n- b\n"),
        ("- a\n", "- a\n" + ">" * 5000 + "\n", "- a\n- b\n"),
    ],
)
def test_code_prose_and_unreadable_files_merge_as_in_git(versions):
    data = [text.encode(errors="surrogateescape") for text in versions]
    assert merge_file(*data, "MEMORY.md")[:2] == merge_text(*data)


def test_two_records_with_one_id_are_never_blended():
    record = "---\nid: DEC-3\ntitle: {0}\n---\n\n## Decision\n- {0}\n".format
    versions = (b"", record("Use Redis").encode(), record("Drop IE").encode())
    merged = merge_file(*versions, "decisions/DEC-3.md")
    assert merged[:2] == merge_text(*versions)
    assert merged.advice.startswith("duplicate: both sides took the same id")


def test_both_create_todays_log():
    flush = "### memory-flush\n- MEMORY_FLUSH_OK\n"
    ours = f"# 2026-03-02\n\n### heartbeat\n- OK\n- 3 PRs\n\n{flush}"
    theirs = f"# Log — 2026-03-02\n\n### heartbeat\n- OK\n- 4 PRs\n\n{flush}"
    assert merge("", ours, theirs, LOG) == (
        "# Log — 2026-03-02\n\n### heartbeat\n- OK\n- 3 PRs\n\n"
        f"### heartbeat\n- OK\n- 4 PRs\n\n{flush}"
    )


def test_a_logs_entries_stay_under_their_own_top_level_heading():
    digest, sweep = "# Digest\n- Sent 3 items\n", "# Sweep\n- Closed 2 issues\n"
    assert merge("", digest, sweep, LOG) == f"{digest}\n{sweep}"
    more = digest + "- Sent 1 more\n"
    assert merge(digest, f"{digest}\n{sweep}", more, LOG) == f"{more}\n{sweep}"


def test_a_log_keeps_appended_lines_and_its_runs_in_time_order():
    base = "## Run 09:00\nStarted.\n"
    merged = merge(
        base, base + "Ours.\n\n## Run 11:00\n- a\n", base + "Theirs.\n\n## Run 10:00\n- a\n", LOG
    )
    assert merged == base + "Ours.\nTheirs.\n\n## Run 10:00\n- a\n\n## Run 11:00\n- a\n"


@pytest.mark.parametrize("remark", ["> {}\n", "\n{}\n"])
def test_two_runs_in_a_log_keep_their_own_remarks(remark):
    ours, theirs = "- b\n" + remark.format("Slow."), "- c\n" + remark.format("Quick.")
    merged = merge("- a\n", f"- a\n{ours}", f"- a\n{theirs}", LOG)
    assert merged.split() == f"- a\n{ours}{theirs}".split()


def test_a_settings_file_keeps_its_comments_and_the_later_recap():
    base = "folders:\n  logs: 07-logs\n\nstats:\n  # written by skills\n"
    ours, theirs = (base.replace("stats:\n", f"stats:\n  last_recap: 2026-03-0{n}\n") for n in "25")
    assert merge(base, ours, theirs, "onebrain.yml") == theirs


def test_totals_are_recounted_by_status():
    def index(active, review, *notes):
        head = f"---\ntotal_active: {active}\ntotal_needs_review: {review}\n---\n"
        lines = "".join(f"| [[memory/{name}]] |\xa0{status} |\n" for name, status in notes)
        return head + "| File | Status |\n|-|-|\n" + lines

    a, b, c, old = ("a", "active"), ("b", "active"), ("c", "active"), ("a", "needs-review")
    assert merge(index(1, 0, a), index(1, 1, old, b), index(2, 0, a, c)) == index(2, 1, old, b, c)


def test_the_scoreboard_adds_both_sides_and_counts_a_shared_note_once():
    def index(count, always, size, day, names):
        board = f"memories={count} always-on={always} always-bytes={size} last-audit=2026-03-0{day}"
        return f"<!-- BUDGET: {board} -->\n" + "".join(f"- [{n}]({n}.md)\n" for n in names)

    merged = merge(index(7, 1, 100, 1, "a"), index(9, 2, 150, 4, "abs"), index(9, 2, 130, 2, "acs"))
    assert merged == index(10, 3, 180, 4, "abcs")


def test_archived_originals_come_through_whole():
    old, a, b, both = (Original(f"{n}.md", f"# Notes\r\n- same\n- {n}".encode()) for n in "oabs")

    def archive(*originals):
        return b"# Archive\n" + b"".join(b"\n" + packed(original) for original in originals)

    merged = merge_file(archive(old), archive(a, both), archive(old, b, both), "s.archive.md")
    assert merged[:2] == (archive(a, b, both), True)
    assert [record.original for record in records(merged.data)] == [a, b, both]


def test_two_different_rows_for_one_new_file_conflict():
    base, ours, theirs = "- [A](a.md)\n", "- [N](n.md) — one hook\n", "- [N](n.md) — another\n"
    assert merge(base, base + ours, base + theirs) == base + clash(ours, theirs)


@pytest.mark.parametrize("theirs", ["", "| digest | 2026-03-01 | late |\n"])
def test_a_corrected_row_conflicts_with_its_rollover_or_another_correction(theirs):
    ours, rest = "| digest | 2026-03-01 | failed |\n", "| digest | 2026-03-02 | sent |\n"
    versions = (TABLE + row + rest for row in ("| digest | 2026-03-01 | sent |\n", ours, theirs))
    assert merge(*versions) == TABLE + clash(ours, theirs) + rest


def test_two_summaries_become_one_with_the_figures_of_both():
    def summary(files, tokens, day, *decisions):
        header = Header("sessions", files, tokens, date(2026, 3, day), "updated_at")
        return header.over(body(("decision", text) for text in decisions))

    ours, theirs = summary(3, 3000, 9, "A", "B"), summary(4, 5000, 8, "A", "C")
    assert merge("", ours, theirs) == summary(7, 8000, 9, "A", "B", "C")
    assert merge(summary(1, 900, 1, "A"), ours, theirs) == summary(6, 7100, 9, "A", "B", "C")


@pytest.mark.parametrize("written", ["- TIDE_KEY is set, so feeds run.\n", "- Tar the slip.\n"])
def test_taking_a_side_on_one_entry_keeps_what_the_other_wrote_beside_it(written):
    head, tail = "## Next\n- Oil the winch.\n", "- Count the buoys.\n"
    base = f"{head}- Paint the mast.\n- TIDE_KEY was refused by the office.\n{tail}"
    theirs = base.replace("Paint the mast.", "Paint the mast, still to do.")
    sides = (text.encode() for text in (base, head + written + tail, theirs))
    merged = merge_file(*sides, "memory/MEMORY.md", "theirs").data.decode()
    assert sorted(merged.splitlines()) == sorted(
        f"{head}- Paint the mast, still to do.\n{written}{tail}".splitlines()
    )


def test_a_row_takes_one_sides_new_file_name_and_the_others_new_words():
    base = "- [fog.md](fog.md) — Sound the horn twice\n- [Tides](tides.md) — In metres\n"
    renamed, reworded = base.replace("fog.md", "mist.md"), base.replace("twice", "once")
    both = renamed.replace("twice", "once")
    assert merge(base, renamed, reworded) == merge(base, reworded, renamed) == both
    assert "<<<<<<<" in merge(base, renamed, base.replace("fog.md", "haze.md"))
    assert "<<<<<<<" in merge(base, renamed, base.replace("twice", "as in old-fog.md"))


@pytest.mark.parametrize("path", ["AGENTS.md", "web/CLAUDE.md", ".claude/rules/harbour.md"])
@pytest.mark.parametrize("form", ["- Log each tide\n{}", "{}- Log each tide\n"])
def test_a_rule_rewritten_at_the_end_of_its_list_conflicts_with_its_removal(path, form):
    base, removed = form.format("- Leave the buoys alone\n"), form.format("")
    rewritten = form.format("- Never move a channel marker\n")
    assert merge(base, rewritten, removed, path) == form.format(
        clash("- Never move a channel marker\n", "")
    )
    assert "<<<<<<<" in merge(base, removed, rewritten, path)
    assert merge(base, f"{base}- Wear a vest\n", removed, path) == f"{removed}- Wear a vest\n"


@pytest.mark.parametrize(
    "row",
    [
        "- [Fog]({}.md) — {}\n",
        "| Note | Says |\n|-|-|\n| [[{}]] | {} |\n",
    ],
)
def test_a_new_file_name_goes_into_the_link_and_nowhere_else(row):
    base, renamed = row.format("fog", "Was fog.md"), row.format("mist", "Was mist.md")
    assert "Never read mist.md" not in merge(base, renamed, row.format("fog", "Never read fog.md"))
    merged = merge(
        row.format("fog", "Twice"), row.format("mist", "Twice"), row.format("fog", "Once")
    )
    assert merged == row.format("mist", "Once")
