"""Lived-in GAAI stores, in each of the shapes that projects give them."""

from dataclasses import dataclass

from benchmarks.accuracy.labelled import categories

TITLES = [
    "Queue offline loans in a journal",
    "Poll the catalogue every two minutes",
    "Render screens from plain templates",
    "Take fines at the desk",
    "Print receipts in both languages",
    "Ship one disk image to every branch",
    "Rotate kiosk logs weekly",
    "Lock the kiosk outside opening hours",
]
REASONS = [
    "Volunteers pulled the plug twenty times and three database files came back damaged.",
    "The vendor's server throttles a branch that talks too fast, and locked us out twice.",
    "Of two prototypes, the people who maintain the screens found one far easier to read.",
    "Card readers, refunds and fees outweighed the few borrowers who asked to pay on the spot.",
    "The council's language standard covers anything handed to the public, paper included.",
    "Three machines had drifted apart within a month, each with its own printer driver.",
    "A full memory card stopped the harbour branch for a morning before anyone saw why.",
    "Cleaners found the screen awake at night with the last borrower's account showing.",
]


def front(**fields):
    return "---\n" + "".join(f"{key}: {value}\n" for key, value in fields.items()) + "---\n\n"


def sessions(name="library-kiosk"):
    notes = categories("tuning")[name]["notes"]
    return {f"sessions/{file}": text for file, text in notes.items()}


