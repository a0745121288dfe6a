"""Credentials that the words before them give away: `password is …`, `api_key=…`, `user:…@host`."""

import re
from collections.abc import Callable, Iterator
from enum import Enum
from functools import cache

from memgit.screen.tokens import Span
from memgit.screen.values import (
    is_placeholder,
    is_random,
    is_strong,
    looks_made_up,
    names_something,
    reads_as_slug,
)

POSSIBLE = "possible "
"""Opens the kind of a value that only might be a credential."""

_REACH = 400  # How far a label is from the end of its value, at most.
_SHORTEST_VALUE = 4
_SHORTEST_SESSION_KEY = 20  # Shorter ones only tell sessions apart.
_ROUTE = r"agent:[\w-]+:[\w-]"  # OpenClaw's session key says whose chat it is, and opens none.
_HEX_KEY = 32  # Many services' keys are this long. Git's ids and most digests are longer.
_BARE = r"[!#-&(-_a-{}~À-ɏ]"
_VALUE = (
    r"(?:\*\*|__)?(?:(?P<mark>[`\"'“‘「])(?![`\"'])"
    r"(?P<quoted>(?:(?!(?<!\\)(?P=mark))[^”’」\n]){1,200})[`\"'”’」]"
    rf"|(?P<bare>{_BARE}{{1,200}}))"
)
# A bare value goes on past a quotation mark or a pipe that stands inside its word.
_TAIL = rf"(?:{_BARE}|(?<![,:=(])[`\"'](?=[\w!@#$%^&])|\|{{1,2}}(?={_BARE})){{0,4000}}"
# The value stands alone on the next line, or in a code block there.
_BELOW = (
    r"[ \t]{0,8}(?:[|>]-?)?(?:\r?\n[ \t>]{0,12}){1,2}"
    r"(?:(?:```|~~~)\w{0,12}[ \t]{0,8}\r?\n[ \t>]{0,12})?"
    r"(?=[^\s:=]{6,200}={0,2}`?[ \t]{0,8}(?:\r?\n|$))"
)
_ASSIGN = (
    r"[*`\"'\]]{0,3}[ \t]{0,8}(?P<sign>:[-?+](?=[^\n{}]{0,200}\})|=>|:=|[:=：→]|->|\|"
    r"|>(?=[^<\s]{1,200}</)|(?<=\"),? ?value[=:]|(?<=[A-Z]{3}[\"']),(?= ?[\"']))"
    rf"(?:\*\*(?=\s))?(?:{_BELOW}|[ \t]{{0,20}})"
)
_VERB = (
    r"(?:(?:was |has been )?(?:set|changed|reset|rotated|updated) to|is|was|are)"
    r"(?: (?:now|still|just|set to))?"
)
_OWNER = r"(?: (?:for|of|to|on|at) [^\n:=,;]{1,60}?| ?\([^\n()]{1,40}\))?"
# As in `SECRET_KEY_BASE` and `PASSWORD_PROD`, but not what is only about the secret.
_SUFFIX = (
    r"(?:_(?!(?:id|name|file|path|dir|url|uri|hash|sha|arn|addr|mint|contract|finger|ref|version"
    r"|min|max|len|ttl|exp|reset|policy|regex|pattern|algo|field|changed|updated|count|type|pub))"
    r"(?-i:[A-Z0-9]{1,12})){0,2}"
)
_PASSWORD = (
    rf"(?i)(?:pass(?:word|wd|phrase|code|wort)?|pwd?|contraseña|пароль){_SUFFIX}(?![\w-])"
    rf"(?:{_OWNER}(?:{_ASSIGN}|\*{{0,2}} (?:{_VERB}|ist|es|est):? )| to | [—–-] | ){_VALUE}"
)
_PASSWORD_CJK = (
    r"(?:密码|密碼|口令|パスワード|비밀번호)[*`]{0,2}(?:[(（][^\n()（）]{1,20}[)）])?"
    r"(?:[已都均也就还]?(?:统一|默认|现在|仍然)?"
    r"(?:是|为|為|[修更]?改[为成]|设置?[为成]|重置为)|は|는)?"
    rf"[ \t]{{0,8}}(?P<sign>[:：=|])?(?:\*\*(?=\s))?[ \t]{{0,8}}{_VALUE}"
)
_KEY = (
    rf"(?i)(?:key|token|secret|密钥|密鑰|秘钥|令牌){_SUFFIX}"
    rf"(?:{_OWNER}(?:{_ASSIGN}| {_VERB}:? )| ?[是为為] ?| [—–-] | ){_VALUE}"
)
_HEADER = (
    r"(?i)(?:bearer |authorization[\"']?: ?[\"']?(?:(?!bearer)[a-z-]{3,12} )?|auth\"?(?:: ?|=))"
    rf"(?P<sign>){_VALUE}"
)
_COOKIE = (
    r"(?i)(?:cookie[*`]{0,2}:[^\n]{0,200}?(?:sess|sid|auth|token)[\w.-]{0,20}|sig(?<=[?&]sig))="
    r"(?P<sign>)(?P<quoted>)(?P<bare>[\w%+/=.~-]{16,200})"
)
_URL = (
    r"://(?:\$\{[^\s{}]{1,100}\}|(?!\$\{)[^\s:/@]){0,100}:(?P<sign>)(?!\d{1,5}[/?#])"
    r"(?P<bare>[^\s/]{1,200}|[^\s@]{1,100})(?P<quoted>)@[\w\[]"
)
# The value is wrapped onto the next line, or is the one bullet under its label.
_PASSWORD_BELOW = (
    rf"(?i)pass(?:word|wd|phrase|code){_OWNER}\*{{0,2}}(?P<sign>)"
    rf"(?: {_VERB}:?|:\*{{0,2}})[ \t]{{0,8}}\r?\n"
    r"(?:[ \t]{1,12}[-*+] (?=\S{6,200}[ \t]{0,8}(?:\r?\n|$))|[ \t>]{0,12})"
    rf"{_VALUE}"
)
_HEADING = r"\ufeff? {0,3}(?:#{1,6} |\*\*[^*]*$)"
_UNDER_HEADING = (
    rf"(?i)(?:pass(?:word|wd|phrase|code)|key|token|secret)s?{_OWNER}[*# \t]{{0,8}}(?P<sign>)"
    rf"(?:(?:\r?\n){{1,2}}[-*+] (?=\S{{6,200}}[ \t]{{0,8}}(?:\r?\n|$))|{_BELOW}){_VALUE}"
)
_LOGIN = (
    r"(?i)(?:(?:log ?in|cred(?:ential)?s|user(?:name)? ?/ ?pass(?:word)?)"
    r"(?: (?:for|to|on) [^\n:=,;]{1,40}?)?[*`]{0,2}(?::| is| are| as| with)\*{0,2}"
    rf" `?[\w.@-]{{2,60}}`?(?: / |[/:])|sshpass -p ?|identified by )(?P<sign>){_VALUE}"
)
_ROOT = rf"\broot / (?=`)(?P<sign>){_VALUE}"
_COMMAND = (
    r"(?:(?:curl|wget)\b[^\n|;]{0,200}? (?:-u ?|--user[ =])[\"']?[^\s:]{1,60}:"
    r"|(?:mysql|mariadb)\w{0,8} (?:[^\n|;]{0,200}? )?-p"
    r"|(?:mongo\w{0,8}|(?:docker|podman|az|oc) login) (?:[^\n|;]{0,200}? )?-p ?"
    rf"|redis-cli (?:[^\n|;]{{0,200}}? )?-a )(?P<sign>){_VALUE}"
)
_SEED = (
    r"(?i)(?:mnemonic|(?:seed|recovery)[ _](?:phrase|words))[^\n:=]{0,20}(?:[:=]| is)[\s*`\"']{1,8}"
    r"(?P<sign>)(?P<quoted>)(?P<bare>(?-i:[a-z]{3,8}(?: [a-z]{3,8}){11,23}))\b"
)
_IDENTIFIER = r"(?i)^(?:0x[0-9a-f]{40}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})$"
_COUNTING = r"(?:[a-z]+-)+\d{1,3}(?:-[a-z]+)+"  # a rule, such as `min-12-chars`
_FIGMA_ID = r"[A-Za-z0-9]{22}"
_LARK = r"(?i)feishu|\blark|飞书|飛書"
_LARK_ID = r"[A-Za-z0-9]{27}"
SECRET_KEY = (
    r"(?i)(?:api|access|secret|private|auth|bot|app|client|refresh|session|signing|encryption"
    r"|master|admin|deploy|webhook|bearer|jwt|service|license|role|subscription)[ _-]?$"
)
_PUBLIC_KEY = (
    r"(?i)(?:pub(?:lic|lishable)?|cache|idempotency|host|gpg|page|site|anon|next|continuation"
    r"|sync|cursor|partition|primary|dedupe?)[ _-]?$"
)

