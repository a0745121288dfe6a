"""Seeded stores of any size, with a vocabulary that is distributed like a real one."""

import random
from datetime import date, timedelta
from itertools import accumulate
from pathlib import Path

_COMMON = """build test release branch cache deploy config token index queue worker schema migration
    request timeout retry review script runner image package version server client hook lock log
    error flag table query service cluster backup metric alert job pipeline module endpoint"""
_VERBS = """needs blocks reads writes skips restarts rebuilds rejects validates retries publishes
    ignores locks drains rotates caches signs mirrors throttles"""
_FRAMES = (
    "The {n} {n} {v} the {n} when the {n} {n} is missing from `{n}/{n}.py`.",
    "Always check the {n} {n} before the {n} {v} a {n}, because the {n} {v} it.",
    "{N} {n} {v} every {n} {n} after {d} seconds, which broke the {n} in PR #{d}.",
    "We moved the {n} {n} to the {n} since the old {n} {v} the {n} {n}.",
    "Run `{n} --{n}` first; otherwise the {n} {v} a stale {n} {n}.",
    "Never let the {n} {n} touch the {n}: it {v} the {n} without a {n}.",
)
NOTE_BYTES = 1500
TODAY = date(2026, 3, 20)
CLAUDE_NOTES, VAULT_NOTES = ".claude/memory", "05-agent/memory"


class Writer:
    """Nouns follow Zipf's law over 20,000 words, as those of technical notes do."""

    def __init__(self, seed=1):
        self.random = random.Random(seed)
        syllables = [
            c + v + e for c in "bdfgklmnprstv" for v in "aeiou" for e in ("", "n", "r", "l")
        ]
        coined = (
            "".join(self.random.choices(syllables, k=self.random.choice((2, 3))))
            for _ in range(20_000)
        )
        self._nouns = [*_COMMON.split(), *coined]
        self._weights = list(accumulate(1 / (rank + 3) for rank in range(len(self._nouns))))
        self._verbs = _VERBS.split()

    def noun(self):
        return self.random.choices(self._nouns, cum_weights=self._weights)[0]

    def sentence(self):
        fillers = {
            "n": self.noun,
            "N": lambda: self.noun().capitalize(),
            "v": lambda: self.random.choice(self._verbs),
            "d": lambda: str(self.random.randint(2, 900)),
        }
        first, *rest = self.random.choice(_FRAMES).split("{")
        return first + "".join(fillers[piece[0]]() + piece[2:] for piece in rest)

    def note(self, name, related):
        """A Claude Code note, and its description."""
        kind = self.random.choice(("project", "feedback", "reference"))
        description = " ".join(self.noun() for _ in range(7)).capitalize()
        head = f"---\nname: {name}\ndescription: {description}\ntype: {kind}\n---\n\n"
        return description, self._with_body(head, related)

    def vault_note(self, name, related):
        """A OneBrain note, and its row in the index."""
        kind = self.random.choice(("behavioral", "context", "dev", "project", "reference"))
        topics = ", ".join(dict.fromkeys(self.noun() for _ in range(3)))
        title = " ".join(self.noun() for _ in range(7)).capitalize()
        day = TODAY - timedelta(self.random.randrange(25))
        head = (
            f"---\ntags: [agent-memory]\ntype: {kind}\nsource: /learn\nstatus: active\nconf: high\n"
            f"verified: {day}\nupdated: {day}\ncreated: {day}\ntopics: [{topics}]\n---\n\n"
            f"# {title}\n\n"
        )
        row = f"| [[memory/{name}]] | {topics} | {kind} | active | {title} |\n"
        return row, self._with_body(head, related)

    def _with_body(self, text, related):
        text += f"{self.sentence()} {self.sentence()} {self.sentence()}\n\n"
        text += f"**Why:** {self.sentence()} {self.sentence()} See [[{related}]].\n\n"
        text += "**How to apply:**\n\n"
        while len(text) < NOTE_BYTES - 80:
            text += f"- {self.sentence()} {self.sentence()}\n"
        return text

    def names(self, count):
        return [f"{self.noun()}-{self.noun()}-{number}" for number in range(count)]

    def bullets(self, count):
        return "".join(f"- {self.sentence()}\n" for _ in range(count))


def write_notes(root: Path, count: int, seed=1):
    """A Claude Code store with one index row for each note."""
    writer, folder = Writer(seed), root / CLAUDE_NOTES
    folder.mkdir(parents=True)
    names, rows = writer.names(count), []
    for name in names:
        description, text = writer.note(name, writer.random.choice(names))
        (folder / f"{name}.md").write_text(text)
        rows.append(f"- [{name.replace('-', ' ').capitalize()}]({name}.md) — {description}\n")
    (folder / "MEMORY.md").write_text("".join(rows))


def write_vault(root: Path, count: int, sessions=10, seed=1):
    """A OneBrain vault with one index row for each note, and sessions that wait for promotion."""
    writer, folder = Writer(seed), root / VAULT_NOTES
    folder.mkdir(parents=True)
    names, rows = writer.names(count), []
    for name in names:
        row, text = writer.vault_note(name, writer.random.choice(names))
        (folder / f"{name}.md").write_text(text)
        rows.append(row)
    (root / "onebrain.yml").write_text("folders:\n  agent: 05-agent\n  logs: 07-logs\n")
    (root / "05-agent/MEMORY.md").write_text(
        f"# Memory\n\n## Critical Behaviors\n\n{writer.bullets(8)}"
    )
    (root / "05-agent/MEMORY-INDEX.md").write_text(
        f"---\ntags: [agent-index]\nupdated: {TODAY}\ntotal_active: {count}\n"
        "total_needs_review: 0\n---\n\n# Memory Index\n\n"
        f"| File | Topics | Type | Status | Description |\n|---|---|---|---|---|\n{''.join(rows)}"
    )
    for day in (TODAY - timedelta(age) for age in range(1, sessions + 1)):
        log = root / f"07-logs/session/{day:%Y/%m}/{day}-session-01.md"
        log.parent.mkdir(parents=True, exist_ok=True)
        headings = ("What We Worked On", "Key Decisions", "Insights & Learnings")
        log.write_text(
            f"---\ntags: [session-log]\ndate: {day}\n---\n\n# Session Summary\n"
            + "".join(f"\n## {heading}\n\n{writer.bullets(4)}" for heading in headings)
        )


def write_logs(root: Path, days: int, seed=1):
    """An Aeon store whose daily logs, of about 5 KB, end yesterday."""
    writer, folder = Writer(seed), root / "memory/logs"
    folder.mkdir(parents=True)
    lessons = writer.bullets(12)
    (root / "memory/MEMORY.md").write_text(
        f"# Long-term Memory\n*Last consolidated: {TODAY - timedelta(2)}*\n\n"
        f"## About This Repo\n- {writer.sentence()}\n\n## Lessons Learned\n{lessons}"
    )
    for age in range(1, days + 1):
        day = TODAY - timedelta(age)
        runs = (
            f"\n## {skill}\n{writer.bullets(10)}- RUN_OK\n"
            for skill in ("heartbeat", "digest", "triage", "report", "monitor", "article")
        )
        (folder / f"{day}.md").write_text(f"# {day}\n{''.join(runs)}")