@dataclass(frozen=True)
class Shape:
    root: str
    ids: str  # plain, padded or dated; dated decisions live only in the log
    columns: tuple[str, ...]
    count: str  # how the decisions' file count is written, if it is
    next_id: str  # body, frontmatter or index
    crlf: bool = False
    stamp: str = "2026-02-20"

    def id(self, number):
        spelt = {"plain": number, "padded": f"{number:03}", "dated": f"2026-02-03-{number:02}"}
        return f"DEC-{spelt[self.ids]}"

    def record(self, number, marker="", supersedes="null"):
        """A decision's own file, or its entry in the log."""
        name, title = self.id(number), TITLES[number - 1]
        marker = f"{marker}\n\n" if marker else ""
        context = REASONS[number - 1]
        if self.ids == "dated":
            replaces = f"**Supersedes:** {supersedes}\n" if supersedes != "null" else ""
            body = f"**Context:** {context}\n**Decision:** {title}.\n{replaces}"
            return f"### {name} — {title}\n\n{marker}{body}\n---\n\n"
        fields = front(
            id=name,
            domain="kiosk",
            level="operational",
            title=f'"{title}"',
            status="active",
            created_by="discovery",
            created_at="2026-02-03",
            last_updated_at="2026-02-03",
            supersedes=supersedes,
            superseded_by="null",
            related_to="[]",
        )
        body = f"## Context\n\n{context}\n\n## Decision\n\n{title}.\n"
        return f"{fields}# {name} — {title}\n\n{marker}{body}"

    def _registry(self, numbers):
        rows = [self.columns, ["---"] * len(self.columns)]
        for number in numbers:
            cells = {"Domain": "kiosk", "Level": "operational", "Status": "active"}
            rest = (cells.get(column, TITLES[number - 1]) for column in self.columns[1:])
            rows.append([self.id(number), *rest])
        return "".join(f"| {' | '.join(row)} |\n" for row in rows)

    def _log(self, numbers, records):
        fields = {"type": "memory", "category": "decisions", "id": "DECISIONS-LOG"}
        fields |= {"created_at": "YYYY-MM-DD", "updated_at": "YYYY-MM-DD"}
        if self.next_id == "frontmatter":
            fields["next_available_id"] = self.id(len(numbers) + 1)
        text = front(**fields) + "# Decision Log\n\n> Newest first. Add, never rewrite.\n\n"
        if self.next_id == "body":
            text += f"Next available ID: {len(numbers) + 1}\n\n"
        if self.ids != "dated":
            return text + self._registry(numbers)
        entries = [records[number] for number in reversed(numbers)]
        sample = "### DEC-YYYY-MM-DD-NN — [Title]\n\n> RETRACTED\n\n**Context:** Why.\n\n---\n\n"
        entries.insert(2, sample)
        return text + "".join(entries) + "<!-- New decisions go above this line -->\n"

    def _index(self, numbers, names):
        text = front(type="memory_index", id="MEMORY-INDEX", updated_at=self.stamp)
        text += "# Memory Map\n\n"
        if self.count:
            count = self.count.format(records=len(numbers), files=len(numbers) + 1)
            notes = sum(name.startswith("sessions/") for name in names)
            text += "## Shared Categories\n\n| Category | Path | File count |\n|---|---|---|\n"
            counts = {"project": 1, "decisions": count, "patterns": 1, "sessions": notes}
            for name, files in {**counts, "summaries": 0, "archive": 0}.items():
                text += f"| {name} | `{name}/` | {files} |\n"
            text += "\n"
        text += "## Active Files\n\n| File | Category | ID | Last updated |\n|---|---|---|---|\n"
        text += "| `project/context.md` | project | PROJECT-001 | — |\n"
        text += "| `patterns/conventions.md` | patterns | PATTERNS-001 | 2026-02-11 |\n"
        text += "| `decisions/_log.md` | decisions | DECISIONS-LOG | 2026-02-20 |\n"
        if self.ids == "plain":
            for name in map(self.id, numbers):
                text += f"| `decisions/{name}.md` | decisions | {name} | 2026-02-03 |\n"
        # A registry often trails the log.
        listed = numbers[:-2] if self.ids == "dated" else numbers
        text += f"\n## Decision Registry\n\n{self._registry(listed)}\n"
        if self.next_id == "index":
            text += f"Next ID: {self.id(len(numbers) + 1)}\n\n"
        return text + "## Summaries\n\n_(none yet)_\n"

    def files(self, decisions=4, *, records=None, extra=None):
        """The store's files, by their path from the repository root."""
        numbers = list(range(1, decisions + 1))
        records = {number: self.record(number) for number in numbers} | (records or {})
        files = {
            "project/context.md": front(type="memory", category="project", id="PROJECT-001")
            + "# Project Memory\n\n## Overview\n\n"
            "**Purpose:** Self-service loans for three branch libraries.\n"
            "\n## Known Constraints\n\n"
            "- Borrowing history never stays on a kiosk.\n- [Another constraint]\n",
            "patterns/conventions.md": front(type="memory", category="patterns", id="PATTERNS-001")
            + "# Patterns\n\n## Code\n\n- Wrap every catalogue call in a timeout.\n"
            "- Keep translated strings in one file for each language.\n\n"
            "## Tests\n\n- Replay recorded barcode scans in the tests.\n",
            "_template.md": "# [Title]\n\n> OBSOLETE — a sample marker\n",
            "decisions/_log.md": self._log(numbers, records),
        }
        if self.ids != "dated":
            files |= {f"decisions/{self.id(number)}.md": text for number, text in records.items()}
        files |= extra or {}
        files.setdefault("index.md", self._index(numbers, files))
        # Even in a CRLF store, some files were saved by another editor.
        files["project/context.md"] = files["project/context.md"].encode()
        return {f"{self.root}/{name}": self.encoded(text) for name, text in files.items()}

    def encoded(self, text):
        if isinstance(text, bytes):
            return text
        return text.replace("\n", "\r\n" if self.crlf else "\n").encode()


V2, V1 = ".gaai/project/contexts/memory", ".gaai/contexts/memory"
SHAPES = {
    "plain": Shape(V2, "plain", ("DEC ID", "Domain", "Level", "Description"), "{records}", "body"),
    "padded": Shape(
        V2,
        "padded",
        ("Decision ID", "Domain", "Level", "Title", "Status"),
        "{files} (log + {records} ADRs)",
        "frontmatter",
        crlf=True,
        stamp="2026-02-20 (two rows added by index sync)",
    ),
    "dated": Shape(V1, "dated", ("ID", "Domain", "Title"), "", "index", stamp="YYYY-MM-DD"),
}
PLAIN = SHAPES["plain"]
