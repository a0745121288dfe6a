import pytest

from memgit.errors import RefusedError
from memgit.planning.plan import Plan
from memgit.planning.repair import settle
from memgit.rules.check import introduced
from memgit.rules.rule import Context
from memgit.store.edits import Change, Edit
from tests.stores import CLAUDE, CLAUDE_INDEX, DAY, claude_note, findings_in, fixed, store_of

FRONT = "---\ntitle: Index\n---\n\n<!--\nKept by hand.\n-->\n"


def facts(count, text="fact"):
    return "".join(f"- {text} {number:03}\n" for number in range(count))


@pytest.mark.parametrize(
    ("index", "first_unread"),
    [
        (facts(150, "潮" * 100), None),
        (facts(150, "🌊" * 100), 121),
        (FRONT + facts(200), None),
        (f"\ufeff{FRONT}{facts(201)}".replace("\n", "\r\n"), 208),
        (f"<!-- {'x' * 30_000} -->\n{facts(5)}", None),
        (f"```\n<!-- shown -->\n```\n{facts(198)}", 201),
        (f"<!-- never closed\n{facts(200)}", 201),
    ],
    ids=["wide", "emoji", "frontmatter", "crlf", "comment", "fenced", "unclosed"],
)
def test_the_limit_is_counted_as_claude_code_counts_it(index, first_unread):
    found = findings_in({CLAUDE_INDEX: index}, "over-budget")
    assert [finding.line for finding in found] == ([first_unread] if first_unread else [])


@pytest.mark.parametrize(("index", "added"), [(facts(197), 3), (facts(100, "x" * 242), 2)])
def test_fixes_stop_at_the_limit(index, added):
    files = {f"{CLAUDE}/note-{n}.md": claude_note(f"note-{n}") for n in range(6)}
    files |= fixed(files | {CLAUDE_INDEX: index})
    assert files[CLAUDE_INDEX].count(".md)") == added
    assert ["no room" in finding.message for finding in findings_in(files, "index-orphan")] == (
        [True] * (6 - added)
    )
    assert not findings_in(files, "over-budget")


def test_a_pass_may_not_write_a_memory_that_a_full_index_cannot_list():
    plan, path = Plan(store_of({CLAUDE_INDEX: facts(200)}), DAY), f"{CLAUDE}/tides.md"
    plan.apply(Change("added", path, (Edit.create(path, claude_note("tides").encode()),), "new"))
    with pytest.raises(RefusedError, match="past its load limit"):
        settle(plan)


@pytest.mark.parametrize(("old", "new", "warned"), [(180, 190, 0), (190, 191, 1), (191, 195, 0)])
def test_the_change_that_nearly_fills_the_index_is_warned(old, new, warned):
    before, store = (store_of({CLAUDE_INDEX: facts(count)}) for count in (old, new))
    found = introduced(Context(store, DAY, before=before)).new
    assert [f.severity for f in found if f.rule == "over-budget"] == ["warning"] * warned
