"""Which of five kinds of memory a statement is."""

import re
from collections import Counter
from collections.abc import Sequence

from memgit.text.patterns import lazy

# Each kind with its cues and their weights. On a tie the earlier kind wins.
_CUES = (
    (
        "reference",
        6,
        r"https?://|\b(?:documented (?:at|in)|docs? (?:is|are|lives?) (?:at|in)|runbook|handbook"
        r"|cheat ?sheet|rfc ?\d+)\b",
    ),
    (
        "dev",
        2,
        r"\b(?:git\w*|prs?|pull requests?|commit\w*|branch\w*|merg\w+|rebas\w+|worktrees?|code"
        r"|coding|tests?|testing|ci|lint\w*|deploy\w*|builds?|rollbacks?|refactor\w*|debug\w*|bugs?"
        r"|docker\w*|p?npm|yarn|pip|dependenc\w+|lockfile|migra[tc]\w+|schema|sql\w*|postgres\w*"
        r"|database|quer(?:y|ies)|apis?|endpoints?|webhooks?|http|json|cach\w+|retr(?:y|ies|ying)"
        r"|timeouts?|timestamps?|changelog|scripts?|regex|compil\w+|firmware|staging|dns|alerts?"
        r"|integers?|runtime|server|kubernetes|terraform|redis|python|typescript|notebooks?)\b"
        r"|`[^`]{1,80}`|配置|缓存|测试|部署|代码|数据库|배포|テスト|デプロイ",
    ),
    (
        "behavioral",
        4,
        r"\b(?:prefers?|(?:dis)?likes|hates|wants|tone|repl(?:y|ies)|emojis?|ask(?:ing)? (?:before"
        r"|first|one)|confirm (?:before|first)|clarifying|user's preference)\b",
    ),
    (
        "project",
        4,
        r"\b(?:(?-i:[Pp]roject [A-Z])\w+|(?-i:[A-Z])\w+ project|roadmap|milestone|mvp|launch date"
        r"|(?:will|decided to) (?:use|ship|launch|support|target)|out of scope)\b",
    ),
    (
        "context",
        3,
        r"(?<!\w)(?:~|\$\w+)?/[\w.-]{1,40}/|\b(?:(?:lives?|located|stored|installed|hosted)"
        r" (?:at|in|on|under)|runs on|listens on|port \d+|is (?:set|configured) (?:to|in)"
        r"|allows only|time ?zone is|laptop|machine)\b",
    ),
    (
        "behavioral",
        1,
        r"\b(?:always|never|don['’]t|do not|avoid|every|each|should|must|my|i|me|before|when)\b",
    ),
)
_PATTERNS = [(kind, weight, lazy(cue, re.IGNORECASE)) for kind, weight, cue in _CUES]
_STATES_A_FACT = lazy(r"^(?:The|Our|[A-Z]\w+['’]s) [\w -]{1,40}\b(?:is|are|has|have|\w+s)\b")
_DESCRIBES = lazy(r"^(?:[\w-]+ ){1,10}(?:is|are|has|gets?|takes|needs|causes|happens?|makes) ")


def kind_of(statements: Sequence[str]) -> str:
    """behavioral, context, dev, project or reference. The first statement counts double.

    With no cue, a description is context. All else is behavioral, as OneBrain advises in doubt:
    that kind is recalled most widely.
    """
    scores: Counter[str] = Counter()
    for position, statement in enumerate(statements[:3]):
        for kind, weight, pattern in _PATTERNS:
            if found := len(pattern().findall(statement[:600])):
                scores[kind] += weight * (1 if position else 2) * (7 if found > 1 else 5)
    if _STATES_A_FACT().match(statements[0]):
        scores["context"] += 15
    default = "context" if _DESCRIBES().search(statements[0][:600]) else "behavioral"
    return max(scores, key=scores.__getitem__, default=default)
