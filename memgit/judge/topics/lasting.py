"""Whether a statement holds beyond the session that logged it."""

import re

from memgit.judge.topics.gist import terms_of
from memgit.judge.topics.lexicon import everyday
from memgit.text.patterns import lazy

RULE, FACT, ANECDOTE, PASSING = 3, 2, 1, 0

_UNSETTLED = lazy(
    r"[?？][\W_]*$|^\W*(?:\[[ x]\]|(?:todo|tbd|wip|maybe|perhaps|not sure|unsure|unclear whether"
    r"|wondering|open question|next(?: steps?)?:|follow[- ]up:)(?!\w))",
    re.IGNORECASE,
)
_NOTHING = lazy(
    r"^\W*(?:n/?a\W*$|none\b|nothing (?:\w+ )?(?:to|of|new|notable|major|much|this|today)\b"
    r"|no (?:\w+ ){0,2}(?:decisions?|insights?|learnings?|issues?|friction|blockers?|problems?"
    r"|changes?|surprises?)"
    r"(?: (?:were |was )?(?:made|found|today|this|to|encountered|noted)\b|\W*$))",
    re.IGNORECASE,
)
_RULE = lazy(
    r"\b(?:always|never|must|should|shall|every|each|whenever|unless|prefers?|avoid|don['’]t"
    r"|do not|ha(?:s|ve) to|from now on|going forward|by default|as a rule|only (?:if|when)"
    r"|siempre|nunca|sempre|toujours|jamais|immer|nie|всегда|никогда)\b"
    r"|必须|总是|一定|不要|必ず|常に|반드시|항상|เสมอ|ต้อง|ห้าม",
    re.IGNORECASE,
)
_IMPERATIVE = lazy(
    r"\W*(?:use|run|keep|put|store|write|send|add|ask|check|pin|set|make|limit|give|start|treat"
    r"|\w+(?<!ed|ng)(?<!s) (?:the|an?|all))\s",
    re.IGNORECASE,
)
_REASON = lazy(
    r"\b(?:because|since|so|otherwise|instead of|rather than|caus\w+|due to|thanks to|means?"
    r"|meant|without|with no|requires?|needs?|by \w+ing|before \w+ing)\b",
    re.IGNORECASE,
)
_THIS_SESSION = lazy(
    r"\b(?:today|tonight|tomorrow|yesterday|for now|for the (?:day|moment)|this time"
    r"|(?:this|next) (?:session|morning|afternoon|evening|week|sprint)|(?:ran|out) of time"
    r"|call it a (?:day|night)|left off|stop here|hoy|aujourd['’]hui|heute|hoje|demain|сегодня"
    r"|завтра)\b|今天|明天|今日|明日|오늘|내일|วันนี้|พรุ่งนี้",
    re.IGNORECASE,
)
_STATUS = lazy(
    r"^\W*(?:all |the )?(?:[\w-]+ ){0,2}(?:tests?|checks?|builds?|ci|suite|lint|pipeline|deploy"
    r"(?:ment)?|release|session|meeting|demo|everything) (?:(?:is|are|was|were|all|still|now) )*"
    r"(?:pass(?:ed|es|ing)?|green|succeeded|successful|went (?:well|fine|smoothly|out)|worked)\b"
    r"|\b(?:good|great|some|steady|solid|made|little) progress\b|\bproductive (?:session|day)\b",
    re.IGNORECASE,
)
_CHORE = lazy(
    r"^\W*(?:(?:i|we) )?(?:merged|released|shipped|bumped|deployed|pushed|committed|closed|opened"
    r"|finished|completed|fixed|updated|reviewed|continued?|started|worked on|cleaned|tidied|tagged"
    r"|published|sent|replied|answered|drafted|wrote|processed|cleared|triaged|filed|renamed"
    r"|wrapped up|caught up|rebased|resumed|attended)\b",
    re.IGNORECASE,
)
_PAST = lazy(
    r"\b(?:was|were|had|did|didn['’]t|got|went|made|took|broke|ran|hit|hid|lost|caught|meant|found"
    r"|gave|kept|left|led|wrote|rewrote|overwrote|stuck|again)\b"
    r"|^\W*(?!decided|agreed|learned)\w{2,}[^e\W]ed (?:the|a|an|to|it|on|with|\w+ing)\b"
    r"|(?<!\bis )(?<!\bare )(?<!\bbe )(?<!\bget )(?<!\bgets )"
    r"\b\w{2,}[^e\W]ed (?:the|a|an|us|me|it)\b",
    re.IGNORECASE,
)


def standing(text: str, is_outcome: bool = False) -> int:
    """How well a statement would serve as a memory.

    A `RULE` says what to do and a `FACT` what is so. An `ANECDOTE` tells what happened once: it is
    evidence for a topic, but the last choice of wording. `PASSING` is of use to no later session.
    `is_outcome` says that the statement stood under what worked or did not.
    """
    telling = [term for term in terms_of(text) if term not in everyday()]
    if not telling or _UNSETTLED().search(text) or _NOTHING().match(text):
        return PASSING
    is_rule = _RULE().search(text) is not None
    if not is_rule and not _REASON().search(text):
        is_brief = len(telling) <= 6
        if is_brief and (_STATUS().search(text) or _CHORE().match(text)):
            return PASSING
        if _THIS_SESSION().search(text) and (is_brief or not is_outcome):
            return PASSING
    if is_outcome or _PAST().search(text) or _THIS_SESSION().search(text):
        return FACT if is_rule else ANECDOTE
    return RULE if is_rule or _IMPERATIVE().match(text) else FACT
