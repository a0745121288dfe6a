"""One hook event, as Claude Code sends it."""

from __future__ import annotations

import json
import os

from memgit.errors import MemgitError

START, READ, WRITE, STOP = "start", "read", "write", "stop"
_EVENTS = {"SessionStart": START, "Stop": STOP}
_TOOLS = {"Read": READ, "Write": WRITE, "Edit": WRITE, "MultiEdit": WRITE}


class Event:
    def __init__(self, data: str | bytes, folder: str) -> None:
        """`folder` stands in for a `cwd` that the event lacks."""
        try:
            fields = json.loads(data)
        except (ValueError, RecursionError):
            fields = None
        self.name = _text(fields, "hook_event_name")
        if not self.name:
            raise MemgitError("stdin holds no hook event. Claude Code sends one, as JSON.")
        self.session = _text(fields, "session_id")
        self.subagent = _text(fields, "agent_id")
        self.cwd = os.path.realpath(os.path.join(folder, _text(fields, "cwd")))
        named = _text(fields.get("tool_input"), "file_path")
        self.file = os.path.realpath(os.path.join(self.cwd, named))
        self.kind = None if fields.get("stop_hook_active") else _EVENTS.get(self.name)
        """None for an event that memgit has no answer to."""
        if self.name == "PostToolUse" and named:
            self.kind = _TOOLS.get(_text(fields, "tool_name"))
        response = fields.get("tool_response")
        self.is_new_file = _text(response, "type") == "create"
        self.original = _text(response, "originalFile")
        """What a written file held before, where Claude Code says."""


def _text(fields: object, key: str) -> str:
    value = fields.get(key) if isinstance(fields, dict) else None
    return value if isinstance(value, str) else ""
