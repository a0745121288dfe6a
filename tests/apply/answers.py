"""Scripted answers, and the stores that they edit."""

import json

from tests.repos import TODAY

MEMORY = "memory/MEMORY.md"
LOG = "memory/logs/2026-03-19.md"
TODAYS_LOG = f"memory/logs/{TODAY}.md"
HARBOUR = {
    MEMORY: "# Long-term Memory\n*Last consolidated: 2026-03-17*\n\n"
    "## About This Repo\n- Tide tables for 12 harbours, served from Oban\n  on port 8080.\n\n"
    "## Recent Articles\n| Date | Title | Topic |\n|---|---|---|\n"
    "| 2026-03-10 | Neap tides | Tides |\n| 2026-03-20 | Storm surges | Weather |\n\n"
    "## Lessons Learned\n- Tag a release before announcing it.\n"
    "- Cache the gauge feed overnight.\n\n"
    "## Next Priorities\n- Repaint the tide board\n",
    LOG: "# 2026-03-19\n\n## Gauges\n- The gauge feed returned 429 after 60 requests a minute.\n"
    "- Tide tables now cover 14 harbours.\n\n"
    "## Article\n- Published Spring tides, about the moon.\n"
    "\n## Chores\n- Lesson: Oil the winch before the frost.\n",
}


def cite(quote, source=LOG):
    return [{"source": source, "quote": quote}]


THROTTLE = {
    "op": "add",
    "path": MEMORY,
    "section": "Lessons Learned",
    "text": "The gauge feed returns HTTP 429 after 60 requests a minute.",
    "cite": cite("The gauge feed returned 429 after 60 requests a minute."),
}


def apply(repo, *edits, flags=(), code=0, **more):
    answer = json.dumps({**more, "edits": edits})
    return repo.json("apply", "-", *flags, stdin=answer, code=code)


def refusal(repo, *edits, **more):
    """The one reason. Nothing may have been written."""
    before = repo.status()
    (refused,) = apply(repo, *edits, code=1, **more)["refused"]
    assert repo.status() == before
    return refused["reason"]
