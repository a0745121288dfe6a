"""The wording that says whether a sentence outlasts its session, and as what kind of memory."""

import re

from memgit.judge.lexicon.notation import cue
from memgit.text.patterns import lazy

ORDER = cue("^(?:always|never|do_not|don['’]t)", "^(?:永远|始终|务必|禁止|不要)")

UNSETTLED = cue(
    "^(?:todo|tbd|wip|maybe|perhaps|not_sure|unsure|unclear_whether|wondering|open_question)",
    r"[?？][\W\_]*$ ^\[[_x]\] ^(?:next(?:_steps?)?|follow[-_]up):(?!\w)",
)
NOTHING = lazy(
    r"^\W*(?:n/?a\W*$|none\b|nothing (?:\w+ )?(?:to|of|new|notable|major|much|this|today)\b"
    r"|no (?:\w+ ){0,2}(?:decisions?|insights?|learnings?|issues?|friction|blockers?|problems?"
    r"|changes?|surprises?)"
    r"(?: (?:were |was )?(?:made|found|today|this|to|encountered|noted)\b|\W*$))",
    re.IGNORECASE,
)
RULE = cue(
    """always never must should shall every each whenever unless prefers? avoid don['’]t do_not
    ha(?:s|ve)_to from_now_on going_forward by_default as_a_rule only_(?:if|when) siempre
    nunca sempre toujours jamais immer nie""",
    r"\b(?:всегда|никогда)\b 必须 总是 一定 不要 必ず 常に 반드시 항상 เสมอ ต้อง ห้าม",
)
IMPERATIVE = cue(
    r"""^(?:use|run|keep|put|store|write|send|add|ask|check|pin|set|make|limit|give|start|treat)(?=_)
    ^\w+(?<!ed|ng)(?<!s)_(?:the|an?|all)(?=_)"""
)
REASON = cue(
    r"""because since so otherwise instead_of rather_than caus\w+ due_to thanks_to means? meant
    without with_no requires? needs? by_\w+ing before_\w+ing"""
)
THIS_SESSION = cue(
    """today tonight tomorrow yesterday for_now for_the_(?:day|moment) this_time
    (?:this|next)_(?:session|morning|afternoon|evening|week|sprint) (?:ran|out)_of_time
    call_it_a_(?:day|night) left_off stop_here hoy aujourd['’]hui heute hoje demain""",
    r"\b(?:сегодня|завтра)\b 今天 明天 今日 明日 오늘 내일 วันนี้ พรุ่งนี้",
)
STATUS = lazy(
    r"^\W*(?:all |the )?(?:[\w-]+ ){0,2}(?:tests?|checks?|builds?|ci|suite|lint|pipeline|deploy"
    r"(?:ment)?|release|session|meeting|demo|everything) (?:(?:is|are|was|were|all|still|now) )*"
    r"(?:pass(?:ed|es|ing)?|green|succeeded|successful|went (?:well|fine|smoothly|out)|worked)\b"
    r"|\b(?:good|great|some|steady|solid|made|little) progress\b|\bproductive (?:session|day)\b",
    re.IGNORECASE,
)
CHORE = lazy(
    r"^\W*(?:(?:i|we) )?(?:merged|released|shipped|bumped|deployed|pushed|committed|closed|opened"
    r"|finished|completed|fixed|updated|reviewed|continued?|started|worked on|cleaned|tidied|tagged"
    r"|published|sent|replied|answered|drafted|wrote|processed|cleared|triaged|filed|renamed"
    r"|wrapped up|caught up|rebased|resumed|attended)\b",
    re.IGNORECASE,
)
PAST = lazy(
    r"\b(?:was|were|had|did|didn['’]t|got|went|made|took|broke|ran|hit|hid|lost|caught|meant|found"
    r"|gave|kept|left|led|wrote|rewrote|overwrote|stuck|again)\b"
    r"|^\W*(?!decided|agreed|learned)\w{2,}[^e\W]ed (?:the|a|an|to|it|on|with|\w+ing)\b"
    r"|(?<!\bis )(?<!\bare )(?<!\bbe )(?<!\bget )(?<!\bgets )"
    r"\b\w{2,}[^e\W]ed (?:the|a|an|us|me|it)\b",
    re.IGNORECASE,
)

_REFERS = cue(
    r"""documented_(?:at|in) docs?_(?:is|are|lives?)_(?:at|in) runbook handbook cheat_?sheet
    rfc_?\d+""",
    "https?://",
)
_OF_SOFTWARE = cue(
    r"""git\w* prs? pull_requests? commit\w* branch\w* merg\w+ rebas\w+ worktrees? code coding
    tests? testing ci lint\w* deploy\w* builds? rollbacks? refactor\w* debug\w* bugs? docker\w*
    p?npm yarn pip dependenc\w+ lockfile migra[tc](?u:\w+) schema sql\w* postgres\w* database
    quer(?:y|ies) apis? endpoints? webhooks? http json cach\w+ retr(?:y|ies|ying) timeouts?
    timestamps? changelog scripts? regex compil\w+ firmware staging dns alerts? integers? runtime
    server kubernetes terraform redis python typescript notebooks?""",
    "`[^`]{1,80}` 配置 缓存 测试 部署 代码 数据库 배포 テスト デプロイ",
)
_OF_TASTE = cue(
    """prefers? (?:dis)?likes hates wants tone repl(?:y|ies) emojis?
    ask(?:ing)?_(?:before|first|one) confirm_(?:before|first) clarifying user's_preference"""
)
_OF_A_PROJECT = cue(
    r"""(?-i:[Pp]roject_[A-Z])\w+ (?-i:[A-Z])\w+_project roadmap milestone mvp launch_date
    (?:will|decided_to)_(?:use|ship|launch|support|target) out_of_scope"""
)
_LOCATES = cue(
    r"""(?:lives?|located|stored|installed|hosted)_(?:at|in|on|under) runs_on listens_on port_\d+
    is_(?:set|configured)_(?:to|in) allows_only time_?zone_is laptop machine""",
    r"(?<!\w)(?:~|\$\w+)?/[\w.-]{1,40}/",
)
# Each kind with its cues and their weights. On a tie the earlier kind wins.
KINDS = (
    ("reference", 6, _REFERS),
    ("dev", 2, _OF_SOFTWARE),
    ("behavioral", 4, _OF_TASTE),
    ("project", 4, _OF_A_PROJECT),
    ("context", 3, _LOCATES),
    (
        "behavioral",
        1,
        cue("always never don['’]t do_not avoid every each should must my i me before when"),
    ),
)
STATES_A_FACT = lazy(r"^(?:The|Our|[A-Z]\w+['’]s) [\w -]{1,40}\b(?:is|are|has|have|\w+s)\b")
DESCRIBES = lazy(r"^(?:[\w-]+ ){1,10}(?:is|are|has|gets?|takes|needs|causes|happens?|makes) ")
