"""Offer to merge memories whose topics overlap."""

import posixpath
from collections.abc import Collection
from datetime import date

from memgit.judge import Label, by_term, slug
from memgit.passes.promote import editing, questions
from memgit.passes.promote.audit_note import AuditNote
from memgit.passes.promote.ledger import Ledger, key_of
from memgit.passes.promote.memories import live_notes
from memgit.passes.promote.overlaps import Overlap, overlaps
from memgit.passes.promote.weave import Weave
from memgit.planning.notes import Note, NoteWriter
from memgit.planning.plan import Plan
from memgit.planning.questions import Answer
from memgit.screen.secrets import find_secrets
from memgit.store.document import Document
from memgit.store.edits import Change
from memgit.store.frontmatter import Value
from memgit.store.layout import CONFIDENCE
from memgit.store.marks import PromotionState
from memgit.store.statements import claims
from memgit.text.dates import known_date

_NOT_CARRIED = ("supersedes", "superseded_by", "name", "description", "id")
_ROUNDS = 5


class NoteMerger:
    def __init__(self, plan: Plan, ledger: Ledger, record: AuditNote, writer: NoteWriter) -> None:
        self._plan, self._ledger, self._record, self._writer = plan, ledger, record, writer

    def offer(
        self, *, anew: bool, busy: Collection[str], created: Collection[str], apart: Collection[str]
    ) -> None:
        """Ask about the pairs left open and, if `anew`, about those not seen before."""
        plan, ledger = self._plan, self._ledger

        def rank(overlap: Overlap) -> int | None:
            key = key_of(overlap.a, overlap.b)
            if key in apart or ledger.state(key) == "done":
                return None
            if ledger.is_open(key):
                return 0
            # The judge compared what memgit wrote with all of memory: one keyword adds nothing.
            is_ours = any(p in created or ledger.state(key_of(p)) for p in (overlap.a, overlap.b))
            return 1 + is_ours if anew and len(overlap.shared) > is_ours else None

        taken = set(busy)
        for _ in range(_ROUNDS):
            cards, topics = plan.store.cards, plan.store.layout.fields.topics
            paths = [path for path in live_notes(plan.store) if path not in taken]
            pairs = overlaps({path: cards[path].get_list(topics) for path in paths}, rank)
            changes = [change for pair in pairs for change in self._settle(pair)]
            if not changes:
                return
            # A merged file may overlap a third one.
            plan.apply(*changes)
            taken.update(path for pair in pairs for path in (pair.a, pair.b))
            anew = True

    def _settle(self, pair: Overlap) -> list[Change]:
        plan, key = self._plan, key_of(pair.a, pair.b)
        a, b = plan.store.document(pair.a), plan.store.document(pair.b)
        if a.frontmatter.faults or b.frontmatter.faults:
            return []
        if holder := next((d.path for d in (a, b) if find_secrets(d.text)), None):
            plan.notes.append(f"{holder} holds a secret, so it is not offered for a merge.")
            return []
        question = questions.merge(pair, a, b)
        is_agreed = self._ledger.state(key) == "agreed" and question.id not in plan.answers.given
        answer = Answer("merge") if is_agreed else plan.ask(question)
        if answer is None:
            self._note(pair, "open", f"`{question.id}`: merge")
            return []
        if answer.option == "skip":
            self._note(pair, "done", "**kept apart**")
            return []

        weave = Weave(a, b)
        asked = {dispute: questions.contradiction(pair, dispute) for dispute in weave.disputes}
        verdicts = {dispute: plan.ask(question) for dispute, question in asked.items()}
        if any(verdict and verdict.option == "cancel" for verdict in verdicts.values()):
            plan.questions[:] = [q for q in plan.questions if q not in asked.values()]
            self._note(pair, "done", "**kept apart**")
            return []
        if None in verdicts.values():
            # Wording is not stored, so a merge that came with some is asked again.
            self._note(pair, "open" if answer.text else "agreed", "Contradiction in the merge of")
            return []
        won_by_b = [d for d, verdict in verdicts.items() if verdict and verdict.option == "b"]
        weave.disputes = [
            d for d, verdict in verdicts.items() if verdict and verdict.option != "both"
        ]
        note = self._draft(pair, a, b)
        title = posixpath.basename(note.path).removesuffix(".md").replace("-", " ").capitalize()
        note.body = weave.body(title, won_by_b)
        if answer.text:
            note.body = editing.checked(answer.text, weave.surviving(won_by_b), question.id)
        self._note(pair, "done", f"**merged** into {plan.store.name(note.path)}, deprecating")
        reason = f"merged {posixpath.basename(pair.a)} and {posixpath.basename(pair.b)}"
        return [
            # The guard reads sources as they were; this run may have updated them since.
            editing.creation(note, reason, [a.path, b.path], title)._replace(
                evidence=a.text + b.text
            ),
            *(editing.retirement(plan.store, d.path, [note.path], plan.today) for d in (a, b)),
        ]

    def _note(self, pair: Overlap, state: PromotionState, what: str) -> None:
        key, store = key_of(pair.a, pair.b), self._plan.store
        if self._ledger.state(key) != state:
            self._record.add(f"{what} {store.name(pair.a)} and {store.name(pair.b)}", state, [key])

    def _draft(self, pair: Overlap, a: Document, b: Document) -> Note:
        """The merged file without its body. Where the two differ, caution wins."""
        fronts, names = (a.frontmatter, b.frontmatter), self._plan.store.layout.fields
        topics = [*pair.shared, *(t for front in fronts for t in front.get_list(names.topics))]
        spellings = set(by_term(topics).values())
        label = Label(slug(pair.shared), tuple(t for t in dict.fromkeys(topics) if t in spellings))
        newer = max(fronts, key=lambda front: known_date(front.get(names.verified)) or date.min)
        kind = newer.get("type") or a.frontmatter.get("type") or "behavioral"
        opening = next((statement.text for d in (a, b) for statement in claims(d)), label.name)
        note = self._writer.named(label, kind, opening, "")

        own: dict[str, Value] = {}
        for front in fronts:
            for key, node in front.root.children.items() if front.root else ():
                if node.kind == "list":
                    had = own.get(key)
                    items = [*(had if isinstance(had, list) else []), *front.get_list(key)]
                    own[key] = list(dict.fromkeys(items))
                elif node.text:
                    own.setdefault(key, node.text)
        extra = {k: v for k, v in own.items() if k.lower() not in (*note.fields, *_NOT_CARRIED)}
        tags = {"tags": own["tags"]} if isinstance(own.get("tags"), list) else {}
        note.fields |= extra | tags
        levels = [(front.get(names.confidence) or "").lower() for front in fronts]
        cards = self._plan.store.cards
        cautious: dict[str, Value] = {
            names.confidence: next((level for level in CONFIDENCE if level in levels), None),
            names.verified: known_date(newer.get(names.verified)),
            "status": next(
                (s for d in (a, b) if (s := cards[d.path].status) == names.stale_status), None
            ),
        }
        note.fields |= {key: value for key, value in cautious.items() if value}
        note.fields["supersedes"] = [posixpath.basename(d.path) for d in (a, b)]
        return note
