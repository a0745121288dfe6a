"""Group statements that make the same point in different words."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from statistics import fmean

from memgit.judge.thresholds import GROUP_JOINS, GROUPS_ALIKE, STATEMENT_JOINS
from memgit.judge.topics.gist import Gist, Scale, kin_of, likeness

_SAMPLED = 3
_TIGHT = 0.45
# These bound the work for one statement, so that time grows in line with the store.
_POSTINGS_READ = 600
_COMPARED = 10


def _keys(gist: Gist) -> dict[str, None]:
    return dict.fromkeys(key for term in gist.weights for key in (term, *kin_of(term)))


class TopicIndex:
    """An inverted index from terms, and their synonyms, to the statements that use them.

    `CandidateIndex` passes over common terms, and a topic that recurs makes its own terms common.
    """

    def __init__(self, texts: Iterable[str], scale: Scale) -> None:
        self._scale, self.gists = scale, [scale.gist(text) for text in texts]
        self._with_kin: dict[str, list[int]] = {}
        self._postings: dict[str, list[int]] = defaultdict(list)
        for position, gist in enumerate(self.gists):
            for key in _keys(gist):
                self._postings[key].append(position)

    def like(self, text: str, own: int = -1) -> list[tuple[float, int]]:
        """Likeness and position of the closest statements, best first, but for the one at `own`."""
        gist = self.gists[own] if own >= 0 else self._scale.gist(text)
        hits: Counter[int] = Counter()
        budget = _POSTINGS_READ
        for postings in sorted(map(self._holders, gist.weights), key=len):
            if len(postings) > budget:
                start = max(0, bisect_left(postings, own) - budget // 2)
                hits.update(postings[start : start + budget])
                break
            hits.update(postings)
            budget -= len(postings)
        del hits[own]
        scored = [
            (likeness(gist, self.gists[position]), position)
            for position, count in hits.most_common(_COMPARED)
            if count > 1
        ]
        return sorted(scored, key=lambda pair: (-pair[0], pair[1]))

    def _holders(self, term: str) -> list[int]:
        """The statements with the term or a synonym; without synonyms where those are too many."""
        if term not in self._with_kin:
            exact = self._postings.get(term, [])
            wide = set(exact).union(*(self._postings.get(key, ()) for key in kin_of(term)))
            self._with_kin[term] = sorted(wide) if len(wide) <= _POSTINGS_READ // 4 else exact
        return self._with_kin[term]


def _belong_together(small: list[Gist], large: list[Gist], threshold: float) -> bool:
    """Whether two groups are alike on average, and nearly as alike as each is within itself.

    So one statement that touches two topics does not chain them together.
    """
    average = fmean(likeness(a, b) for a in small for b in large)
    within = max((likeness(*side[:2]) for side in (small, large) if len(side) > 1), default=0)
    return average >= max(
        GROUPS_ALIKE * threshold,
        min(_TIGHT, within) * (GROUP_JOINS if small[1:] else STATEMENT_JOINS),
    )


def group(
    texts: Sequence[str], scale: Scale, watch: Callable[[range], Iterable[int]] = iter
) -> list[list[int]]:
    """The positions of the statements, by topic. The closest pairs join first.

    `watch` wraps the long loop, for a progress bar.
    """
    copies: dict[frozenset[str], list[int]] = {}
    for position, text in enumerate(texts):
        copies.setdefault(frozenset(scale.terms(text)), []).append(position)
    positions = list(copies.values())

    index = TopicIndex((texts[same[0]] for same in positions), scale)
    distinct, threshold = index.gists, scale.threshold
    pairs = []
    for own in watch(range(len(distinct))):
        closest = index.like(texts[positions[own][0]], own)
        pairs += [(-score, own, other) for score, other in closest if score >= threshold]

    group_of = [[own] for own in range(len(distinct))]
    tried = set()
    for _, one, other in sorted(pairs):
        small, large = sorted((group_of[one], group_of[other]), key=len)
        samples = tuple(small[:_SAMPLED]), tuple(large[:_SAMPLED])
        if small is large or samples in tried:
            continue
        tried.add(samples)
        few, many = ([distinct[member] for member in sample] for sample in samples)
        if _belong_together(few, many, threshold):
            large += small
            for member in small:
                group_of[member] = large
    groups = {members[0]: members for members in group_of}.values()
    return sorted(sorted(at for own in members for at in positions[own]) for members in groups)
