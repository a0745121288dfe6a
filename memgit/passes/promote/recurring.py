"""Which topics recur, and the words in which each is best remembered.

The best statement is a rule before a fact, a fact before an anecdote, and a person's log before an
auto-saved one. Of two that disagree, the later holds.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date

from memgit.judge import Scale, adds_to, covers, disagree, group, is_roundabout, similar
from memgit.passes.promote.logs import ANECDOTE, Insight
from memgit.planning.plan import Progress

_CONSIDERED = 8
_MOST_DETAILS = 3


@dataclass(frozen=True)
class Topic:
    insights: tuple[Insight, ...]
    """All that support it, oldest first."""
    lead: Insight
    details: tuple[Insight, ...]
    """Those that say something which the lead does not."""

    @property
    def logs(self) -> list[str]:
        return list(dict.fromkeys(insight.path for insight in self.insights))

    @property
    def texts(self) -> list[str]:
        """The lead, then the others, newest first."""
        rest = (insight.text for insight in self.insights[::-1][:_CONSIDERED])
        return list(dict.fromkeys([self.lead.text, *rest]))

    @property
    def last_seen(self) -> date | None:
        return self.insights[-1].day


def frequency(insights: Sequence[Insight]) -> int:
    return len({insight.path for insight in insights})


def grouped(
    insights: Sequence[Insight],
    scale: Scale,
    question_of: Callable[[str], str | None],
    progress: Progress[int],
) -> list[list[Insight]]:
    """The insights by topic. Those that wait for one answer stay together, as they were asked."""
    texts = [insight.text for insight in insights]
    groups: dict[str | int, list[int]] = {}
    for members in group(texts, scale, lambda work: progress(work, "Finding topics")):
        asked = [question_of(insights[at].key) for at in members]
        common = next(filter(None, asked), members[0])
        for at, question in zip(members, asked, strict=True):
            groups.setdefault(question or common, []).append(at)
    return [[insights[at] for at in sorted(members)] for members in groups.values()]


def _overrules(later: Insight, earlier: Insight) -> bool:
    if {later.kind, earlier.kind} == {"worked", "failed"}:
        return covers(later.text, earlier.text)
    is_claim = min(later.standing, earlier.standing) > ANECDOTE
    return is_claim and disagree(earlier.text, later.text)


def as_topic(insights: Sequence[Insight], scale: Scale) -> Topic:
    """Choose the wording. Of two statements that disagree, the later holds."""
    latest = {insight.wording: insight for insight in insights if insight.is_automatic}
    latest |= {insight.wording: insight for insight in insights if not insight.is_automatic}
    order = {insight: at for at, insight in enumerate(insights)}
    recent = sorted(latest.values(), key=order.__getitem__)[-_CONSIDERED:]
    standing = [
        insight
        for at, insight in enumerate(recent, 1)
        if not any(_overrules(later, insight) for later in recent[at:])
    ]
    usable = [insight for insight in standing if not insight.is_automatic] or standing

    def merit(insight: Insight) -> tuple[int, ...]:
        peers = sum(similar(insight.text, other.text, scale) for other in recent)
        return (
            2 * peers > len(recent) + 1,  # it is like most of the others
            insight.standing,
            not is_roundabout(insight.text),
            insight.kind == "decision",
            order[insight],
        )

    lead, *others = sorted(usable, key=merit, reverse=True)
    kept = [lead]
    for insight in others:
        is_on_topic = similar(lead.text, insight.text, scale)
        if is_on_topic and adds_to(" ".join(each.text for each in kept), insight.text):
            kept.append(insight)
    return Topic(tuple(insights), lead, tuple(kept[1 : _MOST_DETAILS + 1]))
