"""Whether two statements on one topic disagree."""

from functools import cache

from memgit.judge.claim import read_claim
from memgit.judge.lexicon import claims, disputes
from memgit.judge.lexicon.topics import root
from memgit.judge.lookalike import choose_rivals
from memgit.judge.relation import relate
from memgit.judge.topics.gist import (
    ALIKE,
    fill_one_frame,
    gist_of,
    is_telling,
    likeness,
    matches,
    terms_of,
)
from memgit.text.dates import ISO_DAY
from memgit.text.patterns import lazy
from memgit.text.specifics import invented

_DATE_OR_ID = lazy(rf"{ISO_DAY}|#\d+")


@cache
def _rivals() -> dict[str, tuple[int, str]]:
    return {root(word): choice for word, choice in claims.RIVAL_OF.items()}


def denied_terms(text: str) -> set[str]:
    """The terms that the text says no to."""
    spans = (found[1] for found in disputes.DENIAL().finditer(text))
    return {term for span in spans if not disputes.UNDOES().search(span) for term in terms_of(span)}


def is_roundabout(text: str) -> bool:
    """Whether it asks for a thing by forbidding its absence."""
    return any(disputes.UNDOES().search(found[1]) for found in disputes.DENIAL().finditer(text))


def _denies(a: str, b: str) -> bool:
    """Whether `a` says no to just what `b` asks for."""
    denied = denied_terms(a)
    if not denied or not disputes.DIRECTIVE().search(b):
        return False
    wanted = gist_of(b).weights.keys() - denied_terms(b)
    found = {mine for mine, theirs, _ in matches(gist_of(a), gist_of(b)) if theirs in wanted}
    if disputes.DENIAL().search(b) and not denied <= wanted:
        return False
    return (set(filter(is_telling, denied)) or denied) <= found and not disputes.UNDOES().search(b)


def _amounts(text: str) -> dict[str, set[str]]:
    """For each term, the numbers that stand near it."""
    terms = list(terms_of(disputes.ONE().sub("1", _DATE_OR_ID().sub("", text))))
    near: dict[str, set[str]] = {}
    for at, term in enumerate(terms):
        if term.replace(".", "").isdigit():
            for neighbour in terms[max(0, at - 2) : at] + terms[at + 1 : at + 3]:
                near.setdefault(neighbour, set()).add(term)
    return near


def _amounts_differ(a: str, b: str) -> bool:
    ours, theirs = _amounts(a), _amounts(b)
    all_ours, all_theirs = set().union(*ours.values()), set().union(*theirs.values())
    return any(
        ours[term] - all_theirs and theirs[term] - all_ours for term in ours.keys() & theirs.keys()
    )


def are_rivals(a: str, b: str) -> bool:
    """Whether they make different choices of one kind, such as npm and pnpm."""
    rivals = _rivals()
    ours, theirs = (
        {
            rivals[term]
            for term in gist_of(text).weights.keys() - denied_terms(text)
            if term in rivals
        }
        for text in (a, b)
    )
    return bool({family for family, _ in ours - theirs} & {family for family, _ in theirs - ours})


def says_only_a_choice(statement: str, text: str) -> bool:
    """Whether a statement says nothing that `text` does not, but for a choice such as a weekday."""
    own = gist_of(statement)
    rest = own.weights.keys() - {mine for mine, _, _ in matches(own, gist_of(text))}
    return not any(map(is_telling, rest - _rivals().keys()))


def _choices_differ(a: str, b: str) -> bool:
    first, second = gist_of(a), gist_of(b)
    shared = matches(first, second)
    chosen = [disputes.CHOICE().search(text) for text in (a, b)]
    words = {root(choice[1].lower()) for choice in chosen if choice}
    return (
        len(words) == 2
        and words.isdisjoint(denied_terms(a) | denied_terms(b))
        and words.isdisjoint(term for match in shared for term in match[:2])
        and len(shared) >= max(2, len(first.weights) - 1, len(second.weights) - 1) - 1
        and fill_one_frame(first, second, shared)
    )


def _places_differ(a: str, b: str) -> bool:
    """Whether one thing is said to be at two places, or set to two values."""
    ours, theirs = disputes.PLACE().search(a), disputes.PLACE().search(b)
    if not ours or not theirs or ours[1] == theirs[1]:
        return False
    subject, other = terms_of(a[: ours.start()]), terms_of(b[: theirs.start()])
    return any(map(is_telling, subject)) and subject.keys() == other.keys()


def _order_differs(a: str, b: str) -> bool:
    steps = []
    for text in (a, b):
        parts = disputes.SEQUENCE().split(text)
        if len(parts) != 3:
            return False
        left, right = set([*terms_of(parts[0])][-3:]), set([*terms_of(parts[2])][:3])
        steps.append((left, right) if parts[1].lower() == "before" else (right, left))
    (early, late), (other_early, other_late) = steps
    return bool(early & other_late and late & other_early and not early & other_early)


def _cases_differ(a: str, b: str) -> bool:
    """Whether each holds in a case that the other does not mention: "for uploads", "for search"."""
    shared = matches(gist_of(a), gist_of(b))
    known = {term for match in shared for term in match[:2]} | _rivals().keys()

    def has_own_case(text: str) -> bool:
        cases = (term for word in disputes.ANOTHER_CASE().findall(text) for term in terms_of(word))
        return any(is_telling(term) and term not in known for term in cases)

    return has_own_case(a) and has_own_case(b)


def disagree(a: str, b: str) -> bool:
    """Whether the two cannot both be followed or believed."""
    if choose_rivals(read_claim(a), read_claim(b)):
        return True
    first, second = gist_of(a), gist_of(b)
    shared = matches(first, second)
    if not shared or _cases_differ(a, b):
        return False
    if _places_differ(a, b):
        return True
    verdict = relate(a, b)
    if verdict.sure and verdict.kind == "update":
        return True
    known = {term for match in shared for term in match[:2]}
    has_own_subject = (any(map(is_telling, g.weights.keys() - known)) for g in (first, second))
    if verdict.sure and verdict.kind == "distinct" and all(has_own_subject):
        return False
    longer = max(len(first.weights), len(second.weights))
    is_close = likeness(first, second) >= ALIKE and 3 * len(shared) >= longer
    is_frame = 2 * len(shared) >= longer
    if not is_close and not is_frame:
        return False
    if _denies(a, b) or _denies(b, a) or _order_differs(a, b):
        return True
    if _amounts_differ(a, b) or are_rivals(a, b) or _choices_differ(a, b):
        return True
    # A new value beside all the old ones adds to the statement; one in their place changes it.
    return verdict.kind == "update" and is_frame and bool(lacks(a, b) and lacks(b, a))


def lacks(text: str, statement: str) -> list[str]:
    """The numbers, names and identifiers of a statement that a text does not hold."""
    opening, _, rest = statement.lstrip("*_ ").partition(" ")
    is_plain_word = opening.rstrip(",:*").isalpha() and opening[1:].islower()
    return invented(f"{opening.lower() if is_plain_word else opening} {rest}", text)
