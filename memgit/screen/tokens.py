"""Credentials that their own shape gives away: vendors' tokens and private-key blocks."""

import re
from collections.abc import Iterator
from functools import cache
from importlib import import_module

from memgit.screen.values import is_random

Span = tuple[int, int, str]

_ALPHABET = bytes(byte for byte in range(128) if chr(byte).isalnum()) + b"_-+/=.:"
_MASK = bytes(ord("x") if byte in _ALPHABET else ord(" ") for byte in range(256))
_SHORTEST_TOKEN = b"x" * 20
# Some of detect-secrets' patterns backtrack, so each sees only this much after its hint.
_WINDOW = 4096
_PAIR_REACH = 300  # How far a secret key stands from its id, at most.

# How a token starts -> the detect-secrets plugin that knows the rest. Importing that library
# takes longer than the whole commit hook may, so nothing loads it until a hint has matched.
_PLUGINS = {
    r"(?:A3T[A-Z0-9]|ABIA|ACCA|AKIA|ASIA)[A-Z0-9]{16}\b": "aws.AWSKeyDetector",
    r"AccountKey=[\w+/]{40}": "azure_storage_key.AzureStorageKeyDetector",
    r"[MNO][\w-]{23,25}\.[\w-]{6}\.[\w-]{27}": "discord.DiscordBotTokenDetector",
    r"gh[pousr]_\w{36}": "github_token.GitHubTokenDetector",
    r"(?:gl(?:pat|dt|ft|soat|rt|cbt|imt|ptt|agent|oas)-|GR1348941)[\w-]{20}": (
        "gitlab_token.GitLabTokenDetector"
    ),
    r"eyJ[\w=-]{10,1000}\.eyJ": "jwt.JwtTokenDetector",
    r"[0-9a-f]{32}-us\d": "mailchimp.MailchimpDetector",
    r"pypi-AgE": "pypi_token.PypiTokenDetector",
    r"SG\.[\w-]{22}\.": "sendgrid.SendGridDetector",
    r"xox[abposr]-\d|https://hooks\.slack\.com/services/T": "slack.SlackDetector",
    r"sq0csp-": "square_oauth.SquareOAuthDetector",
    r"[rs]k_live_\w{24}": "stripe.StripeDetector",
    r"(?:bot)?\d{8,10}:[\w-]{35}(?![\w-])": "telegram_token.TelegramBotTokenDetector",
    r"SK[0-9a-f]{32}\b": "twilio.TwilioKeyDetector",
}
# Formats that detect-secrets 1.5 does not know.
_NEWER = {
    r"sk-ant-[\w-]{20}": "Anthropic API key",
    r"sk-(?:proj|svcacct|admin|or-v1)-[\w-]{20}|sk-[A-Za-z0-9]{20}": "API key",
    r"github_pat_\w{22}|gh[pousr]_[A-Za-z0-9]{20}": "GitHub token",
    r"AIza[\w-]{35}|GOCSPX-[\w-]{20}|ya29\.[\w-]{30}": "Google credential",
    r"hf_[A-Za-z0-9]{30}": "Hugging Face token",
    r"npm_[A-Za-z0-9]{36}": "npm token",
    r"xapp-\d-[\w-]{20}": "Slack token",
    r"(?:[rs]k_test|whsec)_[A-Za-z0-9]{24}": "Stripe key",
    r"AGE-SECRET-KEY-1[A-Z0-9]{50}": "private key",
    r"https://discord(?:app)?\.com/api/webhooks/\d{15,22}/[\w-]{40}": "Discord webhook",
    r"(?:xai-|gsk_|pplx-|r8_|tvly-|dop_v1_|shpat_|lin_api_|ntn_|sbp_|hvs\.|dckr_pat_|AKCp)"
    r"[A-Za-z0-9]{24}": "API key",
    r"(?:nvapi-|glsa_|sntry[su]_|dp\.(?:st|pt)\.|pscale_(?:tkn|pw)_|figd_|ATATT3|sb_secret_|PMAK-"
    r"|shp(?:ss|ca)_|tskey-(?:auth|api|client)-)(?=[\w.-]{0,40}\d)[\w.-]{24}": "API key",
    r"(?:key-|dapi|fc-|sk_)[0-9a-f]{32}|secret_[A-Za-z0-9]{43}": "API key",
    # A web page may ship these, limited to its own origin.
    r"(?:alchemy\.com/v2|infura\.io/v3)/(?=[\w-]{0,31}\d)[\w-]{21}": "possible API key",
}
_FILLER = r"(?i)x{6}|0{12}|example|your[_-]|placeholder|redacted"


