"""What a link points at, and how to spell one."""

from __future__ import annotations

import posixpath
import re
import unicodedata
from collections.abc import Mapping
from functools import cached_property

from memgit.store.blocks import LinkKind
from memgit.store.file_metadata import Card
from memgit.store.layout import join
from memgit.store.snapshot import Snapshot


class Resolver:
    """Finds the file behind a link, as the store's agent would."""

    def __init__(
        self, root: str, snapshot: Snapshot, cards: Mapping[str, Card], link_root: str | None = None
    ) -> None:
        self._link_roots = ("",) if link_root is None else (join(root, link_root), "")
        self._root, self._snapshot, self._cards = root, snapshot, cards

    def resolve(self, source: str, kind: LinkKind, target: str) -> str | None:
        """The file or folder that a link in `source` points at."""
        ids = self._snapshot.ids
        beside = source[: source.rfind("/") + 1] + target + (".md" if kind == "wiki" else "")
        if beside in ids:
            return beside
        for path in self.candidates(source, kind, target):
            if path in ids:
                return path
            if not path.isascii() and (accented := self._accented.get(_composed(path))):
                return accented
            if kind != "wiki" and path in self._snapshot.folders:
                return path
        return self.named(target) if kind == "wiki" else None

    def candidates(self, source: str, kind: LinkKind, target: str) -> list[str]:
        """The paths that a link may mean: from its file, the store's root or the repository's."""
        if kind == "wiki" and not target.endswith(".md"):
            target += ".md"
        if target.startswith("/"):
            return [posixpath.normpath(join(folder, target[1:])) for folder in self._link_roots]
        folders = (source.rpartition("/")[0], self._root, "")
        if "./" in target or "//" in target or target.endswith(("/", ".")):
            return [posixpath.normpath(join(folder, target)) for folder in folders]
        return [join(folder, target) for folder in folders]

    def named(self, name: str) -> str | None:
        """The file with this stem, path ending, `name`, `id` or alias, however it is spelt."""
        folder, _, stem = name.removesuffix(".md").rpartition("/")
        paths = self._by_stem.get(loosely(stem), ())
        ending = f"/{loosely(folder)}/" if folder else ""
        found = next((p for p in paths if ending in f"/{loosely(p)}"), None)
        return found or self._by_name.get(loosely(name)) or self._elsewhere.get(loosely(stem))

    @cached_property
    def _by_stem(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for path in self._cards:
            found.setdefault(loosely(stem_of(path)), []).append(path)
        return found

    @cached_property
    def _by_name(self) -> dict[str, str]:
        return {
            loosely(name): path
            for path, card in self._cards.items()
            for name in (
                stem_of(path).removeprefix(f"{card.fields.get('type')}_"),
                card.fields.get("name"),
                card.fields.get("id"),
                *card.get_list("aliases"),
            )
            if name
        }

    @cached_property
    def _elsewhere(self) -> dict[str, str]:
        """A vault's other notes and attachments, which wikilinks reach too."""
        return {loosely(stem_of(path)): path for path in self._snapshot if path not in self._cards}

    @cached_property
    def _accented(self) -> dict[str, str]:
        return {_composed(path): path for path in self._snapshot if not path.isascii()}


def stem_of(path: str) -> str:
    """A file's name without its folder and `.md`."""
    name = path.rpartition("/")[2]
    return name[:-3] if name[-3:].lower() == ".md" else name


def loosely(name: str) -> str:
    """A name without the differences that people make in typing it."""
    return _composed(name).casefold().replace("_", "-").replace(" ", "-")


def relative_path(source: str, target: str) -> str:
    """`target` as seen from the folder of `source`."""
    return posixpath.relpath(f"/{target}", f"/{posixpath.dirname(source)}")


def link_destination(path: str) -> str:
    """A path as the destination of a markdown link."""
    return re.sub(r"[\x00-\x20%()<>#?|\\]", lambda match: f"%{ord(match[0]):02X}", path)


def link_text(text: str) -> str:
    """Text that stays between a link's brackets."""
    return re.sub(r"([\[\]\\<])", r"\\\1", " ".join(text.split()))


def spell_link(kind: LinkKind, source: str, target: str, text: str = "") -> str:
    """A pointer in the file `source` to the file `target`."""
    if kind == "code":
        return f"`{target}`"
    relative = relative_path(source, target)
    if kind == "wiki" and not re.search(r"[\[\]|#^]", relative):
        return f"[[{relative.removesuffix('.md')}]]"
    return f"[{link_text(text or stem_of(target))}]({link_destination(relative)})"


def _composed(text: str) -> str:
    return text if text.isascii() else unicodedata.normalize("NFC", text)
