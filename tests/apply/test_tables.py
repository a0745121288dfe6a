from tests.apply.answers import HARBOUR, MEMORY, THROTTLE, apply, cite, refusal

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
