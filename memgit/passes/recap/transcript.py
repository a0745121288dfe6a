"""Reduce a Claude Code transcript to what a recap needs, one record at a time.

The format is JSON Lines and has no published schema, so every record, block and field that is
not of the expected shape is passed over.
"""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from memgit.passes.recap.conversation import correction, is_request, lessons_in, runs_tests
from memgit.passes.recap.inert_text import harmless
from memgit.passes.recap.remarks import Remark

_KEPT = 200
_MESSAGE_LIMIT = 8_000
_TITLE_FIELDS = {"custom-title": "customTitle", "ai-title": "aiTitle", "summary": "summary"}
_MOST_TURNS, _LONGEST_TURN = 1000, 20_000
_NOT_SAID = ("type", "id", "tool_use_id", "signature", "source", "thinking")
_EDITORS = ("Edit", "MultiEdit", "Write", "NotebookEdit")
# Claude Code files its own notices, and the output of slash commands, as user messages.
_NOTICE = re.compile(
    r"\s*(?:<(?:local-command|command|bash|task|ide|teammate|user-prompt)[-_]"
    r"|\[Request interrupted|Caveat: The messages below|This session is being continued)"
)
_COMMAND_ARGUMENTS = re.compile(r"<command-args>([^<]*)</command-args>")
_DECLINED = re.compile(r"The user doesn't want to .*?the user said:\s*(.*)", re.S)
# What Claude Code itself puts after the user's words, or in their place.
_STOCK_TEXT = re.compile(r"(?:\n\s*\nNote: The user|\AThe user wants to clarify).*", re.S)
_REMINDER = re.compile(r"<system-reminder>.*?(?:</system-reminder>|\Z)", re.S)


@dataclass
class Session:
    records: int = 0
    branch: str = ""
    request: str = ""
    failing_tests: str = ""
    titles: dict[str, str] = field(default_factory=dict)
    said: list[Remark] = field(default_factory=list)
    corrections: list[str] = field(default_factory=list)
    read: list[str] = field(default_factory=list)
    edited: list[str] = field(default_factory=list)
    fetched: list[str] = field(default_factory=list)
    tasks: dict[str, tuple[str, str]] = field(default_factory=dict)
    turns: list[tuple[str, str]] = field(default_factory=list)
    """`user` or `agent`, and what they said: the first turn and the latest ones."""

    @property
    def title(self) -> str:
        return next((self.titles[kind] for kind in _TITLE_FIELDS if self.titles.get(kind)), "")

    @property
    def remarks(self) -> list[Remark]:
        listed = [
            Remark("done" if status == "completed" else "next", subject)
            for subject, status in self.tasks.values()
            if subject and status != "deleted"
        ]
        return [*self.said, *listed]


def read_transcript(lines: Iterable[bytes]) -> Session:
    reader = _Reader()
    for line in lines:
        try:
            record = json.loads(line)
        except (ValueError, RecursionError):
            continue  # A live session's last line is often half written.
        if isinstance(record, dict):
            reader.take(record)
    return reader.finished()


def quotable(lines: Iterable[bytes]) -> list[str]:
    """Each message, tool call and result as plain text, for a writer to quote."""
    texts = []
    for line in lines:
        try:
            record = json.loads(line)
            attachment = _field(record, "attachment")
            content = _field(_field(record, "message"), "content")
            strings = _strings(_field(attachment, "prompt") if _is_typed(attachment) else content)
            texts.append("\n".join(strings))
        except (ValueError, RecursionError):
            continue
    return list(filter(None, texts))


def _strings(value: object) -> list[str]:
    if isinstance(value, dict):
        value = [item for key, item in value.items() if key not in _NOT_SAID]
    if isinstance(value, list):
        return [text for item in value for text in _strings(item)]
    return [value] if isinstance(value, str) else []


