"""Random stores whose every entry is known to be marked or not, under every pass."""

import pkgutil
import random

import pytest

from memgit import passes
from memgit.engine.job import Job
from memgit.engine.pipeline import run_pass
from memgit.engine.workspace import Workspace
from memgit.planning.questions import Answers
from tests.refresh.stores import REASONS, SHAPES, front, sessions

# These write only what they are given.
GIVEN_INPUT = {"apply", "mend", "recap", "restore"}
PASSES = sorted(
    {"summarize", *(it.name for it in pkgutil.iter_modules(passes.__path__))} - GIVEN_INPUT
)
FOLDERS = ["patterns", "project", "ops", "contacts", "domains/print", "anything-else"]
MARKERS = ["> RETRACTED", "> OBSOLETE — the vendor left", "> **SUPERSEDED by {id}**"]
DECOYS = [
    "",
    "```\n{marker}\n```\n\n",
    "~~~md\n## Sample\n\n{marker}\n~~~\n\n",
    "<!--\n{marker}\n-->\n\n",
    "Write `{marker}` to retire one.\n\n",
    "> Retracted notices are filed by the desk.\n\n",
]
ENTRIES = ["- {} (done, 2019-01-04)\n", "{}\n", "| Date | Note |\n|---|---|\n| 2019-01-04 | {} |\n"]


class Generated:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.shape = self.random.choice(list(SHAPES.values()))
        self.unmarked, self.marked = [], []

    def marker(self):
        return self.random.choice(MARKERS).format(id=self.shape.id(1))

    def section(self, level, within_marked=False):
        number = len(self.marked) + len(self.unmarked)
        is_marked = self.random.random() < 0.25
        fact = f"Fact{number}x: {self.random.choice(REASONS) * self.random.choice([1, 8])}"
        (self.marked if is_marked or within_marked else self.unmarked).append(fact)
        lead = "{marker}\n\n" if is_marked else self.random.choice(DECOYS)
        text = f"{'#' * level} Topic {number}\n\n{lead.format(marker=self.marker())}"
        text += self.random.choice(ENTRIES).format(fact) + "\n"
        for _ in range(self.random.choice([0, 0, 2]) if level < 4 else 0):
            text += self.section(level + 1, is_marked or within_marked)
        return text

    def files(self):
        extra = sessions(self.random.choice(["library-kiosk", "seed-orders", "greenhouse-zh-ja"]))
        for number in range(self.random.randint(1, 9)):
            body = "".join(self.section(2) for _ in range(self.random.randint(1, 4)))
            opening = front(type="memory", updated_at="2019-01-04", verified="2019-01-04")
            extra[f"{self.random.choice(FOLDERS)}/note{number}.md"] = f"{opening}# Note\n\n{body}"
        count, records = self.random.randint(2, 8), {}
        for number in range(1, count + 1):
            is_marked = number > 1 and self.random.random() < 0.3
            records[number] = self.shape.record(number, self.marker() if is_marked else "")
            (self.marked if is_marked else self.unmarked).append(f"Case{number}x")
            records[number] = records[number].replace(REASONS[number - 1], f"Case{number}x")
        files = self.shape.files(count, records=records, extra=extra)
        rows = "".join(f"- `{name}`\n" for name in extra if "/note" in name)
        files[f"{self.shape.root}/index.md"] += self.shape.encoded(f"\n## More\n\n{rows}")
        return files | {".memgit.yml": "summarize:\n  tokens: 500\n"}


def durable_text(root):
    paths = (path for path in root.glob("*/**/*.md"))
    elsewhere = ("archive", "sessions", "summaries")
    return "\n".join(
        path.read_text(encoding="utf-8")
        for path in paths
        if path.relative_to(root).parts[0] not in elsewhere
    )


@pytest.mark.parametrize("seed", range(15))
def test_no_pass_takes_an_unmarked_durable_entry_out_of_live_memory(repo, seed):
    store = Generated(seed)
    repo.commit(store.files(), env={"GIT_AUTHOR_DATE": "2019-01-04T12:00:00Z"})
    root = repo.root / store.shape.root

    def run(name):
        workspace = Workspace.open(repo.root)
        return run_pass(Job(workspace, name), "stage", Answers(yes=True))

    for name in store.random.sample(PASSES, len(PASSES)):
        run(name)
        live = durable_text(root)
        assert [fact for fact in store.unmarked if fact not in live] == [], name

    archived = "".join(path.read_text(encoding="utf-8") for path in root.glob("archive/*"))
    assert [fact for fact in store.marked if fact in live or fact not in archived] == []
    assert run("refresh").changes == []
