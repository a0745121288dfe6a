"""What follows from a writer's edit of a note: its row, its links and its fields."""

import pytest

from tests.apply.answers import apply, cite, refusal
from tests.stores import CLAUDE, CLAUDE_INDEX, claude_note

NOTE, NEW = f"{CLAUDE}/winch.md", f"{CLAUDE}/hoist.md"
FACT = "The winch lifts 5 tonnes."
SOURCE = cite(FACT, "NOTES.txt")
ROPE_ROW = "- [Rope](rope.md) — coil it; see also [winch](winch.md)\n"


@pytest.fixture
def quay(repo):
    files = {
        CLAUDE_INDEX: f"# Memory\n\n- [Winch](winch.md) — winch lifts 3 tonnes\n{ROPE_ROW}",
        NOTE: claude_note("winch", "Load limit", body="The winch lifts 3 tonnes."),
        f"{CLAUDE}/rope.md": claude_note("rope", body="Coil it beside the [[winch]]."),
    }
    repo.commit(files | {"NOTES.txt": FACT})
    return repo


def test_a_row_that_repeats_its_note_follows_an_amendment(quay):
    done = apply(quay, {"op": "amend", "path": NOTE, "old": "3", "new": "5", "cite": SOURCE})
    assert "- [Winch](winch.md) — winch lifts 5 tonnes\n" in quay.read(CLAUDE_INDEX)
    assert "still says" not in str(done["notes"])


@pytest.mark.parametrize("op", ["replace", "write"])
def test_a_row_that_a_new_text_outdates_is_named(quay, op):
    edit = {"op": op, "path": NOTE, "old": "3 tonnes", "text": FACT, "cite": SOURCE}
    assert 'MEMORY.md:3 still says "winch lifts 3 tonnes"' in "\n".join(apply(quay, edit)["notes"])


def test_a_successor_takes_over_the_links_and_the_type_and_gets_its_own_row(quay):
    apply(quay, {"op": "write", "path": NEW, "text": FACT, "replaces": [NOTE], "cite": SOURCE})
    assert "beside the [[hoist]]" in quay.read(f"{CLAUDE}/rope.md")
    assert "type: project" in quay.read(NEW)
    assert "(hoist.md) — The winch lifts 5" in quay.read(CLAUDE_INDEX)
    assert "3 tonnes" not in quay.read(CLAUDE_INDEX)


def test_a_note_that_is_retired_and_written_anew_keeps_its_row_and_links(quay):
    retire = {"op": "remove", "path": NOTE, "reason": "Wrong."}
    apply(quay, retire, {"op": "write", "path": NOTE, "text": FACT, "cite": SOURCE})
    assert "[Winch](winch.md)" in quay.read(CLAUDE_INDEX)
    assert "beside the [[winch]]." in quay.read(f"{CLAUDE}/rope.md")


def test_a_row_leaves_with_its_note_though_it_mentions_another(quay):
    apply(quay, {"op": "remove", "path": f"{CLAUDE}/rope.md", "reason": "We use chain."})
    assert quay.read(CLAUDE_INDEX) == "# Memory\n\n- [Winch](winch.md) — winch lifts 3 tonnes\n"


@pytest.mark.parametrize(
    ("more", "named"),
    [
        ({"fields": {"name": "Okonkwo on winches"}}, "Okonkwo"),
        ({"path": f"{CLAUDE}/winch-lifts-70-tonnes.md"}, "70"),
        (
            {"text": f"{FACT} Ask Okonkwo.", "derived": [{"value": "Okonkwo", "how": "x"}]},
            "Okonkwo",
        ),
    ],
)
def test_no_invention_gets_in_by_a_title_a_file_name_or_as_computed(quay, more, named):
    edit = {"op": "write", "path": NEW, "text": FACT, "cite": SOURCE}
    assert f"`{named}`" in refusal(quay, edit | more)


def test_a_title_in_capitals_is_no_invention(quay):
    fields = {"name": "Lifting Weight Limit"}
    apply(quay, {"op": "write", "path": NEW, "text": FACT, "fields": fields, "cite": SOURCE})
    assert "name: Lifting Weight Limit" in quay.read(NEW)


def test_a_piece_does_not_reach_across_a_sign(quay):
    quay.commit({NOTE: claude_note("winch", body="The winch lifts > 3 tonnes.")})
    refusal(quay, {"op": "amend", "path": NOTE, "old": "lifts 3", "new": "lifts 5", "cite": SOURCE})
    assert "> 3" in quay.read(NOTE)


def test_a_replaced_item_keeps_its_box_and_its_lost_sub_items_are_told(quay):
    quay.commit({NOTE: claude_note("winch", body="- [ ] Grease the winch soon\n  - Wear gloves")})
    done = apply(quay, {"op": "replace", "path": NOTE, "old": "Grease", "text": "Grease the winch"})
    assert quay.read(NOTE).endswith("\n- [ ] Grease the winch\n")
    assert "1 item under its entry" in "\n".join(done["notes"])


def test_a_piece_may_span_the_lines_of_a_quote(quay):
    quay.commit({NOTE: claude_note("winch", body="> The winch lifts\n> 3 tonnes.")})
    apply(quay, {"op": "amend", "path": NOTE, "old": "lifts 3", "new": "lifts 5", "cite": SOURCE})
    assert quay.read(NOTE).endswith(f"\n> {FACT}\n")


def test_a_key_with_a_blank_line_in_it_leaves_whole_and_uncopied(quay):
    line, name = "MIIEow" + "Qk3LmZp2Vb8NcR4tYw6HsJd1FgUe5" * 2, "RSA PRIVATE" + " KEY"
    key = f"-----BEGIN {name}-----\nProc-Type: 4,ENCRYPTED\n\n{line}\n-----END {name}-----"
    quay.commit({NOTE: claude_note("winch", body=f"{key}\n\nOil it.")})
    apply(quay, {"op": "remove", "path": NOTE, "old": "Proc-Type", "reason": "A key."})
    assert quay.read(NOTE).endswith("---\n\nOil it.\n")
    assert not any(line in path.read_text() for path in (quay.root / CLAUDE).rglob("*.md"))
