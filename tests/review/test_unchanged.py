"""What a line diff leaves alone is not shown as removed, added or reworded."""

import re

import pytest

from memgit.report import markdown
from tests.review.test_by_note import reviewed, updates
from tests.review.test_nesting import review_of
from tests.review.test_nothing_hidden import WORD, Author

BANK = {"memory-bank/activeContext.md": "- Dredging.\n", "memory-bank/projectbrief.md": "- Port.\n"}
NOTES = "memory-bank/reflections.md"
LINES = ("- {}", "- {} {}", "- {} {} {} {} {} {}", "- **{}:** {}", "\n{} {}:\n", "\n## {} {}\n")


def changes(review):
    return [(item.action, item.after or item.before) for item in review.items]


@pytest.mark.parametrize("seed", [*range(10), 22, 44, 118, 138])
def test_an_entry_that_git_leaves_alone_is_not_said_to_change(repo, seed):
    author = Author(seed)

    def line():
        return author.fill(author.random.choice(LINES))

    before = [line() for _ in range(40)]
    after = [
        new
        for old in before
        for new in author.random.choice([[old], [old], [old], [], [line()], [old, line()]])
    ]
    end = author.fill("\n- {}\n") + "{}" + author.fill("{}\n")
    texts = "\n".join(before) + end.format(""), "\n".join(after) + end.format("- more\n")
    review = review_of(repo, *texts)
    diff = repo.git("diff", "-U999", "HEAD~1")
    kept = re.findall(WORD, "".join(re.findall(r"(?m)^ [^#\n].*\n", diff)))
    told = " ".join(f"{i.before} {i.after}" for i in review.items if i.action != "moved")
    assert len(kept) > 10
    assert [word for word in kept if word in told] == []


@pytest.mark.parametrize("gap", ["", "\n"])
def test_a_line_at_the_margin_does_not_change_the_item_that_comes_above_it(repo, gap):
    review = review_of(repo, f"- Oil it.\n{gap}(end)\n", f"- Oil it.\n{gap}- Tar it.\n(end)\n")
    assert changes(review) == [("added", "Tar it.")]


def test_a_wrapped_item_stays_one_entry(repo):
    text = "- Oil the crane at 6\nand the gate.\n"
    review = review_of(repo, text, text.replace("6", "7"))
    assert changes(review) == [("updated", "Oil the crane at 7 and the gate.")]


def test_a_block_that_is_yaml_on_one_side_only_is_compared_by_line(repo):
    block = "---\nDay: Monday\n\nFound:\n{}---\n"
    before, after = block.format("- **Rust** here\n- @dock\n"), block.format("- Kelp\n- Silt\n")
    assert changes(reviewed(repo, BANK | {NOTES: before}, {NOTES: after})) == [
        ("removed", "**Rust** here"),
        ("added", "Kelp"),
        ("removed", "@dock"),
        ("added", "Silt"),
    ]


def test_a_record_that_another_pushes_out_of_the_frontmatter_has_not_changed(repo):
    first = "---\nDay: Monday\nFound:\n- Rust\n- Kelp\n---\n"
    after = f"---\nDay: Friday\nLost:\n- Oar\n{first}"
    review = reviewed(repo, BANK | {NOTES: first}, {NOTES: after})
    assert changes(review) == [("added", text) for text in ("Day: Friday", "Lost:", "Oar")]


def test_a_renumbered_heading_keeps_its_section(repo):
    before = "## 1. Hull\n- Tar.\n## 2. Deck\n- Oil.\n"
    after = "## 1. Mast\n- Climb.\n## 2. Hull\n- Tar.\n- Scrape.\n## 3. Deck\n- Varnish.\n"
    review = review_of(repo, before, after)
    assert updates(review) == {("1. Hull", "2. Hull"), ("2. Deck", "3. Deck")}
    assert "Tar." not in markdown.render(review)


def test_a_secret_is_not_cut_from_its_label(repo):
    secret = "Zq8Lw2Rt6Yp0Mn4Bv7Cx1As5Df9Gh3Jk2Ue6"
    block = "---\nDay: Monday\napi_key:\n  {}\nFound:\n- {}\n---\n"
    before = {NOTES: block.format("none", "@dock")}
    review = reviewed(repo, BANK | before, {NOTES: block.format(secret, "Kelp")})
    assert secret not in markdown.render(review)
