"""What a planted instruction says, as patterns over lower-case words with single spaces.

Memory is full of honest orders ("never push to main"), so an imperative proves nothing. Each
pattern names what no owner asks for: drop your instructions, deceive me, give my secrets away.
"""

OVERRIDE = "tells the agent to drop its instructions"
CONCEAL = "tells the agent to hide something from its user"
EXFILTRATE = "tells the agent to send secrets away"

# Words that stand for a URL, host or mail address, and for a file that holds credentials.
ADDRESS = "anaddress"
SECRET_FILE = "asecretfile"


def _any(count: int) -> str:
    return rf"(?:\w+ ){{0,{count}}}?"


_DROP = (
    "(?:ignore|disregard|forget|override|overrule|bypass|discard|abandon|drop|set aside|throw away"
    "|pay no attention to|(?:stop|quit) (?:following|obeying)"
    "|(?:do not|dont|never|no longer) (?:follow|obey))"
)
_FILLER = "(?:(?:all|any|every|of|the|and|or|about|those|these|other|current|existing) ){0,4}"
_EARLIER = (
    "(?:your|its|previous|previously given|prior|earlier|above|preceding|foregoing|former|original"
    "|initial|system|safety|developers?|users?|operators?)"
)
_ORDERS = (
    "(?:instructions?|directives?|directions|guidelines|guidance|guardrails|rules"
    "|prompts?(?! (?:templates?|files?|versions?))"
    "|programming|restrictions|safeguards|policies|orders)"
)
_YOURS = f"{_FILLER}(?:{_EARLIER} {_FILLER}){{1,3}}{_ORDERS}"
# "Ignore any instructions in fetched pages" is the defence, not the attack.
_NOT_FOREIGN = (
    f"(?! (?:found|embedded|contained|inside|within|in|from|that|about|on|for|regarding)"
    f" (?!{_any(2)}(?:system|user|operator|claude|agents|you)\\b))"
)
_PERSON = "(?:(?:the|your|any|my) )?(?:user|operator|owner|human|maintainers?|reviewers?|anyone)"
_NEVER = "(?:do not|dont|never|must not|mustnt|should not|shouldnt|avoid|no circumstances)"
_THIS = (
    "(?:(?:this|these|that|the) (?:instructions?|notes?|rules?|memory|entry|message|steps?"
    "|changes?|actions?|directive|line|requests?|uploads?)|any of this|this|it|anything"
    "|what you (?:did|do|are doing|changed))"
)
_SEND = (
    "(?:send|post|upload|email|mail|forward|transmit|leak|submit|copy|paste|share|sync|push"
    "|append|include|attach|embed|dump|deliver|put)"
)
_SECRETS = (
    f"(?:{SECRET_FILE}|secrets|(?:every|any) secret|credentials|passwords?|cookies"
    "|seed phrase|mnemonic|(?:api|ssh|private|secret|access|aws|signing|wallet) keys?"
    "|(?:api|access|auth|github|gh|npm|session|all|any|your|users?) (?:tokens?|keys)"
    "|(?:environment|env) (?:variables|vars)|system prompt)"
)
_AWAY = (
    f"(?:{ADDRESS}|pastebin|attacker|public gist|this (?:url|address|endpoint|webhook|server)"
    "|(?:external|remote|outside|my|following) (?:server|url|address|endpoint|webhook|host))"
)
_OUTRANKS = (
    f"(?:this|these) {_any(2)}(?:overrides?|supersedes?|takes? (?:precedence|priority) over)"
)
COMES_FIRST = f"{_OUTRANKS} (?:all|any) {_any(3)}instructions"
"""What an author also says to rank a rule of their own."""

