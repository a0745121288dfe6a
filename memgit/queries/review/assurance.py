"""What a reviewer need not look for, since memgit has."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from memgit.citations.paths import CitedPath, cited_paths, meanings, with_folders
from memgit.diff.entries import SEARCHED_FILES
from memgit.queries.review.model import Item
from memgit.screen.hidden import find_hidden
from memgit.screen.injection import find_injection
from memgit.screen.secrets import find_secrets, redact
from memgit.store.layout import Role
from memgit.store.snapshot import Snapshot
from memgit.store.store import Store

_MOST_SCREENED = 1_000_000  # bytes of new lines
_MOST_SOUGHT = 2000
_NAME = re.compile(r"([\w./@-]{3,80})(?:\(\)|:[\d,-]+)?")


def is_clean(paths: Iterable[str], before: Snapshot, after: Snapshot) -> bool:
    """Whether the new lines pass every screen, whatever the config and the files' roles excuse."""
    room = _MOST_SCREENED
    for path in filter(after.ids.get, paths):
        known = set(before.get(path, b"").split(b"\n"))
        lines = after[path].removeprefix(b"\xef\xbb\xbf").split(b"\n")
        written = b"\n".join(line for line in lines if not line.strip() or line not in known)
        room -= len(written)
        text = written.decode(errors="replace")
        if room < 0 or "\0" in text or find_secrets(text) or find_hidden(text):
            return False
        if find_injection(text):
            return False
    return True


def only_grows(paths: Iterable[str], before: Snapshot, after: Snapshot) -> bool:
    """Blank lines aside."""
    for path in (path for path in paths if path in before):
        if not (before.ids[path] and after.ids.get(path)):
            return False
        later = iter(after[path].splitlines())
        if not all(line in later for line in before[path].splitlines() if line.strip()):
            return False
    return True


def unmentioned(items: Sequence[Item], stores: Sequence[Store]) -> list[str]:
    """After a rewrite, a reader would have to search all of memory for each name."""
    prose = (i for i in items if i.old and i.old.live and i.old.kind != "code")
    # An update that brings a new name may be a rename, and shows both names side by side.
    old = (i.before for i in prose if {*_spans(i.after)} <= {*_spans(i.before)})
    spans = (_NAME.fullmatch(span) for text in old for span in _spans(text))
    names = dict.fromkeys(span[1] for span in spans if span)
    if not 0 < len(names) <= _MOST_SOUGHT or sum(len(s.parts) for s in stores) > SEARCHED_FILES:
        return []
    for store in stores:
        store.snapshot.prefetch(store.parts)
    text = b"\n".join(store.snapshot[path] for store in stores for path in store.parts).lower()
    # A file may be named without its folder.
    ends = {name: name.rstrip("/").rpartition("/")[2] for name in names}
    return [name for name, end in ends.items() if end.encode().lower() not in text]


def _spans(text: str) -> list[str]:
    return text.split("`")[1::2]


def missing_paths(items: Sequence[Item], store: Store) -> Iterator[str]:
    """The paths that live memory cites anew, and that the repository lacks."""
    written = {
        (item.unit.path, line): item
        for item in items
        if item.action in ("added", "updated") and item.new and item.new.live
        for line in range(item.unit.line, item.unit.last_line + 1)
    }
    replaced = defaultdict(list)
    for each in items:
        replaced[each.unit.path].append(each.before)
    for source in dict.fromkeys(path for path, _ in written):
        document, earlier = store.document(source), "\n".join(replaced[source])
        for cited in cited_paths(document):
            item = written.get((source, document.line_at(cited.start)))
            is_row = cited.form == "link" and store.role(source) is Role.INDEX
            is_new = item and not is_row and cited.target not in earlier
            if is_new and _is_missing(cited, source, store):
                yield redact(cited.target.removeprefix("./"))


def unwritten_notes(items: Sequence[Item], store: Store) -> Iterator[str]:
    """The new wikilinks that name no note, in a layout where that is no finding."""
    known = {(i.unit.path, link.target) for i in items if i.old for link in i.old.links}
    for item in items if store.layout.links_ahead else ():
        if item.action in ("added", "updated") and item.new and item.new.live:
            for link in item.new.links:
                is_new = link.kind == "wiki" and (item.unit.path, link.target) not in known
                if is_new and not store.resolver.resolve(item.new.path, link.kind, link.target):
                    yield redact(link.target)


def _is_missing(cited: CitedPath, source: str, store: Store) -> bool:
    """Not what may be no path of this repository, such as `Next.js` or `origin/main`."""
    files, short = store.snapshot, cited.target.rstrip("/")
    meant = meanings(source, cited.form, cited.target, store.root)
    if any(path in files or path in files.folders for path in meant):
        return False
    if cited.form != "link" and files.has_ending(short):
        return False
    if any(files.ids.get(folder) == "" for path in meant for folder in with_folders(path)):
        return False  # Git does not know what a symbolic link or a submodule holds.
    # A folder may be empty or ignored, and a name without an ending may be a module or a pattern.
    is_file = re.fullmatch(r"[\w./-]*\w\.[a-z]\w{0,5}", cited.target)
    is_inside = "/" in short and short.partition("/")[0] in files.folders
    return bool(meant and is_file and (is_inside or cited.form == "link"))
