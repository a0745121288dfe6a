"""Which entries of one section are near enough to be shown as one, with their words marked."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from itertools import chain

from rapidfuzz.distance import LCSseq

from memgit.diff.derived import is_stamp
from memgit.diff.kept import words_of
from memgit.diff.units import Unit
from memgit.queries.review.nesting import heads
from memgit.queries.review.sections import hunks, in_order, join, join_repeats, unique, unrivalled
from memgit.store.layout import Role
from memgit.text.labels import is_label, split_label
from memgit.text.words import terms

_COMPARED = 600  # words; comparing is quadratic, and an entry's opening identifies it
_REACH = 40  # entries above and below its own place
_FEW, _MANY = 4, 8  # words. Two entries do not share many by chance.
_NEARLY_ALL = 0.85
_FEWEST_SHARED = 3
_MOST_PAIRS = 50_000
_BOLD_LABEL = re.compile(r"(?:\[[ xX]\] )?\*\*([^*]{1,80}?)(?::\*\*|\*\*(?::| [—–-] )) ?\S")
_WORD = re.compile(r"[\u2e80-\ud7af]|[^\W_]+")


def paired_entries(
    olds: list[Unit], news: list[Unit], reserved: set[Unit], *, is_same_place: bool
) -> dict[Unit, Unit]:
    """`reserved` units have a partner in another section."""
    over = {
        unit: head
        for side in (olds, news)
        for unit, head in heads(side)
        if head and (unit.parent or is_label(head.text))
    }
    olds, news = ([unit for unit in side if unit not in reserved] for side in (olds, news))

    def placed(unit: Unit) -> Hashable:
        return unit.text, unit in over and over[unit].text

    pairs = unique(olds, news, lambda unit: unit.text)
    certain = set(pairs)
    join(pairs, unique(olds, news, placed))
    join_repeats(olds, news, pairs, placed)
    certain.update(old for old in pairs if old not in over)
    if is_same_place:
        join(pairs, unique(olds, news, _name))
    for _, gone, come in list(hunks(olds, news, pairs)):
        pairs.update(_near(*([u for u in side if _is_worded(u)] for side in (gone, come))))
    taken = {*pairs, *pairs.values()}
    gone, come = ([u for u in side if u not in taken and _is_prose(u)] for side in (olds, news))
    pairs.update(_trimmed_or_extended(gone, come))
    join(pairs, unrivalled(kindred(gone, come)))
    # Records in one form have much the same lines, which belong to whatever stands above them.
    for old in (old for old in olds if old in pairs and old not in certain):
        new = pairs[old]
        was, now = over.get(old), over.get(new)
        is_apart = was and now and pairs.get(was) is not now and was.text != now.text
        if (is_apart or not is_same_place) and not _is_unmistakable(old, new):
            del pairs[old]
    return pairs


def _trimmed_or_extended(olds: list[Unit], news: list[Unit]) -> dict[Unit, Unit]:
    """Wherever in its section, one entry is the other's opening, word for word."""

    # A bare label may have handed its text on to a list.
    was, now = ({u: _words(u.text) for u in side if not is_label(u.text)} for side in (olds, news))
    if len(was) * len(now) > _MOST_PAIRS:
        return {}
    ends = ((old, a, new, b) for old, a in was.items() for new, b in now.items())
    return unrivalled(
        [(o, n) for o, a, n, b in ends if min(len(a), len(b)) > 1 and all(map(str.__eq__, a, b))]
    )


def relabelled(olds: list[Unit], news: list[Unit]) -> dict[Unit, Unit]:
    """Entries that kept every word, wherever in the file, but for punctuation or a label."""

    def said(unit: Unit) -> Hashable:
        rest = split_label(unit.text)[1]
        return _is_prose(unit) and is_distinctive(rest) and tuple(words_of(rest))

    return {
        old: new
        for old, new in unique(olds, news, said).items()
        if old.text != new.text and len({split_label(u.text)[0] for u in (old, new)} - {""}) < 2
    }


