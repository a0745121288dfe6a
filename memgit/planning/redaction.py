"""`check --fix --redact`: blanking credentials in the files themselves. No hook or pass does."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator

from memgit.planning.plan import Plan
from memgit.rules.check import check
from memgit.rules.rule import Context, Finding
from memgit.rules.text import SECRET, located
from memgit.screen.secrets import Secret, blanked, find_secrets, is_sure, without_overlaps
from memgit.store.archive import packed, records
from memgit.store.document import Document
from memgit.store.edits import Change, Edit
from memgit.store.layout import Role
from memgit.store.limits import loose_text

_SHORTEST_COPY = 12  # A shorter password may be an everyday word, or a number.


def redact_all(plan: Plan, context: Context, wanted: Callable[[Finding], bool]) -> None:
    """Blank each wanted finding that is surely a credential, and its copies in those files."""
    store = plan.store
    places: dict[str, set[tuple[int, int]]] = {}
    for finding in filter(wanted, check(context._replace(store=store), [SECRET])):
        if not store.is_read_only(finding.path):
            places.setdefault(finding.path, set()).add((finding.line, finding.column))
    texts = {path: loose_text(store.snapshot[path]) for path in places}
    found = {path: list(_sure(text, places[path])) for path, text in texts.items()}
    kinds = {texts[path][start:end]: kind for path in found for start, end, kind in found[path]}
    for path, secrets in found.items():
        text, size = texts[path], len(store.snapshot[path])
        secrets += _copies(text, kinds)
        plan.apply(*(_blanking(path, text, size, each) for each in without_overlaps(secrets)))
        if secrets and store.role(path) is Role.ARCHIVE:
            for archive in store.documents([path]):
                plan.apply(*_resealing(archive, plan.store.snapshot[path]))


def _sure(text: str, places: Collection[tuple[int, int]]) -> Iterator[Secret]:
    secrets = find_secrets(text)
    for secret, (line, column, _, kind) in zip(secrets, located(text, secrets), strict=True):
        if is_sure(kind) and (line, column) in places:
            yield secret


def _copies(text: str, kinds: dict[str, str]) -> Iterator[Secret]:
    """No rule would find a password again once its labelled mention is gone."""
    for value, kind in kinds.items():
        if len(value) >= _SHORTEST_COPY and not value.isalpha():
            yield from (Secret(*copy.span(), kind) for copy in re.finditer(re.escape(value), text))


def _blanking(path: str, text: str, size: int, secret: Secret) -> Change:
    """It has no `before`, so that no report can show the secret."""
    start, end = (size - len(text[at:].encode(errors="surrogateescape")) for at in secret[:2])
    edit = Edit(path, start, end, blanked(text[secret.start : secret.end]).encode())
    line = text.count("\n", 0, secret.start) + 1
    reason = f"redacted a secret ({secret.kind}) on line {line}; rotate it"
    return Change("updated", path, (edit,), reason, source=f"{path}:{line}", derived=True)


def _resealing(archive: Document, redacted: bytes) -> Iterator[Change]:
    """An original whose checksum no longer fits could not be restored."""
    for old, new in zip(records(archive.data), records(redacted), strict=False):
        if new.fault and new.original.data and not old.fault:
            record = packed(new.original, archive.newline).removesuffix(archive.newline)
            edit = Edit(archive.path, new.start, new.end, record)
            reason = f"renewed the checksum of {new.original.path}"
            yield Change("updated", archive.path, (edit,), reason, derived=True)