class _Reader:
    def __init__(self) -> None:
        self.session = Session()
        self._folder = ""
        self._calls: dict[str, tuple[str, dict[str, str]]] = {}
        self._summaries: dict[str, str] = {}
        self._messages: set[str] = set()

    def finished(self) -> Session:
        """A `summary` titles the conversation that ends at its leaf, often another file's."""
        for leaf, title in self._summaries.items():
            if not leaf or leaf in self._messages:
                self.session.titles["summary"] = title
        return self.session

    def take(self, record: dict[str, Any]) -> None:
        kind = _text(record, "type")
        if kind == "summary":
            self._summaries[_text(record, "leafUuid")] = _text(record, "summary")
        elif kind in _TITLE_FIELDS:
            self.session.titles[kind] = _text(record, _TITLE_FIELDS[kind])
        self._messages.add(_text(record, "uuid"))
        content = _field(record.get("message"), "content")
        if kind == "attachment" and _is_typed(record.get("attachment")):
            kind, content = "user", _field(record["attachment"], "prompt")
        if kind not in ("user", "assistant"):
            return
        self.session.records += 1
        if any(record.get(flag) for flag in ("isSidechain", "isMeta", "isCompactSummary")):
            return
        self.session.branch = _text(record, "gitBranch") or self.session.branch
        self._folder = self._folder or _text(record, "cwd").replace("\\", "/")
        for block in _blocks(content):
            match _text(block, "type"):
                case "text" if kind == "user":
                    self._prompt(_text(block, "text"))
                case "text" if not record.get("isApiErrorMessage"):
                    self._keep(_text(block, "text"))
                    self._turn("agent", _text(block, "text"))
                case "tool_use":
                    self._call(block)
                case "tool_result":
                    self._result(block, record.get("toolUseResult"))

    def _prompt(self, text: str) -> None:
        text = _REMINDER.sub("", text)
        if _NOTICE.match(text):
            arguments = _COMMAND_ARGUMENTS.search(text)
            text = arguments[1] if arguments else ""
        self._turn("user", text)
        if not self.session.request and is_request(text):
            self.session.request = harmless(text)
        elif not self._keep(text):
            _note(self.session.corrections, correction(harmless(text)))

    def _turn(self, speaker: str, text: str) -> None:
        if text.strip():
            self.session.turns.append((speaker, text[:_LONGEST_TURN]))
            del self.session.turns[1:-_MOST_TURNS]

    def _keep(self, message: str) -> bool:
        """Keep the lessons that a message labels, and say whether it has any."""
        lessons, said = lessons_in(harmless(message)), self.session.said
        said.extend(lesson for lesson in lessons if lesson not in said)
        del said[:-_KEPT]
        return bool(lessons)

    def _call(self, block: dict[str, Any]) -> None:
        name, given, tasks = _text(block, "name"), block.get("input"), self.session.tasks
        if name == "TodoWrite" and isinstance(todos := _field(given, "todos"), list):
            tasks.clear()
            for number, todo in enumerate(todos[:_KEPT]):
                tasks[str(number)] = (_text(todo, "content"), _text(todo, "status"))
        elif name == "TaskUpdate" and (task := _text(given, "taskId")) in tasks:
            subject, status = tasks[task]
            tasks[task] = (_text(given, "subject") or subject, _text(given, "status") or status)
        else:
            wanted = ("file_path", "notebook_path", "url", "command", "subject")
            self._calls[_text(block, "id")] = (name, {key: _text(given, key) for key in wanted})
            if len(self._calls) > _KEPT:
                del self._calls[next(iter(self._calls))]
            if name in _EDITORS or name == "Read":
                self._touch(name, _text(given, "file_path") or _text(given, "notebook_path"))

    def _touch(self, tool: str, path: str) -> None:
        if relative := self._relative(path):
            _note(self.session.read if tool == "Read" else self.session.edited, relative)

    def _result(self, block: dict[str, Any], details: object) -> None:
        name, given = self._calls.pop(_text(block, "tool_use_id"), ("", {}))
        failed = bool(block.get("is_error"))
        output = "\n".join(_text(part, "text") for part in _blocks(block.get("content")))
        if failed and (reason := _DECLINED.match(output)):
            words = harmless(_STOCK_TEXT.sub("", _REMINDER.sub("", reason[1])))
            self._turn("user", words)
            _note(self.session.corrections, correction(words, declines=True))
        has_run = not output.startswith("The user doesn't want to")
        if name == "Bash" and has_run and runs_tests(given["command"]):
            self.session.failing_tests = given["command"] if failed else ""
        elif name in _EDITORS and failed:
            path = self._relative(given["file_path"] or given["notebook_path"])
            if path in self.session.edited:
                self.session.edited.remove(path)
        elif name == "WebFetch" and not failed:
            _note(self.session.fetched, given["url"])
        elif name == "TaskCreate" and not failed and len(self.session.tasks) < _KEPT:
            task = _text(_field(details, "task"), "id") or str(len(self.session.tasks) + 1)
            self.session.tasks[task] = (given["subject"], "pending")

    def _relative(self, path: str) -> str:
        """Scratch files and the user's home are no part of the project: they give ""."""
        path = path.replace("\\", "/")
        if self._folder:
            path = path.removeprefix(f"{self._folder.rstrip('/')}/")
            return "" if re.match(r"/|\w:/", path) else path
        return path


def _is_typed(attachment: object) -> bool:
    """Whether it is a prompt that the user typed mid-turn. Other agents queue messages too."""
    return (
        _text(attachment, "type") == "queued_command"
        and _text(attachment, "commandMode") in ("prompt", "")
        and _text(_field(attachment, "origin"), "kind") in ("human", "")
    )


def _blocks(content: object) -> list[Any]:
    if isinstance(content, str):
        return [{"type": "text", "text": content}]
    return content if isinstance(content, list) else []


def _note(seen: list[str], value: str) -> None:
    """A file edited twice is listed twice, so that one failed edit does not unlist it."""
    if value and seen.count(value) < 2 and len(seen) < 2 * _KEPT:
        seen.append(value)


def _field(holder: object, key: str) -> object:
    return holder.get(key) if isinstance(holder, dict) else None


def _text(holder: object, key: str) -> str:
    value = _field(holder, key)
    if not isinstance(value, str):
        return ""
    # Cut between words, since half a secret would not be recognised.
    return value if len(value) <= _MESSAGE_LIMIT else value[:_MESSAGE_LIMIT].rpartition(" ")[0]