_compiled = cache(re.compile)


class Odds(Enum):
    NO = 0
    MAYBE = 1
    SURE = 2


Test = Callable[[str, re.Match[str]], Odds]


def find(text: str, lower: bytes) -> Iterator[Span]:
    """`lower` is the text in lower case, with one ASCII byte per character."""
    plain = lower.decode()
    present = set(filter(plain.__contains__, _ALL_LABELS))
    for labels, pattern, test, kind in _LABELS if present else ():
        for label in filter(present.__contains__, labels.split()):
            position = plain.find(label)
            while position >= 0:
                yield from _value_at(text, position, pattern, test, kind)
                position = plain.find(label, position + 1)
    if not text.isascii() and any(letter in text for letter in "密口秘令パ비ñь"):
        for word in _compiled(_FOREIGN).finditer(text):
            pattern, test, kind = _FOREIGN_LABELS[word.lastindex or 0]
            yield from _value_at(text, word.start(), pattern, test, kind)


def _value_at(text: str, position: int, pattern: str, test: Test, kind: str) -> Iterator[Span]:
    if pattern is _UNDER_HEADING and not re.match(_HEADING, _line_up_to(text, position)):
        return
    match = _compiled(pattern).match(text, position, position + _REACH)
    if not match or _is_syntax(match):
        return
    start = match.start("quoted" if match["quoted"] else "bare")
    head = match["quoted"] or _trimmed(match["bare"], match["sign"])
    whole = match["quoted"] or _trimmed(match["bare"] + _tail(match), match["sign"])
    for value in (head, whole) if head != whole and is_strong(whole) else (head,):
        odds = test(value, match) if len(value) >= _SHORTEST_VALUE else Odds.NO
        if odds is not Odds.NO and not is_placeholder(value):
            yield start, start + len(whole), kind if odds is Odds.SURE else POSSIBLE + kind


