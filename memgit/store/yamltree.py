"""YAML read as text with positions, so that a value can be replaced and nothing else.

PyYAML takes longer to import than Python to start, so a run that parses nothing does without it.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, Literal

from memgit.store.limits import MAX_YAML_DEPTH

_NULLS = ("", "~", "null", "Null", "NULL")
_ENDS = ("SequenceEndEvent", "MappingEndEvent")


class YamlError(Exception):
    """YAML that cannot be read. Lines and columns count from 0 within the YAML text."""

    def __init__(self, problem: str, line: int, column: int) -> None:
        super().__init__(problem)
        self.problem, self.line, self.column = problem, line, column


class Node:
    """A value. `start` and `end` are character offsets into the YAML text."""

    kind: Literal["scalar", "list", "mapping"] = "scalar"
    text = ""
    style = ""
    """A scalar's quote or block character; `[` for a flow collection; empty when plain."""
    key: Node | None = None
    items: Sequence[Node] = ()
    children: Mapping[str, Node] = {}

    def __init__(self, start: int, end: int, line: int, column: int) -> None:
        self.start, self.end, self.line, self.column = start, end, line, column

    @property
    def loads_as(self) -> str:
        """The type that a YAML 1.1 loader gives it: `str`, `null`, `bool`, `int`, `list`…"""
        if self.kind != "scalar":
            return self.kind
        return "str" if self.style else plain_type(self.text)

    @property
    def is_null(self) -> bool:
        return self.text in _NULLS and self.loads_as == "null"

    def walk(self, prefix: str = "") -> Iterator[tuple[str, Node]]:
        """Every value under this mapping, with its dotted key."""
        for key, child in self.children.items():
            yield prefix + key, child
            if child.children:
                yield from child.walk(f"{prefix}{key}.")


@lru_cache(maxsize=1024)
def plain_type(text: str) -> str:
    """The type that an unquoted scalar loads as."""
    import yaml

    tag: str = yaml.resolver.Resolver().resolve(yaml.ScalarNode, text, (True, False))  # type: ignore[no-untyped-call]
    return tag.rpartition(":")[2]


def _loader() -> Any:
    import yaml

    return getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def load_yaml(text: str) -> Any:
    """As plain values. It sets no limits, and so is only for memgit's own files."""
    import yaml

    return yaml.load(text, _loader())


def read_yaml(text: str) -> Node | None:
    """The document's root, or None if it is empty. Refuses aliases and deep nesting."""
    import yaml

    # Events, not `compose`: aliases and nesting are refused before they can cost anything.
    root = None
    try:
        next_event = _loader()(text).get_event
        while event := next_event():
            if isinstance(event, yaml.NodeEvent):
                if root is not None:
                    raise _error("there is a second YAML document", event)
                root = _node(event, next_event, 1)
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark
        line, column = (mark.line, mark.column) if mark else (0, 0)
        problem = str(error.problem)
        if mark and text[mark.index : mark.index + 1] == "\t":
            problem = "a tab indents this line, where YAML takes only spaces"
        elif key := re.search("(?m)^ *[\\w-]+:\N{NO-BREAK SPACE}", text):
            line, column = text.count("\n", 0, key.start()), 0
            problem = "a no-break space follows a colon, where YAML takes only a plain one"
        elif error.context_mark and "quoted scalar" in str(error.context) and "stream" in problem:
            line, column = error.context_mark.line, error.context_mark.column
            problem = "this quotation mark is never closed"
        elif "alias" in str(error.context):
            problem = "a value that starts with `*` needs quotes"
        raise YamlError(problem, line, column) from None
    except yaml.reader.ReaderError as error:
        line = text.encode().count(b"\n", 0, error.position)
        raise YamlError("control characters are not allowed", line, 0) from None
    except UnicodeError:
        raise YamlError("an escape names no character", 0, 0) from None
    return None if root is None or (root.is_null and not root.text) else root


def _node(event: Any, next_event: Callable[[], Any], depth: int) -> Node:
    if event.anchor:
        raise _error("anchors and aliases are not allowed", event)
    mark = event.start_mark
    node = Node(mark.index, event.end_mark.index, mark.line, mark.column)
    kind = type(event).__name__
    if kind == "ScalarEvent":
        node.text, node.style = event.value, event.style or ""
        return node
    if depth > MAX_YAML_DEPTH:
        raise _error(f"nesting is over the limit of {MAX_YAML_DEPTH} levels", event)
    node.kind = "list" if kind == "SequenceStartEvent" else "mapping"
    node.style = "[" if event.flow_style else ""
    items: list[Node] = []
    children: dict[str, Node] = {}
    node.items, node.children = items, children
    while type(inner := next_event()).__name__ not in _ENDS:
        child = _node(inner, next_event, depth + 1)
        if node.kind == "list":
            items.append(child)
        else:
            if child.kind == "scalar" and child.text in children:
                raise _error(f"the key `{child.text}` appears twice", inner)
            key, child = child, _node(next_event(), next_event, depth + 1)
            child.key = key
            if event.tag and not children:  # it starts at its tag, but is indented as its keys
                node.column = key.column
            children[key.text] = child
        node.end = child.end
    if node.style:
        node.end = inner.end_mark.index
    return node


def _error(problem: str, event: Any) -> YamlError:
    return YamlError(problem, event.start_mark.line, event.start_mark.column)
