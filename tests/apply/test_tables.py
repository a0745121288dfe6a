import pytest

from tests.apply.answers import HARBOUR, LOG, MEMORY, THROTTLE, apply, cite, refusal

FEEDS = "\n## Feeds\n| Feed | Kind |\n|---|---|\n| Wind | quay-poll |\n| Swell | quay-poll |\n"
STORE = {**HARBOUR, MEMORY: HARBOUR[MEMORY] + FEEDS}


def test_a_sentence_goes_below_a_table_without_dates(repo):
    repo.commit(STORE)
    apply(repo, {**THROTTLE, "section": "Feeds"})
    assert repo.read(MEMORY).endswith(f"| Swell | quay-poll |\n\n- {THROTTLE['text']}\n")


def test_a_row_may_use_the_tables_own_categories_and_no_others(repo):
    repo.commit(STORE)
    row = {**THROTTLE, "section": "Feeds"}
    assert "`QuayPush`" in refusal(repo, {**row, "text": "| Gauge feed | QuayPush |"})
    repo.commit({MEMORY: STORE[MEMORY].replace("quay-poll", "QuayPush")})
    apply(repo, {**row, "text": "| Gauge feed | QuayPush |"})
    assert repo.read(MEMORY).endswith("| Gauge feed | QuayPush |\n")


def test_a_row_that_was_too_wide_can_still_be_amended(repo):
    repo.commit({**STORE, MEMORY: STORE[MEMORY] + "| Tide tables | `get|put`, 11 harbours |\n"})
    edit = {"op": "amend", "path": MEMORY, "old": "11 harbours", "new": "14 harbours"}
    apply(repo, {**edit, "cite": cite("Tide tables now cover 14 harbours.")})
    assert repo.read(MEMORY).endswith("| Tide tables | `get|put`, 14 harbours |\n")


def test_a_row_that_is_too_wide_moves_as_it_stands(repo):
    row, topic = "| Tide tables | `get|put`, 11 harbours |\n", "memory/topics/feeds.md"
    repo.commit({**STORE, MEMORY: STORE[MEMORY] + row})
    apply(repo, {"op": "move", "path": MEMORY, "old": "`get|put`", "to": topic})
    assert repo.read(topic).endswith(f"| Feed | Kind |\n|---|---|\n{row}")
    assert row not in repo.read(MEMORY)


READINGS = (
    "\n## Readings\n| Date | Kind | Notes |\n|---|---|---|\n"
    "| 2026-03-15 | gauge | HW 4.1 m; read by Morag; SST 8 |\n"
    "| 2026-03-16 | gauge | HW 4.3 m; read by Morag |\n"
    "| 2026-03-17 | ferry | Sailed on time |\n| 2026-03-18 | ferry | Sailed late |\n"
)


@pytest.mark.parametrize(
    ("logged", "cells", "invented"),
    [
        ("High water at the gauge: 4.6 m", "gauge | HW 4.6 m", None),
        ("High water at the gauge: 4.6 m", "gauge | HW 4.3 m", "4.3"),
        ("High water at the gauge: 4.6 m", "gauge | HW 4.6 m; read by Morag", "Morag"),
        ("High water at the gauge: 4.6 m", "gauge | SST 4.6 m", "SST"),
        ("At the gauge, LW 4.6 m", "gauge | HW 4.6 m", "HW"),
        ("The ferry drew 4.6 m", "ferry | HW 4.6 m", "HW"),
    ],
)
def test_a_row_may_label_a_figure_as_rows_of_its_kind_do(repo, logged, cells, invented):
    repo.commit({MEMORY: HARBOUR[MEMORY] + READINGS, LOG: f"## Quay\n- {logged}\n"})
    text = f"| 2026-03-19 | {cells} |"
    row = {**THROTTLE, "section": "Readings", "text": text, "cite": cite(logged)}
    if invented:
        assert f"`{invented}" in refusal(repo, row)
    else:
        apply(repo, row)
        assert repo.read(MEMORY).endswith(f"{text}\n")