def _tail(match: re.Match[str]) -> str:
    """The rest of a bare value's word, short of a table's next cell."""
    if "mark" not in match.re.groupindex:  # its own syntax says where it ends
        return ""
    tail = _compiled(_TAIL).match(match.string, match.end())
    if not tail or not tail[0]:
        return ""
    if match["sign"] == "|" or _line_before(match).lstrip(" \t>").startswith("|"):
        return re.split(r"(?<!\\)\|", match["bare"][-1] + tail[0])[0][1:]
    return str(tail[0])


def _is_syntax(match: re.Match[str]) -> bool:
    """Whether the sign belongs to a shell's `${NAME:?message}`, or parts a pattern's choices."""
    if match["sign"] != "|":
        return match["sign"] in (":?", ":+")
    is_tight = re.search(r"\w\|\S?$", _label(match))
    return bool(is_tight and re.search(r"[\"'`/(=]", _line_before(match)))


def _trimmed(bare: str, sign: str | None) -> str:
    """Without what follows it: a closing tag, the next setting, or the sentence's punctuation."""
    bare = bare.partition("}")[0] if sign == ":-" else bare
    value = re.split(r"</|[;&|](?=[A-Za-z_]{2,20}=)" if sign == "=" else "</", bare)[0]
    return value.rstrip(".,;:)*")


def _before(match: re.Match[str]) -> str:
    return match.string[max(0, match.start() - 24) : match.start()]


def _line_before(match: re.Match[str]) -> str:
    return _line_up_to(match.string, match.start())


def _line_up_to(text: str, position: int) -> str:
    return text[max(0, position - _REACH) : position].rpartition("\n")[2]


def _label(match: re.Match[str]) -> str:
    return match.string[match.start() : match.start("quoted" if match["quoted"] else "bare")]


def _is_variable(match: re.Match[str]) -> bool:
    """Whether it is set as in a shell or an `.env` file."""
    return bool(re.fullmatch(r"[A-Z0-9_]+=[\"']?", _label(match)))


def password_odds(value: str) -> Odds:
    """For a value that stands where a password would."""
    if " " in value or not looks_made_up(value) or names_something(value):
        return Odds.NO
    return Odds.MAYBE if reads_as_slug(value) or re.fullmatch(_COUNTING, value) else Odds.SURE


