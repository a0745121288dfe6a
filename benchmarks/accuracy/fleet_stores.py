"""The stores that the fleet works on, and the edits that an agent makes to them by hand."""

import re
from pathlib import Path

ENTRY = re.compile(r"\b([nlr]\d+x\d+) is set to (\d+)")
"""Every entry carries an id (a note, a log line or a table row) and a value."""

SUBJECTS = ("retry limit", "pool size", "cache lifetime", "batch size", "timeout", "page length")


def sentence(name: str, value: int) -> str:
    return f"The {SUBJECTS[sum(name.encode()) % len(SUBJECTS)]} of {name} is set to {value}"


def append(path: Path, text: str, opening: str = "") -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text((path.read_text() if path.exists() else opening) + text)


def substitute(path: Path, pattern: str, text: str) -> None:
    path.write_text(re.sub(pattern, text, path.read_text(), flags=re.MULTILINE))


class Store:
    layout: str
    index_path: str
    opening: str

    def __init__(self, root: Path) -> None:
        self.root, self.index = root, root / self.index_path

    def create(self) -> None:
        append(self.index, self.opening)

    def add(self, name: str, day: str) -> None:
        raise NotImplementedError

    def change(self, name: str, value: int) -> None:
        substitute(self.index, rf"\b{name} is set to \d+", f"{name} is set to {value}")

    def remove(self, name: str) -> None:
        substitute(self.index, rf"^.*\b{name} is set to .*\n", "")

    def record(self, serial: str, day: str) -> list[str]:
        """What every run does besides: stamps, counters, logs. Returns the entries that it adds."""
        raise NotImplementedError

    def counter_is_right(self) -> bool:
        return True

    def listings(self) -> list[Path]:
        """The files in which each entry should stand exactly once."""
        return [self.index]


class NoteStore(Store):
    """One file for each memory, and an index with a counter."""

    notes_path: str
    counter: str

    def note(self, name: str) -> Path:
        return self.root / self.notes_path / f"{name}.md"

    def remove(self, name: str) -> None:
        super().remove(name)
        self.note(name).unlink()

    def count(self) -> int:
        return len(list((self.root / self.notes_path).glob("n*.md")))

    def record(self, serial: str, day: str) -> list[str]:
        substitute(self.index, rf"{self.counter}\d+", f"{self.counter}{self.count()}")
        return []

    def counter_is_right(self) -> bool:
        return re.findall(rf"{self.counter}(\d+)", self.index.read_text()) == [str(self.count())]


class OneBrain(NoteStore):
    layout, index_path = "onebrain", "05-agent/MEMORY-INDEX.md"
    notes_path, counter = "05-agent/memory", "total_active: "
    opening = (
        "---\ntags: [agent-index]\nupdated: 2026-03-01\ntotal_active: 0\ntotal_needs_review: 0\n"
        "---\n\n# Memory Index\n\n| File | Topics | Type | Status | Description |\n"
        "|---|---|---|---|---|\n"
    )

    def add(self, name: str, day: str) -> None:
        append(self.index, f"| [[memory/{name}]] | ops | dev | active | {sentence(name, 1)} |\n")
        append(
            self.note(name),
            "---\ntags: [agent-memory]\ntype: dev\nsource: /learn\nstatus: active\nconf: medium\n"
            f"verified: {day}\nupdated: {day}\ncreated: {day}\ntopics: [ops]\n---\n\n"
            f"About {name}.\n",
        )

    def record(self, serial: str, day: str) -> list[str]:
        super().record(serial, day)
        substitute(self.index, r"^updated: .*", f"updated: {day}")
        append(
            self.root / f"07-logs/log/2026/03/{day}-learn.md",
            f"\n## Run 10:00\n\n- {sentence(f'l{serial}', 1)}\n",
            f"---\ntags: [audit-log, learn]\nskill: /learn\ndate: {day}\n---\n\n# Learn {day}\n",
        )
        return [f"l{serial}"]

    def listings(self) -> list[Path]:
        return [self.index, *self.root.glob("07-logs/**/*.md")]


class Claude(NoteStore):
    layout, index_path = "claude", ".claude/memory/MEMORY.md"
    notes_path, counter = ".claude/memory", "memories="
    opening = (
        "<!-- BUDGET: memories=0 always-on=0 always-bytes=0 last-audit=2026-03-01 -->\n# Memory\n\n"
    )

    def add(self, name: str, day: str) -> None:
        append(self.index, f"- [{name}]({name}.md) — {sentence(name, 1)}\n")
        append(
            self.note(name),
            f"---\nname: {name}\ndescription: About {name}\ntype: project\n---\n\nAbout {name}.\n",
        )


class Aeon(Store):
    layout, index_path = "aeon", "memory/MEMORY.md"
    table = "| Skill | Date | Notes |\n|---|---|---|\n"
    opening = (
        "# Long-term Memory\n*Last consolidated: never*\n\n"
        f"## Skills Built\n{table}\n## Lessons Learned\n"
    )

    def create(self) -> None:
        super().create()
        append(self.root / "memory/logs/2026-02-28.md", "# 2026-02-28\n")

    def add(self, name: str, day: str) -> None:
        append(self.index, f"- {sentence(name, 1)}\n")

    def record(self, serial: str, day: str) -> list[str]:
        substitute(self.index, r"consolidated: [^*]+", f"consolidated: {day}")
        row = f"| skill | {day} | {sentence(f'r{serial}', 1)} |\n"
        substitute(self.index, r"^\n## Lessons", f"{row}\n## Lessons")
        rows = re.findall(r"^\| skill .*\n", self.index.read_text(), flags=re.MULTILINE)
        if len(rows) > 15:
            oldest = "".join(rows[:-10])
            self.index.write_text(self.index.read_text().replace(oldest, ""))
            history = self.root / "memory/topics/skills-history.md"
            append(history, oldest, f"# Skills history\n\n{self.table}")
        append(
            self.root / f"memory/logs/{day}.md",
            f"\n### heartbeat\n- HEARTBEAT_OK\n- {sentence(f'l{serial}', 1)}\n",
            f"# {day}\n",
        )
        return [f"r{serial}", f"l{serial}"]

    def listings(self) -> list[Path]:
        return list(self.root.glob("memory/**/*.md"))


STORES = {store.layout: store for store in (OneBrain, Aeon, Claude)}
