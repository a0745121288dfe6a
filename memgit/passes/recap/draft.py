"""A recap before it has a place in any store. A proposal keeps it, and so needs no history."""

from dataclasses import asdict, dataclass, field
from typing import Any

REQUEST = "Request"
INVESTIGATED = "Investigated"
REALITY_CHECK = "Reality check"
LEARNED = "Learned"
COMPLETED = "Completed"
NEXT_STEPS = "Next steps"
REFERENCES = "References"

OBSERVED = FAILING_TESTS, UNTESTED_CODE = "The last test run failed:", "Code changed with no test:"
# Opens a Learned item that nobody labelled as a lesson.
CORRECTION = "Correction: "


@dataclass(frozen=True)
class Draft:
    """`sections` holds finished markdown lines; the other fields are plain, cleaned text."""

    title: str
    description: str
    sections: dict[str, list[str]]
    themes: list[str] = field(default_factory=list)
    branch: str = ""
    source: str = ""
    shipped: bool = False

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Draft":
        return cls(**{key: data[key] for key in cls.__dataclass_fields__ if key in data})
