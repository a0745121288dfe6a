"""What the archives hold, for people and as JSON."""

from __future__ import annotations

import re
from typing import Any

from memgit.engine.outcome import Outcome
from memgit.queries.originals import Archived, Originals
from memgit.report.json import outcome_json
from memgit.report.safe import excerpt


def as_text(found: Originals) -> str:
    return "\n".join(map(_line, found.originals)) or "No archive holds an original."


def _line(one: Archived) -> str:
    original = one.record.original
    place = f"{original.path}:{original.line}" if original.line else original.path
    home = one.store.name(one.archive) + (f":{one.record.line}" if original.line else "")
    return excerpt(f"{place} in {home} {one.record.fault or _opening(one)}", 500)


def _opening(one: Archived) -> str:
    """Bare words, since the whole line may be pasted into a shell."""
    text = re.sub(r"\b'\b", "’", _text(one))
    return "— " + " ".join(re.findall(r"\w[\w’.,:/%=+-]*", text)) if text else ""


def _text(one: Archived) -> str:
    """How an entry starts. A whole file is known by its name."""
    original = one.record.original
    return excerpt(original.data.decode(errors="replace"), 70) if original.line else ""


def as_json(found: Originals) -> dict[str, Any]:
    rows = [
        {
            "path": one.path,
            "line": one.record.original.line or None,
            "archive": one.archive,
            "fault": one.record.fault or None,
            "text": _text(one) or None,
        }
        for one in found.originals
    ]
    return outcome_json(Outcome(found.stores)) | {"originals": rows}