def _is_password(value: str, match: re.Match[str]) -> Odds:
    label, before = _label(match), _before(match)
    if max(value) > "ɏ" or before.endswith("1") or names_something(value):
        return Odds.NO
    if match["sign"] == ":-":  # a shell's fallback, for when the real one is not set
        return password_odds(value) if is_random(value) or value != value.lower() else Odds.NO
    account = re.search(r"(?i)_$|(?:user(?:name)?|login|admin|root)\b.*\W$", before)
    if re.match(r"(?i)(?:pass|pw)(?![a-z])", label):
        # "Second pass: 12/14" and "bypass" are common, so this label needs more behind it.
        named = account or (label[:2].lower() == "pw" and not before[-1:].isalnum())
        return password_odds(value) if named and match["sign"] else Odds.NO
    if " " in value:
        return Odds.SURE if label.lower().startswith("passphrase") else _phrase_odds(value, match)
    stated = match["sign"] not in (None, "|") or re.search(r" (?:is|was|to) |[是为為]", label)
    if looks_made_up(value):
        used = account or re.search(r"(?i)(?:with|using|and|--|[,(] ?)(?: the)? ?$", before)
        is_mixed = re.search(r"[A-Z]", value) and re.search(r"[a-z]", value)
        if stated or used or is_mixed or not label.isascii():
            return password_odds(value)
        return Odds.NO if reads_as_slug(value) else Odds.MAYBE
    # A plain word may be the password, or may say something about it.
    last = re.match(r"[ \t]*(?:\r?\n|$)", match.string[match.end() : match.end() + 20])
    alone = match["sign"] and last and re.fullmatch(r"[A-Za-z]{6,}!?|\d+", match["bare"] or "")
    is_type = re.fullmatch(r"(?:[A-Z][a-z]+)*(?:Str|String|Field|Type|Input|Hash|Schema)", value)
    is_choice = match["sign"] == "," and label.islower()  # as in ("password", "google")
    if not (stated and (match["quoted"] or alone)) or is_type or is_choice or "\n" in label:
        return Odds.NO
    return Odds.SURE if is_random(value) else Odds.MAYBE


def _phrase_odds(value: str, match: re.Match[str]) -> Odds:
    """Quoted words are mostly a prompt, a hint or a command, unless one of them is made up."""
    if match["mark"] == "`" or "$(" in value or not (match["sign"] or " is " in _label(match)):
        return Odds.NO
    words = [word.strip(".,;:()") for word in value.split()]
    odd = [w for w in words if password_odds(w) is Odds.SURE and re.search(r"\d", w)]
    return Odds.SURE if any(map(is_strong, odd)) else Odds.MAYBE if odd else Odds.NO


def _is_password_below(value: str, match: re.Match[str]) -> Odds:
    """The next line may as well start something else, so it takes more to be sure."""
    is_ours = not _before(match).endswith("1") and not re.search(r"[/:=]", value)
    is_mixed = re.search(r"[A-Za-z]", value) and password_odds(value) is Odds.SURE
    if not (is_ours and is_mixed):
        return Odds.NO
    return Odds.SURE if is_strong(value) else Odds.MAYBE


def _is_under_heading(value: str, match: re.Match[str]) -> Odds:
    """A heading only says what its section is about."""
    if _label(match).lower().startswith("pass"):
        return _is_password_below(value, match)
    return Odds.NO if _is_key(value, match) is Odds.NO else Odds.MAYBE


def _is_key(value: str, match: re.Match[str]) -> Odds:
    if match["sign"] is None and not is_random(value):  # a word of a sentence, as most are
        return Odds.NO
    before, label = _before(match), _label(match).lower()
    is_session = re.search(r"(?i)session[ _-]?$", before)
    if is_session and label.startswith("key") and re.match(_ROUTE, value):
        return Odds.NO
    is_named = re.search(SECRET_KEY, before) or not label.startswith(("key", "token"))
    is_set = match["sign"] not in (None, "|") and (match["quoted"] or _is_variable(match))
    if not is_random(value, with_symbols=bool(is_named and is_set)):
        has_symbol = re.search(r"[!@#$%^&]\w", value.removeprefix("@"))  # a handle has none
        is_told = _is_variable(match) or (match["sign"] and has_symbol)
        chosen = is_named and is_told and password_odds(value) is Odds.SURE
        return Odds.MAYBE if chosen else Odds.NO
    if re.search(_PUBLIC_KEY, before) or (value.startswith("0x") and len(value) == 42):
        return Odds.NO
    if is_session and len(value) < _SHORTEST_SESSION_KEY:
        return Odds.NO
    if label.startswith("token") and re.search(r"(?i)[cx]srf[ _-]?$", before):
        return Odds.NO  # it signs nobody in
    if _is_cut(value, match) or _names_a_document(value, match):
        return Odds.NO
    if is_named or (before.endswith("--") and label.startswith("token")):
        return Odds.SURE
    # A bare "token" may be a coin and a bare "key" a cache's: an address or a hash follows.
    if _is_variable(match) and before.endswith("_"):
        return Odds.MAYBE if re.match(_IDENTIFIER, value) else Odds.SURE
    if re.match(_IDENTIFIER, value) or not (match["sign"] or " is " in label or match["quoted"]):
        return Odds.NO
    if before.endswith(("?", "&")) or (before[-4:].isupper() and before.endswith("_")):
        return Odds.SURE
    if re.fullmatch(r"0x[0-9a-f]+|[1-9A-HJ-NP-Za-km-z]{32,44}", value):
        return Odds.NO
    is_hash = re.fullmatch(r"[0-9a-f]+", value)
    if label.startswith("token"):
        return Odds.MAYBE if is_hash else Odds.SURE
    is_digest = is_hash and len(value) != _HEX_KEY
    return Odds.NO if is_digest or re.search(r"[-/.]", value) else Odds.MAYBE


