"""The little that rules across files need of each one, so that they need not parse it."""

from typing import Any, NamedTuple

from memgit.store.blocks import LinkKind
from memgit.store.document import Document
from memgit.store.facts import Fact, File
from memgit.store.frontmatter import BOM
from memgit.store.layout import RETIRED, Fields

_FIELDS = ("name", "id", "type", "category", "status", "severity", "date")
_LISTS = ("aliases", "supersedes", "superseded_by")


class Card(NamedTuple):
    fields: dict[str, str]
    """Frontmatter that other files refer to. A list is joined with commas."""
    links: tuple[tuple[LinkKind, str, int], ...]
    """Kind, target and line. For an index's rows, ask `rows.index_rows`."""
    size: int
    """In bytes, the same for every kind of line ending."""
    has_frontmatter: bool
    is_listing: bool
    """Whether it is little else than rows that link other files: a sub-index."""
    problem: str = ""
    """Why the file, or its frontmatter, cannot be read."""

    @property
    def status(self) -> str:
        """In lower case and hyphenated; a file that states none is active."""
        status = self.fields.get("status", "active")
        return status if status == "active" else status.lower().replace(" ", "-").replace("_", "-")

    @property
    def is_retired(self) -> bool:
        """Deprecated or superseded: kept for the record, no longer believed."""
        if "superseded_by" in self.fields:
            return True
        return "status" in self.fields and self.status in RETIRED

    def is_always_on(self, names: Fields) -> bool:
        relevance = self.fields.get(names.relevance)
        return relevance is not None and "always" in relevance.lower().replace(",", " ").split()

    def get_list(self, key: str) -> list[str]:
        return self.fields[key].split(",") if key in self.fields else []


def _card(file: File) -> tuple[Any, ...]:
    document = file.document
    front = document.frontmatter
    present = {key.removeprefix("metadata.") for key in front.fields}
    own = file.layout.fields
    keys = (
        *_FIELDS,
        own.verified,
        own.relevance,
        own.processed,
        own.created[0],
        own.expires,
        own.read_only,
    )
    fields = {key: value for key in keys if key in present and (value := front.get(key))}
    for key in filter(present.__contains__, (own.topics, *_LISTS)):
        if names := _names(document, key):
            fields[key] = ",".join(names)
    relations = front.node("relations")
    for relation in relations.items if relations else ():
        kind, target = relation.children.get("type"), relation.children.get("target")
        if kind and target and kind.text == "supersedes":
            fields["supersedes"] = ",".join(filter(None, (fields.get("supersedes"), target.text)))
    size = len(document.data.removeprefix(BOM)) - document.data.count(b"\r\n")
    links = tuple((link.kind, link.target, link.line) for link in document.links)
    problem = front.faults[0].problem if front.faults and not front.fields else ""
    return fields, links, size, front.present, _is_listing(document), problem


def _names(document: Document, key: str) -> list[str]:
    node = document.frontmatter.node(key)
    if node and node.items and node.items[0].items:  # an unquoted [[wikilink]]
        return [inner.text for item in node.items for inner in item.items]
    names = (name.strip("[] ") for name in document.frontmatter.get_list(key))
    return [name for name in names if name.lower() not in ("", "none", "n/a", "-", "—")]


def _is_listing(document: Document) -> bool:
    if all(link.kind == "code" for link in document.links):
        return False
    # A typed memory that lists related [[notes]] is still a memory.
    is_typed = bool(document.frontmatter.get("type"))
    kinds = ("markdown",) if is_typed else ("markdown", "wiki")
    rows = sum(
        any(link.kind in kinds for link in entry.links)
        for entry in document.entries
        if entry.links and entry.kind in ("item", "row")
    )
    introduction = 0 if is_typed else 1
    return rows > 0 and rows >= 0.8 * (sum(e.is_prose for e in document.entries) - introduction)


CARD = Fact("card", _card, lambda error: ({}, (), 0, False, False, error.problem))