def retouched(olds: list[Unit], news: list[Unit]) -> dict[Unit, Unit]:
    """Entries that kept nearly every word and their label, wherever in the file."""
    was, now = ({u: _words(u.text) for u in side if _is_prose(u)} for side in (olds, news))
    if len(was) * len(now) > _MOST_PAIRS:
        return {}
    near = [
        (old, new)
        for old, a in was.items()
        for new, b in now.items()
        if LCSseq.similarity(a, b) >= max(_MANY, _NEARLY_ALL * max(len(a), len(b)))
    ]
    return {
        old: new
        for old, new in unrivalled(near).items()
        # Within a section, or under a parent, records in one form were kept apart on purpose.
        if old.section != new.section and not (old.parent or new.parent) and old.text != new.text
        if split_label(old.text)[0] == split_label(new.text)[0]
    }


def carried_over(before: list[Unit], after: list[Unit]) -> dict[Unit, Unit]:
    """Under another heading, the file's one entry with a label, or one block with some lines."""
    named = unique(before, after, lambda unit: unit.kind != "row" and _name(unit))
    pairs = {old: new for old, new in named.items() if carries_on([old], [new])}
    was, now = (_code_lines(side) for side in (before, after))
    shared: Counter[tuple[Unit, Unit]] = Counter()
    for line in was.keys() & now.keys():
        shared[was[line], now[line]] += len(line)
    pairs |= unrivalled([p for p, n in shared.items() if 5 * n >= min(len(u.text) for u in p)])
    return {o: n for o, n in pairs.items() if o.section != n.section and o.text != n.text}


def rewritten_in_place(
    olds: list[Unit], news: list[Unit], pairs: Mapping[Unit, Unit], taken: set[Unit]
) -> dict[Unit, Unit]:
    """Between the same neighbours, the only two entries that share half the shorter's terms."""
    here, found = set(news), dict[Unit, Unit]()
    for _, *ends in hunks(olds, news, {o: pairs[o] for o in olds if pairs.get(o) in here}):
        gone, come = ([u for u in side if u not in taken and _is_prose(u)] for side in ends)
        if not 0 < len(gone) * len(come) <= _MOST_PAIRS:
            continue
        said = {unit: _terms_by_word(unit.text) for unit in (*gone, *come)}
        whole = {unit: set(chain(*words)) for unit, words in said.items()}
        near = [
            (old, new)
            for old in gone
            for new in come
            if 2 * len(shared := whole[old] & whole[new]) >= min(len(whole[old]), len(whole[new]))
            # One path or name holds many terms.
            if all(sum(bool(w & shared) for w in said[u]) >= _FEWEST_SHARED for u in (old, new))
            if len(shared) >= _FEWEST_SHARED
        ]
        for old, new in in_order(gone, unrivalled(near)).items():
            parent = old.parent and (pairs.get(old.parent) or found.get(old.parent, old.parent))
            if parent is new.parent and old.text != new.text:
                found[old] = new
    return found


def _terms_by_word(text: str) -> list[set[str]]:
    return [set(terms(" ".join(_words(word)))) for word in text.split()[:_COMPARED]]


def _code_lines(units: list[Unit]) -> dict[str, Unit]:
    """Those that occur once."""
    lines = [(line, u) for u in units if u.kind == "code" for line in u.text.split("\n")]
    counts = Counter(line for line, _ in lines)
    return {line: unit for line, unit in lines if counts[line] == 1 and is_distinctive(line)}


def kindred(olds: Sequence[Unit], news: Sequence[Unit]) -> list[tuple[Unit, Unit]]:
    """Entries that were split, merged or recast: the longer carries on much of the shorter."""
    if len(olds) * len(news) > _MOST_PAIRS:
        return []
    words = {unit: _words(unit.text) for unit in (*olds, *news)}

    def is_kin(was: list[str], now: list[str]) -> bool:
        is_much = LCSseq.similarity(was, now) >= 0.4 * min(len(was), len(now))
        return is_much and (_carries_on(was, now) or (len(was) > _FEW and {*was} <= {*now}))

    pairs = [(old, new) for old in olds for new in news if is_kin(words[old], words[new])]
    # Records in one form all resemble each other.
    counts = Counter(chain(*pairs))
    return [pair for pair in pairs if min(map(counts.__getitem__, pair)) == 1]


def carries_on(olds: Sequence[Unit], news: Sequence[Unit]) -> bool:
    """Whether the new entries hold a long run of the old ones' words, or all of one in order."""
    was, now = ([_words(unit.text) for unit in side[:_REACH]] for side in (olds, news))
    return any(_carries_on(old, new) for old in was for new in now)


def _carries_on(was: list[str], now: list[str]) -> bool:
    common = LCSseq.similarity(was, now)
    return common >= _MANY and (common == len(was) or not _runs(was).isdisjoint(_runs(now)))


