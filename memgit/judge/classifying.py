"""What one sentence is: a rule, a fact, an anecdote or a passing remark."""

from memgit.judge.lexicon import cuts, lasting
from memgit.judge.verdict import Verdict

_BRIEF = 6  # telling terms


def is_rule(text: str) -> bool:
    """Whether a text opens as a standing order. Every reader of the judge takes it for one."""
    return bool(lasting.ORDER().match(text))


def gives_advice(text: str) -> bool:
    """Whether any part of a text tells its reader what to do, or what not to."""
    return is_rule(text) or bool(
        cuts.DIRECTIVE().search(text) or cuts.STRESSED_WARNING().search(text)
    )


def classify(text: str, *, is_outcome: bool = False) -> Verdict:
    """A `rule` says what to do, and a `fact` what is so. An `anecdote` tells what happened once,
    and a `passing` remark is of use to no later session.

    `is_outcome` says that the sentence stood under what worked or did not.
    """
    # A commit asks only the two questions above, and should not load these.
    from memgit.judge.lexicon.topics import everyday
    from memgit.judge.statements.reading import binds
    from memgit.judge.topics.gist import terms_of

    if lasting.UNSETTLED().search(text) or lasting.NOTHING().match(text):
        return Verdict("passing", True, "it asks, wonders or has nothing to report")
    if is_rule(text) and not is_outcome:
        return Verdict("rule", True, "it opens as an order")
    telling = sum(term not in everyday() for term in terms_of(text))
    if not telling:
        return Verdict("passing", False, "it names nothing")
    is_general = bool(lasting.RULE().search(text)) or binds(text)
    is_of_today = bool(lasting.THIS_SESSION().search(text))
    if not is_general and not lasting.REASON().search(text):
        if telling <= _BRIEF and (lasting.STATUS().search(text) or lasting.CHORE().match(text)):
            return Verdict("passing", False, "it reports a status or a chore")
        if is_of_today and (telling <= _BRIEF or not is_outcome):
            return Verdict("passing", False, "it speaks of one session")
    if is_outcome or is_of_today or lasting.PAST().search(text):
        return Verdict("fact" if is_general else "anecdote", False, "it tells of the past")
    if is_general or lasting.IMPERATIVE().match(text):
        return Verdict("rule", False, "it is worded like a rule")
    return Verdict("fact", False, "it says how things are")
