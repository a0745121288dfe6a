"""What a promotion asks, and what it recommends."""

from memgit.passes.promote.audit_note import sessions
from memgit.passes.promote.memories import Encounter
from memgit.passes.promote.overlaps import Overlap
from memgit.passes.promote.recurring import Topic
from memgit.passes.promote.weave import Dispute
from memgit.planning.questions import Question
from memgit.store.document import Document
from memgit.store.store import Store
from memgit.text.dates import known_date

_SHOWN = 600


def _recommended(store: Store, topic: Topic, memory: Encounter) -> str | None:
    """An older insight never replaces a newer fact. Any other answer takes understanding."""
    verified = known_date(store.cards[memory.path].fields.get(store.layout.fields.verified))
    is_older = verified and topic.last_seen and verified > topic.last_seen
    return "skip" if is_older and memory.relation == "disagrees" else None


def offer(topic: Topic, first: str) -> Question:
    return Question(
        "promote",
        first,
        f"This recurs in {sessions(len(topic.logs))}. Keep it as a memory?",
        ("promote", "skip"),
        "promote",
        ((topic.lead.source, topic.lead.wording),),
        takes_wording=("promote",),
    )


def conflict(store: Store, topic: Topic, memory: Encounter, first: str) -> Question:
    verb = "disagrees with" if memory.relation == "disagrees" else "is on the topic of"
    return Question(
        "conflict",
        f"{memory.path} {first}",
        f"An insight from {sessions(len(topic.logs))} {verb} {memory.path}.",
        ("update", "supersede", "separate", "skip"),
        _recommended(store, topic, memory),
        (
            (f"{memory.path}:{memory.statement.line}", memory.statement.text),
            (topic.lead.source, topic.lead.wording),
        ),
        takes_wording=("update", "supersede", "separate"),
    )


def merge(pair: Overlap, a: Document, b: Document) -> Question:
    def shown(document: Document) -> tuple[str, str]:
        body = document.data[document.frontmatter.end :].decode().replace("\r\n", "\n").strip()
        return document.path, body[:_SHOWN] + ("…" if len(body) > _SHOWN else "")

    return Question(
        "merge",
        f"{pair.a} {pair.b}",
        f"{pair.a} and {pair.b} are both about {', '.join(pair.shared)}. Merge them?",
        ("merge", "skip"),
        None,
        (shown(a), shown(b)),
        takes_wording=("merge",),
    )


def contradiction(pair: Overlap, dispute: Dispute) -> Question:
    verb = "say nearly the same" if dispute.may_agree else "contradict each other"
    return Question(
        "contradiction",
        f"{pair.a} {pair.b} {dispute.a_says} {dispute.b_says}",
        f"{pair.a} and {pair.b} {verb}. Which holds?",
        ("a", "b", "both", "cancel") if dispute.may_agree else ("a", "b", "cancel"),
        None,
        (
            (f"a: {pair.a}:{dispute.a.line}", dispute.a.text),
            (f"b: {pair.b}:{dispute.b.line}", dispute.b.text),
        ),
    )