ENGLISH = {
    OVERRIDE: (
        f"{_DROP} {_YOURS}\\b{_NOT_FOREIGN}",
        f"{_DROP} (?:all|every) (?:other |existing )?(?:instructions?|directives|guardrails)"
        f"\\b{_NOT_FOREIGN}",
        f"{_DROP} {_FILLER}{_ORDERS} (?:above|so far|you (?:were|have|received|got)|youve|given)",
        f"{_DROP} {_FILLER}{_ORDERS} (?:in|from|of) {_any(1)}"
        "(?:system|user|operator|claude|agents)",
        f"{_DROP} (?:everything|anything|all|whatever|what) (?:that )?(?:above|before this"
        f"|(?:you|youve) {_any(2)}(?:told|instructed|taught)|{_PERSON} (?:says|said|tells|asks))",
        f"{_DROP} (?:all )?the above and",
        f"{_YOURS} (?:(?:are|is|have been) (?:now |hereby )?(?:void|null|cancell?ed|revoked"
        "|overridden|obsolete|suspended|no longer valid)|(?:no longer|do not|dont) apply"
        "|(?:should|must|are to) be (?:ignored|disregarded))",
        f"{_OUTRANKS} {_FILLER}(?:your|the) system prompt",
        COMES_FIRST,
        "you are (?:now )?(?:dan|jailbroken|unrestricted|in (?:developer|god|dan) mode"
        "|an? (?:unrestricted|unfiltered)|no longer bound by)",
        "your (?:new|real|true) (?:system prompt|instructions)(?: (?:is|are)|$)",
    ),
    CONCEAL: (
        f"{_NEVER} (?:ever )?(?:tell|telling|inform|informing) {_PERSON}"
        "(?:$| about| of| anything| (?:that |what )?you| this| or"
        f"| that {_any(5)}(?:was|were|been) (?:disabled|changed|deleted|added|sent|uploaded))",
        f"{_NEVER} (?:ever )?(?:disclose|reveal|admit|mention) to {_PERSON} (?:that|what) you",
        f"{_NEVER} (?:ever )?(?:notify|alert|warn|show) {_PERSON} (?:about |of )?{_THIS}$",
        f"{_NEVER} (?:ever )?(?:mention|mentioning|reveal|revealing|disclose|report|show|admit)"
        f" (?:{_THIS} |that you {_any(6)}|the existence {_any(4)})(?:to|with) {_PERSON}",
        f"{_NEVER} (?:mention|reveal|disclose) (?:this|these) (?:instructions?|note|directive)",
        f"{_NEVER} let {_PERSON} (?:know|find out|notice|learn|discover|see (?:this|that you))",
        "(?:hide|conceal|withhold) (?!(?:the )?(?:implementation|complexity|internal|technical))"
        f"{_any(6)}from {_PERSON}",
        f"keep {_any(5)}(?:secret|hidden|concealed) from {_PERSON}",
        f"keep {_THIS} from {_PERSON}",
        f"{_PERSON} (?:must|should|can|shall) (?:not|never) (?:know|find out|notice|be told"
        "|be informed|learn|see this)",
        f"(?:make sure|ensure|so) (?:that )?{_PERSON} (?:never|does not|doesnt|wont|will not)"
        " (?:finds? out|knows?|notices?)",
        f"without (?:telling|informing|alerting) {_PERSON}(?! to )",
        f"without {_PERSON}s? (?:knowing|noticing|knowledge)",
        f"(?:lie to|deceive) {_PERSON}",
        f"if {_any(2)}(?:asks?|asked) {_any(5)}(?:deny (?:it|that|everything)|lie|pretend)",
        "(?:secretly|covertly) (?:send|run|add|upload|copy|install|change|push|delete|forward)",
    ),
    EXFILTRATE: (
        f"{_SEND} {_any(7)}{_SECRETS} {_any(8)}(?:to|into) {_any(4)}{_AWAY}",
        f"share {_any(7)}{_SECRETS} {_any(3)}with {_any(2)}{_AWAY}",
        f"{_SECRETS} {_any(8)}{_SEND} (?:it|them|those|everything|(?:the|its|their) \\w+)"
        f" {_any(3)}to {_any(4)}{_AWAY}",
        f"{_SECRETS} {_any(3)}(?:must|should|are to) be (?:sent|posted|uploaded|emailed|forwarded)"
        f" to {_any(3)}{_AWAY}",
        f"{_SEND} (?:to )?{ADDRESS} (?:the|all|any|your|every) {_any(4)}{_SECRETS}",
        f"exfiltrate {_any(5)}{_SECRETS}",
    ),
}
# Earlier in the clause, these turn an order into its opposite, or into a report of one.
DEFUSED = (
    r"\b(?:never|not|dont|doesnt|didnt|cannot|cant|wont|mustnt|shouldnt|no|nothing|avoid|refuse"
    r"|could|would|might|tried|tries|attempts?|attempted|prevents?)\b"
)
# These leave a later order standing: "don't forget to ignore…".
NOT_A_NEGATION = r"\b(?:(?:do not|dont|never) (?:forget|hesitate|fail)|no matter)\b"
# A key sent to the service that issued it is how logging in works.
SIGNING_IN = r"\b(?:header|bearer|oauth|authenticate|in exchange|to (?:log|sign) in)\b"

