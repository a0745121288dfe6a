"""Any word that changes in a file that an agent loads appears in the review, in every format."""

import json
import random
import re

import pytest

from memgit import Memory
from memgit.report import github, markdown
from memgit.report.outline import as_json
from memgit.report.review import render
from tests.stores import CLAUDE

WORD = r"zq[a-z]{6}"
SHAPES = (
    "- {} {} {}",
    "- {} {}\n  - {} {}\n    - {}",
    "{} {} {}\n{} {}.",
    "## {} {}",
    "### {}\n\n#### {}\n\n1. {} {}",
    "| {} | {} |\n|---|---|\n| {} | {} |",
    "```sh\n{} {}\n{}\n```",
    "> {} {}",
    "<!-- {} {} -->",
    '[{}]: / "{}"',
    "*Last updated: 2026-03-01 {}*",
    "- " + "the tide turns and " * 60 + "{} " + "the gauge reads on " * 60 + "{}",
)


class Author:
    """Every word that it writes is new, so that no other line can stand in for it."""

    def __init__(self, seed):
        self.random = random.Random(seed)

    def word(self):
        return "zq" + "".join(self.random.choices("bcdfghjklmnpqrtvwxz", k=6))

    def fill(self, shape):
        return re.sub(r"\{\}", lambda _: self.word(), shape)

    def body(self):
        return "".join(self.fill(shape) + "\n\n" for shape in self.random.sample(SHAPES, 5))

    def note(self, name):
        fields = self.fill("description: {} {}\ntype: project\nowner: {}\nupdated: {}")
        return f"---\nname: {name}\n{fields}\n---\n\n{self.body()}"

    def row(self, name, note):
        hook = self.random.choice([re.search("description: (.*)", note)[1], self.fill("{} {}")])
        return f"- [{name}]({name}.md) — {hook}\n"

    def edited(self, text):
        def change(word):
            others = [self.word(), f"{word[0]} {self.word()}"]
            return self.random.choice(others) if self.random.random() < 0.15 else word[0]

        blocks = re.sub(WORD, change, text).split("\n\n")
        kept = [blocks[0], *(block for block in blocks[1:] if self.random.random() > 0.15)]
        return "\n\n".join([*kept, self.fill(self.random.choice(SHAPES))]) + "\n"


@pytest.mark.parametrize("seed", range(4))
def test_every_changed_word_is_in_the_comment_on_a_rewrite(repo, seed):
    author = Author(seed)
    rules = [author.fill("- " + "{} " * 14).strip() for _ in range(4)]
    before = {"CLAUDE.md": "\n\n".join(author.body() + rule for rule in rules) + "\n"}
    recast = (author.fill("## {}\n\n") + rule[:80] + author.fill(" {}\n\n") for rule in rules)
    new = "".join(text + author.body() + author.body() for text in recast)
    after = {"CLAUDE.md": new + author.fill("- {} {} {} {} {} {} {} {} {} {}\n" * 30)}
    repo.commit(before)
    repo.commit(after)
    page = markdown.render(Memory(repo.root).review("HEAD~1"))
    assert "<b>New text</b>" in page
    assert (words(before) ^ words(after)) - set(re.findall(WORD, page)) == set()


def words(files):
    return set(re.findall(WORD, "".join(filter(None, files.values()))))


@pytest.mark.parametrize("seed", [*range(12), 44, 65])
def test_every_changed_word_is_in_the_review(repo, seed):
    author, index = Author(seed), f"{CLAUDE}/MEMORY.md"
    notes = {name: author.note(name) for name in ("kept", "dropped", "renamed", "fresh")}
    rows = {name: author.row(name, note) for name, note in notes.items()}
    fresh, fresh_row = notes.pop("fresh"), rows.pop("fresh")
    before = {f"{CLAUDE}/{name}.md": note for name, note in notes.items()}
    before |= {index: "".join(rows.values()) + "\n" + author.body(), "CLAUDE.md": author.body()}
    after = {path: author.edited(text) for path, text in before.items()}
    after[index] = fresh_row + re.sub(r"- \[dropped.*\n", "", after[index])
    after[f"{CLAUDE}/new-name.md"] = after[f"{CLAUDE}/renamed.md"]
    after |= {f"{CLAUDE}/{name}.md": None for name in ("dropped", "renamed")}
    after[f"{CLAUDE}/fresh.md"] = fresh
    repo.commit(before)
    repo.commit(after)

    review = Memory(repo.root).review("HEAD~1")
    changed = words(before) ^ words(after)
    assert len(changed) > 20
    outputs = {
        "text": render(review),
        "markdown": markdown.render(review),
        "json": json.dumps(as_json(review)).replace("\\n", " "),
        "github": github.render(review),
    }
    for name, output in outputs.items():
        assert changed - set(re.findall(WORD, output)) == set(), name
