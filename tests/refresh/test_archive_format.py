import pytest
from hypothesis import given, settings, strategies as st

from memgit.store.archive import Original, packed, records

NESTED = packed(Original("sessions/inner.md", b"inner\n"))
PIECES = [b"\n", b"\r\n", b"\r", b"text", b"\xef\xbb\xbf", b"\xff", b"```", b"-->", NESTED]
CONVERSIONS = {
    "untouched": lambda data: data,
    "to LF": lambda data: data.replace(b"\r\n", b"\n"),
    "to CRLF": lambda data: data.replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"),
}


@pytest.mark.parametrize("convert", CONVERSIONS.values(), ids=CONVERSIONS)
@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(st.lists(st.lists(st.sampled_from(PIECES)).map(b"".join), max_size=3))
def test_originals_come_back_exactly_whatever_git_does_to_line_endings(convert, contents):
    originals = [Original(f"sessions/a --> {n}.md", data) for n, data in enumerate(contents)]
    archive = b"# Archive\n\n" + b"\n".join(packed(original) for original in originals)

    found = list(records(convert(archive)))

    assert [(record.original, record.fault) for record in found] == [(o, "") for o in originals]


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        (b"first", b"frist", "was edited after"),
        (b"memgit-end", b"the end", "closing line"),
        (b'"v": 1', b'"v": 2', "upgrade memgit"),
        (b'"eol"', b"eol", "opening line"),
    ],
)
def test_a_damaged_record_is_named_and_spares_the_others(old, new, fault):
    sound = Original("b.md", b"second\n")
    archive = packed(Original("a.md", b"first\n")).replace(old, new) + packed(sound)

    damaged, other = records(archive)

    assert fault in damaged.fault
    assert (other.original, other.fault, other.line) == (sound, "", 5)
