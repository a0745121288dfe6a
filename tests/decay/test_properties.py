"""Nothing lost, nothing invented, nothing else touched, and nothing left for a second run."""

import re

from hypothesis import example, given, settings, strategies as st

from tests.decay.support import CORE, STORY, TABLE, aeon, agreeing, decayed, planned

CLAUSES = [
    "It failed on 3 of 40 berths", "Never run it twice", "Shipped in PR #77", "只有退潮时才能使用",
    "If the gauge is dry, skip it; then retry", "See `a \\| b` (the long form of the pair)", STORY,
]  # fmt: skip
texts = st.lists(st.sampled_from(CLAUSES), max_size=6).map(". ".join)


@st.composite
def stores(draw):
    bullet = draw(st.sampled_from(["- ", "* ", "1. "]))
    gap = draw(st.sampled_from(["", "\n"]))

    def items(name, marks=("",)):
        drawn = draw(st.lists(st.tuples(st.sampled_from(marks), texts), max_size=4))
        lines = (f"{bullet}{m}The `{name}-{n}` job. {t}\n" for n, (m, t) in enumerate(drawn))
        return gap.join(lines)

    days = draw(st.lists(st.integers(1, 28), min_size=draw(st.sampled_from([0, 16])), max_size=19))
    table = "".join(f"| s{n} | 2026-02-{d:02} | {draw(texts)} |\n" for n, d in enumerate(days))
    sections = [
        f"## About\n{gap}{items('about')}",
        f"## Skills Built\n{gap}{TABLE}{table}",
        f"## Lessons\n{gap}{items('lesson')}",
        f"## Odds\n{gap}{items('odd')}",
        f"## Next Priorities\n{gap}{items('task', ('[x] ', '[ ] '))}",
        f"## Open Improvement PRs\n{gap}{bullet}#1 retry\n"
        + draw(st.sampled_from(["", f"{bullet}#2 b\n"])),
    ]
    files = aeon("\n".join(draw(st.permutations(sections))))
    text = files[CORE].rstrip("\n") + draw(st.sampled_from(["", "\n"]))
    text = draw(st.sampled_from(["", "\ufeff"])) + text.replace(
        "\n", draw(st.sampled_from(["\n", "\r\n"]))
    )
    return files | {CORE: text}


A_LOG = {"memory/logs/2026-03-19.md": "# 2026-03-19\n"}
OPTIONS = {"yes": True, "closed": lambda numbers: {1: "merged"}}


@settings(max_examples=60)
@given(stores())
@example(
    {
        CORE: "# M\n\n## Next Priorities\n- [x] Dredge.\n\n## Open Improvement PRs\n- #1 retry",
        **A_LOG,
    }
)
def test_the_guarantees(files):
    after = decayed(files, given=agreeing(files, **OPTIONS), **OPTIONS)
    old, new = files[CORE], after[CORE]

    everything = "\n".join(after.values())
    assert all(line.strip() in everything for line in old.splitlines())

    for line in set(new.splitlines()) - set(old.splitlines()):
        own = re.sub(r"\(more: \S+\)|Older entries: \S+", "", line)
        name = re.match(r"\| s\d+ |.*?`\w+-\d+`|", own)[0]
        source = next(each for each in old.splitlines() if each.startswith(name))
        assert set(re.findall(r"\w+", own)) <= set(re.findall(r"\w+", source))
        assert "skip it" not in own or "If the gauge is dry, skip it" in own

    untouched = [line for line in old.splitlines() if re.search(r"about-\d|\[ \]|^#|^.?# ", line)]
    assert [n for n in new.splitlines() if n in untouched and "PRs" not in n] == [
        line for line in untouched if "PRs" not in line
    ]
    assert new[0] == old[0] and new.endswith("\n") == old.endswith("\n")
    assert new.count("\r\n") == (new.count("\n") if "\r" in old else 0)

    assert not planned(after, **OPTIONS).changes
