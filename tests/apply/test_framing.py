"""An entry stays what its label, its parent or its own line says that it is."""

import pytest

from tests.apply.answers import HARBOUR, MEMORY, apply, cite, refusal

BOATS = "memory/topics/boats.md"
FLEET = "\n## Fleet\n**Never scrap:**\n- The ferry\n"
FLEET += "\n## Drills\n- In dry dock only:\n  - Open the sea cocks\n"
SCRAP = "# Boats\n\n## Fleet\nSafe to scrap:\n- The punt\n"


@pytest.fixture
def fleet(repo):
    repo.commit({**HARBOUR, MEMORY: HARBOUR[MEMORY] + FLEET, BOATS: SCRAP})
    return repo


def move(old, **more):
    return {"op": "move", "path": MEMORY, "old": old, "to": BOATS, **more}


def test_a_moved_item_takes_its_label_or_its_labelling_parent_along(fleet):
    apply(fleet, move("The ferry"), move("sea cocks"))
    assert fleet.read(BOATS) == SCRAP + FLEET.removeprefix("\n## Fleet")


def test_a_moved_sub_item_keeps_its_subject(fleet):
    fleet.commit({MEMORY: f"{fleet.read(MEMORY)}\n## Hulls\n- Tug\n  - Scrape monthly\n"})
    apply(fleet, move("Scrape monthly"))
    assert fleet.read(BOATS) == f"{SCRAP}\n## Hulls\n- Tug\n  - Scrape monthly\n"


@pytest.mark.parametrize("old", ["Drain it with", "pump --all"])
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_lead_in_and_its_code_move_together(fleet, old, ending):
    bilge = "\n## Bilge\nDrain it with:\n\n```\npump --all\n```\n"
    fleet.commit({MEMORY: (fleet.read(MEMORY) + bilge).replace("\n", ending)})
    apply(fleet, move(old))
    assert fleet.read(BOATS).split("## Bilge")[1].strip() == bilge.split("## Bilge")[1].strip()
    assert fleet.read(MEMORY).rstrip().endswith("## Bilge")


def test_it_joins_a_list_that_has_its_label_already(fleet):
    text = "# Boats\n\n## Fleet\nNever scrap:\n* The tug\n{}\nSafe to scrap:\n* The punt\n".format
    fleet.commit({BOATS: text("")})
    apply(fleet, move("The ferry"))
    assert fleet.read(BOATS) == text("* The ferry\n")


def test_a_section_may_name_a_label_and_another_label_is_told(fleet):
    fleet.commit({BOATS: f"{SCRAP}\nFor sale:\n- The tug\n"})
    add = {"op": "add", "path": BOATS, "text": "The winch", "cite": cite("Oil the winch")}
    done = apply(fleet, add | {"section": "Fleet"}, flags=["--dry-run"])
    assert 'now stands under "For sale:"' in "\n".join(done["notes"])
    apply(fleet, add | {"section": "Safe to scrap"})
    assert fleet.read(BOATS) == f"{SCRAP}- The winch\n\nFor sale:\n- The tug\n"


def test_each_line_that_opens_with_a_time_is_an_entry(fleet):
    lines = [f"[2026-03-0{n} 10:00:00] - Paint buoy {n}\n" for n in (1, 2, 3)]
    fleet.commit({BOATS: "".join(lines)})
    apply(fleet, {"op": "remove", "path": BOATS, "old": "buoy 2", "reason": "It sank."})
    assert fleet.read(BOATS) == lines[0] + lines[2]


@pytest.mark.parametrize("marked", ["- The ferry", "## Fleet"])
def test_decay_spares_what_is_marked_to_keep(fleet, marked):
    fleet.commit({MEMORY: fleet.read(MEMORY).replace(marked, f"{marked} <!-- memgit-keep -->")})
    edit = {"op": "remove", "path": MEMORY, "old": "The ferry", "reason": "Old."}
    assert "marked that entry to keep" in refusal(fleet, edit, task="decay")
