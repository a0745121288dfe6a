"""The log line that an entry, or a new value of it, came from."""

from __future__ import annotations

import re
from typing import NamedTuple

from memgit.diff.kept import Wanted
from memgit.diff.pairing import is_excerpt
from memgit.diff.units import Unit
from memgit.judge import relate
from memgit.passes.flush.audit_note import cited_line
from memgit.planning.audit import is_note_title
from memgit.planning.provenance import Provenance, provenance_of
from memgit.queries.why.earlier_stores import EarlierStores
from memgit.queries.why.trail import Step
from memgit.store.layout import Role
from memgit.store.store import Store
from memgit.text.index import CandidateIndex
from memgit.text.words import terms
from memgit.verify import holds_quote

_RECENT_LOGS = 30
_CITATION = re.compile(r"(?<![\w./-])([\w./-]+\.md):(\d{1,9})")


class Source(NamedTuple):
    unit: Unit
    recorded: bool
    """Whether a pass cited it. If not, it is a recent log's line that says the same."""


def quotes_of(past: EarlierStores, step: Step) -> Provenance | None:
    """What a writer cited for the entry, as the same change's audit note has it."""
    entry = step.change.new
    store = past.store(step.commit, entry.path) if entry else None
    if not entry or not store or step.change.action not in ("added", "updated", "compressed"):
        return None
    changed = store.snapshot.changed_since(past.snapshot(step.parent)) if step.parent else None
    return provenance_of(store, entry.text, changed)


def source_of(past: EarlierStores, step: Step, quoted: Provenance | None = None) -> Source | None:
    entry = step.change.new
    if not entry or not entry.live or step.change.action not in ("added", "updated"):
        return None
    store = past.store(step.commit, entry.path)
    if store is None or step.parent is None:  # a first commit brings entries and logs alike
        return None
    if quoted:
        holders = (
            unit
            for path, quote in quoted.quotes
            for unit in (past.units(step.commit, path) if path in store.parts else ())
            if not _is_audit(unit) and unit.place != entry.place and holds_quote(unit.text, quote)
        )
        return next((Source(unit, recorded=True) for unit in holders), None)
    if cited := _cited(past, step.parent, step.commit, store, entry):
        return Source(cited, recorded=True)
    alike = _alike(past, step.commit, store, entry)
    return Source(alike, recorded=False) if alike else None


def _cited(past: EarlierStores, parent: str, commit: str, store: Store, entry: Unit) -> Unit | None:
    """What this commit's audit note gives as the source, in the bullet that names the entry."""
    changed = store.snapshot.changed_since(past.snapshot(parent))
    for path in sorted(p for p in changed if store.role(p) in (Role.LOG, Role.AUDIT, Role.ARCHIVE)):
        for note in reversed(past.units(commit, path)):
            citations = _CITATION.findall(note.text) if _is_audit(note) else []
            if not citations or not any(Wanted([entry]).found_in(note.text)):
                continue
            for name, line in citations:
                log = name if name in store.snapshot else store.path(name)
                units = past.units(commit, log)
                if marked := cited_line(store, log, note.text):
                    return next((u for u in reversed(units) if u.line <= marked), None)
                if unit := _likeliest(units, int(line), entry):
                    return unit
    return None


def _likeliest(log: list[Unit], line: int, entry: Unit) -> Unit | None:
    """For a note whose mark fits no line. A rebase may have moved the line, so words have a say."""
    said = set(terms(entry.text))
    shared = {
        unit: len(said.intersection(terms(unit.text)))
        for unit in log
        if not unit.live and not _is_audit(unit) and unit.last_line >= line
    }
    most = max(shared.values(), default=0)
    cited = next(iter(shared), None)
    if cited and cited.line <= line and (2 * shared[cited] > most or cited.is_structure):
        return cited
    return next((unit for unit in shared if shared[unit] == most), None) if most else None


def _alike(past: EarlierStores, commit: str, store: Store, entry: Unit) -> Unit | None:
    logs = sorted(store.paths(Role.LOG, Role.SESSION), key=lambda p: str(store.date_of(p) or ""))
    store.snapshot.prefetch(logs := logs[-_RECENT_LOGS:])
    units = (unit for path in logs for unit in past.units(commit, path) if not unit.is_structure)
    index = CandidateIndex((unit, unit.text[:4000]) for unit in units if not _is_audit(unit))
    for unit in index.candidates(entry.text[:4000]):
        if is_excerpt(unit, entry) or relate(unit.text[:4000], entry.text[:4000]).kind == "same":
            return unit
    return None


def _is_audit(unit: Unit) -> bool:
    return unit.role is Role.AUDIT or any(map(is_note_title, unit.section))
