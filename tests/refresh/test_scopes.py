"""A decision belongs to the heading or the bullet that it stands under."""

from datetime import date

import pytest

from memgit.passes.refresh.digest import digest
from memgit.passes.refresh.passages import passages
from memgit.passes.refresh.summary import Header, carried
from memgit.store.document import Document

HEADER = Header("sessions", 6, 9000, date(2026, 3, 20), "updated_at")
FRAMES = pytest.mark.parametrize(
    "frame",
    [
        "## Decisions\n- {}:\n  - {}\n",
        "## Decisions\n{}:\n\n- {}\n",
        "## Decisions\n### {}\n- {}\n",
        "## {}\n### Decisions\n- {}\n",
        "## {} decisions\n- {}\n",
    ],
)
LONG, SHORT = "Timeout is 40 seconds.", "Timeout is 8 seconds."


def summary(*notes, earlier=""):
    old = carried(Document("summary.md", earlier.encode()))
    new = (Document(f"{n}.md", note.encode()) for n, note in enumerate(notes))
    return digest(HEADER, [*old, *(one for note in new for one in passages(note))]).text


def bullets(text):
    return [line[2:].replace(" decisions", "") for line in text.split("\n") if line[:2] == "- "]


@FRAMES
@pytest.mark.parametrize("later", [LONG, SHORT])
def test_each_subject_keeps_its_own_decision(frame, later):
    text = summary(frame.format("Kiosk", LONG), frame.format("Catalogue", later))
    assert bullets(text) == [f"Kiosk: {LONG}", f"Catalogue: {later}"]
    assert summary(earlier=text) == text


@FRAMES
def test_a_new_figure_for_the_same_subject_replaces_the_old(frame):
    first, second = frame.format("Kiosk", LONG), frame.format("Kiosk", SHORT)
    assert bullets(summary(first, second)) == [f"Kiosk: {SHORT}"]
    assert bullets(summary(second, earlier=summary(first))) == [f"Kiosk: {SHORT}"]


def test_a_reversal_under_another_subject_undoes_nothing():
    frame = "## Decisions\n### {}\n- {}\n"
    chosen = frame.format("Kiosk", "Use Redis for sessions.")
    turn = "Switched from Redis to Memcached for sessions."
    assert len(bullets(summary(chosen, frame.format("Catalogue", turn)))) == 2
    assert len(bullets(summary(chosen, frame.format("Kiosk", turn)))) == 1


def test_a_parent_that_is_a_decision_itself_is_not_repeated():
    frame = "## Decisions\n- Move the {} to the new rack.\n  - {}\n"
    text = summary(frame.format("kiosk", LONG), frame.format("catalogue", SHORT))
    assert f"rack.\n  - {LONG}\n- Move the catalogue to the new rack.\n  - {SHORT}\n" in text
    assert summary(earlier=text) == text


@pytest.mark.parametrize("opening", ["## Decisions\n- Use", "## Notes\n- We decided to use"])
def test_a_condition_stays_and_goes_with_its_decision(opening):
    note = f"{opening} Redis for sessions.\n  - When the kiosk is busy.\n    - At weekends.\n"
    text, turn = summary(note), "Switched from Redis to Memcached for sessions.\n"
    assert "Redis for sessions.\n  - When the kiosk is busy. (At weekends.)\n" in text
    assert summary(earlier=text) == text
    assert "busy" not in summary(note, turn) + summary(turn, earlier=text)


def test_a_rule_under_a_decision_outlives_it():
    note = "## Decisions\n- Use Redis for sessions.\n  - Tokens must never be logged.\n"
    assert "Use Redis for sessions: Tokens must never be logged." in bullets(summary(note))
    assert "never be logged" in summary(note, "Switched from Redis to Memcached for sessions.\n")


@pytest.mark.parametrize(
    "item",
    [
        "Use gRPC for billing.",
        "Decision: use gRPC.",
        "Switched from Redis to Memcached for sessions.",
    ],
)
def test_an_unticked_item_decides_nothing(item):
    text = summary("## Decisions\n- Use Redis for sessions.\n", f"## Decisions\n* [ ] {item}\n")
    assert "## Decisions\n- Use Redis for sessions.\n\n" in text
    assert text.endswith(f"## Open Questions\n- [ ] {item}\n")
    assert summary(earlier=text) == text


@pytest.mark.parametrize("heading", ["Decisions", "Next steps", "Ideas"])
def test_what_stands_under_an_unticked_item_stays_there(heading):
    text = summary(f"## {heading}\n- [ ] Adopt gRPC\n  - We chose protobuf for billing.\n")
    assert "## Decisions\n\n" in text
    assert "Adopt gRPC\n  - We chose protobuf for billing.\n" in text
    assert summary(earlier=text) == text


def test_a_summary_s_own_headings_are_no_subjects():
    earlier = "## Also Noted\n- The van is blue.\n"
    assert bullets(summary(earlier=earlier)) == ["The van is blue."]
