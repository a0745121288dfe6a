"""Links that name a memory from the store's root, as Serena's `mem:auth/login` does."""

from __future__ import annotations

import re
from collections.abc import Iterator

from memgit.rules.links import DEAD
from memgit.rules.records import is_record
from memgit.rules.rule import Context, Finding, Fix
from memgit.store.edits import Edit
from memgit.store.facts import Fact, File
from memgit.store.layout import LIVE, join


def _names(file: File) -> tuple[tuple[str, int, int], ...]:
    """Each name, with its line and the byte at which it starts."""
    style, document = file.layout.named_links, file.document
    if style is None or file.part.role not in LIVE:
        return ()
    link = re.compile(b"`" + re.escape(style.prefix).encode() + rb"([^`\s<>*{}$]+)`")
    return tuple(
        (name, document.line_at(found.start()), found.start(1))
        for found in link.finditer(document.data)
        if not document.in_code(found.start())
        and not (name := found[1].decode()).startswith(style.elsewhere)
        and name[-1].isalnum()
    )


_NAMES = Fact("named links", _names, lambda error: ())
DEAD.facts.append(_NAMES)


@DEAD.in_store
def _dead_names(context: Context) -> Iterator[Finding]:
    store, style = context.store, context.store.layout.named_links
    if style is None:
        return
    for path, names in store.facts(_NAMES).items():
        for name, line, start in names:
            target = join(store.root, f"{name.removesuffix('.md')}.md")
            if target in store.snapshot:
                continue
            finding = Finding(
                path, line, f"`{style.prefix}{name}` leads nowhere.", name, cause=path
            )
            if (moved := context.history.renames.get(target)) and store.role(moved) in LIVE:
                new = store.name(moved).removesuffix(".md")
                edit = Edit(path, start, start + len(name.encode()), new.encode())
                fix = Fix(f"followed the rename of {name} to {new}", (edit,))
                yield finding._replace(message=f"{finding.message} It is now {new}.", fix=fix)
            elif not is_record(store.name(path), store.parts[path], store.cards[path].fields.get):
                yield finding._replace(message=f"{finding.message} Correct the name, or remove it.")
