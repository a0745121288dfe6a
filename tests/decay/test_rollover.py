import pytest

from tests.decay.support import CORE, TABLE, aeon, decayed, planned, rows

HISTORY = "memory/topics/skills-history.md"


def built(lines, title="Skills Built", **topics):
    return aeon(f"## {title}\n{TABLE}{''.join(lines)}\n## Lessons Learned\n- Be brief.\n", **topics)


def test_fifteen_rows_stay():
    assert not planned(built(rows(15)), yes=True).changes


@pytest.mark.parametrize("order", [list, lambda r: r[::-1], lambda r: r[1::2] + r[::2]])
def test_the_oldest_by_their_date_leave_and_both_tables_keep_their_order(order):
    lines, old = order(rows(16)), rows(6)
    files = decayed(built(lines, index="# Reference\n"))
    staying = "".join(line for line in lines if line not in old)
    assert f"{TABLE}{staying}\nOlder entries: [[skills-history]]\n\n## Lessons" in files[CORE]
    assert files[HISTORY].endswith(TABLE + "".join(line for line in lines if line in old))
    assert "skills-history.md" in files["memory/topics/index.md"]


def test_rows_join_the_table_that_the_history_has():
    earlier = f"# Old\n\n{TABLE}| first | 2025-01-01 | x |\n"
    files = decayed(built(rows(16), **{"skills-history": f"{earlier}\nThat is all.\n"}))
    assert files[HISTORY] == f"{earlier}{''.join(rows(6))}\nThat is all.\n"


def test_a_marked_row_stays_and_the_next_oldest_goes():
    lines = rows(16)
    lines[0] = lines[0].replace("made", "made <!-- memgit-keep -->")
    core = decayed(built(lines))[CORE]
    assert "skill-00" in core and "skill-06" not in core and core.count("| skill-") == 10


def test_a_row_that_a_priority_names_stays_beside_the_newest_ten():
    lines = rows(16)
    lines[0] = lines[0].replace("skill-00", "tide-planner")
    todo = "## Next Priorities\n- Document tide-planner.\n\n"
    core = decayed(aeon(f"{todo}## Skills Built\n{TABLE}{''.join(lines)}"))[CORE]
    assert "| tide-planner |" in core
    assert "skill-05" not in core and core.count("| skill-") == 10


def test_dates_without_a_year_and_in_other_spellings():
    lines = [f"| skill-{n} | Jan {n} | x |\n" for n in range(1, 16)] + [
        "| old | 30 Dec 2025 | x |\n"
    ]
    history = decayed(built(lines))[HISTORY]
    assert "| old |" in history and "| skill-5 |" in history and "| skill-6 |" not in history


def test_other_dated_tables_roll_over_and_unknown_ones_ask_once():
    assert "memory/topics/articles-history.md" in decayed(built(rows(16), "Recent Articles"))
    plan = planned(built(rows(16), "Deploys"))
    assert len(plan.questions) == 1 and not plan.changes
    assert "memory/topics/deploys-history.md" in decayed(built(rows(16), "Deploys"), yes=True)


def test_an_undated_table_is_configuration():
    table = "| Token | Chain |\n|---|---|\n" + "".join(f"| T{n} | base |\n" for n in range(30))
    assert not planned(aeon(f"## Tracked Tokens\n{table}"), yes=True).changes


def test_a_file_above_its_aim_says_what_is_in_the_way():
    (note,) = planned(aeon("## About\n" + "".join(f"- Fact {n}\n" for n in range(60)))).notes
    assert "64 lines, and the aim is 50" in note and "60 of identity" in note


@pytest.mark.parametrize("days", [range(1, 29), [n % 12 + 1 for n in range(16)]])
@pytest.mark.parametrize("spelling", ["{:02}/01/2026", "1/{}/2026", "{}.1.2026", "{:02}/01/26"])
def test_a_table_whose_day_and_month_could_be_swapped_is_left_alone(spelling, days):
    lines = [f"| skill-{n} | {spelling.format(day)} | x |\n" for n, day in enumerate(days)]
    assert not planned(built(lines), yes=True).changes


def test_undated_rows_do_not_push_the_newest_out():
    core = decayed(built([*rows(12), *(f"| idea-{n} | — | x |\n" for n in range(6))]))[CORE]
    assert core.count("| skill-") == 10