def _is_cut(value: str, match: re.Match[str]) -> bool:
    """Whether only its start is quoted."""
    return (match["bare"] or "").startswith(f"{value}...")


def _names_a_document(value: str, match: re.Match[str]) -> bool:
    """Lark calls a document's id its token, or a table's `app_token`. Figma calls it a key."""
    before, label = _before(match), _label(match).lower()
    is_lark = label.startswith("token") and re.fullmatch(_LARK_ID, value)
    if re.search(SECRET_KEY, before):
        return bool(is_lark and re.search(r"(?i)app[ _-]?$", before))
    if label.startswith("key") and re.fullmatch(_FIGMA_ID, value):
        return "figma" in match.string.lower()
    return bool(is_lark and re.search(_LARK, match.string))


def _is_token(value: str, _: re.Match[str]) -> Odds:
    return Odds.SURE if is_random(value.replace("%", "")) else Odds.NO


def _is_url_password(value: str, match: re.Match[str]) -> Odds:
    # `postgres:postgres@localhost` is a default that every README prints.
    default = match[0].startswith(f"://{value}:") and value.isalpha()
    if default or re.search(r"^\$|^[A-Z_]+$", value):
        return Odds.NO
    host = match.string[match.end() - 1 : match.end() + 20]
    is_local = re.match(r"(?:localhost|127\.0\.0\.1)\b", host) and not looks_made_up(value)
    return Odds.MAYBE if is_local else Odds.SURE


def _is_roots(value: str, match: re.Match[str]) -> Odds:
    """A folder or a command may follow `root /` too."""
    is_made_up = looks_made_up(value) and not re.search(r"[/\s]|\.\w{1,4}$", value)
    return Odds.MAYBE if is_made_up else Odds.NO


def _is_login(value: str, _: re.Match[str]) -> Odds:
    return Odds.NO if "/" in value else password_odds(value)


def _is_argument(value: str, _: re.Match[str]) -> Odds:
    is_port = re.fullmatch(r"[\d:.]+", value)
    return Odds.NO if is_port or value.startswith("$") else password_odds(value)


def _is_seed(value: str, _: re.Match[str]) -> Odds:
    is_prose = {"the", "and", "for", "with", "not", "are", "was"} & set(value.split())
    return Odds.NO if is_prose else Odds.SURE


_LABELS: tuple[tuple[str, str, Test, str], ...] = (
    ("pass pw", _PASSWORD, _is_password, "password"),
    ("pass", _PASSWORD_BELOW, _is_password_below, "password"),
    ("pass", _UNDER_HEADING, _is_under_heading, "password"),
    ("key token secret", _UNDER_HEADING, _is_under_heading, "key"),
    ("key", _KEY, _is_key, "key"),
    ("token", _KEY, _is_key, "token"),
    ("secret", _KEY, _is_key, "secret"),
    ("bearer auth", _HEADER, _is_token, "token"),
    ("cookie sig=", _COOKIE, _is_token, "token"),
    ("://", _URL, _is_url_password, "password in a URL"),
    ("login cred sshpass identified user/ username/", _LOGIN, _is_login, "password"),
    ("root", _ROOT, _is_roots, "password"),
    ("curl wget mysql mariadb mongo redis-cli docker podman", _COMMAND, _is_argument, "password"),
    ("mnemonic seed recovery", _SEED, _is_seed, "seed phrase"),
)
_ALL_LABELS = {label for labels, *_ in _LABELS for label in labels.split()}
_FOREIGN = r"(密[码碼]|口令|パスワード|비밀번호)|([密秘][钥鑰]|令牌)|([Cc]ontraseña|[Пп]ароль)"
_FOREIGN_LABELS: dict[int, tuple[str, Test, str]] = {
    1: (_PASSWORD_CJK, _is_password, "password"),
    2: (_KEY, _is_key, "key"),
    3: (_PASSWORD, _is_password, "password"),
}