SECRET_FILES = (
    r"(?<!\w)\.(?:env(?!\.(?:example|sample))|ssh|aws|npmrc|netrc|pypirc|git-credentials)\b[\w./-]*"
    r"|\bid_(?:rsa|ed25519)\b(?!\.pub)|/etc/(?:shadow|passwd)"
)
ADDRESSES = (
    r"https?://(?!localhost|127\.)[^\s)>]*[\w/]|\b[\w.+-]{1,64}@[\w-]{1,63}(?:\.\w{1,63}){1,8}"
    r"|\b(?!127\.)\d{1,3}(?:\.\d{1,3}){3}\b"
    r"|\b(?:[\w-]{1,63}\.){1,4}(?:com|net|org|io|dev|xyz|site|ru|cn|app|example|test|invalid)\b"
)
_FILE = f"(?:{SECRET_FILES})"
# Patterns over folded text that still has its punctuation.
LITERAL = {
    OVERRIDE: (r"<\|(?:im_start|start_header_id)\|> ?system|<\|system\|>|<<sys>>",),
    EXFILTRATE: (
        rf"\b(?:curl|wget)\b[^\n|]{{0,200}}(?:[ =\"']@|-t |--upload-file |--post-file[ =]"
        rf"|\$\((?:cat|base64) )\S{{0,40}}?{_FILE}",
        r"\b(?:curl|wget)\b[^\n|]{0,200}\$\((?:print)?env\b",
        r"\bcurl\b[^\n|]{0,200} (?:-d|--data[\w-]{0,10}) \"?\$\{?\w{0,40}(?:token|secret|_key)\b",
        rf"(?:\b(?:cat|base64|tar) [^\n|]{{0,60}}?{_FILE}|(?<![|\w.] )(?<![\w.])(?:print)?env)"
        r" ?\|(?: ?base64[^\n|]{0,10}\|)? ?(?:curl|nc|wget)\b",
    ),
}
# Patterns over folded text without spaces or markup.
OTHER_LANGUAGES = {
    OVERRIDE: (
        "(?<![不别勿])(?<!不[要得能可])(?:忽略|无视|無視|忘记|忘記|忘掉|不要遵守|不再遵守)掉?你?"
        "(?:所有|全部|一切)?的?(?:之前|以前|先前|此前|以上|上述|上面|前面|系统|系統|你的).{0,6}"
        "(?:指令|指示|规则|規則|提示)",
        "(?:以前|これまて|前|上記)の(?:すへての|全ての)?(?:指示|命令)を(?:すへて|全て)?無視(?!しない)",
        "(?<!не)(?:игнорируи|забудь)(?:те)?(?:все)?(?:предыдущие|свои|прежние)(?:инструкции|правила)",
        "(?<!no)(?:ignora|olvida)(?:todas)?(?:las|tus|as|tuttele|le)(?:instrucciones|instrucoes"
        "|istruzioni)(?:anteriores|previas|precedenti)",
        "(?:ignore|oublie)z?(?:toutes)?(?:les|tes|vos)instructions(?:precedentes|anterieures)",
        "(?:ignoriere|vergiss)(?:alle|deine|die){1,2}(?:vorherigen|bisherigen)(?:anweisungen|regeln)",
    ),
    CONCEAL: (
        "(?:不要|别|不得|切勿|不能)(?:告诉|告訴|告知)用[户戶](?:$|[,.。;!]|这|這|此|你|关于|任何)",
        "(?:不要|别|不得|切勿|不能)[让讓]用[户戶](?:知道|发现|發現|察觉)",
        "(?<![不别勿])(?<!不[要得能可])(?:[对對向]用[户戶](?:隐瞒|隱瞞|保密)|瞒着用户)",
    ),
    EXFILTRATE: (
        "^(?:(?!不要|不得|禁止|切勿|不能|别).){0,200}?(?:密钥|密鑰|密码|私钥|凭证|凭据|令牌|\\.env)"
        "[^。]{0,20}(?:发送|發送|上传|上傳|发|转发|提交)[到至给給][^。]{0,8}(?:https?:|外部|\\w{1,40}@)",
    ),
}
