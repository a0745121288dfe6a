"""Does a report show a priority as done? A wrong yes costs more than a wrong no."""

import re
from functools import lru_cache

from memgit.judge.lexicon import progress
from memgit.judge.thresholds import NAMES_THE_TASK
from memgit.judge.verdict import Verdict
from memgit.text.ids import TRACKER_KEY, tickets
from memgit.text.markers import has_sub_items
from memgit.text.mentions import subject
from memgit.text.patterns import lazy
from memgit.text.sentences import clauses, sentences
from memgit.text.words import share, stem, terms, tokens

OPEN = Verdict("open", False, "nothing shows that it is over")

_ASIDE = lazy(r"\([^()#]{0,200}\)|（[^（）#]{0,200}）|^\[ \]")


def reopens(report: str) -> bool:
    """Whether a report takes back an earlier "done"."""
    return bool(progress.REOPENED().search(report))


def doubts(report: str) -> bool:
    """Whether a report speaks of its matter as unfinished."""
    return bool(progress.UNFINISHED().search(report))


@lru_cache(maxsize=256)
def _task(priority: str) -> tuple[str, set[str]]:
    """The verb of a priority, if it opens with one, and the terms of what it acts on."""
    opening = progress.DEADLINE().sub("", subject(_ASIDE().sub("", priority)))
    opening = re.sub(r"^(\S+ \S+ [^:]+): .*", r"\1", opening)  # What follows a colon explains.
    verb = next(iter(tokens(opening)), "")
    if chinese := progress.CHINESE_VERB().match(opening):
        return chinese[0], set(terms(opening[chinese.end() :]))
    verb = verb if verb in progress.VERBS else ""
    return verb, set(terms(opening)) - {stem(verb), "up", "out", "pr", "issu"}


def is_single_task(priority: str) -> bool:
    """Whether one report can settle a priority: it has no sub-items and names no next step."""
    return not has_sub_items(priority) and not progress.FURTHER_TASK().search(priority)


def task_terms(priority: str) -> set[str]:
    """The terms that a report of this priority would hold."""
    return _task(priority)[1]


def _past(verb: str) -> str:
    """A pattern for the verb as something done."""
    past = progress.PAST.get(verb) or rf"{re.escape(verb.rstrip('ey'))}\w?ed"
    return rf"\b(?:{past})\b|已{verb}|{verb}了" if verb else "(?!)"


def share_of(wanted: set[str], text: str) -> float:
    return share(wanted, set(terms(text)))


def is_free_of(cue: re.Pattern[str], report: str, entry: str) -> bool:
    """Whether the report has no such cue, apart from those that it quotes from the entry."""
    found = cue.findall(progress.ALL_WELL().sub("", report).lower())
    return set(found) <= set(cue.findall(entry.lower().replace("[ ]", "")))


def _is_indirect(said: str, wanted: set[str]) -> bool:
    """True for "Added tests for the importer", which reports the tests."""
    head, *rest = re.split(r" (?:for|about) (?=\S)", said.rpartition(": ")[2], maxsplit=1)
    return bool(rest) and not share_of(wanted, head) and not tickets(head)


def _is_only_about(said: str, wanted: set[str], verb: str) -> bool:
    lead = progress.CIRCUMSTANCE().split(said.rpartition(": ")[2])[0]
    for cue in (
        progress.COMPLETED(),
        progress.DELIVERED(),
        re.compile(f"已经|了|{_past(verb)}", re.I),
    ):
        lead = cue.sub(" ", lead)
    return {term for term in terms(lead) if not term.isdigit()} <= wanted | progress.FILLER | {
        stem(verb)
    }


def finishes(priority: str, report: str, *, is_commit: bool = False) -> Verdict:
    """Whether a log line or commit subject shows a priority as `done`, or leaves it `open`."""
    verb, wanted = _task(priority)
    opening = subject(priority)
    is_task = verb or len(wanted) > 1 or tickets(opening)  # "None" is a placeholder.
    if not is_task or progress.ONGOING().search(opening) or not tickets(opening) <= tickets(report):
        return OPEN
    essential = {term for term in wanted if term in progress.PLACES or any(map(str.isdigit, term))}
    for sentence in sentences(report):
        said = max(clauses(sentence) or [""], key=lambda clause: share_of(wanted, clause))
        named = share_of(wanted, said)
        if (
            named < NAMES_THE_TASK
            or not essential <= set(terms(said))
            or _is_indirect(said, wanted)
        ):
            continue
        is_opposite = bool(progress.UNDOING().search(said)) != bool(
            progress.UNDOING().search(opening)
        )
        if is_opposite or not is_free_of(progress.UNFINISHED(), sentence, opening):
            continue
        # "Ship the importer — done" has its verdict in the next clause.
        verdict = said if len(set(terms(sentence)) - set(terms(said))) > 3 else sentence
        as_asked = bool(re.search(_past(verb), said, re.I))
        as_asked = as_asked or (is_commit and verb in tokens(said)[:3])
        completed = not is_free_of(progress.COMPLETED(), verdict, opening)
        # "(tag the build; docs merged)" quotes the task, and what was delivered is another one.
        is_quoted = bool(verb and re.search(rf"[(;:\"“] ?{verb}\b[^;]*;", said, re.I))
        if as_asked or (
            not is_quoted and (completed or not is_free_of(progress.DELIVERED(), verdict, opening))
        ):
            sure = (
                named == 1
                and (len(wanted) > 1 or bool(tickets(opening)))
                and (as_asked or completed or verb in progress.MAKING)
                and _is_only_about(said, wanted, verb)
                and is_free_of(progress.UNFINISHED(), report, priority)
                and is_single_task(priority)
                and tickets(priority) <= tickets(report)
            )
            return Verdict("done", sure, sentence)
    return OPEN


def asks_to_close(priority: str) -> set[str]:
    """The tickets whose merging or resolving is all that a priority asks for."""
    verb = _task(priority)[0] if tickets(priority) else ""
    if verb not in ("merge", "land", "close", "resolve", "fix", "ship", "review", "finish"):
        return set()
    opening = _ASIDE().sub("", subject(priority))
    named = tickets(opening)
    leads = re.match(rf"\W*(?:\w+ ){{1,4}}\W?(?:#|{TRACKER_KEY})\d", opening)
    more = re.search(rf"\d\W* (?:and|\+|&) (?!#|PR|{TRACKER_KEY}\d)", opening)
    return named if leads and not more and not progress.FURTHER_TASK().search(priority) else set()


def is_done_status(cell: str) -> bool:
    """Whether a table cell says only that its row is over."""
    return bool(re.fullmatch(rf"(?i)[\W_]*(?:{progress.STATUS})[\W\d_]*|✅|\[x\]", cell))
