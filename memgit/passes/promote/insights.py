"""Settle each recurring topic: a new memory, or a question where one is on that topic already."""

import posixpath
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from memgit.passes.promote import editing
from memgit.passes.promote.audit_note import AuditNote, excerpt, is_native, sessions
from memgit.passes.promote.ledger import Ledger, key_of
from memgit.passes.promote.memories import Encounter, Memories
from memgit.passes.promote.questions import conflict, offer
from memgit.passes.promote.recurring import Topic
from memgit.planning.notes import NoteWriter
from memgit.planning.plan import Plan
from memgit.planning.questions import Answer
from memgit.store.edits import Change
from memgit.store.statements import claims


class _Decision(NamedTuple):
    topic: Topic
    memory: Encounter | None
    answer: Answer
    question: str


class Promoter:
    def __init__(self, plan: Plan, ledger: Ledger, record: AuditNote, writer: NoteWriter) -> None:
        self._plan, self._ledger, self._record, self._writer = plan, ledger, record, writer
        self.held_logs: set[str] = set()
        """Those that support a question without an answer."""
        self.disputed: set[str] = set()
        """The memories that such a question is about."""
        self.created: set[str] = set()
        self.kept_apart: set[str] = set()
        """The keys of the pairs that an answer just told apart."""

    def settle(self, topics: Sequence[Topic], memories: Memories) -> None:
        watched = self._plan.progress(topics, "Comparing with memory")
        met = [(topic, memories.encounter(topic)) for topic in watched]
        answers = [self._given(topic, memory) for topic, memory in met]
        retired = {
            memory.path
            for (_, memory), option in zip(met, answers, strict=True)
            if memory and option == "supersede"
        }
        decisions = []
        for (topic, memory), option in zip(met, answers, strict=True):
            is_moot = memory and memory.path in retired and option is None
            if decision := self._decide(topic, None if is_moot else memory):
                decisions.append(decision)
        updates: list[_Decision] = []
        creations: list[_Decision] = []
        for decision in decisions:
            memory, option = decision.memory, decision.answer.option
            # An update to a file that another answer retires would be retired with it.
            is_update = memory and option == "update" and memory.path not in retired
            (updates if is_update else creations).append(decision)
        self._update(updates)
        self._create(creations)

    def _first_key(self, topic: Topic) -> str:
        """What a topic's question is known by, however many logs join it while it is open."""
        keys = [insight.key for insight in topic.insights]
        return next(filter(None, map(self._ledger.question_of, keys)), keys[0])

    def _given(self, topic: Topic, memory: Encounter | None) -> str | None:
        if memory is None or memory.relation == "says it":
            return None
        question = conflict(self._plan.store, topic, memory, self._first_key(topic))
        answer = self._plan.answers.to(question)
        return answer.option if answer else None

    def _decide(self, topic: Topic, memory: Encounter | None) -> _Decision | None:
        store, said = self._plan.store, excerpt(topic.lead.wording)
        keys = [insight.key for insight in topic.insights]
        if memory and memory.relation == "says it":
            self._record.add(f"**known** {store.name(memory.path)} — {said}", "done", keys)
            self._plan.notes.append(f"Already in {memory.path}: {said}")
            return None
        if memory is None and is_native(store):
            return _Decision(topic, None, Answer("promote"), "")
        first = self._first_key(topic)
        question = conflict(store, topic, memory, first) if memory else offer(topic, first)
        answer = self._plan.ask(question)
        if answer is None:
            self.held_logs.update(topic.logs)
            self.disputed.update([memory.path] if memory else [])
            if not all(map(self._ledger.is_open, keys)):
                against = f" against {store.name(memory.path)}" if memory else ""
                self._record.add(f"`{question.id}`: {said}{against}", "open", [first, *keys])
        elif answer.option == "skip":
            self._record.add(f"**skipped** {said}", "done", keys)
        else:
            return _Decision(topic, memory, answer, question.id)
        return None

    def _create(self, decisions: Sequence[_Decision]) -> None:
        plan, store = self._plan, self._plan.store
        changes = []
        successors: dict[str, list[str]] = defaultdict(list)
        for topic, memory, answer, question in decisions:
            scope = _scope(plan, topic)
            retired = memory.path if memory and answer.option == "supersede" else None
            if retired:
                note = self._writer.draft_successor(topic.texts, retired, scope)
            else:
                note = self._writer.draft(topic.texts, scope)
            note.body = editing.body_for(topic, note.path)
            if answer.text:
                note.body = editing.checked(answer.text, [topic.lead.text], question)
            keys = [key_of(note.path), *(insight.key for insight in topic.insights)]
            if retired:
                successors[retired].append(note.path)
            elif memory:
                keys.append(key_of(memory.path, note.path))
                self.kept_apart.add(keys[-1])
            seen = sessions(len(topic.logs))
            stamps = editing.own_words(topic, note.path)
            changes.append(editing.creation(note, f"recurs in {seen}", _sources(topic), stamps))
            self.created.add(note.path)
            line = f"**created** {store.name(note.path)} — {excerpt(topic.lead.wording)}"
            self._record.add(f"{line}, {_whence(topic)}", "done", keys, topic.lead)
        for path, new in successors.items():
            changes.append(editing.retirement(store, path, new, plan.today))
            names = ", ".join(map(store.name, new))
            line = f"**deprecated** {store.name(path)} — superseded by {names}"
            self._record.add(line, "done", [key_of(path, *new)])
        plan.apply(*changes)

    def _update(self, decisions: Sequence[_Decision]) -> None:
        """A file takes one update a round, since each moves the text that the next looks at."""
        plan = self._plan
        queues: dict[str, list[_Decision]] = defaultdict(list)
        for decision in decisions:
            queues[decision.memory.path if decision.memory else ""].append(decision)
        for turn in range(max(map(len, queues.values()), default=0)):
            due = {path: queue[turn] for path, queue in queues.items() if queue[turn:]}
            before = plan.store
            plan.apply(*(self._updated(path, decision) for path, decision in due.items()))
            updates = {path: (d.topic, d.memory) for path, d in due.items() if d.memory}
            plan.apply(*editing.redescribed(plan.store, before, updates))
        plan.apply(*(editing.verification(plan.store, path, plan.today) for path in queues))

    def _updated(self, path: str, decision: _Decision) -> Change:
        topic, memory, answer, question = decision
        assert memory
        document = self._plan.store.document(path)
        if answer.text:
            stays = [
                s.text for s in claims(document) if not editing.replaced(s.text, topic, memory)
            ]
            body = editing.checked(answer.text, [*stays, topic.lead.text], question)
            start = len(document.data) - len(document.data[document.frontmatter.end :].lstrip())
            edits = [document.replace(start, len(document.data), body)]
            old = [document.data[start:].decode()]
        else:
            edits, old = editing.worked_in(document, topic, memory)
        line = f"**updated** {self._plan.store.name(path)} — {excerpt(topic.lead.wording)}"
        keys = (insight.key for insight in topic.insights)
        self._record.add(f"{line}, {_whence(topic)}", "done", keys, topic.lead, old)
        source, *cites = _sources(topic)
        return Change(
            "updated",
            path,
            tuple(edits),
            f"took in an insight from {sessions(len(topic.logs))}",
            before=memory.statement.text if old else "",
            after=answer.text or topic.lead.wording,
            source=source,
            cites=(*cites, path),
            stamps=editing.own_words(topic, path),
        )


def _sources(topic: Topic) -> list[str]:
    return list(dict.fromkeys(i.source for i in (topic.lead, *topic.details, *topic.insights)))


def _whence(topic: Topic) -> str:
    names = [posixpath.basename(path).removesuffix(".md") for path in topic.logs]
    return f"from {sessions(len(names))}: {', '.join(names[-10:])}" + (
        " and more" if len(names) > 10 else ""
    )


def _scope(plan: Plan, topic: Topic) -> list[str]:
    if "scope" not in plan.store.layout.session_fields:
        return []
    return plan.store.document(topic.lead.path).frontmatter.get_list("scope")