def _runs(words: list[str]) -> set[tuple[str, ...]]:
    return {tuple(words[n : n + _MANY]) for n in range(len(words) - _MANY + 1)}


def is_distinctive(text: str) -> bool:
    """Whether a text is long enough to be itself wherever it stands."""
    return len(_words(text)) > _FEW and not is_label(text)


def listed_note(unit: Unit) -> str:
    """What an index row links."""
    is_row = unit.role is Role.INDEX and unit.kind in ("item", "row")
    targets = [link.target for link in unit.links if link.kind != "code"] if is_row else []
    return targets[0] if len(targets) == 1 else ""


def _is_worded(unit: Unit) -> bool:
    return unit.kind not in ("setting", "field") and not is_stamp(unit)


def _is_prose(unit: Unit) -> bool:
    return unit.kind in ("item", "paragraph") and _is_worded(unit)


def _name(unit: Unit) -> Hashable:
    """A field goes by its key, a row by its first cell, and other text by a label in bold."""
    if unit.kind == "field":
        return unit.kind, unit.text.partition(":")[0]
    if unit.kind == "row":
        cell = unit.text.strip("|").partition("|")[0].strip(" *~")
        return re.search(r"[^\W\d]", cell) and (unit.columns, cell)
    found = _BOLD_LABEL.match(unit.text)
    return _is_worded(unit) and found and found[1].rstrip(": ").lower()


def _words(text: str) -> list[str]:
    return _WORD.findall(text[: 20 * _COMPARED].lower())[:_COMPARED]


def _is_unmistakable(old: Unit, new: Unit) -> bool:
    was, now = _words(old.text), _words(new.text)
    return LCSseq.similarity(was, now) >= max(_MANY, 0.8 * max(len(was), len(now)))


def _near(olds: Sequence[Unit], news: Sequence[Unit]) -> Mapping[Unit, Unit]:
    """Pairs in one hunk that keep their order, and of which each is the other's nearest."""
    if len(olds) == len(news) == 1 and _may_pair(olds[0], news[0]):
        was, now = (split_label(side[0].text)[0] for side in (olds, news))
        if (was and was == now) or carries_on(olds, news):
            return {olds[0]: news[0]}
    words = {unit: _words(unit.text) for unit in (*olds, *news)}
    nearest: dict[Unit, tuple[tuple[float, int], Unit]] = {}
    for row, old in enumerate(olds):
        middle = row * len(news) // len(olds)
        for column in range(max(0, middle - _REACH), min(len(news), middle + _REACH)):
            new, faces = news[column], len(olds) == len(news) and row == column
            if _may_pair(old, new) and (share := _likeness(words[old], words[new], faces)):
                rank = share, -abs(row - column)
                for one, other in ((old, new), (new, old)):
                    if one not in nearest or rank > nearest[one][0]:
                        nearest[one] = rank, other
    best = {unit: other for unit, (_, other) in nearest.items()}
    return in_order(
        olds, {old: best[old] for old in olds if old in best and best[best[old]] is old}
    )


def _may_pair(old: Unit, new: Unit) -> bool:
    is_prose = {old.kind, new.kind}.isdisjoint(("code", "row", "header"))
    return is_prose or old.kind == new.kind


def _likeness(was: list[str], now: list[str], faces: bool) -> float:
    """The share of their words that they have in common, or 0 if that may be a mere frame."""
    common = LCSseq.similarity(was, now)
    if not common:
        return 0
    share, replaced = 2 * common / (len(was) + len(now)), min(len(was), len(now)) - common
    if common >= _MANY:
        is_near = share >= 0.5 or 4 * replaced <= common
        is_near |= replaced <= common >= 2 * _MANY and not _runs(was).isdisjoint(_runs(now))
    elif not replaced:
        is_near = common >= _FEW or share >= 0.6 or (faces and was[0] == now[0])
    else:
        # "Always use pnpm for packages" did not become "Always use vitest for tests".
        was, now = ([word for word in side if not word.isdigit()] for side in (was, now))
        replaced = min(len(was), len(now)) - LCSseq.similarity(was, now)
        opens_alike = bool(was) and was[:1] == now[:1]
        is_near = share >= 0.5 and (
            (faces and replaced <= 1) or (opens_alike and 2 * replaced < common)
        )
    return share * is_near