def find(text: str, narrow: bytes) -> Iterator[Span]:
    """`narrow` is the text with one ASCII byte per character."""
    mask = narrow.translate(_MASK) + b" "
    end = 0
    while (start := mask.find(_SHORTEST_TOKEN, end)) >= 0:
        end = mask.find(b" ", start)
        word = text[start:end]
        # Paths and slugs make most long words. A random token has a digit or a capital.
        if not word.islower() or len(narrow[start:end].translate(None, b"0123456789")) < len(word):
            for first, last, kind in _tokens_in(word):
                yield start + first, start + last, kind
                if kind.startswith("AWS"):
                    yield from _secret_keys_near(text, start + first)
    yield from key_blocks(text)


def _secret_keys_near(text: str, key_id: int) -> Iterator[Span]:
    """An AWS secret key has no prefix. Only its id gives it away, until that is redacted."""
    shape = re.compile(r"(?<![A-Za-z0-9+/.-])[A-Za-z0-9+/]{40,44}(?![A-Za-z0-9+/=-])")
    end = key_id + _PAIR_REACH
    for found in shape.finditer(text, max(0, key_id - _PAIR_REACH), end + 1):
        key = found[0]
        is_mixed = key not in (key.lower(), key.upper())  # a commit's hash is as long
        if found.end() <= end and is_mixed and is_random(key) and not re.search(_FILLER, key):
            yield *found.span(), "AWS secret key"


@cache
def _hints() -> re.Pattern[str]:
    return re.compile(r"(?<![A-Za-z0-9])(?:" + "|".join([*_PLUGINS, *_NEWER]) + ")", re.ASCII)


def _tokens_in(word: str) -> Iterator[Span]:
    position = 0
    while hint := _hints().search(word, position):
        start, position = hint.span()
        if kind := _kind(word[start : start + _WINDOW]):
            tail = re.compile(r"(?:[\w+/=-]|\.(?=\w))*").match(word, position)
            position = tail.end() if tail else position
            if not re.search(_FILLER, word[start:position]):
                yield start, position, kind


def _kind(candidate: str) -> str | None:
    for hint, plugin in _PLUGINS.items():
        if found := re.match(hint, candidate):
            spellings = (candidate, found[0].removeprefix("bot"))  # Telegram's stands in a URL
            module, name = plugin.split(".")
            detector = getattr(import_module(f"detect_secrets.plugins.{module}"), name)
            # Only the patterns: a detector's own methods can go online to try the token.
            if any(pattern.match(each) for pattern in detector.denylist for each in spellings):
                return str(detector.secret_type)
    return next((kind for shape, kind in _NEWER.items() if re.match(shape, candidate)), None)


def key_blocks(text: str) -> Iterator[Span]:
    """A header alone is talk about keys. It takes a body to make a secret."""
    if "PRIVATE KEY" not in text and "Private-Lines" not in text:
        return
    gap = r"(?:[\s>]|\\[nr]){1,40}"
    block = (
        r"(?:-{4,5} ?BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)? ?-{4,5}|Private-Lines: \d{1,3})"
        rf"(?:{gap}[A-Z][\w-]{{2,20}}: [^\n]{{1,80}}){{0,4}}"
        rf"(?:{gap})?[A-Za-z0-9+/]{{16,}}=*(?:{gap}[A-Za-z0-9+/]{{16,}}=*)*"
        rf"(?:(?:{gap}[A-Za-z0-9+/=]{{1,18}}){{0,2}}(?:{gap})?"
        r"-{4,5} ?END [A-Z0-9 ]{1,40}-{4,5})?"
    )
    for match in re.finditer(block, text):
        yield match.start(), match.end(), "private key"
