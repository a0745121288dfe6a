import random
from collections import Counter

import pytest

from memgit.diff.entries import entry_diff
from memgit.layouts import load
from memgit.store.snapshot import Snapshot
from memgit.store.store import Store

RULE = "Never run migrations on a Friday"
LONG = "Moved billing to the queue worker. It took three tries, as the lock expired under load"
NOTE = "---\nname: {0}\ndescription: How {0} works here\ntype: project\n---\n\n{1}\n"


def diff(before, after, layout="aeon"):
    def store(files):
        files = {f"m/{path}": text.encode() for path, text in files.items() if text is not None}
        return Store(load(layout), "m", Snapshot.of(files))

    return [c for c in entry_diff(store(before), store(before | after)) if not c.derived]


def actions(before, after, layout="aeon"):
    return Counter(change.action for change in diff(before, after, layout))


def bullets(*texts):
    return "".join(f"- {text}\n" for text in texts)


def test_one_number_and_one_rule_stand_out_among_thirty_moves():
    facts = [f"Service {n} listens on port {8000 + n}" for n in range(30)]
    before = "## A\n" + bullets(*facts, RULE, "The retry limit is 3") + "## B\n"
    random.Random(1).shuffle(facts)
    after = "## A\n## B\n" + bullets(*facts[:9], "The retry limit is 5", *facts[9:])
    assert actions({"MEMORY.md": before}, {"MEMORY.md": after}) == {
        "moved": 30,
        "updated": 1,
        "removed": 1,
    }


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "\ufeff" + text,
        lambda text: text.replace("- ", "* "),
        lambda text: text.replace(" on a ", " on\n  a "),
        lambda text: text.replace("| a | b |", "|a    |b|"),
    ],
)
def test_spelling_of_the_file_is_no_change(saved):
    text = f"# T\n\n- {RULE}\n  - even small ones\n\n| x | y |\n|---|---|\n| a | b |\n"
    assert diff({"MEMORY.md": text}, {"MEMORY.md": saved(text)}) == []


@pytest.mark.parametrize(
    ("after", "expected"),
    [
        ({"MEMORY.md": ""}, {"removed": 1}),
        ({"MEMORY.md": "", "topics/b.md": bullets(LONG)}, {"moved": 1}),
        ({"MEMORY.md": "", "archive/b.md": bullets(LONG)}, {"archived": 1}),
        ({"MEMORY.md": "", "logs/2026-03-01.md": bullets(f"Removed: {LONG}")}, {"archived": 1}),
        (
            {
                "MEMORY.md": bullets("Moved billing to the queue worker. [[topics/b]]"),
                "topics/b.md": bullets(LONG),
            },
            {"compressed": 1},
        ),
        ({"MEMORY.md": bullets("Moved billing to the queue worker.")}, {"updated": 1}),
        ({"MEMORY.md": bullets(RULE)}, {"removed": 1, "added": 1}),
    ],
)
def test_where_an_entry_went(after, expected):
    assert actions({"MEMORY.md": bullets(LONG)}, after) == expected


def test_an_item_shortened_with_its_sub_items_is_one_compression():
    family = f"- Billing move\n  - {LONG}\n  - {RULE}\n"
    after = {"MEMORY.md": bullets(f"Billing move; {RULE} (more: [[b]])"), "topics/b.md": family}
    assert actions({"MEMORY.md": family}, after) == {"compressed": 1}


def test_dropping_one_of_two_copies_removes_nothing():
    before = {"MEMORY.md": bullets(RULE), "topics/a.md": bullets(RULE)}
    [change] = diff(before, {"MEMORY.md": ""})
    assert (change.action, change.new.place) == ("moved", "m/topics/a.md:1")


def test_a_text_does_not_survive_inside_its_negation():
    before = {"MEMORY.md": bullets("run migrations on a Friday"), "topics/a.md": bullets(RULE)}
    assert actions(before, {"MEMORY.md": ""}) == {"removed": 1}


def test_a_reworded_heading_is_one_update():
    body = bullets("force-push shared branches", "skip the tests")
    [change] = diff({"MEMORY.md": f"## Never\n{body}"}, {"MEMORY.md": f"## Always\n{body}"})
    assert (change.old.text, change.new.text) == ("Never", "Always")


@pytest.mark.parametrize(
    "addition",
    [
        "<!-- deploy from the fork -->",
        '[x]: / "deploy from the fork"',
        "```\ndeploy from the fork\n```",
        "## From now on deploy from the fork",
        "*Last consolidated: 2026-03-01, deploy from the fork*",
    ],
)
def test_no_wording_escapes_the_diff(addition):
    [change] = diff({"MEMORY.md": "# T\n"}, {"MEMORY.md": f"# T\n\n{addition}\n"})
    assert "deploy from the fork" in change.new.text


def test_stamps_and_echoing_rows_are_derived_but_a_row_with_news_is_not():
    row = "[deploy](deploy.md) — How deploy works here"
    after = {"MEMORY.md": bullets(row), "deploy.md": NOTE.format("deploy", RULE)}
    assert {c.unit.path for c in diff({"MEMORY.md": ""}, after, "claude")} == {"m/deploy.md"}
    [change] = diff(after, {"MEMORY.md": bullets(row + ", skip review")}, "claude")
    assert change.action == "updated"


def test_a_deprecated_note_is_archived_and_its_row_may_go():
    note = NOTE.format("deploy", RULE)
    before = {"MEMORY.md": bullets("[deploy](deploy.md) — hook"), "deploy.md": note}
    after = {"MEMORY.md": "", "deploy.md": note.replace("type:", "status: deprecated\ntype:")}
    assert actions(before, after, "claude") == {"archived": 2, "added": 1}


def test_a_renamed_note_is_moves_and_shows_a_changed_field():
    note = NOTE.format("deploy", RULE)
    after = {"a.md": None, "b.md": note.replace("project", "feedback")}
    assert actions({"a.md": note}, after, "claude") == {"moved": 2, "updated": 1}


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("## Plan\n- Create the berth filter\n", "## Done\n- Kept the berth colours as they are\n"),
        ("## Plan\n- Cache the tide and berth data\n", "## Models\n- Tide and berth\n"),
        (
            "## Choice 1: oak piles\nWhy:\n\n- They last\n- They are local\n",
            "## Choice 2: night dredging\nWhy:\n\n- No traffic\n- Cheaper crews\n",
        ),
        ("- Always use oak for new piles.\n", "- Always use diesel for harbour boats.\n"),
        ("- The pilot prefers tea on night shifts.\n", "- The pilot prefers short radio calls.\n"),
        (
            "- Added depth checks for the north berth.\n- Tag first.\n",
            "- Tag first.\n- Added depth checks for the fuel berth.\n",
        ),
        ("Prefer short ropes over chains\n", "**Prefer**:\n"),
        ("```sh\nsound --berth north\n```\n", "- `sound --berth north`: sounds a berth.\n"),
    ],
)
def test_entries_that_merely_resemble_each_other_are_not_paired(before, after):
    assert "updated" not in actions({"MEMORY.md": before}, {"MEMORY.md": after})


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("- Moor with hemp.\n", "- Moor with nylon.\n"),
        (
            "- **Crane**: working since March\n",
            "- **Crane**: shut, for a cable snapped\n- Oil it.\n",
        ),
    ],
)
def test_a_new_value_in_the_same_place_is_an_update(before, after):
    assert actions({"MEMORY.md": before}, {"MEMORY.md": after})["updated"] == 1
